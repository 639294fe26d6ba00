/*
 * Writes a .pdz archive. The bytes are cut into blocks, and as soon as there is a block for each
 * thread, all are packed side by side and written in order. Where blocks end depends on the bytes
 * alone, so the archive is the same for any number of threads.
 */
#include "pdz/filters.h"

#include "io/threads.h"
#include "pdz/block.h"
#include "pdz/mend.h"

#include <errno.h>

struct job {
	struct pdn_buffer plain;
	struct pdz_block block;
	bool packed;
};

struct pack_sink {
	struct pdn_sink sink;
	struct pdz_candidate_variants candidates;
	enum pdz_method model;
	size_t block_size;
	struct pdn_buffer waiting; /* up to a block and a byte, which pdz_cut looks at */
	uint64_t offset;	   /* plain bytes that have been written */
	unsigned threads;
	unsigned count; /* of the jobs that have a block to pack */
	struct job job[];
};

static void pack_job(void *context, unsigned index)
{
	struct pack_sink *const pack = context;
	struct job *const job = &pack->job[index];
	const struct pdn_text plain = pdn_buffer_text(&job->plain);

	job->packed = !job->plain.failed &&
		      pdz_block_pack(&job->block, pack->model, plain, &pack->candidates);
}

static bool write_block(struct pack_sink *pack, struct pdz_header header, struct pdn_text payload)
{
	char bytes[PDZ_HEADER_SIZE];

	header.offset = pack->offset;
	pack->offset += header.plain_size;
	pdz_header_write(&header, bytes);
	return pdn_sink_write(pack->sink.below, (struct pdn_text){bytes, sizeof bytes}) &&
	       pdn_sink_write(pack->sink.below, payload);
}

/* Writes a stored block as several, each short enough for any one damaged byte to be mended. */
static bool write_stored(struct pack_sink *pack, const struct job *job)
{
	for (size_t at = 0; at < job->plain.length; at += PDZ_MEND_STORED_MAX) {
		const size_t left = job->plain.length - at;
		const uint32_t size =
			left < PDZ_MEND_STORED_MAX ? (uint32_t)left : PDZ_MEND_STORED_MAX;
		const struct pdn_text payload = {job->block.payload.data + at, size};
		const struct pdz_header header = {
			.method = PDZ_STORED,
			.plain_size = size,
			.packed_size = size,
			.plain_check = pdz_check((struct pdn_text){job->plain.data + at, size}),
			.packed_check = pdz_check(payload)};

		if (!write_block(pack, header, payload))
			return false;
	}
	return true;
}

static bool run_jobs(struct pack_sink *pack)
{
	const unsigned count = pack->count;

	pack->count = 0;
	pdn_run_threads(count, pack_job, pack);
	for (unsigned i = 0; i < count; i++) {
		const struct job *const job = &pack->job[i];

		if (!job->packed)
			return pdn_fail_errno(pack->sink.error, ENOMEM);
		if (job->block.header.method == PDZ_STORED
			    ? !write_stored(pack, job)
			    : !write_block(pack, job->block.header,
					   pdn_buffer_text(&job->block.payload)))
			return false;
	}
	return true;
}

static bool cut_block(struct pack_sink *pack)
{
	struct pdn_buffer *const plain = &pack->job[pack->count++].plain;
	const size_t length = pdz_cut(pdn_buffer_text(&pack->waiting), pack->block_size);

	plain->length = 0;
	pdn_put(plain, pack->waiting.data, length);
	pdn_buffer_consume(&pack->waiting, length);
	return pack->count < pack->threads || run_jobs(pack);
}

static bool push(struct pdn_sink *sink, struct pdn_text bytes)
{
	struct pack_sink *const pack = (struct pack_sink *)sink;

	while (bytes.length > 0) {
		const size_t room = pack->block_size + 1 - pack->waiting.length;
		const size_t count = bytes.length < room ? bytes.length : room;

		pdn_put(&pack->waiting, bytes.at, count);
		bytes = pdn_text_after(bytes, count);
		if (pack->waiting.failed)
			return pdn_fail_errno(sink->error, ENOMEM);
		if (count == room && !cut_block(pack))
			return false;
	}
	return true;
}

static bool finish(struct pdn_sink *sink)
{
	struct pack_sink *const pack = (struct pack_sink *)sink;

	return (pack->waiting.length == 0 || cut_block(pack)) && run_jobs(pack) &&
	       write_block(pack, (struct pdz_header){.method = PDZ_END}, pdn_text_of(""));
}

static void release(struct pdn_sink *sink)
{
	struct pack_sink *const pack = (struct pack_sink *)sink;

	pdn_buffer_free(&pack->waiting);
	for (unsigned i = 0; i < pack->threads; i++) {
		pdn_buffer_free(&pack->job[i].plain);
		pdn_buffer_free(&pack->job[i].block.payload);
	}
}

struct pdn_sink *pdz_sink_pack(struct pdn_sink *below, const struct pdz_pack_options *options)
{
	const unsigned threads = options->threads > 0 ? options->threads : 1;
	struct pack_sink *const pack =
		pdn_sink_stack(below, sizeof *pack + threads * sizeof *pack->job);

	if (pack == NULL)
		return NULL;
	pack->sink.push = push;
	pack->sink.finish = finish;
	pack->sink.release = release;
	pack->candidates = (struct pdz_candidate_variants){options->catalogue, options->variant};
	pack->model = options->fast ? PDZ_FAST : PDZ_MODEL;
	pack->block_size =
		options->block_size > 0 ? options->block_size : pdz_block_max(pack->model);
	pack->threads = threads;
	return &pack->sink;
}
