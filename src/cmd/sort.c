/* pdn-sort: order, merge, drop duplicates. */
#include "base/utf8.h"
#include "base/vector.h"
#include "cli/fields.h"
#include "cli/loop.h"
#include "cli/ranking.h"
#include "copies/sorter.h"

#include <inttypes.h>

enum { BUDGET = 256 << 20, BUDGET_LEAST = 1 << 10, THREADS_MAX = 4 };

static const struct cli_command command = {
	.name = "pdn-sort",
	.operands = "[FILE...]",
	.purpose = "Merges files, orders their games and drops duplicates.",
	.example = "pdn-sort -u -k Date,Event,Round -o all.pdn *.pdn",
	.has_jobs = true,
};

static const char *const columns[] = {"file",	   "game",	"line", "kept_file",
				      "kept_game", "kept_line", NULL};
static const char *const similar_columns[] = {"file",	   "game",	"line",	  "kept_file",
					      "kept_game", "kept_line", "reason", NULL};

struct sort {
	struct cli_tool tool;
	struct pdn_sort_options options;
	struct cli_fields fields;
	PDN_VECTOR(struct pdn_field) keys;
	bool lists;
	bool no_header;
	struct pdn_table table; /* of the list */
	struct pdn_game_sorter *sorter;
	struct pdn_error error;
};

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	const struct sort *const sort = context;

	if (!entry->replay->game->partial)
		*worker->result = pdn_game_sorter_prepare(sort->sorter, entry->file, entry->replay,
							  worker->referee, worker->out);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct sort *const sort = context;

	cli_fields_see(&sort->fields, entry->replay);
	return entry->result == NULL ||
			       pdn_game_sorter_add(sort->sorter, entry->result, entry->output)
		       ? PDN_GO_ON
		       : PDN_STOP;
}

static void put_location(struct pdn_table *table, const struct pdn_game_location *location)
{
	if (table->format == PDN_TEXT) {
		pdn_put_printable(table->out, pdn_text_of(location->file), "");
		pdn_putf(table->out, ":%" PRIu64 ": game %" PRIu64, location->line,
			 location->number);
	} else {
		pdn_cell_text(table, pdn_text_of(location->file));
		pdn_cell_number(table, location->number);
		pdn_cell_number(table, location->line);
	}
}

static void put_reason(struct pdn_table *table, enum pdn_likeness reason)
{
	const struct pdn_text word = pdn_choice_text(PDN_LIKENESS_WORDS, reason);

	if (table->format == PDN_TEXT)
		pdn_putf(table->out, " (%.*s)", PDN_SHOW(word));
	else
		pdn_cell_text(table, word);
}

static void write_duplicates(void *context)
{
	struct sort *const sort = context;
	struct pdn_table *const table = &sort->table;
	struct pdn_duplicate duplicate;

	while (pdn_game_sorter_next_duplicate(sort->sorter, &duplicate)) {
		put_location(table, &duplicate.copy);
		if (table->format == PDN_TEXT)
			pdn_put_string(table->out, " is a copy of ");
		put_location(table, &duplicate.kept);
		if (sort->options.similar != 0)
			put_reason(table, duplicate.reason);
		pdn_row_end(table);
		if (!cli_drain(&sort->tool, table->out))
			break;
	}
}

static void write_games(void *context)
{
	struct sort *const sort = context;
	struct pdn_text text;

	while (pdn_game_sorter_next(sort->sorter, &text))
		if (!cli_write_game(&sort->tool, text))
			break;
}

/* As in "Round", or "-Date" for the highest first. */
static void read_key(struct sort *sort, const char *argument, struct pdn_text item)
{
	const bool descending = pdn_text_starts(item, "-");
	const struct pdn_text name = pdn_text_after(item, descending);
	struct pdn_error error = {0};
	struct pdn_field key;

	if (!pdn_field_find(name, &key, &error))
		cli_fatal_at(&sort->tool, "-k", argument, (size_t)(name.at - argument),
			     error.message);
	key.descending = descending;
	cli_use_field(&sort->fields, &key);
	PDN_PUSH(&sort->keys, key);
}

static void read_kind(struct sort *sort, const char *argument, struct pdn_text word)
{
	const int kind = pdn_text_choice(word, PDN_NEAR_WORDS);

	if (kind < 0)
		cli_fatal_at(&sort->tool, "--similar", argument, (size_t)(word.at - argument),
			     "expected truncated, transposed or names");
	sort->options.similar |= 1U << kind;
	sort->table.columns = similar_columns;
}

