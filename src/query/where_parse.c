/*
 * Compiles the text of --where to a tree of terms, by recursive descent with one token in hand:
 *
 *	query      = stage {"then" stage}
 *	stage      = chain ["for" number]
 *	chain      = negations joined by "and", and those joined by "or"
 *	negation   = {"not"} comparison
 *	comparison = sum [relation sum | "~" quoted]
 *	sum        = values or parenthesised chains, joined by "+" and "-"
 *
 * Parentheses may hold a value or a condition, so as_value and as_condition check each operand
 * once it has been read. The first failure ends the scan: every caller then sees TOKEN_END and
 * returns at once, and no later message replaces the first. So a term is never null, but after a
 * failure it may be unfinished.
 */
#include "query/where_tree.h"
#include "record/date.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { SHOWN_MAX = 60, WORD_MAX = 32, SQUARE_NUMBER_MAX = PDN_SQUARE_A1 - 1 };

enum token_kind {
	TOKEN_END, /* also after a mistake */
	TOKEN_WORD,
	TOKEN_NUMBER,
	TOKEN_QUOTED,
	TOKEN_SIGN,
};

struct parser {
	struct pdn_text query;
	enum token_kind kind;
	struct pdn_text token; /* as it is typed, with any quotes */
	unsigned depth;
	struct pdn_where *where;
	struct pdn_error *error;
	struct pdn_term spare; /* stands in for a term that found no memory */
};

/* Longer signs come first. A sign with advice is one from another language, and is refused. */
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

/* Fails, unless the parser has already, and ends the scan. cause->where counts from at. */
static void fail_with(struct parser *parser, const char *at, const struct pdn_error *cause)
{
	if (!pdn_failed(parser->error)) {
		pdn_fail_with(parser->error, cause);
		parser->error->where = (size_t)(at - parser->query.at) + cause->where;
	}
	parser->kind = TOKEN_END;
	parser->token = pdn_text_after(parser->query, parser->query.length);
}

PDN_PRINTF(3, 4)
static void fail_at(struct parser *parser, const char *at, const char *format, ...)
{
	struct pdn_error cause = {.kind = PDN_MALFORMED_INPUT};
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause.message, sizeof cause.message, format, arguments);
	va_end(arguments);
	fail_with(parser, at, &cause);
}

static void set_token(struct parser *parser, enum token_kind kind, const char *at, size_t length)
{
	parser->kind = kind;
	parser->token = (struct pdn_text){at, length};
}

static bool is_in_word(char c)
{
	return pdn_is_letter(c) || pdn_is_digit(c) || c == '_' || !pdn_is_ascii(c);
}

/* A number runs on through letters and dots, so that 32x23 and 1970.01.01 are refused whole. */
static void scan_word(struct parser *parser, struct pdn_text rest)
{
	const bool is_number = pdn_is_digit(rest.at[0]) || rest.at[0] == '.';
	size_t length = 0;

	while (length < rest.length && (is_in_word(rest.at[length]) ||
					(is_number && rest.at[length] == '.' &&
					 !pdn_text_starts(pdn_text_after(rest, length), ".."))))
		length++;
	set_token(parser, is_number ? TOKEN_NUMBER : TOKEN_WORD, rest.at, length);
}

/* There are no escapes, so that a backslash reaches a regular expression as it is typed. */
static void scan_quoted(struct parser *parser, struct pdn_text rest)
{
	const char *const close = memchr(rest.at + 1, rest.at[0], rest.length - 1);

	if (close == NULL)
		fail_at(parser, rest.at, "this quote is not closed");
	else
		set_token(parser, TOKEN_QUOTED, rest.at, (size_t)(close + 1 - rest.at));
}

static void scan_sign(struct parser *parser, struct pdn_text rest)
{
	size_t i = 0;

	while (i < PDN_COUNT(signs) && !pdn_text_starts(rest, signs[i].text))
		i++;
	if (i == PDN_COUNT(signs))
		fail_at(parser, rest.at, "this character has no meaning outside quotes");
	else if (signs[i].advice != NULL)
		fail_at(parser, rest.at, "write \"%s\" instead of \"%s\"", signs[i].advice,
			signs[i].text);
	else
		set_token(parser, TOKEN_SIGN, rest.at, strlen(signs[i].text));
}

