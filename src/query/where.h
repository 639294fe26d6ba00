/* Queries over the fields of games and plies, as --where takes them. */
#ifndef PDN_QUERY_WHERE_H
#define PDN_QUERY_WHERE_H

#include "base/vector.h"
#include "query/field.h"
#include "query/position_query.h"
#include "query/regex.h"
#include "record/date.h"

/* How many parentheses and "not"s may stand around a part of a query. */
enum { PDN_WHERE_NESTING = 100 };

/* A compiled query. Threads may use it at once. */
struct pdn_where {
	/* Of enum pdn_field_need. With PDN_NEEDS_PLY it is met at a ply, and not by the game. */
	unsigned needs;
	uint64_t last_game; /* the highest number of a game that can meet it */
	PDN_VECTOR(const struct pdn_field *) fields; /* those that the user has named */
	struct pdn_error warning;		     /* why a comparison cannot be what was meant */
	const struct pdn_position_query *position;   /* of --position, --pattern or --material */

	/* Private. */
	struct pdn_arena arena; /* holds the terms */
	PDN_VECTOR(struct pdn_where_stage) stages;
	PDN_VECTOR(struct pdn_regex *) regexes;
	unsigned regex_flags; /* they hold for comparisons of text too */
	size_t term_count;
	bool counts_material;
};

/* What one thread tests with. A zeroed one is ready. It serves one query and game at a time. */
struct pdn_where_scratch {
	struct pdn_matcher matcher;
	struct pdn_where_state *state;
};

/*
 * The flags are of enum pdn_regex_flag. The query borrows the text. Null on failure, with the
 * offset of the mistake in error->where.
 */
struct pdn_where *pdn_where_compile(struct pdn_text text, unsigned regex_flags,
				    struct pdn_error *error);
void pdn_where_free(struct pdn_where *where);
void pdn_where_scratch_free(struct pdn_where_scratch *scratch);

/*
 * Below, a regular expression that gives up sets the error_number of the scratch's matcher, and so
 * does a lack of memory; the answer then means nothing. The caller clears that number.
 */

/* For a game that is yet to be replayed: false only if its tags alone rule it out. */
bool pdn_where_may_hold(const struct pdn_where *where, struct pdn_game *game,
			struct pdn_where_scratch *scratch);

/*
 * Whether the subject's game meets the query. If so, *ply is the first ply at which it does, or the
 * game's last for a query with neither PDN_NEEDS_PLY nor a position. Leaves subject->plies null.
 */
bool pdn_where_find(const struct pdn_where *where, struct pdn_subject *subject,
		    struct pdn_where_scratch *scratch, uint32_t *ply);

/*
 * Step by step: begin a game, and then ask about each of its plies in turn, from 0, with
 * subject->plies at that ply. Beginning returns false if no ply of the game can meet it.
 */
bool pdn_where_begin(const struct pdn_where *where, struct pdn_subject *subject,
		     struct pdn_where_scratch *scratch);
bool pdn_where_step(const struct pdn_where *where, struct pdn_where_scratch *scratch);

/* In where_options.c. */

/* The cheapest to test come first. */
enum pdn_condition {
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
	PDN_CONDITIONS
};

struct pdn_condition_settings {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* whose board a FEN must suit; null for any */
	unsigned regex_flags;		   /* of enum pdn_regex_flag */
	enum pdn_date_order date_order;
	bool either_colour;
};

/* As pdn_where_compile, for the argument of an option: "3,7-9" for PDN_IF_GAMES. */
struct pdn_where *pdn_where_of_option(enum pdn_condition condition, const char *text,
				      const struct pdn_condition_settings *settings,
				      struct pdn_error *error);

#endif
