/* Tells from its content what a file is, and stacks the filters that make UTF-8 of it. */
#ifndef PDN_INPUT_FILTERS_H
#define PDN_INPUT_FILTERS_H

#include "io/archive.h"

/* Whether the bytes start a gzip stream. */
static inline bool pdn_is_gzip(struct pdn_text start)
{
	return pdn_text_starts(start, "\x1F\x8B");
}

/*
 * Undoes any compression, and tells whether an archive with members is left. Of a source that is
 * itself a member, only gzip and .pdz are undone, and any other packing is refused. Takes over
 * source, which may be null. Returns null after setting the error.
 */
struct pdn_source *pdn_source_unwrap(struct pdn_source *source, unsigned threads, bool is_member,
				     enum pdn_packing *packing);

/* Takes over an unwrapped source. The encoding may be null. Null after setting the error. */
struct pdn_source *pdn_source_text(struct pdn_source *source, const char *encoding,
				   struct pdn_decoding *decoding);

#endif
