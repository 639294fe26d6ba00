/*
 * Alpha-beta search, deepened a ply at a time until its budget of nodes is used up.
 *
 * The best move of an earlier visit comes first, from a table of positions. Then come captures, and
 * then the moves that have most often refuted something. A move after the first is only tested for
 * being better, and a late one less deeply; it is searched in full if it passes the test.
 *
 * Combinations consist of forced moves, so a move that is the only one costs no depth. Where the
 * depth runs out, captures are played on until the position is quiet.
 *
 * No move is ever left out for looking bad. A won value therefore means that every defence was
 * tried, and is a proof. A value of zero is never one.
 */
#include "search/alpha_beta.h"

enum {
	PLIES_MAX = 128,
	DEPTH_MAX = 100,
	/* Captures that a side may choose not to make are followed this far past the depth. */
	CHOSEN_CAPTURES_MAX = 6,
	/* Repetitions are looked for this far back into the game. */
	GAME_REACH = 32,
	ENTRIES_MAX = 1 << 22,
	MERIT_MAX = 1 << 14,
	SHUFFLE_MAX = 256,
	NO_MOVE = UINT16_MAX,
	BEYOND = PDN_WON_VALUE + 1,
};

enum bound { AT_LEAST = 1, AT_MOST = 2, EXACTLY = AT_LEAST | AT_MOST };

struct entry {
	uint64_t key;
	int16_t value;	/* a win is counted from this position */
	uint16_t move;	/* its place among the legal ones, or NO_MOVE */
	uint16_t round; /* an entry of another search is empty */
	uint8_t depth;
	uint8_t bound;
};

/* One ply. Its lists are long, but only their first few items are ever touched. */
struct frame {
	struct pdn_moment moment;
	int material;
	uint32_t order[PDN_MOVES_MAX]; /* a rank, and in the low bits the move's place */
	struct pdn_moves moves;
};

struct pdn_search {
	uint32_t usual_budget;
	uint64_t budget;
	uint64_t nodes;
	const struct pdn_weights *weights;
	const struct pdn_variant *variant;

	struct entry *table;
	size_t entries;
	uint16_t round;
	int16_t merit[2][PDN_POINTS_MAX + 1][PDN_POINTS_MAX + 1]; /* by side, from and to */

	struct pdn_opinion found; /* at the root */
	struct frame frames[PLIES_MAX + 1];
};

struct pdn_search *pdn_search_new(uint32_t nodes)
{
	struct pdn_search *const search = calloc(1, sizeof *search);

	if (search == NULL)
		return NULL;
	search->usual_budget = nodes;
	for (search->entries = 1; search->entries < nodes / 8 && search->entries < ENTRIES_MAX;)
		search->entries *= 2;
	search->table = calloc(search->entries, sizeof *search->table);
	if (search->table != NULL)
		return search;
	free(search);
	return NULL;
}

void pdn_search_free(struct pdn_search *search)
{
	if (search != NULL)
		free(search->table);
	free(search);
}

static bool is_spent(const struct pdn_search *search)
{
	return search->nodes >= search->budget;
}

static int ply_of(const struct pdn_search *search, const struct frame *frame)
{
	return (int)(frame - search->frames);
}

static bool is_at_limit(const struct pdn_search *search, const struct frame *frame)
{
	return is_spent(search) || frame == &search->frames[PLIES_MAX - 1];
}

/* A win or a loss, as it looks from so many plies earlier. */
static int seen_from(int value, int plies)
{
	return !pdn_value_is_proof(value) ? value : value > 0 ? value - plies : value + plies;
}

/* The order of moves. */

static int16_t *merit_of(struct pdn_search *search, const struct frame *frame,
			 const struct pdn_move *move)
{
	return &search->merit[frame->moment.position.turn]
			     [move->from < PDN_POINTS_MAX ? move->from : PDN_POINTS_MAX]
			     [move->to < PDN_POINTS_MAX ? move->to : PDN_POINTS_MAX];
}

static void rank_moves(struct pdn_search *search, struct frame *frame, unsigned first)
{
	for (uint32_t i = 0; i < frame->moves.count; i++) {
		const struct pdn_move *const move = &frame->moves.move[i];
		uint32_t rank = (uint32_t)(MERIT_MAX + *merit_of(search, frame, move));

		if (pdn_bits_any(move->taken))
			rank += 2 * MERIT_MAX;
		frame->order[i] = (i == first ? 4 * MERIT_MAX + 1 : rank) * PDN_MOVES_MAX + i;
	}
}

/* Brings the best of the remaining moves to the nth place. Most nodes never need a second. */
static unsigned nth_move(struct frame *frame, size_t nth)
{
	uint32_t best = frame->order[nth];

	for (size_t i = nth + 1; i < frame->moves.count; i++) {
		const uint32_t other = frame->order[i];

		frame->order[i] = other < best ? other : best;
		best = other < best ? best : other;
	}
	frame->order[nth] = best;
	return best % PDN_MOVES_MAX;
}

