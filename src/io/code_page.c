/*
 * uchardet alone takes many a short Russian name for Hebrew or Greek, and some Western ones for
 * Czech. So the shape of the words first picks the alphabet, and uchardet chooses within it.
 */
#include "io/code_page.h"

#include "base/utf8.h"

#include <iconv.h>
#include <uchardet.h>

enum {
	LINE_MARGIN = 3,   /* the lead in fit that a line needs to overrule the rest */
	SAMPLE_MAX = 2048, /* uchardet is slow, and learns little from more */
};

const char *pdn_code_page_name(enum pdn_code_page page)
{
	static const char *const names[] = {"Windows-1252", "Windows-1250", "Windows-1251",
					    "CP866"};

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

/* A space stands beyond either end of the text. */
static uint32_t character_at(const uint16_t *upper_half, struct pdn_text text, size_t at)
{
	const unsigned char byte = at < text.length ? (unsigned char)text.at[at] : ' ';

	return byte < 0x80 ? byte : upper_half[byte - 0x80];
}

static bool is_in(uint32_t c, const uint16_t *set)
{
	while (*set != 0 && *set != c)
		set++;
	return *set != 0;
}

static bool is_plain_letter(uint32_t c)
{
	return c < 0x80 && pdn_is_letter((char)c);
}

static bool is_cyrillic(uint32_t c)
{
	return (c >= 0x410 && c < 0x450) || (c >= 0x400 && is_in(c, u"ЁёІіЇїЄє"));
}

static int fit_of_cyrillic(uint32_t before, uint32_t c, uint32_t after)
{
	if (is_plain_letter(before) || is_plain_letter(after))
		return -1;
	if (is_cyrillic(before) && before >= 0x430 && c < 0x430) /* a capital within a word */
		return -1;
	if (is_cyrillic(before) || is_cyrillic(after))
		return 1;
	return is_in(c, u"асех") && is_in(after, u"123456789"); /* typed in a move */
}

static int fit_of_sign(uint32_t before, uint32_t c, uint32_t after)
{
	if (pdn_is_control(c) || c >= 0x2190) /* controls and box drawing */
		return -2;
	if (is_in(c, u"\u00A0§ª«°º»½×–—‘’“”„…№"))
		return before < 0x80 && after < 0x80;
	if (is_in(c, u"¿¡") && !is_plain_letter(before) && is_plain_letter(after))
		return 1;
	return is_in(c, u"£€") && is_in(after, u"123456789") ? 1 : -1;
}

/* 1 if c suits its neighbours, less than 0 if it does not, and 0 if they say nothing. */
static int fit_of(uint32_t before, uint32_t c, uint32_t after)
{
	if (is_cyrillic(c))
		return fit_of_cyrillic(before, c, after);
	if (c < 0xC0 || c >= 0x180 || c == u'×' || c == u'÷')
		return fit_of_sign(before, c, after);
	if (is_in(c, u"ŔŕĹĺ")) /* far rarer than their Western doubles */
		return -1;
	if (is_plain_letter(before) || is_plain_letter(after))
		return 1;
	return before >= 0x80 || after >= 0x80 ? -1 : 0;
}

/* Adds how well the line reads in each page. */
static void add_fit(const struct pdn_guesser *guesser, struct pdn_text line, int64_t *fit)
{
	for (size_t i = 0; i < line.length; i++) {
		for (size_t page = 0; page < PDN_CODE_PAGES && !pdn_is_ascii(line.at[i]); page++) {
			const uint16_t *const half = guesser->upper_half[page];

			fit[page] +=
				fit_of(character_at(half, line, i - 1), character_at(half, line, i),
				       character_at(half, line, i + 1));
		}
	}
}

static enum pdn_code_page best_page(const int64_t *fit)
{
	enum pdn_code_page best = PDN_WINDOWS_1252;

	for (enum pdn_code_page page = best; page < PDN_CODE_PAGES; page++)
		if (fit[page] > fit[best])
			best = page;
	return best;
}

/* Whether uchardet takes the sample for one of the '|'-separated encodings. */
static bool is_detected(struct pdn_text sample, const char *encodings)
{
	uchardet_t detector = uchardet_new();

	uchardet_handle_data(detector, sample.at, pdn_text_clip(sample, SAMPLE_MAX).length);
	uchardet_data_end(detector);

	const int found = pdn_text_choice(pdn_text_of(uchardet_get_charset(detector)), encodings);

	uchardet_delete(detector);
	return found >= 0;
}

static bool has_central_letters(const struct pdn_guesser *guesser, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++)
		if (character_at(guesser->upper_half[PDN_WINDOWS_1250], text, i) !=
		    character_at(guesser->upper_half[PDN_WINDOWS_1252], text, i))
			return true;
	return false;
}

