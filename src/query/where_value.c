#include "query/where_value.h"

#include <errno.h>

enum { SHOWN_MAX = 60, NUMBER_MAX = PDN_SQUARE_A1 - 1 };

static const char material_fields[] = "white_men|white_kings|black_men|black_kings|pieces|balance";

struct pdn_term *pdn_term_new(struct pdn_where_parser *parser, enum pdn_term_kind kind,
			      const char *at)
{
	struct pdn_term *const term = pdn_arena_alloc(&parser->where->arena, sizeof *term);

	if (term == NULL)
		pdn_fail_errno(parser->scanner.error, ENOMEM);
	else
		*term = (struct pdn_term){
			.kind = kind, .index = parser->where->term_count++, .at = at};
	return term;
}

static bool read_constant(struct pdn_query_scanner *scanner, struct pdn_term *term)
{
	struct pdn_value *const value = &term->constant.value;
	const struct pdn_text token = scanner->token;
	const bool quoted = scanner->kind == PDN_QUERY_QUOTED;

	value->kind = quoted ? PDN_VALUE_TEXT : PDN_VALUE_NUMBER;
	value->text = quoted ? (struct pdn_text){token.at + 1, token.length - 2} : token;
	term->constant.is_number = pdn_read_decimal(value->text, &value->number);
	if (!quoted && !term->constant.is_number)
		return pdn_query_fail(
			scanner, token.at,
			"this is not a number of at most %d digits; text and dates go in quotes",
			PDN_NUMBER_DIGITS);
	pdn_query_scan(scanner);
	return true;
}

static bool read_square(struct pdn_query_scanner *scanner, uint8_t *square)
{
	if (scanner->kind == PDN_QUERY_END ||
	    pdn_scan_square(scanner->token, square) != scanner->token.length)
		return pdn_query_fail(scanner, scanner->token.at,
				      "expected a square, such as 32 or c3");
	pdn_query_scan(scanner);
	return true;
}

static bool read_range(struct pdn_query_scanner *scanner, bool named[UINT8_MAX + 1])
{
	const struct pdn_text from = scanner->token;
	uint8_t square = 0;
	uint64_t first;
	uint64_t last;

	if (!read_square(scanner, &square))
		return false;
	named[square] = true;
	if (pdn_text_is(scanner->token, "-"))
		return pdn_query_fail(scanner, scanner->token.at,
				      "a range is written as in 31..50");
	if (!pdn_query_take(scanner, ".."))
		return true;

	const struct pdn_text to = scanner->token;

	if (!read_square(scanner, &square))
		return false;
	named[square] = true;
	if (!pdn_text_number(from, UINT16_MAX, &first) || !pdn_text_number(to, UINT16_MAX, &last))
		return pdn_query_fail(scanner, from.at,
				      "a range is of numbers; list other squares with commas");
	if (last < first)
		return pdn_query_fail(scanner, to.at, "the range ends before it starts");
	for (uint64_t number = first + 1; number < last && number <= NUMBER_MAX; number++)
		named[number] = true;
	return true;
}

static bool read_count(struct pdn_where_parser *parser, struct pdn_term *term,
		       enum pdn_counted what)
{
	struct pdn_query_scanner *const scanner = &parser->scanner;
	const struct pdn_text name = scanner->token;
	bool named[UINT8_MAX + 1] = {false};
	char squares[UINT8_MAX + 1];
	size_t count = 0;

	pdn_query_scan(scanner);
	if (!pdn_query_take(scanner, "("))
		return pdn_query_fail(scanner, name.at,
				      "a count needs squares, as in %.*s(1..5); text needs "
				      "quotes, as in '%.*s'; and a tag a capital",
				      PDN_SHOW(name), PDN_SHOW(name));
	do {
		if (!read_range(scanner, named))
			return false;
	} while (pdn_query_take(scanner, ","));
	if (!pdn_query_take(scanner, ")"))
		return pdn_query_fail(scanner, scanner->token.at, "expected \",\" or \")\"");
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
	return true;
}

static bool read_field(struct pdn_where_parser *parser, struct pdn_term *term, bool may_be_text)
{
	struct pdn_query_scanner *const scanner = &parser->scanner;
	const struct pdn_text name = scanner->token;
	const struct pdn_field *const field = &term->field;
	struct pdn_error cause = {0};

	if (!pdn_field_find(name, &term->field, &cause))
		return may_be_text
			       ? pdn_query_fail(scanner, name.at,
						"%s (text goes in quotes: '%.*s')", cause.message,
						PDN_SHOW(pdn_text_clip(name, SHOWN_MAX)))
			       : pdn_query_fail(scanner, name.at, "%s", cause.message);
	pdn_query_scan(scanner);
	if (pdn_text_is(scanner->token, "("))
		return pdn_query_fail(scanner, name.at,
				      "the counts are white, black, kings and empty");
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
	pdn_put(&parser->where->fields, &field, sizeof(const struct pdn_field *));
	return true;
}

struct pdn_term *pdn_term_read_value(struct pdn_where_parser *parser, bool may_be_text)
{
	struct pdn_query_scanner *const scanner = &parser->scanner;
	struct pdn_term *const term = pdn_term_new(parser, PDN_TERM_CONSTANT, scanner->token.at);
	const int counted = pdn_text_choice(scanner->token, "white|black|kings|empty");
	bool read;

	if (term == NULL)
		return NULL;
	if (scanner->kind == PDN_QUERY_NUMBER || scanner->kind == PDN_QUERY_QUOTED)
		read = read_constant(scanner, term);
	else if (scanner->kind != PDN_QUERY_WORD ||
		 pdn_text_choice(scanner->token, "not|and|or|for|then") >= 0)
		read = pdn_query_fail(scanner, term->at,
				      "expected a field, a number or text in quotes");
	else if (counted >= 0)
		read = read_count(parser, term, (enum pdn_counted)counted);
	else
		read = read_field(parser, term, may_be_text);
	return read ? term : NULL;
}
