#include "analysis/scores.h"

#include "replay/players.h"

void pdn_count_scores(struct pdn_scores *scores, const struct pdn_replay *replay)
{
	const enum pdn_result result = pdn_game_result(replay->game);
	const unsigned winner = pdn_winner(replay);

	scores->games++;
	scores->plies += replay->plies;
	scores->draws += result == PDN_DRAW || result == PDN_PLUS_DRAW;
	if (winner != PDN_NO_SIDE)
		scores->wins[winner]++;
}

bool pdn_score_percent(const struct pdn_scores *scores, unsigned side, uint64_t *percent)
{
	const uint64_t decided = scores->wins[0] + scores->wins[1] + scores->draws;

	if (decided == 0)
		return false;
	*percent = ((2 * scores->wins[side] + scores->draws) * 100 + decided) / (2 * decided);
	return true;
}
