/* Adds findings to a replay. They live in the arena, which also shows a lack of memory. */
#ifndef PDN_REPLAY_REPORT_H
#define PDN_REPLAY_REPORT_H

#include "replay/run.h"

/* A finding about a place. Null if it was not kept, as in a trial. */
struct pdn_diagnostic *pdn_report(const struct pdn_replay_run *run, enum pdn_severity severity,
				  enum pdn_code code, struct pdn_place place, const char *format,
				  ...) PDN_PRINTF(5, 6);

/* A finding about the move that is about to be played. */
void pdn_report_move(const struct pdn_replay_run *run, enum pdn_severity severity,
		     enum pdn_code code, const struct pdn_node *node, const char *format, ...)
	PDN_PRINTF(5, 6);

/*
 * Adds to a diagnostic, which may be null, the move at a turn if node is not null; and, to an
 * error, a copy of the position to be drawn.
 */
void pdn_blame(const struct pdn_replay_run *run, struct pdn_diagnostic *diagnostic,
	       const struct pdn_node *node, uint32_t turn, const struct pdn_position *position);

/* The referee's buffer for a message, emptied. */
struct pdn_buffer *pdn_fresh_text(const struct pdn_replay_run *run);

#endif
