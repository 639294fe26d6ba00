/* Results, in which the first number belongs to the side that begins the variant. */
#ifndef PDN_RECORD_RESULT_H
#define PDN_RECORD_RESULT_H

#include "record/game.h"

enum pdn_result {
	PDN_NO_RESULT,
	PDN_FIRST_WINS,
	PDN_SECOND_WINS,
	PDN_DRAW,
	PDN_BOTH_LOSE,
	PDN_PLUS_DRAW, /* a draw with an advantage, as in 1+ - 1- */
	PDN_OTHER_RESULT,
};

enum pdn_result pdn_result_of(struct pdn_text text);

/* The result of a forfeit, such as 2-0R, 1-0F or +/-. Any other text is PDN_OTHER_RESULT. */
enum pdn_result pdn_forfeit_result(struct pdn_text text);

/* Reads two scores, as in 4-6, 1.5-0.5, 1 1/2 - 1/2 or 2-0R: whole or half points below 1,000. */
bool pdn_written_scores(struct pdn_text text, uint32_t half_points[2]);

/* Of the Result tag, or else of the terminator. */
struct pdn_text pdn_game_result_text(const struct pdn_game *game);
enum pdn_result pdn_game_result(const struct pdn_game *game);

static inline bool pdn_is_forfeit(const struct pdn_game *game)
{
	return pdn_forfeit_result(pdn_game_result_text(game)) != PDN_OTHER_RESULT;
}

/* As pdn_game_result, but a forfeit counts as the result that it awards. */
static inline enum pdn_result pdn_awarded_result(const struct pdn_game *game)
{
	const enum pdn_result forfeit = pdn_forfeit_result(pdn_game_result_text(game));

	return forfeit != PDN_OTHER_RESULT ? forfeit : pdn_game_result(game);
}

/* Whether the Result tag and the terminator both say something, and not the same. */
bool pdn_results_differ(const struct pdn_game *game);

/* The standard's spelling on either scale; null for the results that it has none for. */
const char *pdn_result_spelling(enum pdn_result result, bool two_points);

/* Whether the reading grammar has the text as a terminator. */
bool pdn_is_standard_result(struct pdn_text text);

#endif
