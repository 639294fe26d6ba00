/* Finds rules under which a game replays. A wrong answer costs space and nothing else. */
#ifndef PDN_PDZ_ENCODE_SURVEY_H
#define PDN_PDZ_ENCODE_SURVEY_H

#include "pdz/encode/encode.h"
#include "pdz/encode/scanner.h"

/* The tags that bear on a game's start. Each is empty if the game lacks it. */
struct pdn_header_clues {
	struct pdn_text fen;
	struct pdn_text game_type;
};

/* Zero it and set repertoire. */
struct pdn_survey {
	const struct pdn_repertoire *repertoire;
	struct pdn_buffer rules[PDN_GRIDS_MAX + 1]; /* of each grid, and of one more */
	struct pdn_variant form;
	struct pdn_variant best;
	struct pdn_moves moves;
	uint64_t effort; /* of all its listings */
};

void pdn_survey_free(struct pdn_survey *survey);

/* Lists the moves of a position in the survey's own list. Fails if they are too many or too hard.
 */
bool pdn_survey_moves(struct pdn_survey *survey, const struct pdn_variant *variant,
		      const struct pdn_position *position);

/* The position of a FEN, if a set-up can hold it. */
bool pdn_survey_fen(const struct pdn_variant *variant, struct pdn_text text,
		    const struct pdn_position *now, struct pdn_position *position);

/*
 * Chooses the set-up for the game whose moves the scanner is about to read. Fails if no rules
 * will do. The text of new rules lives as long as the survey.
 */
bool pdn_survey_game(struct pdn_survey *survey, const struct pdn_rule_book *book,
		     struct pdn_scanner scanner, const struct pdn_header_clues *clues,
		     struct pdn_setup *setup);

/* The points of a piece that looks like a move, if the board has them all. */
bool pdn_piece_stops(const struct pdn_board *board, const struct pdn_piece_of_text *piece,
		     struct pdn_stops *stops);

/* Whether a move can be written with these stops. */
bool pdn_stops_fit(const struct pdn_stops *stops, const struct pdn_move *move);

#endif
