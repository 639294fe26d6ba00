/*
 * A query that fails for the pieces on some points, or for the material, goes on failing until a
 * move changes them. The plies until then are played in a tight loop, without the bookkeeping of a
 * walk and without asking the query.
 */
#include "replay/plies.h"

/* Whether the node is a move that was played beyond doubt, with another straight behind it. */
static inline bool is_plain(const struct pdn_node *node, const struct pdn_step *step)
{
	return node[0].kind == PDN_NODE_MOVE && node[1].kind == PDN_NODE_MOVE &&
	       step[0].state == PDN_PLAYED && step[1].state == PDN_PLAYED && !step->leaves_doubt;
}

static inline bool is_elsewhere(const struct pdn_move *move, struct pdn_bits points)
{
	return !pdn_bits_has(points, move->from) && !pdn_bits_has(points, move->to) &&
	       !pdn_bits_any(pdn_bits_and(points, move->taken));
}

static inline bool keeps_material(const struct pdn_move *move)
{
	return !pdn_bits_any(move->taken) && !(move->flags & PDN_MOVE_CROWNS);
}

/*
 * Of the coming plies, passes all but the last while they leave the points alone, or the material
 * if points is null. Passes none in a game with stacked pieces, which can change in other ways.
 */
__attribute__((always_inline)) static inline void
skip(struct pdn_plies *plies, const struct pdn_bits *points, uint32_t coming)
{
	struct pdn_walk *const walk = &plies->walk;
	const struct pdn_variant *const form = plies->replay->form;
	const struct pdn_node *node = &plies->replay->game->nodes[walk->next];
	const struct pdn_step *step = &plies->replay->steps[walk->next];
	struct pdn_position *const position = &walk->levels[walk->depth].position;
	uint32_t left = coming;

	if (pdn_has_stacks(form))
		return;
	for (; left > 1 && is_plain(node, step) && step->move.from != PDN_NO_POINT &&
	       step->move.via == PDN_NO_POINT &&
	       (points != NULL ? is_elsewhere(&step->move, *points) : keeps_material(&step->move));
	     node++, step++, left--)
		pdn_play(form, position, &step->move);
	walk->next += coming - left;
	plies->ply += coming - left;
}

void pdn_plies_skip_elsewhere(struct pdn_plies *plies, struct pdn_bits points)
{
	skip(plies, &points, plies->replay->plies - plies->ply);
}

void pdn_plies_skip_same_material(struct pdn_plies *plies)
{
	skip(plies, NULL, plies->replay->plies - plies->ply);
}

void pdn_plies_skip_to_claims(struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	const struct pdn_position *const position = &pdn_walk_level(&plies->walk)->position;
	const struct pdn_node *const nodes = replay->game->nodes;
	const unsigned few = pdn_ending_pieces(replay->form);
	unsigned pieces = pdn_bits_count(pdn_occupied(position));
	uint32_t count = 0;

	if (pdn_has_claims(replay->form))
		return;
	for (; count + 1 < replay->plies && is_plain(&nodes[count], &replay->steps[count]);
	     count++) {
		const struct pdn_move *const move = &replay->steps[count].move;

		pieces -= pdn_bits_count(move->taken);
		if (pieces <= few || (move->flags & (PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET)))
			break;
	}
	skip(plies, &(struct pdn_bits){0, 0}, count + 1);
	pdn_tracker_start(&plies->tracker, replay->form, position);
}
