/* The ways in which a record may be a copy of another. */
#ifndef PDN_ANALYSIS_LIKENESS_H
#define PDN_ANALYSIS_LIKENESS_H

enum pdn_likeness {
	PDN_TRUNCATED,	 /* its moves are the first of the other's */
	PDN_TRANSPOSED,	 /* it reaches the same end by as many plies */
	PDN_OTHER_NAMES, /* it has the same moves, whoever is said to have played them */
	PDN_EXACT,	 /* it has the same moves and players; those before it are near copies */
};

/* In that order, for pdn_text_choice. */
#define PDN_NEAR_WORDS "truncated|transposed|names"
#define PDN_LIKENESS_WORDS PDN_NEAR_WORDS "|exact"

/* Shorter games are too often alike by chance. */
enum { PDN_NEAR_PLIES_LEAST = 20, PDN_OTHER_NAMES_PLIES_LEAST = 40 };

#endif
