/*
 * Merges each set of copies into one record that loses nothing. The record to keep is the base.
 * Each copy is fetched and read in turn, and the tags, comments, marks and variations that the base
 * lacks are collected as gains. All copies were spelled by the PDN writer, so equal annotations
 * have equal nodes, and a map of their hashes shows what is new.
 *
 * A copy that adds nothing is dropped at once. Otherwise the base is built again with its gains,
 * written, and read back. Only if the moves and the verdict are unchanged does the merged game
 * replace the base and the copies, since a comment or a tag can change how a game is read.
 */
#include "copies/passes.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"
#include "base/vector.h"
#include "read/pdn/read.h"
#include "record/date.h"
#include "record/name.h"
#include "replay/carried.h"
#include "replay/driver.h"
#include "replay/identify.h"
#include "replay/players.h"
#include "write/writers.h"

/* An annotation: one node, or a variation with all that is in it. */
struct gain {
	uint32_t play; /* how many plays (moves, gaps and set-ups) of the main line precede it */
	uint32_t count;
	size_t serial; /* keeps the gains of one place in their order of arrival */
	const struct pdn_node *nodes;
};

struct merger {
	const struct pdn_merging *merging;
	struct pdn_referee *referee;
	struct pdn_builder builder;
	struct pdn_arena arena;	     /* lasts until the next set of copies */
	struct pdn_arena copy_arena; /* lasts until the next copy */
	struct pdn_buffer scratch;
	bool failed;

	/* The record that is kept. It is read only once some copy differs from its text. */
	struct pdn_copy_record kept;
	struct pdn_text text;
	struct pdn_replay *base; /* or null */
	uint32_t plays;		 /* in its main line */

	/* What the copies so far add to it. */
	PDN_VECTOR(struct pdn_tag) tags; /* all those of the merged game */
	PDN_VECTOR(struct gain) gains;
	struct pdn_map seen; /* the tags and annotations of the merged game */
	size_t changes;
	PDN_VECTOR(struct pdn_copy_record) contributors; /* the copies that add something */
	uint64_t size; /* in bytes, of the kept record and the contributors */
};

enum outcome { GAINED_NOTHING, GAINED, NOT_MERGED };

/* Kinds of entry in the map, beside the kinds of node. */
enum { KEY_TAG = 0x80, KEY_HAS_MARK };

/* The marks that the glyphs $1 to $7 stand for. */
static const char marks[] = "!|?|!!|??|!?|?!|*";
static const char glyphs[] = "1|2|3|4|5|6|7";

static bool is_play(const struct pdn_node *node)
{
	return pdn_kind_is_play(node->kind);
}

static uint32_t count_plays(const struct pdn_game *game)
{
	uint32_t count = 0;

	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i))
		count += is_play(&game->nodes[i]);
	return count;
}

/*
 * What the map holds for an annotation (how often it was met) or for a tag (see place_of). It
 * starts as zero. Null without memory.
 */
static size_t *entry_for(struct merger *merger, uint32_t play, unsigned kind, uint64_t digest)
{
	const uint64_t key[] = {(uint64_t)play << 8 | kind, digest};
	size_t *const entry =
		pdn_map_get_or_add(&merger->seen, (struct pdn_text){(const char *)key, sizeof key});

	merger->arena.failed |= entry == NULL;
	return entry;
}

static bool is_new(struct merger *merger, uint32_t play, unsigned kind, uint64_t digest)
{
	size_t *const entry = entry_for(merger, play, kind, digest);

	return entry != NULL && (*entry)++ == 0;
}

/* How a text is spaced and broken into lines does not count. */
static uint64_t digest_node(uint64_t digest, const struct pdn_node *node)
{
	for (uint32_t i = 0; i < node->length && !pdn_kind_is_bracket(node->kind); i++)
		if (!pdn_is_space(node->at[i]))
			digest = pdn_hash(digest, (unsigned char)node->at[i]);
	return pdn_hash(digest, 256U + node->kind);
}

