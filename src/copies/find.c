#include "copies/find.h"

#include "base/hash.h"
#include "base/map.h"
#include "io/ordinal.h"
#include "query/sort_key.h"
#include "record/date.h"
#include "record/name.h"
#include "replay/walk.h"

/* What is remembered of each game while its copies are looked for, as a record for a sorter. */

/* What all copies of a game have in common. A key starts with it. */
struct pdn_copy_class {
	struct pdn_fingerprint fingerprint;
	uint64_t status; /* enum pdn_status */
	/* A hash of the whole record, if it has no moves or names to go by, or stays as typed. */
	uint64_t text;
};

/* How many bytes of such a key tell the start and so many plies. */
static inline size_t pdn_line_key_length(uint32_t plies)
{
	return sizeof(uint64_t) + sizeof(uint32_t) * plies;
}

enum { VALUE_KEPT = 250 };

static uint64_t annotation_of(const struct pdn_game *game)
{
	uint64_t size = 0;

	for (uint32_t i = 0, depth = 0; i < game->node_count; i++) {
		const struct pdn_node *const node = &game->nodes[i];

		depth += node->kind == PDN_NODE_BEGIN;
		depth -= node->kind == PDN_NODE_END;
		if (pdn_kind_is_annotation(node->kind))
			size += pdn_text_trim(pdn_node_text(node)).length + 2;
		else if (node->kind == PDN_NODE_MOVE && depth > 0)
			size += sizeof "32-28";
	}
	return size;
}

static struct pdn_game_header header_for(const struct pdn_replay *replay,
					 enum pdn_likeness likeness)
{
	struct pdn_game_header header = pdn_header_of(replay);

	header.any_players = likeness == PDN_OTHER_NAMES;
	for (unsigned side = 0; side < 2 && header.any_players; side++) {
		uint64_t keys[PDN_NAME_KEYS_MAX];

		for (size_t i = pdn_name_keys(header.value[PDN_TAG_WHITE + side], keys); i-- > 0;)
			header.name_hash[side] += (uint32_t)keys[i];
		header.value[PDN_TAG_WHITE + side] = pdn_text_of("");
	}
	return header;
}

/* The records that say most come first, so that the vaguer ones have all of them to choose from. */
static void put_rank(struct pdn_buffer *out, const struct pdn_replay *replay,
		     const struct pdn_game_header *header)
{
	uint64_t known = header->result != PDN_NO_RESULT;
	uint64_t spelling = header->result;

	for (size_t i = 0; i < PDN_HEADER_TAGS; i++) {
		known += !pdn_is_unknown(header->value[i]);
		spelling = pdn_hash_text(spelling, header->value[i]);
	}
	pdn_put_char(out, (char)~pdn_date_precision(header->value[PDN_TAG_DATE]));
	pdn_put_char(out, (char)~known);
	pdn_put_ordinal(out, ~(uint64_t)(header->value[PDN_TAG_WHITE].length +
					 header->value[PDN_TAG_BLACK].length));
	/* Rounds descend: a record with no round joins the latest match, and so the first round. */
	pdn_put_sort_key(out, replay, &(struct pdn_tag_query){{"Round", 5}, PDN_TAG_ROUND}, true);
	pdn_put_ordinal(out, spelling);
}

void pdn_put_copy_key(struct pdn_buffer *out, const struct pdn_replay *replay, struct pdn_text pdn)
{
	const struct pdn_game_header header = pdn_header_of(replay);
	const bool goes_by_moves = pdn_header_identifies(&header) && !replay->as_typed;
	const struct pdn_copy_class common = {.fingerprint = pdn_fingerprint_of(replay),
					      .status = pdn_status_of(replay),
					      .text = goes_by_moves ? 0 : pdn_hash_text(0, pdn)};

	pdn_put(out, &common, sizeof common);
	put_rank(out, replay, &header);
}

static uint64_t start_of(const struct pdn_replay *replay)
{
	return pdn_hash_text(pdn_position_key(&replay->start), pdn_text_of(replay->variant->name));
}

