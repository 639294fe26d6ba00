/* pdn-sort: order, merge, drop duplicates. */
#include "base/utf8.h"
#include "cli/loop.h"
#include "cmd/sort_merge.h"
#include "query/sort_key.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { BUDGET = 256 << 20, BUDGET_LEAST = 1 << 10, THREADS_MAX = 4 };

static const struct cli_command command = {
	"pdn-sort", "[FILE...]", "Merges files, orders their games and drops duplicates.",
	"pdn-sort -u -k Date,Event,Round -o all.pdn *.pdn", true};

static const char *const columns[] = {"file",	   "game",	"line", "kept_file",
				      "kept_game", "kept_line", NULL};

struct sort {
	struct cli_tool tool;
	struct pdn_write_options write_options;
	struct pdn_buffer tags; /* of struct pdn_tag_query */
	bool reverse;
	bool unique;
	bool lists;
	bool no_header;
	enum pdn_table_format format;
	const char *directory;
	struct pdn_error error;
	struct pdn_sorter *games; /* or the lines of the list */
	struct pdn_sorter *records;
	struct pdn_sorter *copies;
	struct pdn_stash stash; /* every game as PDN, for merging */
	uint64_t serial;
	struct pdn_buffer dropped; /* a bit for each game */
	struct pdn_buffer key;
	struct pdn_buffer line;
};

/* Puts the length of what was appended since start into the ordinal that stands there. */
static void close_field(struct pdn_buffer *out, size_t start)
{
	const size_t end = out->length;

	if (out->failed)
		return;
	out->length = start;
	pdn_put_ordinal(out, end - start - sizeof(uint64_t));
	out->length = end;
}

static size_t open_field(struct pdn_buffer *out)
{
	const size_t start = out->length;

	pdn_put_ordinal(out, 0);
	return start;
}

/* Appends the key for the order, as a field, and then the game. */
static void put_keyed_game(struct pdn_buffer *out, const struct sort *sort,
			   struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	const struct pdn_tag_query *const tags = (const void *)sort->tags.data;
	const size_t start = open_field(out);

	for (size_t i = 0; i < sort->tags.length / sizeof *tags; i++)
		pdn_put_sort_key(out, replay, &tags[i], sort->reverse);
	close_field(out, start);
	pdn_put_game(out, replay, &sort->write_options, worker->referee);
}

/* Appends three fields: the game as PDN, and the key and the card for finding its copies. */
static void put_for_copies(const struct sort *sort, const struct pdn_entry *entry,
			   const struct pdn_worker_context *worker)
{
	struct pdn_buffer *const out = worker->out;
	struct pdn_write_options write_options = sort->write_options;
	size_t start = open_field(out);

	write_options.format = PDN_TO_PDN;
	pdn_put_game(out, entry->replay, &write_options, worker->referee);
	close_field(out, start);
	if (out->failed)
		return;

	const struct pdn_text pdn = pdn_arena_copy(
		worker->arena, pdn_text_after(pdn_buffer_text(out), start + sizeof(uint64_t)));

	start = open_field(out);
	pdn_put_copy_key(out, entry->replay, pdn);
	close_field(out, start);
	start = open_field(out);
	pdn_put_copy_record(out, entry, pdn);
	close_field(out, start);
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	const struct sort *const sort = context;

	if (entry->replay->game->incomplete)
		return;
	if (sort->records != NULL)
		put_for_copies(sort, entry, worker);
	if (!sort->lists)
		put_keyed_game(worker->out, sort, entry->replay, worker);
}

static bool add(struct sort *sort, struct pdn_sorter *sorter, struct pdn_text key, uint64_t serial,
		struct pdn_text value)
{
	sort->key.length = 0;
	pdn_put_text(&sort->key, key);
	pdn_put_ordinal(&sort->key, serial);
	return sort->key.failed ? pdn_fail_errno(&sort->error, ENOMEM)
				: pdn_sorter_add(sorter, pdn_buffer_text(&sort->key), value);
}

/* With no key, -r turns the games round. */
static uint64_t rank_of(const struct sort *sort, uint64_t serial)
{
	return sort->reverse && sort->tags.length == 0 ? UINT64_MAX / 2 - serial : serial;
}

/* The last bit of the key tells a merged game from the record whose place it takes. */
static bool add_game(struct sort *sort, struct pdn_text keyed, uint64_t serial, bool merged)
{
	const struct pdn_text key = pdn_take_field(&keyed);

	return add(sort, sort->games, key, 2 * rank_of(sort, serial) + merged, keyed);
}

