/* Finds the records that were cut short, among more games than memory holds. */
#ifndef PDN_ANALYSIS_FIND_CUT_COPIES_H
#define PDN_ANALYSIS_FIND_CUT_COPIES_H

#include "analysis/game_header.h"
#include "io/sorter.h"

/*
 * As pdn_find_copies, for records under the keys of PDN_TRUNCATED. A record is a copy only if it
 * is known to fit just one longer game, and that one comes first.
 */
bool pdn_find_cut_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
			 struct pdn_copy_doubts *doubts);

#endif
