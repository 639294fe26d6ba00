/* pdn-edit: change tags. */
#include "edit/edit.h"
#include "cli/loop.h"

#include <inttypes.h>

static const struct cli_command command = {
	.name = "pdn-edit",
	.operands = "[FILE...]",
	.purpose = "Changes the tags of games, in the order of the options.",
	.example = "pdn-edit --set 'Opening={opening}' -o new.pdn old.pdn",
	.shared = CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_OPENING_NAMES | CLI_TO | CLI_REGEX |
		  CLI_LINE_BUFFERED,
};

enum { NEWS_SHOWN = 5, NEWS_MAX = 768 };

static const char *const columns[] = {"file", "game", "tag", "old", "new", NULL};

/* What may be said of a game besides its diagnostics. */
enum news { LEFT_ALONE, MADE_INVALID, MADE_VALID, OTHER_VARIANT, NO_NEWS };

static const char *const news_words[NO_NEWS] = {
	"it is left as it was",
	"the edit makes it invalid",
	"warning: it was invalid, and the edit makes it valid",
	"warning: its tags no longer name its variant",
};

struct run {
	struct cli_tool tool;
	PDN_VECTOR(struct pdn_edit) edits;
	PDN_VECTOR(struct pdn_where *) queries; /* a game must meet them all */
	bool dry_run;
	struct pdn_table table; /* of the changes, for --dry-run */
	struct pdn_buffer rows; /* that wait to be written */
	uint64_t news_count[NO_NEWS];
	struct pdn_edit_scratch scratch[PDN_THREADS_MAX];
};

static struct pdn_edit read_names(struct cli_tool *tool, const char *file)
{
	struct pdn_edit edit = {.kind = PDN_EDIT_NAMES, .means_players = true};

	cli_protect_file(tool, file, "table of names");
	cli_read_names(tool, file, &edit.names);
	return edit;
}

static struct pdn_edit read_edit(struct cli_tool *tool, enum pdn_edit_kind kind,
				 const struct cli_use *use)
{
	struct pdn_edit edit;
	struct pdn_error error = {0};

	if (kind == PDN_EDIT_NAMES)
		return read_names(tool, use->argument);
	if (kind == PDN_EDIT_DATES) {
		const int order =
			pdn_text_choice(pdn_text_of(use->argument), use->option->argument);

		if (order < 0)
			cli_fatal(tool, "--date-order takes dmy|mdy, not '%s'", use->argument);
		/* The order holds for --where too. */
		tool->input.date_order = order == 0 ? PDN_DAY_FIRST : PDN_MONTH_FIRST;
		return (struct pdn_edit){.kind = kind,
					 .tag.tag_id = PDN_TAG_DATE,
					 .date_order = tool->input.date_order};
	}
	if (!pdn_edit_read(&edit, kind, pdn_text_of(use->argument),
			   tool->regex_flags & PDN_IGNORE_CASE, &error))
		cli_refuse(tool, use->label, use->argument, &error);
	return edit;
}

/* A tag that an edit looks for is a field too, so that a slip in its name gets a warning. */
static void use_fields(struct cli_tool *tool, const struct pdn_edit *edit)
{
	const struct pdn_field tag = {.name = edit->tag.name, .tag = edit->tag, .is_tag = true};

	if (edit->kind >= PDN_EDIT_DELETE && edit->kind <= PDN_EDIT_REPLACE && !edit->has_stars &&
	    !edit->means_players)
		cli_use_field(tool, &tag);
	for (size_t i = 0; i < edit->template.count; i++)
		if (edit->template.parts[i].kind == PDN_PART_FIELD)
			cli_use_field(tool, &edit->template.parts[i].field);
}

static void read_queries(struct run *run, const struct cli_uses *uses)
{
	if ((run->tool.regex_flags & PDN_IGNORE_ACCENTS) && uses->count == 0)
		cli_warn(&run->tool, "warning: --ignore-accents has no effect without --where");
	for (size_t i = 0; i < uses->count; i++)
		PDN_PUSH(&run->queries, cli_where(&run->tool, uses->at[i].argument));
}

