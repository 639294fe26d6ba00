/* The hunt family: White's hunters try to corner Black's hare on the alquerque board. */
#include "rules/families/leap/family.h"

#include "rules/explain.h"
#include "rules/lines.h"
#include "rules/piece.h"
#include "rules/rulefile/key.h"

enum { SIZE = 5, HUNTERS = PDN_WHITE, HARE = PDN_BLACK };

static const struct pdn_key keys[] = {
	PDN_SWITCH("chained-jumps", rules.hunt.chained_jumps),
	PDN_SWITCH("must-jump", rules.hunt.must_jump),
	PDN_SWITCH("hunters-retreat", rules.hunt.hunters_retreat),
	PDN_NUMBER("hare-wins-at", rules.hunt.hare_wins_at, 23),
	{0},
};

static bool prepare(struct pdn_variant *variant, struct pdn_error *error)
{
	/* The two long diagonals and the diamond, by the numbers of their ends. */
	static const uint8_t slants[][2] = {{0, 24}, {4, 20}, {2, 10}, {2, 14}, {10, 22}, {14, 22}};
	struct pdn_board *const board = &variant->board;

	if (!pdn_board_require_size(board, SIZE, error))
		return false;
	pdn_board_fill(board);
	for (unsigned i = 0; i < SIZE; i++) {
		pdn_board_add_line(board, board->grid[i][0], board->grid[i][SIZE - 1]);
		pdn_board_add_line(board, board->grid[0][i], board->grid[SIZE - 1][i]);
	}
	for (size_t i = 0; i < PDN_COUNT(slants); i++)
		pdn_board_add_line(board, slants[i][0], slants[i][1]);
	pdn_board_name(board, PDN_UPPER_LEFT, PDN_LOWER_LEFT);
	variant->piece_kinds = 1 << PDN_MAN | PDN_HUNTED_MAN;
	return !variant->start_implied || pdn_fail(error, "a hunt needs a start or an arrangement");
}

enum { BUCKET_BITS = 8 };

/* Finds a chain of jumps among thousands in a list. Moves are numbered from 1 here. */
struct chain_index {
	uint16_t latest[1 << BUCKET_BITS]; /* in each bucket */
	uint16_t earlier[PDN_MOVES_MAX];   /* in the bucket of each move */
};

/* Adds a chain of jumps that another route may have added already, and says if the list grew. */
static bool add_chain(struct pdn_moves *moves, struct chain_index *index, struct pdn_move move)
{
	const uint32_t key = (uint32_t)move.taken.low << 5 | move.to;
	uint16_t *const latest = &index->latest[key * 0x9E3779B1U >> (32 - BUCKET_BITS)];

	for (unsigned number = *latest; number != 0; number = index->earlier[number - 1])
		if (pdn_move_equal(&moves->move[number - 1], &move))
			return false;
	pdn_moves_add(moves, move);
	if (moves->overflow)
		return false;
	index->earlier[moves->count - 1] = *latest;
	*latest = (uint16_t)moves->count;
	return true;
}

/* A search through the hare's jumps, which lists them, or compares them with one move. */
struct chase {
	const struct pdn_variant *variant;
	struct pdn_bits hunters;
	struct pdn_move move;
	struct pdn_path path;
	struct pdn_moves *moves;
	struct chain_index *index; /* of those moves */
	const struct pdn_move *goal;
	const struct pdn_path *written;
	enum pdn_fit fit;
	struct pdn_path route;
};

/* Says if going on from here can lead to anything new, or to the goal. */
static bool note_jump(struct chase *chase)
{
	if (chase->moves != NULL) {
		chase->moves->jumps++;
		return add_chain(chase->moves, chase->index, chase->move);
	}
	if (pdn_move_equal(&chase->move, chase->goal)) {
		if (chase->route.count == 0)
			chase->route = chase->path;
		if (chase->written != NULL &&
		    pdn_path_fit(chase->written, &chase->path) > chase->fit)
			chase->fit = pdn_path_fit(chase->written, &chase->path);
	}
	return pdn_bits_within(chase->move.taken, chase->goal->taken);
}

/* Recurses once for each hunter taken. */
static void jump_from(struct chase *chase, unsigned from)
{
	const struct pdn_board *const board = &chase->variant->board;

	for (unsigned d = 0; d < PDN_DIRECTIONS; d++) {
		const unsigned over = board->next[from][d];

		if (over == PDN_NO_POINT ||
		    !pdn_bits_has(pdn_bits_minus(chase->hunters, chase->move.taken), over))
			continue;

		const unsigned to = board->next[over][d];

		if (to == PDN_NO_POINT || pdn_bits_has(chase->hunters, to))
			continue;
		pdn_bits_add(&chase->move.taken, over);
		chase->move.to = (uint8_t)to;
		pdn_path_add(&chase->path, to, true);
		if (note_jump(chase) && chase->variant->rules.hunt.chained_jumps)
			jump_from(chase, to);
		chase->path.count--;
		pdn_bits_remove(&chase->move.taken, over);
	}
}

static void run_chase(struct chase *chase, const struct pdn_position *position)
{
	const unsigned from = pdn_bits_first(position->side[HARE]);

	chase->hunters = position->side[HUNTERS];
	chase->move = pdn_plain_move(from, from, 0);
	pdn_path_add(&chase->path, from, false);
	jump_from(chase, from);
}

static void list_jumps(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_moves *moves)
{
	struct chain_index index;
	struct chase chase = {.variant = variant, .moves = moves, .index = &index};

	memset(index.latest, 0, sizeof index.latest);
	run_chase(&chase, position);
}

static bool may_step(const struct pdn_variant *variant, unsigned side, enum pdn_direction direction)
{
	return side == HARE || variant->rules.hunt.hunters_retreat ||
	       pdn_direction_y(direction) >= 0;
}

