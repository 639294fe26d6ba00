#include "io/zip_end.h"

#include <inttypes.h>

enum { RECORD = 22, LOCATOR = 20, COUNT_AT = 10, LENGTH_AT = 12, OFFSET_AT = 16, MANY = 0xFFFF };

static uint64_t number_at(const char *bytes, size_t width)
{
	uint64_t value = 0;

	while (width > 0)
		value = value << 8 | (unsigned char)bytes[--width];
	return value;
}

static const char *find_record(struct pdn_text tail)
{
	for (size_t end = tail.length; end >= RECORD; end--)
		if (memcmp(tail.at + end - RECORD, "PK\5\6", 4) == 0)
			return tail.at + end - RECORD;
	return NULL;
}

bool pdn_check_zip_end(struct pdn_text tail, uint64_t size, uint64_t members,
		       struct pdn_error *error)
{
	const char *const record = find_record(tail);

	if (record == NULL)
		return pdn_fail(error, "the zip data is truncated: its list of members is missing");

	const uint64_t listed = number_at(record + COUNT_AT, 2);
	const uint64_t list_end =
		number_at(record + OFFSET_AT, 4) + number_at(record + LENGTH_AT, 4);
	const bool zip64 =
		record - tail.at >= LOCATOR && memcmp(record - LOCATOR, "PK\6\7", 4) == 0;

	if (!zip64 && list_end != size - (uint64_t)(pdn_text_end(tail) - record))
		return pdn_fail(error, "the zip data is damaged, or is several files joined");
	if (listed != MANY && listed != (members & MANY))
		return pdn_fail(error,
				"the zip data is damaged: it lists %" PRIu64
				" members, and %" PRIu64 " were found",
				listed, members);
	return true;
}