/* Different captures may share their bytes; merging compares the moves themselves. */
static void put_line(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	struct pdn_walk walk;

	pdn_put_ordinal(out, start_of(replay));
	pdn_walk_start(&walk, replay, PDN_WALK_MAIN_LINE);
	for (uint32_t i = 0; i < replay->plies && pdn_walk_next_ply(&walk); i++) {
		const struct pdn_move *const move = &walk.step->move;
		const uint64_t taken = pdn_hash(move->taken.low, move->taken.high);
		const uint8_t ply[sizeof(uint32_t)] = {(uint8_t)move->from, (uint8_t)move->to,
						       (uint8_t)taken, (uint8_t)(taken >> 8)};

		pdn_put(out, ply, sizeof ply);
	}
	pdn_put_ordinal(out, UINT64_MAX);
}

static bool can_be_near(const struct pdn_replay *replay, const struct pdn_game_header *header,
			enum pdn_likeness likeness)
{
	if (replay->as_typed)
		return false;
	if (likeness == PDN_OTHER_NAMES)
		return replay->plies >= PDN_OTHER_NAMES_PLIES_LEAST;
	return replay->plies >= PDN_NEAR_PLIES_LEAST && pdn_header_identifies(header) &&
	       pdn_status_of(replay) == PDN_VALID && replay->whole && !replay->has_setup &&
	       (likeness == PDN_TRUNCATED || !replay->end_in_doubt);
}

void pdn_put_near_key(struct pdn_buffer *out, const struct pdn_replay *replay,
		      enum pdn_likeness likeness)
{
	const struct pdn_game_header header = header_for(replay, likeness);
	struct pdn_copy_class common = {.status = pdn_status_of(replay)};

	if (!can_be_near(replay, &header, likeness))
		return;
	if (likeness == PDN_TRUNCATED) {
		put_line(out, replay);
	} else {
		common.fingerprint = likeness == PDN_OTHER_NAMES
					     ? pdn_fingerprint_of(replay)
					     : (struct pdn_fingerprint){
						       {pdn_hash(start_of(replay), replay->plies),
							pdn_position_key(&replay->end)}};
		pdn_put(out, &common, sizeof common);
	}
	put_rank(out, replay, &header);
}

void pdn_copy_record_init(struct pdn_copy_record *record, const char *file,
			  const struct pdn_replay *replay, size_t pdn_length)
{
	/* Its padding may be written to disk. */
	memset(record, 0, sizeof *record);
	record->location.file = file;
	record->location.number = replay->number;
	record->location.line = pdn_line_of(replay->game, replay->game->place);
	record->annotation = annotation_of(replay->game);
	record->length = pdn_length;
	record->status = pdn_status_of(replay);
}

void pdn_put_copy_header(struct pdn_buffer *out, const struct pdn_replay *replay,
			 enum pdn_likeness likeness)
{
	const struct pdn_game_header header = header_for(replay, likeness);

	pdn_put_ordinal(out, (uint64_t)header.plies << 32 | header.result << 3 |
				     (uint32_t)header.date_order << 1 | header.any_players);
	if (header.any_players)
		pdn_put_ordinal(out, (uint64_t)header.name_hash[0] << 32 | header.name_hash[1]);
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		pdn_put_sized_text(out, pdn_text_clip(header.value[i], VALUE_KEPT));
}

/* The header borrows from the value. */
static struct pdn_game_header copy_header_in(struct pdn_text value)
{
	value = pdn_text_after(value, sizeof(struct pdn_copy_record));

	const uint64_t numbers = pdn_take_ordinal(&value);
	struct pdn_game_header header = {.plies = (uint32_t)(numbers >> 32),
					 .result = (uint32_t)numbers >> 3,
					 .date_order = (enum pdn_date_order)(numbers >> 1 & 3),
					 .any_players = numbers & 1};
	const uint64_t hashes = header.any_players ? pdn_take_ordinal(&value) : 0;

