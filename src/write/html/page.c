/*
 * Writes games as one web page. Games are made on any thread and may be sorted later, so each is
 * first written as a draft that depends on no other game. A draft holds the game's Event, its board
 * and its article, each after a mark. Two more marks stand for the numbers of the game and of the
 * board. The marks are control characters, which no text in a draft can hold.
 *
 * The title depends on all the games, so their drafts are previewed first. Adding a draft then
 * fills in the numbers, and writes the board unless an earlier game had the same one.
 */
#include "replay/players.h"
#include "write/caption.h"
#include "write/html/html.h"
#include "write/writers.h"

#include <inttypes.h>

#define DRAFT_EVENT "\001"
#define DRAFT_BOARD "\002"
#define DRAFT_ARTICLE "\003"
#define DRAFT_GAME_NUMBER "\005"

/* A tag's value as it is to be written; empty if it is absent or says nothing. */
static struct pdn_text tag_value(const struct pdn_export *exporter, enum pdn_tag_id tag_id)
{
	const struct pdn_tag *const tag = pdn_export_find(exporter, tag_id);
	struct pdn_text value = tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");

	if (tag_id == PDN_TAG_DATE && pdn_is_unknown(value))
		value = pdn_game_date(exporter->replay->game);
	return pdn_is_unknown(value) ? pdn_text_of("") : value;
}

/* Appends the result after a blank, if there is one. */
static void put_result(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const struct pdn_text result = pdn_game_result_text(exporter->replay->game);

	if (pdn_result_of(result) == PDN_NO_RESULT)
		return;
	pdn_put_string(out, " <span class=\"result\">");
	pdn_put_html_text(out, result);
	pdn_put_string(out, "</span>");
}

/* A player without a name is called after his side. */
static void put_player(struct pdn_buffer *out, const struct pdn_replay *replay, unsigned side,
		       const char *order)
{
	const struct pdn_text name = pdn_player(replay, side);
	const char *const usual = side == PDN_WHITE ? "White" : "Black";

	pdn_putf(out, "<span class=\"%s\" data-side=\"%u\">", order, side);
	pdn_put_html_text(out, !pdn_is_unknown(name)  ? name
			       : replay->form != NULL ? pdn_text_of(replay->form->side_name[side])
						      : pdn_text_of(usual));
	pdn_put_string(out, "</span>");
}

/* 1987.??.?? is shown as 1987. */
static struct pdn_text known_part(struct pdn_text date)
{
	while (pdn_text_ends_like(date, ".??"))
		date.length -= strlen(".??");
	return date;
}

static void put_occasion(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	static const enum pdn_tag_id parts[] = {PDN_TAG_EVENT, PDN_TAG_SITE, PDN_TAG_ROUND,
						PDN_TAG_DATE};
	const struct pdn_replay *const replay = exporter->replay;
	const size_t start = out->length;

	/* Many games share each board of lines, so a reader must be told which this is. */
	if (replay->form != NULL && replay->form->board.line_count > 0 &&
	    !exporter->variant_in_doubt) {
		pdn_put_string(out, "<p class=\"about\">");
		pdn_put_html_text(out, pdn_text_of(replay->form->title));
	}
	for (size_t i = 0; i < PDN_COUNT(parts); i++) {
		const struct pdn_text value = tag_value(exporter, parts[i]);

		if (value.length == 0 || pdn_text_is(value, "-"))
			continue;
		pdn_put_string(out, out->length == start ? "<p class=\"about\">" : ", ");
		if (parts[i] == PDN_TAG_ROUND && pdn_is_digit(value.at[0]))
			pdn_put_string(out, "Round ");
		pdn_put_html_text(out, parts[i] == PDN_TAG_DATE ? known_part(value) : value);
	}
	if (out->length > start)
		pdn_put_string(out, "</p>");
}

static void put_note(struct pdn_buffer *out, const char *before, const char *name,
		     const char *after)
{
	pdn_putf(out, "<p class=\"note\">%s", before);
	pdn_put_html_text(out, pdn_text_of(name));
	pdn_putf(out, "%s</p>", after);
}

