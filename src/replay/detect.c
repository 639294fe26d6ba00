/*
 * The games of a file are nearly always of one variant, and most variants agree on a game's first
 * moves. So the variant is chosen by replaying a window of the games ahead under each candidate,
 * the commonest first, and is then kept for as long as games replay under it.
 *
 * The danger is that a miswritten game is legal under some other rules, and so passes the check. A
 * rival variant therefore takes over only if several games need it, or if games fail so early that
 * they must be on another board. One mistyped square or one missed capture never decides.
 */
#include "replay/detect.h"

#include "replay/driver.h"

enum {
	WINDOW = 64,
	/* A game that fails within this many plies is on another board, not miswritten. */
	OPENING_PLIES = 4,
	EARLY_FAILURES_NEEDED = 2,
	GAINS_NEEDED = 4,
};

/* The games that the choice rests on: untagged ones with a move or a position. */
struct window {
	struct pdn_referee *referee;
	const struct pdn_replay *game[WINDOW];
	size_t count;
	bool midway; /* earlier positions have already been given a board */
};

/*
 * What makes a variant score. Each counts only where those before it are equal. A position is a
 * game with a FEN and no move, and is open if it is not over. Smallness is of the board.
 */
enum { WHOLE_GAMES, PLIES, POSITIONS, OPEN_POSITIONS, SMALLNESS, MERITS };

struct score {
	uint64_t merit[MERITS];
	size_t failures;
};

static bool has_moves(const struct pdn_replay *replay)
{
	return pdn_first_move(replay->game) != NULL;
}

static bool has_evidence(const struct pdn_replay *replay)
{
	return has_moves(replay) || !pdn_is_unknown(pdn_game_value(replay->game, PDN_TAG_FEN));
}

static void fill(struct window *window, const struct pdn_replay *replay)
{
	for (; replay != NULL && window->count < WINDOW; replay = replay->next)
		if (replay->origin == PDN_UNTAGGED && has_evidence(replay))
			window->game[window->count++] = replay;
}

/* As pdn_try, but a game fails in a notation that is not the variant's, unless any will do. */
static struct pdn_attempt try_game(struct pdn_referee *referee, const struct pdn_replay *replay,
				   const struct pdn_variant *variant, bool any_notation,
				   uint32_t limit)
{
	const struct pdn_attempt attempt = pdn_try(referee, replay, variant, limit);
	/* With its letters turned, any variant fits the opening of any other. */
	const bool turned = attempt.form != NULL && attempt.form->letters_turned;

	return turned || (attempt.foreign && !any_notation) ? (struct pdn_attempt){.failed = true}
							    : attempt;
}

/*
 * Keeps the games in the notation of the first. Otherwise, where two files were joined, a variant
 * that is written in both notations would win with the games of both.
 */
static void keep_first_notation(struct window *window)
{
	const struct pdn_node *lead = NULL;
	size_t count = 0;

	for (size_t i = 0; i < window->count; i++) {
		const struct pdn_node *const first = pdn_first_move(window->game[i]->game);

		if (lead == NULL)
			lead = first;
		if (first == NULL ||
		    pdn_square_notation(first->from) == pdn_square_notation(lead->from))
			window->game[count++] = window->game[i];
	}
	window->count = count;
}

static struct score score_variant(const struct window *window, const struct pdn_variant *variant,
				  bool any_notation)
{
	struct score score = {{0}, 0};

	for (size_t i = 0; i < window->count; i++) {
		const struct pdn_attempt attempt = try_game(window->referee, window->game[i],
							    variant, any_notation, UINT32_MAX);

		score.failures += attempt.failed;
		score.merit[PLIES] += attempt.plies;
		if (attempt.failed)
			continue;
		score.merit[attempt.plies > 0 ? WHOLE_GAMES : POSITIONS]++;
		score.merit[OPEN_POSITIONS] += attempt.plies == 0 && !attempt.finished;
	}
	if (score.merit[PLIES] > 0)
		score.merit[POSITIONS] = score.merit[OPEN_POSITIONS] = 0;
	else if (score.merit[POSITIONS] > 0 && !has_moves(window->game[0]))
		score.merit[SMALLNESS] = PDN_POINTS_MAX - variant->board.point_count;
	return score;
}

