/* The main line of a replayed game, ply by ply, with all that is known about each ply. */
#ifndef PDN_REPLAY_PLIES_H
#define PDN_REPLAY_PLIES_H

#include "replay/walk.h"
#include "rules/draw_tracker.h"

/* Besides these, a ply can be wanted by its number. The start is 0, and not in PDN_EVERY_PLY. */
enum { PDN_EVERY_PLY = -1, PDN_LAST_PLY = -2 };

/*
 * It borrows the replay and a list of moves, and owns no memory. What the functions below point
 * to lasts until the next call of pdn_plies_next.
 */
struct pdn_plies {
	const struct pdn_replay *replay;
	struct pdn_moves *moves;
	int64_t wanted;
	bool tracks_draws;
	bool ended;

	uint32_t ply; /* the current one; 0 until the first has been played */
	struct pdn_walk walk;
	struct pdn_draw_tracker tracker;
};

/* False only if nothing could be claimed at any point of a main line that has started. */
static inline bool pdn_needs_tracking(const struct pdn_replay *replay)
{
	return replay->has_setup ||
	       pdn_may_have_claim(replay->form, replay->idle_plies, &replay->end);
}

/*
 * The list is scratch space. Without tracks_draws, which takes time, every position before the
 * last has the outcome "going on".
 */
void pdn_plies_start(struct pdn_plies *plies, const struct pdn_replay *replay, int64_t wanted,
		     bool tracks_draws, struct pdn_moves *moves);

/* At the start: tracks draws even if this game has no claim, for play that goes on from it. */
void pdn_plies_track_draws(struct pdn_plies *plies);

/* Moves on to the next wanted ply. False if there is none, and there is then no current ply. */
bool pdn_plies_next(struct pdn_plies *plies);

/* At the last ply, makes it stand for the game's end, as PDN_LAST_PLY would have. */
static inline void pdn_plies_take_end(struct pdn_plies *plies)
{
	plies->wanted = PDN_LAST_PLY;
	plies->ended = true;
}

/* A quicker pdn_plies_next, for PDN_EVERY_PLY without tracks_draws. */
static inline bool pdn_plies_next_quickly(struct pdn_plies *plies)
{
	if (!pdn_walk_plain_move(&plies->walk))
		return pdn_plies_next(plies);
	plies->ply++;
	return true;
}

/* The move, its side and its turn; null at ply 0. */
static inline const struct pdn_step *pdn_ply_step(const struct pdn_plies *plies)
{
	return plies->ply > 0 ? plies->walk.step : NULL;
}

/* Whether the ply stands for the game's end. After a closing set-up, only PDN_LAST_PLY does. */
static inline bool pdn_ply_is_end(const struct pdn_plies *plies)
{
	return plies->ply == plies->replay->plies &&
	       (plies->wanted == PDN_LAST_PLY || !plies->replay->has_setup);
}

/* The position after the ply; null if the game has none, because it could not be started. */
static inline const struct pdn_position *pdn_ply_position(const struct pdn_plies *plies)
{
	if (!plies->replay->started)
		return NULL;
	return pdn_ply_is_end(plies) ? &plies->replay->end
				     : &pdn_walk_level(&plies->walk)->position;
}

/* Whether the position after the ply is one of several, because a capture is unsettled. */
static inline bool pdn_ply_in_doubt(const struct pdn_plies *plies)
{
	return pdn_ply_is_end(plies) ? plies->replay->end_in_doubt
				     : plies->ply > 0 && plies->walk.step->leaves_doubt;
}

/* Whether nothing in the record says who is to move after the ply. */
static inline bool pdn_ply_turn_unknown(const struct pdn_plies *plies)
{
	return plies->replay->turn_unknown && pdn_ply_is_end(plies);
}

/* The position before the ply; null at ply 0, or if a set-up has replaced the one after it. */
const struct pdn_position *pdn_ply_before(const struct pdn_plies *plies);

/* How the game stands after the ply, claims included. */
struct pdn_outcome pdn_ply_outcome(const struct pdn_plies *plies);

/* The node after the ply's move, and after the remarks and variations that follow that move. */
uint32_t pdn_ply_end_node(const struct pdn_plies *plies);

/* Appends the move in the game's own notation, as briefly as is clear; nothing at ply 0. */
void pdn_put_ply_move(struct pdn_buffer *out, const struct pdn_plies *plies);

/* Appends the comments between this ply and the next, trimmed and with a blank between them. */
void pdn_put_ply_comment(struct pdn_buffer *out, const struct pdn_plies *plies);

/* A part of a comment such as [%clk 1:05:23]. Its name has the per cent sign. */
struct pdn_command {
	const char *start;
	struct pdn_text name;
	struct pdn_text value;
};

/* Takes the next thing in square brackets from a comment. Its name is empty if there is none. */
struct pdn_command pdn_next_command(struct pdn_text *rest);

/* Appends a comment without the commands of these names, as in "%clk|%clock"; null means all. */
void pdn_put_without_commands(struct pdn_buffer *out, struct pdn_text comment, const char *names);

/*
 * The mover's time, as the part of the ply's comment that gives it in [%clk 1:05:23] or in
 * [%clock w0:00:10 B0:00:03]. Empty if there is none.
 */
struct pdn_text pdn_ply_clock(const struct pdn_plies *plies, struct pdn_text comment);

/* As pdn_ply_clock, for a comment on any move of a side. */
struct pdn_text pdn_clock_in(struct pdn_text comment, unsigned side);

/* In skip.c. */

/* Without tracks_draws: plies that leave alone the points, or the numbers of men and kings. */
void pdn_plies_skip_elsewhere(struct pdn_plies *plies, struct pdn_bits points);
void pdn_plies_skip_same_material(struct pdn_plies *plies);

/* With tracks_draws, at the start of the game: plies that count towards no claim. */
void pdn_plies_skip_to_claims(struct pdn_plies *plies);

#endif
