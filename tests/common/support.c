#include "common/support.h"

#include "rules/fen.h"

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
	struct pdn_fault fault = {0};
	struct pdn_fault doubt = {0};
	struct pdn_fen read;

	if (!pdn_fen_read(variant, pdn_text_of(fen), &read, &fault, &doubt))
		fail_msg("%s: %s", fen, fault.message);
	return read.position;
}
