/*
 * Names a game's opening by looking up each position of its main line in a hash table, so that
 * transpositions count, and the last position with a name wins. A GameType tag may number the board
 * from another corner or let the other colour start, so such a game's positions are first flipped
 * onto the variant's own board.
 */
#include "query/opening_names.h"

#include "base/map.h"
#include "replay/players.h"
#include "replay/walk.h"

#include <stddef.h>
#include <stdlib.h>

struct pdn_opening_names {
	struct pdn_map variants;  /* a set: the variants that have any names */
	struct pdn_map positions; /* of struct pdn_opening */
};

/* Hashed as bytes, so there is no padding between the members, and zeros fill the name. */
struct key {
	struct pdn_position position;
	char variant[PDN_NAME_MAX];
	uint8_t width;
	uint8_t height;
};

/* The flips that may map a game's board onto its variant's own, the likeliest first. */
static const struct flip {
	bool across;
	bool along;
} flips[] = {{false, false}, {true, true}, {true, false}, {false, true}};

/* Makes the keys of one game, which are the same however its board is numbered or coloured. */
struct view {
	const struct pdn_replay *replay;
	const struct flip *flip; /* null if the positions need no change */
	struct key key;
};

/* The position on the variant's own board. False if a piece has no point there. */
static bool flip_position(const struct pdn_replay *replay, const struct flip *flip,
			  const struct pdn_position *position, struct pdn_position *flipped)
{
	const struct pdn_board *const board = &replay->form->board;
	const unsigned swap = replay->form->first != replay->variant->first;

	*flipped = (struct pdn_position){.turn = (uint8_t)(position->turn ^ swap),
					 .hand = {position->hand[swap], position->hand[!swap]},
					 .removal_due = position->removal_due};
	for (struct pdn_bits rest = pdn_occupied(position); pdn_bits_any(rest);) {
		const uint8_t point = pdn_bits_pop(&rest);
		const int x = board->x[point];
		const int y = board->y[point];
		const uint8_t image = pdn_board_at(&replay->variant->board,
						   flip->across ? board->width - 1 - x : x,
						   flip->along ? board->height - 1 - y : y);

		if (image == PDN_NO_POINT)
			return false;
		pdn_position_put(flipped, image,
				 pdn_bits_has(position->side[PDN_BLACK], point) ^ swap,
				 pdn_piece_at(position, point));
	}
	return true;
}

/* Finds the flip that maps the game's start onto the variant's. Another size has none. */
static struct view view_of(const struct pdn_replay *replay)
{
	const struct pdn_variant *const form = replay->form;
	const struct pdn_variant *const variant = replay->variant;
	struct view view = {
		replay, NULL, {.width = form->board.width, .height = form->board.height}};
	struct pdn_position start;

	memcpy(view.key.variant, variant->name, strlen(variant->name));
	for (size_t i = 0; form != variant && view.flip == NULL && i < PDN_COUNT(flips); i++)
		if (flip_position(replay, &flips[i], &form->start[0].position, &start) &&
		    pdn_position_equal(&start, &variant->start[0].position))
			view.flip = &flips[i];
	return view;
}

/* The key lasts until the next call. */
static struct pdn_text key_of(struct view *view, const struct pdn_position *position)
{
	struct key *const key = &view->key;

	if (view->flip == NULL ||
	    !flip_position(view->replay, view->flip, position, &key->position))
		key->position = *position;
	pdn_forget_streaks(&key->position);
	return (struct pdn_text){(const char *)key, offsetof(struct key, height) + 1};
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

	struct view view = view_of(line);
	struct pdn_opening *const opening =
		pdn_map_get_or_add(&names->positions, key_of(&view, &line->end));

	if (opening != NULL && opening->name.length == 0)
		opening->name = pdn_arena_copy(&names->positions.arena, given.name);
	if (opening != NULL && opening->ballot == 0)
		opening->ballot = given.ballot;
	if (pdn_map_get_or_add(&names->variants, pdn_text_of(line->variant->name)) == NULL ||
	    names->positions.arena.failed)
		return pdn_fail_as(error, PDN_NO_MEMORY, "out of memory");
	return true;
}

static void note_names(const struct pdn_opening_names *names, struct pdn_text key,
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

	struct view view = view_of(replay);

	note_names(names, key_of(&view, &replay->start), &opening);
	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	while (pdn_walk_next(&walk))
		if (pdn_was_played(walk.step) && !walk.step->leaves_doubt)
			note_names(names, key_of(&view, &pdn_walk_level(&walk)->position),
				   &opening);
	return opening;
}
