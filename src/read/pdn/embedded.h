/* Tells another format in the middle of PDN from a comment or a tag that mentions it. */
#ifndef PDN_READ_PDN_EMBEDDED_H
#define PDN_READ_PDN_EMBEDDED_H

#include "base/text.h"

/*
 * Where another format begins in PDN that starts between two games, or else the text's length.
 * If the text is open-ended, a comment that is open at its end is taken to be closed later.
 */
size_t pdn_find_embedded(struct pdn_text text, bool open_ended);

#endif
