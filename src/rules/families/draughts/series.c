/*
 * Short cuts that check a written draughts move without listing the legal moves, on boards within
 * 64 bits. A few shifts show that no capture is due, and a plain move is then tested directly. A
 * short cut may always decline, and the ordinary match then decides, so only common cases are here.
 *
 * A series is a run of such moves, played in one call with the position in registers. Steps and
 * single jumps by men stay in that loop; other captures leave it for a short search. Checking a
 * file takes more than twice as long without this file.
 */
#include "rules/families/draughts/bitboard.h"

/*
 * The jumps that a short cut may try. Callers that meter their work count only full searches, so
 * a short cut must always be cheap.
 */
enum { QUICK_JUMPS_MAX = 64 };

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

/*
 * Fills in the only legal capture between the ends of move, if a short search shows that there is
 * just one. A round trip is left to the caller, who must note that its route has to be written.
 */
static bool complete_capture(const struct pdn_variant *variant, const struct pdn_view *view,
			     unsigned side, struct pdn_move *move, struct pdn_moves *captures)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	/* Without precedence, no other piece's capture can forbid this one. */
	const uint64_t jumpers = rules->precedence[0] != 0
					 ? pdn_jumpers(rules, view, side)
					 : (view->men | view->kings) & pdn_word_bit(move->from);

	pdn_word_captures(rules, view, side, jumpers, QUICK_JUMPS_MAX, captures);
	pdn_moves_keep_between(captures, move->from, move->to);
	if (captures->count != 1 || captures->overflow || move->from == move->to)
		return false;
	*move = captures->move[0];
	return true;
}

bool pdn_draughts_play_quickly(const struct pdn_variant *variant, struct pdn_position *position,
			       unsigned from, unsigned to, bool captures, struct pdn_move *move,
			       struct pdn_moves *scratch)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	if (!rules->fits_64_bits ||
	    (position->kings.low != 0 && (rules->crowning_wins || rules->king_move_limit != 0)))
		return false;

	const struct pdn_view view = pdn_view_of(variant, position);

	*move = pdn_plain_move(from, to, 0);
	if (captures ? !complete_capture(variant, &view, position->turn, move, scratch)
		     : pdn_jumpers(rules, &view, position->turn) != 0 ||
			       !step(variant, &view, position->turn, move))
		return false;
	pdn_word_play(position, move);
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
				     struct pdn_move *move, struct pdn_moves *scratch)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned from = path->point[0];

	if (!variant->has_series || from >= 64)
		return false;

	const struct pdn_view view = pdn_view_of(variant, position);
	const unsigned kind = view.kings & pdn_word_bit(from) ? PDN_FOR_KINGS : position->turn;
	const uint64_t taken =
		jumped_by(rules->victims[kind], view.empty | pdn_word_bit(from), path);

	*move = pdn_plain_move(from, pdn_path_end(path), 0);
	if (taken == 0 || !complete_capture(variant, &view, position->turn, move, scratch) ||
	    move->taken.low != taken)
		return false;
	/* A flying king may have to land further on, and capture more, where this route stops. */
	if (rules->kings_fly && (kind == PDN_FOR_KINGS || (move->flags & PDN_MOVE_CROWNS)))
		return false;
	pdn_word_play(position, move);
	return true;
}

/* What a series is compiled for. The two diagonals are shifts by narrow and by one more. */
struct style {
	unsigned narrow;
	bool men_capture_backwards;
	bool kings_fly;
	bool takes_most;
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

/* Where pieces that may jump in any direction could land and jump again. */
ALWAYS_INLINE uint64_t second_jumps(struct sides now, uint64_t pieces, struct style style)
{
	const struct openings open = openings_of(now, style);
	const unsigned a = 2 * style.narrow;
	const unsigned b = a + 2;
	/* Straight back is never open, as the point that the piece left still counts as taken. */
	const uint64_t landings = (pieces & open.up[0]) << a | (pieces & open.up[1]) << b |
				  (pieces & open.down[0]) >> a | (pieces & open.down[1]) >> b;

	return landings & (open.up[0] | open.up[1] | open.down[0] | open.down[1]);
}

/* The first piece on a ray towards higher or lower points, if it is prey. */
ALWAYS_INLINE uint64_t first_above(uint64_t ray, struct sides now)
{
	const uint64_t pieces = ray & ~now.empty;

	return pieces & -pieces & now.prey;
}

ALWAYS_INLINE uint64_t first_below(uint64_t ray, struct sides now)
{
	const uint64_t pieces = ray & ~now.empty;

	return pdn_word_bit(63U - (unsigned)__builtin_clzll(pieces | 1)) & pieces & now.prey;
}

ALWAYS_INLINE bool can_jump_from_afar(const struct pdn_draughts_settings *rules, struct sides now,
				      struct style style)
{
	const unsigned a = style.narrow;
	const unsigned b = a + 1;

