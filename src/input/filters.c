/*
 * Stacks filters on a file until it yields UTF-8. The first bytes tell each layer of compression,
 * and then the encoding. Files of unlike kinds may have been joined with cat, and decoding one as
 * the other would lose its games in silence. So a watcher below the decoder looks for the joint:
 * the mark of gzip or .pdz, or text of another width. It ends the text there, and names what
 * follows.
 */
#include "input/filters.h"

#include "io/gzip.h"
#include "io/transcode.h"
#include "pdz/container.h"
#include "pdz/filters.h"
#include "read/readers.h"

#include <errno.h>
#include <strings.h>

/* How a text holds an ASCII character. */
enum width { NARROW, UTF16_LE, UTF16_BE, OTHER_WIDE };

/* A gzip header has a NUL within this reach: its flags, or the end of the file name. */
enum { AHEAD = 512, GZIP_FLAGS_END = 0x20 };

struct watcher {
	struct pdn_source source;
	struct pdn_decoding *decoding;
	enum width width;
	uint64_t passed;	  /* bytes that have been handed on */
	struct pdn_buffer window; /* the bytes of one pull, and up to AHEAD more */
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

/* Any bytes are characters in UTF-16, so only scraps of a game record show a joint in it. */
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
static const char *other_text_kind(struct pdn_text text, enum width width, bool odd)
{
	if (width == NARROW) {
		if (spells(text, "~~~~", 2))
			return "UTF-16";
		return spells(text, "~~~~", 4) ? "UTF-32" : NULL;
	}
	if (text.length > 1 && text.at[1] != '\0')
		return spells_record(text, 1) ? "8-bit text" : NULL;
	return width == (odd ? UTF16_LE : UTF16_BE) && spells_record(text, 2)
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
	if (watcher->width == NARROW) {
		while (at >= 2 && is_high_byte(bytes[at - 1]))
			at -= 2;
		while (at > 0 && (bytes[at - 1] == '\0' || (unsigned char)bytes[at - 1] >= 0xFE))
			at--;
		/* Before big-endian text, the last line end only seems to be wide. */
		return at + pdn_is_newline(bytes[at]);
	}

	const size_t high = watcher->width == UTF16_LE;

	at -= at > 0 && (watcher->passed + at) % 2 != 0;
	while (at >= 2 && !is_high_byte(bytes[at - 2 + high]))
		at -= 2;
	return at;
}

/* How many of the window's first count bytes come before a joint. */
static size_t find_joint(struct watcher *watcher, size_t count)
{
	const struct pdn_text window = pdn_buffer_text(&watcher->window);
	const char **const kind = &watcher->decoding->other_data;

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

	if (watcher->decoding->other_data != NULL)
		return 0;

	struct pdn_text text = {bytes, pdn_source_read_some(source->below, bytes, size)};
	const struct pdn_text ahead = pdn_source_peek_some(source->below, 0, AHEAD);

	/* Whatever else may follow narrow text has a NUL near its start. */
	if (watcher->width != NARROW || pdn_text_has(text, '\0') || pdn_text_has(ahead, '\0')) {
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

enum { LAYERS_MAX = 4, SNIFFED = 256, WIDE_SHOWS = 8 };

/* A live source is not waited for past gzip's mark, or a byte with which a game may end. */
static struct pdn_text peek_start(struct pdn_source *source, size_t size)
{
	for (size_t seen = 0;;) {
		const struct pdn_text text = pdn_source_peek_some(source, seen + 1, size);

		if (!source->live || text.length == seen || pdn_is_gzip(text))
			return text;
		for (; seen < text.length; seen++)
			if (pdn_is_among(text.at[seen], "*}>\r\n") ||
			    (seen > 0 && pdn_is_blank(text.at[seen]) &&
			     !pdn_is_letter(text.at[seen - 1]) && !pdn_text_starts(text, "<?")))
				return text;
	}
}

static bool may_unwrap(const struct pdn_source *source, enum pdn_packing packing, unsigned layer,
		       bool is_member)
{
	if (layer > LAYERS_MAX)
		return pdn_fail_as(source->error, PDN_OVER_LIMIT,
				   "it is compressed more than %d times over", LAYERS_MAX);
	if (packing == PDN_RAR)
		return pdn_fail_as(source->error, PDN_UNSUPPORTED_INPUT,
				   "this is a rar file; pipe it through 'unrar p -inul'");
	if (is_member && packing != PDN_NOT_PACKED)
		return pdn_fail_as(source->error, PDN_UNSUPPORTED_INPUT,
				   "a %s file inside an archive is not opened; extract it first",
				   pdn_packing_name(packing));
	return true;
}

struct pdn_source *pdn_source_unwrap(struct pdn_source *source, unsigned threads, bool is_member,
				     enum pdn_packing *packing)
{
	for (unsigned layer = 0; source != NULL; layer++) {
		const struct pdn_text start = peek_start(source, PDN_PACKING_SHOWS);

		*packing = pdn_packing_of(start);
		if (pdn_is_gzip(start) || pdz_is_archive(start))
			*packing = PDN_NOT_PACKED;
		if (!may_unwrap(source, *packing, layer, is_member)) {
			pdn_source_close(source);
			return NULL;
		}
		if (pdn_is_gzip(start))
			source = pdn_source_gunzip(source);
		else if (pdz_is_archive(start))
			source = pdz_source_unpack(source, threads);
		else if (*packing != PDN_NOT_PACKED && !pdn_has_members(*packing))
			source = pdn_source_decompress(source, *packing);
		else
			break;
	}
	return source;
}

/* Without a byte-order mark, the zeros of ASCII characters give UTF-16 away. */
static const char *wide_encoding(struct pdn_text start)
{
	size_t zeros[2] = {0, 0};
	size_t narrow = 0;

	if (start.length >= 4 && memcmp(start.at, "\xFF\xFE\0\0", 4) == 0)
		return "UTF-32LE";
	if (start.length >= 4 && memcmp(start.at, "\0\0\xFE\xFF", 4) == 0)
		return "UTF-32BE";
	while (narrow < start.length && (unsigned char)start.at[narrow] >= '\t')
		narrow++;
	for (size_t i = 0; i < start.length && narrow < WIDE_SHOWS; i++)
		zeros[i % 2] += start.at[i] == '\0';
	if (pdn_text_starts(start, "\xFF\xFE") || (zeros[0] == 0 && zeros[1] > start.length / 8))
		return "UTF-16LE";
	if (pdn_text_starts(start, "\xFE\xFF") || (zeros[1] == 0 && zeros[0] > start.length / 8))
		return "UTF-16BE";
	return NULL;
}

/* A null encoding is one that will be guessed, and so is narrow. */
static enum width width_of(const char *encoding)
{
	static const struct {
		const char *prefix;
		enum width width;
	} wide[] = {
		{"UTF-16LE", UTF16_LE}, {"UTF-16BE", UTF16_BE},	 {"UTF-16", OTHER_WIDE},
		{"UTF16", OTHER_WIDE},	{"UTF-32", OTHER_WIDE},	 {"UTF32", OTHER_WIDE},
		{"UCS", OTHER_WIDE},	{"UNICODE", OTHER_WIDE},
	};

	for (size_t i = 0; i < PDN_COUNT(wide) && encoding != NULL; i++)
		if (strncasecmp(encoding, wide[i].prefix, strlen(wide[i].prefix)) == 0)
			return wide[i].width;
	return NARROW;
}

struct pdn_source *pdn_source_text(struct pdn_source *source, const char *encoding,
				   struct pdn_decoding *decoding)
{
	char declared[PDN_ENCODING_MAX];
	const struct pdn_text start = peek_start(source, SNIFFED);
	const char *const wide = wide_encoding(start);

	if (encoding == NULL)
		encoding = wide;
	if (encoding == NULL && pdn_declares_encoding(start, declared) && declared[0] != '\0')
		encoding = declared;
	decoding->is_declared = encoding == declared;

	struct watcher *const watcher = pdn_source_stack(source, sizeof *watcher);

	if (watcher == NULL)
		return NULL;
	watcher->source.pull = pull;
	watcher->source.release = release;
	watcher->decoding = decoding;
	watcher->width = width_of(wide != NULL ? wide : encoding);
	return encoding != NULL ? pdn_source_iconv(&watcher->source, encoding, decoding)
				: pdn_source_guess(&watcher->source, decoding);
}
