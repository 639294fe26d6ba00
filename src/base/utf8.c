/*
 * Decodes, folds and escapes UTF-8. The facts about characters come from utf8proc. Nearly all input
 * is ASCII, so each loop passes ASCII without asking that library.
 */
#include "base/utf8.h"

#include <utf8proc.h>

enum { PARTS_MAX = 8 }; /* of a character that is taken apart; Unicode needs four */

size_t pdn_utf8_next(struct pdn_text text, uint32_t *character)
{
	utf8proc_int32_t c;
	const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text.at,
							 (utf8proc_ssize_t)text.length, &c);

	*character = length > 0 ? (uint32_t)c : PDN_REPLACEMENT;
	return length > 0 ? (size_t)length : 1;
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
			at += ascii_blocks(pdn_text_after(text, at));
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

size_t pdn_utf8_width(struct pdn_text text)
{
	size_t width = pdn_ascii_prefix(text);

	for (text = pdn_text_after(text, width); text.length > 0;) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		width += c < 0xA0 ? 1 : (size_t)utf8proc_charwidth((utf8proc_int32_t)c);
	}
	return width;
}

/* Unicode does not take these letters apart, but people who lack them type the plain ones. */
static uint32_t plain_letter(uint32_t c)
{
	static const uint16_t special[] = u"æðøþđħıĳĸŀłŉŋœŧ";
	static const char plain[] = "adotdhiikllnnot";

	for (size_t i = 0; c <= 0x167 && plain[i] != '\0'; i++)
		if (c == special[i])
			return (uint32_t)plain[i];
	return c;
}

/*
 * A letter loses its accent, unless the two make another Cyrillic letter, such as й. The letter ё
 * does lose its dots, since people often leave them out.
 */
static uint32_t with_accent(uint32_t letter, uint32_t accent)
{
	static const uint16_t kept[][4] = {u"и\u0306й", u"у\u0306ў", u"і\u0308ї", u"г\u0301ѓ",
					   u"к\u0301ќ"};

	for (size_t i = 0; i < PDN_COUNT(kept); i++)
		if (letter == kept[i][0] && accent == kept[i][1])
			return kept[i][2];
	return letter;
}

static bool is_accent(uint32_t c)
{
	return c >= 0x300 && c < 0x370;
}

static bool is_separator(uint32_t c)
{
	if (c < 0x80)
		return !pdn_is_letter((char)c) && !pdn_is_digit((char)c);
	return c < 0xC0 || c == 0xD7 || c == 0xF7 || (c >= 0x2000 && c < 0x2070);
}

struct folding {
	struct pdn_buffer *out;
	uint32_t held; /* the latest letter, which an accent may yet change, or zero */
	char gap;
	bool apart; /* a gap is due before the next letter */
};

static inline void fold(struct folding *folding, uint32_t c)
{
	if (is_accent(c)) {
		folding->held = with_accent(folding->held, c);
	} else if (is_separator(c)) {
		folding->apart = folding->gap != '\0' && folding->held != 0;
	} else {
		if (folding->held >= 0x80)
			pdn_put_utf8(folding->out, folding->held);
		else if (folding->held != 0)
			pdn_put_char(folding->out, (char)folding->held);
		if (folding->apart)
			pdn_put_char(folding->out, folding->gap);
		folding->apart = false;
		folding->held = c;
	}
}

static void fold_parts(struct folding *folding, uint32_t c)
{
	utf8proc_int32_t parts[PARTS_MAX];
	const utf8proc_ssize_t count =
		utf8proc_decompose_char((utf8proc_int32_t)plain_letter(c), parts, PARTS_MAX,
					UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD, NULL);

	for (utf8proc_ssize_t i = 0; i < count && i < PARTS_MAX; i++)
		fold(folding, plain_letter((uint32_t)parts[i]));
}

void pdn_put_folded(struct pdn_buffer *buffer, struct pdn_text text, char gap)
{
	struct folding folding = {.out = buffer, .gap = gap};

	for (size_t at = 0; at < text.length;) {
		uint32_t c;

		if (pdn_is_ascii(text.at[at])) {
			fold(&folding, (uint32_t)pdn_lower(text.at[at++]));
			continue;
		}
		at += pdn_utf8_next(pdn_text_after(text, at), &c);
		fold_parts(&folding, is_separator(c) ? ' ' : c);
	}
	if (folding.held != 0)
		pdn_put_utf8(buffer, folding.held);
}

/* Drops the accent as folding does, but keeps the case. An accent of zero stands for none. */
static uint32_t unaccented(uint32_t letter, uint32_t accent)
{
	const uint32_t lower = (uint32_t)utf8proc_tolower((utf8proc_int32_t)letter);
	const uint32_t plain = with_accent(plain_letter(lower), accent);

	if (plain == lower)
		return letter;
	return lower == letter ? plain : (uint32_t)utf8proc_toupper((utf8proc_int32_t)plain);
}

/* Only letters with accents are taken apart: not a sign such as "not equal", nor a syllable. */
static uint32_t base_letter(uint32_t c)
{
	utf8proc_int32_t parts[PARTS_MAX];
	const utf8proc_ssize_t count = utf8proc_decompose_char((utf8proc_int32_t)c, parts,
							       PARTS_MAX, UTF8PROC_DECOMPOSE, NULL);

	if (count < 2 || !is_accent((uint32_t)parts[1]) || is_separator((uint32_t)parts[0]))
		return unaccented(c, 0);
	return unaccented((uint32_t)parts[0], (uint32_t)parts[1]);
}

void pdn_put_unaccented(struct pdn_buffer *buffer, struct pdn_text text)
{
	uint32_t held = 0;
	bool holds = false;

	while (text.length > 0) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		if (is_accent(c)) {
			held = unaccented(held, c);
			continue;
		}
		if (holds)
			pdn_put_utf8(buffer, held);
		held = c < 0x80 ? c : base_letter(c);
		holds = true;
	}
	if (holds)
		pdn_put_utf8(buffer, held);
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

/* The embeddings, overrides and isolates. The two direction marks affect only their neighbours. */
static bool reverses_text(uint32_t c)
{
	return pdn_sets_direction(c) && c >= 0x202A;
}

uint32_t pdn_take_showable(struct pdn_text *rest)
{
	const bool space = pdn_is_space(rest->at[0]);
	uint32_t c;

	*rest = pdn_text_after(*rest, pdn_utf8_next(*rest, &c));
	if (space)
		return ' ';
	return pdn_is_control(c) || reverses_text(c) || c == 0xFFFE || c == 0xFFFF ? PDN_REPLACEMENT
										   : c;
}

void pdn_put_markup_character(struct pdn_buffer *buffer, uint32_t c, bool in_quotes)
{
	if (c == '&' || c == '<' || c == '>')
		pdn_put_string(buffer, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
	else if (in_quotes && (c == '"' || c == '\''))
		pdn_put_string(buffer, c == '"' ? "&quot;" : "&#39;");
	else
		pdn_put_utf8(buffer, c);
}

void pdn_put_markup(struct pdn_buffer *buffer, struct pdn_text text, bool in_quotes)
{
	while (text.length > 0)
		pdn_put_markup_character(buffer, pdn_take_showable(&text), in_quotes);
}
