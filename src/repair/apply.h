/* Makes the mended game. */
#ifndef PDN_REPAIR_APPLY_H
#define PDN_REPAIR_APPLY_H

#include "repair/repair.h"
#include "replay/referee.h"

/* Appends the plies that a suggestion takes out, as they are written. */
void pdn_put_slip(struct pdn_buffer *out, const struct pdn_repair *repair,
		  const struct pdn_suggestion *suggestion);

/* Appends what went wrong, as in "12. 32-28 was miswritten as 32-23". */
void pdn_put_suggestion(struct pdn_buffer *out, const struct pdn_repair *repair,
			const struct pdn_suggestion *suggestion);

/* Moves are suggested in the notation in which their neighbours are written. */
enum pdn_notation pdn_repair_notation(const struct pdn_repair *repair);

/*
 * The game with the first suggestion applied and noted in a comment. It lives in the arena, and
 * shares the tags and text of the old one. Null if it is not valid, or if the arena has failed.
 */
struct pdn_replay *pdn_apply_repair(const struct pdn_repair *repair, struct pdn_referee *referee,
				    struct pdn_arena *arena);

#endif
