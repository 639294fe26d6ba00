/*
 * A hash table from a position to the four latest replies to it. A collision simply replaces the
 * entry. Section 8.2 of formats/pdz.txt defines this.
 */
#include "pdz/model/openings.h"

#include "pdz/model/hash_table.h"

#include <stdlib.h>

bool pdz_openings_init(struct pdz_openings *openings, unsigned bits)
{
	openings->shift = 32 - bits;
	openings->entry = pdz_hash_table_new(bits, sizeof *openings->entry);
	return openings->entry != NULL;
}

void pdz_openings_free(struct pdz_openings *openings)
{
	free(openings->entry);
}

struct pdz_book_entry *pdz_openings_find(struct pdz_openings *openings, const struct pdz_view *view)
{
	struct pdz_book_entry *const entry = pdz_openings_slot(openings, view);

	if (entry->check != (uint16_t)view->hash)
		*entry = (struct pdz_book_entry){.check = (uint16_t)view->hash};
	return entry;
}

void pdz_book_note(struct pdz_book_entry *entry, unsigned index, uint32_t game)
{
	const unsigned rank = pdz_book_rank(entry, index);
	const unsigned times = rank < PDZ_REPLIES ? entry->times[rank] + 1U : 1;

	for (unsigned i = pdz_least(rank, PDZ_REPLIES - 1); i > 0; i--) {
		entry->reply[i] = entry->reply[i - 1];
		entry->times[i] = entry->times[i - 1];
	}
	entry->reply[0] = (uint8_t)(index + 1);
	entry->times[0] = (uint8_t)times;
	entry->game = (uint16_t)game;
	for (unsigned i = 0; times == UINT8_MAX && i < PDZ_REPLIES; i++)
		entry->times[i] = (uint8_t)((entry->times[i] + 1) / 2);
}
