#include "read/pdn/embedded.h"

#include "read/json/shape.h"
#include "read/ludii/line.h"

enum { MARKUP_MAX = 1024 };

/* What follows the markup that starts the text, and any white space. Empty if it has no end. */
static struct pdn_text after_markup(struct pdn_text text)
{
	const char *const end =
		memchr(text.at, '>', text.length < MARKUP_MAX ? text.length : MARKUP_MAX);

	text = pdn_text_after(text, end != NULL ? (size_t)(end + 1 - text.at) : text.length);
	while (text.length > 0 && pdn_is_space(text.at[0]))
		text = pdn_text_after(text, 1);
	return text;
}

/* One piece of markup may be a mention. A document goes on with another. */
static bool starts_document(struct pdn_text text)
{
	static const char *const contents[] = {"<tag ", "<move ",     "<comment", "<setup", "<gap",
					       "<nag ", "<variation", "</game",	  "<!--",   "<?"};

	if (pdn_text_starts(text, "<?xml"))
		return pdn_text_starts(after_markup(text), "<");
	if (pdn_text_starts(text, "<games"))
		text = after_markup(text);
	if (!pdn_text_starts(text, "<game"))
		return false;
	text = after_markup(text);
	for (size_t i = 0; i < PDN_COUNT(contents); i++)
		if (pdn_text_starts(text, contents[i]))
			return true;
	return false;
}

/* The length of a tag's value with its opening quote; or 1 if its line does not close it. */
static size_t value_length(struct pdn_text text)
{
	for (size_t i = 1; i < text.length && !pdn_is_newline(text.at[i]); i++) {
		if (text.at[i] == '"')
			return i + 1;
		i += text.at[i] == '\\';
	}
	return 1;
}

static size_t find_outside_comments(struct pdn_text text, bool open_ended)
{
	const char *const last_brace = pdn_text_last(text, '}');
	bool in_tag = false;
	bool in_line_comment = false;

	for (size_t at = 0; at < text.length; at++) {
		const struct pdn_text rest = pdn_text_after(text, at);
		const char c = rest.at[0];

		if ((c == '<' && starts_document(rest)) ||
		    (!in_line_comment && pdn_ludii_starts(rest)) ||
		    (!in_line_comment && (c == '{' || c == '[') && pdn_json_starts_games(rest)))
			return at;
		if (pdn_is_newline(c))
			in_tag = in_line_comment = false;
		else if (in_line_comment || c == '%' || c == ';')
			in_line_comment = true;
		else if (c == '[' || c == ']')
			in_tag = c == '[';
		else if (c == '"' && in_tag)
			at += value_length(rest) - 1;
		else if (c == '{' && last_brace != NULL && last_brace > rest.at)
			at = (size_t)((const char *)memchr(rest.at, '}', rest.length) - text.at);
		else if (c == '{' && open_ended)
			break;
	}
	return text.length;
}

size_t pdn_find_embedded(struct pdn_text text, bool open_ended)
{
	const char *const end = pdn_text_end(text);

	for (const char *at = text.at; (at = memchr(at, '<', (size_t)(end - at))) != NULL; at++)
		if (starts_document(pdn_text_span(at, end)))
			return find_outside_comments(text, open_ended);
	for (const char *at = text.at; (at = memchr(at, '{', (size_t)(end - at))) != NULL; at++)
		if (at + 1 < end && (unsigned char)at[1] <= '"' &&
		    pdn_json_starts_games(pdn_text_span(at, end)))
			return find_outside_comments(text, open_ended);
	for (const char *at = text.at; (at = memchr(at, '=', (size_t)(end - at))) != NULL; at++)
		if ((size_t)(at + 1 - text.at) >= strlen(PDN_LUDII_GAME_KEY) &&
		    pdn_ludii_starts(pdn_text_span(at + 1 - strlen(PDN_LUDII_GAME_KEY), end)))
			return find_outside_comments(text, open_ended);
	return text.length;
}
