#include "pdz/block.h"

#include "pdz/encode/lexer.h"

#define ZLIB_CONST
#include <zlib.h>

enum { RAW_DEFLATE = -15, MEMORY_LEVEL = 8 };

/* Gives up, and leaves out empty, as soon as the result passes limit. Fails without memory. */
static bool deflate_text(struct pdn_buffer *out, struct pdn_text plain, uint32_t limit)
{
	z_stream stream = {.next_in = (const Bytef *)plain.at,
			   .avail_in = (uInt)plain.length,
			   .avail_out = limit};

	if (!pdn_buffer_reserve(out, limit) ||
	    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL,
			 Z_DEFAULT_STRATEGY) != Z_OK)
		return false;
	stream.next_out = (Bytef *)out->data;
	if (deflate(&stream, Z_FINISH) == Z_STREAM_END)
		out->length = stream.total_out;
	deflateEnd(&stream);
	return true;
}

static enum pdz_unpacked inflate_text(struct pdn_buffer *out, struct pdn_text packed, size_t size)
{
	z_stream stream = {.next_in = (const Bytef *)packed.at,
			   .avail_in = (uInt)packed.length,
			   .next_out = (Bytef *)out->data,
			   .avail_out = (uInt)size};

	if (inflateInit2(&stream, RAW_DEFLATE) != Z_OK)
		return PDZ_UNPACK_NO_MEMORY;

	const int status = inflate(&stream, Z_FINISH);

	out->length = stream.total_out;
	inflateEnd(&stream);
	if (status == Z_MEM_ERROR)
		return PDZ_UNPACK_NO_MEMORY;
	return status == Z_STREAM_END && stream.avail_in == 0 ? PDZ_UNPACKED : PDZ_UNPACK_DAMAGED;
}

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
	if (method == PDZ_DEFLATE)
		return inflate_text(plain, packed, size);
	pdn_put_text(plain, packed);
	return PDZ_UNPACKED;
}

/* Keeps the headers of an archive that was packed again from passing for those of the outer one. */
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

static bool try_deflate(struct pdz_block *block, struct pdn_text plain)
{
	struct pdn_buffer packed = {0};
	const bool done = deflate_text(&packed, plain, block->header.packed_size) &&
			  offer(block, PDZ_DEFLATE, pdn_buffer_text(&packed), plain);

	pdn_buffer_free(&packed);
	return done;
}

/* Whatever goes wrong with the model, another method is still to be tried. */
static void try_model(struct pdz_block *block, struct pdn_text plain,
		      const struct pdz_candidate_variants *candidates)
{
	struct pdn_buffer packed = {0};

	if (pdz_looks_like_records(plain) && pdz_records_encode(&packed, plain, candidates))
		offer(block, PDZ_MODEL, pdn_buffer_text(&packed), plain);
	pdn_buffer_free(&packed);
}

bool pdz_block_pack(struct pdz_block *block, struct pdn_text plain,
		    const struct pdz_candidate_variants *candidates)
{
	block->header = (struct pdz_header){.method = PDZ_STORED,
					    .plain_size = (uint32_t)plain.length,
					    .packed_size = (uint32_t)plain.length,
					    .plain_check = pdz_check(plain)};
	block->payload.length = 0;
	try_model(block, plain, candidates);
	if (!try_deflate(block, plain))
		return false;
	if (block->header.method == PDZ_STORED)
		pdn_put_text(&block->payload, plain);
	shift_bytes(&block->payload, 1);
	block->header.packed_check = pdz_check(pdn_buffer_text(&block->payload));
	return !block->payload.failed;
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
