/* Text with fields in braces, such as "{White}-{year}". "{{" and "}}" are braces. */
#ifndef PDN_QUERY_TEMPLATE_H
#define PDN_QUERY_TEMPLATE_H

#include "query/field.h"

/* Fixed text, and the name in braces that follows it, if any. */
struct pdn_template_part {
	struct pdn_text text;
	struct pdn_field field;
	enum { PDN_PART_TEXT, PDN_PART_FIELD, PDN_PART_OWN } kind;
};

/* It borrows the text that it was read from. Threads may use it at once. A zeroed one is empty. */
struct pdn_template {
	struct pdn_template_part *parts;
	size_t count;
	bool has_own_name;
};

/*
 * The caller's own name, such as "part", is accepted besides the fields; it may be null. On
 * failure, error->where is the offset of the mistake, and there is nothing to free.
 */
bool pdn_template_read(struct pdn_template *template, struct pdn_text text, const char *own_name,
		       struct pdn_error *error);
void pdn_template_free(struct pdn_template *template);

/*
 * If put is not null, it appends each value in place of pdn_put_value, and gets null for the
 * caller's own name. A lack of memory, in the subject's scratch too, shows in out->failed.
 */
void pdn_put_template(struct pdn_buffer *out, const struct pdn_template *template,
		      struct pdn_subject *subject,
		      void (*put)(struct pdn_buffer *out, const struct pdn_value *value));

#endif
