/*
 * Shares the stages out among threads. Batches go round a ring of slots, whose size bounds the
 * memory. No thread has a fixed job: under one lock, each takes the latest stage that has a batch
 * ready, so that slots are freed before more is read. Read, detect and deliver take the batches in
 * order, one thread at a time; prepare and work run on many batches at once.
 */
#include "pipeline/pipeline.h"

#include "io/threads.h"
#include "pipeline/stages.h"

#include <stdlib.h>

/* An input that fits in this many batches is done before a thread would have started. */
enum { BATCHES_ALONE = 3 };

/* Batches with more text than this, which hold a huge game, are not read far ahead. */
enum { HEAVY_TEXT = 1 << 20 };

enum progress { BUSY, PREPARED, WORKED };

struct slot {
	struct pdn_work_unit unit;
	enum progress progress;
	unsigned thread; /* that filled its memory last */
};

/* The counts are of batches that have passed a stage; taken is of those that work has begun on. */
struct pipeline {
	struct pdn_stages stages;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	struct slot *slots;
	size_t slot_count;
	size_t read, detected, taken, delivered;
	bool reading, detecting, delivering;
	bool all_read;
	bool stopped;
	size_t heavy_until; /* the batch after the latest heavy one */
	size_t first_file;  /* a copy of stages.delivered_files, to read under the lock */
	const struct pdn_variant *hint; /* the variant of the file so far, or null */
	struct pdn_worker first_worker;
};

static struct slot *slot_of(const struct pipeline *pipeline, size_t batch)
{
	return &pipeline->slots[batch % pipeline->slot_count];
}

/* Each try_ function is called with the lock held, and returns whether it found work. */
static bool try_deliver(struct pipeline *pipeline)
{
	struct slot *const slot = slot_of(pipeline, pipeline->delivered);

	if (pipeline->delivering || pipeline->delivered == pipeline->taken ||
	    slot->progress != WORKED)
		return false;
	pipeline->delivering = true;
	pthread_mutex_unlock(&pipeline->lock);

	const bool more = pdn_stage_deliver(&pipeline->stages, &slot->unit);

	pthread_mutex_lock(&pipeline->lock);
	pipeline->delivering = false;
	pipeline->delivered++;
	pipeline->stopped = !more;
	pipeline->first_file = pipeline->stages.delivered_files;
	return true;
}

static bool try_work(struct pipeline *pipeline, struct pdn_worker *worker)
{
	struct slot *const slot = slot_of(pipeline, pipeline->taken);

	if (pipeline->taken == pipeline->detected)
		return false;
	pipeline->taken++;
	pthread_mutex_unlock(&pipeline->lock);
	pdn_stage_work(&pipeline->stages, &slot->unit, worker);
	pthread_mutex_lock(&pipeline->lock);
	slot->progress = WORKED;
	return true;
}

static bool try_detect(struct pipeline *pipeline, struct pdn_worker *worker)
{
	struct slot *const slot = slot_of(pipeline, pipeline->detected);
	const struct slot *const next = slot_of(pipeline, pipeline->detected + 1);

	if (pipeline->detecting || pipeline->detected == pipeline->read ||
	    slot->progress != PREPARED)
		return false;

	/* Detection looks into the next batch of the file, and so waits until that is prepared. */
	const bool goes_on = !slot->unit.batch.last;
	const bool looks_ahead = goes_on && !pipeline->stages.input_options->live;

	if (looks_ahead && (pipeline->detected + 1 < pipeline->read ? next->progress != PREPARED
								    : !pipeline->all_read))
		return false;

	const struct pdn_work_unit *const ahead =
		looks_ahead && pipeline->detected + 1 < pipeline->read ? &next->unit : NULL;

	pipeline->detecting = true;
	pthread_mutex_unlock(&pipeline->lock);
	pdn_stage_detect(&pipeline->stages, &slot->unit, ahead, worker);
	pthread_mutex_lock(&pipeline->lock);
	pipeline->detecting = false;
	pipeline->detected++;
	pipeline->hint = goes_on ? pipeline->stages.detector.current : NULL;
	return true;
}

