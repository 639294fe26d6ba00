/* The filters that read and write .pdz archives. */
#ifndef PDN_PDZ_FILTERS_H
#define PDN_PDZ_FILTERS_H

#include "io/sink.h"
#include "io/source.h"
#include "rules/catalogue.h"

/* In source.c. */

/* Fails at the first damage. No byte is handed on before its block has been checked. */
struct pdn_source *pdz_source_unpack(struct pdn_source *below, unsigned threads);

/* Is called for each part of an archive that cannot be unpacked. */
struct pdz_damage_handler {
	void (*report)(void *context, const char *message);
	void *context;
};

/* As pdz_source_unpack, but damage is only reported and every whole block is read. */
struct pdn_source *pdz_source_salvage(struct pdn_source *below, unsigned threads,
				      struct pdz_damage_handler on_damage);

/* In sink.c. */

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
