/*
 * Tells the script of a web page all that it needs to show a game. The board is a set of SVG
 * shapes, upright and turned, with JSON that says where the points lie. The moves are the JSON that
 * page_game.js describes. To keep that short, each move is applied here in the simple way in which
 * the script will apply it, and only what then differs from the true position is written out.
 */
#include "write/html/html.h"

#include "draw/svg.h"
#include "rules/fen.h"
#include "write/json.h"

#define BOARD_ID "b" PDN_DRAFT_BOARD_NUMBER

enum { EMPTY = -1 };

static int number_of(const struct pdn_html_play *play, struct pdn_figure figure)
{
	for (size_t i = 0; i < play->kind_count; i++)
		if (play->kinds[i].kind == figure.kind && play->kinds[i].side == figure.side)
			return (int)i;
	return EMPTY;
}

/* The number of the kind of piece on a point, or EMPTY. */
static int kind_at(const struct pdn_html_play *play, const struct pdn_position *position,
		   unsigned point)
{
	return pdn_bits_has(pdn_occupied(position), point)
		       ? number_of(play, pdn_figure_at(play->form, position, point))
		       : EMPTY;
}

static void put_shapes(struct pdn_buffer *out, const struct pdn_html_play *play,
		       const struct pdn_svg_layout views[2])
{
	pdn_put_string(
		out,
		"<svg class=\"shapes\" aria-hidden=\"true\" width=\"0\" height=\"0\"><defs>\n");
	for (size_t turned = 0; turned < 2; turned++) {
		pdn_putf(out, "<g id=\"" BOARD_ID "%s\">\n", turned ? "f" : "");
		pdn_put_string(out, "<g " PDN_SVG_LETTERING " " PDN_SVG_CORNERS
				    " fill=\"currentColor\">\n");
		pdn_svg_ground(out, &views[turned]);
		pdn_svg_coordinates(out, &views[turned]);
		pdn_put_string(out, "</g>\n</g>\n");
	}
	for (size_t i = 0; i < play->kind_count; i++) {
		pdn_putf(out, "<g id=\"" BOARD_ID "k%zu\">", i);
		pdn_put_svg_figure(out, &views[0].scene, play->kinds[i]);
		pdn_put_string(out, "</g>\n");
	}
	pdn_put_string(out, "</defs></svg>\n");
}

static void put_box(struct pdn_buffer *out, const struct pdn_svg_layout *view, char gap)
{
	const struct pdn_svg_box box = pdn_svg_view_box(view);

	pdn_putf(out, "%d%c%d%c%d%c%d", box.x, gap, box.y, gap, box.width, gap, box.height);
}

static void put_points(struct pdn_buffer *out, const struct pdn_html_play *play,
		       const struct pdn_svg_layout views[2])
{
	for (unsigned i = 0; i < play->form->board.point_count; i++) {
		const unsigned point = play->form->board.order[play->notation][i];
		const struct pdn_svg_at at = pdn_svg_place(&views[0], point);
		const struct pdn_svg_at turned = pdn_svg_place(&views[1], point);

		pdn_putf(out, "%s{\"name\":\"%s\",\"at\":[%d,%d],\"turned\":[%d,%d]}",
			 i > 0 ? "," : "", pdn_point_name(play->form, play->notation, point).text,
			 at.x, at.y, turned.x, turned.y);
	}
}

static void put_kinds(struct pdn_buffer *out, const struct pdn_html_play *play)
{
	struct pdn_buffer name = {0};

	for (size_t i = 0; i < play->kind_count; i++) {
		const struct pdn_figure figure = play->kinds[i];
		const char letter[] = {figure.kind->letter, '\0'};

		name.length = 0;
		pdn_put_figure_name(&name, play->form, figure);
		pdn_putf(out, "%s{\"side\":%d,\"letter\":\"%s\",\"name\":", i > 0 ? "," : "",
			 (int)figure.side, letter);
		pdn_put_html_json(out, pdn_buffer_text(&name));
		pdn_put_char(out, '}');
	}
	pdn_buffer_free_scratch(&name, out);
}

/* The side whose pieces start lower in the picture, on average; or White. */
static enum pdn_side near_side(const struct pdn_svg_layout *view)
{
	const struct pdn_position *const start = &view->scene.diagram->variant->start[0].position;
	int count[2] = {0};
	int depth[2] = {0};

