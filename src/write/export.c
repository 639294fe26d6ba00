/*
 * Decides once, for all formats, what is written of a game. pdn_export_start makes the list of
 * tags: it states the variant, records findings that the rewritten game would hide, and tidies.
 * pdn_export_next then filters the walk through the moves: it drops what is stripped, and makes up
 * the items that no node holds, such as the comment {match}. A writer only spells what it is given,
 * so the formats cannot disagree.
 */
#include "write/export.h"

#include "record/result.h"
#include "replay/carried.h"
#include "replay/driver.h"
#include "replay/players.h"

static const char match_comment[] = "match";

/* A result after the moves becomes the Result tag, or a comment if it contradicts that tag. */
static void keep_terminator(struct pdn_export *exporter)
{
	const struct pdn_game *const game = exporter->replay->game;

	if (game->terminator.length == 0)
		return;
	if (pdn_results_differ(game))
		pdn_export_add_trailing_comment(exporter, game->terminator);
	else if (pdn_result_of(pdn_game_value(game, PDN_TAG_RESULT)) == PDN_NO_RESULT)
		pdn_export_set(exporter, PDN_TAG_RESULT, game->terminator);
}

/*
 * XML and JSON may claim which side moved and what it took. If the replay stopped at a wrong claim,
 * returns a copy that was replayed without those claims; otherwise the replay itself.
 */
static struct pdn_replay *without_claims(struct pdn_referee *referee, struct pdn_replay *replay)
{
	const struct pdn_diagnostic *item =
		pdn_is_invalid(replay) ? replay->diagnostics.first : NULL;

	while (item != NULL && !pdn_is_about_claim(item->code))
		item = item->next;

	struct pdn_replay *const copy =
		item != NULL ? pdn_arena_alloc(pdn_referee_arena(referee), sizeof *copy) : NULL;

	if (copy == NULL)
		return replay;
	*copy = *replay;
	copy->steps = NULL;
	copy->forgives_claims = true;
	pdn_replay(referee, copy);
	return copy->steps != NULL ? copy : replay;
}

/* Records in tags the error and the doubts that the rewritten game would not show. */
static void carry_findings(struct pdn_export *exporter, const struct pdn_replay *replay)
{
	const struct pdn_write_options *const options = exporter->options;
	const bool keeps_variations = !(options->strip & PDN_STRIP_VARIATIONS);
	const bool loses_gap = exporter->replay->has_gap && (options->tidy || !keeps_variations);
	const unsigned doubts =
		pdn_doubts_of(replay->game) | (loses_gap ? PDN_HAS_UNCHECKED_MOVES : 0U);
	struct pdn_buffer text = {0};

	if (doubts != pdn_carried_doubts(replay->game)) {
		pdn_put_doubts(&text, doubts);
		pdn_export_set(exporter, PDN_TAG_DOUBT, pdn_arena_keep(exporter->arena, &text));
	}
	if (pdn_put_hidden_error(&text, replay, keeps_variations))
		pdn_export_set(exporter, PDN_TAG_ERROR, pdn_arena_keep(exporter->arena, &text));
}

/* What the user has just deleted is not put back. */
static void honour_deletions(struct pdn_export *exporter)
{
	const struct pdn_replay *const replay = exporter->replay;

	for (enum pdn_tag_id id = 0; replay->deleted_tags >> id != 0; id++)
		if ((replay->deleted_tags >> id & 1) && replay->game->tag_index[id] == 0)
			pdn_tag_list_remove(&exporter->tags, pdn_tag_key_of(id));
}

static bool are_one_tag(const struct pdn_tag *a, const struct pdn_tag *b)
{
	return a->tag_id == b->tag_id &&
	       (a->tag_id != PDN_TAG_OTHER || pdn_text_equal(a->name, b->name));
}

