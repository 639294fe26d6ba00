/* Lists of positions, in which each line is a bare FEN and a game with no moves. */
#ifndef PDN_READ_PDN_POSITIONS_H
#define PDN_READ_PDN_POSITIONS_H

#include "read/pdn/scan.h"

/* Whether the padded text starts as a FEN does. The rest of it may be wrong. */
bool pdn_starts_position(const char *at);

/* Whether this line does, and the next too. */
bool pdn_starts_positions(const char *at, const char *end);

/*
 * At the start of a line, in a game with no tag or move so far: reads a position and its remark,
 * and ends the game. False if there is none, or if it is the title of moves that follow.
 */
bool pdn_scan_position(struct pdn_scanner *scanner);

#endif
