/*
 * The five stages of a batch. Read cuts it from the next file. Prepare parses it and replays its
 * games. Detect numbers them, and finds the variant of those that name none. Work runs the
 * command's own callback on each game, and deliver hands the games over in order.
 *
 * Detection needs the games in order, and replaying is too slow to be done in order. So prepare
 * replays an untagged game under a hint, the variant of the file so far. Detect mostly confirms the
 * hint, and work replays the games for which it did not.
 */
#include "pipeline/stages.h"

#include "replay/driver.h"
#include "replay/identify.h"
#include "replay/players.h"

#include <errno.h>

enum { OUT_KEPT = 4 << 20 };

bool pdn_worker_init(struct pdn_worker *worker, const struct pdn_input_options *input_options,
		     unsigned thread)
{
	*worker = (struct pdn_worker){
		.thread = thread,
		.referee = pdn_referee_new(input_options->catalogue, input_options->variant)};
	return worker->referee != NULL;
}

void pdn_worker_free(struct pdn_worker *worker)
{
	pdn_referee_free(worker->referee);
	pdn_builder_free(&worker->builder);
}

void pdn_work_unit_clear(struct pdn_work_unit *unit)
{
	if (unit->out.failed || unit->entries.failed || unit->out.capacity > OUT_KEPT) {
		pdn_buffer_free(&unit->out);
		PDN_VECTOR_FREE(&unit->entries);
	}
	unit->out.length = unit->entries.count = unit->handed_out = 0;
	pdn_batch_clear(&unit->batch);
}

void pdn_work_unit_free(struct pdn_work_unit *unit)
{
	pdn_buffer_free(&unit->batch.text);
	pdn_arena_free(&unit->batch.arena);
	pdn_buffer_free(&unit->out);
	PDN_VECTOR_FREE(&unit->entries);
}

static bool open_file(struct pdn_stages *stages)
{
	const struct pdn_input_options *const input_options = stages->input_options;

	if (!pdn_files_next(&stages->files, input_options))
		return false;
	stages->feeder.stream = (struct pdn_stream){.source = stages->files.text,
						    .decoding = &stages->files.decoding,
						    .readers = pdn_readers,
						    .layout = input_options->layout,
						    .strict = input_options->strict,
						    .catalogue = input_options->catalogue,
						    .variant = input_options->variant};
	return true;
}

static void say_no_games(struct pdn_batch *batch)
{
	pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_NO_GAMES,
		     (struct pdn_place){0, 0}, "there is no game in it");
}

/* Reads the next batch, or the next that the index has selected, and notes its place. */
static void feed(struct pdn_stages *stages, struct pdn_work_unit *unit, struct pdn_builder *builder)
{
	struct pdn_files *const files = &stages->files;
	struct pdn_feeder *const feeder = &stages->feeder;
	struct pdx_place *const place = &unit->start.place;
	struct pdn_text detections = {"", 0};

	if (!files->index.is_used) {
		place->bookmark = pdn_feeder_bookmark(feeder);
	} else if (pdx_next(&files->index, place, &detections)) {
		pdn_feeder_resume(feeder, &place->bookmark);
	} else {
		pdn_batch_clear(&unit->batch);
		unit->batch.last = files->may_be_empty = true;
		return;
	}
	pdn_feed(feeder, &unit->batch, builder);
	unit->detections =
		(struct pdx_detections){pdn_arena_copy(&unit->batch.arena, detections), 0};
	place->length = pdn_feeder_bookmark(feeder).offset - place->bookmark.offset;
	unit->start.can_be_indexed = files->can_skip && !feeder->met_other_format;
	if (files->decoding.guesses == 0)
		memcpy(unit->start.encoding, files->decoding.encoding, sizeof unit->start.encoding);
	if (pdn_failed(&files->index.refusal))
		pdn_diagnose(&unit->batch.notices, &unit->batch.arena, PDN_NOTE, PDN_INDEX,
			     (struct pdn_place){0, 0}, "%s", files->index.refusal.message);
	files->index.refusal.message[0] = '\0';
}

