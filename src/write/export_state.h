/* A game on its way out, and the changes that the steps of the export make to it. */
#ifndef PDN_WRITE_EXPORT_STATE_H
#define PDN_WRITE_EXPORT_STATE_H

#include "record/tag_list.h"
#include "replay/walk.h"
#include "write/options.h"

/* One for a terminator that contradicts the Result tag, and one for a Variant tag that gives way.
 */
enum { PDN_TRAILING_COMMENTS_MAX = 2 };

/* It owns nothing. All that it makes goes to the arena, where a lack of memory shows. */
struct pdn_export {
	struct pdn_replay *replay;
	struct pdn_diagnostics *diagnostics; /* where warnings go */
	const struct pdn_write_options *options;
	struct pdn_arena *arena;
	struct pdn_moves *moves;
	enum pdn_notation notation;
	char capture_sign;
	bool variant_in_doubt; /* so nothing that rests on it may be written as fact */
	enum pdn_side first;   /* the side that begins, as the moves of XML or JSON mean it */

	struct pdn_tag_list tags;

	/* Comments that follow the last move, for what no tag can hold. */
	struct pdn_text trailing_comment[PDN_TRAILING_COMMENTS_MAX];
	size_t trailing_count;
	size_t trailing_done;

	/* The item is in the walk. Text is that of a comment, a glyph or a set-up. */
	struct pdn_text text;
	bool glyph_due;
	uint32_t match_at; /* the node before which {match} is due, or UINT32_MAX */
	struct pdn_walk walk;
};

/* The first tag with a meaning, as the tags now stand; or null. */
static inline const struct pdn_tag *pdn_export_find(const struct pdn_export *exporter,
						    enum pdn_tag_id tag_id)
{
	return pdn_tag_list_find(&exporter->tags, pdn_tag_key_of(tag_id));
}

void pdn_export_set(struct pdn_export *exporter, enum pdn_tag_id tag_id, struct pdn_text value);
void pdn_export_add_trailing_comment(struct pdn_export *exporter, struct pdn_text text);

/* Moves a buffer's contents to the arena, and frees it. */
struct pdn_text pdn_export_keep(const struct pdn_export *exporter, struct pdn_buffer *buffer);

/* A move in the notation and with the capture sign asked for. Needs PDN_PATH_TEXT_MAX bytes. */
char *pdn_export_spell_path(char *out, const struct pdn_export *exporter,
			    const struct pdn_path *path);
void pdn_export_put_path(struct pdn_buffer *out, const struct pdn_export *exporter,
			 const struct pdn_path *path);

/* A FEN in the notation asked for, and in standard form if we tidy; or as it is, if unreadable. */
struct pdn_text pdn_export_fen(const struct pdn_export *exporter, struct pdn_text fen);

#endif
