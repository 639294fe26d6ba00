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
enum pdn_telling {
	PDN_TELL_ERRORS,  /* on standard error */
	PDN_TELL_ALL,	  /* warnings too */
	PDN_TELL_LOSSES,  /* only of games that cannot be read whole */
	PDN_TELL_AS_DATA, /* all, with a summary, on the output */
	PDN_TELL_NOTHING, /* the command does, or wants none; the status is still set */
};

/* Zero it and set the first four members. Of the job, the loop supplies notice. */
struct pdn_loop {
	struct pdn_tool *tool;
	struct pdn_job job; /* without deliver, what work made is written; end_file is optional */
	enum pdn_telling telling;
	bool writes_games; /* so a game that cannot be written is trouble */

	/* Optional: may add to a game's diagnostics, in order, before they are printed. */
	void (*review)(void *context, const struct pdn_entry *entry);
	bool strict;
	bool quiet; /* nothing is said of a file that holds no game */
	struct pdn_reporter reporter;

	bool replaces_input; /* set by the run */
	bool shows_progress;
	bool progress_shown;
	uint64_t games;
	time_t shown_at;
};

/* The output must be open. */
void pdn_loop_run(struct pdn_loop *loop);

/* The option --to, which may be null, or else what the output's name implies. */
enum pdn_format pdn_tool_format(struct pdn_tool *tool, const char *to);

/* Likewise for --format. */
enum pdn_table_format pdn_tool_table_format(struct pdn_tool *tool, const char *format);

/* Exits if the FEN of an option has suited none of the games. */
void pdn_tool_demand_fit(const struct pdn_tool *tool, const char *option,
			 const struct pdn_fen_trial *trial);

/* Writes a table that is complete, aligning it if it is text; and empties it. */
void pdn_tool_write_table(struct pdn_tool *tool, const struct pdn_table *table);

#endif