static void put_notes(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	const struct pdn_variant *const form = replay->form;
	const enum pdn_result forfeit = pdn_forfeit_result(pdn_game_result_text(replay->game));
	const bool has_fen = !pdn_is_unknown(pdn_game_value(replay->game, PDN_TAG_FEN));

	if (forfeit == PDN_FIRST_WINS || forfeit == PDN_SECOND_WINS)
		put_note(out, "The game was won by forfeit.", "", "");
	else if (forfeit != PDN_OTHER_RESULT)
		put_note(out, "The game was forfeited.", "", "");
	else if (!has_fen && pdn_next_play(replay->game, 0) == replay->game->node_count)
		put_note(out, "No moves were recorded.", "", "");
	if (form == NULL)
		put_note(out, "The rules of this game are not known, so it has no board.", "", "");
	else if (replay->origin == PDN_GUESSED)
		put_note(out, "The record names no variant: ", form->title, " is a guess.");
	if (pdn_status_of(replay) == PDN_INCOMPLETE)
		put_note(out, "Not every move could be checked.", "", "");
	if (form != NULL && replay->started && has_fen &&
	    !pdn_position_equal(&replay->start, &form->start[0].position))
		put_note(out, "From a set-up position.", "", "");
}

/* Appends the players, the occasion, what is unusual about the game, and errors, which is HTML. */
static void put_header(struct pdn_buffer *out, const struct pdn_export *exporter,
		       struct pdn_text errors)
{
	const struct pdn_replay *const replay = exporter->replay;
	const unsigned first = replay->form != NULL ? replay->form->first : PDN_WHITE;

	pdn_put_string(out, "<header><h2>");
	put_player(out, replay, first, "first");
	pdn_put_string(out, " \u2013 ");
	put_player(out, replay, pdn_opponent(first), "second");
	put_result(out, exporter);
	pdn_put_string(out, "</h2>");
	put_occasion(out, exporter);
	put_notes(out, replay);
	pdn_put_text(out, errors);
	pdn_put_string(out, "</header>\n");
}

static void put_start_tag(struct pdn_buffer *out, const struct pdn_export *exporter,
			  struct pdn_html_play *play)
{
	pdn_putf(out, "<article id=\"g" DRAFT_GAME_NUMBER "\" class=\"game%s\"",
		 exporter->diagnostics->count[PDN_ERROR] > 0 ? " invalid" : "");
	if (exporter->replay->started) {
		pdn_put_string(out, " data-board=\"" PDN_DRAFT_BOARD_NUMBER "\" data-play='");
		pdn_html_play_finish(out, play);
		pdn_put_char(out, '\'');
	}
	pdn_put_string(out, ">\n");
}

/* Appends all of a figure but its start tag, and frees the caption. */
static void put_figure(struct pdn_buffer *out, const struct pdn_html_play *play,
		       const struct pdn_position *position, struct pdn_buffer *caption)
{
	if (pdn_has_men_in_hand(position))
		pdn_putf(caption, ". In hand: %s %u, %s %u", play->form->side_name[PDN_WHITE],
			 position->hand[PDN_WHITE], play->form->side_name[PDN_BLACK],
			 position->hand[PDN_BLACK]);
	pdn_put_html_position(out, play, position);
	pdn_put_string(out, "<figcaption>");
	pdn_put_html_text(out, pdn_buffer_text(caption));
	pdn_put_string(out, "</figcaption></figure>\n");
	pdn_buffer_free_scratch(caption, out);
}

/* Someone who reads the page on paper needs the set-up to follow the moves. */
static void put_first_figure(struct pdn_buffer *out, const struct pdn_replay *replay,
			     const struct pdn_html_play *play)
{
	struct pdn_buffer caption = {0};

	pdn_put_string(&caption, "At the start");
	if (!replay->turn_unknown)
		pdn_putf(&caption, ": %s to move", play->form->side_name[replay->start.turn]);
	pdn_put_string(out, "<figure class=\"start\">");
	put_figure(out, play, &replay->start, &caption);
}

static void put_last_figure(struct pdn_buffer *out, const struct pdn_export *exporter,
			    const struct pdn_html_play *play)
{
	struct pdn_buffer caption = {0};
	struct pdn_plies plies;

	pdn_plies_start(&plies, exporter->replay, PDN_LAST_PLY, false, exporter->moves);
	pdn_plies_next(&plies);
	pdn_put_caption_ply(&caption, &plies);
	pdn_put_string(out, "<figure>");
	put_figure(out, play, &exporter->replay->end, &caption);
}

