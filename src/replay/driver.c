/*
 * Plays the nodes of a game in the order in which they are written, with a stack of lines for the
 * variations, and leaves a step for each node. A move takes the fastest way that works: as one of a
 * run of plain moves, by the rules' short cut for one move, or through pdn_resolve, which also
 * reports what is wrong. An error ends its own line and no other.
 *
 * An attempt plays the main line under some variant in the same way, but reports and keeps nothing.
 * Detection and repair ask their questions with attempts.
 */
#include "replay/driver.h"

#include "replay/carried.h"
#include "replay/identify.h"
#include "replay/node_path.h"
#include "replay/players.h"
#include "replay/run.h"

enum { ATTEMPT_BYTES_KEPT = 1 << 20 };

/* The steps of a series are filled in before it is played. This bounds the waste if it stops. */
enum { SERIES_MAX = 64 };

/* Whether the rules' short cut played the move. */
static inline bool play_quickly(const struct pdn_replay_run *run, struct pdn_position *position,
				const struct pdn_node *node, struct pdn_move *move)
{
	const struct pdn_variant *const form = run->form;
	const uint8_t from = form->board.point[node->from];
	const uint8_t to = form->board.point[node->to];

	return node->count == 2 && (from | to) < PDN_POINTS_MAX &&
	       pdn_play_quickly(form, position, from, to, node->flags & PDN_CAPTURE_SIGN, move,
				&run->referee->moves);
}

static inline void count_idle(struct pdn_line *line, const struct pdn_move *move)
{
	const bool idle = move->flags & (PDN_MOVE_REVERSIBLE | PDN_MOVE_QUIET);

	line->idle_plies = (line->idle_plies + 1) * idle;
	if (line->idle_plies > line->most_idle_plies)
		line->most_idle_plies = line->idle_plies;
}

static inline bool is_well_numbered(const struct pdn_node *node, uint32_t turn)
{
	return node->number == 0 || 2 * node->number - 2 == turn;
}

/* Whether the node is a well-numbered move with nothing special about it, and a move follows. */
static inline bool is_plain(const struct pdn_node *node, uint32_t turn)
{
	return node[1].kind == PDN_NODE_MOVE && node->flags <= PDN_CAPTURE_SIGN &&
	       is_well_numbered(node, turn);
}

/* Plays at most count plain moves, and returns how many. */
static uint32_t play_one_by_one(const struct pdn_replay_run *run, uint32_t index, uint32_t count)
{
	struct pdn_line *const line = run->line;
	const struct pdn_node *node = &run->game->nodes[index];
	struct pdn_step *step = &run->steps[index];
	uint32_t played = 0;

	for (; played < count && is_plain(node, line->turn + played); node++, step++, played++) {
		step->side = line->position.turn;
		if (!play_quickly(run, &line->position, node, &step->move))
			break;
		count_idle(line, &step->move);
		step->turn = line->turn + played;
		step->state = PDN_PLAYED;
	}
	return played;
}

/* Fills in the step of a move of two squares as if it were legal, or returns false. */
static inline bool draft_step(const uint8_t *point, const struct pdn_node *node,
			      struct pdn_step *step, uint32_t turn, uint8_t side)
{
	const unsigned captures = node->flags;

	if (node->kind != PDN_NODE_MOVE || node->count != 2 || captures > PDN_CAPTURE_SIGN)
		return false;

	const uint8_t from = point[node->from];
	const uint8_t to = point[node->to];

	if ((from | to) >= PDN_POINTS_MAX)
		return false;
	step->move.taken = (struct pdn_bits){captures, 0};
	step->move.from = from;
	step->move.via = PDN_NO_POINT;
	step->move.to = to;
	step->move.flags = 0;
	step->turn = turn;
	step->state = PDN_PLAYED;
	step->side = side;
	return true;
}

/* Drafts the steps of at most count plain moves, and returns how many. */
static __attribute__((noinline)) uint32_t draft_steps(const struct pdn_replay_run *run,
						      uint32_t index, uint32_t count)
{
	const uint8_t *const point = run->form->board.point;
	const struct pdn_node *node = &run->game->nodes[index];
	struct pdn_step *step = &run->steps[index];
	const uint32_t first = run->line->turn;
	uint32_t turn = first;
	uint8_t side = run->line->position.turn;

	for (; turn != first + count && is_well_numbered(node, turn) &&
	       draft_step(point, node, step, turn, side);
	     node++, step++, turn++)
		side ^= 1;
	if (turn != first && node->kind != PDN_NODE_MOVE) {
		step[-1] = (struct pdn_step){0};
		turn--;
	}
	return turn - first;
}

