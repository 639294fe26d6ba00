/*
 * Finds the captures of draughts by a depth-first search that goes from point to point through the
 * board's table of neighbours, and calls back with each finished route.
 *
 * It works on a board of any size, and it keeps the landing points. So it lists the moves on boards
 * that do not fit 64 bits, and on every board it finds the route of a move, compares a written
 * route with a move, and counts routes. word_moves.c is faster, but keeps no routes. A composed
 * position can have billions of routes, so a search has a budget of jumps.
 */
#include "rules/families/draughts/capture.h"

#include "rules/families/draughts/bitboard.h"

void pdn_route_search_init(struct pdn_route_search *search, const struct pdn_variant *variant,
			   const struct pdn_position *position,
			   void (*found)(struct pdn_route_search *search), void *context)
{
	search->variant = variant;
	search->position = position;
	search->found = found;
	search->context = context;
	search->prey = position->side[pdn_opponent(position->turn)];
	search->unfinished_too = false;
	search->budget = PDN_JUMPS_MAX;
}

static bool is_free(const struct pdn_route_search *search, unsigned point)
{
	return point != PDN_NO_POINT && !pdn_bits_has(search->blockers, point);
}

/* The piece that can be jumped from a point in a direction, or PDN_NO_POINT. */
static unsigned victim_of(const struct pdn_route_search *search, unsigned from, unsigned direction,
			  bool king)
{
	const struct pdn_draughts_settings *const rules = &search->variant->rules.draughts;
	const struct pdn_board *const board = &search->variant->board;
	unsigned point = board->next[from][direction];

	while (king && rules->kings_fly && is_free(search, point))
		point = board->next[point][direction];
	if (point == PDN_NO_POINT ||
	    !pdn_bits_has(pdn_bits_minus(search->prey, search->route.taken), point) ||
	    !is_free(search, board->next[point][direction]))
		return PDN_NO_POINT;
	if (!king && !rules->men_take_kings && pdn_bits_has(search->position->kings, point))
		return PDN_NO_POINT;
	return point;
}

static void report(struct pdn_route_search *search, unsigned end, bool king)
{
	struct pdn_route *const route = &search->route;
	const struct pdn_bits far_row =
		search->variant->rules.draughts.far_row[search->position->turn];

	route->path.point[route->path.count - 1] = (uint8_t)end;
	route->crowns = !route->tally.by_king && (king || pdn_bits_has(far_row, end));
	search->found(search);
}

static bool go_on(struct pdn_route_search *search, unsigned from, unsigned barred, bool king);

/* Jumps on from each landing point. A piece may stop only if it can go on from none of them. */
static void land(struct pdn_route_search *search, unsigned victim, unsigned direction, bool king)
{
	const struct pdn_draughts_settings *const rules = &search->variant->rules.draughts;
	const struct pdn_board *const board = &search->variant->board;
	const unsigned first = board->next[victim][direction];
	const unsigned barred = rules->may_turn_back ? 0 : 1U << (direction ^ 1);
	const bool arrives = !king && pdn_bits_has(rules->far_row[search->position->turn], first);
	bool far = king && rules->kings_fly && rules->king_landing != PDN_LAND_DIRECTLY;
	bool went_on = false;
	unsigned point = first;

	king |= arrives && rules->crowning == PDN_CROWN_AT_ONCE;
	if (!arrives || rules->crowning != PDN_CROWN_AND_STOP) {
		do {
			search->route.path.point[search->route.path.count - 1] = (uint8_t)point;
			went_on |= go_on(search, point, barred, king);
			point = board->next[point][direction];
		} while (far && is_free(search, point));
	}
	if (went_on && !search->unfinished_too)
		return;
	if (rules->king_landing == PDN_LAND_BEHIND_LAST_KING &&
	    pdn_bits_has(search->position->kings, victim))
		far = false;
	point = first;
	do {
		report(search, point, king);
		point = board->next[point][direction];
	} while (far && is_free(search, point));
}

static void jump(struct pdn_route_search *search, unsigned victim, unsigned direction, bool king)
{
	struct pdn_route *const route = &search->route;
	const uint64_t order = pdn_bits_has(search->position->kings, victim)
				       ? UINT64_C(1) << (64 - route->path.count)
				       : 0;

	/* Unless they leave at once, jumped pieces stay until the move ends, and still block. */
	if (search->variant->rules.draughts.taken_leave_at_once)
		pdn_bits_remove(&search->blockers, victim);
	pdn_bits_add(&route->taken, victim);
	route->tally.king_order ^= order;
	route->tally.pieces++;
	route->path.count++;
	land(search, victim, direction, king);
	route->path.count--;
	route->tally.pieces--;
	route->tally.king_order ^= order;
	pdn_bits_remove(&route->taken, victim);
	pdn_bits_add(&search->blockers, victim);
}

/* Tries every jump from a point, and says if there was one. Recurses once for a piece taken. */
static bool go_on(struct pdn_route_search *search, unsigned from, unsigned barred, bool king)
{
	const uint8_t *const jumps = search->variant->rules.draughts.jumps;
	bool jumped = false;

	for (unsigned rest = jumps[king ? PDN_FOR_KINGS : search->position->turn] & ~barred;
	     rest != 0; rest &= rest - 1) {
		const unsigned direction = (unsigned)__builtin_ctz(rest);
		const unsigned victim = victim_of(search, from, direction, king);

		if (victim == PDN_NO_POINT)
			continue;
		jumped = true;
		if (search->route.path.count == PDN_PATH_MAX)
			search->budget = -1;
		if (search->budget < 0 || --search->budget < 0)
			break;
		jump(search, victim, direction, king);
	}
	return jumped;
}

