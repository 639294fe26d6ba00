/* Who played a game, where and when: what tells games with the same moves apart. */
#ifndef PDN_ANALYSIS_GAME_HEADER_H
#define PDN_ANALYSIS_GAME_HEADER_H

#include "record/result.h"

/* Event, Site, Date, Round, White and Black. */
enum { PDN_OCCASION_TAGS = PDN_TAG_BLACK + 1 };

struct pdn_occasion {
	struct pdn_text value[PDN_OCCASION_TAGS]; /* by meaning, and trimmed */
	uint32_t plies;
	uint32_t result; /* enum pdn_result */
};

/* Whether there are moves and a name to go by. */
bool pdn_occasion_is_telling(const struct pdn_occasion *occasion);

/* For two records with the same moves: the same players, and nothing sets them apart. */
bool pdn_same_occasion(const struct pdn_occasion *a, const struct pdn_occasion *b);

/*
 * Whether a says more than b, as the value of one of an occasion's tags. Of two known values that
 * differ one always does, so that the choice among several does not depend on their order.
 */
bool pdn_says_more(enum pdn_meaning meaning, struct pdn_text a, struct pdn_text b);

/* Takes over what a copy says better, with its texts copied to the arena. False if nothing. */
bool pdn_occasion_learn(struct pdn_occasion *occasion, const struct pdn_occasion *copy,
			struct pdn_arena *arena);

#endif
