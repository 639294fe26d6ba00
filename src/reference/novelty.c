/*
 * Finds the move with which a game leaves known play: the position before it is in the archive, and
 * the one after it is not. A game that is soon back in a known position has only changed the order
 * of its moves, and the search goes on from there. One that comes back much later has met a common
 * ending, which does not make its opening known.
 */
#include "reference/reference.h"

#include "replay/draft.h"

#include <inttypes.h>

#define GLYPH "146"
#define OPENING_WORDS "Known play: "

enum { DETOUR_PLIES_MAX = 16, MOVES_SHOWN = 5 };

/* The ply of the novelty, or zero. */
static uint32_t find_novelty(const struct pdn_known *known, const struct pdn_replay *replay)
{
	struct pdn_walk walk;
	const struct pdn_walk_level *const level = &walk.levels[0];
	uint32_t novelty = 0;
	bool was_known = pdn_known_games(known, replay, &replay->start) > 0;

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	for (uint32_t ply = 0;
	     (novelty == 0 || ply < novelty + DETOUR_PLIES_MAX) && pdn_walk_next(&walk);) {
		if (!pdn_was_played(walk.step))
			continue;
		if (walk.kind == PDN_NODE_SETUP && novelty != 0)
			break;
		ply += walk.kind == PDN_NODE_MOVE;

		const bool is_sure = !walk.step->leaves_doubt;
		const bool is_known =
			is_sure && pdn_known_games(known, replay, &level->position) > 0;

		if (is_known)
			novelty = 0;
		else if (was_known && is_sure && walk.kind == PDN_NODE_MOVE)
			novelty = ply;
		was_known = is_known;
	}
	return novelty;
}

struct choices {
	struct pdn_continuation at[MOVES_SHOWN + 1]; /* the commonest first, and one to spare */
	size_t count;
	uint64_t other_games;
	struct pdn_continuation ending;
};

static void add_choice(struct choices *choices, const struct pdn_continuation *choice)
{
	size_t at = choices->count;

	for (; at > 0 && choices->at[at - 1].scores.games < choice->scores.games; at--)
		choices->at[at] = choices->at[at - 1];
	choices->at[at] = *choice;
	if (choices->count < MOVES_SHOWN)
		choices->count++;
	else
		choices->other_games += choices->at[MOVES_SHOWN].scores.games;
}

static struct choices choices_before(const struct pdn_reference *reference,
				     const struct pdn_replay *replay,
				     const struct pdn_position *position)
{
	const struct pdn_known *const known = &reference->known;
	const struct pdn_known_position *const slot =
		pdn_known_find(known, pdn_known_key(pdn_known_seed(replay), replay, position));
	const struct pdn_continuations *const all = reference->continuations[slot - known->slots];
	struct choices choices = {0};

	for (size_t i = 0; i < all->count; i++) {
		struct pdn_continuation choice = all->at[i];

		for (const struct pdn_known_copy *copy = replay->copies; copy != NULL;
		     copy = copy->next) {
			const struct pdn_known_hit *const hit = pdn_copy_hit(known, copy, slot);

			if (hit == NULL || hit->continuation != i)
				continue;
			choice.scores.games -= copy->scores.games;
			choice.scores.draws -= copy->scores.draws;
			for (unsigned side = 0; side < 2; side++)
				choice.scores.wins[side] -= copy->scores.wins[side];
		}
		if (choice.scores.games == 0)
			continue;
		if (choice.has_move)
			add_choice(&choices, &choice);
		else
			choices.ending = choice;
	}
	return choices;
}

static void put_games(struct pdn_buffer *out, uint64_t games)
{
	pdn_putf(out, "%" PRIu64 " game%s", games, games == 1 ? "" : "s");
}

/* As in " (6 games, 75%)", or " (6 games, 100% of 1)" if only one of them has a result. */
static void put_scores(struct pdn_buffer *out, const struct pdn_scores *scores, unsigned side)
{
	const uint64_t scored = pdn_scored(scores);

	pdn_put_string(out, " (");
	put_games(out, scores->games);
	if (scored > 0)
		pdn_putf(out, ", %" PRIu64 "%%", pdn_percentage(scores, side));
	if (scored > 0 && scored < scores->games)
		pdn_putf(out, " of %" PRIu64, scored);
	pdn_put_char(out, ')');
}