/* Does what play_one_by_one does, with one call of the rules. */
static uint32_t play_series(const struct pdn_replay_run *run, uint32_t index, uint32_t count)
{
	struct pdn_line *const line = run->line;
	struct pdn_step *const steps = &run->steps[index];
	struct pdn_series series = {
		.first = &steps->move,
		.stride = sizeof *steps,
		.count = draft_steps(run, index, count < SERIES_MAX ? count : SERIES_MAX),
		.idle_plies = line->idle_plies,
		.most_idle_plies = line->most_idle_plies,
		.scratch = &run->referee->moves};

	if (series.count == 0)
		return 0;

	const uint32_t played = pdn_play_series(run->form, &line->position, &series);

	if (played < series.count)
		memset(&steps[played], 0, (series.count - played) * sizeof *steps);
	line->idle_plies = series.idle_plies;
	line->most_idle_plies = series.most_idle_plies;
	return played;
}

/* The hot path: well-numbered moves with nothing between them. Returns where it stopped. */
static uint32_t play_plain_moves(const struct pdn_replay_run *run, uint32_t index)
{
	struct pdn_line *const line = run->line;
	uint32_t count = line->end - 1 - index;

	if (!pdn_has_quick_play(run->form) || index < line->guided_until || line->in_doubt ||
	    line->slip != 0)
		return index;
	if (count > run->ply_limit - line->ply)
		count = run->ply_limit - line->ply;
	count = count > 1 && pdn_has_series(run->form) ? play_series(run, index, count)
						       : play_one_by_one(run, index, count);
	line->turn += count;
	line->ply += count;
	return index + count;
}

/* Whether the rules' short cut played a capture that is written with every landing point. */
static bool play_route_quickly(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_step *const step = &run->steps[index];
	struct pdn_path path;
	struct pdn_move move;

	if (node->count <= 2 || node->flags != PDN_CAPTURE_SIGN || !pdn_has_quick_play(run->form) ||
	    pdn_move_part(run->game, index, PDN_NODE_TAKES) != NULL ||
	    !pdn_read_path(run->form, node, &path) ||
	    !pdn_play_route_quickly(run->form, &run->line->position, &path, &move,
				    &run->referee->moves))
		return false;
	step->move = move;
	step->may_need_route = run->replay->needs_positions = true;
	return true;
}

static bool check_side(const struct pdn_replay_run *run, const struct pdn_node *node)
{
	const unsigned side = run->line->position.turn;

	if (run->replay->forgives_claims)
		return true;
	if ((node->flags & PDN_HAD_FALSE_CLAIM) && run->game->tag_index[PDN_TAG_ERROR] != 0)
		return false;
	if (!(node->flags & (side == PDN_WHITE ? PDN_SAYS_BLACK : PDN_SAYS_WHITE)))
		return true;
	pdn_report_move(run, PDN_ERROR, PDN_WRONG_SIDE, node,
			"the side is given as %s, but %s is to move",
			pdn_side_word(pdn_opponent(side)), run->form->side_name[side]);
	return false;
}

static bool play_move(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_step *const step = &run->steps[index];
	struct pdn_line *const line = run->line;
	struct pdn_move move;

	if (step->state == PDN_JOINED)
		return true;
	pdn_check_number(run, index);
	if (!check_side(run, node))
		return false;
	line->before = line->position;
	line->before_in_doubt = line->in_doubt;
	step->side = line->position.turn;
	if (play_quickly(run, &line->position, node, &move) &&
	    pdn_takes_agree(run->form, pdn_move_part(run->game, index, PDN_NODE_TAKES), &move)) {
		step->move = move;
		step->state = PDN_PLAYED;
	} else if (play_route_quickly(run, index)) {
		step->state = PDN_PLAYED;
	} else {
		line->position = line->before;
		if (!pdn_resolve(run, index))
			return false;
		if (step->state == PDN_SKIPPED)
			return true;
		pdn_play(run->form, &line->position, &step->move);
	}
	if (index < line->guided_until && index >= line->guessed_from) {
		if (!line->in_doubt && !run->main_only)
			pdn_open_readings(run, index);
		step->state = PDN_UNSETTLED;
		line->in_doubt = line->guess_lasts || index + 1 < line->guided_until;
	}
	count_idle(line, &step->move);
	step->leaves_doubt = line->in_doubt;
	step->turn = line->turn++;
	line->ply++;
	line->has_before = true;
	line->last_move = index;
	return true;
}

