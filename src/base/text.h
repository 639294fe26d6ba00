/* Borrowed runs of bytes, and the ASCII tests that must not depend on the locale. */
#ifndef PDN_BASE_TEXT_H
#define PDN_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PDN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PDN_PRINTF(string, first) __attribute__((format(printf, string, first)))
/* The two arguments of a "%.*s". */
#define PDN_SHOW(text) (int)(text).length, (text).at

/* Owns nothing, is not terminated, and may hold any byte. */
struct pdn_text {
	const char *at;
	size_t length;
};

static inline struct pdn_text pdn_text_of(const char *string)
{
	return (struct pdn_text){string, strlen(string)};
}

/* The bytes of any object, as for a key or a file. */
static inline struct pdn_text pdn_bytes_of(const void *at, size_t size)
{
	return (struct pdn_text){at, size};
}

static inline struct pdn_text pdn_text_span(const char *from, const char *to)
{
	return (struct pdn_text){from, (size_t)(to - from)};
}

static inline const char *pdn_text_end(struct pdn_text text)
{
	return text.at + text.length;
}

static inline struct pdn_text pdn_text_after(struct pdn_text text, size_t count)
{
	return (struct pdn_text){text.at + count, text.length - count};
}

static inline bool pdn_text_equal(struct pdn_text a, struct pdn_text b)
{
	return a.length == b.length && (a.length == 0 || memcmp(a.at, b.at, a.length) == 0);
}

static inline bool pdn_text_is(struct pdn_text text, const char *string)
{
	return pdn_text_equal(text, pdn_text_of(string));
}

static inline bool pdn_text_starts(struct pdn_text text, const char *prefix)
{
	return text.length >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

static inline bool pdn_text_has(struct pdn_text text, char c)
{
	return text.length > 0 && memchr(text.at, c, text.length) != NULL;
}

static inline bool pdn_is_digit(char c)
{
	return (unsigned char)(c - '0') < 10;
}

static inline bool pdn_is_upper(char c)
{
	return (unsigned char)(c - 'A') < 26;
}

static inline bool pdn_is_letter(char c)
{
	return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline bool pdn_is_newline(char c)
{
	return c == '\n' || c == '\r';
}

static inline bool pdn_is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool pdn_is_space(char c)
{
	return pdn_is_blank(c) || pdn_is_newline(c);
}

static inline bool pdn_is_ascii(char c)
{
	return (unsigned char)c < 0x80;
}

/* Whether c is one of the characters of set. NUL never is. */
static inline bool pdn_is_among(char c, const char *set)
{
	while (*set != '\0' && *set != c)
		set++;
	return *set != '\0';
}

static inline char pdn_lower(char c)
{
	return (char)(pdn_is_upper(c) ? c | 0x20 : c);
}

static inline char pdn_upper(char c)
{
	return (char)(pdn_is_letter(c) ? c & ~0x20 : c);
}

static inline struct pdn_text pdn_text_trim_start(struct pdn_text text)
{
	while (text.length > 0 && pdn_is_space(text.at[0]))
		text = pdn_text_after(text, 1);
	return text;
}

/* The last c in text, or null. */
const char *pdn_text_last(struct pdn_text text, char c);

struct pdn_text pdn_text_trim(struct pdn_text text);
size_t pdn_text_count(struct pdn_text text, char c);

/* At most limit bytes, cut between UTF-8 characters. */
struct pdn_text pdn_text_clip(struct pdn_text text, size_t limit);

/* Equality that ignores ASCII letter case. */
bool pdn_text_is_like(struct pdn_text text, const char *string);
bool pdn_text_alike(struct pdn_text a, struct pdn_text b);
bool pdn_text_ends_like(struct pdn_text text, const char *suffix);

/* Orders by bytes, as memcmp does, a prefix first. */
int pdn_text_compare(struct pdn_text a, struct pdn_text b);

/* Returns what stands before the first separator, and leaves what follows it in *rest. */
struct pdn_text pdn_text_cut(struct pdn_text *rest, char separator);

/*
 * Takes the next item of a comma-separated list from *rest, and trims it. False after the last.
 * Empty items count, so that a caller can refuse them: "" has one item and "a," has two.
 */
bool pdn_text_item(struct pdn_text *rest, struct pdn_text *item);

/* Takes the next blank-separated word from *rest; it is empty when there is none. */
struct pdn_text pdn_text_word(struct pdn_text *rest);

/* Reads a text that is nothing but a decimal number, of at most limit. */
bool pdn_text_number(struct pdn_text text, uint64_t limit, uint64_t *number);

/* A double holds any number of this many digits exactly enough to tell it from the next. */
enum { PDN_NUMBER_DIGITS = 15 };

/* Reads a text that is nothing but so many digits, perhaps with a sign and a decimal point. */
bool pdn_text_decimal(struct pdn_text text, double *number);

/* The position of text among the '|'-separated choices, or -1. */
int pdn_text_choice(struct pdn_text text, const char *choices);
struct pdn_text pdn_choice_text(const char *choices, unsigned index);

/* The edit distance between the first 64 bytes of each text. Swapping neighbours is one edit. */
unsigned pdn_text_distance(struct pdn_text a, struct pdn_text b);

#endif