/* A variation also covers its first moves: after (19-23 {sharp} 28x19), (19-23) is not new. */
static bool is_new_variation(struct merger *merger, uint32_t play, const struct pdn_node *nodes,
			     uint32_t count)
{
	uint64_t digest = 0;

	for (uint32_t i = 1; i + 1 < count; i++)
		digest = digest_node(digest, &nodes[i]);
	if (!is_new(merger, play, PDN_NODE_BEGIN, digest))
		return false;
	digest = 0;
	for (uint32_t i = 1, depth = 0; i + 1 < count; i++) {
		depth += nodes[i].kind == PDN_NODE_BEGIN;
		depth -= nodes[i].kind == PDN_NODE_END;
		if (depth == 0 && is_play(&nodes[i])) {
			digest = digest_node(digest, &nodes[i]);
			is_new(merger, play, PDN_NODE_BEGIN, digest);
		}
	}
	return true;
}

/* A mark as its glyph, so that ! is $1, or else as a comment. Any other node stays as it is. */
static struct pdn_node without_mark(const struct pdn_node *node)
{
	if (node->kind != PDN_NODE_MARK)
		return *node;

	const int choice = pdn_text_choice(pdn_node_text(node), marks);
	const struct pdn_text text =
		choice >= 0 ? pdn_choice_text(glyphs, (unsigned)choice) : pdn_node_text(node);

	return (struct pdn_node){text.at, (uint32_t)text.length,
				 .kind = choice >= 0 ? PDN_NODE_NAG : PDN_NODE_COMMENT};
}

static void gain(struct merger *merger, uint32_t play, const struct pdn_node *nodes, uint32_t count)
{
	struct pdn_node *const copy = pdn_arena_alloc(&merger->arena, count * sizeof *copy);
	const struct gain item = {play, count, merger->changes++, copy};

	if (copy == NULL)
		return;
	for (uint32_t i = 0; i < count; i++) {
		copy[i] = nodes[i];
		copy[i].at = pdn_arena_copy(&merger->arena, pdn_node_text(&nodes[i])).at;
	}
	PDN_PUSH(&merger->gains, item);
}

/*
 * Gains the new annotations among the nodes before end. For the base, it only fills the map. A move
 * can have only one mark, so a second becomes a glyph.
 */
static void take_annotations(struct merger *merger, const struct pdn_game *game, uint32_t end)
{
	uint32_t play = 0;

	for (uint32_t i = 0; i < end; i = pdn_node_after(game, i)) {
		const struct pdn_node *nodes = &game->nodes[i];
		const struct pdn_node plain = without_mark(nodes);
		const uint32_t count = pdn_node_after(game, i) - i;

		play += is_play(nodes);
		if (is_play(nodes) || nodes->kind == PDN_NODE_TAKES ||
		    !(count > 1 ? is_new_variation(merger, play, nodes, count)
				: is_new(merger, play, plain.kind, digest_node(0, &plain))))
			continue;
		if (nodes->kind == PDN_NODE_MARK && !is_new(merger, play, KEY_HAS_MARK, 0))
			nodes = &plain;
		if (game != merger->base->game)
			gain(merger, play, nodes, count);
	}
}

/* The node at which a game leaves the base's line, or its node_count. Counts the plays before. */
static uint32_t find_parting(const struct pdn_game *base, const struct pdn_game *game,
			     uint32_t *shared)
{
	uint32_t i = pdn_next_play(game, 0);

	for (uint32_t j = pdn_next_play(base, 0);
	     i < game->node_count && j < base->node_count &&
	     pdn_text_equal(pdn_node_text(&game->nodes[i]), pdn_node_text(&base->nodes[j]));
	     j = pdn_next_play(base, j + 1)) {
		i = pdn_next_play(game, i + 1);
		++*shared;
	}
	return i;
}

/* Gains all the nodes from first on, as a variation to a play. */
static void take_line(struct merger *merger, uint32_t play, const struct pdn_game *game,
		      uint32_t first)
{
	const uint32_t count = game->node_count - first + 2;
	struct pdn_node *const nodes = pdn_arena_alloc(&merger->copy_arena, count * sizeof *nodes);

	if (nodes == NULL)
		return;
	nodes[0] = (struct pdn_node){"(", 1, .kind = PDN_NODE_BEGIN};
	memcpy(nodes + 1, game->nodes + first, (count - 2) * sizeof *nodes);
	nodes[count - 1] = (struct pdn_node){")", 1, .kind = PDN_NODE_END};
	if (is_new_variation(merger, play, nodes, count))
		gain(merger, play, nodes, count);
}

