/*
 * Reads archives and compressed files through libarchive, whose callbacks are fed from a source. A
 * compressed file is treated as an archive with one nameless member. libarchive takes several kinds
 * of loss for a proper end: a zip without its list of members, a tar without its end marker, or
 * damage behind a compressed stream. Games would then vanish unreported, so check_end looks for
 * each.
 */
#include "io/archive.h"

#include "base/utf8.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>

/* The most that the end of a zip takes: the zip64 locator, the end record and its comment. */
enum { ZIP_TAIL = 20 + 22 + 0xFFFF };

/* The sizes of those two records, the offsets of fields, and the count that means "see zip64". */
enum { RECORD = 22, LOCATOR = 20, COUNT_AT = 10, LENGTH_AT = 12, OFFSET_AT = 16, MANY = 0xFFFF };

/* Reads a little-endian number. */
static uint64_t number_at(const char *bytes, size_t width)
{
	uint64_t value = 0;

	while (width > 0)
		value = value << 8 | (unsigned char)bytes[--width];
	return value;
}

static const char *find_record(struct pdn_text tail)
{
	for (size_t end = tail.length; end >= RECORD; end--)
		if (memcmp(tail.at + end - RECORD, "PK\5\6", 4) == 0)
			return tail.at + end - RECORD;
	return NULL;
}

/* Compares the record in tail, the end of a zip of that size, with the members found. */
static bool check_end_record(struct pdn_text tail, uint64_t size, uint64_t members,
			     struct pdn_error *error)
{
	const char *const record = find_record(tail);

	if (record == NULL)
		return pdn_fail(error, "the zip data is truncated: its list of members is missing");

	const uint64_t listed = number_at(record + COUNT_AT, 2);
	const uint64_t list_end =
		number_at(record + OFFSET_AT, 4) + number_at(record + LENGTH_AT, 4);
	const bool zip64 =
		record - tail.at >= LOCATOR && memcmp(record - LOCATOR, "PK\6\7", 4) == 0;

	if (!zip64 && list_end != size - (uint64_t)(pdn_text_end(tail) - record))
		return pdn_fail(error, "the zip data is damaged, or is several files joined");
	if (listed != MANY && listed != (members & MANY))
		return pdn_fail(error,
				"the zip data is damaged: it lists %" PRIu64
				" members, and %" PRIu64 " were found",
				listed, members);
	return true;
}

enum { CHUNK = 64 << 10 };

struct member {
	struct pdn_source source;
	struct pdn_archive *archive;
};

struct pdn_archive {
	struct member filter;	  /* reads the one member of a compressed file */
	struct pdn_source *below; /* which the filter owns */
	struct archive *library;
	struct archive_entry *entry;
	enum pdn_packing packing;
	locale_t utf8; /* libarchive gives names in the thread's locale; may be null */
	uint64_t position;
	uint64_t members;
	bool read_failed; /* a read of below has failed */
	bool held;	  /* the entry has been read, but not handed out */
	bool ended;
	struct pdn_buffer tail; /* of a zip: the latest bytes read */
	char input[CHUNK];
};

static int support_rar(struct archive *library)
{
	const int result = archive_read_support_format_rar(library);

	return result == ARCHIVE_OK ? archive_read_support_format_rar5(library) : result;
}

static const struct {
	const char *name;
	int (*support)(struct archive *library);
} packings[] = {
	[PDN_XZ] = {"xz", archive_read_support_filter_xz},
	[PDN_BZIP2] = {"bzip2", archive_read_support_filter_bzip2},
	[PDN_ZSTD] = {"zstd", archive_read_support_filter_zstd},
	[PDN_ZIP] = {"zip", archive_read_support_format_zip},
	[PDN_TAR] = {"tar", archive_read_support_format_tar},
	[PDN_7Z] = {"7z", archive_read_support_format_7zip},
	[PDN_RAR] = {"rar", support_rar},
};

