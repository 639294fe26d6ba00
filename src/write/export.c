#include "write/export.h"

#include "record/result.h"
#include "replay/error_mark.h"
#include "rules/fen.h"

/* Result, GameType, Variant, FEN and the mark of an error. */
enum { TAGS_ADDED_MAX = 5 };

struct pdn_tag *pdn_edition_find(const struct pdn_edition *edition, enum pdn_meaning meaning)
{
	for (size_t i = 0; i < edition->tag_count; i++)
		if (edition->tags[i].meaning == meaning)
			return &edition->tags[i];
	return NULL;
}

/* The tags are the game's own until the first change. */
static bool own_tags(struct pdn_edition *edition)
{
	if (edition->owns_tags)
		return true;

	struct pdn_tag *const copy = pdn_arena_take(
		edition->arena, (edition->tag_count + TAGS_ADDED_MAX) * sizeof *copy);

	if (copy == NULL)
		return false;
	edition->tags = memcpy(copy, edition->tags, edition->tag_count * sizeof *copy);
	edition->owns_tags = true;
	return true;
}

void pdn_edition_set(struct pdn_edition *edition, enum pdn_meaning meaning, struct pdn_text value)
{
	if (!own_tags(edition))
		return;

	struct pdn_tag *tag = pdn_edition_find(edition, meaning);

	if (tag == NULL) {
		tag = &edition->tags[edition->tag_count++];
		*tag = (struct pdn_tag){.name = pdn_text_of(pdn_meaning_name(meaning)),
					.place = edition->replay->game->place,
					.meaning = meaning};
	}
	tag->value = value;
}

void pdn_edition_remove(struct pdn_edition *edition, enum pdn_meaning meaning)
{
	size_t count = 0;

	if (!own_tags(edition))
		return;
	for (size_t i = 0; i < edition->tag_count; i++)
		if (edition->tags[i].meaning != meaning)
			edition->tags[count++] = edition->tags[i];
	edition->tag_count = count;
}

void pdn_edition_add_afterword(struct pdn_edition *edition, struct pdn_text text)
{
	if (edition->afterword_count < PDN_AFTERWORDS_MAX)
		edition->afterword[edition->afterword_count++] = text;
}

struct pdn_text pdn_edition_keep(const struct pdn_edition *edition, struct pdn_buffer *buffer)
{
	const struct pdn_text kept = pdn_arena_copy(edition->arena, pdn_buffer_text(buffer));

	edition->arena->failed |= buffer->failed;
	pdn_buffer_free(buffer);
	return kept;
}

struct pdn_text pdn_edition_fen(const struct pdn_edition *edition, struct pdn_text fen)
{
	const struct pdn_replay *const replay = edition->replay;
	struct pdn_buffer text = {0};

	return (edition->style->sets_notation || edition->style->tidy) && replay->form != NULL &&
			       !edition->variant_in_doubt &&
			       pdn_put_fen_respelled(&text, replay->form, edition->notation, fen)
		       ? pdn_edition_keep(edition, &text)
		       : fen;
}

static void keep_terminator(struct pdn_edition *edition)
{
	const struct pdn_game *const game = edition->replay->game;

	if (game->terminator.length == 0)
		return;
	if (pdn_results_differ(game))
		pdn_edition_add_afterword(edition, game->terminator);
	else if (pdn_result_of(pdn_game_value(game, PDN_TAG_RESULT)) == PDN_NO_RESULT)
		pdn_edition_set(edition, PDN_TAG_RESULT, game->terminator);
}

static bool is_odd_move(const struct pdn_node *node)
{
	struct pdn_written written;

	if (node->count < 2)
		return true;
	pdn_node_squares(node, &written);
	return memchr(written.square, PDN_SQUARE_UNHEARD_OF, written.count) != NULL;
}

/* Whether a body with no tag before it could be taken for a title, or for no game at all. */
static bool looks_like_prose(const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	uint32_t first = 0;

	for (uint32_t i = 0; i < game->node_count; i++) {
		const struct pdn_node *const node = &game->nodes[i];

		if (node->kind == PDN_NODE_MOVE && replay->steps[i].state == PDN_UNREAD &&
		    is_odd_move(node))
			return true;
		/* At the start of a line, a second move 1 would start another game. */
		if (i > first && node->kind <= PDN_NODE_GAP && node->number == 1 &&
		    replay->steps[i].state == PDN_UNREAD)
			return true;
		first += first == i && node->kind == PDN_NODE_COMMENT;
	}
	if (first == game->node_count)
		return true;

	const struct pdn_node *const node = &game->nodes[first];

	if (node->kind == PDN_NODE_MOVE)
		return node->number == 0 && replay->steps[first].state == PDN_UNREAD;
	return node->kind != PDN_NODE_SETUP && replay->steps[first].state != PDN_SKIPPED;
}

static void mark_error(struct pdn_edition *edition, struct pdn_referee *referee,
		       const struct pdn_replay *replay)
{
	struct pdn_buffer text = {0};

	if (pdn_put_error_mark(&text, referee, replay,
			       !(edition->style->strip & PDN_STRIP_VARIATIONS)))
		pdn_edition_set(edition, PDN_TAG_ERROR, pdn_edition_keep(edition, &text));
}

