#include "draw/svg_text.h"

#include "base/utf8.h"

void pdn_svg_escape(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0) {
		const bool space = pdn_is_space(text.at[0]);
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		if (c == '&')
			pdn_put_string(out, "&amp;");
		else if (c == '<' || c == '>')
			pdn_put_string(out, c == '<' ? "&lt;" : "&gt;");
		else if (pdn_is_control(c) || c == 0xFFFE || c == 0xFFFF)
			pdn_put_utf8(out, space ? ' ' : PDN_REPLACEMENT);
		else
			pdn_put_utf8(out, c);
	}
}

/* In percent of the size of the type. The reader chooses the font, so these suit a wide bold one.
 */
static size_t width_of(uint32_t c, struct pdn_text spelling)
{
	if (pdn_is_control(c) || (c >= 0x80 && pdn_utf8_width(spelling) > 1))
		return 110;
	if (c >= 0x80)
		return pdn_utf8_width(spelling) > 0 ? 90 : 0;
	if (strchr(" ijlI.,:;'", (int)c) != NULL)
		return 35;
	if (strchr("mwMW@%", (int)c) != NULL)
		return 105;
	if (strchr("frt-()!", (int)c) != NULL)
		return 46;
	return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ? 67 : 80;
}

struct pdn_text pdn_svg_wrap(struct pdn_text *rest, size_t room)
{
	size_t length = 0;
	size_t gap = 0;

	*rest = pdn_text_trim(*rest);
	for (size_t used = 0; length < rest->length;) {
		uint32_t c;
		const struct pdn_text next = {rest->at + length,
					      pdn_utf8_next(pdn_text_after(*rest, length), &c)};

		used += width_of(c, next);
		if (used > room && length > 0)
			break;
		length += next.length;
		if (length == rest->length || pdn_is_space(rest->at[length]))
			gap = length;
	}

	const struct pdn_text line = {rest->at, gap > 0 ? gap : length};

	*rest = pdn_text_after(*rest, line.length);
	return line;
}
