/* Puts a game together, piece by piece, for any reader. */
#ifndef PDN_RECORD_BUILDER_H
#define PDN_RECORD_BUILDER_H

#include "base/bounds.h"
#include "base/vector.h"
#include "record/game.h"

/*
 * Zero it and set arena, where finished games go. A lack of memory shows in arena->failed.
 * Once a game is partial, what is added to it is dropped.
 */
struct pdn_builder {
	struct pdn_arena *arena;
	struct pdn_game game;
	PDN_VECTOR(struct pdn_tag) tags;
	PDN_VECTOR(struct pdn_node) nodes;
	uint32_t depth;
	uint32_t open[PDN_DEPTH_MAX]; /* the variations that have not ended */
	struct pdn_node spare;
};

void pdn_build_start(struct pdn_builder *builder, struct pdn_place place);

/* Ends any open variation. Null without memory. */
struct pdn_game *pdn_build_finish(struct pdn_builder *builder);

/* Opens a finished game again, to add to it. */
void pdn_build_resume(struct pdn_builder *builder, const struct pdn_game *game);
void pdn_builder_free(struct pdn_builder *builder);

/* An earlier tag with the same name, or null. */
const struct pdn_tag *pdn_build_find_tag(const struct pdn_builder *builder,
					 const struct pdn_tag *tag);

/* Adds a tag, with a warning if the game has one of that name. */
void pdn_build_tag(struct pdn_builder *builder, const struct pdn_tag *tag);

/* As pdn_build_tag, but quicker, for the first tag of its name. False if nothing was added. */
static inline bool pdn_build_new_tag(struct pdn_builder *builder, const struct pdn_tag *tag)
{
	uint32_t *const first = &builder->game.tag_index[tag->tag_id];

	if (*first != 0 &&
	    (tag->tag_id != PDN_TAG_OTHER || pdn_build_find_tag(builder, tag) != NULL))
		return false;
	if (builder->game.partial || (builder->tags.count == builder->tags.room &&
				      !pdn_vector_grow(&builder->tags.at, sizeof *tag,
						       &builder->tags.room, &builder->tags.failed)))
		return false;
	builder->tags.at[builder->tags.count++] = *tag;
	if (*first == 0)
		*first = (uint32_t)builder->tags.count;
	return true;
}

/* Makes room for so many more nodes, for a caller that writes them itself. False without memory. */
static inline bool pdn_build_reserve(struct pdn_builder *builder, size_t count)
{
	while (builder->nodes.count + count > builder->nodes.room)
		if (!pdn_vector_grow(&builder->nodes.at, sizeof *builder->nodes.at,
				     &builder->nodes.room, &builder->nodes.failed))
			return false;
	return true;
}

/* The node is valid until the next is added. Begins and ends must pair up. */
struct pdn_node *pdn_build_node(struct pdn_builder *builder, enum pdn_node_kind kind,
				struct pdn_text text, struct pdn_place place);

/* Adds a move that is a pass. */
struct pdn_node *pdn_build_pass(struct pdn_builder *builder, struct pdn_place place);

/* The newest node, or null. */
struct pdn_node *pdn_build_last(struct pdn_builder *builder);

void pdn_build_report(struct pdn_builder *builder, enum pdn_severity severity, enum pdn_code code,
		      struct pdn_place place, const char *format, ...) PDN_PRINTF(5, 6);

/* Refuses the game for its size. */
void pdn_build_too_large(struct pdn_builder *builder);

#endif
