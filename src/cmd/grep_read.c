/* Reads the arguments of pdn-grep's conditions, and points at any mistake. */
#include "cmd/grep_condition.h"
#include "record/date.h"

struct argument {
	const struct cli_tool *tool;
	const char *option;
	const char *whole;
};

_Noreturn static void refuse(const struct argument *argument, const char *at, const char *why)
{
	cli_fatal_at(argument->tool, argument->option, argument->whole,
		     (size_t)(at - argument->whole), why);
}

static uint64_t read_number(const struct argument *argument, struct pdn_text text)
{
	uint64_t number;

	if (!pdn_text_number(text, UINT64_MAX / 16, &number)) {
		const size_t digits = strspn(text.at, "0123456789");

		refuse(argument, text.at + (digits < text.length ? digits : 0),
		       "expected a number");
	}
	return number;
}

static uint64_t read_date(const struct argument *argument, struct pdn_text text, bool last)
{
	struct pdn_date date;
	const enum pdn_date_status reading = pdn_date_read(text, &date);

	if (reading == PDN_DATE_IMPOSSIBLE)
		refuse(argument, text.at, "there is no such day");
	if (reading != PDN_DATE_EXACT || date.year == 0)
		refuse(argument, text.at, "expected a date such as 1981, 1981.06 or 1981.06.30");
	return last ? pdn_date_last(date) : pdn_date_first(date);
}

/* One value, or two with a separator between them, of which either may be left out. */
static struct pdn_span read_span(const struct argument *argument, struct pdn_text text, bool dates)
{
	const char *separator = memmem(text.at, text.length, "..", 2);
	const size_t width = separator != NULL ? 2 : 1;

	if (separator == NULL && !dates && text.length > 1)
		separator = memchr(text.at + 1, '-', text.length - 1);

	const struct pdn_text from = separator != NULL ? pdn_text_span(text.at, separator) : text;
	const struct pdn_text to =
		separator != NULL ? pdn_text_span(separator + width, pdn_text_end(text)) : text;
	struct pdn_span span = {0, UINT64_MAX};

	if (from.length > 0 || to.length == 0)
		span.least = dates ? read_date(argument, from, false) : read_number(argument, from);
	if (to.length > 0)
		span.most = dates ? read_date(argument, to, true) : read_number(argument, to);
	if (span.most < span.least)
		refuse(argument, to.at, "the range ends before it starts");
	return span;
}

static void read_spans(struct pdn_condition *condition, const struct argument *argument)
{
	struct pdn_text rest = pdn_text_of(argument->whole);

	do {
		const struct pdn_text item =
			condition->kind == PDN_IF_GAMES ? pdn_text_cut(&rest, ',') : rest;
		const struct pdn_span span =
			read_span(argument, item, condition->kind == PDN_IF_DATE);

		if (condition->kind == PDN_IF_GAMES && span.least == 0 && pdn_is_digit(item.at[0]))
			refuse(argument, item.at, "games count from 1");
		pdn_put(&condition->items, &span, sizeof span);
	} while (condition->kind == PDN_IF_GAMES && rest.length > 0);
}

static void read_regex(struct pdn_condition *condition, const struct argument *argument,
		       bool ignore_case)
{
	struct pdn_text pattern = pdn_text_of(argument->whole);
	struct pdn_error error = {0};

	if (condition->kind == PDN_IF_TAG) {
		const char *const sign = strchr(pattern.at, '=');

		if (sign == NULL || sign == pattern.at)
			refuse(argument, sign != NULL ? sign : pdn_text_end(pattern),
			       "expected NAME=REGEX");
		condition->tag = pdn_query_of(pdn_text_cut(&pattern, '='));
	}
	condition->regex = pdn_regex_compile(pattern, ignore_case, &error);
	if (condition->regex == NULL)
		refuse(argument, pattern.at + error.where, error.message);
}

static void read_opening(struct pdn_condition *condition, const struct argument *argument)
{
	struct pdn_text rest = pdn_text_of(argument->whole);

	for (struct pdn_text word; (word = pdn_text_word(&rest)).length > 0;) {
		const size_t digits = strspn(word.at, "0123456789");
		struct pdn_written written;

		if (word.at[digits] == '.')
			word = pdn_text_after(word, digits + strspn(word.at + digits, "."));
		if (word.length == 0)
			continue;

		const size_t length = pdn_scan_move(word, &written);

		if (length != word.length)
			refuse(argument, word.at + length, "expected a move such as 32-28");
		if (memchr(written.square, PDN_SQUARE_UNHEARD_OF, written.count) != NULL)
			refuse(argument, word.at, "no board has such a square");
		pdn_put(&condition->items, &written, sizeof written);
	}
	if (condition->items.length == 0)
		refuse(argument, argument->whole, "expected a move such as 32-28");
}

static void read_material(struct pdn_position_query *query, const struct argument *argument)
{
	const char *at = argument->whole;

	for (size_t i = 0; i < 4; i++) {
		const struct pdn_text digits = {at, strspn(at, "0123456789")};
		uint64_t count;

		if (!pdn_text_number(digits, PDN_POINTS_MAX, &count) ||
		    at[digits.length] != "+:+"[i])
			refuse(argument, pdn_text_end(digits),
			       "expected men+kings:men+kings, White first, as in 3+1:2+0");
		(i % 2 == 0 ? query->men : query->kings)[i / 2] = (unsigned)count;
		at += digits.length + 1;
	}
}

void pdn_condition_read(struct pdn_condition *condition, const struct cli_tool *tool,
			const char *text, bool ignore_case)
{
	static const char *const options[CLI_CONDITION_KINDS] = {
		"--games", "--date",  "--tag",	   "--player",	 "--comment", "--winner",
		"--loser", "--plies", "--opening", "--position", "--pattern", "--material"};
	const struct argument argument = {tool, options[condition->kind], text};

	switch (condition->kind) {
	case PDN_IF_GAMES:
	case PDN_IF_DATE:
	case PDN_IF_PLIES:
		read_spans(condition, &argument);
		break;
	case PDN_IF_OPENING:
		read_opening(condition, &argument);
		break;
	case PDN_IF_POSITION:
	case PDN_IF_PATTERN:
		condition->query.kind =
			condition->kind == PDN_IF_POSITION ? PDN_SEEK_POSITION : PDN_SEEK_PATTERN;
		condition->trial.fen = condition->query.fen = cli_fen(tool, argument.option, text);
		break;
	case PDN_IF_MATERIAL:
		condition->query.kind = PDN_SEEK_MATERIAL;
		read_material(&condition->query, &argument);
		break;
	default:
		read_regex(condition, &argument, ignore_case);
	}
	if (condition->items.failed)
		cli_fatal(tool, "out of memory");
}

void pdn_condition_free(struct pdn_condition *condition)
{
	pcre2_code_free(condition->regex);
	pdn_buffer_free(&condition->items);
}
