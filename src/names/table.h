/* A table that gives the name for each spelling of a player, as pdn-stat --names proposes it. */
#ifndef PDN_NAMES_TABLE_H
#define PDN_NAMES_TABLE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"
#include "io/source.h"

/* A zeroed one is empty. */
struct pdn_names_table {
	struct pdn_map rows;
	struct pdn_decoding decoding; /* tells if the file's encoding was guessed */
};

/*
 * Fills an empty table from a file, or from standard input for "-": aligned text, TSV, CSV or JSON,
 * also as a spreadsheet saves them. The error's message starts with the file, and the line if there
 * is one.
 */
bool pdn_names_table_read(struct pdn_names_table *table, const char *file, struct pdn_error *error);

/*
 * Whether a row has the value of a tag as its spelling; then *name lasts as long as the table.
 * Threads may share a table, each with its own scratch, in which a lack of memory shows.
 */
bool pdn_names_table_find(const struct pdn_names_table *table, struct pdn_text value,
			  struct pdn_buffer *scratch, struct pdn_text *name);

void pdn_names_table_free(struct pdn_names_table *table);

/* Appends a value as every format of table can hold it: printable, with one space between words. */
void pdn_put_spelling(struct pdn_buffer *out, struct pdn_text value);

#endif