static bool add_record(struct sort *sort, struct pdn_text *rest, uint64_t serial)
{
	const struct pdn_text pdn = pdn_take_field(rest);
	const struct pdn_text key = pdn_take_field(rest);
	const struct pdn_text value = pdn_take_field(rest);
	struct pdn_copy_record record = pdn_copy_record_in(value);

	record.serial = serial;
	record.place = sort->stash.size;
	sort->line.length = 0;
	pdn_put(&sort->line, &record, sizeof record);
	pdn_put_text(&sort->line, pdn_text_after(value, sizeof record));
	return sort->line.failed
		       ? pdn_fail_errno(&sort->error, ENOMEM)
		       : pdn_stash_add(&sort->stash, pdn) && add(sort, sort->records, key, serial,
								 pdn_buffer_text(&sort->line));
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct sort *const sort = context;
	struct pdn_text rest = entry->output;

	if (rest.length == 0)
		return PDN_GO_ON;

	const uint64_t serial = sort->serial++;

	return (sort->records == NULL || add_record(sort, &rest, serial)) &&
			       (sort->lists || add_game(sort, rest, serial, false))
		       ? PDN_GO_ON
		       : PDN_STOP;
}

static void put_copy(struct sort *sort, const struct pdn_copy_record *copy,
		     const struct pdn_copy_record *kept)
{
	const struct pdn_copy_record *const records[] = {copy, kept};
	struct pdn_table table = {&sort->line, sort->format, columns, 0};

	for (size_t i = 0; i < PDN_COUNT(records); i++) {
		if (sort->format == PDN_TEXT) {
			pdn_put_printable(table.out, pdn_text_of(records[i]->file), "");
			pdn_putf(table.out, ":%" PRIu64 ": game %" PRIu64 "%s", records[i]->line,
				 records[i]->number, i == 0 ? " is a copy of " : "");
		} else {
			pdn_cell_text(&table, pdn_text_of(records[i]->file));
			pdn_cell_number(&table, records[i]->number);
			pdn_cell_number(&table, records[i]->line);
		}
	}
	pdn_row_end(&table);
}

static void drop(struct sort *sort, uint64_t serial)
{
	((unsigned char *)sort->dropped.data)[serial / 8] |= (unsigned char)(1U << serial % 8);
}

static void note_copy(void *context, const struct pdn_copy_record *copy,
		      const struct pdn_copy_record *kept)
{
	struct sort *const sort = context;

	drop(sort, copy->serial);
	if (!sort->lists)
		return;
	sort->line.length = 0;
	put_copy(sort, copy, kept);
	add(sort, sort->games, pdn_text_of(""), copy->serial, pdn_buffer_text(&sort->line));
}

static void note_merged(void *context, const struct pdn_copy_record *kept,
			struct pdn_replay *merged, const struct pdn_worker_context *worker)
{
	struct sort *const sort = context;

	if (sort->lists)
		return;
	drop(sort, kept->serial);
	sort->line.length = 0;
	put_keyed_game(&sort->line, sort, merged, worker);
	if (!sort->line.failed)
		add_game(sort, pdn_buffer_text(&sort->line), kept->serial, true);
}

static void settle_copies(struct sort *sort)
{
	const struct pdn_merging merging = {
		sort->tool.catalogue, sort->tool.variant, &sort->stash, sort, note_copy,
		note_merged};

	pdn_put_repeated(&sort->dropped, '\0', (size_t)(sort->serial / 8 + 1));

	const bool found = !sort->dropped.failed && pdn_find_copies(sort->records, sort->copies);

	pdn_sorter_free(sort->records);
	sort->records = NULL;
	if (!found || !pdn_merge_copies(sort->copies, &merging) || sort->line.failed)
		pdn_fail_errno(&sort->error, ENOMEM);
	pdn_sorter_free(sort->copies);
	sort->copies = NULL;
}

static bool is_dropped(const struct sort *sort, struct pdn_text key)
{
	key = pdn_text_after(key, key.length - sizeof(uint64_t));

	const uint64_t ordinal = pdn_take_ordinal(&key);
	const uint64_t serial = rank_of(sort, ordinal / 2);

	return sort->unique && !sort->lists && ordinal % 2 == 0 &&
	       (sort->dropped.data[serial / 8] >> serial % 8 & 1);
}

static void write_all(struct sort *sort)
{
	struct cli_tool *const tool = &sort->tool;
	struct pdn_text key;
	struct pdn_text value;

	if (sort->records != NULL)
		settle_copies(sort);
	cli_write(tool,
		  pdn_text_of(sort->lists ? "" : pdn_format_head(sort->write_options.format)));
	while (pdn_sorter_next(sort->games, &key, &value))
		if (!is_dropped(sort, key) && !cli_write(tool, value))
			break;
	cli_write(tool,
		  pdn_text_of(sort->lists ? "" : pdn_format_foot(sort->write_options.format)));
}

static void read_keys(struct sort *sort, struct pdn_buffer *arguments)
{
	for (size_t i = 0; i < cli_argument_count(arguments); i++) {
		const char *const argument = cli_argument(arguments, i);
		struct pdn_text rest = pdn_text_of(argument);

		do {
			const struct pdn_tag_query tag =
				pdn_query_of(pdn_text_trim(pdn_text_cut(&rest, ',')));

			if (!pdn_is_tag_name(tag.name))
				cli_fatal_at(&sort->tool, "-k", argument,
					     (size_t)(tag.name.at - argument),
					     "expected the name of a tag");
			pdn_put(&sort->tags, &tag, sizeof tag);
		} while (rest.length > 0);
	}
	pdn_buffer_free(arguments);
}

