#include "pipeline/stages.h"

#include "pipeline/input.h"

#include <errno.h>

enum { OUT_KEPT = 4 << 20 };

static void open_file(struct pdn_stages *stages)
{
	const struct pdn_input_options *const input_options = stages->input_options;

	stages->error = (struct pdn_error){0};
	stages->decoding = (struct pdn_decoding){0};

	struct pdn_source *const bytes =
		input_options->content != NULL
			? pdn_source_of_text(*input_options->content, &stages->error)
			: pdn_source_open(input_options->files[stages->reading_file],
					  &stages->error);

	stages->feeder =
		(struct pdn_feeder){pdn_source_text(bytes, input_options->encoding,
						    input_options->threads, &stages->decoding),
				    &stages->decoding, .strict = input_options->strict};
}

bool pdn_stage_read(struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker, size_t first_file)
{
	if (stages->reading_file < first_file) {
		pdn_feeder_close(&stages->feeder);
		stages->reading_file = first_file;
	}
	if (stages->reading_file == stages->input_options->file_count)
		return false;
	if (stages->feeder.source == NULL)
		open_file(stages);
	if (stages->feeder.source != NULL) {
		pdn_feed(&stages->feeder, &unit->batch, &worker->builder);
	} else {
		pdn_batch_clear(&unit->batch);
		unit->batch.last = true;
	}
	unit->file = stages->reading_file;
	unit->error.message[0] = '\0';
	if (unit->batch.last) {
		unit->error = stages->error;
		pdn_feeder_close(&stages->feeder);
		stages->reading_file++;
	}
	return true;
}

void pdn_stage_prepare(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		       struct pdn_worker *worker, const struct pdn_variant *hint)
{
	const struct pdn_callbacks *const callbacks = stages->callbacks;
	struct pdn_replay **tail = &unit->replays;

	pdn_batch_parse(&unit->batch, &worker->builder);
	pdn_referee_use(worker->referee, &unit->batch.arena);
	*tail = NULL;
	for (struct pdn_game *game = unit->batch.parse.games; game != NULL; game = game->next) {
		struct pdn_replay *const replay = pdn_identify(worker->referee, game);

		if (replay == NULL)
			return;
		replay->wanted = callbacks->wants == NULL ||
				 callbacks->wants(callbacks->context, worker->thread, game);
		if (replay->origin == PDN_UNTAGGED)
			replay->variant = hint;
		if (replay->wanted && replay->variant != NULL)
			pdn_replay(worker->referee, replay);
		*tail = replay;
		tail = &replay->next;
	}
}

static void detect(struct pdn_stages *stages, struct pdn_work_unit *unit, struct pdn_replay *last,
		   struct pdn_replay *following, struct pdn_worker *worker)
{
	pdn_referee_use(worker->referee, &unit->batch.arena);
	last->next = following;
	for (struct pdn_replay *replay = unit->replays; replay != following; replay = replay->next)
		pdn_detect(&stages->detector, worker->referee, replay, !replay->wanted);
	last->next = NULL;
}

void pdn_stage_settle(struct pdn_stages *stages, struct pdn_work_unit *unit,
		      const struct pdn_work_unit *next, struct pdn_worker *worker)
{
	struct pdn_batch *const batch = &unit->batch;
	struct pdn_replay *last = NULL;

	if (stages->settling_file != unit->file) {
		stages->settling_file = unit->file;
		stages->detector = (struct pdn_detector){0};
		stages->games = stages->lines = 0;
	}
	if (batch->parse.only_text && batch->last && stages->games == 0 && unit->replays != NULL &&
	    unit->replays->next == NULL) {
		unit->replays = NULL;
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_NO_GAMES,
			     (struct pdn_place){0, 0}, "there is no game in it");
	}
	for (struct pdn_replay *replay = unit->replays; replay != NULL; replay = replay->next) {
		replay->number = ++stages->games;
		if (!batch->lines_counted)
			replay->game->line_base = stages->lines + batch->lines_before;
		last = replay;
	}
	stages->lines += batch->lines;
	if (batch->intruder != NULL)
		pdn_diagnose(
			&batch->notices, &batch->arena, PDN_ERROR, PDN_SYNTAX,
			(struct pdn_place){(uint32_t)stages->lines + 1, 1},
			"another format or encoding starts here (%s), and the rest is not read; "
			"name such files one by one",
			batch->intruder);
	if (last != NULL && !stages->callbacks->needs_no_variant)
		detect(stages, unit, last,
		       next != NULL && next->file == unit->file ? next->replays : NULL, worker);
}

