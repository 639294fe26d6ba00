/*
 * Writes a game as the draft of an article, which page.c puts on a web page. A draft holds the
 * game's Event, its board and its article, each after a mark. Two more marks stand for the numbers
 * that only the page knows. The marks are control characters, which no text in a draft can hold.
 */
#ifndef PDN_WRITE_HTML_GAME_H
#define PDN_WRITE_HTML_GAME_H

#include "write/export.h"

#define PDN_DRAFT_EVENT "\001"
#define PDN_DRAFT_BOARD "\002"
#define PDN_DRAFT_ARTICLE "\003"
#define PDN_DRAFT_BOARD_NUMBER "\004"
#define PDN_DRAFT_GAME_NUMBER "\005"

void pdn_put_html_draft(struct pdn_buffer *out, struct pdn_export *exporter);

#endif
