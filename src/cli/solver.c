/* Sets the solver up from the options and the environment. */
#include "cli/solver.h"

#include <unistd.h>

static void show_progress(void *context, double done)
{
	const struct cli_solver *const given = context;

	cli_progress_show(given->tool, given->progress, "making tables, %d%%", (int)(100 * done));
}

void cli_solver_start(struct cli_solver *given, const struct cli_tool *tool,
		      struct cli_progress *progress)
{
	struct pdn_solver *const solver = &given->solver;

	given->tool = tool;
	given->progress = progress;
	solver->memory =
		given->size != NULL ? cli_size(tool, "-S", given->size, 'k') : PDN_USUAL_MEMORY;
	solver->threads = tool->input.threads;
	solver->cache.lock = cli_cleanup_lock;
	solver->cache.unlock = cli_cleanup_unlock;
	pdn_solver_use_cache(solver);
	solver->progress = isatty(STDERR_FILENO) ? show_progress : NULL;
	solver->context = given;
}

void cli_solver_finish(struct cli_solver *given)
{
	struct pdn_cache *const cache = &given->solver.cache;

	if (pdn_failed(&cache->error))
		cli_warn(given->tool, "warning: tables are not kept in %s: %s",
			 pdn_buffer_string(&cache->folder), cache->error.message);
	pdn_solver_free(&given->solver);
}

bool cli_has_known_rules(const struct pdn_replay *replay, struct pdn_error *error)
{
	if (!replay->started)
		return pdn_fail(error, "the game cannot be replayed");
	return replay->origin == PDN_NAMED ||
	       !pdn_diagnostics_have(&replay->game->diagnostics, PDN_UNKNOWN_VARIANT) ||
	       pdn_fail(error, "the game names a variant that is not known");
}
