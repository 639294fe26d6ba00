/*
 * Tells JSON from PDN, without parsing, since the JSON may be damaged. Both {"tags": [...]} and the
 * comment {"A fine game"} start with a brace and a quote. The sure sign of JSON is a key "tags" or
 * "moves" with a list of objects. Any other object counts only if no PDN follows it.
 */
#include "read/json/json.h"

enum { KEY_MAX = 16, NESTED_MAX = 8 };

/* Passes the sign, and the space after it, if the text starts with it. */
static bool take(struct pdn_text *text, char sign)
{
	if (text->length == 0 || text->at[0] != sign)
		return false;
	*text = pdn_text_trim_start(pdn_text_after(*text, 1));
	return true;
}

/* Passes one of the keys, with its colon. Any of its letters may be written as an escape. */
static bool take_key(struct pdn_text *text, const char *keys)
{
	if (!pdn_text_starts(*text, "\""))
		return false;

	struct pdn_text rest = pdn_text_after(*text, 1);
	char key[KEY_MAX];
	size_t length = 0;

	for (; length < KEY_MAX && rest.length > 0 && rest.at[0] != '"'; length++) {
		uint32_t c;
		const bool escaped = rest.at[0] == '\\' && pdn_scan_escape(rest, &c) && c < 0x80;

		key[length] = (char)(escaped ? (char)c : rest.at[0]);
		rest = pdn_text_after(rest, escaped ? PDN_ESCAPE_LENGTH : 1);
	}
	if (!take(&rest, '"') || pdn_text_choice((struct pdn_text){key, length}, keys) < 0)
		return false;
	*text = rest;
	return take(text, ':');
}

bool pdn_json_opens_with(struct pdn_text text, const char *keys)
{
	return take(&text, '{') && take_key(&text, keys);
}

static bool starts_object(struct pdn_text text)
{
	return take(&text, '{') && take(&text, '"');
}

static bool starts_list_of_items(struct pdn_text text)
{
	return take_key(&text, "tags|moves") && take(&text, '[') &&
	       (starts_object(text) || (take(&text, ']') && take(&text, ',')));
}

/* Quotes are not paired, so that a game is known even if it has lost one. */
bool pdn_json_starts_games(struct pdn_text text)
{
	unsigned depth = 0;

	take(&text, '[');
	if (!starts_object(text))
		return false;
	for (size_t i = 0; i < text.length && i < PDN_JSON_SHOWS && depth < NESTED_MAX; i++) {
		depth += text.at[i] == '{';
		if (text.at[i] == '}' && --depth == 0)
			break;
		if (starts_list_of_items(pdn_text_after(text, i)))
			return true;
	}
	return false;
}

/* Whether an object has keys, and ends the text, has another behind it, or is too long to tell. */
static bool stands_alone(struct pdn_text text)
{
	size_t depth = 0;
	bool quoted = false;
	bool has_key = false;

	for (size_t i = 0; i < text.length; i++) {
		const char c = text.at[i];

		if (c == '"') {
			quoted = !quoted;
		} else if (quoted) {
			if (pdn_is_newline(c))
				return false;
			i += c == '\\';
		} else if (c == ':') {
			has_key |= text.at[i - 1] == '"';
		} else if (c == '{') {
			depth++;
		} else if (c == '}' && --depth == 0) {
			text = pdn_text_trim_start(pdn_text_after(text, i + 1));
			return has_key && (text.length == 0 || starts_object(text));
		}
	}
	return has_key && text.length > PDN_JSON_SHOWS;
}

bool pdn_json_starts(struct pdn_text text)
{
	if (take(&text, '['))
		return starts_object(text) || (take(&text, ']') && text.length == 0);
	return pdn_json_starts_games(text) || (starts_object(text) && stands_alone(text));
}
