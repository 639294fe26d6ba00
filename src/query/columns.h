/* A list of fields, and the rows that it makes. */
#ifndef PDN_QUERY_COLUMNS_H
#define PDN_QUERY_COLUMNS_H

#include "query/field.h"
#include "write/table.h"

enum { PDN_COLUMNS_MAX = 1000 };

/* It borrows the text that it was read from. Threads may use it at once. A zeroed one is empty. */
struct pdn_columns {
	struct pdn_field *fields;
	size_t count;
	unsigned needs;		 /* of all the fields */
	const char **keys;	 /* their names, escaped for JSON */
	struct pdn_buffer names; /* holds those */
};

/*
 * Reads names with commas between them, as pdn_field_find does, or with tags_first as
 * pdn_field_or_tag does. No name may come twice. On failure, error->where is the offset of the
 * mistake, and there is nothing to free.
 */
bool pdn_columns_read(struct pdn_columns *columns, struct pdn_text list, bool tags_first,
		      struct pdn_error *error);
void pdn_columns_free(struct pdn_columns *columns);

/* Text is written as TSV. A lack of memory, in the subject's scratch too, shows in out->failed. */
void pdn_put_columns_header(struct pdn_buffer *out, enum pdn_table_format format,
			    const struct pdn_columns *columns);
void pdn_put_columns_row(struct pdn_buffer *out, enum pdn_table_format format,
			 const struct pdn_columns *columns, struct pdn_subject *subject);

/* One cell, for a table that has other columns too. */
void pdn_cell_value(struct pdn_table *table, struct pdn_value value);

#endif