	if (!style.kings_fly || __builtin_expect((now.own & now.kings) == 0, true))
		return false;
	for (uint64_t rest = now.own & now.kings; rest != 0; rest &= rest - 1) {
		const uint64_t *const ray = rules->ray[__builtin_ctzll(rest)];

		if ((first_above(ray[PDN_NORTH_WEST], now) << a |
		     first_above(ray[PDN_NORTH_EAST], now) << b |
		     first_below(ray[PDN_SOUTH_EAST], now) >> a |
		     first_below(ray[PDN_SOUTH_WEST], now) >> b) &
		    now.empty)
			return true;
	}
	return false;
}

/* The jumps that would follow one short jump by a man, or outrank it. */
ALWAYS_INLINE uint64_t longer_jumps(struct sides now, const struct pdn_move *move,
				    struct style style)
{
	const struct openings open = openings_of(now, style);

	if (style.takes_most || style.men_capture_backwards)
		return second_jumps(now, style.takes_most ? now.own : pdn_word_bit(move->from),
				    style);
	return pdn_word_bit(move->to) &
	       (now.turn == PDN_WHITE ? open.up[0] | open.up[1] : open.down[0] | open.down[1]);
}

ALWAYS_INLINE uint64_t steps_ahead(uint64_t piece, unsigned side, struct style style)
{
	return side == PDN_WHITE ? (piece | piece << 1) << style.narrow
				 : (piece | piece >> 1) >> style.narrow;
}

/* Whether the move is one short jump by a man, with no longer capture to rival it. */
ALWAYS_INLINE bool is_lone_jump(const struct pdn_draughts_settings *rules, struct sides now,
				const struct pdn_move *move, struct style style)
{
	const unsigned sum = (unsigned)move->from + move->to;

	return (pdn_word_bit(move->from) & now.own & ~now.kings) != 0 &&
	       (pdn_word_bit(move->to) & now.empty & ~rules->far_row[now.turn].low) != 0 &&
	       sum % 2 == 0 &&
	       (rules->victims[now.turn][move->from] & now.prey & pdn_word_bit(sum / 2)) != 0 &&
	       longer_jumps(now, move, style) == 0 &&
	       !(style.takes_most && can_jump_from_afar(rules, now, style));
}

/* A series as far as it has been played. */
struct progress {
	struct sides now;
	struct pdn_move *move;
	uint32_t left;
	uint32_t idle_plies;
};

/* Moves the piece, passes the turn, and goes on to the next move. */
ALWAYS_INLINE void advance(struct progress *progress, const struct pdn_series *series,
			   uint64_t ends)
{
	const struct sides now = progress->now;

	progress->now =
		(struct sides){now.prey, now.own ^ ends, now.kings, now.empty ^ ends, now.turn ^ 1};
	progress->move = (void *)((char *)progress->move + series->stride);
	progress->left--;
}

ALWAYS_INLINE void take(struct progress *progress, uint64_t taken)
{
	progress->now.prey ^= taken;
	progress->now.empty ^= taken;
	progress->now.kings &= ~taken;
	progress->idle_plies = 0;
}

/* Plays a step or a lone jump by the side, which is to move; or changes nothing. */
ALWAYS_INLINE bool play_simple(const struct pdn_draughts_settings *rules, struct pdn_series *series,
			       struct progress *progress, unsigned side, struct style style)
{
	struct sides *const now = &progress->now;
	struct pdn_move *const move = progress->move;
	const uint64_t from = pdn_word_bit(move->from);
	const uint64_t to = pdn_word_bit(move->to);

