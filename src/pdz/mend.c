/*
 * Corrects one wrong byte in each header and each payload. The format has no code for correcting
 * errors, but its CRCs serve: mend_search.c lists the changes of one byte, called flips, that would
 * make a CRC right. A long payload may have several such flips by chance, so each is tried, and one
 * is accepted only if it alone makes the block unpack to bytes that pass their own CRC.
 */
#include "pdz/mend.h"

#include "pdz/reader.h"

#include <errno.h>
#include <inttypes.h>

/* So many bytes of a payload do not turn up among its plain bytes by chance. */
enum { RUN = 16 };

static void apply(char *bytes, struct pdz_flip flip)
{
	bytes[flip.at] = (char)((uint8_t)bytes[flip.at] ^ flip.bits);
}

/* Applies a flip for good, to bytes that stand at start in the file. */
static struct pdz_correction *correct(struct pdz_mender *mender, char *bytes, uint64_t start,
				      struct pdz_flip flip)
{
	struct pdz_correction *const correction = &mender->corrections[mender->correction_count++];
	const uint8_t found = (uint8_t)bytes[flip.at];

	*correction = (struct pdz_correction){start + flip.at, found, found ^ flip.bits, false};
	apply(bytes, flip);
	return correction;
}

/* A header and its CRC are checked as one run of bytes, which is too short for two flips to fit. */
static bool correct_header(struct pdz_mender *mender, struct pdz_header *header)
{
	/* The CRC of any bytes that end with their own CRC. */
	const uint32_t residue = 0x2144DF1C;
	const uint32_t check = pdz_check((struct pdn_text){mender->header, PDZ_HEADER_SIZE});
	struct pdz_flip flips[PDZ_FLIPS_MAX];

	if (pdz_find_flips(flips, check ^ residue, PDZ_HEADER_SIZE) == 1)
		correct(mender, mender->header, mender->at, flips[0]);
	return pdz_header_read(header, mender->header);
}

static bool read_header(struct pdz_mender *mender, struct pdz_header *header)
{
	const size_t length = pdn_source_read(mender->source, mender->header, PDZ_HEADER_SIZE);

	if (length == 0 && mender->may_end)
		return false;
	if (length < PDZ_HEADER_SIZE || !correct_header(mender, header))
		return pdz_refuse_header(mender->source->error, mender->at,
					 (struct pdn_text){mender->header, length}, mender->may_end,
					 "more than one byte of the header there is wrong");
	if (header->offset != mender->expected)
		return pdz_fail_at(mender->source->error, mender->at,
				   "a block is missing or out of order");
	mender->may_end = header->method == PDZ_END;
	mender->expected =
		mender->may_end ? 0 : (header->offset + header->plain_size) & PDZ_OFFSET_MASK;
	return true;
}

static bool read_payload(struct pdz_mender *mender, size_t size)
{
	mender->payload.length = 0;
	mender->next = mender->at + PDZ_HEADER_SIZE +
		       pdn_source_append(mender->source, &mender->payload, size);
	if (mender->payload.failed)
		return pdn_fail_errno(mender->source->error, ENOMEM);
	return mender->payload.length == size ||
	       pdz_fail_at(mender->source->error, mender->next, "the archive is cut short");
}

/* Unpacks a copy of the payload. Lack of memory also sets the error. */
static enum pdz_unpacked unpack(struct pdz_mender *mender, const struct pdz_header *header)
{
	struct pdz_block *const copy = &mender->copy;

	copy->header = *header;
	copy->payload.length = 0;
	pdn_put_text(&copy->payload, pdn_buffer_text(&mender->payload));

	const enum pdz_unpacked result = copy->payload.failed
						 ? PDZ_UNPACK_NO_MEMORY
						 : pdz_block_unpack(copy, &mender->plain);

	if (result == PDZ_UNPACK_NO_MEMORY)
		pdn_fail_errno(mender->source->error, ENOMEM);
	return result;
}

static bool refuse_newer(const struct pdz_mender *mender)
{
	return pdn_fail_as(mender->source->error, PDN_UNSUPPORTED_INPUT,
			   "the damaged block at byte %" PRIu64
			   " was made by a newer version of pdnkit, which is needed to mend it",
			   mender->at);
}