/* Anything less than ARCHIVE_OK means that libarchive would run another program. */
static bool support(struct archive *library, enum pdn_packing packing)
{
	return library != NULL && packings[packing].support(library) == ARCHIVE_OK &&
	       (pdn_has_members(packing) ||
		(archive_read_support_format_raw(library) == ARCHIVE_OK &&
		 archive_read_support_format_empty(library) == ARCHIVE_OK));
}

/* Hands over a text. Unlike archive_read_open_memory, this does not pass it off as a whole file. */
static la_ssize_t on_read_start(struct archive *library, void *context, const void **bytes)
{
	struct pdn_text *const rest = context;
	const size_t count = rest->length;

	(void)library;
	*bytes = rest->at;
	rest->length = 0;
	return (la_ssize_t)count;
}

/*
 * Tries libarchive on the start of a file. An archive format opens only if it recognises the start.
 * A decompressor that recognises the start either adds its filter, or fails for lack of the rest.
 */
static bool is_packed_as(struct pdn_text start, enum pdn_packing packing)
{
	struct archive *const library = archive_read_new();
	bool known = false;

	if (support(library, packing)) {
		const bool opened =
			archive_read_open(library, &start, NULL, on_read_start, NULL) == ARCHIVE_OK;

		known = pdn_has_members(packing) ? opened
						 : !opened || archive_filter_count(library) > 1;
	}
	archive_read_free(library);
	return known;
}

enum pdn_packing pdn_packing_of(struct pdn_text start)
{
	/* Asking takes longer than checking a small file, and no archive is plain text. */
	if (pdn_utf8_prefix(start) == start.length && !pdn_text_has(start, '\0'))
		return PDN_NOT_PACKED;
	/* To libarchive zeros are an empty tar, but a crash leaves them in a file of games too. */
	if (start.at[0] == '\0')
		return PDN_NOT_PACKED;
	for (enum pdn_packing packing = PDN_XZ; packing < PDN_COUNT(packings); packing++)
		if (is_packed_as(start, packing))
			return packing;
	return PDN_NOT_PACKED;
}

const char *pdn_packing_name(enum pdn_packing packing)
{
	return packings[packing].name;
}

static size_t read_chunk(struct pdn_archive *archive)
{
	const size_t count = pdn_source_read(archive->below, archive->input, CHUNK);
	struct pdn_buffer *const tail = &archive->tail;

	archive->position += count;
	archive->read_failed = count == 0 && pdn_failed(archive->below->error);
	if (archive->packing == PDN_ZIP) {
		if (tail->length > ZIP_TAIL)
			pdn_buffer_consume(tail, tail->length - ZIP_TAIL);
		pdn_put(tail, archive->input, count);
	}
	return count;
}

static la_ssize_t on_read(struct archive *library, void *context, const void **bytes)
{
	struct pdn_archive *const archive = context;
	const size_t count = read_chunk(archive);

	(void)library;
	*bytes = archive->input;
	return archive->read_failed ? ARCHIVE_FATAL : (la_ssize_t)count;
}

static la_int64_t on_seek(struct archive *library, void *context, la_int64_t offset, int whence)
{
	struct pdn_archive *const archive = context;
	const uint64_t size = archive->below->size;
	const uint64_t origin = whence == SEEK_SET   ? 0
				: whence == SEEK_CUR ? archive->position
						     : size;
	const uint64_t target = origin + (uint64_t)offset;

	(void)library;
	if (target > size || !pdn_source_seek(archive->below, target))
		return ARCHIVE_FATAL;
	archive->position = target;
	archive->tail.length = 0;
	return (la_int64_t)target;
}

/* Turns the latest failure of libarchive into an error, and returns false. */
static bool explain(const struct pdn_archive *archive, struct pdn_error *error)
{
	const char *const name = pdn_packing_name(archive->packing);
	const char *const words = archive_error_string(archive->library);
	const struct pdn_text cause = pdn_text_trim(pdn_text_of(words != NULL ? words : ""));

	if (archive->read_failed)
		return pdn_fail_with(error, archive->below->error);
	if (archive_errno(archive->library) == ENOMEM)
		return pdn_fail_errno(error, ENOMEM);
	if (archive->packing == PDN_7Z && archive_read_has_encrypted_entries(archive->library) > 0)
		return pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "it is encrypted");
	if (cause.length == 0)
		return pdn_fail(error, "the %s data is truncated or damaged", name);
	return pdn_fail(error, "the %s data cannot be read: %.*s", name, PDN_SHOW(cause));
}

