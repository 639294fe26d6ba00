/*
 * Searches for the one slip after whose mending a line replays. A wrong move is often legal, and
 * the game fails only later, so every ply from the failure back to the start is a suspect. At each,
 * the search tries a ply or a pair written twice, plies in the wrong order, every legal move as the
 * one that was meant or left out, and last a missing pair of moves. It then plays the rest as
 * written. Near the failure it also tries to drop plies that have strayed in from elsewhere.
 *
 * Many changes may work, so each has a cost: minus the logarithm of a rough guess at its chance.
 * 32-23 for 32-28 is cheap, and an unrelated move is dear. Costs add where chances multiply. The
 * work is counted in plies and not in time, so that the answer is the same on every machine.
 */
#include "repair/repair.h"

#include "replay/players.h"

#include <stdlib.h>

enum {
	BIT = 16, /* the cost of something that halves the chance */

	/* One square is wrong. */
	NEAR_IN_DIGITS_AND_ON_BOARD = 4 * BIT,
	NEAR_IN_ONE_WAY = 5 * BIT,
	ANY_SQUARE = 9 * BIT,
	/* The whole move is wrong. */
	BACKWARDS = 4 * BIT,
	OTHER_LEGAL_MOVE = 7 * BIT,
	ANY_MOVE = 16 * BIT,
	WRONG_SIGN = 3 * BIT,

	NUMBERS_SHOW_IT = -12 * BIT,
	PLY_COUNT_SHOWS_IT = -5 * BIT,
};

/* Sixteen times the binary logarithm of a positive number. */
static int32_t cost_of_choice(size_t choices)
{
	int32_t bits = 0;
	uint64_t mantissa = (uint64_t)choices << 16;

	for (; mantissa >= 2 << 16; mantissa >>= 1)
		bits += BIT;
	/* Each squaring shows the next binary place. */
	for (int32_t place = BIT / 2; place > 0; place /= 2) {
		mantissa = mantissa * mantissa >> 16;
		if (mantissa >= 2 << 16) {
			bits += place;
			mantissa >>= 1;
		}
	}
	return bits;
}

static int32_t least(int32_t a, int32_t b)
{
	return a < b ? a : b;
}

static int32_t cost_of_square(const struct pdn_variant *form, enum pdn_notation notation,
			      unsigned written, unsigned meant)
{
	const struct pdn_board *const board = &form->board;
	const struct pdn_name one = pdn_point_name(form, notation, written);
	const struct pdn_name other = pdn_point_name(form, notation, meant);
	const int step = board->square[notation][written] - board->square[notation][meant];
	const bool in_digits =
		pdn_text_distance(pdn_text_of(one.text), pdn_text_of(other.text)) == 1 ||
		abs(step) == 1;
	const bool on_board = abs(board->x[written] - board->x[meant]) +
				      abs(board->y[written] - board->y[meant]) <=
			      2;

	if (written == meant)
		return 0;
	if (in_digits && on_board)
		return NEAR_IN_DIGITS_AND_ON_BOARD;
	return in_digits || on_board ? NEAR_IN_ONE_WAY : ANY_SQUARE;
}

static int32_t cost_of_file(const struct pdn_variant *form, unsigned written, unsigned meant)
{
	const int step = abs((int)written - (int)pdn_point_file(form, meant));

	if (step == 0)
		return 0;
	return step <= 2 ? NEAR_IN_DIGITS_AND_ON_BOARD : NEAR_IN_ONE_WAY;
}

/* For what names no squares of the board, there are only the characters to go by. */
static int32_t cost_of_text(const struct pdn_repair *repair, const struct pdn_node *node,
			    const struct pdn_path *meant)
{
	const struct pdn_variant *const form = repair->replay->form;
	const enum pdn_notation notation = pdn_is_digit(node->at[0]) ? PDN_NUMERIC : PDN_ALGEBRAIC;
	char text[PDN_PATH_TEXT_MAX];
	const unsigned edits =
		pdn_text_distance(pdn_node_text(node),
				  pdn_text_span(text, pdn_spell_path(text, form, notation, meant)));

	return least((int32_t)edits * NEAR_IN_ONE_WAY, ANY_MOVE);
}