void pdn_route_search_from(struct pdn_route_search *search, struct pdn_bits pieces)
{
	struct pdn_route *const route = &search->route;

	route->path.count = 1;
	route->path.captures = ~UINT64_C(1);
	route->taken = (struct pdn_bits){0, 0};
	while (pdn_bits_any(pieces)) {
		const uint8_t from = pdn_bits_pop(&pieces);

		search->blockers = pdn_bits_minus(pdn_occupied(search->position), pdn_bit(from));
		route->path.point[0] = from;
		route->tally =
			(struct pdn_tally){.by_king = pdn_bits_has(search->position->kings, from)};
		go_on(search, from, 0, route->tally.by_king);
	}
}

static void keep_if_best(struct pdn_route_search *search)
{
	struct pdn_ranking *const ranking = search->context;
	const struct pdn_route *const route = &search->route;
	struct pdn_move move = pdn_plain_move(route->path.point[0], pdn_path_end(&route->path),
					      route->crowns ? PDN_MOVE_CROWNS : 0);

	move.taken = route->taken;
	if (pdn_ranking_admits(ranking,
			       pdn_tally_rank(&search->variant->rules.draughts, route->tally),
			       &search->budget))
		pdn_moves_merge(ranking->moves, move);
}

/* The pieces that may be able to capture. */
static struct pdn_bits candidates(const struct pdn_variant *variant,
				  const struct pdn_position *position)
{
	if (!variant->rules.draughts.fits_64_bits)
		return position->side[position->turn];

	const struct pdn_view view = pdn_view_of(variant, position);

	return (struct pdn_bits){
		.low = pdn_jumpers(&variant->rules.draughts, &view, position->turn)};
}

void pdn_draughts_captures(const struct pdn_variant *variant, const struct pdn_position *position,
			   struct pdn_moves *moves)
{
	struct pdn_ranking ranking = {moves, 0};
	struct pdn_route_search search;

	pdn_moves_clear(moves);
	pdn_route_search_init(&search, variant, position, keep_if_best, &ranking);
	pdn_route_search_from(&search, position->side[position->turn]);
	pdn_ranking_close(&ranking, search.budget);
}

static void count_route(struct pdn_route_search *search)
{
	uint32_t *const count_and_enough = search->context;

	if (++count_and_enough[0] >= count_and_enough[1])
		search->budget = -1;
}

uint32_t pdn_draughts_count_routes(const struct pdn_variant *variant,
				   const struct pdn_position *position, uint32_t enough)
{
	uint32_t count_and_enough[] = {0, enough};
	struct pdn_route_search search;

	pdn_route_search_init(&search, variant, position, count_route, count_and_enough);
	pdn_route_search_from(&search, candidates(variant, position));
	return count_and_enough[0];
}

/* A search for the routes of one move. */
struct goal {
	const struct pdn_move *move;
	const struct pdn_path *written; /* to fit, or null to find the route of highest rank */
	enum pdn_fit fit;
	struct pdn_path *route;
	uint64_t rank;
};

static bool ranks_by_order(const struct pdn_variant *variant)
{
	return strchr((const char *)variant->rules.draughts.precedence, PDN_EARLIEST_KING) != NULL;
}

static void compare_with_goal(struct pdn_route_search *search)
{
	struct goal *const goal = search->context;
	const struct pdn_route *const route = &search->route;

	if (pdn_path_end(&route->path) != goal->move->to ||
	    !pdn_bits_equal(route->taken, goal->move->taken))
		return;

	const uint64_t rank = pdn_tally_rank(&search->variant->rules.draughts, route->tally) + 1;

	if (goal->written != NULL) {
		/* The routes of one move are equally long, so the first that fits will do. */
		if (goal->fit == PDN_FITS_NOT)
			goal->fit = pdn_path_fit(goal->written, &route->path);
		if (goal->fit != PDN_FITS_NOT)
			search->budget = -1;
	} else if (rank > goal->rank) {
		goal->rank = rank;
		*goal->route = route->path;
		if (!ranks_by_order(search->variant))
			search->budget = -1;
	}
}

static void seek_goal(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct goal *goal)
{
	struct pdn_route_search search;

	pdn_route_search_init(&search, variant, position, compare_with_goal, goal);
	search.prey = goal->move->taken;
	pdn_route_search_from(&search, pdn_bit(goal->move->from));
}

enum pdn_fit pdn_draughts_fit(const struct pdn_variant *variant,
			      const struct pdn_position *position, const struct pdn_move *move,
			      const struct pdn_path *path)
{
	struct goal goal = {.move = move, .written = path};

	seek_goal(variant, position, &goal);
	return goal.fit;
}

void pdn_draughts_route(const struct pdn_variant *variant, const struct pdn_position *position,
			const struct pdn_move *move, struct pdn_path *path)
{
	struct goal goal = {.move = move, .route = path};

	seek_goal(variant, position, &goal);
}
