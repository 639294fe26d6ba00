/* Moves that are written as squares with no sign: "11 15" or "11.15". */
#ifndef PDN_READ_PDN_LAYOUT_PAIRS_H
#define PDN_READ_PDN_LAYOUT_PAIRS_H

#include "read/pdn/scan.h"

/* Reads such a move, with its mark and punctuation. False if none stands here. */
bool pdn_scan_pair(struct pdn_scanner *scanner);

/* Makes an error of stray text that has swallowed such a move, from the node first on. */
void pdn_report_stray_pairs(struct pdn_builder *builder, size_t first);

#endif
