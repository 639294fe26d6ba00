/* What commands with a tournament's table share: its options, and the warnings. */
#ifndef PDN_CLI_RANKING_H
#define PDN_CLI_RANKING_H

#include "cli/tool.h"
#include "tournament/check.h"
#include "tournament/standings.h"

/* A zeroed one is ready for the options. */
struct cli_ranking {
	const char *tiebreak;
	struct cli_choice points; /* variant or as-written */
	struct pdn_standings standings;
	struct pdn_seen_games seen;
	struct pdn_groups members;	    /* of the teams */
	struct pdn_common_event event;	    /* of all the games, counted or not */
	uint64_t games[PDN_LEFT_NO_MEMORY]; /* by what became of them */
	uint64_t copies;
	bool has_near_names;
	uint64_t gaps; /* in the schedule */
};

#define CLI_TIEBREAK_OPTION(ranking)                                                               \
	{                                                                                          \
		0, "tiebreak", "LIST", "rank by these after the points",                           \
			.value = &(ranking)->tiebreak                                              \
	}
#define CLI_POINTS_OPTION(ranking)                                                                 \
	{                                                                                          \
		0, "points", "variant|as-written", "the scale of the scores",                      \
			.choice = &(ranking)->points                                               \
	}
#define CLI_TEAMS_OPTION(ranking)                                                                  \
	{                                                                                          \
		0, "teams", NULL, "rank the teams, by their matches",                              \
			.flag = &(ranking)->standings.of_teams                                     \
	}

/* Reads the three options. Exits if one is wrong, or is given though no table is wanted. */
void cli_ranking_ready(const struct cli_tool *tool, struct cli_ranking *ranking, bool is_wanted);

/*
 * Counts the next game of the input, or warns that it is left out or is a copy. The file's name
 * must outlive the ranking. Exits without memory.
 */
void cli_ranking_add(const struct cli_tool *tool, struct cli_ranking *ranking,
		     const struct pdn_entry *entry);

/* Ranks the players, and warns of what may be wrong with the table as a whole. */
void cli_ranking_finish(struct cli_tool *tool, struct cli_ranking *ranking);

/* Of a finished ranking; the caller frees it. Exits without memory, or if it is too wide. */
struct pdn_crosstable cli_crosstable(const struct cli_tool *tool, struct cli_ranking *ranking);
void cli_ranking_free(struct cli_ranking *ranking);

/* For any command that has searched for copies: warns of what makes the outcome unsure. */
void cli_warn_of_copies(struct cli_tool *tool, const struct pdn_copy_doubts *doubts);

/* In ranking_tables.c. Each takes a finished ranking, and exits without memory. */

void cli_put_standings(const struct cli_tool *tool, struct cli_ranking *ranking,
		       struct pdn_table *table);
void cli_put_crosstable(const struct cli_tool *tool, struct cli_ranking *ranking,
			struct pdn_table *table);

/* Appends the cross-table as a part of a web page, and writes out as it grows. */
void cli_put_html_table(struct cli_tool *tool, struct cli_ranking *ranking, bool has_games,
			struct pdn_buffer *out);

#endif
