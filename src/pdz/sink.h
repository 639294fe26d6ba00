/* The filter that writes a .pdz archive. */
#ifndef PDN_PDZ_SINK_H
#define PDN_PDZ_SINK_H

#include "io/sink.h"
#include "rules/catalogue.h"

/*
 * Takes over below, even when it fails and returns null. The variant, if not null, is one that the
 * user has named, to be tried besides those in the catalogue; both must outlive the sink. The
 * archive is the same for any number of threads.
 */
struct pdn_sink *pdz_sink_pack(struct pdn_sink *below, const struct pdn_catalogue *catalogue,
			       const struct pdn_variant *variant, unsigned threads);

#endif
