/*
 * Compiles the argument of an option of pdn-grep to a tree of terms, so that where.c evaluates
 * options and --where alike. "--date 1970..1979" becomes a comparison of the tag Date with that
 * period, and "--tag Event=Cup" a match on the tag Event. What the language of --where cannot say,
 * such as "either player" or "reaches this position", has a kind of term of its own.
 *
 * Each read_ function fills the term that becomes the root. A lack of memory shows in the query's
 * arena, which pdn_where_finish tests.
 */
#include "query/where_tree.h"

struct argument {
	const char *whole;
	const struct pdn_condition_settings *settings;
	struct pdn_where *where;
	struct pdn_error *error;
};

static bool fail_at(const struct argument *argument, const char *at, const char *why)
{
	return pdn_fail_at(argument->error, argument->whole, at, why);
}

static bool read_number(const struct argument *argument, struct pdn_text text, uint64_t *number)
{
	if (pdn_text_number(text, UINT64_MAX / 16, number))
		return true;

	const size_t digits = strspn(text.at, "0123456789");

	return fail_at(argument, text.at + (digits < text.length ? digits : 0),
		       "expected a number");
}

static bool read_date(const struct argument *argument, struct pdn_text text, struct pdn_date *date)
{
	const enum pdn_date_status status = pdn_date_read(text, date);

	*date = pdn_date_under(*date, argument->settings->date_order);
	if (status == PDN_DATE_IMPOSSIBLE)
		return fail_at(argument, text.at, "there is no such day");
	if (status > PDN_DATE_TWO_WAYS || date->year == 0)
		return fail_at(argument, text.at,
			       "expected a date such as 1981, 1981.06 or 1981.06.30");
	return !date->two_ways || fail_at(argument, text.at,
					  "expected a date such as 1981.06.30, or --date-order to "
					  "say how to read this one");
}

/* As in "7", "3..9", "3.." or "..9". A lone value is both ends. */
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

static struct pdn_term *field_term(struct pdn_where *where, struct pdn_field field,
				   struct pdn_term *next)
{
	return pdn_term_add(where, (struct pdn_term){.kind = PDN_TERM_FIELD,
						     .needs = field.needs,
						     .field = field,
						     .next = next});
}

