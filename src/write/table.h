/* The one writer of reports in rows. */
#ifndef PDN_WRITE_TABLE_H
#define PDN_WRITE_TABLE_H

#include "base/buffer.h"

#define PDN_TABLE_FORMATS "text|tsv|csv|json"

/* Text is written as TSV is, for pdn_put_aligned to lay out once all rows are known. */
enum pdn_table_format { PDN_TEXT, PDN_TSV, PDN_CSV, PDN_JSON };

/* The caller sets out, format and columns. Cells go in the order of the columns. */
struct pdn_table {
	struct pdn_buffer *out;
	enum pdn_table_format format;
	const char *const *columns; /* ended by null */
	size_t column;
};

/* JSON has no header. */
void pdn_table_header(struct pdn_table *table);

void pdn_cell_text(struct pdn_table *table, struct pdn_text text);
void pdn_cell_number(struct pdn_table *table, uint64_t number);

/* Appends 250 as 2.5, and 300 as 3. */
void pdn_put_hundredths(struct pdn_buffer *out, uint64_t hundredths);
void pdn_cell_hundredths(struct pdn_table *table, uint64_t hundredths);

/* A null string is an empty cell, or null in JSON. */
void pdn_cell_string(struct pdn_table *table, const char *string);

/* For a JSON value that the caller appends. */
void pdn_cell_start(struct pdn_table *table);

/* For text that the caller appends in between, and that holds nothing that needs escaping. */
void pdn_cell_open(struct pdn_table *table);
void pdn_cell_close(struct pdn_table *table);

/* In JSON, the caller may add members of its own before this. */
void pdn_row_end(struct pdn_table *table);

/* Appends tab-separated rows as columns, those of numbers flush right. */
void pdn_put_aligned(struct pdn_buffer *out, struct pdn_text rows);

#endif
