/* pdn-sort: order, merge, drop duplicates. */
#include "base/utf8.h"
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
	.shared = CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_FOR_FIELDS | CLI_REFERENCE | CLI_TO,
};

static const char *const columns[] = {"file",	   "game",	"line", "kept_file",
				      "kept_game", "kept_line", NULL};
static const char *const similar_columns[] = {"file",	   "game",	"line",	  "kept_file",
					      "kept_game", "kept_line", "reason", NULL};

struct sort {
	struct cli_tool tool;
	struct pdn_sort_options options;
	PDN_VECTOR(struct pdn_field) keys;
	bool lists;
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
static const char *take_key(void *context, struct pdn_text item)
{
	struct sort *const sort = context;
	const bool descending = pdn_text_starts(item, "-");
	struct pdn_field key;

	if (!pdn_field_find(pdn_text_after(item, descending), &key, &sort->error))
		return sort->error.message;
	key.descending = descending;
	cli_use_field(&sort->tool, &key);
	PDN_PUSH(&sort->keys, key);
	return NULL;
}

static const char *take_kind(void *context, struct pdn_text word)
{
	struct sort *const sort = context;
	const int kind = pdn_text_choice(word, PDN_NEAR_WORDS);

	if (kind < 0)
		return "expected truncated, transposed or names";
	sort->options.similar |= 1U << kind;
	sort->table.columns = similar_columns;
	return NULL;
}

static void read_options(struct sort *sort, int argc, char **argv)
{
	struct cli_tool *const tool = &sort->tool;
	struct cli_uses keys = {0};
	struct cli_uses kinds = {0};
	bool unique = false;
	const char *directory = NULL;
	const char *size = NULL;
	const struct cli_option options[] = {
		{'k', "key", "FIELD,...", "order by these; -FIELD descends", .uses = &keys},
		{'r', "reverse", NULL, "reverse every key", .flag = &sort->options.reverse},
		{'u', "unique", NULL, "keep one copy of each game", .flag = &unique},
		{0, "duplicates", NULL, "only list what -u would drop", .flag = &sort->lists},
		{0, "similar", "KIND,...", "near copies too: truncated, transposed, names",
		 .uses = &kinds},
		{'S', "buffer-size", "SIZE", "spill to disk past this (default: 256M)",
		 .value = &size},
		{'T', "temporary-directory", "DIR", "spill there (default: TMPDIR)",
		 .value = &directory},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	cli_read_lists(tool, "-k", &keys, take_key, sort);
	sort->options.keys = sort->keys.at;
	sort->options.key_count = sort->keys.count;
	cli_read_lists(tool, "--similar", &kinds, take_kind, sort);
	if (sort->options.similar != 0 && !unique && !sort->lists)
		cli_fatal(tool, "--similar goes with -u or --duplicates");
	if (tool->format.given && !sort->lists)
		cli_fatal(tool, "--format goes with --duplicates; for games, give --to");
	sort->table.format = cli_table_format(tool);
	sort->options.mode = sort->lists ? PDN_SORT_DUPLICATES
			     : unique	 ? PDN_SORT_UNIQUE
					 : PDN_SORT_ALL;
	cli_choose_writer(tool);
	sort->options.write_options = tool->write;
	sort->options.date_order = tool->input.date_order;
	sort->options.variant = tool->input.variant;
	sort->options.directory =
		directory != NULL && directory[0] != '\0' ? directory : cli_spill_directory();
	/* As for sort, a bare number is of kibibytes. */
	sort->options.budget = size != NULL ? cli_size(tool, "--buffer-size", size, 'k') : BUDGET;
	if (sort->options.budget < BUDGET_LEAST)
		sort->options.budget = BUDGET_LEAST;
	/* More would not be faster, and would break the bound on memory. */
	if (tool->input.threads > THREADS_MAX)
		tool->input.threads = THREADS_MAX;
}

int main(int argc, char **argv)
{
	static struct sort sort;
	struct pdn_buffer row = {0};
	struct cli_tool *const tool = &sort.tool;

	sort.table = (struct pdn_table){.out = &row, .columns = columns};
	read_options(&sort, argc, argv);

	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &sort, .work = work, .deliver = deliver},
				.report_level = CLI_REPORT_ERRORS,
				.writes_games = !sort.lists,
				.after_pass = sort.lists ? write_duplicates : write_games};

	cli_open(tool);
	sort.options.openings = tool->fields.openings;
	sort.options.known = &tool->reference.known;
	sort.options.known_copies = &tool->reference.copies;
	sort.sorter = pdn_game_sorter_new(&sort.options, &sort.error);
	cli_demand_memory(tool, sort.sorter != NULL && !sort.keys.failed);
	if (sort.lists && sort.table.format != PDN_TEXT && !sort.tool.no_header)
		pdn_table_header(&sort.table);
	cli_drain(tool, &row);
	cli_loop_run(&loop);
	if (pdn_failed(&sort.error)) {
		cli_error(tool, "sorting in %s: %s", sort.options.directory, sort.error.message);
		tool->keeps_old_output = true;
	}
	cli_warn_of_copies(tool, pdn_game_sorter_doubts(sort.sorter));
	pdn_game_sorter_free(sort.sorter);
	PDN_VECTOR_FREE(&sort.keys);
	pdn_buffer_free(&row);
	return cli_finish(tool);
}
