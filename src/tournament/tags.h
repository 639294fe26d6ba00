/* The tags that an arbiter demands of every game. */
#ifndef PDN_TOURNAMENT_TAGS_H
#define PDN_TOURNAMENT_TAGS_H

#include "replay/players.h"

#define PDN_USUAL_TAG_LIST "Event,Site,Date,Round,White,Black,Result"

enum { PDN_REQUIRED_TAGS_MAX = 64 };

struct pdn_required_tags {
	struct pdn_tag_query tags[PDN_REQUIRED_TAGS_MAX];
	size_t count;
	bool strict; /* a date must be spelled as the standard has it */
};

/*
 * Reads names with commas between them, which it borrows. Returns null, or else what is wrong at
 * the offset.
 */
const char *pdn_required_tags_read(struct pdn_required_tags *required, struct pdn_text list,
				   size_t *offset);

/* Adds an error for each of the tags that is absent or not well formed. */
void pdn_check_required_tags(const struct pdn_required_tags *required, struct pdn_replay *replay,
			     struct pdn_arena *arena);

#endif