void pdn_edit(struct pdn_edition *edition, struct pdn_replay *original,
	      const struct pdn_style *style, struct pdn_referee *referee)
{
	struct pdn_replay *const replay = pdn_without_claims(referee, original);
	const struct pdn_game *const game = replay->game;
	const bool positions = style->full_captures || style->with_fen;

	memset(edition, 0, offsetof(struct pdn_edition, walk));
	edition->replay = replay;
	edition->diagnostics = &original->diagnostics;
	edition->style = style;
	edition->arena = pdn_referee_arena(referee);
	edition->moves = pdn_referee_moves(referee);
	edition->variant_in_doubt = pdn_variant_in_doubt(original, style->catalogue);
	edition->notation =
		replay->form != NULL && (!style->sets_notation || edition->variant_in_doubt)
			? replay->form->notation
			: style->notation;
	edition->tags = game->tags;
	edition->tag_count = game->tag_count;
	if (style->sets_notation && edition->notation != style->notation)
		pdn_diagnose(
			edition->diagnostics, edition->arena, PDN_WARNING, PDN_UNKNOWN_VARIANT,
			game->place,
			"its variant is not certain, so its notation stays; --variant can name it");
	keep_terminator(edition);
	pdn_restate_variant(edition);
	mark_error(edition, referee, original);
	if (edition->tag_count == 0 && looks_like_prose(replay))
		pdn_edition_set(edition, PDN_TAG_RESULT, pdn_text_of("*"));
	if (style->tidy && own_tags(edition))
		pdn_tidy_tags(edition);
	pdn_walk_start(&edition->walk, replay,
		       (positions ? PDN_WALK_POSITIONS : 0U) |
			       (style->strip & PDN_STRIP_VARIATIONS ? PDN_WALK_MAIN_LINE : 0U));
}

static bool is_stripped(const struct pdn_style *style, enum pdn_node_kind kind)
{
	return (kind == PDN_NODE_COMMENT && (style->strip & PDN_STRIP_COMMENTS)) ||
	       (kind == PDN_NODE_NAG && (style->strip & PDN_STRIP_NAGS));
}

/* Passes a variation that has nothing left in it. */
static bool pass_if_empty(struct pdn_edition *edition)
{
	struct pdn_walk *const walk = &edition->walk;
	const struct pdn_node *const nodes = edition->replay->game->nodes;

	for (uint32_t i = walk->next; i < walk->node->number; i++)
		if (nodes[i].kind < PDN_NODE_BEGIN && !is_stripped(edition->style, nodes[i].kind))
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
	if (node->kind <= PDN_NODE_GAP && node->number != 0)
		pdn_putf(out, "%u%s ", node->number, node->flags & PDN_ELLIPSIS ? "..." : ".");
	if (frames[node->kind][0] != NULL)
		pdn_putf(out, "%s%.*s%s", frames[node->kind][0], PDN_SHOW(pdn_node_text(node)),
			 frames[node->kind][1]);
	else
		pdn_put_written(out, node);
}

/* Makes one comment of an unknown move and the rest of its line. */
static void fold_unknown(struct pdn_edition *edition)
{
	struct pdn_walk *const walk = &edition->walk;
	const struct pdn_game *const game = edition->replay->game;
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
	edition->text = pdn_edition_keep(edition, &text);
}

/* Returns whether the item is still to be written. */
static bool edit_item(struct pdn_edition *edition)
{
	const struct pdn_style *const style = edition->style;
	struct pdn_walk *const walk = &edition->walk;

	if (walk->kind == PDN_NODE_MOVE && style->tidy && pdn_text_is(walk->mark, "*")) {
		walk->mark.length = 0;
		edition->glyph_due = !is_stripped(style, PDN_NODE_NAG);
	} else if (walk->kind == PDN_NODE_GAP && style->tidy && !edition->replay->failed) {
		fold_unknown(edition);
	} else if (walk->kind == PDN_NODE_SETUP) {
		edition->text = pdn_edition_fen(edition, edition->text);
	} else if (walk->kind == PDN_NODE_BEGIN && (style->tidy || style->strip != 0)) {
		return !pass_if_empty(edition);
	}
	return !is_stripped(style, walk->kind);
}

bool pdn_edition_next(struct pdn_edition *edition)
{
	struct pdn_walk *const walk = &edition->walk;

	if (edition->glyph_due) {
		/* The standard's glyph for a forced move. */
		edition->glyph_due = false;
		edition->text = pdn_text_of("7");
		walk->kind = PDN_NODE_NAG;
		return true;
	}
	while (pdn_walk_next(walk)) {
		if (walk->kind == PDN_NODE_MOVE && walk->mark.length == 0)
			return true;
		edition->text = pdn_node_text(walk->node);
		if (edit_item(edition))
			return true;
	}
	if (edition->afterwords_done == edition->afterword_count ||
	    is_stripped(edition->style, PDN_NODE_COMMENT))
		return false;
	edition->text = edition->afterword[edition->afterwords_done++];
	walk->kind = PDN_NODE_COMMENT;
	return true;
}
