#include "read/pdn/feed.h"

#include "base/text.h"
#include "read/json/shape.h"
#include "read/ludii/line.h"
#include "read/pdn/positions.h"
#include "read/pdn/read.h"
#include "read/pdn/tags.h"
#include "read/pdn/words.h"
#include "record/result.h"

/* Finding the start of a game without reading the games before it. */

/* The search for the game after one that is too large. Zero it to start in mid-line. */
struct pdn_skip {
	bool past_tags;
	bool line_start;
	bool after_blank;
	bool found;
	uint64_t lines;
};

/* How far back a cut is worth seeking. */
enum { CANDIDATES_MAX = 256, LINE_JUDGED = 64 << 10 };

/* Whether the text ends in a terminator on a line of moves, with nothing left open on it. */
static bool ends_game(struct pdn_text text)
{
	text = pdn_text_trim(text);

	const char *const end = pdn_text_end(text);
	const char *word = end;

	while (word > text.at && !pdn_is_space(word[-1]) && end - word < 8)
		word--;
	if (!pdn_is_standard_result(pdn_text_span(word, end)) || word == text.at ||
	    !pdn_is_space(word[-1]))
		return false;

	const char *line = word;

	while (line > text.at && !pdn_is_newline(line[-1]) && word - line < LINE_JUDGED)
		line--;

	const struct pdn_text before = pdn_text_span(line, word);
	const char *const bracket = pdn_text_last(before, ']');

	if (pdn_text_has(before, ';') || (*line != '[' && pdn_text_has(before, '"')))
		return false;
	/* A per cent sign is harmless in a command such as [%clk]. */
	for (const char *at = line; (at = memchr(at, '%', (size_t)(word - at))) != NULL; at++)
		if (at == line || at[-1] != '[')
			return false;
	if (*line == '[' && bracket == NULL)
		return false;
	return bracket != NULL || pdn_is_movetext(line, end);
}

/* The opening brace of a comment that may still be open at the end of text, or null. */
static const char *open_brace(struct pdn_text text)
{
	const char *const open = pdn_text_last(text, '{');

	return open != NULL && !pdn_text_has(pdn_text_span(open, pdn_text_end(text)), '}') ? open
											   : NULL;
}

/*
 * The last place in text at which a game can be seen to start without reading those before it,
 * or zero.
 */
static size_t find_cut(struct pdn_text text)
{
	struct pdn_text before = {text.at,
				  text.length > PDN_TAG_ROOM ? text.length - PDN_TAG_ROOM : 0};

	for (unsigned i = 0; i < CANDIDATES_MAX && before.length > 0; i++) {
		const char *const at = pdn_text_last(before, '[');

		if (at == NULL || at == text.at)
			break;
		before = pdn_text_span(text.at, at);
		if (!pdn_is_newline(at[-1]) || !pdn_starts_tag(at) || !ends_game(before) ||
		    pdn_tags_may_trail(at, pdn_text_end(text)))
			continue;

		const char *const open = open_brace(before);

		if (open == NULL)
			return before.length;
		before = pdn_text_span(text.at, open);
	}
	return 0;
}

/* Looks at the start of a line, and returns whether the next game starts there. */
static bool starts_game(struct pdn_skip *skip, const char *line)
{
	const char *const at = pdn_skip_blanks(line);
	const bool after_blank = skip->after_blank;

	skip->after_blank = pdn_is_newline(*at);
	if (pdn_starts_tag(at))
		return skip->past_tags || after_blank;
	if (skip->past_tags && after_blank && pdn_starts_first_move(at))
		return true;
	if (!skip->past_tags && pdn_starts_position(at))
		return true;
	skip->past_tags |= !skip->after_blank;
	return false;
}

/* Returns how much of the padded text to drop. Until found, call again with what follows. */
static size_t length_to_skip(struct pdn_skip *skip, struct pdn_text text, bool open_ended)
{
	const size_t room = !open_ended			 ? 0
			    : text.length < PDN_TAG_ROOM ? text.length
							 : PDN_TAG_ROOM;
	const char *const end = pdn_text_end(text) - room;
	const char *at = text.at;

	while (at < end && !(skip->found = skip->line_start && starts_game(skip, at))) {
		const char *const feed = memchr(at, '\n', (size_t)(end - at));
		const char *const limit = feed != NULL ? feed : end;
		const char *const ret = memchr(at, '\r', (size_t)(limit - at));
		const char *const stop = ret != NULL && pdn_ends_line(ret) ? ret : feed;

		skip->line_start = stop != NULL;
		skip->lines += stop != NULL;
		at = stop != NULL ? stop + 1 : end;
	}
	return (size_t)(at - text.at);
}

