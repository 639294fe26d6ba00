/* The failing line of a game, laid out as a row of written plies. */
#ifndef PDN_ANALYSIS_REPAIR_WRITTEN_LINE_H
#define PDN_ANALYSIS_REPAIR_WRITTEN_LINE_H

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

#endif