static bool pass_gap(const struct pdn_replay_run *run, uint32_t index)
{
	if (!pdn_is_placeholder(run, index)) {
		pdn_report_move(run, PDN_WARNING, PDN_UNKNOWN_MOVE, &run->game->nodes[index],
				"the move is unknown, so none after it is checked");
		run->replay->has_gap |= !run->is_attempt;
		return false;
	}
	run->steps[index].state = PDN_SKIPPED;
	return true;
}

/* For pdn_try_past_slip: goes on from the given position, as if the failed move had led to it. */
static bool pass_slip(struct pdn_replay_run *run)
{
	if (run->after_slip == NULL)
		return false;
	run->line->position = *run->after_slip;
	run->line->turn++;
	run->line->ply++;
	run->after_slip = NULL;
	return true;
}

/* Whether the variation's first move is no alternative to the last, but a reply to it. */
static bool is_continuation(const struct pdn_replay_run *run, uint32_t begin)
{
	const struct pdn_line *const line = run->line;
	uint32_t index = pdn_next_play(run->game, begin + 1);

	if (run->game->nodes[index].kind == PDN_NODE_GAP)
		index = pdn_next_play(run->game, index + 1);

	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_path path;

	if (node->kind != PDN_NODE_MOVE)
		return false;
	if (!line->has_before)
		return true;
	/* What XML says that the move takes must not count here, since PDN cannot repeat it. */
	return pdn_read_path(run->form, node, &path) && !pdn_path_fits(run, &line->before, &path) &&
	       pdn_path_fits(run, &line->position, &path) &&
	       (node->number == 0 || node->number == line->turn / 2 + 1);
}

/*
 * Begins a new run->line for the variation at index. The variation replaces the last move, unless
 * there is none or its own first move is legal only as a reply.
 */
static void enter_variation(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_line *const outer = run->line;
	const bool misplaced = is_continuation(run, index);
	const bool continues = misplaced || !outer->has_before;

	if (misplaced)
		pdn_report(run, PDN_WARNING, PDN_MISPLACED_VARIATION, node->place,
			   "this variation replaces no move, and is played on from here");
	run->steps[index] = (struct pdn_step){.continues = continues, .state = PDN_PLAYED};
	*++run->line = (struct pdn_line){.position = continues ? outer->position : outer->before,
					 .end = node->number,
					 .turn = outer->turn - !continues,
					 .ply = outer->ply - !continues,
					 .skew = outer->skew,
					 .slip = outer->slip,
					 .numbers_off = outer->numbers_off};
}

static uint32_t play_lines(struct pdn_replay_run *run, uint32_t index, uint32_t end);

/* Plays a variation from one reading, and forgets its steps. Returns where it first fails. */
static uint32_t play_from(struct pdn_replay_run *run, uint32_t begin, struct pdn_position reading,
			  bool reports)
{
	const uint32_t end = run->game->nodes[begin].number;
	struct pdn_replay_run inner = *run;

	inner.is_attempt |= !reports;
	inner.first_failure = UINT32_MAX;
	inner.retried_nodes += end - begin;
	run->line->before = reading;
	enter_variation(&inner, begin);
	play_lines(&inner, begin + 1, end + 1);
	memset(&run->steps[begin], 0, (end - begin) * sizeof *run->steps);
	run->retried_nodes = inner.retried_nodes;
	run->skips_moves |= reports && inner.skips_moves;
	return inner.first_failure;
}

/*
 * Plays the whole of a variation that follows an unsettled capture. The variation is wrong only if
 * it fails under every reading, and rules out the readings under which it fails. Its moves stay as
 * they were written. Recurses for an inner variation, to a depth of PDN_DEPTH_MAX.
 */
