/*
 * Lists the legal moves of draughts on a board within 64 bits, where a set of points is one word.
 *
 * Captures are found by a depth-first search. Flying kings go along tables of rays. Other pieces
 * make short jumps, called hops here, over a set of exposed pieces that is worked out once for each
 * piece. Jumps are tried in the order of capture.c and cost the same, because archives rely on the
 * order of the moves and on which positions fit the budget.
 *
 * Plain moves are listed by piece, then by direction, near points first. A step is written before
 * it is known to be possible, and kept by counting it: a branch there would often be mispredicted.
 */
#include "rules/families/draughts/bitboard.h"

#include "rules/families/draughts/precedence.h"

/* A search through the captures of one position. */
struct search {
	const struct pdn_draughts_settings *rules;
	struct pdn_ranking ranking;
	int32_t budget; /* negative once the search has been cut short */
	uint64_t kings;
	uint64_t prey;
	uint64_t far_row;

	/* Of the piece that captures. */
	unsigned from;
	bool by_king;
	uint64_t empty;		 /* including the point that it left */
	uint64_t promoting;	 /* where crowning ends or changes its run */
	const uint64_t *victims; /* its row of rules->victims */
	uint64_t exposed[PDN_DIRECTIONS / 2];
	uint64_t king_order[PDN_PATH_MAX]; /* for the tally, after each jump so far */
};

/* A capture as far as it has gone. */
struct run {
	uint64_t taken;
	unsigned length;
};

/* As pdn_moves_merge, but from the parts: to compare a move just built stalls the processor. */
static inline void merge(struct pdn_moves *moves, unsigned from, unsigned to, uint64_t taken,
			 unsigned flags)
{
	for (struct pdn_move *move = moves->move; move < moves->move + moves->count; move++) {
		if (move->taken.low == taken && move->from == from && move->to == to) {
			move->flags |= (uint8_t)flags;
			return;
		}
	}
	pdn_moves_add(
		moves,
		(struct pdn_move){
			{.low = taken}, (uint8_t)from, PDN_NO_POINT, (uint8_t)to, (uint8_t)flags});
}

static inline __attribute__((always_inline)) void report(struct search *search, struct run run,
							 unsigned end, bool king)
{
	const struct pdn_tally tally = {search->king_order[run.length], run.length,
					search->by_king};

	if (!pdn_ranking_admits(&search->ranking, pdn_tally_rank(search->rules, tally),
				&search->budget))
		return;

	const bool crowns = !search->by_king && (king || (search->far_row >> end & 1));

	merge(search->ranking.moves, search->from, end, run.taken, crowns ? PDN_MOVE_CROWNS : 0);
}

static inline bool pay_for_jump(struct search *search, struct run run)
{
	if (run.length + 1 == PDN_PATH_MAX)
		search->budget = -1;
	return search->budget >= 0 && --search->budget >= 0;
}

static inline struct run taking(struct search *search, struct run run, unsigned victim)
{
	search->king_order[run.length + 1] =
		search->king_order[run.length] | (search->kings >> victim & 1) << (63 - run.length);
	return (struct run){run.taken | pdn_word_bit(victim), run.length + 1};
}

/* Unless they leave at once, jumped pieces stay until the move ends, and still block. */
static inline uint64_t empty_after(const struct search *search, struct run run)
{
	return search->empty | (search->rules->taken_leave_at_once ? run.taken : 0);
}

/* The first of some points that lie in one direction. Even directions lead to higher points. */
static inline unsigned nearest(uint64_t points, unsigned direction)
{
	return (unsigned)(direction % 2 == 0 ? __builtin_ctzll(points)
					     : 63 - __builtin_clzll(points));
}

/* The empty points in a direction, as far as the first piece. */
static inline uint64_t open_way(const struct pdn_draughts_settings *rules, uint64_t empty,
				unsigned from, unsigned direction)
{
	const uint64_t ray = rules->ray[from][direction];

	if ((ray & ~empty) == 0)
		return ray;
	return ray & empty & ~rules->ray[nearest(ray & ~empty, direction)][direction];
}

static bool king_goes_on(struct search *search, struct run run, unsigned from, unsigned barred);

static inline unsigned barred_after(const struct search *search, unsigned direction)
{
	return search->rules->may_turn_back ? 0 : 1U << (direction ^ 1);
}

