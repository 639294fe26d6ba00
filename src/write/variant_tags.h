/* Keeps the GameType, Variant and FEN tags true of the game as it is written. */
#ifndef PDN_WRITE_VARIANT_TAGS_H
#define PDN_WRITE_VARIANT_TAGS_H

#include "write/export_state.h"

/* Whether the variant is a guess; or is detected, in a game that is invalid or names another. */
bool pdn_variant_in_doubt(const struct pdn_replay *replay, const struct pdn_catalogue *catalogue);

/* Makes the tags true of the variant and the notation. Call it once for an export. */
void pdn_restate_variant(struct pdn_export *exporter);

#endif
