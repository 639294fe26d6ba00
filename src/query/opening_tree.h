/* The first moves of many games as a tree, with how the games through each node ended. */
#ifndef PDN_QUERY_OPENING_TREE_H
#define PDN_QUERY_OPENING_TREE_H

#include "base/map.h"
#include "query/groups.h"
#include "query/position_query.h"

struct pdn_opening_node {
	struct pdn_text name; /* the move; for a root, the variant and perhaps its start */
	struct pdn_scores scores;
	uint32_t ply;  /* 0 for a root */
	uint32_t turn; /* of the move, as in struct pdn_step */
	uint8_t side;
	struct pdn_opening_node *parent;

	/* Set by pdn_opening_tree_finish, the commonest first. */
	struct pdn_opening_node *child;
	struct pdn_opening_node *sibling;
};

/* It owns the nodes. */
struct pdn_opening_tree {
	uint32_t depth;			/* in plies */
	uint64_t min_games;		/* a move that fewer games played is left out */
	struct pdn_position_query from; /* with no FEN, the tree grows from the start */
	struct pdn_opening_moves after; /* moves that lead from there to the root, if any */

	/* These start as zeros. */
	uint64_t left_out; /* games from a set-up position */
	struct pdn_map nodes;
	struct pdn_buffer key;
	struct pdn_target target;
	struct pdn_moves moves;
};

/* False without memory. */
bool pdn_opening_tree_add(struct pdn_opening_tree *tree, const struct pdn_replay *replay);

/* Links the nodes and returns the first root, or null. Nothing may be added afterwards. */
const struct pdn_opening_node *pdn_opening_tree_finish(struct pdn_opening_tree *tree);
void pdn_opening_tree_free(struct pdn_opening_tree *tree);

#endif
