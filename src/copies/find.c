/*
 * Finds copies by sorting. Each game gets a key under which its possible copies sort next to it, so
 * only one group of neighbours has to be in memory at a time. Within a group, each record either
 * matches the header of an earlier game, or is remembered as an original. A key starts with:
 *
 *   exact, names   the fingerprint of the moves
 *   transposed     the start, the number of plies and the final position
 *   truncated      the start and the moves themselves, and then a mark that sorts after any move
 *
 * With the last kind, the games that go on from a record's moves come straight before the record,
 * and a group is the games that share their first 20 plies. Every key ends with a rank that comes
 * from the tags, so that the outcome does not depend on the order of the input.
 */
#include "copies/passes.h"

#include "base/hash.h"
#include "base/vector.h"
#include "query/sort_key.h"
#include "record/date.h"
#include "replay/walk.h"

enum {
	VALUE_KEPT = 250,      /* bytes of each tag in a header */
	ORIGINALS_MAX = 16384, /* different games of one group that are remembered at a time */
	MEMBERS_HELD = 16384,  /* records that wait in memory before they go to the sorter */
};

/* The start of every key but those for PDN_TRUNCATED. */
struct group_key {
	struct pdn_fingerprint fingerprint;
	uint64_t status; /* enum pdn_status */
	/* A hash of the whole record, if it has no moves or names to go by, or stays as typed. */
	uint64_t text;
};

/* The bytes of a line, which is how a key for PDN_TRUNCATED begins: a position, then the plies. */
static size_t line_length(uint32_t plies)
{
	return sizeof(uint64_t) + sizeof(uint32_t) * plies;
}

static uint64_t annotation_size(const struct pdn_game *game)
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

void pdn_copy_record_init(struct pdn_copy_record *record, const char *file,
			  const struct pdn_replay *replay, size_t pdn_length)
{
	/* Its padding may be written to disk. */
	memset(record, 0, sizeof *record);
	record->location = pdn_location_of(file, replay);
	record->annotation = annotation_size(replay->game);
	record->length = pdn_length;
	record->status = pdn_status_of(replay);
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
	/* A record with no round joins the last original that fits, so the lowest round is last. */
	pdn_put_sort_key(out, replay, &(struct pdn_tag_query){{"Round", 5}, PDN_TAG_ROUND}, true);
	pdn_put_ordinal(out, spelling);
}

static uint64_t start_of(const struct pdn_replay *replay)
{
	return pdn_hash_text(pdn_position_key(&replay->start), pdn_text_of(replay->variant->name));
}

/* Different captures may get the same bytes, but merging compares the moves themselves. */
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

static bool can_have_copies(const struct pdn_replay *replay, const struct pdn_game_header *header,
			    enum pdn_likeness likeness)
{
	if (likeness == PDN_EXACT)
		return true;
	if (replay->as_typed)
		return false;
	if (likeness == PDN_OTHER_NAMES)
		return header->leniency != PDN_SAME_PLAYERS;
	return replay->plies >= PDN_NEAR_PLIES_LEAST &&
	       (pdn_header_identifies(header) || header->leniency != PDN_SAME_PLAYERS) &&
	       pdn_status_of(replay) == PDN_VALID && replay->whole && !replay->has_setup &&
	       (likeness == PDN_TRUNCATED || !replay->end_in_doubt);
}

static void put_group_key(struct pdn_buffer *out, const struct pdn_replay *replay,
			  const struct pdn_game_header *header, enum pdn_likeness likeness,
			  struct pdn_text text)
{
	struct group_key key = {.status = pdn_status_of(replay)};

	if (likeness == PDN_TRANSPOSED)
		key.fingerprint =
			(struct pdn_fingerprint){{pdn_hash(start_of(replay), replay->plies),
						  pdn_position_key(&replay->end)}};
	else
		key.fingerprint = pdn_fingerprint_of(replay);
	if (likeness == PDN_EXACT && (!pdn_header_identifies(header) || replay->as_typed))
		key.text = pdn_hash_text(0, text);
	pdn_put(out, &key, sizeof key);
}

