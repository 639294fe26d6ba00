#include "pdz/model/spelling.h"

enum { ROUTE_TRIES = 256 };

/* A search for a likely way over the pieces that a move takes. It knows no rule of any game. */
struct route {
	const struct pdn_board *board;
	struct pdn_bits blockers;
	unsigned end;
	unsigned tries;
	struct pdz_stops stops;
};

void pdz_stops_of(const struct pdn_move *move, struct pdz_stops *stops)
{
	stops->count = 0;
	if (move->from != PDN_NO_POINT)
		stops->point[stops->count++] = move->from;
	if (move->via != PDN_NO_POINT)
		stops->point[stops->count++] = move->via;
	stops->point[stops->count++] = move->to;
	if ((move->flags & PDN_MOVE_REMOVES) && !pdn_move_only_removes(move))
		stops->point[stops->count++] = pdn_bits_first(move->taken);
}

/* The next point in a straight line, across any cells that are not points. */
static unsigned step(const struct pdn_board *board, unsigned point, const int8_t *way)
{
	int x = board->x[point] + way[0];
	int y = board->y[point] + way[1];

	for (; x >= 0 && y >= 0 && x < board->width && y < board->height; x += way[0], y += way[1])
		if (board->grid[y][x] != PDN_NO_POINT)
			return board->grid[y][x];
	return PDN_NO_POINT;
}

static bool is_free(const struct route *route, unsigned point)
{
	return point != PDN_NO_POINT && !pdn_bits_has(route->blockers, point);
}

/* Recurses once for each piece taken. */
static bool find_route(struct route *route, unsigned from, struct pdn_bits prey)
{
	static const int8_t ways[][2] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1},
					 {0, 1}, {1, 0},  {-1, 0}, {0, -1}};

	if (route->stops.count == PDZ_STOPS_MAX || ++route->tries > ROUTE_TRIES)
		return false;
	route->stops.point[route->stops.count++] = (uint8_t)from;
	if (!pdn_bits_any(prey) && from == route->end)
		return true;
	for (size_t i = 0; i < PDN_COUNT(ways) && pdn_bits_any(prey); i++) {
		unsigned victim = step(route->board, from, ways[i]);

		while (is_free(route, victim))
			victim = step(route->board, victim, ways[i]);
		if (victim == PDN_NO_POINT || !pdn_bits_has(prey, victim))
			continue;
		for (unsigned to = step(route->board, victim, ways[i]); is_free(route, to);
		     to = step(route->board, to, ways[i]))
			if (find_route(route, to, pdn_bits_minus(prey, pdn_bit(victim))))
				return true;
	}
	route->stops.count--;
	return false;
}

struct pdz_stops pdz_likely_route(const struct pdz_view *view, const struct pdn_move *move)
{
	struct route route = {.board = &view->grid->variant.board, .end = move->to};

	if (move->from != PDN_NO_POINT) {
		route.blockers = pdn_bits_minus(pdn_occupied(&view->position), pdn_bit(move->from));
		find_route(&route, move->from, move->taken);
	}
	return route.stops;
}

/* Codes each of count stops, against the likely route. */
static void code_stops(struct pdz_mixer *mixer, const struct pdz_view *view,
		       const struct pdn_move *move, const struct pdz_stops *wanted, unsigned count,
		       struct pdz_stops *stops)
{
	const struct pdz_grid *const grid = view->grid;
	const struct pdz_stops route = pdz_likely_route(view, move);
	const bool encoding = pdz_encoding(&mixer->coder);

	for (stops->count = 0; stops->count < count; stops->count++) {
		const unsigned i = stops->count;
		const unsigned guess = i + 1 < count && i < route.count ? route.point[i] : move->to;
		const unsigned point = encoding ? wanted->point[i] : guess;
		const struct pdz_question same = {
			PDZ_ASK_STOP,
			0,
			1,
			{(i > 0 && i + 1 < count) + 2U * (route.count == count)}};
		const struct pdz_question other = {
			PDZ_ASK_STOP, 1, 2, {4, 5U + grid->place[guess]}};
		unsigned place = grid->place[guess];

		if (!pdz_ask_bit(mixer, &same, point == guess))
			place = pdz_ask_byte(mixer, &other, grid->place[point]);
		mixer->coder.broken |= place >= grid->count;
		stops->point[i] = grid->point[place < grid->count ? place : 0];
	}
}

char *pdz_spell_stop(char *out, const struct pdn_board *board, char mark, unsigned point)
{
	const bool numeric = mark == PDZ_MARK_NUMBER || mark == PDZ_MARK_PADDED;
	const uint8_t square = board->square[numeric ? PDN_NUMERIC : PDN_ALGEBRAIC][point];

	if (mark == PDZ_MARK_PADDED && square < 10)
		*out++ = '0';

	char *const end = pdn_spell_square(out, square);

	if (mark == PDZ_MARK_UPPER)
		*out = (char)(*out - 'a' + 'A');
	if (mark == PDZ_MARK_NO_J && *out == 'j')
		*out = 'k';
	return end;
}

static void put_move(struct pdn_buffer *out, const struct pdn_board *board, struct pdn_text shape,
		     const struct pdz_stops *stops)
{
	const uint8_t *point = stops->point;

	if (!pdn_buffer_reserve(out, shape.length + (size_t)3 * PDZ_STOPS_MAX))
		return;

	char *at = out->data + out->length;

	for (size_t i = 0; i < shape.length; i++) {
		if (pdz_is_mark(shape.at[i]))
			at = pdz_spell_stop(at, board, shape.at[i], *point++);
		else
			*at++ = shape.at[i];
	}
	out->length = (size_t)(at - out->data);
}

static struct pdn_text code_shape(struct pdz_lexicon *lexicon, const struct pdz_view *view,
				  const struct pdn_move *move, unsigned ends, struct pdn_text shape)
{
	const bool narrow = view->grid->variant.board.square[PDN_NUMERIC][move->to] < 10;
	const uint32_t key = 8 * pdn_bits_count(move->taken) + ends;
	const struct pdz_question question = {PDZ_ASK_SHAPE, 0, 2, {key, 2 * key + narrow}};

	return pdz_word_text(lexicon, pdz_code_word(lexicon, key, &question, shape));
}

void pdz_code_spelling(struct pdz_lexicon *lexicon, const struct pdz_view *view,
		       const struct pdn_move *move, struct pdn_text shape,
		       const struct pdz_stops *stops, struct pdn_buffer *out)
{
	struct pdz_stops own = {0};
	unsigned marks = 0;

	pdz_stops_of(move, &own);
	shape = code_shape(lexicon, view, move, own.count, shape);
	for (size_t i = 0; i < shape.length; i++)
		marks += pdz_is_mark(shape.at[i]);
	if (marks == 0 || marks > PDZ_STOPS_MAX) {
		lexicon->mixer->coder.broken = true;
		return;
	}
	if (marks != own.count)
		code_stops(lexicon->mixer, view, move, stops, marks, &own);
	put_move(out, &view->grid->variant.board, shape, &own);
}
