/* Text with fields in braces, such as "{White}-{year}". "{{" and "}}" are braces. */
#ifndef PDN_QUERY_TEMPLATE_H
#define PDN_QUERY_TEMPLATE_H

#include "query/field.h"

/* Fixed text, and the name in braces that follows it, if any. */
struct pdn_template_part {
	struct pdn_text text;
	struct pdn_field field; /* only its name is set if that is the caller's own */
	enum { PDN_PART_TEXT, PDN_PART_FIELD, PDN_PART_OWN } kind;
	unsigned own; /* the position among the caller's names */
};

/* It borrows the text that it was read from. Threads may use it at once. A zeroed one is empty. */
struct pdn_template {
	struct pdn_template_part *parts;
	size_t count;
	unsigned needs;	   /* of all the fields */
	unsigned own_used; /* a bit for each of the caller's names that it holds */
};

struct pdn_template_hooks {
	void *context;
	/* The value of one of the caller's names. Without this, it is missing. */
	struct pdn_value (*own)(void *context, unsigned index);
	/* Appends each value, even a missing one. Without this, pdn_put_value does. */
	void (*put)(void *context, struct pdn_buffer *out, struct pdn_value value);
};

/*
 * The caller's own names are null, or up to 32 with '|' between them, and hide fields. On failure,
 * error->where is the offset of the mistake, and there is nothing to free.
 */
bool pdn_template_read(struct pdn_template *template, struct pdn_text text, const char *own_names,
		       struct pdn_error *error);
void pdn_template_free(struct pdn_template *template);

/* The hooks may be null. A lack of memory, in the subject's scratch too, shows in out->failed. */
void pdn_put_template(struct pdn_buffer *out, const struct pdn_template *template,
		      struct pdn_subject *subject, const struct pdn_template_hooks *hooks);

#endif