size_t pdn_put_copy_key(struct pdn_buffer *out, const struct pdn_replay *replay,
			enum pdn_likeness likeness, unsigned similar, struct pdn_text text)
{
	struct pdn_game_header header = pdn_header_of(replay);
	const size_t start = out->length;

	if (likeness != PDN_EXACT && replay->plies >= PDN_OTHER_NAMES_PLIES_LEAST)
		header.leniency = !(similar >> PDN_OTHER_NAMES & 1) ? PDN_UNKNOWN_PLAYERS
				  : likeness == PDN_OTHER_NAMES	    ? PDN_ANY_PLAYERS
								    : PDN_ANY_PLAYERS_THEN;
	if (!can_have_copies(replay, &header, likeness))
		return 0;
	if (likeness == PDN_TRUNCATED)
		put_line(out, replay);
	else
		put_group_key(out, replay, &header, likeness, text);
	put_rank(out, replay, &header);

	const size_t length = out->length - start;

	pdn_put(out, &header, offsetof(struct pdn_game_header, value));
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		pdn_put_sized_text(out, pdn_text_clip(header.value[i], VALUE_KEPT));
	return length;
}

/* The header behind a candidate's record. It borrows from the value. */
static struct pdn_game_header copy_header_in(struct pdn_text value)
{
	const size_t numbers = offsetof(struct pdn_game_header, value);
	struct pdn_game_header header;

	memcpy(&header, value.at + sizeof(struct pdn_copy_record), numbers);
	value = pdn_text_after(value, sizeof(struct pdn_copy_record) + numbers);
	for (size_t i = 0; i < PDN_HEADER_TAGS; i++)
		header.value[i] = pdn_take_sized_text(&value);
	return header;
}

/* A game that is no copy of those before it in its group. */
struct original {
	struct pdn_header_entry listed;
	struct pdn_copy_record record;
	struct original *joined; /* the game of which this has turned out to be a copy, or null */
	bool has_copies;
	bool flushed; /* some of its records are in the sorter, so it cannot join another */
};

/* A record of a game that has copies. Records wait, since their game may yet join another. */
struct member {
	struct original *original;
	struct pdn_copy_record record;
};

struct search {
	struct pdn_header_list originals; /* of the current group */
	struct pdn_map index;
	PDN_VECTOR(struct member) members;
	struct pdn_buffer group; /* how the latest key starts: a group_key, or a line of moves */
	struct pdn_sorter *copies;
	struct pdn_copy_doubts *doubts;
	bool failed;

	/*
	 * For PDN_TRUNCATED, originals are numbered through all groups. Those from firsts.at[n] on
	 * share the latest line's bytes up to n, so they are the games that go on from there.
	 */
	PDN_VECTOR(uint64_t) firsts;
	uint64_t forgotten; /* how many originals are no longer in the list */
};

/* The record to keep sorts first: the whole game among cut copies, or else the best annotated. */
static void flush_members(struct search *search)
{
	for (size_t i = 0; i < search->members.count && !search->failed; i++) {
		const struct pdn_copy_record *const record = &search->members.at[i].record;
		struct original *original = search->members.at[i].original;
		char bytes[3 * sizeof(uint64_t) + 1];
		struct pdn_buffer key = pdn_buffer_fixed(bytes, sizeof bytes);

		while (original->joined != NULL)
			original = original->joined;
		original->flushed = true;
		pdn_put_ordinal(&key, original->record.serial);
		pdn_put_ordinal(&key, search->originals.for_cut_copies
					      ? record->serial != original->record.serial
					      : ~record->annotation);
		pdn_put_ordinal(&key, record->serial);
		search->failed = !pdn_sorter_add(search->copies, pdn_buffer_text(&key),
						 pdn_bytes_of(record, sizeof *record));
	}
	search->members.count = 0;
}

/* Most groups are of one game and have no index, and their memory is used again. */
static void end_group(struct search *search)
{
	flush_members(search);
	if (search->index.count > 0)
		pdn_map_free(&search->index);
	pdn_arena_reset(&search->index.arena);
	search->forgotten += search->originals.count;
	search->originals.count = 0;
}

static void set_group(struct search *search, struct pdn_text start)
{
	search->group.length = 0;
	pdn_put_text(&search->group, start);
	search->failed |= search->group.failed;
}

