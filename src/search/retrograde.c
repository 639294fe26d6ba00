/*
 * Retrograde analysis: scores every position of a balance by working back from the ends.
 *
 * A move either leaves the balance, for a table that is finished, or is a shift, which leads to the
 * twin table: the same pieces with the other side to move. The two are filled together.
 *
 * 1. Survey. List the moves of every position, and give it the score that its leaving moves prove.
 *    A win may yet be bettered by a shift. Note from which points each kind of piece is ever
 *    shifted to each point.
 * 2. Propose. Take the nearest score that has not been passed back. For each position that has it,
 *    undo every noted shift, and mark the positions that this gives.
 * 3. Confirm. List the moves of each marked position. It is won if a shift leads to a loss just
 *    found, and lost if all of its moves lead to known wins. Go on with step 2.
 *
 * What has no score at the end is a draw. The proposals only have to include every true
 * predecessor: a false one, such as a step where a capture is due, fails in step 3. So no family
 * needs a generator that runs backwards, and folding by symmetry needs no care over counts.
 *
 * Threads share each step in runs of slots. In step 3 they write only scores that are further off
 * than any that they rely on, so the result is the same for any number of threads.
 */
#include "search/tables.h"

#include "io/threads.h"
#include "rules/play.h"

#include <stdlib.h>

enum {
	BLOCK = 64,	     /* slots, which share a word of marks */
	SHARE_MIN = 32,	     /* blocks that a thread takes at a time */
	SHARES_A_THREAD = 8, /* of what is left, so that shares shrink towards the end */
	NO_SCORE = UINT16_MAX,
};

/* The shifts that the survey has seen. */
struct shifts {
	struct pdn_bits origins[PDN_PIECES][PDN_POINTS_MAX]; /* by kind and by the point reached */
	bool passes;					     /* some shift moves no piece */
};

struct part {
	struct pdn_score_table *table;
	struct part *twin; /* null if every move leads to a finished table */
	size_t blocks;
	_Atomic uint64_t *marks;
	pdn_score *due; /* for each block, the nearest score that is yet to be passed back */
	struct shifts shifts;
};

enum step { SURVEY, PROPOSE, CONFIRM, FINISHED };

struct analysis {
	const struct pdn_fill_job *job;
	struct part part[2];
	size_t blocks; /* of both parts */

	pthread_mutex_t lock; /* guards the rest */
	pthread_cond_t stepped;
	enum step step;
	pdn_score score; /* that is being passed back */
	pdn_score next_score;
	size_t handed_out;
	size_t visits; /* a slot has one in the survey, and at most one when it is passed back */
	unsigned busy;
	struct pdn_error *error;
};

struct worker {
	const struct pdn_tables *tables;
	pdn_score score;
	pdn_score next_score;
	size_t visits;
	struct pdn_error error;
	struct shifts shifts[2];
	struct pdn_moves moves;
	struct pdn_moves scratch;
};

/* A position with the turn handed over, as the twin table sees it. */
struct handed_over {
	struct pdn_position position;
	const uint8_t *image; /* where the points have gone */
	struct pdn_locator locator;
};

static void hand_over(struct handed_over *view, const struct worker *worker,
		      const struct part *part, const struct pdn_position *position)
{
	const struct pdn_symmetries *const symmetries = &worker->tables->symmetries;

	view->position = *position;
	view->position.turn = (uint8_t)pdn_opponent(position->turn);
	view->image = symmetries->at[0].image;
	if (pdn_needs_reversal(worker->tables, view->position.turn)) {
		pdn_apply_symmetry(&symmetries->reversal, &view->position);
		view->image = symmetries->reversal.image;
	}
	pdn_locator_start(&view->locator, &part->twin->table->index, &view->position);
}

/* A pass has no point at either end, and a move of two legs may end where it began. */
static inline bool moves_no_piece(const struct pdn_move *move)
{
	return move->from == move->to;
}

static inline pdn_score score_after_shift(struct handed_over *view, const struct part *part,
					  const struct pdn_move *move)
{
	const struct pdn_score_table *const twin = part->twin->table;

	if (moves_no_piece(move))
		return pdn_score_in(twin, pdn_locate(&view->locator));

	const unsigned from = view->image[move->from];
	const unsigned group = twin->index.group_of[pdn_opponent(view->position.turn)]
						   [pdn_piece_at(&view->position, from)];

	return pdn_score_in(twin,
			    pdn_locate_shifted(&view->locator, group, from, view->image[move->to]));
}

static pdn_score final_score(struct worker *worker, const struct pdn_position *position)
{
	const struct pdn_outcome outcome =
		pdn_position_outcome(&worker->tables->variant, position, &worker->scratch);

	if (!pdn_is_finished(outcome))
		pdn_fail_as(&worker->error, PDN_UNSUPPORTED_INPUT,
			    "a move leads out of the tables");
	return pdn_score_of_outcome(outcome, position->turn);
}

