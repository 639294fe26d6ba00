#include "write/html/game.h"

#include "write/caption.h"
#include "write/html/draft.h"
#include "write/html/header.h"
#include "write/html/moves.h"
#include "write/html/text.h"
#include "write/pdn.h"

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

	pdn_put_pdn(&parts->pdn, &for_pdn);
	if (exporter->replay->started) {
		pdn_html_board_start(&parts->board, exporter->replay->form, exporter->notation);
		parts->play.board = &parts->board;
		pdn_html_play_start(&parts->play, exporter->replay);
	}
	pdn_put_html_moves(&parts->moves, exporter, &parts->play, &parts->errors);
	if (parts->moves.length > 0)
		pdn_put_html_result(&parts->moves, exporter);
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

void pdn_put_html(struct pdn_buffer *out, struct pdn_export *exporter)
{
	struct parts parts = {0};

	make_parts(&parts, exporter);
	pdn_put_string(out, PDN_DRAFT_EVENT);
	pdn_put_showable(out, pdn_html_tag(exporter, PDN_TAG_EVENT));
	pdn_put_string(out, PDN_DRAFT_BOARD);
	if (exporter->replay->started)
		pdn_put_html_board(out, &parts.board);
	pdn_put_string(out, PDN_DRAFT_ARTICLE);
	put_start_tag(out, exporter, &parts);
	pdn_put_html_header(out, exporter, pdn_buffer_text(&parts.errors));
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