	for (unsigned side = 0; side < 2; side++)
		for (struct pdn_bits rest = start->side[side]; pdn_bits_any(rest); count[side]++)
			depth[side] += pdn_svg_place(view, pdn_bits_pop(&rest)).y;
	return depth[PDN_BLACK] * count[PDN_WHITE] > depth[PDN_WHITE] * count[PDN_BLACK]
		       ? PDN_BLACK
		       : PDN_WHITE;
}

void pdn_put_html_board(struct pdn_buffer *out, const struct pdn_html_play *play)
{
	const struct pdn_diagram upright = {.variant = play->form, .notation = play->notation};
	const struct pdn_diagram turned = {
		.variant = play->form, .notation = play->notation, .flipped = true};
	const struct pdn_svg_layout views[] = {pdn_svg_layout_of(&upright),
					       pdn_svg_layout_of(&turned)};

	put_shapes(out, play, views);
	pdn_put_string(out,
		       "<script type=\"application/json\" id=\"" BOARD_ID "-data\">{\"viewBox\":[");
	put_box(out, views, ',');
	pdn_put_string(out, "],\"points\":[");
	put_points(out, play, views);
	pdn_put_string(out, "],\"kinds\":[");
	put_kinds(out, play);
	pdn_putf(out, "],\"reserve\":[%d,%d],\"near\":%d,\"sides\":[",
		 number_of(play, pdn_figure_of(play->form, PDN_WHITE, PDN_MAN)),
		 number_of(play, pdn_figure_of(play->form, PDN_BLACK, PDN_MAN)),
		 (int)near_side(views));
	pdn_put_html_json(out, pdn_text_of(play->form->side_name[PDN_WHITE]));
	pdn_put_char(out, ',');
	pdn_put_html_json(out, pdn_text_of(play->form->side_name[PDN_BLACK]));
	pdn_put_string(out, "]}</script>\n");
}

void pdn_put_html_position(struct pdn_buffer *out, const struct pdn_html_play *play,
			   const struct pdn_position *position)
{
	const struct pdn_diagram upright = {.variant = play->form, .notation = play->notation};
	const struct pdn_svg_layout view = pdn_svg_layout_of(&upright);

	pdn_put_string(out, "<svg viewBox=\"");
	put_box(out, &view, ' ');
	pdn_put_string(out, "\" role=\"img\" aria-label=\"");
	pdn_put_fen(out, play->form, play->notation, position);
	pdn_put_string(out, "\"><use href=\"#" BOARD_ID "\"/>");
	for (struct pdn_bits rest = pdn_occupied(position); pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const struct pdn_svg_at at = pdn_svg_place(&view, point);

		pdn_putf(out, "<use href=\"#" BOARD_ID "k%d\" x=\"%d\" y=\"%d\"/>",
			 kind_at(play, position, point), at.x, at.y);
	}
	pdn_put_string(out, "</svg>");
}

static void put_item(struct pdn_buffer *out, int64_t number)
{
	pdn_put_json_comma(out);
	if (number < 0)
		pdn_put_char(out, '-');
	pdn_put_number(out, (uint64_t)(number < 0 ? -number : number));
}

/* What follows the two lists of pieces in a FEN, from its colon on. */
static struct pdn_text tail_of(const struct pdn_html_play *play, struct pdn_buffer *scratch,
			       const struct pdn_position *position)
{
	scratch->length = 0;
	pdn_put_fen(scratch, play->form, play->notation, position);

	const struct pdn_text fen = pdn_buffer_text(scratch);
	struct pdn_text rest = fen;

	pdn_text_cut(&rest, ':');
	pdn_text_cut(&rest, ':');
	return pdn_text_span(pdn_text_end(pdn_text_cut(&rest, ':')), pdn_text_end(fen));
}

