/* Which plies of a game --ply and --where choose. */
#ifndef PDN_CMD_PLY_CHOICE_H
#define PDN_CMD_PLY_CHOICE_H

#include "cli/state.h"
#include "query/where.h"

struct cli_ply_choice {
	uint32_t first, last;
	bool only_end;		 /* of each game, in place of the range */
	struct pdn_where *where; /* or null */
};

/* What one thread chooses with. A zeroed one is ready, once its subject has been set. */
struct cli_chooser {
	struct pdn_subject subject;
	struct pdn_where_scratch scratch;
	struct pdn_matcher matcher;
	struct pdn_plies *plies;
	bool at_start;
	bool ended;
};

/* Sets the range from the argument of --ply, or exits and points at the mistake. */
void cli_read_ply_range(const struct cli_tool *tool, const char *text,
			struct cli_ply_choice *choice);

/* Begins the subject's game. The chooser borrows the plies, and moves them on. */
void cli_chooser_start(struct cli_chooser *chooser, const struct cli_ply_choice *choice,
		       struct pdn_plies *plies, bool tracks_draws);

/* False after the last chosen ply, or once the query has set matcher.error_number. */
bool cli_chooser_next(struct cli_chooser *chooser, const struct cli_ply_choice *choice);

void cli_chooser_free(struct cli_chooser *chooser);

#endif