/* U+2018 to U+201F, which a word processor puts in. */
static bool starts_with_curly_quote(struct pdn_text text)
{
	return pdn_text_starts(text, "\xE2\x80") && text.length > 2 && (text.at[2] & 0xF8) == 0x98;
}

static void next_token(struct parser *parser)
{
	const struct pdn_text rest = pdn_text_trim_start(
		pdn_text_span(pdn_text_end(parser->token), pdn_text_end(parser->query)));

	if (rest.length == 0)
		set_token(parser, TOKEN_END, rest.at, 0);
	else if (starts_with_curly_quote(rest))
		fail_at(parser, rest.at, "text needs straight quotes, ' or \"");
	else if (is_in_word(rest.at[0]) ||
		 (rest.at[0] == '.' && rest.length > 1 && pdn_is_digit(rest.at[1])))
		scan_word(parser, rest);
	else if (pdn_is_among(rest.at[0], "'\""))
		scan_quoted(parser, rest);
	else
		scan_sign(parser, rest);
}

/* Moves on if the token is this word or sign. */
static bool take(struct parser *parser, const char *token)
{
	if (!pdn_text_is(parser->token, token))
		return false;
	next_token(parser);
	return true;
}

static const char material_fields[] = "white_men|white_kings|black_men|black_kings|pieces|balance";

static struct pdn_term *new_term(struct parser *parser, enum pdn_term_kind kind, const char *at)
{
	parser->spare = (struct pdn_term){.kind = kind, .at = at};

	struct pdn_term *const term = pdn_term_add(parser->where, parser->spare);

	if (term != NULL)
		return term;
	pdn_fail_errno(parser->error, ENOMEM);
	fail_with(parser, at, parser->error);
	return &parser->spare;
}

static void read_constant(struct parser *parser, struct pdn_term *term)
{
	struct pdn_value *const value = &term->constant.value;
	const struct pdn_text token = parser->token;
	const bool quoted = parser->kind == TOKEN_QUOTED;

	value->kind = quoted ? PDN_VALUE_TEXT : PDN_VALUE_NUMBER;
	value->text = quoted ? (struct pdn_text){token.at + 1, token.length - 2} : token;
	term->constant.is_number = pdn_text_decimal(value->text, &value->number);
	if (!quoted && !term->constant.is_number)
		fail_at(parser, token.at,
			"this is not a number of at most %d digits; text and dates go in quotes",
			PDN_NUMBER_DIGITS);
	next_token(parser);
}

static void read_square(struct parser *parser, bool named[UINT8_MAX + 1])
{
	uint8_t square = 0;

	if (parser->kind == TOKEN_END ||
	    pdn_scan_square(parser->token, &square) != parser->token.length)
		fail_at(parser, parser->token.at, "expected a square, such as 32 or c3");
	named[square] = true;
	next_token(parser);
}

static void read_range(struct parser *parser, bool named[UINT8_MAX + 1])
{
	const struct pdn_text from = parser->token;
	uint64_t first = 0;
	uint64_t last = 0;

	read_square(parser, named);
	if (pdn_text_is(parser->token, "-"))
		fail_at(parser, parser->token.at, "a range is written as in 31..50");
	if (!take(parser, ".."))
		return;

	const struct pdn_text to = parser->token;

	read_square(parser, named);
	if (!pdn_text_number(from, UINT16_MAX, &first) || !pdn_text_number(to, UINT16_MAX, &last))
		fail_at(parser, from.at, "a range is of numbers; list other squares with commas");
	if (last < first)
		fail_at(parser, to.at, "the range ends before it starts");
	for (uint64_t number = first + 1; number < last && number <= SQUARE_NUMBER_MAX; number++)
		named[number] = true;
}