	/* The side is a constant once this is inlined, and so the turn becomes one. */
	now->turn = side;
	if (move->taken.low != 0) {
		if (!is_lone_jump(rules, *now, move, style))
			return false;
		move->taken.low = pdn_word_bit(((unsigned)move->from + move->to) / 2);
		take(progress, move->taken.low);
	} else if (short_jumpers(*now, style) != 0 || !(now->own & from) || !(now->empty & to) ||
		   can_jump_from_afar(rules, *now, style)) {
		return false;
	} else if (__builtin_expect((now->kings & from) != 0, false)) {
		if (style.kings_fly ? !pdn_king_reaches(rules, now->empty, move->from, move->to)
				    : !((steps_ahead(from, PDN_WHITE, style) |
					 steps_ahead(from, PDN_BLACK, style)) &
					to))
			return false;
		move->flags = PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET;
		now->kings ^= from ^ to;
		if (++progress->idle_plies > series->most_idle_plies)
			series->most_idle_plies = progress->idle_plies;
	} else {
		if (!(steps_ahead(from, side, style) & to))
			return false;
		if (rules->far_row[side].low & to) {
			move->flags = PDN_MOVE_CROWNS;
			now->kings |= to;
		}
		progress->idle_plies = 0;
	}
	advance(progress, series, from ^ to);
	return true;
}

/* Plays simple moves until one is not. A call in here would force the position into memory. */
ALWAYS_INLINE void play_simple_run(const struct pdn_draughts_settings *rules,
				   struct pdn_series *series, struct progress *kept,
				   struct style style)
{
	struct progress progress = *kept;

	if (progress.now.turn == PDN_WHITE ||
	    play_simple(rules, series, &progress, PDN_BLACK, style))
		while (progress.left > 0 &&
		       play_simple(rules, series, &progress, PDN_WHITE, style) &&
		       progress.left > 0 && play_simple(rules, series, &progress, PDN_BLACK, style))
			continue;
	*kept = progress;
}

typedef void run_player(const struct pdn_variant *variant, struct pdn_series *series,
			struct progress *progress);

static struct style style_of(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return (struct style){variant->board.width / 2U, rules->men_capture_backwards,
			      rules->kings_fly, rules->precedence[0] != 0};
}

static void play_any_run(const struct pdn_variant *variant, struct pdn_series *series,
			 struct progress *progress)
{
	play_simple_run(&variant->rules.draughts, series, progress, style_of(variant));
}

/*
 * English and international draughts have loops of their own, in which the shifts are constants.
 * That saves 4% of the work of checking a file.
 */
static const struct style short_style = {4, false, false, false};
static const struct style long_style = {5, true, true, true};

static void play_short_run(const struct pdn_variant *variant, struct pdn_series *series,
			   struct progress *progress)
{
	play_simple_run(&variant->rules.draughts, series, progress, short_style);
}

static void play_long_run(const struct pdn_variant *variant, struct pdn_series *series,
			  struct progress *progress)
{
	play_simple_run(&variant->rules.draughts, series, progress, long_style);
}

static bool same_style(struct style a, struct style b)
{
	return a.narrow == b.narrow && a.men_capture_backwards == b.men_capture_backwards &&
	       a.kings_fly == b.kings_fly && a.takes_most == b.takes_most;
}

static run_player *player_for(struct style style)
{
	if (same_style(style, short_style))
		return play_short_run;
	return same_style(style, long_style) ? play_long_run : play_any_run;
}

/* Plays a capture that play_simple has declined, or leaves the position as it is. */
static bool play_capture(const struct pdn_variant *variant, const struct pdn_series *series,
			 struct progress *progress)
{
	struct sides *const now = &progress->now;
	struct pdn_move *const move = progress->move;
	const uint64_t from = pdn_word_bit(move->from);
	const uint64_t to = pdn_word_bit(move->to);
	const struct pdn_view view = {
		now->own & ~now->kings, now->own & now->kings,	now->prey, now->prey,
		now->kings & now->prey, ~(now->own | now->prey)};

	if (move->taken.low == 0 ||
	    !complete_capture(variant, &view, now->turn, move, series->scratch))
		return false;
	take(progress, move->taken.low);
	if ((now->kings & from) != 0 || move->flags != 0)
		now->kings = (now->kings & ~from) | to;
	advance(progress, series, from ^ to);
	return true;
}

uint32_t pdn_draughts_play_series(const struct pdn_variant *variant, struct pdn_position *position,
				  struct pdn_series *series)
{
	run_player *const play_run = player_for(style_of(variant));
	struct progress progress = {{position->side[position->turn].low,
				     position->side[position->turn ^ 1].low, position->kings.low,
				     variant->board.points.low & ~pdn_occupied(position).low,
				     position->turn},
				    series->first,
				    series->count,
				    series->idle_plies};

	while (progress.left > 0) {
		play_run(variant, series, &progress);
		if (progress.left > 0 && !play_capture(variant, series, &progress))
			break;
	}
	position->turn = (uint8_t)progress.now.turn;
	position->side[position->turn].low = progress.now.own;
	position->side[position->turn ^ 1].low = progress.now.prey;
	position->kings.low = progress.now.kings;
	series->idle_plies = progress.idle_plies;
	return series->count - progress.left;
}
