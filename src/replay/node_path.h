/* What the nodes of a record say about a move, on a variant's board and in no position. */
#ifndef PDN_REPLAY_NODE_PATH_H
#define PDN_REPLAY_NODE_PATH_H

#include "record/game.h"
#include "rules/play.h"

/* The next node of the line if it is a move, passing annotations; or null. */
static inline const struct pdn_node *pdn_move_from(const struct pdn_game *game, uint32_t index)
{
	index = pdn_next_play(game, index);
	return index < game->node_count && game->nodes[index].kind == PDN_NODE_MOVE
		       ? &game->nodes[index]
		       : NULL;
}

/* False if the node is garbled, or names a square that the board lacks. */
bool pdn_read_path(const struct pdn_variant *form, const struct pdn_node *node,
		   struct pdn_path *path);

/*
 * Adds to path a node that goes on with the same move: a further jump, or a removal. False, with
 * the path unchanged, if the node is neither.
 */
bool pdn_extend_path(const struct pdn_variant *form, const struct pdn_node *node,
		     struct pdn_path *path);

/* Whether a move takes what a takes node, which may be null, says. */
bool pdn_takes_agree(const struct pdn_variant *form, const struct pdn_node *takes,
		     const struct pdn_move *move);

#endif