void pdn_stage_work(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker)
{
	const struct pdn_callbacks *const callbacks = stages->callbacks;
	struct pdn_arena *const arena = &unit->batch.arena;
	const struct pdn_worker_context worker_context = {worker->thread, worker->referee, arena,
							  &unit->out};
	struct pdn_entry entry = {.file = stages->input_options->files[unit->file]};

	pdn_referee_use(worker->referee, arena);
	for (entry.replay = unit->replays; entry.replay != NULL;
	     entry.replay = entry.replay->next) {
		if (entry.replay->wanted && !entry.replay->done)
			pdn_replay(worker->referee, entry.replay);
		if (arena->failed)
			return;
		if (entry.replay->done)
			pdn_note_alternative(entry.replay, arena);
		if (callbacks->work != NULL)
			callbacks->work(callbacks->context, &entry, &worker_context);
		pdn_put(&unit->ends, &unit->out.length, sizeof unit->out.length);
	}
}

static enum pdn_flow deliver_games(const struct pdn_callbacks *callbacks,
				   const struct pdn_work_unit *unit, const char *file)
{
	const size_t *end = (const void *)unit->ends.data;
	const char *const output = pdn_buffer_text(&unit->out).at;
	struct pdn_entry entry = {file, unit->replays, {output, 0}};
	const struct pdn_diagnostic *notice = unit->batch.notices.first;
	enum pdn_flow flow = PDN_GO_ON;

	for (; flow == PDN_GO_ON; entry.replay = entry.replay->next) {
		for (; notice != NULL && (entry.replay == NULL ||
					  notice->place.line <= entry.replay->game->line_base);
		     notice = notice->next)
			callbacks->notice(callbacks->context, file, notice);
		if (entry.replay == NULL)
			break;
		entry.output = pdn_text_span(pdn_text_end(entry.output), output + *end++);
		flow = callbacks->deliver(callbacks->context, &entry);
	}
	return flow;
}

static enum pdn_flow deliver(struct pdn_stages *stages, struct pdn_work_unit *unit)
{
	const struct pdn_callbacks *const callbacks = stages->callbacks;
	const char *const file = stages->input_options->files[unit->file];
	enum pdn_flow flow = PDN_NEXT_FILE;

	if (unit->batch.arena.failed || unit->out.failed || unit->ends.failed)
		pdn_fail_errno(&unit->error, ENOMEM);
	else if ((flow = deliver_games(callbacks, unit, file)) != PDN_GO_ON)
		unit->error.message[0] = '\0';
	if (flow == PDN_STOP || (flow == PDN_GO_ON && !unit->batch.last))
		return flow;
	stages->delivered_files = unit->file + 1;
	return callbacks->end_file(callbacks->context, file, &unit->error);
}

bool pdn_stage_deliver(struct pdn_stages *stages, struct pdn_work_unit *unit)
{
	const bool more = unit->file < stages->delivered_files || deliver(stages, unit) != PDN_STOP;

	if (unit->out.failed || unit->ends.failed || unit->out.capacity > OUT_KEPT) {
		pdn_buffer_free(&unit->out);
		pdn_buffer_free(&unit->ends);
	}
	unit->out.length = unit->ends.length = 0;
	pdn_batch_clear(&unit->batch);
	return more;
}
