/*
 * Cuts a stream of PDN into batches of whole games. Parsing is most of the work and should run on
 * all cores, so the text is only searched backwards for a sure boundary: a tag at the start of a
 * line, behind a terminator, outside any comment. The parsing is then left pending. Where no such
 * place shows, as in a file without tags, the text is parsed at once to see where its last whole
 * game ends. PDN goes on to the end of the file, so feed_pdn never reports the end of a document.
 */
#include "read/pdn/read.h"

#include "read/readers.h"
#include "record/result.h"

/* The search, line by line, for the game after one that is too large. It starts in mid-line. */
struct skip {
	bool past_tags;
	bool line_start;
	bool after_blank;
	bool found;
	uint64_t lines;
};

/* The search for a cut looks at so many brackets, and at so many bytes of a line. */
enum { CANDIDATES_MAX = 256, LINE_JUDGED = 64 << 10 };

/*
 * Whether the text ends in a terminator on a line of moves, as in "41. 28x19 2-0", and not within a
 * tag or a comment that runs to the end of the line.
 */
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
	/* A game may have no moves, as in [FEN "W:W31:B20"] *. */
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
static bool starts_game(struct skip *skip, const char *line)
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

/* How much of the padded text to drop. Until skip->found is set, call again with what follows. */
static size_t length_to_skip(struct skip *skip, struct pdn_text text, bool open_ended)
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

/* The reader whose games start here, amid PDN; or null. */
static const struct pdn_format_reader *embedded_at(const struct pdn_stream *stream,
						   struct pdn_text text)
{
	for (const struct pdn_format_reader *const *reader = stream->readers; *reader != NULL;
	     reader++)
		if ((*reader)->starts_amid_prose != NULL && (*reader)->starts_amid_prose(text))
			return *reader;
	return NULL;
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

/*
 * The offset at which another format begins, outside comments and tags; or else the text's length.
 * While more text may follow, a comment that is open at the end is taken to be closed later.
 */
static size_t find_embedded(const struct pdn_stream *stream, struct pdn_text text)
{
	const char *const last_brace = pdn_text_last(text, '}');
	bool in_tag = false;
	bool in_line_comment = false;

	for (size_t at = 0; at < text.length; at++) {
		const struct pdn_text rest = pdn_text_after(text, at);
		const char c = rest.at[0];
		const struct pdn_format_reader *const reader = embedded_at(stream, rest);

		if (reader != NULL && (!in_line_comment || reader->counts_in_line_comment))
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
		else if (c == '{' && !stream->drained)
			break;
	}
	return text.length;
}

/* Whether the reader's games start anywhere in text, even in a comment. A quick first test. */
static bool mentions(const struct pdn_format_reader *reader, struct pdn_text text)
{
	const char *const end = pdn_text_end(text);
	const size_t last = strlen(reader->signature) - 1;

	for (const char *at = text.at;
	     (at = memchr(at, reader->signature[last], (size_t)(end - at))) != NULL; at++)
		if ((size_t)(at - text.at) >= last &&
		    reader->starts_amid_prose(pdn_text_span(at - last, end)))
			return true;
	return false;
}

/* Ends the input where another format begins in it, as after "cat a.pdn b.xml". */
static void stop_at_embedded(struct pdn_stream *stream, struct pdn_buffer *buffer)
{
	const struct pdn_text text = pdn_buffer_text(buffer);
	const struct pdn_format_reader *const *reader = stream->readers;

	while (*reader != NULL && ((*reader)->signature == NULL || !mentions(*reader, text)))
		reader++;
	if (*reader != NULL)
		buffer->length = find_embedded(stream, text);
	if (buffer->length < text.length)
		pdn_stream_stop(stream,
				embedded_at(stream, pdn_text_after(text, buffer->length))->title);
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
	struct skip skip = {.past_tags = !among_tags};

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

/* Where no cut can be seen, only parsing shows where the games end. False if no game is whole. */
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

/* The column in which a text ends, if it starts in the given column. */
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
	/* Asking for a whole batch on top of the carry lets the decoder read without a copy. */
	for (size_t size = PDN_BATCH_SIZE + (text->length < PDN_BATCH_SIZE ? text->length : 0);
	     pdn_stream_fill(stream, text, size);) {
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
			batch->last = stream->drained && !stream->paused;
			stream->column =
				stream->paused ? column_after(pdn_buffer_text(text), stream->column)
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
	.name = "pdn",
	.title = "PDN",
	.endings = ".pdn|.pgn|.fen",
	.shows_games = pdn_shows_pdn,
	.keeps_indentation = true,
	.starts_line = pdn_starts_pdn_line,
	.find_end = pdn_find_end,
	.search_size = sizeof(struct pdn_end_search),
	.feed = feed_pdn,
};
