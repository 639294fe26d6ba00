/* Gives each position of one balance a slot in a table. Symmetrical positions share a slot. */
#ifndef PDN_SEARCH_INDEX_H
#define PDN_SEARCH_INDEX_H

#include "rules/balance.h"
#include "rules/symmetry.h"

enum { PDN_GROUPS_MAX = 2 * PDN_PIECES };

/* The pieces of one side and kind. */
struct pdn_piece_group {
	struct pdn_bits points; /* on which they can stand */
	uint64_t placements;
	uint8_t room; /* the most of those points that the leading group can leave free */
	uint8_t count;
	uint8_t side;
	uint8_t piece;
};

/* The free points of a group, counted from zero. */
struct pdn_numbering {
	uint8_t number[PDN_POINTS_MAX];
	uint8_t point[PDN_POINTS_MAX];
};

/* One placement of the leading group. */
struct pdn_lead {
	uint32_t section;    /* of the table */
	uint32_t symmetries; /* a bit for each that turns it into the section's own placement */
};

/* It borrows the symmetries. */
struct pdn_index {
	const struct pdn_symmetries *symmetries;
	struct pdn_balance balance;
	uint8_t group_count;
	uint8_t group_of[2][PDN_PIECES];
	struct pdn_piece_group group[PDN_GROUPS_MAX]; /* the first one leads, and may be empty */

	/* These may be far beyond any integer. */
	double planned_sections;
	double planned_slots;
	double planned_bytes; /* of the index itself */

	/* Set by pdn_index_build. */
	size_t slots;
	size_t section_slots;
	uint64_t (*choose)[PDN_POINTS_MAX]; /* [k][n] is the number of ways to pick k out of n */
	struct pdn_numbering lead_numbering;
	struct pdn_lead *leads;
	struct pdn_bits *section_lead;
	struct pdn_numbering *numberings; /* for each section, one for each group but the first */
};

/* Works out the groups and the sizes. Allocates nothing. */
void pdn_index_plan(struct pdn_index *index, const struct pdn_variant *variant,
		    const struct pdn_symmetries *symmetries, const struct pdn_balance *balance);

/* The planned sizes must fit in memory. False if they then do not. */
bool pdn_index_build(struct pdn_index *index);

/* Undoes pdn_index_build, if that was called. */
void pdn_index_free(struct pdn_index *index);

/* Finds the slots of one position and of those a shift away, and shares the work between them. */
struct pdn_locator {
	const struct pdn_index *index;
	struct pdn_lead lead;
	uint32_t known; /* a bit for each symmetry whose images have been made */
	struct pdn_bits image[PDN_SYMMETRIES_MAX][PDN_GROUPS_MAX];
};

/* The position must have the index's balance. */
void pdn_locator_start(struct pdn_locator *locator, const struct pdn_index *index,
		       const struct pdn_position *position);

/* The slot of the position itself. */
size_t pdn_locate(struct pdn_locator *locator);

/* The slot of the position with a piece of a group moved to a point that is free for it. */
size_t pdn_locate_shifted(struct pdn_locator *locator, unsigned group, unsigned from, unsigned to);

/* The position in a slot. False if its pieces would collide. */
bool pdn_position_in_slot(const struct pdn_index *index, size_t slot,
			  struct pdn_position *position);

/* For the position in a slot: how many share that slot, or zero if its own slot is another. */
unsigned pdn_slot_weight(const struct pdn_index *index, const struct pdn_position *position);

#endif
