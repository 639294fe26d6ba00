/* How unlikely a slip is. Each cost is minus the logarithm of a rough guess at its chance. */
#ifndef PDN_ANALYSIS_REPAIR_COST_H
#define PDN_ANALYSIS_REPAIR_COST_H

#include "analysis/repair/repair.h"

/* The cost of something that halves the chance. */
enum { PDN_BIT = 16 };

/* The cost of writing the ply at index when that path was meant. */
int32_t pdn_cost_of_miswriting(const struct pdn_repair *repair, uint32_t index,
			       const struct pdn_path *meant, bool written_is_legal);

/* Negative if the move numbers or the PlyCount bear the suggestion out; otherwise zero. */
int32_t pdn_cost_of_numbers(const struct pdn_repair *repair,
			    const struct pdn_suggestion *suggestion);

/* Sixteen times the binary logarithm of a positive number. */
int32_t pdn_cost_of_choice(size_t choices);

#endif