static pdn_score score_after_leaving(struct worker *worker, struct pdn_position position,
				     const struct pdn_move *move)
{
	pdn_play(&worker->tables->variant, &position, move);

	const struct pdn_score_table *const table = pdn_table_for(worker->tables, &position);

	return table != NULL && table->scores != NULL
		       ? pdn_score_in(table, pdn_slot_of(table, &position))
		       : final_score(worker, &position);
}

static inline bool stays(const struct part *part, const struct pdn_move *move)
{
	return part->twin != NULL && pdn_move_is_shift(move);
}

static void set_score(struct worker *worker, struct part *part, size_t slot, pdn_score score)
{
	atomic_store_explicit(&part->table->scores[slot], score, memory_order_relaxed);
	if (score < PDN_SCORE_LOST)
		return;
	if (pdn_score_distance(score) > PDN_DISTANCE_MAX)
		pdn_fail_as(&worker->error, PDN_OVER_LIMIT, "a win takes more than %d plies",
			    PDN_DISTANCE_MAX);
	if (score < part->due[slot / BLOCK])
		part->due[slot / BLOCK] = score;
	if (score < worker->next_score)
		worker->next_score = score;
}

static inline void note_shift(struct shifts *shifts, const struct pdn_position *position,
			      const struct pdn_move *move)
{
	if (moves_no_piece(move))
		shifts->passes = true;
	else
		pdn_bits_add(&shifts->origins[pdn_piece_at(position, move->from)][move->to],
			     move->from);
}

/* The rules refuse a few positions without moves, such as one in which both sides have won. */
static bool is_possible(const struct worker *worker, const struct pdn_position *position)
{
	struct pdn_error error = {0};
	struct pdn_error warning = {0};

	return pdn_position_check(&worker->tables->variant, position, &error, &warning);
}

/* The score that the leaving moves prove; a draw stands for none. */
static pdn_score survey(struct worker *worker, const struct part *part, struct shifts *shifts,
			size_t slot)
{
	const struct pdn_index *const index = &part->table->index;
	struct pdn_position position;
	pdn_score best = PDN_SCORE_LOST;
	bool has_shift = false;

	if (!pdn_position_in_slot(index, slot, &position) || pdn_slot_weight(index, &position) == 0)
		return PDN_SCORE_UNUSED;
	pdn_legal_moves(&worker->tables->variant, &position, &worker->moves);
	if (worker->moves.overflow)
		pdn_fail_overflow(&worker->moves, &worker->error);
	if (worker->moves.count == 0)
		return is_possible(worker, &position) ? final_score(worker, &position)
						      : PDN_SCORE_UNUSED;
	for (size_t i = 0; i < worker->moves.count; i++) {
		const struct pdn_move *const move = &worker->moves.move[i];

		if (stays(part, move)) {
			note_shift(shifts, &position, move);
			has_shift = true;
			continue;
		}

		const pdn_score score =
			pdn_score_before(score_after_leaving(worker, position, move));

		if (pdn_score_merit(score) > pdn_score_merit(best))
			best = score;
	}
	return has_shift && !pdn_score_is_win(best) ? PDN_SCORE_DRAWN : best;
}

static inline void mark(struct part *part, size_t slot)
{
	_Atomic uint64_t *const word = &part->marks[slot / BLOCK];
	const uint64_t bit = UINT64_C(1) << slot % BLOCK;

	if (!(atomic_load_explicit(word, memory_order_relaxed) & bit))
		atomic_fetch_or_explicit(word, bit, memory_order_relaxed);
}

static void propose(struct worker *worker, const struct part *part, size_t slot)
{
	struct part *const twin = part->twin;
	struct pdn_position position;
	struct handed_over view;

	pdn_position_in_slot(&part->table->index, slot, &position);
	hand_over(&view, worker, part, &position);
	worker->visits++;
	if (twin->shifts.passes)
		mark(twin, pdn_locate(&view.locator));

	const struct pdn_bits occupied = pdn_occupied(&view.position);

	for (struct pdn_bits pieces = view.position.side[view.position.turn];
	     pdn_bits_any(pieces);) {
		const unsigned point = pdn_bits_pop(&pieces);
		const enum pdn_piece piece = pdn_piece_at(&view.position, point);
		const unsigned group = twin->table->index.group_of[view.position.turn][piece];

		for (struct pdn_bits rest =
			     pdn_bits_minus(twin->shifts.origins[piece][point], occupied);
		     pdn_bits_any(rest);)
			mark(twin,
			     pdn_locate_shifted(&view.locator, group, point, pdn_bits_pop(&rest)));
	}
}

