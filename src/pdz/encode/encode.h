/* Packing a block by the model of game records. */
#ifndef PDN_PDZ_ENCODE_ENCODE_H
#define PDN_PDZ_ENCODE_ENCODE_H

#include "base/buffer.h"

struct pdn_catalogue;
struct pdn_variant;

/* The variants that the packer tries. Either may be null. */
struct pdz_candidate_variants {
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *named;
};

/* Fills an empty buffer with the code. Fails without memory, or if the model is of no use. */
bool pdz_records_encode(struct pdn_buffer *out, struct pdn_text plain,
			const struct pdz_candidate_variants *candidates);

/* The same by the fast method. */
bool pdz_fast_encode(struct pdn_buffer *out, struct pdn_text plain,
		     const struct pdz_candidate_variants *candidates);

#endif