static void put_body(struct pdn_buffer *out, const struct pdn_export *exporter,
		     const struct pdn_html_play *play, struct pdn_text moves)
{
	const struct pdn_replay *const replay = exporter->replay;
	const bool set_up = replay->started &&
			    !pdn_position_equal(&replay->start, &replay->form->start[0].position);
	const bool moved = replay->plies > 0 || replay->has_setup;

	if (set_up)
		put_first_figure(out, replay, play);
	pdn_put_string(out, "<div class=\"moves\">");
	pdn_put_text(out, moves);
	pdn_put_string(out, "</div>\n");
	if (moved || (replay->started && replay->failed && !set_up))
		put_last_figure(out, exporter, play);
}

static void put_tags(struct pdn_buffer *out, const struct pdn_tag_list *tags)
{
	if (tags->count == 0)
		return;
	pdn_put_string(out, "<details class=\"tags\"><summary>Tags</summary><dl>");
	for (size_t i = 0; i < tags->count; i++) {
		pdn_put_string(out, "<dt>");
		pdn_put_html_text(out, tags->items[i].name);
		pdn_put_string(out, "<dd>");
		pdn_put_html_text(out, tags->items[i].value);
	}
	pdn_put_string(out, "</dl></details>\n");
}

/* For content that is copied and never shown: a browser gets back every character but NUL. */
static void put_source(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		/* A reference to a control above U+007F would be read as Windows-1252. */
		if ((c < 0x80 && pdn_is_control(c) && c != '\n') || pdn_sets_direction(c))
			pdn_putf(out, "&#%u;", c);
		else
			pdn_put_markup_character(out, c, false);
	}
}

static void put_draft(struct pdn_buffer *out, struct pdn_export *exporter)
{
	struct pdn_export for_pdn = *exporter;
	struct pdn_html_play play = {0};
	struct pdn_buffer moves = {0};
	struct pdn_buffer errors = {0};
	struct pdn_buffer pdn = {0};

	pdn_writer_of_pdn.put(&pdn, &for_pdn);
	/* The moves are made first, since they yield the play and the errors, which stand before
	 * them. */
	if (exporter->replay->started)
		pdn_html_play_start(&play, exporter->replay, exporter->notation);
	pdn_put_html_moves(&moves, exporter, &play, &errors);
	if (moves.length > 0)
		put_result(&moves, exporter);
	pdn_put_string(out, DRAFT_EVENT);
	pdn_put_html_text(out, tag_value(exporter, PDN_TAG_EVENT));
	pdn_put_string(out, DRAFT_BOARD);
	if (exporter->replay->started)
		pdn_put_html_board(out, &play);
	pdn_put_string(out, DRAFT_ARTICLE);
	put_start_tag(out, exporter, &play);
	put_header(out, exporter, pdn_buffer_text(&errors));
	put_body(out, exporter, &play, pdn_buffer_text(&moves));
	put_tags(out, &exporter->tags);
	pdn_put_string(out, "<template class=\"pdn\">");
	put_source(out, pdn_buffer_text(&pdn));
	pdn_put_string(out, "</template>\n</article>\n");
	pdn_buffer_free_scratch(&moves, out);
	pdn_buffer_free_scratch(&errors, out);
	pdn_buffer_free_scratch(&pdn, out);
}

static void preview(struct pdn_document *page, struct pdn_text draft)
{
	pdn_text_cut(&draft, DRAFT_EVENT[0]);

	const struct pdn_text event = pdn_text_cut(&draft, DRAFT_BOARD[0]);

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
		pdn_put_text(out, pdn_buffer_text(&page->event));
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

/* Appends a part of a draft with the numbers in place of their marks. */
static void put_numbered(struct pdn_buffer *out, struct pdn_text text, uint64_t game,
			 uint64_t board)
{
	const char *plain = text.at;

	for (const char *at = text.at; at < pdn_text_end(text); at++) {
		if (*at != DRAFT_GAME_NUMBER[0] && *at != PDN_DRAFT_BOARD_NUMBER[0])
			continue;
		pdn_put_text(out, pdn_text_span(plain, at));
		pdn_put_number(out, *at == DRAFT_GAME_NUMBER[0] ? game : board);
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
	pdn_text_cut(&draft, DRAFT_BOARD[0]);

	const struct pdn_text board = pdn_text_cut(&draft, DRAFT_ARTICLE[0]);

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
	.put = put_draft,
	.preview = preview,
	.begin = begin,
	.add = add,
	.end = end,
};