static void read_options(struct run *run, int argc, char **argv)
{
	struct cli_tool *const tool = &run->tool;
	struct cli_uses edits = {0};
	struct cli_uses queries = {0};
	/* clang-format off */
	const struct cli_option options[] = {
		[PDN_EDIT_SET] = {0, "set", "NAME=TEMPLATE", "give a tag this value", .uses = &edits},
		[PDN_EDIT_DEFAULT] = {0, "default", "NAME=TEMPLATE", "likewise, if it is missing or ?", .uses = &edits},
		[PDN_EDIT_DELETE] = {0, "delete", "NAME", "remove a tag; * matches any letters", .uses = &edits},
		[PDN_EDIT_RENAME] = {0, "rename", "OLD=NEW", "give a tag another name", .uses = &edits},
		[PDN_EDIT_REPLACE] = {0, "replace", "NAME=/REGEX/TEXT/", "replace every match in a tag", .uses = &edits},
		[PDN_EDIT_NAMES] = {0, "names", "FILE", "respell players by a table of pdn-stat --names", .uses = &edits},
		[PDN_EDIT_DATES] = {0, "date-order", "dmy|mdy", "read dates so, and write them as YYYY.MM.DD", .uses = &edits},
		{0, "where", "QUERY", "change only the games that meet it", .uses = &queries},
		{'n', "dry-run", NULL, "list the changes, and write no games", CLI_OUTPUT, .flag = &run->dry_run},
		{0},
	};
	/* clang-format on */

	cli_start(tool, &command, options, argc, argv);
	if (!run->dry_run && (tool->format.given || tool->no_header))
		cli_fatal(tool, "%s needs --dry-run",
			  tool->format.given ? "--format" : "--no-header");
	if (run->dry_run)
		run->table = (struct pdn_table){&run->rows, cli_table_format(tool), columns, 0};
	else
		cli_choose_writer(tool);
	for (size_t i = 0; i < edits.count; i++) {
		const enum pdn_edit_kind kind = (enum pdn_edit_kind)(edits.at[i].option - options);
		const struct pdn_edit edit = read_edit(tool, kind, &edits.at[i]);

		use_fields(tool, &edit);
		PDN_PUSH(&run->edits, edit);
	}
	read_queries(run, &queries);
	cli_demand_memory(tool, !run->edits.failed && !run->queries.failed);
	PDN_VECTOR_FREE(&edits);
	PDN_VECTOR_FREE(&queries);
}

static struct pdn_edited edit_game(struct run *run, const struct pdn_entry *entry,
				   const struct pdn_worker_context *worker)
{
	struct cli_scratch *const scratch = cli_scratch_for(&run->tool, entry, worker);
	struct pdn_edited edited = {.replay = entry->replay};
	bool selected = true;
	uint32_t ply;

	for (size_t i = 0; selected && i < run->queries.count; i++)
		selected = pdn_where_find(run->queries.at[i], &scratch->subject, &scratch->where,
					  &ply);
	if (scratch->where.matcher.error_number != 0)
		edited.failure = "a regular expression of --where gave up";
	else if (selected)
		edited = pdn_edit_game(entry->replay, run->edits.at, run->edits.count,
				       &scratch->subject, worker->referee,
				       &run->scratch[worker->thread]);
	return edited;
}

static void put_value(struct pdn_table *table, struct pdn_text value)
{
	if (value.at != NULL)
		pdn_cell_text(table, value);
	else
		pdn_cell_string(table, NULL);
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct run *const run = context;
	struct pdn_table table = {worker->out, run->table.format, columns, 0};
	struct pdn_edited *const edited =
		entry->replay->game->partial ? NULL : pdn_new_result(worker, sizeof *edited);

	if (edited == NULL)
		return;
	*edited = edit_game(run, entry, worker);
	if (worker->arena->failed)
		return;
	if (!run->dry_run) {
		pdn_put_game(worker->out, edited->replay, &run->tool.write, worker->referee);
		return;
	}
	for (const struct pdn_change *change = edited->changes; change != NULL;
	     change = change->next) {
		pdn_cell_string(&table, entry->file);
		pdn_cell_number(&table, entry->replay->number);
		pdn_cell_text(&table, change->tag);
		put_value(&table, change->before);
		put_value(&table, change->after);
		pdn_row_end(&table);
	}
}