static bool beats(const struct score *a, const struct score *b)
{
	for (size_t i = 0; i < MERITS; i++)
		if (a->merit[i] != b->merit[i])
			return a->merit[i] > b->merit[i];
	return false;
}

/*
 * Whether the rival only wins by a larger board that too few positions need. A mistyped square must
 * show as an error, and not move the sound positions to a board that has that square.
 */
static bool rests_on_typos(const struct window *window, const struct pdn_variant *held,
			   const struct score *own, const struct pdn_variant *rival,
			   const struct score *score)
{
	const uint64_t kept = own->merit[POSITIONS];
	const uint64_t all = score->merit[POSITIONS];

	if (all <= kept || rival->board.point_count <= held->board.point_count)
		return false;

	const uint64_t gains = all - kept;

	if (gains >= GAINS_NEEDED)
		return 3 * gains < all;
	return window->midway || gains < kept || (gains == kept && gains < EARLY_FAILURES_NEEDED);
}

/* The end of an attempt on the board of form, where squares of one name are one square. */
static bool carry_over(const struct pdn_attempt *attempt, const struct pdn_variant *form,
		       enum pdn_notation notation, bool swaps_sides, struct pdn_position *carried)
{
	*carried = attempt->end;
	carried->removal_due = false;
	pdn_forget_streaks(carried);
	if (swaps_sides)
		pdn_swap_colours(carried);
	return pdn_board_carry(&attempt->form->board, &form->board, notation, carried) ==
	       PDN_NO_POINT;
}

/*
 * Whether the game, which the rival plays further than the held variant, differs under the two in
 * a single ply. Both must reach the same position before that ply. The held variant then goes on
 * from where the rival's rules lead, and must get as far as the rival does.
 */
static bool differs_by_one_ply(struct pdn_referee *referee, const struct pdn_replay *replay,
			       const struct pdn_variant *held, const struct pdn_variant *rival)
{
	const struct pdn_attempt own = pdn_try(referee, replay, held, UINT32_MAX);
	const struct pdn_attempt before = pdn_try(referee, replay, rival, own.plies);
	const struct pdn_attempt after = pdn_try(referee, replay, rival, own.plies + 1);
	const struct pdn_node *const first = pdn_first_move(replay->game);

	if (own.form == NULL || before.form == NULL || after.form == NULL || first == NULL)
		return false;

	const enum pdn_notation notation = pdn_square_notation(first->from);
	const bool swaps_sides = own.end.turn != before.end.turn;
	struct pdn_position position;

	if (!carry_over(&before, own.form, notation, swaps_sides, &position) ||
	    memcmp(&position, &own.end, offsetof(struct pdn_position, streak_point)) != 0 ||
	    !carry_over(&after, own.form, notation, swaps_sides, &position))
		return false;

	const struct pdn_attempt excused =
		pdn_try_past_slip(referee, replay, held, UINT32_MAX, &position);
	const struct pdn_attempt other = pdn_try(referee, replay, rival, UINT32_MAX);

	return !excused.failed || (other.failed && excused.plies >= other.plies);
}

/*
 * Whether all that speaks for a rarer variant on the same board is one ply of one game. A mistake
 * in the record is likelier, and must show as an error: a missed capture is legal under some rules.
 */
