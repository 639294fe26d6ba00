/*
 * Solves a position by looking up where each of its moves leads. The position itself therefore
 * need not fit a table: it may owe a removal, or be forced to capture into a smaller balance.
 *
 * First comes a plan: the balances that the moves lead to, and all that can follow from those. The
 * plan gives the memory before any work is done, and the answer is unknown if that is too much,
 * whatever the cache holds. Scores are then read from the cache one by one. Only when that fails is
 * the table completed: all the tables below it are loaded or filled, the smallest first.
 */
#include "search/solver.h"

#include "rules/rulefile/read.h"

#include <errno.h>

enum {
	/* Raise it when slots or scores change their meaning between two releases. */
	LAYOUT_VERSION = 1,
	/* A plan that is over the limit is cut off after so many balances. */
	PLAN_SHOWN = 2000,
	/* A table is loaded once it has had a peek for every so many slots. */
	SLOTS_A_PEEK = 4096,
};

struct pdn_tables *pdn_tables_for(struct pdn_solver *solver, const struct pdn_variant *variant)
{
	/* The bytes of a number also show the machine's byte order. */
	const uint16_t layout[] = {LAYOUT_VERSION, solver->ignores_symmetry};
	struct pdn_buffer rules = {0};

	pdn_put(&rules, layout, sizeof layout);
	pdn_put_string(&rules, PACKAGE_VERSION "\n");
	pdn_put_rules_key(&rules, variant);
	solver->by_rules.value_size = sizeof(struct pdn_tables);

	struct pdn_tables *const tables =
		rules.failed ? NULL
			     : pdn_map_get_or_add(&solver->by_rules, pdn_buffer_text(&rules));

	if (tables != NULL && tables->solver == NULL) {
		tables->solver = solver;
		tables->variant = *variant;
		tables->key = pdn_cache_key_add(tables->key, pdn_buffer_text(&rules));
		tables->by_balance.value_size = sizeof(struct pdn_score_table);
		if (solver->ignores_symmetry)
			pdn_no_symmetries(&tables->symmetries);
		else
			pdn_find_symmetries(variant, &tables->symmetries);
	}
	pdn_buffer_free(&rules);
	return tables;
}

/* Planning. */

/* Null without memory. */
static struct pdn_score_table *table_of(struct pdn_tables *tables, struct pdn_balance balance)
{
	if (pdn_needs_reversal(tables, balance.turn))
		balance = pdn_balance_swapped(&balance);

	struct pdn_score_table *const table =
		pdn_map_get_or_add(&tables->by_balance, pdn_balance_key(&balance));

	if (table != NULL && table->index.symmetries == NULL) {
		pdn_index_plan(&table->index, &tables->variant, &tables->symmetries, &balance);
		table->is_over =
			table->index.planned_slots < 1 ||
			pdn_balance_is_over(&tables->variant, &balance, &tables->solver->scratch);
	}
	return table;
}

static bool find_next(struct pdn_tables *tables, struct pdn_score_table *table)
{
	struct pdn_balances balances;

	pdn_next_balances(&tables->variant, &table->index.balance, &balances);

	struct pdn_score_table **const next = pdn_arena_alloc(
		&tables->by_balance.arena, (balances.count + 1) * sizeof(struct pdn_score_table *));
	size_t count = 0;

	if (next == NULL)
		return false;
	for (size_t i = 0; i < balances.count; i++) {
		next[count] = table_of(tables, balances.at[i]);
		if (next[count] == NULL)
			return false;
		count += !next[count]->is_over;
	}
	next[count] = NULL;
	table->next = next;
	return true;
}

static double bytes_of(const struct pdn_score_table *table)
{
	return table->index.planned_slots * sizeof(pdn_score) + table->index.planned_bytes;
}

static bool is_held(const struct pdn_score_table *table)
{
	return table->index.leads != NULL;
}

static void drop_scores(struct pdn_score_table *table)
{
	free(table->scores);
	table->scores = NULL;
	table->is_complete = false;
}

static void drop_unplanned(struct pdn_solver *solver)
{
	for (size_t i = 0; i < solver->by_rules.count; i++) {
		const struct pdn_tables *const tables = solver->by_rules.items[i].value;

		for (size_t j = 0; j < tables->by_balance.count; j++) {
			struct pdn_score_table *const table = tables->by_balance.items[j].value;

			if (table->plan == solver->plan || !is_held(table))
				continue;
			solver->held -= bytes_of(table);
			table->peeks = 0;
			drop_scores(table);
			pdn_index_free(&table->index);
		}
	}
}

