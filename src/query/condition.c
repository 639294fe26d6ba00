#include "query/condition.h"

#include "query/field.h"
#include "record/date.h"

#include <errno.h>

struct pdn_span {
	uint64_t least;
	uint64_t most;
};

void pdn_condition_free(struct pdn_condition *condition)
{
	pdn_regex_free(condition->regex);
	pdn_buffer_free(&condition->items);
}

static const struct pdn_span *spans_of(const struct pdn_condition *condition, size_t *count)
{
	*count = condition->items.length / sizeof(struct pdn_span);
	return (const void *)condition->items.data;
}

static bool is_within(const struct pdn_condition *condition, uint64_t number)
{
	size_t count;
	const struct pdn_span *const spans = spans_of(condition, &count);

	for (size_t i = 0; i < count; i++)
		if (number >= spans[i].least && number <= spans[i].most)
			return true;
	return false;
}

uint64_t pdn_condition_last_game(const struct pdn_condition *condition)
{
	size_t count;
	const struct pdn_span *const spans = spans_of(condition, &count);
	uint64_t last = 0;

	if (condition->kind != PDN_IF_GAMES)
		return UINT64_MAX;
	for (size_t i = 0; i < count; i++)
		last = spans[i].most > last ? spans[i].most : last;
	return last;
}

static bool is_dated(const struct pdn_condition *condition, struct pdn_game *game)
{
	struct pdn_days date;

	return pdn_read_days(pdn_game_date(game), &date) &&
	       pdn_days_relate(game, date, PDN_EQUAL, condition->period);
}

static bool has_player(const struct pdn_condition *condition, const struct pdn_game *game,
		       struct pdn_matcher *matcher)
{
	for (uint32_t i = 0; i < game->tag_count; i++)
		if (pdn_names_player(game->tags[i].tag_id) &&
		    pdn_regex_match(matcher, condition->regex, pdn_text_trim(game->tags[i].value)))
			return true;
	return false;
}

static bool has_comment(const struct pdn_condition *condition, const struct pdn_game *game,
			struct pdn_matcher *matcher)
{
	for (uint32_t i = 0; i < game->node_count && matcher->error_number == 0; i++)
		if (game->nodes[i].kind == PDN_NODE_COMMENT &&
		    pdn_regex_match(matcher, condition->regex, pdn_node_text(&game->nodes[i])))
			return true;
	return false;
}

static bool has_tag(const struct pdn_condition *condition, const struct pdn_replay *replay,
		    struct pdn_matcher *matcher)
{
	struct pdn_text value;

	return pdn_tag_value(replay, &condition->tag, &value) &&
	       pdn_regex_match(matcher, condition->regex, value);
}

static bool has_result(const struct pdn_condition *condition, const struct pdn_replay *replay,
		       struct pdn_matcher *matcher)
{
	const unsigned winner = pdn_winner(replay);

	if (winner == PDN_NO_SIDE)
		return false;

	const struct pdn_tag *const tag = pdn_player_tag(
		replay, condition->kind == PDN_IF_WINNER ? winner : pdn_opponent(winner));

	return tag != NULL && pdn_regex_match(matcher, condition->regex, pdn_text_trim(tag->value));
}

/* Which tag names which player may depend on the variant, and so on the replay. */
static bool asks_for_one_player(const struct pdn_condition *condition)
{
	return condition->kind == PDN_IF_WINNER || condition->kind == PDN_IF_LOSER ||
	       (condition->kind == PDN_IF_TAG && pdn_names_player(condition->tag.tag_id));
}

bool pdn_condition_needs_replay(const struct pdn_condition *condition)
{
	return asks_for_one_player(condition) || pdn_condition_has_ply(condition) ||
	       condition->kind == PDN_IF_PLIES || condition->kind == PDN_IF_OPENING ||
	       (condition->kind == PDN_IF_TAG && condition->tag.tag_id == PDN_TAG_VARIANT);
}

bool pdn_condition_may_hold(const struct pdn_condition *condition, struct pdn_game *game,
			    struct pdn_matcher *matcher)
{
	uint32_t ply;

	if (condition->kind == PDN_IF_PLAYER || asks_for_one_player(condition))
		return has_player(condition, game, matcher);
	/* A game has no number until those before it have been read. */
	if (condition->kind == PDN_IF_GAMES || pdn_condition_needs_replay(condition))
		return true;
	return pdn_condition_holds(condition, &(struct pdn_replay){.game = game}, matcher, NULL,
				   &ply);
}

bool pdn_condition_holds(const struct pdn_condition *condition, const struct pdn_replay *replay,
			 struct pdn_matcher *matcher, struct pdn_moves *moves, uint32_t *ply)
{
	struct pdn_walk walk;

	switch (condition->kind) {
	case PDN_IF_GAMES:
		return is_within(condition, replay->number);
	case PDN_IF_DATE:
		return is_dated(condition, replay->game);
	case PDN_IF_TAG:
		return has_tag(condition, replay, matcher);
	case PDN_IF_PLAYER:
		return has_player(condition, replay->game, matcher);
	case PDN_IF_COMMENT:
		return has_comment(condition, replay->game, matcher);
	case PDN_IF_WINNER:
	case PDN_IF_LOSER:
		return has_result(condition, replay, matcher);
	case PDN_IF_PLIES:
		return is_within(condition, replay->plies);
	case PDN_IF_OPENING:
		return pdn_opens_with(replay, (const void *)condition->items.data,
				      condition->items.length / sizeof(struct pdn_written), moves);
	default:
		return pdn_seek(&condition->query, replay, &walk, ply);
	}
}

/* Reads a condition from the text in which a user gives it. */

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
