/* Any bytes as text in HTML. A byte that is not UTF-8 becomes U+FFFD. */
#ifndef PDN_WRITE_HTML_TEXT_H
#define PDN_WRITE_HTML_TEXT_H

#include "base/utf8.h"

/* For content, and for an attribute in either kind of quotes. */
static inline void pdn_put_html_text(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_markup(out, text, true);
}

#endif
