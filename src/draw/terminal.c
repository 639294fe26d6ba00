/*
 * Draws a position in characters. The board, the pieces, the last move and the coordinates are
 * drawn in turn on a canvas of coloured spots, which is then written row by row. A numeric board
 * gets a second board beside it as a key to the numbers.
 *
 * A board of lines is drawn with - | / \ and X. Those cannot show every slope, and a wrong line
 * would mislead more than a missing one. So a line that would seem to touch another point or line
 * is left out, and is named in a sentence under the board.
 */
#include "draw/diagram.h"

#include "base/utf8.h"
#include "rules/board.h"

#include <stdlib.h>

/* Colours among a terminal's 256. OWN_COLOUR leaves the terminal its default. */
enum {
	OWN_COLOUR = 0,
	BLACK = 16,
	LIGHT = 180,
	DARK = 137,
	LIGHT_RIM = 250,
	DARK_RIM = 245,
	ON_ROUTE = 143,
	FAINT = 94,
	ALARM = 88,
};

struct spot {
	uint16_t character; /* zero for a blank */
	uint8_t ink;
	uint8_t paper;
};

static void put_colours(struct pdn_buffer *out, struct spot spot)
{
	pdn_put_string(out, "\033[0");
	if (spot.ink != OWN_COLOUR)
		pdn_putf(out, ";38;5;%u", spot.ink);
	if (spot.paper != OWN_COLOUR)
		pdn_putf(out, ";48;5;%u", spot.paper);
	pdn_put_char(out, 'm');
}

static bool is_blank(struct spot spot, bool colour)
{
	return spot.character <= ' ' && (!colour || spot.paper == OWN_COLOUR);
}

/* Appends one line without trailing blanks. */
static void put_spots(struct pdn_buffer *out, const struct spot *row, size_t length, bool colour)
{
	struct spot last = {0};

	while (length > 0 && is_blank(row[length - 1], colour))
		length--;
	for (size_t x = 0; x < length; x++) {
		if (colour && (row[x].ink != last.ink || row[x].paper != last.paper))
			put_colours(out, row[x]);
		last = row[x];
		pdn_put_utf8(out, last.character != 0 ? last.character : ' ');
	}
	if (colour && (last.ink != OWN_COLOUR || last.paper != OWN_COLOUR))
		put_colours(out, (struct spot){0});
	pdn_put_char(out, '\n');
}

enum {
	LINES_ACROSS = 4, /* the characters from one column of points to the next */
	LINES_DOWN = 2,	  /* and from one row to the next */
	MARGIN = 4,	  /* for the ranks and the frame */
	TEXT_WIDTH = 72,
	CELL_MAX = LINES_ACROSS,
	CANVAS_WIDTH = 2 * (PDN_SIZE_MAX * CELL_MAX + MARGIN + 1),
	CANVAS_HEIGHT = LINES_DOWN * PDN_SIZE_MAX + 1,
};

struct canvas {
	struct pdn_scene scene;
	bool colour;
	int cell;		      /* the characters from one column to the next */
	int pitch;		      /* the lines from one row to the next */
	int left;		      /* of the board that is being drawn */
	bool left_out[PDN_LINES_MAX]; /* the line would have looked like some other */
	struct spot spot[CANVAS_HEIGHT][CANVAS_WIDTH];
};

static int board_width(const struct canvas *canvas)
{
	return canvas->scene.columns * canvas->cell - canvas->scene.on_lines;
}

static int board_height(const struct canvas *canvas)
{
	return (canvas->scene.rows - 1) * canvas->pitch + 1;
}

/* Counts from the board's upper left; the frame lies at -1. */
static struct spot *spot_at(struct canvas *canvas, int x, int y)
{
	return &canvas->spot[y + 1][canvas->left + x];
}

/* The middle of a point's cell, which has a spot on either side. */
static struct spot *spot_of(struct canvas *canvas, unsigned point)
{
	return spot_at(canvas, pdn_scene_column(&canvas->scene, point) * canvas->cell + 1,
		       pdn_scene_row(&canvas->scene, point) * canvas->pitch);
}

static void mark(struct spot *spot, unsigned character, unsigned ink)
{
	spot->character = (uint16_t)character;
	spot->ink = (uint8_t)ink;
}

/* A place on the board, in characters from its upper left point. */
struct place {
	int x;
	int y;
};