/* With the position's moves in the worker: a win if a shift leads to the loss being passed back. */
static pdn_score confirm_win(const struct worker *worker, const struct part *part,
			     struct handed_over *view)
{
	for (size_t i = 0; i < worker->moves.count; i++)
		if (stays(part, &worker->moves.move[i]) &&
		    score_after_shift(view, part, &worker->moves.move[i]) == worker->score)
			return pdn_score_before(worker->score);
	return PDN_SCORE_DRAWN;
}

/* Likewise a loss, if every move leads to a win that can no longer be bettered. */
static pdn_score confirm_loss(struct worker *worker, const struct part *part,
			      struct handed_over *view, const struct pdn_position *position)
{
	pdn_score longest = PDN_SCORE_DRAWN;

	for (size_t i = 0; i < worker->moves.count; i++) {
		const struct pdn_move *const move = &worker->moves.move[i];
		const pdn_score after = stays(part, move)
						? score_after_shift(view, part, move)
						: score_after_leaving(worker, *position, move);

		if (!pdn_score_is_win(after) || (after > worker->score && stays(part, move)))
			return PDN_SCORE_DRAWN;
		longest = after > longest ? after : longest;
	}
	return pdn_score_before(longest);
}

static void confirm(struct worker *worker, struct part *part, size_t slot)
{
	const pdn_score old = pdn_score_in(part->table, slot);
	const bool seeks_win = pdn_score_is_loss(worker->score);
	struct pdn_position position;
	struct handed_over view;

	if (old != PDN_SCORE_DRAWN &&
	    !(seeks_win && pdn_score_is_win(old) && old > pdn_score_before(worker->score)))
		return;
	pdn_position_in_slot(&part->table->index, slot, &position);
	pdn_legal_moves(&worker->tables->variant, &position, &worker->moves);
	hand_over(&view, worker, part, &position);

	const pdn_score score = seeks_win ? confirm_win(worker, part, &view)
					  : confirm_loss(worker, part, &view, &position);

	if (score != PDN_SCORE_DRAWN)
		set_score(worker, part, slot, score);
}

static size_t block_end(const struct part *part, size_t block)
{
	return block + 1 < part->blocks ? (block + 1) * BLOCK : part->table->index.slots;
}

static void survey_block(struct worker *worker, struct part *part, struct shifts *shifts,
			 size_t block)
{
	part->due[block] = NO_SCORE;
	for (size_t slot = block * BLOCK; slot < block_end(part, block); slot++) {
		const pdn_score score = survey(worker, part, shifts, slot);

		set_score(worker, part, slot, score);
		worker->visits += score == PDN_SCORE_UNUSED ? 2 : 1;
	}
}

static void propose_block(struct worker *worker, struct part *part, size_t block)
{
	if (part->due[block] == worker->score) {
		const size_t end = block_end(part, block);
		pdn_score due = NO_SCORE;

		for (size_t slot = block * BLOCK; slot < end; slot++) {
			const pdn_score score = pdn_score_in(part->table, slot);

			if (score == worker->score)
				propose(worker, part, slot);
			due = score > worker->score && score < due ? score : due;
		}
		part->due[block] = due;
	}
	if (part->due[block] < worker->next_score)
		worker->next_score = part->due[block];
}

static void confirm_block(struct worker *worker, struct part *part, size_t block)
{
	uint64_t marks = atomic_load_explicit(&part->marks[block], memory_order_relaxed);

	if (marks != 0)
		atomic_store_explicit(&part->marks[block], 0, memory_order_relaxed);
	for (; marks != 0; marks &= marks - 1)
		confirm(worker, part, block * BLOCK + (size_t)__builtin_ctzll(marks));
}

/* The blocks of the second part are counted after those of the first. */
static void work_on(struct analysis *analysis, struct worker *worker, enum step step, size_t first,
		    size_t end)
{
	for (size_t i = first; i < end; i++) {
		const bool second = i >= analysis->part[0].blocks;
		struct part *const part = &analysis->part[second];
		const size_t block = second ? i - analysis->part[0].blocks : i;

		if (step == SURVEY)
			survey_block(worker, part, &worker->shifts[second], block);
		else if (step == PROPOSE)
			propose_block(worker, part, block);
		else
			confirm_block(worker, part, block);
	}
}

