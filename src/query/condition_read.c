#include "query/condition_read.h"

#include "record/date.h"

#include <errno.h>

struct argument {
	const char *whole;
	struct pdn_error *error;
};

static bool fail_at(const struct argument *argument, const char *at, const char *why)
{
	pdn_fail(argument->error, "%s", why);
	argument->error->where = (size_t)(at - argument->whole);
	return false;
}

static bool read_number(const struct argument *argument, struct pdn_text text, uint64_t *number)
{
	if (pdn_text_number(text, UINT64_MAX / 16, number))
		return true;

	const size_t digits = strspn(text.at, "0123456789");

	return fail_at(argument, text.at + (digits < text.length ? digits : 0),
		       "expected a number");
}

static bool read_date(const struct argument *argument, struct pdn_text text,
		      enum pdn_date_order order, struct pdn_date *date)
{
	const enum pdn_date_status status = pdn_date_read(text, date);

	*date = pdn_date_under(*date, order);
	if (status == PDN_DATE_IMPOSSIBLE)
		return fail_at(argument, text.at, "there is no such day");
	if (status > PDN_DATE_TWO_WAYS || date->year == 0)
		return fail_at(argument, text.at,
			       "expected a date such as 1981, 1981.06 or 1981.06.30");
	return !date->two_ways || fail_at(argument, text.at,
					  "expected a date such as 1981.06.30, or --date-order to "
					  "say how to read this one");
}

/* One value, or two with a separator between them, of which either may be left out. */
struct range {
	struct pdn_text from;
	struct pdn_text to;
	bool has_from;
};

static struct range range_of(struct pdn_text text, bool dash_separates)
{
	const char *separator = memmem(text.at, text.length, "..", 2);
	const size_t width = separator != NULL ? 2 : 1;
	struct range range = {.from = text, .to = text};

	if (separator == NULL && dash_separates && text.length > 1)
		separator = memchr(text.at + 1, '-', text.length - 1);
	if (separator != NULL) {
		range.from = pdn_text_span(text.at, separator);
		range.to = pdn_text_span(separator + width, pdn_text_end(text));
	}
	range.has_from = range.from.length > 0 || range.to.length == 0;
	return range;
}

static bool read_period(struct pdn_days *period, const struct argument *argument,
			enum pdn_date_order order)
{
	const struct range range = range_of(pdn_text_of(argument->whole), false);

	*period = (struct pdn_days){.last.year = UINT16_MAX};
	if ((range.has_from && !read_date(argument, range.from, order, &period->first)) ||
	    (range.to.length > 0 && !read_date(argument, range.to, order, &period->last)))
		return false;
	return pdn_date_first(period->first) <= pdn_date_last(period->last) ||
	       fail_at(argument, range.to.at, "the range ends before it starts");
}

static bool read_span(const struct argument *argument, struct pdn_text text, struct pdn_span *span)
{
	const struct range range = range_of(text, true);

	*span = (struct pdn_span){.least = 0, .most = UINT64_MAX};
	if ((range.has_from && !read_number(argument, range.from, &span->least)) ||
	    (range.to.length > 0 && !read_number(argument, range.to, &span->most)))
		return false;
	return span->least <= span->most ||
	       fail_at(argument, range.to.at, "the range ends before it starts");
}

/* Only game numbers come as a list. */
static bool read_spans(struct pdn_condition *condition, const struct argument *argument)
{
	const bool games = condition->kind == PDN_IF_GAMES;
	struct pdn_text rest = pdn_text_of(argument->whole);

	do {
		const struct pdn_text item = games ? pdn_text_cut(&rest, ',') : rest;
		struct pdn_span span;

		if (!read_span(argument, item, &span))
			return false;
		if (games && span.least == 0 && pdn_is_digit(item.at[0]))
			return fail_at(argument, item.at, "games count from 1");
		pdn_put(&condition->items, &span, sizeof span);
	} while (games && rest.length > 0);
	return true;
}

