/* Appends JSON straight to a buffer. A tree of Jansson would cost an allocation for each value. */
#include "write/json.h"

#include "base/utf8.h"

static void put_special(struct pdn_buffer *out, uint32_t c)
{
	if (c == '"' || c == '\\')
		pdn_putf(out, "\\%c", (char)c);
	else if (c == '\n')
		pdn_put_string(out, "\\n");
	else if (pdn_is_control(c) || c == 0x2028 || c == 0x2029 || pdn_sets_direction(c))
		pdn_putf(out, "\\u%04x", c);
	else
		pdn_put_utf8(out, c);
}

void pdn_put_json_text(struct pdn_buffer *out, struct pdn_text text)
{
	pdn_put_char(out, '"');
	while (text.length > 0) {
		size_t plain = 0;
		uint32_t c;

		while (plain < text.length && (unsigned char)(text.at[plain] - ' ') < 0x5F &&
		       text.at[plain] != '"' && text.at[plain] != '\\')
			plain++;
		pdn_put(out, text.at, plain);
		text = pdn_text_after(text, plain);
		if (text.length > 0) {
			text = pdn_text_after(text, pdn_utf8_next(text, &c));
			put_special(out, c);
		}
	}
	pdn_put_char(out, '"');
}

void pdn_put_json_comma(struct pdn_buffer *out)
{
	if (out->length > 0 && out->data[out->length - 1] != '{' &&
	    out->data[out->length - 1] != '[')
		pdn_put_char(out, ',');
}

void pdn_put_json_key(struct pdn_buffer *out, const char *key)
{
	pdn_put_json_comma(out);
	pdn_put_char(out, '"');
	pdn_put_string(out, key);
	pdn_put_string(out, "\":");
}

void pdn_put_json_member(struct pdn_buffer *out, const char *key, struct pdn_text text)
{
	pdn_put_json_key(out, key);
	pdn_put_json_text(out, text);
}

void pdn_put_json_string(struct pdn_buffer *out, const char *key, const char *string)
{
	pdn_put_json_key(out, key);
	if (string != NULL)
		pdn_put_json_text(out, pdn_text_of(string));
	else
		pdn_put_string(out, "null");
}

void pdn_put_json_number(struct pdn_buffer *out, const char *key, uint64_t number)
{
	pdn_put_json_key(out, key);
	pdn_put_number(out, number);
}

void pdn_put_json_flag(struct pdn_buffer *out, const char *key, bool flag)
{
	pdn_put_json_key(out, key);
	pdn_put_string(out, flag ? "true" : "false");
}
