/* Codes a tag from the tags before it. */
#ifndef PDN_PDZ_FAST_TAGS_H
#define PDN_PDZ_FAST_TAGS_H

#include "pdz/fast/words.h"

/* The latest words. Zeroed, it is ready. */
struct pdz_fast_tags {
	uint32_t opener;
	uint32_t value;
	uint32_t result;
	uint32_t fen;
	uint32_t sources;		   /* where the latest values came from, three bits each */
	uint8_t group_sources[PDZ_GROUPS]; /* the same for the last two of each group */
};

/* Leaves the tag in opener and value. */
void pdz_fast_code_tag(struct pdz_fast_tags *tags, struct pdz_words *words, struct pdn_text opener,
		       struct pdn_text value);

#endif