/* A repeat of the first tag, with more tags behind it, would start another game. It goes last. */
static void put_repeats_last(struct pdn_export *exporter)
{
	const struct pdn_tag_list old = exporter->tags;
	size_t at = 1;

	while (at < old.count && !are_one_tag(&old.items[at], old.items))
		at++;
	if (at >= old.count)
		return;
	exporter->tags = (struct pdn_tag_list){.arena = old.arena};
	for (unsigned repeats = 0; repeats < 2; repeats++)
		for (const struct pdn_tag *tag = old.items; tag < old.items + old.count; tag++)
			if ((tag > old.items && are_one_tag(tag, old.items)) == repeats)
				pdn_tag_list_add(&exporter->tags,
						 (struct pdn_tag_key){tag->tag_id, tag->name},
						 tag->value, tag->place);
}

/* Under a guess, squares keep the names that they were written with, whatever they may mean. */
static enum pdn_notation notation_for(const struct pdn_export *exporter)
{
	const struct pdn_replay *const replay = exporter->replay;
	const struct pdn_node *const first = pdn_first_move(replay->game);

	if (exporter->variant_in_doubt && first != NULL)
		return pdn_square_notation(first->from);
	return replay->form != NULL &&
			       (!exporter->options->sets_notation || exporter->variant_in_doubt)
		       ? replay->form->notation
		       : exporter->options->notation;
}

/*
 * The node before which {match} goes: after the glyphs and comments of the ply that matched.
 * UINT32_MAX if one of those comments is {match} already.
 */
static uint32_t place_match(struct pdn_export *exporter)
{
	const struct pdn_game *const game = exporter->replay->game;
	struct pdn_walk *const walk = &exporter->walk;
	uint32_t ply = 0;

	pdn_walk_start(walk, exporter->replay, PDN_WALK_MAIN_LINE);
	while (ply < exporter->options->match_ply && pdn_walk_next_ply(walk))
		ply++;

	uint32_t at = walk->next;

	for (; at < game->node_count; at++) {
		const struct pdn_node *const node = &game->nodes[at];

		if (node->kind != PDN_NODE_COMMENT && node->kind != PDN_NODE_NAG)
			break;
		if (pdn_text_is(pdn_node_text(node), match_comment))
			return UINT32_MAX;
	}
	return at;
}

/*
 * The side that begins. A record with wrong claims may have been written under other rules, and
 * then its first two moves with one number tell.
 */
static enum pdn_side first_side(const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const unsigned sides = PDN_SAYS_WHITE | PDN_SAYS_BLACK;
	const struct pdn_node *last = NULL;

	for (uint32_t i = 0; replay->forgives_claims && i < game->node_count;
	     i = pdn_node_after(game, i)) {
		const struct pdn_node *const node = &game->nodes[i];

		if (node->kind != PDN_NODE_MOVE || node->number == 0 || !(node->flags & sides))
			continue;
		if (last != NULL && last->number == node->number)
			return last->flags & PDN_SAYS_BLACK ? PDN_BLACK : PDN_WHITE;
		last = node;
	}
	return pdn_first_side(replay->form);
}

