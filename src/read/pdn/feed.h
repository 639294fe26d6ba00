/* Cuts a stream of PDN into batches of whole games. */
#ifndef PDN_READ_PDN_FEED_H
#define PDN_READ_PDN_FEED_H

#include "read/stream.h"

/* Its document is the rest of the file. It leaves the parsing pending wherever it can. */
extern const struct pdn_format_reader pdn_reader_of_pdn;

#endif
