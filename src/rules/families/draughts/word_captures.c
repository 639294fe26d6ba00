/*
 * Jumps are tried in the order of the search in capture.c, and cost the same: archives rely on
 * which positions fit the budget.
 */
#include "rules/families/draughts/word_captures.h"

#include "rules/families/draughts/precedence.h"

/* A search through the captures of one position. */
struct hunt {
	const struct pdn_draughts_settings *rules;
	struct pdn_ranking ranking;
	int32_t budget; /* negative once the search has been cut short */
	uint64_t kings;
	uint64_t prey;
	uint64_t far_row;

	/* Of the piece that captures. */
	unsigned from;
	bool by_king;
	uint64_t empty;		 /* with its own point */
	uint64_t within_reach;	 /* the prey that it may take by short jumps */
	uint64_t promoting;	 /* where crowning ends or changes its run */
	const uint64_t *victims; /* its table */
};

/* A capture as far as it has gone. */
struct run {
	uint64_t taken;
	uint64_t king_order;
	unsigned length;
};

static inline __attribute__((always_inline)) void report(struct hunt *hunt, const struct run *run,
							 unsigned end, bool king)
{
	const struct pdn_haul haul = {run->king_order, run->length, hunt->by_king};

	if (!pdn_ranking_admits(&hunt->ranking, pdn_haul_rank(hunt->rules, haul), &hunt->budget))
		return;

	const bool crowns = !hunt->by_king && (king || (hunt->far_row >> end & 1));
	struct pdn_move move = pdn_plain_move(hunt->from, end, crowns ? PDN_MOVE_CROWNS : 0);

	move.taken.low = run->taken;
	pdn_moves_merge(hunt->ranking.moves, move);
}

static inline bool pay_for_jump(struct hunt *hunt, const struct run *run)
{
	if (run->length + 1 == PDN_PATH_MAX)
		hunt->budget = -1;
	return hunt->budget >= 0 && --hunt->budget >= 0;
}

static inline struct run taking(const struct hunt *hunt, const struct run *run, unsigned victim)
{
	return (struct run){run->taken | pdn_word_bit(victim),
			    run->king_order | (hunt->kings >> victim & 1) << (63 - run->length),
			    run->length + 1};
}

/* Unless they leave at once, jumped pieces stay until the move ends, and still block. */
static inline uint64_t empty_after(const struct hunt *hunt, const struct run *run)
{
	return hunt->empty | (hunt->rules->taken_leave_at_once ? run->taken : 0);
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

static bool king_goes_on(struct hunt *hunt, const struct run *run, unsigned from, unsigned barred);

static inline unsigned barred_after(const struct hunt *hunt, unsigned direction)
{
	return hunt->rules->may_turn_back ? 0 : 1U << (direction ^ 1);
}

/* Goes on from each landing point. A king may stop only if it can go on from none of them. */
static void land(struct hunt *hunt, const struct run *run, unsigned victim, unsigned direction,
		 uint64_t landings)
{
	const struct pdn_draughts_settings *const rules = hunt->rules;
	const uint64_t first = pdn_word_bit(nearest(landings, direction));
	bool went_on = false;

	if (!rules->kings_fly || rules->king_landing == PDN_LAND_DIRECTLY)
		landings = first;
	for (uint64_t rest = landings; rest != 0; rest ^= pdn_word_bit(nearest(rest, direction)))
		went_on |= king_goes_on(hunt, run, nearest(rest, direction),
					barred_after(hunt, direction));
	if (went_on)
		return;
	if (rules->king_landing == PDN_LAND_BEHIND_LAST_KING && (hunt->kings >> victim & 1))
		landings = first;
	for (uint64_t rest = landings; rest != 0; rest ^= pdn_word_bit(nearest(rest, direction)))
		report(hunt, run, nearest(rest, direction), true);
}

/* Tries every jump of a flying or newly crowned king, and says if there was one. */
static bool king_goes_on(struct hunt *hunt, const struct run *run, unsigned from, unsigned barred)
{
	const struct pdn_draughts_settings *const rules = hunt->rules;
	const uint64_t empty = empty_after(hunt, run);
	const uint64_t prey = hunt->prey & ~run->taken &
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
		if (!pay_for_jump(hunt, run))
			break;

		const struct run next = taking(hunt, run, victim);

		land(hunt, &next, victim, direction, open_way(rules, empty, victim, direction));
	}
	return jumped;
}

/* The directions in which a short jump can be made. Such jumps never land where one took a piece.
 */
static inline unsigned hops(const struct hunt *hunt, const struct run *run, unsigned from)
{
	unsigned directions = 0;

	for (uint64_t rest = hunt->victims[from] & hunt->within_reach & ~run->taken; rest != 0;
	     rest &= rest - 1) {
		const unsigned victim = (unsigned)__builtin_ctzll(rest);

		directions |= (unsigned)(hunt->empty >> (2 * victim - from) & 1)
			      << hunt->rules->toward[64 + victim - from];
	}
	return directions;
}

/* A man has jumped to the far row, where it stops or goes on as a king. */
static void promote(struct hunt *hunt, const struct run *run, unsigned point, unsigned direction)
{
	if (hunt->rules->crowning == PDN_CROWN_AND_STOP ||
	    !king_goes_on(hunt, run, point, barred_after(hunt, direction)))
		report(hunt, run, point, true);
}

/* Makes the short jump in each of the directions. Recurses once for a piece taken. */
static void hop(struct hunt *hunt, const struct run *run, unsigned from, unsigned directions)
{
	for (; directions != 0 && pay_for_jump(hunt, run); directions &= directions - 1) {
		const unsigned direction = (unsigned)__builtin_ctz(directions);
		const unsigned victim = from + (unsigned)hunt->rules->offset[direction];
		const unsigned landing = 2 * victim - from;
		const struct run next = taking(hunt, run, victim);
		const unsigned onward = hops(hunt, &next, landing);

		if (hunt->promoting >> landing & 1)
			promote(hunt, &next, landing, direction);
		else if (onward != 0)
			hop(hunt, &next, landing, onward);
		else
			report(hunt, &next, landing, false);
	}
}

void pdn_word_captures(const struct pdn_variant *variant, const struct pdn_position *position,
		       uint64_t jumpers, struct pdn_moves *moves)
{
	static const struct run start = {0, 0, 0};
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct pdn_view view = pdn_view_of(variant, position);
	struct hunt hunt;

	hunt.rules = rules;
	hunt.ranking = (struct pdn_ranking){moves, 0};
	hunt.budget = PDN_JUMPS_MAX;
	hunt.kings = position->kings.low;
	hunt.prey = view.prey;
	hunt.far_row = rules->far_row[position->turn].low;
	pdn_moves_clear(moves);
	for (; jumpers != 0; jumpers &= jumpers - 1) {
		const unsigned from = (unsigned)__builtin_ctzll(jumpers);
		const bool king = view.kings >> from & 1;

		hunt.from = from;
		hunt.by_king = king;
		hunt.empty = view.empty | pdn_word_bit(from);
		hunt.within_reach = king ? view.prey : view.men_prey;
		hunt.promoting = king || rules->crowning == PDN_CROWN_AT_END ? 0 : hunt.far_row;
		hunt.victims = rules->victims[king ? PDN_FOR_KINGS : position->turn];
		if (king && rules->kings_fly)
			king_goes_on(&hunt, &start, from, 0);
		else
			hop(&hunt, &start, from, hops(&hunt, &start, from));
	}
	pdn_ranking_close(&hunt.ranking, hunt.budget);
}
