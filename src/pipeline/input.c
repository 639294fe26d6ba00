#include "pipeline/input.h"

#include "io/gzip.h"
#include "io/joint.h"
#include "io/transcode.h"
#include "pdz/container.h"
#include "pdz/source.h"
#include "read/xml/feed.h"

#include <strings.h>

enum { LAYERS_MAX = 4, SNIFFED = 256, WIDE_SHOWS = 8 };

#define MAGIC(bytes)                                                                               \
	{                                                                                          \
		bytes, sizeof(bytes) - 1                                                           \
	}

static bool has_magic(struct pdn_text text, struct pdn_text magic)
{
	return text.length >= magic.length && memcmp(text.at, magic.at, magic.length) == 0;
}

/* A live source is not waited for past gzip's mark, or a byte with which a game may end. */
static struct pdn_text peek_start(struct pdn_source *source, size_t size)
{
	for (size_t seen = 0;;) {
		const struct pdn_text text = pdn_source_peek_some(source, seen + 1, size);

		if (!source->live || text.length == seen || pdn_text_starts(text, "\x1F\x8B"))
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
		if (pdn_text_starts(start, "\x1F\x8B") || pdz_is_archive(start))
			*packing = PDN_NOT_PACKED;
		if (!may_unwrap(source, *packing, layer, is_member)) {
			pdn_source_close(source);
			return NULL;
		}
		if (pdn_text_starts(start, "\x1F\x8B"))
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

	if (has_magic(start, (struct pdn_text)MAGIC("\xFF\xFE\0\0")))
		return "UTF-32LE";
	if (has_magic(start, (struct pdn_text)MAGIC("\0\0\xFE\xFF")))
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

/* Of an encoding that may be null. */
static enum pdn_width width_of(const char *encoding)
{
	static const struct {
		const char *prefix;
		enum pdn_width width;
	} wide[] = {
		{"UTF-16LE", PDN_UTF16_LE}, {"UTF-16BE", PDN_UTF16_BE},	 {"UTF-16", PDN_OTHER_WIDE},
		{"UTF16", PDN_OTHER_WIDE},  {"UTF-32", PDN_OTHER_WIDE},	 {"UTF32", PDN_OTHER_WIDE},
		{"UCS", PDN_OTHER_WIDE},    {"UNICODE", PDN_OTHER_WIDE},
	};

	for (size_t i = 0; i < PDN_COUNT(wide) && encoding != NULL; i++)
		if (strncasecmp(encoding, wide[i].prefix, strlen(wide[i].prefix)) == 0)
			return wide[i].width;
	return PDN_NARROW;
}

struct pdn_source *pdn_source_text(struct pdn_source *source, const char *encoding,
				   struct pdn_decoding *decoding)
{
	char declared[PDN_ENCODING_MAX];
	const struct pdn_text start = peek_start(source, SNIFFED);
	const char *const wide = wide_encoding(start);

	if (encoding == NULL)
		encoding = wide;
	if (encoding == NULL)
		encoding = pdn_xml_declared_encoding(start, declared);
	decoding->is_declared = encoding == declared;
	source = pdn_source_until_joint(source, width_of(wide != NULL ? wide : encoding), decoding);
	if (source == NULL)
		return NULL;
	return encoding != NULL ? pdn_source_iconv(source, encoding, decoding)
				: pdn_source_guess(source, decoding);
}
