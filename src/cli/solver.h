/* What the commands that use the solver's tables share: -S, the cache, and progress. */
#ifndef PDN_CLI_SOLVER_H
#define PDN_CLI_SOLVER_H

#include "cli/tool.h"
#include "search/solver.h"

struct cli_solver {
	const char *size; /* as it was typed, or null */
	const struct cli_tool *tool;
	struct pdn_solver solver;
	struct cli_progress *progress; /* which the command clears */
};

/* A row for a command's table of options. */
/* clang-format off */
#define CLI_SOLVER_OPTION(given) \
	{'S', "buffer-size", "SIZE", "the most memory for tables (default: 2G)", .value = &(given)->size}
/* clang-format on */

/* Exits if -S is wrong. */
void cli_solver_start(struct cli_solver *given, const struct cli_tool *tool,
		      struct cli_progress *progress);

/* Warns if the cache could not be written, and frees. */
void cli_solver_finish(struct cli_solver *given);

/* Fails if a game is not played under rules that it names or shows. Reads well after "since". */
bool cli_has_known_rules(const struct pdn_replay *replay, struct pdn_error *error);

#endif
