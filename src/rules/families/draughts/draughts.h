/* What the files of the draughts family share. White's home is at the bottom of the board. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_DRAUGHTS_H
#define PDN_RULES_FAMILIES_DRAUGHTS_DRAUGHTS_H

#include "rules/explain.h"

/* The values of the settings, in the order of their words in rule files. */
enum pdn_capture_lines { PDN_LINES_DIAGONAL, PDN_LINES_ORTHOGONAL, PDN_LINES_BOTH };
enum pdn_landing { PDN_LAND_ANYWHERE, PDN_LAND_DIRECTLY, PDN_LAND_BEHIND_LAST_KING };
enum pdn_crowning { PDN_CROWN_AT_END, PDN_CROWN_AND_STOP, PDN_CROWN_AT_ONCE };
enum pdn_precedence {
	PDN_MOST_PIECES = 1,
	PDN_KING_CAPTURES,
	PDN_MOST_KINGS,
	PDN_EARLIEST_KING,
	PDN_HIGHEST_VALUE,
};

/* The index of kings in the settings' steps and jumps. */
enum { PDN_FOR_KINGS = 2 };

/* The members of pdn_draughts, which rules/family.h describes. First those of layout.c. */
bool pdn_draughts_prepare(struct pdn_variant *variant, struct pdn_error *error);
void pdn_draughts_fix_names(struct pdn_variant *variant);
bool pdn_draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
			 struct pdn_variant *built, struct pdn_error *warning);
bool pdn_draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_buffer *out);

/* In explain.c. */
enum pdn_code pdn_draughts_explain(const struct pdn_move_check *check);

/* In series.c. */
bool pdn_draughts_play_quickly(const struct pdn_variant *variant, struct pdn_position *position,
			       unsigned from, unsigned to, bool captures, struct pdn_move *move,
			       struct pdn_moves *scratch);
bool pdn_draughts_play_route_quickly(const struct pdn_variant *variant,
				     struct pdn_position *position, const struct pdn_path *path,
				     struct pdn_move *move, struct pdn_moves *scratch);
uint32_t pdn_draughts_play_series(const struct pdn_variant *variant, struct pdn_position *position,
				  struct pdn_series *series);

/* In move.c. */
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
