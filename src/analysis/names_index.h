/* Finds the few spellings that one may fit, without a look at all the others. */
#ifndef PDN_ANALYSIS_NAMES_INDEX_H
#define PDN_ANALYSIS_NAMES_INDEX_H

#include "analysis/names_fit.h"

/* A search that would find more than this tells nothing, and is given up. */
enum { PDN_NAMES_CROWD = 200 };

struct pdn_names_index;

/* The names must outlive the index. Null without memory. */
struct pdn_names_index *pdn_names_index_new(const struct pdn_name_words *names, size_t count);

/*
 * Points *found at the numbers of other names, until the next call, and returns how many. Unless
 * they are a crowd, they include all that fit this one and say no less.
 */
size_t pdn_names_index_search(struct pdn_names_index *index, uint32_t name, const uint32_t **found);

/* Accepts null. */
void pdn_names_index_free(struct pdn_names_index *index);

#endif