static void read_count(struct parser *parser, struct pdn_term *term, enum pdn_count_kind what)
{
	const struct pdn_text name = parser->token;
	bool named[UINT8_MAX + 1] = {false};
	char squares[UINT8_MAX + 1];
	size_t count = 0;

	next_token(parser);
	if (!take(parser, "("))
		fail_at(parser, name.at,
			"a count needs squares, as in %.*s(1..5); text needs "
			"quotes, as in '%.*s'; and a tag a capital",
			PDN_SHOW(name), PDN_SHOW(name));
	do
		read_range(parser, named);
	while (take(parser, ","));
	if (!take(parser, ")"))
		fail_at(parser, parser->token.at, "expected \",\" or \")\"");
	for (size_t square = 0; square < PDN_COUNT(named); square++)
		if (named[square])
			squares[count++] = (char)square;
	term->kind = PDN_TERM_COUNT;
	term->needs = PDN_NEEDS_VARIANT | PDN_NEEDS_REPLAY | PDN_NEEDS_PLY;
	term->count.what = what;
	term->count.squares =
		pdn_arena_copy(&parser->where->arena, (struct pdn_text){squares, count});
	parser->where->needs |= term->needs;
	term->needs |= PDN_NEEDS_EACH_PLY;
}

static void read_field(struct parser *parser, struct pdn_term *term, bool may_be_text)
{
	const struct pdn_text name = parser->token;
	const struct pdn_field *const field = &term->field;
	struct pdn_error cause = {0};

	if (!pdn_field_find(name, &term->field, &cause) && may_be_text)
		fail_at(parser, name.at, "%s (text goes in quotes: '%.*s')", cause.message,
			PDN_SHOW(pdn_text_clip(name, SHOWN_MAX)));
	else if (pdn_failed(&cause))
		fail_at(parser, name.at, "%s", cause.message);
	next_token(parser);
	if (pdn_text_is(parser->token, "("))
		fail_at(parser, name.at, "the counts are white, black, kings and empty");
	term->kind = PDN_TERM_FIELD;
	term->needs = field->needs;
	if (pdn_text_choice(name, material_fields) >= 0)
		parser->where->counts_material = true;
	else if (field->needs & PDN_NEEDS_PLY)
		term->needs |= PDN_NEEDS_EACH_PLY;
	if (field->is_tag &&
	    (field->tag.tag_id == PDN_TAG_WHITE || field->tag.tag_id == PDN_TAG_BLACK))
		term->needs = PDN_NEEDS_SIDES;
	parser->where->needs |= field->needs;
	PDN_PUSH(&parser->where->fields, field);
}

static struct pdn_term *read_value(struct parser *parser, bool may_be_text)
{
	struct pdn_term *const term = new_term(parser, PDN_TERM_CONSTANT, parser->token.at);
	const int counted = pdn_text_choice(parser->token, "white|black|kings|empty");

	if (parser->kind == TOKEN_NUMBER || parser->kind == TOKEN_QUOTED)
		read_constant(parser, term);
	else if (parser->kind != TOKEN_WORD ||
		 pdn_text_choice(parser->token, "not|and|or|for|then") >= 0)
		fail_at(parser, term->at, "expected a field, a number or text in quotes");
	else if (counted >= 0)
		read_count(parser, term, (enum pdn_count_kind)counted);
	else
		read_field(parser, term, may_be_text);
	return term;
}

static struct pdn_term *read_chain(struct parser *parser, enum pdn_term_kind kind);

/* For a token that cannot follow what has been read. */
static void refuse_token(struct parser *parser, const char *message)
{
	static const char *const words[] = {"not", "and", "or", "for", "then"};
	const struct pdn_text token = parser->token;

	for (size_t i = 0; i < PDN_COUNT(words); i++)
		if (pdn_text_is_like(token, words[i]) && !pdn_text_is(token, words[i]))
			message = "not, and, or, for and then are written in lower case";
	fail_at(parser, token.at, "%s", message);
}

static bool is_condition(const struct pdn_term *term)
{
	return term->kind >= PDN_TERM_COMPARE;
}

