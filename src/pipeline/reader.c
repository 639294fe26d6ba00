/* Takes each batch through the stages on the caller's thread, and hands it out event by event. */
#include "pipeline/pipeline.h"

#include "pipeline/stages.h"

#include <stdlib.h>

struct pdn_reader {
	struct pdn_input_options input_options;
	struct pdn_stages stages;
	struct pdn_worker worker;

	/* One is being handed out. The other is the file's next, which detection looks into. */
	struct pdn_work_unit units[2];
	struct pdn_work_unit *current; /* null between files */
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

/* False after the last file. */
static bool read_unit(struct pdn_reader *reader, struct pdn_work_unit *unit,
		      const struct pdn_variant *hint)
{
	struct pdn_stages *const stages = &reader->stages;

	pdn_work_unit_clear(unit);
	if (!pdn_stage_read(stages, unit, &reader->worker, stages->delivered_files))
		return false;
	pdn_stage_prepare(stages, unit, &reader->worker, hint);
	return true;
}

static struct pdn_work_unit *other_unit(struct pdn_reader *reader)
{
	return &reader->units[reader->current == &reader->units[0]];
}

/* Takes the next batch through the stages. False after the last file. */
static bool advance(struct pdn_reader *reader)
{
	const bool first = reader->current == NULL;
	const struct pdn_variant *const hint = first ? NULL : reader->stages.detector.current;
	struct pdn_work_unit *const unit = other_unit(reader);

	if (first && !read_unit(reader, unit, hint))
		return false;
	reader->current = unit;

	struct pdn_work_unit *const ahead = unit->batch.last ? NULL : other_unit(reader);

	if (ahead != NULL)
		read_unit(reader, ahead, hint);
	pdn_stage_detect(&reader->stages, unit, ahead, &reader->worker);
	pdn_stage_work(&reader->stages, unit, &reader->worker);
	return true;
}

bool pdn_reader_next(struct pdn_reader *reader, struct pdn_event *event)
{
	do {
		struct pdn_work_unit *const unit = reader->current;

		if (unit != NULL && pdn_unit_next(unit, event))
			return true;
		if (unit != NULL && unit->batch.last) {
			*event = (struct pdn_event){PDN_EVENT_FILE_END, unit->file_name,
						    .error = &unit->error};
			reader->current = NULL;
			reader->stages.delivered_files++;
			return true;
		}
	} while (advance(reader));
	return false;
}

struct pdn_referee *pdn_reader_referee(const struct pdn_reader *reader)
{
	return reader->worker.referee;
}

void pdn_reader_free(struct pdn_reader *reader)
{
	if (reader == NULL)
		return;
	pdn_work_unit_free(&reader->units[0]);
	pdn_work_unit_free(&reader->units[1]);
	pdn_feeder_close(&reader->stages.feeder);
	pdn_files_free(&reader->stages.files);
	pdn_worker_free(&reader->worker);
	free(reader);
}
