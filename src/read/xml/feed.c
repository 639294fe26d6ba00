#include "read/xml/feed.h"

#include "read/xml/read.h"

/* XML takes about five times the room of the same PDN. */
enum { XML_BATCH_SIZE = 5 * PDN_BATCH_SIZE };

static bool starts_xml(struct pdn_text text)
{
	return pdn_text_starts(text, "<game") || pdn_text_starts(text, "<!") ||
	       (pdn_text_starts(text, "<?") && text.length > 2 && pdn_is_letter(text.at[2]));
}

/* Of the comment or processing instruction that starts the text, or zero. */
static size_t aside_length(struct pdn_text text)
{
	const bool declares = pdn_text_starts(text, "<?xml") && text.length > strlen("<?xml") &&
			      pdn_is_space(text.at[strlen("<?xml")]);
	const bool instructs = pdn_text_starts(text, "<?") && !declares;
	const char *const close = instructs ? "?>" : "-->";
	const char *const end = instructs || pdn_text_starts(text, "<!--")
					? memmem(text.at, text.length, close, strlen(close))
					: NULL;

	return end != NULL ? (size_t)(end - text.at) + strlen(close) : 0;
}

static void *open_xml(const struct pdn_stream *stream)
{
	return pdn_xml_reader_new(stream->lines);
}

static void close_xml(void *state)
{
	pdn_xml_reader_free(state);
}

/* Reads until the batch is full or the last, or the yield has an error. True at the document's end.
 */
static bool read_games(struct pdn_xml_reader *reader, struct pdn_stream *stream,
		       struct pdn_batch *batch, struct pdn_xml_yield *yield)
{
	size_t size = PDN_BATCH_SIZE;

	while (batch->streamed < XML_BATCH_SIZE || pdn_xml_in_game(reader)) {
		if (stream->resting && stream->carry.length == 0 && !pdn_xml_in_game(reader))
			break;
		/* A damaged game may go on past what looked like its end. */
		if (stream->resting && stream->carry.length == 0)
			stream->resting = stream->drained = false;
		batch->last = batch->arena.failed ||
			      !pdn_stream_fill(stream, &stream->carry, size) ||
			      stream->carry.length == 0;
		if (batch->last) {
			pdn_xml_finish(reader, yield);
			return false;
		}

		const size_t used = pdn_xml_read(reader, pdn_buffer_text(&stream->carry),
						 !stream->drained, yield);

		size = used > 0 ? PDN_BATCH_SIZE : 2 * stream->carry.length + PDN_BATCH_SIZE;
		pdn_stream_consume(stream, batch, used);
		batch->streamed += used;
		if (pdn_failed(yield->error))
			return false;
		if (pdn_xml_has_ended(reader))
			return true;
	}
	return false;
}

static bool feed_xml(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		     struct pdn_builder *builder)
{
	struct pdn_error error = {0};
	struct pdn_xml_yield yield = {.builder = builder,
				      .tail = batch->tail != NULL ? batch->tail : &batch->games,
				      .notices = &batch->notices,
				      .error = &error};

	builder->arena = &batch->arena;
	batch->lines_counted = true;

	const bool ended = read_games(state, stream, batch, &yield);

	batch->tail = yield.tail;
	if (!pdn_failed(&error))
		return ended;
	if (error.kind == PDN_NO_MEMORY)
		pdn_fail_with(stream->source->error, &error);
	else
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_SYNTAX,
			     (struct pdn_place){(uint32_t)error.where, 1}, "%s", error.message);
	batch->last = true;
	return false;
}

const struct pdn_format_reader pdn_reader_of_xml = {
	.starts = starts_xml,
	.open = open_xml,
	.close = close_xml,
	.feed = feed_xml,
	.trailer_length = aside_length,
};
