/*
 * Finds what is missing from the tournaments among some games. The Event tag cannot tell them
 * apart, since one tournament often has several spellings of it, and one Event several groups. So
 * the entrants are joined into sets as their games arrive (union-find), in two ways:
 *
 * A field is those who are linked by their games. It is a round robin if most pairs have met, and
 * there are rounds enough for all. A tournament is those who are linked by their games or by an
 * Event. Its rounds should have no gap.
 *
 * Players and teams form fields of their own. Only those of teams count in a team event, and only
 * those of players elsewhere. Teams are mere clubs if one meets itself, or two others in a round.
 */
#include "tournament/schedule.h"

#include "base/utf8.h"
#include "tournament/standings.h"

#include <inttypes.h>

enum set { FIELD, TOURNAMENT, SETS };

enum {
	SMALLEST_FIELD = 4,
	LARGE_FIELD = 10, /* no Swiss of so many is only a round short of a round robin */
	NAME_SHOWN = 60,
	MESSAGE_MAX = 256,
};

struct pdn_entrant {
	struct pdn_text name;
	uint32_t number;
	bool is_team;
	struct pdn_entrant *parent[SETS]; /* null for the root of a set */
	struct pdn_entrant *next;	  /* in the ring of its field */

	/* For the root of a field. */
	uint32_t members;
	uint32_t last_round;
	uint64_t pairs;

	/* For the root of a tournament. */
	const char *file;
	struct pdn_text event;
	bool has_round_robin;
	bool has_teams, has_clubs;
};

static struct pdn_entrant *root_of(struct pdn_entrant *entrant, enum set set)
{
	for (; entrant->parent[set] != NULL; entrant = entrant->parent[set])
		if (entrant->parent[set]->parent[set] != NULL)
			entrant->parent[set] = entrant->parent[set]->parent[set];
	return entrant;
}

/* The earliest entrant is the root, which is returned. */
static struct pdn_entrant *unite(struct pdn_entrant *a, struct pdn_entrant *b, enum set set)
{
	a = root_of(a, set);
	b = root_of(b, set);

	struct pdn_entrant *const root = a->number < b->number ? a : b;
	struct pdn_entrant *const other = root == a ? b : a;
	struct pdn_entrant *const next = root->next;

	if (a == b)
		return root;
	other->parent[set] = root;
	if (set == TOURNAMENT) {
		root->has_teams |= other->has_teams;
		root->has_clubs |= other->has_clubs;
	} else {
		root->members += other->members;
		root->pairs += other->pairs;
		root->last_round =
			root->last_round > other->last_round ? root->last_round : other->last_round;
		root->next = other->next;
		other->next = next;
	}
	return root;
}

/* Under the schedule's key, which starts with a letter for its kind. Null without memory. */
static struct pdn_entrant *entrant_of(struct pdn_schedule *schedule, struct pdn_text name)
{
	struct pdn_map *const all = &schedule->entrants;

	all->value_size = sizeof(struct pdn_entrant);

	struct pdn_entrant *const entrant =
		pdn_map_get_or_add(all, pdn_buffer_text(&schedule->key));

	if (entrant != NULL && entrant->next == NULL)
		*entrant = (struct pdn_entrant){
			.name = pdn_arena_copy(&all->arena, pdn_text_clip(name, NAME_SHOWN)),
			.number = (uint32_t)all->count,
			.is_team = pdn_text_starts(pdn_buffer_text(&schedule->key), "t"),
			.next = entrant,
			.members = 1};
	return entrant;
}

/* A team or an event. Null for an unknown one too. */
static struct pdn_entrant *named(struct pdn_schedule *schedule, char kind, struct pdn_text name)
{
	if (pdn_is_nobody(name))
		return NULL;
	schedule->key.length = 0;
	pdn_put_char(&schedule->key, kind);
	pdn_put_folded(&schedule->key, name, '\0');
	return entrant_of(schedule, name);
}

/* Null for nobody too. */
static struct pdn_entrant *player(struct pdn_schedule *schedule, struct pdn_roster *roster,
				  struct pdn_text name)
{
	if (!pdn_is_somebody(name))
		return NULL;

	const struct pdn_person *const person = pdn_roster_get_or_add(roster, name);

