#include "read/json/end.h"

/* Only a game has this key, so it mends the count of braces after a game that was cut short. */
static bool ends_with_game_key(struct pdn_text text)
{
	static const char key[] = "\"tags\":";

	return text.length >= strlen(key) &&
	       pdn_text_is(pdn_text_after(text, text.length - strlen(key)), key);
}

size_t pdn_json_find_end(struct pdn_json_end_search *search, struct pdn_text text)
{
	while (search->at < text.length) {
		const char c = text.at[search->at++];

		if (search->quoted) {
			/* No string holds a line end: the game is damaged, and ends with its line.
			 */
			if (c == '\n')
				return search->at;
			search->quoted = search->escaped || c != '"';
			search->escaped = !search->escaped && c == '\\';
		} else if (c == '"') {
			search->quoted = true;
		} else if (c == '{') {
			search->depth++;
		} else if (c == '}' && search->depth-- <= 1) {
			return search->at;
		} else if (c == ':' && ends_with_game_key((struct pdn_text){text.at, search->at})) {
			search->depth = 1;
		}
	}
	return 0;
}
