/* Writes a game as the draft of an article, which page.h puts on a web page. */
#ifndef PDN_WRITE_HTML_GAME_H
#define PDN_WRITE_HTML_GAME_H

#include "write/export.h"

void pdn_put_html(struct pdn_buffer *out, struct pdn_export *exporter);

#endif
