/* The stages that a batch goes through. The pipeline decides when, and on which thread. */
#ifndef PDN_PIPELINE_STAGES_H
#define PDN_PIPELINE_STAGES_H

#include "pipeline/feeder.h"
#include "pipeline/pipeline.h"
#include "replay/detect.h"

struct pdn_work_unit {
	struct pdn_batch batch;
	size_t file;
	struct pdn_error error; /* of the file, with its last batch */
	struct pdn_replay *replays;
	struct pdn_buffer out;
	struct pdn_buffer ends; /* a size_t for each game: where its part of out ends */
};

/* What one thread works with. */
struct pdn_worker {
	unsigned thread;
	struct pdn_referee *referee;
	struct pdn_builder builder;
};

/* Each group of members belongs to one stage, which runs on one thread at a time. */
struct pdn_stages {
	const struct pdn_input_options *input_options;
	const struct pdn_callbacks *callbacks;

	size_t reading_file;
	struct pdn_feeder feeder;
	struct pdn_decoding decoding;
	struct pdn_error error;

	size_t settling_file;
	struct pdn_detector detector;
	uint64_t games;
	uint64_t lines;

	size_t delivered_files;
};

/* In order. Files before first_file are given up. False when there is nothing left to read. */
bool pdn_stage_read(struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker, size_t first_file);

/* In any order. Games that name no variant are replayed under the hint, unless it is null. */
void pdn_stage_prepare(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		       struct pdn_worker *worker, const struct pdn_variant *hint);

/* In order: numbers the games and detects their variant. Next is prepared, or null. */
void pdn_stage_settle(struct pdn_stages *stages, struct pdn_work_unit *unit,
		      const struct pdn_work_unit *next, struct pdn_worker *worker);

/* In any order. */
void pdn_stage_work(const struct pdn_stages *stages, struct pdn_work_unit *unit,
		    struct pdn_worker *worker);

/* In order. False if the job wants no more. */
bool pdn_stage_deliver(struct pdn_stages *stages, struct pdn_work_unit *unit);

#endif