/* The nth move was good enough, and those before it were not. */
static void note_refutation(struct pdn_search *search, const struct frame *frame, size_t nth)
{
	for (size_t i = 0; i <= nth; i++) {
		int16_t *const merit = merit_of(
			search, frame, &frame->moves.move[frame->order[i] % PDN_MOVES_MAX]);

		*merit = (int16_t)(*merit + ((i == nth ? MERIT_MAX : -MERIT_MAX) - *merit) / 32);
	}
}

/* The search itself. */

static int search_node(struct pdn_search *search, struct frame *frame, int depth, int alpha,
		       int beta);

static void play(struct pdn_search *search, struct frame *frame, const struct pdn_move *move)
{
	struct frame *const next = frame + 1;

	search->nodes++;
	pdn_moment_after(&next->moment, search->variant, &frame->moment, move,
			 (uint32_t)ply_of(search, next) + GAME_REACH);
	next->material = frame->material + pdn_material_change(search->weights, &next->moment);
}

static int value_at_end(const struct pdn_search *search, struct frame *frame)
{
	const struct pdn_position *const position = &frame->moment.position;
	const struct pdn_outcome outcome =
		pdn_position_outcome(search->variant, position, &frame->moves);

	return seen_from(pdn_value_of_outcome(outcome, position->turn), ply_of(search, frame));
}

/* Whoever goes round in a circle can do so for ever. In the game itself, the rules decide. */
static bool is_drawn(const struct pdn_search *search, const struct frame *frame)
{
	const struct pdn_moment *const moment = &frame->moment;

	if (moment->counts.reversible_plies == 0 && !moment->counts.near_ending)
		return false;
	return (moment->cycle != 0 && moment->cycle <= (uint32_t)ply_of(search, frame)) ||
	       pdn_counts_draw(&moment->counts, search->variant).state == PDN_DRAWN;
}

static size_t count_captures(const struct pdn_moves *moves)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++)
		count += pdn_bits_any(moves->move[i].taken);
	return count;
}

/*
 * The side to move has so many moves. Counting the other side's takes time, and is left out if the
 * value reaches beta whatever their number.
 */
static int estimate(const struct pdn_search *search, struct frame *frame, size_t count, int beta)
{
	const struct pdn_position *const position = &frame->moment.position;
	const unsigned other = pdn_opponent(position->turn);
	struct pdn_moves *const replies = &frame[1].moves;
	size_t moves[2] = {count, count};

	moves[other] = search->variant->when_stuck[other] == PDN_NO_MOVE_WINS ? 0 : PDN_MOVES_MAX;

	const int least = pdn_estimate(search->weights, position, frame->material, moves);

	if (least >= beta)
		return least;

	struct pdn_position passed = *position;

	passed.turn = (uint8_t)other;
	passed.removal_due = false;
	moves[other] = pdn_count_moves(search->variant, &passed, replies);
	/* A side that would have to capture is not thereby short of room. */
	if (moves[other] > 0 && count_captures(replies) == moves[other])
		moves[other] = count;
	return pdn_estimate(search->weights, position, frame->material, moves);
}

/* Plays out captures. A side that has another move may leave them, and take the estimate. */
static int search_captures(struct pdn_search *search, struct frame *frame, int depth, int alpha,
			   int beta)
{
	struct pdn_moves *const moves = &frame->moves;
	const size_t count = pdn_count_moves(search->variant, &frame->moment.position, moves);
	const size_t captures = count_captures(moves);
	const bool may_decline = captures < count;

	if (count == 0 && !moves->overflow)
		return value_at_end(search, frame);
	if (captures == 0 || moves->overflow || is_at_limit(search, frame) ||
	    (may_decline && depth <= -CHOSEN_CAPTURES_MAX))
		return estimate(search, frame, count, beta);

	int best = may_decline ? estimate(search, frame, count, beta) : -BEYOND;

	for (size_t i = 0; i < moves->count && best < beta; i++) {
		if (!pdn_bits_any(moves->move[i].taken))
			continue;
		play(search, frame, &moves->move[i]);

		const int value = -search_node(search, frame + 1, depth - may_decline, -beta,
					       -(best > alpha ? best : alpha));

		best = value > best ? value : best;
	}
	return best;
}

/* The value of the nth move, if that is above alpha; otherwise a bound on it. */
static int search_move(struct pdn_search *search, struct frame *frame, size_t nth, int depth,
		       int alpha, int beta)
{
	const struct pdn_move *const move = &frame->moves.move[nth_move(frame, nth)];
	const int less =
		pdn_bits_any(move->taken) ? 0 : (nth >= 2 && depth >= 2) + (nth >= 6 && depth >= 4);

	play(search, frame, move);
	if (nth > 0) {
		int value = -search_node(search, frame + 1, depth - less, -alpha - 1, -alpha);

		if (value > alpha && less > 0)
			value = -search_node(search, frame + 1, depth, -alpha - 1, -alpha);
		if (value <= alpha || value >= beta)
			return value;
	}
	return -search_node(search, frame + 1, depth, -beta, -alpha);
}

