#include "query/condition.h"

#include "query/field.h"

void pdn_condition_free(struct pdn_condition *condition)
{
	pdn_regex_free(condition->regex);
	pdn_buffer_free(&condition->items);
}

static const struct pdn_span *spans_of(const struct pdn_condition *condition, size_t *count)
{
	*count = condition->items.length / sizeof(struct pdn_span);
	return (const void *)condition->items.data;
}

static bool is_within(const struct pdn_condition *condition, uint64_t number)
{
	size_t count;
	const struct pdn_span *const spans = spans_of(condition, &count);

	for (size_t i = 0; i < count; i++)
		if (number >= spans[i].least && number <= spans[i].most)
			return true;
	return false;
}

uint64_t pdn_condition_last_game(const struct pdn_condition *condition)
{
	size_t count;
	const struct pdn_span *const spans = spans_of(condition, &count);
	uint64_t last = 0;

	if (condition->kind != PDN_IF_GAMES)
		return UINT64_MAX;
	for (size_t i = 0; i < count; i++)
		last = spans[i].most > last ? spans[i].most : last;
	return last;
}

static bool is_dated(const struct pdn_condition *condition, struct pdn_game *game)
{
	struct pdn_days date;

	return pdn_read_days(pdn_game_date(game), &date) &&
	       pdn_days_relate(game, date, PDN_EQUAL, condition->period);
}

static bool has_player(const struct pdn_condition *condition, const struct pdn_game *game,
		       struct pdn_matcher *matcher)
{
	for (uint32_t i = 0; i < game->tag_count; i++)
		if (pdn_names_player(game->tags[i].tag_id) &&
		    pdn_regex_match(matcher, condition->regex, pdn_text_trim(game->tags[i].value)))
			return true;
	return false;
}

static bool has_comment(const struct pdn_condition *condition, const struct pdn_game *game,
			struct pdn_matcher *matcher)
{
	for (uint32_t i = 0; i < game->node_count && matcher->error_number == 0; i++)
		if (game->nodes[i].kind == PDN_NODE_COMMENT &&
		    pdn_regex_match(matcher, condition->regex, pdn_node_text(&game->nodes[i])))
			return true;
	return false;
}

static bool has_tag(const struct pdn_condition *condition, const struct pdn_replay *replay,
		    struct pdn_matcher *matcher)
{
	struct pdn_text value;

	return pdn_tag_value(replay, &condition->tag, &value) &&
	       pdn_regex_match(matcher, condition->regex, value);
}

static bool has_result(const struct pdn_condition *condition, const struct pdn_replay *replay,
		       struct pdn_matcher *matcher)
{
	const unsigned winner = pdn_winner(replay);

	if (winner == PDN_NO_SIDE)
		return false;

	const struct pdn_tag *const tag = pdn_player_tag(
		replay, condition->kind == PDN_IF_WINNER ? winner : pdn_opponent(winner));

	return tag != NULL && pdn_regex_match(matcher, condition->regex, pdn_text_trim(tag->value));
}

/* Which tag names which player may depend on the variant, and so on the replay. */
static bool asks_for_one_player(const struct pdn_condition *condition)
{
	return condition->kind == PDN_IF_WINNER || condition->kind == PDN_IF_LOSER ||
	       (condition->kind == PDN_IF_TAG && pdn_names_player(condition->tag.tag_id));
}

bool pdn_condition_needs_replay(const struct pdn_condition *condition)
{
	return asks_for_one_player(condition) || pdn_condition_has_ply(condition) ||
	       condition->kind == PDN_IF_PLIES || condition->kind == PDN_IF_OPENING ||
	       (condition->kind == PDN_IF_TAG && condition->tag.tag_id == PDN_TAG_VARIANT);
}

bool pdn_condition_may_hold(const struct pdn_condition *condition, struct pdn_game *game,
			    struct pdn_matcher *matcher)
{
	uint32_t ply;

	if (condition->kind == PDN_IF_PLAYER || asks_for_one_player(condition))
		return has_player(condition, game, matcher);
	/* A game has no number until those before it have been read. */
	if (condition->kind == PDN_IF_GAMES || pdn_condition_needs_replay(condition))
		return true;
	return pdn_condition_holds(condition, &(struct pdn_replay){.game = game}, matcher, NULL,
				   &ply);
}

bool pdn_condition_holds(const struct pdn_condition *condition, const struct pdn_replay *replay,
			 struct pdn_matcher *matcher, struct pdn_moves *moves, uint32_t *ply)
{
	struct pdn_walk walk;

	switch (condition->kind) {
	case PDN_IF_GAMES:
		return is_within(condition, replay->number);
	case PDN_IF_DATE:
		return is_dated(condition, replay->game);
	case PDN_IF_TAG:
		return has_tag(condition, replay, matcher);
	case PDN_IF_PLAYER:
		return has_player(condition, replay->game, matcher);
	case PDN_IF_COMMENT:
		return has_comment(condition, replay->game, matcher);
	case PDN_IF_WINNER:
	case PDN_IF_LOSER:
		return has_result(condition, replay, matcher);
	case PDN_IF_PLIES:
		return is_within(condition, replay->plies);
	case PDN_IF_OPENING:
		return pdn_opens_with(replay, (const void *)condition->items.data,
				      condition->items.length / sizeof(struct pdn_written), moves);
	default:
		return pdn_seek(&condition->query, replay, &walk, ply);
	}
}
