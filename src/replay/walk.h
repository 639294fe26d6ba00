/* The one walk through a replayed game, which every writer takes. */
#ifndef PDN_REPLAY_WALK_H
#define PDN_REPLAY_WALK_H

#include "base/bounds.h"
#include "replay/replay.h"

struct pdn_walk_level {
	struct pdn_position before;   /* ahead of the latest move */
	struct pdn_position position; /* after it */
};

/*
 * It borrows the replay, owns no memory and cannot fail. Parts of a move, and nodes that only
 * stood in for something, are not yielded.
 */
struct pdn_walk {
	const struct pdn_replay *replay;
	bool tracks;	/* the levels hold positions */
	bool main_only; /* variations are passed */
	uint32_t next;
	uint32_t depth;

	/* The item: a move, gap, comment, glyph, set-up, begin or end. */
	enum pdn_node_kind kind;
	const struct pdn_node *node;
	const struct pdn_step *step;
	struct pdn_text mark; /* of a move */

	struct pdn_walk_level levels[PDN_DEPTH_MAX + 1];
};

enum pdn_walk_flag { PDN_WALK_POSITIONS = 1, PDN_WALK_MAIN_LINE = 2 };

void pdn_walk_start(struct pdn_walk *walk, const struct pdn_replay *replay, unsigned flags);

/* Moves on to the next item; false at the end. */
bool pdn_walk_next(struct pdn_walk *walk);

/* Moves on to the next move that was played; false if there is none. */
bool pdn_walk_next_ply(struct pdn_walk *walk);

/* Moves on past the next move or set-up that leaves the position in no doubt. */
bool pdn_walk_next_position(struct pdn_walk *walk);

/*
 * The points with which to write the current move, which was played: the fewest that tell it
 * from every other, or all if full is set and the walk tracks positions. The list is scratch.
 */
void pdn_walk_path(const struct pdn_walk *walk, bool full, struct pdn_moves *moves,
		   struct pdn_path *path);

/* A short cut for the commonest item: a played move with another straight behind it. */
static inline bool pdn_walk_plain_move(struct pdn_walk *walk)
{
	const struct pdn_replay *const replay = walk->replay;

	if (walk->next + 1 >= replay->game->node_count)
		return false;

	const struct pdn_node *const node = &replay->game->nodes[walk->next];
	const struct pdn_step *const step = &replay->steps[walk->next];
	struct pdn_walk_level *const level = &walk->levels[walk->depth];

	if (node[0].kind != PDN_NODE_MOVE || node[1].kind != PDN_NODE_MOVE ||
	    step[0].state != PDN_PLAYED || step[1].state == PDN_JOINED)
		return false;
	walk->next++;
	walk->node = node;
	walk->step = step;
	walk->kind = PDN_NODE_MOVE;
	walk->mark.length = 0;
	if (walk->tracks) {
		level->before = level->position;
		pdn_play(replay->form, &level->position, &step->move);
	}
	return true;
}

static inline const struct pdn_walk_level *pdn_walk_level(const struct pdn_walk *walk)
{
	return &walk->levels[walk->depth];
}

#endif
