/*
 * The hot path, for boards within 64 bits: a few shifts show which pieces can capture, and a
 * plain move or a run of short jumps is then tested directly, without a list of moves.
 */
#include "rules/families/draughts/quick.h"

/* A longer run of jumps is left to the full search, which bounds its own work. */
enum { RUN_MAX = 6 };

/* What the side to move sees. */
struct view {
	uint64_t men;
	uint64_t kings;
	uint64_t prey;
	uint64_t men_prey;
	uint64_t empty;
};

static inline uint64_t bit(unsigned point)
{
	return UINT64_C(1) << point;
}

static inline struct view view_of(const struct pdn_variant *variant,
				  const struct pdn_position *position)
{
	const uint64_t own = position->side[position->turn].low;
	const uint64_t prey = position->side[position->turn ^ 1].low;
	const uint64_t kings = position->kings.low;

	return (struct view){own & ~kings, own & kings, prey,
			     variant->rules.draughts.men_take_kings ? prey : prey & ~kings,
			     ~(own | prey)};
}

/* The men that can jump along one pair of opposite directions. */
static inline uint64_t men_along(const struct pdn_draughts_settings *rules, const struct view *view,
				 unsigned side, size_t pair)
{
	const unsigned shift = rules->shift[pair];
	const uint64_t prey = view->men_prey & rules->between[pair];

	return ((prey & view->empty >> shift) >> shift & rules->man_jumps[side][2 * pair]) |
	       ((prey & view->empty << shift) << shift & rules->man_jumps[side][2 * pair + 1]);
}

static inline uint64_t kings_along(const struct pdn_draughts_settings *rules,
				   const struct view *view, size_t pair)
{
	const unsigned shift = rules->shift[pair];
	const uint64_t prey = view->prey & rules->between[pair];
	uint64_t below = (prey & view->empty >> shift) >> shift;
	uint64_t above = (prey & view->empty << shift) << shift;

	if (rules->kings_fly) {
		/* Slides back over empty points by one, two, four and eight steps at a time. */
		uint64_t open_down = view->empty & rules->between[pair];
		uint64_t open_up = open_down;

		for (unsigned far = shift; far < 64 && far <= 8 * shift; far *= 2) {
			below |= (below & open_down) >> far;
			above |= (above & open_up) << far;
			open_down &= open_down << far;
			open_up &= open_up >> far;
		}
	}
	return below | above;
}

static inline __attribute__((always_inline)) uint64_t
jumpers(const struct pdn_draughts_settings *rules, const struct view *view, unsigned side)
{
	const size_t pair = rules->capture_lines == PDN_LINES_ORTHOGONAL ? 2 : 0;
	uint64_t men = men_along(rules, view, side, pair) | men_along(rules, view, side, pair + 1);
	uint64_t kings = 0;

	if (view->kings != 0)
		kings = kings_along(rules, view, pair) | kings_along(rules, view, pair + 1);
	if (rules->capture_lines == PDN_LINES_BOTH) {
		men |= men_along(rules, view, side, 2) | men_along(rules, view, side, 3);
		kings |= kings_along(rules, view, 2) | kings_along(rules, view, 3);
	}
	return (men & view->men) | (kings & view->kings);
}

uint64_t pdn_draughts_jumpers(const struct pdn_variant *variant,
			      const struct pdn_position *position)
{
	const struct view view = view_of(variant, position);

	return jumpers(&variant->rules.draughts, &view, position->turn);
}

static bool king_reaches(const struct pdn_variant *variant, uint64_t empty, unsigned from,
			 unsigned to)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned first = rules->moves_orthogonally ? PDN_NORTH : PDN_NORTH_EAST;
	uint64_t way = 0;

	/* Only the line through both points has squares that each of them sees from its side. */
	for (unsigned d = first; d < first + 4; d++)
		way |= rules->ray[from][d] & (rules->ray[to][d ^ 1] | bit(to));
	return (way & bit(to)) != 0 && (way & ~empty) == 0 && (rules->kings_fly || way == bit(to));
}

static inline void move_piece(struct pdn_position *position, const struct view *view,
			      const struct pdn_move *move)
{
	const uint64_t from = bit(move->from);
	const uint64_t to = bit(move->to);
	const bool king = (view->kings & from) != 0 || (move->flags & PDN_MOVE_CROWNS) != 0;
	const unsigned side = position->turn;

	position->side[side].low = ((view->men | view->kings) & ~from) | to;
	position->side[side ^ 1].low = view->prey & ~move->taken.low;
	position->kings.low = (position->kings.low & ~from & ~move->taken.low) | (king ? to : 0);
	position->turn = (uint8_t)(side ^ 1);
}

