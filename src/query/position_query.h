/* Positions and openings that a user is looking for, in games of any variant. */
#ifndef PDN_QUERY_POSITION_QUERY_H
#define PDN_QUERY_POSITION_QUERY_H

#include "replay/goal.h"
#include "replay/walk.h"

enum pdn_position_query_kind { PDN_SEEK_POSITION, PDN_SEEK_PATTERN, PDN_SEEK_MATERIAL };

struct pdn_position_query {
	enum pdn_position_query_kind kind;
	struct pdn_goal goal; /* has no FEN for material */
	unsigned men[2];
	unsigned kings[2];
};

/*
 * Fails, with the offset in error->where, unless the FEN suits the variant; or if that is null,
 * any in the catalogue.
 */
bool pdn_check_query_fen(const struct pdn_catalogue *catalogue, const struct pdn_variant *variant,
			 struct pdn_text fen, struct pdn_error *error);

/* Whether a FEN has suited the board of any game so far. The caller sets only fen. */
struct pdn_fen_fit {
	struct pdn_text fen;
	bool fits;
	struct pdn_error error; /* on the first board that it did not suit */
};

/* The form may be null. */
void pdn_try_query_fen(struct pdn_fen_fit *fit, const struct pdn_variant *form);

/*
 * Starts a walk of the main line, and leaves it where the position first stands. That is after
 * *ply moves: 0 for the start. False, with *ply unchanged, if the game never gets there.
 * The target is scratch space, which saves reading the FEN for each game.
 */
bool pdn_seek(const struct pdn_position_query *query, struct pdn_target *target,
	      const struct pdn_replay *replay, struct pdn_walk *walk, uint32_t *ply);

/* Moves as a user has written them. One with no squares is a pass. */
struct pdn_opening_moves {
	struct pdn_written *at;
	size_t count;
};

/*
 * Reads "1. 32-28 19-23" into the arena. The move numbers may be left out. On failure, error->where
 * is the offset of the mistake.
 */
bool pdn_read_opening(struct pdn_opening_moves *opening, const char *text, struct pdn_arena *arena,
		      struct pdn_error *error);

/* Whether a walk of the main line's positions goes on with the opening. The list is scratch. */
bool pdn_goes_on_with(struct pdn_walk *walk, const struct pdn_opening_moves *opening,
		      struct pdn_moves *moves);

#endif
