#include "pipeline/feeder.h"

#include "io/joint.h"
#include "pipeline/input.h"
#include "read/xml/read.h"

#include <errno.h>

enum {
	BATCH_SIZE = 64 << 10,
	/* XML takes about this many times the room of the same PDN. */
	XML_BULK = 5,
	TEXT_KEPT = 1 << 20,
	SNIFFED = 16,
};

void pdn_batch_clear(struct pdn_batch *batch)
{
	if (batch->text.capacity > TEXT_KEPT)
		pdn_buffer_free(&batch->text);
	pdn_arena_reset(&batch->arena);
	*batch = (struct pdn_batch){.text = batch->text, .arena = batch->arena, .parsed = true};
	batch->text.length = 0;
}

void pdn_batch_free(struct pdn_batch *batch)
{
	pdn_buffer_free(&batch->text);
	pdn_arena_free(&batch->arena);
}

void pdn_batch_parse(struct pdn_batch *batch, struct pdn_builder *builder)
{
	if (batch->parsed)
		return;
	builder->arena = &batch->arena;
	pdn_read(&batch->parse, builder);
	batch->lines += batch->parse.lines;
	batch->parsed = true;
}

/* Reads until the buffer holds size bytes, and pads them for the PDN reader. */
static bool fill(struct pdn_feeder *feeder, struct pdn_buffer *buffer, size_t size)
{
	if (buffer->length < size && !feeder->drained) {
		const size_t wanted = size - buffer->length;

		feeder->drained = pdn_source_append(feeder->source, buffer, wanted) < wanted;
	}
	if (!pdn_buffer_reserve(buffer, PDN_READ_PADDING) || buffer->failed)
		return pdn_fail_errno(feeder->source->error, ENOMEM);
	memset(buffer->data + buffer->length, 0, PDN_READ_PADDING);
	return true;
}

/* Drops the rest of a game that is too large, which starts in the carry. */
static void skip_game(struct pdn_feeder *feeder, struct pdn_batch *batch)
{
	struct pdn_skip skip = {.past_tags = !batch->parse.among_tags};

	while (!skip.found && fill(feeder, &feeder->carry, BATCH_SIZE) && feeder->carry.length > 0)
		pdn_buffer_consume(
			&feeder->carry,
			pdn_skip_game(&skip, pdn_buffer_text(&feeder->carry), !feeder->drained));
	batch->lines += skip.lines;
	feeder->column = 0;
}

static void hand_back(struct pdn_feeder *feeder, const struct pdn_batch *batch, size_t used)
{
	pdn_put_text(&feeder->carry, pdn_text_after(pdn_buffer_text(&batch->text), used));
}

/* Where no cut can be seen, only reading shows where the games end. */
static bool parse_now(struct pdn_feeder *feeder, struct pdn_batch *batch,
		      struct pdn_builder *builder)
{
	pdn_arena_reset(&batch->arena);
	batch->parse.open_ended = true;
	pdn_batch_parse(batch, builder);
	if (batch->parse.used == 0 && !batch->arena.failed)
		return false;
	hand_back(feeder, batch, batch->parse.used);
	feeder->column = batch->parse.column;
	if (batch->parse.needs_skipping)
		skip_game(feeder, batch);
	return true;
}

/* Ends the input where an XML document begins in it. */
static void stop_at_xml(struct pdn_feeder *feeder, struct pdn_buffer *text)
{
	const size_t length = pdn_find_xml(pdn_buffer_text(text), !feeder->drained);

	if (length == text->length)
		return;
	text->length = length;
	feeder->drained = true;
	feeder->decoding->intruder = "XML";
}

static void feed_pdn(struct pdn_feeder *feeder, struct pdn_batch *batch,
		     struct pdn_builder *builder)
{
	struct pdn_buffer *const text = &batch->text;

	pdn_put_text(text, pdn_buffer_text(&feeder->carry));
	text->failed |= feeder->carry.failed;
	feeder->carry.length = 0;
	for (size_t size = BATCH_SIZE; fill(feeder, text, size);) {
		stop_at_xml(feeder, text);

		const size_t cut =
			feeder->drained ? text->length : pdn_find_cut(pdn_buffer_text(text));

		batch->parse = (struct pdn_parse){pdn_buffer_text(text), .strict = feeder->strict,
						  .column = feeder->column};
		batch->parsed = false;
		if (cut > 0 || feeder->drained) {
			hand_back(feeder, batch, cut);
			memset(text->data + cut, 0, PDN_READ_PADDING);
			batch->parse.text.length = cut;
			batch->last = feeder->drained;
			feeder->column = 0;
			return;
		}
		if (parse_now(feeder, batch, builder))
			return;
		size = text->length + (text->length < TEXT_KEPT ? text->length : text->length / 2);
		if (size > PDN_GAME_BYTES_MAX && text->length <= PDN_GAME_BYTES_MAX)
			size = PDN_GAME_BYTES_MAX + BATCH_SIZE;
	}
	batch->last = true;
}

static void consume_xml(struct pdn_feeder *feeder, struct pdn_batch *batch, size_t count)
{
	const size_t lines = pdn_text_count((struct pdn_text){feeder->carry.data, count}, '\n');

	feeder->xml_lines += lines;
	batch->lines += lines;
	pdn_buffer_consume(&feeder->carry, count);
}