/* The cost of writing the ply at index when that path was meant. */
static int32_t cost_of_miswriting(const struct pdn_repair *repair, uint32_t index,
				  const struct pdn_path *meant, bool written_is_legal)
{
	const struct pdn_variant *const form = repair->replay->form;
	const struct pdn_written_ply *const ply = &repair->line.plies[index];
	const struct pdn_node *const node = pdn_ply_node(repair, index);
	const struct pdn_path *const written = &ply->path;
	const enum pdn_notation notation = pdn_square_notation(node->from);

	if (written->count == 0)
		return cost_of_text(repair, node, meant);
	if (pdn_path_is_pass(written) || pdn_path_is_pass(meant))
		return ANY_SQUARE;

	int32_t cost = pdn_path_is_short(written)
			       ? cost_of_file(form, pdn_path_file(written), meant->point[0])
			       : cost_of_square(form, notation, written->point[0], meant->point[0]);

	if (written->count > 1 || meant->count > 1)
		cost += cost_of_square(form, notation, pdn_path_end(written), pdn_path_end(meant));
	/* With the ends right, the fault lies between them. */
	if (cost == 0)
		cost = NEAR_IN_ONE_WAY;
	if (written->point[0] == pdn_path_end(meant) && pdn_path_end(written) == meant->point[0])
		cost = least(cost, BACKWARDS);
	if (ply->shows_capture && (written->captures != 0) != (meant->captures != 0))
		cost += WRONG_SIGN;
	return least(cost, written_is_legal ? OTHER_LEGAL_MOVE : ANY_MOVE);
}

/* How often the written numbers get out of step with the moves, once plies are added at index. */
static uint32_t count_jumps(const struct pdn_repair *repair, uint32_t index, int32_t added)
{
	const struct pdn_written_line *const line = &repair->line;
	int64_t offset = 0;
	uint32_t jumps = 0;

	for (uint32_t i = 0; i < line->count; i++) {
		const struct pdn_node *const node = pdn_ply_node(repair, i);
		const int64_t turn = (int64_t)line->first_turn + i + (i >= index ? added : 0);
		const bool dropped = i >= index && (int64_t)i < (int64_t)index - added;

		if (node->number == 0 || dropped)
			continue;

		const bool second = repair->replay->game->numbers_every_move
					    ? turn % 2 != 0
					    : (node->flags & PDN_ELLIPSIS) != 0;
		const int64_t now = 2 * ((int64_t)node->number - 1) + second - turn;

		jumps += now != offset;
		offset = now;
	}
	return jumps;
}

/* Negative if the move numbers or the PlyCount bear the suggestion out; otherwise zero. */
static int32_t cost_of_numbers(const struct pdn_repair *repair,
			       const struct pdn_suggestion *suggestion)
{
	const struct pdn_written_line *const line = &repair->line;
	const int32_t added = suggestion->added - (int32_t)suggestion->removed;
	uint64_t count;
	int32_t cost = 0;

	if (added == 0)
		return 0;
	if (count_jumps(repair, suggestion->index, added) < count_jumps(repair, 0, 0))
		cost += NUMBERS_SHOW_IT;
	if (line->ends_game &&
	    pdn_text_number(pdn_game_value(repair->replay->game, PDN_TAG_PLY_COUNT), UINT32_MAX,
			    &count) &&
	    (int64_t)count == (int64_t)line->first_ply + line->count + added)
		cost += PLY_COUNT_SHOWS_IT;
	return cost;
}

enum {
	/* Plies and jumps that one game's search may try. */
	WORK_MAX = 3000000,
	CANDIDATES_MAX = 128,
	FORKS_MAX = 16,
	/* The first suggestion must be this many times as likely as all the others together. */
	CLEAR_ODDS = 16,
	/* What only gets further must get this far to be worth a word. */
	PROGRESS_LEAST = 4,
	/* Plies that must replay as written after a change, to bear it out. */
	CONFIRMING_PLIES_LEAST = 3,
	CONFIRMING_STRAY_LEAST = 10,
	/* Stray plies may start so far before the failure, being legal by chance. */
	STRAY_LEAD_MAX = 2,
	STRAY_PLIES_MAX = 32,
	FRAGMENT_PLIES_MAX = 4,