static bool hare_has_won(const struct pdn_variant *variant, const struct pdn_position *position)
{
	return pdn_bits_count(position->side[HUNTERS]) <= variant->rules.hunt.hare_wins_at;
}

static void list_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_moves *moves)
{
	pdn_moves_clear(moves);
	if (hare_has_won(variant, position) || !pdn_bits_any(position->side[position->turn]))
		return;
	if (position->turn == HARE)
		list_jumps(variant, position, moves);
	if (moves->count > 0 && variant->rules.hunt.must_jump)
		return;
	for (struct pdn_bits rest = position->side[position->turn]; pdn_bits_any(rest);) {
		const unsigned from = pdn_bits_pop(&rest);

		for (enum pdn_direction d = PDN_NORTH_EAST; d < PDN_DIRECTIONS; d++) {
			const unsigned to = variant->board.next[from][d];

			if (to != PDN_NO_POINT && !pdn_bits_has(pdn_occupied(position), to) &&
			    may_step(variant, position->turn, d))
				pdn_moves_add(moves,
					      pdn_plain_move(from, to,
							     PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET));
		}
	}
}

static void play(const struct pdn_variant *variant, struct pdn_position *position,
		 const struct pdn_move *move)
{
	(void)variant;
	pdn_position_clear(position, pdn_bits_or(move->taken, pdn_bit(move->from)));
	pdn_position_put(position, move->to, position->turn, PDN_MAN);
	position->turn = (uint8_t)pdn_opponent(position->turn);
}

static enum pdn_fit fit(const struct pdn_variant *variant, const struct pdn_position *position,
			const struct pdn_move *move, const struct pdn_path *path)
{
	struct chase chase = {.variant = variant, .goal = move, .written = path};

	if (position->turn == HARE)
		run_chase(&chase, position);
	return chase.fit;
}

static void match(const struct pdn_variant *variant, const struct pdn_position *position,
		  const struct pdn_path *path, struct pdn_moves *moves)
{
	list_moves(variant, position, moves);
	pdn_moves_select(variant, position, path, moves, fit);
}

static void route(const struct pdn_variant *variant, const struct pdn_position *position,
		  const struct pdn_move *move, struct pdn_path *path)
{
	struct chase chase = {.variant = variant, .goal = move};

	run_chase(&chase, position);
	*path = chase.route;
}

static struct pdn_outcome outcome(const struct pdn_variant *variant,
				  const struct pdn_position *position, struct pdn_moves *moves)
{
	if (hare_has_won(variant, position))
		return pdn_won(HARE, PDN_TOO_FEW_PIECES);
	return pdn_outcome_by_listing(variant, position, moves);
}

static enum pdn_code object_way(const struct pdn_move_check *check)
{
	const struct pdn_path *const path = check->path;
	const struct pdn_position *const position = check->position;
	const struct pdn_board *const board = &check->variant->board;
	enum pdn_direction direction = PDN_NORTH;
	const unsigned steps = pdn_board_way(board, path->point[0], path->point[1], &direction);
	const bool over_piece = steps > 1 && pdn_bits_has(pdn_occupied(position),
							  board->next[path->point[0]][direction]);

	if (position->turn == HUNTERS && (over_piece || (path->captures != 0 && steps != 1)))
		return pdn_reject_move(check, PDN_HUNTER_JUMP, "a hunter cannot jump");
	if (position->turn == HARE && path->captures != 0 && (steps != 1 || path->count > 2)) {
		if (!check->variant->rules.hunt.chained_jumps && (path->count > 2 || steps != 2))
			return pdn_reject_move(check, PDN_ONE_CAPTURE,
					       "the hare may jump only once a move");
		return pdn_reject_move(
			check, PDN_NO_SUCH_CAPTURE,
			"no jump over hunters along the lines takes the hare that way to %s",
			pdn_check_point_name(check, pdn_path_end(path)).text);
	}
	if (steps == 0)
		return pdn_reject_move(check, PDN_NO_LINE, "there is no line between %s and %s",
				       pdn_check_point_name(check, path->point[0]).text,
				       pdn_check_point_name(check, path->point[1]).text);
	if (steps > 1 || path->count > 2)
		return pdn_reject_move(check, PDN_OUT_OF_REACH,
				       "a step goes only to the next point");
	if (position->turn == HUNTERS)
		return pdn_reject_move(check, PDN_WRONG_DIRECTION,
				       "a hunter may not step backwards");
	return pdn_reject_move(check, PDN_MUST_CAPTURE, "the hare must jump when it can");
}

static enum pdn_code explain(const struct pdn_variant *variant, const struct pdn_position *position,
			     const struct pdn_path *path, struct pdn_buffer *why)
{
	const struct pdn_move_check check = {variant, position, path, why};
	enum pdn_code code = pdn_check_origin(&check);

	if (code == PDN_NOT_REJECTED && pdn_path_end(path) != path->point[0])
		code = pdn_check_target(&check, pdn_path_end(path));
	return code != PDN_NOT_REJECTED ? code : object_way(&check);
}

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	(void)variant;
	(void)warning;
	return pdn_bits_count(position->side[HARE]) == 1 ||
	       pdn_fail(error, "there must be one hare, in Black's list");
}

const struct pdn_family pdn_hunt = {
	.name = "hunt",
	.keys = keys,
	.defaults = "board 5x5\nnotation algebraic\nfirst black\nchained-jumps yes\n"
		    "hunters-retreat yes\nhare-wins-at 9\n",
	.prepare = prepare,
	.moves = list_moves,
	.play = play,
	.match = match,
	.explain = explain,
	.route = route,
	.outcome = outcome,
	.check = check,
};
