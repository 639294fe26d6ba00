/* The names and words for the ways in which a game can end. */
#include "rules/outcome.h"

#include "rules/piece.h"
#include "rules/rulefile/ending.h"

struct pdn_outcome pdn_stuck(unsigned side, bool wins, enum pdn_reason reason)
{
	struct pdn_outcome outcome = pdn_won(wins ? side : pdn_opponent(side), reason);

	outcome.winner_is_stuck = wins;
	return outcome;
}

struct pdn_outcome pdn_outcome_stuck(const struct pdn_position *position, bool wins)
{
	return pdn_stuck(position->turn, wins,
			 pdn_men_of(position, position->turn) > 0 ? PDN_NO_MOVES : PDN_NO_PIECES);
}

const char *pdn_state_name(struct pdn_outcome outcome)
{
	static const char *const names[] = {"ongoing", "won", "drawn"};

	return names[outcome.state];
}

static const struct {
	const char *name;
	const char *words; /* null if they are made from the variant's rules */
	bool names_side;   /* the words go on with the side that they are about */
} reasons[] = {
	[PDN_NO_REASON] = {"", "", false},
	[PDN_NO_PIECES] = {"no-pieces", "no piece left for ", true},
	[PDN_NO_MOVES] = {"no-moves", "no move left for ", true},
	[PDN_CROWNED] = {"crowned", "the first king", false},
	[PDN_TOO_FEW_PIECES] = {"too-few-pieces", "too few pieces left for ", true},
	[PDN_NO_KINGS] = {"no-kings", "no king left for ", true},
	[PDN_SEPARATED] = {"separated", "the sides stand on different colours", false},
	[PDN_THREE] = {"three", "three in a row", false},
	[PDN_GOAL] = {"goal", "the goal is reached", false},
	[PDN_BOTH_STUCK] = {"both-stuck", "neither side can move", false},
	[PDN_NO_SAFE_MOVE] = {"no-safe-move", "no safe move for ", true},
	[PDN_REPETITION] = {"repetition", NULL, false},
	[PDN_NO_PROGRESS] = {"no-progress", NULL, false},
	[PDN_ENDING_LIMIT] = {"ending-limit", NULL, false},
};

const char *pdn_reason_name(struct pdn_outcome outcome)
{
	return reasons[outcome.reason].name;
}

/* "Too few" would puzzle a reader who sees many. What was taken is known if there is one start. */
static void put_losses(struct pdn_buffer *out, const struct pdn_variant *variant, unsigned side,
		       unsigned left)
{
	const unsigned at_start = pdn_men_of(&variant->start[0].position, side);
	const bool tells_taken = variant->start_count == 1 && at_start > left + 1;

	pdn_put_string(out, tells_taken ? "" : "only ");
	pdn_put_piece_count(out, variant, side, tells_taken ? at_start - left : left);
	pdn_put_string(out, tells_taken ? " were taken" : " are left");
}

void pdn_put_reason(struct pdn_buffer *out, const struct pdn_variant *variant,
		    struct pdn_outcome outcome)
{
	const unsigned side =
		outcome.winner_is_stuck ? outcome.winner : pdn_opponent(outcome.winner);

	if (outcome.reason == PDN_TOO_FEW_PIECES && outcome.left > 2) {
		put_losses(out, variant, side, outcome.left);
		return;
	}
	if (outcome.reason == PDN_REPETITION)
		pdn_putf(out, "repetition, the same position %u times", variant->draw_repetition);
	else if (outcome.reason == PDN_NO_PROGRESS)
		pdn_putf(out, "%u plies without progress", variant->draw_quiet_plies);
	else if (outcome.reason == PDN_ENDING_LIMIT)
		pdn_ending_describe(out, &variant->ending[outcome.ending]);
	else
		pdn_put_string(out, reasons[outcome.reason].words);
	if (reasons[outcome.reason].names_side)
		pdn_put_string(out, variant->side_name[side]);
}

void pdn_put_outcome(struct pdn_buffer *out, const struct pdn_variant *variant,
		     struct pdn_outcome outcome)
{
	if (outcome.state == PDN_WON)
		pdn_putf(out, "a win for %s", variant->side_name[outcome.winner]);
	else
		pdn_put_string(out, "a draw");
	pdn_put_string(out, pdn_is_finished(outcome) ? " (" : " on claim (");
	pdn_put_reason(out, variant, outcome);
	pdn_put_char(out, ')');
}
