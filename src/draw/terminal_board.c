#include "draw/terminal_board.h"

#include "draw/terminal_lines.h"
#include "draw/terminal_row.h"

enum {
	MARGIN = 4, /* for the ranks and the frame */
	CELL_MAX = PDN_LINES_ACROSS,
	CANVAS_WIDTH = 2 * (PDN_SIZE_MAX * CELL_MAX + MARGIN + 1),
	CANVAS_HEIGHT = PDN_LINES_DOWN * PDN_SIZE_MAX + 1,
};

/* Among a terminal's 256 colours. */
enum {
	LIGHT = 180,
	DARK = 137,
	LIGHT_RIM = 250,
	DARK_RIM = 245,
	ON_ROUTE = 143,
	FAINT = 94,
	ALARM = 88,
};

struct canvas {
	struct pdn_scene scene;
	bool colour;
	int cell;  /* the characters from one column to the next */
	int pitch; /* the lines from one row to the next */
	int left;  /* of the board that is being drawn */
	struct pdn_terminal_lines lines;
	struct pdn_spot spot[CANVAS_HEIGHT][CANVAS_WIDTH];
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
static struct pdn_spot *spot_at(struct canvas *canvas, int x, int y)
{
	return &canvas->spot[y + 1][canvas->left + x];
}

/* The middle of a point's cell, which has a spot on either side. */
static struct pdn_spot *spot_of(struct canvas *canvas, unsigned point)
{
	return spot_at(canvas, pdn_scene_column(&canvas->scene, point) * canvas->cell + 1,
		       pdn_scene_row(&canvas->scene, point) * canvas->pitch);
}

static void mark(struct pdn_spot *spot, unsigned character, unsigned ink)
{
	spot->character = (uint16_t)character;
	spot->ink = (uint8_t)ink;
}

/* Ends at the spot. */
static void mark_number(struct pdn_spot *spot, unsigned number, unsigned ink)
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
			mark(spot_at(canvas, x, y), '-', PDN_OWN_COLOUR);
		mark(spot_at(canvas, -1, y), edge ? '+' : '|', PDN_OWN_COLOUR);
		mark(spot_at(canvas, width, y), edge ? '+' : '|', PDN_OWN_COLOUR);
	}
}

static void draw_lines(struct canvas *canvas)
{
	for (int y = 0; y < board_height(canvas); y++)
		for (int x = 0; x + 1 < board_width(canvas); x++)
			if (canvas->lines.sign[y][x] != '\0')
				mark(spot_at(canvas, x + 1, y),
				     (unsigned char)canvas->lines.sign[y][x], FAINT);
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

/* Such a piece takes two characters: the second is what it carries, or else its owner. */
static bool is_wide(const struct pdn_piece_kind *kind)
{
	return kind->carries_enemy || kind->shape == PDN_BARE_CROWN;
}

static bool has_wide_pieces(const struct pdn_variant *variant)
{
	const struct pdn_piece_kind *kinds[PDN_PIECES];

	for (size_t i = pdn_variant_kinds(variant, kinds); i-- > 0;)
		if (is_wide(kinds[i]))
			return true;
	return false;
}

static char letter_of(enum pdn_shape shape, unsigned side)
{
	static const char letters[PDN_SHAPES][2] = {[PDN_DISC] = {'w', 'b'},
						    [PDN_CROWNED_DISC] = {'W', 'B'},
						    [PDN_BARE_CROWN] = {'^', '^'},
						    [PDN_HARE] = {'w', 'b'}};

	return letters[shape][side];
}

static void draw_shape(const struct canvas *canvas, struct pdn_spot *spot, enum pdn_shape shape,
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
	struct pdn_spot *const spot = spot_of(canvas, point);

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
		struct pdn_spot *const spot = spot_of(canvas, route->point[i]);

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
			    pdn_scene_rank(scene, row), PDN_OWN_COLOUR);
	for (int column = 0; column < scene->columns; column++)
		mark(spot_at(canvas, column * canvas->cell + 1, below),
		     (unsigned char)pdn_scene_file(scene, column), PDN_OWN_COLOUR);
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

		mark_number(spot_of(canvas, point), board->square[PDN_NUMERIC][point], 16);
	}
}

void pdn_put_terminal_board(struct pdn_buffer *out, const struct pdn_scene *scene, bool colour)
{
	const bool wide = scene->on_lines || has_wide_pieces(scene->diagram->variant);
	const bool numeric = scene->diagram->notation == PDN_NUMERIC;
	struct canvas canvas = {.scene = *scene,
				.colour = colour,
				.cell = wide ? CELL_MAX : 3,
				.pitch = scene->on_lines ? PDN_LINES_DOWN : 1,
				.left = numeric ? 1 : MARGIN};

	pdn_trace_lines(&canvas.lines, scene);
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
		pdn_put_spots(out, canvas.spot[y], CANVAS_WIDTH, colour);
	pdn_put_lines_left_out(out, &canvas.lines, scene);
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

void pdn_put_terminal_legend(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	const struct pdn_variant *const variant = diagram->variant;
	const struct pdn_piece_kind *kinds[PDN_PIECES];
	const size_t count = pdn_variant_kinds(variant, kinds);
	const bool goals = variant->board.line_count > 0 &&
			   pdn_bits_any(pdn_bits_minus(variant->board.marked,
						       pdn_occupied(diagram->position)));
	size_t unusual = 0;

	for (size_t i = 0; i < count; i++)
		if (is_wide(kinds[i]) && is_on_board(diagram, kinds[i]))
			kinds[unusual++] = kinds[i];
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
