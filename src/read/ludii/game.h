/* The lines of one of Ludii's trials, and the game that is made of them. */
#ifndef PDN_READ_LUDII_GAME_H
#define PDN_READ_LUDII_GAME_H

#include "read/stream.h"

enum pdn_ludii_kind {
	PDN_LUDII_GAME,
	PDN_LUDII_OPTION,
	PDN_LUDII_MOVE,
	PDN_LUDII_SET_UP_COUNT,
	PDN_LUDII_WINNER,
	PDN_LUDII_END_TYPE,
	PDN_LUDII_CLOSING, /* a line that Ludii writes after the result */
	PDN_LUDII_VERSION, /* the very last */
	PDN_LUDII_ASIDE,   /* says nothing of the play */
	PDN_LUDII_FILLER,  /* empty, or about the moves that were possible */
	PDN_LUDII_SUSPECT, /* unknown, and may be a move */
	PDN_LUDII_STRAY,   /* unknown */
	PDN_LUDII_FOREIGN, /* starts another format */
};

struct pdn_ludii_line {
	struct pdn_text text; /* trimmed */
	struct pdn_place place;
	enum pdn_ludii_kind kind;
};

/* The lines of one trial. The first names the game, and none is filler. */
struct pdn_ludii_trial {
	PDN_VECTOR(struct pdn_ludii_line);
	struct pdn_place end; /* of the last line, filler included */
};

/* Fills the game that the builder has started. The stream gives the variants. */
void pdn_ludii_read_game(const struct pdn_ludii_trial *trial, const struct pdn_stream *stream,
			 struct pdn_builder *builder);

/*
 * Warns of the options in a game's LudiiOptions tag that are not the defaults of the variant, which
 * may be null. It reads only the tag, so what was written of a trial gets the same warning.
 */
void pdn_ludii_report_options(struct pdn_game *game, const struct pdn_variant *variant,
			      struct pdn_arena *arena);

#endif
