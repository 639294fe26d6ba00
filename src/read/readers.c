/*
 * The table of readers, and the feeder that uses it. A file may be several documents in different
 * formats, joined by cat. The feeder asks the table who reads the text that comes next, and has
 * that reader fill batches until it says that its document has ended.
 */
#include "read/readers.h"

#include <stdlib.h>

/* A text must be this long, or all that is left, for its format to show. */
enum { FORMAT_SHOWS = 16 };

/* The first that recognises a text gets it. PDN may start with any prose, so it is the last. */
const struct pdn_format_reader *const pdn_readers[] = {
	&pdn_reader_of_xml_aside, &pdn_reader_of_xml, &pdn_reader_of_json,
	&pdn_reader_of_ludii,	  &pdn_reader_of_pdn, NULL,
};

/* The length of the white space and byte-order marks with which a text starts. */
static size_t blank_prefix(struct pdn_text text)
{
	size_t at = 0;

	while (at < text.length) {
		if (pdn_is_space(text.at[at]) || text.at[at] == 0x1A)
			at++;
		else if (pdn_text_starts(pdn_text_after(text, at), "\xEF\xBB\xBF"))
			at += 3;
		else
			break;
	}
	return at;
}

const struct pdn_format_reader *pdn_reader_for(struct pdn_text text)
{
	size_t i = 0;

	text = pdn_text_after(text, blank_prefix(text));
	while (pdn_readers[i + 1] != NULL && !pdn_readers[i]->starts(text))
		i++;
	return pdn_readers[i];
}

bool pdn_declares_encoding(struct pdn_text text, char encoding[PDN_ENCODING_MAX])
{
	for (size_t i = 0; pdn_readers[i] != NULL; i++)
		if (pdn_readers[i]->declares_encoding != NULL &&
		    pdn_readers[i]->declares_encoding(text, encoding))
			return true;
	return false;
}

/* How much of the carry belongs to no document. */
static size_t filler_length(const struct pdn_stream *stream)
{
	const struct pdn_text text = pdn_buffer_text(&stream->carry);
	const size_t blank = blank_prefix(text);
	const struct pdn_text rest = pdn_text_after(text, blank);
	const bool shows = rest.length >= FORMAT_SHOWS || stream->drained;

	return shows && pdn_reader_for(rest)->keeps_indentation ? 0 : blank;
}

static void end_document(struct pdn_feeder *feeder)
{
	if (feeder->reader != NULL && feeder->reader->release != NULL)
		feeder->reader->release(feeder->state);
	free(feeder->state);
	feeder->state = NULL;
	feeder->reader = NULL;
}

/* The whole text is decoded as its first document declares, so it ends at one that differs. */
static void stop_at_other_encoding(struct pdn_stream *stream)
{
	char name[PDN_ENCODING_MAX];

	if (!stream->decoding->is_declared ||
	    !pdn_declares_encoding(pdn_buffer_text(&stream->carry), name) ||
	    pdn_text_is_like(pdn_text_of(name), stream->decoding->encoding))
		return;
	stream->carry.length = 0;
	pdn_stream_stop(stream, "XML in another encoding");
}

/* Chooses the next reader. Without memory there is none, and the batch is the last. */
static void start_document(struct pdn_feeder *feeder, struct pdn_batch *batch)
{
	struct pdn_stream *const stream = &feeder->stream;

	end_document(feeder);
	for (size_t length = 1;
	     length > 0 && pdn_stream_fill(stream, &stream->carry, PDN_BATCH_SIZE);) {
		length = filler_length(stream);
		pdn_stream_consume(stream, batch, length);
	}
	stop_at_other_encoding(stream);

	const struct pdn_format_reader *const reader =
		pdn_reader_for(pdn_buffer_text(&stream->carry));

	feeder->met_other_format |= reader != &pdn_reader_of_pdn;
	if (reader->state_size > 0 &&
	    (feeder->state = pdn_allocate(reader->state_size, stream->source->error)) == NULL)
		batch->last = true;
	else
		feeder->reader = reader;
}

/* Adds a notice for each thing that the decoder has had to assume since the last batch. */
static void tell_decoding(struct pdn_feeder *feeder, struct pdn_batch *batch)
{
	const struct pdn_decoding *const decoding = feeder->stream.decoding;

	if (decoding->guesses != feeder->told.guesses)
		pdn_diagnose(&batch->notices, &batch->arena, PDN_WARNING, PDN_ENCODING,
			     (struct pdn_place){0, 0},
			     "the text is not UTF-8, and is read as %s; --encoding names another",
			     decoding->encoding);
	if (decoding->utf8_line != feeder->told.utf8_line)
		pdn_diagnose(
			&batch->notices, &batch->arena, PDN_WARNING, PDN_ENCODING,
			(struct pdn_place){(uint32_t)decoding->utf8_line, 1},
			"this line is sound UTF-8, but is read as %s; --encoding names another",
			decoding->encoding);
	if (decoding->bad_line != feeder->told.bad_line)
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_ENCODING,
			     (struct pdn_place){(uint32_t)decoding->bad_line, 1},
			     "this line has bytes that mean nothing in the file's encoding");
	feeder->told = *decoding;
}

void pdn_feed(struct pdn_feeder *feeder, struct pdn_batch *batch, struct pdn_builder *builder)
{
	struct pdn_stream *const stream = &feeder->stream;

	pdn_batch_clear(batch);
	builder->arena = &batch->arena;
	if (stream->paused && stream->carry.length == 0)
		stream->paused = stream->drained = false;
	if (feeder->reader == NULL)
		start_document(feeder, batch);
	batch->lines_before = batch->lines;

	/* A batch may span documents, but not formats. */
	const struct pdn_format_reader *const reader = feeder->reader;

	while (reader != NULL && feeder->reader == reader &&
	       reader->feed(feeder->state, stream, batch, builder)) {
		/* The next document of a live pipe is not waited for until it is asked for. */
		if (stream->source->live)
			end_document(feeder);
		else
			start_document(feeder, batch);
	}
	tell_decoding(feeder, batch);
	if (batch->last && stream->drained)
		batch->other_data = stream->decoding->other_data;
	batch->last |= batch->arena.failed;
}

struct pdn_bookmark pdn_feeder_bookmark(const struct pdn_feeder *feeder)
{
	const struct pdn_stream *const stream = &feeder->stream;

	return (struct pdn_bookmark){pdn_source_offset(stream->source) - stream->carry.length,
				     (uint32_t)stream->carry.length, stream->column,
				     stream->decoding->restart};
}

void pdn_feeder_resume(struct pdn_feeder *feeder, const struct pdn_bookmark *bookmark)
{
	struct pdn_stream *const stream = &feeder->stream;
	const uint64_t distance = bookmark->offset - pdn_feeder_bookmark(feeder).offset;

	if (distance == 0)
		return;
	pdn_buffer_consume(&stream->carry, distance < stream->carry.length ? (size_t)distance
									   : stream->carry.length);
	stream->decoding->restart = bookmark->restart;
	pdn_source_skip_to(stream->source, bookmark->offset);
	pdn_stream_fill(stream, &stream->carry, bookmark->carried);
	stream->column = bookmark->column;
	feeder->reader = &pdn_reader_of_pdn;
}

void pdn_feeder_close(struct pdn_feeder *feeder)
{
	end_document(feeder);
	pdn_source_close(feeder->stream.source);
	pdn_buffer_free(&feeder->stream.carry);
	pdn_buffer_free(&feeder->stream.live.held);
	*feeder = (struct pdn_feeder){0};
}
