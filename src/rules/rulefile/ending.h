/* The small endings that are drawn after a time: their rule-file syntax and their meaning. */
#ifndef PDN_RULES_RULEFILE_ENDING_H
#define PDN_RULES_RULEFILE_ENDING_H

#include "base/error.h"
#include "rules/variant.h"

/* Each side's number of pieces and of kings, and whether it holds the long diagonal. */
struct pdn_material {
	unsigned pieces[2];
	unsigned kings[2];
	bool diagonal[2];
};

bool pdn_ending_read(struct pdn_text value, struct pdn_ending *ending, struct pdn_error *error);

/* Appends the ending as a rule file has it, or in words. */
void pdn_ending_put(struct pdn_buffer *out, const struct pdn_ending *ending);
void pdn_ending_describe(struct pdn_buffer *out, const struct pdn_ending *ending);

struct pdn_material pdn_material_of(const struct pdn_variant *variant,
				    const struct pdn_position *position);

/* Whether the ending is on the board, with side as the one that must win. */
bool pdn_ending_holds(const struct pdn_ending *ending, const struct pdn_material *material,
		      unsigned side);

#endif
