#include "analysis/find_copies.h"

#include "analysis/copy_record.h"
#include "analysis/header_list.h"
#include "io/ordinal.h"

enum {
	/* Of different games with the same moves, how many are remembered at a time. */
	ORIGINALS_MAX = 16384,
	MEMBERS_HELD = 16384,
};

/* A game that differs from those before it. */
struct original {
	struct pdn_header_entry listed;
	struct pdn_copy_record record;
	struct original *joined; /* the game of which this has turned out to be a copy, or null */
	bool has_copies;
	bool flushed; /* some of its records are in the sorter, so it cannot join another */
};

struct member {
	struct original *original;
	struct pdn_copy_record record;
};

/* The different games of one class. */
struct group {
	struct pdn_copy_class common;
	struct pdn_header_list headers;
	struct pdn_map index;	   /* its arena holds the games too */
	struct pdn_buffer members; /* of the games that have copies, and not yet in the sorter */
	struct pdn_buffer key;
	struct pdn_sorter *copies;
	struct pdn_copy_doubts *doubts;
	bool failed;
};

static void flush_members(struct group *group)
{
	const struct member *const members = (const void *)group->members.data;

	for (size_t i = 0; i < group->members.length / sizeof *members && !group->failed; i++) {
		const struct pdn_copy_record *const record = &members[i].record;
		struct original *original = members[i].original;

		while (original->joined != NULL)
			original = original->joined;
		original->flushed = true;
		group->key.length = 0;
		pdn_put_ordinal(&group->key, original->record.serial);
		pdn_put_ordinal(&group->key, ~record->annotation);
		pdn_put_ordinal(&group->key, record->serial);
		group->failed =
			group->key.failed ||
			!pdn_sorter_add(group->copies, pdn_buffer_text(&group->key),
					(struct pdn_text){(const char *)record, sizeof *record});
	}
	group->members.length = 0;
}

/* Most groups are of one game and have no index, and their memory is used again. */
static void end_group(struct group *group)
{
	flush_members(group);
	if (group->index.count > 0)
		pdn_map_free(&group->index);
	pdn_arena_reset(&group->index.arena);
	group->headers = (struct pdn_header_list){0};
}

static void add_original(struct group *group, const struct pdn_copy_record *record,
			 const struct pdn_game_header *header)
{
	if (group->headers.count == ORIGINALS_MAX)
		end_group(group);

	struct original *const original = pdn_arena_alloc(&group->index.arena, sizeof *original);

	if (original == NULL)
		return;
	*original = (struct original){.listed.header = *header, .record = *record};
	pdn_header_list_add(&group->headers, &group->index, &original->listed);
}

static void add_member(struct group *group, struct original *original,
		       const struct pdn_copy_record *record)
{
	const struct member member = {original, *record};

	pdn_put(&group->members, &member, sizeof member);
}

static void note_copies(struct group *group, struct original *original)
{
	if (!original->has_copies)
		add_member(group, original, &original->record);
	original->has_copies = true;
}

static struct original *find(const struct group *group, const struct pdn_game_header *header)
{
	return (void *)pdn_header_list_find(&group->headers, &group->index, header, group->doubts);
}

/* With the tags that it has gained, a game may prove to be one that was kept apart so far. */
static void join_others(struct group *group, struct original *original)
{
	struct original *other;

	original->listed.hidden = true;
	while ((other = find(group, &original->listed.header)) != NULL && !other->flushed) {
		note_copies(group, other);
		other->listed.hidden = true;
		other->joined = original;
		pdn_header_merge(&original->listed.header, &other->listed.header,
				 &group->index.arena);
	}
	original->listed.hidden = false;
}

static void place_record(struct group *group, struct pdn_text value)
{
	const struct pdn_copy_record record = pdn_copy_record_in(value);
	const struct pdn_game_header header = pdn_copy_header_in(value);
	struct original *const original = find(group, &header);

	if (original == NULL) {
		add_original(group, &record, &header);
		return;
	}
	note_copies(group, original);
	add_member(group, original, &record);
	/* A copy with no round must not swallow the games of two different rounds. */
	if (pdn_header_merge(&original->listed.header, &header, &group->index.arena))
		join_others(group, original);
	if (group->members.length >= MEMBERS_HELD * sizeof(struct member))
		flush_members(group);
}

bool pdn_find_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
		     struct pdn_copy_doubts *doubts)
{
	struct group group = {.copies = copies, .doubts = doubts};
	struct pdn_text key;
	struct pdn_text value;

	while (!group.failed && pdn_sorter_next(records, &key, &value)) {
		if (memcmp(key.at, &group.common, sizeof group.common) != 0) {
			memcpy(&group.common, key.at, sizeof group.common);
			end_group(&group);
		}
		place_record(&group, value);
		group.failed |= group.index.arena.failed || group.members.failed;
	}
	flush_members(&group);
	pdn_map_free(&group.index);
	pdn_buffer_free(&group.members);
	pdn_buffer_free(&group.key);
	return !group.failed;
}
