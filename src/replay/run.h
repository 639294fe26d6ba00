/* The state of one run through a game, which only the files of replay/ may see. */
#ifndef PDN_REPLAY_RUN_H
#define PDN_REPLAY_RUN_H

#include "base/bounds.h"
#include "replay/referee.h"
#include "replay/replay.h"

/* The positions that a line may be in at a node, after captures that the record leaves open. */
struct pdn_open_readings {
	struct pdn_position *position;
	uint32_t count;
	uint32_t room;
	uint32_t node;
};

/* The main line or a variation, as far as it has been played. */
struct pdn_line {
	struct pdn_position position;
	struct pdn_position
		before; /* ahead of the last move; kept only if a variation may follow */
	bool has_before;
	bool before_in_doubt;
	bool in_doubt;
	uint32_t end; /* the node after its last */
	uint32_t turn;
	uint32_t ply;
	uint32_t idle_plies; /* quiet or reversible moves in a row */
	uint32_t most_idle_plies;

	uint32_t guided_until; /* looking ahead has chosen among the captures before this node */
	uint32_t guessed_from; /* from this node on, that choice was a guess */
	bool guess_lasts;      /* the readings do not meet again */
	uint32_t last_move;
	/* Brought up to last_move only when a variation needs them. */
	struct pdn_open_readings open;

	int32_t skew; /* plies by which the writer's numbering differs, by custom */
	int32_t slip; /* moves by which it differs since a wrong number */
	bool numbers_off;
};

/* One of the positions that ambiguous captures may have led to. */
struct pdn_reading_state {
	struct pdn_position position;
	uint32_t choice;       /* its latest fork in referee->choices, counted from 1 */
	uint32_t guessed_from; /* the node where it parted from one that has rejoined it */
	uint32_t next_node;    /* those before it are parts of a move that it has played */
};

struct pdn_cached_form;

struct pdn_referee {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *named;
	struct pdn_arena *arena;
	struct pdn_cached_form *forms; /* made in this arena */
	struct pdn_buffer text;
	struct pdn_buffer trial_steps;
	struct pdn_buffer choices;
	struct pdn_line lines[PDN_DEPTH_MAX + 1];
	struct pdn_moves moves;
	struct pdn_reading_state readings[2][PDN_READINGS_MAX];
};

/* One run through a game. */
struct pdn_replay_run {
	struct pdn_referee *referee;
	struct pdn_replay *replay;
	const struct pdn_game *game;
	const struct pdn_variant *form;
	struct pdn_step *steps;
	struct pdn_line *line;
	bool trial; /* nothing is reported */
	bool main_only;
	bool skips_moves;	/* some written move was not replayed */
	uint32_t first_failure; /* the first node that could not be played, or UINT32_MAX */
	uint64_t retried_nodes;
	const struct pdn_position *after_slip; /* for pdn_try_past_slip, until it is used */
	uint32_t ply_limit;
	unsigned fen_notations; /* a bit for each notation that a FEN has used */
};

static inline bool pdn_in_main_line(const struct pdn_replay_run *run)
{
	return run->line == run->referee->lines;
}

#endif
