/* The names and ballots of openings, found by position. */
#ifndef PDN_QUERY_OPENING_NAMES_H
#define PDN_QUERY_OPENING_NAMES_H

#include "base/error.h"
#include "replay/replay.h"

struct pdn_opening {
	struct pdn_text name; /* empty if there is none; it lasts as long as the names */
	uint32_t ballot;      /* 0 if there is none */
};

/* Once filled, it may be shared by all threads. pipeline/opening_file.h fills one from a file. */
struct pdn_opening_names;

/* Null without memory. The caller frees it, and may free null. */
struct pdn_opening_names *pdn_opening_names_new(void);
void pdn_opening_names_free(struct pdn_opening_names *names);

/*
 * Gives the Opening and Ballot tags of a valid record to the position in which its main line ends.
 * A position keeps the first name and the first ballot that it is given.
 */
bool pdn_opening_names_add(struct pdn_opening_names *names, const struct pdn_replay *line,
			   struct pdn_error *error);

/* The last name and the last ballot that the main line of a replayed game passes through. */
struct pdn_opening pdn_opening_of(const struct pdn_opening_names *names,
				  const struct pdn_replay *replay);

#endif
