#include "common/support.h"

#include "rules/fen.h"
#include "rules/play.h"

const struct pdn_variant *test_variant(const char *name)
{
	const struct pdn_variant *const variant =
		pdn_catalogue_find(test_catalogue(), pdn_text_of(name));

	if (variant == NULL)
		fail_msg("no variant %s", name);
	return variant;
}

struct pdn_position test_position(const struct pdn_variant *variant, const char *fen)
{
	struct pdn_error error = {0};
	struct pdn_error warning = {0};
	struct pdn_fen read;

	if (!pdn_fen_read(variant, pdn_text_of(fen), &read, &error, &warning))
		fail_msg("%s: %s", fen, error.message);
	return read.position;
}

bool test_needs_newer_rules(const struct pdn_variant *variant)
{
	return variant->board.described || variant->has_passes ||
	       strcmp(pdn_family_name(variant), "leap") == 0;
}
