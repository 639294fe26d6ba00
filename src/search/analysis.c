/*
 * Each position is searched by itself, on any thread, so that its value depends neither on the
 * threads nor on which other plies are asked for. A second pass then looks closer at a few.
 *
 * A move that seems to lose a man is a suspect. But the search after the move sees further than the
 * one before it, and may have found a loss that no move could avoid. So the position after the best
 * move is searched too, and like is compared with like.
 *
 * A position is a puzzle if one move wins. Every move is then played and searched, until a second
 * winner is found; and if none is, searched again more deeply. The solver's tables take over
 * wherever they reach, since no search can see a slow second win.
 */
#include "search/analysis.h"

enum {
	/* A lead of so much decides the game, and more makes no difference. */
	DECIDED = 200,
	/* In plies. A longer gain is a slow squeeze, in which other moves may do as well. */
	SHOWN_MAX = 13,
	PROVED_SOLUTION_MAX = 300,
	/* Few positions reach the last check of a puzzle, so it can take this much longer. */
	PUZZLE_EFFORT = 8,
};

struct pdn_analyst_worker {
	struct pdn_analyst *analyst;
	struct pdn_search *search;
	unsigned effort;
	struct pdn_moment line[PROVED_SOLUTION_MAX + 1];
	struct pdn_moves scratch;
	struct pdn_moves choices; /* of a puzzle */
};

/* Opinions. */

/* Sets the opinion if the tables fit. Otherwise the memory is what they would take, or zero. */
static bool ask_tables(struct pdn_analyst *analyst, const struct pdn_position *position,
		       struct pdn_opinion *opinion, double *memory)
{
	struct pdn_solution *const solution = &analyst->solution;
	struct pdn_error error = {0};

	pthread_mutex_lock(&analyst->lock);

	const bool is_solved = pdn_solve(analyst->tables, position, solution, &error);

	if (is_solved) {
		const pdn_score score = solution->score;
		const int win = PDN_WON_VALUE - (int)pdn_score_distance(score);

		*opinion = (struct pdn_opinion){PDN_PROVED,
						pdn_score_is_win(score)	   ? win
						: pdn_score_is_loss(score) ? -win
									   : 0,
						true, *pdn_best_of(solution)};
	}
	*memory = error.kind == PDN_OVER_LIMIT ? solution->memory : 0;
	pthread_mutex_unlock(&analyst->lock);
	if (pdn_failed(&error) && error.kind == PDN_NO_MEMORY)
		analyst->lacks_memory = true;
	return is_solved;
}

static struct pdn_opinion ask(struct pdn_analyst_worker *worker, const struct pdn_moment *moment,
			      bool uses_tables)
{
	struct pdn_analyst *const analyst = worker->analyst;
	const struct pdn_outcome outcome =
		pdn_moment_outcome(moment, analyst->replay->form, &worker->scratch);
	struct pdn_opinion opinion = {0};
	double memory;

	if (pdn_is_finished(outcome))
		return (struct pdn_opinion){
			.kind = PDN_PROVED,
			.value = pdn_value_of_outcome(outcome, moment->position.turn)};
	if (worker->scratch.overflow || analyst->lacks_memory ||
	    (uses_tables && ask_tables(analyst, &moment->position, &opinion, &memory)))
		return opinion;
	opinion =
		analyst->engine != NULL
			? pdn_hub_ask(analyst->engine, moment, worker->effort, &worker->scratch)
			: pdn_search(worker->search, &analyst->weights, moment, worker->effort, 0);
	/* Whoever stands worse can claim the draw. */
	if (outcome.state == PDN_DRAWN && opinion.kind != PDN_UNKNOWN)
		opinion = (struct pdn_opinion){PDN_ESTIMATED, 0, true, opinion.best};
	return opinion;
}

/* Plays a move into the first place of the worker's line. */
static struct pdn_opinion ask_after(struct pdn_analyst_worker *worker,
				    const struct pdn_moment *moment, const struct pdn_move *move)
{
	const struct pdn_analyst *const analyst = worker->analyst;

	pdn_moment_after(worker->line, analyst->replay->form, moment, move, PDN_HISTORY);
	return ask(worker, worker->line, pdn_uses_tables(analyst));
}

static int material_of(const struct pdn_analyst *analyst, const struct pdn_moment *moment,
		       unsigned side)
{
	return pdn_material(&analyst->weights, &moment->position) * (side == PDN_WHITE ? 1 : -1);
}