/* The survey sees one of each set of symmetrical positions, so a shift brings its images along. */
static void merge_shifts(struct shifts *all, const struct shifts *some,
			 const struct pdn_symmetries *symmetries)
{
	all->passes |= some->passes;
	for (unsigned i = 0; i < PDN_PIECES * PDN_POINTS_MAX; i++) {
		const unsigned piece = i / PDN_POINTS_MAX;
		const unsigned to = i % PDN_POINTS_MAX;
		const struct pdn_bits fresh =
			pdn_bits_minus(some->origins[piece][to], all->origins[piece][to]);

		for (unsigned j = 0; pdn_bits_any(fresh) && j < symmetries->count; j++) {
			const struct pdn_symmetry *const symmetry = &symmetries->at[j];
			struct pdn_bits *const origins = &all->origins[piece][symmetry->image[to]];

			*origins = pdn_bits_or(*origins, pdn_image_of(symmetry, fresh));
		}
	}
}

/* These two need the lock. */
static void take_findings(struct analysis *analysis, const struct worker *worker)
{
	for (unsigned i = 0; analysis->step == SURVEY && i < 2; i++)
		merge_shifts(&analysis->part[i].shifts, &worker->shifts[i],
			     &worker->tables->symmetries);
	if (worker->next_score < analysis->next_score)
		analysis->next_score = worker->next_score;
	if (pdn_failed(&worker->error))
		pdn_fail_with(analysis->error, &worker->error);
	analysis->visits += worker->visits;
	analysis->job->progress(analysis->job->context, analysis->visits / 2);
}

static void next_step(struct analysis *analysis)
{
	analysis->handed_out = 0;
	if (pdn_failed(analysis->error) || analysis->job->twin == NULL ||
	    (analysis->step != PROPOSE && analysis->next_score == NO_SCORE)) {
		analysis->step = FINISHED;
	} else if (analysis->step == PROPOSE) {
		analysis->step = CONFIRM;
	} else {
		analysis->step = PROPOSE;
		analysis->score = analysis->next_score;
		analysis->next_score = NO_SCORE;
	}
	pthread_cond_broadcast(&analysis->stepped);
}

/* Needs the lock, and lets go of it while it works. */
static void do_share(struct analysis *analysis, struct worker *worker)
{
	const enum step step = analysis->step;
	const size_t first = analysis->handed_out;
	const size_t left = analysis->blocks - first;
	const size_t share = SHARE_MIN + left / analysis->job->threads / SHARES_A_THREAD;
	const size_t end = first + (share < left ? share : left);

	analysis->handed_out = end;
	analysis->busy++;
	worker->score = analysis->score;
	worker->next_score = NO_SCORE;
	worker->visits = 0;
	pthread_mutex_unlock(&analysis->lock);
	work_on(analysis, worker, step, first, end);
	pthread_mutex_lock(&analysis->lock);
	analysis->busy--;
	take_findings(analysis, worker);
}

/* The thread that ends a step begins the next, so any one thread can do all of the work. */
static void work(void *context, unsigned thread)
{
	struct analysis *const analysis = context;
	struct worker worker = {.tables = analysis->job->tables};

	(void)thread;
	pthread_mutex_lock(&analysis->lock);
	while (analysis->step != FINISHED) {
		if (analysis->handed_out < analysis->blocks)
			do_share(analysis, &worker);
		else if (analysis->busy == 0)
			next_step(analysis);
		else
			pthread_cond_wait(&analysis->stepped, &analysis->lock);
	}
	pthread_mutex_unlock(&analysis->lock);
}

static void add_part(struct analysis *analysis, struct part *part, struct pdn_score_table *table)
{
	part->table = table;
	part->blocks = (table->index.slots + BLOCK - 1) / BLOCK;
	part->marks = pdn_allocate((part->blocks + 1) * sizeof *part->marks, analysis->error);
	part->due = pdn_allocate((part->blocks + 1) * sizeof *part->due, analysis->error);
	analysis->blocks += part->blocks;
}

bool pdn_fill_tables(const struct pdn_fill_job *job, struct pdn_error *error)
{
	struct analysis analysis = {.job = job,
				    .lock = PTHREAD_MUTEX_INITIALIZER,
				    .stepped = PTHREAD_COND_INITIALIZER,
				    .next_score = NO_SCORE,
				    .error = error};
	struct part *const part = analysis.part;

	add_part(&analysis, &part[0], job->table);
	if (job->twin == job->table) {
		part[0].twin = &part[0];
	} else if (job->twin != NULL) {
		add_part(&analysis, &part[1], job->twin);
		part[0].twin = &part[1];
		part[1].twin = &part[0];
	}

	const size_t shares = analysis.blocks / SHARE_MIN + 1;

	if (!pdn_failed(error))
		pdn_run_threads(shares < job->threads ? (unsigned)shares : job->threads, work,
				&analysis);
	for (unsigned i = 0; i < 2; i++) {
		free(part[i].marks);
		free(part[i].due);
	}
	pthread_cond_destroy(&analysis.stepped);
	pthread_mutex_destroy(&analysis.lock);
	return !pdn_failed(error);
}