static struct pdn_text describe(const struct pdn_reference *reference,
				const struct pdn_plies *plies, struct pdn_arena *arena)
{
	const struct pdn_variant *const form = plies->replay->form;
	const struct pdn_position *const position = &pdn_walk_level(&plies->walk)->before;
	const struct choices choices = choices_before(reference, plies->replay, position);
	struct pdn_buffer out = {0};

	pdn_legal_moves(form, position, plies->moves);
	pdn_put_string(&out, OPENING_WORDS);
	for (size_t i = 0; i < choices.count; i++) {
		pdn_put_string(&out, i > 0 ? ", " : "");
		pdn_put_legal_move(&out, form, position, &choices.at[i].move, plies->moves);
		put_scores(&out, &choices.at[i].scores, position->turn);
	}
	if (choices.other_games > 0) {
		pdn_put_string(&out, ", other moves (");
		put_games(&out, choices.other_games);
		pdn_put_char(&out, ')');
	}
	if (choices.ending.scores.games > 0) {
		pdn_put_string(&out, choices.count > 0 ? ", no further move" : "no further move");
		put_scores(&out, &choices.ending.scores, position->turn);
	}
	pdn_put_string(&out, ". See ");
	pdn_put_text(&out, choices.count > 0 ? choices.at[0].latest : choices.ending.latest);
	return pdn_arena_keep(arena, &out);
}

static bool is_glyph(const struct pdn_node *node)
{
	return node->kind == PDN_NODE_NAG && pdn_text_is(pdn_node_text(node), GLYPH);
}

static bool is_description(const struct pdn_node *node)
{
	return node->kind == PDN_NODE_COMMENT &&
	       pdn_text_starts(pdn_text_trim(pdn_node_text(node)), OPENING_WORDS);
}

/* Whether two descriptions have the same words before the citation, however their lines break. */
static bool have_same_figures(struct pdn_text old, struct pdn_text new)
{
	old = pdn_text_trim(old);
	for (struct pdn_text word;
	     !pdn_text_is(word = pdn_text_word(&new), "See") && word.length > 0;)
		if (!pdn_text_equal(word, pdn_text_word(&old)))
			return false;
	return true;
}

/* How many nodes of the main line, from first up to end, pass a test. */
static uint32_t count_nodes(const struct pdn_game *game, uint32_t first, uint32_t end,
			    bool (*test)(const struct pdn_node *node))
{
	uint32_t count = 0;

	for (uint32_t i = first; i < end; i = pdn_node_after(game, i))
		count += test(&game->nodes[i]);
	return count;
}

struct pdn_replay *pdn_mark_novelty(const struct pdn_reference *reference,
				    struct pdn_replay *replay, uint32_t first, uint32_t last,
				    struct pdn_referee *referee, bool *disagrees)
{
	const struct pdn_game *const game = replay->game;
	const uint32_t ply = find_novelty(&reference->known, replay);
	const uint32_t glyphs = count_nodes(game, 0, game->node_count, is_glyph);
	struct pdn_plies plies;

	*disagrees = ply == 0 && glyphs > 0;
	if (ply == 0 || ply < first || ply > last)
		return replay;
	pdn_plies_start(&plies, replay, ply, false, pdn_referee_moves(referee));
	pdn_plies_next(&plies);

	uint32_t at = plies.walk.next;
	const uint32_t end = pdn_ply_end_node(&plies);

	*disagrees = glyphs > 0 && count_nodes(game, at, end, is_glyph) == 0;
	if (*disagrees)
		return replay;

	struct pdn_draft draft = pdn_draft_of(replay, referee);

	while (at < end && game->nodes[at].kind == PDN_NODE_NAG)
		at++;
	pdn_draft_copy(&draft, 0, at);
	if (glyphs == 0)
		pdn_draft_add(&draft, PDN_NODE_NAG, pdn_text_of(GLYPH));

	const struct pdn_text description = describe(reference, &plies, draft.arena);
	uint32_t old = at;

	while (old < end && !is_description(&game->nodes[old]))
		old = pdn_node_after(game, old);
	if (old < end)
		*disagrees = !have_same_figures(pdn_node_text(&game->nodes[old]), description);
	else
		pdn_draft_add(&draft, PDN_NODE_COMMENT, description);
	pdn_draft_copy(&draft, at, game->node_count);
	return pdn_draft_finish(&draft);
}

struct pdn_replay *pdn_without_novelty(const struct pdn_replay *replay, struct pdn_referee *referee)
{
	const struct pdn_game *const game = replay->game;
	struct pdn_draft draft = pdn_draft_of(replay, referee);

	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i))
		if (!is_glyph(&game->nodes[i]) && !is_description(&game->nodes[i]))
			pdn_draft_copy(&draft, i, pdn_node_after(game, i));
	return pdn_draft_finish(&draft);
}
