/*
 * A chain may stop after any jump, so every stage of one is a move, and routes that reach the same
 * stage go on alike. The search therefore goes on from a move only when it is new, and its work is
 * bounded by the length of the list, however many routes there are.
 */
#include "rules/families/leap/chain.h"

enum { BUCKET_BITS = 8, NO_MOVE = PDN_MOVES_MAX };

struct search {
	const struct pdn_board *board;
	bool chains;
	struct pdn_bits victims;
	struct pdn_bits obstacles; /* every piece but the one that jumps */
	const uint8_t *stops;	   /* points to pass in this order */
	unsigned stop_count;
	struct pdn_moves *moves;

	uint16_t latest[1 << BUCKET_BITS]; /* the last move in each bucket of a hash table */
	struct {
		uint16_t earlier; /* in its bucket */
		uint16_t parent;  /* the move that it was first found to prolong */
		uint8_t passed;	  /* the most stops that a route passes before its end */
	} found[PDN_MOVES_MAX];
};

static void start_search(struct search *search, const struct pdn_variant *variant,
			 const struct pdn_position *position, struct pdn_moves *moves)
{
	search->board = &variant->board;
	search->chains = variant->rules.leap.side[position->turn].jumps == PDN_JUMPS_IN_CHAINS;
	search->victims = position->side[pdn_opponent(position->turn)];
	search->stop_count = 0;
	search->moves = moves;
	for (size_t i = 0; i < PDN_COUNT(search->latest); i++)
		search->latest[i] = NO_MOVE;
	pdn_moves_clear(moves);
}

static uint16_t *bucket_of(struct search *search, const struct pdn_move *move)
{
	const uint64_t key =
		pdn_hash(pdn_hash(256U * move->from + move->to, move->taken.low), move->taken.high);

	return &search->latest[key >> (64 - BUCKET_BITS)];
}

/* Notes a route to a move. Returns the move's number, or NO_MOVE if the route adds nothing. */
static unsigned note(struct search *search, const struct pdn_move *move, unsigned parent,
		     unsigned passed)
{
	struct pdn_moves *const moves = search->moves;
	uint16_t *const latest = bucket_of(search, move);
	unsigned number = *latest;

	while (number != NO_MOVE && !pdn_move_equal(&moves->move[number], move))
		number = search->found[number].earlier;
	if (number != NO_MOVE && passed <= search->found[number].passed)
		return NO_MOVE;
	if (number == NO_MOVE) {
		number = (unsigned)moves->count;
		pdn_moves_add(moves, *move);
		if (moves->overflow)
			return NO_MOVE;
		search->found[number].earlier = *latest;
		search->found[number].parent = (uint16_t)parent;
		*latest = (uint16_t)number;
	}
	search->found[number].passed = (uint8_t)passed;
	return number;
}

/* Counts a jump that makes a move so many jumps long, and says if that is within the limits. */
static bool may_try(struct pdn_moves *moves, unsigned length)
{
	moves->too_long |= length >= PDN_PATH_MAX;
	moves->overflow |= ++moves->jumps > PDN_JUMPS_MAX || moves->too_long;
	return !moves->overflow;
}

/* Prolongs a move, which has that number in the list. Recurses once for each piece taken. */
static void jump_on(struct search *search, struct pdn_move move, unsigned number, unsigned passed)
{
	const struct pdn_board *const board = search->board;
	const struct pdn_bits victims = pdn_bits_minus(search->victims, move.taken);
	const struct pdn_bits obstacles = pdn_bits_minus(search->obstacles, move.taken);
	const unsigned length = pdn_bits_count(move.taken) + 1;

	for (unsigned i = 0; i < board->link_count[move.to]; i++) {
		const struct pdn_link link = board->link[move.to][i];

		if (!pdn_leap_is_jump(link, victims, obstacles))
			continue;
		if (!may_try(search->moves, length))
			return;

		struct pdn_move longer = move;

		pdn_bits_add(&longer.taken, link.next);
		longer.to = link.beyond;

		const unsigned found = note(search, &longer, number, passed);
		const bool stops =
			passed < search->stop_count && search->stops[passed] == longer.to;

		if (found != NO_MOVE && search->chains)
			jump_on(search, longer, found, passed + stops);
	}
}

static void jump_from(struct search *search, const struct pdn_position *position, unsigned from)
{
	search->obstacles = pdn_bits_minus(pdn_occupied(position), pdn_bit(from));
	jump_on(search, pdn_plain_move(from, from, 0), NO_MOVE, 0);
}

void pdn_leap_captures(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_moves *moves)
{
	struct search search;

	start_search(&search, variant, position, moves);
	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);)
		jump_from(&search, position, pdn_bits_pop(&rest));
}

void pdn_leap_captures_through(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_moves *moves)
{
	struct search search;
	size_t count = 0;

	start_search(&search, variant, position, moves);
	search.stops = &path->point[1];
	search.stop_count = path->count - 2U;
	jump_from(&search, position, path->point[0]);
	for (size_t i = 0; i < moves->count; i++)
		if (moves->move[i].to == pdn_path_end(path) &&
		    search.found[i].passed == search.stop_count)
			moves->move[count++] = moves->move[i];
	moves->count = count;
}

static void trace(const struct search *search, unsigned number, struct pdn_path *path)
{
	const struct pdn_move *const moves = search->moves->move;
	const unsigned jumps = pdn_bits_count(moves[number].taken);

	path->count = (uint8_t)(jumps + 1);
	path->captures = ((UINT64_C(1) << jumps) - 1) << 1;
	for (unsigned i = jumps; i > 0; i--, number = search->found[number].parent)
		path->point[i] = moves[number].to;
}

void pdn_leap_route(const struct pdn_variant *variant, const struct pdn_position *position,
		    const struct pdn_move *move, struct pdn_path *path)
{
	struct search search;
	struct pdn_moves stages;

	start_search(&search, variant, position, &stages);
	search.victims = move->taken;
	jump_from(&search, position, move->from);
	path->point[0] = move->from;
	for (unsigned i = 0; i < stages.count; i++)
		if (pdn_move_equal(&stages.move[i], move))
			trace(&search, i, path);
}
