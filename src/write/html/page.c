/*
 * Writes games as one web page. Each game's article stands in a noscript element. Without scripts a
 * browser shows it there; with them it is only a string, which costs little until it is needed.
 *
 * Games are made on any thread and may be sorted later, so each is first written as a draft that
 * depends on no other game. A draft holds the Event, the two players, the board and the rest, with
 * a mark after each. Two more marks stand for the numbers of the game and of the board. The marks
 * are control characters, which no text in a draft can hold.
 *
 * The title depends on all the games, so their drafts are previewed first. Adding a draft then
 * fills in the numbers, and writes the board unless an earlier game had the same one.
 */
#include "replay/players.h"
#include "write/html/html.h"
#include "write/writers.h"

#include <inttypes.h>
#include <stdio.h>

enum { PART_END = 1 };

static void put_part(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0)
		pdn_put_utf8(out, pdn_take_showable(&text));
	pdn_put_char(out, PART_END);
}

static void put_draft(struct pdn_buffer *out, struct pdn_export *exporter)
{
	const struct pdn_replay *const replay = exporter->replay;
	struct pdn_html_play play = {0};

	put_part(out, pdn_game_value(replay->game, PDN_TAG_EVENT));
	put_part(out, pdn_player(replay, PDN_WHITE));
	put_part(out, pdn_player(replay, PDN_BLACK));
	if (replay->started) {
		pdn_html_play_start(&play, replay, exporter->notation);
		pdn_put_html_board(out, &play);
	}
	pdn_put_char(out, PART_END);
	pdn_put_html_summary(out, exporter);
	pdn_put_string(out, "}'>\n");
	pdn_put_html_article(out, exporter, &play);
}

static void preview(struct pdn_document *page, struct pdn_text draft)
{
	pdn_note_event(&page->event, pdn_text_cut(&draft, PART_END));
}

void pdn_put_page_head(struct pdn_buffer *out, struct pdn_text title, bool with_script)
{
	pdn_put_html_head(out, title, &pdn_page_css, with_script ? &pdn_page_js : NULL);
	pdn_put_string(out, "<header class=\"masthead\"><h1>");
	pdn_put_html_text(out, title);
	pdn_put_string(out, "</h1></header>\n");
}

/* A cross-table may follow, before the first game. */
static void begin(struct pdn_buffer *out, struct pdn_document *page)
{
	char count[32];

	out->failed |= page->event.name.failed;
	snprintf(count, sizeof count, "%" PRIu64 " game%s", page->event.games,
		 page->event.games == 1 ? "" : "s");
	pdn_put_page_head(out,
			  page->title != NULL ? pdn_text_of(page->title)
					      : pdn_event_or(&page->event, count),
			  true);
}

/* Appends a part of a draft with the numbers in place of their marks. */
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

/* Appends the first spelling of a player's name, so that the script can tell who is the same. */
static void put_person(struct pdn_buffer *out, struct pdn_document *page, struct pdn_text name)
{
	const struct pdn_person *const person = pdn_roster_get_or_add(&page->players, name);

	out->failed |= person == NULL;
	pdn_put_html_json(out,
			  person != NULL && !pdn_is_unknown(name) ? person->name : pdn_text_of(""));
}

static void add(struct pdn_buffer *out, struct pdn_document *page, struct pdn_text draft)
{
	pdn_text_cut(&draft, PART_END);

	const struct pdn_text white = pdn_text_cut(&draft, PART_END);
	const struct pdn_text black = pdn_text_cut(&draft, PART_END);
	const struct pdn_text board = pdn_text_cut(&draft, PART_END);

	if (page->added++ == 0)
		pdn_put_string(out, "<main id=\"games\" class=\"bulletin\">\n");

	const uint64_t board_number = board.length > 0 ? add_board(out, page, board) : 0;

	pdn_put_string(out, "<noscript data-summary='{\"people\":[");
	put_person(out, page, white);
	pdn_put_char(out, ',');
	put_person(out, page, black);
	pdn_put_string(out, "],");
	put_numbered(out, draft, page->added, board_number);
	pdn_put_string(out, "</noscript>\n");
}

static void end(struct pdn_buffer *out, struct pdn_document *page)
{
	if (page->added == 0)
		pdn_put_string(out, "<main>\n<p class=\"note\">There are no games.</p>\n");
	pdn_put_string(out, "</main>\n" PDN_HTML_FOOT);
}

const struct pdn_writer pdn_writer_of_html = {
	.name = "html",
	.endings = {".html", ".htm"},
	.put = put_draft,
	.preview = preview,
	.begin = begin,
	.add = add,
	.end = end,
};