static struct original *find_same(struct search *search, struct pdn_text key,
				  const struct pdn_game_header *header)
{
	key.length = sizeof(struct group_key);
	if (!pdn_text_equal(key, pdn_buffer_text(&search->group))) {
		end_group(search);
		set_group(search, key);
	}
	return pdn_header_list_find(&search->originals, &search->index, header, search->doubts);
}

/* The one game that the record is the beginning of, or null. */
static struct original *find_longer(struct search *search, struct pdn_text key,
				    const struct pdn_game_header *header)
{
	size_t shared = 0;

	key.length = line_length(header->plies);
	while (shared < key.length && shared < search->group.length &&
	       key.at[shared] == search->group.data[shared])
		shared++;
	if (shared < line_length(PDN_NEAR_PLIES_LEAST))
		end_group(search);
	set_group(search, key);
	search->firsts.count = shared;
	for (size_t i = shared; i < key.length; i++)
		PDN_PUSH(&search->firsts, search->forgotten + search->originals.count);
	search->failed |= search->firsts.failed;
	if (search->failed)
		return NULL;

	const uint64_t first = search->firsts.at[key.length - 1];

	if (first < search->forgotten) {
		search->doubts->gave_up = true;
		return NULL;
	}
	return pdn_header_list_find_longer(&search->originals, &search->index, header,
					   (size_t)(first - search->forgotten), search->doubts);
}

static void add_original(struct search *search, const struct pdn_copy_record *record,
			 const struct pdn_game_header *header)
{
	if (search->originals.count == ORIGINALS_MAX)
		end_group(search);

	struct original *const original =
		pdn_header_list_add(&search->originals, &search->index, header, sizeof *original);

	if (original != NULL)
		original->record = *record;
}

/* An original becomes a member of its own set when its first copy is found. */
static void note_copies(struct search *search, struct original *original)
{
	if (!original->has_copies)
		PDN_PUSH(&search->members, (struct member){original, original->record});
	original->has_copies = true;
}

/* With the tags that it has gained, a game may prove to be one that was kept apart so far. */
static void join_others(struct search *search, struct original *original)
{
	struct pdn_game_header *const header = &original->listed.header;
	struct original *other;

	original->listed.hidden = true;
	while ((other = pdn_header_list_find(&search->originals, &search->index, header,
					     search->doubts)) != NULL &&
	       !other->flushed) {
		note_copies(search, other);
		other->listed.hidden = true;
		other->joined = original;
		pdn_header_merge(header, &other->listed.header, &search->index.arena);
	}
	original->listed.hidden = false;
}

static void place_record(struct search *search, struct pdn_text key, struct pdn_text value)
{
	const bool cut = search->originals.for_cut_copies;
	const struct pdn_copy_record record = pdn_copy_record_in(value);
	const struct pdn_game_header header = copy_header_in(value);
	struct original *const original =
		cut ? find_longer(search, key, &header) : find_same(search, key, &header);

	if (original == NULL) {
		add_original(search, &record, &header);
		return;
	}
	note_copies(search, original);
	PDN_PUSH(&search->members, (struct member){original, record});
	/* A game with no round takes that of its copy, and then refuses those of other rounds. */
	if (pdn_header_merge(&original->listed.header, &header, &search->index.arena) && !cut)
		join_others(search, original);
	if (search->members.count >= MEMBERS_HELD)
		flush_members(search);
}

bool pdn_find_copies(struct pdn_sorter *candidates, enum pdn_likeness likeness,
		     struct pdn_sorter *copies, struct pdn_copy_doubts *doubts)
{
	struct search search = {.originals.for_cut_copies = likeness == PDN_TRUNCATED,
				.copies = copies,
				.doubts = doubts};
	struct pdn_text key;
	struct pdn_text value;

	while (!search.failed && pdn_sorter_next(candidates, &key, &value)) {
		place_record(&search, key, value);
		search.failed |= search.index.arena.failed || search.members.failed;
	}
	flush_members(&search);
	pdn_map_free(&search.index);
	PDN_VECTOR_FREE(&search.members);
	PDN_VECTOR_FREE(&search.firsts);
	pdn_buffer_free(&search.group);
	return !search.failed;
}