/* When a line has shown enough: the side that begins it has so much material, and all is quiet. */
struct goal {
	int material;
	bool needs_capture; /* by that side, since a race to be crowned is no combination */
	size_t plies_max;
};

/*
 * Follows best play from the first place of the worker's line, where the opinion is given, and
 * appends the moves to the finding's line. A proved win is followed to the end of the game, and any
 * other line to its goal. Returns the value there for the side that began, or zero if the line is
 * cut short.
 */
static int follow(struct pdn_analyst_worker *worker, struct pdn_opinion opinion, struct goal goal,
		  struct pdn_finding *finding)
{
	const struct pdn_analyst *const analyst = worker->analyst;
	const unsigned side = worker->line->before->position.turn;

	for (struct pdn_moment *moment = worker->line; opinion.kind != PDN_UNKNOWN; moment++) {
		const bool has_moved = moment->position.turn != side;
		const int value = has_moved ? -opinion.value : opinion.value;

		PDN_PUSH(&finding->line, moment->move);
		goal.needs_capture &= !has_moved || !pdn_bits_any(moment->move.taken);
		if (!opinion.has_best ||
		    (value <= PDN_ESTIMATE_MAX && !pdn_bits_any(opinion.best.taken) &&
		     !goal.needs_capture && material_of(analyst, moment, side) >= goal.material))
			return value;
		if (moment + 1 == worker->line + goal.plies_max)
			break;
		pdn_moment_after(moment + 1, analyst->replay->form, moment, &opinion.best,
				 PDN_HISTORY);
		opinion = ask(worker, moment + 1, pdn_uses_tables(analyst));
	}
	return 0;
}

/* Blunders. */

/* To have fewer pieces guides our search towards losing them all, but is no real lead. */
static bool trusts_estimates(const struct pdn_analyst *analyst)
{
	return analyst->weights.man > 0 || analyst->engine != NULL;
}

/* Where the sides are unlike, a lead of pieces decides nothing: ten hunters can still win. */
static int within_decided(const struct pdn_analyst *analyst, int value)
{
	const int most = DECIDED + (analyst->weights.handicap != 0 ? PDN_ESTIMATE_MAX : 0);

	if (!pdn_value_is_proof(value) && !trusts_estimates(analyst))
		return 0;
	return value > most ? most : value < -most ? -most : value;
}

static bool is_clearly_better(const struct pdn_analyst *analyst, int value, int other)
{
	return within_decided(analyst, value) - within_decided(analyst, other) >= PDN_MATERIAL;
}

static void seek_blunder(struct pdn_analyst_worker *worker, struct pdn_finding *finding)
{
	const struct pdn_moment *const before = finding->moment.before;

	if (before == NULL || !finding[-1].opinion.has_best || finding->opinion.kind == PDN_UNKNOWN)
		return;

	const struct pdn_opinion *const best = &finding[-1].opinion;
	/* A record may stop in the middle of a turn. */
	const int played = finding->opinion.value *
			   (finding->moment.position.turn == before->position.turn ? 1 : -1);

	if (pdn_move_equal(&best->best, &finding->moment.move) ||
	    !is_clearly_better(worker->analyst, best->value, played))
		return;

	const struct pdn_opinion reply = ask_after(worker, before, &best->best);

	finding->is_blunder = reply.kind != PDN_UNKNOWN &&
			      is_clearly_better(worker->analyst, -reply.value, played);
	if (!finding->is_blunder)
		return;

	const int gain = material_of(worker->analyst, before, before->position.turn) + PDN_MATERIAL;
	const int promised = -reply.value - PDN_MAN_VALUE / 2;

	follow(worker, reply, (struct goal){gain < promised ? gain : promised, false, SHOWN_MAX},
	       finding);
}

/* Puzzles. */

/* Whether a value lies so far above the material, and above an even game. */
static bool gains(int value, int material, int margin)
{
	return value >= (material > 0 ? material : 0) + margin;
}

static bool may_be_puzzle(const struct pdn_opinion *opinion, int material)
{
	return opinion->has_best && !pdn_bits_any(opinion->best.taken) &&
	       gains(opinion->value, material, PDN_MATERIAL);
}

