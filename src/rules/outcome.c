#include "rules/outcome.h"

#include "rules/rulefile/ending.h"

struct pdn_outcome pdn_stuck(unsigned side, bool wins, enum pdn_reason reason)
{
	struct pdn_outcome outcome = pdn_won(wins ? side : pdn_opponent(side), reason);

	outcome.winner_is_stuck = wins;
	return outcome;
}

struct pdn_outcome pdn_outcome_stuck_as(const struct pdn_position *position, bool wins)
{
	return pdn_stuck(position->turn, wins,
			 pdn_men_of(position, position->turn) > 0 ? PDN_NO_MOVES : PDN_NO_PIECES);
}

const char *pdn_state_name(struct pdn_outcome outcome)
{
	static const char *const names[] = {"ongoing", "won", "drawn"};

	return names[outcome.state];
}

const char *pdn_reason_name(struct pdn_outcome outcome)
{
	static const char *const names[] = {
		[PDN_NO_REASON] = "",
		[PDN_NO_PIECES] = "no-pieces",
		[PDN_NO_MOVES] = "no-moves",
		[PDN_CROWNED] = "crowned",
		[PDN_TOO_FEW_PIECES] = "too-few-pieces",
		[PDN_NO_KINGS] = "no-kings",
		[PDN_SEPARATED] = "separated",
		[PDN_THREE] = "three",
		[PDN_GOAL] = "goal",
		[PDN_BOTH_STUCK] = "both-stuck",
		[PDN_NO_SAFE_MOVE] = "no-safe-move",
		[PDN_REPETITION] = "repetition",
		[PDN_NO_PROGRESS] = "no-progress",
		[PDN_ENDING_LIMIT] = "ending-limit",
	};

	return names[outcome.reason];
}

void pdn_put_reason(struct pdn_buffer *out, const struct pdn_variant *variant,
		    struct pdn_outcome outcome)
{
	const char *const winner = variant->side_name[outcome.winner];
	const char *const loser = variant->side_name[pdn_opponent(outcome.winner)];
	const char *const stuck = outcome.winner_is_stuck ? winner : loser;

	switch ((enum pdn_reason)outcome.reason) {
	case PDN_NO_PIECES:
		pdn_putf(out, "no piece left for %s", stuck);
		break;
	case PDN_NO_MOVES:
		pdn_putf(out, "no move left for %s", stuck);
		break;
	case PDN_CROWNED:
		pdn_put_string(out, "the first king");
		break;
	case PDN_TOO_FEW_PIECES:
		pdn_putf(out, "too few pieces left for %s", loser);
		break;
	case PDN_NO_KINGS:
		pdn_putf(out, "no king left for %s", loser);
		break;
	case PDN_SEPARATED:
		pdn_put_string(out, "the sides stand on different colours");
		break;
	case PDN_THREE:
		pdn_put_string(out, "three in a row");
		break;
	case PDN_GOAL:
		pdn_put_string(out, "the goal is reached");
		break;
	case PDN_BOTH_STUCK:
		pdn_put_string(out, "neither side can move");
		break;
	case PDN_NO_SAFE_MOVE:
		pdn_putf(out, "no safe move for %s", loser);
		break;
	case PDN_REPETITION:
		pdn_putf(out, "repetition, the same position %u times", variant->draw_repetition);
		break;
	case PDN_NO_PROGRESS:
		pdn_putf(out, "%u plies without progress", variant->draw_quiet_plies);
		break;
	case PDN_ENDING_LIMIT:
		pdn_ending_describe(out, &variant->ending[outcome.ending]);
		break;
	case PDN_NO_REASON:
		break;
	}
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
