/* The board on a terminal: drawn on a canvas of characters, and then written row by row. */
#include "base/utf8.h"
#include "draw/scene.h"

enum {
	MARGIN = 4, /* for the ranks and the frame */
	CELL_MAX = 4,
	CANVAS_WIDTH = 2 * (PDN_SIZE_MAX * CELL_MAX + MARGIN + 1),
	CANVAS_HEIGHT = 2 * PDN_SIZE_MAX + 1,
};

/* Among a terminal's 256 colours. Zero stands for its own. */
enum {
	OWN_COLOUR = 0,
	LIGHT = 180,
	DARK = 137,
	LIGHT_RIM = 250,
	DARK_RIM = 245,
	TRODDEN = 143,
	FAINT = 94,
	ALARM = 88,
};

struct spot {
	uint16_t character; /* zero for a blank */
	uint8_t ink;
	uint8_t paper;
};

struct canvas {
	struct pdn_scene scene;
	bool colour;
	int cell;  /* the characters from one column to the next */
	int pitch; /* the lines from one row to the next */
	int left;  /* of the board that is being drawn */
	struct spot spot[CANVAS_HEIGHT][CANVAS_WIDTH];
};

static int board_width(const struct canvas *canvas)
{
	return canvas->scene.board->width * canvas->cell - canvas->scene.on_lines;
}

static int board_height(const struct canvas *canvas)
{
	return (canvas->scene.board->height - 1) * canvas->pitch + 1;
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

/* Ends at the spot. */
static void mark_number(struct spot *spot, unsigned number, unsigned ink)
{
	mark(spot, '0' + number % 10, ink);
	if (number >= 10)
		mark(spot - 1, '0' + number / 10, ink);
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

static void draw_line(struct canvas *canvas, unsigned from, unsigned to)
{
	const struct pdn_scene *const scene = &canvas->scene;
	const int x = pdn_scene_column(scene, from) * canvas->cell + 1;
	const int y = pdn_scene_row(scene, from) * canvas->pitch;
	const int across = pdn_scene_column(scene, to) * canvas->cell + 1 - x;
	const int down = pdn_scene_row(scene, to) * canvas->pitch - y;
	const int length = down != 0 ? down : across;
	const int steps = length < 0 ? -length : length;
	const unsigned slant = (across > 0) == (down > 0) ? '\\' : '/';
	const unsigned straight = down == 0 ? '-' : '|';

	for (int i = 0; i < steps; i++)
		mark(spot_at(canvas, x + across * i / steps, y + down * i / steps),
		     across != 0 && down != 0 ? slant : straight, FAINT);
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
	for (size_t i = 0; i < scene->board->line_count; i++)
		draw_line(canvas, scene->board->line[i][0], scene->board->line[i][1]);
	if (!scene->on_lines)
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

static void draw_piece(struct canvas *canvas, unsigned point)
{
	static const uint16_t shapes[PDN_PIECES] = {0x25CF, 0x265B, 0x2655, 0x265B};
	static const uint16_t letters[2][PDN_PIECES] = {{'w', 'W', '^', 'W'}, {'b', 'B', '^', 'B'}};
	const struct pdn_position *const position = canvas->scene.diagram->position;
	const enum pdn_piece piece = pdn_piece_at(position, point);
	const unsigned side = pdn_side_at(position, point);
	const unsigned other = pdn_opponent(side);
	struct spot *const spot = spot_of(canvas, point);

	mark(spot, canvas->colour ? shapes[piece] : letters[side][piece], ink_of(canvas, side));
	if (piece == PDN_RIDDEN_KING)
		mark(spot + 1, canvas->colour ? shapes[PDN_MAN] : letters[other][PDN_MAN],
		     ink_of(canvas, other));
	else if (piece == PDN_LOOSE_CROWN_PIECE && !canvas->colour)
		mark(spot + 1, letters[side][PDN_MAN], OWN_COLOUR);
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

	for (unsigned i = 0; i < route->count; i++) {
		const bool last = i + 1 == route->count;
		const bool wide =
			pdn_bits_has(canvas->scene.diagram->position->special, route->point[i]);
		struct spot *const spot = spot_of(canvas, route->point[i]);

		mark(spot - 1, last ? '[' : '(', ALARM);
		mark(spot + 1 + wide, last ? ']' : ')', ALARM);
		for (int x = -1; x < canvas->cell - 1 - canvas->scene.on_lines; x++)
			spot[x].paper = TRODDEN;
	}
}

static void draw_coordinates(struct canvas *canvas)
{
	const struct pdn_scene *const scene = &canvas->scene;
	const int below = board_height(canvas) + !scene->on_lines;

	for (int row = 0; row < scene->board->height; row++)
		mark_number(spot_at(canvas, -3 + scene->on_lines, row * canvas->pitch),
			    pdn_scene_rank(scene, row), OWN_COLOUR);
	for (int column = 0; column < scene->board->width; column++)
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

		mark_number(spot_of(canvas, point), board->square[PDN_NUMERIC][point], 16);
	}
}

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

/* Writes nothing for a blank row. */
static void put_row(struct pdn_buffer *out, const struct spot *row, bool colour)
{
	struct spot last = {0};
	size_t length = CANVAS_WIDTH;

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
	pdn_put_repeated(out, '\n', length > 0);
}

/* Explains the letters that do not explain themselves. */
static void put_legend(struct pdn_buffer *out, const struct pdn_diagram *diagram)
{
	const struct pdn_variant *const variant = diagram->variant;
	const struct pdn_position *const position = diagram->position;

	if (strcmp(variant->side_name[PDN_WHITE], "White") == 0 && !pdn_bits_any(position->special))
		return;
	pdn_putf(out, "w: %s; b: %s", variant->side_name[PDN_WHITE], variant->side_name[PDN_BLACK]);
	if (!pdn_bits_within(position->special, position->kings))
		pdn_put_string(out, "; ^: a loose crown");
	if (pdn_bits_any(pdn_bits_and(position->special, position->kings)))
		pdn_put_string(out, "; Wb, Bw: a leader and its rider");
	pdn_put_string(out, ".\n");
}

static void put_state(struct pdn_buffer *out, const struct pdn_scene *scene)
{
	const struct pdn_variant *const variant = scene->diagram->variant;
	const struct pdn_position *const position = scene->diagram->position;

	if (pdn_any_in_hand(position))
		pdn_putf(out, "In hand: %s %u, %s %u.\n", variant->side_name[PDN_WHITE],
			 position->hand[PDN_WHITE], variant->side_name[PDN_BLACK],
			 position->hand[PDN_BLACK]);
	if (scene->diagram->move != NULL) {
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
	const bool wide = scene.on_lines || diagram->variant->piece_kinds >> PDN_LOOSE_CROWN_PIECE;
	const bool numeric = diagram->notation == PDN_NUMERIC;
	struct canvas canvas = {.scene = scene,
				.colour = colour,
				.cell = wide ? CELL_MAX : 3,
				.pitch = scene.on_lines ? 2 : 1,
				.left = numeric ? 1 : MARGIN};

	draw_ground(&canvas);
	draw_points(&canvas);
	draw_route(&canvas);
	if (numeric)
		draw_key(&canvas);
	else
		draw_coordinates(&canvas);
	if (diagram->caption.length > 0) {
		pdn_put_printable(out, diagram->caption, "");
		pdn_put_char(out, '\n');
	}
	for (size_t y = 0; y < CANVAS_HEIGHT; y++)
		put_row(out, canvas.spot[y], colour);
	if (!colour)
		put_legend(out, diagram);
	put_state(out, &scene);
}