static void play_under_each_reading(struct pdn_replay_run *run, uint32_t begin)
{
	struct pdn_open_readings *const open = &run->line->open;
	struct pdn_position best = run->line->before;
	uint32_t furthest = 0;
	uint32_t kept = 0;

	if (!pdn_advance_readings(run)) {
		pdn_report(run, PDN_WARNING, PDN_UNCHECKED_MOVES, run->game->nodes[begin].place,
			   "this variation is not checked, since the position before it is open");
		run->replay->has_gap |= !run->is_attempt;
		run->skips_moves = true;
		return;
	}
	for (uint32_t i = 0; i < open->count && run->retried_nodes <= PDN_RETRIED_NODES_MAX; i++) {
		const uint32_t failure = play_from(run, begin, open->position[i], false);

		if (failure > furthest) {
			furthest = failure;
			best = open->position[i];
		}
		if (failure == UINT32_MAX)
			open->position[kept++] = open->position[i];
	}
	if (run->retried_nodes > PDN_RETRIED_NODES_MAX) {
		struct pdn_diagnostic *const item = pdn_report(
			run, PDN_ERROR, PDN_LIMIT, run->game->nodes[begin].place,
			"variations after open captures need more tries than the limit of %d",
			PDN_RETRIED_NODES_MAX);

		if (item != NULL)
			item->in_variation = true;
		run->skips_moves = true;
		return;
	}
	if (kept > 0)
		open->count = kept;
	if (furthest < run->first_failure)
		run->first_failure = furthest;
	if (!run->is_attempt)
		play_from(run, begin, best, true);
}

/* Plays the node, and returns the next one; or the same one if the line cannot go on. */
static uint32_t play_node(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];

	switch (node->kind) {
	case PDN_NODE_MOVE:
		return index + (play_move(run, index) || pass_slip(run));
	case PDN_NODE_GAP:
		return index + pass_gap(run, index);
	case PDN_NODE_SETUP:
		return index + pdn_play_setup(run, index);
	case PDN_NODE_BEGIN:
		if (run->main_only)
			return node->number + 1;
		if (run->line->has_before && run->line->before_in_doubt) {
			play_under_each_reading(run, index);
			return node->number + 1;
		}
		enter_variation(run, index);
		break;
	case PDN_NODE_END:
		run->line--;
		break;
	default:
		break;
	}
	return index + 1;
}

/* A variation that cannot go on is left, and the line round it goes on. */
static uint32_t play_lines(struct pdn_replay_run *run, uint32_t index, uint32_t end)
{
	while (index < end) {
		if (run->game->nodes[index].kind == PDN_NODE_MOVE &&
		    run->steps[index].state != PDN_JOINED)
			index = play_plain_moves(run, index);
		if (run->line->ply >= run->ply_limit)
			return run->game->node_count;

		const uint32_t next = play_node(run, index);

		if (next != index) {
			index = next;
			continue;
		}
		run->skips_moves = true;
		if (run->game->nodes[index].kind != PDN_NODE_GAP && index < run->first_failure)
			run->first_failure = index;
		if (pdn_in_main_line(run))
			break;
		index = run->line->end;
	}
	return index;
}

static void play_game(struct pdn_replay_run *run)
{
	struct pdn_replay *const replay = run->replay;
	const struct pdn_game *const game = run->game;

	run->line = run->referee->lines;
	replay->started = pdn_start_game(run);
	replay->form = run->form;
	replay->failed = !replay->started;
	if (!replay->started)
		return;
	replay->start = run->line->position;
	if (run->goal != NULL)
		pdn_aim(run->target, run->goal, replay->variant, run->form);
	if (run->leaves_early)
		run->ply_limit = pdn_ply_out_of_reach(run->target, replay);
	run->main_only |= run->leaves_early && run->ply_limit != UINT32_MAX;
	replay->stop = play_lines(run, 0, game->node_count);
	replay->whole = replay->stop == game->node_count;
	replay->failed = !replay->whole && game->nodes[replay->stop].kind != PDN_NODE_GAP;
	/* The dots before an illegal move hold its number, so they too stay as written. */
	if (replay->failed && replay->stop > 0 &&
	    game->nodes[replay->stop - 1].kind == PDN_NODE_GAP)
		run->steps[replay->stop - 1].state = PDN_UNREAD;
	replay->plies = run->line->ply;
	replay->idle_plies = run->line->most_idle_plies;
	replay->end = run->line->position;
	replay->end_in_doubt = run->line->in_doubt;
}

/* Spares the members that identify the game, which detection may be reading in another thread. */
static void forget_findings(struct pdn_replay *replay)
{
	replay->diagnostics = (struct pdn_diagnostics){0};
	replay->needs_positions = replay->complete = replay->has_gap = false;
	replay->started = replay->turn_unknown = replay->end_in_doubt = false;
	replay->whole = replay->failed = replay->has_setup = replay->misses_goal = false;
	replay->plies = replay->idle_plies = replay->stop = 0;
	replay->start = replay->end = (struct pdn_position){0};
	replay->outcome = pdn_going_on();
}

