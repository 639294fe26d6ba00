/* Positions and openings that a user is looking for, in games of any variant. */
#ifndef PDN_QUERY_POSITION_QUERY_H
#define PDN_QUERY_POSITION_QUERY_H

#include "replay/walk.h"

enum pdn_position_query_kind { PDN_SEEK_POSITION, PDN_SEEK_PATTERN, PDN_SEEK_MATERIAL };

struct pdn_position_query {
	enum pdn_position_query_kind kind;
	struct pdn_text fen;
	unsigned men[2];
	unsigned kings[2];
	bool either_colour;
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

void pdn_try_query_fen(struct pdn_fen_fit *fit, const struct pdn_replay *replay);

/*
 * Starts a walk of the main line, and leaves it where the position first stands. That is after
 * *ply moves: 0 for the start. False, with *ply unchanged, if the game never gets there.
 */
bool pdn_seek(const struct pdn_position_query *query, const struct pdn_replay *replay,
	      struct pdn_walk *walk, uint32_t *ply);

/* Whether the game starts with these moves; one with no squares is a pass. The list is scratch. */
bool pdn_opens_with(const struct pdn_replay *replay, const struct pdn_written *opening,
		    size_t count, struct pdn_moves *moves);

#endif
