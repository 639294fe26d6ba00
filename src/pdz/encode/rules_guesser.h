/* Finds rules under which a game replays. A wrong answer costs space and nothing else. */
#ifndef PDN_PDZ_ENCODE_RULES_GUESSER_H
#define PDN_PDZ_ENCODE_RULES_GUESSER_H

#include "base/vector.h"
#include "pdz/encode/encode.h"
#include "pdz/encode/lexer.h"

/* The tags that bear on a game's start. Each is empty if the game lacks it. */
struct pdz_header_clues {
	struct pdn_text fen;
	struct pdn_text game_type;
};

/* Whether the format can express the rules of a variant. */
enum pdz_fitness { PDZ_FITNESS_UNKNOWN, PDZ_FIT, PDZ_UNFIT };

/* Zero it and set candidates, which it borrows. */
struct pdz_rules_guesser {
	const struct pdz_candidate_variants *candidates;
	struct pdn_buffer rules[PDZ_GRIDS_MAX + 1]; /* of each grid, and of one more */
	PDN_VECTOR(enum pdz_fitness) fitness;	    /* of the named candidate, then of each other */
	struct pdn_variant form;
	struct pdn_variant best;
	struct pdn_moves moves;
	uint64_t effort; /* of all its listings */
};

void pdz_guesser_free(struct pdz_rules_guesser *guesser);

/* Lists the moves of a position in guesser->moves. Fails if the list is incomplete. */
bool pdz_guesser_moves(struct pdz_rules_guesser *guesser, const struct pdn_variant *variant,
		       const struct pdn_position *position);

/* The position of a FEN, if a set-up can hold it. */
bool pdz_guess_position(const struct pdn_variant *variant, struct pdn_text text,
			const struct pdn_position *now, struct pdn_position *position);

/*
 * Chooses the set-up for the game whose moves the lexer is about to read. Fails if no rules
 * will do. The text of new rules lives as long as the guesser.
 */
bool pdz_guess_setup(struct pdz_rules_guesser *guesser, const struct pdz_rule_book *book,
		     struct pdz_lexer lexer, const struct pdz_header_clues *clues,
		     struct pdz_setup *setup);

/* The points of a piece that looks like a move, if the board has them all. */
bool pdz_piece_stops(const struct pdn_board *board, const struct pdz_piece_of_text *piece,
		     struct pdz_stops *stops);

/* Whether a move can be written with these stops. */
bool pdz_stops_fit(const struct pdz_stops *stops, const struct pdn_move *move);

#endif
