/* A table that gives the name for each spelling of a player, as pdn-stat --names proposes it. */
#ifndef PDN_NAMES_TABLE_H
#define PDN_NAMES_TABLE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"
#include "io/source.h"

/* The columns that mean something. A proposal has those before the team. */
enum pdn_names_column {
	PDN_NAMES_SPELLING,
	PDN_NAMES_NAME,
	PDN_NAMES_GAMES,
	PDN_NAMES_YEARS,
	PDN_NAMES_MAYBE,
	PDN_NAMES_REASON,
	PDN_NAMES_TEAM,
	PDN_NAMES_RATING,
	PDN_NAMES_COLUMNS
};

extern const char *const pdn_names_titles[PDN_NAMES_COLUMNS];

/* Stands for nothing, in any column after the name. */
#define PDN_EMPTY_CELL "-"

struct pdn_names_row {
	struct pdn_text name;
	struct pdn_text cells; /* all of them, with tabs between */
	size_t line;
};

/* A zeroed one is empty. */
struct pdn_names_table {
	struct pdn_map rows;	/* under their spellings, in the order of the file */
	struct pdn_map players; /* under each name, the first team and rating that a row gives it */
	struct pdn_map by_words; /* pointers to those, under the hashes of the name */
	struct pdn_text titles;	 /* as a row's cells */
	size_t width;
	size_t place[PDN_NAMES_COLUMNS]; /* counted from one; zero if the table lacks the column */
	struct pdn_decoding decoding;	 /* tells if the file's encoding was guessed */
};

/*
 * Fills an empty table from a file, or from standard input for "-": aligned text, TSV, CSV or JSON,
 * also as a spreadsheet saves them. The error's message starts with the file, and the line if there
 * is one.
 */
bool pdn_names_table_read(struct pdn_names_table *table, const char *file, struct pdn_error *error);

/* Empty if the row or the table has nothing there. */
struct pdn_text pdn_names_cell(const struct pdn_names_table *table, const struct pdn_names_row *row,
			       enum pdn_names_column column);

/* What a table says of a player. The team and the rating may be empty. */
struct pdn_names_answer {
	struct pdn_text name, team, rating;
};

/*
 * For the value of a tag, which stays the name if no row has it as its spelling. The answer lasts
 * as long as the table and the value. Threads may share a table, each with its own scratch, in
 * which a lack of memory shows.
 */
struct pdn_names_answer pdn_names_table_find(const struct pdn_names_table *table,
					     struct pdn_text value, struct pdn_buffer *scratch);

void pdn_names_table_free(struct pdn_names_table *table);

/* Appends a value as every format of table can hold it: printable, with one space between words. */
void pdn_put_spelling(struct pdn_buffer *out, struct pdn_text value);

#endif
