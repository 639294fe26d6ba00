/* A game played out with best moves by both sides. */
#ifndef PDN_SEARCH_BEST_LINE_H
#define PDN_SEARCH_BEST_LINE_H

#include "replay/plies.h"
#include "replay/referee.h"
#include "search/solver.h"

/* A drawn line stops when a position comes back, or after so many plies. */
enum { PDN_DRAWN_LINE_MAX = 100 };

struct pdn_line_ply {
	struct pdn_position before;
	struct pdn_move move;
};

/* A zeroed one is ready, and serves line after line. The caller frees its plies. */
struct pdn_best_line {
	PDN_VECTOR(struct pdn_line_ply) plies;
	struct pdn_outcome outcome; /* that it leads to; a draw has no reason */
	struct pdn_solution scratch;
};

/* Begins with the given legal move, or with a best one if that is null. Fails as pdn_solve does. */
bool pdn_find_best_line(struct pdn_tables *tables, const struct pdn_position *position,
			const struct pdn_move *first, struct pdn_best_line *line,
			struct pdn_error *error);

/* Whether the variant has any rule by which pdn_claim_on_line could find a draw. */
static inline bool pdn_has_draw_claims(const struct pdn_variant *variant)
{
	return variant->draw_repetition != 0 || variant->draw_quiet_plies != 0 ||
	       variant->ending_count > 0;
}

/*
 * The first draw that could be claimed along a line that goes on from the current ply, or else
 * "going on". The game's own moves count towards it, so pdn_plies_track_draws must have been
 * called.
 */
struct pdn_outcome pdn_claim_on_line(const struct pdn_plies *plies,
				     const struct pdn_best_line *line);

/*
 * The game up to the current ply, followed by the line and with its result. It lives in the
 * referee's arena, and is null if that has failed. The plies must track draws, as above.
 */
struct pdn_replay *pdn_play_out(const struct pdn_plies *plies, const struct pdn_best_line *line,
				struct pdn_referee *referee);

#endif