void pdn_export_start(struct pdn_export *exporter, struct pdn_replay *original,
		      const struct pdn_write_options *options, struct pdn_referee *referee)
{
	struct pdn_replay *const replay = without_claims(referee, original);
	const struct pdn_game *const game = replay->game;
	const struct pdn_tag *const fen = pdn_game_tag(game, PDN_TAG_FEN);
	const bool positions = options->full_captures || options->with_fen;

	/* Member by member, since the walk is large and sets itself up. */
	exporter->replay = replay;
	exporter->diagnostics = &original->diagnostics;
	exporter->options = options;
	exporter->arena = pdn_referee_arena(referee);
	exporter->moves = pdn_referee_moves(referee);
	exporter->variant_in_doubt = pdn_variant_in_doubt(original, options->catalogue);
	exporter->first = first_side(original);
	exporter->notation = notation_for(exporter);
	exporter->capture_sign = options->capture_sign;
	if (exporter->capture_sign == '\0' && replay->form != NULL)
		exporter->capture_sign = pdn_capture_sign(replay->form);
	exporter->glyph_due = false;
	exporter->tags = pdn_tag_list_of(game, exporter->arena);
	exporter->trailing_count = exporter->trailing_done = 0;
	exporter->text = pdn_text_of("");
	if (options->sets_notation && exporter->notation != options->notation)
		pdn_diagnose(
			exporter->diagnostics, exporter->arena, PDN_WARNING, PDN_UNKNOWN_VARIANT,
			game->place,
			"its variant is not certain, so its notation stays; --variant can name it");
	keep_terminator(exporter);
	pdn_restate_variant(exporter);
	if (fen != NULL && options->sets_notation && !options->tidy)
		pdn_export_set(exporter, PDN_TAG_FEN, pdn_export_fen(exporter, fen->value));
	carry_findings(exporter, original);
	honour_deletions(exporter);
	/* Without any tag, the text could be taken for a title or for part of another game. */
	if (exporter->tags.count == 0)
		pdn_export_set(exporter, PDN_TAG_RESULT, pdn_text_of("*"));
	if (options->tidy)
		pdn_tidy_tags(exporter);
	put_repeats_last(exporter);
	exporter->match_at = options->marks_match ? place_match(exporter) : UINT32_MAX;
	pdn_walk_start(&exporter->walk, replay,
		       (positions ? PDN_WALK_POSITIONS : 0U) |
			       (options->strip & PDN_STRIP_VARIATIONS ? PDN_WALK_MAIN_LINE : 0U));
}

static bool is_stripped(const struct pdn_write_options *options, enum pdn_node_kind kind)
{
	return (kind == PDN_NODE_COMMENT && (options->strip & PDN_STRIP_COMMENTS)) ||
	       (kind == PDN_NODE_NAG && (options->strip & PDN_STRIP_NAGS));
}

/* Passes a variation that has nothing left in it. */
static bool pass_if_empty(struct pdn_export *exporter)
{
	struct pdn_walk *const walk = &exporter->walk;
	const struct pdn_node *const nodes = exporter->replay->game->nodes;

	for (uint32_t i = walk->next; i < walk->node->number; i++)
		if (!pdn_kind_is_bracket(nodes[i].kind) &&
		    !is_stripped(exporter->options, nodes[i].kind))
			return false;
	walk->next = walk->node->number + 1;
	walk->depth--;
	return true;
}

static void put_as_written(struct pdn_buffer *out, const struct pdn_node *node)
{
	static const char *const frames[][2] = {[PDN_NODE_COMMENT] = {"(", ")"},
						[PDN_NODE_NAG] = {"$", ""},
						[PDN_NODE_SETUP] = {"/FEN \"", "\"/"},
						[PDN_NODE_END] = {NULL, NULL}};

	if (node->kind == PDN_NODE_TAKES)
		return;
	if (out->length > 0 && node->kind != PDN_NODE_MARK)
		pdn_put_char(out, ' ');
	if (pdn_kind_is_ply(node->kind) && node->number != 0)
		pdn_putf(out, "%u%s ", node->number, node->flags & PDN_ELLIPSIS ? "..." : ".");
	if (frames[node->kind][0] != NULL)
		pdn_putf(out, "%s%.*s%s", frames[node->kind][0], PDN_SHOW(pdn_node_text(node)),
			 frames[node->kind][1]);
	else
		pdn_put_written(out, node);
}

/* Makes one comment of a move that is unknown, and the rest of its line. */
static void fold_unknown(struct pdn_export *exporter)
{
	struct pdn_walk *const walk = &exporter->walk;
	const struct pdn_game *const game = exporter->replay->game;
	const struct pdn_node *const first = walk->node;
	struct pdn_buffer text = {0};
	uint32_t end = walk->next;

	for (uint32_t i = end; i < game->node_count && game->nodes[i].kind != PDN_NODE_END;
	     i = pdn_node_after(game, i))
		if (game->nodes[i].kind != PDN_NODE_COMMENT)
			end = pdn_node_after(game, i);
	for (const struct pdn_node *node = first; node < game->nodes + end; node++)
		put_as_written(&text, node);
	walk->next = end;
	walk->kind = PDN_NODE_COMMENT;
	exporter->text = pdn_arena_keep(exporter->arena, &text);
}

