/* The moves that were played in each position before. Most positions that recur are early ones. */
#ifndef PDN_PDZ_MODEL_OPENINGS_H
#define PDN_PDZ_MODEL_OPENINGS_H

#include "pdz/model/view.h"

enum { PDN_REPLIES = 4 };

/* The replies to one position, the latest first. */
struct pdn_page {
	uint16_t check;
	uint16_t game;		    /* of the latest */
	uint8_t reply[PDN_REPLIES]; /* a move's index plus one, cut to a byte */
	uint8_t times[PDN_REPLIES];
};

struct pdn_openings {
	struct pdn_page *page;
	unsigned shift;
};

/* Makes 2 to the power of bits pages. Fails without memory. */
bool pdn_openings_init(struct pdn_openings *openings, unsigned bits);
void pdn_openings_free(struct pdn_openings *openings);

/* The page for a position, emptied if it was last used for another. */
struct pdn_page *pdn_openings_find(struct pdn_openings *openings, const struct pdn_view *view);

void pdn_page_note(struct pdn_page *page, unsigned index, uint32_t game);

/* Where that page lies, for fetching it ahead of its use. */
static inline struct pdn_page *pdn_openings_slot(const struct pdn_openings *openings,
						 const struct pdn_view *view)
{
	return &openings->page[pdn_fold(view->hash, view->position.turn) >> openings->shift];
}

/* The place of a move among the replies, or PDN_REPLIES. */
static inline unsigned pdn_page_rank(const struct pdn_page *page, unsigned index)
{
	unsigned rank = 0;

	while (rank < PDN_REPLIES && page->reply[rank] != (uint8_t)(index + 1))
		rank++;
	return rank;
}

#endif
