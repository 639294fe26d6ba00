/* What the parts of the replay share. */
#ifndef PDN_REPLAY_PASS_H
#define PDN_REPLAY_PASS_H

#include "base/bounds.h"
#include "replay/replay.h"
#include "rules/path.h"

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
	struct pdn_position before; /* the last move, if a variation follows it */
	bool has_before;
	bool before_in_doubt;
	bool in_doubt;
	uint32_t end; /* the node after its last */
	uint32_t turn;
	uint32_t ply;
	uint32_t idle_plies; /* running, and the most so far */
	uint32_t most_idle_plies;

	/* Before this node, looking ahead has chosen among captures; from that one it only guessed.
	 */
	uint32_t guided_until;
	uint32_t guessed_from;
	bool guess_lasts; /* the readings do not meet again */
	uint32_t last_move;
	struct pdn_open_readings
		open; /* brought up to last_move only when a variation needs them */

	int32_t skew; /* plies by which the writer's numbering differs, by custom */
	int32_t slip; /* moves by which it differs since a wrong number */
	bool numbers_off;
};

/* One of the positions that ambiguous captures may have led to. */
struct pdn_reading_state {
	struct pdn_position position;
	uint32_t choice;       /* the newest, counted from 1 */
	uint32_t guessed_from; /* where it parted from one that has joined it since */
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

/* One pass through a game. */
struct pdn_pass {
	struct pdn_referee *referee;
	struct pdn_replay *replay;
	const struct pdn_game *game;
	const struct pdn_variant *form;
	struct pdn_step *steps;
	struct pdn_line *line;
	bool trial; /* nothing is reported */
	bool main_only;
	bool skips_moves;
	uint32_t first_failure; /* the first node that could not be played, or UINT32_MAX */
	uint64_t retried_nodes;
	uint32_t ply_limit;
	unsigned fen_notations;
};

static inline bool pdn_in_main_line(const struct pdn_pass *pass)
{
	return pass->line == pass->referee->lines;
}

/* The next node of the line if it is a move, passing annotations; or null. */
static inline const struct pdn_node *pdn_move_from(const struct pdn_game *game, uint32_t index)
{
	index = pdn_next_play(game, index);
	return index < game->node_count && game->nodes[index].kind == PDN_NODE_MOVE
		       ? &game->nodes[index]
		       : NULL;
}

/* referee.c. The first is about a place, the second about the move that is to be played. */
struct pdn_diagnostic *pdn_report(const struct pdn_pass *pass, enum pdn_severity severity,
				  enum pdn_code code, struct pdn_place place, const char *format,
				  ...) PDN_PRINTF(5, 6);
void pdn_report_move(const struct pdn_pass *pass, enum pdn_severity severity, enum pdn_code code,
		     const struct pdn_node *node, const char *format, ...) PDN_PRINTF(5, 6);

/* Names in a diagnostic, which may be null, the move at a turn and the position to be drawn. */
void pdn_blame(const struct pdn_pass *pass, struct pdn_diagnostic *diagnostic,
	       const struct pdn_node *node, uint32_t turn, const struct pdn_position *position);

/* The referee's buffer for a message, emptied. */
struct pdn_buffer *pdn_fresh_text(const struct pdn_pass *pass);

/* start.c. Both are false if there is no position to play from. */
bool pdn_start_game(struct pdn_pass *pass);
bool pdn_play_setup(struct pdn_pass *pass, uint32_t index);

/* numbering.c */
void pdn_adopt_number(const struct pdn_pass *pass, uint32_t index);
void pdn_check_number(const struct pdn_pass *pass, uint32_t index);

/* Whether a gap only stands for a move that was played before, as in "1. ... 7-12". */
bool pdn_is_placeholder(const struct pdn_pass *pass, uint32_t index);

/* resolve.c */

/* False if the node is garbled, or names a square that the board lacks. */
bool pdn_read_path(const struct pdn_variant *form, const struct pdn_node *node,
		   struct pdn_path *path);

/* Adds to path a node that goes on with the same move: a further jump, or a removal. */
bool pdn_extend_path(const struct pdn_variant *form, const struct pdn_node *node,
		     struct pdn_path *path);

/* Whether a move takes what a takes node, which may be null, says. */
bool pdn_takes_agree(const struct pdn_variant *form, const struct pdn_node *takes,
		     const struct pdn_move *move);

/* Lists in the referee's moves the legal moves that the node's own squares may mean. */
void pdn_match_node(const struct pdn_pass *pass, const struct pdn_position *position,
		    uint32_t index);

/* Fills in the step of a move, or reports why it cannot. */
bool pdn_resolve(struct pdn_pass *pass, uint32_t index);

/*
 * readings.c: looks ahead from an ambiguous capture, puts the choices in their steps and tells
 * the line how far they reach. False if there are too many.
 */
bool pdn_choose_reading(const struct pdn_pass *pass, uint32_t index);

/* Notes that the line's readings part at this move. */
void pdn_open_readings(const struct pdn_pass *pass, uint32_t index);

/* Brings them up to the line's last move. False if none can be followed that far. */
bool pdn_advance_readings(const struct pdn_pass *pass);

/* verdict.c: sets the outcome, and holds the tags to it. */
void pdn_judge(const struct pdn_pass *pass);

#endif
