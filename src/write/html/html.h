/* The parts of a web page, and the sheet of diagrams. */
#ifndef PDN_WRITE_HTML_HTML_H
#define PDN_WRITE_HTML_HTML_H

#include "base/utf8.h"
#include "draw/diagram.h"
#include "write/export.h"

/* A script or a style sheet that embed.sh compiles in. */
struct pdn_asset {
	const char *const *lines; /* a null follows the last */
	const char *sha256;	  /* in base 64, as a Content-Security-Policy has it */
};

extern const struct pdn_asset pdn_page_js;
extern const struct pdn_asset pdn_page_css;
extern const struct pdn_asset pdn_sheet_css;

static inline void pdn_put_asset(struct pdn_buffer *out, const struct pdn_asset *asset)
{
	for (const char *const *line = asset->lines; *line != NULL; line++)
		pdn_put_string(out, *line);
}

/* Any bytes as content, or in an attribute in either kind of quotes. Bad UTF-8 becomes U+FFFD. */
static inline void pdn_put_html_text(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_markup(out, text, true);
}

/* In play.c. */

/* Stands in a draft for the number that page.c gives the board. */
#define PDN_DRAFT_BOARD_NUMBER "\004"

/* The parent of an entry that follows the start position. */
enum { PDN_HTML_START = -1 };

/* Points are numbered in the order of a FEN, and kinds of piece with White's first. */
struct pdn_html_play {
	const struct pdn_variant *form;
	enum pdn_notation notation;
	uint8_t number[PDN_POINTS_MAX]; /* of each point */
	struct pdn_figure kinds[PDN_FIGURES_MAX];
	size_t kind_count;
	struct pdn_buffer json;
	struct pdn_buffer scratch[2];
	int64_t count; /* of entries */
};

/* A step from the position of an earlier entry. */
struct pdn_html_entry {
	int64_t parent;
	const struct pdn_position *before;
	const struct pdn_position *after;
	const struct pdn_move *move; /* null for a set-up, and for what is illegal */
	bool in_doubt;
	const struct pdn_replay *ended; /* the game, if this is where its main line ends */
};

/* The play must be zeroed, and the replay must have a start position. */
void pdn_html_play_start(struct pdn_html_play *play, const struct pdn_replay *replay,
			 enum pdn_notation notation);

/* Returns the number of the new entry. */
int64_t pdn_html_play_add(struct pdn_html_play *play, const struct pdn_html_entry *entry);

/* Appends the JSON, for an attribute in single quotes, and frees it. */
void pdn_html_play_finish(struct pdn_buffer *out, struct pdn_html_play *play);

/* Appends the shapes of the board and the pieces, and what the script has to know of them. */
void pdn_put_html_board(struct pdn_buffer *out, const struct pdn_html_play *play);

/* Appends a picture of a position that is made of those shapes. */
void pdn_put_html_position(struct pdn_buffer *out, const struct pdn_html_play *play,
			   const struct pdn_position *position);

/* In moves.c. */

/*
 * Uses up the export. Each move that can be clicked is added to play, which has been started if
 * the game has a position. Errors that stand beside no move go to notes, as paragraphs.
 */
void pdn_put_html_moves(struct pdn_buffer *out, struct pdn_export *exporter,
			struct pdn_html_play *play, struct pdn_buffer *notes);

/* In sheet.c. */

/* The numbers count from 1, and the first diagram brings the head. A failure is recorded in out. */
void pdn_put_sheet_diagram(struct pdn_buffer *out, const struct pdn_diagram *diagram,
			   uint64_t number);

/* What follows the last diagram. */
const char *pdn_sheet_foot(void);

#endif