	header.name_hash[0] = (uint32_t)(hashes >> 32);
	header.name_hash[1] = (uint32_t)hashes;
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		header.value[i] = pdn_take_sized_text(&value);
	return header;
}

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
	const struct pdn_game_header header = copy_header_in(value);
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

/* Finds the records that were cut short, among more games than memory holds. */

enum {
	GAMES_MAX = 16384,  /* remembered at a time */
	COMPARED_MAX = 256, /* with a record, for each pair of words in its names */
	KEYS_MAX = 2 * PDN_NAME_KEYS_MAX * PDN_NAME_KEYS_MAX,
};

enum { NO_ROUND = 1, ANY_ROUND };

struct game {
	struct pdn_game_header header;
	struct pdn_copy_record record;
	uint64_t rank; /* how many games were remembered before it */
	bool has_copies;
};

/* The games under one key, the latest first. */
struct link {
	struct game *game;
	const struct link *older;
};

/* The games that go on from a line come straight before it, so they are the latest. */
struct search {
	struct pdn_map index; /* by players; its arena holds the games too */
	uint64_t count;
	uint64_t forgotten;	  /* games of lower rank are no longer in the index */
	struct pdn_buffer line;	  /* of the latest record */
	struct pdn_buffer firsts; /* for each byte of it, the first rank that shares so much */
	struct pdn_buffer key;
	struct pdn_sorter *copies;
	struct pdn_copy_doubts *doubts;
	bool failed;
};

static void forget(struct search *search)
{
	pdn_map_free(&search->index);
	search->index = (struct pdn_map){.value_size = sizeof(struct link)};
	search->forgotten = search->count;
}

/* Returns the rank of the first game that begins with the line. */
static uint64_t follow(struct search *search, struct pdn_text line)
{
	uint64_t first = search->count;
	size_t shared = 0;

	while (shared < line.length && shared < search->line.length &&
	       line.at[shared] == search->line.data[shared])
		shared++;
	if (shared < pdn_line_key_length(PDN_NEAR_PLIES_LEAST))
		forget(search);
	search->line.length = 0;
	pdn_put_text(&search->line, line);
	search->firsts.length = shared * sizeof first;
	for (size_t i = shared; i < line.length; i++)
		pdn_put(&search->firsts, &first, sizeof first);
	search->failed |= search->line.failed || search->firsts.failed;
	if (!search->failed)
		memcpy(&first, search->firsts.data + search->firsts.length - sizeof first,
		       sizeof first);
	return first;
}

/* Rounds that may be one have the same key. */
static uint64_t round_key(struct pdn_text round)
{
	uint64_t key = 0;

	for (size_t i = 0; i < round.length; i++)
		if (round.at[i] >= '1' && round.at[i] <= '9')
			key = pdn_hash(key, (uint64_t)round.at[i]);
	return key;
}

/* A game is entered under its round and ANY_ROUND, and sought under its round and NO_ROUND. */
static size_t keys_of(const struct pdn_game_header *header, bool seeking, uint64_t keys[KEYS_MAX])
{
	uint64_t white[PDN_NAME_KEYS_MAX];
	uint64_t black[PDN_NAME_KEYS_MAX];
	const size_t whites = pdn_name_keys(header->value[PDN_TAG_WHITE], white);
	const size_t blacks = pdn_name_keys(header->value[PDN_TAG_BLACK], black);
	const bool known = !pdn_is_unknown(header->value[PDN_TAG_ROUND]);
	const uint64_t rounds[] = {known ? round_key(header->value[PDN_TAG_ROUND]) : NO_ROUND,
				   known && seeking ? NO_ROUND : ANY_ROUND};
	const size_t count = 2 * whites * blacks;

	for (size_t i = 0; i < count; i++)
		keys[i] = pdn_hash(pdn_hash(pdn_hash(0, rounds[i % 2]), white[i / 2 / blacks]),
				   black[i / 2 % blacks]);
	return count;
}

