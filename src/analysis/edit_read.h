/* Reads an edit from the words in which a user gives it. */
#ifndef PDN_ANALYSIS_EDIT_READ_H
#define PDN_ANALYSIS_EDIT_READ_H

#include "analysis/edit.h"

/*
 * For every kind up to PDN_EDIT_REPLACE. On failure, error->where is the offset of the mistake. The
 * caller frees the edit in either case.
 */
bool pdn_edit_read(struct pdn_edit *edit, enum pdn_edit_kind kind, struct pdn_text text,
		   bool ignore_case, struct pdn_error *error);

/* The edit owns the table. */
static inline struct pdn_edit pdn_edit_of_names(struct pdn_names_table names)
{
	return (struct pdn_edit){.kind = PDN_EDIT_NAMES, .means_players = true, .names = names};
}

static inline struct pdn_edit pdn_edit_of_dates(enum pdn_date_order order)
{
	return (struct pdn_edit){
		.kind = PDN_EDIT_DATES, .tag.tag_id = PDN_TAG_DATE, .date_order = order};
}

void pdn_edit_free(struct pdn_edit *edit);

#endif