/* The end of the comment or processing instruction that starts the text, or null. */
static const char *aside_end(struct pdn_text text)
{
	const bool declares = pdn_text_starts(text, "<?xml") && text.length > strlen("<?xml") &&
			      pdn_is_space(text.at[strlen("<?xml")]);
	const bool instructs = pdn_text_starts(text, "<?") && !declares;
	const char *const close = instructs ? "?>" : "-->";
	const char *const end = instructs || pdn_text_starts(text, "<!--")
					? memmem(text.at, text.length, close, strlen(close))
					: NULL;

	return end != NULL ? end + strlen(close) : NULL;
}

/* The length of the white space, and of any aside after a document, that starts the carry. */
static size_t filler_length(const struct pdn_feeder *feeder, bool after_document)
{
	const struct pdn_text text = pdn_buffer_text(&feeder->carry);
	const size_t blank = pdn_blank_prefix(text);
	const struct pdn_text rest = pdn_text_after(text, blank);
	const char *const end = after_document ? aside_end(rest) : NULL;

	if (end != NULL)
		return (size_t)(end - text.at);
	/* PDN keeps the indentation of its first line, for the sake of the columns. */
	if (rest.length >= SNIFFED || feeder->drained)
		return pdn_starts_xml(rest) ? blank : 0;
	return blank;
}

/* Starts the next document, if XML is what comes next. */
static bool start_xml(struct pdn_feeder *feeder, struct pdn_batch *batch)
{
	const bool after_document = feeder->xml != NULL;

	pdn_xml_reader_free(feeder->xml);
	feeder->xml = NULL;
	for (size_t length = 1; length > 0 && fill(feeder, &feeder->carry, BATCH_SIZE);) {
		length = filler_length(feeder, after_document);
		consume_xml(feeder, batch, length);
	}
	feeder->in_pdn = !pdn_starts_xml(pdn_buffer_text(&feeder->carry));
	if (!feeder->in_pdn && (feeder->xml = pdn_xml_reader_new(feeder->xml_lines)) == NULL)
		pdn_fail_errno(feeder->source->error, ENOMEM);
	return feeder->xml != NULL;
}

static void feed_xml(struct pdn_feeder *feeder, struct pdn_batch *batch,
		     struct pdn_builder *builder)
{
	struct pdn_error error = {0};
	struct pdn_xml_yield yield = {builder, &batch->parse.games, &batch->notices, &error};
	size_t fed = 0;
	size_t size = BATCH_SIZE;

	builder->arena = &batch->arena;
	batch->lines_counted = true;
	while (fed < (size_t)XML_BULK * BATCH_SIZE || pdn_xml_in_game(feeder->xml)) {
		batch->last = batch->arena.failed || !fill(feeder, &feeder->carry, size) ||
			      feeder->carry.length == 0;
		if (batch->last) {
			pdn_xml_finish(feeder->xml, &yield);
			break;
		}

		const size_t used = pdn_xml_read(feeder->xml, pdn_buffer_text(&feeder->carry),
						 !feeder->drained, &yield);

		size = used > 0 ? BATCH_SIZE : 2 * feeder->carry.length + BATCH_SIZE;
		consume_xml(feeder, batch, used);
		fed += used;
		if (pdn_failed(&error) ||
		    (pdn_xml_has_ended(feeder->xml) && !start_xml(feeder, batch)))
			break;
	}
	if (pdn_failed(&error))
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_SYNTAX,
			     (struct pdn_place){(uint32_t)error.where, 1}, "%s", error.message);
	batch->last |= pdn_failed(&error) || (feeder->xml == NULL && !feeder->in_pdn);
}

static void tell_decoding(struct pdn_feeder *feeder, struct pdn_batch *batch)
{
	const struct pdn_decoding *const decoding = feeder->decoding;

	if (decoding->guessed != NULL && !feeder->told_guess)
		pdn_diagnose(&batch->notices, &batch->arena, PDN_WARNING, PDN_ENCODING,
			     (struct pdn_place){0, 0},
			     "the text is not UTF-8, and is read as %s; --encoding names another",
			     decoding->guessed);
	if (decoding->bad_line != 0 && !feeder->told_bad_bytes)
		pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_ENCODING,
			     (struct pdn_place){(uint32_t)decoding->bad_line, 1},
			     "this line has bytes that mean nothing in the file's encoding");
	feeder->told_guess = decoding->guessed != NULL;
	feeder->told_bad_bytes = decoding->bad_line != 0;
}

void pdn_feed(struct pdn_feeder *feeder, struct pdn_batch *batch, struct pdn_builder *builder)
{
	pdn_batch_clear(batch);
	if (feeder->xml == NULL && !feeder->in_pdn)
		start_xml(feeder, batch);
	batch->lines_before = batch->lines;
	if (feeder->xml != NULL)
		feed_xml(feeder, batch, builder);
	else if (feeder->in_pdn)
		feed_pdn(feeder, batch, builder);
	else
		batch->last = true;
	tell_decoding(feeder, batch);
	if (batch->last && feeder->drained)
		batch->intruder = feeder->decoding->intruder;
	batch->last |= batch->arena.failed;
}

void pdn_feeder_close(struct pdn_feeder *feeder)
{
	pdn_source_close(feeder->source);
	pdn_xml_reader_free(feeder->xml);
	pdn_buffer_free(&feeder->carry);
	*feeder = (struct pdn_feeder){0};
}