/* Where the merged game has a tag like this one, counted from 1. */
static size_t *place_of(struct merger *merger, enum pdn_tag_id tag_id, struct pdn_text name)
{
	uint64_t digest = tag_id;

	for (size_t i = 0; tag_id == PDN_TAG_OTHER && i < name.length; i++)
		digest = pdn_hash(digest, (unsigned char)pdn_lower(name.at[i]));
	return entry_for(merger, 0, KEY_TAG, digest);
}

static bool have_same_words(struct pdn_buffer *scratch, struct pdn_text a, struct pdn_text b)
{
	scratch->length = 0;
	pdn_put_folded(scratch, a, ' ');

	const size_t middle = scratch->length;

	pdn_put_folded(scratch, b, ' ');
	return middle > 0 && scratch->length == 2 * middle &&
	       memcmp(scratch->data, scratch->data + middle, middle) == 0;
}

/* Whether a value that gives way adds nothing to the one that stays, as 2007 to 2007.07.09. */
static bool is_implied(struct merger *merger, enum pdn_tag_id tag_id, struct pdn_text value,
		       struct pdn_text staying)
{
	struct pdn_date date;

	if (pdn_is_unknown(value) || pdn_text_equal(value, staying))
		return true;
	if (tag_id == PDN_TAG_DATE)
		return pdn_date_read(value, &date) == PDN_DATE_EXACT && date.year != 0 &&
		       (date.month != 0 || date.day == 0) && pdn_dates_agree(value, staying);
	if (tag_id == PDN_TAG_RESULT)
		return pdn_result_of(value) == pdn_result_of(staying) &&
		       pdn_result_of(value) < PDN_PLUS_DRAW;
	if (tag_id <= PDN_TAG_BLACK)
		return have_same_words(&merger->scratch, value, staying);
	/* Copies have the same start, however it is spelled. */
	return tag_id == PDN_TAG_FEN;
}

static void keep_as_comment(struct merger *merger, struct pdn_text name, struct pdn_text value)
{
	struct pdn_buffer *const text = &merger->scratch;

	text->length = 0;
	pdn_putf(text, "%.*s: ", PDN_SHOW(name));
	pdn_put_text(text, value);

	const struct pdn_node node = {pdn_buffer_text(text).at, (uint32_t)text->length,
				      .kind = PDN_NODE_COMMENT};

	if (is_new(merger, 0, PDN_NODE_COMMENT, digest_node(0, &node)))
		gain(merger, 0, &node, 1);
}

/* Where two records name other players, their names are only ever taken as a pair. */
enum pair_choice { NAME_BY_NAME, OWN_PAIR, COPYS_PAIR };

static enum pair_choice choose_pair(struct merger *merger, const struct pdn_replay *copy)
{
	bool conflict = false;
	int lead = 0;

	for (unsigned side = 0; side < 2 && merger->merging->likeness != PDN_EXACT; side++) {
		const size_t *const place = place_of(
			merger, side == PDN_WHITE ? PDN_TAG_WHITE : PDN_TAG_BLACK, pdn_text_of(""));
		const struct pdn_text own =
			place != NULL && *place != 0
				? pdn_text_trim(merger->tags.at[*place - 1].value)
				: pdn_text_of("");
		const struct pdn_text offered = pdn_player(copy, side);

		lead += pdn_is_somebody(offered) - pdn_is_somebody(own);
		conflict |=
			pdn_is_somebody(own) && !pdn_names_alike(own, offered) &&
			(pdn_is_somebody(offered) || pdn_names_alike(own, pdn_player(copy, !side)));
	}
	return !conflict ? NAME_BY_NAME : lead > 0 ? COPYS_PAIR : OWN_PAIR;
}

static bool is_better(enum pdn_tag_id tag_id, enum pair_choice pair, struct pdn_text offered,
		      struct pdn_text old)
{
	const bool is_name = tag_id == PDN_TAG_WHITE || tag_id == PDN_TAG_BLACK;

	if (is_name && pair != NAME_BY_NAME)
		return pair == COPYS_PAIR;
	if (is_name && pdn_is_somebody(offered) != pdn_is_somebody(old))
		return pdn_is_somebody(offered);
	return tag_id <= PDN_TAG_BLACK ? pdn_says_more(tag_id, offered, old)
				       : pdn_is_unknown(old) && !pdn_is_unknown(offered);
}

/* Of two values for a tag, the one that says less becomes a comment such as "Site: Leeds". */
static void weigh_value(struct merger *merger, enum pdn_tag_id tag_id, struct pdn_tag *own,
			struct pdn_text offered, enum pair_choice pair)
{
	const struct pdn_text old = pdn_text_trim(own->value);
	const bool wins = is_better(tag_id, pair, offered, old);

