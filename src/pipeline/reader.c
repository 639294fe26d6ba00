#include "pipeline/reader.h"

#include "pipeline/stages.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

struct pdn_held_batch {
	struct pdn_work_unit unit;
	atomic_size_t holders; /* the reader is one, until it has moved on */
};

struct pdn_reader {
	struct pdn_input_options input_options;
	struct pdn_stages stages;
	struct pdn_worker worker;
	const struct pdn_variant *hint;

	/* Each may be null. */
	struct pdn_held_batch *current; /* being handed out */
	struct pdn_held_batch *ahead;	/* the next of the same file, which detection looks into */
	struct pdn_held_batch *spare;	/* empty, and kept for its memory */

	struct pdn_unit_cursor cursor;
	struct pdn_error error; /* of the file that ended last */
};

struct pdn_reader *pdn_reader_new(const struct pdn_input_options *input_options)
{
	static const struct pdn_callbacks no_callbacks = {0};
	struct pdn_reader *const reader = calloc(1, sizeof *reader);

	if (reader == NULL)
		return NULL;
	reader->input_options = *input_options;
	reader->input_options.threads = 1;
	reader->stages.input_options = &reader->input_options;
	reader->stages.callbacks = &no_callbacks;
	if (pdn_worker_init(&reader->worker, input_options, 0))
		return reader;
	pdn_reader_free(reader);
	return NULL;
}

struct pdn_held_batch *pdn_reader_hold(struct pdn_reader *reader)
{
	atomic_fetch_add(&reader->current->holders, 1);
	return reader->current;
}

void pdn_release_batch(struct pdn_held_batch *batch)
{
	if (batch == NULL || atomic_fetch_sub(&batch->holders, 1) > 1)
		return;
	pdn_work_unit_free(&batch->unit);
	free(batch);
}

/* Lets go of a batch, and keeps its memory for the next one if nobody else holds it. */
static void retire(struct pdn_reader *reader, struct pdn_held_batch **batch)
{
	if (*batch != NULL && reader->spare == NULL && atomic_load(&(*batch)->holders) == 1) {
		pdn_work_unit_clear(&(*batch)->unit);
		reader->spare = *batch;
	} else {
		pdn_release_batch(*batch);
	}
	*batch = NULL;
}

/* The next batch of a file that has one more. Null without memory. */
static struct pdn_held_batch *read_batch(struct pdn_reader *reader)
{
	struct pdn_stages *const stages = &reader->stages;
	struct pdn_held_batch *const batch =
		reader->spare != NULL ? reader->spare : calloc(1, sizeof *batch);

	if (batch == NULL)
		return NULL;
	reader->spare = NULL;
	atomic_init(&batch->holders, 1);
	pdn_stage_read(stages, &batch->unit, &reader->worker, stages->delivered_files);
	pdn_stage_prepare(stages, &batch->unit, &reader->worker, reader->hint);
	return batch;
}

/* Takes the file's next batch through the stages. False without memory. */
static bool advance(struct pdn_reader *reader)
{
	retire(reader, &reader->current);
	reader->current = reader->ahead != NULL ? reader->ahead : read_batch(reader);
	reader->ahead = NULL;
	if (reader->current == NULL)
		return false;

	struct pdn_work_unit *const unit = &reader->current->unit;

	if (!unit->batch.last && (reader->ahead = read_batch(reader)) == NULL)
		return false;
	pdn_stage_settle(&reader->stages, unit, reader->ahead != NULL ? &reader->ahead->unit : NULL,
			 &reader->worker);
	pdn_stage_work(&reader->stages, unit, &reader->worker);
	reader->hint = reader->stages.detector.current;
	reader->cursor = pdn_unit_start(&reader->stages, unit);
	return true;
}

/* Takes the next notice or game of the current batch, if there is one. */
static bool take_event(struct pdn_unit_cursor *cursor, struct pdn_event *event)
{
	if ((event->notice = pdn_unit_next_notice(cursor)) != NULL) {
		event->kind = PDN_EVENT_NOTICE;
		return true;
	}
	if (pdn_unit_next_game(cursor) == NULL)
		return false;
	event->kind = PDN_EVENT_GAME;
	event->replay = cursor->entry.replay;
	return true;
}

static void end_file(struct pdn_reader *reader, struct pdn_event *event, bool out_of_memory)
{
	reader->error = (struct pdn_error){0};
	if (out_of_memory)
		pdn_fail_errno(&reader->error, ENOMEM);
	else
		pdn_fail_with(&reader->error, &reader->current->unit.error);
	retire(reader, &reader->current);
	retire(reader, &reader->ahead);
	reader->hint = NULL;
	reader->stages.delivered_files++;
	event->kind = PDN_EVENT_FILE_END;
	event->error = &reader->error;
}

bool pdn_reader_next(struct pdn_reader *reader, struct pdn_event *event)
{
	const size_t file = reader->stages.delivered_files;

	if (file == reader->input_options.file_count)
		return false;
	*event = (struct pdn_event){.file = reader->input_options.files[file]};
	while (!take_event(&reader->cursor, event)) {
		const bool ended = reader->current != NULL && reader->current->unit.batch.last;

		if (ended || !advance(reader)) {
			end_file(reader, event, !ended);
			break;
		}
	}
	return true;
}

struct pdn_referee *pdn_reader_referee(const struct pdn_reader *reader)
{
	return reader->worker.referee;
}

void pdn_reader_free(struct pdn_reader *reader)
{
	if (reader == NULL)
		return;
	pdn_release_batch(reader->current);
	pdn_release_batch(reader->ahead);
	pdn_release_batch(reader->spare);
	pdn_feeder_close(&reader->stages.feeder);
	pdn_worker_free(&reader->worker);
	free(reader);
}