static void put_state(struct pdn_html_play *play, const struct pdn_position *before,
		      const struct pdn_position *after)
{
	struct pdn_buffer *const out = &play->json;
	const struct pdn_text tail = tail_of(play, &play->scratch[0], after);

	if (!pdn_text_equal(tail, tail_of(play, &play->scratch[1], before))) {
		pdn_put_json_key(out, "tail");
		pdn_put_html_json(out, tail);
	}
	if (memcmp(before->hand, after->hand, sizeof after->hand) != 0) {
		pdn_put_json_key(out, "hand");
		pdn_putf(out, "[%u,%u]", after->hand[PDN_WHITE], after->hand[PDN_BLACK]);
	}
}

/* Appends "say": how the game has ended, if it is given, or else the outcome. */
static void put_ending(struct pdn_html_play *play, const struct pdn_replay *ended,
		       struct pdn_outcome outcome)
{
	struct pdn_buffer *const words = &play->scratch[0];

	words->length = 0;
	if (ended != NULL && ended->turn_unknown)
		pdn_put_json_flag(&play->json, "anyone", true);
	if (ended != NULL)
		pdn_put_ending(words, ended, true);
	else if (outcome.state != PDN_GOING_ON)
		pdn_put_outcome(words, play->form, outcome);
	if (words->length == 0)
		return;
	pdn_put_json_key(&play->json, "say");
	pdn_put_html_json(&play->json, pdn_buffer_text(words));
}

void pdn_html_play_start(struct pdn_html_play *play, const struct pdn_replay *replay,
			 enum pdn_notation notation)
{
	static const char digits[] = ".0123456789abcdefghijklmnopqrstuvwxyz";
	static const struct pdn_position empty;
	const uint8_t *const order = replay->form->board.order[notation];
	struct pdn_buffer *const out = &play->json;

	play->form = replay->form;
	play->notation = notation;
	play->kind_count = pdn_variant_figures(play->form, play->kinds);
	for (uint8_t i = 0; i < play->form->board.point_count; i++)
		play->number[order[i]] = i;
	_Static_assert(PDN_FIGURES_MAX <= 36, "a kind is one digit");
	pdn_put_string(out, "{\"start\":{\"board\":\"");
	for (unsigned i = 0; i < play->form->board.point_count; i++)
		pdn_put_char(out, digits[kind_at(play, &replay->start, order[i]) + 1]);
	pdn_put_char(out, '"');
	pdn_put_json_number(out, "turn", replay->start.turn);
	put_state(play, &empty, &replay->start);
	if (replay->plies == 0 && !replay->has_setup)
		put_ending(play, replay, replay->outcome);
	pdn_put_string(out, "},\"plies\":[");
}

/* Appends the route and the points taken, and does to kinds what the script will do. */
static void put_move(struct pdn_html_play *play, const struct pdn_html_entry *entry,
		     int kinds[PDN_POINTS_MAX])
{
	const struct pdn_diagram diagram = {.variant = play->form,
					    .position = entry->after,
					    .before = entry->before,
					    .move = entry->move};
	const struct pdn_scene scene = pdn_scene_of(&diagram);
	const struct pdn_path *const route = &scene.route;
	const int lifted = route->count > 1 ? kinds[route->point[0]] : EMPTY;
	struct pdn_buffer *const out = &play->json;

	for (unsigned i = 0; i < route->count; i++)
		put_item(out, play->number[route->point[i]]);
	if (pdn_bits_any(scene.taken)) {
		pdn_put_json_comma(out);
		pdn_put_char(out, '[');
		for (struct pdn_bits rest = scene.taken; pdn_bits_any(rest);) {
			const unsigned point = pdn_bits_pop(&rest);

			put_item(out, play->number[point]);
			kinds[point] = EMPTY;
		}
		pdn_put_char(out, ']');
	}
	if (route->count > 1) {
		kinds[route->point[0]] = EMPTY;
		kinds[pdn_path_end(route)] = lifted;
	}
}

/* Appends "set": the points on which kinds, the script's result, is not the true position. */
static void put_corrections(struct pdn_html_play *play, const int kinds[PDN_POINTS_MAX],
			    const struct pdn_position *after)
{
	struct pdn_buffer *const out = &play->json;
	const size_t start = out->length;

	for (struct pdn_bits rest = play->form->board.points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const int kind = kind_at(play, after, point);

		if (kind == kinds[point])
			continue;
		if (out->length == start) {
			pdn_put_json_key(out, "set");
			pdn_put_char(out, '[');
		}
		put_item(out, play->number[point]);
		put_item(out, kind);
	}
	if (out->length > start)
		pdn_put_char(out, ']');
}