	REPLACE_COST = 1 * BIT,
	SWAP_COST = 4 * BIT,
	INSERT_COST = 3 * BIT,
	ODD_PAIR_COST = 3 * BIT,
	REPEAT_COST = 2 * BIT,
	STRAY_COST = 8 * BIT,
	WRONG_SIGN_COST = 4 * BIT,
	WRONG_RESULT_COST = 12 * BIT,
	/* A repair that costs more than this is as likely to be a coincidence. */
	PLAUSIBLE_COST = 16 * BIT,
};

struct search {
	struct pdn_repair *repair;
	const struct pdn_written_line *line;
	const struct pdn_variant *form;
	struct pdn_moves *moves;    /* scratch */
	struct pdn_moves *lists[2]; /* for the moves that are tried, and the replies to them */
	uint32_t work;
	struct pdn_suggestion change;	   /* that is being tried */
	struct pdn_suggestion *candidates; /* by cost */
	size_t count;
	bool has_repeat;
	bool is_confirmed; /* some candidate is borne out by plies behind the failure */
	struct pdn_suggestion furthest; /* of the changes after which the line still fails */
};

/* How far the plies have been played as written, and at what cost. */
struct run {
	struct pdn_position position;
	uint32_t index;
	int32_t cost;
};

static bool play_quickly(const struct search *search, const struct pdn_path *path,
			 struct pdn_position *position)
{
	struct pdn_move move;

	return path->count == 2 && !pdn_path_is_short(path) &&
	       pdn_play_quickly(search->form, position, path->point[0], path->point[1],
				path->captures != 0, &move, search->moves);
}

/* Counts the work of making a list. One that overflowed proves nothing, and ends the search. */
static void charge(struct search *search, const struct pdn_moves *moves)
{
	search->work += moves->jumps;
	if (moves->overflow || search->work > WORK_MAX)
		search->work = WORK_MAX;
}

static size_t match(struct search *search, const struct pdn_path *path,
		    const struct pdn_position *position)
{
	pdn_moves_clear(search->moves);
	if (path->count > 0 && search->work < WORK_MAX)
		pdn_match_moves(search->form, position, path, search->moves);
	charge(search, search->moves);
	return search->moves->count;
}

static void play_move(const struct search *search, struct run *run, const struct pdn_move *move)
{
	const struct pdn_written_ply *const ply = &search->line->plies[run->index++];

	if (ply->shows_capture && (ply->path.captures != 0) != pdn_bits_any(move->taken))
		run->cost += WRONG_SIGN_COST;
	pdn_play(search->form, &run->position, move);
}

/* Plays on as written, and under the reading of each ambiguous capture that gets furthest. */
static struct run play_rest(struct search *search, struct run run, unsigned forks)
{
	while (run.index < search->line->count && search->work < WORK_MAX) {
		const struct pdn_path *const path = &search->line->plies[run.index].path;

		search->work++;
		if (play_quickly(search, path, &run.position)) {
			run.index++;
			continue;
		}

		const size_t count = match(search, path, &run.position);
		struct run best = run;

		if (count == 1 || (count > 1 && forks == FORKS_MAX)) {
			play_move(search, &run, &search->moves->move[0]);
			continue;
		}
		for (size_t i = 0; i < count && best.index < search->line->count; i++) {
			struct run branch = run;

			if (match(search, path, &run.position) != count)
				break;
			play_move(search, &branch, &search->moves->move[i]);
			branch = play_rest(search, branch, forks + 1);
			if (branch.index > best.index)
				best = branch;
		}
		return best;
	}
	return run;
}

static bool contradicts_result(struct search *search, const struct pdn_position *end)
{
	const struct pdn_outcome outcome = pdn_position_outcome(search->form, end, search->moves);
	const enum pdn_result result = pdn_game_result(search->repair->replay->game);

	charge(search, search->moves);
	return search->line->ends_game && pdn_is_finished(outcome) &&
	       (result == PDN_FIRST_WINS || result == PDN_SECOND_WINS || result == PDN_DRAW) &&
	       result != pdn_result_for(search->form, outcome);
}

