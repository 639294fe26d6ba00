/* Writes and reads the fields of a sorter's records. */
#include "io/sorter.h"

enum { ORDINAL_BYTES = 8 };

void pdn_put_ordinal(struct pdn_buffer *out, uint64_t number)
{
	unsigned char bytes[ORDINAL_BYTES];

	for (size_t i = ORDINAL_BYTES; i-- > 0; number >>= 8)
		bytes[i] = (unsigned char)number;
	pdn_put(out, bytes, sizeof bytes);
}

uint64_t pdn_take_ordinal(struct pdn_text *rest)
{
	uint64_t number = 0;

	for (size_t i = 0; i < ORDINAL_BYTES; i++)
		number = number << 8 | (unsigned char)rest->at[i];
	*rest = pdn_text_after(*rest, ORDINAL_BYTES);
	return number;
}

void pdn_put_sized_text(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_ordinal(out, text.length);
	pdn_put_text(out, text);
}

struct pdn_text pdn_take_sized_text(struct pdn_text *rest)
{
	const size_t length = (size_t)pdn_take_ordinal(rest);
	const struct pdn_text field = {rest->at, length};

	*rest = pdn_text_after(*rest, length);
	return field;
}
