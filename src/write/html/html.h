/* The parts of a web page, and the sheet of diagrams. */
#ifndef PDN_WRITE_HTML_HTML_H
#define PDN_WRITE_HTML_HTML_H

#include "base/utf8.h"
#include "draw/diagram.h"
#include "write/caption.h"
#include "write/export.h"

/* A script or a style sheet that embed.sh compiles in. */
struct pdn_asset {
	const char *const *lines; /* a null follows the last */
	const char *sha256;	  /* in base 64, as a Content-Security-Policy has it */
};

extern const struct pdn_asset pdn_page_js;
extern const struct pdn_asset pdn_page_css;
extern const struct pdn_asset pdn_sheet_css;

/* Any bytes as content, or in an attribute in either kind of quotes. Bad UTF-8 becomes U+FFFD. */
static inline void pdn_put_html_text(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_markup(out, text, true);
}

/* In text.c. */

/* As pdn_put_html_text, for prose in which a line must not break within a move. */
void pdn_put_html_prose(struct pdn_buffer *out, struct pdn_text text);

/* A JSON string that may stand in a script element, or in an attribute in single quotes. */
void pdn_put_html_json(struct pdn_buffer *out, struct pdn_text text);

/* From the doctype to the start tag of the body. The script may be null. */
void pdn_put_html_head(struct pdn_buffer *out, struct pdn_text title, const struct pdn_asset *style,
		       const struct pdn_asset *script);

#define PDN_HTML_FOOT "</body>\n</html>\n"

/* In page.c. */

/* The head of a page in the style of the games, and its masthead. */
void pdn_put_page_head(struct pdn_buffer *out, struct pdn_text title, bool with_script);

/* In article.c. */

/* Stand in a draft for the numbers that page.c gives the game and its board. */
#define PDN_DRAFT_GAME_NUMBER "\005"
#define PDN_DRAFT_BOARD_NUMBER "\004"

struct pdn_html_play;

/* Appends what page_bulletin.js calls a Summary, without its braces and its people. */
void pdn_put_html_summary(struct pdn_buffer *out, const struct pdn_export *exporter);

/* Uses up the export. The play has been started if the game has a position, and is finished. */
void pdn_put_html_article(struct pdn_buffer *out, struct pdn_export *exporter,
			  struct pdn_html_play *play);

/* In play.c. */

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
	struct pdn_buffer drawings; /* JSON too */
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
	struct pdn_outcome outcome;	/* in a variation */
};

/* The play must be zeroed, and the replay must have a start position. */
void pdn_html_play_start(struct pdn_html_play *play, const struct pdn_replay *replay,
			 enum pdn_notation notation);

/* Returns the number of the new entry. */
int64_t pdn_html_play_add(struct pdn_html_play *play, const struct pdn_html_entry *entry);

/* Gives an entry, or the start, the arrows of a comment's [%cal] and the circles of its [%csl]. */
void pdn_html_play_draw(struct pdn_html_play *play, int64_t entry, struct pdn_text comment);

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

/* A sheet of diagrams on its way out. The caller zeroes it and sets the first two members. */
struct pdn_sheet {
	const char *title; /* or null */
	bool with_solutions;

	uint64_t count;
	struct pdn_buffer page;	       /* the figures of a page that is not yet full */
	struct pdn_common_event event; /* of those */
	struct pdn_buffer solutions;
};

/* Takes the diagram of a ply, and appends any page that is full. A failure is recorded in out. */
void pdn_sheet_add(struct pdn_buffer *out, struct pdn_sheet *sheet,
		   const struct pdn_diagram *diagram, const struct pdn_plies *plies);

/* Appends the rest, unless there was no diagram, and frees what the sheet holds. */
void pdn_sheet_finish(struct pdn_buffer *out, struct pdn_sheet *sheet);

#endif
