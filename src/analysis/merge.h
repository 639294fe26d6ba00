/* Makes one record of several copies of a game, with all that any of them says. */
#ifndef PDN_ANALYSIS_MERGE_H
#define PDN_ANALYSIS_MERGE_H

#include "analysis/likeness.h"
#include "base/map.h"
#include "record/builder.h"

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

/* The base must last until the end. The arena takes what is gained, and shows a lack of memory. */
void pdn_merger_start(struct pdn_merger *merger, const struct pdn_copy *base,
		      enum pdn_likeness likeness, struct pdn_arena *arena);

enum pdn_gain {
	PDN_GAINED_NOTHING,
	PDN_GAINED,
	PDN_OTHER_LINE /* not alike in that way: not merged */
};

/*
 * Takes what is new in a copy, which need not outlast the call. Where a tag has two values, the
 * one that gives way becomes a comment before the first move, such as "Site: Leeds". A second
 * mark for a move becomes a glyph. A transposed line becomes a variation, from where it parts.
 */
enum pdn_gain pdn_merger_add(struct pdn_merger *merger, const struct pdn_copy *copy);

/* The merged game, in the builder's arena. Null without memory. */
struct pdn_game *pdn_merger_finish(struct pdn_merger *merger, struct pdn_builder *builder);
void pdn_merger_free(struct pdn_merger *merger);

#endif
