/* The tree of openings. */
#include "cli/report.h"
#include "cmd/stat_report.h"

#include <inttypes.h>

/* A root is named after its variant, and any other node after its move. */
struct node {
	struct pdn_group group;
	struct node *parent;
	struct node *child; /* the commonest, once the tree is linked */
	struct node *sibling;
	uint32_t ply;
	uint32_t turn;
	uint8_t side;
};

/* Counts the game under the name that follows the parent in the key. */
static struct node *enter(struct pdn_stat *stat, struct node *parent,
			  const struct pdn_replay *replay)
{
	const struct pdn_text key = pdn_buffer_text(&stat->key);
	struct node *const node = stat->key.failed ? NULL : pdn_map_get_or_add(&stat->groups, key);

	if (node == NULL)
		return NULL;
	if (node->group.scores.games == 0) {
		node->group.name = pdn_text_after(stat->groups.items[stat->groups.count - 1].key,
						  sizeof(void *));
		node->parent = parent;
		node->ply = parent != NULL ? parent->ply + 1 : 0;
	}
	pdn_count_scores(&node->group.scores, replay);
	return node;
}

static void start_key(struct pdn_stat *stat, const void *parent)
{
	stat->key.length = 0;
	pdn_put(&stat->key, &parent, sizeof parent);
}

/* Brings the walk to the root, and names that in the key. False if the game never gets there. */
static bool find_root(struct pdn_stat *stat, const struct pdn_replay *replay, struct pdn_walk *walk)
{
	if (!replay->started)
		return false;
	start_key(stat, NULL);
	pdn_put_string(&stat->key, replay->variant->name);
	if (stat->position.fen.length > 0)
		return pdn_seek(&stat->position, replay, walk);
	pdn_walk_start(walk, replay, PDN_WALK_MAIN_LINE);
	for (size_t i = 0; i < replay->form->start_count; i++) {
		const struct pdn_start *const start = &replay->form->start[i];

		if (!pdn_position_equal(&start->position, &replay->start))
			continue;
		if (replay->form->start_count > 1)
			pdn_putf(&stat->key, " (%s)", start->name);
		return true;
	}
	stat->passed_over++;
	return false;
}

static bool count_game(struct pdn_stat *stat, const struct pdn_replay *replay)
{
	struct pdn_walk walk;
	struct pdn_path path;

	if (!find_root(stat, replay, &walk))
		return true;

	struct node *node = enter(stat, NULL, replay);

	while (node != NULL && node->ply < stat->depth && pdn_walk_next(&walk) &&
	       walk.kind != PDN_NODE_SETUP) {
		if (walk.kind != PDN_NODE_MOVE || !pdn_was_played(walk.step))
			continue;
		start_key(stat, node);
		pdn_walk_path(&walk, false, &stat->moves, &path);
		pdn_put_path(&stat->key, replay->form, replay->form->notation, &path);
		node = enter(stat, node, replay);
		if (node != NULL && node->group.scores.games == 1) {
			node->turn = walk.step->turn;
			node->side = walk.step->side;
		}
	}
	return node != NULL;
}

static int compare_nodes(const void *a, const void *b)
{
	const struct pdn_group *const one = ((const struct pdn_map_item *)a)->value;
	const struct pdn_group *const other = ((const struct pdn_map_item *)b)->value;
	const int order = pdn_highest_first(one->scores.games, other->scores.games);

	return order != 0 ? order : pdn_text_compare(one->name, other->name);
}

/* Returns the first root. */
static const struct node *link_tree(struct pdn_map *nodes)
{
	struct node *roots = NULL;

	pdn_order_groups(nodes, compare_nodes);
	for (size_t i = nodes->count; i-- > 0;) {
		struct node *const node = nodes->items[i].value;
		struct node **const first = node->parent != NULL ? &node->parent->child : &roots;

		node->sibling = *first;
		*first = node;
	}
	return roots;
}

/* In per cent, for the side that made the move. */
static void put_score(struct pdn_table *table, const struct node *node)
{
	const struct pdn_scores *const scores = &node->group.scores;
	const uint64_t decided = scores->wins[0] + scores->wins[1] + scores->draws;

	if (decided == 0 || node->parent == NULL)
		pdn_cell_string(table, NULL);
	else
		pdn_cell_number(table,
				((2 * scores->wins[node->side] + scores->draws) * 100 + decided) /
					(2 * decided));
}

/* The line holds the moves that lead to the node. */
static void put_node(struct pdn_stat *stat, const struct node *node, const struct node *root,
		     struct pdn_text line)
{
	struct pdn_table *const table = &stat->table;

	if (table->format == PDN_TEXT) {
		pdn_cell_open(table);
		pdn_put_repeated(table->out, ' ', 2 * (size_t)node->ply);
		if (node != root)
			pdn_put_move_number(table->out, node->turn);
		pdn_put_text(table->out, node->group.name);
	} else if (node != root) {
		pdn_cell_text(table, root->group.name);
		pdn_cell_number(table, node->ply);
		pdn_cell_text(table, line);
	} else {
		return;
	}
	pdn_cell_scores(table, &node->group.scores);
	put_score(table, node);
	pdn_row_end(table);
}

static void put_tree(struct pdn_stat *stat, const struct node *root)
{
	struct pdn_buffer *const line = &stat->key;
	const struct node *node = root;

	line->length = 0;
	put_node(stat, root, root, pdn_text_of(""));
	while (!line->failed) {
		const struct node *next = node->child;

		for (; next == NULL && node != root; node = node->parent) {
			line->length -= node->group.name.length + 1;
			next = node->sibling;
		}
		if (next == NULL)
			return;
		node = next;
		pdn_putf(line, " %.*s", PDN_SHOW(node->group.name));
		if (!line->failed)
			put_node(stat, node, root, pdn_text_after(pdn_buffer_text(line), 1));
	}
	stat->table.out->failed = true;
}

static void print_openings(struct pdn_stat *stat)
{
	static const char *const columns[] = {"variant",    "ply",	  "moves",
					      "games",	    "white_wins", "draws",
					      "black_wins", "score",	  NULL};

	if (stat->passed_over > 0)
		cli_warn(&stat->tool,
			 "warning: not counting %" PRIu64 " game%s from a set-up position",
			 stat->passed_over, cli_plural(stat->passed_over));
	pdn_start_table(stat, stat->table.format == PDN_TEXT ? columns + 2 : columns);
	for (const struct node *root = link_tree(&stat->groups); root != NULL; root = root->sibling)
		put_tree(stat, root);
}

const struct pdn_stat_report pdn_stat_openings = {sizeof(struct node), 0, count_game,
						  print_openings};
