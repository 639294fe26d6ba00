#include "query/where_token.h"

#include <stdarg.h>
#include <stdio.h>

/* Longer signs come first. Those with advice are what other languages write. */
static const struct {
	const char *text;
	const char *advice;
} signs[] = {
	{"===", "=="}, {"!==", "!="}, {"&&", "and"}, {"||", "or"}, {"<>", "!="},
	{"=<", "<="},  {"=>", ">="},  {"=~", "~"},   {"~=", "~"},  {"!~", "not FIELD ~ 'TEXT'"},
	{"==", NULL},  {"!=", NULL},  {"<=", NULL},  {">=", NULL}, {"..", NULL},
	{"=", "=="},   {"&", "and"},  {"|", "or"},   {"!", "not"}, {"<", NULL},
	{">", NULL},   {"~", NULL},   {"+", NULL},   {"-", NULL},  {"(", NULL},
	{")", NULL},   {",", NULL},
};

bool pdn_query_fail_with(struct pdn_query_scanner *scanner, const char *at,
			 const struct pdn_error *cause)
{
	if (!pdn_failed(scanner->error)) {
		pdn_fail_with(scanner->error, cause);
		scanner->error->where = (size_t)(at - scanner->query.at) + cause->where;
	}
	scanner->kind = PDN_QUERY_END;
	scanner->token = pdn_text_after(scanner->query, scanner->query.length);
	return false;
}

bool pdn_query_fail(struct pdn_query_scanner *scanner, const char *at, const char *format, ...)
{
	struct pdn_error cause = {.kind = PDN_MALFORMED_INPUT};
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause.message, sizeof cause.message, format, arguments);
	va_end(arguments);
	return pdn_query_fail_with(scanner, at, &cause);
}

static void set_token(struct pdn_query_scanner *scanner, enum pdn_query_token_kind kind,
		      const char *at, size_t length)
{
	scanner->kind = kind;
	scanner->token = (struct pdn_text){at, length};
}

static bool is_in_word(char c)
{
	return pdn_is_letter(c) || pdn_is_digit(c) || c == '_' || !pdn_is_ascii(c);
}

/* A number takes in what clings to it, so that 32x23 and 1970.01.01 are refused whole. */
static void scan_word(struct pdn_query_scanner *scanner, struct pdn_text rest)
{
	const bool is_number = pdn_is_digit(rest.at[0]) || rest.at[0] == '.';
	size_t length = 0;

	while (length < rest.length && (is_in_word(rest.at[length]) ||
					(is_number && rest.at[length] == '.' &&
					 !pdn_text_starts(pdn_text_after(rest, length), ".."))))
		length++;
	set_token(scanner, is_number ? PDN_QUERY_NUMBER : PDN_QUERY_WORD, rest.at, length);
}

/* There are no escapes, so that a backslash reaches a regular expression as it is typed. */
static void scan_quoted(struct pdn_query_scanner *scanner, struct pdn_text rest)
{
	const char *const close = memchr(rest.at + 1, rest.at[0], rest.length - 1);

	if (close == NULL)
		pdn_query_fail(scanner, rest.at, "this quote is not closed");
	else
		set_token(scanner, PDN_QUERY_QUOTED, rest.at, (size_t)(close + 1 - rest.at));
}

static void scan_sign(struct pdn_query_scanner *scanner, struct pdn_text rest)
{
	size_t i = 0;

	while (i < PDN_COUNT(signs) && !pdn_text_starts(rest, signs[i].text))
		i++;
	if (i == PDN_COUNT(signs))
		pdn_query_fail(scanner, rest.at, "this character has no meaning outside quotes");
	else if (signs[i].advice != NULL)
		pdn_query_fail(scanner, rest.at, "write \"%s\" instead of \"%s\"", signs[i].advice,
			       signs[i].text);
	else
		set_token(scanner, PDN_QUERY_SIGN, rest.at, strlen(signs[i].text));
}

/* U+2018 to U+201F, which a word processor puts in. */
static bool starts_with_curly_quote(struct pdn_text text)
{
	return pdn_text_starts(text, "\xE2\x80") && text.length > 2 && (text.at[2] & 0xF8) == 0x98;
}

void pdn_query_scan(struct pdn_query_scanner *scanner)
{
	struct pdn_text rest =
		pdn_text_span(pdn_text_end(scanner->token), pdn_text_end(scanner->query));

	while (rest.length > 0 && pdn_is_space(rest.at[0]))
		rest = pdn_text_after(rest, 1);
	if (rest.length == 0)
		set_token(scanner, PDN_QUERY_END, rest.at, 0);
	else if (starts_with_curly_quote(rest))
		pdn_query_fail(scanner, rest.at, "text needs straight quotes, ' or \"");
	else if (is_in_word(rest.at[0]) ||
		 (rest.at[0] == '.' && rest.length > 1 && pdn_is_digit(rest.at[1])))
		scan_word(scanner, rest);
	else if (pdn_is_among(rest.at[0], "'\""))
		scan_quoted(scanner, rest);
	else
		scan_sign(scanner, rest);
}

bool pdn_query_take(struct pdn_query_scanner *scanner, const char *token)
{
	if (!pdn_text_is(scanner->token, token))
		return false;
	pdn_query_scan(scanner);
	return true;
}
