/*
 * Reads the JSON of pdn-json(5). A document is a run of games and of lists of games, so JSON Lines
 * and joined files need no special case. After damage, the text is searched for the first key of
 * another game, or for a line that starts another format. On a live pipe, a game ends where its
 * braces balance.
 */
#include "read/json/json.h"
#include "read/readers.h"

/* JSON takes about ten times the room of the same PDN. */
enum { JSON_BATCH_SIZE = 10 * PDN_BATCH_SIZE };

/* On a live pipe, the first key of a game shows within this many bytes. */
enum { FIRST_KEY_SHOWS = 256 };

struct reader {
	struct pdn_json_cursor cursor;
	struct pdn_element_reader game;
	bool in_list;
	bool after_damage; /* which may have swallowed the start or the end of a list */
	bool told_no_game; /* since the last game, so that a whole report gets one error */
};

static void release(void *state)
{
	pdn_buffer_free(&((struct reader *)state)->game.text);
}

static struct pdn_place place_of(const struct reader *reader)
{
	return (struct pdn_place){(uint32_t)reader->cursor.line, reader->cursor.column};
}

static void notify(const struct reader *reader, struct pdn_place place, const char *message)
{
	struct pdn_batch *const batch = reader->cursor.batch;

	pdn_diagnose(&batch->notices, &batch->arena, PDN_ERROR, PDN_SYNTAX, place, "%s", message);
}

/* Passes over damage. A game's first key cannot be part of a string, whose quotes are escaped. */
static void seek_game(struct reader *reader)
{
	struct pdn_json_cursor *const cursor = &reader->cursor;

	reader->after_damage = true;
	for (struct pdn_text text; (text = pdn_json_ahead(cursor)).length > 0;
	     pdn_json_pass(cursor, 1)) {
		if (pdn_json_opens_with(text, PDN_JSON_GAME_KEYS) ||
		    (text.at[0] == '{' && pdn_json_starts_games(text)))
			return;
		if (cursor->column == 1 &&
		    pdn_starts_other_format(cursor->stream, "json", text, true))
			break;
	}
	reader->in_list = false;
}

static void read_game(struct reader *reader)
{
	const struct pdn_place place = place_of(reader);
	const enum pdn_json_outcome outcome = pdn_json_read_game(&reader->cursor, &reader->game);

	if (outcome == PDN_JSON_NO_GAME) {
		if (!reader->told_no_game || reader->cursor.stream->source->live)
			notify(reader, place,
			       "this JSON is no game, as it has no list of \"tags\" or \"moves\"; "
			       "--to json writes games, and --format json only reports");
		reader->told_no_game = true;
		return;
	}
	reader->told_no_game = false;
	pdn_batch_add(reader->cursor.batch, reader->game.builder);
	if (outcome == PDN_JSON_DAMAGED)
		seek_game(reader);
}

/* Whether the first line is what damage has left of JSON, and not the start of another format. */
static bool is_debris(const struct pdn_stream *stream, struct pdn_text text)
{
	/* Debris may start with a number, as moves do. */
	if (text.length == 0 ||
	    (!pdn_is_digit(text.at[0]) && pdn_starts_other_format(stream, "json", text, true)))
		return false;

	const struct pdn_text line = pdn_text_cut(&text, '\n');

	return pdn_is_among(line.at[0], "}],\"") || pdn_find(line, "\":") != NULL ||
	       pdn_json_starts_games(pdn_text_trim(text));
}

/* The signs between games carry nothing, so a comma too many or too few is passed over. */
static bool take_sign(struct reader *reader, struct pdn_text text)
{
	const bool listed = reader->in_list || reader->after_damage;

	if (text.at[0] == '[' && !reader->in_list && pdn_json_starts(text))
		reader->in_list = true;
	else if (text.at[0] == ']' && listed)
		reader->in_list = false;
	else if (text.at[0] != ',')
		return false;
	pdn_json_pass(&reader->cursor, 1);
	return true;
}

