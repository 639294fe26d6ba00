/* A game as it is to be written: what every writer changes or leaves out, decided once. */
#ifndef PDN_WRITE_EXPORT_H
#define PDN_WRITE_EXPORT_H

#include "record/tag_list.h"
#include "replay/referee.h"
#include "replay/walk.h"

/*
 * The table of output formats. A row names a format, and the struct pdn_writer that the format's
 * own file defines. The options, the help, the completion and the library all read this table.
 */
#define PDN_WRITERS(ROW)                                                                           \
	ROW(PDN_TO_PDN, pdn_writer_of_pdn)                                                         \
	ROW(PDN_TO_XML, pdn_writer_of_xml)                                                         \
	ROW(PDN_TO_JSON, pdn_writer_of_json)                                                       \
	ROW(PDN_TO_HTML, pdn_writer_of_html)

#define PDN_FORMAT_OF_ROW(format, writer) format,
enum pdn_format { PDN_WRITERS(PDN_FORMAT_OF_ROW) PDN_FORMATS };

enum pdn_strip { PDN_STRIP_COMMENTS = 1, PDN_STRIP_VARIATIONS = 2, PDN_STRIP_NAGS = 4 };

/* What may be asked of a writer. Zeroed options with a catalogue give PDN as it was read. */
struct pdn_write_options {
	const struct pdn_catalogue *catalogue;
	enum pdn_format format;
	enum pdn_notation notation;
	unsigned strip;			/* enum pdn_strip */
	enum pdn_date_order date_order; /* for tidying */
	uint32_t match_ply;
	bool sets_notation;
	char capture_sign; /* or NUL for the variant's own */
	bool full_captures;
	bool ends_with_result;
	bool with_fen;
	bool tidy;
	bool marks_match; /* the comment {match} follows a ply of the main line; 0 is the start */
};

/* A terminator that contradicts the Result tag needs one, and a replaced Variant tag another. */
enum { PDN_TRAILING_COMMENTS_MAX = 2 };

/* A game on its way out. What is made for it goes to the arena, where a lack of memory shows. */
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

	/* The current item is in the walk. The text of a comment, a glyph or a set-up is here. */
	struct pdn_text text;
	bool glyph_due;	   /* tidying has taken a move's * away, and $7 comes next */
	uint32_t match_at; /* the node before which {match} is due, or UINT32_MAX */
	struct pdn_walk walk;
};

/* A played move, in the parts that XML and JSON name. Absent points are PDN_NO_POINT. */
struct pdn_move_parts {
	struct pdn_path path;
	uint8_t from;
	uint8_t to;
	uint8_t via_count; /* from path.point[1] on */
	uint8_t removes;
	struct pdn_bits takes; /* empty if the record leaves them open */
};

/*
 * Prepares a replayed game that is not partial. Tidying may add warnings to the replay. A lack
 * of memory shows in the referee's arena.
 */
void pdn_export_start(struct pdn_export *exporter, struct pdn_replay *original,
		      const struct pdn_write_options *options, struct pdn_referee *referee);

/* Moves on to the next item that is to be written. */
bool pdn_export_next(struct pdn_export *exporter);

/* Takes apart the move at which the export stands. */
void pdn_move_parts_of(const struct pdn_export *exporter, struct pdn_move_parts *parts);

/* A move in the notation and with the capture sign asked for. Needs PDN_PATH_TEXT_MAX bytes. */
char *pdn_export_spell_path(char *out, const struct pdn_export *exporter,
			    const struct pdn_path *path);
void pdn_export_put_path(struct pdn_buffer *out, const struct pdn_export *exporter,
			 const struct pdn_path *path);

/* The first tag with a meaning, as the tags now stand; or null. */
static inline const struct pdn_tag *pdn_export_find(const struct pdn_export *exporter,
						    enum pdn_tag_id tag_id)
{
	return pdn_tag_list_find(&exporter->tags, pdn_tag_key_of(tag_id));
}

static inline void pdn_export_set(struct pdn_export *exporter, enum pdn_tag_id tag_id,
				  struct pdn_text value)
{
	pdn_tag_list_set(&exporter->tags, pdn_tag_key_of(tag_id), value,
			 exporter->replay->game->place);
}

static inline void pdn_export_add_trailing_comment(struct pdn_export *exporter,
						   struct pdn_text text)
{
	if (exporter->trailing_count < PDN_TRAILING_COMMENTS_MAX)
		exporter->trailing_comment[exporter->trailing_count++] = text;
}

/* Whether the number of a move that stays as written is followed by three dots. */
static inline bool pdn_has_ellipsis(const struct pdn_export *exporter)
{
	return exporter->walk.node->flags &
	       (PDN_ELLIPSIS | (exporter->first == PDN_BLACK ? PDN_SAYS_WHITE : PDN_SAYS_BLACK));
}

/* In tidy.c. */

/* Makes names and values standard, and drops exact repeats. A doubtful date gets a warning. */
void pdn_tidy_tags(struct pdn_export *exporter);

/* A FEN in the notation asked for, and in standard form if we tidy; or as it is, if unreadable. */
struct pdn_text pdn_export_fen(const struct pdn_export *exporter, struct pdn_text fen);

/* The value as YYYY.MM.DD, in the arena; or as it is, with a warning if that is not standard. */
struct pdn_text pdn_tidy_date(const struct pdn_tag *tag, enum pdn_date_order order,
			      struct pdn_diagnostics *diagnostics, struct pdn_arena *arena);

/* In variant_tags.c. */

/*
 * Whether the variant is a guess; or was detected in a game that is invalid, needs a layout, or
 * names a variant that is not known.
 */
bool pdn_variant_in_doubt(const struct pdn_replay *replay, const struct pdn_catalogue *catalogue);

/* Makes the tags true of the variant and the notation. Call it once for an export. */
void pdn_restate_variant(struct pdn_export *exporter);

#endif
