/* The filters that read .pdz archives. Each takes over below, even if it fails and returns null. */
#ifndef PDN_PDZ_SOURCE_H
#define PDN_PDZ_SOURCE_H

#include "io/source.h"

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

#endif
