/*
 * The gzip filters, by zlib's streams. Its gzread is not used, since that would let a damaged
 * second member vanish unreported.
 */
#include "io/gzip.h"

#include <errno.h>
#include <inttypes.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 64 << 10, STEP_MAX = 1 << 30, GZIP_WINDOW = 15 + 16, MEMORY_LEVEL = 8 };

struct gunzip {
	struct pdn_source source;
	z_stream stream;
	uint64_t taken;
	bool between_members;
	unsigned char input[CHUNK];
};

struct gzip {
	struct pdn_sink sink;
	z_stream stream;
	unsigned char output[CHUNK];
};

static bool refill(struct gunzip *gunzip)
{
	z_stream *const stream = &gunzip->stream;

	if (stream->avail_in == 0) {
		stream->next_in = gunzip->input;
		stream->avail_in = (uInt)pdn_source_read_some(gunzip->source.below,
							      (char *)gunzip->input, CHUNK);
		gunzip->taken += stream->avail_in;
	}
	return stream->avail_in > 0;
}

/* Zeros may pad a member out to a block. */
static bool start_member(struct gunzip *gunzip)
{
	z_stream *const stream = &gunzip->stream;

	while (refill(gunzip) && *stream->next_in == 0) {
		stream->next_in++;
		stream->avail_in--;
	}
	gunzip->between_members = stream->avail_in == 0;
	return !gunzip->between_members && inflateReset(stream) == Z_OK;
}

static size_t pull_inflated(struct pdn_source *source, char *bytes, size_t size)
{
	struct gunzip *const gunzip = (struct gunzip *)source;
	z_stream *const stream = &gunzip->stream;
	const uInt room = size < STEP_MAX ? (uInt)size : STEP_MAX;

	stream->next_out = (Bytef *)bytes;
	stream->avail_out = room;
	while (stream->avail_out == room && !pdn_failed(source->error) &&
	       (!gunzip->between_members || start_member(gunzip))) {
		refill(gunzip);

		const int result = inflate(stream, Z_NO_FLUSH);

		if (result == Z_STREAM_END)
			gunzip->between_members = true;
		else if (result == Z_MEM_ERROR)
			pdn_fail_errno(source->error, ENOMEM);
		else if (result == Z_BUF_ERROR)
			pdn_fail(source->error, "the gzip data is truncated after byte %" PRIu64,
				 gunzip->taken);
		else if (result != Z_OK)
			pdn_fail(source->error, "the gzip data is damaged by byte %" PRIu64 ": %s",
				 gunzip->taken - stream->avail_in,
				 stream->msg != NULL ? stream->msg : zError(result));
	}
	return room - stream->avail_out;
}

static void release_gunzip(struct pdn_source *source)
{
	inflateEnd(&((struct gunzip *)source)->stream);
}

struct pdn_source *pdn_source_gunzip(struct pdn_source *below)
{
	struct gunzip *const gunzip = pdn_source_stack(below, sizeof *gunzip);

	if (gunzip == NULL)
		return NULL;
	gunzip->source.pull = pull_inflated;
	gunzip->source.release = release_gunzip;
	if (inflateInit2(&gunzip->stream, GZIP_WINDOW) != Z_OK)
		pdn_fail_errno(below->error, ENOMEM);
	return &gunzip->source;
}

static bool deflate_all(struct gzip *gzip, int flush)
{
	do {
		gzip->stream.next_out = gzip->output;
		gzip->stream.avail_out = CHUNK;
		deflate(&gzip->stream, flush);

		const struct pdn_text made = {(char *)gzip->output, CHUNK - gzip->stream.avail_out};

		if (!pdn_sink_write(gzip->sink.below, made))
			return false;
	} while (gzip->stream.avail_out == 0);
	return true;
}

static bool push_deflated(struct pdn_sink *sink, struct pdn_text bytes)
{
	struct gzip *const gzip = (struct gzip *)sink;

	while (bytes.length > 0) {
		gzip->stream.next_in = (const Bytef *)bytes.at;
		gzip->stream.avail_in = bytes.length < STEP_MAX ? (uInt)bytes.length : STEP_MAX;
		bytes = pdn_text_after(bytes, gzip->stream.avail_in);
		if (!deflate_all(gzip, Z_NO_FLUSH))
			return false;
	}
	return true;
}

static bool finish_gzip(struct pdn_sink *sink)
{
	return deflate_all((struct gzip *)sink, Z_FINISH);
}

static void release_gzip(struct pdn_sink *sink)
{
	deflateEnd(&((struct gzip *)sink)->stream);
}

struct pdn_sink *pdn_sink_gzip(struct pdn_sink *below)
{
	struct gzip *const gzip = pdn_sink_stack(below, sizeof *gzip);

	if (gzip == NULL)
		return NULL;
	gzip->sink.push = push_deflated;
	gzip->sink.finish = finish_gzip;
	gzip->sink.release = release_gzip;
	if (deflateInit2(&gzip->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
			 MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
		pdn_fail_errno(below->error, ENOMEM);
	return &gzip->sink;
}
