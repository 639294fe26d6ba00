#include "pipeline/input.h"

#include "io/gzip.h"
#include "io/joint.h"
#include "io/transcode.h"
#include "pdz/container.h"
#include "pdz/source.h"

#include <strings.h>

enum { LAYERS_MAX = 4, SNIFFED = 256, ENCODING_MAX = 40, WIDE_SHOWS = 8 };

#define MAGIC(bytes)                                                                               \
	{                                                                                          \
		bytes, sizeof(bytes) - 1                                                           \
	}

static const struct {
	struct pdn_text magic;
	const char *kind;
	const char *command;
} foreign[] = {
	{MAGIC("PK\3\4"), "zip", "unzip -p"},
	{MAGIC("PK\5\6"), "zip", "unzip -p"},
	{MAGIC("\3757zXZ\0"), "xz", "xz -dc"},
	{MAGIC("\x28\xB5\x2F\xFD"), "zstd", "zstd -dc"},
	{MAGIC("7z\xBC\xAF\x27\x1C"), "7z", "7z x -so"},
	{MAGIC("Rar!\x1A\x07"), "rar", "unrar p -inul"},
};

static bool has_magic(struct pdn_text text, struct pdn_text magic)
{
	return text.length >= magic.length && memcmp(text.at, magic.at, magic.length) == 0;
}

static bool refuse(const struct pdn_source *source, const char *kind, const char *command)
{
	return !pdn_fail_as(source->error, PDN_UNSUPPORTED_INPUT,
			    "this is a %s file; pipe it through '%s'", kind, command);
}

static bool is_foreign(const struct pdn_source *source, struct pdn_text start)
{
	for (size_t i = 0; i < PDN_COUNT(foreign); i++)
		if (has_magic(start, foreign[i].magic))
			return refuse(source, foreign[i].kind, foreign[i].command);
	if (start.length >= 10 && pdn_text_starts(start, "BZh") && pdn_is_digit(start.at[3]) &&
	    pdn_is_among(start.at[4], "1\x17"))
		return refuse(source, "bzip2", "bzip2 -dc");
	return false;
}

static struct pdn_source *unwrap(struct pdn_source *source, unsigned threads)
{
	for (unsigned layer = 0; source != NULL; layer++) {
		const struct pdn_text start = pdn_source_peek(source, SNIFFED);
		const bool gzip = pdn_text_starts(start, "\x1F\x8B");

		if (layer > LAYERS_MAX)
			pdn_fail_as(source->error, PDN_OVER_LIMIT,
				    "it is compressed more than %d times over", LAYERS_MAX);
		if (layer > LAYERS_MAX || is_foreign(source, start)) {
			pdn_source_close(source);
			return NULL;
		}
		if (!gzip && !pdz_is_archive(start))
			break;
		source = gzip ? pdn_source_gunzip(source) : pdz_source_unpack(source, threads);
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

/* What an XML declaration names, if that is an 8-bit encoding; else null. */
static const char *declared_encoding(struct pdn_text start, char name[ENCODING_MAX])
{
	struct pdn_text rest = pdn_text_cut(&start, '>');
	const char *const key = memmem(rest.at, rest.length, "encoding", strlen("encoding"));

	if (!pdn_text_starts(rest, "<?xml") || key == NULL)
		return NULL;
	rest = pdn_text_span(key, pdn_text_end(rest));
	pdn_text_cut(&rest, '=');
	rest = pdn_text_trim(rest);
	if (rest.length == 0)
		return NULL;

	const char quote = rest.at[0];

	rest = pdn_text_after(rest, 1);
	rest = pdn_text_cut(&rest, quote);
	if (rest.length == 0 || rest.length >= ENCODING_MAX || pdn_text_has(rest, '/') ||
	    pdn_text_is_like(pdn_text_clip(rest, 3), "UTF"))
		return NULL;
	memcpy(name, rest.at, rest.length);
	name[rest.length] = '\0';
	return name;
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
				   unsigned threads, struct pdn_decoding *decoding)
{
	char declared[ENCODING_MAX];

	source = unwrap(source, threads);
	if (source == NULL)
		return NULL;

	const struct pdn_text start = pdn_source_peek(source, SNIFFED);
	const char *const wide = wide_encoding(start);

	if (encoding == NULL)
		encoding = wide;
	if (encoding == NULL)
		encoding = declared_encoding(start, declared);
	source = pdn_source_until_joint(source, width_of(wide != NULL ? wide : encoding), decoding);
	if (source == NULL)
		return NULL;
	return encoding != NULL ? pdn_source_iconv(source, encoding, decoding)
				: pdn_source_guess(source, decoding);
}