static struct pdn_term *as_condition(struct parser *parser, struct pdn_term *term)
{
	if (!is_condition(term))
		refuse_token(parser, "expected a comparison: ==, !=, <, <=, >, >= or ~");
	return term;
}

static struct pdn_term *as_value(struct parser *parser, struct pdn_term *term)
{
	if (is_condition(term))
		fail_at(parser, term->at, "expected a value, not a condition");
	return term;
}

static struct pdn_term *as_number(struct parser *parser, struct pdn_term *term)
{
	if (term->kind == PDN_TERM_CONSTANT && !term->constant.is_number)
		fail_at(parser, term->at, "only numbers can be added and subtracted");
	return as_value(parser, term);
}

static struct pdn_term *wrap(struct parser *parser, enum pdn_term_kind kind,
			     struct pdn_term *operand)
{
	struct pdn_term *const term = new_term(parser, kind, operand->at);

	term->operands = operand;
	term->needs = operand->needs;
	return term;
}

/* Adds an operand to the term, after last, and returns the operand. */
static struct pdn_term *append(struct pdn_term *term, struct pdn_term *last,
			       struct pdn_term *operand)
{
	last->next = operand;
	term->needs |= operand->needs;
	return operand;
}

/* Takes a "(" or a "not", unless that would nest too deep. */
static void descend(struct parser *parser)
{
	if (++parser->depth > PDN_WHERE_NESTING) {
		struct pdn_error cause = {0};

		pdn_fail_as(&cause, PDN_OVER_LIMIT, "the query is nested more than %d deep",
			    PDN_WHERE_NESTING);
		fail_with(parser, parser->token.at, &cause);
	}
	next_token(parser);
}

static struct pdn_term *read_group(struct parser *parser)
{
	const char *const open = parser->token.at;

	descend(parser);

	struct pdn_term *const term = read_chain(parser, PDN_TERM_OR);

	parser->depth--;
	if (parser->kind == TOKEN_END)
		fail_at(parser, open, "this parenthesis is not closed");
	else if (pdn_text_choice(parser->token, "for|then") >= 0)
		refuse_token(parser, "\"for\" and \"then\" cannot stand in parentheses");
	else if (!take(parser, ")"))
		refuse_token(parser, "expected an operator or \")\"");
	return term;
}

static struct pdn_term *negated(struct parser *parser, struct pdn_term *term)
{
	if (term->kind == PDN_TERM_CONSTANT) {
		term->constant.value.kind = PDN_VALUE_NUMBER;
		term->constant.value.number = -term->constant.value.number;
		term->constant.value.text.length = 0;
		return term;
	}
	term->subtracted = true;
	return wrap(parser, PDN_TERM_SUM, term);
}

static struct pdn_term *read_signed(struct parser *parser, bool may_be_text)
{
	const bool minus = take(parser, "-");
	const bool plus = !minus && take(parser, "+");
	struct pdn_term *const term = pdn_text_is(parser->token, "(")
					      ? read_group(parser)
					      : read_value(parser, may_be_text);

	if (minus)
		return negated(parser, as_number(parser, term));
	return plus ? as_number(parser, term) : term;
}

static bool at_addition(const struct parser *parser)
{
	return pdn_text_choice(parser->token, "+|-") >= 0;
}

/* Whether a sum is typed as a move or a result is, such as 32-28 or 1-0, with nothing around it. */
static bool lacks_quotes(const struct pdn_term *sum)
{
	const struct pdn_term *const first = sum->operands;
	const struct pdn_term *const second = first->next;

	return sum->needs == 0 && first->kind == PDN_TERM_CONSTANT && second != NULL &&
	       second->kind == PDN_TERM_CONSTANT && second->subtracted &&
	       first->at + first->constant.value.text.length + 1 == second->at;
}

static struct pdn_term *read_sum(struct parser *parser, bool may_be_text)
{
	struct pdn_term *last = read_signed(parser, may_be_text);

	if (!at_addition(parser))
		return last;

