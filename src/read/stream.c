/*
 * Fills a reader's buffer from a file. A reader asks for a whole batch of text, and on a live pipe
 * (--line-buffered) it would then wait for games that the other program sends only after our
 * answer. So the text of a live pipe is held back here until its format's find_end sees a whole
 * game, and the reader is then told that the stream is drained. No reader has to cope with half a
 * game that has yet to arrive.
 */
#include "read/stream.h"

#include <errno.h>
#include <stdlib.h>

enum { TEXT_KEPT = 1 << 20 };

void pdn_batch_clear(struct pdn_batch *batch)
{
	if (batch->text.capacity > TEXT_KEPT)
		pdn_buffer_free(&batch->text);
	pdn_arena_reset(&batch->arena);
	*batch = (struct pdn_batch){.text = batch->text, .arena = batch->arena};
	batch->text.length = 0;
}

void pdn_batch_add(struct pdn_batch *batch, struct pdn_builder *builder)
{
	struct pdn_game *const game = pdn_build_finish(builder);

	if (game == NULL)
		return;
	*(batch->added != NULL ? &batch->added->next : &batch->games) = game;
	batch->added = game;
}

static bool pad(const struct pdn_stream *stream, struct pdn_buffer *buffer)
{
	if (!pdn_buffer_reserve(buffer, PDN_STREAM_PADDING) || buffer->failed)
		return pdn_fail_errno(stream->source->error, ENOMEM);
	memset(buffer->data + buffer->length, 0, PDN_STREAM_PADDING);
	return true;
}

/* The search for the end of the next game of a live pipe. */
struct search {
	size_t blank;				/* bytes before the game */
	const struct pdn_format_reader *reader; /* null until the format shows */
	void *state;				/* for its find_end */
};

/* Null if more text is needed. */
static const struct pdn_format_reader *live_reader_for(const struct pdn_stream *stream,
						       struct pdn_text text)
{
	const struct pdn_format_reader *const *reader = stream->readers;

	for (; reader[1] != NULL; reader++) {
		const enum pdn_answer answer =
			(*reader)->starts_live != NULL
				? (*reader)->starts_live(text, *reader == stream->live.reader)
				: PDN_NO;

		if (answer != PDN_NO)
			return answer == PDN_YES ? *reader : NULL;
	}
	return *reader;
}

/* The length of the whole games with which a padded text starts, or zero. */
static size_t find_end(struct pdn_stream *stream, struct search *search, struct pdn_text text)
{
	if (search->reader == NULL) {
		/* Pass over space, a byte-order mark and the punctuation of a list of games. */
		search->blank += strspn(text.at + search->blank, " \t\r\n\xEF\xBB\xBF,]");
		if (search->blank < text.length)
			search->reader =
				live_reader_for(stream, pdn_text_after(text, search->blank));
		if (search->reader == NULL)
			return 0;
		stream->live.reader = search->reader;
		search->state = calloc(1, search->reader->search_size);
	}
	if (search->state != NULL)
		return search->reader->find_end(search->state, stream, text);
	pdn_fail_errno(stream->source->error, ENOMEM);
	stream->live.ended = true;
	return 0;
}

/* Waits for a whole game. A text too large for a game is let through, for its reader to refuse. */
static void wait_for_game(struct pdn_stream *stream)
{
	struct pdn_live *const live = &stream->live;
	struct search search = {0};
	size_t length = 0;

	if (live->given >= live->held.length / 2) {
		pdn_buffer_consume(&live->held, live->given);
		live->given = 0;
	}
	while (!live->ended && pad(stream, &live->held)) {
		const struct pdn_text text =
			pdn_text_after(pdn_buffer_text(&live->held), live->given);

		length = find_end(stream, &search, text);

		const size_t most = search.reader != NULL && search.reader->is_bulky
					    ? 8 * (size_t)PDN_GAME_BYTES_MAX
					    : PDN_GAME_BYTES_MAX + PDN_BATCH_SIZE;

		if (length > 0 || text.length > most || live->ended)
			break;
		live->ended =
			pdn_source_append_some(stream->source, &live->held, PDN_BATCH_SIZE) == 0;
	}
	free(search.state);
	live->whole = length > 0;
	live->ready = live->whole ? live->given + length : live->held.length;
}

/* Appends up to size bytes of a live pipe. True if it stopped at the end of a game. */
static bool append_live(struct pdn_stream *stream, struct pdn_buffer *buffer, size_t size)
{
	struct pdn_live *const live = &stream->live;

	while (size > 0) {
		if (live->given == live->ready)
			wait_for_game(stream);

		const size_t waiting = live->ready - live->given;
		const size_t count = size < waiting ? size : waiting;

		if (count == 0)
			break;
		pdn_put(buffer, live->held.data + live->given, count);
		live->given += count;
		size -= count;
		if (live->whole && live->given == live->ready)
			return true;
	}
	return false;
}

bool pdn_stream_fill(struct pdn_stream *stream, struct pdn_buffer *buffer, size_t size)
{
	if (buffer->length < size && !stream->drained) {
		const size_t wanted = size - buffer->length;

		if (stream->source->live)
			stream->paused = append_live(stream, buffer, wanted);
		else
			pdn_source_append(stream->source, buffer, wanted);
		stream->drained = stream->paused || buffer->length < size;
	}
	return pad(stream, buffer);
}

void pdn_stream_consume(struct pdn_stream *stream, struct pdn_batch *batch, size_t count)
{
	const size_t lines = pdn_text_count((struct pdn_text){stream->carry.data, count}, '\n');

	stream->lines += lines;
	batch->lines += lines;
	pdn_buffer_consume(&stream->carry, count);
}

void pdn_stream_stop(struct pdn_stream *stream, const char *other_data)
{
	stream->drained = true;
	stream->paused = false;
	stream->decoding->other_data = other_data;
}

bool pdn_starts_other_format(const struct pdn_stream *stream, const char *own_name,
			     struct pdn_text line, bool after_damage)
{
	for (const struct pdn_format_reader *const *reader = stream->readers; *reader != NULL;
	     reader++)
		if ((*reader)->starts_line != NULL && (*reader)->starts_line(line, after_damage) &&
		    strcmp((*reader)->name, own_name) != 0)
			return true;
	return false;
}