static bool rests_on_one_ply(const struct window *window, const struct pdn_variant *held,
			     const struct pdn_variant *rival, bool any_notation)
{
	const struct pdn_replay *gained = NULL;

	if (held->board.point_count != rival->board.point_count)
		return false;
	for (size_t i = 0; i < window->count; i++) {
		const struct pdn_replay *const game = window->game[i];
		const struct pdn_attempt own =
			try_game(window->referee, game, held, any_notation, UINT32_MAX);

		if (!own.failed ||
		    try_game(window->referee, game, rival, any_notation, UINT32_MAX).plies <=
			    own.plies)
			continue;
		if (gained != NULL || own.form == NULL)
			return false;
		gained = game;
	}
	return gained != NULL && differs_by_one_ply(window->referee, gained, held, rival);
}

static struct score choose_in(struct pdn_detector *detector, const struct window *window,
			      bool any_notation)
{
	const struct pdn_catalogue *const catalogue = pdn_referee_catalogue(window->referee);
	struct score best = {{0}, 0};

	*detector = (struct pdn_detector){.current = pdn_detectable(catalogue, 0),
					  .any_notation = any_notation,
					  .guessed = true,
					  .tagged_before = detector->tagged_before};
	for (size_t i = 0; i < catalogue->detectable_count && window->count > 0; i++) {
		const struct pdn_variant *const rival = pdn_detectable(catalogue, i);
		const struct score score = score_variant(window, rival, any_notation);

		if (!beats(&score, &best) ||
		    (i > 0 && rests_on_typos(window, detector->current, &best, rival, &score)) ||
		    (!detector->guessed &&
		     rests_on_one_ply(window, detector->current, rival, any_notation)))
			continue;
		best = score;
		detector->current = rival;
		detector->guessed = score.merit[PLIES] == 0;
		if (score.failures == 0 && !detector->guessed)
			break;
	}
	return best;
}

static bool is_in_numbers(const struct pdn_replay *replay)
{
	const struct pdn_node *const first = pdn_first_move(replay->game);

	return first != NULL && pdn_square_notation(first->from) == PDN_NUMERIC;
}

/*
 * Chooses among the variants in their own notations, and then sees if ignoring the notation does
 * better. Games in numbers go to a variant that is usually in letters only if that more than
 * doubles the games that replay, since one miswritten game could otherwise pass. Games in letters
 * go to a variant that is usually in numbers if it gains as many as any rival needs to take over.
 */
static void choose(struct pdn_detector *detector, const struct window *all)
{
	struct window window = *all;

	keep_first_notation(&window);

	const struct score own = choose_in(detector, &window, false);
	struct pdn_detector other = *detector;

	if (detector->guessed) {
		const struct score any = choose_in(&other, &window, true);

		if (!other.guessed ||
		    (any.merit[POSITIONS] > own.merit[POSITIONS] &&
		     !rests_on_typos(&window, detector->current, &own, other.current, &any)))
			*detector = other;
	} else if (own.failures > own.merit[WHOLE_GAMES] && is_in_numbers(window.game[0])) {
		const struct score any = choose_in(&other, &window, true);

		if (any.merit[WHOLE_GAMES] > 2 * own.merit[WHOLE_GAMES] ||
		    (own.merit[WHOLE_GAMES] == 0 && any.merit[PLIES] > own.merit[PLIES]))
			*detector = other;
	} else if (own.failures >= GAINS_NEEDED && !is_in_numbers(window.game[0])) {
		const struct score any = choose_in(&other, &window, true);

		if (any.failures + GAINS_NEEDED <= own.failures &&
		    3 * (own.failures - any.failures) >= window.count)
			*detector = other;
	}
}

/* A position that fails changes the guess only to a variant that holds it. */
static void guess_again(struct pdn_detector *detector, const struct window *window,
			const struct pdn_replay *replay)
{
	struct pdn_detector other = *detector;

	choose(&other, window);
	if (!other.guessed ||
	    !try_game(window->referee, replay, other.current, other.any_notation, UINT32_MAX)
		     .failed)
		*detector = other;
}

/*
 * Counts the games that replay only under the rival, up to the first that replays only under the
 * current variant. Returns zero unless EARLY_FAILURES_NEEDED of them now fail in the opening, or
 * they number GAINS_NEEDED and are a third of those seen.
 */
