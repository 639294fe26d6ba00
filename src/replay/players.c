/*
 * Relates the tags of players, and results, to the sides of a variant, in which either may begin.
 */
#include "replay/players.h"

#include "record/name.h"

enum { RATING_MAX = 99999 };

unsigned pdn_side_of_tag(const struct pdn_variant *form, enum pdn_tag_id tag_id)
{
	if (!pdn_names_player(tag_id))
		return PDN_NO_SIDE;
	if (tag_id == PDN_TAG_WHITE || tag_id == PDN_TAG_BLACK)
		return tag_id == PDN_TAG_WHITE ? PDN_WHITE : PDN_BLACK;
	for (unsigned side = 0; form != NULL && side < 2; side++)
		if (strcmp(form->side_name[side], pdn_tag_name(tag_id)) == 0)
			return side;
	/* Where Red is no side's own name, it is what checkers players call the first mover. */
	return tag_id == PDN_TAG_SECOND_PLAYER ? pdn_opponent(pdn_first_side(form))
					       : pdn_first_side(form);
}

bool pdn_sides_need_variant(const struct pdn_game *game)
{
	for (enum pdn_tag_id tag_id = PDN_TAG_FIRST_PLAYER; tag_id <= PDN_TAG_GREEN; tag_id++)
		if (game->tag_index[tag_id] != 0)
			return true;
	return false;
}

const struct pdn_tag *pdn_player_tag(const struct pdn_replay *replay, unsigned side)
{
	const struct pdn_variant *const form = pdn_board_of(replay);
	const struct pdn_tag *tag =
		pdn_game_tag(replay->game, side == PDN_WHITE ? PDN_TAG_WHITE : PDN_TAG_BLACK);

	for (enum pdn_tag_id tag_id = PDN_TAG_FIRST_PLAYER; tag == NULL && tag_id <= PDN_TAG_GREEN;
	     tag_id++)
		if (pdn_side_of_tag(form, tag_id) == side)
			tag = pdn_game_tag(replay->game, tag_id);
	return tag;
}

struct pdn_text pdn_player(const struct pdn_replay *replay, unsigned side)
{
	const struct pdn_tag *const tag = pdn_player_tag(replay, side);

	return tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");
}

bool pdn_look_up(const struct pdn_replay *replay, const struct pdn_tag_query *query,
		 struct pdn_text *value)
{
	const struct pdn_game *const game = replay->game;
	const unsigned side = pdn_side_of_tag(pdn_board_of(replay), query->tag_id);
	const struct pdn_tag *tag = NULL;

	if (query->tag_id == PDN_TAG_RESULT) {
		*value = pdn_game_result_text(game);
		return value->length > 0 || game->tag_index[PDN_TAG_RESULT] != 0;
	}
	if (query->tag_id == PDN_TAG_VARIANT && game->tag_index[PDN_TAG_VARIANT] == 0 &&
	    replay->variant != NULL) {
		*value = pdn_text_of(replay->variant->name);
		return true;
	}
	if (query->tag_id != PDN_TAG_OTHER)
		tag = side != PDN_NO_SIDE ? pdn_player_tag(replay, side)
					  : pdn_game_tag(game, query->tag_id);
	for (uint32_t i = 0; query->tag_id == PDN_TAG_OTHER && tag == NULL && i < game->tag_count;
	     i++)
		if (pdn_text_alike(game->tags[i].name, query->name))
			tag = &game->tags[i];
	*value = tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");
	return tag != NULL;
}

/* A question mark behind a rating says that it is provisional. */
uint32_t pdn_rating_of(const struct pdn_replay *replay, unsigned side)
{
	static const char *const tags[][2] = {[PDN_WHITE] = {"WhiteRating", "WhiteElo"},
					      [PDN_BLACK] = {"BlackRating", "BlackElo"}};

	for (size_t i = 0; i < 2; i++) {
		const struct pdn_tag_query query = pdn_query_of(pdn_text_of(tags[side][i]));
		struct pdn_text value;
		uint64_t rating;

		if (pdn_look_up(replay, &query, &value) &&
		    pdn_text_number(pdn_text_cut(&value, '?'), RATING_MAX, &rating) && rating > 0)
			return (uint32_t)rating;
	}
	return pdn_rating_in_name(pdn_player(replay, side));
}

struct pdn_text pdn_team_of(const struct pdn_replay *replay, unsigned side)
{
	const struct pdn_tag_query query = pdn_team_tag(side);
	struct pdn_text team;

	pdn_look_up(replay, &query, &team);
	return team;
}

struct pdn_outcome pdn_outcome_for(const struct pdn_variant *form, enum pdn_result result)
{
	if (result == PDN_FIRST_WINS || result == PDN_SECOND_WINS)
		return pdn_won(pdn_first_side(form) ^ (result == PDN_SECOND_WINS), PDN_NO_REASON);
	return result == PDN_DRAW ? pdn_drawn(PDN_NO_REASON) : pdn_going_on();
}

unsigned pdn_winner(const struct pdn_replay *replay)
{
	const struct pdn_outcome outcome =
		pdn_outcome_for(replay->form, pdn_game_result(replay->game));

	return outcome.state == PDN_WON ? outcome.winner : PDN_NO_SIDE;
}

enum pdn_result pdn_result_for(const struct pdn_variant *form, struct pdn_outcome outcome)
{
	if (outcome.state == PDN_WON)
		return outcome.winner == form->first ? PDN_FIRST_WINS : PDN_SECOND_WINS;
	return outcome.state == PDN_DRAWN ? PDN_DRAW : PDN_NO_RESULT;
}
