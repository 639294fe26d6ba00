/* Deflates and inflates a whole block in one call. zlib's compress2 would add a header. */
#include "pdz/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

enum { RAW_DEFLATE = -15, MEMORY_LEVEL = 8 };

bool pdz_deflate(struct pdn_buffer *out, struct pdn_text plain, uint32_t limit,
		 enum pdz_level level)
{
	z_stream stream = {.next_in = (const Bytef *)plain.at,
			   .avail_in = (uInt)plain.length,
			   .avail_out = limit};

	if (!pdn_buffer_reserve(out, limit) ||
	    deflateInit2(&stream, (int)level, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL,
			 Z_DEFAULT_STRATEGY) != Z_OK)
		return false;
	stream.next_out = (Bytef *)out->data;
	out->length = deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0;
	deflateEnd(&stream);
	return true;
}

enum pdz_unpacked pdz_inflate(struct pdn_buffer *out, struct pdn_text packed, size_t size)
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
