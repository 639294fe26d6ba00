/*
 * The hot path, for boards within 64 bits: a few shifts show which pieces can capture, and a
 * plain move or a run of short jumps is then tested directly, without a list of moves.
 */
#include "rules/families/draughts/quick.h"

#include "rules/families/draughts/bitboard.h"

/* A longer run of jumps is left to the full search, which bounds its own work. */
enum { RUN_MAX = 6 };

static bool king_reaches(const struct pdn_variant *variant, uint64_t empty, unsigned from,
			 unsigned to)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned first = rules->moves_orthogonally ? PDN_NORTH : PDN_NORTH_EAST;
	uint64_t way = 0;

	/* Only the line through both points has squares that each of them sees from its side. */
	for (unsigned d = first; d < first + 4; d++)
		way |= rules->ray[from][d] & (rules->ray[to][d ^ 1] | pdn_word_bit(to));
	return (way & pdn_word_bit(to)) != 0 && (way & ~empty) == 0 &&
	       (rules->kings_fly || way == pdn_word_bit(to));
}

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

/* A capture by short jumps, where its two ends and at most the number taken decide the matter. */
static inline bool jump(const struct pdn_variant *variant, const struct pdn_view *view,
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
	if (captures ? !jump(variant, &view, position->turn, move)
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

/* What a series is compiled for. The two diagonals are shifts by narrow and by one more. */
struct style {
	unsigned narrow;
	bool men_capture_backwards;
	bool kings_fly;
};

/* A position as the side to move sees it, small enough to stay in registers. */
struct sides {
	uint64_t own;
	uint64_t prey;
	uint64_t kings;
	uint64_t empty;
	unsigned turn;
};

/* The points from which a short jump is open in each direction, whatever stands on them. */
struct openings {
	uint64_t up[2];
	uint64_t down[2];
};

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE struct openings openings_of(struct sides now, struct style style)
{
	const unsigned a = style.narrow;
	const unsigned b = a + 1;

	return (struct openings){
		{(now.empty >> a & now.prey) >> a, (now.empty >> b & now.prey) >> b},
		{(now.empty << a & now.prey) << a, (now.empty << b & now.prey) << b}};
}

ALWAYS_INLINE uint64_t short_jumpers(struct sides now, struct style style)
{
	const struct openings open = openings_of(now, style);
	const uint64_t up = open.up[0] | open.up[1];
	const uint64_t down = open.down[0] | open.down[1];

	if (style.men_capture_backwards)
		return (up | down) & now.own;
	return ((now.turn == PDN_WHITE ? up : down) | ((up | down) & now.kings)) & now.own;
}

/* Whether a piece that may jump in any direction could make two short jumps running. */
ALWAYS_INLINE bool may_jump_twice(struct sides now, uint64_t pieces, struct style style)
{
	const struct openings open = openings_of(now, style);
	uint64_t second = 0;

	/* Straight back is never open, as the point that the piece left still counts as taken. */
	for (unsigned i = 0; i < 2; i++)
		second |= (pieces & open.up[i]) << 2 * (style.narrow + i) |
			  (pieces & open.down[i]) >> 2 * (style.narrow + i);
	return (second & (open.up[0] | open.up[1] | open.down[0] | open.down[1])) != 0;
}

static bool flying_king_can_jump(const struct pdn_draughts_settings *rules, uint64_t kings,
				 uint64_t prey, uint64_t empty)
{
	const struct pdn_view view = {.prey = prey, .empty = empty};

	return ((pdn_kings_along(rules, &view, 0) | pdn_kings_along(rules, &view, 1)) & kings) != 0;
}

ALWAYS_INLINE bool can_jump_from_afar(const struct pdn_draughts_settings *rules, struct sides now,
				      struct style style)
{
	return style.kings_fly && (now.own & now.kings) != 0 &&
	       flying_king_can_jump(rules, now.own & now.kings, now.prey, now.empty);
}

/* Whether the move is one short jump by a man, with no longer capture to rival it. */
ALWAYS_INLINE bool is_lone_jump(const struct pdn_draughts_settings *rules, struct sides now,
				const struct pdn_move *move, struct style style)
{
	const unsigned sum = (unsigned)move->from + move->to;
	const uint64_t man = pdn_word_bit(move->from) & now.own & ~now.kings;
	const uint64_t landing = pdn_word_bit(move->to) & now.empty & ~rules->far_row[now.turn].low;

	if (man == 0 || landing == 0 || sum % 2 != 0 ||
	    !(rules->victims[now.turn][move->from] & now.prey & pdn_word_bit(sum / 2)))
		return false;
	if (rules->precedence[0] != 0)
		return !may_jump_twice(now, now.own, style) &&
		       !can_jump_from_afar(rules, now, style);
	if (style.men_capture_backwards)
		return !may_jump_twice(now, man, style);

	const struct openings open = openings_of(now, style);

	return !(landing &
		 (now.turn == PDN_WHITE ? open.up[0] | open.up[1] : open.down[0] | open.down[1]));
}

static bool complete_capture(const struct pdn_variant *variant, uint64_t own, uint64_t prey,
			     uint64_t kings, unsigned turn, struct pdn_move *move)
{
	const struct pdn_view view = {own & ~kings, own & kings, prey, prey, ~(own | prey)};

	return jump(variant, &view, turn, move);
}

/* Plays the move but for passing the turn, or changes nothing in the position. */
ALWAYS_INLINE bool play_in_series(const struct pdn_variant *variant, struct sides *now,
				  struct pdn_move *move, struct style style)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const uint64_t from = pdn_word_bit(move->from);
	const uint64_t to = pdn_word_bit(move->to);

	if (move->taken.low != 0) {
		if (is_lone_jump(rules, *now, move, style))
			move->taken.low = pdn_word_bit(((unsigned)move->from + move->to) / 2);
		else if (!complete_capture(variant, now->own, now->prey, now->kings, now->turn,
					   move))
			return false;

		const bool king = (now->kings & from) != 0 || move->flags != 0;

		now->prey ^= move->taken.low;
		now->empty ^= move->taken.low;
		now->kings = (now->kings & ~from & ~move->taken.low) | (king ? to : 0);
	} else if (short_jumpers(*now, style) != 0 || !(now->own & from) ||
		   can_jump_from_afar(rules, *now, style)) {
		return false;
	} else if (now->kings & from) {
		const uint64_t near = rules->man_steps[PDN_WHITE][move->from] |
				      rules->man_steps[PDN_BLACK][move->from];

		if (style.kings_fly ? !king_reaches(variant, now->empty, move->from, move->to)
				    : !(near & now->empty & to))
			return false;
		move->flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
		now->kings ^= from ^ to;
	} else {
		const uint64_t crowned = rules->far_row[now->turn].low & to;

		if (!(rules->man_steps[now->turn][move->from] & now->empty & to))
			return false;
		move->flags = crowned != 0 ? PDN_MOVE_CROWNS : 0;
		now->kings |= crowned;
	}
	now->own ^= from ^ to;
	now->empty ^= from ^ to;
	return true;
}

ALWAYS_INLINE uint32_t play_series(const struct pdn_variant *variant, struct pdn_position *position,
				   struct pdn_series *series, struct style style)
{
	struct sides now = {position->side[position->turn].low,
			    position->side[position->turn ^ 1].low, position->kings.low,
			    variant->board.points.low & ~pdn_occupied(position).low,
			    position->turn};
	struct pdn_move *move = series->first;
	uint32_t left = series->count;

	for (; left > 0 && play_in_series(variant, &now, move, style); left--) {
		now = (struct sides){now.prey, now.own, now.kings, now.empty, now.turn ^ 1};
		if (!(move->flags & PDN_MOVE_QUIET))
			series->idle_plies = 0;
		else if (++series->idle_plies > series->most_idle_plies)
			series->most_idle_plies = series->idle_plies;
		move = (void *)((char *)move + series->stride);
	}
	position->side[now.turn].low = now.own;
	position->side[now.turn ^ 1].low = now.prey;
	position->kings.low = now.kings;
	position->turn = (uint8_t)now.turn;
	return series->count - left;
}

/* The two commonest styles have loops of their own, in which the shifts are constants. */
uint32_t pdn_draughts_play_series(const struct pdn_variant *variant, struct pdn_position *position,
				  struct pdn_series *series)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const struct style style = {variant->board.width / 2U, rules->men_capture_backwards,
				    rules->kings_fly};

	if (style.narrow == 4 && !style.men_capture_backwards && !style.kings_fly)
		return play_series(variant, position, series, (struct style){4, false, false});
	if (style.narrow == 5 && style.men_capture_backwards && style.kings_fly)
		return play_series(variant, position, series, (struct style){5, true, true});
	return play_series(variant, position, series, style);
}
