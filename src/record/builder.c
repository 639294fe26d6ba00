/*
 * Gathers a game's tags and nodes in vectors that are reused, and copies it to an arena at its end.
 */
#include "record/builder.h"

enum {
	/* Unknown names are compared with this many others, which keeps time linear. */
	TAGS_COMPARED = 64,
	ITEMS_KEPT = 1 << 15, /* the most tags and nodes for which room outlasts a game */
};

void pdn_build_start(struct pdn_builder *builder, struct pdn_place place)
{
	builder->game = (struct pdn_game){.place = place, .terminator = {"", 0}};
	builder->tags.count = 0;
	builder->nodes.count = 0;
	builder->depth = 0;
}

/* Gives back the room of a vector beyond size bytes. */
static void *shrink(void *items, size_t size)
{
	void *const smaller = realloc(items, size + 1);

	return smaller != NULL ? smaller : items;
}

static void *copy(struct pdn_arena *arena, const void *items, size_t size)
{
	void *const kept = pdn_arena_alloc(arena, size);

	return kept != NULL && size > 0 ? memcpy(kept, items, size) : kept;
}

struct pdn_game *pdn_build_finish(struct pdn_builder *builder)
{
	while (builder->depth > 0)
		pdn_build_node(builder, PDN_NODE_END, pdn_text_of(""), builder->game.place);
	if (builder->game.partial)
		builder->nodes.count = 0;

	struct pdn_game *const game = pdn_arena_alloc(builder->arena, sizeof *game);
	const size_t tags_size = builder->tags.count * sizeof *game->tags;
	const size_t nodes_size = builder->nodes.count * sizeof *game->nodes;
	const bool is_huge = builder->tags.room + builder->nodes.room > ITEMS_KEPT;

	if (game == NULL)
		return NULL;
	/* A huge game is in memory twice while it is copied, so the spare room goes first. */
	if (is_huge) {
		builder->tags.at = shrink(builder->tags.at, tags_size);
		builder->nodes.at = shrink(builder->nodes.at, nodes_size);
	}
	*game = builder->game;
	game->tag_count = (uint32_t)builder->tags.count;
	game->node_count = (uint32_t)builder->nodes.count;
	game->tags = copy(builder->arena, builder->tags.at, tags_size);
	game->nodes = copy(builder->arena, builder->nodes.at, nodes_size);
	builder->arena->failed |= builder->tags.failed || builder->nodes.failed;
	if (is_huge || builder->arena->failed)
		pdn_builder_free(builder);
	return builder->arena->failed ? NULL : game;
}

void pdn_build_resume(struct pdn_builder *builder, const struct pdn_game *game)
{
	pdn_build_start(builder, game->place);
	builder->game = *game;
	for (uint32_t i = 0; i < game->tag_count; i++)
		PDN_PUSH(&builder->tags, game->tags[i]);
	for (uint32_t i = 0; i < game->node_count; i++)
		PDN_PUSH(&builder->nodes, game->nodes[i]);
}

void pdn_builder_free(struct pdn_builder *builder)
{
	PDN_VECTOR_FREE(&builder->tags);
	PDN_VECTOR_FREE(&builder->nodes);
}

const struct pdn_tag *pdn_build_find_tag(const struct pdn_builder *builder,
					 const struct pdn_tag *tag)
{
	const struct pdn_tag *const tags = builder->tags.at;
	const size_t first = builder->game.tag_index[tag->tag_id];

	if (first == 0)
		return NULL;
	if (tag->tag_id != PDN_TAG_OTHER)
		return &tags[first - 1];
	for (size_t i = first - 1; i < builder->tags.count && i < TAGS_COMPARED; i++)
		if (tags[i].name.length == tag->name.length && tags[i].tag_id == PDN_TAG_OTHER &&
		    pdn_text_equal(tags[i].name, tag->name))
			return &tags[i];
	return NULL;
}

void pdn_build_tag(struct pdn_builder *builder, const struct pdn_tag *tag)
{
	if (pdn_build_new_tag(builder, tag) || builder->game.partial)
		return;

	const struct pdn_tag *const first = pdn_build_find_tag(builder, tag);

	/* Only a lack of memory refuses a new name. */
	if (first == NULL)
		return;

	const struct pdn_text earlier = first->value;

	PDN_PUSH(&builder->tags, *tag);
	if (!pdn_text_equal(earlier, tag->value))
		pdn_build_report(builder, PDN_WARNING, PDN_DUPLICATE_TAG, tag->place,
				 "a second %.*s tag; the first counts, \"%.*s\"",
				 PDN_SHOW(tag->name), PDN_SHOW(pdn_text_clip(earlier, 60)));
	else
		pdn_build_report(builder, PDN_WARNING, PDN_DUPLICATE_TAG, tag->place,
				 "the %.*s tag is given twice", PDN_SHOW(tag->name));
}

static void nest(struct pdn_builder *builder, enum pdn_node_kind kind, struct pdn_place place)
{
	const uint32_t index = (uint32_t)builder->nodes.count;
	const bool whole = !builder->game.partial && !builder->nodes.failed;

	if (kind == PDN_NODE_END) {
		builder->depth--;
		if (whole)
			builder->nodes.at[builder->open[builder->depth]].number = index;
	} else if (builder->depth++ < PDN_DEPTH_MAX) {
		builder->open[builder->depth - 1] = index;
	} else if (whole) {
		pdn_build_report(builder, PDN_ERROR, PDN_LIMIT, place,
				 "variations are nested deeper than the limit of %d",
				 PDN_DEPTH_MAX);
		builder->game.partial = true;
	}
}

struct pdn_node *pdn_build_node(struct pdn_builder *builder, enum pdn_node_kind kind,
				struct pdn_text text, struct pdn_place place)
{
	if (pdn_kind_is_bracket(kind))
		nest(builder, kind, place);

	struct pdn_node *const node = !builder->game.partial && pdn_build_reserve(builder, 1)
					      ? &builder->nodes.at[builder->nodes.count++]
					      : &builder->spare;

	*node = (struct pdn_node){.at = text.at,
				  .length = (uint32_t)text.length,
				  .place = place,
				  .kind = (uint8_t)kind};
	return node;
}

struct pdn_node *pdn_build_pass(struct pdn_builder *builder, struct pdn_place place)
{
	struct pdn_node *const node =
		pdn_build_node(builder, PDN_NODE_MOVE, pdn_text_of(PDN_PASS_WORD), place);

	node->flags = PDN_IS_PASS;
	return node;
}

struct pdn_node *pdn_build_last(struct pdn_builder *builder)
{
	if (builder->nodes.count == 0 || builder->game.partial)
		return NULL;
	return &builder->nodes.at[builder->nodes.count - 1];
}

void pdn_build_report(struct pdn_builder *builder, enum pdn_severity severity, enum pdn_code code,
		      struct pdn_place place, const char *format, ...)
{
	va_list arguments;

	if (builder->game.partial)
		return;
	builder->game.hides_moves |= severity == PDN_ERROR;
	va_start(arguments, format);
	pdn_vdiagnose(&builder->game.diagnostics, builder->arena, severity, code, place, format,
		      arguments);
	va_end(arguments);
}

void pdn_build_too_large(struct pdn_builder *builder)
{
	/* What else was found in it would only bury the reason. */
	if (!builder->game.partial)
		builder->game.diagnostics = (struct pdn_diagnostics){0};
	pdn_build_report(builder, PDN_ERROR, PDN_LIMIT, builder->game.place,
			 "the game is larger than the limit of %d MiB", PDN_GAME_BYTES_MAX >> 20);
	builder->game.partial = true;
}