	struct pdn_term *const sum = wrap(parser, PDN_TERM_SUM, as_number(parser, last));

	while (at_addition(parser)) {
		const bool subtracted = pdn_text_is(parser->token, "-");

		next_token(parser);
		last = append(sum, last, as_number(parser, read_signed(parser, false)));
		last->subtracted = subtracted;
	}
	return sum;
}

static struct pdn_term *read_match(struct parser *parser, struct pdn_term *value)
{
	const struct pdn_text token = parser->token;
	struct pdn_term *const term = wrap(parser, PDN_TERM_MATCH, as_value(parser, value));
	struct pdn_error cause = {0};

	if (parser->kind != TOKEN_QUOTED)
		fail_at(parser, token.at, "expected a regular expression in quotes");
	else if (value->kind == PDN_TERM_SUM)
		fail_at(parser, value->at, "a sum is not text, and cannot be matched");
	else
		term->regex = pdn_where_regex(
			parser->where, (struct pdn_text){token.at + 1, token.length - 2}, &cause);
	if (pdn_failed(&cause))
		fail_with(parser, token.at + 1, &cause);
	next_token(parser);
	return term;
}

static bool is_date(const struct pdn_term *term)
{
	return term->kind == PDN_TERM_FIELD && term->field.is_tag &&
	       pdn_tag_is_date(&term->field.tag);
}

static bool has_dashes(const struct pdn_term *term)
{
	return is_date(term) || (term->kind == PDN_TERM_FIELD &&
				 pdn_text_choice(term->field.name, "move|legal|Result") >= 0);
}

/* Text that is no date, such as '????.??.??', can still be equal to a tag's. */
static void compare_dates(struct parser *parser, struct pdn_term *term)
{
	struct pdn_term *const period = term->operands->next;
	struct pdn_date date;

	if (period->kind != PDN_TERM_CONSTANT ||
	    (pdn_date_read(period->constant.value.text, &date) != PDN_DATE_IMPOSSIBLE &&
	     pdn_read_days(period->constant.value.text, &period->constant.days)))
		term->kind = PDN_TERM_COMPARE_DATES;
	else if (term->relation != PDN_EQUAL && term->relation != PDN_UNEQUAL)
		fail_at(parser, period->at, "expected a date, such as '1970' or '1970.12.31'");
}

/* Warns of a comparison such as winner == "White", with a value that the field never has. */
static void check_word(struct pdn_where *where, const struct pdn_term *left,
		       const struct pdn_term *right)
{
	if (left->kind != PDN_TERM_FIELD || right->kind != PDN_TERM_CONSTANT)
		return;

	const char *const words = left->field.words;
	const struct pdn_text text = right->constant.value.text;
	char bytes[WORD_MAX];
	struct pdn_buffer word = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_comparable(&word, text, where->regex_flags);
	if (words != NULL && pdn_text_choice(pdn_buffer_text(&word), words) < 0)
		pdn_fail(&where->warning, "%.*s is never '%.*s', but one of %s",
			 PDN_SHOW(left->field.name), PDN_SHOW(text), words);
}

static enum pdn_relation mirrored(enum pdn_relation relation)
{
	return (enum pdn_relation)((relation & PDN_EQUAL) |
				   (relation & PDN_LESS ? PDN_GREATER : 0) |
				   (relation & PDN_GREATER ? PDN_LESS : 0));
}

static struct pdn_term *compare(struct parser *parser, struct pdn_term *left,
				enum pdn_relation relation, struct pdn_term *right)
{
	if (pdn_failed(parser->error))
		return left;
	if (has_dashes(left) && right->kind == PDN_TERM_SUM && lacks_quotes(right))
		fail_at(parser, right->at,
			"a move, a result or a date goes in quotes; to subtract, put spaces "
			"around \"-\"");
	if (relation == PDN_EQUAL || relation == PDN_UNEQUAL)
		check_word(parser->where, left, right);

	const bool swaps = is_date(right) && !is_date(left);
	struct pdn_term *const term = wrap(parser, PDN_TERM_COMPARE, swaps ? right : left);