static void keep(struct search *search, const struct pdn_suggestion *found)
{
	size_t at = search->count < CANDIDATES_MAX ? search->count++ : CANDIDATES_MAX;

	search->repair->found++;
	for (; at > 0 && search->candidates[at - 1].cost > found->cost; at--)
		search->candidates[at] = search->candidates[at - 1];
	search->candidates[at] = *found;
}

/* How many plies follow both the change and the failure. */
static uint32_t plies_behind(const struct pdn_written_line *line,
			     const struct pdn_suggestion *change)
{
	const uint32_t end = change->index + change->removed;

	return line->count - (end > line->failure ? end : line->failure + 1);
}

/* Plays the rest of the line after the change, whose moves have led to the position. */
static void follow(struct search *search, const struct pdn_position *position, int32_t cost)
{
	struct pdn_suggestion *const change = &search->change;
	const struct run run = play_rest(
		search, (struct run){*position, change->index + change->removed, cost}, 0);

	search->work++;
	change->reaches = run.index;
	change->cost = run.cost;
	if (run.index < search->line->count) {
		/* Dropping plies always gets further. */
		if (change->kind != PDN_SLIP_STRAY &&
		    (run.index > search->furthest.reaches ||
		     (run.index == search->furthest.reaches && run.cost < search->furthest.cost)))
			search->furthest = *change;
		return;
	}
	change->cost += cost_of_numbers(search->repair, change);
	if (contradicts_result(search, &run.position))
		change->cost += WRONG_RESULT_COST;

	/* At the end of a line any legal move will do, so a dear one there is mere noise. */
	const uint32_t behind = plies_behind(search->line, change);

	if (change->cost > STRAY_COST + (int64_t)behind * BIT)
		return;
	search->is_confirmed |= behind >= CONFIRMING_PLIES_LEAST;
	search->has_repeat |= change->kind == PDN_SLIP_REPEAT;
	keep(search, change);
}

static void start_change(struct search *search, enum pdn_slip kind, uint32_t index,
			 unsigned removed, unsigned added)
{
	search->change.kind = kind;
	search->change.index = index;
	search->change.removed = removed;
	search->change.added = (uint8_t)added;
}

/* Makes the move the change's nth, and returns the position after it. */
static struct pdn_position try_move(struct search *search, size_t nth,
				    const struct pdn_position *position,
				    const struct pdn_moves *legal, const struct pdn_move *move)
{
	struct pdn_position after = *position;

	pdn_path_standard(search->form, position, move, legal, &search->change.path[nth]);
	/* Finding a route may take as long as finding all the captures did. */
	if (search->change.path[nth].count > 2)
		charge(search, legal);
	pdn_play(search->form, &after, move);
	return after;
}

static const struct pdn_moves *list(struct search *search, size_t nth,
				    const struct pdn_position *position)
{
	pdn_moves_clear(search->lists[nth]);
	if (search->work < WORK_MAX)
		pdn_legal_moves(search->form, position, search->lists[nth]);
	charge(search, search->lists[nth]);
	search->work += (uint32_t)search->lists[nth]->count;
	return search->lists[nth];
}

static void try_other_moves(struct search *search, uint32_t index)
{
	const struct pdn_written_line *const line = search->line;
	const struct pdn_position *const position = &line->positions[index];
	const struct pdn_moves *const legal = list(search, 0, position);

	for (size_t i = 0; i < legal->count && search->work < WORK_MAX; i++) {
		const struct pdn_position after =
			try_move(search, 0, position, legal, &legal->move[i]);

		start_change(search, PDN_SLIP_INSERT, index, 0, 1);
		follow(search, &after, INSERT_COST + cost_of_choice(legal->count));
		if (index < line->failure && pdn_position_equal(&after, position + 1))
			continue;
		start_change(search, PDN_SLIP_REPLACE, index, 1, 1);
		follow(search, &after,
		       REPLACE_COST + cost_of_miswriting(search->repair, index,
							 &search->change.path[0],
							 index < line->failure));
	}
}

