#include "read/pdn/feed.h"

#include "read/pdn/cut.h"
#include "read/pdn/embedded.h"
#include "read/pdn/read.h"

/* A text with no whole game in it is doubled up to this size, and then grows by halves. */
enum { DOUBLED_MAX = 1 << 20 };

_Static_assert((int)PDN_STREAM_PADDING >= (int)PDN_READ_PADDING, "the reader looks past its text");

static struct pdn_parse parse_text(struct pdn_batch *batch, struct pdn_builder *builder,
				   bool open_ended)
{
	struct pdn_parse parse = {.text = {batch->text.data, batch->pending.length},
				  .open_ended = open_ended,
				  .layout = batch->pending.layout,
				  .strict = batch->pending.strict,
				  .column = batch->pending.column};

	builder->arena = &batch->arena;
	pdn_read(&parse, builder);
	batch->games = parse.games;
	batch->only_text = parse.only_text;
	batch->lines += parse.lines;
	return parse;
}

static void parse_later(struct pdn_batch *batch, struct pdn_builder *builder)
{
	parse_text(batch, builder, false);
}

/* Drops the rest of a game that is too large, which starts in the carry. */
static void skip_game(struct pdn_stream *stream, struct pdn_batch *batch, bool among_tags)
{
	struct pdn_skip skip = {.past_tags = !among_tags};

	while (!skip.found && pdn_stream_fill(stream, &stream->carry, PDN_BATCH_SIZE) &&
	       stream->carry.length > 0)
		pdn_buffer_consume(
			&stream->carry,
			pdn_skip_game(&skip, pdn_buffer_text(&stream->carry), !stream->drained));
	batch->lines += skip.lines;
	stream->column = 0;
}

/* What follows the used part of the text belongs to the next batch. */
static void hand_back(struct pdn_stream *stream, const struct pdn_batch *batch, size_t used)
{
	pdn_put_text(&stream->carry, pdn_text_after(pdn_buffer_text(&batch->text), used));
}

/* Where no cut can be seen, only reading shows where the games end. False if none does. */
static bool parse_now(struct pdn_stream *stream, struct pdn_batch *batch,
		      struct pdn_builder *builder)
{
	pdn_arena_reset(&batch->arena);
	batch->pending.length = batch->text.length;

	const struct pdn_parse parse = parse_text(batch, builder, true);

	if (parse.used == 0 && !batch->arena.failed)
		return false;
	hand_back(stream, batch, parse.used);
	stream->column = parse.column;
	if (parse.needs_skipping)
		skip_game(stream, batch, parse.among_tags);
	return true;
}

static const char *format_name(char first)
{
	if (first == '<')
		return "XML";
	return pdn_is_letter(first) ? "a trial of Ludii" : "JSON";
}

/* Ends the input where another format begins in it. */
static void stop_at_embedded(struct pdn_stream *stream, struct pdn_buffer *text)
{
	const size_t length = pdn_find_embedded(pdn_buffer_text(text), !stream->drained);

	if (length == text->length)
		return;
	text->length = length;
	stream->drained = true;
	stream->resting = false;
	stream->decoding->intruder = format_name(text->data[length]);
}

/* The characters on the last line of a text that starts after so many. */
static uint32_t column_after(struct pdn_text text, uint32_t column)
{
	for (size_t i = 0; i < text.length; i++)
		column = pdn_is_newline(text.at[i]) ? 0 : column + ((text.at[i] & 0xC0) != 0x80);
	return column;
}

static bool feed_pdn(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		     struct pdn_builder *builder)
{
	struct pdn_buffer *const text = &batch->text;

	(void)state;
	pdn_put_text(text, pdn_buffer_text(&stream->carry));
	text->failed |= stream->carry.failed;
	stream->carry.length = 0;
	for (size_t size = PDN_BATCH_SIZE; pdn_stream_fill(stream, text, size);) {
		stop_at_embedded(stream, text);

		const size_t cut =
			stream->drained ? text->length : pdn_find_cut(pdn_buffer_text(text));

		batch->pending.layout = stream->layout;
		batch->pending.strict = stream->strict;
		batch->pending.column = stream->column;
		if (cut > 0 || stream->drained) {
			hand_back(stream, batch, cut);
			memset(text->data + cut, 0, PDN_READ_PADDING);
			batch->pending.length = cut;
			batch->pending.parse = parse_later;
			batch->last = stream->drained && !stream->resting;
			stream->column = stream->resting ? column_after(pdn_buffer_text(text),
									stream->column)
							 : 0;
			return false;
		}
		if (parse_now(stream, batch, builder))
			return false;
		size = text->length +
		       (text->length < DOUBLED_MAX ? text->length : text->length / 2);
		if (size > PDN_GAME_BYTES_MAX && text->length <= PDN_GAME_BYTES_MAX)
			size = PDN_GAME_BYTES_MAX + PDN_BATCH_SIZE;
	}
	batch->last = true;
	return false;
}

const struct pdn_format_reader pdn_reader_of_pdn = {
	.keeps_indentation = true,
	.feed = feed_pdn,
};