/* A line from its upper end, or from its left if it is level. */
struct stroke {
	struct place start;
	int across;
	int down;
	struct pdn_bits points;
};

static struct place place_of(const struct pdn_scene *scene, unsigned point)
{
	return (struct place){pdn_scene_column(scene, point) * LINES_ACROSS,
			      pdn_scene_row(scene, point) * LINES_DOWN};
}

static struct stroke stroke_of(const struct pdn_scene *scene, size_t line)
{
	uint8_t points[PDN_SIZE_MAX];
	const size_t count = pdn_board_line_points(scene->board, line, points);
	const struct place a = place_of(scene, points[0]);
	const struct place b = place_of(scene, points[count - 1]);
	const bool forwards = a.y != b.y ? a.y < b.y : a.x < b.x;
	struct stroke stroke = {.start = forwards ? a : b,
				.across = forwards ? b.x - a.x : a.x - b.x,
				.down = abs(b.y - a.y)};

	for (size_t i = 0; i < count; i++)
		pdn_bits_add(&stroke.points, points[i]);
	return stroke;
}

static int length_of(const struct stroke *stroke)
{
	return stroke->down != 0 ? stroke->down : stroke->across;
}

/* The nearest character to the line, so many steps along it. */
static struct place along(const struct stroke *stroke, int steps)
{
	const int length = length_of(stroke);
	const int half = stroke->across < 0 ? -length : length;

	return (struct place){stroke->start.x + (2 * stroke->across * steps + half) / (2 * length),
			      stroke->start.y + stroke->down * steps / length};
}

static char sign_of(const struct stroke *stroke)
{
	if (stroke->down == 0)
		return '-';
	if (stroke->across == 0)
		return '|';
	return stroke->across > 0 ? '\\' : '/';
}

/* Above zero for a line that is flatter than a diagonal, below zero for one that is steeper. */
static int flatness(const struct stroke *stroke)
{
	return abs(stroke->across) * LINES_DOWN - stroke->down * LINES_ACROSS;
}

static bool follows_compass(const struct stroke *stroke)
{
	return stroke->down == 0 || stroke->across == 0 || flatness(stroke) == 0;
}

/* The point that is at a place or right beside it, or PDN_NO_POINT. */
static unsigned point_by(const struct pdn_scene *scene, struct place at)
{
	const int column = (at.x + 1) / LINES_ACROSS;

	return at.y % LINES_DOWN == 0 && abs(at.x - column * LINES_ACROSS) <= 1
		       ? pdn_scene_point(scene, column, at.y / LINES_DOWN)
		       : PDN_NO_POINT;
}

static bool are_opposite_slants(int a, int b)
{
	return (a == '/' && b == '\\') || (a == '\\' && b == '/');
}

/*
 * No line may seem to touch a point that is not on it. Of the "rough" lines, which do not follow
 * the compass, a flat one has no character, and a steep one may cross others only where that is
 * plain to see.
 */
static bool can_draw(struct canvas *canvas, const struct stroke *stroke)
{
	const bool rough = !follows_compass(stroke);

	if (rough && flatness(stroke) > 0)
		return false;
	for (int i = 1; i < length_of(stroke); i++) {
		const struct place at = along(stroke, i);
		const unsigned point = point_by(&canvas->scene, at);
		const int there = spot_at(canvas, at.x + 1, at.y)->character;
		const bool clear = there == '\0' || there == '-' ||
				   are_opposite_slants(there, sign_of(stroke));

		if (point != PDN_NO_POINT ? !pdn_bits_has(stroke->points, point) : rough && !clear)
			return false;
	}
	return true;
}

static void draw_stroke(struct canvas *canvas, const struct stroke *stroke)
{
	const char sign = sign_of(stroke);

	for (int i = 1; i < length_of(stroke); i++) {
		const struct place at = along(stroke, i);
		struct spot *const there = spot_at(canvas, at.x + 1, at.y);

		if (are_opposite_slants(there->character, sign))
			mark(there, 'X', FAINT);
		else if (there->character == '\0' || there->character == '-')
			mark(there, (unsigned char)sign, FAINT);
	}
}

static void draw_lines(struct canvas *canvas)
{
	/* Rough lines come second, and take the room that is left. */
	for (int rough = 0; rough < 2; rough++) {
		for (size_t i = 0; i < canvas->scene.board->line_count; i++) {
			const struct stroke stroke = stroke_of(&canvas->scene, i);

			if (follows_compass(&stroke) == rough)
				continue;
			canvas->left_out[i] = !can_draw(canvas, &stroke);
			if (!canvas->left_out[i])
				draw_stroke(canvas, &stroke);
		}
	}
}