static bool start(struct pdn_archive *archive)
{
	struct archive *const library = archive->library;
	struct pdn_error *const error = archive->below->error;
	const bool seeks = archive->below->seek != NULL && pdn_has_members(archive->packing);

	if (!support(library, archive->packing))
		return pdn_fail_errno(error, ENOMEM);
	if (archive->packing == PDN_7Z && !seeks)
		return pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
				   "7z cannot be read from a pipe or through other compression; "
				   "name the 7z file itself");
	if (pdn_has_members(archive->packing)) {
		archive->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
		archive_read_set_format_option(library, NULL, "mac-ext", NULL);
	}
	/* This also reads on to the checksum of any compression below. */
	if (archive->packing == PDN_TAR)
		archive_read_set_format_option(library, "tar", "read_concatenated_archives", "1");
	if (seeks)
		archive_read_set_seek_callback(library, on_seek);
	archive_clear_error(library);
	return archive_read_open(library, archive, NULL, on_read, NULL) == ARCHIVE_OK ||
	       explain(archive, error);
}

static bool check_zip_end(struct pdn_archive *archive, struct pdn_error *error)
{
	const uint64_t size = archive->below->size;

	if (archive->below->seek != NULL)
		on_seek(NULL, archive, size > ZIP_TAIL ? (la_int64_t)(size - ZIP_TAIL) : 0,
			SEEK_SET);
	while (read_chunk(archive) > 0)
		continue;
	if (archive->read_failed)
		return explain(archive, error);
	if (archive->tail.failed)
		return pdn_fail_errno(error, ENOMEM);
	return check_end_record(pdn_buffer_text(&archive->tail), archive->position,
				archive->members, error);
}

/* Looks for the losses that libarchive takes for a proper end. */
static bool check_end(struct pdn_archive *archive, struct pdn_error *error)
{
	const la_int64_t used = archive_filter_bytes(archive->library, -1);

	if (archive->read_failed)
		return explain(archive, error);
	if (archive->packing == PDN_ZIP)
		return check_zip_end(archive, error);
	if (archive->packing == PDN_TAR && used == archive_read_header_position(archive->library))
		return pdn_fail(error, "the tar data is truncated: its end marker is missing");
	if (!pdn_has_members(archive->packing) &&
	    ((uint64_t)used < archive->position || read_chunk(archive) > 0))
		return pdn_fail(error, "the %s data is damaged after byte %lld",
				pdn_packing_name(archive->packing), (long long)used);
	return true;
}

static int read_header(struct pdn_archive *archive)
{
	const locale_t before = uselocale(archive->utf8);
	const int result = archive_read_next_header(archive->library, &archive->entry);

	uselocale(before);
	return result;
}

static void put_name(struct pdn_buffer *out, const struct pdn_archive *archive)
{
	const locale_t before = uselocale(archive->utf8);
	const char *const name = archive_entry_pathname(archive->entry);
	struct pdn_text rest = pdn_text_of(name != NULL ? name : "?");

	uselocale(before);
	while (pdn_text_starts(rest, "./") || pdn_text_starts(rest, "/"))
		rest = pdn_text_after(rest, 1);
	while (rest.length > 0) {
		const size_t sound = pdn_utf8_prefix(rest);

		pdn_put_printable(out, (struct pdn_text){rest.at, sound}, "");
		if (sound == 0)
			pdn_putf(out, "\\x%02X", (unsigned char)rest.at[0]);
		rest = pdn_text_after(rest, sound > 0 ? sound : 1);
	}
}

/* After a damaged header of a tar, all up to the next sound header counts as one loss. */
static void pass_damage(struct pdn_archive *archive, struct pdn_error *error)
{
	int result = ARCHIVE_RETRY;

	explain(archive, error);
	while (result == ARCHIVE_RETRY)
		result = read_header(archive);
	archive->held = result == ARCHIVE_OK || result == ARCHIVE_WARN;
	archive->ended = !archive->held;
}

