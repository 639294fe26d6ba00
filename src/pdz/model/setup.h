/* Codes the rules and the position from which play goes on. */
#ifndef PDN_PDZ_MODEL_SETUP_H
#define PDN_PDZ_MODEL_SETUP_H

#include "pdz/model/lexicon.h"
#include "pdz/model/view.h"

/* Part of the format. */
enum { PDZ_GRIDS_MAX = 64 };

struct pdz_setup {
	unsigned grid;	       /* the number of grids so far, for a new one */
	struct pdn_text rules; /* of a new one */
	struct pdn_position position;
	bool resumes; /* the game goes on, with the same grid */
};

/* The rules that a block has stated. Zeroed, it is ready. */
struct pdz_rule_book {
	struct pdz_grid *grid[PDZ_GRIDS_MAX];
	struct pdn_position latest[PDZ_GRIDS_MAX]; /* the last start of a game without a FEN */
	unsigned count;
	unsigned current;
	bool failed; /* for want of memory */
	bool newer;  /* the block states rules that this version does not know */
};

void pdz_rule_book_free(struct pdz_rule_book *book);

/*
 * A decoder's setup is filled in, but for its rules. The position is predicted from the view or
 * from the latest FEN tag. Fails for one that cannot be played from.
 */
bool pdz_code_setup(struct pdz_rule_book *book, struct pdz_lexicon *lexicon,
		    const struct pdz_view *view, struct pdz_word fen, struct pdz_setup *setup);

/* Adds a grid to a book that has room. Unknown rules count as newer only if they are trusted. */
bool pdz_rule_book_add(struct pdz_rule_book *book, struct pdn_text rules, bool trusted);

void pdz_set_content(struct pdn_position *position, unsigned point, unsigned content);
struct pdn_position pdz_guess_from_fen(const struct pdn_board *board, struct pdn_text fen);

/* Zero for equal positions, and otherwise one more than the places in which they differ. */
unsigned pdz_distance(const struct pdz_grid *grid, const struct pdn_position *a,
		      const struct pdn_position *b);

#endif
