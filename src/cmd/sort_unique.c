#include "cmd/sort_unique.h"

#include "analysis/roster.h"
#include "base/hash.h"
#include "query/sort_key.h"
#include "record/date.h"

enum {
	FIELD_MAX = 250,
	/* Of different games with the same moves, how many are remembered at a time. */
	KEPT_MAX = 16384,
	MEMBERS_HELD = 16384,
};

/* What copies have in common, and their keys start with. */
struct kind {
	struct pdn_fingerprint print;
	uint64_t valid;
	uint64_t text; /* a hash of the whole record, if there are no moves or no names to go by */
};

struct kept {
	struct pdn_roster_entry listed;
	struct pdn_copy_record record;
	struct kept *joined; /* the game of which this has turned out to be a copy, or null */
	bool has_copies;
	bool passed_on; /* some of its cards have been, so it can no longer join another */
};

struct member {
	struct kept *kept;
	struct pdn_copy_record record;
};

/* The different games of one kind. */
struct group {
	struct kind kind;
	struct pdn_roster roster;
	struct pdn_map index;	   /* its arena holds the games too */
	struct pdn_buffer members; /* of the games that have copies, and yet to be passed on */
	struct pdn_buffer key;
	struct pdn_sorter *copies;
	bool failed;
};

static uint64_t annotation_of(const struct pdn_game *game)
{
	uint64_t size = 0;

	for (uint32_t i = 0, depth = 0; i < game->node_count; i++) {
		const struct pdn_node *const node = &game->nodes[i];

		depth += node->kind == PDN_NODE_BEGIN;
		depth -= node->kind == PDN_NODE_END;
		if (node->kind >= PDN_NODE_MARK && node->kind <= PDN_NODE_NAG)
			size += pdn_text_trim(pdn_node_text(node)).length + 2;
		else if (node->kind == PDN_NODE_MOVE && depth > 0)
			size += sizeof "32-28";
	}
	return size;
}

/* The records that say most come first, so that the vaguer ones have all of them to choose from. */
void pdn_put_copy_key(struct pdn_buffer *out, const struct pdn_replay *replay, struct pdn_text pdn)
{
	const struct pdn_game_header header = pdn_header_of(replay);
	const struct kind kind = {pdn_fingerprint_of(replay), pdn_is_valid(replay),
				  pdn_header_identifies(&header) ? 0 : pdn_hash_text(0, pdn)};
	uint64_t known = header.result != PDN_NO_RESULT;
	uint64_t spelling = header.result;

	for (size_t i = 0; i < PDN_HEADER_TAGS; i++) {
		known += !pdn_is_unknown(header.value[i]);
		spelling = pdn_hash_text(spelling, header.value[i]);
	}
	pdn_put(out, &kind, sizeof kind);
	pdn_put_char(out, (char)~pdn_date_precision(header.value[PDN_TAG_DATE]));
	pdn_put_char(out, (char)~known);
	pdn_put_ordinal(out, ~(uint64_t)(header.value[PDN_TAG_WHITE].length +
					 header.value[PDN_TAG_BLACK].length));
	/* The latest match counts, so a record with no round goes with the first round. */
	pdn_put_sort_key(out, replay, &(struct pdn_tag_query){{"Round", 5}, PDN_TAG_ROUND}, true);
	pdn_put_ordinal(out, spelling);
}

void pdn_put_copy_record(struct pdn_buffer *out, const struct pdn_entry *entry, struct pdn_text pdn)
{
	const struct pdn_replay *const replay = entry->replay;
	const struct pdn_game_header header = pdn_header_of(replay);
	struct pdn_copy_record record;

	/* Its padding may be written to disk. */
	memset(&record, 0, sizeof record);
	record.file = entry->file;
	record.number = replay->number;
	record.line = pdn_line_of(replay->game, replay->game->place);
	record.annotation = annotation_of(replay->game);
	record.length = pdn.length;
	record.variant = replay->variant;
	record.origin = replay->origin;
	record.valid = pdn_is_valid(replay);
	pdn_put(out, &record, sizeof record);
	pdn_put_ordinal(out, (uint64_t)header.plies << 32 | header.result);
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		pdn_put_field(out, pdn_text_clip(header.value[i], FIELD_MAX));
}