/* Tells another format in the middle of PDN from a comment or a tag that mentions it. */

enum { MARKUP_MAX = 1024 };

/* What follows the markup that starts the text, and any white space. Empty if it has no end. */
static struct pdn_text after_markup(struct pdn_text text)
{
	const char *const end =
		memchr(text.at, '>', text.length < MARKUP_MAX ? text.length : MARKUP_MAX);

	text = pdn_text_after(text, end != NULL ? (size_t)(end + 1 - text.at) : text.length);
	while (text.length > 0 && pdn_is_space(text.at[0]))
		text = pdn_text_after(text, 1);
	return text;
}

/* One piece of markup may be a mention. A document goes on with another. */
static bool starts_document(struct pdn_text text)
{
	static const char *const contents[] = {"<tag ", "<move ",     "<comment", "<setup", "<gap",
					       "<nag ", "<variation", "</game",	  "<!--",   "<?"};

	if (pdn_text_starts(text, "<?xml"))
		return pdn_text_starts(after_markup(text), "<");
	if (pdn_text_starts(text, "<games"))
		text = after_markup(text);
	if (!pdn_text_starts(text, "<game"))
		return false;
	text = after_markup(text);
	for (size_t i = 0; i < PDN_COUNT(contents); i++)
		if (pdn_text_starts(text, contents[i]))
			return true;
	return false;
}

/* The length of a tag's value with its opening quote; or 1 if its line does not close it. */
static size_t value_length(struct pdn_text text)
{
	for (size_t i = 1; i < text.length && !pdn_is_newline(text.at[i]); i++) {
		if (text.at[i] == '"')
			return i + 1;
		i += text.at[i] == '\\';
	}
	return 1;
}

static size_t find_outside_comments(struct pdn_text text, bool open_ended)
{
	const char *const last_brace = pdn_text_last(text, '}');
	bool in_tag = false;
	bool in_line_comment = false;

	for (size_t at = 0; at < text.length; at++) {
		const struct pdn_text rest = pdn_text_after(text, at);
		const char c = rest.at[0];

		if ((c == '<' && starts_document(rest)) ||
		    (!in_line_comment && pdn_ludii_starts(rest)) ||
		    (!in_line_comment && (c == '{' || c == '[') && pdn_json_starts_games(rest)))
			return at;
		if (pdn_is_newline(c))
			in_tag = in_line_comment = false;
		else if (in_line_comment || c == '%' || c == ';')
			in_line_comment = true;
		else if (c == '[' || c == ']')
			in_tag = c == '[';
		else if (c == '"' && in_tag)
			at += value_length(rest) - 1;
		else if (c == '{' && last_brace != NULL && last_brace > rest.at)
			at = (size_t)((const char *)memchr(rest.at, '}', rest.length) - text.at);
		else if (c == '{' && open_ended)
			break;
	}
	return text.length;
}

/*
 * Where another format begins in PDN that starts between two games, or else the text's length.
 * If the text is open-ended, a comment that is open at its end is taken to be closed later.
 */
static size_t find_embedded(struct pdn_text text, bool open_ended)
{
	const char *const end = pdn_text_end(text);

	for (const char *at = text.at; (at = memchr(at, '<', (size_t)(end - at))) != NULL; at++)
		if (starts_document(pdn_text_span(at, end)))
			return find_outside_comments(text, open_ended);
	for (const char *at = text.at; (at = memchr(at, '{', (size_t)(end - at))) != NULL; at++)
		if (at + 1 < end && (unsigned char)at[1] <= '"' &&
		    pdn_json_starts_games(pdn_text_span(at, end)))
			return find_outside_comments(text, open_ended);
	for (const char *at = text.at; (at = memchr(at, '=', (size_t)(end - at))) != NULL; at++)
		if ((size_t)(at + 1 - text.at) >= strlen(PDN_LUDII_GAME_KEY) &&
		    pdn_ludii_starts(pdn_text_span(at + 1 - strlen(PDN_LUDII_GAME_KEY), end)))
			return find_outside_comments(text, open_ended);
	return text.length;
}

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
			length_to_skip(&skip, pdn_buffer_text(&stream->carry), !stream->drained));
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
	const size_t length = find_embedded(pdn_buffer_text(text), !stream->drained);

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

		const size_t cut = stream->drained ? text->length : find_cut(pdn_buffer_text(text));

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
