/* UTF-8: decoding, folding for comparison, and showing text safely on a terminal. */
#ifndef PDN_BASE_UTF8_H
#define PDN_BASE_UTF8_H

#include "base/buffer.h"

enum { PDN_REPLACEMENT = 0xFFFD };

/*
 * Decodes the first character of a text that is not empty, and returns its length. A byte
 * that starts no valid character gives PDN_REPLACEMENT and a length of one.
 */
size_t pdn_utf8_next(struct pdn_text text, uint32_t *character);

/* The length of the longest prefix that is ASCII, or valid UTF-8. */
size_t pdn_ascii_prefix(struct pdn_text text);
size_t pdn_utf8_prefix(struct pdn_text text);

void pdn_put_utf8(struct pdn_buffer *buffer, uint32_t character);

/* The columns that the text fills on a terminal. */
size_t pdn_utf8_width(struct pdn_text text);

/*
 * Appends the letters and digits of text in lower case and without accents, the same whether they
 * are composed or not. Each run of spaces and punctuation between them becomes one gap, or nothing
 * if gap is NUL. The result may be longer than the text.
 */
void pdn_put_folded(struct pdn_buffer *buffer, struct pdn_text text, char gap);

/* Appends text without the accents that folding drops, but with its case and all else as it is. */
void pdn_put_unaccented(struct pdn_buffer *buffer, struct pdn_text text);

/*
 * Appends text with each control character, other than those in kept, and each character that
 * sets the direction of writing, spelled as an escape.
 */
void pdn_put_printable(struct pdn_buffer *buffer, struct pdn_text text, const char *kept);

/*
 * Takes the first character of a text as it may be shown in a browser or a picture. White space
 * becomes a blank. Other controls, and characters that reverse the text after them, become U+FFFD.
 */
uint32_t pdn_take_showable(struct pdn_text *rest);

/* Appends a character of XML, SVG or HTML. Escapes &, < and >, and with in_quotes both quotes. */
void pdn_put_markup_character(struct pdn_buffer *buffer, uint32_t c, bool in_quotes);

/* Appends any bytes through pdn_take_showable and pdn_put_markup_character. */
void pdn_put_markup(struct pdn_buffer *buffer, struct pdn_text text, bool in_quotes);

static inline bool pdn_is_control(uint32_t character)
{
	return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

/* Unicode's Bidi_Control: the marks, embeddings, overrides and isolates. */
static inline bool pdn_sets_direction(uint32_t c)
{
	return c == 0x61C || c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
	       (c >= 0x2066 && c <= 0x2069);
}

#endif