/* Goes on from each landing point. A king may stop only if it can go on from none of them. */
static void land(struct search *search, struct run run, unsigned victim, unsigned direction,
		 uint64_t landings)
{
	const struct pdn_draughts_settings *const rules = search->rules;
	const uint64_t first = pdn_word_bit(nearest(landings, direction));
	bool went_on = false;

	if (!rules->kings_fly || rules->king_landing == PDN_LAND_DIRECTLY)
		landings = first;
	for (uint64_t rest = landings; rest != 0; rest ^= pdn_word_bit(nearest(rest, direction)))
		went_on |= king_goes_on(search, run, nearest(rest, direction),
					barred_after(search, direction));
	if (went_on)
		return;
	if (rules->king_landing == PDN_LAND_BEHIND_LAST_KING && (search->kings >> victim & 1))
		landings = first;
	for (uint64_t rest = landings; rest != 0; rest ^= pdn_word_bit(nearest(rest, direction)))
		report(search, run, nearest(rest, direction), true);
}

/* Tries every jump of a flying or newly crowned king, and says if there was one. */
static bool king_goes_on(struct search *search, struct run run, unsigned from, unsigned barred)
{
	const struct pdn_draughts_settings *const rules = search->rules;
	const uint64_t empty = empty_after(search, run);
	const uint64_t prey = search->prey & ~run.taken &
			      (rules->kings_fly ? UINT64_MAX : rules->victims[PDN_FOR_KINGS][from]);
	bool jumped = false;

	for (unsigned rest = rules->jumps[PDN_FOR_KINGS] & ~barred; rest != 0; rest &= rest - 1) {
		const unsigned direction = (unsigned)__builtin_ctz(rest);
		const uint64_t ray = rules->ray[from][direction];

		if ((ray & prey) == 0)
			continue;

		const unsigned victim = nearest(ray & ~empty, direction);

		if (!((prey & pdn_before(rules, empty, direction)) >> victim & 1))
			continue;
		jumped = true;
		if (!pay_for_jump(search, run))
			break;

		const struct run next = taking(search, run, victim);

		land(search, next, victim, direction, open_way(rules, empty, victim, direction));
	}
	return jumped;
}

/*
 * Notes the prey with an empty point on both sides. That holds for a whole run of short jumps,
 * as they never land where one of them took a piece.
 */
static inline void expose(struct search *search, uint64_t prey, size_t pair)
{
	const unsigned shift = search->rules->shift[pair];

	search->exposed[pair] = prey & search->rules->between[pair] & search->empty >> shift &
				search->empty << shift;
}

static inline uint64_t exposed_along(const struct search *search, unsigned from, size_t pair)
{
	const uint64_t *const ray = search->rules->ray[from];

	return search->exposed[pair] & (ray[2 * pair] | ray[2 * pair + 1]);
}

/* The pieces that a short jump can take. */
static inline uint64_t hops(const struct search *search, struct run run, unsigned from)
{
	uint64_t exposed = exposed_along(search, from, 0) | exposed_along(search, from, 1);

	if (search->rules->capture_lines != PDN_LINES_DIAGONAL)
		exposed |= exposed_along(search, from, 2) | exposed_along(search, from, 3);
	return exposed & search->victims[from] & ~run.taken;
}

/* The first direction in which one of the points lies. */
static inline unsigned direction_to(const struct search *search, unsigned from, uint64_t points)
{
	unsigned direction = 0;

	while ((search->rules->ray[from][direction] & points) == 0)
		direction++;
	return direction;
}

/* Of some neighbours of a point, the one in the first direction. */
static inline uint64_t first_of(const struct search *search, unsigned from, uint64_t neighbours)
{
	if ((neighbours & (neighbours - 1)) == 0)
		return neighbours;
	return neighbours & search->rules->ray[from][direction_to(search, from, neighbours)];
}

/* A man has jumped to the far row, where it stops or goes on as a king. */
static __attribute__((noinline)) void promote(struct search *search, struct run run, unsigned point,
					      unsigned direction)
{
	if (search->rules->crowning == PDN_CROWN_AND_STOP ||
	    !king_goes_on(search, run, point, barred_after(search, direction)))
		report(search, run, point, true);
}

static void hop_on(struct search *search, struct run run, unsigned from, uint64_t victims);

