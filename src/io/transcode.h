/*
 * Filters that turn text in any encoding into UTF-8, whatever the bytes. Each takes over below,
 * even when it fails and returns null, and notes in *decoding what it had to assume.
 */
#ifndef PDN_IO_TRANSCODE_H
#define PDN_IO_TRANSCODE_H

#include "io/source.h"

/* Fails if iconv does not know the encoding. */
struct pdn_source *pdn_source_iconv(struct pdn_source *below, const char *encoding,
				    struct pdn_decoding *decoding);

/* Passes UTF-8 on, and converts any other line from the encoding that uchardet names. */
struct pdn_source *pdn_source_guess(struct pdn_source *below, struct pdn_decoding *decoding);

#endif
