/* A web page of games: what stands round them, and what has to be settled in their order. */
#ifndef PDN_WRITE_HTML_PAGE_H
#define PDN_WRITE_HTML_PAGE_H

#include "base/buffer.h"
#include "base/map.h"

#define PDN_DRAFT_EVENT "\001"
#define PDN_DRAFT_BOARD "\002"
#define PDN_DRAFT_ARTICLE "\003"
#define PDN_DRAFT_BOARD_NUMBER "\004"
#define PDN_DRAFT_GAME_NUMBER "\005"

/*
 * The writer of PDN_TO_HTML makes a draft of a game, on any thread. A draft stands alone, holds no
 * NUL, and may be kept, sorted or dropped. It becomes HTML when it is added to a page, which
 * numbers the games and writes each board once. A zeroed page is empty.
 */
struct pdn_html_page {
	uint64_t games; /* the last one added has the id g and this number */
	struct pdn_map boards;
};

/* The Event of the first of some drafts, as plain text; empty if it is unknown. */
struct pdn_text pdn_html_draft_event(struct pdn_text drafts);

/* From the doctype to the masthead. The standings, if any, follow it. */
void pdn_put_html_head(struct pdn_buffer *out, struct pdn_text title);

/* Appends any number of whole drafts as HTML. A lack of memory shows in out. */
void pdn_html_page_add(struct pdn_html_page *page, struct pdn_buffer *out, struct pdn_text drafts);

void pdn_put_html_foot(struct pdn_buffer *out, const struct pdn_html_page *page);
void pdn_html_page_free(struct pdn_html_page *page);

#endif
