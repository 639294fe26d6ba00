/*
 * Lays out a cross-table. It is one array of results, sorted by row and column, so that its size
 * grows with the games and not with the square of the players. A round robin gets a column for each
 * opponent, and any other tournament one for each round.
 */
#include "tournament/standings.h"

#include <stdlib.h>

static int compare_rounds(const void *a, const void *b)
{
	return pdn_highest_first(*(const uint32_t *)b, *(const uint32_t *)a);
}

static int compare_results(const void *a, const void *b)
{
	const struct pdn_cross_result *const one = a;
	const struct pdn_cross_result *const other = b;

	if (one->row != other->row)
		return pdn_highest_first(other->row, one->row);
	if (one->column != other->column)
		return pdn_highest_first(other->column, one->column);
	if (one->played->round != other->played->round)
		return pdn_highest_first(other->played->round, one->played->round);
	if (one->played->game != other->played->game)
		return pdn_highest_first(other->played->game, one->played->game);
	return one->played->side - other->played->side;
}

/*
 * Lists the results and their rounds. A result's column starts as its place among its player's
 * games. A zeroed result ends the list.
 */
static bool gather(struct pdn_crosstable *table, const struct pdn_standings *standings)
{
	size_t count = 0;

	for (size_t row = 0; row < table->rows; row++) {
		const struct pdn_standing *const player = pdn_standing_at(standings, row);

		count += player->won + player->drawn + player->lost;
	}
	table->results = calloc(count + 1, sizeof *table->results);
	table->rounds = calloc(count + 1, sizeof *table->rounds);
	if (table->results == NULL || table->rounds == NULL)
		return false;
	for (size_t row = 0; row < table->rows; row++) {
		size_t column = 0;

		for (const struct pdn_played *game = pdn_standing_at(standings, row)->first;
		     game != NULL; game = game->next) {
			table->rounds[table->result_count] = game->round;
			table->results[table->result_count++] =
				(struct pdn_cross_result){game, row, column++};
		}
	}
	return true;
}

/* Sorts the rounds and drops the repeats. Returns how many are left. */
static size_t list_rounds(struct pdn_crosstable *table)
{
	size_t count = 0;

	qsort(table->rounds, table->result_count, sizeof *table->rounds, compare_rounds);
	for (size_t i = 0; i < table->result_count; i++)
		if (count == 0 || table->rounds[i] != table->rounds[count - 1])
			table->rounds[count++] = table->rounds[i];
	return count;
}

/* A round robin may lack some games. It then differs from a small Swiss in having enough rounds. */
static enum pdn_cross_layout choose_layout(const struct pdn_crosstable *table,
					   struct pdn_standings *standings, size_t rounds)
{
	const uint64_t pairs = pdn_pairs_among(table->rows);
	const uint64_t met = pdn_pairs_met(standings, 0, table->rows);
	const bool has_rounds = rounds > 0 && table->rounds[0] != PDN_NO_ROUND;

	/* A round that is missing counts too. */
	if (has_rounds && table->rounds[rounds - 1] != PDN_NO_ROUND &&
	    table->rounds[rounds - 1] > rounds)
		rounds = table->rounds[rounds - 1];
	if (met == pairs || (2 * met > pairs && (!has_rounds || rounds + 1 >= table->rows)))
		return PDN_CROSS_GRID;
	return has_rounds ? PDN_CROSS_ROUNDS : PDN_CROSS_GAMES;
}

static void choose_columns(struct pdn_crosstable *table, size_t rounds)
{
	for (struct pdn_cross_result *result = table->results; result->played != NULL; result++) {
		const struct pdn_played *const game = result->played;

		if (table->layout == PDN_CROSS_GRID) {
			result->column = game->opponent != NULL ? game->opponent->row : table->rows;
		} else if (table->layout == PDN_CROSS_ROUNDS) {
			const uint32_t *const round = bsearch(&game->round, table->rounds, rounds,
							      sizeof *round, compare_rounds);

			result->column = (size_t)(round - table->rounds);
		}
		if (result->column >= table->columns)
			table->columns = result->column + 1;
	}
	if (table->layout == PDN_CROSS_GRID && table->columns < table->rows)
		table->columns = table->rows;
}

bool pdn_crosstable_make(struct pdn_crosstable *table, struct pdn_standings *standings)
{
	*table = (struct pdn_crosstable){.standings = standings,
					 .rows = pdn_group_count(&standings->players)};
	if (!gather(table, standings))
		return false;

	const size_t rounds = list_rounds(table);

	table->layout = choose_layout(table, standings, rounds);
	choose_columns(table, rounds);
	qsort(table->results, table->result_count, sizeof *table->results, compare_results);
	return true;
}

void pdn_crosstable_free(struct pdn_crosstable *table)
{
	free(table->results);
	free(table->rounds);
	*table = (struct pdn_crosstable){0};
}

/* The index of the first result that is in this cell or a later one. */
static size_t first_from(const struct pdn_crosstable *table, size_t row, size_t column)
{
	size_t low = 0;

	for (size_t high = table->result_count; low < high;) {
		const size_t middle = low + (high - low) / 2;
		const struct pdn_cross_result *const result = &table->results[middle];

		if (result->row < row || (result->row == row && result->column < column))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct pdn_cross_cell pdn_crosstable_cell(const struct pdn_crosstable *table, size_t row,
					  size_t column)
{
	const size_t first = first_from(table, row, column);

	return (struct pdn_cross_cell){table->results + first,
				       first_from(table, row, column + 1) - first};
}

void pdn_put_cross_heading(struct pdn_buffer *out, const struct pdn_crosstable *table,
			   size_t column)
{
	if (table->layout == PDN_CROSS_GAMES)
		pdn_putf(out, "g%zu", column + 1);
	else if (table->layout == PDN_CROSS_ROUNDS && table->rounds[column] == PDN_NO_ROUND)
		pdn_put_string(out, "r?");
	else if (table->layout == PDN_CROSS_ROUNDS)
		pdn_putf(out, "r%zu", (size_t)table->rounds[column]);
	else if (column < table->rows)
		pdn_put_number(out, column + 1);
	else
		pdn_put_string(out, "bye");
}

void pdn_put_cross_result(struct pdn_buffer *out, const struct pdn_crosstable *table,
			  const struct pdn_played *played)
{
	if (table->layout != PDN_CROSS_GRID && played->opponent == NULL)
		pdn_put_string(out, "bye");
	else if (table->layout != PDN_CROSS_GRID)
		pdn_putf(out, "%zu%c", played->opponent->row + 1, pdn_side_word(played->side)[0]);
	pdn_put_decimal(out, (double)(table->standings->of_teams ? played->board_half_points
								 : played->half_points) /
				     2);
	pdn_put_string(out, played->forfeit ? "F" : "");
}