	schedule->key.length = 0;
	schedule->key.failed |= person == NULL;
	pdn_put_char(&schedule->key, 'p');
	pdn_put(&schedule->key, (const void *)&person, sizeof(const struct pdn_person *));
	return person != NULL ? entrant_of(schedule, person->name) : NULL;
}

static uint64_t pair_of(const struct pdn_entrant *a, const struct pdn_entrant *b)
{
	return a->number < b->number ? (uint64_t)a->number << 32 | b->number
				     : (uint64_t)b->number << 32 | a->number;
}

static void note_meeting(struct pdn_schedule *schedule, struct pdn_entrant *a,
			 struct pdn_entrant *b, uint32_t round)
{
	if (a == NULL || b == NULL || a == b)
		return;

	const uint64_t pair = pair_of(a, b);
	const size_t known = schedule->pairs.count;
	struct pdn_entrant *const field = unite(a, b, FIELD);

	schedule->pairs.value_size = 1;
	pdn_map_get_or_add(&schedule->pairs, pdn_bytes_of(&pair, sizeof pair));
	field->pairs += schedule->pairs.count - known;
	if (round > field->last_round)
		field->last_round = round;
}

/* Notes a team's opponent. True if it has another in that round. */
static bool is_busy(struct pdn_schedule *schedule, const struct pdn_entrant *team,
		    const struct pdn_entrant *opponent, uint32_t round)
{
	const uint32_t key[] = {team->number, round};

	schedule->opponents.value_size = sizeof(uint32_t);

	uint32_t *const known =
		pdn_map_get_or_add(&schedule->opponents, pdn_bytes_of(key, sizeof key));

	if (known != NULL && *known == 0)
		*known = opponent->number;
	return round != 0 && known != NULL && *known != opponent->number;
}

bool pdn_schedule_add(struct pdn_schedule *schedule, struct pdn_roster *roster, const char *file,
		      const struct pdn_replay *replay)
{
	enum { PLAYERS = 0, TEAMS = 2, EVENT = 4, LINKED };
	const uint32_t number = pdn_round_number(replay->game);
	const uint32_t round = number != PDN_NO_ROUND ? number : 0;
	struct pdn_entrant *linked[LINKED];
	struct pdn_entrant *const *const teams = linked + TEAMS;
	struct pdn_entrant *tournament = NULL;

	for (unsigned side = 0; side < 2; side++) {
		linked[PLAYERS + side] = player(schedule, roster, pdn_player(replay, side));
		linked[TEAMS + side] = named(schedule, 't', pdn_team_of(replay, side));
	}
	linked[EVENT] = named(schedule, 'e', pdn_game_value(replay->game, PDN_TAG_EVENT));
	note_meeting(schedule, linked[PLAYERS], linked[PLAYERS + 1], round);
	note_meeting(schedule, teams[0], teams[1], round);
	for (size_t i = 0; i < LINKED; i++)
		if (linked[i] != NULL)
			tournament = unite(linked[i], tournament != NULL ? tournament : linked[i],
					   TOURNAMENT);
	if (tournament != NULL) {
		tournament->file = file;
		if (linked[EVENT] != NULL)
			tournament->event = linked[EVENT]->name;
		if (round != 0)
			PDN_PUSH(&schedule->rounds, (struct pdn_held_round){tournament, round});
		for (unsigned side = 0; side < 2 && teams[0] != NULL && teams[1] != NULL; side++) {
			tournament->has_teams = true;
			tournament->has_clubs |=
				teams[0] == teams[1] ||
				is_busy(schedule, teams[side], teams[!side], round);
		}
	}
	return !schedule->key.failed && !schedule->entrants.arena.failed &&
	       !schedule->pairs.arena.failed && !schedule->opponents.arena.failed &&
	       !schedule->rounds.failed;
}

/* It takes two thirds of the pairs, since over half meet when one group plays all of another. */
static bool is_round_robin(struct pdn_entrant *field)
{
	const struct pdn_entrant *const tournament = root_of(field, TOURNAMENT);
	const uint32_t rounds = field->members - (field->members % 2 == 0);

	return field->parent[FIELD] == NULL && field->members >= SMALLEST_FIELD &&
	       field->is_team == (tournament->has_teams && !tournament->has_clubs) &&
	       3 * field->pairs >= 2 * pdn_pairs_among(field->members) &&
	       (field->last_round == 0 ||
		field->last_round + (field->members >= LARGE_FIELD) >= rounds);
}

