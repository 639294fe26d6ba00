/* The reader's hot path: moves in the commonest spellings, with nothing between them. */
#ifndef PDN_READ_PDN_PLAIN_MOVES_H
#define PDN_READ_PDN_PLAIN_MOVES_H

#include "read/pdn/scan.h"

/* Reads a run of them. The scanner stays if there is none. */
void pdn_scan_plain_moves(struct pdn_scanner *scanner);

#endif
