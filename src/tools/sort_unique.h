/* Finds the duplicates among more games than memory holds. */
#ifndef PDN_TOOLS_SORT_UNIQUE_H
#define PDN_TOOLS_SORT_UNIQUE_H

#include "replay/likeness.h"
#include "stream/pipeline.h"
#include "stream/sorter.h"

/* What is remembered of a game. */
struct pdn_card {
	uint64_t serial; /* its place among all the games read */
	struct pdn_text file;
	uint64_t number;
	uint64_t line;
	struct pdn_occasion occasion;
};

/*
 * Append a key and a value for a sorter. Once the game's serial number is added to the key,
 * copies of a game sort together, the one to keep first.
 */
void pdn_put_card_key(struct pdn_buffer *out, const struct pdn_replay *replay);
void pdn_put_card(struct pdn_buffer *out, const struct pdn_entry *entry);

/* Goes through the sorted cards and reports each copy. False without memory. */
bool pdn_find_copies(struct pdn_sorter *cards,
		     void (*report)(void *context, const struct pdn_card *copy,
				    const struct pdn_card *kept),
		     void *context);

#endif
