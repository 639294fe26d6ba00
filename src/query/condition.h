/* One thing that may be asked of a game, and when a game meets it. */
#ifndef PDN_QUERY_CONDITION_H
#define PDN_QUERY_CONDITION_H

#include "query/position_query.h"
#include "query/regex.h"
#include "query/where_compare.h"
#include "replay/players.h"

/* In the order in which they are tested, the cheapest first. */
enum pdn_condition_kind {
	PDN_IF_GAMES,
	PDN_IF_DATE,
	PDN_IF_TAG,
	PDN_IF_PLAYER,
	PDN_IF_COMMENT,
	PDN_IF_WINNER,
	PDN_IF_LOSER,
	PDN_IF_PLIES,
	PDN_IF_OPENING,
	PDN_IF_POSITION,
	PDN_IF_PATTERN,
	PDN_IF_MATERIAL,
	PDN_CONDITION_KINDS
};

/* It owns the regex and the items, and borrows from the text that it was read from. */
struct pdn_condition {
	enum pdn_condition_kind kind;
	struct pdn_regex *regex;
	struct pdn_tag_query tag;
	struct pdn_days period;
	struct pdn_position_query query;
	struct pdn_fen_trial trial;
	struct pdn_buffer items; /* of struct pdn_span, or for an opening of struct pdn_written */
};

void pdn_condition_free(struct pdn_condition *condition);

bool pdn_condition_needs_replay(const struct pdn_condition *condition);

/* Whether it is met at a certain ply, and not by the game as a whole. */
static inline bool pdn_condition_has_ply(const struct pdn_condition *condition)
{
	return condition->kind == PDN_IF_POSITION || condition->kind == PDN_IF_PATTERN ||
	       condition->kind == PDN_IF_MATERIAL;
}

/* For a game that is yet to be replayed: false only if its text alone rules it out. */
bool pdn_condition_may_hold(const struct pdn_condition *condition, struct pdn_game *game,
			    struct pdn_matcher *matcher);

/*
 * If the condition has a ply and holds, this sets *ply to the first at which it does. If a regular
 * expression gives up, it sets matcher->error_number. The list of moves is scratch space.
 */
bool pdn_condition_holds(const struct pdn_condition *condition, const struct pdn_replay *replay,
			 struct pdn_matcher *matcher, struct pdn_moves *moves, uint32_t *ply);

/* The highest number of a game that can meet it. */
uint64_t pdn_condition_last_game(const struct pdn_condition *condition);

struct pdn_condition_options {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* whose board a FEN must suit; null for any */
	unsigned regex_flags;		   /* of enum pdn_regex_flag */
	enum pdn_date_order date_order;
	bool either_colour;
};

/*
 * The text must outlive the condition. On failure there is nothing to free, and for malformed text
 * error->where is the offset of the mistake.
 */
bool pdn_condition_read(struct pdn_condition *condition, enum pdn_condition_kind kind,
			const char *text, const struct pdn_condition_options *options,
			struct pdn_error *error);

#endif