/* Reads one game, or what stands between two. False at the end of the document. */
static bool read_on(struct reader *reader, struct pdn_text text)
{
	if (take_sign(reader, text))
		return true;
	if (text.at[0] == '{' &&
	    (reader->in_list || pdn_json_starts(text) || pdn_text_starts(text, "{}") ||
	     pdn_json_opens_with(text, PDN_JSON_GAME_KEYS))) {
		read_game(reader);
	} else if (pdn_text_starts(text, "\xEF\xBB\xBF")) {
		pdn_json_pass(&reader->cursor, 3);
	} else if (reader->in_list || is_debris(reader->cursor.stream, text)) {
		notify(reader, place_of(reader),
		       "the JSON is not well formed: no game starts here, and all up to the next "
		       "is passed over");
		pdn_json_pass(&reader->cursor, 1);
		seek_game(reader);
	} else {
		return false;
	}
	return true;
}

static bool feed_json(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		      struct pdn_builder *builder)
{
	struct reader *const reader = state;
	bool goes_on = true;

	if (reader->cursor.stream == NULL)
		reader->cursor = (struct pdn_json_cursor){
			.stream = stream, .line = stream->lines + 1, .column = 1};
	reader->cursor.batch = batch;
	reader->game.is_json = true;
	reader->game.builder = builder;
	while (goes_on && !batch->last && batch->streamed < JSON_BATCH_SIZE) {
		const struct pdn_text text = pdn_json_next(&reader->cursor);

		if (text.length == 0 && stream->paused)
			break;
		batch->last = text.length == 0 || batch->arena.failed;
		if (!batch->last)
			goes_on = read_on(reader, text);
		else if (reader->in_list && !batch->arena.failed)
			notify(reader, place_of(reader),
			       "the JSON ends too soon: its list of games is never closed");
	}
	pdn_json_commit(&reader->cursor);
	return !goes_on;
}

static bool shows_games(struct pdn_text text)
{
	return pdn_find(text, "\"tags\"") != NULL && pdn_find(text, "\"moves\"") != NULL;
}

static bool starts_line(struct pdn_text line, bool after_damage)
{
	(void)after_damage;
	return pdn_is_among(line.at[0], "[{") && (line.length == 1 || pdn_text_has(line, '"'));
}

/* Waits for a first key, as in {"tags": or [{"tags":. After JSON, a brace is enough. */
static enum pdn_answer starts_live(struct pdn_text text, bool follows_own)
{
	const char *at = text.at + (text.at[0] == '[');

	if (follows_own && text.at[0] == '{')
		return PDN_YES;
	for (const char *sign = "{\"\":"; *sign != '\0'; sign++, at++) {
		if (sign[0] == '"' && sign[1] == ':')
			at += strcspn(at, "\"}\r\n");
		else
			at += strspn(at, " \t\r\n");
		if (at == pdn_text_end(text) && text.length < FIRST_KEY_SHOWS)
			return PDN_NEEDS_MORE_TEXT;
		if (*at != *sign)
			return PDN_NO;
	}
	return PDN_YES;
}

struct end_search {
	size_t at;
	size_t depth;
	bool quoted;
	bool escaped;
};

/* Only a game has the key "tags", which so resets the count of braces after a game cut short. */
static bool ends_with_game_key(struct pdn_text text)
{
	static const char key[] = "\"tags\":";

	return text.length >= strlen(key) &&
	       pdn_text_is(pdn_text_after(text, text.length - strlen(key)), key);
}

static size_t find_end(void *state, const struct pdn_stream *stream, struct pdn_text text)
{
	struct end_search *const search = state;

	(void)stream;
	while (search->at < text.length) {
		const char c = text.at[search->at++];

		if (search->quoted) {
			/* No string holds a line end, so a damaged game ends here. */
			if (c == '\n')
				return search->at;
			search->quoted = search->escaped || c != '"';
			search->escaped = !search->escaped && c == '\\';
		} else if (c == '"') {
			search->quoted = true;
		} else if (c == '{') {
			search->depth++;
		} else if (c == '}' && search->depth-- <= 1) {
			return search->at;
		} else if (c == ':' && ends_with_game_key((struct pdn_text){text.at, search->at})) {
			search->depth = 1;
		}
	}
	return 0;
}

const struct pdn_format_reader pdn_reader_of_json = {
	.name = "json",
	.title = "JSON",
	.is_bulky = true,
	.shows_games = shows_games,
	.starts = pdn_json_starts,
	.starts_line = starts_line,
	.starts_amid_prose = pdn_json_starts_games,
	.signature = "{",
	.starts_live = starts_live,
	.find_end = find_end,
	.search_size = sizeof(struct end_search),
	.state_size = sizeof(struct reader),
	.release = release,
	.feed = feed_json,
};
