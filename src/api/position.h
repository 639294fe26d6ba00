/* A position that is the caller's. */
#ifndef PDN_API_POSITION_H
#define PDN_API_POSITION_H

#include "api/game.h"
#include "rules/draw_tracker.h"

/* A position with all that can be asked about it, so that asking never fails. */
struct pdn_api_state {
	struct pdn_position position;
	struct pdn_draw_tracker tracker;
	struct pdn_outcome outcome;
	struct pdn_api_strings strings; /* the FEN, and then the legal moves */

	/* For a picture. */
	bool has_move;
	struct pdn_move move;
	struct pdn_position before;
};

struct pdnkit_position {
	struct pdn_api_context *context; /* null if the position could not be made */
	struct pdn_error error;
	pdnkit_diagnostic wrong_move; /* if it has a message */
	struct pdn_api_state state;
};

/* If the position is null or could not be made, fails as it did. */
bool pdn_api_is_made(const pdnkit_position *position, struct pdn_error *error);

#endif
