/*
 * Chooses the method for a block. The block starts as stored bytes, and then a model of game
 * records and deflate each offer a payload. An offer is taken only if it is shorter and has been
 * decoded back to the very same bytes, so a bug in an encoder can cost space but never data.
 */
#include "pdz/block.h"

#include "pdz/deflate.h"
#include "pdz/encode/lexer.h"
#include "pdz/fast/decode.h"

/* How many times longer the quickest deflate may be than the smallest, on game records. */
enum { DEFLATE_SPREAD = 4 };

static enum pdz_unpacked decode(struct pdn_buffer *plain, unsigned method, struct pdn_text packed,
				size_t size)
{
	plain->length = 0;
	if (method >= PDZ_METHODS)
		return PDZ_UNPACK_NEWER;
	if (!pdn_buffer_reserve(plain, size))
		return PDZ_UNPACK_NO_MEMORY;
	if (method == PDZ_MODEL)
		return pdz_records_decode(plain, packed, size);
	if (method == PDZ_FAST)
		return pdz_fast_decode(plain, packed, size);
	if (method == PDZ_DEFLATE)
		return pdz_inflate(plain, packed, size);
	pdn_put_text(plain, packed);
	return PDZ_UNPACKED;
}

/*
 * Adds step to every byte of a payload. If an archive is packed again and ends up stored, its
 * headers then cannot pass for those of the outer archive.
 */
static void shift_bytes(struct pdn_buffer *payload, int step)
{
	for (size_t i = 0; i < payload->length; i++)
		payload->data[i] = (char)((unsigned char)payload->data[i] + step);
}

/* Makes packed the payload if it is shorter and decodes to plain. Fails without memory. */
static bool offer(struct pdz_block *block, enum pdz_method method, struct pdn_text packed,
		  struct pdn_text plain)
{
	struct pdn_buffer decoded = {0};

	if (packed.length == 0 || packed.length >= block->header.packed_size)
		return true;

	const enum pdz_unpacked result = decode(&decoded, method, packed, plain.length);

	if (result == PDZ_UNPACKED && pdn_text_equal(pdn_buffer_text(&decoded), plain)) {
		block->header.method = (uint8_t)method;
		block->header.packed_size = (uint32_t)packed.length;
		block->payload.length = 0;
		pdn_put_text(&block->payload, packed);
	}
	pdn_buffer_free(&decoded);
	return result != PDZ_UNPACK_NO_MEMORY;
}

/*
 * Whether even the best deflate cannot beat the fast method. Running the best would take longer
 * than the fast method itself, so its size is estimated from that of the quickest.
 */
static bool deflate_is_hopeless(const struct pdz_block *block, struct pdn_text plain,
				struct pdn_buffer *scratch)
{
	return block->header.method == PDZ_FAST &&
	       pdz_deflate(scratch, plain, DEFLATE_SPREAD * block->header.packed_size,
			   PDZ_QUICKEST) &&
	       scratch->length == 0;
}

bool pdz_block_pack(struct pdz_block *block, enum pdz_method model, struct pdn_text plain,
		    const struct pdz_candidate_variants *candidates)
{
	struct pdn_buffer packed = {0};

	block->header = (struct pdz_header){.method = PDZ_STORED,
					    .plain_size = (uint32_t)plain.length,
					    .packed_size = (uint32_t)plain.length,
					    .plain_check = pdz_check(plain)};
	block->payload.length = 0;
	/* Whatever goes wrong with the model, deflate is still to be tried. */
	if (pdz_looks_like_records(plain) &&
	    (model == PDZ_FAST ? pdz_fast_encode : pdz_records_encode)(&packed, plain, candidates))
		offer(block, model, pdn_buffer_text(&packed), plain);

	const bool had_memory =
		deflate_is_hopeless(block, plain, &packed) ||
		(pdz_deflate(&packed, plain, block->header.packed_size, PDZ_SMALLEST) &&
		 offer(block, PDZ_DEFLATE, pdn_buffer_text(&packed), plain));

	pdn_buffer_free(&packed);
	if (block->header.method == PDZ_STORED)
		pdn_put_text(&block->payload, plain);
	shift_bytes(&block->payload, 1);
	block->header.packed_check = pdz_check(pdn_buffer_text(&block->payload));
	return had_memory && !block->payload.failed;
}

enum pdz_unpacked pdz_block_unpack(struct pdz_block *block, struct pdn_buffer *plain)
{
	const struct pdz_header *const header = &block->header;

	shift_bytes(&block->payload, -1);

	const enum pdz_unpacked result =
		decode(plain, header->method, pdn_buffer_text(&block->payload), header->plain_size);

	if (result != PDZ_UNPACKED)
		return result;
	return plain->length == header->plain_size &&
			       pdz_check(pdn_buffer_text(plain)) == header->plain_check
		       ? PDZ_UNPACKED
		       : PDZ_UNPACK_DAMAGED;
}
