/* Games whose moves agree, in a list that is searched by their headers. */
#ifndef PDN_COPIES_LIST_H
#define PDN_COPIES_LIST_H

#include "base/map.h"
#include "copies/header.h"

/* The first member of whatever the caller remembers of a game. */
struct pdn_header_entry {
	struct pdn_game_header header;
	struct pdn_header_entry *older;
	size_t rank; /* how many entries were added to the list before this one */
	bool hidden; /* the caller sets this to keep pdn_header_list_find from finding the entry */
};

/*
 * A zeroed list is empty, and must not move once it has entries. Each call also takes an index: a
 * map that starts zeroed, owns the entries, and may serve any number of lists.
 */
struct pdn_header_list {
	struct pdn_header_entry *latest;
	size_t count;
	bool for_cut_copies; /* it is searched with pdn_header_list_find_longer */
};

/* Returns size bytes: an entry with a copy of the header, and then zeros. Null without memory. */
void *pdn_header_list_add(struct pdn_header_list *list, struct pdn_map *index,
			  const struct pdn_game_header *header, size_t size);

/* An entry of which the header may be a copy, or null. The doubts gain what makes that unsure. */
void *pdn_header_list_find(const struct pdn_header_list *list, const struct pdn_map *index,
			   const struct pdn_game_header *header, struct pdn_copy_doubts *doubts);

/* Likewise among the longer games of rank first or later, but null if several may fit. */
void *pdn_header_list_find_longer(const struct pdn_header_list *list, const struct pdn_map *index,
				  const struct pdn_game_header *header, size_t first,
				  struct pdn_copy_doubts *doubts);

#endif
