#include "read/xml/end.h"

#include "read/xml/read.h"

static bool ends_with(struct pdn_text text, const char *string)
{
	return text.length >= strlen(string) &&
	       pdn_text_is(pdn_text_after(text, text.length - strlen(string)), string);
}

/* What closes the section that this markup opens, or null. */
static const char *section_close(struct pdn_text markup)
{
	if (pdn_text_is(markup, "<!--"))
		return "-->";
	if (pdn_text_is(markup, PDN_CDATA_OPEN))
		return PDN_CDATA_CLOSE;
	return pdn_text_is(markup, "<?") ? "?>" : NULL;
}

static bool closes_game(struct pdn_text tag)
{
	const bool is_end = tag.at[1] == '/';
	struct pdn_text name = pdn_text_after(tag, 1 + (size_t)is_end);

	name.length = strcspn(name.at, " \t\r\n/>");
	return (is_end || ends_with(tag, "/>")) && pdn_text_choice(name, "game|games") >= 0;
}

size_t pdn_xml_find_end(struct pdn_xml_end_search *search, struct pdn_text text)
{
	while (search->at < text.length) {
		const char c = text.at[search->at++];
		const struct pdn_text markup =
			pdn_text_span(text.at + search->markup, text.at + search->at);

		if (search->close != NULL) {
			if (c == '>' && ends_with(markup, search->close))
				search->close = NULL;
		} else if (c == '<') {
			search->markup = search->at - 1;
			search->in_tag = true;
			search->quote = '\0';
		} else if (!search->in_tag) {
			continue;
		} else if (search->quote != '\0') {
			if (c == search->quote)
				search->quote = '\0';
		} else if (c == '"' || c == '\'') {
			search->quote = c;
		} else if (c == '>' && closes_game(markup)) {
			return search->at;
		} else {
			search->close = section_close(markup);
			search->in_tag = c != '>' && search->close == NULL;
		}
	}
	return 0;
}
