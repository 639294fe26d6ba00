#include "write/html/text.h"

#include "base/utf8.h"

/* The embeddings, overrides and isolates. The marks reach no further than their neighbours. */
static bool turns_text(uint32_t c)
{
	return pdn_sets_direction(c) && c >= 0x202A;
}

static uint32_t take_showable(struct pdn_text *rest)
{
	const bool space = pdn_is_space(rest->at[0]);
	uint32_t c;

	*rest = pdn_text_after(*rest, pdn_utf8_next(*rest, &c));
	if (space)
		return ' ';
	return pdn_is_control(c) || turns_text(c) ? PDN_REPLACEMENT : c;
}

static void put_content(struct pdn_buffer *out, uint32_t c)
{
	if (c == '&')
		pdn_put_string(out, "&amp;");
	else if (c == '<' || c == '>')
		pdn_put_string(out, c == '<' ? "&lt;" : "&gt;");
	else
		pdn_put_utf8(out, c);
}

void pdn_put_html_text(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0) {
		const uint32_t c = take_showable(&text);

		if (c == '"' || c == '\'')
			pdn_put_string(out, c == '"' ? "&quot;" : "&#39;");
		else
			put_content(out, c);
	}
}

void pdn_put_showable(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0)
		pdn_put_utf8(out, take_showable(&text));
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
			put_content(out, c);
	}
}

void pdn_put_html_json(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_char(out, '"');
	while (text.length > 0) {
		const uint32_t c = take_showable(&text);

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
