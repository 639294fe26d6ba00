/* Notices a game that is entered again, so that a table can warn of it. */
#ifndef PDN_ANALYSIS_ENTERED_TWICE_H
#define PDN_ANALYSIS_ENTERED_TWICE_H

#include "base/map.h"
#include "replay/replay.h"

/* The games so far. A zeroed one is empty. */
struct pdn_entered {
	struct pdn_map by_moves;
	struct pdn_map by_names;
	struct pdn_map by_tags;
};

struct pdn_entered_at {
	const char *file;
	uint64_t line;
};

/*
 * Adds a game, and says where it was entered before; the file is null if it was not. A game without
 * moves needs the very same tags, with a round or a date among them. The file's name must outlive
 * the list. False without memory.
 */
bool pdn_enter_game(struct pdn_entered *games, const char *file, const struct pdn_replay *replay,
		    struct pdn_entered_at *earlier);
void pdn_entered_free(struct pdn_entered *games);

#endif
