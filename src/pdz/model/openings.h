/* The moves that were played in each position before. Most positions that recur are early ones. */
#ifndef PDN_PDZ_MODEL_OPENINGS_H
#define PDN_PDZ_MODEL_OPENINGS_H

#include "pdz/model/view.h"

enum { PDZ_REPLIES = 4 };

/* The replies to one position, the latest first. */
struct pdz_book_entry {
	uint16_t check;
	uint16_t game;		    /* of the latest */
	uint8_t reply[PDZ_REPLIES]; /* a move's index plus one, cut to a byte */
	uint8_t times[PDZ_REPLIES];
};

struct pdz_openings {
	struct pdz_book_entry *entry;
	unsigned shift;
};

/* Makes 2 to the power of bits pages. Fails without memory. */
bool pdz_openings_init(struct pdz_openings *openings, unsigned bits);
void pdz_openings_free(struct pdz_openings *openings);

/* The page for a position, emptied if it was last used for another. */
struct pdz_book_entry *pdz_openings_find(struct pdz_openings *openings,
					 const struct pdz_view *view);

void pdz_book_note(struct pdz_book_entry *entry, unsigned index, uint32_t game);

/* Where that page lies, for fetching it ahead of its use. */
static inline struct pdz_book_entry *pdz_openings_slot(const struct pdz_openings *openings,
						       const struct pdz_view *view)
{
	return &openings->entry[pdz_hash(view->hash, view->position.turn) >> openings->shift];
}

/* The place of a move among the replies, or PDZ_REPLIES. */
static inline unsigned pdz_book_rank(const struct pdz_book_entry *entry, unsigned index)
{
	unsigned rank = 0;

	while (rank < PDZ_REPLIES && entry->reply[rank] != (uint8_t)(index + 1))
		rank++;
	return rank;
}

#endif
