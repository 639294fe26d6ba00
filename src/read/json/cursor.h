/* A place in a stream of JSON, from which Jansson reads one value at a time. */
#ifndef PDN_READ_JSON_CURSOR_H
#define PDN_READ_JSON_CURSOR_H

#include "read/stream.h"

#include <jansson.h>

/* Zero it and set stream, line and column; set batch before each use. */
struct pdn_json_cursor {
	struct pdn_stream *stream;
	struct pdn_batch *batch;
	size_t used; /* of the stream's carry */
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

#endif
