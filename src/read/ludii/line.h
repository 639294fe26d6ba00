/* The kinds of line in a trial of Ludii, and so where one starts and ends. */
#ifndef PDN_READ_LUDII_LINE_H
#define PDN_READ_LUDII_LINE_H

#include "read/stream.h"

/* What starts a trial. */
#define PDN_LUDII_GAME_KEY "game="

enum pdn_ludii_kind {
	PDN_LUDII_GAME,
	PDN_LUDII_OPTION,
	PDN_LUDII_MOVE,
	PDN_LUDII_SET_UP_COUNT,
	PDN_LUDII_WINNER,
	PDN_LUDII_END_TYPE,
	PDN_LUDII_CLOSING, /* one of those that Ludii writes after the result */
	PDN_LUDII_VERSION, /* the very last */
	PDN_LUDII_ASIDE,   /* says nothing of the play */
	PDN_LUDII_FILLER,  /* empty, or about the moves that were possible */
	PDN_LUDII_SUSPECT, /* unknown, and may be a move */
	PDN_LUDII_STRAY,   /* unknown */
	PDN_LUDII_FOREIGN, /* starts another format */
};

/* The part of a trial that the next line is in. Zero it at the start of a trial. */
struct pdn_ludii_section {
	bool in_options;
	bool in_legal_moves;
	bool closed;
};

struct pdn_ludii_end_search {
	size_t at;
	size_t line; /* where the line in hand starts */
	bool begun;
	struct pdn_ludii_section section;
};

/* Members of the reader. */
bool pdn_ludii_shows_games(struct pdn_text text);
bool pdn_ludii_starts(struct pdn_text text);
bool pdn_ludii_starts_line(struct pdn_text line, bool after_damage);
enum pdn_answer pdn_ludii_starts_live(struct pdn_text text, bool follows_own);
size_t pdn_ludii_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text);

/* A line without the space and the byte-order mark round it. */
struct pdn_text pdn_ludii_trim(struct pdn_text line);

/* The length of a line, less any file that was joined to it for want of a line end. */
size_t pdn_ludii_own_length(struct pdn_text line);

/* Of a trimmed line. Moves the section on. */
enum pdn_ludii_kind pdn_ludii_kind_of(const struct pdn_stream *stream,
				      struct pdn_ludii_section *section, struct pdn_text line);

/* What follows the first equals sign, trimmed. */
struct pdn_text pdn_ludii_value(struct pdn_text line);

#endif
