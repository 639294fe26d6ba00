/* The stages that a batch goes through. The pipeline and the pull reader decide when. */
#ifndef PDN_PIPELINE_STAGES_H
#define PDN_PIPELINE_STAGES_H

#include "input/files.h"
#include "pipeline/pipeline.h"
#include "read/readers.h"
#include "replay/detect.h"

/* A batch, and what the stages make of it. A zeroed one is ready, and can be used many times. */
struct pdn_work_unit {
	struct pdn_batch batch;
	size_t file;
	const char *file_name;
	bool may_be_empty;
	bool is_indexed; /* an index has given its place and its detections */
	struct pdn_batch_start start;
	struct pdx_detections detections;
	struct pdn_error error; /* of the file, with its last batch */
	struct pdn_replay *replays;
	struct pdn_buffer out;
	PDN_VECTOR(struct pdn_entry) entries; /* one for each game that has been worked on */
	size_t handed_out;		      /* of the entries */
};

/* What one thread works with. */
struct pdn_worker {
	unsigned thread;
	struct pdn_referee *referee;
	struct pdn_builder builder;
	struct pdn_target target;
};

/* Each group of members belongs to one stage, which runs on one thread at a time. */
struct pdn_stages {
	const struct pdn_input_options *input_options;
	const struct pdn_callbacks *callbacks;

	size_t reading_file;
	struct pdn_feeder feeder;
	struct pdn_files files;

	size_t detecting_file;
	struct pdn_detector detector;
	uint64_t games;
	uint64_t lines;

	size_t delivered_files; /* that have ended; what is left of them is passed over */
};

/* False without memory. A zeroed worker, or one that failed, may be freed. */
bool pdn_worker_init(struct pdn_worker *worker, const struct pdn_input_options *input_options,
		     unsigned thread);
void pdn_worker_free(struct pdn_worker *worker);

void pdn_work_unit_clear(struct pdn_work_unit *unit);
void pdn_work_unit_free(struct pdn_work_unit *unit);

/* In order. Files before first_file are given up. False when there is nothing left to read. */
bool pdn_stage_read(struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker, size_t first_file);

/* In any order. Games that name no variant are replayed under the hint, unless it is null. */
void pdn_stage_prepare(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		       struct pdn_worker *worker, const struct pdn_variant *hint);

/* In order: numbers the games and detects their variant. Next is prepared, or null. */
void pdn_stage_detect(struct pdn_stages *stages, struct pdn_work_unit *unit,
		      const struct pdn_work_unit *next, struct pdn_worker *worker);

/*
 * In any order: replays what is not yet replayed, adds notes, and calls the work callback. If
 * memory has run short, the unit is left empty, as the last of its file and with that error.
 */
void pdn_stage_work(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker);

/* In order: hands a unit to the callbacks, and clears it. False if they want no more. */
bool pdn_stage_deliver(struct pdn_stages *stages, struct pdn_work_unit *unit);

/* Takes the next game or notice of a worked unit, in the order of the file. False after all. */
bool pdn_unit_next(struct pdn_work_unit *unit, struct pdn_event *event);

/* In notes.c. */

/* For any game that has been replayed. A note names a layout, a variant or a rule of Ludii. */
void pdn_add_notes(struct pdn_replay *replay, struct pdn_referee *referee,
		   const struct pdn_input_options *options);

/* Only the note about a layout, which goes to the given list. Sets other_layout and as_typed. */
void pdn_note_layout(struct pdn_diagnostics *list, struct pdn_place place,
		     struct pdn_replay *replay, struct pdn_referee *referee,
		     const struct pdn_input_options *options);

#endif