static void start_plan(struct pdn_solver *solver, struct pdn_solution *solution)
{
	solver->plan++;
	solver->planned.count = 0;
	solver->planned_slots = solver->completed_slots = 0;
	solution->memory = 0;
}

/* A null table is a lack of memory. */
static void add_to_plan(struct pdn_solver *solver, struct pdn_score_table *table)
{
	solver->planned.failed |= table == NULL;
	if (table == NULL || table->is_over || table->plan == solver->plan)
		return;
	table->plan = solver->plan;
	PDN_PUSH(&solver->planned, table);
}

void pdn_put_memory(struct pdn_buffer *out, double bytes)
{
	const char *unit = "KMG";
	double size = bytes / 1024;

	for (; size > 9999 && unit[1] != '\0'; unit++)
		size /= 1024;
	if (size < 1e6)
		pdn_putf(out, "%u%c", (unsigned)size + (size > (unsigned)size), *unit);
	else
		pdn_putf(out, "%.0e%c", size, *unit);
}

static bool fail_too_large(double memory, bool is_cut, struct pdn_error *error)
{
	char bytes[32];
	struct pdn_buffer size = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_memory(&size, memory);
	return pdn_fail_as(error, PDN_OVER_LIMIT, "its tables would take %s%s of memory",
			   is_cut ? "at least " : "", pdn_buffer_string(&size));
}

/* Adds all that follows from the planned tables, and makes room for it. */
static bool finish_plan(struct pdn_tables *tables, struct pdn_solution *solution,
			struct pdn_error *error)
{
	struct pdn_solver *const solver = tables->solver;
	double not_held = 0;
	double most_slots = 0;
	bool is_cut = false;

	for (size_t i = 0; i < solver->planned.count && !is_cut; i++) {
		struct pdn_score_table *const table = solver->planned.at[i];
		const double slots = table->index.planned_slots;

		if (pdn_balance_has_streaks(&tables->variant, &table->index.balance)) {
			solution->memory = 0;
			return pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
					   "a side has or can get both a man and a king, and "
					   "tables cannot hold the count of a king's moves");
		}
		if (table->next == NULL && !find_next(tables, table))
			return pdn_fail_errno(error, ENOMEM);
		for (struct pdn_score_table **next = table->next; *next != NULL; next++)
			add_to_plan(solver, *next);
		solution->memory += bytes_of(table);
		is_cut = i >= PLAN_SHOWN && solution->memory > (double)solver->memory;
		solver->planned_slots += table->is_complete ? 0 : slots;
		not_held += is_held(table) ? 0 : bytes_of(table);
		most_slots = slots > most_slots ? slots : most_slots;
	}

	const double work = 2 * most_slots * PDN_WORK_BYTES_PER_SLOT;

	solution->memory += work;
	if (solver->planned.failed)
		return pdn_fail_errno(error, ENOMEM);
	if (solution->memory > (double)solver->memory)
		return fail_too_large(solution->memory, is_cut, error);
	if (solver->held + not_held + work > (double)solver->memory)
		drop_unplanned(solver);
	return true;
}

/* Completing tables. */

static struct pdn_cache_key key_of(const struct pdn_tables *tables,
				   const struct pdn_score_table *table)
{
	return pdn_cache_key_add(tables->key, pdn_balance_key(&table->index.balance));
}

static size_t size_of(const struct pdn_score_table *table)
{
	return table->index.slots * sizeof(pdn_score);
}

static bool hold(struct pdn_solver *solver, struct pdn_score_table *table, struct pdn_error *error)
{
	if (is_held(table))
		return true;
	if (!pdn_index_build(&table->index))
		return pdn_fail_errno(error, ENOMEM);
	solver->held += bytes_of(table);
	return true;
}

/* Whether the scores of a held table are in memory, after asking the cache for them. */
static bool load(struct pdn_tables *tables, struct pdn_score_table *table)
{
	if (table->scores != NULL)
		return true;
	table->scores = malloc(size_of(table));
	if (table->scores == NULL ||
	    !pdn_cache_read(&tables->solver->cache, key_of(tables, table), size_of(table), 0,
			    size_of(table), table->scores))
		drop_scores(table);
	return table->scores != NULL;
}

static void tell_progress(void *context, size_t slots)
{
	const struct pdn_solver *const solver = context;

	if (solver->progress != NULL)
		solver->progress(solver->context,
				 (solver->completed_slots + (double)slots) / solver->planned_slots);
}

