/* Finds the duplicates among more games than memory holds. */
#ifndef PDN_ANALYSIS_FIND_COPIES_H
#define PDN_ANALYSIS_FIND_COPIES_H

#include "analysis/game_header.h"
#include "io/sorter.h"

/*
 * Reads all the records, which are as copy_record.h makes them, and adds to copies those of each
 * game that has several. There they sort together under keys that start with the same ordinal, the
 * one to keep first. False if a sorter fails, or else without memory.
 */
bool pdn_find_copies(struct pdn_sorter *records, struct pdn_sorter *copies,
		     struct pdn_copy_doubts *doubts);

#endif