static inline bool step(const struct pdn_variant *variant, const struct view *view, unsigned side,
			struct pdn_move *move)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const uint64_t to = bit(move->to);

	if (view->men & bit(move->from)) {
		if (rules->far_row[side].low & to)
			move->flags = PDN_MOVE_CROWNS;
		else if (variant->board.y[move->from] == variant->board.y[move->to])
			move->flags = PDN_MOVE_REVERSIBLE;
		return (rules->man_steps[side][move->from] & view->empty & to) != 0;
	}
	move->flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
	return (view->kings & bit(move->from)) != 0 &&
	       king_reaches(variant, view->empty, move->from, move->to);
}

/* A search of the runs of short jumps that the side to move has. */
struct chase {
	const uint64_t *victims;
	uint64_t empty;
	uint64_t stops; /* where crowning might change a run */
	unsigned to;	/* where the wanted run ends, while the piece that makes it is chased */
	unsigned runs;
	unsigned longest;
	unsigned length; /* of the longest run that ends there */
	uint64_t left;	 /* the prey that it leaves */
	bool doubtful;	 /* the full search must decide */
	bool rivalled;	 /* a run that takes other pieces ends there too */
};

static inline void end_run(struct chase *chase, unsigned point, uint64_t prey, unsigned length)
{
	chase->runs++;
	if (length > chase->longest)
		chase->longest = length;
	if (point != chase->to)
		return;
	chase->rivalled |= chase->length != 0 && chase->left != prey;
	if (length > chase->length) {
		chase->length = length;
		chase->left = prey;
	}
}

static void run_on(struct chase *chase, unsigned point, uint64_t prey, unsigned length)
{
	bool jumped = false;

	for (uint64_t rest = chase->victims[point] & prey; rest != 0; rest &= rest - 1) {
		const unsigned victim = (unsigned)__builtin_ctzll(rest);
		const unsigned landing = 2 * victim - point;
		const uint64_t left = prey & ~bit(victim);

		if (!(chase->empty & bit(landing)))
			continue;
		jumped = true;
		chase->doubtful |= (chase->stops & bit(landing)) != 0 || length == RUN_MAX;
		if (chase->doubtful || (chase->victims[landing] & left) == 0)
			end_run(chase, landing, left, length + 1);
		else
			run_on(chase, landing, left, length + 1);
	}
	if (!jumped)
		end_run(chase, point, prey, length);
}

static inline void chase_from(struct chase *chase, const struct pdn_draughts_settings *rules,
			      const struct view *view, unsigned side, unsigned from)
{
	const bool king = view->kings & bit(from);
	const bool crowning_matters =
		rules->crowning == PDN_CROWN_AT_ONCE ||
		(rules->crowning == PDN_CROWN_AND_STOP &&
		 (rules->men_capture_backwards || rules->capture_lines != PDN_LINES_DIAGONAL));

	chase->victims = rules->victims[king ? PDN_FOR_KINGS : side];
	chase->empty = view->empty | bit(from);
	chase->stops = !king && crowning_matters ? rules->far_row[side].low : 0;
	run_on(chase, from, king ? view->prey : view->men_prey, 0);
}

/* A capture by short jumps, where its two ends and at most the number taken decide the matter. */
static inline bool jump(const struct pdn_variant *variant, const struct view *view, unsigned side,
			struct pdn_move *move)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const uint64_t from = bit(move->from);
	const uint64_t rivals = rules->precedence[0] != 0 ? jumpers(rules, view, side) & ~from : 0;
	const bool counts_only =
		rules->precedence[0] == PDN_MOST_PIECES && rules->precedence[1] == 0;
	struct chase chase = {.to = move->to};

	if (!((view->men | view->kings) & from) ||
	    (rules->kings_fly && ((from | rivals) & view->kings)) || (rivals != 0 && !counts_only))
		return false;
	chase_from(&chase, rules, view, side, move->from);
	chase.to = PDN_NO_POINT;
	for (uint64_t rest = rivals; rest != 0; rest &= rest - 1)
		chase_from(&chase, rules, view, side, (unsigned)__builtin_ctzll(rest));
	move->taken.low = (view->kings & from ? view->prey : view->men_prey) & ~chase.left;
	if (view->men & from && rules->far_row[side].low & bit(move->to))
		move->flags = PDN_MOVE_CROWNS;
	return chase.length != 0 && !chase.doubtful && !chase.rivalled &&
	       (rules->precedence[0] == 0 ||
		(counts_only ? chase.length == chase.longest : chase.runs == 1));
}

bool pdn_draughts_play_quickly(const struct pdn_variant *variant, struct pdn_position *position,
			       unsigned from, unsigned to, bool captures, struct pdn_move *move)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	if (!rules->fits_64_bits ||
	    (position->kings.low != 0 && (rules->crowning_wins || rules->king_move_limit != 0)))
		return false;

	const struct view view = view_of(variant, position);

	*move = pdn_plain_move(from, to, 0);
	if (captures ? !jump(variant, &view, position->turn, move)
		     : jumpers(rules, &view, position->turn) != 0 ||
			       !step(variant, &view, position->turn, move))
		return false;
	move_piece(position, &view, move);
	return true;
}