/* Appends a sentence that names the lines left out, such as a1-b3-c5, if there are any. */
static void put_lines_left_out(struct pdn_buffer *out, const struct canvas *canvas)
{
	static const char lead[] = "Lines not drawn:";
	const struct pdn_diagram *const diagram = canvas->scene.diagram;
	size_t width = 0;

	for (size_t i = 0; i < canvas->scene.board->line_count; i++) {
		if (!canvas->left_out[i])
			continue;

		uint8_t points[PDN_SIZE_MAX];
		const size_t count = pdn_board_line_points(canvas->scene.board, i, points);

		pdn_put_string(out, width == 0 ? lead : ",");
		width += width == 0 ? sizeof lead : 1;
		if (width + count * sizeof "a10" > TEXT_WIDTH) {
			pdn_put_string(out, "\n ");
			width = 1;
		}
		for (size_t j = 0; j < count; j++) {
			const struct pdn_name name =
				pdn_point_name(diagram->variant, diagram->notation, points[j]);

			pdn_putf(out, "%c%s", j == 0 ? ' ' : '-', name.text);
			width += 1 + strlen(name.text);
		}
	}
	if (width > 0)
		pdn_put_string(out, ".\n");
}

/* Writes a number whose last digit is at spot. */
static void mark_number(struct spot *spot, unsigned number, unsigned ink)
{
	for (; number > 0; number /= 10)
		mark(spot--, '0' + number % 10, ink);
}

static void draw_frame(struct canvas *canvas)
{
	const int width = board_width(canvas);
	const int height = board_height(canvas);

	for (int y = -1; y <= height; y++) {
		const bool edge = y < 0 || y == height;

		for (int x = 0; edge && x < width; x++)
			mark(spot_at(canvas, x, y), '-', OWN_COLOUR);
		mark(spot_at(canvas, -1, y), edge ? '+' : '|', OWN_COLOUR);
		mark(spot_at(canvas, width, y), edge ? '+' : '|', OWN_COLOUR);
	}
}

static uint8_t paper_of(const struct pdn_board *board, unsigned point)
{
	if (point == PDN_NO_POINT)
		return LIGHT;
	if (pdn_bits_has(board->rim, point))
		return pdn_bits_has(board->dark, point) ? DARK_RIM : LIGHT_RIM;
	return pdn_bits_has(board->dark, point) ? DARK : LIGHT;
}

static void draw_ground(struct canvas *canvas)
{
	const struct pdn_scene *const scene = &canvas->scene;

	for (int y = 0; y < board_height(canvas); y++) {
		for (int x = 0; x < board_width(canvas); x++) {
			const unsigned point = pdn_scene_point(scene, x / canvas->cell, y);

			spot_at(canvas, x, y)->paper =
				scene->on_lines ? LIGHT : paper_of(scene->board, point);
		}
	}
	if (scene->on_lines)
		draw_lines(canvas);
	else
		draw_frame(canvas);
}

static unsigned empty_sign(const struct canvas *canvas, unsigned point)
{
	const struct pdn_board *const board = canvas->scene.board;

	if (pdn_bits_has(board->marked, point))
		return '+';
	if (!pdn_bits_any(board->dark))
		return '.';
	if (canvas->colour)
		return ' ';
	if (pdn_bits_has(board->rim, point))
		return ':';
	return pdn_bits_has(board->dark, point) ? '.' : ' ';
}

static unsigned ink_of(const struct canvas *canvas, unsigned side)
{
	static const uint8_t inks[2][PDN_HUES] = {{231, 160, 120}, {16, 52, 22}};

	return inks[side][pdn_scene_hue(&canvas->scene, side)];
}

/* Whether a piece takes two characters: the second is what it carries, or else its owner. */
static bool is_wide(const struct pdn_piece_kind *kind)
{
	return kind->carries_enemy || kind->shape == PDN_BARE_CROWN;
}

static bool has_wide_pieces(const struct pdn_variant *variant)
{
	for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
		if (pdn_has_piece(variant, piece) && is_wide(pdn_kind_of(piece)))
			return true;
	return false;
}

