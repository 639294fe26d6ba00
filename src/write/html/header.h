/* What a web page says above a game. */
#ifndef PDN_WRITE_HTML_HEADER_H
#define PDN_WRITE_HTML_HEADER_H

#include "write/export.h"

/* A tag's value as it is to be written; empty if it is absent or says nothing. */
struct pdn_text pdn_html_tag(const struct pdn_export *exporter, enum pdn_tag_id tag_id);

/* Appends the result after a blank, if there is one. */
void pdn_put_html_result(struct pdn_buffer *out, const struct pdn_export *exporter);

/* Appends the players, the occasion, and what is unusual about the game. Errors is HTML. */
void pdn_put_html_header(struct pdn_buffer *out, const struct pdn_export *exporter,
			 struct pdn_text errors);

#endif
