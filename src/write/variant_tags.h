/*
 * Makes a game say which variant it is, so that it reads the same wherever it comes to stand.
 *
 * This is the one rule for all writers. A variant that is sure, by a tag, the user or detection, is
 * named in the standard tags GameType and Variant. One that is in doubt is named in PdnkitGuess,
 * which a reader takes in place of detection and which any standard tag overrules.
 */
#ifndef PDN_WRITE_VARIANT_TAGS_H
#define PDN_WRITE_VARIANT_TAGS_H

#include "write/export.h"

/*
 * Whether the variant is a guess; or was detected in a game that is invalid, needs a layout, or
 * names a variant that is not known.
 */
bool pdn_variant_in_doubt(const struct pdn_replay *replay, const struct pdn_catalogue *catalogue);

/* Makes the tags true of the variant and the notation. Call it once for an export. */
void pdn_restate_variant(struct pdn_export *exporter);

#endif
