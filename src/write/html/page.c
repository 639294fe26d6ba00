#include "write/html/page.h"

#include "write/html/assets.h"
#include "write/html/text.h"

/*
 * A draft is a game's Event, its board and its article, each after a mark, and with marks for the
 * numbers that only the page knows. The marks are controls, which no text in a draft can hold.
 */

struct pdn_text pdn_html_draft_event(struct pdn_text drafts)
{
	pdn_text_cut(&drafts, PDN_DRAFT_EVENT[0]);
	return pdn_text_cut(&drafts, PDN_DRAFT_BOARD[0]);
}

void pdn_put_html_head(struct pdn_buffer *out, struct pdn_text title)
{
	/* Without an icon of its own, a browser would ask the server for one. */
	pdn_putf(out,
		 "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
		 "script-src 'sha256-%s'; style-src 'sha256-%s'; img-src data:; base-uri 'none'; "
		 "form-action 'none'\">\n"
		 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		 "<link rel=\"icon\" href=\"data:,\">\n<title>",
		 pdn_page_js.sha256, pdn_page_css.sha256);
	pdn_put_html_text(out, title);
	pdn_put_string(out, "</title>\n<style>");
	pdn_put_asset(out, &pdn_page_css);
	pdn_put_string(out, "</style>\n<script>");
	pdn_put_asset(out, &pdn_page_js);
	pdn_put_string(out, "</script>\n</head>\n<body>\n<header class=\"masthead\"><h1>");
	pdn_put_html_text(out, title);
	pdn_put_string(out, "</h1></header>\n");
}

static void put_numbered(struct pdn_buffer *out, struct pdn_text text, uint64_t game,
			 uint64_t board)
{
	const char *plain = text.at;

	for (const char *at = text.at; at < pdn_text_end(text); at++) {
		if (*at != PDN_DRAFT_GAME_NUMBER[0] && *at != PDN_DRAFT_BOARD_NUMBER[0])
			continue;
		pdn_put_text(out, pdn_text_span(plain, at));
		pdn_put_number(out, *at == PDN_DRAFT_GAME_NUMBER[0] ? game : board);
		plain = at + 1;
	}
	pdn_put_text(out, pdn_text_span(plain, pdn_text_end(text)));
}

/* Appends a board unless the page has it already, and returns its number. */
static uint64_t add_board(struct pdn_html_page *page, struct pdn_buffer *out, struct pdn_text board)
{
	page->boards.value_size = sizeof(uint64_t);

	uint64_t *const number = pdn_map_get_or_add(&page->boards, board);

	if (number == NULL) {
		out->failed = true;
		return 0;
	}
	if (*number == 0) {
		*number = page->boards.count;
		put_numbered(out, board, page->games, *number);
	}
	return *number;
}

void pdn_html_page_add(struct pdn_html_page *page, struct pdn_buffer *out, struct pdn_text drafts)
{
	for (pdn_text_cut(&drafts, PDN_DRAFT_EVENT[0]); drafts.length > 0;) {
		struct pdn_text draft = pdn_text_cut(&drafts, PDN_DRAFT_EVENT[0]);

		pdn_text_cut(&draft, PDN_DRAFT_BOARD[0]);

		const struct pdn_text board = pdn_text_cut(&draft, PDN_DRAFT_ARTICLE[0]);

		if (page->games++ == 0)
			pdn_put_string(out, "<main>\n");
		put_numbered(out, draft, page->games,
			     board.length > 0 ? add_board(page, out, board) : 0);
	}
}

void pdn_put_html_foot(struct pdn_buffer *out, const struct pdn_html_page *page)
{
	if (page->games == 0)
		pdn_put_string(out, "<main>\n<p class=\"note\">There are no games.</p>\n");
	pdn_put_string(out, "</main>\n</body>\n</html>\n");
}

void pdn_html_page_free(struct pdn_html_page *page)
{
	pdn_map_free(&page->boards);
	*page = (struct pdn_html_page){0};
}