/* Whether the move wins, while each other one falls clearly short of it and wins nothing. */
static bool wins_alone(struct pdn_analyst_worker *worker, const struct pdn_moment *start,
		       const struct pdn_move *move, int material)
{
	struct pdn_moves *const choices = &worker->choices;
	const int value = -ask_after(worker, start, move).value;

	pdn_legal_moves(worker->analyst->replay->form, &start->position, choices);
	if (choices->count == 1 || !gains(value, material, PDN_MATERIAL) ||
	    !(pdn_value_is_proof(value) || trusts_estimates(worker->analyst)))
		return false;
	for (size_t i = 0; i < choices->count; i++) {
		if (pdn_move_equal(&choices->move[i], move))
			continue;

		const struct pdn_opinion reply = ask_after(worker, start, &choices->move[i]);

		if (reply.kind == PDN_UNKNOWN ||
		    !is_clearly_better(worker->analyst, value, -reply.value) ||
		    gains(-reply.value, material, PDN_MAN_VALUE / 2))
			return false;
	}
	return true;
}

static void seek_puzzle(struct pdn_analyst_worker *worker, struct pdn_finding *finding)
{
	struct pdn_analyst *const analyst = worker->analyst;
	const int material = material_of(analyst, &finding->moment, finding->moment.position.turn);
	struct pdn_opinion best = finding->opinion;
	struct pdn_moment start;
	double memory;

	/* A puzzle has no past. */
	pdn_moment_start(&start, analyst->replay->form, &finding->moment.position);
	if (!may_be_puzzle(&best, material))
		return;
	if (!ask_tables(analyst, &start.position, &best, &memory) && memory > 0 &&
	    memory <= analyst->unchecked_memory)
		return;
	if (!may_be_puzzle(&best, material) || !wins_alone(worker, &start, &best.best, material))
		return;

	const struct pdn_opinion reply = ask_after(worker, &start, &best.best);
	const struct goal goal = {material + PDN_MATERIAL, true,
				  reply.kind == PDN_PROVED ? PROVED_SOLUTION_MAX : SHOWN_MAX};
	const bool has_solution =
		gains(follow(worker, reply, goal, finding), material, PDN_MATERIAL);

	worker->effort = PUZZLE_EFFORT;
	if (!has_solution || !wins_alone(worker, &start, &best.best, material))
		finding->line.count = 0;
	worker->effort = 1;
}

static bool is_on_line(const struct pdn_variant *form, const struct pdn_finding *puzzle,
		       const struct pdn_position *position)
{
	struct pdn_position now = puzzle->moment.position;

	for (size_t i = 0; i < puzzle->line.count; i++) {
		if (pdn_position_equal(&now, position))
			return true;
		pdn_play(form, &now, &puzzle->line.at[i]);
	}
	return false;
}

/* The rest of a combination is no second puzzle, and would give the first one away. */
static void drop_sequels(struct pdn_analyst *analyst)
{
	const struct pdn_finding *latest = NULL;

	for (struct pdn_finding *finding = analyst->findings;
	     finding < analyst->findings + analyst->count; finding++) {
		if (finding->line.count == 0)
			continue;
		if (latest != NULL &&
		    is_on_line(analyst->replay->form, latest, &finding->moment.position))
			finding->line.count = 0;
		else
			latest = finding;
	}
}

/* The game. */

/* The finding before it is the one that the move, if there is one, was played from. */
static void add_finding(struct pdn_analyst *analyst, const struct pdn_position *position,
			const struct pdn_move *move, struct pdn_finding facts)
{
	struct pdn_finding *const finding = &analyst->findings[analyst->count++];

	*finding = facts;
	finding->is_certain &= !pdn_position_is_blank(position);
	finding->is_wanted = finding->ply >= analyst->first && !finding->is_set_up;
	if (move == NULL || !finding->is_certain || !finding[-1].is_certain) {
		pdn_moment_start(&finding->moment, analyst->replay->form, position);
		return;
	}
	pdn_moment_after(&finding->moment, analyst->replay->form, &finding[-1].moment, move,
			 PDN_HISTORY);
	finding[-1].is_wanted |=
		finding->is_wanted && (!analyst->seeks_puzzles || finding[-1].is_set_up);
}