/* Jumps each of the victims. Most captures end there, without a call. */
static inline __attribute__((always_inline)) void hop(struct search *search, struct run run,
						      unsigned from, uint64_t victims)
{
	while (victims != 0 && pay_for_jump(search, run)) {
		const uint64_t first = first_of(search, from, victims);
		const unsigned victim = (unsigned)__builtin_ctzll(first);
		const unsigned landing = 2 * victim - from;
		const struct run next = taking(search, run, victim);
		const uint64_t onward = hops(search, next, landing);

		victims ^= first;
		if (search->promoting >> landing & 1)
			promote(search, next, landing, direction_to(search, from, first));
		else if (onward != 0)
			hop_on(search, next, landing, onward);
		else
			report(search, next, landing, false);
	}
}

/* Recurses once for a piece taken. */
static void hop_on(struct search *search, struct run run, unsigned from, uint64_t victims)
{
	hop(search, run, from, victims);
}

static inline void prepare_hops(struct search *search, uint64_t prey, unsigned side)
{
	const struct pdn_draughts_settings *const rules = search->rules;

	search->promoting =
		search->by_king || rules->crowning == PDN_CROWN_AT_END ? 0 : search->far_row;
	search->victims = rules->victims[search->by_king ? PDN_FOR_KINGS : side];
	expose(search, prey, 0);
	expose(search, prey, 1);
	if (rules->capture_lines != PDN_LINES_DIAGONAL) {
		expose(search, prey, 2);
		expose(search, prey, 3);
	}
}

void pdn_word_captures(const struct pdn_draughts_settings *rules, const struct pdn_view *view,
		       unsigned side, uint64_t jumpers, int32_t budget, struct pdn_moves *moves)
{
	const struct run start = {0, 0};
	struct search search;

	search.rules = rules;
	search.ranking = (struct pdn_ranking){moves, 0};
	search.budget = budget;
	search.kings = view->prey_kings;
	search.prey = view->prey;
	search.far_row = rules->far_row[side].low;
	search.king_order[0] = 0;
	memset(search.exposed, 0, sizeof search.exposed);
	pdn_moves_clear(moves);
	for (; jumpers != 0; jumpers &= jumpers - 1) {
		const unsigned from = (unsigned)__builtin_ctzll(jumpers);
		const bool king = view->kings >> from & 1;

		search.from = from;
		search.by_king = king;
		search.empty = view->empty | pdn_word_bit(from);
		if (king && rules->kings_fly) {
			king_goes_on(&search, start, from, 0);
		} else {
			prepare_hops(&search, king ? view->prey : view->men_prey, side);
			hop(&search, start, from, hops(&search, start, from));
		}
	}
	pdn_ranking_close(&search.ranking, search.budget);
}

_Static_assert(PDN_MOVES_MAX > 32 * 32, "a step from any piece to any empty point fits a list");

/* One direction in which men step. */
struct way {
	uint64_t men;	   /* the men that can step this way */
	uint64_t crowning; /* the points from which the step crowns */
	unsigned offset;
};

static inline struct way way_of(const struct pdn_draughts_settings *rules,
				const struct pdn_view *view, unsigned side, unsigned direction)
{
	return (struct way){view->men & pdn_before(rules, view->empty, direction),
			    pdn_before(rules, rules->far_row[side].low, direction),
			    (unsigned)rules->offset[direction]};
}

static inline struct pdn_move *add_man_step(struct pdn_move *out, const struct way *way,
					    unsigned from, unsigned flags)
{
	*out = pdn_plain_move(from, from + way->offset,
			      way->crowning >> from & 1 ? PDN_MOVE_CROWNS : flags);
	return out + (way->men >> from & 1);
}

static inline unsigned first_direction(const struct pdn_draughts_settings *rules)
{
	return rules->moves_orthogonally ? PDN_NORTH : PDN_NORTH_EAST;
}

static struct pdn_move *add_king_steps(struct pdn_move *out,
				       const struct pdn_draughts_settings *rules, uint64_t empty,
				       unsigned from)
{
	const unsigned first = first_direction(rules);
	const bool flies = rules->kings_fly;

	for (unsigned direction = first; direction < first + 4; direction++) {
		const uint64_t open = pdn_before(rules, empty, direction);
		unsigned to = from;
		bool possible;

		do {
			possible = open >> to & 1;
			to += (unsigned)rules->offset[direction];
			*out = pdn_plain_move(from, to, PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET);
			out += possible;
		} while (flies && possible);
	}
	return out;
}