/* Appends what page_game.js calls the Extras of an entry, unless it needs none. */
static void put_extras(struct pdn_html_play *play, const struct pdn_html_entry *entry,
		       const int kinds[PDN_POINTS_MAX])
{
	struct pdn_buffer *const out = &play->json;
	const size_t without = out->length;

	pdn_put_json_comma(out);
	pdn_put_char(out, '{');

	const size_t opened = out->length;

	if (entry->parent != play->count - 1)
		pdn_putf(out, "\"from\":%lld", (long long)entry->parent);
	put_corrections(play, kinds, entry->after);
	if (entry->after->turn == entry->before->turn)
		pdn_put_json_number(out, "turn", entry->after->turn);
	put_state(play, entry->before, entry->after);
	if (entry->in_doubt)
		pdn_put_json_flag(out, "doubt", true);
	put_ending(play, entry->ended, entry->outcome);
	if (out->length == opened)
		out->length = without;
	else
		pdn_put_char(out, '}');
}

int64_t pdn_html_play_add(struct pdn_html_play *play, const struct pdn_html_entry *entry)
{
	int kinds[PDN_POINTS_MAX] = {0};

	for (struct pdn_bits rest = play->form->board.points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		kinds[point] = kind_at(play, entry->before, point);
	}
	pdn_put_json_comma(&play->json);
	pdn_put_char(&play->json, '[');
	if (entry->move != NULL)
		put_move(play, entry, kinds);
	put_extras(play, entry, kinds);
	pdn_put_char(&play->json, ']');
	return play->count++;
}

/* Takes a point from the front of the text. Two numbers may touch if each has two digits. */
static unsigned take_point(const struct pdn_html_play *play, struct pdn_text *text)
{
	uint8_t square;
	const bool is_number = text->length > 0 && pdn_is_digit(text->at[0]);
	const size_t length = pdn_scan_square(is_number ? pdn_text_clip(*text, 2) : *text, &square);

	*text = pdn_text_after(*text, length);
	return length > 0 ? play->form->board.point[square] : PDN_NO_POINT;
}

/* The text is a colour's letter and its points, as in G32, G3228, G32-28 or Gc3d4. */
static void add_drawing(struct pdn_html_play *play, int64_t entry, struct pdn_text text,
			bool is_arrow)
{
	if (text.length < 2 || !pdn_is_among(pdn_upper(text.at[0]), "GRYB"))
		return;

	struct pdn_text rest = pdn_text_after(text, 1);
	const unsigned from = take_point(play, &rest);

	if (rest.length > 1 && pdn_is_among(rest.at[0], "-x:"))
		rest = pdn_text_after(rest, 1);

	const unsigned to = is_arrow ? take_point(play, &rest) : from;

	if (from != PDN_NO_POINT && to != PDN_NO_POINT && rest.length == 0)
		pdn_putf(&play->drawings, "%s[%lld,\"%c\",%u,%u]",
			 play->drawings.length > 0 ? "," : "", (long long)entry,
			 pdn_upper(text.at[0]), play->number[from], play->number[to]);
}

void pdn_html_play_draw(struct pdn_html_play *play, int64_t entry, struct pdn_text comment)
{
	while (comment.length > 0) {
		struct pdn_command command = pdn_next_command(&comment);
		const int kind = pdn_text_choice(command.name, "%csl|%cal");

		for (struct pdn_text item; kind >= 0 && pdn_text_item(&command.value, &item);)
			add_drawing(play, entry, item, kind == 1);
	}
}

void pdn_html_play_finish(struct pdn_buffer *out, struct pdn_html_play *play)
{
	pdn_put_text(out, pdn_buffer_text(&play->json));
	if (play->drawings.length > 0) {
		pdn_put_string(out, "],\"drawings\":[");
		pdn_put_text(out, pdn_buffer_text(&play->drawings));
	}
	pdn_put_string(out, "]}");
	pdn_buffer_free_scratch(&play->drawings, out);
	pdn_buffer_free_scratch(&play->json, out);
	pdn_buffer_free_scratch(&play->scratch[0], out);
	pdn_buffer_free_scratch(&play->scratch[1], out);
}
