#include "write/html/board.h"

#include "draw/svg.h"
#include "rules/fen.h"
#include "write/html/game.h"
#include "write/html/text.h"

#define BOARD_ID "b" PDN_DRAFT_BOARD_NUMBER

static struct pdn_diagram view_of(const struct pdn_html_board *board, bool turned)
{
	return (struct pdn_diagram){
		.variant = board->form, .notation = board->notation, .flipped = turned};
}

void pdn_html_board_start(struct pdn_html_board *board, const struct pdn_variant *form,
			  enum pdn_notation notation)
{
	*board = (struct pdn_html_board){.form = form, .notation = notation};
	board->kind_count = pdn_variant_figures(form, board->kinds);
	for (uint8_t i = 0; i < form->board.point_count; i++)
		board->number[form->board.order[notation][i]] = i;
}

static int number_of(const struct pdn_html_board *board, struct pdn_figure figure)
{
	for (size_t i = 0; i < board->kind_count; i++)
		if (board->kinds[i].kind == figure.kind && board->kinds[i].side == figure.side)
			return (int)i;
	return PDN_HTML_EMPTY;
}

int pdn_html_kind_at(const struct pdn_html_board *board, const struct pdn_position *position,
		     unsigned point)
{
	return pdn_bits_has(pdn_occupied(position), point)
		       ? number_of(board, pdn_figure_at(board->form, position, point))
		       : PDN_HTML_EMPTY;
}

static void put_ground(struct pdn_buffer *out, const struct pdn_diagram *view, const char *suffix)
{
	pdn_putf(out, "<g id=\"" BOARD_ID "%s\">\n", suffix);
	pdn_put_svg_board(out, view);
	pdn_put_string(out, "</g>\n");
}

static void put_shapes(struct pdn_buffer *out, const struct pdn_html_board *board,
		       const struct pdn_diagram views[2])
{
	pdn_put_string(
		out,
		"<svg class=\"shapes\" aria-hidden=\"true\" width=\"0\" height=\"0\"><defs>\n");
	put_ground(out, &views[0], "");
	put_ground(out, &views[1], "f");
	for (size_t i = 0; i < board->kind_count; i++) {
		pdn_putf(out, "<g id=\"" BOARD_ID "k%zu\">", i);
		pdn_put_svg_figure(out, &views[0], board->kinds[i]);
		pdn_put_string(out, "</g>\n");
	}
	pdn_put_string(out, "</defs></svg>\n");
}

static void put_box(struct pdn_buffer *out, const struct pdn_diagram *view, char gap)
{
	const struct pdn_svg_box box = pdn_svg_view_box(view);

	pdn_putf(out, "%d%c%d%c%d%c%d", box.x, gap, box.y, gap, box.width, gap, box.height);
}

static void put_points(struct pdn_buffer *out, const struct pdn_html_board *board,
		       const struct pdn_diagram views[2])
{
	for (unsigned i = 0; i < board->form->board.point_count; i++) {
		const unsigned point = board->form->board.order[board->notation][i];
		const struct pdn_svg_at at = pdn_svg_point(&views[0], point);
		const struct pdn_svg_at turned = pdn_svg_point(&views[1], point);

		pdn_putf(out, "%s{\"name\":\"%s\",\"at\":[%d,%d],\"turned\":[%d,%d]}",
			 i > 0 ? "," : "", pdn_point_name(board->form, board->notation, point).text,
			 at.x, at.y, turned.x, turned.y);
	}
}

static void put_kinds(struct pdn_buffer *out, const struct pdn_html_board *board)
{
	struct pdn_buffer name = {0};

	for (size_t i = 0; i < board->kind_count; i++) {
		const struct pdn_figure figure = board->kinds[i];
		const char letter[] = {figure.kind->letter, '\0'};

		name.length = 0;
		pdn_put_figure_name(&name, board->form, figure);
		pdn_putf(out, "%s{\"side\":%d,\"letter\":\"%s\",\"name\":", i > 0 ? "," : "",
			 (int)figure.side, letter);
		pdn_put_html_json(out, pdn_buffer_text(&name));
		pdn_put_char(out, '}');
	}
	out->failed |= name.failed;
	pdn_buffer_free(&name);
}

static int reserve_kind(const struct pdn_html_board *board, enum pdn_side side)
{
	const struct pdn_reserve reserve =
		pdn_reserve_of(board->form, &board->form->start[0].position, side);

	return number_of(board, (struct pdn_figure){reserve.kind, side});
}

/* The side whose pieces start lower in the picture, on average; or White. */
static enum pdn_side near_side(const struct pdn_diagram *view)
{
	int count[2] = {0};
	int depth[2] = {0};

	for (unsigned side = 0; side < 2; side++)
		for (struct pdn_bits rest = view->variant->start[0].position.side[side];
		     pdn_bits_any(rest); count[side]++)
			depth[side] += pdn_svg_point(view, pdn_bits_pop(&rest)).y;
	return depth[PDN_BLACK] * count[PDN_WHITE] > depth[PDN_WHITE] * count[PDN_BLACK]
		       ? PDN_BLACK
		       : PDN_WHITE;
}

void pdn_put_html_board(struct pdn_buffer *out, const struct pdn_html_board *board)
{
	const struct pdn_diagram views[] = {view_of(board, false), view_of(board, true)};

	put_shapes(out, board, views);
	pdn_put_string(out,
		       "<script type=\"application/json\" id=\"" BOARD_ID "-data\">{\"viewBox\":[");
	put_box(out, views, ',');
	pdn_put_string(out, "],\"points\":[");
	put_points(out, board, views);
	pdn_put_string(out, "],\"kinds\":[");
	put_kinds(out, board);
	pdn_putf(out, "],\"reserve\":[%d,%d],\"near\":%d,\"sides\":[",
		 reserve_kind(board, PDN_WHITE), reserve_kind(board, PDN_BLACK),
		 (int)near_side(views));
	pdn_put_html_json(out, pdn_text_of(board->form->side_name[PDN_WHITE]));
	pdn_put_char(out, ',');
	pdn_put_html_json(out, pdn_text_of(board->form->side_name[PDN_BLACK]));
	pdn_put_string(out, "]}</script>\n");
}

void pdn_put_html_position(struct pdn_buffer *out, const struct pdn_html_board *board,
			   const struct pdn_position *position)
{
	const struct pdn_diagram view = view_of(board, false);

	pdn_put_string(out, "<svg viewBox=\"");
	put_box(out, &view, ' ');
	pdn_put_string(out, "\" role=\"img\" aria-label=\"");
	pdn_put_fen(out, board->form, board->notation, position);
	pdn_put_string(out, "\"><use href=\"#" BOARD_ID "\"/>");
	for (struct pdn_bits rest = pdn_occupied(position); pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = pdn_svg_point(&view, point);

		pdn_putf(out, "<use href=\"#" BOARD_ID "k%d\" x=\"%d\" y=\"%d\"/>",
			 pdn_html_kind_at(board, position, point), at.x, at.y);
	}
	pdn_put_string(out, "</svg>");
}
