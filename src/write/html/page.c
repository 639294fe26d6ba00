/*
 * Makes a web page of the drafts of games. The title depends on all the games, so they are
 * previewed first. Adding a draft then gives the game its number, and writes its board unless an
 * earlier game had the same one.
 */
#include "write/html/assets.h"
#include "write/html/game.h"
#include "write/html/text.h"
#include "write/writers.h"

#include <inttypes.h>

static void preview(struct pdn_document *page, struct pdn_text draft)
{
	pdn_text_cut(&draft, PDN_DRAFT_EVENT[0]);

	const struct pdn_text event = pdn_text_cut(&draft, PDN_DRAFT_BOARD[0]);

	if (page->previewed++ == 0)
		pdn_put_text(&page->event, event);
	else if (!pdn_text_equal(pdn_buffer_text(&page->event), event))
		page->event.length = 0;
}

static void put_title(struct pdn_buffer *out, const struct pdn_document *page)
{
	out->failed |= page->event.failed;
	if (page->title != NULL)
		pdn_put_html_text(out, pdn_text_of(page->title));
	else if (page->event.length > 0)
		pdn_put_html_text(out, pdn_buffer_text(&page->event));
	else
		pdn_putf(out, "%" PRIu64 " game%s", page->previewed,
			 page->previewed == 1 ? "" : "s");
}

/* From the doctype to the masthead. A cross-table may follow it, before the first game. */
static void begin(struct pdn_buffer *out, struct pdn_document *page)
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
	put_title(out, page);
	pdn_put_string(out, "</title>\n<style>");
	pdn_put_asset(out, &pdn_page_css);
	pdn_put_string(out, "</style>\n<script>");
	pdn_put_asset(out, &pdn_page_js);
	pdn_put_string(out, "</script>\n</head>\n<body>\n<header class=\"masthead\"><h1>");
	put_title(out, page);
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
static uint64_t add_board(struct pdn_buffer *out, struct pdn_document *page, struct pdn_text board)
{
	page->shared.value_size = sizeof(uint64_t);

	uint64_t *const number = pdn_map_get_or_add(&page->shared, board);

	if (number == NULL) {
		out->failed = true;
		return 0;
	}
	if (*number == 0) {
		*number = page->shared.count;
		put_numbered(out, board, page->added, *number);
	}
	return *number;
}

static void add(struct pdn_buffer *out, struct pdn_document *page, struct pdn_text draft)
{
	pdn_text_cut(&draft, PDN_DRAFT_BOARD[0]);

	const struct pdn_text board = pdn_text_cut(&draft, PDN_DRAFT_ARTICLE[0]);

	if (page->added++ == 0)
		pdn_put_string(out, "<main>\n");
	put_numbered(out, draft, page->added, board.length > 0 ? add_board(out, page, board) : 0);
}

static void end(struct pdn_buffer *out, struct pdn_document *page)
{
	if (page->added == 0)
		pdn_put_string(out, "<main>\n<p class=\"note\">There are no games.</p>\n");
	pdn_put_string(out, "</main>\n</body>\n</html>\n");
}

const struct pdn_writer pdn_writer_of_html = {
	.name = "html",
	.endings = {".html", ".htm"},
	.put = pdn_put_html_draft,
	.preview = preview,
	.begin = begin,
	.add = add,
	.end = end,
};
