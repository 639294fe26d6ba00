#include "write/html/text.h"

void pdn_put_showable(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0)
		pdn_put_utf8(out, pdn_take_showable(&text));
}

void pdn_put_html_source(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		/* A reference to a control above U+007F would be read as Windows-1252. */
		if ((c < 0x80 && pdn_is_control(c) && c != '\n') || pdn_sets_direction(c))
			pdn_putf(out, "&#%u;", c);
		else
			pdn_put_markup_character(out, c, false);
	}
}

void pdn_put_html_json(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_char(out, '"');
	while (text.length > 0) {
		const uint32_t c = pdn_take_showable(&text);

		if (c < 0x80 && pdn_is_among((char)c, "\"'\\<>&"))
			pdn_putf(out, "\\u%04x", c);
		else
			pdn_put_utf8(out, c);
	}
	pdn_put_char(out, '"');
}

void pdn_put_html_sentence(struct pdn_buffer *out, const char *message)
{
	const size_t start = out->length;

	pdn_put_html_text(out, pdn_text_of(message));
	if (out->failed || out->length == start)
		return;
	/* A square such as a1 keeps its case. */
	if (pdn_is_letter(message[0]) && !pdn_is_digit(message[1]))
		out->data[start] &= ~0x20;
	if (!pdn_is_among(out->data[out->length - 1], ".?!"))
		pdn_put_char(out, '.');
}