bool pdn_stage_read(struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker, size_t first_file)
{
	if (stages->reading_file < first_file) {
		pdn_feeder_close(&stages->feeder);
		stages->reading_file = first_file;
	}
	if (stages->feeder.stream.source == NULL && !open_file(stages))
		return false;
	unit->start = (struct pdn_batch_start){0};
	unit->is_indexed = stages->files.index.is_used;
	if (stages->feeder.stream.source != NULL) {
		feed(stages, unit, &worker->builder);
	} else {
		pdn_batch_clear(&unit->batch);
		unit->batch.last = true;
		if (stages->files.has_no_games)
			say_no_games(&unit->batch);
	}
	unit->file = stages->reading_file;
	unit->file_name = stages->files.name;
	unit->may_be_empty = stages->files.may_be_empty;
	unit->error.message[0] = '\0';
	if (unit->batch.last) {
		unit->error = *stages->files.error;
		pdn_feeder_close(&stages->feeder);
		stages->reading_file++;
	}
	return true;
}

/*
 * Ludii has both players pass before it sees that neither can move. Such passes are taken out of a
 * trial here, since its reader does not ask the rules.
 */
static void drop_late_passes(struct pdn_referee *referee, const struct pdn_replay *replay)
{
	struct pdn_game *const game = replay->game;
	uint32_t tail = game->node_count;
	bool passes = false;

	for (; tail > 0 && (game->nodes[tail - 1].kind == PDN_NODE_COMMENT ||
			    pdn_node_is_pass(&game->nodes[tail - 1]));
	     tail--)
		passes |= pdn_node_is_pass(&game->nodes[tail - 1]);
	if (!passes || replay->variant == NULL)
		return;

	struct pdn_replay probe = *replay;

	pdn_replay(referee, &probe);
	if (!probe.failed || probe.stop < tail || !pdn_is_finished(probe.outcome))
		return;

	uint32_t count = probe.stop;

	for (uint32_t i = count; i < game->node_count; i++)
		if (!pdn_node_is_pass(&game->nodes[i]))
			game->nodes[count++] = game->nodes[i];
	game->node_count = count;
}

static void replay_game(const struct pdn_stages *stages, struct pdn_replay *replay,
			struct pdn_worker *worker)
{
	const struct pdn_goal *const goal = stages->input_options->goal;

	if (goal != NULL)
		pdn_replay_towards(worker->referee, replay, goal, &worker->target);
	else
		pdn_replay(worker->referee, replay);
}

void pdn_stage_prepare(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		       struct pdn_worker *worker, const struct pdn_variant *hint)
{
	const struct pdn_callbacks *const callbacks = stages->callbacks;
	struct pdn_replay **tail = &unit->replays;

	if (unit->batch.pending.parse != NULL)
		unit->batch.pending.parse(&unit->batch, &worker->builder);
	pdn_referee_use(worker->referee, &unit->batch.arena);
	*tail = NULL;
	for (struct pdn_game *game = unit->batch.games; game != NULL; game = game->next) {
		struct pdn_replay *const replay = pdn_identify(worker->referee, game);

		if (replay == NULL)
			return;
		game->date_order = stages->input_options->date_order;
		if (unit->is_indexed)
			pdx_recall(&unit->detections, stages->input_options->catalogue, replay);
		if (game->is_trial)
			drop_late_passes(worker->referee, replay);
		/* An index has what detection finds when it sees every game whole. */
		replay->wanted =
			callbacks->wants == NULL ||
			(stages->input_options->goal != NULL && replay->origin == PDN_UNTAGGED) ||
			callbacks->wants(callbacks->context, worker->thread, game);
		if (replay->origin == PDN_UNTAGGED)
			replay->variant = hint;
		if (replay->wanted && replay->variant != NULL)
			replay_game(stages, replay, worker);
		*tail = replay;
		tail = &replay->next;
	}
}

