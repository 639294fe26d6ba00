/*
 * Codes how a move is written. A shape is its text with a mark in place of each square, so that
 * 32x23x14 has the shape NxNxN.
 */
#ifndef PDN_PDZ_MODEL_SPELLING_H
#define PDN_PDZ_MODEL_SPELLING_H

#include "pdz/model/lexicon.h"
#include "pdz/model/view.h"

enum pdz_mark {
	PDZ_MARK_NUMBER = 'N',
	PDZ_MARK_PADDED = 'P', /* a number of two digits */
	PDZ_MARK_LOWER = 'L',
	PDZ_MARK_UPPER = 'U',
	PDZ_MARK_NO_J = 'K', /* lower case, and the tenth file is k, as Russian usage has it */
};

enum { PDZ_STOPS_MAX = 48 };

/* The points that a move is written with. */
struct pdz_stops {
	unsigned count;
	uint8_t point[PDZ_STOPS_MAX];
};

/* The fewest that a move can be written with. */
void pdz_stops_of(const struct pdn_move *move, struct pdz_stops *stops);

/* Appends the text of one of the view's moves. Only an encoder's shape and stops are read. */
void pdz_code_spelling(struct pdz_lexicon *lexicon, const struct pdz_view *view,
		       const struct pdn_move *move, struct pdn_text shape,
		       const struct pdz_stops *stops, struct pdn_buffer *out);

static inline bool pdz_is_mark(char c)
{
	return c == PDZ_MARK_NUMBER || c == PDZ_MARK_PADDED || c == PDZ_MARK_LOWER ||
	       c == PDZ_MARK_UPPER || c == PDZ_MARK_NO_J;
}

/* Writes at most three bytes, the name of a point as a mark has it, and returns the end. */
char *pdz_spell_stop(char *out, const struct pdn_board *board, char mark, unsigned point);

/* A guess at every point on which one of the view's moves lands. It may be empty. */
struct pdz_stops pdz_likely_route(const struct pdz_view *view, const struct pdn_move *move);

#endif
