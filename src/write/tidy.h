/* Makes tags standard: their names, the result, the date and the FEN. */
#ifndef PDN_WRITE_TIDY_H
#define PDN_WRITE_TIDY_H

#include "write/export_state.h"

/* Also drops exact repeats. A date that cannot be made standard stays, with a warning. */
void pdn_tidy_tags(struct pdn_export *exporter);

#endif
