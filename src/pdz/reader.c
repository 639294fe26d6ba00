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

static bool refuse_header(const struct pdz_reader *reader, struct pdn_text bytes,
			  struct pdn_error *damage)
{
	if (reader->at == 0 && !pdz_is_archive(bytes))
		return pdn_fail(damage, "not a .pdz archive, or damaged at byte 0");
	if (reader->may_end && !pdz_is_archive(bytes))
		return pdn_fail(damage,
				"damaged at byte %" PRIu64 ": other data follows the archive",
				reader->at);
	if (bytes.length < PDZ_HEADER_SIZE)
		return pdn_fail(damage, "damaged at byte %" PRIu64 ": the archive is cut short",
				reader->at + bytes.length);
	return pdn_fail(damage, "damaged at byte %" PRIu64 ": the header there fails its check",
			reader->at);
}

static bool read_header(struct pdz_reader *reader, struct pdz_header *header,
			struct pdn_error *damage)
{
	const struct pdn_text bytes = pdn_source_peek(reader->source, PDZ_HEADER_SIZE);

	if (bytes.length < PDZ_HEADER_SIZE || !pdz_header_read(header, bytes.at))
		return refuse_header(reader, bytes, damage);
	if (!reader->lost && header->offset != reader->expected)
		return pdn_fail(damage,
				"damaged at byte %" PRIu64 ": a block is missing or out of order",
				reader->at);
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
		return pdn_fail(damage, "damaged at byte %" PRIu64 ": the block there is cut short",
				reader->block_at);

	const struct pdn_text bytes = pdn_source_peek(reader->source, size);

	if (reader->suspect < reader->at + size)
		reader->suspect = reader->at + size;
	if (bytes.length < size)
		return pdn_fail(damage, "damaged at byte %" PRIu64 ": the archive is cut short",
				reader->at + bytes.length);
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
