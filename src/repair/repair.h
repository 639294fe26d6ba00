/* What is known of a game that fails: the slips of the pen that would explain it. */
#ifndef PDN_REPAIR_REPAIR_H
#define PDN_REPAIR_REPAIR_H

#include "replay/replay.h"

/* A ply as it is written. Its path is empty if its squares are not on the board. */
struct pdn_written_ply {
	uint32_t node;
	uint32_t last_node; /* where it is written in parts */
	struct pdn_path path;
	bool shows_capture; /* its sign can be trusted to say whether it captures */
};

/* The moves of the line that fails, from its last set-up to its next. */
struct pdn_written_line {
	struct pdn_written_ply *plies;
	uint32_t count;
	uint32_t failure;		/* the first that cannot be played */
	struct pdn_position *positions; /* before each ply, up to that one */
	uint32_t first_ply;		/* the number of plies before the first of these */
	uint32_t first_turn;
	bool in_variation;
	bool ends_game;
};

/* The line lives in the arena. False if no move is at fault, or if the arena has failed. */
bool pdn_read_written_line(struct pdn_written_line *line, const struct pdn_replay *replay,
			   struct pdn_arena *arena);

enum pdn_slip { PDN_SLIP_REPLACE, PDN_SLIP_SWAP, PDN_SLIP_INSERT, PDN_SLIP_DELETE, PDN_SLIPS };

enum { PDN_SUGGESTIONS_MAX = 5, PDN_SLIP_PLIES_MAX = 4 };

/* Takes out removed plies, and puts added moves in their place. */
struct pdn_suggestion {
	enum pdn_slip kind;
	uint32_t index; /* of the first, among the plies of the written line */
	uint8_t removed;
	uint8_t added;
	struct pdn_path path[PDN_SLIP_PLIES_MAX];
	int32_t cost;	  /* sixteenths of a bit: the less, the likelier */
	uint32_t reaches; /* the index of the first ply that still fails */
};

enum pdn_repair_verdict {
	PDN_NO_ILLEGAL_MOVE, /* what is wrong is something else */
	PDN_NO_SINGLE_SLIP,  /* a suggestion, if there is one, only gets further */
	PDN_UNDECIDED,
	PDN_CUT_SHORT, /* the search ran out of work, so a better suggestion may exist */
	PDN_CLEAR,
	PDN_UNPROVEN,	   /* one leads, but too few moves follow it */
	PDN_OTHER_READING, /* the game may be of another variant or layout */
};

/* It borrows the replay, and its line lives in an arena. */
struct pdn_repair {
	const struct pdn_replay *replay;
	struct pdn_written_line line;
	enum pdn_repair_verdict verdict;
	struct pdn_suggestion suggestions[PDN_SUGGESTIONS_MAX]; /* the likeliest first */
	size_t count;
	uint64_t found;			/* those left out included */
	char reading[2 * PDN_NAME_MAX]; /* how the game replays unchanged, as "as pool"; or empty */
};

static inline const struct pdn_node *pdn_ply_node(const struct pdn_repair *repair, uint32_t index)
{
	return &repair->replay->game->nodes[repair->line.plies[index].node];
}

#endif