static void try_missing_pair(struct search *search, uint32_t index)
{
	const struct pdn_position *const position = &search->line->positions[index];
	const struct pdn_moves *const legal = list(search, 0, position);
	const int32_t cost =
		INSERT_COST + ((search->line->first_turn + index) % 2 != 0 ? ODD_PAIR_COST : 0);

	start_change(search, PDN_SLIP_INSERT, index, 0, 2);
	for (size_t i = 0; i < legal->count && search->work < WORK_MAX; i++) {
		const struct pdn_position between =
			try_move(search, 0, position, legal, &legal->move[i]);
		const struct pdn_moves *const replies = list(search, 1, &between);

		for (size_t j = 0; j < replies->count && search->work < WORK_MAX; j++) {
			const struct pdn_position after =
				try_move(search, 1, &between, replies, &replies->move[j]);

			follow(search, &after,
			       cost + cost_of_choice(legal->count * replies->count));
		}
	}
}

/* The order gives, for each place, which written ply belongs there: "10" swaps two plies. */
static void try_order(struct search *search, uint32_t index, const char *order)
{
	const unsigned count = (unsigned)strlen(order);
	struct pdn_position position = search->line->positions[index];

	if (index + count > search->line->count)
		return;
	start_change(search, PDN_SLIP_SWAP, index, count, count);
	for (unsigned i = 0; i < count; i++) {
		if (match(search, &search->line->plies[index + (unsigned)(order[i] - '0')].path,
			  &position) != 1)
			return;

		const struct pdn_move move = search->moves->move[0];

		position = try_move(search, i, &position, list(search, 0, &position), &move);
	}
	follow(search, &position, SWAP_COST);
}

static bool is_same_ply(const struct pdn_written_ply *a, const struct pdn_written_ply *b)
{
	return a->path.count > 0 && b->path.count > 0 && a->path.point[0] == b->path.point[0] &&
	       pdn_path_end(&a->path) == pdn_path_end(&b->path);
}

/* Drops plies that repeat those just before them. */
static void try_repeat(struct search *search, uint32_t index, unsigned count)
{
	const struct pdn_written_ply *const plies = search->line->plies;

	if (index < count || index + count > search->line->count)
		return;
	for (uint32_t i = index; i < index + count; i++)
		if (!is_same_ply(&plies[i], &plies[i - count]))
			return;
	start_change(search, PDN_SLIP_REPEAT, index, count, 0);
	follow(search, &search->line->positions[index], REPEAT_COST);
}

/* Drops the failing ply and some around it, if enough are left to bear that out. */
static void try_strays(struct search *search)
{
	const struct pdn_written_line *const line = search->line;

	for (uint32_t lead = 0; lead <= STRAY_LEAD_MAX && lead <= line->failure; lead++) {
		const uint32_t index = line->failure - lead;

		for (uint32_t count = lead + 1;
		     count <= STRAY_PLIES_MAX &&
		     index + count + CONFIRMING_PLIES_LEAST <= line->count;
		     count++) {
			start_change(search, PDN_SLIP_STRAY, index, count, 0);
			follow(search, &line->positions[index],
			       STRAY_COST + cost_of_choice(count) + (int32_t)lead * BIT);
		}
	}
}

static void try_all(struct search *search)
{
	for (uint32_t index = search->line->failure + 1; index-- > 0 && search->work < WORK_MAX;) {
		try_repeat(search, index, 1);
		try_repeat(search, index, 2);
		try_order(search, index, "10");
		try_order(search, index, "210");
		try_order(search, index, "2301");
		try_other_moves(search, index);
	}
	for (uint32_t index = search->line->failure + 1; index-- > 0 && search->work < WORK_MAX;)
		try_missing_pair(search, index);
	if (!search->has_repeat)
		try_strays(search);
}

/* Two to the power of minus a cost, in 65536ths. */
static uint64_t chance_of(int32_t cost)
{
	const int32_t whole = cost / BIT;

	return whole > 16 ? 0 : (UINT64_C(65536) - (uint64_t)(cost % BIT) * 32768 / BIT) >> whole;
}

