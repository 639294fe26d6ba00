/* The parts of the draughts family. White's home is at the bottom of the board. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_DRAUGHTS_H
#define PDN_RULES_FAMILIES_DRAUGHTS_DRAUGHTS_H

#include "rules/path.h"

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

/* A capture as far as it has gone. */
struct pdn_route {
	struct pdn_path path;
	struct pdn_bits taken;
	uint64_t king_order; /* bit 63 - i: piece i was a king */
	bool by_king;
	bool crowns;
};

/* A search through the captures of one position. */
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

/* Calls found for each capture by the piece, whatever its precedence; near landings first. */
void pdn_route_search_from(struct pdn_route_search *search, unsigned from);

/* How a route does under one rule of precedence, and under all: higher is better. */
uint64_t pdn_route_merit(const struct pdn_route *route, enum pdn_precedence rule);
uint64_t pdn_route_rank(const struct pdn_variant *variant, const struct pdn_route *route);

/* The legal captures. */
void pdn_draughts_captures(const struct pdn_variant *variant, const struct pdn_position *position,
			   struct pdn_moves *moves);
uint32_t pdn_draughts_count_routes(const struct pdn_variant *variant,
				   const struct pdn_position *position, uint32_t enough);
enum pdn_fit pdn_draughts_fit(const struct pdn_variant *variant,
			      const struct pdn_position *position, const struct pdn_move *move,
			      const struct pdn_path *path);
void pdn_draughts_route(const struct pdn_variant *variant, const struct pdn_position *position,
			const struct pdn_move *move, struct pdn_path *path);

/* On a narrow board: the pieces of the side to move that can capture. */
uint64_t pdn_draughts_jumpers(const struct pdn_variant *variant,
			      const struct pdn_position *position);
bool pdn_draughts_play_quickly(const struct pdn_variant *variant, struct pdn_position *position,
			       unsigned from, unsigned to, bool captures, struct pdn_move *move);

void pdn_draughts_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			struct pdn_moves *moves);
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

enum pdn_code pdn_draughts_explain(const struct pdn_variant *variant,
				   const struct pdn_position *position, const struct pdn_path *path,
				   struct pdn_buffer *why);

/* Where a1 is as the first mover sees it. The setting is as whoever begins in letters sees it. */
unsigned pdn_draughts_letters_from(const struct pdn_variant *variant);

void pdn_draughts_settle(struct pdn_variant *variant);
bool pdn_draughts_prepare(struct pdn_variant *variant, struct pdn_error *error);
bool pdn_draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
			 struct pdn_variant *form, struct pdn_error *warning);
bool pdn_draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_buffer *out);

#endif
