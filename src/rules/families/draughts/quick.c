/*
 * The hot path, for boards within 64 bits: a few shifts show which pieces can capture, and a
 * plain move or a run of short jumps is then tested directly, without a list of moves.
 */
#include "rules/families/draughts/quick.h"

/* A longer run of jumps is left to the full search, which bounds its own work. */
enum { RUN_MAX = 6 };

static inline void move_piece(struct pdn_position *position, const struct pdn_view *view,
			      const struct pdn_move *move)
{
	const uint64_t from = pdn_word_bit(move->from);
	const uint64_t to = pdn_word_bit(move->to);
	const bool king = (view->kings & from) != 0 || (move->flags & PDN_MOVE_CROWNS) != 0;
	const unsigned side = position->turn;

	position->side[side].low = ((view->men | view->kings) & ~from) | to;
	position->side[side ^ 1].low = view->prey & ~move->taken.low;
	position->kings.low = (position->kings.low & ~from & ~move->taken.low) | (king ? to : 0);
	position->turn = (uint8_t)(side ^ 1);
}

static inline bool step(const struct pdn_variant *variant, const struct pdn_view *view,
			unsigned side, struct pdn_move *move)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const uint64_t to = pdn_word_bit(move->to);

	if (view->men & pdn_word_bit(move->from)) {
		if (rules->far_row[side].low & to)
			move->flags = PDN_MOVE_CROWNS;
		else if (variant->board.y[move->from] == variant->board.y[move->to])
			move->flags = PDN_MOVE_REVERSIBLE;
		return (rules->man_steps[side][move->from] & view->empty & to) != 0;
	}
	move->flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
	return (view->kings & pdn_word_bit(move->from)) != 0 &&
	       pdn_king_reaches(rules, view->empty, move->from, move->to);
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
		const uint64_t left = prey & ~pdn_word_bit(victim);

		if (!(chase->empty & pdn_word_bit(landing)))
			continue;
		jumped = true;
		chase->doubtful |= (chase->stops & pdn_word_bit(landing)) != 0 || length == RUN_MAX;
		if (chase->doubtful || (chase->victims[landing] & left) == 0)
			end_run(chase, landing, left, length + 1);
		else
			run_on(chase, landing, left, length + 1);
	}
	if (!jumped)
		end_run(chase, point, prey, length);
}

static inline void chase_from(struct chase *chase, const struct pdn_draughts_settings *rules,
			      const struct pdn_view *view, unsigned side, unsigned from)
{
	const bool king = view->kings & pdn_word_bit(from);
	const bool crowning_matters =
		rules->crowning == PDN_CROWN_AT_ONCE ||
		(rules->crowning == PDN_CROWN_AND_STOP &&
		 (rules->men_capture_backwards || rules->capture_lines != PDN_LINES_DIAGONAL));

	chase->victims = rules->victims[king ? PDN_FOR_KINGS : side];
	chase->empty = view->empty | pdn_word_bit(from);
	chase->stops = !king && crowning_matters ? rules->far_row[side].low : 0;
	run_on(chase, from, king ? view->prey : view->men_prey, 0);
}

bool pdn_draughts_complete_jump(const struct pdn_variant *variant, const struct pdn_view *view,
				unsigned side, struct pdn_move *move)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const uint64_t from = pdn_word_bit(move->from);
	const uint64_t rivals =
		rules->precedence[0] != 0 ? pdn_jumpers(rules, view, side) & ~from : 0;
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
	if (view->men & from && rules->far_row[side].low & pdn_word_bit(move->to))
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

	const struct pdn_view view = pdn_view_of(variant, position);

	*move = pdn_plain_move(from, to, 0);
	if (captures ? !pdn_draughts_complete_jump(variant, &view, position->turn, move)
		     : pdn_jumpers(rules, &view, position->turn) != 0 ||
			       !step(variant, &view, position->turn, move))
		return false;
	move_piece(position, &view, move);
	return true;
}

/* The pieces that the path jumps, if it is all short jumps over different ones; else none. */
static uint64_t jumped_by(const uint64_t *victims, uint64_t empty, const struct pdn_path *path)
{
	uint64_t taken = 0;

	for (size_t i = 1; i < path->count; i++) {
		const unsigned sum = (unsigned)path->point[i - 1] + path->point[i];

		if (path->point[i] >= 64 || sum % 2 != 0 || !(path->captures >> i & 1) ||
		    !(empty & pdn_word_bit(path->point[i])) ||
		    !(victims[path->point[i - 1]] & ~taken & pdn_word_bit(sum / 2)))
			return 0;
		taken |= pdn_word_bit(sum / 2);
	}
	return taken;
}

/*
 * Series are for diagonal play on the dark squares. A step off the side of such a board ends in
 * a gap between the points, so shifts need no masks.
 */
bool pdn_draughts_has_series(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return rules->fits_64_bits && !rules->all_squares && !rules->moves_orthogonally &&
	       rules->capture_lines == PDN_LINES_DIAGONAL && rules->men_take_kings &&
	       !rules->crowning_wins && rules->king_move_limit == 0 &&
	       (rules->precedence[0] == 0 ||
		(rules->precedence[0] == PDN_MOST_PIECES && rules->precedence[1] == 0));
}

bool pdn_draughts_play_route_quickly(const struct pdn_variant *variant,
				     struct pdn_position *position, const struct pdn_path *path,
				     struct pdn_move *move)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned from = path->point[0];

	if (!pdn_draughts_has_series(variant) || from >= 64)
		return false;

	const struct pdn_view view = pdn_view_of(variant, position);
	const unsigned kind = view.kings & pdn_word_bit(from) ? PDN_FOR_KINGS : position->turn;
	const uint64_t taken =
		jumped_by(rules->victims[kind], view.empty | pdn_word_bit(from), path);
	struct pdn_position after = *position;

	if (taken == 0 ||
	    !pdn_draughts_play_quickly(variant, &after, from, pdn_path_end(path), true, move) ||
	    move->taken.low != taken)
		return false;
	*position = after;
	return true;
}