/*
 * The root has a new best move. If the budget ends before the others have been tried, its value is
 * only the least that the root is worth.
 */
static void note_best(struct pdn_search *search, const struct pdn_move *move, int value)
{
	search->found.best = *move;
	if (value > search->found.value)
		search->found.value = value;
}

/* Tries every move, the one at *place first, and leaves the best one's place there. */
static int search_moves(struct pdn_search *search, struct frame *frame, int depth, int alpha,
			int beta, uint16_t *place)
{
	const size_t count = frame->moves.count;
	int best = -BEYOND;

	rank_moves(search, frame, *place);
	for (size_t nth = 0; nth < count && best < beta; nth++) {
		const int value = search_move(search, frame, nth, depth - (count > 1),
					      best > alpha ? best : alpha, beta);

		if (is_spent(search))
			return 0;
		if (value <= best)
			continue;
		best = value;
		if (best > alpha)
			*place = (uint16_t)(frame->order[nth] % PDN_MOVES_MAX);
		if (best >= beta)
			note_refutation(search, frame, nth);
		if (frame == search->frames)
			note_best(search, &frame->moves.move[*place], best);
	}
	return best;
}

static int search_with_table(struct pdn_search *search, struct frame *frame, int depth, int alpha,
			     int beta)
{
	const int ply = ply_of(search, frame);
	const uint64_t key = pdn_position_key(&frame->moment.position);
	struct entry *const entry = &search->table[key & (search->entries - 1)];
	const bool is_known = entry->key == key && entry->round == search->round;
	const int known = seen_from(entry->value, ply);
	uint16_t place = is_known ? entry->move : NO_MOVE;

	if (is_known && entry->depth >= depth && ply > 0 &&
	    ((known >= beta && (entry->bound & AT_LEAST)) ||
	     (known <= alpha && (entry->bound & AT_MOST)) || entry->bound == EXACTLY))
		return known;
	pdn_legal_moves(search->variant, &frame->moment.position, &frame->moves);
	if (frame->moves.count == 0 || frame->moves.overflow)
		return search_captures(search, frame, 0, alpha, beta);

	const int best = search_moves(search, frame, depth, alpha, beta, &place);
	const enum bound bound = best >= beta ? AT_LEAST : best <= alpha ? AT_MOST : EXACTLY;

	if (entry->round != search->round || is_known || entry->depth <= depth + 1)
		*entry = (struct entry){key,
					(int16_t)seen_from(best, -ply),
					place,
					search->round,
					(uint8_t)depth,
					(uint8_t)bound};
	return best;
}

/* Recurses once for each ply, to at most PLIES_MAX. */
static int search_node(struct pdn_search *search, struct frame *frame, int depth, int alpha,
		       int beta)
{
	if (is_drawn(search, frame)) {
		const size_t count =
			pdn_count_moves(search->variant, &frame->moment.position, &frame->moves);

		return count == 0 && !frame->moves.overflow ? value_at_end(search, frame) : 0;
	}
	return depth > 0 && !is_at_limit(search, frame)
		       ? search_with_table(search, frame, depth, alpha, beta)
		       : search_captures(search, frame, depth < 0 ? depth : 0, alpha, beta);
}

/* Forgets all that earlier searches have learnt. */
static void start(struct pdn_search *search, const struct pdn_weights *weights,
		  const struct pdn_moment *moment)
{
	search->weights = weights;
	search->variant = weights->variant;
	search->nodes = 0;
	search->frames[0].moment = *moment;
	search->frames[0].material = pdn_material(weights, &moment->position);
	memset(search->merit, 0, sizeof search->merit);
	if (++search->round == 0) {
		memset(search->table, 0, search->entries * sizeof *search->table);
		search->round = 1;
	}
}

struct pdn_opinion pdn_search(struct pdn_search *search, const struct pdn_weights *weights,
			      const struct pdn_moment *moment, unsigned effort, uint64_t seed)
{
	struct frame *const root = search->frames;

	start(search, weights, moment);
	search->budget = (uint64_t)search->usual_budget * effort;
	pdn_legal_moves(search->variant, &moment->position, &root->moves);
	for (size_t i = 0; i < root->moves.count; i++)
		*merit_of(search, root, &root->moves.move[i]) =
			(int16_t)(pdn_hash(seed, i) % SHUFFLE_MAX);
	search->found = (struct pdn_opinion){PDN_ESTIMATED,
					     estimate(search, root, root->moves.count, BEYOND),
					     true, root->moves.move[0]};
	for (int depth = 1; depth <= DEPTH_MAX; depth++) {
		const int value = search_with_table(search, root, depth, -BEYOND, BEYOND);

		if (is_spent(search))
			break;
		search->found.value = value;
		if (PDN_WON_VALUE - abs(value) <= depth)
			break;
	}
	if (pdn_value_is_proof(search->found.value))
		search->found.kind = PDN_PROVED;
	return search->found;
}