static void list_positions(struct pdn_analyst *analyst)
{
	const struct pdn_replay *const replay = analyst->replay;
	struct pdn_plies plies;

	pdn_plies_start(&plies, replay, PDN_EVERY_PLY, false, NULL);
	add_finding(analyst, &replay->start, NULL,
		    (struct pdn_finding){.is_certain = !replay->turn_unknown || replay->plies > 0});
	while (plies.ply < analyst->last && pdn_plies_next(&plies)) {
		const struct pdn_walk_level *const level = pdn_walk_level(&plies.walk);
		const struct pdn_step *const step = pdn_ply_step(&plies);
		const struct pdn_finding *const last = &analyst->findings[analyst->count - 1];

		if (!pdn_position_equal(&last->moment.position, &level->before))
			add_finding(analyst, &level->before, NULL,
				    (struct pdn_finding){.ply = last->ply,
							 .is_set_up = true,
							 .is_certain = step->state == PDN_PLAYED});
		add_finding(
			analyst, &level->position, &step->move,
			(struct pdn_finding){.ply = plies.ply, .is_certain = !step->leaves_doubt});
	}
}

/* The next finding that no thread has taken, or null. */
static struct pdn_finding *take_finding(struct pdn_analyst *analyst)
{
	for (size_t i; (i = analyst->next++) < analyst->count;)
		if (analyst->findings[i].is_wanted && analyst->findings[i].is_certain)
			return &analyst->findings[i];
	return NULL;
}

static void form_opinions(void *context, unsigned thread)
{
	struct pdn_analyst *const analyst = context;

	for (struct pdn_finding *finding; (finding = take_finding(analyst)) != NULL;)
		finding->opinion =
			ask(analyst->workers[thread], &finding->moment, analyst->is_exact);
}

static void look_closer(void *context, unsigned thread)
{
	struct pdn_analyst *const analyst = context;

	for (struct pdn_finding *finding; (finding = take_finding(analyst)) != NULL;) {
		if (analyst->seeks_puzzles)
			seek_puzzle(analyst->workers[thread], finding);
		else if (finding->ply >= analyst->first)
			seek_blunder(analyst->workers[thread], finding);
		if (finding->line.failed)
			analyst->lacks_memory = true;
	}
}

/* Returns how many of the threads have their memory. */
static unsigned make_workers(struct pdn_analyst *analyst, unsigned threads)
{
	for (unsigned i = 0; i < threads; i++) {
		struct pdn_analyst_worker **const worker = &analyst->workers[i];

		if (*worker == NULL && (*worker = calloc(1, sizeof **worker)) == NULL)
			return i;
		(*worker)->analyst = analyst;
		(*worker)->effort = 1;
		if ((*worker)->search == NULL && analyst->engine == NULL &&
		    ((*worker)->search = pdn_search_new(analyst->nodes)) == NULL)
			return i;
	}
	return threads;
}

static void forget_game(struct pdn_analyst *analyst)
{
	for (size_t i = 0; i < analyst->count; i++)
		PDN_VECTOR_FREE(&analyst->findings[i].line);
	free(analyst->findings);
	analyst->findings = NULL;
	analyst->count = 0;
}

bool pdn_analyse(struct pdn_analyst *analyst, const struct pdn_replay *replay, uint32_t first,
		 uint32_t last)
{
	const size_t plies = replay->plies < last ? replay->plies : last;
	const unsigned threads =
		make_workers(analyst, analyst->engine != NULL ? 1 : analyst->threads);

	forget_game(analyst);
	analyst->replay = replay;
	analyst->first = first;
	analyst->last = last;
	analyst->findings =
		calloc(plies * (replay->has_setup ? 2 : 1) + 1, sizeof *analyst->findings);
	if (pdn_uses_tables(analyst)) {
		analyst->tables = pdn_tables_for(analyst->solver, replay->form);
		analyst->lacks_memory |= analyst->tables == NULL;
	}
	if (threads == 0 || analyst->findings == NULL || analyst->lacks_memory)
		return false;
	pdn_weights_init(&analyst->weights, replay->form);
	list_positions(analyst);
	analyst->next = 0;
	pdn_run_threads(threads, form_opinions, analyst);
	analyst->next = 0;
	pdn_run_threads(threads, look_closer, analyst);
	if (analyst->seeks_puzzles)
		drop_sequels(analyst);
	return !analyst->lacks_memory;
}

void pdn_analyst_free(struct pdn_analyst *analyst)
{
	forget_game(analyst);
	for (size_t i = 0; i < PDN_THREADS_MAX && analyst->workers[i] != NULL; i++) {
		pdn_search_free(analyst->workers[i]->search);
		free(analyst->workers[i]);
	}
}
