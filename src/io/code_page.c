#include "io/code_page.h"

#include "base/utf8.h"

#include <iconv.h>

enum {
	/* The lead that one line needs to overrule the lines around it. */
	LINE_MARGIN = 12,
	NONSENSE = -6,
};

const char *pdn_code_page_name(enum pdn_code_page page)
{
	static const char *const names[] = {"Windows-1252", "Windows-1251", "CP866"};

	return names[page];
}

/* A byte that the page leaves undefined keeps its value, so that it is not lost. */
static bool load_page(uint16_t *upper_half, enum pdn_code_page page)
{
	iconv_t converter = iconv_open("UTF-16BE", pdn_code_page_name(page));

	if ((intptr_t)converter == -1)
		return false;
	for (unsigned i = 0; i < 128; i++) {
		char byte = (char)(0x80 + i);
		unsigned char unit[2] = {0, (unsigned char)byte};
		char *in = &byte;
		char *out = (char *)unit;
		size_t in_left = 1;
		size_t out_left = sizeof unit;

		iconv(converter, &in, &in_left, &out, &out_left);
		upper_half[i] = (uint16_t)(unit[0] << 8 | unit[1]);
	}
	iconv_close(converter);
	return true;
}

static bool is_cyrillic(uint32_t c)
{
	return c >= 0x400 && c < 0x492;
}

static bool is_accented(uint32_t c)
{
	return c >= 0xC0 && c < 0x180 && c != 0xD7 && c != 0xF7;
}

static bool is_plain_letter(uint32_t c)
{
	return c < 0x80 && pdn_is_letter((char)c);
}

static bool is_plain_digit(uint32_t c)
{
	return c < 0x80 && pdn_is_digit((char)c);
}

static int score_cyrillic(uint32_t before, uint32_t c, uint32_t after)
{
	/* How usual each of the 32 Russian letters is, in alphabetical order. */
	static const char usual[] = "42323412423334423332111011022112";
	const bool russian = c >= 0x410 && c < 0x450;
	const bool capital = c < 0x430;

	if (is_plain_letter(before) || is_plain_letter(after))
		return -3;
	if (!is_cyrillic(before) && !is_cyrillic(after)) {
		/* Alone, it may stand for the a, c, e or x of a move. */
		const bool twin = c == 0x430 || c == 0x441 || c == 0x435 || c == 0x445;

		return twin && is_plain_digit(after) ? 3 : 0;
	}
	if (capital && is_cyrillic(before) && before >= 0x430)
		return -4;
	if (!russian)
		return c == 0x451 || c == 0x456 || c == 0x457 || c == 0x454 ? 1 : -3;
	return usual[(c - 0x410) % 32] - '0' + !capital;
}

static int score_character(uint32_t before, uint32_t c, uint32_t after)
{
	static const uint16_t usual_signs[] = {0xA0,   0xA7,   0xAA,   0xAB,   0xB0,   0xBA,
					       0xBB,   0xBD,   0xD7,   0x2013, 0x2014, 0x2018,
					       0x2019, 0x201C, 0x201D, 0x201E, 0x2026, 0x2116};

	if (is_cyrillic(c))
		return score_cyrillic(before, c, after);
	if (is_accented(c)) {
		if (is_plain_letter(before) || is_plain_letter(after))
			return 3;
		return is_accented(before) || is_accented(after) ? -2 : 1;
	}
	for (size_t i = 0; i < PDN_COUNT(usual_signs); i++)
		if (c == usual_signs[i])
			return before >= 0x80 || after >= 0x80 ? 0 : 3;
	return pdn_is_control(c) || c >= 0x2190 ? NONSENSE : -1;
}

static uint32_t character_at(const uint16_t *upper_half, struct pdn_text line, size_t at)
{
	const unsigned char byte = at < line.length ? (unsigned char)line.at[at] : ' ';

	return byte < 0x80 ? byte : upper_half[byte - 0x80];
}

static void score_line(const struct pdn_guesser *guesser, struct pdn_text line, int64_t *scores)
{
	for (size_t i = 0; i < line.length; i++) {
		for (unsigned page = 0; page < PDN_CODE_PAGES && !pdn_is_ascii(line.at[i]);
		     page++) {
			const uint16_t *const half = guesser->upper_half[page];

			scores[page] += score_character(character_at(half, line, i - 1),
							character_at(half, line, i),
							character_at(half, line, i + 1));
		}
	}
}

static enum pdn_code_page best_page(const int64_t *scores)
{
	enum pdn_code_page best = PDN_WINDOWS_1252;

	for (enum pdn_code_page page = PDN_WINDOWS_1251; page < PDN_CODE_PAGES; page++)
		if (scores[page] > scores[best])
			best = page;
	return best;
}

static struct pdn_text take_line(struct pdn_text *rest)
{
	struct pdn_text line = {rest->at, 0};

	while (line.length < rest->length)
		if (pdn_is_newline(line.at[line.length++]))
			break;
	*rest = pdn_text_after(*rest, line.length);
	return line;
}

/*
 * Whether the line is UTF-8, perhaps with a few stray bytes. Three letters of CP866 can spell
 * a valid character by chance, so among CP866 only Western characters count.
 */
static bool is_mostly_utf8(struct pdn_text line, bool among_cp866)
{
	size_t valid = 0;
	size_t invalid = 0;

	while (line.length > 0) {
		uint32_t c;
		const size_t length = pdn_utf8_next(line, &c);

		if (length > 1 && (!among_cp866 || c < 0x800 || (c >= 0x2000 && c < 0x2070)))
			valid++;
		else
			invalid += c >= 0x80;
		line = pdn_text_after(line, length);
	}
	return valid >= invalid;
}

static void put_line(struct pdn_buffer *out, const struct pdn_guesser *guesser,
		     struct pdn_text line)
{
	const bool utf8 = is_mostly_utf8(line, guesser->page == PDN_CP866);
	int64_t scores[PDN_CODE_PAGES] = {0};

	if (!utf8)
		score_line(guesser, line, scores);
	scores[guesser->page] += LINE_MARGIN;

	const uint16_t *const upper_half = guesser->upper_half[best_page(scores)];

	while (line.length > 0) {
		const size_t kept = utf8 ? pdn_utf8_prefix(line) : pdn_ascii_prefix(line);

		pdn_put(out, line.at, kept);
		if (kept == line.length)
			break;
		pdn_put_utf8(out, character_at(upper_half, line, kept));
		line = pdn_text_after(line, kept + 1);
	}
}

bool pdn_put_guessed(struct pdn_buffer *out, struct pdn_guesser *guesser, struct pdn_text text)
{
	for (enum pdn_code_page page = PDN_WINDOWS_1252; page < PDN_CODE_PAGES; page++) {
		if (!guesser->loaded && !load_page(guesser->upper_half[page], page))
			return false;
		guesser->evidence[page] /= 4;
	}
	guesser->loaded = true;
	for (struct pdn_text rest = text; rest.length > 0;) {
		const struct pdn_text line = take_line(&rest);

		if (!is_mostly_utf8(line, false))
			score_line(guesser, line, guesser->evidence);
	}
	guesser->page = best_page(guesser->evidence);
	while (text.length > 0)
		put_line(out, guesser, take_line(&text));
	return true;
}
