#include "pdz/fast/range.h"

enum { STEP = 4 }; /* the bytes that pass at a time */

static void take_bytes(struct pdz_range_coder *coder)
{
	for (unsigned i = 0; i < STEP; i++) {
		coder->value <<= 8;
		if (coder->in.length == 0) {
			coder->broken |= ++coder->overrun > STEP;
		} else {
			coder->value |= (unsigned char)coder->in.at[0];
			coder->in = pdn_text_after(coder->in, 1);
		}
	}
}

static void give_bytes(struct pdz_range_coder *coder)
{
	for (unsigned i = 0; i < STEP; i++) {
		pdn_put_char(coder->out, (char)(coder->value >> 56));
		coder->value <<= 8;
	}
}

struct pdz_range_coder pdz_range_encoder(struct pdn_buffer *out)
{
	return (struct pdz_range_coder){.range = UINT64_MAX, .out = out};
}

struct pdz_range_coder pdz_range_decoder(struct pdn_text in)
{
	struct pdz_range_coder coder = {.range = UINT64_MAX, .in = in};

	take_bytes(&coder);
	take_bytes(&coder);
	coder.broken |= coder.value >= coder.range;
	return coder;
}

void pdz_range_finish(struct pdz_range_coder *coder)
{
	pdz_range_narrow(coder, UINT32_MAX, coder->range);
	give_bytes(coder);
}

void pdz_range_carry(struct pdz_range_coder *coder)
{
	unsigned char *const bytes = (unsigned char *)coder->out->data;

	for (size_t i = coder->out->length; i > 0; i--)
		if (++bytes[i - 1] != 0)
			break;
}

void pdz_range_shift(struct pdz_range_coder *coder)
{
	coder->range <<= 8 * STEP;
	if (pdz_range_encoding(coder))
		give_bytes(coder);
	else
		take_bytes(coder);
}

uint32_t pdz_range_number(struct pdz_range_coder *coder, struct pdz_odds_table *table,
			  uint32_t context, unsigned digits, uint32_t number)
{
	uint32_t high = 0;

	while (digits-- > 0)
		high = 2 * high + pdz_range_bit(coder, table, pdz_hash(context, 32 * high + digits),
						number >> digits & 1);
	return high;
}
