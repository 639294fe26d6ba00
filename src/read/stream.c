#include "read/stream.h"

#include <errno.h>

bool pdn_stream_fill(struct pdn_stream *stream, struct pdn_buffer *buffer, size_t size)
{
	if (buffer->length < size && !stream->drained) {
		const size_t wanted = size - buffer->length;

		if (stream->live != NULL)
			stream->resting = pdn_live_append(stream->live, buffer, wanted);
		else
			pdn_source_append(stream->source, buffer, wanted);
		stream->drained = stream->resting || buffer->length < size;
	}
	if (!pdn_buffer_reserve(buffer, PDN_STREAM_PADDING) || buffer->failed)
		return pdn_fail_errno(stream->source->error, ENOMEM);
	memset(buffer->data + buffer->length, 0, PDN_STREAM_PADDING);
	return true;
}

void pdn_stream_consume(struct pdn_stream *stream, struct pdn_batch *batch, size_t count)
{
	const size_t lines = pdn_text_count((struct pdn_text){stream->carry.data, count}, '\n');

	stream->lines += lines;
	batch->lines += lines;
	pdn_buffer_consume(&stream->carry, count);
}
