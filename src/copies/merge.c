#include "copies/merge.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"
#include "copies/header.h"
#include "io/ordinal.h"
#include "read/pdn/read.h"
#include "record/builder.h"
#include "record/date.h"
#include "record/name.h"
#include "replay/carried.h"
#include "replay/driver.h"
#include "replay/identify.h"
#include "replay/players.h"
#include "write/writers.h"

#include <stdlib.h>

/*
 * A game as the PDN writer spells it, so that equal lines have equal nodes, with the tags that
 * name its white and its black player, or nulls.
 */
struct pdn_copy {
	const struct pdn_game *game;
	const struct pdn_tag *player[2];
};

/* A zeroed one is ready to be started. */
struct pdn_merger {
	const struct pdn_game *base;
	struct pdn_arena *arena;
	enum pdn_likeness likeness; /* of the copies */
	uint32_t plays;		    /* moves, gaps and set-ups in the main line */
	struct pdn_buffer tags;	    /* of struct pdn_tag */
	struct pdn_buffer gains;    /* annotations that the base lacks */
	struct pdn_buffer scratch;
	struct pdn_map seen; /* the tags and annotations that it has so far */
	size_t changes;
};

enum pdn_gain {
	PDN_GAINED_NOTHING,
	PDN_GAINED,
	PDN_OTHER_LINE /* not alike in that way: not merged */
};

/* An annotation: one node, or a variation with all that is in it. */
struct gain {
	uint32_t play; /* how many moves, gaps and set-ups of the main line precede it */
	uint32_t count;
	size_t serial;
	const struct pdn_node *nodes;
};

/* Keys that are no kind of node. */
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

/* A number that is zero when it is first asked for. Null without memory. */
static size_t *entry_for(struct pdn_merger *merger, uint32_t play, unsigned kind, uint64_t digest)
{
	const uint64_t key[] = {(uint64_t)play << 8 | kind, digest};
	size_t *const entry =
		pdn_map_get_or_add(&merger->seen, (struct pdn_text){(const char *)key, sizeof key});

	merger->arena->failed |= entry == NULL;
	return entry;
}

static bool is_new(struct pdn_merger *merger, uint32_t play, unsigned kind, uint64_t digest)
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

/* A variation also stands for the bare moves with which it begins. */
static bool is_new_variation(struct pdn_merger *merger, uint32_t play, const struct pdn_node *nodes,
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

/* A mark as its glyph, or else as a comment. Any other node stays as it is. */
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

static void gain(struct pdn_merger *merger, uint32_t play, const struct pdn_node *nodes,
		 uint32_t count)
{
	struct pdn_node *const copy = pdn_arena_alloc(merger->arena, count * sizeof *copy);
	const struct gain item = {play, count, merger->changes++, copy};

	if (copy == NULL)
		return;
	for (uint32_t i = 0; i < count; i++) {
		copy[i] = nodes[i];
		copy[i].at = pdn_arena_copy(merger->arena, pdn_node_text(&nodes[i])).at;
	}
	pdn_put(&merger->gains, &item, sizeof item);
}

/* Of the nodes before end. Those of the base are only noted. */
static void take_annotations(struct pdn_merger *merger, const struct pdn_game *game, uint32_t end)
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
		if (game != merger->base)
			gain(merger, play, nodes, count);
	}
}

static uint32_t next_play(const struct pdn_game *game, uint32_t i)
{
	while (i < game->node_count && !is_play(&game->nodes[i]))
		i = pdn_node_after(game, i);
	return i;
}

/* The node at which a game leaves the base's line, or its node_count. Counts the plays before. */
static uint32_t find_parting(const struct pdn_game *base, const struct pdn_game *game,
			     uint32_t *shared)
{
	uint32_t i = next_play(game, 0);

	for (uint32_t j = next_play(base, 0);
	     i < game->node_count && j < base->node_count &&
	     pdn_text_equal(pdn_node_text(&game->nodes[i]), pdn_node_text(&base->nodes[j]));
	     j = next_play(base, j + 1)) {
		i = next_play(game, i + 1);
		++*shared;
	}
	return i;
}

/* Gains all the nodes from first on, as a variation to a play. */
static void take_line(struct pdn_merger *merger, uint32_t play, const struct pdn_game *game,
		      uint32_t first)
{
	const uint32_t count = game->node_count - first + 2;
	struct pdn_node *const nodes = malloc(count * sizeof *nodes);

	if (nodes == NULL) {
		merger->arena->failed = true;
		return;
	}
	nodes[0] = (struct pdn_node){"(", 1, .kind = PDN_NODE_BEGIN};
	memcpy(nodes + 1, game->nodes + first, (count - 2) * sizeof *nodes);
	nodes[count - 1] = (struct pdn_node){")", 1, .kind = PDN_NODE_END};
	if (is_new_variation(merger, play, nodes, count))
		gain(merger, play, nodes, count);
	free(nodes);
}

