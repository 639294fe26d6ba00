/*
 * Cuts a stream into the trials of Ludii, which are its records of games. A trial is lines of the
 * form key=value, from game=Name.lud to LUDII_VERSION=1.3.0. Any line may be missing, so a trial
 * ends only where the next one, or another format, starts. Each line gets a kind from its key, or
 * else from its looks and the section that it is in. The lines of one trial are gathered, and
 * game.c makes a game of them.
 */
#include "base/written.h"
#include "read/ludii/ludii.h"
#include "read/readers.h"

enum {
	TRIAL_BATCH_SIZE = 4 * PDN_BATCH_SIZE,
	GAME_CHARGE = 512, /* counts towards a batch, so that one of tiny trials stays small */
	LINE_CHARGE = 16,  /* counts towards a game, for the braces of a comment in PDN */
	LINE_BYTES_MAX = 1 << 20,
};

/* A trial shows within this many bytes of its start. */
enum { TRIAL_SHOWS = 2048 };

/* What starts a trial. */
#define GAME_KEY "game="

/* The part of a trial that the next line is in. Zero it at the start of a trial. */
struct section {
	bool in_options;
	bool in_legal_moves;
	bool closed;
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static const struct {
	const char *key;
	enum pdn_ludii_kind kind;
} keys[] = {
	{"Move", PDN_LUDII_MOVE},
	{"LEGAL MOVES LIST SIZE", PDN_LUDII_FILLER},
	{"game", PDN_LUDII_GAME},
	{"RNG internal state", PDN_LUDII_ASIDE},
	{"numInitialPlacementMoves", PDN_LUDII_SET_UP_COUNT},
	{"winner", PDN_LUDII_WINNER},
	{"endtype", PDN_LUDII_END_TYPE},
	{"rankings", PDN_LUDII_CLOSING},
	{"SANDBOX", PDN_LUDII_CLOSING},
	{"LUDII_VERSION", PDN_LUDII_VERSION},
};

/* A line without the space and the byte-order mark round it. */
static struct pdn_text trim(struct pdn_text line)
{
	if (pdn_text_starts(line, byte_order_mark))
		line = pdn_text_after(line, strlen(byte_order_mark));
	/* DOS ends a file so. */
	while (line.length > 0 && pdn_text_end(line)[-1] == 0x1A)
		line.length--;
	return pdn_text_trim(line);
}

static bool names_description(struct pdn_text line)
{
	return pdn_text_ends_like(pdn_text_trim(line), ".lud");
}

static bool starts_trial(struct pdn_text text)
{
	size_t length = 0;

	if (!pdn_text_starts(text, GAME_KEY))
		return false;
	text = pdn_text_clip(text, TRIAL_SHOWS);
	while (length < text.length && !pdn_is_newline(text.at[length]))
		length++;

	const struct pdn_text next = pdn_text_trim(pdn_text_after(text, length));

	return names_description((struct pdn_text){text.at, length}) ||
	       pdn_text_starts(next, "START GAME OPTIONS") ||
	       pdn_text_starts(next, "RNG internal state=") || pdn_text_starts(next, "Move=[");
}

static bool starts_line(struct pdn_text line, bool after_damage)
{
	(void)after_damage;
	return starts_trial(line);
}

/* A trial shows by its second line at the latest. */
static enum pdn_answer starts_live(struct pdn_text text, bool follows_own)
{
	const struct pdn_text key = pdn_text_clip(pdn_text_of(GAME_KEY), text.length);

	(void)follows_own;
	if (starts_trial(text))
		return PDN_YES;
	return memcmp(text.at, key.at, key.length) == 0 && text.length < TRIAL_SHOWS &&
			       pdn_text_count(text, '\n') < 2
		       ? PDN_NEEDS_MORE_TEXT
		       : PDN_NO;
}

static bool shows_games(struct pdn_text text)
{
	const char *const end = pdn_text_end(text);

	for (const char *at = text.at; (at = pdn_find(pdn_text_span(at, end), GAME_KEY)) != NULL;
	     at++)
		if ((at == text.at || pdn_is_newline(at[-1])) &&
		    starts_trial(pdn_text_span(at, end)))
			return true;
	return pdn_find(text, "START GAME OPTIONS") != NULL && pdn_find(text, "Move=[") != NULL;
}

/* PDN_LUDII_STRAY if the line has none of Ludii's keys. */
static enum pdn_ludii_kind kind_by_key(struct pdn_text line)
{
	if (!pdn_text_has(line, '='))
		return PDN_LUDII_STRAY;

	const struct pdn_text key = pdn_text_trim(pdn_text_cut(&line, '='));

