/* The formats in which games are read: one row each. */
#ifndef PDN_READ_READERS_H
#define PDN_READ_READERS_H

#include "read/stream.h"

/* A text must be this long, or all that is left, for its format to show. */
enum { PDN_FORMAT_SHOWS = 16 };

/* The reader for a document that starts so, without leading space. Never null: PDN takes the rest.
 */
const struct pdn_format_reader *pdn_reader_for(struct pdn_text text);

#endif