static bool read_regex(struct pdn_condition *condition, const struct argument *argument,
		       unsigned flags)
{
	struct pdn_text pattern = pdn_text_of(argument->whole);

	if (condition->kind == PDN_IF_TAG) {
		const char *const sign = strchr(pattern.at, '=');

		if (sign == NULL || sign == pattern.at)
			return fail_at(argument, sign != NULL ? sign : pdn_text_end(pattern),
				       "expected NAME=REGEX");
		condition->tag = pdn_query_of(pdn_text_cut(&pattern, '='));
	}
	condition->regex = pdn_regex_compile(pattern, flags, argument->error);
	if (condition->regex == NULL)
		argument->error->where += (size_t)(pattern.at - argument->whole);
	return condition->regex != NULL;
}

/* Moves, with or without their numbers. */
static bool read_opening(struct pdn_condition *condition, const struct argument *argument)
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

		if (length != word.length && !pdn_is_pass_word(word))
			return fail_at(argument, word.at + length, "expected a move such as 32-28");
		if (memchr(written.square, PDN_SQUARE_UNHEARD_OF, written.count) != NULL)
			return fail_at(argument, word.at, "no board has such a square");
		pdn_put(&condition->items, &written, sizeof written);
	}
	return condition->items.length > 0 || condition->items.failed ||
	       fail_at(argument, argument->whole, "expected a move such as 32-28");
}

static bool read_material(struct pdn_position_query *query, const struct argument *argument)
{
	const char *at = argument->whole;

	query->kind = PDN_SEEK_MATERIAL;
	for (size_t i = 0; i < 4; i++) {
		const struct pdn_text digits = {at, strspn(at, "0123456789")};
		uint64_t count;

		if (!pdn_text_number(digits, PDN_POINTS_MAX, &count) ||
		    at[digits.length] != "+:+"[i])
			return fail_at(argument, pdn_text_end(digits),
				       "expected men+kings:men+kings, White first, as in 3+1:2+0");
		(i % 2 == 0 ? query->men : query->kings)[i / 2] = (unsigned)count;
		at += digits.length + 1;
	}
	return true;
}

static bool read_fen(struct pdn_condition *condition, const struct argument *argument,
		     const struct pdn_condition_options *options)
{
	condition->query.kind =
		condition->kind == PDN_IF_POSITION ? PDN_SEEK_POSITION : PDN_SEEK_PATTERN;
	condition->trial.fen = condition->query.fen = pdn_text_of(argument->whole);
	return pdn_check_query_fen(options->catalogue, options->variant, condition->query.fen,
				   argument->error);
}

static bool read_by_kind(struct pdn_condition *condition, const struct argument *argument,
			 const struct pdn_condition_options *options)
{
	switch (condition->kind) {
	case PDN_IF_DATE:
		return read_period(&condition->period, argument, options->date_order);
	case PDN_IF_GAMES:
	case PDN_IF_PLIES:
		return read_spans(condition, argument);
	case PDN_IF_OPENING:
		return read_opening(condition, argument);
	case PDN_IF_POSITION:
	case PDN_IF_PATTERN:
		return read_fen(condition, argument, options);
	case PDN_IF_MATERIAL:
		return read_material(&condition->query, argument);
	default:
		return read_regex(condition, argument, options->regex_flags);
	}
}

bool pdn_condition_read(struct pdn_condition *condition, enum pdn_condition_kind kind,
			const char *text, const struct pdn_condition_options *options,
			struct pdn_error *error)
{
	const struct argument argument = {.whole = text, .error = error};

	*condition =
		(struct pdn_condition){.kind = kind, .query.either_colour = options->either_colour};
	if (read_by_kind(condition, &argument, options) &&
	    (!condition->items.failed || pdn_fail_errno(error, ENOMEM)))
		return true;
	pdn_condition_free(condition);
	return false;
}
