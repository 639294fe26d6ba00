/*
 * Writes a sheet of diagrams. Each section is a printed page, which sheet.css lays out. A page is
 * held until it is full, since its heading depends on all its games. The solutions come last.
 */
#include "write/html/html.h"

#include "draw/svg.h"
#include "record/result.h"

#include <inttypes.h>

enum { DIAGRAMS_A_PAGE = 12, SOLUTION_PLIES_MAX = 200 };

static void put_figure(struct pdn_buffer *out, const struct pdn_diagram *diagram, uint64_t number)
{
	const struct pdn_scene scene = pdn_scene_of(diagram);
	struct pdn_buffer turn = {0};

	pdn_put_string(out, "<figure>\n");
	pdn_put_svg_bare(out, diagram);
	if (!diagram->over)
		pdn_put_turn(&turn, &scene);
	pdn_putf(out, "<figcaption><p><b>%" PRIu64 "</b> <i>", number);
	pdn_put_html_text(out, pdn_buffer_text(&turn));
	pdn_put_string(out, "</i></p>");
	if (diagram->caption.length > 0) {
		pdn_put_string(out, "<p class=\"caption\">");
		pdn_put_html_prose(out, diagram->caption);
		pdn_put_string(out, "</p>");
	}
	if (diagram->guessed)
		pdn_put_string(out, "<p class=\"guess\">The board is a guess.</p>");
	pdn_put_string(out, "</figcaption>\n</figure>\n");
	pdn_buffer_free_scratch(&turn, out);
}

static void put_comment(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	struct pdn_buffer whole = {0};
	struct pdn_buffer words = {0};

	pdn_put_ply_comment(&whole, plies);
	pdn_put_without_commands(&words, pdn_buffer_text(&whole), NULL);

	const struct pdn_text text = pdn_text_trim(pdn_buffer_text(&words));

	if (text.length > 0)
		pdn_putf(out, " (%.*s)", PDN_SHOW(text));
	pdn_buffer_free_scratch(&whole, out);
	pdn_buffer_free_scratch(&words, out);
}

/* Appends the main line from the ply on, up to any set-up. The copy of the plies is used up. */
static void put_line(struct pdn_buffer *out, struct pdn_plies *plies)
{
	const uint32_t first = plies->ply;
	const struct pdn_replay *const replay = plies->replay;
	struct pdn_position position = *pdn_ply_position(plies);

	put_comment(out, plies);
	while (plies->ply < replay->plies && plies->ply - first < SOLUTION_PLIES_MAX &&
	       pdn_plies_next(plies)) {
		const struct pdn_walk_level *const level = pdn_walk_level(&plies->walk);
		const uint32_t turn = pdn_ply_step(plies)->turn;

		if (!pdn_position_equal(&level->before, &position)) {
			pdn_put_string(out, " A set-up follows.");
			return;
		}
		position = level->position;
		pdn_put_char(out, ' ');
		if (turn % 2 == 0 || plies->ply == first + 1)
			pdn_putf(out, "%u%s\u00A0", turn / 2 + 1, turn % 2 == 0 ? "." : "\u2026");
		pdn_put_ply_move(out, plies);
		pdn_put_text(out, plies->walk.mark);
		put_comment(out, plies);
	}
	if (plies->ply < replay->plies)
		pdn_put_string(out, " \u2026");
	else if (!replay->whole)
		pdn_put_string(out, " The next move cannot be played.");
	else if (plies->ply == first)
		pdn_put_string(out, " No moves follow.");
}

static void put_solution(struct pdn_buffer *out, const struct pdn_plies *plies, uint64_t number)
{
	struct pdn_plies rest = *plies;
	struct pdn_buffer line = {0};

	put_line(&line, &rest);
	if (pdn_game_result(plies->replay->game) != PDN_NO_RESULT)
		pdn_putf(&line, " %.*s", PDN_SHOW(pdn_game_result_text(plies->replay->game)));
	pdn_putf(out, "<p><b>%" PRIu64 "</b>", number);
	pdn_put_html_prose(out, pdn_buffer_text(&line));
	pdn_put_string(out, "</p>\n");
	pdn_buffer_free_scratch(&line, out);
}

static void put_page(struct pdn_buffer *out, struct pdn_sheet *sheet)
{
	const struct pdn_text title = sheet->title != NULL
					      ? pdn_text_of(sheet->title)
					      : pdn_event_or(&sheet->event, "Diagrams");

	if (sheet->count <= DIAGRAMS_A_PAGE)
		pdn_put_html_head(out, title, &pdn_sheet_css, NULL);
	pdn_put_string(out, "<section class=\"diagrams\">\n<h1>");
	pdn_put_html_text(out, title);
	pdn_put_string(out, "</h1>\n");
	pdn_put_text(out, pdn_buffer_text(&sheet->page));
	pdn_put_string(out, "</section>\n");
	pdn_buffer_free_scratch(&sheet->page, out);
	pdn_buffer_free(&sheet->event.name);
	sheet->event = (struct pdn_common_event){0};
}

void pdn_sheet_add(struct pdn_buffer *out, struct pdn_sheet *sheet,
		   const struct pdn_diagram *diagram, const struct pdn_plies *plies)
{
	put_figure(&sheet->page, diagram, ++sheet->count);
	pdn_note_event(&sheet->event, pdn_game_value(plies->replay->game, PDN_TAG_EVENT));
	if (sheet->with_solutions)
		put_solution(&sheet->solutions, plies, sheet->count);
	if (sheet->count % DIAGRAMS_A_PAGE == 0)
		put_page(out, sheet);
}

void pdn_sheet_finish(struct pdn_buffer *out, struct pdn_sheet *sheet)
{
	if (sheet->count == 0)
		return;
	if (sheet->count % DIAGRAMS_A_PAGE != 0)
		put_page(out, sheet);
	if (sheet->with_solutions) {
		pdn_put_string(out, "<section class=\"solutions\">\n<h1>Solutions</h1>\n");
		pdn_put_text(out, pdn_buffer_text(&sheet->solutions));
		pdn_put_string(out, "</section>\n");
	}
	pdn_put_string(out, PDN_HTML_FOOT);
	pdn_buffer_free_scratch(&sheet->solutions, out);
}
