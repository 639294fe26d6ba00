#include "read/xml/feed.h"

#include "read/element.h"
#include "read/xml/read.h"

/* XML takes about five times the room of the same PDN. */
enum { XML_BATCH_SIZE = 5 * PDN_BATCH_SIZE };

/* PDN that was copied from a web page may start with one of these. */
static bool is_html(struct pdn_text name)
{
	struct pdn_text names =
		pdn_text_of("html head body meta article section div center table tr "
			    "td blockquote pre code p br hr h1 h2 h3 span font a b i "
			    "strong em img ul ol li");

	while (names.length > 0)
		if (pdn_text_alike(pdn_text_word(&names), name))
			return true;
	return false;
}

/*
 * Whether an element starts here that is empty or holds another. A title in angle brackets does
 * neither, and is never closed.
 */
static bool starts_root(struct pdn_text text)
{
	if (text.length < 2 || text.at[0] != '<' || !pdn_is_letter(text.at[1]))
		return false;

	struct pdn_text rest = pdn_text_after(text, 1);
	struct pdn_text tag = pdn_text_cut(&rest, '>');
	const bool empty = pdn_text_ends_like(tag, "/");

	tag.length -= empty;
	if (is_html(pdn_text_word(&tag)))
		return false;
	return empty || (pdn_text_starts(pdn_text_trim(rest), "<") &&
			 (memmem(rest.at, rest.length, "</", 2) != NULL ||
			  memmem(rest.at, rest.length, "/>", 2) != NULL));
}

static bool starts_instruction(struct pdn_text text)
{
	return pdn_text_starts(text, "<?") && text.length > 2 &&
	       (pdn_is_letter(text.at[2]) || text.at[2] == '_');
}

static bool starts_xml(struct pdn_text text)
{
	return pdn_text_starts(text, "<game") || pdn_text_starts(text, "<!") ||
	       starts_instruction(text) || starts_root(text);
}

const char *pdn_xml_declared_encoding(struct pdn_text start, char name[PDN_ENCODING_MAX])
{
	struct pdn_text rest = pdn_text_cut(&start, '>');
	const char *const key = memmem(rest.at, rest.length, "encoding", strlen("encoding"));

	if (!pdn_text_starts(rest, "<?xml") || key == NULL)
		return NULL;
	rest = pdn_text_span(key, pdn_text_end(rest));
	pdn_text_cut(&rest, '=');
	rest = pdn_text_trim(rest);
	if (rest.length == 0)
		return NULL;

	const char quote = rest.at[0];

	rest = pdn_text_after(rest, 1);
	rest = pdn_text_cut(&rest, quote);
	if (rest.length == 0 || rest.length >= PDN_ENCODING_MAX || pdn_text_has(rest, '/') ||
	    pdn_text_is_like(pdn_text_clip(rest, 3), "UTF"))
		return NULL;
	memcpy(name, rest.at, rest.length);
	name[rest.length] = '\0';
	return name;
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
};

static struct pdn_xml_piece first_piece(struct pdn_text text)
{
	return pdn_xml_cut(&(struct pdn_xml_cutter){0}, text, false, true);
}

static bool starts_aside(struct pdn_text text)
{
	if (!pdn_text_starts(text, "<!--") && !starts_instruction(text))
		return false;

	const struct pdn_xml_piece piece = first_piece(text);

	return pdn_xml_is_aside(&piece);
}

static bool feed_aside(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		       struct pdn_builder *builder)
{
	const struct pdn_text aside = first_piece(pdn_buffer_text(&stream->carry)).text;

	(void)state;
	(void)builder;
	pdn_xml_report_not_kept(&batch->notices, &batch->arena,
				(struct pdn_place){(uint32_t)stream->lines + 1, 1}, aside);
	pdn_stream_consume(stream, batch, aside.length);
	return true;
}

const struct pdn_format_reader pdn_reader_of_xml_aside = {
	.starts = starts_aside,
	.feed = feed_aside,
};
