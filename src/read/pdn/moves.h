/* Moves, their numbers and marks, set-ups, and the terminator of a game. */
#ifndef PDN_READ_PDN_MOVES_H
#define PDN_READ_PDN_MOVES_H

#include "read/pdn/scan.h"

/* Reads one word of any kind, and always moves on. */
void pdn_scan_word(struct pdn_scanner *scanner);

/* Reads the set-up that pdn_starts_setup has seen. */
void pdn_scan_setup(struct pdn_scanner *scanner);

#endif
