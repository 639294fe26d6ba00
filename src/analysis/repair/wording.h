/* Puts a suggestion into words. A lack of memory shows in out->failed. */
#ifndef PDN_ANALYSIS_REPAIR_WORDING_H
#define PDN_ANALYSIS_REPAIR_WORDING_H

#include "analysis/repair/repair.h"

/* Appends the plies that a suggestion takes out, as they are written. */
void pdn_put_slip(struct pdn_buffer *out, const struct pdn_repair *repair,
		  const struct pdn_suggestion *suggestion);

/* Appends what went wrong, as in "12. 32-28 was miswritten as 32-23". */
void pdn_put_suggestion(struct pdn_buffer *out, const struct pdn_repair *repair,
			const struct pdn_suggestion *suggestion);

/* Moves are suggested in the notation in which their neighbours are written. */
enum pdn_notation pdn_repair_notation(const struct pdn_repair *repair);

#endif