static struct pdn_text key_text(const uint64_t *key)
{
	return (struct pdn_text){(const char *)key, sizeof *key};
}

/* The one longer game, of rank first or later, that fits. Null if there may be more than one. */
static struct game *find_whole(const struct search *search, const struct pdn_game_header *header,
			       uint64_t first)
{
	uint64_t keys[KEYS_MAX];
	struct game *found = NULL;

	search->doubts->gave_up |= first < search->forgotten;
	if (first < search->forgotten || first == search->count)
		return NULL;
	for (size_t i = keys_of(header, true, keys); i-- > 0;) {
		const struct link *link = pdn_map_find(&search->index, key_text(&keys[i]));

		for (size_t n = 0; link != NULL && link->game->rank >= first; link = link->older) {
			if (n++ == COMPARED_MAX) {
				search->doubts->gave_up = true;
				return NULL;
			}
			if (link->game == found || link->game->header.plies == header->plies ||
			    !pdn_same_header(&link->game->header, header))
				continue;
			if (found != NULL)
				return NULL;
			found = link->game;
		}
	}
	return found;
}

static void remember(struct search *search, const struct pdn_copy_record *record,
		     const struct pdn_game_header *header)
{
	if (search->count - search->forgotten == GAMES_MAX)
		forget(search);

	struct pdn_arena *const arena = &search->index.arena;
	struct game *const game = pdn_arena_alloc(arena, sizeof *game);
	uint64_t keys[KEYS_MAX];

	if (game == NULL)
		return;
	*game = (struct game){.header = *header, .record = *record, .rank = search->count++};
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		game->header.value[i] = pdn_arena_copy(arena, header->value[i]);
	for (size_t i = keys_of(header, false, keys); i-- > 0;) {
		struct link *const latest = pdn_map_get_or_add(&search->index, key_text(&keys[i]));
		struct link *older = NULL;

		if (latest == NULL) {
			search->failed = true;
			return;
		}
		if (latest->game != NULL && (older = pdn_arena_alloc(arena, sizeof *older)) != NULL)
			*older = *latest;
		*latest = (struct link){game, older};
	}
}

static void add_copy(struct search *search, const struct game *whole,
		     const struct pdn_copy_record *record)
{
	search->key.length = 0;
	pdn_put_ordinal(&search->key, whole->record.serial);
	pdn_put_ordinal(&search->key, record == &whole->record ? 0 : record->serial + 1);
	search->failed |= search->key.failed ||
			  !pdn_sorter_add(search->copies, pdn_buffer_text(&search->key),
					  (struct pdn_text){(const char *)record, sizeof *record});
}

static void place_cut_record(struct search *search, struct pdn_text key, struct pdn_text value)
{
	const struct pdn_copy_record record = pdn_copy_record_in(value);
	const struct pdn_game_header header = copy_header_in(value);
	const uint64_t first =
		follow(search, (struct pdn_text){key.at, pdn_line_key_length(header.plies)});
	struct game *const whole = find_whole(search, &header, first);

	if (whole == NULL) {
		remember(search, &record, &header);
		return;
	}
	pdn_note_copy_doubt(search->doubts, &whole->header, &header);
	if (!whole->has_copies)
		add_copy(search, whole, &whole->record);
	whole->has_copies = true;
	add_copy(search, whole, &record);
	/* A game with no round must not swallow the beginnings of two different rounds. */
	pdn_header_merge(&whole->header, &header, &search->index.arena);
}

bool pdn_find_cut_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
			 struct pdn_copy_doubts *doubts)
{
	struct search search = {.copies = copies, .doubts = doubts};
	struct pdn_text key;
	struct pdn_text value;

	while (!search.failed && pdn_sorter_next(records, &key, &value)) {
		place_cut_record(&search, key, value);
		search.failed |= search.index.arena.failed;
	}
	pdn_map_free(&search.index);
	pdn_buffer_free(&search.line);
	pdn_buffer_free(&search.firsts);
	pdn_buffer_free(&search.key);
	return !search.failed;
}