static enum news news_of(const struct pdn_replay *before, const struct pdn_edited *edited)
{
	const struct pdn_replay *const after = edited->replay;

	if (edited->failure != NULL)
		return LEFT_ALONE;
	if (pdn_is_invalid(before) != pdn_is_invalid(after))
		return pdn_is_invalid(after) ? MADE_INVALID : MADE_VALID;
	return after->origin >= PDN_DETECTED && before->variant != NULL &&
			       !pdn_variant_same(after->variant, before->variant)
		       ? OTHER_VARIANT
		       : NO_NEWS;
}

static void tell(struct run *run, const struct pdn_entry *entry, const struct pdn_edited *edited)
{
	const enum news news = news_of(entry->replay, edited);
	char bytes[NEWS_MAX];
	struct pdn_buffer detail = pdn_buffer_fixed(bytes, sizeof bytes);

	if (news == NO_NEWS || (++run->news_count[news] > NEWS_SHOWN && news != MADE_INVALID))
		return;
	if (news == LEFT_ALONE) {
		pdn_putf(&detail, ", since %s", edited->failure);
		cli_raise(&run->tool, CLI_TROUBLE);
		run->tool.keeps_old_output = true;
	} else if (news == OTHER_VARIANT && edited->replay->variant != NULL) {
		pdn_putf(&detail, ", %s; alone it reads as %s", entry->replay->variant->name,
			 edited->replay->variant->name);
	}
	cli_warn_at(&run->tool, entry, "game %" PRIu64 ": %s%s", entry->replay->number,
		    news_words[news], pdn_buffer_string(&detail));
}

/* From here on the entry is the edited game, so that its diagnostics are the ones printed. */
static void review(void *context, const struct pdn_entry *entry)
{
	struct run *const run = context;
	const struct pdn_edited *const edited = entry->result;

	if (edited == NULL)
		return;
	tell(run, entry, edited);
	if (edited->changes != NULL) {
		cli_fields_see(&run->tool, edited->replay);
		*entry->replay = *edited->replay;
	}
}

static void write_rows(void *context)
{
	struct run *const run = context;

	cli_write_table(&run->tool, &run->table);
}

static enum pdn_flow deliver_rows(void *context, const struct pdn_entry *entry)
{
	struct run *const run = context;

	pdn_put_text(&run->rows, entry->output);
	if (run->table.format != PDN_TEXT || run->tool.input.live)
		write_rows(run);
	return PDN_GO_ON;
}

static int finish(struct run *run)
{
	for (enum news news = 0; news < NO_NEWS; news++)
		if (run->news_count[news] > NEWS_SHOWN)
			cli_warn(&run->tool, "%" PRIu64 " games in all: %s", run->news_count[news],
				 news_words[news]);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++)
		pdn_edit_scratch_free(&run->scratch[i]);
	pdn_buffer_free(&run->rows);
	for (size_t i = 0; i < run->edits.count; i++)
		pdn_edit_free(&run->edits.at[i]);
	for (size_t i = 0; i < run->queries.count; i++)
		pdn_where_free(run->queries.at[i]);
	PDN_VECTOR_FREE(&run->edits);
	PDN_VECTOR_FREE(&run->queries);
	return cli_finish(&run->tool);
}

int main(int argc, char **argv)
{
	static struct run run;

	read_options(&run, argc, argv);

	struct cli_loop loop = {.tool = &run.tool,
				.callbacks = {.context = &run,
					      .work = work,
					      .deliver = run.dry_run ? deliver_rows : NULL},
				.report_level = CLI_REPORT_ALL,
				.writes_games = !run.dry_run,
				.review = review,
				.after_pass = run.dry_run ? write_rows : NULL};

	if (run.dry_run && !run.tool.no_header)
		pdn_table_header(&run.table);
	cli_open(&run.tool);
	cli_loop_run(&loop);
	return finish(&run);
}
