/* What a position of the library is worth: exactly by the solver, or roughly by a search. */
#include "api/position.h"

#include "query/columns.h"
#include "search/alpha_beta.h"
#include "search/solver.h"

#include <errno.h>
#include <stdlib.h>

/* The best moves come in the order of pdn-solve. */
static void put_solution(struct pdn_table *table, const pdnkit_position *position,
			 const struct pdn_solution *solution)
{
	const struct pdn_variant *const variant = position->context->variant;
	struct pdn_listed_move *const legal = pdn_order_moves(
		variant, variant->notation, &position->state.position, &solution->moves, false);
	struct pdn_buffer best = {.failed = legal == NULL};

	if (legal != NULL)
		pdn_put_best_moves(&best, variant, variant->notation, solution, legal);
	pdn_cell_string(table, pdn_score_name(solution->score));
	if (solution->score != PDN_SCORE_DRAWN)
		pdn_cell_number(table, pdn_score_distance(solution->score));
	else
		pdn_cell_string(table, NULL);
	pdn_cell_value(table, (struct pdn_value){.kind = PDN_VALUE_LIST,
						 .is_notation = true,
						 .text = pdn_buffer_text(&best)});
	pdn_row_end(table);
	pdn_buffer_free_scratch(&best, table->out);
	free(legal);
}

static void solve(struct pdn_table *table, const pdnkit_position *position,
		  struct pdn_solver *solver, struct pdn_error *error)
{
	struct pdn_solution *const solution = malloc(sizeof *solution);
	struct pdn_tables *const tables = pdn_tables_for(solver, position->context->variant);
	struct pdn_error cause = {0};

	if (solution == NULL || tables == NULL)
		pdn_fail_errno(error, ENOMEM);
	else if (pdn_solve(tables, &position->state.position, solution, &cause))
		put_solution(table, position, solution);
	else
		pdn_fail_as(error, cause.kind, "not solved, since %s", cause.message);
	free(solution);
}

int pdnkit_position_solve(const pdnkit_position *position, size_t memory, const char *format,
			  char **text)
{
	static const char *const columns[] = {"value", "distance", "best", NULL};
	struct pdn_error error = {0};
	struct pdn_buffer out = {0};
	struct pdn_table table = {
		.out = &out, .format = pdn_api_table_format(format, &error), .columns = columns};
	struct pdn_solver *const solver = pdn_allocate(sizeof *solver, &error);

	if (solver != NULL && pdn_api_is_made(position, &error) && !pdn_failed(&error)) {
		solver->memory = memory > 0 ? memory : PDN_USUAL_MEMORY;
		solver->threads = 1;
		pdn_solver_use_cache(solver);
		solve(&table, position, solver, &error);
		pdn_solver_free(solver);
	}
	free(solver);
	return pdn_api_answer(&out, &error, text, NULL);
}

/* Too large for the stack of a caller that we know nothing about. */
struct search_room {
	struct pdn_weights weights;
	struct pdn_moves legal;
};

static void put_opinion(struct pdn_table *table, const pdnkit_position *position,
			struct pdn_search *search, struct search_room *room)
{
	const struct pdn_variant *const variant = position->context->variant;
	const struct pdn_position *const board = &position->state.position;
	struct pdn_opinion opinion = {
		.kind = PDN_PROVED,
		.value = pdn_value_of_outcome(position->state.outcome, board->turn)};
	struct pdn_buffer proof = {0};
	struct pdn_moment moment;
	char best[PDN_PATH_TEXT_MAX + 1];

	pdn_legal_moves(variant, board, &room->legal);
	pdn_weights_init(&room->weights, variant);
	pdn_moment_start(&moment, variant, board);
	if (!pdn_is_finished(position->state.outcome))
		opinion = pdn_search(search, &room->weights, &moment, 1, 0);
	if (opinion.has_best)
		*pdn_spell_move(best, variant, variant->notation, board, &opinion.best,
				&room->legal) = '\0';

	const struct pdn_eval eval = pdn_eval_of(&opinion, board->turn);

	pdn_cell_value(table, pdn_eval_value(eval));
	pdn_cell_value(table, pdn_proof_value(eval, &proof));
	pdn_cell_string(table, opinion.has_best ? best : NULL);
	pdn_row_end(table);
	pdn_buffer_free_scratch(&proof, table->out);
}

int pdnkit_position_search(const pdnkit_position *position, size_t nodes, const char *format,
			   char **text)
{
	static const char *const columns[] = {"eval", "proof", "best", NULL};
	struct pdn_error error = {0};
	struct pdn_buffer out = {0};
	struct pdn_table table = {
		.out = &out, .format = pdn_api_table_format(format, &error), .columns = columns};

	if (nodes > PDN_NODES_MAX)
		pdn_fail_as(&error, PDN_OVER_LIMIT, "a search has at most %d nodes", PDN_NODES_MAX);
	if (pdn_api_is_made(position, &error) && !pdn_failed(&error)) {
		struct pdn_search *const search =
			pdn_search_new(nodes > 0 ? (uint32_t)nodes : PDN_USUAL_NODES);
		struct search_room *const room = malloc(sizeof *room);

		out.failed = search == NULL || room == NULL;
		if (!out.failed)
			put_opinion(&table, position, search, room);
		pdn_search_free(search);
		free(room);
	}
	return pdn_api_answer(&out, &error, text, NULL);
}
