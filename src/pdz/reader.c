/*
 * Reads the blocks of an archive. Each header has a CRC of its own and states its place in the
 * plain text, so a missing block shows, and after damage the next sound header can be found by
 * trying every offset. Bytes are peeked at until they have passed their check, so that this search
 * can start inside a damaged block without seeking, and works on a pipe.
 */
#include "pdz/reader.h"

#include <errno.h>
#include <inttypes.h>

enum { WINDOW_SIZE = 16 << 10 };

/* Passes at most a window of bytes that have been peeked at. */
static void skip(struct pdz_reader *reader, size_t count)
{
	char bytes[WINDOW_SIZE];

	reader->at += pdn_source_read(reader->source, bytes, count);
}

/* Advances *at to the first sound header, or else to where bytes has no room for one. */
static bool find_header(struct pdn_text bytes, size_t *at)
{
	struct pdz_header header;

	for (; *at + PDZ_HEADER_SIZE <= bytes.length; ++*at)
		if (pdz_header_read(&header, bytes.at + *at))
			return true;
	return false;
}

/* Moves to the next sound header, if there is one. */
static bool seek_header(struct pdz_reader *reader)
{
	for (;;) {
		size_t at = 0;
		const bool found = find_header(pdn_source_peek(reader->source, WINDOW_SIZE), &at);

		skip(reader, at);
		if (found || at == 0)
			return found;
	}
}

/* Whether the next size bytes hold a sound header. Looks at most twice as far as that lies. */
static bool holds_header(struct pdn_source *source, size_t size)
{
	size_t at = 0;

	for (size_t reach = PDZ_HEADER_SIZE; reach / 2 < size; reach *= 2)
		if (find_header(pdn_source_peek(source, reach < size ? reach : size), &at))
			return true;
	return false;
}

bool pdz_fail_at(struct pdn_error *error, uint64_t at, const char *why)
{
	return pdn_fail(error, "damaged at byte %" PRIu64 ": %s", at, why);
}

bool pdz_refuse_header(struct pdn_error *error, uint64_t at, struct pdn_text bytes, bool may_end,
		       const char *why)
{
	if (at == 0 && !pdz_is_archive(bytes))
		return pdn_fail(error, "not a .pdz archive, or damaged at byte 0");
	if (may_end && !pdz_is_archive(bytes))
		return pdz_fail_at(error, at, "other data follows the archive");
	if (bytes.length < PDZ_HEADER_SIZE)
		return pdz_fail_at(error, at + bytes.length, "the archive is cut short");
	return pdz_fail_at(error, at, why);
}

static bool read_header(struct pdz_reader *reader, struct pdz_header *header,
			struct pdn_error *damage)
{
	const struct pdn_text bytes = pdn_source_peek(reader->source, PDZ_HEADER_SIZE);

	if (bytes.length < PDZ_HEADER_SIZE || !pdz_header_read(header, bytes.at))
		return pdz_refuse_header(damage, reader->at, bytes, reader->may_end,
					 "the header there fails its check");
	if (!reader->lost && header->offset != reader->expected)
		return pdz_fail_at(damage, reader->at, "a block is missing or out of order");
	reader->block_at = reader->at;
	reader->lost = false;
	reader->may_end = header->method == PDZ_END;
	reader->expected =
		reader->may_end ? 0 : (header->offset + header->plain_size) & PDZ_OFFSET_MASK;
	skip(reader, PDZ_HEADER_SIZE);
	return true;
}

/*
 * A damaged payload stays unread: if it has lost bytes, the next header lies within it. Blocks
 * that are found there may not overlap again, or the same bytes could be checked without end.
 */
static bool read_payload(struct pdz_reader *reader, struct pdz_block *block,
			 struct pdn_error *damage)
{
	const size_t size = block->header.packed_size;

	if (reader->at < reader->suspect && holds_header(reader->source, size))
		return pdz_fail_at(damage, reader->block_at, "the block there is cut short");

	const struct pdn_text bytes = pdn_source_peek(reader->source, size);

	if (reader->suspect < reader->at + size)
		reader->suspect = reader->at + size;
	if (bytes.length < size)
		return pdz_fail_at(damage, reader->at + bytes.length, "the archive is cut short");
	if (pdz_check(bytes) != block->header.packed_check)
		return pdn_fail(damage,
				"damaged between bytes %" PRIu64 " and %" PRIu64
				": the block there fails its check",
				reader->at, reader->at + size);
	block->payload.length = 0;
	reader->at += pdn_source_append(reader->source, &block->payload, size);
	return !block->payload.failed || pdn_fail_errno(reader->source->error, ENOMEM);
}

enum pdz_found pdz_next(struct pdz_reader *reader, struct pdz_block *block,
			struct pdn_error *damage)
{
	struct pdn_error cause = {0};

	if (reader->lost && !seek_header(reader))
		return PDZ_NOTHING;
	do {
		if (reader->may_end && pdn_source_peek(reader->source, 1).length == 0)
			return PDZ_NOTHING;
		if (!read_header(reader, &block->header, &cause) ||
		    !read_payload(reader, block, &cause)) {
			reader->lost = true;
			if (pdn_failed(&cause))
				pdn_fail(damage, "%s" PDZ_DAMAGE_ADVICE, cause.message);
			return pdn_failed(reader->source->error) ? PDZ_NOTHING : PDZ_DAMAGE;
		}
	} while (pdz_is_aside(&block->header));
	return PDZ_BLOCK;
}