/* The twin is as a pdn_fill_job has it. */
static bool fill(struct pdn_tables *tables, struct pdn_score_table *table,
		 struct pdn_score_table *twin, struct pdn_error *error)
{
	struct pdn_solver *const solver = tables->solver;
	struct pdn_score_table *const both[] = {table, twin};
	const size_t count = twin != NULL && twin != table ? 2 : 1;

	for (size_t i = 0; i < count; i++)
		both[i]->scores = pdn_allocate(size_of(both[i]), error);

	const bool filled =
		!pdn_failed(error) &&
		pdn_fill_tables(&(struct pdn_fill_job){tables, table, twin, solver->threads,
						       tell_progress, solver},
				error);

	for (size_t i = 0; i < count; i++)
		if (filled)
			pdn_cache_write(&solver->cache, key_of(tables, both[i]), both[i]->scores,
					size_of(both[i]));
		else
			drop_scores(both[i]);
	return filled;
}

/* The table that shifts lead to and back from, or null. */
static struct pdn_score_table *twin_of(struct pdn_tables *tables,
				       const struct pdn_score_table *table)
{
	struct pdn_balance balance = table->index.balance;

	if (!pdn_may_shift(&tables->variant, &balance, PDN_WHITE) ||
	    !pdn_may_shift(&tables->variant, &balance, PDN_BLACK))
		return NULL;
	balance.turn = (uint8_t)pdn_opponent(balance.turn);

	struct pdn_score_table *const twin = table_of(tables, balance);

	return twin != NULL && !twin->is_over ? twin : NULL;
}

static bool complete(struct pdn_tables *tables, struct pdn_score_table *table,
		     struct pdn_error *error);

static bool complete_next(struct pdn_tables *tables, const struct pdn_score_table *table,
			  const struct pdn_score_table *twin, struct pdn_error *error)
{
	for (struct pdn_score_table **next = table->next; *next != NULL; next++)
		if (*next != twin && !complete(tables, *next, error))
			return false;
	return true;
}

static void note_complete(struct pdn_solver *solver, struct pdn_score_table *table)
{
	solver->completed_slots += table->is_complete ? 0 : table->index.planned_slots;
	table->is_complete = true;
}

/* For a planned table. Recurses at most twice for each piece that is placed, crowned or taken. */
static bool complete(struct pdn_tables *tables, struct pdn_score_table *table,
		     struct pdn_error *error)
{
	if (table->is_complete)
		return true;

	struct pdn_score_table *const twin = twin_of(tables, table);

	if (!complete_next(tables, table, twin, error) || !hold(tables->solver, table, error))
		return false;
	if (twin != NULL &&
	    !(complete_next(tables, twin, table, error) && hold(tables->solver, twin, error)))
		return false;

	/* If the cache has only one of the two, the other is filled from it. */
	const bool lacks_twin = twin != NULL && !load(tables, twin);

	if (!load(tables, table) ? !fill(tables, table, lacks_twin ? twin : NULL, error)
				 : lacks_twin && !fill(tables, twin, NULL, error))
		return false;
	note_complete(tables->solver, table);
	if (twin != NULL)
		note_complete(tables->solver, twin);
	return true;
}

static bool complete_and_trim(struct pdn_tables *tables, struct pdn_score_table *table,
			      struct pdn_error *error)
{
	const bool was_complete = table->is_complete;
	const bool is_complete = complete(tables, table, error);

	if (!was_complete)
		pdn_cache_trim(&tables->solver->cache);
	return is_complete;
}

/* Answering. */

static bool look_up(struct pdn_tables *tables, struct pdn_position position, pdn_score *score,
		    struct pdn_error *error)
{
	struct pdn_score_table *const table = pdn_table_for(tables, &position);

	if (!hold(tables->solver, table, error))
		return false;

	const size_t slot = pdn_slot_of(table, &position);

	if (++table->peeks == table->index.slots / SLOTS_A_PEEK + 1)
		load(tables, table);
	if (table->scores == NULL &&
	    pdn_cache_read(&tables->solver->cache, key_of(tables, table), size_of(table),
			   slot * sizeof *score, sizeof *score, score))
		return true;
	if (table->scores == NULL && !complete_and_trim(tables, table, error))
		return false;
	*score = pdn_score_in(table, slot);
	return true;
}

/* Plays a move. If that ends the game, sets the score of the position after it and returns true. */
static bool ends_game(struct pdn_tables *tables, struct pdn_position *position,
		      const struct pdn_move *move, pdn_score *score)
{
	pdn_play(&tables->variant, position, move);

	const struct pdn_outcome outcome =
		pdn_position_outcome(&tables->variant, position, &tables->solver->scratch);

	*score = pdn_score_of_outcome(outcome, position->turn);
	return pdn_is_finished(outcome);
}

