/*
 * Luck is a hash of the seed, the game's number and the ply, so a game is the same whichever thread
 * plays it. The search uses luck too, among equal moves, or it would go round the same circle.
 */
#include "search/player.h"

#include "replay/players.h"

static const char *const names[] = {"?", "pdn-play random", "pdn-play search"};

struct pdn_move pdn_choose_move(const struct pdn_match *match, struct pdn_search *search,
				const struct pdn_moment *moment, const struct pdn_moves *legal,
				uint64_t game, uint32_t plies)
{
	const uint64_t luck = pdn_hash(pdn_hash(pdn_hash(0, match->seed), game), plies);

	if (match->kind[moment->position.turn] == PDN_BY_SEARCH && plies >= match->random_plies &&
	    legal->count > 1)
		return pdn_search(search, &match->weights, moment, 1, luck).best;
	return legal->move[luck % legal->count];
}

void pdn_recall_opponent(struct pdn_match *match, const struct pdn_replay *game)
{
	for (unsigned side = 0; side < 2; side++)
		for (enum pdn_player_kind kind = PDN_AT_RANDOM; kind <= PDN_BY_SEARCH; kind++)
			if (pdn_text_is(pdn_player(game, side), names[kind]))
				match->kind[side] = kind;
	if (!pdn_match_has_human(match))
		match->kind[PDN_WHITE] = match->kind[PDN_BLACK] = PDN_HUMAN;
}

void pdn_name_programs(struct pdn_draft *draft, const struct pdn_match *match)
{
	for (unsigned side = 0; side < 2; side++)
		if (match->kind[side] != PDN_HUMAN)
			pdn_draft_set_tag(draft, side == PDN_WHITE ? "WhiteType" : "BlackType",
					  pdn_text_of("program"));
}

struct pdn_draft pdn_begin_game(const struct pdn_match *match, uint64_t game, const char *date,
				struct pdn_referee *referee)
{
	const struct pdn_variant *const form = match->weights.variant;
	const bool has_human = pdn_match_has_human(match);
	struct pdn_draft draft = pdn_draft_new(form, referee);

	pdn_draft_set_tag(&draft, "Event", pdn_text_of(has_human ? "?" : "Self-play"));
	if (date != NULL)
		pdn_draft_set_tag(&draft, "Date", pdn_text_of(date));
	if (!has_human)
		pdn_draft_set_number(&draft, "Round", game);
	pdn_draft_set_tag(&draft, "White", pdn_text_of(names[match->kind[PDN_WHITE]]));
	pdn_draft_set_tag(&draft, "Black", pdn_text_of(names[match->kind[PDN_BLACK]]));
	pdn_draft_set_result(&draft, pdn_going_on());
	pdn_name_programs(&draft, match);
	if (match->arrangement != NULL)
		pdn_draft_set_tag(&draft, "Arrangement", pdn_text_of(match->arrangement));
	else if (!pdn_position_equal(&match->start, &form->start[0].position))
		pdn_draft_set_fen(&draft, &match->start);
	return draft;
}

struct pdn_replay *pdn_play_game(const struct pdn_match *match, struct pdn_search *search,
				 uint64_t game, struct pdn_referee *referee)
{
	const struct pdn_variant *const form = match->weights.variant;
	struct pdn_moves *const legal = pdn_referee_moves(referee);
	struct pdn_draft draft = pdn_begin_game(match, game, NULL, referee);
	struct pdn_moment start;
	const struct pdn_moment *now = &start;
	struct pdn_outcome outcome;

	pdn_moment_start(&start, form, &match->start);
	for (uint32_t plies = 0;
	     (outcome = pdn_moment_outcome(now, form, legal)).state == PDN_GOING_ON &&
	     plies < match->max_plies && !legal->overflow;
	     plies++) {
		const struct pdn_move move =
			pdn_choose_move(match, search, now, legal, game, plies);
		struct pdn_moment *const next = pdn_arena_alloc(draft.arena, sizeof *next);

		if (next == NULL)
			break;
		pdn_draft_add_move(&draft, &now->position, &move);
		pdn_moment_after(next, form, now, &move, PDN_HISTORY);
		now = next;
	}
	pdn_draft_set_result(&draft, outcome);
	if (outcome.state == PDN_GOING_ON)
		pdn_draft_set_tag(&draft, "Termination", pdn_text_of("unterminated"));
	return pdn_draft_finish(&draft);
}
