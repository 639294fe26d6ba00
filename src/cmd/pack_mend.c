#include "cmd/pack_mend.h"

#include "cmd/pack_list.h"
#include "io/text_store.h"
#include "pdz/mend.h"

#include <errno.h>
#include <inttypes.h>

enum { HELD_IN_MEMORY = 8 << 20 };

struct mending {
	struct cli_tool *tool;
	const char *label;
	struct pdz_mender mender;
	struct pdn_text_store held; /* what a pipe may not see until all is mended */
	uint64_t corrections;
};

static bool put(struct mending *mending, struct pdn_text bytes)
{
	if (bytes.length == 0)
		return true;
	return cli_output_temporary(&mending->tool->out) != NULL
		       ? cli_write(mending->tool, bytes)
		       : pdn_text_store_add(&mending->held, bytes);
}

static void report_corrections(struct mending *mending)
{
	for (unsigned i = 0; i < mending->mender.correction_count; i++) {
		const struct pdz_correction *const correction = &mending->mender.corrections[i];

		cli_warn(mending->tool, "%s: byte %" PRIu64 " is 0x%02X and should be 0x%02X%s",
			 mending->label, correction->at, correction->found, correction->right,
			 correction->unproved ? ", unless the damage is worse" : "");
		mending->corrections++;
	}
}

static bool mend_blocks(struct mending *mending)
{
	struct pdz_mender *const mender = &mending->mender;

	while (pdz_mend_next(mender)) {
		report_corrections(mending);
		if (!put(mending, (struct pdn_text){mender->header, PDZ_HEADER_SIZE}) ||
		    !put(mending, pdn_buffer_text(&mender->payload)))
			return false;
	}
	return !pdn_failed(mender->source->error);
}

/* Writes the held text at *offset, leaves it in bytes, and moves past it. */
static bool release_text(struct mending *mending, uint64_t *offset, size_t length,
			 struct pdn_buffer *bytes)
{
	if (length == 0)
		return true;
	if (!pdn_buffer_reserve(bytes, length))
		return pdn_fail_errno(mending->held.error, ENOMEM);
	if (!pdn_text_store_fetch(&mending->held, *offset, length, bytes->data))
		return false;
	*offset += length;
	return cli_write(mending->tool, (struct pdn_text){bytes->data, length});
}

static bool release_blocks(struct mending *mending)
{
	struct pdn_buffer bytes = {0};
	struct pdz_header header;
	bool going = true;

	for (uint64_t offset = 0; going && offset < mending->held.size;)
		going = release_text(mending, &offset, PDZ_HEADER_SIZE, &bytes) &&
			(pdz_header_read(&header, bytes.data) ||
			 pdn_fail_errno(mending->held.error, EIO)) &&
			release_text(mending, &offset, header.packed_size, &bytes);
	pdn_buffer_free(&bytes);
	return going;
}

static void report_success(const struct mending *mending)
{
	if (mending->corrections == 0)
		cli_warn(mending->tool, "%s: nothing to mend", mending->label);
	else
		cli_warn(mending->tool, "%s: mended %" PRIu64 " byte%s", mending->label,
			 mending->corrections, mending->corrections == 1 ? "" : "s");
}

bool cli_mend_archive(struct cli_tool *tool, const char *name, bool force)
{
	struct pdn_error error = {0};
	struct mending mending = {
		.tool = tool,
		.label = cli_pack_label(name),
		.mender = {.source = pdn_source_open(name, &error), .trusting = force},
		.held = {.budget = HELD_IN_MEMORY,
			 .directory = cli_spill_directory(),
			 .error = &error}};
	bool whole = mending.mender.source != NULL && mend_blocks(&mending);

	pdz_mender_free(&mending.mender);
	pdn_source_close(mending.mender.source);
	whole = whole && release_blocks(&mending) && cli_output_flush(&tool->out);
	pdn_text_store_free(&mending.held);
	if (whole)
		report_success(&mending);
	else if (pdn_failed(&error))
		cli_error(tool, "%s: not mended: %s%s", mending.label, error.message,
			  mending.mender.source != NULL ? "; see --salvage" : "");
	return whole;
}
