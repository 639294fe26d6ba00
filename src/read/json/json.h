/* What the files of the JSON reader share. */
#ifndef PDN_READ_JSON_JSON_H
#define PDN_READ_JSON_JSON_H

#include "read/element.h"
#include "read/stream.h"

#include <jansson.h>

/* In shape.c. */

/* A text should be this long, or all that is left, for the answers to be sure. */
enum { PDN_JSON_SHOWS = 4096 };

/* Whether an object starts here whose first key is among the '|'-separated ones. */
bool pdn_json_opens_with(struct pdn_text text, const char *keys);

/* Whether an object with a list of tags or moves starts here, or a list of such objects. */
bool pdn_json_starts_games(struct pdn_text text);

/* Whether games start here, or JSON of another kind that no PDN follows. */
bool pdn_json_starts(struct pdn_text text);

/* In cursor.c. */

/* Zero it and set stream, line and column; set batch before each use. */
struct pdn_json_cursor {
	struct pdn_stream *stream;
	struct pdn_batch *batch;
	size_t used;  /* of the stream's carry */
	size_t given; /* bytes after those that Jansson has had, for the value in hand */
	uint64_t line;
	uint32_t column;

	bool too_large; /* the last value failed for its size, and not for the error */
	json_error_t error;
};

/* What lies ahead: enough to show its shape, and empty at the end. Valid until the next call. */
struct pdn_text pdn_json_ahead(struct pdn_json_cursor *cursor);

/* Passes white space, and returns what lies ahead. */
struct pdn_text pdn_json_next(struct pdn_json_cursor *cursor);

void pdn_json_pass(struct pdn_json_cursor *cursor, size_t count);

/* Passes white space, and then the sign if it is there. */
bool pdn_json_take(struct pdn_json_cursor *cursor, char sign);

/* Reads a value, which the caller owns. If there is none, the cursor stays at its start. */
json_t *pdn_json_value(struct pdn_json_cursor *cursor);

/* Drops from the stream what has been passed. */
void pdn_json_commit(struct pdn_json_cursor *cursor);

/* In game.c. */

/* The keys of a game. No object inside one has any of them. */
#define PDN_JSON_GAME_KEYS "tags|moves|variant|detected|guessed"

enum pdn_json_outcome {
	PDN_JSON_GAME,
	PDN_JSON_NO_GAME, /* an object with no list of tags or moves */
	PDN_JSON_DAMAGED, /* the cursor is left inside it, or at the game that cut it short */
};

/* Reads the object at the cursor into the builder, whose game the caller may then finish. */
enum pdn_json_outcome pdn_json_read_game(struct pdn_json_cursor *cursor,
					 struct pdn_element_reader *game);

#endif
