/* Finds, among games with the same moves, the one that a record is a copy of, in bounded time. */
#ifndef PDN_ANALYSIS_HEADER_LIST_H
#define PDN_ANALYSIS_HEADER_LIST_H

#include "analysis/game_header.h"
#include "base/map.h"

/* The first member of whatever the caller remembers of a game. */
struct pdn_header_entry {
	struct pdn_game_header header;
	struct pdn_header_entry *older;
	bool hidden; /* it is not found while the caller has this set */
};

/* Games with the same moves. A zeroed list is empty. */
struct pdn_header_list {
	struct pdn_header_entry *latest;
	size_t count;
};

/*
 * A short list is searched whole. Of a long one, only the latest few entries are compared: of
 * all, of those that share a word of each player's name, and of those with the very same tags.
 * The index finds them. It starts as a zeroed map, and any number of lists may share it.
 * The doubts gain what makes the answer unsure.
 */
struct pdn_header_entry *pdn_header_list_find(const struct pdn_header_list *headers,
					      const struct pdn_map *index,
					      const struct pdn_game_header *header,
					      struct pdn_copy_doubts *doubts);

/*
 * Copies the texts of the entry's header to the index's arena. Neither the list nor the entry
 * may move afterwards. False without memory.
 */
bool pdn_header_list_add(struct pdn_header_list *headers, struct pdn_map *index,
			 struct pdn_header_entry *entry);

#endif
