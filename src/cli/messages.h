/* A command's own messages. Control codes in them are made printable. */
#ifndef PDN_CLI_MESSAGES_H
#define PDN_CLI_MESSAGES_H

#include "cli/state.h"

/*
 * Each prints a line on standard error. The second also sets the status. The third removes the
 * temporary files and exits, without writing what is buffered.
 */
void cli_warn(const struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
void cli_error(struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
_Noreturn void cli_fatal(const struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);

static inline void cli_demand_memory(const struct cli_tool *tool, bool had_enough)
{
	if (!had_enough)
		cli_fatal(tool, "out of memory");
}

/* Exits for an argument that is wrong at an offset, and points there. */
_Noreturn void cli_fatal_at(const struct cli_tool *tool, const char *option, const char *argument,
			    size_t offset, const char *why);

#endif
