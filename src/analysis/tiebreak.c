#include "analysis/tiebreak.h"

/* Values are in hundredths. */
enum { WHOLE = 100, HALF = 50, QUARTER = 25, RATING_FOR_WIN = 500 };

static struct pdn_standing *row_at(struct pdn_standings *standings, size_t row)
{
	return standings->players.map.items[row].value;
}

uint64_t pdn_pairs_met(struct pdn_standings *standings, size_t first, size_t end)
{
	uint64_t pairs = 0;

	for (size_t row = first; row < end; row++)
		row_at(standings, row)->met_by = SIZE_MAX;
	for (size_t row = first; row < end; row++) {
		for (const struct pdn_played *game = row_at(standings, row)->first; game != NULL;
		     game = game->next) {
			struct pdn_standing *const other = game->opponent;

			if (other != NULL && other->row > row && other->row < end) {
				pairs += other->met_by != row;
				other->met_by = row;
			}
		}
	}
	return pairs;
}

static uint64_t direct(const struct pdn_standing *player)
{
	uint64_t sum = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next)
		if (game->opponent != NULL && game->opponent != player &&
		    game->opponent->rank == player->rank)
			sum += game->half_points;
	return HALF * sum;
}

static uint64_t berger(const struct pdn_standing *player)
{
	uint64_t sum = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next)
		if (game->opponent != NULL)
			sum += game->half_points * game->opponent->half_points;
	return QUARTER * sum;
}

/* Drops none of the totals, the lowest, or the lowest and the highest. */
static uint64_t solkoff(const struct pdn_standing *player, unsigned dropped)
{
	uint64_t sum = 0;
	uint64_t count = 0;
	uint64_t lowest = UINT64_MAX;
	uint64_t highest = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next) {
		if (game->opponent == NULL)
			continue;

		const uint64_t total = game->opponent->half_points;

		sum += total;
		count++;
		lowest = total < lowest ? total : lowest;
		highest = total > highest ? total : highest;
	}
	if (count <= dropped)
		return 0;
	return HALF * (sum - (dropped > 0 ? lowest : 0) - (dropped > 1 ? highest : 0));
}

/* The mean over the rated opponents, each taken as higher after a win and lower after a loss. */
static uint64_t mean_rating(const struct pdn_standing *player, int64_t for_win)
{
	int64_t sum = 0;
	int64_t count = 0;

	for (const struct pdn_played *game = player->first; game != NULL; game = game->next) {
		if (game->opponent == NULL || game->opponent->rating == 0)
			continue;
		sum += game->opponent_rating != 0 ? game->opponent_rating : game->opponent->rating;
		sum += for_win * (game->won - game->lost);
		count++;
	}
	return count > 0 && sum > 0 ? WHOLE * (uint64_t)((2 * sum + count) / (2 * count)) : 0;
}

static uint64_t value_of(const struct pdn_standing *player, enum pdn_tiebreak kind)
{
	switch (kind) {
	case PDN_BY_WINS:
		return WHOLE * player->won;
	case PDN_BY_DIRECT:
		return direct(player);
	case PDN_BY_BERGER:
		return berger(player);
	case PDN_BY_SOLKOFF:
		return solkoff(player, 0);
	case PDN_BY_SOLKOFF_TRUNCATED:
		return solkoff(player, 1);
	case PDN_BY_SOLKOFF_MEDIAN:
		return solkoff(player, 2);
	case PDN_BY_RATING:
		return mean_rating(player, 0);
	default:
		return mean_rating(player, RATING_FOR_WIN);
	}
}

void pdn_work_out_tiebreak(struct pdn_standings *standings, size_t index)
{
	const enum pdn_tiebreak kind = standings->tiebreaks[index];
	const size_t count = pdn_group_count(&standings->players);

	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && row_at(standings, end)->rank == first + 1)
			end++;
		if (kind == PDN_BY_DIRECT &&
		    pdn_pairs_met(standings, first, end) < pdn_pairs_among(end - first))
			continue;
		for (size_t row = first; row < end; row++)
			row_at(standings, row)->tiebreak[index] =
				value_of(row_at(standings, row), kind);
	}
}
