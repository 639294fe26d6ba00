/* A command's pass over its files: the pipeline, with the messages and status that go with it. */
#ifndef PDN_CLI_LOOP_H
#define PDN_CLI_LOOP_H

#include "cli/report.h"
#include "cli/tool.h"

/*
 * Which diagnostics are printed, and so count towards the status. Unless the loop is quiet, it also
 * warns of an unknown variant, and of a guessed encoding if it writes games.
 */
enum cli_report_level {
	CLI_REPORT_ERRORS,  /* on standard error */
	CLI_REPORT_ALL,	    /* warnings too */
	CLI_REPORT_LOSSES,  /* only of games that cannot be read whole */
	CLI_REPORT_AS_DATA, /* all, with a summary, on the output */
	CLI_REPORT_NOTHING, /* but the status is still set */
};

struct cli_ranking;
struct pdn_schedule;

/* A command sets what it needs with designated initialisers. */
struct cli_loop {
	struct cli_tool *tool;
	/* Each is optional, and notice is not used. Without deliver, what work made is written. */
	struct pdn_callbacks callbacks;
	enum cli_report_level report_level;
	bool writes_games; /* as tool->write says; so a game that cannot be written is trouble */
	/* Optional, for a web page: a ready ranking for its cross-table. */
	struct cli_ranking *ranking; /* the games must then be written in the order of the input */

	/* Optional: may add to a game's diagnostics, in order, before they are printed. */
	void (*review)(void *context, const struct pdn_entry *entry);
	/* Optional: what review fills. Its warnings come before the last file's summary. */
	struct pdn_schedule *schedule;
	/* Optional: runs after the last file and before the foot, and may write games. */
	void (*after_pass)(void *context);
	bool selects;	      /* it picks games, so --variant may be mistaken for a filter */
	bool demands_checked; /* an incomplete game is a finding, as an invalid one always is */
	bool quiet;	      /* nothing is said of a file that holds no game */
	struct cli_reporter reporter;

	/* Set by the run. */
	bool replaces_input;
	bool met_no_games; /* some file has none */
	bool told_overruled;
	bool shows_progress;
	bool has_summary;
	const char *ended_file; /* whose summary is due, or null */
	uint64_t games;
	struct cli_progress progress;
};

/* The output must be open. Exits if it would harm an input; other failures set the status. */
void cli_loop_run(struct cli_loop *loop);

/* For a loop's callbacks: writes one game as its writer gave it, or nothing if that is empty. */
bool cli_write_game(struct cli_tool *tool, struct pdn_text game);

/* For a game that deliver makes: exits if it replaces its input, and could not be read again. */
void cli_protect_from_growth(const struct cli_loop *loop, const char *file, struct pdn_text game);

#endif