static bool is_complete(const struct pdn_replay_run *run)
{
	const struct pdn_replay *const replay = run->replay;
	const struct pdn_game *const game = run->game;
	const bool is_inferred = replay->origin == PDN_UNTAGGED || replay->origin >= PDN_DETECTED;

	if (!replay->started || run->skips_moves || game->hides_moves ||
	    (pdn_doubts_of(game) & PDN_HAS_UNCHECKED_MOVES))
		return false;
	return !is_inferred || replay->plies == 0 ||
	       !pdn_names_unknown_variant(game, run->referee->catalogue);
}

/* Plays the game afresh. False if there is nothing to judge. */
static bool replay_moves(struct pdn_replay_run *run)
{
	struct pdn_replay *const replay = run->replay;
	const struct pdn_game *const game = run->game = replay->game;
	const size_t size = game->node_count * sizeof *replay->steps;

	if (replay->steps == NULL &&
	    (replay->steps = pdn_arena_alloc(run->referee->arena, size)) == NULL)
		return false;
	run->steps = memset(replay->steps, 0, size);
	run->form = replay->form = replay->variant;
	run->ply_limit = UINT32_MAX;
	forget_findings(replay);
	replay->done = true;
	pdn_diagnostics_copy(&replay->diagnostics, &game->diagnostics, run->referee->arena);
	if (replay->variant == NULL || game->partial)
		return false;
	play_game(run);
	replay->complete = is_complete(run);
	return true;
}

void pdn_replay(struct pdn_referee *referee, struct pdn_replay *replay)
{
	struct pdn_replay_run run = {.referee = referee, .replay = replay};

	if (replay_moves(&run))
		pdn_judge(&run);
}

void pdn_replay_towards(struct pdn_referee *referee, struct pdn_replay *replay,
			const struct pdn_goal *goal, struct pdn_target *target)
{
	struct pdn_replay_run run = {.referee = referee,
				     .replay = replay,
				     .goal = goal,
				     .target = target,
				     .leaves_early = !goal->needs_every_error &&
						     replay->origin != PDN_UNTAGGED};

	if (!replay_moves(&run))
		return;
	replay->misses_goal = !replay->started || !pdn_may_reach(target, replay);
	/* A capture sign may be wrong, and the game has then been left too early. */
	if (run.main_only &&
	    (!replay->misses_goal || pdn_pieces_in(&replay->end) >= target->pieces))
		pdn_replay(referee, replay);
	else if (!replay->misses_goal || goal->needs_every_error)
		pdn_judge(&run);
}

struct pdn_attempt pdn_try_past_slip(struct pdn_referee *referee, const struct pdn_replay *replay,
				     const struct pdn_variant *variant, uint32_t limit,
				     const struct pdn_position *after_slip)
{
	const struct pdn_game *const game = replay->game;
	const size_t size = game->node_count * sizeof *replay->steps;
	struct pdn_replay scratch = {.game = replay->game,
				     .tail = replay->tail,
				     .forgives_claims = replay->forgives_claims};

	/* One to spare, so that a game without nodes has steps too. */
	while (referee->attempt_steps.count <= game->node_count && !referee->attempt_steps.failed)
		PDN_PUSH(&referee->attempt_steps, (struct pdn_step){0});
	if (referee->attempt_steps.failed) {
		referee->arena->failed = true;
		return (struct pdn_attempt){.failed = true};
	}

	struct pdn_replay_run run = {.referee = referee,
				     .replay = &scratch,
				     .game = game,
				     .form = variant,
				     .steps = referee->attempt_steps.at,
				     .is_attempt = true,
				     .main_only = true,
				     .after_slip = after_slip,
				     .ply_limit = limit};
	const struct pdn_node *const first = pdn_first_move(game);

	memset(run.steps, 0, size);
	play_game(&run);
	if (size > ATTEMPT_BYTES_KEPT)
		PDN_VECTOR_FREE(&referee->attempt_steps);

	const unsigned notations =
		first != NULL ? 1U << pdn_square_notation(first->from) : run.fen_notations;

	return (struct pdn_attempt){.plies = scratch.plies,
				    .failed = scratch.failed,
				    .foreign = (notations & ~(1U << run.form->notation)) != 0,
				    .finished = first == NULL && scratch.started &&
						pdn_is_finished(pdn_position_outcome(
							run.form, &scratch.end, &referee->moves)),
				    .form = scratch.started ? run.form : NULL,
				    .end = scratch.end};
}
