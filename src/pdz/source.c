/*
 * Unpacks an archive on several threads. Blocks are read in order into a ring of jobs, and each is
 * unpacked on its own thread while the earlier ones are handed on. Damage takes a place in the ring
 * too, so that it is reported after all the bytes that precede it.
 */
#include "pdz/filters.h"

#include "io/threads.h"
#include "pdz/reader.h"

#include <errno.h>
#include <inttypes.h>

/* A block, or the damage that stands in its place. */
struct job {
	struct pdn_task task;
	struct pdz_block block;
	uint64_t at;
	struct pdn_buffer plain;
	struct pdn_error damage;
	enum pdz_unpacked result;
};

struct unpack_source {
	struct pdn_source source;
	struct pdz_reader reader;
	struct pdz_damage_handler on_damage;
	unsigned threads;
	unsigned ahead; /* jobs that may have a block: one after a leap, and then more */
	unsigned first; /* the oldest job that has not been taken */
	unsigned count;
	bool met_damage;  /* in the newest job; nothing more is read until that has been taken */
	struct job job[]; /* a ring, with one for each thread */
};

static void unpack_job(void *context, unsigned index)
{
	struct job *const job = &((struct unpack_source *)context)->job[index];

	if (pdn_failed(&job->damage))
		return;
	job->result = pdz_block_unpack(&job->block, &job->plain);
	if (job->result == PDZ_UNPACK_NEWER)
		pdn_fail_as(&job->damage, PDN_UNSUPPORTED_INPUT,
			    "the block at byte %" PRIu64 " was made by a newer version of pdnkit",
			    job->at);
	else if (job->result != PDZ_UNPACKED)
		pdn_fail(&job->damage,
			 "damaged at byte %" PRIu64
			 ": the block there does not unpack correctly" PDZ_DAMAGE_ADVICE,
			 job->at);
}

/* Gives up to so many jobs a block, which each unpacks while the earlier ones are handed on. */
static void start_jobs(struct unpack_source *unpack, unsigned most)
{
	unpack->met_damage &= unpack->count > 0;
	while (!unpack->met_damage && unpack->count < most) {
		const unsigned index = (unpack->first + unpack->count) % unpack->threads;
		struct job *const job = &unpack->job[index];

		job->damage = (struct pdn_error){0};

		const enum pdz_found found = pdz_next(&unpack->reader, &job->block, &job->damage);

		if (found == PDZ_NOTHING)
			return;
		unpack->count++;
		unpack->met_damage = found == PDZ_DAMAGE;
		job->at = unpack->reader.block_at;
		job->result = PDZ_UNPACK_DAMAGED;
		job->task =
			(struct pdn_task){.work = unpack_job, .context = unpack, .index = index};
		if (most > 1 && found == PDZ_BLOCK)
			pdn_task_start(&job->task);
	}
}

static void drop_job(struct unpack_source *unpack)
{
	unpack->first = (unpack->first + 1) % unpack->threads;
	unpack->count--;
}

/* Makes the oldest block ready, or reports its damage. False at the end and on failure. */
static bool take_job(struct unpack_source *unpack)
{
	struct job *const job = &unpack->job[unpack->first];

	start_jobs(unpack, unpack->ahead);
	if (unpack->count == 0)
		return false;
	pdn_task_finish(&job->task);
	drop_job(unpack);
	unpack->ahead += unpack->ahead < unpack->threads;
	if (job->result == PDZ_UNPACKED)
		unpack->source.ready = pdn_buffer_text(&job->plain);
	else if (job->result == PDZ_UNPACK_NO_MEMORY)
		return pdn_fail_errno(unpack->source.error, ENOMEM);
	else if (unpack->on_damage.report == NULL)
		return pdn_fail_with(unpack->source.error, &job->damage);
	else
		unpack->on_damage.report(unpack->on_damage.context, job->damage.message);
	return true;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every pull has this type */
static size_t pull(struct pdn_source *source, char *bytes, size_t size)
{
	(void)bytes;
	(void)size;
	while (source->ready.length == 0 && take_job((struct unpack_source *)source))
		continue;
	return 0;
}

/* Passes the blocks that end by the offset, without unpacking them. */
static uint64_t leap(struct pdn_source *source, uint64_t offset)
{
	struct unpack_source *const unpack = (struct unpack_source *)source;

	for (uint64_t at = source->pulled;; drop_job(unpack)) {
		struct job *const job = &unpack->job[unpack->first];

		start_jobs(unpack, 1);
		if (unpack->count == (unpack->met_damage ? 1 : 0) ||
		    at + job->block.header.plain_size > offset)
			return at;
		if (job->task.started)
			pdn_task_finish(&job->task);
		at += job->block.header.plain_size;
		unpack->ahead = 1;
	}
}

static void release(struct pdn_source *source)
{
	struct unpack_source *const unpack = (struct unpack_source *)source;

	for (unsigned i = 0; i < unpack->threads; i++) {
		if (unpack->job[i].task.started)
			pdn_task_finish(&unpack->job[i].task);
		pdn_buffer_free(&unpack->job[i].plain);
		pdn_buffer_free(&unpack->job[i].block.payload);
	}
}

struct pdn_source *pdz_source_salvage(struct pdn_source *below, unsigned threads,
				      struct pdz_damage_handler on_damage)
{
	threads += threads == 0;

	struct unpack_source *const unpack =
		pdn_source_stack(below, sizeof *unpack + threads * sizeof *unpack->job);

	if (unpack == NULL)
		return NULL;
	unpack->source.pull = pull;
	unpack->source.release = release;
	unpack->reader.source = below;
	unpack->on_damage = on_damage;
	unpack->source.leap = below->seek != NULL ? leap : NULL;
	unpack->threads = unpack->ahead = threads;
	return &unpack->source;
}

struct pdn_source *pdz_source_unpack(struct pdn_source *below, unsigned threads)
{
	return pdz_source_salvage(below, threads, (struct pdz_damage_handler){NULL, NULL});
}