	if (wins) {
		own->value = pdn_arena_copy(&merger->arena, offered);
		merger->changes++;
	}
	if (!is_implied(merger, tag_id, wins ? old : offered, wins ? offered : old))
		keep_as_comment(merger, own->name, wins ? old : offered);
}

/* The PlyCount of a cut copy is worth a comment only if it is the length of neither record. */
static void take_cut_length(struct merger *merger, const struct pdn_game *game,
			    const struct pdn_tag *tag)
{
	const struct pdn_text value = pdn_text_trim(tag->value);
	uint64_t plies;

	if (!pdn_is_unknown(value) && (!pdn_text_number(value, UINT32_MAX, &plies) ||
				       (plies != count_plays(game) && plies != merger->plays)))
		keep_as_comment(merger, tag->name, value);
}

/* A player's tag counts as White or Black by the side that it names, whatever it is called. */
static enum pdn_tag_id id_by_side(const struct pdn_tag *tag, const struct pdn_tag *white,
				  const struct pdn_tag *black)
{
	return tag == white ? PDN_TAG_WHITE : tag == black ? PDN_TAG_BLACK : tag->tag_id;
}

static void take_tags(struct merger *merger, const struct pdn_replay *copy)
{
	const struct pdn_game *const game = copy->game;
	const struct pdn_tag *const white = pdn_player_tag(copy, PDN_WHITE);
	const struct pdn_tag *const black = pdn_player_tag(copy, PDN_BLACK);
	const bool cut = merger->merging->likeness == PDN_TRUNCATED && game != merger->base->game;
	const enum pair_choice pair = choose_pair(merger, copy);

	for (uint32_t i = 0; i < game->tag_count && !merger->tags.failed; i++) {
		struct pdn_tag tag = game->tags[i];
		const enum pdn_tag_id tag_id = id_by_side(&game->tags[i], white, black);
		size_t *const place = place_of(merger, tag_id, tag.name);

		if (place == NULL)
			return;
		if (cut && tag_id == PDN_TAG_PLY_COUNT) {
			take_cut_length(merger, game, &tag);
			continue;
		}
		/* A tag that calls the shorter copy cut is not true of the longer game. */
		if (cut && tag_id == PDN_TAG_DOUBT && pdn_carried_doubts(game) == PDN_MAY_BE_CUT)
			continue;
		if (*place != 0 && game != merger->base->game) {
			weigh_value(merger, tag_id, &merger->tags.at[*place - 1],
				    pdn_text_trim(tag.value), pair);
			continue;
		}
		if (pair == OWN_PAIR && pdn_names_player(tag_id)) {
			keep_as_comment(merger, tag.name, tag.value);
			continue;
		}
		tag.name = pdn_arena_copy(&merger->arena, tag.name);
		tag.value = pdn_arena_copy(&merger->arena, tag.value);
		PDN_PUSH(&merger->tags, tag);
		merger->changes++;
		if (*place == 0)
			*place = merger->tags.count;
	}
}

/* Starts afresh, with the tags and annotations of the base. */
static void take_base(struct merger *merger)
{
	merger->plays = count_plays(merger->base->game);
	merger->tags.count = merger->gains.count = 0;
	pdn_map_free(&merger->seen);
	take_tags(merger, merger->base);
	take_annotations(merger, merger->base->game, merger->base->game->node_count);
}

/*
 * Takes what is new in a copy, which need not outlast the call. A transposed line becomes a
 * variation, from where it parts.
 */
static enum outcome take_additions(struct merger *merger, const struct pdn_replay *copy)
{
	const size_t before = merger->changes;
	const struct pdn_game *const game = copy->game;
	const bool cut = merger->merging->likeness == PDN_TRUNCATED;
	uint32_t shared = 0;
	const uint32_t parting = cut || merger->merging->likeness == PDN_TRANSPOSED
					 ? find_parting(merger->base->game, game, &shared)
					 : game->node_count;

	if (cut ? parting < game->node_count : count_plays(game) != merger->plays)
		return NOT_MERGED;
	take_tags(merger, copy);
	take_annotations(merger, game, parting);
	if (parting < game->node_count)
		take_line(merger, shared + 1, game, parting);
	merger->arena.failed |=
		merger->tags.failed || merger->gains.failed || merger->scratch.failed;
	return merger->changes > before ? GAINED : GAINED_NOTHING;
}

