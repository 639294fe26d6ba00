/* pdn-edit: change tags. */
#include "cli/loop.h"
#include "cmd/edit_request.h"
#include "io/threads.h"

#include <inttypes.h>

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

struct scratch {
	struct pdn_edit_scratch edit;
	struct pdn_where_scratch where;
	struct pdn_buffer field_text;
};

struct run {
	struct cli_tool tool;
	struct edit_request request;
	struct pdn_buffer rows; /* that wait to be written */
	uint64_t news_count[NO_NEWS];
	struct scratch scratch[PDN_THREADS_MAX];
};

static bool is_selected(const struct edit_request *request, struct pdn_subject *subject,
			struct scratch *scratch)
{
	uint32_t ply;

	for (size_t i = 0; i < request->query_count; i++)
		if (!pdn_where_find(request->queries[i], subject, &scratch->where,
				    &scratch->edit.matcher, &ply))
			return false;
	return true;
}

static struct pdn_edited edit_game(struct run *run, const struct pdn_entry *entry,
				   const struct pdn_worker_context *worker)
{
	const struct edit_request *const request = &run->request;
	struct scratch *const scratch = &run->scratch[worker->thread];
	struct pdn_subject subject =
		cli_subject(&request->fields, entry, pdn_referee_moves(worker->referee));
	struct pdn_edited edited = {.replay = entry->replay};

	subject.scratch = scratch->field_text;

	const bool selected = is_selected(request, &subject, scratch);

	if (scratch->edit.matcher.error_number != 0)
		edited.failure = "a regular expression of --where gave up";
	else if (selected)
		edited = pdn_edit_game(entry->replay, request->edits, request->count, &subject,
				       worker->referee, &scratch->edit);
	scratch->edit.matcher.error_number = 0;
	scratch->field_text = subject.scratch;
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
	struct pdn_table table = {worker->out, run->request.row_format, columns, 0};
	struct pdn_edited *const edited =
		entry->replay->game->partial ? NULL : pdn_new_result(worker, sizeof *edited);

	if (edited == NULL)
		return;
	*edited = edit_game(run, entry, worker);
	if (worker->arena->failed)
		return;
	if (!run->request.dry_run) {
		pdn_put_game(worker->out, edited->replay, &run->request.write_options,
			     worker->referee);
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
	const struct pdn_game *const game = entry->replay->game;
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
	cli_warn(&run->tool, "%s:%" PRIu64 ": game %" PRIu64 ": %s%s", entry->file,
		 pdn_line_of(game, game->place), entry->replay->number, news_words[news],
		 pdn_buffer_string(&detail));
}

/* From here on the entry is the edited game, so that its diagnostics are the ones printed. */
static void review(void *context, const struct pdn_entry *entry)
{
	struct run *const run = context;
	const struct pdn_edited *const edited = entry->result;

	cli_fields_see(&run->request.fields, entry->replay);
	if (edited == NULL)
		return;
	tell(run, entry, edited);
	if (edited->changes != NULL) {
		cli_fields_see(&run->request.fields, edited->replay);
		*entry->replay = *edited->replay;
	}
}

static void write_rows(void *context)
{
	struct run *const run = context;
	const struct pdn_table table = {&run->rows, run->request.row_format, columns, 0};

	cli_write_table(&run->tool, &table);
}

static enum pdn_flow deliver_rows(void *context, const struct pdn_entry *entry)
{
	struct run *const run = context;

	pdn_put_text(&run->rows, entry->output);
	if (run->request.row_format != PDN_TEXT || run->tool.line_buffered)
		write_rows(run);
	return PDN_GO_ON;
}

static int finish(struct run *run)
{
	for (enum news news = 0; news < NO_NEWS; news++)
		if (run->news_count[news] > NEWS_SHOWN)
			cli_warn(&run->tool, "%" PRIu64 " games in all: %s", run->news_count[news],
				 news_words[news]);
	for (size_t i = 0; i < PDN_THREADS_MAX; i++) {
		pdn_edit_scratch_free(&run->scratch[i].edit);
		pdn_where_scratch_free(&run->scratch[i].where);
		pdn_buffer_free(&run->scratch[i].field_text);
	}
	pdn_buffer_free(&run->rows);
	edit_request_finish(&run->tool, &run->request);
	return cli_finish(&run->tool);
}

int main(int argc, char **argv)
{
	static struct run run;
	const struct edit_request *const request = &run.request;

	edit_read_request(&run.tool, &run.request, argc, argv);

	struct pdn_table table = {&run.rows, request->row_format, columns, 0};
	struct cli_loop loop = {.tool = &run.tool,
				.callbacks = {.context = &run,
					      .work = work,
					      .deliver = request->dry_run ? deliver_rows : NULL},
				.report_level = CLI_REPORT_ALL,
				.writes_games = !request->dry_run,
				.write_options = &request->write_options,
				.review = review,
				.after_pass = request->dry_run ? write_rows : NULL};

	if (request->dry_run && !request->no_header)
		pdn_table_header(&table);
	cli_open(&run.tool);
	cli_loop_run(&loop);
	return finish(&run);
}
