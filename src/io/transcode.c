/*
 * Turns text into UTF-8 with iconv. If the encoding is named, everything is converted. If it is
 * not, the text is taken line by line, because collections are often joined from files in different
 * encodings: a line that is UTF-8 passes as it is, and any other is converted from the code page
 * that uchardet guesses from a sample of such lines. Bytes that make no character never stop the
 * reading.
 */
#include "io/transcode.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <uchardet.h>

enum {
	CHUNK = 64 << 10,
	GROWTH_MAX = 4,
	CHARACTER_MAX = 4,
	SEARCHED = 512 << 10, /* how far ahead lines are sought for a guess */
	SAMPLE_MAX = 4 << 10, /* uchardet is slow, and learns little from more */
};

struct decoder {
	struct pdn_source source;
	struct pdn_decoding *decoding;
	struct pdn_buffer raw;
	struct pdn_buffer decoded;

	iconv_t converter;
	size_t unit; /* the bytes to pass when they make no character; zero without a converter */
	uint64_t lines; /* that were decoded earlier, if the encoding was named */
};

/* Ends a pull by making the decoded text ready. Its bytes stay in place until the next pull. */
static size_t deliver(struct decoder *decoder)
{
	if (decoder->raw.failed || decoder->decoded.failed)
		return pdn_fail_errno(decoder->source.error, ENOMEM);
	decoder->source.ready = pdn_buffer_text(&decoder->decoded);
	decoder->decoded.length = 0;
	return 0;
}

static void release(struct pdn_source *source)
{
	struct decoder *const decoder = (struct decoder *)source;

	if (decoder->unit != 0)
		iconv_close(decoder->converter);
	pdn_buffer_free(&decoder->raw);
	pdn_buffer_free(&decoder->decoded);
}

static bool open_converter(struct decoder *decoder, const char *encoding)
{
	iconv_t converter = iconv_open("UTF-8", encoding);

	if ((intptr_t)converter == -1)
		return false;
	if (decoder->unit != 0)
		iconv_close(decoder->converter);
	decoder->converter = converter;
	decoder->unit = 1;
	if (strcasestr(encoding, "UTF") != NULL && strstr(encoding, "16") != NULL)
		decoder->unit = 2;
	if (strcasestr(encoding, "UTF") != NULL && strstr(encoding, "32") != NULL)
		decoder->unit = 4;
	snprintf(decoder->decoding->encoding, sizeof decoder->decoding->encoding, "%s", encoding);
	return true;
}

/* The number of the line that is being decoded. */
static uint64_t current_line(const struct decoder *decoder)
{
	return decoder->lines + pdn_text_count(pdn_buffer_text(&decoder->decoded), '\n') + 1;
}

/* Passes bytes that make no character. A single one is kept, as Latin-1. */
static size_t pass_bad(struct decoder *decoder, struct pdn_text rest)
{
	if (decoder->decoding->bad_line == 0 && decoder->decoding->guesses == 0)
		decoder->decoding->bad_line = current_line(decoder);
	pdn_put_utf8(&decoder->decoded,
		     decoder->unit == 1 ? (unsigned char)rest.at[0] : PDN_REPLACEMENT);
	return decoder->unit < rest.length ? decoder->unit : rest.length;
}

/* Appends what one call of iconv gives, and returns its error number or zero. */
static int call_iconv(struct decoder *decoder, char **from, size_t *left)
{
	struct pdn_buffer *const out = &decoder->decoded;

	if (!pdn_buffer_reserve(out, GROWTH_MAX * *left + 16))
		return ENOMEM;

	char *const start = out->data + out->length;
	char *to = start;
	size_t room = out->capacity - out->length - 1;
	const bool failed = iconv(decoder->converter, from, left, &to, &room) == (size_t)-1;
	const int error_number = failed ? errno : 0;

	/* Some converters let numbers through that Unicode does not have. */
	for (char *at = start; (at += pdn_utf8_prefix(pdn_text_span(at, to))) < to; at++)
		*at = '?';
	out->length = (size_t)(to - out->data);
	return error_number;
}

/*
 * Decodes a part of the raw text. Unless whole is set, a character that is cut off at the end is
 * left, and its bytes are counted in the result.
 */
