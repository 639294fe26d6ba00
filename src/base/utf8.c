#include "base/utf8.h"

size_t pdn_utf8_next(struct pdn_text text, uint32_t *character)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char lead = (unsigned char)text.at[0];
	const size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
	uint32_t value = lead & (0x7FU >> length);

	*character = lead < 0x80 ? lead : PDN_REPLACEMENT;
	if (lead < 0xC2 || lead > 0xF4 || text.length < length)
		return 1;
	for (size_t i = 1; i < length; i++) {
		if ((text.at[i] & 0xC0) != 0x80)
			return 1;
		value = value << 6 | ((unsigned char)text.at[i] & 0x3FU);
	}
	if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000))
		return 1;
	*character = value;
	return length;
}

size_t pdn_ascii_prefix(struct pdn_text text)
{
	uint64_t words[4];
	size_t at = 0;

	for (; at + sizeof words <= text.length; at += sizeof words) {
		memcpy(words, text.at + at, sizeof words);
		if ((words[0] | words[1] | words[2] | words[3]) & UINT64_C(0x8080808080808080))
			break;
	}
	while (at < text.length && pdn_is_ascii(text.at[at]))
		at++;
	return at;
}

/* The length of the leading blocks that are all ASCII. A fixed size gives vector code. */
static size_t ascii_blocks(struct pdn_text text)
{
	enum { BLOCK = 256 };
	size_t at = 0;

	for (; at + BLOCK <= text.length; at += BLOCK) {
		unsigned char bits = 0;

#pragma GCC unroll 16
		for (size_t i = 0; i < BLOCK; i++)
			bits |= (unsigned char)text.at[at + i];
		if (bits >= 0x80)
			break;
	}
	return at;
}

size_t pdn_utf8_prefix(struct pdn_text text)
{
	size_t at = ascii_blocks(text);

	while (at < text.length) {
		uint32_t character;

		if (pdn_is_ascii(text.at[at])) {
			at += pdn_ascii_prefix(pdn_text_after(text, at));
			continue;
		}

		const size_t length = pdn_utf8_next(pdn_text_after(text, at), &character);

		if (length == 1)
			break;
		at += length;
	}
	return at;
}

void pdn_put_utf8(struct pdn_buffer *buffer, uint32_t character)
{
	static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
	unsigned rest = 0U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);

	pdn_put_char(buffer, (char)(lead[rest] | character >> (6 * rest)));
	while (rest-- > 0)
		pdn_put_char(buffer, (char)(0x80 | (character >> (6 * rest) & 0x3F)));
}

static bool is_combining(uint32_t c)
{
	return c >= 0x300 && c < 0x370;
}

static bool is_wide(uint32_t c)
{
	return (c >= 0x2E80 && c < 0xA4D0) || (c >= 0xAC00 && c < 0xD7A4) ||
	       (c >= 0xF900 && c < 0xFB00) || (c >= 0xFF01 && c < 0xFF61) ||
	       (c >= 0x1F300 && c < 0x40000);
}

size_t pdn_utf8_width(struct pdn_text text)
{
	size_t width = 0;

	while (text.length > 0) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		width += 1U + is_wide(c) - is_combining(c);
	}
	return width;
}

/* The plain lower-case letter or digit behind a character; zero for any other character. */
static uint32_t fold(uint32_t c)
{
	static const char latin[] = /* U+00C0 to U+017F */
		"aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
		"aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
		"lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

	if (c < 0x80)
		return pdn_is_letter((char)c) || pdn_is_digit((char)c) ? c | 0x20 : 0;
	if (c < 0xC0 || c == 0xD7 || c == 0xF7 || (c >= 0x2000 && c < 0x2070))
		return 0;
	if (c < 0x180)
		return (uint32_t)latin[c - 0xC0];
	if (c >= 0x218 && c < 0x21C) /* Romanian s and t with a comma */
		return c < 0x21A ? 's' : 't';
	if (c == 0x401 || c == 0x451) /* Russian yo is often written as ye */
		return 0x435;
	if (c >= 0x400 && c < 0x410)
		return c + 0x50;
	return (c >= 0x410 && c < 0x430) || (c >= 0x391 && c < 0x3AA) ? c + 0x20 : c;
}

void pdn_put_folded(struct pdn_buffer *buffer, struct pdn_text text, char gap)
{
	const size_t start = buffer->length;
	bool apart = false;

	while (text.length > 0) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		if (is_combining(c))
			continue;
		if (fold(c) == 0) {
			apart = gap != '\0' && buffer->length > start;
			continue;
		}
		if (apart)
			pdn_put_char(buffer, gap);
		apart = false;
		pdn_put_utf8(buffer, fold(c));
		if (c == 0xDF)
			pdn_put_char(buffer, 's');
	}
}

void pdn_put_printable(struct pdn_buffer *buffer, struct pdn_text text, const char *kept)
{
	while (text.length > 0) {
		size_t plain = 0;
		uint32_t c;

		while (plain < text.length && (unsigned char)(text.at[plain] - ' ') < 0x5F)
			plain++;
		pdn_put(buffer, text.at, plain);
		text = pdn_text_after(text, plain);
		if (text.length == 0)
			break;
		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		if (pdn_is_control(c) && !pdn_is_among((char)c, kept))
			pdn_putf(buffer, "\\x%02x", (unsigned)c);
		else if (pdn_sets_direction(c))
			pdn_putf(buffer, "\\u%04x", (unsigned)c);
		else
			pdn_put_utf8(buffer, c);
	}
}