static size_t weigh_rival(const struct pdn_detector *detector, const struct window *window,
			  const struct pdn_detector *rival)
{
	size_t gains = 0;
	size_t early_failures = 0;
	size_t seen = 0;
	bool clear = false;

	for (; seen < window->count; seen++) {
		const struct pdn_attempt old =
			try_game(window->referee, window->game[seen], detector->current,
				 detector->any_notation, UINT32_MAX);
		const struct pdn_attempt new =
			try_game(window->referee, window->game[seen], rival->current,
				 rival->any_notation, UINT32_MAX);

		if (new.failed && !old.failed)
			break;
		if (old.failed && !new.failed) {
			gains++;
			early_failures += old.plies < OPENING_PLIES;
		}
		clear |= early_failures >= EARLY_FAILURES_NEEDED;
	}
	return clear || (gains >= GAINS_NEEDED && 3 * gains >= seen) ? gains : 0;
}

/* Looks for a variant that suits a failing game. False if none plays a move of it. */
static bool seek_rival(struct pdn_detector *detector, const struct window *window,
		       struct pdn_replay *replay, uint32_t plies, bool any_notation)
{
	const struct pdn_catalogue *const catalogue = pdn_referee_catalogue(window->referee);
	struct pdn_detector best = *detector;
	size_t most = 0;
	bool any_plays = plies > 0;

	for (size_t i = 0; i < catalogue->detectable_count; i++) {
		const struct pdn_detector rival = {.current = pdn_detectable(catalogue, i),
						   .any_notation = any_notation};
		const struct pdn_attempt attempt =
			try_game(window->referee, replay, rival.current, any_notation, UINT32_MAX);

		any_plays |= attempt.plies > 0 || !attempt.failed;
		if (attempt.failed && (plies >= OPENING_PLIES || attempt.plies < OPENING_PLIES))
			continue;
		if (!attempt.failed && replay->alternative == NULL &&
		    rival.current != detector->current)
			replay->alternative = rival.current;

		const size_t gains = weigh_rival(detector, window, &rival);

		if (gains > most) {
			most = gains;
			best = rival;
		}
	}
	if (most > 0)
		replay->alternative = NULL;
	*detector = best;
	return any_plays;
}

static struct pdn_attempt try_current(const struct pdn_detector *detector,
				      struct pdn_referee *referee, const struct pdn_replay *replay,
				      bool briefly)
{
	if (replay->done && replay->variant == detector->current && !replay->failed) {
		const struct pdn_node *const first = pdn_first_move(replay->game);

		if (first != NULL && pdn_square_notation(first->from) == replay->form->notation &&
		    !replay->form->letters_turned)
			return (struct pdn_attempt){.plies = replay->plies};
	}
	return try_game(referee, replay, detector->current, detector->any_notation,
			briefly ? OPENING_PLIES : UINT32_MAX);
}

/* A game that is on another board may simply have lost the tag that its neighbours have. */
static const struct pdn_variant *neighbours_variant(const struct pdn_detector *detector,
						    struct pdn_referee *referee,
						    const struct pdn_replay *replay)
{
	const struct pdn_replay *const next = replay->next;
	const struct pdn_variant *const candidates[] = {
		detector->tagged_before,
		next != NULL && next->origin == PDN_TAGGED ? next->variant : NULL};

	for (size_t i = 0; i < PDN_COUNT(candidates); i++)
		if (candidates[i] != NULL && candidates[i]->detect_rank != 0 &&
		    !try_game(referee, replay, candidates[i], false, UINT32_MAX).failed)
			return candidates[i];
	return NULL;
}

