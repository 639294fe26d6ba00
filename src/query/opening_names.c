#include "query/opening_names.h"

#include "base/map.h"
#include "replay/players.h"
#include "replay/walk.h"

#include <stdlib.h>

struct pdn_opening_names {
	struct pdn_map variants;  /* only its keys: those that have any names */
	struct pdn_map positions; /* of struct pdn_opening */
};

/* It has no padding, and the name is filled up with zeros. */
struct key {
	struct pdn_position position;
	char variant[PDN_NAME_MAX];
};

static struct pdn_text key_text(struct key *key, const struct pdn_position *position)
{
	key->position = *position;
	pdn_forget_streaks(&key->position);
	return (struct pdn_text){(const char *)key, sizeof *key};
}

static struct key key_for(const struct pdn_variant *variant)
{
	struct key key = {0};

	memcpy(key.variant, variant->name, strlen(variant->name));
	return key;
}

struct pdn_opening_names *pdn_opening_names_new(void)
{
	struct pdn_opening_names *const names = calloc(1, sizeof *names);

	if (names != NULL) {
		names->variants.value_size = 1;
		names->positions.value_size = sizeof(struct pdn_opening);
	}
	return names;
}

void pdn_opening_names_free(struct pdn_opening_names *names)
{
	if (names == NULL)
		return;
	pdn_map_free(&names->variants);
	pdn_map_free(&names->positions);
	free(names);
}

/* Empty if the tag is missing or unknown. */
static struct pdn_text known_tag(const struct pdn_replay *line, const char *name)
{
	const struct pdn_tag_query query = pdn_query_of(pdn_text_of(name));
	struct pdn_text value;

	pdn_look_up(line, &query, &value);
	return pdn_is_unknown(value) ? pdn_text_of("") : value;
}

static bool read_opening(const struct pdn_replay *line, struct pdn_opening *opening,
			 struct pdn_error *error)
{
	const struct pdn_text ballot = known_tag(line, "Ballot");
	uint64_t number = 0;

	if (ballot.length > 0 && (!pdn_text_number(ballot, UINT32_MAX, &number) || number == 0))
		return pdn_fail(error, "the Ballot '%.*s' is not a number from 1",
				PDN_SHOW(ballot));
	*opening = (struct pdn_opening){known_tag(line, "Opening"), (uint32_t)number};
	if (opening->name.length == 0 && number == 0)
		return pdn_fail(error, "these moves have no Opening tag and no Ballot tag");
	if (!line->started || !line->whole || line->end_in_doubt)
		return pdn_fail(error, "these moves do not lead to one known position");
	return true;
}

bool pdn_opening_names_add(struct pdn_opening_names *names, const struct pdn_replay *line,
			   struct pdn_error *error)
{
	struct pdn_opening given = {0};

	if (!read_opening(line, &given, error))
		return false;

	struct key key = key_for(line->variant);
	struct pdn_opening *const opening =
		pdn_map_get_or_add(&names->positions, key_text(&key, &line->end));

	if (opening != NULL && opening->name.length == 0)
		opening->name = pdn_arena_copy(&names->positions.arena, given.name);
	if (opening != NULL && opening->ballot == 0)
		opening->ballot = given.ballot;
	if (pdn_map_get_or_add(&names->variants, pdn_text_of(key.variant)) == NULL ||
	    names->positions.arena.failed)
		return pdn_fail_as(error, PDN_NO_MEMORY, "out of memory");
	return true;
}

static void pass_through(const struct pdn_opening_names *names, struct pdn_text key,
			 struct pdn_opening *opening)
{
	const struct pdn_opening *const found = pdn_map_find(&names->positions, key);

	if (found != NULL && found->name.length > 0)
		opening->name = found->name;
	if (found != NULL && found->ballot != 0)
		opening->ballot = found->ballot;
}

struct pdn_opening pdn_opening_of(const struct pdn_opening_names *names,
				  const struct pdn_replay *replay)
{
	struct pdn_opening opening = {pdn_text_of(""), 0};
	struct pdn_walk walk;

	if (!replay->started ||
	    pdn_map_find(&names->variants, pdn_text_of(replay->variant->name)) == NULL)
		return opening;

	struct key key = key_for(replay->variant);

	pass_through(names, key_text(&key, &replay->start), &opening);
	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	while (pdn_walk_next(&walk))
		if (pdn_was_played(walk.step) && !walk.step->leaves_doubt)
			pass_through(names, key_text(&key, &pdn_walk_level(&walk)->position),
				     &opening);
	return opening;
}
