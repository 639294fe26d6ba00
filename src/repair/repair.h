/* Finds the one slip of the pen that would explain an invalid game, and mends the game. */
#ifndef PDN_REPAIR_REPAIR_H
#define PDN_REPAIR_REPAIR_H

#include "replay/referee.h"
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

enum pdn_slip {
	PDN_SLIP_REPLACE,
	PDN_SLIP_SWAP,
	PDN_SLIP_INSERT,
	PDN_SLIP_REPEAT,
	PDN_SLIP_STRAY,
	PDN_SLIPS
};

enum { PDN_SUGGESTIONS_MAX = 5, PDN_SLIP_PLIES_MAX = 4 };

/* A change to the line: so many plies are removed at index, and so many moves added there. */
struct pdn_suggestion {
	enum pdn_slip kind;
	uint32_t index; /* among the plies of the written line */
	uint32_t removed;
	uint8_t added;
	struct pdn_path path[PDN_SLIP_PLIES_MAX];
	int32_t cost;	  /* sixteenths of a bit: the less, the likelier */
	uint32_t reaches; /* the index of the first ply that still fails */
};

enum pdn_repair_verdict {
	PDN_NO_ILLEGAL_MOVE, /* what is wrong is something else */
	PDN_NO_SINGLE_SLIP,  /* a suggestion, if there is one, only gets further or cuts the line */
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
	uint64_t found;			/* all suggestions that mend the line, kept or not */
	char reading[2 * PDN_NAME_MAX]; /* how the game replays unchanged, as "as pool"; or empty */
};

static inline const struct pdn_node *pdn_ply_node(const struct pdn_repair *repair, uint32_t index)
{
	return &repair->replay->game->nodes[repair->line.plies[index].node];
}

/*
 * Tries every slip of each kind at every ply up to the one that fails. What the repair points to
 * lives in the arena, which also shows a lack of memory. The moves are scratch space.
 */
void pdn_find_repair(struct pdn_repair *repair, const struct pdn_replay *replay,
		     struct pdn_arena *arena, struct pdn_moves *moves);

/*
 * Follows pdn_find_repair. Makes the verdict PDN_OTHER_READING unless it can rule out that the
 * game is of another variant, on a board named otherwise, or laid out otherwise on the page.
 * A lack of memory shows in the referee's arena.
 */
void pdn_try_other_readings(struct pdn_repair *repair, struct pdn_referee *referee);

/* Appends the plies that a suggestion takes out, as they are written. */
void pdn_put_slip(struct pdn_buffer *out, const struct pdn_repair *repair,
		  const struct pdn_suggestion *suggestion);

/* Appends what went wrong, as in "12. 32-28 was miswritten as 32-23". */
void pdn_put_suggestion(struct pdn_buffer *out, const struct pdn_repair *repair,
			const struct pdn_suggestion *suggestion);

/* Moves are suggested in the notation in which their neighbours are written. */
enum pdn_notation pdn_repair_notation(const struct pdn_repair *repair);

/*
 * The game with the first suggestion applied and noted in a comment. It lives in the referee's
 * arena, and shares the tags and text of the old one. Null if it is not valid, or if the arena has
 * failed.
 */
struct pdn_replay *pdn_apply_repair(const struct pdn_repair *repair, struct pdn_referee *referee);

#endif