/* The letter of a piece on a board without colour. */
static char letter_of(enum pdn_shape shape, unsigned side)
{
	static const char letters[PDN_SHAPES][2] = {[PDN_DISC] = {'w', 'b'},
						    [PDN_CROWNED_DISC] = {'W', 'B'},
						    [PDN_BARE_CROWN] = {'^', '^'},
						    [PDN_HARE] = {'w', 'b'}};

	return letters[shape][side];
}

static void draw_shape(const struct canvas *canvas, struct spot *spot, enum pdn_shape shape,
		       unsigned side)
{
	static const uint16_t symbols[PDN_SHAPES] = {[PDN_DISC] = 0x25CF,
						     [PDN_CROWNED_DISC] = 0x265B,
						     [PDN_BARE_CROWN] = 0x2655,
						     [PDN_HARE] = 0x25CF};

	mark(spot, canvas->colour ? symbols[shape] : (unsigned char)letter_of(shape, side),
	     ink_of(canvas, side));
}

static void draw_piece(struct canvas *canvas, unsigned point)
{
	const struct pdn_figure piece = pdn_figure_at(canvas->scene.diagram->variant,
						      canvas->scene.diagram->position, point);
	struct spot *const spot = spot_of(canvas, point);

	draw_shape(canvas, spot, piece.kind->shape, piece.side);
	if (piece.kind->carries_enemy)
		draw_shape(canvas, spot + 1, PDN_DISC, pdn_opponent(piece.side));
	else if (is_wide(piece.kind) && !canvas->colour)
		draw_shape(canvas, spot + 1, PDN_DISC, piece.side);
}

static void draw_points(struct canvas *canvas)
{
	const struct pdn_scene *const scene = &canvas->scene;

	for (struct pdn_bits rest = scene->board->points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		if (pdn_bits_has(pdn_occupied(scene->diagram->position), point))
			draw_piece(canvas, point);
		else if (pdn_bits_has(scene->taken, point))
			mark(spot_of(canvas, point), 'x', ALARM);
		else
			mark(spot_of(canvas, point), empty_sign(canvas, point), FAINT);
	}
}

/* Brackets the points of the last move: round ones on its way, square ones at its end. */
static void draw_route(struct canvas *canvas)
{
	const struct pdn_path *const route = &canvas->scene.route;
	const struct pdn_position *const position = canvas->scene.diagram->position;

	for (unsigned i = 0; i < route->count; i++) {
		const bool last = i + 1 == route->count;
		const bool wide = pdn_bits_has(pdn_occupied(position), route->point[i]) &&
				  is_wide(pdn_figure_at(canvas->scene.diagram->variant, position,
							route->point[i])
						  .kind);
		struct spot *const spot = spot_of(canvas, route->point[i]);

		mark(spot - 1, last ? '[' : '(', ALARM);
		mark(spot + 1 + wide, last ? ']' : ')', ALARM);
		for (int x = -1; x < canvas->cell - 1 - canvas->scene.on_lines; x++)
			spot[x].paper = ON_ROUTE;
	}
}

static void draw_coordinates(struct canvas *canvas)
{
	const struct pdn_scene *const scene = &canvas->scene;
	const int below = board_height(canvas) + !scene->on_lines;

	for (int row = 0; row < scene->rows; row++)
		mark_number(spot_at(canvas, -3 + scene->on_lines, row * canvas->pitch),
			    pdn_scene_rank(scene, row), OWN_COLOUR);
	for (int column = 0; column < scene->columns; column++)
		mark(spot_at(canvas, column * canvas->cell + 1, below),
		     (unsigned char)pdn_scene_file(scene, column), OWN_COLOUR);
}

/* A second board, to the right of the first, that holds the numbers. */
static void draw_key(struct canvas *canvas)
{
	const struct pdn_board *const board = canvas->scene.board;

	canvas->left += board_width(canvas) + MARGIN;
	canvas->cell = canvas->scene.on_lines ? CELL_MAX : 3;
	draw_ground(canvas);
	for (struct pdn_bits rest = board->points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		mark_number(spot_of(canvas, point), board->square[PDN_NUMERIC][point], BLACK);
	}
}

