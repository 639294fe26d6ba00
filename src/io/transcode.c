#include "io/transcode.h"

#include "base/utf8.h"
#include "io/code_page.h"

#include <errno.h>
#include <iconv.h>

enum { CHUNK = 64 << 10, GROWTH_MAX = 4, CHARACTER_MAX = 4 };

struct decoder {
	struct pdn_source source;
	struct pdn_decoding *decoding;
	struct pdn_buffer raw;
	struct pdn_buffer decoded;
	size_t delivered;

	iconv_t converter;
	size_t unit; /* the bytes to pass when they make no character */
	uint64_t lines;
	struct pdn_guesser guesser;
};

static size_t deliver(struct decoder *decoder, char *bytes, size_t size)
{
	const size_t waiting = decoder->decoded.length - decoder->delivered;
	const size_t count = size < waiting ? size : waiting;

	if (decoder->raw.failed || decoder->decoded.failed)
		return pdn_fail_errno(decoder->source.error, ENOMEM);
	if (count > 0)
		memcpy(bytes, decoder->decoded.data + decoder->delivered, count);
	decoder->delivered += count;
	if (count == waiting)
		decoder->decoded.length = decoder->delivered = 0;
	return count;
}

static void release(struct pdn_source *source)
{
	struct decoder *const decoder = (struct decoder *)source;

	if (decoder->unit != 0)
		iconv_close(decoder->converter);
	pdn_buffer_free(&decoder->raw);
	pdn_buffer_free(&decoder->decoded);
}

/* Passes bytes that make no character. A single one is kept, as Latin-1. */
static size_t pass_bad(struct decoder *decoder, struct pdn_text rest)
{
	if (decoder->decoding->bad_line == 0)
		decoder->decoding->bad_line =
			decoder->lines + pdn_text_count(pdn_buffer_text(&decoder->decoded), '\n') +
			1;
	pdn_put_utf8(&decoder->decoded,
		     decoder->unit == 1 ? (unsigned char)rest.at[0] : PDN_REPLACEMENT);
	return decoder->unit < rest.length ? decoder->unit : rest.length;
}

static void convert(struct decoder *decoder, bool last)
{
	struct pdn_buffer *const out = &decoder->decoded;
	char *from = decoder->raw.data;
	size_t left = decoder->raw.length;

	while (left > 0 && pdn_buffer_reserve(out, GROWTH_MAX * left + 16)) {
		char *const start = out->data + out->length;
		char *to = start;
		size_t room = out->capacity - out->length - 1;
		const int error_number =
			iconv(decoder->converter, &from, &left, &to, &room) == (size_t)-1 ? errno
											  : 0;

		/* Some converters let numbers through that Unicode does not have. */
		for (char *at = start; (at += pdn_utf8_prefix(pdn_text_span(at, to))) < to; at++)
			*at = '?';
		out->length = (size_t)(to - out->data);
		if (error_number == EINVAL && !last)
			break;
		if (error_number != 0 && error_number != E2BIG) {
			const size_t passed = pass_bad(decoder, (struct pdn_text){from, left});

			from += passed;
			left -= passed;
		}
	}
	pdn_buffer_consume(&decoder->raw, decoder->raw.length - left);
	decoder->lines += pdn_text_count(pdn_buffer_text(out), '\n');
}

static size_t pull_converted(struct pdn_source *source, char *bytes, size_t size)
{
	struct decoder *const decoder = (struct decoder *)source;

	for (bool last = false; decoder->decoded.length == 0 && !last;) {
		last = pdn_source_append_some(source->below, &decoder->raw, CHUNK) == 0;
		convert(decoder, last);
	}
	return deliver(decoder, bytes, size);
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
	decoder->converter = iconv_open("UTF-8", encoding);
	if ((intptr_t)decoder->converter == -1) {
		pdn_fail_as(below->error, PDN_UNSUPPORTED_INPUT, "the encoding '%s' is unknown",
			    encoding);
		pdn_source_close(&decoder->source);
		return NULL;
	}
	decoder->unit =
		strcasestr(encoding, "UTF-16") != NULL || strcasestr(encoding, "UTF16") != NULL ? 2
												: 1;
	return &decoder->source;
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

static size_t deliver_guessed(struct decoder *decoder, char *bytes, size_t size)
{
	const struct pdn_text raw = pdn_buffer_text(&decoder->raw);

	if (pdn_utf8_prefix(raw) == raw.length)
		pdn_put_text(&decoder->decoded, raw);
	else if (pdn_put_guessed(&decoder->decoded, &decoder->guesser, raw))
		decoder->decoding->guessed = pdn_code_page_name(decoder->guesser.page);
	else
		pdn_fail_as(decoder->source.error, PDN_UNSUPPORTED_INPUT,
			    "the text is not UTF-8, and iconv lacks the usual code pages");
	return deliver(decoder, bytes, size);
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

static size_t pull_guessed_live(struct pdn_source *source, char *bytes, size_t size)
{
	struct decoder *const decoder = (struct decoder *)source;

	if (decoder->decoded.length > 0)
		return deliver(decoder, bytes, size);
	decoder->raw.length = 0;
	pdn_source_append(source->below, &decoder->raw, await_characters(source->below));
	return deliver_guessed(decoder, bytes, size);
}

/* Text is read straight into the caller's bytes, and stays there if it is UTF-8. */
static size_t pull_guessed(struct pdn_source *source, char *bytes, size_t size)
{
	struct decoder *const decoder = (struct decoder *)source;
	struct pdn_buffer *const raw = &decoder->raw;

	if (decoder->decoded.length > 0)
		return deliver(decoder, bytes, size);

	const struct pdn_text text = {
		bytes, pdn_source_read(source->below, bytes, size < CHUNK ? size : CHUNK)};

	if (pdn_utf8_prefix(text) == text.length)
		return text.length;
	raw->length = 0;
	pdn_put_text(raw, text);
	pdn_source_append(source->below, raw, CHUNK - text.length);
	finish_line(decoder);
	return deliver_guessed(decoder, bytes, size);
}

struct pdn_source *pdn_source_guess(struct pdn_source *below, struct pdn_decoding *decoding)
{
	struct decoder *const decoder = pdn_source_stack(below, sizeof *decoder);

	if (decoder == NULL)
		return NULL;
	decoder->source.pull = below->live ? pull_guessed_live : pull_guessed;
	decoder->source.release = release;
	decoder->decoding = decoding;
	return &decoder->source;
}
