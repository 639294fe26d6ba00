/* What libarchive reads: zip, tar and 7z, which have members, and xz, bzip2 and zstd. */
#ifndef PDN_IO_ARCHIVE_H
#define PDN_IO_ARCHIVE_H

#include "io/source.h"

enum pdn_packing { PDN_NOT_PACKED, PDN_XZ, PDN_BZIP2, PDN_ZSTD, PDN_ZIP, PDN_TAR, PDN_7Z, PDN_RAR };

/* A text must be this long, or all there is, for its packing to show. */
enum { PDN_PACKING_SHOWS = 512 };

/* Asks libarchive. A rar file is only told apart, so that it can be refused by name. */
enum pdn_packing pdn_packing_of(struct pdn_text start);
const char *pdn_packing_name(enum pdn_packing packing);

static inline bool pdn_has_members(enum pdn_packing packing)
{
	return packing >= PDN_ZIP;
}

/* For a packing without members. Takes over below, even when it fails and returns null. */
struct pdn_source *pdn_source_decompress(struct pdn_source *below, enum pdn_packing packing);

struct pdn_archive;

/* For a packing with members. Takes over below, and returns null after setting its error. */
struct pdn_archive *pdn_archive_open(struct pdn_source *below, enum pdn_packing packing);

enum pdn_member {
	PDN_MEMBER_FILE,
	PDN_MEMBER_SPECIAL, /* a link or a device */
	PDN_MEMBER_DAMAGE,  /* members are lost here, as the error says; more may follow */
	PDN_MEMBER_END,
};

/* Moves to the next member that is no folder. Appends its name, as printable UTF-8. */
enum pdn_member pdn_archive_next(struct pdn_archive *archive, struct pdn_buffer *name,
				 struct pdn_error *error);

/* The bytes of the current member, to be closed before moving on. Null after setting the error. */
struct pdn_source *pdn_archive_member(struct pdn_archive *archive, struct pdn_error *error);

/* Accepts null. */
void pdn_archive_close(struct pdn_archive *archive);

#endif