enum pdn_member pdn_archive_next(struct pdn_archive *archive, struct pdn_buffer *name,
				 struct pdn_error *error)
{
	while (!archive->ended) {
		const int result = archive->held ? ARCHIVE_OK : read_header(archive);

		archive->held = false;
		if (result == ARCHIVE_RETRY) {
			pass_damage(archive, error);
			return PDN_MEMBER_DAMAGE;
		}
		archive->ended = result == ARCHIVE_EOF || result == ARCHIVE_FATAL;
		if (result == ARCHIVE_EOF)
			return check_end(archive, error) ? PDN_MEMBER_END : PDN_MEMBER_DAMAGE;
		archive->members++;
		if (result < ARCHIVE_WARN) {
			struct pdn_error cause = {0};

			explain(archive, &cause);
			pdn_fail_as(error, cause.kind, "%s%s", cause.message,
				    archive->ended ? "; no more of it is read" : "");
			return PDN_MEMBER_DAMAGE;
		}
		if (archive_entry_filetype(archive->entry) == AE_IFDIR)
			continue;
		put_name(name, archive);
		if (archive_entry_filetype(archive->entry) != AE_IFREG &&
		    (archive_entry_filetype(archive->entry) == AE_IFLNK ||
		     archive_entry_size(archive->entry) == 0) &&
		    archive_entry_size_is_set(archive->entry))
			return PDN_MEMBER_SPECIAL;
		return PDN_MEMBER_FILE;
	}
	return PDN_MEMBER_END;
}

static size_t pull_member(struct pdn_source *source, char *bytes, size_t size)
{
	struct pdn_archive *const archive = ((struct member *)source)->archive;
	const la_ssize_t count =
		archive->ended ? 0 : archive_read_data(archive->library, bytes, size);

	if (count < 0)
		return explain(archive, source->error);
	if (count == 0 && !pdn_has_members(archive->packing))
		check_end(archive, source->error);
	return (size_t)count;
}

struct pdn_source *pdn_archive_member(struct pdn_archive *archive, struct pdn_error *error)
{
	if (archive_entry_is_encrypted(archive->entry)) {
		pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "it is encrypted");
		return NULL;
	}

	struct member *const member = pdn_allocate(sizeof *member, error);

	if (member == NULL)
		return NULL;
	*member = (struct member){{.pull = pull_member, .error = error}, archive};
	return &member->source;
}

static void release(struct pdn_source *source)
{
	struct pdn_archive *const archive = (struct pdn_archive *)source;

	archive_read_free(archive->library);
	if (archive->utf8 != (locale_t)0)
		freelocale(archive->utf8);
	pdn_buffer_free(&archive->tail);
}

struct pdn_archive *pdn_archive_open(struct pdn_source *below, enum pdn_packing packing)
{
	struct pdn_archive *const archive = pdn_source_stack(below, sizeof *archive);

	if (archive == NULL)
		return NULL;
	archive->filter.source.pull = pull_member;
	archive->filter.source.release = release;
	archive->filter.source.live = false; /* libarchive waits for whole chunks */
	archive->filter.archive = archive;
	archive->below = below;
	archive->packing = packing;
	archive->library = archive_read_new();
	if (start(archive))
		return archive;
	pdn_archive_close(archive);
	return NULL;
}

void pdn_archive_close(struct pdn_archive *archive)
{
	pdn_source_close((struct pdn_source *)archive);
}

struct pdn_source *pdn_source_decompress(struct pdn_source *below, enum pdn_packing packing)
{
	struct pdn_archive *const archive = pdn_archive_open(below, packing);

	if (archive == NULL)
		return NULL;

	const int result = read_header(archive);

	archive->ended = result == ARCHIVE_EOF;
	if (result == ARCHIVE_OK || archive->ended)
		return &archive->filter.source;
	explain(archive, below->error);
	pdn_archive_close(archive);
	return NULL;
}
