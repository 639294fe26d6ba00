/* Any bytes as text in HTML. A byte that is not UTF-8 becomes U+FFFD. */
#ifndef PDN_WRITE_HTML_TEXT_H
#define PDN_WRITE_HTML_TEXT_H

#include "base/utf8.h"

/* For content, and for an attribute in either kind of quotes. */
static inline void pdn_put_html_text(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_markup(out, text, true);
}

/* The same characters without any escapes, for text that is escaped later. */
void pdn_put_showable(struct pdn_buffer *out, struct pdn_text text);

/* For content that is copied and never shown: a browser gets back every character but NUL. */
void pdn_put_html_source(struct pdn_buffer *out, struct pdn_text text);

/* A JSON string that may stand in a script element, or in an attribute in single quotes. */
void pdn_put_html_json(struct pdn_buffer *out, struct pdn_text text);

/* Appends a message as a sentence, with a capital and a full stop. */
void pdn_put_html_sentence(struct pdn_buffer *out, const char *message);

#endif
