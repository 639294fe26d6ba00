/* A game as it is to be written: what every writer changes or leaves out, decided once. */
#ifndef PDN_WRITE_EXPORT_H
#define PDN_WRITE_EXPORT_H

#include "replay/walk.h"

enum pdn_format { PDN_TO_PDN, PDN_TO_XML, PDN_TO_JSON };
enum { PDN_FORMATS = PDN_TO_JSON + 1 };

enum pdn_strip { PDN_STRIP_COMMENTS = 1, PDN_STRIP_VARIATIONS = 2, PDN_STRIP_NAGS = 4 };

struct pdn_write_options {
	const struct pdn_catalogue *catalogue;
	enum pdn_format format;
	bool sets_notation;
	enum pdn_notation notation;
	unsigned strip; /* enum pdn_strip */
	bool full_captures;
	bool ends_with_result;
	bool with_fen;
	bool tidy;
	bool names_variant; /* one that was detected gets a tag */
};

enum { PDN_TRAILING_COMMENTS_MAX = 4 };

struct pdn_export {
	struct pdn_replay *replay;
	struct pdn_diagnostics *diagnostics; /* where warnings go */
	const struct pdn_write_options *options;
	struct pdn_arena *arena;
	struct pdn_moves *moves;
	enum pdn_notation notation;
	bool names_variant;    /* the tags now name the one that was detected */
	bool variant_in_doubt; /* so nothing that rests on it may be written as fact */

	struct pdn_tag *tags;
	size_t tag_count;
	bool owns_tags;

	/* Comments that follow the last move, for what no tag can hold. */
	struct pdn_text trailing_comment[PDN_TRAILING_COMMENTS_MAX];
	size_t trailing_count;
	size_t trailing_done;

	/* The item is in the walk. Text is that of a comment, a glyph or a set-up. */
	struct pdn_text text;
	bool glyph_due;
	struct pdn_walk walk;
};

/*
 * Prepares a replayed game that is not incomplete. Tidying may add warnings to the replay. A lack
 * of memory shows in the referee's arena.
 */
void pdn_export_start(struct pdn_export *exporter, struct pdn_replay *original,
		      const struct pdn_write_options *options, struct pdn_referee *referee);

/* Moves on to the next item that is to be written. */
bool pdn_export_next(struct pdn_export *exporter);

/* For the parts of the editor. A tag is found, set or removed by its meaning. */
struct pdn_tag *pdn_export_find(const struct pdn_export *exporter, enum pdn_tag_id tag_id);
void pdn_export_set(struct pdn_export *exporter, enum pdn_tag_id tag_id, struct pdn_text value);
void pdn_export_remove(struct pdn_export *exporter, enum pdn_tag_id tag_id);
void pdn_export_add_trailing_comment(struct pdn_export *exporter, struct pdn_text text);

/* Moves a buffer's contents to the arena, and frees it. */
struct pdn_text pdn_export_keep(const struct pdn_export *exporter, struct pdn_buffer *buffer);

/* Whether the variant is a guess; or is detected, in a game that is invalid or names another. */
bool pdn_variant_in_doubt(const struct pdn_replay *replay, const struct pdn_catalogue *catalogue);

/* Makes the tags true of the variant and the notation. */
void pdn_restate_variant(struct pdn_export *exporter);
void pdn_tidy_tags(struct pdn_export *exporter);

/* A FEN in the notation that was asked for. */
struct pdn_text pdn_export_fen(const struct pdn_export *exporter, struct pdn_text fen);

/* Whether the number of a move that stays as written is followed by three dots. */
static inline bool pdn_has_ellipsis(const struct pdn_export *exporter)
{
	const struct pdn_variant *const form = exporter->replay->form;
	const bool black_first = form != NULL && form->first == PDN_BLACK;

	return exporter->walk.node->flags &
	       (PDN_ELLIPSIS | (black_first ? PDN_SAYS_WHITE : PDN_SAYS_BLACK));
}

/* Whether the variant is known from detection alone. */
static inline bool pdn_is_only_detected(const struct pdn_export *exporter)
{
	return exporter->replay->origin >= PDN_DETECTED && !exporter->names_variant;
}

#endif