/*
 * A repair is clear only if the search was finished, the best suggestion is plausible and far
 * likelier than all the others together, and enough plies replay after it.
 */
static enum pdn_repair_verdict conclude(const struct search *search)
{
	const struct pdn_suggestion *const best = search->candidates;
	uint64_t others = 0;

	if (search->work >= WORK_MAX)
		return PDN_CUT_SHORT;
	if (search->count == 0)
		return PDN_NO_SINGLE_SLIP;
	for (size_t i = 1; i < search->count; i++)
		others += chance_of(best[i].cost - best->cost);
	if (others * CLEAR_ODDS > chance_of(0) || best->cost > PLAUSIBLE_COST)
		return PDN_UNDECIDED;
	return search->line->count - (best->index + best->removed) >=
			       (best->kind == PDN_SLIP_STRAY ? CONFIRMING_STRAY_LEAST
							     : CONFIRMING_PLIES_LEAST)
		       ? PDN_CLEAR
		       : PDN_UNPROVEN;
}

/* A few plies without tags or a number, as are left between two games. */
static bool is_fragment(const struct pdn_repair *repair)
{
	return repair->replay->game->tag_count == 0 && !repair->line.in_variation &&
	       repair->line.count <= FRAGMENT_PLIES_MAX && pdn_ply_node(repair, 0)->number == 0;
}

/* Dropping all from a ply on always works, and so proves nothing. It is never clear. */
static struct pdn_suggestion cut_from(const struct pdn_written_line *line, uint32_t index)
{
	return (struct pdn_suggestion){.kind = PDN_SLIP_STRAY,
				       .index = index,
				       .removed = line->count - index,
				       .cost = STRAY_COST,
				       .reaches = line->count};
}

static void keep_cut(struct search *search, uint32_t index)
{
	const struct pdn_suggestion cut = cut_from(search->line, index);

	keep(search, &cut);
}

/*
 * Where nothing is borne out, offers to cut a variation or a few last plies. Returns what is no
 * repair but worth a word: a change that gets further, or a longer cut; or else zeros.
 */
static struct pdn_suggestion try_last_resorts(struct search *search)
{
	const struct pdn_written_line *const line = search->line;
	const bool is_late = 2 * line->failure > line->count;

	if (search->count == 0 &&
	    search->furthest.reaches >= line->failure + search->furthest.removed + PROGRESS_LEAST)
		return search->furthest;
	if (!search->is_confirmed && conclude(search) != PDN_CLEAR &&
	    (line->in_variation || (is_late && line->count - line->failure <= FRAGMENT_PLIES_MAX)))
		keep_cut(search, line->failure);
	return is_late ? cut_from(line, line->failure) : (struct pdn_suggestion){0};
}

void pdn_find_repair(struct pdn_repair *repair, const struct pdn_replay *replay,
		     struct pdn_arena *arena, struct pdn_moves *moves)
{
	struct pdn_moves lists[2];
	struct pdn_suggestion candidates[CANDIDATES_MAX + 1];
	struct pdn_suggestion partial = {0};
	struct search search = {.repair = repair,
				.line = &repair->line,
				.form = replay->form,
				.moves = moves,
				.lists = {&lists[0], &lists[1]},
				.candidates = candidates};

	repair->replay = replay;
	repair->verdict = PDN_NO_ILLEGAL_MOVE;
	repair->count = 0;
	repair->found = 0;
	repair->reading[0] = '\0';
	if (!pdn_read_written_line(&repair->line, replay, arena))
		return;
	if (is_fragment(repair)) {
		keep_cut(&search, 0);
	} else {
		try_all(&search);
		partial = try_last_resorts(&search);
	}
	repair->verdict = conclude(&search);
	repair->count = search.count < PDN_SUGGESTIONS_MAX ? search.count : PDN_SUGGESTIONS_MAX;
	memcpy(repair->suggestions, candidates, repair->count * sizeof *candidates);
	if (repair->verdict == PDN_NO_SINGLE_SLIP && partial.reaches > 0) {
		repair->suggestions[0] = partial;
		repair->count = 1;
	}
}