static bool read_period(const struct argument *argument, struct pdn_term *term)
{
	const struct range range = range_of(pdn_text_of(argument->whole), false);
	struct pdn_days days = {.last.year = UINT16_MAX};

	if ((range.has_from && !read_date(argument, range.from, &days.first)) ||
	    (range.to.length > 0 && !read_date(argument, range.to, &days.last)))
		return false;
	if (pdn_date_first(days.first) > pdn_date_last(days.last))
		return fail_at(argument, range.to.at, "the range ends before it starts");

	struct pdn_term *const period =
		pdn_term_add(argument->where,
			     (struct pdn_term){.kind = PDN_TERM_CONSTANT, .constant.days = days});

	term->kind = PDN_TERM_COMPARE_DATES;
	term->relation = PDN_EQUAL;
	term->operands = field_term(argument->where, pdn_tag_field(pdn_text_of("Date")), period);
	return true;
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

/* Makes the term ask whether the named field lies in any of up to room spans. */
static bool start_spans(const struct argument *argument, struct pdn_term *term, const char *name,
			size_t room)
{
	struct pdn_field field;

	if (!pdn_field_find(pdn_text_of(name), &field, argument->error))
		return false;
	term->kind = PDN_TERM_WITHIN;
	term->needs = field.needs;
	term->operands = field_term(argument->where, field, NULL);
	term->spans.at = pdn_arena_alloc(&argument->where->arena, room * sizeof *term->spans.at);
	return term->spans.at != NULL;
}

static bool read_plies(const struct argument *argument, struct pdn_term *term)
{
	return start_spans(argument, term, "plies", 1) &&
	       read_span(argument, pdn_text_of(argument->whole),
			 &term->spans.at[term->spans.count++]);
}

/* The list may end in a comma. */
static bool read_games(const struct argument *argument, struct pdn_term *term)
{
	struct pdn_text rest = pdn_text_of(argument->whole);
	struct pdn_text item;

	if (!start_spans(argument, term, "game", pdn_text_count(rest, ',') + 1))
		return false;
	argument->where->last_game = 0;
	do {
		struct pdn_span *const span = &term->spans.at[term->spans.count++];

		pdn_text_item(&rest, &item);
		if (!read_span(argument, item, span))
			return false;
		if (span->least == 0 && pdn_is_digit(item.at[0]))
			return fail_at(argument, item.at, "games count from 1");
		if (span->most > argument->where->last_game)
			argument->where->last_game = span->most;
	} while (rest.length > 0);
	return true;
}

/* The pattern is the whole argument, or its tail. */
static bool read_regex(const struct argument *argument, struct pdn_term *term,
		       enum pdn_term_kind kind, const char *pattern)
{
	term->kind = kind;
	term->regex = pdn_where_regex(argument->where, pdn_text_of(pattern), argument->error);
	if (term->regex == NULL)
		argument->error->where += (size_t)(pattern - argument->whole);
	return term->regex != NULL;
}

/*
 * Which tag names the winner, or White, may depend on the variant and so on the replay. This puts
 * "either player matches" before such a term, which rules out most games without a replay.
 */
static bool ask_either_player_first(struct pdn_where *where, struct pdn_term *term)
{
	term->needs = PDN_NEEDS_VARIANT | PDN_NEEDS_REPLAY;

	const struct pdn_term either = {
		.kind = PDN_TERM_PLAYER, .regex = term->regex, .next = pdn_term_add(where, *term)};

	*term = (struct pdn_term){.kind = PDN_TERM_AND,
				  .needs = term->needs,
				  .operands = pdn_term_add(where, either)};
	return !where->arena.failed;
}

static bool read_tag(const struct argument *argument, struct pdn_term *term)
{
	const char *const sign = argument->whole + strcspn(argument->whole, "=");
	const struct pdn_field tag = pdn_tag_field(pdn_text_span(argument->whole, sign));

	if (*sign == '\0' || tag.name.length == 0)
		return fail_at(argument, sign, "expected NAME=REGEX");
	term->needs = tag.needs;
	term->operands = field_term(argument->where, tag, NULL);
	if (term->operands == NULL || !read_regex(argument, term, PDN_TERM_MATCH, sign + 1))
		return false;
	PDN_PUSH(&argument->where->fields, &term->operands->field);
	return !pdn_names_player(tag.tag.tag_id) || ask_either_player_first(argument->where, term);
}

static bool read_material(const struct argument *argument, struct pdn_position_query *query)
{
	const char *at = argument->whole;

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

static bool read_position(const struct argument *argument, struct pdn_term *term,
			  enum pdn_position_query_kind kind)
{
	const struct pdn_condition_settings *const settings = argument->settings;

	term->kind = PDN_TERM_POSITION;
	term->needs = PDN_NEEDS_VARIANT | PDN_NEEDS_REPLAY;
	term->position = (struct pdn_position_query){.kind = kind,
						     .goal.either_colour = settings->either_colour};
	if (kind == PDN_SEEK_MATERIAL)
		return read_material(argument, &term->position);
	term->position.goal.fen = pdn_text_of(argument->whole);
	return pdn_check_query_fen(settings->catalogue, settings->variant, term->position.goal.fen,
				   argument->error);
}

static bool read_condition(const struct argument *argument, struct pdn_term *term,
			   enum pdn_condition condition)
{
	switch (condition) {
	case PDN_IF_GAMES:
		return read_games(argument, term);
	case PDN_IF_DATE:
		return read_period(argument, term);
	case PDN_IF_TAG:
		return read_tag(argument, term);
	case PDN_IF_PLAYER:
		return read_regex(argument, term, PDN_TERM_PLAYER, argument->whole);
	case PDN_IF_COMMENT:
		return read_regex(argument, term, PDN_TERM_COMMENT, argument->whole);
	case PDN_IF_WINNER:
		return read_regex(argument, term, PDN_TERM_WINNER, argument->whole) &&
		       ask_either_player_first(argument->where, term);
	case PDN_IF_LOSER:
		return read_regex(argument, term, PDN_TERM_LOSER, argument->whole) &&
		       ask_either_player_first(argument->where, term);
	case PDN_IF_PLIES:
		return read_plies(argument, term);
	case PDN_IF_OPENING:
		term->kind = PDN_TERM_OPENING;
		term->needs = PDN_NEEDS_VARIANT | PDN_NEEDS_REPLAY;
		return pdn_read_opening(&term->opening, argument->whole, &argument->where->arena,
					argument->error);
	case PDN_IF_POSITION:
		return read_position(argument, term, PDN_SEEK_POSITION);
	case PDN_IF_PATTERN:
		return read_position(argument, term, PDN_SEEK_PATTERN);
	default:
		return read_position(argument, term, PDN_SEEK_MATERIAL);
	}
}

struct pdn_where *pdn_where_of_option(enum pdn_condition condition, const char *text,
				      const struct pdn_condition_settings *settings,
				      struct pdn_error *error)
{
	struct pdn_where *const where = pdn_where_new(settings->regex_flags);
	const struct argument argument = {text, settings, where, error};
	struct pdn_term root = {0};

	if (where != NULL && read_condition(&argument, &root, condition)) {
		const struct pdn_term *const kept = pdn_term_add(where, root);

		where->needs = root.needs;
		if (kept != NULL && root.kind == PDN_TERM_POSITION)
			where->position = &kept->position;
		PDN_PUSH(&where->stages, (struct pdn_where_stage){kept, 1});
	}
	return pdn_where_finish(where, error);
}