static size_t convert(struct decoder *decoder, struct pdn_text part, bool whole)
{
	char *from = part.length > 0 ? decoder->raw.data + (part.at - decoder->raw.data) : NULL;
	size_t left = part.length;

	while (left > 0) {
		const int error_number = call_iconv(decoder, &from, &left);

		if (error_number == ENOMEM || (error_number == EINVAL && !whole))
			return left;
		if (error_number != 0 && error_number != E2BIG) {
			const size_t passed = pass_bad(decoder, (struct pdn_text){from, left});

			from += passed;
			left -= passed;
		}
	}
	/* CP1255 and CP1258 hold a letter back, in case an accent follows. */
	if (whole)
		call_iconv(decoder, NULL, &left);
	return 0;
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

struct utf8_count {
	size_t characters; /* beyond ASCII */
	size_t strays;	   /* bytes that are part of no character */
};

/*
 * Three letters of CP866 often spell a character of UTF-8 by chance, so in such a file only the
 * two-byte characters and punctuation count.
 */
static struct utf8_count count_utf8(const struct decoder *decoder, struct pdn_text line)
{
	struct utf8_count count = {0, 0};

	while ((line = pdn_text_after(line, pdn_ascii_prefix(line))).length > 0) {
		uint32_t c;
		const size_t length = pdn_utf8_next(line, &c);

		if (length > 1 && (c < 0x800 || (c >= 0x2000 && c < 0x2070) ||
				   strstr(decoder->decoding->encoding, "866") == NULL))
			count.characters++;
		else
			count.strays++;
		line = pdn_text_after(line, length);
	}
	return count;
}

/* Notes the first line of the raw text that has UTF-8 beyond ASCII, and nothing else. */
static void seek_utf8_line(struct decoder *decoder)
{
	const struct pdn_text raw = pdn_buffer_text(&decoder->raw);
	struct pdn_text rest = raw;

	while ((rest = pdn_text_after(rest, pdn_ascii_prefix(rest))).length > 0) {
		const struct pdn_text line = take_line(&rest);

		if (pdn_utf8_prefix(line) == line.length && count_utf8(decoder, line).strays == 0) {
			decoder->decoding->utf8_line =
				current_line(decoder) +
				pdn_text_count(pdn_text_span(raw.at, line.at), '\n');
			return;
		}
	}
}

/* Decodes the raw text in the encoding that was named. */
static void convert_named(struct decoder *decoder, bool last)
{
	const struct pdn_text raw = pdn_buffer_text(&decoder->raw);

	if (decoder->decoding->utf8_line == 0 &&
	    strcasestr(decoder->decoding->encoding, "UTF") == NULL)
		seek_utf8_line(decoder);
	pdn_buffer_consume(&decoder->raw, raw.length - convert(decoder, raw, last));
	decoder->lines = current_line(decoder) - 1;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): every pull has this type */
static size_t pull_converted(struct pdn_source *source, char *bytes, size_t size)
{
	struct decoder *const decoder = (struct decoder *)source;

	(void)bytes;
	(void)size;
	for (bool last = false; decoder->decoded.length == 0 && !last;) {
		last = pdn_source_append_some(source->below, &decoder->raw, CHUNK) == 0;
		convert_named(decoder, last);
	}
	return deliver(decoder);
}

struct pdn_source *pdn_source_iconv(struct pdn_source *below, const char *encoding,
				    struct pdn_decoding *decoding)
{
	struct decoder *const decoder = pdn_source_stack(below, sizeof *decoder);

	if (decoder == NULL)
		return NULL;
	decoder->source.pull = pull_converted;
	decoder->source.release = release;
	decoder->decoding = decoding;
	if (open_converter(decoder, encoding))
		return &decoder->source;
	pdn_fail_as(below->error, PDN_UNSUPPORTED_INPUT, "the encoding '%s' is unknown", encoding);
	pdn_source_close(&decoder->source);
	return NULL;
}

/* Whether a line is mostly UTF-8. A few stray bytes do not count against it. */
static bool is_utf8(const struct decoder *decoder, struct pdn_text line)
{
	const struct utf8_count count = count_utf8(decoder, line);

	return count.characters >= count.strays;
}

/* Shows uchardet the lines that are not UTF-8, until it has seen enough. Returns the new total. */
static size_t sample(const struct decoder *decoder, uchardet_t detector, struct pdn_text text,
		     size_t total)
{
	while (text.length > 0 && total < SAMPLE_MAX) {
		const struct pdn_text line = take_line(&text);

		if (!is_utf8(decoder, line)) {
			uchardet_handle_data(detector, line.at, line.length);
			total += line.length;
		}
	}
	return total;
}

/*
 * uchardet overlooks a word processor's dashes and quotes, which are what these Windows code pages
 * add to the letters of ISO's. And text that it cannot place is Western, as it is to a browser.
 */
static const char *code_page_for(const char *name)
{
	if (strcmp(name, "ISO-8859-9") == 0)
		return "WINDOWS-1254";
	if (strcmp(name, "ISO-8859-13") == 0)
		return "WINDOWS-1257";
	if (name[0] == '\0' || strncmp(name, "UTF", 3) == 0 || strcmp(name, "ASCII") == 0 ||
	    strcmp(name, "ISO-8859-1") == 0)
		return "WINDOWS-1252";
	return name;
}

/* Opens the converter that suits the raw text and what follows it. */
static bool guess(struct decoder *decoder)
{
	uchardet_t detector = uchardet_new();
	const size_t total = sample(decoder, detector, pdn_buffer_text(&decoder->raw), 0);

	if (total < SAMPLE_MAX)
		sample(decoder, detector, pdn_source_peek_some(decoder->source.below, 0, SEARCHED),
		       total);
	uchardet_data_end(detector);

	const char *const name = code_page_for(uchardet_get_charset(detector));
	const bool is_new = strcmp(name, decoder->decoding->encoding) != 0;
	const bool opened = !is_new || open_converter(decoder, name) ||
			    pdn_fail_as(decoder->source.error, PDN_UNSUPPORTED_INPUT,
					"the text seems to be %s, which iconv lacks; "
					"--encoding names another",
					name);

	decoder->decoding->guesses += is_new && opened;
	uchardet_delete(detector);
	return opened;
}

/* Keeps the characters of a line that is UTF-8, and converts all else. */
static void put_line(struct decoder *decoder, struct pdn_text line)
{
	if (!is_utf8(decoder, line)) {
		convert(decoder, line, true);
		return;
	}
	while (line.length > 0) {
		const struct pdn_text part = {line.at, pdn_utf8_prefix(line)};

		if (part.length > 0)
			pdn_put_text(&decoder->decoded, part);
		else
			convert(decoder, (struct pdn_text){line.at, 1}, true);
		line = pdn_text_after(line, part.length > 0 ? part.length : 1);
	}
}

/* Reads on to the end of a line, or failing that of a character. */
static void finish_line(struct decoder *decoder)
{
	const struct pdn_text ahead = pdn_source_peek(decoder->source.below, CHUNK / 16);
	size_t count = 0;

	while (count < ahead.length && !pdn_is_newline(ahead.at[count]))
		count++;
	if (count == CHUNK / 16) {
		count = 0;
		while (count < CHARACTER_MAX && (ahead.at[count] & 0xC0) == 0x80)
			count++;
	}
	pdn_source_append(decoder->source.below, &decoder->raw, count);
}

/* A file gets one guess. The games of a live pipe may come from anywhere, so each gets its own. */
static size_t deliver_guessed(struct decoder *decoder)
{
	struct pdn_text raw = pdn_buffer_text(&decoder->raw);

	if (pdn_utf8_prefix(raw) == raw.length)
		pdn_put_text(&decoder->decoded, raw);
	else if ((decoder->unit != 0 && !decoder->source.live) || guess(decoder))
		while (raw.length > 0)
			put_line(decoder, take_line(&raw));
	return deliver(decoder);
}

/* How much has arrived that surely ends with a whole character. Zero only at the end. */
static size_t await_characters(struct pdn_source *source)
{
	for (size_t seen = 0;;) {
		const struct pdn_text text = pdn_source_peek_some(source, seen + 1, CHUNK);

		for (size_t length = text.length; length > seen; length--)
			if (pdn_is_ascii(text.at[length - 1]))
				return length;
		if (text.length == seen) {
			const size_t valid = pdn_utf8_prefix(text);

			return seen == CHUNK && seen - valid < CHARACTER_MAX ? valid : seen;
		}
		seen = text.length;
	}
}

/*
 * A file is decoded in chunks whose bounds depend on its bytes alone, so that it reads the same
 * when it is begun again at any of them. If the caller has room, a chunk of UTF-8 is read straight
 * there.
 */
static size_t pull_guessed(struct pdn_source *source, char *bytes, size_t size)
{
	struct decoder *const decoder = (struct decoder *)source;
	struct pdn_buffer *const raw = &decoder->raw;

	raw->length = 0;
	decoder->decoding->restart =
		(struct pdn_restart){pdn_source_offset(source->below), source->pulled};
	if (source->live || size < CHUNK) {
		pdn_source_append(source->below, raw,
				  source->live ? await_characters(source->below) : CHUNK);
	} else {
		const struct pdn_text text = {bytes, pdn_source_read(source->below, bytes, CHUNK)};

		if (pdn_utf8_prefix(text) == text.length)
			return text.length;
		pdn_put_text(raw, text);
	}
	if (!source->live && pdn_utf8_prefix(pdn_buffer_text(raw)) < raw->length)
		finish_line(decoder);
	return deliver_guessed(decoder);
}

static uint64_t leap_to_restart(struct pdn_source *source, uint64_t offset)
{
	const struct pdn_restart restart = ((struct decoder *)source)->decoding->restart;

	if (restart.text <= source->pulled || restart.text > offset)
		return source->pulled;
	pdn_source_skip_to(source->below, restart.raw);
	return restart.text;
}

struct pdn_source *pdn_source_guess(struct pdn_source *below, struct pdn_decoding *decoding)
{
	struct decoder *const decoder = pdn_source_stack(below, sizeof *decoder);

	if (decoder == NULL)
		return NULL;
	decoder->source.pull = pull_guessed;
	decoder->source.leap = leap_to_restart;
	decoder->source.release = release;
	decoder->decoding = decoding;
	return &decoder->source;
}