static bool plan_moves(struct pdn_tables *tables, const struct pdn_position *position,
		       struct pdn_solution *solution, struct pdn_error *error)
{
	start_plan(tables->solver, solution);
	if (solution->moves.overflow)
		return pdn_fail_overflow(&solution->moves, error);
	for (size_t i = 0; i < solution->moves.count; i++) {
		struct pdn_position after = *position;
		pdn_score score;

		if (ends_game(tables, &after, &solution->moves.move[i], &score))
			continue;
		if (pdn_has_uncrowned_man(&tables->variant, &after))
			return pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
					   "a man stands on its crowning row");
		add_to_plan(tables->solver, table_of(tables, pdn_balance_of(&after)));
	}
	return finish_plan(tables, solution, error);
}

bool pdn_solve(struct pdn_tables *tables, const struct pdn_position *position,
	       struct pdn_solution *solution, struct pdn_error *error)
{
	pdn_legal_moves(&tables->variant, position, &solution->moves);
	if (!plan_moves(tables, position, solution, error))
		return false;
	if (solution->moves.count == 0)
		solution->score = pdn_score_of_outcome(
			pdn_position_outcome(&tables->variant, position, &tables->solver->scratch),
			position->turn);
	for (size_t i = 0; i < solution->moves.count; i++) {
		struct pdn_position after = *position;
		pdn_score score;

		if (!ends_game(tables, &after, &solution->moves.move[i], &score) &&
		    !look_up(tables, after, &score, error))
			return false;
		score = solution->of_move[i] = pdn_score_before(score);
		if (i == 0 || pdn_score_merit(score) > pdn_score_merit(solution->score))
			solution->score = score;
	}
	return true;
}

static void count_table(struct pdn_score_table *table)
{
	struct pdn_totals *const totals = &table->totals;

	for (size_t slot = 0; slot < table->index.slots; slot++) {
		const pdn_score score = pdn_score_in(table, slot);
		struct pdn_position position;
		unsigned weight = 1;

		if (score == PDN_SCORE_UNUSED)
			continue;
		if (table->index.symmetries->count > 1 &&
		    pdn_position_in_slot(&table->index, slot, &position))
			weight = pdn_slot_weight(&table->index, &position);
		if (pdn_score_is_win(score)) {
			totals->wins += weight;
			totals->longest_win =
				score > totals->longest_win ? score : totals->longest_win;
		} else if (pdn_score_is_loss(score)) {
			totals->losses += weight;
		} else {
			totals->draws += weight;
		}
	}
	table->is_counted = true;
}

bool pdn_count_totals(struct pdn_tables *tables, const struct pdn_position *position,
		      struct pdn_solution *solution, struct pdn_error *error)
{
	struct pdn_solver *const solver = tables->solver;

	start_plan(solver, solution);
	add_to_plan(solver, table_of(tables, pdn_balance_of(position)));
	if (!finish_plan(tables, solution, error))
		return false;
	for (size_t i = 0; i < solver->planned.count; i++) {
		struct pdn_score_table *const table = solver->planned.at[i];

		if (table->is_counted)
			continue;
		if (!complete_and_trim(tables, table, error))
			return false;
		count_table(table);
	}
	return true;
}

void pdn_solver_free(struct pdn_solver *solver)
{
	solver->plan++;
	drop_unplanned(solver);
	for (size_t i = 0; i < solver->by_rules.count; i++)
		pdn_map_free(&((struct pdn_tables *)solver->by_rules.items[i].value)->by_balance);
	pdn_map_free(&solver->by_rules);
	PDN_VECTOR_FREE(&solver->planned);
	pdn_buffer_free(&solver->cache.folder);
}

void pdn_solver_use_cache(struct pdn_solver *solver)
{
	solver->cache.bytes_max = UINT64_C(8) << 30;
	pdn_put_cache_folder(&solver->cache.folder);
}

void pdn_put_best_moves(struct pdn_buffer *out, const struct pdn_variant *variant,
			enum pdn_notation notation, const struct pdn_solution *solution,
			const struct pdn_listed_move *legal)
{
	const size_t start = out->length;

	for (size_t i = 0; i < solution->moves.count; i++) {
		if (pdn_score_of_move(solution, &legal[i].move) != solution->score)
			continue;
		pdn_put_string(out, out->length > start ? "," : "");
		pdn_put_path(out, variant, notation, &legal[i].path);
	}
}
