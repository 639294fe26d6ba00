#include "analysis/copy_record.h"

#include "base/hash.h"
#include "io/ordinal.h"
#include "query/sort_key.h"
#include "record/date.h"
#include "record/name.h"
#include "replay/walk.h"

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

struct pdn_game_header pdn_copy_header_in(struct pdn_text value)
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
