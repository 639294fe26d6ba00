/* The joints that show in the bytes, before they are decoded. */
#include "io/joint.h"

#include <errno.h>

/* A gzip header has a NUL within this reach: its flags, or the end of the file name. */
enum { AHEAD = 512, GZIP_FLAGS_END = 0x20 };

struct watcher {
	struct pdn_source source;
	struct pdn_decoding *decoding;
	enum pdn_width width;
	uint64_t passed;
	struct pdn_buffer window;
};

/* In a pattern, 9 is a digit, a is a small letter, ~ is anything printable, and a space is any. */
static bool fits(char c, char wanted)
{
	switch (wanted) {
	case '9':
		return pdn_is_digit(c);
	case 'a':
		return pdn_is_letter(c) && !pdn_is_upper(c);
	case '~':
		return pdn_is_space(c) || (c > ' ' && c <= '~');
	case ' ':
		return pdn_is_space(c);
	default:
		return c == wanted;
	}
}

/* Whether the text starts with the pattern, in characters of so many bytes, low byte first. */
static bool spells(struct pdn_text text, const char *pattern, size_t unit)
{
	for (size_t i = 0; pattern[i / unit] != '\0'; i++)
		if (i == text.length ||
		    !(i % unit == 0 ? fits(text.at[i], pattern[i / unit]) : text.at[i] == '\0'))
			return false;
	return true;
}

/* Any bytes are characters in UTF-16, so these are scraps that no language spells by chance. */
static bool spells_record(struct pdn_text text, size_t unit)
{
	static const char *const scraps[] = {"9-9",   "9x99 ",	"a9-a9 ", "a9xa9 ",    "a9:a9 ",
					     "9. 9",  "9. a9",	"9.a9 ",  "\"] *",     "\"] [",
					     "\"]  ", "<?xml ", "<game~", "aaa aaa aa"};

	for (size_t i = 0; i < PDN_COUNT(scraps); i++)
		if (spells(text, scraps[i], unit))
			return true;
	return false;
}

static const char *compressed_kind(struct pdn_text text)
{
	if (text.length > 3 && pdn_text_starts(text, "\x1F\x8B\x08") &&
	    (unsigned char)text.at[3] < GZIP_FLAGS_END)
		return "gzip data";
	return pdn_text_starts(text, "\x89PDZ\x1A") ? "a .pdz archive" : NULL;
}

/* What begins with this text, which is not empty and lies at an odd or even offset; or null. */
static const char *other_text_kind(struct pdn_text text, enum pdn_width width, bool odd)
{
	if (width == PDN_NARROW) {
		if (spells(text, "~~~~", 2))
			return "UTF-16";
		return spells(text, "~~~~", 4) ? "UTF-32" : NULL;
	}
	if (text.length > 1 && text.at[1] != '\0')
		return spells_record(text, 1) ? "8-bit text" : NULL;
	return width == (odd ? PDN_UTF16_LE : PDN_UTF16_BE) && spells_record(text, 2)
		       ? "UTF-16 of the other byte order"
		       : NULL;
}

/* The high byte of a character in UTF-16, for the alphabets of Europe. */
static bool is_high_byte(char c)
{
	return (unsigned char)c < '\t';
}

/* Goes back from where other text gave itself away, to where it seems to begin. */
static size_t find_beginning(const struct watcher *watcher, const char *bytes, size_t at)
{
	if (watcher->width == PDN_NARROW) {
		while (at >= 2 && is_high_byte(bytes[at - 1]))
			at -= 2;
		while (at > 0 && (bytes[at - 1] == '\0' || (unsigned char)bytes[at - 1] >= 0xFE))
			at--;
		/* Before big-endian text, the last line end only seems to be wide. */
		return at + pdn_is_newline(bytes[at]);
	}

	const size_t high = watcher->width == PDN_UTF16_LE;

	at -= at > 0 && (watcher->passed + at) % 2 != 0;
	while (at >= 2 && !is_high_byte(bytes[at - 2 + high]))
		at -= 2;
	return at;
}

/* How many of the window's first count bytes come before a joint. */
static size_t find_joint(struct watcher *watcher, size_t count)
{
	const struct pdn_text window = pdn_buffer_text(&watcher->window);
	const char **const kind = &watcher->decoding->intruder;

	for (size_t at = 0; at < count; at++) {
		const struct pdn_text rest = pdn_text_after(window, at);

		if (rest.at[0] == '\0')
			continue;
		if ((*kind = compressed_kind(rest)) != NULL)
			return at;
		*kind = other_text_kind(rest, watcher->width, (watcher->passed + at) % 2 != 0);
		if (*kind != NULL)
			return find_beginning(watcher, window.at, at);
	}
	return count;
}

static size_t pull(struct pdn_source *source, char *bytes, size_t size)
{
	struct watcher *const watcher = (struct watcher *)source;

	if (watcher->decoding->intruder != NULL)
		return 0;

	struct pdn_text text = {bytes, pdn_source_read_some(source->below, bytes, size)};
	const struct pdn_text ahead = pdn_source_peek_some(source->below, 0, AHEAD);

	/* All that can intrude on narrow text has a NUL near its start. */
	if (watcher->width != PDN_NARROW || pdn_text_has(text, '\0') || pdn_text_has(ahead, '\0')) {
		watcher->window.length = 0;
		pdn_put_text(&watcher->window, text);
		pdn_put_text(&watcher->window, ahead);
		if (watcher->window.failed)
			return pdn_fail_errno(source->error, ENOMEM);
		text.length = find_joint(watcher, text.length);
	}
	watcher->passed += text.length;
	return text.length;
}

static void release(struct pdn_source *source)
{
	pdn_buffer_free(&((struct watcher *)source)->window);
}

struct pdn_source *pdn_source_until_joint(struct pdn_source *below, enum pdn_width width,
					  struct pdn_decoding *decoding)
{
	struct watcher *const watcher = pdn_source_stack(below, sizeof *watcher);

	if (watcher == NULL)
		return NULL;
	watcher->source.pull = pull;
	watcher->source.release = release;
	watcher->decoding = decoding;
	watcher->width = width;
	return &watcher->source;
}
