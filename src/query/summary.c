#include "query/summary.h"

static uint32_t day_number(struct pdn_date date)
{
	return date.year * 10000U + date.month * 100U + date.day;
}

static void note_date(struct pdn_summary *summary, const struct pdn_game *game)
{
	struct pdn_date date;

	if (!pdn_date_known(pdn_game_date(game), &date))
		return;
	date = pdn_date_under(date, game->date_order);
	for (size_t i = 0; i < 2; i++, date = pdn_date_turned(date)) {
		if (summary->first_date[i].year == 0 ||
		    day_number(date) < day_number(summary->first_date[i]))
			summary->first_date[i] = date;
		if (day_number(date) > day_number(summary->last_date[i]))
			summary->last_date[i] = date;
	}
}

static void note_doubt(struct pdn_summary *summary, const struct pdn_date dates[2])
{
	if (day_number(dates[0]) != day_number(dates[1]))
		summary->doubt = dates[0].two_ways ? dates[0] : pdn_date_turned(dates[1]);
}

bool pdn_summary_add(struct pdn_summary *summary, const struct pdn_replay *replay)
{
	pdn_count_scores(&summary->scores, replay);
	summary->invalid += pdn_is_invalid(replay);
	summary->incomplete += pdn_status_of(replay) == PDN_INCOMPLETE;
	note_date(summary, replay->game);
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(replay, side);

		if (!pdn_is_unknown(name) &&
		    !pdn_groups_count(&summary->players, name, PDN_GROUP_PLAYERS, replay))
			return false;
	}
	return pdn_groups_count_variant(&summary->variants, replay);
}

void pdn_summary_finish(struct pdn_summary *summary)
{
	note_doubt(summary, summary->last_date);
	note_doubt(summary, summary->first_date);
	pdn_groups_order(&summary->variants);
	pdn_groups_order(&summary->players);
}

void pdn_summary_free(struct pdn_summary *summary)
{
	pdn_groups_free(&summary->variants);
	pdn_groups_free(&summary->players);
}
