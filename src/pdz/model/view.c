#include "pdz/model/view.h"

#include "pdz/model/effort.h"

/* Each offset stands for a neighbour and then the opposite one. */
static const int8_t chequered_offsets[PDZ_NEIGHBOURS / 2][2] = {{1, 1}, {-1, 1}, {0, 2}, {2, 0},
								{2, 2}, {-2, 2}, {1, 3}, {-1, 3}};
static const int8_t full_offsets[PDZ_NEIGHBOURS / 2][2] = {{1, 1}, {-1, 1}, {0, 1}, {1, 0},
							   {0, 2}, {2, 0},  {2, 2}, {-2, 2}};

static void link_place(struct pdz_grid *grid, unsigned place, const int8_t (*offsets)[2])
{
	const struct pdn_board *const board = &grid->variant.board;
	const unsigned point = grid->point[place];

	for (unsigned i = 0; i < PDZ_NEIGHBOURS; i++) {
		const int sign = i % 2 == 0 ? 1 : -1;

		grid->neighbour[place][i] =
			grid->place[pdn_board_at(board, board->x[point] + sign * offsets[i / 2][0],
						 board->y[point] + sign * offsets[i / 2][1])];
	}
}

void pdz_grid_init(struct pdz_grid *grid)
{
	const struct pdn_board *const board = &grid->variant.board;
	unsigned colours = 0;

	grid->count = 0;
	memset(grid->place, PDZ_NO_PLACE, sizeof grid->place);
	for (unsigned y = 0; y < board->height; y++) {
		for (unsigned x = 0; x < board->width; x++) {
			if (board->grid[y][x] == PDN_NO_POINT)
				continue;
			grid->place[board->grid[y][x]] = (uint8_t)grid->count;
			grid->point[grid->count++] = board->grid[y][x];
			colours |= 1U << (x + y) % 2;
		}
	}
	for (unsigned place = 0; place < grid->count; place++)
		link_place(grid, place, colours == 3 ? full_offsets : chequered_offsets);
}

unsigned pdz_content_at(const struct pdn_position *position, unsigned point)
{
	if (!pdn_bits_has(pdn_occupied(position), point))
		return 0;
	return 1U + pdn_bits_has(position->side[PDN_BLACK], point) +
	       2U * pdn_piece_at(position, point);
}

static uint64_t planes_of(unsigned content)
{
	if (content == 0)
		return 0;
	return UINT64_C(1) << (content % 2 == 0 ? PDZ_NEIGHBOURS : 0) |
	       (uint64_t)(content > 2) << 2 * PDZ_NEIGHBOURS;
}

/* A neighbour off the board counts as both White's and Black's. */
static void empty_board(struct pdz_view *view, const struct pdz_grid *grid)
{
	view->grid = grid;
	view->position = (struct pdn_position){0};
	view->hash = view->pieces[PDN_WHITE] = view->pieces[PDN_BLACK] = 0;
	for (unsigned place = 0; place < grid->count; place++) {
		view->content[place] = 0;
		view->pattern[place] = 0;
		for (unsigned i = 0; i < PDZ_NEIGHBOURS; i++)
			if (grid->neighbour[place][i] == PDZ_NO_PLACE)
				view->pattern[place] |= (planes_of(1) | planes_of(2)) << i;
	}
}

static uint32_t content_hash(unsigned place, unsigned content)
{
	return content == 0 ? 0 : pdz_hash2(place, content, 0);
}

static void set_content(struct pdz_view *view, unsigned place, unsigned content)
{
	const unsigned old = view->content[place];
	const uint8_t *const neighbour = view->grid->neighbour[place];
	uint64_t change = planes_of(old) ^ planes_of(content);

#pragma GCC unroll 8
	for (unsigned i = 0; i < PDZ_NEIGHBOURS; i += 2, change <<= 2) {
		view->pattern[neighbour[i]] ^= change << 1;
		view->pattern[neighbour[i + 1]] ^= change;
	}
	view->hash ^= content_hash(place, old) ^ content_hash(place, content);
	view->pieces[old % 2 == 0] -= old != 0;
	view->pieces[content % 2 == 0] += content != 0;
	view->content[place] = (uint8_t)content;
}

static struct pdn_bits differences(const struct pdn_position *a, const struct pdn_position *b)
{
	return (struct pdn_bits){
		(a->side[0].low ^ b->side[0].low) | (a->side[1].low ^ b->side[1].low) |
			(a->kings.low ^ b->kings.low) | (a->special.low ^ b->special.low),
		(a->side[0].high ^ b->side[0].high) | (a->side[1].high ^ b->side[1].high) |
			(a->kings.high ^ b->kings.high) | (a->special.high ^ b->special.high)};
}

/* Of two moves with the same stops, the later is the one that takes the first place in dispute. */
static bool takes_earlier(const struct pdz_view *view, uint16_t a, uint16_t b)
{
	for (unsigned place = 0; place < view->grid->count; place++) {
		const unsigned point = view->grid->point[place];
		const bool taken = pdn_bits_has(view->moves.move[a].taken, point);

		if (taken != pdn_bits_has(view->moves.move[b].taken, point))
			return taken;
	}
	return false;
}

static inline bool is_later(const struct pdz_view *view, uint64_t a, uint64_t b)
{
	return (a ^ b) >> 16 != 0 ? a > b : takes_earlier(view, (uint16_t)a, (uint16_t)b);
}

/* One pass of a Shell sort. */
static inline void sort_moves(struct pdz_view *view, unsigned gap)
{
	for (unsigned i = gap; i < view->count; i++) {
		const uint64_t key = view->order[i];
		unsigned at = i;

		for (; at >= gap && is_later(view, view->order[at - gap], key); at -= gap)
			view->order[at] = view->order[at - gap];
		view->order[at] = key;
	}
}

static void order_moves(struct pdz_view *view)
{
	const uint8_t *const place = view->grid->place;
	unsigned most_taken = 0;

	for (unsigned i = 0; i < view->count; i++) {
		const struct pdn_move *const move = &view->moves.move[i];

		view->order[i] = (uint64_t)place[move->from] << 32 |
				 (uint64_t)place[move->via] << 24 |
				 (uint64_t)place[move->to] << 16 | i;
		if (pdn_bits_any(move->taken) && pdn_bits_count(move->taken) > most_taken)
			most_taken = pdn_bits_count(move->taken);
	}
	view->effort += pdz_effort(&view->grid->variant, &view->position, view->count, most_taken);
	for (unsigned gap = view->count / 8; gap > 3; gap /= 3)
		sort_moves(view, gap);
	sort_moves(view, 1);
}

bool pdz_view_show(struct pdz_view *view, const struct pdz_grid *grid,
		   const struct pdn_position *position)
{
	if (view->grid != grid)
		empty_board(view, grid);
	for (struct pdn_bits rest = differences(&view->position, position); pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		set_content(view, grid->place[point], pdz_content_at(position, point));
	}
	view->position = *position;

	const bool listed = pdz_list_moves(&grid->variant, position, &view->moves);

	view->count = listed ? (unsigned)view->moves.count : 0;
	order_moves(view);
	return listed;
}