/* Black's directions forward follow White's. Men that move orthogonally also go sideways. */
static inline __attribute__((always_inline)) struct pdn_move *
add_steps(struct pdn_move *out, const struct pdn_draughts_settings *rules,
	  const struct pdn_view *view, unsigned side, bool orthogonal)
{
	const struct way first =
		way_of(rules, view, side, (orthogonal ? PDN_NORTH : PDN_NORTH_EAST) + side);
	const struct way second =
		way_of(rules, view, side, orthogonal ? PDN_EAST : PDN_NORTH_WEST + side);
	const struct way third =
		orthogonal ? way_of(rules, view, side, PDN_WEST) : (struct way){0, 0, 0};

	for (uint64_t rest = first.men | second.men | third.men | view->kings; rest != 0;
	     rest &= rest - 1) {
		const unsigned from = (unsigned)__builtin_ctzll(rest);

		if (view->kings >> from & 1) {
			out = add_king_steps(out, rules, view->empty, from);
			continue;
		}
		out = add_man_step(out, &first, from, 0);
		out = add_man_step(out, &second, from, orthogonal ? PDN_MOVE_REVERSIBLE : 0);
		if (orthogonal)
			out = add_man_step(out, &third, from, PDN_MOVE_REVERSIBLE);
	}
	return out;
}

void pdn_word_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    uint64_t points, struct pdn_moves *moves)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned side = position->turn;
	struct pdn_view view = pdn_view_of(variant, position);
	const uint64_t jumpers = pdn_jumpers(rules, &view, side);

	if (jumpers != 0) {
		pdn_word_captures(rules, &view, side, jumpers, PDN_JUMPS_MAX, moves);
		return;
	}
	view.men &= points;
	view.kings &= points;

	const struct pdn_move *const end =
		rules->moves_orthogonally ? add_steps(moves->move, rules, &view, side, true)
					  : add_steps(moves->move, rules, &view, side, false);

	pdn_moves_clear(moves);
	moves->count = (size_t)(end - moves->move);
}

/* The number of points in each group of four bits. */
static inline uint64_t count_by_fours(uint64_t set)
{
	set -= set >> 1 & UINT64_C(0x5555555555555555);
	return (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
}

/* Adds up sixteen such numbers, whose sum is below 256. */
static inline size_t sum_of_fours(uint64_t counts)
{
	const uint64_t low = UINT64_C(0x0F0F0F0F0F0F0F0F);

	return (size_t)(((counts & low) + (counts >> 4 & low)) * UINT64_C(0x0101010101010101) >>
			56);
}

static inline size_t count_man_steps(const struct pdn_draughts_settings *rules, uint64_t men,
				     uint64_t empty, unsigned side)
{
	const uint64_t counts =
		count_by_fours(men & pdn_before(rules, empty, first_direction(rules) + side));

	if (!rules->moves_orthogonally)
		return sum_of_fours(
			counts +
			count_by_fours(men & pdn_before(rules, empty, PDN_NORTH_WEST + side)));
	return sum_of_fours(counts + count_by_fours(men & pdn_before(rules, empty, PDN_EAST)) +
			    count_by_fours(men & pdn_before(rules, empty, PDN_WEST)));
}

size_t pdn_word_count_moves(const struct pdn_variant *variant, const struct pdn_position *position,
			    uint64_t points, struct pdn_moves *scratch)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct pdn_view view = pdn_view_of(variant, position);
	const uint64_t jumpers = pdn_jumpers(rules, &view, position->turn);
	struct pdn_move *end = scratch->move;

	if (jumpers != 0) {
		pdn_word_captures(rules, &view, position->turn, jumpers, PDN_JUMPS_MAX, scratch);
		return scratch->count;
	}

	const size_t by_men = count_man_steps(rules, view.men & points, view.empty, position->turn);

	pdn_moves_clear(scratch);
	for (uint64_t rest = view.kings & points; rest != 0; rest &= rest - 1)
		end = add_king_steps(end, rules, view.empty, (unsigned)__builtin_ctzll(rest));
	return by_men + (size_t)(end - scratch->move);
}