/* Detection looks ahead along the list of games, which goes on into the following batch. */
static void detect(struct pdn_stages *stages, struct pdn_work_unit *unit, struct pdn_replay *last,
		   struct pdn_replay *following, struct pdn_worker *worker)
{
	last->next = following;
	for (struct pdn_replay *replay = unit->replays; replay != following;
	     replay = replay->next) {
		struct pdn_replay *const next = replay->next;

		/* On a live pipe, the answer must not depend on which games arrive together. */
		if (stages->input_options->live)
			replay->next = NULL;
		pdn_detect(&stages->detector, worker->referee, replay, !replay->wanted);
		replay->next = next;
	}
	last->next = NULL;
}

static bool needs_detection(const struct pdn_callbacks *callbacks, const struct pdn_work_unit *unit)
{
	if (!callbacks->needs_no_variant)
		return true;
	for (const struct pdn_replay *replay = unit->replays;
	     replay != NULL && callbacks->needs_sides; replay = replay->next)
		if (pdn_sides_need_variant(replay->game))
			return true;
	return false;
}

/* Turns a file's last batch into a notice, if it has only text and no game to append that to. */
static void drop_lone_text(const struct pdn_stages *stages, struct pdn_work_unit *unit,
			   struct pdn_referee *referee)
{
	struct pdn_batch *const batch = &unit->batch;
	struct pdn_place place = unit->replays->game->place;

	if (stages->games == 0) {
		say_no_games(batch);
		if (stages->input_options->layout == 0)
			pdn_note_layout(&batch->notices, (struct pdn_place){0, 0}, unit->replays,
					referee, stages->input_options);
		unit->replays = NULL;
	} else if (stages->input_options->live) {
		place.line += (uint32_t)(stages->lines + batch->lines_before);
		pdn_diagnose(&batch->notices, &batch->arena, PDN_WARNING, PDN_STRAY_TEXT, place,
			     "this text follows the last game, which has been answered, and is "
			     "left out");
		unit->replays = NULL;
	}
}

void pdn_stage_detect(struct pdn_stages *stages, struct pdn_work_unit *unit,
		      const struct pdn_work_unit *next, struct pdn_worker *worker)
{
	struct pdn_batch *const batch = &unit->batch;
	struct pdn_replay *last = NULL;

	if (stages->detecting_file != unit->file) {
		stages->detecting_file = unit->file;
		stages->detector = (struct pdn_detector){0};
		stages->games = stages->lines = 0;
	}
	if (unit->is_indexed) {
		stages->games = unit->start.place.games;
		stages->lines = unit->start.place.lines;
	}
	unit->start.place.games = stages->games;
	unit->start.place.lines = stages->lines;
	pdn_referee_use(worker->referee, &batch->arena);
	if (batch->only_text && batch->last && unit->replays != NULL && unit->replays->next == NULL)
		drop_lone_text(stages, unit, worker->referee);
	for (struct pdn_replay *replay = unit->replays; replay != NULL; replay = replay->next) {
		replay->number = ++stages->games;
		if (batch->added == NULL)
			replay->game->line_base = stages->lines + batch->lines_before;
		last = replay;
	}
	stages->lines += batch->lines;
	if (batch->other_data != NULL)
		pdn_diagnose(
			&batch->notices, &batch->arena, PDN_ERROR, PDN_SYNTAX,
			(struct pdn_place){(uint32_t)stages->lines + 1, 1},
			"another format or encoding starts here (%s), and the rest is not read; "
			"name such files one by one",
			batch->other_data);
	if (batch->last && stages->games == 0 && !unit->may_be_empty && !pdn_failed(&unit->error) &&
	    batch->notices.count[PDN_ERROR] == 0)
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_NO_GAMES,
			     (struct pdn_place){0, 0}, PDN_EMPTY_FILE);
	if (last != NULL && needs_detection(stages->callbacks, unit))
		detect(stages, unit, last,
		       next != NULL && next->file == unit->file ? next->replays : NULL, worker);
}

