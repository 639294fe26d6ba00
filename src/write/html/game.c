#include "write/html/game.h"

#include "replay/players.h"
#include "write/caption.h"
#include "write/html/moves.h"
#include "write/html/text.h"
#include "write/writers.h"

/* What a web page says above a game. */

/* A tag's value as it is to be written; empty if it is absent or says nothing. */
static struct pdn_text html_tag(const struct pdn_export *exporter, enum pdn_tag_id tag_id)
{
	const struct pdn_tag *const tag = pdn_export_find(exporter, tag_id);
	struct pdn_text value = tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");

	if (tag_id == PDN_TAG_DATE && pdn_is_unknown(value))
		value = pdn_game_date(exporter->replay->game);
	return pdn_is_unknown(value) ? pdn_text_of("") : value;
}

/* Appends the result after a blank, if there is one. */
static void put_html_result(struct pdn_buffer *out, const struct pdn_export *exporter)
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
		const struct pdn_text value = html_tag(exporter, parts[i]);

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

/* Appends the players, the occasion, and what is unusual about the game. Errors is HTML. */
static void put_html_header(struct pdn_buffer *out, const struct pdn_export *exporter,
			    struct pdn_text errors)
{
	const struct pdn_replay *const replay = exporter->replay;
	const unsigned first = replay->form != NULL ? replay->form->first : PDN_WHITE;

	pdn_put_string(out, "<header><h2>");
	put_player(out, replay, first, "first");
	pdn_put_string(out, " \u2013 ");
	put_player(out, replay, pdn_opponent(first), "second");
	put_html_result(out, exporter);
	pdn_put_string(out, "</h2>");
	put_occasion(out, exporter);
	put_notes(out, replay);
	pdn_put_text(out, errors);
	pdn_put_string(out, "</header>\n");
}

/* The parts that are made together, and go to different places. */
struct parts {
	struct pdn_html_board board;
	struct pdn_html_play play;
	struct pdn_buffer moves;
	struct pdn_buffer errors;
	struct pdn_buffer pdn;
};

static void make_parts(struct parts *parts, struct pdn_export *exporter)
{
	struct pdn_export for_pdn = *exporter;

	pdn_writer_of_pdn.put(&parts->pdn, &for_pdn);
	if (exporter->replay->started) {
		pdn_html_board_start(&parts->board, exporter->replay->form, exporter->notation);
		parts->play.board = &parts->board;
		pdn_html_play_start(&parts->play, exporter->replay);
	}
	pdn_put_html_moves(&parts->moves, exporter, &parts->play, &parts->errors);
	if (parts->moves.length > 0)
		put_html_result(&parts->moves, exporter);
}

static void free_part(struct pdn_buffer *out, struct pdn_buffer *part)
{
	out->failed |= part->failed;
	pdn_buffer_free(part);
}

static void put_start_tag(struct pdn_buffer *out, const struct pdn_export *exporter,
			  const struct parts *parts)
{
	pdn_putf(out, "<article id=\"g" PDN_DRAFT_GAME_NUMBER "\" class=\"game%s\"",
		 exporter->diagnostics->count[PDN_ERROR] > 0 ? " invalid" : "");
	if (exporter->replay->started) {
		pdn_put_string(out, " data-board=\"" PDN_DRAFT_BOARD_NUMBER "\" data-play='");
		pdn_put_html_play(out, &parts->play);
		pdn_put_char(out, '\'');
	}
	pdn_put_string(out, ">\n");
}

/* Appends all of a figure but its start tag. */
static void put_figure(struct pdn_buffer *out, const struct pdn_html_board *board,
		       const struct pdn_position *position, struct pdn_buffer *caption)
{
	if (position->hand[PDN_WHITE] > 0 || position->hand[PDN_BLACK] > 0)
		pdn_putf(caption, ". In hand: %s %u, %s %u", board->form->side_name[PDN_WHITE],
			 position->hand[PDN_WHITE], board->form->side_name[PDN_BLACK],
			 position->hand[PDN_BLACK]);
	pdn_put_html_position(out, board, position);
	pdn_put_string(out, "<figcaption>");
	pdn_put_html_text(out, pdn_buffer_text(caption));
	pdn_put_string(out, "</figcaption></figure>\n");
}

/* A reader of the bulletin needs the set-up to follow the moves. */
static void put_first_figure(struct pdn_buffer *out, const struct pdn_replay *replay,
			     const struct pdn_html_board *board)
{
	struct pdn_buffer caption = {0};

	pdn_put_string(&caption, "At the start");
	if (!replay->turn_unknown)
		pdn_putf(&caption, ": %s to move", board->form->side_name[replay->start.turn]);
	pdn_put_string(out, "<figure class=\"start\">");
	put_figure(out, board, &replay->start, &caption);
	free_part(out, &caption);
}

static void put_last_figure(struct pdn_buffer *out, const struct pdn_export *exporter,
			    const struct pdn_html_board *board)
{
	struct pdn_buffer caption = {0};
	struct pdn_plies plies;

	pdn_plies_start(&plies, exporter->replay, PDN_LAST_PLY, false, exporter->moves);
	pdn_plies_next(&plies);
	pdn_put_caption_ply(&caption, &plies);
	pdn_put_string(out, "<figure>");
	put_figure(out, board, &exporter->replay->end, &caption);
	free_part(out, &caption);
}

static void put_body(struct pdn_buffer *out, const struct pdn_export *exporter,
		     const struct parts *parts)
{
	const struct pdn_replay *const replay = exporter->replay;
	const bool set_up = replay->started &&
			    !pdn_position_equal(&replay->start, &replay->form->start[0].position);
	const bool moved = replay->plies > 0 || replay->has_setup;

	if (set_up)
		put_first_figure(out, replay, &parts->board);
	pdn_put_string(out, "<div class=\"moves\">");
	pdn_put_text(out, pdn_buffer_text(&parts->moves));
	pdn_put_string(out, "</div>\n");
	if (moved || (replay->started && replay->failed && !set_up))
		put_last_figure(out, exporter, &parts->board);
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

void pdn_put_html_draft(struct pdn_buffer *out, struct pdn_export *exporter)
{
	struct parts parts = {0};

	make_parts(&parts, exporter);
	pdn_put_string(out, PDN_DRAFT_EVENT);
	pdn_put_showable(out, html_tag(exporter, PDN_TAG_EVENT));
	pdn_put_string(out, PDN_DRAFT_BOARD);
	if (exporter->replay->started)
		pdn_put_html_board(out, &parts.board);
	pdn_put_string(out, PDN_DRAFT_ARTICLE);
	put_start_tag(out, exporter, &parts);
	put_html_header(out, exporter, pdn_buffer_text(&parts.errors));
	put_body(out, exporter, &parts);
	put_tags(out, &exporter->tags);
	pdn_put_string(out, "<template class=\"pdn\">");
	pdn_put_html_source(out, pdn_buffer_text(&parts.pdn));
	pdn_put_string(out, "</template>\n</article>\n");
	pdn_html_play_free(&parts.play);
	free_part(out, &parts.moves);
	free_part(out, &parts.errors);
	free_part(out, &parts.pdn);
}
