/*
 * Reads an edit from the argument of an option, such as "Site=Leeds" or "Event=/Ch/Championship/".
 * A failure gives the offset of the mistake, so that the command can point at it.
 */
#include "edit/edit.h"

#include "base/utf8.h"

#include <errno.h>

struct reader {
	struct pdn_text whole;
	struct pdn_error *error;
};

static bool fail_at(const struct reader *reader, const char *at, const char *why)
{
	return pdn_fail_at(reader->error, reader->whole.at, at, why);
}

/* For a failure whose offset is one in a part of the text. */
static bool fail_in(const struct reader *reader, struct pdn_text part)
{
	reader->error->where += (size_t)(part.at - reader->whole.at);
	return false;
}

static bool check_characters(const struct reader *reader)
{
	for (struct pdn_text rest = reader->whole; rest.length > 0;) {
		uint32_t c;
		const size_t length = pdn_utf8_next(rest, &c);

		if (c == PDN_REPLACEMENT && length == 1)
			return fail_at(reader, rest.at, "this is not UTF-8");
		if (pdn_is_control(c) && c != '\t')
			return fail_at(reader, rest.at, "a tag cannot hold a control character");
		rest = pdn_text_after(rest, length);
	}
	return true;
}

static bool read_name(const struct reader *reader, struct pdn_text name, struct pdn_tag_query *tag)
{
	*tag = pdn_query_of(name);
	if (pdn_text_has(name, '*'))
		return fail_at(reader, name.at, "* is only for tags to delete, or to replace in");
	if (!pdn_is_tag_name(name) || pdn_text_has(name, '='))
		return fail_at(reader, name.at,
			       "expected a tag's name: a letter first, no quote, bracket, "
			       "backslash or =, and at most 255 bytes");
	return true;
}

/* A name that is to be written must be one that other programs read too. */
static bool read_new_name(const struct reader *reader, struct pdn_text name,
			  struct pdn_tag_query *tag)
{
	if (!read_name(reader, name, tag))
		return false;
	for (const char *at = name.at; at < pdn_text_end(name); at++)
		if (pdn_is_ascii(*at) && !pdn_is_letter(*at) && !pdn_is_digit(*at) && *at != '_')
			return fail_at(reader, at,
				       "a new tag's name has only letters, digits and _");
	return true;
}

static bool read_names(const struct reader *reader, struct pdn_text name, struct pdn_edit *edit)
{
	edit->has_stars = pdn_text_has(name, '*');
	edit->means_players = pdn_text_is_like(name, "Player");
	edit->tag = (struct pdn_tag_query){name, PDN_TAG_OTHER};
	return edit->has_stars || read_name(reader, name, &edit->tag);
}

/* Takes what stands before the next delimiter that has no backslash, and the delimiter. */
static bool cut_part(struct pdn_text *rest, struct pdn_text delimiter, struct pdn_text *part)
{
	for (size_t i = 0; i + delimiter.length <= rest->length; i++) {
		if (memcmp(rest->at + i, delimiter.at, delimiter.length) == 0) {
			*part = (struct pdn_text){rest->at, i};
			*rest = pdn_text_after(*rest, i + delimiter.length);
			return true;
		}
		i += rest->at[i] == '\\';
	}
	return false;
}

static bool read_replacement(const struct reader *reader, struct pdn_text rest, bool ignore_case,
			     struct pdn_edit *edit)
{
	uint32_t c;
	const struct pdn_text delimiter = {rest.at, rest.length > 0 ? pdn_utf8_next(rest, &c) : 0};
	struct pdn_text pattern;

	rest = pdn_text_after(rest, delimiter.length);
	if (rest.length == 0 || !cut_part(&rest, delimiter, &pattern) ||
	    !cut_part(&rest, delimiter, &edit->replacement))
		return fail_at(reader, pdn_text_end(rest),
			       "expected NAME=/REGEX/TEXT/, with the same delimiter three times");
	if (rest.length > 0)
		return fail_at(reader, rest.at,
			       "nothing may follow the third delimiter; every match is replaced, "
			       "and -i ignores letter case");
	edit->regex = pdn_regex_compile(pattern, ignore_case ? PDN_IGNORE_CASE : 0, reader->error);
	if (edit->regex == NULL)
		return fail_in(reader, pattern);
	return pdn_check_replacement(pattern, edit->replacement, reader->error) ||
	       fail_in(reader, edit->replacement);
}

bool pdn_edit_read(struct pdn_edit *edit, enum pdn_edit_kind kind, struct pdn_text text,
		   bool ignore_case, struct pdn_error *error)
{
	const struct reader reader = {text, error};

	*edit = (struct pdn_edit){.kind = kind};
	if (!check_characters(&reader))
		return false;
	if (kind == PDN_EDIT_DELETE)
		return read_names(&reader, text, edit);
	if (!pdn_text_has(text, '='))
		return fail_at(&reader, pdn_text_end(text), "expected = after the tag's name");

	const struct pdn_text name = pdn_text_cut(&text, '=');

	if (kind == PDN_EDIT_REPLACE)
		return read_names(&reader, name, edit) &&
		       read_replacement(&reader, text, ignore_case, edit);
	if (kind == PDN_EDIT_RENAME)
		return read_name(&reader, name, &edit->tag) &&
		       read_new_name(&reader, text, &edit->new_tag);
	return read_new_name(&reader, name, &edit->tag) &&
	       (pdn_template_read(&edit->template, text, NULL, error) || fail_in(&reader, text));
}

void pdn_edit_free(struct pdn_edit *edit)
{
	pdn_template_free(&edit->template);
	pdn_regex_free(edit->regex);
	pdn_names_table_free(&edit->names);
}

bool pdn_edit_of_tag(struct pdn_edit *edit, const char *name, const char *value,
		     struct pdn_buffer *room, struct pdn_error *error)
{
	if (!pdn_is_tag_name(pdn_text_of(name)) || strpbrk(name, "=*") != NULL)
		return pdn_fail(error, "no tag can have the name '%s'", name);
	pdn_putf(room, "%s%s", name, value != NULL ? "=" : "");
	for (const char *at = value; at != NULL && *at != '\0'; at++)
		pdn_put_repeated(room, *at, pdn_is_among(*at, "{}") ? 2 : 1);
	if (room->failed)
		return pdn_fail_errno(error, ENOMEM);

	struct pdn_error cause = {0};

	return pdn_edit_read(edit, value != NULL ? PDN_EDIT_SET : PDN_EDIT_DELETE,
			     pdn_buffer_text(room), false, &cause) ||
	       pdn_fail_as(error, cause.kind, "%s: %s", name, cause.message);
}
