/* Games counted under the values of some fields. */
#ifndef PDN_QUERY_FIELD_GROUPS_H
#define PDN_QUERY_FIELD_GROUPS_H

#include "base/map.h"
#include "query/field.h"
#include "query/groups.h"
#include "record/name.h"

struct pdn_group_cell {
	struct pdn_value value; /* as it was first spelled; a missing one is the text "?" */
	struct pdn_text key;	/* what tells it from other values */
};

struct pdn_field_group {
	struct pdn_scores scores;
	uint64_t wins; /* of the player, if that is among the fields */
	uint64_t losses;
	size_t cell_count;
	struct pdn_group_cell cells[]; /* one for each field */
};

/* The caller sets the fields, which are borrowed; the rest starts as zeros. It owns the groups. */
struct pdn_field_groups {
	const struct pdn_field *fields;
	size_t field_count;

	struct pdn_map map;
	struct pdn_roster roster;
	struct pdn_buffer key;
	struct pdn_buffer cells;
};

/* The field that stands for each of a game's two players in turn. */
static inline bool pdn_is_player_field(const struct pdn_field *field)
{
	return pdn_text_is(field->name, "player");
}

/* Counts a game, with values alike as analysis/groups.h has them. False without memory. */
bool pdn_field_groups_count(struct pdn_field_groups *groups, struct pdn_subject *game);

/* Whether wins and losses say more than the wins of each colour. */
bool pdn_field_groups_are_players(const struct pdn_field_groups *groups);

/* Puts the commonest first. Nothing may be counted afterwards. */
void pdn_field_groups_order(struct pdn_field_groups *groups);
void pdn_field_groups_free(struct pdn_field_groups *groups);

#endif