static struct pdn_game_header header_in(struct pdn_text value)
{
	value = pdn_text_after(value, sizeof(struct pdn_copy_record));

	const uint64_t numbers = pdn_take_ordinal(&value);
	struct pdn_game_header header = {.plies = (uint32_t)(numbers >> 32),
					 .result = (uint32_t)numbers};

	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		header.value[i] = pdn_take_field(&value);
	return header;
}

static void pass_on(struct group *group)
{
	const struct member *const members = (const void *)group->members.data;

	for (size_t i = 0; i < group->members.length / sizeof *members && !group->failed; i++) {
		const struct pdn_copy_record *const record = &members[i].record;
		struct kept *kept = members[i].kept;

		while (kept->joined != NULL)
			kept = kept->joined;
		kept->passed_on = true;
		group->key.length = 0;
		pdn_put_ordinal(&group->key, kept->record.serial);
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
	pass_on(group);
	if (group->index.count > 0)
		pdn_map_free(&group->index);
	pdn_arena_reset(&group->index.arena);
	group->roster = (struct pdn_roster){0};
}

static void keep(struct group *group, const struct pdn_copy_record *record,
		 const struct pdn_game_header *header)
{
	if (group->roster.count == KEPT_MAX)
		end_group(group);

	struct kept *const kept = pdn_arena_alloc(&group->index.arena, sizeof *kept);

	if (kept == NULL)
		return;
	*kept = (struct kept){.listed.header = *header, .record = *record};
	pdn_roster_add(&group->roster, &group->index, &kept->listed);
}

static void add_member(struct group *group, struct kept *kept, const struct pdn_copy_record *record)
{
	const struct member member = {kept, *record};

	pdn_put(&group->members, &member, sizeof member);
}

static void note_copies(struct group *group, struct kept *kept)
{
	if (!kept->has_copies)
		add_member(group, kept, &kept->record);
	kept->has_copies = true;
}

static struct kept *find(const struct group *group, const struct pdn_game_header *header)
{
	return (void *)pdn_roster_find(&group->roster, &group->index, header);
}

/* With the tags that it has gained, a game may prove to be one that was kept apart so far. */
static void join_others(struct group *group, struct kept *kept)
{
	struct kept *other;

	kept->listed.hidden = true;
	while ((other = find(group, &kept->listed.header)) != NULL && !other->passed_on) {
		note_copies(group, other);
		other->listed.hidden = true;
		other->joined = kept;
		pdn_header_merge(&kept->listed.header, &other->listed.header, &group->index.arena);
	}
	kept->listed.hidden = false;
}

static void place_record(struct group *group, struct pdn_text value)
{
	const struct pdn_copy_record record = pdn_copy_record_in(value);
	const struct pdn_game_header header = header_in(value);
	struct kept *const kept = find(group, &header);

	if (kept == NULL) {
		keep(group, &record, &header);
		return;
	}
	note_copies(group, kept);
	add_member(group, kept, &record);
	/* A copy with no round must not swallow the games of two different rounds. */
	if (pdn_header_merge(&kept->listed.header, &header, &group->index.arena))
		join_others(group, kept);
	if (group->members.length >= MEMBERS_HELD * sizeof(struct member))
		pass_on(group);
}

bool pdn_find_copies(struct pdn_sorter *records, struct pdn_sorter *copies)
{
	struct group group = {.copies = copies};
	struct pdn_text key;
	struct pdn_text value;

	while (!group.failed && pdn_sorter_next(records, &key, &value)) {
		if (memcmp(key.at, &group.kind, sizeof group.kind) != 0) {
			memcpy(&group.kind, key.at, sizeof group.kind);
			end_group(&group);
		}
		place_record(&group, value);
		group.failed |= group.index.arena.failed || group.members.failed;
	}
	pass_on(&group);
	pdn_map_free(&group.index);
	pdn_buffer_free(&group.members);
	pdn_buffer_free(&group.key);
	return !group.failed;
}
