/*
 * Counts the first moves of many games as a tree. The nodes live in one hash table, keyed by the
 * parent's address and the text of the move, so a game costs one look-up a ply however wide the
 * tree grows. Children are linked only at the end, after one sort has put the commonest first.
 */
#include "query/opening_tree.h"

#include <stdlib.h>

/* Counts the game in the node that tree->key names, which is added if it is new. */
static struct pdn_opening_node *count_in_node(struct pdn_opening_tree *tree,
					      struct pdn_opening_node *parent,
					      const struct pdn_replay *replay)
{
	const struct pdn_text key = pdn_buffer_text(&tree->key);
	struct pdn_opening_node *const node =
		tree->key.failed ? NULL : pdn_map_get_or_add(&tree->nodes, key);

	if (node == NULL)
		return NULL;
	if (node->scores.games == 0) {
		node->name = pdn_text_after(tree->nodes.items[tree->nodes.count - 1].key,
					    sizeof(void *));
		node->parent = parent;
		node->ply = parent != NULL ? parent->ply + 1 : 0;
	}
	pdn_count_scores(&node->scores, replay);
	return node;
}

static void start_key(struct pdn_opening_tree *tree, const void *parent)
{
	tree->key.length = 0;
	pdn_put(&tree->key, &parent, sizeof parent);
}

/* Brings the walk to the start or the FEN, and names the root in the key. False if it cannot. */
static bool find_root(struct pdn_opening_tree *tree, const struct pdn_replay *replay,
		      struct pdn_walk *walk)
{
	uint32_t ply;

	if (!replay->started || replay->misses_goal)
		return false;
	start_key(tree, NULL);
	pdn_put_string(&tree->key, replay->variant->name);
	if (tree->from.goal.fen.length > 0)
		return pdn_seek(&tree->from, &tree->target, replay, walk, &ply);
	pdn_walk_start(walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	for (size_t i = 0; i < replay->form->start_count; i++) {
		const struct pdn_start *const start = &replay->form->start[i];

		if (!pdn_position_equal(&start->position, &replay->start))
			continue;
		if (replay->form->start_count > 1)
			pdn_putf(&tree->key, " (%s)", start->name);
		return true;
	}
	tree->left_out++;
	return false;
}

bool pdn_opening_tree_add(struct pdn_opening_tree *tree, const struct pdn_replay *replay)
{
	struct pdn_walk walk;
	struct pdn_path path;

	tree->nodes.value_size = sizeof(struct pdn_opening_node);
	if (!find_root(tree, replay, &walk) || !pdn_goes_on_with(&walk, &tree->after, &tree->moves))
		return true;

	struct pdn_opening_node *node = count_in_node(tree, NULL, replay);

	while (node != NULL && node->ply < tree->depth && pdn_walk_next(&walk) &&
	       walk.kind != PDN_NODE_SETUP) {
		if (walk.kind != PDN_NODE_MOVE || !pdn_was_played(walk.step))
			continue;
		start_key(tree, node);
		pdn_walk_path(&walk, false, &tree->moves, &path);
		pdn_put_path(&tree->key, replay->form, replay->form->notation, &path);
		node = count_in_node(tree, node, replay);
		if (node != NULL && node->scores.games == 1) {
			node->turn = walk.step->turn;
			node->side = walk.step->side;
		}
	}
	return node != NULL;
}

static int compare_nodes(const void *a, const void *b)
{
	const struct pdn_opening_node *const one = ((const struct pdn_map_item *)a)->value;
	const struct pdn_opening_node *const other = ((const struct pdn_map_item *)b)->value;
	const int order = pdn_highest_first(one->scores.games, other->scores.games);

	return order != 0 ? order : pdn_text_compare(one->name, other->name);
}

const struct pdn_opening_node *pdn_opening_tree_finish(struct pdn_opening_tree *tree)
{
	struct pdn_map *const nodes = &tree->nodes;
	struct pdn_opening_node *roots = NULL;

	if (nodes->count > 1)
		qsort(nodes->items, nodes->count, sizeof *nodes->items, compare_nodes);
	for (size_t i = nodes->count; i-- > 0;) {
		struct pdn_opening_node *const node = nodes->items[i].value;
		struct pdn_opening_node **const first =
			node->parent != NULL ? &node->parent->child : &roots;

		if (node->parent != NULL && node->scores.games < tree->min_games)
			continue;
		node->sibling = *first;
		*first = node;
	}
	return roots;
}

void pdn_opening_tree_free(struct pdn_opening_tree *tree)
{
	pdn_map_free(&tree->nodes);
	pdn_buffer_free(&tree->key);
}
