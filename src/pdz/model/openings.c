#include "pdz/model/openings.h"

#include "pdz/model/table.h"

#include <stdlib.h>

bool pdn_openings_init(struct pdn_openings *openings, unsigned bits)
{
	openings->shift = 32 - bits;
	openings->page = pdn_table_new(bits, sizeof *openings->page);
	return openings->page != NULL;
}

void pdn_openings_free(struct pdn_openings *openings)
{
	free(openings->page);
}

struct pdn_page *pdn_openings_find(struct pdn_openings *openings, const struct pdn_view *view)
{
	struct pdn_page *const page = pdn_openings_slot(openings, view);

	if (page->check != (uint16_t)view->hash)
		*page = (struct pdn_page){.check = (uint16_t)view->hash};
	return page;
}

void pdn_page_note(struct pdn_page *page, unsigned index, uint32_t game)
{
	const unsigned rank = pdn_page_rank(page, index);
	const unsigned times = rank < PDN_REPLIES ? page->times[rank] + 1U : 1;

	for (unsigned i = pdn_least(rank, PDN_REPLIES - 1); i > 0; i--) {
		page->reply[i] = page->reply[i - 1];
		page->times[i] = page->times[i - 1];
	}
	page->reply[0] = (uint8_t)(index + 1);
	page->times[0] = (uint8_t)times;
	page->game = (uint16_t)game;
	for (unsigned i = 0; times == UINT8_MAX && i < PDN_REPLIES; i++)
		page->times[i] = (uint8_t)((page->times[i] + 1) / 2);
}
