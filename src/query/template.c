/*
 * Cuts a template such as "{White}-{year}.pdn" into parts, each some fixed text and the field that
 * follows it, so that filling it for a game needs no parsing.
 */
#include "query/template.h"

#include <errno.h>
#include <stdlib.h>

static bool read_name(struct pdn_template *template, struct pdn_template_part *part,
		      struct pdn_text name, const char *own_names, struct pdn_error *error)
{
	const int own = own_names != NULL ? pdn_text_choice(name, own_names) : -1;

	if (own >= 0) {
		part->kind = PDN_PART_OWN;
		part->field.name = name;
		part->own = (unsigned)own;
		template->own_used |= 1U << part->own;
		return true;
	}
	part->kind = PDN_PART_FIELD;
	if (!pdn_field_find(name, &part->field, error))
		return false;
	template->needs |= part->field.needs;
	return true;
}

/* Takes the next part from *rest. On failure, *rest begins at the mistake. */
static bool read_part(struct pdn_template *template, struct pdn_text *rest, const char *own_names,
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

	if (!read_name(template, part, pdn_text_trim(pdn_text_cut(&after, '}')), own_names, error))
		return false;
	*rest = after;
	return true;
}

bool pdn_template_read(struct pdn_template *template, struct pdn_text text, const char *own_names,
		       struct pdn_error *error)
{
	const size_t most = pdn_text_count(text, '{') + pdn_text_count(text, '}') + 1;

	*template = (struct pdn_template){.parts = calloc(most, sizeof *template->parts)};
	if (template->parts == NULL)
		return pdn_fail_errno(error, ENOMEM);
	for (struct pdn_text rest = text; rest.length > 0;) {
		if (!read_part(template, &rest, own_names, error)) {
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

static struct pdn_value value_of(const struct pdn_template_part *part, struct pdn_subject *subject,
				 const struct pdn_template_hooks *hooks)
{
	if (part->kind == PDN_PART_FIELD)
		return pdn_field_value(&part->field, subject);
	if (hooks != NULL && hooks->own != NULL)
		return hooks->own(hooks->context, part->own);
	return (struct pdn_value){.kind = PDN_VALUE_MISSING, .text = {"", 0}};
}

void pdn_put_template(struct pdn_buffer *out, const struct pdn_template *template,
		      struct pdn_subject *subject, const struct pdn_template_hooks *hooks)
{
	for (size_t i = 0; i < template->count; i++) {
		const struct pdn_template_part *const part = &template->parts[i];

		pdn_put_text(out, part->text);
		if (part->kind == PDN_PART_TEXT)
			continue;

		const struct pdn_value value = value_of(part, subject, hooks);

		if (hooks != NULL && hooks->put != NULL)
			hooks->put(hooks->context, out, value);
		else
			pdn_put_value(out, value);
	}
	out->failed |= subject->scratch.failed;
}