/* A player's tag is White or Black by the side that it names, whatever it is called. */
static enum pdn_tag_id tag_id_in(const struct pdn_copy *copy, const struct pdn_tag *tag)
{
	if (tag == copy->player[0])
		return PDN_TAG_WHITE;
	return tag == copy->player[1] ? PDN_TAG_BLACK : tag->tag_id;
}

/* Where the merged game has a tag like this one, counted from 1. */
static size_t *place_of(struct pdn_merger *merger, enum pdn_tag_id tag_id, struct pdn_text name)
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

/* Whether a value that gives way says nothing that the one which stays does not. */
static bool is_implied(struct pdn_merger *merger, enum pdn_tag_id tag_id, struct pdn_text value,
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

static void keep_as_comment(struct pdn_merger *merger, struct pdn_text name, struct pdn_text value)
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

static void weigh_value(struct pdn_merger *merger, enum pdn_tag_id tag_id, struct pdn_tag *own,
			struct pdn_text offered)
{
	const struct pdn_text old = pdn_text_trim(own->value);
	/* The longer of two unlike names is no better, and might be the opponent's. */
	const bool other_player = merger->likeness == PDN_OTHER_NAMES &&
				  (tag_id == PDN_TAG_WHITE || tag_id == PDN_TAG_BLACK) &&
				  pdn_names_compare(offered, old) != PDN_ALIKE;
	const bool wins = tag_id <= PDN_TAG_BLACK && !other_player
				  ? pdn_says_more(tag_id, offered, old)
				  : pdn_is_unknown(old) && !pdn_is_unknown(offered);

	if (wins) {
		own->value = pdn_arena_copy(merger->arena, offered);
		merger->changes++;
	}
	if (!is_implied(merger, tag_id, wins ? old : offered, wins ? offered : old))
		keep_as_comment(merger, own->name, wins ? old : offered);
}

/* The length of a cut copy is not that of the game, and is worth a comment only if it is news. */
static void take_cut_length(struct pdn_merger *merger, const struct pdn_game *game,
			    const struct pdn_tag *tag)
{
	const struct pdn_text value = pdn_text_trim(tag->value);
	uint64_t plies;

	if (!pdn_is_unknown(value) && (!pdn_text_number(value, UINT32_MAX, &plies) ||
				       (plies != count_plays(game) && plies != merger->plays)))
		keep_as_comment(merger, tag->name, value);
}

static void take_tags(struct pdn_merger *merger, const struct pdn_copy *copy)
{
	for (uint32_t i = 0; i < copy->game->tag_count && !merger->tags.failed; i++) {
		struct pdn_tag tag = copy->game->tags[i];
		const enum pdn_tag_id tag_id = tag_id_in(copy, &copy->game->tags[i]);
		size_t *const place = place_of(merger, tag_id, tag.name);

		if (place == NULL)
			return;
		if (tag_id == PDN_TAG_PLY_COUNT && merger->likeness == PDN_TRUNCATED &&
		    copy->game != merger->base) {
			take_cut_length(merger, copy->game, &tag);
			continue;
		}
		/* That a shorter copy was cut says nothing against the longer. */
		if (tag_id == PDN_TAG_DOUBT && merger->likeness == PDN_TRUNCATED &&
		    copy->game != merger->base && pdn_carried_doubts(copy->game) == PDN_MAY_BE_CUT)
			continue;
		if (*place != 0 && copy->game != merger->base) {
			weigh_value(merger, tag_id,
				    (struct pdn_tag *)(void *)merger->tags.data + (*place - 1),
				    pdn_text_trim(tag.value));
			continue;
		}
		tag.name = pdn_arena_copy(merger->arena, tag.name);
		tag.value = pdn_arena_copy(merger->arena, tag.value);
		pdn_put(&merger->tags, &tag, sizeof tag);
		merger->changes++;
		if (*place == 0)
			*place = merger->tags.length / sizeof tag;
	}
}

static void merger_free(struct pdn_merger *merger)
{
	pdn_buffer_free(&merger->tags);
	pdn_buffer_free(&merger->gains);
	pdn_buffer_free(&merger->scratch);
	pdn_map_free(&merger->seen);
}

/* The base must last until the end. The arena takes what is gained, and shows a lack of memory. */
static void merger_start(struct pdn_merger *merger, const struct pdn_copy *base,
			 enum pdn_likeness likeness, struct pdn_arena *arena)
{
	merger_free(merger);
	*merger = (struct pdn_merger){.base = base->game,
				      .arena = arena,
				      .likeness = likeness,
				      .plays = count_plays(base->game),
				      .seen = {.value_size = sizeof(size_t)}};
	take_tags(merger, base);
	take_annotations(merger, base->game, base->game->node_count);
}

/*
 * Takes what is new in a copy, which need not outlast the call. Where a tag has two values, the
 * one that gives way becomes a comment before the first move, such as "Site: Leeds". A second
 * mark for a move becomes a glyph. A transposed line becomes a variation, from where it parts.
 */
static enum pdn_gain merger_add(struct pdn_merger *merger, const struct pdn_copy *copy)
{
	const size_t before = merger->changes;
	const struct pdn_game *const game = copy->game;
	const bool cut = merger->likeness == PDN_TRUNCATED;
	uint32_t shared = 0;
	const uint32_t parting = cut || merger->likeness == PDN_TRANSPOSED
					 ? find_parting(merger->base, game, &shared)
					 : game->node_count;

	if (cut ? parting < game->node_count : count_plays(game) != merger->plays)
		return PDN_OTHER_LINE;
	take_tags(merger, copy);
	take_annotations(merger, game, parting);
	if (parting < game->node_count)
		take_line(merger, shared + 1, game, parting);
	merger->arena->failed |=
		merger->tags.failed || merger->gains.failed || merger->scratch.failed;
	return merger->changes > before ? PDN_GAINED : PDN_GAINED_NOTHING;
}

/* After a move come its mark, its glyphs, and then all else. */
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
static size_t build_gains(const struct pdn_merger *merger, struct pdn_builder *builder,
			  size_t first, uint64_t position)
{
	const struct gain *const gains = (const void *)merger->gains.data;

	for (; first < merger->gains.length / sizeof *gains &&
	       position_of(gains[first].play, gains[first].nodes->kind) < position;
	     first++)
		build_nodes(builder, gains[first].nodes, gains[first].count);
	return first;
}

/* The merged game, in the builder's arena. Null without memory. */
static struct pdn_game *merger_finish(struct pdn_merger *merger, struct pdn_builder *builder)
{
	const struct pdn_game *const base = merger->base;
	const struct pdn_tag *const tags = (const void *)merger->tags.data;
	size_t next = 0;

	if (merger->gains.length > 0)
		qsort(merger->gains.data, merger->gains.length / sizeof(struct gain),
		      sizeof(struct gain), compare_gains);
	pdn_build_start(builder, base->place);
	builder->game.terminator = base->terminator;
	pdn_diagnostics_copy(&builder->game.diagnostics, &base->diagnostics, builder->arena);
	for (size_t i = 0; i < merger->tags.length / sizeof *tags; i++)
		pdn_build_tag(builder, &tags[i]);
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

/* Fetches the copies of each game, merges them, and checks that the verdict still holds. */

/* The work on one game. */
struct merge_state {
	const struct pdn_merging *merging;
	struct pdn_referee *referee;
	struct pdn_builder builder;
	struct pdn_merger merger;
	struct pdn_arena arena;	  /* lasts until the next game */
	struct pdn_arena scratch; /* until the next copy */
	struct pdn_copy_record kept;
	struct pdn_text text;		/* of the record that is kept */
	struct pdn_replay *base;	/* that record, read when a copy first differs from it */
	struct pdn_buffer contributors; /* the records of the copies that add to it */
	uint64_t size;			/* of all those records */
	bool failed;
};

/* With the padding that the reader needs. Empty on failure. */
static struct pdn_text fetch(struct merge_state *state, const struct pdn_copy_record *record,
			     struct pdn_arena *arena)
{
	char *const text = pdn_arena_alloc(arena, record->length + PDN_READ_PADDING);

	if (text == NULL ||
	    !pdn_spool_fetch(state->merging->store, record->offset, record->length, text)) {
		state->failed = true;
		return pdn_text_of("");
	}
	memset(text + record->length, 0, PDN_READ_PADDING);
	return (struct pdn_text){text, record->length};
}

/* A stored game has been written, and so names its variant. */
static struct pdn_replay *play(struct merge_state *state, struct pdn_game *game)
{
	struct pdn_replay *const replay = game != NULL && game->next == NULL && !game->partial
						  ? pdn_identify(state->referee, game)
						  : NULL;

	if (replay == NULL)
		return NULL;
	pdn_replay(state->referee, replay);
	return replay->done ? replay : NULL;
}

/* Null unless the padded text is one whole game. */
static struct pdn_replay *read_game(struct merge_state *state, struct pdn_text text,
				    struct pdn_arena *arena)
{
	struct pdn_parse parse = {.text = text};

	state->builder.arena = arena;
	pdn_referee_use(state->referee, arena);
	pdn_read(&parse, &state->builder);
	return play(state, parse.games);
}

static struct pdn_copy copy_of(const struct pdn_replay *replay)
{
	return (struct pdn_copy){
		replay->game,
		{pdn_player_tag(replay, PDN_WHITE), pdn_player_tag(replay, PDN_BLACK)}};
}

static bool start_merging(struct merge_state *state)
{
	if (state->base == NULL &&
	    (state->base = read_game(state, state->text, &state->arena)) != NULL) {
		const struct pdn_copy base = copy_of(state->base);

		merger_start(&state->merger, &base, state->merging->likeness, &state->arena);
	}
	return state->base != NULL;
}

static enum pdn_gain merge_text(struct merge_state *state, struct pdn_text text)
{
	if (pdn_text_equal(text, state->text))
		return PDN_GAINED_NOTHING;
	if (state->size + text.length > PDN_GAME_BYTES_MAX || !start_merging(state))
		return PDN_OTHER_LINE;

	const struct pdn_replay *const replay = read_game(state, text, &state->scratch);

	if (replay == NULL)
		return PDN_OTHER_LINE;

	const struct pdn_copy copy = copy_of(replay);

	return merger_add(&state->merger, &copy);
}

static void take_copy(struct merge_state *state, const struct pdn_copy_record *record)
{
	const struct pdn_text text = fetch(state, record, &state->scratch);
	const enum pdn_gain gain = state->failed ? PDN_OTHER_LINE : merge_text(state, text);

	if (gain == PDN_GAINED_NOTHING)
		state->merging->drop(state->merging->context, record, &state->kept);
	if (gain == PDN_GAINED) {
		pdn_put(&state->contributors, record, sizeof *record);
		state->size += text.length;
	}
	state->failed |= state->scratch.failed || state->contributors.failed;
	pdn_arena_reset(&state->scratch);
}

/* The merged game as whoever reads the output will find it, if that is still the same game. */
static struct pdn_replay *read_back(struct merge_state *state, struct pdn_buffer *text)
{
	const struct pdn_write_options write_options = {.catalogue = state->merging->catalogue,
							.format = PDN_TO_PDN};

	state->builder.arena = &state->arena;
	pdn_referee_use(state->referee, &state->arena);

	struct pdn_replay *merged = play(state, merger_finish(&state->merger, &state->builder));

	if (merged == NULL)
		return NULL;
	pdn_put_game(text, merged, &write_options, state->referee);
	pdn_put_repeated(text, '\0', PDN_READ_PADDING);
	if (text->failed)
		return NULL;
	merged = read_game(state, (struct pdn_text){text->data, text->length - PDN_READ_PADDING},
			   &state->arena);
	if (merged == NULL || pdn_status_of(merged) != state->kept.status)
		return NULL;

	const struct pdn_fingerprint fingerprints[] = {pdn_fingerprint_of(merged),
						       pdn_fingerprint_of(state->base)};

	return memcmp(&fingerprints[0], &fingerprints[1], sizeof fingerprints[0]) == 0 ? merged
										       : NULL;
}

static void finish_game(struct merge_state *state)
{
	const struct pdn_merging *const merging = state->merging;
	const struct pdn_copy_record *const contributors = (const void *)state->contributors.data;
	const size_t count = state->contributors.length / sizeof *contributors;
	struct pdn_buffer text = {0};
	struct pdn_replay *const merged =
		count > 0 && !state->failed ? read_back(state, &text) : NULL;

	if (merged != NULL) {
		merging->replace(merging->context, &state->kept, merged, state->referee);
		for (size_t i = 0; i < count; i++)
			merging->drop(merging->context, &contributors[i], &state->kept);
	}
	state->failed |= state->arena.failed || text.failed;
	pdn_buffer_free(&text);
	pdn_arena_reset(&state->arena);
	state->contributors.length = 0;
	state->base = NULL;
}

bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging)
{
	struct merge_state state = {.merging = merging,
				    .referee =
					    pdn_referee_new(merging->catalogue, merging->variant)};
	uint64_t game = UINT64_MAX;
	struct pdn_text key;
	struct pdn_text value;

	state.failed = state.referee == NULL;
	while (!state.failed && pdn_sorter_next(copies, &key, &value)) {
		const struct pdn_copy_record record = pdn_copy_record_in(value);
		const uint64_t next = pdn_take_ordinal(&key);

		if (next == game) {
			take_copy(&state, &record);
			continue;
		}
		finish_game(&state);
		game = next;
		state.kept = record;
		state.size = record.length;
		state.text = fetch(&state, &record, &state.arena);
	}
	finish_game(&state);
	pdn_referee_free(state.referee);
	pdn_builder_free(&state.builder);
	merger_free(&state.merger);
	pdn_arena_free(&state.arena);
	pdn_arena_free(&state.scratch);
	pdn_buffer_free(&state.contributors);
	return !state.failed;
}