/* Checks that a payload which has the right CRC also unpacks. */
static bool prove(struct pdz_mender *mender, const struct pdz_header *header)
{
	const enum pdz_unpacked result =
		pdz_is_aside(header) ? PDZ_UNPACKED : unpack(mender, header);

	if (result == PDZ_UNPACK_NEWER)
		return mender->correction_count == 0 || refuse_newer(mender);
	return result == PDZ_UNPACKED || pdz_fail_at(mender->source->error, mender->at,
						     "the block there does not unpack correctly");
}

/* Keeps the flips after which the block unpacks, and returns how many. */
static unsigned keep_flips_that_unpack(struct pdz_mender *mender, const struct pdz_header *header,
				       struct pdz_flip *flips, unsigned count)
{
	unsigned kept = 0;

	for (unsigned i = 0; i < count && !pdn_failed(mender->source->error); i++) {
		apply(mender->payload.data, flips[i]);

		const enum pdz_unpacked result = unpack(mender, header);

		apply(mender->payload.data, flips[i]);
		if (result == PDZ_UNPACKED)
			flips[kept++] = flips[i];
		else if (result == PDZ_UNPACK_NEWER && header->method >= PDZ_METHODS)
			refuse_newer(mender);
	}
	return kept;
}

/*
 * Where bytes are stored and not compressed, the CRC of the plain bytes does little more than
 * repeat that of the payload, and worse damage can pass both. Deflate also stores what it cannot
 * compress: then a run of bytes around the correction is found among the plain ones.
 */
static bool lacks_proof(struct pdz_mender *mender, const struct pdz_header *header, size_t at)
{
	if (header->method == PDZ_STORED || unpack(mender, header) != PDZ_UNPACKED)
		return true;

	/* Unpacking has undone the shift of the payload's bytes in this copy. */
	const struct pdn_text packed = pdn_buffer_text(&mender->copy.payload);

	for (size_t from = at < RUN ? 0 : at - RUN + 1; from <= at && from + RUN <= packed.length;
	     from++)
		if (memmem(mender->plain.data, mender->plain.length, packed.at + from, RUN) != NULL)
			return true;
	return false;
}

static bool correct_payload(struct pdz_mender *mender, const struct pdz_header *header,
			    uint32_t remainder)
{
	struct pdn_error *const error = mender->source->error;
	const uint64_t start = mender->at + PDZ_HEADER_SIZE;
	struct pdz_flip flips[PDZ_FLIPS_MAX];
	const unsigned count = keep_flips_that_unpack(
		mender, header, flips, pdz_find_flips(flips, remainder, header->packed_size));

	if (count == 0)
		return pdn_fail(error,
				"damaged between bytes %" PRIu64 " and %" PRIu64
				": no change of one byte mends the block there",
				start, mender->next);
	if (count > 1)
		return pdn_fail(error,
				"damaged at byte %" PRIu64 " or at byte %" PRIu64
				": the checks cannot tell which",
				start + flips[1].at, start + flips[0].at);

	struct pdz_correction *const correction =
		correct(mender, mender->payload.data, start, flips[0]);

	correction->unproved = lacks_proof(mender, header, flips[0].at);
	return !correction->unproved || mender->trusting ||
	       pdz_fail_at(mender->source->error, correction->at,
			   "a correction fits, but among stored bytes worse damage could look the "
			   "same; "
			   "-f accepts it");
}

bool pdz_mend_next(struct pdz_mender *mender)
{
	struct pdz_header header = {0};

	mender->at = mender->next;
	mender->correction_count = 0;
	if (!read_header(mender, &header) || !read_payload(mender, header.packed_size))
		return false;

	const uint32_t remainder =
		pdz_check(pdn_buffer_text(&mender->payload)) ^ header.packed_check;
	const bool sound = remainder == 0 ? prove(mender, &header)
					  : correct_payload(mender, &header, remainder);

	return sound && !pdn_failed(mender->source->error);
}

void pdz_mender_free(struct pdz_mender *mender)
{
	pdn_buffer_free(&mender->payload);
	pdn_buffer_free(&mender->copy.payload);
	pdn_buffer_free(&mender->plain);
}
