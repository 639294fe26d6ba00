/* The state of one run through a game, and the parts of a run, which only replay/ may see. */
#ifndef PDN_REPLAY_RUN_H
#define PDN_REPLAY_RUN_H

#include "base/bounds.h"
#include "base/vector.h"
#include "replay/goal.h"
#include "replay/referee.h"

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
	struct pdn_position before; /* ahead of the last move, if a variation may follow */
	bool has_before;
	bool before_in_doubt;
	bool in_doubt;
	uint32_t end; /* the node after its last */
	uint32_t turn;
	uint32_t ply;
	uint32_t idle_plies; /* quiet or reversible moves in a row */
	uint32_t most_idle_plies;

	uint32_t guided_until; /* looking ahead has chosen among the captures before this node */
	uint32_t guessed_from; /* from this node on, the choice was a guess */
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
	uint32_t next_node;    /* earlier nodes are parts of a move that has been played */
};

/* One reading of one capture. Choices form a tree, in which a parent comes before its children. */
struct pdn_choice {
	struct pdn_move move;
	uint32_t node;
	uint32_t parent; /* counted from 1; zero above the first fork */
};

struct pdn_referee {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *named;
	struct pdn_arena *arena;
	struct pdn_cached_form *forms; /* made in this arena */
	struct pdn_buffer text;
	PDN_VECTOR(struct pdn_step) attempt_steps;
	PDN_VECTOR(struct pdn_choice) choices;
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
	bool is_attempt; /* nothing is reported or kept */
	bool main_only;
	bool skips_moves;	/* some written move was not replayed */
	uint32_t first_failure; /* the first node that could not be played, or UINT32_MAX */
	uint64_t retried_nodes;
	const struct pdn_position *after_slip; /* for pdn_try_past_slip, until it is used */
	uint32_t ply_limit;
	const struct pdn_goal *goal; /* or null */
	struct pdn_target *target;   /* of the goal */
	bool leaves_early;	     /* the main line is played only while it can reach the goal */
	unsigned fen_notations;	     /* a bit for each notation that a FEN has used */
};

static inline bool pdn_in_main_line(const struct pdn_replay_run *run)
{
	return run->line == run->referee->lines;
}

/*
 * Adds a finding about a place. Null if it was not kept, as in an attempt. Findings live in the
 * arena, which also shows a lack of memory.
 */
struct pdn_diagnostic *pdn_report(const struct pdn_replay_run *run, enum pdn_severity severity,
				  enum pdn_code code, struct pdn_place place, const char *format,
				  ...) PDN_PRINTF(5, 6);

/* A finding about the move that is about to be played. */
void pdn_report_move(const struct pdn_replay_run *run, enum pdn_severity severity,
		     enum pdn_code code, const struct pdn_node *node, const char *format, ...)
	PDN_PRINTF(5, 6);

/*
 * Adds to a diagnostic, which may be null, the move at a turn if node is not null; and, to an
 * error, a copy of the position to be drawn.
 */
void pdn_blame(const struct pdn_replay_run *run, struct pdn_diagnostic *diagnostic,
	       const struct pdn_node *node, uint32_t turn, const struct pdn_position *position);

/* The referee's buffer for a message, emptied. */
struct pdn_buffer *pdn_fresh_text(const struct pdn_replay_run *run);

/* After a set-up, makes the line count on from the number of the first move from index. */
void pdn_adopt_number(const struct pdn_replay_run *run, uint32_t index);

/* Warns of a wrong number, but not of those after it that are wrong by as much. */
void pdn_check_number(const struct pdn_replay_run *run, uint32_t index);

/* Whether a gap only stands for a move that was played before, as in "1. ... 7-12". */
bool pdn_is_placeholder(const struct pdn_replay_run *run, uint32_t index);

/* Chooses run->form and begins the main line. False, with an error reported, if it cannot. */
bool pdn_start_game(struct pdn_replay_run *run);

/* Goes on from a set-up node. False if its FEN is bad, which is reported, or without memory. */
bool pdn_play_setup(struct pdn_replay_run *run, uint32_t index);

/* Whether the path may mean some legal move. It overwrites the referee's moves. */
bool pdn_path_fits(const struct pdn_replay_run *run, const struct pdn_position *position,
		   const struct pdn_path *path);

/*
 * Lists in the referee's moves the legal moves that the node's own squares, and its takes, may
 * mean. The list is empty if there is none, and may have overflowed. Nothing is reported.
 */
void pdn_match_node(const struct pdn_replay_run *run, const struct pdn_position *position,
		    uint32_t index);

/*
 * Matches a move written in parts, such as a jump at a time. Joins the nodes that follow until
 * together they are exactly one legal move, and returns the last of them; or index if they are not.
 */
uint32_t pdn_match_joined(const struct pdn_replay_run *run, const struct pdn_position *position,
			  uint32_t index);

/*
 * Looks ahead from an ambiguous capture, puts the choices in their steps and tells the line how
 * far they reach. False if there are too many, or if memory runs out, which the arena shows.
 */
bool pdn_choose_reading(const struct pdn_replay_run *run, uint32_t index);

/* Notes in line->open that the line's readings part at this move. */
void pdn_open_readings(const struct pdn_replay_run *run, uint32_t index);

/* Brings line->open up to the line's last move. False if no reading can be followed that far. */
bool pdn_advance_readings(const struct pdn_replay_run *run);

/* Fills in the step of a move, without playing it; or reports why it cannot, and returns false. */
bool pdn_resolve(struct pdn_replay_run *run, uint32_t index);

/* After the moves have been played: sets the outcome, and reports the tags that contradict it. */
void pdn_judge(const struct pdn_replay_run *run);

#endif
