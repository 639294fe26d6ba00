/* Tells from its content what a file is, and stacks the filters that make UTF-8 of it. */
#ifndef PDN_PIPELINE_INPUT_H
#define PDN_PIPELINE_INPUT_H

#include "io/source.h"

/* Takes over source. The encoding may be null. Returns null after setting the error. */
struct pdn_source *pdn_source_text(struct pdn_source *source, const char *encoding,
				   unsigned threads, struct pdn_decoding *decoding);

#endif
