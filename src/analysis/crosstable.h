/* Who scored what against whom. Its rows are those of the standings. */
#ifndef PDN_ANALYSIS_CROSSTABLE_H
#define PDN_ANALYSIS_CROSSTABLE_H

#include "analysis/standings.h"

/* What a column stands for. */
enum pdn_cross_layout {
	PDN_CROSS_GRID,	  /* the opponent in that row; then one more column if there are byes */
	PDN_CROSS_ROUNDS, /* a round */
	PDN_CROSS_GAMES,  /* each player's first game, second, and so on: none has a round */
};

enum { PDN_CROSS_COLUMNS_MAX = 1000 };

struct pdn_cross_result {
	const struct pdn_played *played;
	size_t row;
	size_t column;
};

/* It borrows from the standings. */
struct pdn_crosstable {
	enum pdn_cross_layout layout;
	size_t rows;
	size_t columns;
	uint32_t *rounds;		  /* of each column, for PDN_CROSS_ROUNDS; rising */
	struct pdn_cross_result *results; /* by row, column, round and place in the input */
	size_t result_count;
};

/*
 * Takes standings that are finished. False without memory; it must be freed in any case. A caller
 * that shows every cell should refuse more than PDN_CROSS_COLUMNS_MAX columns.
 */
bool pdn_crosstable_make(struct pdn_crosstable *table, struct pdn_standings *standings);
void pdn_crosstable_free(struct pdn_crosstable *table);

/* The results in one cell, of which there may be none or several. */
struct pdn_cross_cell {
	const struct pdn_cross_result *results;
	size_t count;
};

struct pdn_cross_cell pdn_crosstable_cell(const struct pdn_crosstable *table, size_t row,
					  size_t column);

/* Appends a column's heading: 3 or bye in a grid, and otherwise r3, r? or g3. */
void pdn_put_cross_heading(struct pdn_buffer *out, const struct pdn_crosstable *table,
			   size_t column);

/* Appends a result: 2 in a grid, and otherwise 14w2 or bye2. A forfeit has F behind it. */
void pdn_put_cross_result(struct pdn_buffer *out, const struct pdn_crosstable *table,
			  const struct pdn_played *played);

#endif