	append(term, term->operands, swaps ? left : right);
	term->at = left->at;
	term->compares_count = left->kind == PDN_TERM_COUNT && right->kind == PDN_TERM_CONSTANT;
	term->relation = swaps ? mirrored(relation) : relation;
	if (is_date(term->operands))
		compare_dates(parser, term);
	return term;
}

/* Zero if the token is no relation. The signs are in the order of enum pdn_relation. */
static enum pdn_relation relation_at(const struct parser *parser)
{
	return (enum pdn_relation)(pdn_text_choice(parser->token, "<|==|<=|>|!=|>=") + 1);
}

static struct pdn_term *read_comparison(struct parser *parser)
{
	struct pdn_term *term = read_sum(parser, false);
	const enum pdn_relation relation = relation_at(parser);

	if (take(parser, "~")) {
		term = read_match(parser, term);
	} else if (relation != 0) {
		as_value(parser, term);
		next_token(parser);
		term = compare(parser, term, relation, as_value(parser, read_sum(parser, true)));
	}
	if (relation_at(parser) != 0)
		refuse_token(parser, "join two comparisons with \"and\"");
	return term;
}

static struct pdn_term *read_negation(struct parser *parser)
{
	if (!pdn_text_is(parser->token, "not"))
		return read_comparison(parser);
	descend(parser);

	struct pdn_term *const operand = read_negation(parser);

	parser->depth--;
	return wrap(parser, PDN_TERM_NOT, as_condition(parser, operand));
}

static struct pdn_term *read_link(struct parser *parser, enum pdn_term_kind kind)
{
	return kind == PDN_TERM_OR ? read_chain(parser, PDN_TERM_AND) : read_negation(parser);
}

/* Conditions joined by "and", or by "or". Without either word it may be a value. */
static struct pdn_term *read_chain(struct parser *parser, enum pdn_term_kind kind)
{
	const char *const word = kind == PDN_TERM_OR ? "or" : "and";
	struct pdn_term *last = read_link(parser, kind);

	if (!pdn_text_is(parser->token, word))
		return last;

	struct pdn_term *const chain = wrap(parser, kind, as_condition(parser, last));

	while (take(parser, word))
		last = append(chain, last, as_condition(parser, read_link(parser, kind)));
	return chain;
}

static void read_stage(struct parser *parser)
{
	struct pdn_where_stage stage = {as_condition(parser, read_chain(parser, PDN_TERM_OR)), 1};
	uint64_t plies = 0;

	if (pdn_text_choice(parser->token, "for|then") >= 0)
		parser->where->needs |= PDN_NEEDS_VARIANT | PDN_NEEDS_REPLAY | PDN_NEEDS_PLY;
	if (take(parser, "for")) {
		if (!pdn_text_number(parser->token, UINT32_MAX, &plies) || plies == 0)
			fail_at(parser, parser->token.at, "expected a number of plies, from 1");
		stage.plies = (uint32_t)plies;
		next_token(parser);
		if (parser->kind != TOKEN_END && !pdn_text_is(parser->token, "then"))
			refuse_token(parser, "only \"then\" can follow \"for\" and its number");
	}
	PDN_PUSH(&parser->where->stages, stage);
}

static void read_query(struct parser *parser)
{
	next_token(parser);
	do
		read_stage(parser);
	while (take(parser, "then"));
	if (pdn_text_is(parser->token, ")"))
		refuse_token(parser, "this parenthesis closes nothing");
	else if (parser->kind != TOKEN_END)
		refuse_token(parser, "expected \"and\", \"or\", \"for\", \"then\" or the end");
}

struct pdn_where *pdn_where_compile(struct pdn_text text, unsigned regex_flags,
				    struct pdn_error *error)
{
	struct pdn_where *const where = pdn_where_new(regex_flags);
	struct parser parser = {
		.query = text, .token = {text.at, 0}, .where = where, .error = error};

	if (where != NULL)
		read_query(&parser);
	return pdn_where_finish(where, error);
}