	for (size_t i = 0; i < PDN_COUNT(keys); i++)
		if (pdn_text_is_like(key, keys[i].key))
			return keys[i].kind;
	return PDN_LUDII_STRAY;
}

/* The values of the last lines are numbers or words, with no space in them. */
static size_t closing_length(struct pdn_text line)
{
	const struct pdn_text value = pdn_ludii_value(line);

	for (const char *at = value.at; at < pdn_text_end(value); at++)
		if (pdn_is_among(*at, "[<{ \t") ||
		    pdn_text_starts(pdn_text_span(at, pdn_text_end(value)), byte_order_mark))
			return at[-1] == ',' ? line.length : (size_t)(at - line.at);
	return line.length;
}

/* The length of a line, less any file that was joined to it for want of a line end. */
static size_t own_length(struct pdn_text line)
{
	const struct pdn_text trimmed = trim(line);
	const enum pdn_ludii_kind kind = kind_by_key(trimmed);

	if (kind != PDN_LUDII_GAME && names_description(trimmed)) {
		const char *const game = pdn_find(pdn_text_after(trimmed, 1), GAME_KEY);

		if (game != NULL)
			line = pdn_text_span(line.at, game);
	}
	return kind == PDN_LUDII_CLOSING || kind == PDN_LUDII_VERSION ? closing_length(line)
								      : line.length;
}

static bool has_parts_of_move(struct pdn_text line)
{
	static const char *const parts[] = {
		"mover=", "actions=", "from=", "to=", "decision=", "Move:", "Move="};

	for (size_t i = 0; i < PDN_COUNT(parts); i++)
		if (pdn_find(line, parts[i]) != NULL)
			return true;
	/* A line may be cut within its first word. */
	return pdn_text_alike(pdn_text_clip(line, strlen("Move")),
			      pdn_text_clip(pdn_text_of("Move"), line.length));
}

/* Such as "agent=UCT". */
static bool is_setting(struct pdn_text line)
{
	size_t at = 0;

	while (at < line.length && (pdn_is_letter(line.at[at]) ||
				    (at > 0 && (pdn_is_digit(line.at[at]) || line.at[at] == '_'))))
		at++;
	return at > 0 && pdn_text_starts(pdn_text_after(line, at), "=");
}

static enum pdn_ludii_kind kind_of_unknown(const struct pdn_stream *stream,
					   const struct section *section, struct pdn_text line)
{
	struct pdn_written written;

	if (section->in_legal_moves && pdn_text_starts(line, "[Move:"))
		return PDN_LUDII_FILLER;
	if (pdn_starts_other_format(stream, "ludii", line, false))
		return PDN_LUDII_FOREIGN;
	if (section->closed)
		return is_setting(line) ? PDN_LUDII_ASIDE : PDN_LUDII_FOREIGN;
	if (has_parts_of_move(line))
		return PDN_LUDII_SUSPECT;
	if (section->in_options)
		return PDN_LUDII_OPTION;
	if (is_setting(line))
		return PDN_LUDII_ASIDE;
	return pdn_is_digit(line.at[0]) || pdn_scan_move(line, &written) > 0 ? PDN_LUDII_SUSPECT
									     : PDN_LUDII_STRAY;
}

/* The kind of a trimmed line. Moves the section on. */
static enum pdn_ludii_kind kind_of(const struct pdn_stream *stream, struct section *section,
				   struct pdn_text line)
{
	if (line.length == 0)
		return PDN_LUDII_FILLER;

	const enum pdn_ludii_kind kind = kind_by_key(line);

	if (kind != PDN_LUDII_STRAY) {
		section->in_options = section->in_legal_moves = false;
		section->closed |= kind == PDN_LUDII_CLOSING || kind == PDN_LUDII_VERSION;
		return kind;
	}

	const int options = pdn_text_choice(line, "END GAME OPTIONS|START GAME OPTIONS");
	const int list = pdn_text_choice(line, "END LEGAL MOVES LIST|NEW LEGAL MOVES LIST");

	if (options < 0 && list < 0)
		return kind_of_unknown(stream, section, line);
	section->in_options = options > 0;
	section->in_legal_moves = list > 0;
	return options >= 0 ? PDN_LUDII_ASIDE : PDN_LUDII_FILLER;
}

struct end_search {
	size_t at;
	size_t line; /* where the line in hand starts */
	bool begun;
	struct section section;
};

static size_t find_end(void *state, const struct pdn_stream *stream, struct pdn_text text)
{
	struct end_search *const search = state;

	while (search->at < text.length) {
		if (text.at[search->at++] != '\n')
			continue;

		const struct pdn_text line =
			pdn_text_span(text.at + search->line, text.at + search->at - 1);
		const size_t own = own_length(line);
		const enum pdn_ludii_kind kind =
			kind_of(stream, &search->section, trim((struct pdn_text){line.at, own}));

		if (search->begun && (kind == PDN_LUDII_GAME || kind == PDN_LUDII_FOREIGN))
			return search->line;
		if (own < line.length)
			return search->line + own;
		if (kind == PDN_LUDII_VERSION)
			return search->at;
		search->begun |= kind == PDN_LUDII_GAME;
		search->line = search->at;
	}
	return 0;
}

struct reader {
	struct pdn_stream *stream;
	struct pdn_batch *batch;
	size_t at; /* in the carry; the line ends before it are counted already */
	struct pdn_ludii_trial trial;
	struct pdn_arena texts; /* of the trial's lines */
};

static void release(void *state)
{
	struct reader *const reader = state;

	pdn_arena_free(&reader->texts);
	PDN_VECTOR_FREE(&reader->trial);
}

static struct pdn_text ahead(const struct reader *reader)
{
	return pdn_text_after(pdn_buffer_text(&reader->stream->carry), reader->at);
}

/* Drops what has been read from the carry. */
static void commit(struct reader *reader)
{
	pdn_buffer_consume(&reader->stream->carry, reader->at);
	reader->at = 0;
}

/* The next line without its end; of one that is too long, only as much as shows that. */
static struct pdn_text peek_line(struct reader *reader)
{
	struct pdn_stream *const stream = reader->stream;

