/* Reads a stream of the JSON of pdn-json(5) into batches of whole games. */
#ifndef PDN_READ_JSON_FEED_H
#define PDN_READ_JSON_FEED_H

#include "read/stream.h"

/* It parses as it reads. A document is a run of games, and of lists of games. */
extern const struct pdn_format_reader pdn_reader_of_json;

#endif
