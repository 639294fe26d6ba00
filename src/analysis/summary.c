#include "analysis/summary.h"

static uint32_t day_number(struct pdn_date date)
{
	return date.year * 10000U + date.month * 100U + date.day;
}

static void note_date(struct pdn_summary *summary, const struct pdn_game *game)
{
	struct pdn_date date;

	if (!pdn_date_known(pdn_game_value(game, PDN_TAG_DATE), &date))
		return;
	if (summary->first_date.year == 0 || day_number(date) < day_number(summary->first_date))
		summary->first_date = date;
	if (day_number(date) > day_number(summary->last_date))
		summary->last_date = date;
}

bool pdn_summary_add(struct pdn_summary *summary, const struct pdn_replay *replay)
{
	pdn_count_scores(&summary->scores, replay);
	summary->invalid += pdn_is_invalid(replay);
	note_date(summary, replay->game);
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_text name = pdn_player(replay, side);

		if (!pdn_is_unknown(name) &&
		    !pdn_groups_count(&summary->players, name, true, replay))
			return false;
	}
	return pdn_groups_count_variant(&summary->variants, replay);
}

void pdn_summary_finish(struct pdn_summary *summary)
{
	pdn_groups_order(&summary->variants);
	pdn_groups_order(&summary->players);
}

void pdn_summary_free(struct pdn_summary *summary)
{
	pdn_groups_free(&summary->variants);
	pdn_groups_free(&summary->players);
}
