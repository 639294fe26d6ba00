/* What every page needs: its head, and a record's text in each place where that can stand. */
#include "write/html/html.h"

/* A browser may break a line at a hyphen or an ellipsis. */
static bool could_break(struct pdn_text word)
{
	for (size_t i = 1; i + 1 < word.length; i++)
		if (pdn_is_digit(word.at[i - 1]) &&
		    (word.at[i] == '-' || pdn_text_starts(pdn_text_after(word, i), "\u2026")))
			return true;
	return false;
}

void pdn_put_html_prose(struct pdn_buffer *out, struct pdn_text text)
{
	const char *plain = text.at;

	for (struct pdn_text rest = text; rest.length > 0;) {
		const struct pdn_text word = pdn_text_word(&rest);

		if (!could_break(word))
			continue;
		pdn_put_html_text(out, pdn_text_span(plain, word.at));
		pdn_put_string(out, "<span class=\"whole\">");
		pdn_put_html_text(out, word);
		pdn_put_string(out, "</span>");
		plain = pdn_text_end(word);
	}
	pdn_put_html_text(out, pdn_text_span(plain, pdn_text_end(text)));
}

void pdn_put_html_json(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_char(out, '"');
	while (text.length > 0) {
		const uint32_t c = pdn_take_showable(&text);

		if (c < 0x80 && pdn_is_among((char)c, "\"'\\<>&"))
			pdn_putf(out, "\\u%04x", c);
		else
			pdn_put_utf8(out, c);
	}
	pdn_put_char(out, '"');
}

static void put_asset(struct pdn_buffer *out, const char *element, const struct pdn_asset *asset)
{
	pdn_putf(out, "<%s>", element);
	for (const char *const *line = asset->lines; *line != NULL; line++)
		pdn_put_string(out, *line);
	pdn_putf(out, "</%s>\n", element);
}

void pdn_put_html_head(struct pdn_buffer *out, struct pdn_text title, const struct pdn_asset *style,
		       const struct pdn_asset *script)
{
	pdn_put_string(
		out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		     "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ");
	if (script != NULL)
		pdn_putf(out, "script-src 'sha256-%s'; ", script->sha256);
	/* Without an icon of its own, a browser would ask the server for one. */
	pdn_putf(out,
		 "style-src 'sha256-%s'; img-src data:; base-uri 'none'; form-action 'none'\">\n"
		 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		 "<link rel=\"icon\" href=\"data:,\">\n<title>",
		 style->sha256);
	pdn_put_html_text(out, title);
	pdn_put_string(out, "</title>\n");
	put_asset(out, "style", style);
	if (script != NULL)
		put_asset(out, "script", script);
	pdn_put_string(out, "</head>\n<body>\n");
}
