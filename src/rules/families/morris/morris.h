/* The parts of the morris family. Its 24 points fit the low word of a set. */
#ifndef PDN_RULES_FAMILIES_MORRIS_MORRIS_H
#define PDN_RULES_FAMILIES_MORRIS_MORRIS_H

#include "rules/family.h"

enum { PDN_MORRIS_POINTS = 24, PDN_MORRIS_SIZE = 7 };

/* In the order of the words in rule files. */
enum pdn_take_from_mill { PDN_TAKE_NEVER, PDN_TAKE_WHEN_ALL, PDN_TAKE_ALWAYS };

/* Whether the side to move may go to any free point. */
bool pdn_morris_flies(const struct pdn_variant *variant, const struct pdn_position *position);

/* Whether a move, or a placement if from is PDN_NO_POINT, completes a line of three. */
bool pdn_morris_closes_mill(const struct pdn_variant *variant, const struct pdn_position *position,
			    unsigned from, unsigned to);

/* The men that the side to move may remove after a mill. */
struct pdn_bits pdn_morris_removable(const struct pdn_variant *variant,
				     const struct pdn_position *position);

void pdn_morris_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves);
void pdn_morris_play(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move);
struct pdn_outcome pdn_morris_outcome(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves);
enum pdn_code pdn_morris_explain(const struct pdn_variant *variant,
				 const struct pdn_position *position, const struct pdn_path *path,
				 struct pdn_buffer *why);

#endif