	for (size_t length = 0;;) {
		const struct pdn_text text = ahead(reader);

		while (length < text.length && !pdn_is_newline(text.at[length]))
			length++;
		/* A carriage return may yet get its line feed. */
		if (length + 1 < text.length || stream->drained || length > LINE_BYTES_MAX)
			return (struct pdn_text){text.at, length};
		commit(reader);
		if (!pdn_stream_fill(stream, &stream->carry, text.length + PDN_BATCH_SIZE)) {
			reader->batch->arena.failed = true;
			return pdn_text_of("");
		}
	}
}

/* Passes so many bytes of a line, and its end if that comes next. */
static void pass_line(struct reader *reader, size_t length)
{
	const struct pdn_text rest = pdn_text_after(ahead(reader), length);

	if (rest.length > 0 && pdn_is_newline(rest.at[0])) {
		length += pdn_text_starts(rest, "\r\n") ? 2 : 1;
		reader->stream->lines++;
		reader->batch->lines++;
	}
	reader->at += length;
	reader->batch->streamed += length;
}

/* Gathers the trial that comes next. Returns false if another format follows it. */
static bool gather(struct reader *reader, struct pdn_builder *builder)
{
	struct pdn_ludii_trial *const trial = &reader->trial;
	struct section section = {0};
	size_t size = 0; /* no less than the lines would take as comments in PDN */

	for (bool begun = false;; begun = true) {
		struct pdn_text line = peek_line(reader);

		if (ahead(reader).length == 0 || reader->batch->arena.failed)
			return true;
		line.length = own_length(line);

		const struct pdn_text text = trim(line);
		const enum pdn_ludii_kind kind = kind_of(reader->stream, &section, text);

		if (begun && (kind == PDN_LUDII_GAME || kind == PDN_LUDII_FOREIGN))
			return kind == PDN_LUDII_GAME;
		trial->end.line = (uint32_t)(reader->stream->lines + 1 - builder->game.line_base);
		if (line.length > LINE_BYTES_MAX) {
			pdn_build_report(builder, PDN_ERROR, PDN_LIMIT, trial->end,
					 "the line is longer than the limit of %d MiB",
					 LINE_BYTES_MAX >> 20);
			builder->game.partial = true;
		} else if (kind != PDN_LUDII_FILLER && size + text.length > PDN_GAME_BYTES_MAX) {
			pdn_build_too_large(builder);
		} else if (kind != PDN_LUDII_FILLER) {
			size += text.length + LINE_CHARGE;
			PDN_PUSH(trial,
				 (struct pdn_ludii_line){pdn_arena_copy(&reader->texts, text),
							 trial->end, kind});
		}
		pass_line(reader, line.length);
	}
}

/* Adds the next trial to the batch. Returns false if another format follows it. */
static bool read_trial(struct reader *reader, struct pdn_builder *builder)
{
	struct pdn_ludii_trial *const trial = &reader->trial;
	struct pdn_batch *const batch = reader->batch;

	trial->count = 0;
	trial->end.column = 1;
	pdn_arena_reset(&reader->texts);
	pdn_build_start(builder, (struct pdn_place){1, 1});
	builder->game.line_base = reader->stream->lines;
	builder->game.is_trial = true;
	batch->streamed += GAME_CHARGE;

	const bool goes_on = gather(reader, builder);

	batch->arena.failed |= reader->texts.failed || trial->failed;
	if (!builder->game.partial && !batch->arena.failed)
		pdn_ludii_read_game(trial, reader->stream, builder);
	pdn_batch_add(batch, builder);
	return goes_on;
}

static bool feed_ludii(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		       struct pdn_builder *builder)
{
	struct reader *const reader = state;
	bool goes_on = true;

	reader->stream = stream;
	reader->batch = batch;
	do {
		goes_on = read_trial(reader, builder) && ahead(reader).length > 0;
		batch->last = batch->arena.failed || (ahead(reader).length == 0 && !stream->paused);
	} while (goes_on && !batch->last && batch->streamed < TRIAL_BATCH_SIZE);
	commit(reader);
	return !goes_on && !batch->last;
}

const struct pdn_format_reader pdn_reader_of_ludii = {
	.name = "ludii",
	.title = "a trial of Ludii",
	.endings = ".trl",
	.is_bulky = true,
	.shows_games = shows_games,
	.starts = starts_trial,
	.starts_line = starts_line,
	.starts_amid_prose = starts_trial,
	.signature = GAME_KEY,
	.starts_live = starts_live,
	.find_end = find_end,
	.search_size = sizeof(struct end_search),
	.state_size = sizeof(struct reader),
	.release = release,
	.feed = feed_ludii,
};