/* Gives the entries their output, which could move until now; or drops all without memory. */
static void finish_work(struct pdn_work_unit *unit)
{
	const char *output = pdn_buffer_text(&unit->out).at;

	if (unit->batch.arena.failed || unit->out.failed || unit->entries.failed) {
		pdn_fail_errno(&unit->error, ENOMEM);
		unit->batch.last = true;
		unit->batch.notices.first = NULL;
		unit->entries.count = 0;
	}
	for (size_t i = 0; i < unit->entries.count; i++) {
		unit->entries.at[i].output.at = output;
		output += unit->entries.at[i].output.length;
	}
}

static bool needs_notes(const struct pdn_stages *stages, const struct pdn_replay *replay)
{
	return replay->done && (replay->failed || replay->diagnostics.first != NULL) &&
	       (!replay->misses_goal || stages->input_options->goal->needs_every_error);
}

void pdn_stage_work(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker)
{
	const struct pdn_callbacks *const callbacks = stages->callbacks;
	struct pdn_arena *const arena = &unit->batch.arena;
	struct pdn_entry entry;
	const struct pdn_worker_context worker_context = {.thread = worker->thread,
							  .referee = worker->referee,
							  .arena = arena,
							  .out = &unit->out,
							  .result = &entry.result};

	pdn_referee_use(worker->referee, arena);
	for (struct pdn_replay *replay = unit->replays; replay != NULL; replay = replay->next) {
		const size_t output_start = unit->out.length;

		if (replay->wanted && !replay->done)
			replay_game(stages, replay, worker);
		if (arena->failed)
			break;
		if (needs_notes(stages, replay))
			pdn_add_notes(replay, worker->referee, stages->input_options);
		entry = (struct pdn_entry){.file = unit->file_name, .replay = replay};
		if (callbacks->work != NULL)
			callbacks->work(callbacks->context, &entry, &worker_context);
		entry.output.length = unit->out.length - output_start;
		PDN_PUSH(&unit->entries, entry);
	}
	finish_work(unit);
}

bool pdn_unit_next(struct pdn_work_unit *unit, struct pdn_event *event)
{
	const struct pdn_diagnostic *const notice = unit->batch.notices.first;
	const struct pdn_entry *const entry =
		unit->handed_out < unit->entries.count ? &unit->entries.at[unit->handed_out] : NULL;

	if (notice != NULL &&
	    (entry == NULL || notice->place.line <= entry->replay->game->line_base)) {
		*event = (struct pdn_event){PDN_EVENT_NOTICE, unit->file_name, .notice = notice};
		unit->batch.notices.first = notice->next;
	} else if (entry != NULL) {
		*event = (struct pdn_event){PDN_EVENT_GAME, unit->file_name, entry->replay,
					    .entry = entry};
		unit->handed_out++;
	}
	return notice != NULL || entry != NULL;
}

static enum pdn_flow deliver(struct pdn_stages *stages, struct pdn_work_unit *unit)
{
	const struct pdn_callbacks *const callbacks = stages->callbacks;
	enum pdn_flow flow = PDN_GO_ON;

	unit->start.has_notices = unit->batch.notices.first != NULL;
	if (callbacks->begin_batch != NULL && !pdn_failed(&unit->error))
		flow = callbacks->begin_batch(callbacks->context, &unit->start);

	for (struct pdn_event event; flow == PDN_GO_ON && pdn_unit_next(unit, &event);) {
		if (event.kind == PDN_EVENT_GAME)
			flow = callbacks->deliver(callbacks->context, event.entry);
		else
			callbacks->notice(callbacks->context, event.file, event.notice);
	}
	if (flow == PDN_STOP || (flow == PDN_GO_ON && !unit->batch.last))
		return flow;
	/* A failure in the part of the file that was not wanted is of no interest. */
	if (flow == PDN_NEXT_FILE)
		unit->error = (struct pdn_error){0};
	stages->delivered_files = unit->file + 1;
	return callbacks->end_file(callbacks->context, unit->file_name, &unit->error);
}

bool pdn_stage_deliver(struct pdn_stages *stages, struct pdn_work_unit *unit)
{
	const bool more = unit->file < stages->delivered_files || deliver(stages, unit) != PDN_STOP;

	pdn_work_unit_clear(unit);
	return more;
}