/* Whether the text has a letter of Windows-1250 where its Western double would be odd. */
static bool looks_central(const struct pdn_guesser *guesser, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		if (pdn_is_ascii(text.at[i]))
			continue;

		const uint32_t c = character_at(guesser->upper_half[PDN_WINDOWS_1250], text, i);
		const uint32_t after =
			character_at(guesser->upper_half[PDN_WINDOWS_1250], text, i + 1);

		if (is_in(c, u"šžýŠŽŚłŁąźŻťŤ") || (c == u'á' && is_in(after, u"čř")) ||
		    is_in(c, is_in(after, u"aeiouyáéíóAEIOUYÁÍ") ? u"čČřŘ" : u"ńś") ||
		    (is_in(c, u"ěů") && is_plain_letter(after)) ||
		    (is_in(c, u"ęč") && is_in(after, u"bdkz")))
			return true;
	}
	return false;
}

/*
 * Where both Latin pages fit alike, it takes two of three signs to choose Windows-1250: the text
 * looks so, the text around it is so, and uchardet says so.
 */
static bool is_central(const struct pdn_guesser *guesser, const int64_t *fit, struct pdn_text text)
{
	const bool usual = guesser->page == PDN_WINDOWS_1250;

	if (fit[PDN_WINDOWS_1250] != fit[PDN_WINDOWS_1252])
		return fit[PDN_WINDOWS_1250] > fit[PDN_WINDOWS_1252];
	if (looks_central(guesser, text) == usual)
		return usual;
	if (!has_central_letters(guesser, text))
		return usual;
	return is_detected(text, "WINDOWS-1250|ISO-8859-2|IBM852");
}

/* Chooses between page and the other page of its alphabet. */
static enum pdn_code_page settle(const struct pdn_guesser *guesser, const int64_t *fit,
				 enum pdn_code_page page, struct pdn_text text)
{
	if (page == PDN_WINDOWS_1252 || page == PDN_WINDOWS_1250)
		return is_central(guesser, fit, text) ? PDN_WINDOWS_1250 : PDN_WINDOWS_1252;
	if (page != guesser->page && fit[page] == fit[PDN_CP866] && is_detected(text, "IBM866"))
		return PDN_CP866;
	return page;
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

/*
 * A line keeps the alphabet of the whole text, unless it has a clear lead for another, or any lead
 * for that of the line before.
 */
static enum pdn_code_page page_of_line(const struct pdn_guesser *guesser, struct pdn_text line)
{
	int64_t fit[PDN_CODE_PAGES] = {0};
	enum pdn_code_page page = guesser->page;

	add_fit(guesser, line, fit);
	if (fit[guesser->line_page] > fit[page])
		page = guesser->line_page;
	if (fit[best_page(fit)] >= fit[page] + LINE_MARGIN)
		page = best_page(fit);
	return settle(guesser, fit, page, line);
}

static void put_line(struct pdn_buffer *out, struct pdn_guesser *guesser, struct pdn_text line)
{
	const bool utf8 = is_mostly_utf8(line, guesser->page == PDN_CP866);
	const enum pdn_code_page page = utf8 ? guesser->page : page_of_line(guesser, line);

	if (!utf8)
		guesser->line_page = page;
	while (line.length > 0) {
		const size_t kept = utf8 ? pdn_utf8_prefix(line) : pdn_ascii_prefix(line);

		pdn_put(out, line.at, kept);
		if (kept == line.length)
			break;
		pdn_put_utf8(out, character_at(guesser->upper_half[page], line, kept));
		line = pdn_text_after(line, kept + 1);
	}
}

static enum pdn_code_page page_of_text(struct pdn_guesser *guesser, struct pdn_text text)
{
	char bytes[SAMPLE_MAX];
	struct pdn_buffer sample = pdn_buffer_fixed(bytes, sizeof bytes);

	while (text.length > 0) {
		const struct pdn_text line = take_line(&text);

		if (!is_mostly_utf8(line, false)) {
			add_fit(guesser, line, guesser->fit);
			pdn_put_text(&sample, line);
		}
	}
	return settle(guesser, guesser->fit, best_page(guesser->fit), pdn_buffer_text(&sample));
}

bool pdn_put_guessed(struct pdn_buffer *out, struct pdn_guesser *guesser, struct pdn_text text)
{
	for (enum pdn_code_page page = PDN_WINDOWS_1252; page < PDN_CODE_PAGES; page++) {
		if (!guesser->loaded && !load_page(guesser->upper_half[page], page))
			return false;
		guesser->fit[page] /= 4;
	}
	guesser->loaded = true;
	guesser->line_page = guesser->page = page_of_text(guesser, text);
	while (text.length > 0)
		put_line(out, guesser, take_line(&text));
	return true;
}
