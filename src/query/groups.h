/* Games counted in groups: under a name, such as a player's, or under the values of some fields. */
#ifndef PDN_QUERY_GROUPS_H
#define PDN_QUERY_GROUPS_H

#include "base/map.h"
#include "query/columns.h"
#include "record/name.h"

/* How some games ended. */
struct pdn_scores {
	uint64_t games;
	uint64_t plies;
	uint64_t wins[2];
	uint64_t draws;
};

void pdn_count_scores(struct pdn_scores *scores, const struct pdn_replay *replay);

/* How many of the games have a result. */
static inline uint64_t pdn_scored(const struct pdn_scores *scores)
{
	return scores->wins[0] + scores->wins[1] + scores->draws;
}

/* A side's share of the points of those, rounded. There must be some. */
static inline uint64_t pdn_percentage(const struct pdn_scores *scores, unsigned side)
{
	return ((2 * scores->wins[side] + scores->draws) * 100 + pdn_scored(scores)) /
	       (2 * pdn_scored(scores));
}

/* A comparison for qsort. */
static inline int pdn_highest_first(uint64_t a, uint64_t b)
{
	return (a < b) - (a > b);
}

enum { PDN_GROUP_NAME_MAX = 200 };

enum pdn_grouping {
	PDN_GROUP_EXACT,
	PDN_GROUP_FOLDED, /* case, accents and punctuation do not count */
	PDN_GROUP_PLAYERS,
};

struct pdn_group {
	struct pdn_text name;	  /* as it was first spelled, up to PDN_GROUP_NAME_MAX bytes */
	struct pdn_value *values; /* in place of a name, one for each field; "?" if missing */
	struct pdn_scores scores;
};

/* A zeroed one is empty. It owns the groups, with their names and values, which never move. */
struct pdn_groups {
	struct pdn_map map;
	struct pdn_roster roster; /* of any players among the names and values */
	struct pdn_buffer key;
	struct pdn_arena drafts; /* the values of the game that is being counted */
};

/* Counts a game under a name. False without memory. */
bool pdn_groups_count(struct pdn_groups *groups, struct pdn_text name, enum pdn_grouping grouping,
		      const struct pdn_replay *replay);

bool pdn_is_side_field(const struct pdn_field *field);
bool pdn_has_side_field(const struct pdn_columns *by);

/*
 * Counts a game under its values of the fields. With a field of a side it counts twice, and in the
 * scores wins[0] are then the player's wins and wins[1] the losses. False without memory.
 */
bool pdn_groups_count_by(struct pdn_groups *groups, const struct pdn_columns *by,
			 struct pdn_subject *game);

/* The variant that was replayed, whatever the tags say. */
static inline struct pdn_text pdn_variant_group(const struct pdn_replay *replay)
{
	return pdn_text_of(replay->variant != NULL ? replay->variant->name : "unknown");
}

/*
 * The group of a name, added if it is new; null without memory. It is the first member of a zeroed
 * record of size bytes, which must be the same in every call.
 */
struct pdn_group *pdn_groups_get_or_add(struct pdn_groups *groups, struct pdn_text name,
					enum pdn_grouping grouping, size_t size);

/* Puts the commonest first. Nothing may be counted afterwards. */
void pdn_groups_order(struct pdn_groups *groups);
void pdn_groups_free(struct pdn_groups *groups);

static inline size_t pdn_group_count(const struct pdn_groups *groups)
{
	return groups->map.count;
}

static inline const struct pdn_group *pdn_group_at(const struct pdn_groups *groups, size_t index)
{
	return groups->map.items[index].value;
}

#endif
