/* Comments, and text that can only be kept as one. */
#ifndef PDN_READ_PDN_COMMENTS_H
#define PDN_READ_PDN_COMMENTS_H

#include "read/pdn/scan.h"

/* Reads the comment in braces at the scanner. */
void pdn_scan_comment(struct pdn_scanner *scanner);

/* Reads from the '%' or ';' at the scanner to the end of the line. */
void pdn_scan_line_comment(struct pdn_scanner *scanner);

/* Keeps the text up to the given point as a comment, with a warning. */
void pdn_scan_stray(struct pdn_scanner *scanner, const char *to);

/*
 * In the padded text of a comment, the line end before the first tag if a game seems to end right
 * there; or null. The reader takes such a comment for one that was never closed.
 */
const char *pdn_find_game_in_comment(struct pdn_text text);

#endif