/* Orders the nodes of the main line: after a move come its mark, its glyphs, and then all else. */
static uint64_t position_of(uint32_t play, enum pdn_node_kind kind)
{
	const bool with_move = pdn_kind_is_ply(kind) || pdn_kind_is_move_part(kind);

	return (uint64_t)play * 3 + (with_move ? 0 : kind == PDN_NODE_NAG ? 1 : 2);
}

static int compare_gains(const void *one, const void *other)
{
	const struct gain *const a = one;
	const struct gain *const b = other;
	const uint64_t positions[] = {position_of(a->play, a->nodes->kind),
				      position_of(b->play, b->nodes->kind)};

	if (positions[0] != positions[1])
		return positions[0] < positions[1] ? -1 : 1;
	return (a->serial > b->serial) - (a->serial < b->serial);
}

static void build_nodes(struct pdn_builder *builder, const struct pdn_node *nodes, uint32_t count)
{
	for (const struct pdn_node *node = nodes; node < nodes + count; node++)
		*pdn_build_node(builder, node->kind, pdn_node_text(node), node->place) = *node;
}

/* Builds the gains from first on that stand before a position, and returns the next. */
static size_t build_gains(const struct merger *merger, struct pdn_builder *builder, size_t first,
			  uint64_t position)
{
	const struct gain *const gains = merger->gains.at;

	for (; first < merger->gains.count &&
	       position_of(gains[first].play, gains[first].nodes->kind) < position;
	     first++)
		build_nodes(builder, gains[first].nodes, gains[first].count);
	return first;
}

/* The base with its gains. Null without memory. */
static struct pdn_game *build_merged(struct merger *merger)
{
	struct pdn_builder *const builder = &merger->builder;
	const struct pdn_game *const base = merger->base->game;
	size_t next = 0;

	if (merger->gains.count > 0)
		qsort(merger->gains.at, merger->gains.count, sizeof(struct gain), compare_gains);
	pdn_build_start(builder, base->place);
	builder->game.terminator = base->terminator;
	pdn_diagnostics_copy(&builder->game.diagnostics, &base->diagnostics, builder->arena);
	for (size_t i = 0; i < merger->tags.count; i++)
		pdn_build_tag(builder, &merger->tags.at[i]);
	for (uint32_t i = 0, play = 0; i < base->node_count; i = pdn_node_after(base, i)) {
		const struct pdn_node *const node = &base->nodes[i];

		play += is_play(node);
		next = build_gains(merger, builder, next,
				   position_of(play, is_play(node) ? PDN_NODE_MOVE : node->kind));
		build_nodes(builder, node, pdn_node_after(base, i) - i);
	}
	build_gains(merger, builder, next, UINT64_MAX);
	return pdn_build_finish(builder);
}

/* A record's PDN from the store, with the padding that the reader needs. Empty on failure. */
static struct pdn_text fetch(struct merger *merger, const struct pdn_copy_record *record,
			     struct pdn_arena *arena)
{
	char *const text = pdn_arena_alloc(arena, record->length + PDN_READ_PADDING);

	if (text == NULL ||
	    !pdn_spool_fetch(merger->merging->store, record->offset, record->length, text)) {
		merger->failed = true;
		return pdn_text_of("");
	}
	memset(text + record->length, 0, PDN_READ_PADDING);
	return (struct pdn_text){text, record->length};
}

/* Null unless the game is whole. A stored game names its variant, so none has to be detected. */
static struct pdn_replay *replay_whole(struct merger *merger, struct pdn_game *game)
{
	struct pdn_replay *const replay = game != NULL && game->next == NULL && !game->partial
						  ? pdn_identify(merger->referee, game)
						  : NULL;

	if (replay == NULL)
		return NULL;
	pdn_replay(merger->referee, replay);
	return replay->done ? replay : NULL;
}

/* Null unless the padded text is one whole game. */
static struct pdn_replay *read_game(struct merger *merger, struct pdn_text text,
				    struct pdn_arena *arena)
{
	struct pdn_parse parse = {.text = text};

	merger->builder.arena = arena;
	pdn_referee_use(merger->referee, arena);
	pdn_read(&parse, &merger->builder);
	return replay_whole(merger, parse.games);
}

