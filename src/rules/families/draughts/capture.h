/* The search for the routes of captures, point by point, on a board of any size. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_CAPTURE_H
#define PDN_RULES_FAMILIES_DRAUGHTS_CAPTURE_H

#include "rules/families/draughts/precedence.h"

/* A capture as far as it has gone. */
struct pdn_route {
	struct pdn_path path;
	struct pdn_bits taken;
	struct pdn_tally tally;
	bool crowns;
};

/* Give it prey or unfinished_too after pdn_route_search_init, to change what it finds. */
struct pdn_route_search {
	const struct pdn_variant *variant;
	const struct pdn_position *position;
	void (*found)(struct pdn_route_search *search);
	void *context;
	struct pdn_bits prey; /* the pieces that may be taken */
	bool unfinished_too;  /* found also gets captures that stop too early */
	struct pdn_route route;
	struct pdn_bits blockers;
	int32_t budget; /* negative once the search has been cut short */
};

void pdn_route_search_init(struct pdn_route_search *search, const struct pdn_variant *variant,
			   const struct pdn_position *position,
			   void (*found)(struct pdn_route_search *search), void *context);

/* Calls found for each capture by the pieces, whatever its precedence; near landings first. */
void pdn_route_search_from(struct pdn_route_search *search, struct pdn_bits pieces);

/* The legal captures, on a board that does not fit 64 bits. */
void pdn_draughts_captures(const struct pdn_variant *variant, const struct pdn_position *position,
			   struct pdn_moves *moves);

/* The members count_routes and route of pdn_draughts, and its fit for pdn_moves_select. */
uint32_t pdn_draughts_count_routes(const struct pdn_variant *variant,
				   const struct pdn_position *position, uint32_t enough);
enum pdn_fit pdn_draughts_fit(const struct pdn_variant *variant,
			      const struct pdn_position *position, const struct pdn_move *move,
			      const struct pdn_path *path);
void pdn_draughts_route(const struct pdn_variant *variant, const struct pdn_position *position,
			const struct pdn_move *move, struct pdn_path *path);

#endif