static bool must_fold(const struct pdn_export *exporter)
{
	return exporter->walk.kind == PDN_NODE_GAP && exporter->options->tidy &&
	       !exporter->replay->failed;
}

/* Returns whether the item is still to be written. */
static bool edit_item(struct pdn_export *exporter)
{
	const struct pdn_write_options *const options = exporter->options;
	struct pdn_walk *const walk = &exporter->walk;

	if (must_fold(exporter)) {
		fold_unknown(exporter);
	} else if (walk->kind == PDN_NODE_MOVE && options->tidy && pdn_text_is(walk->mark, "*")) {
		walk->mark.length = 0;
		exporter->glyph_due = !is_stripped(options, PDN_NODE_NAG);
	} else if (walk->kind == PDN_NODE_SETUP) {
		exporter->text = pdn_export_fen(exporter, exporter->text);
	} else if (walk->kind == PDN_NODE_BEGIN && (options->tidy || options->strip != 0)) {
		return !pass_if_empty(exporter);
	}
	return !is_stripped(options, walk->kind);
}

bool pdn_export_next(struct pdn_export *exporter)
{
	struct pdn_walk *const walk = &exporter->walk;

	if (exporter->glyph_due) {
		/* The standard's glyph for a forced move. */
		exporter->glyph_due = false;
		exporter->text = pdn_text_of("7");
		walk->kind = PDN_NODE_NAG;
		return true;
	}
	if (walk->next >= exporter->match_at) {
		exporter->match_at = UINT32_MAX;
		exporter->text = pdn_text_of(match_comment);
		walk->kind = PDN_NODE_COMMENT;
		return true;
	}
	while (pdn_walk_next(walk)) {
		if (walk->kind == PDN_NODE_MOVE && walk->mark.length == 0 &&
		    !pdn_node_is_pass(walk->node))
			return true;
		exporter->text = pdn_node_text(walk->node);
		if (edit_item(exporter))
			return true;
	}
	if (exporter->trailing_done == exporter->trailing_count ||
	    is_stripped(exporter->options, PDN_NODE_COMMENT))
		return false;
	exporter->text = exporter->trailing_comment[exporter->trailing_done++];
	walk->kind = PDN_NODE_COMMENT;
	return true;
}

char *pdn_export_spell_path(char *out, const struct pdn_export *exporter,
			    const struct pdn_path *path)
{
	char *const end = pdn_spell_path(out, exporter->replay->form, exporter->notation, path);

	if (exporter->options->capture_sign == '\0')
		return end;
	/* A sign stands before each square, but before the first only if that is taken. */
	for (unsigned square = path->captures & 1 ? 0 : 1; out < end; out++)
		if (pdn_is_among(*out, "-x:") && (path->captures >> square++ & 1))
			*out = exporter->capture_sign;
	return end;
}

void pdn_export_put_path(struct pdn_buffer *out, const struct pdn_export *exporter,
			 const struct pdn_path *path)
{
	char text[PDN_PATH_TEXT_MAX];

	pdn_put_text(out, pdn_text_span(text, pdn_export_spell_path(text, exporter, path)));
}

void pdn_move_parts_of(const struct pdn_export *exporter, struct pdn_move_parts *parts)
{
	const struct pdn_step *const step = exporter->walk.step;
	const struct pdn_move *const move = &step->move;

	pdn_walk_path(&exporter->walk, exporter->options->full_captures, exporter->moves,
		      &parts->path);
	parts->from = move->from;
	parts->to = pdn_move_only_removes(move) ? PDN_NO_POINT : move->to;
	parts->via_count = 0;
	parts->removes = PDN_NO_POINT;
	parts->takes = (struct pdn_bits){0, 0};
	if (move->flags & PDN_MOVE_REMOVES) {
		parts->removes = pdn_bits_first(move->taken);
		return;
	}
	if (parts->path.count > 2)
		parts->via_count = (uint8_t)(parts->path.count - 2);
	if (step->state == PDN_PLAYED)
		parts->takes = move->taken;
}
