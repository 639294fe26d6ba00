/* Plain moves, playing a move, and the end of the game. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_MOVE_H
#define PDN_RULES_FAMILIES_DRAUGHTS_MOVE_H

#include "rules/families/draughts/draughts.h"

void pdn_draughts_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			struct pdn_moves *moves);
size_t pdn_draughts_count_moves(const struct pdn_variant *variant,
				const struct pdn_position *position, struct pdn_moves *scratch);
void pdn_draughts_play(const struct pdn_variant *variant, struct pdn_position *position,
		       const struct pdn_move *move);
void pdn_draughts_match(const struct pdn_variant *variant, const struct pdn_position *position,
			const struct pdn_path *path, struct pdn_moves *moves);
struct pdn_outcome pdn_draughts_outcome(const struct pdn_variant *variant,
					const struct pdn_position *position,
					struct pdn_moves *moves);

/* Whether the limit on moves by one king bars the piece from a plain move. */
bool pdn_draughts_barred(const struct pdn_variant *variant, const struct pdn_position *position,
			 unsigned from);

#endif
