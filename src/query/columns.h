/* A list of fields, and the rows that it makes. */
#ifndef PDN_QUERY_COLUMNS_H
#define PDN_QUERY_COLUMNS_H

#include "query/field.h"
#include "write/table.h"

enum { PDN_COLUMNS_MAX = 1000 };

/* What a command prints without --columns. Only the fields are required. */
struct pdn_default_row {
	const char *fields;	 /* as --columns takes them */
	const char *json_fields; /* take their place in JSON */
	const char *own_names;	 /* as pdn_columns_read takes them */
	/* Appends further members to a row of JSON. */
	void (*put_members)(struct pdn_buffer *out, struct pdn_subject *subject);
};

extern const struct pdn_default_row pdn_check_row;

/* In JSON, the subject's plies must track draws. */
extern const struct pdn_default_row pdn_ply_row;

/* Starts as zeros but for the format, and borrows the list of names. Threads may share it. */
struct pdn_columns {
	enum pdn_table_format format;
	struct pdn_field *fields;
	size_t count;
	unsigned needs;		 /* of all the fields */
	const char **keys;	 /* the names of the fields, escaped for JSON */
	struct pdn_buffer names; /* holds the keys */
	void (*put_members)(struct pdn_buffer *out, struct pdn_subject *subject); /* or null */
};

/*
 * Reads names with commas between them, as pdn_field_find does. No name may come twice. The
 * caller's own names, as in "value|distance", are accepted too unless they are null, and hide
 * others. On failure, error->where is the offset of the mistake. The caller frees the columns
 * either way.
 */
bool pdn_columns_read(struct pdn_columns *columns, struct pdn_text list, const char *own_names,
		      struct pdn_error *error);

/* Fails only without memory. */
bool pdn_columns_default(struct pdn_columns *columns, const struct pdn_default_row *row,
			 struct pdn_error *error);
void pdn_columns_free(struct pdn_columns *columns);

/* Text is written as TSV. A lack of memory, in the subject's scratch too, shows in out->failed. */
void pdn_put_columns_header(struct pdn_buffer *out, const struct pdn_columns *columns);
void pdn_put_columns_row(struct pdn_buffer *out, const struct pdn_columns *columns,
			 struct pdn_subject *subject);

/* One cell, for a table that has other columns too. */
void pdn_cell_value(struct pdn_table *table, struct pdn_value value);

#endif