/* Whether the game replays whole under some variant that is usually written in letters. */
static bool lettered_variant_replays(struct pdn_referee *referee, const struct pdn_replay *replay)
{
	const struct pdn_catalogue *const catalogue = pdn_referee_catalogue(referee);

	for (size_t i = 0; i < catalogue->detectable_count; i++)
		if (pdn_detectable(catalogue, i)->notation == PDN_ALGEBRAIC &&
		    !pdn_try(referee, replay, pdn_detectable(catalogue, i), UINT32_MAX).failed)
			return true;
	return false;
}

/*
 * Returns the variant of this one game. The current variant is chosen afresh while it is only a
 * guess, and kept while games replay under it. When one fails, a rival takes over if the games
 * ahead bear it out. If none does, this game alone may take the variant of a tagged neighbour.
 */
static const struct pdn_variant *reconsider(struct pdn_detector *detector,
					    struct pdn_referee *referee, struct pdn_replay *replay,
					    bool briefly)
{
	struct window window;

	window.referee = referee;
	window.count = 0;
	window.midway = detector->current != NULL && !has_moves(replay);
	if (detector->current == NULL || (detector->guessed && has_moves(replay))) {
		fill(&window, replay);
		choose(detector, &window);
	}

	const struct pdn_attempt attempt = try_current(detector, referee, replay, briefly);

	if (!attempt.failed || !has_evidence(replay))
		return detector->current;

	const struct pdn_variant *const nearby =
		attempt.plies < OPENING_PLIES ? neighbours_variant(detector, referee, replay)
					      : NULL;
	const struct pdn_variant *const old = detector->current;

	if (window.count == 0)
		fill(&window, replay);
	if (detector->guessed && !has_moves(replay))
		guess_again(detector, &window, replay);
	else if (!seek_rival(detector, &window, replay, attempt.plies, false) ||
		 (detector->current == old && replay->alternative == NULL &&
		  is_in_numbers(replay) && lettered_variant_replays(referee, replay)))
		seek_rival(detector, &window, replay, attempt.plies, true);
	return detector->current == old && nearby != NULL ? nearby : detector->current;
}

void pdn_detect(struct pdn_detector *detector, struct pdn_referee *referee,
		struct pdn_replay *replay, bool briefly)
{
	if (replay->origin != PDN_UNTAGGED) {
		detector->tagged_before = replay->origin == PDN_TAGGED ? replay->variant : NULL;
		return;
	}

	const struct pdn_variant *const variant = reconsider(detector, referee, replay, briefly);

	detector->tagged_before = NULL;
	replay->done &= replay->variant == variant;
	replay->variant = variant;
	replay->origin = detector->guessed ? PDN_GUESSED : PDN_DETECTED;
}

/* The commonest variant under which the main line replays whole, or null. */
static const struct pdn_variant *variant_that_replays(struct pdn_referee *referee,
						      const struct pdn_replay *replay,
						      bool any_notation)
{
	const struct pdn_catalogue *const catalogue = pdn_referee_catalogue(referee);

	for (size_t i = 0; i < catalogue->detectable_count; i++)
		if (!try_game(referee, replay, pdn_detectable(catalogue, i), any_notation,
			      UINT32_MAX)
			     .failed)
			return pdn_detectable(catalogue, i);
	return NULL;
}

void pdn_note_alternative(struct pdn_referee *referee, struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_variant *other = replay->alternative;

	if (!replay->failed)
		return;
	/* A guess that was written down has not been through detection again. */
	if (replay->origin == PDN_GUESSED && game->tag_index[PDN_TAG_GUESS] != 0 &&
	    replay->started && (other = variant_that_replays(referee, replay, false)) == NULL)
		other = variant_that_replays(referee, replay, true);
	if (other != NULL)
		pdn_diagnose(&replay->diagnostics, pdn_referee_arena(referee), PDN_NOTE,
			     PDN_OTHER_VARIANT,
			     replay->started ? game->nodes[replay->stop].place : game->place,
			     "this game is taken for %s, but would replay as %s: try --variant %s",
			     replay->variant->name, other->name, other->name);
}
