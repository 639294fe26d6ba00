#include "pipeline/stages.h"

#include "pipeline/input.h"

#include <errno.h>

enum { OUT_KEPT = 4 << 20 };

static void open_file(struct pdn_stages *stages)
{
	const struct pdn_plan *const plan = stages->plan;

	stages->fault = (struct pdn_fault){0};
	stages->decoding = (struct pdn_decoding){0};

	struct pdn_source *const bytes =
		plan->content != NULL
			? pdn_source_of_text(*plan->content, &stages->fault)
			: pdn_source_open(plan->files[stages->reading_file], &stages->fault);

	stages->feeder = (struct pdn_feeder){
		pdn_source_text(bytes, plan->encoding, plan->threads, &stages->decoding),
		&stages->decoding, .strict = plan->strict};
}

bool pdn_stage_read(struct pdn_stages *stages, struct pdn_parcel *parcel, struct pdn_worker *worker,
		    size_t first_file)
{
	if (stages->reading_file < first_file) {
		pdn_feeder_close(&stages->feeder);
		stages->reading_file = first_file;
	}
	if (stages->reading_file == stages->plan->file_count)
		return false;
	if (stages->feeder.source == NULL)
		open_file(stages);
	if (stages->feeder.source != NULL) {
		pdn_feed(&stages->feeder, &parcel->batch, &worker->builder);
	} else {
		pdn_batch_clear(&parcel->batch);
		parcel->batch.last = true;
	}
	parcel->file = stages->reading_file;
	parcel->fault.message[0] = '\0';
	if (parcel->batch.last) {
		parcel->fault = stages->fault;
		pdn_feeder_close(&stages->feeder);
		stages->reading_file++;
	}
	return true;
}

void pdn_stage_prepare(const struct pdn_stages *stages, struct pdn_parcel *parcel,
		       struct pdn_worker *worker, const struct pdn_variant *hint)
{
	const struct pdn_job *const job = stages->job;
	struct pdn_replay **tail = &parcel->replays;

	pdn_batch_parse(&parcel->batch, &worker->builder);
	pdn_referee_use(worker->referee, &parcel->batch.arena);
	*tail = NULL;
	for (struct pdn_game *game = parcel->batch.reading.games; game != NULL; game = game->next) {
		struct pdn_replay *const replay = pdn_identify(worker->referee, game);

		if (replay == NULL)
			return;
		replay->wanted =
			job->wants == NULL || job->wants(job->context, worker->thread, game);
		if (replay->origin == PDN_UNTAGGED)
			replay->variant = hint;
		if (replay->wanted && replay->variant != NULL)
			pdn_replay(worker->referee, replay);
		*tail = replay;
		tail = &replay->next;
	}
}

static void detect(struct pdn_stages *stages, struct pdn_parcel *parcel, struct pdn_replay *last,
		   struct pdn_replay *following, struct pdn_worker *worker)
{
	pdn_referee_use(worker->referee, &parcel->batch.arena);
	last->next = following;
	for (struct pdn_replay *replay = parcel->replays; replay != following;
	     replay = replay->next)
		pdn_detect(&stages->detector, worker->referee, replay, !replay->wanted);
	last->next = NULL;
}

void pdn_stage_settle(struct pdn_stages *stages, struct pdn_parcel *parcel,
		      const struct pdn_parcel *next, struct pdn_worker *worker)
{
	struct pdn_batch *const batch = &parcel->batch;
	struct pdn_replay *last = NULL;

	if (stages->settling_file != parcel->file) {
		stages->settling_file = parcel->file;
		stages->detector = (struct pdn_detector){0};
		stages->games = stages->lines = 0;
	}
	if (batch->reading.only_text && batch->last && stages->games == 0 &&
	    parcel->replays != NULL && parcel->replays->next == NULL) {
		parcel->replays = NULL;
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_NO_GAMES,
			     (struct pdn_place){0, 0}, "there is no game in it");
	}
	for (struct pdn_replay *replay = parcel->replays; replay != NULL; replay = replay->next) {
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
	if (last != NULL && !stages->job->needs_no_variant)
		detect(stages, parcel, last,
		       next != NULL && next->file == parcel->file ? next->replays : NULL, worker);
}

void pdn_stage_work(const struct pdn_stages *stages, struct pdn_parcel *parcel,
		    struct pdn_worker *worker)
{
	const struct pdn_job *const job = stages->job;
	struct pdn_arena *const arena = &parcel->batch.arena;
	const struct pdn_desk desk = {worker->thread, worker->referee, arena, &parcel->out};
	struct pdn_entry entry = {.file = stages->plan->files[parcel->file]};

	pdn_referee_use(worker->referee, arena);
	for (entry.replay = parcel->replays; entry.replay != NULL;
	     entry.replay = entry.replay->next) {
		if (entry.replay->wanted && !entry.replay->done)
			pdn_replay(worker->referee, entry.replay);
		if (arena->failed)
			return;
		if (entry.replay->done)
			pdn_note_alternative(entry.replay, arena);
		if (job->work != NULL)
			job->work(job->context, &entry, &desk);
		pdn_put(&parcel->ends, &parcel->out.length, sizeof parcel->out.length);
	}
}

static enum pdn_flow deliver_games(const struct pdn_job *job, const struct pdn_parcel *parcel,
				   const char *file)
{
	const size_t *end = (const void *)parcel->ends.data;
	const char *const made = pdn_buffer_text(&parcel->out).at;
	struct pdn_entry entry = {file, parcel->replays, {made, 0}};
	const struct pdn_diagnostic *notice = parcel->batch.notices.first;
	enum pdn_flow flow = PDN_GO_ON;

	for (; flow == PDN_GO_ON; entry.replay = entry.replay->next) {
		for (; notice != NULL && (entry.replay == NULL ||
					  notice->place.line <= entry.replay->game->line_base);
		     notice = notice->next)
			job->notice(job->context, file, notice);
		if (entry.replay == NULL)
			break;
		entry.made = pdn_text_span(pdn_text_end(entry.made), made + *end++);
		flow = job->deliver(job->context, &entry);
	}
	return flow;
}

static enum pdn_flow deliver(struct pdn_stages *stages, struct pdn_parcel *parcel)
{
	const struct pdn_job *const job = stages->job;
	const char *const file = stages->plan->files[parcel->file];
	enum pdn_flow flow = PDN_NEXT_FILE;

	if (parcel->batch.arena.failed || parcel->out.failed || parcel->ends.failed)
		pdn_fail_errno(&parcel->fault, ENOMEM);
	else if ((flow = deliver_games(job, parcel, file)) != PDN_GO_ON)
		parcel->fault.message[0] = '\0';
	if (flow == PDN_STOP || (flow == PDN_GO_ON && !parcel->batch.last))
		return flow;
	stages->delivered_files = parcel->file + 1;
	return job->end_file(job->context, file, &parcel->fault);
}

bool pdn_stage_deliver(struct pdn_stages *stages, struct pdn_parcel *parcel)
{
	const bool more =
		parcel->file < stages->delivered_files || deliver(stages, parcel) != PDN_STOP;

	if (parcel->out.failed || parcel->ends.failed || parcel->out.capacity > OUT_KEPT) {
		pdn_buffer_free(&parcel->out);
		pdn_buffer_free(&parcel->ends);
	}
	parcel->out.length = parcel->ends.length = 0;
	pdn_batch_clear(&parcel->batch);
	return more;
}
