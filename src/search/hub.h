/* Asks an engine that speaks version 2 of the protocol Hub, such as Scan, about positions. */
#ifndef PDN_SEARCH_HUB_H
#define PDN_SEARCH_HUB_H

#include "io/child.h"
#include "search/moment.h"

/* The caller zeroes it and sets the first group of members. One thread uses it at a time. */
struct pdn_hub {
	struct pdn_child child; /* with its path found */
	const struct pdn_catalogue *catalogue;
	PDN_VECTOR(struct pdn_text) options; /* each NAME=VALUE, with no quote or line end */
	uint32_t milliseconds;		     /* for a position; or zero, and then the nodes */
	uint32_t nodes;
	uint32_t patience; /* the seconds that any answer may be late */

	/* Once it is set, the engine has been stopped for good. It reads well after its name. */
	struct pdn_error error;

	/* Private. */
	const struct pdn_variant *variant; /* that the running engine plays, or null */
	struct pdn_buffer line;
	struct pdn_buffer parameters; /* the lines in which the engine has listed them */
};

/* Gets ready for a game that has started. False if the engine has failed, or cannot play it. */
bool pdn_hub_begin(struct pdn_hub *hub, const struct pdn_replay *replay);

/*
 * For a position of that game that has the legal moves. The effort multiplies the time or the
 * nodes. An engine's opinion is never a proof.
 */
struct pdn_opinion pdn_hub_ask(struct pdn_hub *hub, const struct pdn_moment *moment,
			       unsigned effort, const struct pdn_moves *legal);

void pdn_hub_free(struct pdn_hub *hub);

#endif
