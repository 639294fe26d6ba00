/* The conditions of pdn-grep: how each is read, and when a game meets it. */
#ifndef PDN_CMD_GREP_CONDITION_H
#define PDN_CMD_GREP_CONDITION_H

#include "cli/tool.h"
#include "query/position_query.h"
#include "query/regex.h"
#include "replay/players.h"

/* The cheapest to test come first. */
enum pdn_condition_kind {
	PDN_IF_GAMES,
	PDN_IF_DATE,
	PDN_IF_TAG,
	PDN_IF_PLAYER,
	PDN_IF_COMMENT,
	/* From here on, the game must have been replayed. */
	PDN_IF_WINNER,
	PDN_IF_LOSER,
	PDN_IF_PLIES,
	PDN_IF_OPENING,
	PDN_IF_POSITION,
	PDN_IF_PATTERN,
	PDN_IF_MATERIAL,
	CLI_CONDITION_KINDS
};

struct pdn_span {
	uint64_t least;
	uint64_t most;
};

struct pdn_condition {
	enum pdn_condition_kind kind;
	pcre2_code *regex;
	struct pdn_tag_query tag;
	struct pdn_position_query query;
	struct pdn_fen_trial trial;
	struct pdn_buffer items; /* of struct pdn_span, or for an opening of struct pdn_written */
};

/* Reads the argument of a condition whose kind and colours are set; or exits. */
void pdn_condition_read(struct pdn_condition *condition, const struct cli_tool *tool,
			const char *argument, bool ignore_case);
void pdn_condition_free(struct pdn_condition *condition);

bool pdn_condition_needs_replay(const struct pdn_condition *condition);

/* False only if the text of the game alone rules it out. */
bool pdn_condition_may_hold(const struct pdn_condition *condition, struct pdn_game *game,
			    struct pdn_matcher *matcher);

/* The list is scratch space. */
bool pdn_condition_holds(const struct pdn_condition *condition, const struct pdn_replay *replay,
			 struct pdn_matcher *matcher, struct pdn_moves *moves);

/* The highest number of a game that can meet it. */
uint64_t pdn_condition_last_game(const struct pdn_condition *condition);

#endif
