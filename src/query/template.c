/*
 * Cuts a template such as "{White}-{year}.pdn" into parts, each some fixed text and the field that
 * follows it, so that filling it for a game needs no parsing.
 */
#include "query/template.h"

#include <errno.h>
#include <stdlib.h>

/* Takes the next part from *rest. On failure, *rest begins at the mistake. */
static bool read_part(struct pdn_template *template, struct pdn_text *rest, const char *own_name,
		      struct pdn_error *error)
{
	struct pdn_template_part *const part = &template->parts[template->count++];

	part->text.at = rest->at;
	while (part->text.length < rest->length && !pdn_is_among(rest->at[part->text.length], "{}"))
		part->text.length++;
	*rest = pdn_text_after(*rest, part->text.length);
	if (rest->length == 0)
		return true;

	const bool doubled = rest->length > 1 && rest->at[1] == rest->at[0];

	if (doubled || rest->at[0] == '}') {
		part->text.length++;
		*rest = pdn_text_after(*rest, doubled ? 2 : 1);
		return true;
	}
	if (!pdn_text_has(*rest, '}'))
		return pdn_fail(error, "this { is never closed; write {{ for a brace");
	*rest = pdn_text_after(*rest, 1);

	struct pdn_text after = *rest;
	const struct pdn_text name = pdn_text_trim(pdn_text_cut(&after, '}'));

	if (own_name != NULL && pdn_text_is(name, own_name))
		part->kind = PDN_PART_OWN;
	else if (pdn_field_find(name, &part->field, error))
		part->kind = PDN_PART_FIELD;
	else
		return false;
	template->has_own_name |= part->kind == PDN_PART_OWN;
	*rest = after;
	return true;
}

bool pdn_template_read(struct pdn_template *template, struct pdn_text text, const char *own_name,
		       struct pdn_error *error)
{
	const size_t most = pdn_text_count(text, '{') + pdn_text_count(text, '}') + 1;

	*template = (struct pdn_template){.parts = calloc(most, sizeof *template->parts)};
	if (template->parts == NULL)
		return pdn_fail_errno(error, ENOMEM);
	for (struct pdn_text rest = text; rest.length > 0;) {
		if (!read_part(template, &rest, own_name, error)) {
			error->where = (size_t)(rest.at - text.at);
			pdn_template_free(template);
			return false;
		}
	}
	return true;
}

void pdn_template_free(struct pdn_template *template)
{
	free(template->parts);
	*template = (struct pdn_template){0};
}

void pdn_put_template(struct pdn_buffer *out, const struct pdn_template *template,
		      struct pdn_subject *subject,
		      void (*put)(struct pdn_buffer *out, const struct pdn_value *value))
{
	for (size_t i = 0; i < template->count; i++) {
		const struct pdn_template_part *const part = &template->parts[i];

		pdn_put_text(out, part->text);
		if (part->kind == PDN_PART_OWN && put != NULL)
			put(out, NULL);
		if (part->kind != PDN_PART_FIELD)
			continue;

		const struct pdn_value value = pdn_field_value(&part->field, subject);

		if (put != NULL)
			put(out, &value);
		else
			pdn_put_value(out, value);
	}
	out->failed |= subject->scratch.failed;
}
