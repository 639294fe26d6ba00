/*
 * Writes and reads the headers of blocks, and chooses where a block ends. A cut between two games
 * keeps every game whole, for the model and for whoever salvages a damaged archive.
 */
#include "pdz/container.h"

#include <zlib.h>

enum { MAGIC_SIZE = 5, CHECKED_SIZE = PDZ_HEADER_SIZE - 4 };

static const char magic[] = "\x89PDZ\x1A";

bool pdz_is_archive(struct pdn_text start)
{
	unsigned wrong = 0;

	if (start.length < MAGIC_SIZE)
		return start.length > 0 && memcmp(start.at, magic, start.length) == 0;
	for (size_t i = 0; i < MAGIC_SIZE; i++)
		wrong += start.at[i] != magic[i];
	return wrong <= 1;
}

uint32_t pdz_check(struct pdn_text bytes)
{
	return (uint32_t)crc32(0, (const Bytef *)bytes.at, (uInt)bytes.length);
}

static void put_field(char **at, uint64_t value, unsigned size)
{
	for (unsigned i = 0; i < size; i++)
		*(*at)++ = (char)(value >> 8 * i & 0xFF);
}

static uint64_t take_field(const char **at, unsigned size)
{
	uint64_t value = 0;

	for (unsigned i = 0; i < size; i++)
		value |= (uint64_t)(unsigned char)*(*at)++ << 8 * i;
	return value;
}

void pdz_header_write(const struct pdz_header *header, char *bytes)
{
	char *at = bytes + MAGIC_SIZE;

	memcpy(bytes, magic, MAGIC_SIZE);
	put_field(&at, header->method, 1);
	put_field(&at, header->offset, 6);
	put_field(&at, header->plain_size, 4);
	put_field(&at, header->packed_size, 4);
	put_field(&at, header->plain_check, 4);
	put_field(&at, header->packed_check, 4);
	put_field(&at, pdz_check((struct pdn_text){bytes, CHECKED_SIZE}), 4);
}

bool pdz_header_read(struct pdz_header *header, const char *bytes)
{
	const char *at = bytes + MAGIC_SIZE;

	if (memcmp(bytes, magic, MAGIC_SIZE) != 0)
		return false;
	header->method = (uint8_t)take_field(&at, 1);
	header->offset = take_field(&at, 6);
	header->plain_size = (uint32_t)take_field(&at, 4);
	header->packed_size = (uint32_t)take_field(&at, 4);
	header->plain_check = (uint32_t)take_field(&at, 4);
	header->packed_check = (uint32_t)take_field(&at, 4);
	if (take_field(&at, 4) != pdz_check((struct pdn_text){bytes, CHECKED_SIZE}))
		return false;
	if (header->method >= PDZ_METHODS)
		return header->packed_size <= PDZ_BLOCK_MAX;
	return header->plain_size <= pdz_block_max(header->method) &&
	       header->packed_size <= header->plain_size &&
	       (header->method != PDZ_END || header->plain_size == 0);
}

/* How good a place the start of a line is for a cut, given the line and what precedes it. */
enum seam { SEAM_LINE, SEAM_PARAGRAPH, SEAM_GAME };

static enum seam seam_at(struct pdn_text text, size_t at)
{
	size_t end = at;
	unsigned lines = 0;

	for (; end > 0 && at - end < 16 && pdn_is_space(text.at[end - 1]); end--)
		lines += text.at[end - 1] == '\n';

	const struct pdn_text before = {text.at, end};
	const bool after_tag = end >= 3 && pdn_text_has(pdn_text_after(before, end - 3), ']');

	if (after_tag)
		return SEAM_LINE;
	if (text.at[at] == '[' && at + 1 < text.length && pdn_is_letter(text.at[at + 1]))
		return SEAM_GAME;
	return lines > 1 ? SEAM_PARAGRAPH : SEAM_LINE;
}

size_t pdz_cut(struct pdn_text text, size_t limit)
{
	size_t latest[SEAM_GAME] = {0};

	if (text.length <= limit)
		return text.length;
	text.length = limit + 1;
	for (size_t at = limit; at > limit / 2; at--) {
		if (!pdn_is_newline(text.at[at - 1]) || pdn_is_newline(text.at[at]))
			continue;

		const enum seam seam = seam_at(text, at);

		if (seam == SEAM_GAME)
			return at;
		if (latest[seam] == 0)
			latest[seam] = at;
	}
	if (latest[SEAM_PARAGRAPH] != 0)
		return latest[SEAM_PARAGRAPH];
	return latest[SEAM_LINE] != 0 ? latest[SEAM_LINE] : limit;
}