/* Gives the next slot the free memory that this thread used last, which is still in its cache. */
static void take_warm_memory(struct pipeline *pipeline, unsigned thread)
{
	struct slot *const slot = slot_of(pipeline, pipeline->read);

	for (size_t i = pipeline->delivered + pipeline->slot_count - 1; i > pipeline->read; i--) {
		struct slot *const other = slot_of(pipeline, i);

		if (other->thread == thread && other->unit.batch.text.data != NULL) {
			const struct slot cold = *slot;

			*slot = *other;
			*other = cold;
			break;
		}
	}
	slot->thread = thread;
}

static bool try_read(struct pipeline *pipeline, struct pdn_worker *worker)
{
	struct slot *const slot = slot_of(pipeline, pipeline->read);
	const size_t room = pipeline->delivered < pipeline->heavy_until ? 2 : pipeline->slot_count;
	const size_t first_file = pipeline->first_file;

	if (pipeline->reading || pipeline->all_read || pipeline->read - pipeline->delivered >= room)
		return false;
	pipeline->reading = true;
	take_warm_memory(pipeline, worker->thread);
	slot->progress = BUSY;
	pthread_mutex_unlock(&pipeline->lock);

	const bool found = pdn_stage_read(&pipeline->stages, &slot->unit, worker, first_file);

	pthread_mutex_lock(&pipeline->lock);
	pipeline->reading = false;
	pipeline->all_read = !found;
	if (!found)
		return true;
	pipeline->read++;
	if (slot->unit.batch.text.length > HEAVY_TEXT)
		pipeline->heavy_until = pipeline->read;

	const struct pdn_variant *const hint = pipeline->hint;

	pthread_cond_broadcast(&pipeline->changed);
	pthread_mutex_unlock(&pipeline->lock);
	pdn_stage_prepare(&pipeline->stages, &slot->unit, worker, hint);
	pthread_mutex_lock(&pipeline->lock);
	slot->progress = PREPARED;
	return true;
}

static bool is_done(const struct pipeline *pipeline)
{
	return pipeline->stopped || (pipeline->all_read && pipeline->delivered == pipeline->read);
}

/* Does any work that is ready, until all is done or so many batches have been read. */
static void serve(struct pipeline *pipeline, struct pdn_worker *worker, size_t batches)
{
	pthread_mutex_lock(&pipeline->lock);
	while (!is_done(pipeline) && pipeline->read < batches) {
		if (try_deliver(pipeline) || try_detect(pipeline, worker) ||
		    try_work(pipeline, worker) || try_read(pipeline, worker))
			pthread_cond_broadcast(&pipeline->changed);
		else
			pthread_cond_wait(&pipeline->changed, &pipeline->lock);
	}
	pthread_mutex_unlock(&pipeline->lock);
}

static void run_thread(void *context, unsigned thread)
{
	struct pipeline *const pipeline = context;
	struct pdn_worker worker;

	if (thread == 0) {
		serve(pipeline, &pipeline->first_worker, SIZE_MAX);
	} else if (pdn_worker_init(&worker, pipeline->stages.input_options, thread)) {
		serve(pipeline, &worker, SIZE_MAX);
		pdn_worker_free(&worker);
	}
}

bool pdn_run_pipeline(const struct pdn_input_options *input_options,
		      const struct pdn_callbacks *callbacks)
{
	struct pipeline pipeline = {
		.stages = {.input_options = input_options, .callbacks = callbacks},
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.changed = PTHREAD_COND_INITIALIZER,
		.slot_count = 4 * (size_t)input_options->threads - 2};

	pipeline.slots = calloc(pipeline.slot_count, sizeof *pipeline.slots);

	const bool ready =
		pipeline.slots != NULL && pdn_worker_init(&pipeline.first_worker, input_options, 0);

	if (ready) {
		/* A thread that waits on a live pipe could not be told to stop. */
		serve(&pipeline, &pipeline.first_worker,
		      input_options->live ? SIZE_MAX : BATCHES_ALONE);
		if (!is_done(&pipeline))
			pdn_run_threads(input_options->threads, run_thread, &pipeline);
	}
	for (size_t i = 0; ready && i < pipeline.slot_count; i++)
		pdn_work_unit_free(&pipeline.slots[i].unit);
	pdn_feeder_close(&pipeline.stages.feeder);
	pdn_files_free(&pipeline.stages.files);
	pdn_worker_free(&pipeline.first_worker);
	free(pipeline.slots);
	return ready;
}
