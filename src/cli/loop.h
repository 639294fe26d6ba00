/* A command's pass over its files: the pipeline, with the messages and the status that it implies.
 */
#ifndef PDN_CLI_LOOP_H
#define PDN_CLI_LOOP_H

#include "cli/report.h"
#include "cli/tool.h"
#include "query/position_query.h"
#include "write/table.h"
#include "write/write.h"

#include <time.h>

/*
 * Which diagnostics are printed, and so count towards the status. Unless the loop is quiet, it also
 * warns of an unknown variant, and of a guessed encoding if it writes games.
 */
enum cli_report_level {
	CLI_REPORT_ERRORS,  /* on standard error */
	CLI_REPORT_ALL,	    /* warnings too */
	CLI_REPORT_LOSSES,  /* only of games that cannot be read whole */
	CLI_REPORT_AS_DATA, /* all, with a summary, on the output */
	CLI_REPORT_NOTHING, /* the command does, or wants none; the status is still set */
};

/* Zero it and set the first four members. Of the job, the loop supplies notice. */
struct cli_loop {
	struct cli_tool *tool;
	struct pdn_callbacks
		callbacks; /* without deliver, what work made is written; end_file is optional */
	enum cli_report_level report_level;
	bool writes_games; /* so a game that cannot be written is trouble */

	/* Optional: may add to a game's diagnostics, in order, before they are printed. */
	void (*review)(void *context, const struct pdn_entry *entry);
	bool strict;
	bool quiet; /* nothing is said of a file that holds no game */
	struct cli_reporter reporter;

	bool replaces_input; /* set by the run */
	bool shows_progress;
	bool progress_shown;
	uint64_t games;
	time_t shown_at;
};

/* The output must be open. */
void cli_loop_run(struct cli_loop *loop);

/* The option --to, which may be null, or else what the output's name implies. */
enum pdn_format cli_format(struct cli_tool *tool, const char *to);

/* Likewise for --format. */
enum pdn_table_format cli_table_format(struct cli_tool *tool, const char *format);

/* Exits if the FEN of an option has suited none of the games. */
void cli_demand_fit(const struct cli_tool *tool, const char *option,
		    const struct pdn_fen_trial *trial);

/* Writes a table that is complete, aligning it if it is text; and empties it. */
void cli_write_table(struct cli_tool *tool, const struct pdn_table *table);

#endif