static enum outcome merge_text(struct merger *merger, struct pdn_text text)
{
	if (pdn_text_equal(text, merger->text))
		return GAINED_NOTHING;
	if (merger->size + text.length > PDN_GAME_BYTES_MAX)
		return NOT_MERGED;
	if (merger->base == NULL) {
		merger->base = read_game(merger, merger->text, &merger->arena);
		if (merger->base == NULL)
			return NOT_MERGED;
		take_base(merger);
	}

	const struct pdn_replay *const copy = read_game(merger, text, &merger->copy_arena);

	return copy != NULL ? take_additions(merger, copy) : NOT_MERGED;
}

static void take_copy(struct merger *merger, const struct pdn_copy_record *record)
{
	const struct pdn_text text = fetch(merger, record, &merger->copy_arena);
	const enum outcome outcome = merger->failed ? NOT_MERGED : merge_text(merger, text);

	if (outcome == GAINED_NOTHING)
		merger->merging->drop(merger->merging->context, record, &merger->kept);
	if (outcome == GAINED) {
		PDN_PUSH(&merger->contributors, *record);
		merger->size += text.length;
	}
	merger->failed |= merger->copy_arena.failed || merger->contributors.failed;
	pdn_arena_reset(&merger->copy_arena);
}

/* The merged game as whoever reads the output will find it, if that is still the same game. */
static struct pdn_replay *read_back(struct merger *merger)
{
	const struct pdn_write_options write_options = {.catalogue = merger->merging->catalogue,
							.format = PDN_TO_PDN};

	merger->builder.arena = &merger->arena;
	pdn_referee_use(merger->referee, &merger->arena);

	struct pdn_replay *merged = replay_whole(merger, build_merged(merger));

	if (merged == NULL)
		return NULL;
	merger->scratch.length = 0;
	pdn_put_game(&merger->scratch, merged, &write_options, merger->referee);

	const struct pdn_text text =
		pdn_padded_copy(&merger->arena, pdn_buffer_text(&merger->scratch));

	merger->arena.failed |= merger->scratch.failed;
	merged = merger->arena.failed ? NULL : read_game(merger, text, &merger->arena);
	if (merged == NULL || pdn_status_of(merged) != merger->kept.status)
		return NULL;

	const struct pdn_fingerprint fingerprints[] = {pdn_fingerprint_of(merged),
						       pdn_fingerprint_of(merger->base)};

	return memcmp(&fingerprints[0], &fingerprints[1], sizeof fingerprints[0]) == 0 ? merged
										       : NULL;
}

static void finish_set(struct merger *merger)
{
	const struct pdn_merging *const merging = merger->merging;
	const size_t count = merger->contributors.count;
	struct pdn_replay *const merged = count > 0 && !merger->failed ? read_back(merger) : NULL;

	if (merged != NULL) {
		merging->replace(merging->context, &merger->kept, merged, merger->referee);
		for (size_t i = 0; i < count; i++)
			merging->drop(merging->context, &merger->contributors.at[i], &merger->kept);
	}
	merger->failed |= merger->arena.failed;
	pdn_arena_reset(&merger->arena);
	merger->contributors.count = 0;
	merger->base = NULL;
}

bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging)
{
	struct merger merger = {.merging = merging,
				.seen.value_size = sizeof(size_t),
				.referee = pdn_referee_new(merging->catalogue, merging->variant)};
	uint64_t set = UINT64_MAX;
	struct pdn_text key;
	struct pdn_text value;

	merger.failed = merger.referee == NULL;
	while (!merger.failed && pdn_sorter_next(copies, &key, &value)) {
		const struct pdn_copy_record record = pdn_copy_record_in(value);
		const uint64_t next = pdn_take_ordinal(&key);

		if (next == set) {
			take_copy(&merger, &record);
			continue;
		}
		finish_set(&merger);
		set = next;
		merger.kept = record;
		merger.size = record.length;
		merger.text = fetch(&merger, &record, &merger.arena);
	}
	finish_set(&merger);
	pdn_referee_free(merger.referee);
	pdn_builder_free(&merger.builder);
	pdn_arena_free(&merger.arena);
	pdn_arena_free(&merger.copy_arena);
	pdn_buffer_free(&merger.scratch);
	pdn_map_free(&merger.seen);
	PDN_VECTOR_FREE(&merger.tags);
	PDN_VECTOR_FREE(&merger.gains);
	PDN_VECTOR_FREE(&merger.contributors);
	return !merger.failed;
}
