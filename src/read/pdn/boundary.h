/* What belongs to which game, where no tag or terminator says so. */
#ifndef PDN_READ_PDN_BOUNDARY_H
#define PDN_READ_PDN_BOUNDARY_H

#include "read/pdn/scan.h"

/* The end of the line, or where a tag or moves start on it. */
const char *pdn_prose_end(const char *at, const char *end);

/* Whether move 1 stands here, or after a title of a few lines. */
bool pdn_leads_to_first_move(const char *at, const char *end);

/* Whether the scanner, at the start of a line, is at the moves of another game or their title. */
bool pdn_starts_next_game(const struct pdn_scanner *scanner);

/* Whether the text at next, so many line ends after the game, is a remark on it. */
bool pdn_is_afterthought(const struct pdn_scanner *scanner, const char *next, uint32_t breaks);

#endif
