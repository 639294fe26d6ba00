/* The filter that writes a .pdz archive. */
#ifndef PDN_PDZ_SINK_H
#define PDN_PDZ_SINK_H

#include "io/sink.h"
#include "rules/catalogue.h"

struct pdz_pack_options {
	/* The variant is one that the user has named, or null. Both must outlive the sink. */
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant;
	bool fast;
	size_t block_size; /* at most pdz_block_max of the method, for which 0 stands */
	unsigned threads;  /* the archive is the same for any number */
};

/* Takes over below, even when it fails and returns null. */
struct pdn_sink *pdz_sink_pack(struct pdn_sink *below, const struct pdz_pack_options *options);

#endif
