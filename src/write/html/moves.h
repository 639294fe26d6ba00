/* The body of a game on a web page: its moves, and all that is said about them. */
#ifndef PDN_WRITE_HTML_MOVES_H
#define PDN_WRITE_HTML_MOVES_H

#include "write/export.h"
#include "write/html/play.h"

/*
 * Uses up the export. Each move that can be clicked is added to play, which has been started if
 * the game has a position. Errors that stand beside no move go to notes, as paragraphs.
 */
void pdn_put_html_moves(struct pdn_buffer *out, struct pdn_export *exporter,
			struct pdn_html_play *play, struct pdn_buffer *notes);

#endif
