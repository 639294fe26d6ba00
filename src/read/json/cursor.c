/*
 * Walks through a stream of JSON and counts its lines and columns. The caller takes the brackets
 * and commas of the outer lists itself, and has Jansson read one small value at a time. So a file
 * of any size needs little memory, and every value has a place for messages.
 */
#include "read/json/json.h"

#include <errno.h>

enum {
	/* The largest text of a game, with every byte written as an escape such as \u001a. */
	VALUE_BYTES_MAX = 6 * PDN_GAME_BYTES_MAX + PDN_JSON_SHOWS,
	/* Values are small, and what Jansson takes beyond one is copied in vain. */
	PIECE_MAX = 128,
};

void pdn_json_commit(struct pdn_json_cursor *cursor)
{
	pdn_stream_consume(cursor->stream, cursor->batch, cursor->used);
	cursor->used = 0;
}

static struct pdn_text text_from(struct pdn_json_cursor *cursor, size_t offset)
{
	struct pdn_stream *const stream = cursor->stream;

	if (stream->carry.length - offset < 2 * (size_t)PDN_JSON_SHOWS &&
	    !pdn_stream_fill(stream, &stream->carry, offset + PDN_BATCH_SIZE)) {
		cursor->batch->arena.failed = true;
		return pdn_text_of("");
	}
	return pdn_text_after(pdn_buffer_text(&stream->carry), offset);
}

struct pdn_text pdn_json_ahead(struct pdn_json_cursor *cursor)
{
	if (cursor->used >= PDN_BATCH_SIZE)
		pdn_json_commit(cursor);
	return text_from(cursor, cursor->used);
}

void pdn_json_pass(struct pdn_json_cursor *cursor, size_t count)
{
	const char *const bytes = cursor->stream->carry.data + cursor->used;

	for (size_t i = 0; i < count; i++) {
		cursor->line += bytes[i] == '\n';
		cursor->column =
			bytes[i] == '\n' ? 1 : cursor->column + ((bytes[i] & 0xC0) != 0x80);
	}
	cursor->used += count;
	cursor->batch->streamed += count;
}

struct pdn_text pdn_json_next(struct pdn_json_cursor *cursor)
{
	for (;;) {
		const struct pdn_text text = pdn_json_ahead(cursor);
		const size_t blank = text.length - pdn_text_trim_start(text).length;

		if (blank == 0)
			return text;
		pdn_json_pass(cursor, blank);
	}
}

bool pdn_json_take(struct pdn_json_cursor *cursor, char sign)
{
	const struct pdn_text text = pdn_json_next(cursor);
	const bool found = text.length > 0 && text.at[0] == sign;

	if (found)
		pdn_json_pass(cursor, 1);
	return found;
}

/* Jansson calls this for more text. */
static size_t give(void *bytes, size_t size, void *context)
{
	struct pdn_json_cursor *const cursor = context;
	const struct pdn_text text = text_from(cursor, cursor->used + cursor->given);
	const size_t wanted = size < PIECE_MAX ? size : PIECE_MAX;
	const size_t count = text.length < wanted ? text.length : wanted;

	cursor->too_large = cursor->given > VALUE_BYTES_MAX;
	if (cursor->too_large)
		return 0;
	memcpy(bytes, text.at, count);
	cursor->given += count;
	return count;
}

json_t *pdn_json_value(struct pdn_json_cursor *cursor)
{
	pdn_json_next(cursor);
	cursor->given = 0;
	errno = 0;

	json_t *const value = json_load_callback(give, cursor,
						 JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK |
							 JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES,
						 &cursor->error);

	/* Jansson reports most lacks of memory as bad syntax. */
	if (value != NULL)
		pdn_json_pass(cursor, (size_t)cursor->error.position);
	else if (errno == ENOMEM)
		cursor->batch->arena.failed = true;
	return value;
}
