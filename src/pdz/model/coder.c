#include "pdz/model/coder.h"

/* An encoder leaves out the last three bytes of the code, which are zeros. */
enum { OMITTED_BYTES = 3 };

static void take_byte(struct pdz_coder *coder)
{
	coder->code <<= 8;
	if (coder->in.length > 0) {
		coder->code |= (unsigned char)coder->in.at[0];
		coder->in = pdn_text_after(coder->in, 1);
	} else if (++coder->overrun > OMITTED_BYTES) {
		coder->broken = true;
	}
}

struct pdz_coder pdz_encoder(struct pdn_buffer *out)
{
	return (struct pdz_coder){.high = UINT32_MAX, .out = out};
}

struct pdz_coder pdz_decoder(struct pdn_text in)
{
	struct pdz_coder coder = {.high = UINT32_MAX, .in = in};

	for (size_t i = 0; i < sizeof coder.code; i++)
		take_byte(&coder);
	return coder;
}

void pdz_coder_finish(struct pdz_coder *coder)
{
	pdn_put_char(coder->out, (char)((coder->low >> 24) + 1));
}

void pdz_coder_shift(struct pdz_coder *coder)
{
	while ((coder->low ^ coder->high) >> 24 == 0) {
		if (pdz_encoding(coder))
			pdn_put_char(coder->out, (char)(coder->low >> 24));
		else
			take_byte(coder);
		coder->low <<= 8;
		coder->high = coder->high << 8 | 0xFF;
	}
}