/* As for sort, a bare number is of kibibytes. */
static size_t read_size(const struct cli_tool *tool, const char *argument)
{
	const struct pdn_text digits = {argument, strspn(argument, "0123456789")};
	const char *const unit = pdn_text_end(digits);
	const char *const units = "bkmg";
	const char *const power = strchr(units, *unit != '\0' ? pdn_lower(*unit) : 'k');
	const unsigned shift = power != NULL ? 10 * (unsigned)(power - units) : 0;
	uint64_t size;

	if (power == NULL || !pdn_text_number(digits, SIZE_MAX / 16 >> shift, &size) ||
	    (*unit != '\0' && pdn_text_choice(pdn_text_of(unit + 1), "B|iB") < 0 &&
	     unit[1] != '\0'))
		cli_fatal_at(tool, "--buffer-size", argument, digits.length,
			     "expected a size such as 500K, 64M or 2G");
	return size << shift > BUDGET_LEAST ? (size_t)(size << shift) : BUDGET_LEAST;
}

static size_t read_options(struct sort *sort, int argc, char **argv)
{
	struct cli_tool *const tool = &sort->tool;
	struct pdn_buffer keys = {0};
	const char *size = NULL;
	const char *to = NULL;
	const char *format = NULL;
	const struct cli_option options[] = {
		{'k', "key", "TAG,...", "order by these tags (default: as read)", .list = &keys},
		{'r', "reverse", NULL, "the highest first", .flag = &sort->reverse},
		{'u', "unique", NULL, "keep one copy of each game", .flag = &sort->unique},
		{0, "duplicates", NULL, "only list what -u would drop", .flag = &sort->lists},
		{0, "format", "FORMAT", "of that list: text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out its header", .flag = &sort->no_header},
		{0, "to", "FORMAT", "write pdn, xml or json", .value = &to},
		{'S', "buffer-size", "SIZE", "spill to disk past this (default: 256M)",
		 .value = &size},
		{'T', "temporary-directory", "DIR", "spill there (default: TMPDIR)",
		 .value = &sort->directory},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	read_keys(sort, &keys);
	if (format != NULL && !sort->lists)
		cli_fatal(tool, "--format goes with --duplicates; for games, give --to");
	sort->format = cli_table_format(tool, format);
	sort->write_options = (struct pdn_write_options){tool->catalogue, cli_format(tool, to),
							 .names_variant = true};
	if (sort->directory == NULL)
		sort->directory = getenv("TMPDIR");
	if (sort->directory == NULL || sort->directory[0] == '\0')
		sort->directory = "/tmp";
	/* More would not be faster, and would break the bound on memory. */
	if (tool->threads > THREADS_MAX)
		tool->threads = THREADS_MAX;
	return size != NULL ? read_size(tool, size) : BUDGET;
}

static void share_out(struct sort *sort, size_t budget)
{
	const size_t eighth = budget / 8;

	if (sort->unique || sort->lists) {
		sort->stash =
			(struct pdn_stash){2 * eighth, sort->directory, .error = &sort->error};
		sort->records = pdn_sorter_new(2 * eighth, sort->directory, &sort->error);
		sort->copies = pdn_sorter_new(eighth, sort->directory, &sort->error);
		budget -= 5 * eighth;
	}
	sort->games = pdn_sorter_new(budget, sort->directory, &sort->error);
}

int main(int argc, char **argv)
{
	struct sort sort = {0};
	struct cli_tool *const tool = &sort.tool;
	const size_t budget = read_options(&sort, argc, argv);
	struct cli_loop loop = {tool,
				{&sort, .work = work, .deliver = deliver},
				CLI_REPORT_ERRORS,
				.writes_games = !sort.lists};

	share_out(&sort, budget);
	if (pdn_failed(&sort.error) || sort.tags.failed)
		cli_fatal(tool, "out of memory");
	cli_open(tool);
	if (sort.lists && sort.format != PDN_TEXT && !sort.no_header)
		pdn_table_header(&(struct pdn_table){&sort.line, sort.format, columns, 0});
	cli_drain(tool, &sort.line);
	cli_loop_run(&loop);
	write_all(&sort);
	if (pdn_failed(&sort.error)) {
		cli_error(tool, "sorting in %s: %s", sort.directory, sort.error.message);
		tool->keeps_old_output = true;
	}
	pdn_sorter_free(sort.games);
	pdn_stash_free(&sort.stash);
	pdn_buffer_free(&sort.tags);
	pdn_buffer_free(&sort.dropped);
	pdn_buffer_free(&sort.key);
	pdn_buffer_free(&sort.line);
	return cli_finish(tool);
}