struct listener {
	void (*warn)(void *context, const char *file, const struct pdn_diagnostic *warning);
	void *context;
};

/* Ends the message with the tournament's name. */
static void tell(struct listener listener, struct pdn_entrant *entrant, enum pdn_code code,
		 struct pdn_buffer *message)
{
	const struct pdn_entrant *const tournament = root_of(entrant, TOURNAMENT);

	if (tournament->event.length > 0)
		pdn_putf(message, " in '%.*s'", PDN_SHOW(tournament->event));
	listener.warn(listener.context, tournament->file,
		      &(struct pdn_diagnostic){.severity = PDN_WARNING,
					       .code = code,
					       .message = pdn_buffer_string(message)});
}

static int compare_rounds(const void *one, const void *other)
{
	const struct pdn_held_round *const a = one;
	const struct pdn_held_round *const b = other;

	return a->entrant != b->entrant ? pdn_highest_first(b->entrant->number, a->entrant->number)
					: pdn_highest_first(b->round, a->round);
}

/* A file may hold only the later rounds, so the first are missed only in a round robin. */
static void tell_of_rounds(struct pdn_held_round *held, size_t count, struct listener listener)
{
	for (size_t i = 0; i < count; i++)
		held[i].entrant = root_of(held[i].entrant, TOURNAMENT);
	if (count > 1)
		qsort(held, count, sizeof *held, compare_rounds);
	for (size_t i = 0; i < count; i++) {
		const bool is_first = i == 0 || held[i - 1].entrant != held[i].entrant;
		const uint32_t due = is_first ? 1 : held[i - 1].round + 1;
		char bytes[MESSAGE_MAX];
		struct pdn_buffer message = pdn_buffer_fixed(bytes, sizeof bytes);

		if (held[i].round <= due || (is_first && !held[i].entrant->has_round_robin))
			continue;
		if (held[i].round == due + 1)
			pdn_putf(&message, "round %" PRIu32 " has no game", due);
		else
			pdn_putf(&message, "rounds %" PRIu32 " to %" PRIu32 " have no game", due,
				 held[i].round - 1);
		tell(listener, held[i].entrant, PDN_MISSING_ROUND, &message);
	}
}

/* Most pairs have met, so this takes no longer than reading their games did. */
static void tell_of_games(const struct pdn_map *pairs, struct pdn_entrant *field,
			  struct listener listener)
{
	for (const struct pdn_entrant *a = field; a->next != field; a = a->next) {
		for (const struct pdn_entrant *b = a->next; b != field; b = b->next) {
			const uint64_t pair = pair_of(a, b);
			const bool in_order = pdn_text_compare(a->name, b->name) < 0;
			char bytes[MESSAGE_MAX];
			struct pdn_buffer message = pdn_buffer_fixed(bytes, sizeof bytes);

			if (pdn_map_find(pairs, pdn_bytes_of(&pair, sizeof pair)) != NULL)
				continue;
			pdn_putf(&message, "'%.*s' and '%.*s' never meet",
				 PDN_SHOW((in_order ? a : b)->name),
				 PDN_SHOW((in_order ? b : a)->name));
			tell(listener, field, PDN_MISSING_GAME, &message);
		}
	}
}

void pdn_schedule_check(struct pdn_schedule *schedule,
			void (*warn)(void *context, const char *file,
				     const struct pdn_diagnostic *warning),
			void *context)
{
	const struct pdn_map *const all = &schedule->entrants;
	const struct listener listener = {warn, context};

	for (size_t i = 0; i < all->count; i++)
		if (is_round_robin(all->items[i].value))
			root_of(all->items[i].value, TOURNAMENT)->has_round_robin = true;
	tell_of_rounds(schedule->rounds.at, schedule->rounds.count, listener);
	for (size_t i = 0; i < all->count; i++)
		if (is_round_robin(all->items[i].value))
			tell_of_games(&schedule->pairs, all->items[i].value, listener);
}

void pdn_schedule_free(struct pdn_schedule *schedule)
{
	pdn_map_free(&schedule->entrants);
	pdn_map_free(&schedule->pairs);
	pdn_map_free(&schedule->opponents);
	PDN_VECTOR_FREE(&schedule->rounds);
	pdn_buffer_free(&schedule->key);
}