/* Appends the board with its pieces, the last move and the names of its points. */
static void put_canvas(struct pdn_buffer *out, const struct pdn_scene *scene, bool colour)
{
	const bool wide = scene->on_lines || has_wide_pieces(scene->diagram->variant);
	const bool numeric = scene->diagram->notation == PDN_NUMERIC;
	struct canvas canvas = {.scene = *scene,
				.colour = colour,
				.cell = wide ? CELL_MAX : 3,
				.pitch = scene->on_lines ? LINES_DOWN : 1,
				.left = numeric ? 1 : MARGIN};

	draw_ground(&canvas);
	draw_points(&canvas);
	draw_route(&canvas);
	if (numeric)
		draw_key(&canvas);
	else
		draw_coordinates(&canvas);
	/* Squares have a frame above and below them, and files have a line for their letters. */
	const int end = board_height(&canvas) + 1 + !scene->on_lines + !numeric;

	for (int y = scene->on_lines; y < end; y++)
		put_spots(out, canvas.spot[y], CANVAS_WIDTH, colour);
	put_lines_left_out(out, &canvas);
}

static bool is_on_board(const struct pdn_diagram *diagram, const struct pdn_piece_kind *kind)
{
	for (struct pdn_bits rest = pdn_occupied(diagram->position); pdn_bits_any(rest);)
		if (pdn_figure_at(diagram->variant, diagram->position, pdn_bits_pop(&rest)).kind ==
		    kind)
			return true;
	return false;
}

static void put_legend_entry(struct pdn_buffer *out, const struct pdn_piece_kind *kind)
{
	pdn_putf(out, "; %c", letter_of(kind->shape, PDN_WHITE));
	if (kind->carries_enemy)
		pdn_putf(out, "%c, %c%c", letter_of(PDN_DISC, PDN_BLACK),
			 letter_of(kind->shape, PDN_BLACK), letter_of(PDN_DISC, PDN_WHITE));
	pdn_putf(out, ": %s", kind->description);
}

/* Appends a line that explains a board without colour, unless its letters explain themselves. */
static void put_legend(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	const struct pdn_variant *const variant = diagram->variant;
	const struct pdn_piece_kind *kinds[PDN_PIECES];
	const bool goals = variant->board.line_count > 0 &&
			   pdn_bits_any(pdn_bits_minus(variant->board.marked,
						       pdn_occupied(diagram->position)));
	size_t unusual = 0;

	for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
		if (is_wide(pdn_kind_of(piece)) && is_on_board(diagram, pdn_kind_of(piece)))
			kinds[unusual++] = pdn_kind_of(piece);
	if (unusual == 0 && !goals && strcmp(variant->side_name[PDN_WHITE], "White") == 0 &&
	    !pdn_words_differ(variant))
		return;
	for (unsigned side = 0; side < 2; side++) {
		pdn_put_string(out, side == PDN_WHITE ? "w: " : "; b: ");
		pdn_put_side_and_piece(out, variant, side);
	}
	for (size_t i = 0; i < unusual; i++)
		put_legend_entry(out, kinds[i]);
	pdn_put_string(out, goals ? "; +: a goal.\n" : ".\n");
}

static void put_hands(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	const struct pdn_variant *const variant = scene->diagram->variant;
	const uint8_t *const hand = scene->diagram->position->hand;
	const unsigned side = hand[PDN_WHITE] > 0 ? PDN_WHITE : PDN_BLACK;

	if (pdn_scene_shows_hand(scene, pdn_opponent(side)))
		pdn_putf(out, "In hand: %s %u, %s %u.\n", variant->side_name[PDN_WHITE],
			 hand[PDN_WHITE], variant->side_name[PDN_BLACK], hand[PDN_BLACK]);
	else
		pdn_putf(out, "In hand: %u for %s.\n", hand[side], variant->side_name[side]);
}

static void put_state(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	if (pdn_has_men_in_hand(scene->diagram->position))
		put_hands(out, scene);
	if (scene->shows_move) {
		pdn_put_last_move(out, scene);
		pdn_put_string(out, scene->diagram->over ? ".\n" : ". ");
	}
	if (scene->diagram->over)
		return;
	pdn_put_turn(out, scene);
	pdn_put_string(out, ".\n");
}

void pdn_put_board(struct pdn_buffer *out, const struct pdn_diagram *diagram, bool colour)
{
	const struct pdn_scene scene = pdn_scene_of(diagram);

	if (diagram->caption.length > 0) {
		pdn_put_printable(out, diagram->caption, "");
		pdn_put_char(out, '\n');
	}
	put_canvas(out, &scene, colour);
	if (!colour)
		put_legend(out, diagram);
	put_state(out, &scene);
}
