#include "read/ludii/game.h"
#include "read/readers.h"

#include <stdlib.h>

enum {
	TRIAL_BATCH_SIZE = 4 * PDN_BATCH_SIZE,
	GAME_CHARGE = 512, /* so that a batch of the shortest trials stays small */
	LINE_CHARGE = 16,  /* more than the braces of a comment in PDN */
	LINE_BYTES_MAX = 1 << 20,
};

struct reader {
	struct pdn_stream *stream;
	struct pdn_batch *batch;
	size_t at;	/* in the carry */
	uint64_t lines; /* line ends before that */
	struct pdn_ludii_trial trial;
	struct pdn_arena texts; /* of the trial's lines */
};

static void *open_ludii(struct pdn_stream *stream)
{
	(void)stream;
	return calloc(1, sizeof(struct reader));
}

static void close_ludii(void *state)
{
	struct reader *const reader = state;

	pdn_arena_free(&reader->texts);
	PDN_VECTOR_FREE(&reader->trial);
	free(reader);
}

static struct pdn_text ahead(const struct reader *reader)
{
	return pdn_text_after(pdn_buffer_text(&reader->stream->carry), reader->at);
}

/* Drops what has been read from the carry. */
static void commit(struct reader *reader)
{
	pdn_buffer_consume(&reader->stream->carry, reader->at);
	reader->stream->lines += reader->lines;
	reader->batch->lines += reader->lines;
	reader->at = 0;
	reader->lines = 0;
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
		reader->lines++;
	}
	reader->at += length;
	reader->batch->streamed += length;
}

/* Gathers the trial that comes next. Returns false if another format follows it. */
static bool gather(struct reader *reader, struct pdn_builder *builder)
{
	struct pdn_ludii_trial *const trial = &reader->trial;
	struct pdn_ludii_section section = {0};
	size_t size = 0; /* no less than the lines would take as comments in PDN */

	for (bool begun = false;; begun = true) {
		struct pdn_text line = peek_line(reader);

		if (ahead(reader).length == 0 || reader->batch->arena.failed)
			return true;
		line.length = pdn_ludii_own_length(line);

		const struct pdn_text text = pdn_ludii_trim(line);
		const enum pdn_ludii_kind kind = pdn_ludii_kind_of(reader->stream, &section, text);

		if (begun && (kind == PDN_LUDII_GAME || kind == PDN_LUDII_FOREIGN))
			return kind == PDN_LUDII_GAME;
		trial->end.line = (uint32_t)(reader->stream->lines + reader->lines + 1 -
					     builder->game.line_base);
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

/* Returns false if another format follows it. */
static bool read_trial(struct reader *reader, struct pdn_builder *builder)
{
	struct pdn_ludii_trial *const trial = &reader->trial;
	struct pdn_batch *const batch = reader->batch;

	trial->count = 0;
	trial->end.column = 1;
	pdn_arena_reset(&reader->texts);
	pdn_build_start(builder, (struct pdn_place){1, 1});
	builder->game.line_base = reader->stream->lines + reader->lines;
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
	.shows_games = pdn_ludii_shows_games,
	.starts = pdn_ludii_starts,
	.starts_line = pdn_ludii_starts_line,
	.starts_amid_prose = pdn_ludii_starts,
	.signature = PDN_LUDII_GAME_KEY,
	.starts_live = pdn_ludii_starts_live,
	.find_end = pdn_ludii_find_end,
	.search_size = sizeof(struct pdn_ludii_end_search),
	.open = open_ludii,
	.close = close_ludii,
	.feed = feed_ludii,
};