/* Reads each item of each use of an option, and frees the arguments. A list may end in a comma. */
static void read_lists(struct sort *sort, struct pdn_buffer *arguments,
		       void (*read_item)(struct sort *sort, const char *argument,
					 struct pdn_text item))
{
	for (size_t i = 0; i < cli_argument_count(arguments); i++) {
		const char *const argument = cli_argument(arguments, i);
		struct pdn_text rest = pdn_text_of(argument);
		struct pdn_text item;

		do {
			pdn_text_item(&rest, &item);
			read_item(sort, argument, item);
		} while (rest.length > 0);
	}
	pdn_buffer_free(arguments);
}

/* As for sort, a bare number is of kibibytes. */
static size_t read_size(const struct cli_tool *tool, const char *argument)
{
	const size_t size = cli_size(tool, "--buffer-size", argument, 'k');

	return size > BUDGET_LEAST ? size : BUDGET_LEAST;
}

static void read_options(struct sort *sort, int argc, char **argv)
{
	struct cli_tool *const tool = &sort->tool;
	struct pdn_buffer keys = {0};
	struct pdn_buffer kinds = {0};
	bool unique = false;
	const char *directory = NULL;
	const char *size = NULL;
	const char *to = NULL;
	const char *format = NULL;
	const struct cli_option options[] = {
		{'k', "key", "FIELD,...", "order by these; -FIELD descends", .list = &keys},
		CLI_OPENING_NAMES_OPTION(&sort->fields),
		{'r', "reverse", NULL, "the highest first", .flag = &sort->options.reverse},
		{'u', "unique", NULL, "keep one copy of each game", .flag = &unique},
		{0, "duplicates", NULL, "only list what -u would drop", .flag = &sort->lists},
		{0, "similar", "KIND,...", "near copies too: truncated, transposed, names",
		 .list = &kinds},
		{0, "format", "FORMAT", "of that list: text, tsv, csv or json", .value = &format},
		{0, "no-header", NULL, "leave out its header", .flag = &sort->no_header},
		{0, "to", "FORMAT", "write pdn, xml, json or html", .value = &to},
		{'S', "buffer-size", "SIZE", "spill to disk past this (default: 256M)",
		 .value = &size},
		{'T', "temporary-directory", "DIR", "spill there (default: TMPDIR)",
		 .value = &directory},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	read_lists(sort, &keys, read_key);
	sort->options.keys = sort->keys.at;
	sort->options.key_count = sort->keys.count;
	read_lists(sort, &kinds, read_kind);
	if (sort->options.similar != 0 && !unique && !sort->lists)
		cli_fatal(tool, "--similar goes with -u or --duplicates");
	if (format != NULL && !sort->lists)
		cli_fatal(tool, "--format goes with --duplicates; for games, give --to");
	sort->table.format = cli_table_format(tool, format);
	sort->options.mode = sort->lists ? PDN_SORT_DUPLICATES
			     : unique	 ? PDN_SORT_UNIQUE
					 : PDN_SORT_ALL;
	sort->options.write_options = cli_write_options(tool, to);
	cli_fields_ready(tool, &sort->fields);
	sort->options.openings = sort->fields.openings;
	sort->options.date_order = tool->date_order;
	sort->options.variant = tool->variant;
	sort->options.directory =
		directory != NULL && directory[0] != '\0' ? directory : cli_spill_directory();
	sort->options.budget = size != NULL ? read_size(tool, size) : BUDGET;
	/* More would not be faster, and would break the bound on memory. */
	if (tool->threads > THREADS_MAX)
		tool->threads = THREADS_MAX;
}

int main(int argc, char **argv)
{
	struct pdn_buffer row = {0};
	struct sort sort = {.table = {.out = &row, .columns = columns}};
	struct cli_tool *const tool = &sort.tool;

	read_options(&sort, argc, argv);

	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &sort, .work = work, .deliver = deliver},
				.report_level = CLI_REPORT_ERRORS,
				.writes_games = !sort.lists,
				.write_options = &sort.options.write_options,
				.after_pass = sort.lists ? write_duplicates : write_games};

	sort.sorter = pdn_game_sorter_new(&sort.options, &sort.error);
	if (sort.sorter == NULL || sort.keys.failed)
		cli_fatal(tool, "out of memory");
	cli_open(tool);
	if (sort.lists && sort.table.format != PDN_TEXT && !sort.no_header)
		pdn_table_header(&sort.table);
	cli_drain(tool, &row);
	cli_loop_run(&loop);
	if (pdn_failed(&sort.error)) {
		cli_error(tool, "sorting in %s: %s", sort.options.directory, sort.error.message);
		tool->keeps_old_output = true;
	}
	cli_warn_of_copies(tool, pdn_game_sorter_doubts(sort.sorter));
	pdn_game_sorter_free(sort.sorter);
	cli_fields_finish(tool, &sort.fields);
	PDN_VECTOR_FREE(&sort.keys);
	pdn_buffer_free(&row);
	return cli_finish(tool);
}
