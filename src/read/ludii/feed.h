/* The reader of Ludii's trials. */
#ifndef PDN_READ_LUDII_FEED_H
#define PDN_READ_LUDII_FEED_H

#include "read/stream.h"

extern const struct pdn_format_reader pdn_reader_of_ludii;

#endif
