/* What the files of the reader of Ludii's trials share. */
#ifndef PDN_READ_LUDII_LUDII_H
#define PDN_READ_LUDII_LUDII_H

#include "read/stream.h"

/* In turn.c. */

/* What follows the first equals sign of a line, trimmed. */
static inline struct pdn_text pdn_ludii_value(struct pdn_text line)
{
	pdn_text_cut(&line, '=');
	return pdn_text_trim(line);
}

enum pdn_ludii_deed {
	PDN_LUDII_ADDS,
	PDN_LUDII_MOVES,
	PDN_LUDII_JUMPS, /* moves, and removes the victim */
	PDN_LUDII_REMOVES,
	PDN_LUDII_PASSES,
	PDN_LUDII_FORFEITS,
};

/* A number that is not given is -1. */
struct pdn_ludii_move {
	enum pdn_ludii_deed deed;
	int32_t mover; /* zero in the set-up */
	int32_t from;
	int32_t to;
	int32_t victim;
	int32_t what;  /* the kind of piece that is added */
	int32_t count; /* of the pieces that are added */
	bool to_cell;  /* they go to a cell, as a hand is */
	int32_t next_player;
};

/* Reads a trimmed line. Fails with the cause if it is damaged, or does what our games do not. */
bool pdn_ludii_read_move(struct pdn_text line, struct pdn_ludii_move *move,
			 struct pdn_error *error);

/* Set the variant and zero the rest. */
struct pdn_ludii_set_up {
	const struct pdn_variant *variant;
	uint32_t lines;

	/* Ludii numbers kinds of piece, and the set-up does not say whose they are. */
	struct pdn_ludii_pieces {
		int32_t what; /* zero if there is no such kind */
		struct pdn_bits points;
		int32_t hand_site;
		uint8_t hand;
	} pieces[2];

	/* Set by pdn_ludii_start_play. Player 1 is to move. */
	struct pdn_position start;
	int32_t hand_site[2]; /* by side; -1 for a side with no hand */
};

/* Takes a move of player 0, which adds pieces, or fails with the cause. */
bool pdn_ludii_set_up(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *move,
		      struct pdn_error *error);

/* Ends the set-up. The first move shows whose pieces are whose; it is null if there is none. */
void pdn_ludii_start_play(struct pdn_ludii_set_up *set_up, const struct pdn_ludii_move *first);

/* Our side for player 1 or 2, once play has started. */
static inline unsigned pdn_ludii_side(const struct pdn_ludii_set_up *set_up, int32_t player)
{
	return player == 1 ? set_up->start.turn : pdn_opponent(set_up->start.turn);
}

/* Set the first three members and zero the rest. */
struct pdn_ludii_turns {
	struct pdn_builder *builder;
	const struct pdn_ludii_set_up *set_up;
	uint32_t turn; /* 0 and 1 for the two halves of move 1, 2 and 3 for move 2, and so on */

	bool begun;		    /* a move has been written */
	struct pdn_ludii_move last; /* its mover is zero before the first */
	/* The turn that is being put together. */
	bool open;
	struct pdn_place place;
	struct pdn_path path; /* has no points for a pass */
	struct pdn_bits taken;
};

/* Takes a player's line, and may write the turn before it. Fails with the cause. */
bool pdn_ludii_take_move(struct pdn_ludii_turns *turns, const struct pdn_ludii_move *move,
			 struct pdn_place place, struct pdn_error *error);

/* Whether a turn is open, and its last line says that the player goes on. */
static inline bool pdn_ludii_turn_goes_on(const struct pdn_ludii_turns *turns)
{
	return turns->open && turns->last.next_player == turns->last.mover;
}

/* Writes the turn that is open, if any. */
void pdn_ludii_end_turn(struct pdn_ludii_turns *turns);

/* In game.c. */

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
