/* Makes tags standard: their names, the result, the date and the FEN. */
#ifndef PDN_WRITE_TIDY_H
#define PDN_WRITE_TIDY_H

#include "write/export.h"

/* Also drops exact repeats. A date that cannot be made standard stays, with a warning. */
void pdn_tidy_tags(struct pdn_export *exporter);

/* A FEN in the notation asked for, and in standard form if we tidy; or as it is, if unreadable. */
struct pdn_text pdn_export_fen(const struct pdn_export *exporter, struct pdn_text fen);

/* The value as YYYY.MM.DD, in the arena; or as it is, with a warning if that is not standard. */
struct pdn_text pdn_tidy_date(const struct pdn_tag *tag, enum pdn_date_order order,
			      struct pdn_diagnostics *diagnostics, struct pdn_arena *arena);

#endif
