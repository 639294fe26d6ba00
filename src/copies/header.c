/*
 * Decides whether two records with the same moves are one game. The moves alone do not show that,
 * since players repeat stock draws, even within one match. Equal tags are too much to ask, since
 * each source spells them in its own way and leaves some out.
 *
 * So the players must be alike, and no other tag may contradict. An unknown value contradicts
 * nothing, and neither does another wording: "NK 2007" may be "Dutch championship". What sets two
 * records apart is another result, round or day, another number or year in the event, or another
 * web address as the site.
 */
#include "copies/compare.h"

#include "base/hash.h"
#include "record/date.h"
#include "record/name.h"
#include "replay/players.h"

/* 4-6 is not 6-4, though neither is a standard result. */
static uint32_t result_code(const struct pdn_game *game)
{
	const enum pdn_result result = pdn_game_result(game);

	if (result < PDN_PLUS_DRAW)
		return result;

	const struct pdn_text text = pdn_game_result_text(game);
	uint32_t scores[2];
	uint64_t hash = 0;

	if (pdn_written_scores(text, scores))
		hash = pdn_hash(pdn_hash(0, scores[0]), scores[1]);
	else
		for (size_t i = 0; i < text.length; i++)
			if (!pdn_is_space(text.at[i]))
				hash = pdn_hash(hash, (unsigned char)pdn_lower(text.at[i]));
	return PDN_OTHER_RESULT + (uint32_t)(hash >> 40);
}

struct pdn_game_header pdn_header_of(const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	struct pdn_game_header header = {.plies = replay->plies,
					 .result = result_code(game),
					 .date_order = game->date_order};

	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_TAG_WHITE; tag_id++)
		header.value[tag_id] = pdn_game_value(game, tag_id);
	header.value[PDN_TAG_DATE] = pdn_game_date(game);
	header.value[PDN_TAG_WHITE] = pdn_player(replay, PDN_WHITE);
	header.value[PDN_TAG_BLACK] = pdn_player(replay, PDN_BLACK);
	return header;
}

static bool differ(struct pdn_text a, struct pdn_text b)
{
	return !pdn_is_unknown(a) && !pdn_is_unknown(b) && !pdn_text_alike(a, b);
}

/* Takes the digits that start *rest, and returns them without leading zeros. */
static struct pdn_text take_digits(struct pdn_text *rest)
{
	struct pdn_text digits = {rest->at, 0};

	while (digits.length < rest->length && pdn_is_digit(rest->at[digits.length]))
		digits.length++;
	*rest = pdn_text_after(*rest, digits.length);
	while (digits.length > 1 && digits.at[0] == '0')
		digits = pdn_text_after(digits, 1);
	return digits;
}

/* The length of the Roman numeral that starts the text and is a whole word; or zero. */
static size_t roman_length(struct pdn_text text)
{
	size_t length = 0;

	while (length < text.length && pdn_is_among(text.at[length], "IVXLC"))
		length++;
	return length == text.length || !pdn_is_letter(text.at[length]) ? length : 0;
}

/* The same words with other numbers, as in "Match, game 9" and "Match, game 13". */
static bool are_numbered_apart(struct pdn_text a, struct pdn_text b)
{
	bool apart = false;

	for (const char *const start = a.at; a.length > 0 && b.length > 0;) {
		const bool starts_word = a.at == start || !pdn_is_letter(a.at[-1]);
		const size_t roman[] = {starts_word ? roman_length(a) : 0,
					starts_word ? roman_length(b) : 0};

		if (roman[0] > 0 && roman[1] > 0) {
			apart |= roman[0] != roman[1] || memcmp(a.at, b.at, roman[0]) != 0;
			a = pdn_text_after(a, roman[0]);
			b = pdn_text_after(b, roman[1]);
		} else if (pdn_is_digit(a.at[0]) && pdn_is_digit(b.at[0])) {
			apart |= !pdn_text_equal(take_digits(&a), take_digits(&b));
		} else if (pdn_lower(a.at[0]) == pdn_lower(b.at[0])) {
			a = pdn_text_after(a, 1);
			b = pdn_text_after(b, 1);
		} else {
			return false;
		}
	}
	return apart && a.length == b.length;
}

/* The year that an event's name gives, or zero. */
static uint64_t year_in(struct pdn_text event)
{
	for (uint64_t year; event.length > 0;) {
		const struct pdn_text digits = take_digits(&event);

		if (digits.length == 4 && pdn_text_number(digits, 2999, &year))
			return year;
		event = pdn_text_after(event, digits.length == 0);
	}
	return 0;
}

/* The address of a page, as in "https://example.org/game/7", and not only of a server. */
static bool is_address(struct pdn_text site)
{
	return pdn_text_starts(site, "http") && pdn_text_count(site, '/') > 2;
}

static bool is_word_byte(char c)
{
	return pdn_is_letter(c) || !pdn_is_ascii(c);
}

/* The next number or word of a round, other than one that only means "round"; or nothing. */
static struct pdn_text take_round_part(struct pdn_text *rest)
{
	while (rest->length > 0 && !pdn_is_digit(rest->at[0])) {
		struct pdn_text word = {rest->at, 0};

		while (word.length < rest->length && is_word_byte(rest->at[word.length]))
			word.length++;
		*rest = pdn_text_after(*rest, word.length > 0 ? word.length : 1);
		if (word.length > 0 && pdn_text_choice(word, "round|Round|ronde|Ronde|r|R") < 0)
			return word;
	}
	return take_digits(rest);
}

/* "Round 3" is "03", but "3.1" is not "3.2". */
static bool rounds_differ(struct pdn_text a, struct pdn_text b)
{
	if (!differ(a, b))
		return false;
	while (a.length > 0 || b.length > 0)
		if (!pdn_text_alike(take_round_part(&a), take_round_part(&b)))
			return true;
	return false;
}

static bool events_differ(struct pdn_text a, struct pdn_text b)
{
	const uint64_t years[] = {year_in(a), year_in(b)};

	return are_numbered_apart(a, b) || (years[0] != 0 && years[1] != 0 && years[0] != years[1]);
}

/* Each of a and b is the values of a header. */
static bool are_set_apart(const struct pdn_text *a, const struct pdn_text *b,
			  enum pdn_date_order order)
{
	return rounds_differ(a[PDN_TAG_ROUND], b[PDN_TAG_ROUND]) ||
	       events_differ(a[PDN_TAG_EVENT], b[PDN_TAG_EVENT]) ||
	       (is_address(a[PDN_TAG_SITE]) && is_address(b[PDN_TAG_SITE]) &&
		differ(a[PDN_TAG_SITE], b[PDN_TAG_SITE])) ||
	       !pdn_dates_agree_under(a[PDN_TAG_DATE], b[PDN_TAG_DATE], order);
}

/* Two players often repeat an opening with the colours changed, and may reach the same draw. */
static bool is_return_game(const struct pdn_text *a, const struct pdn_text *b)
{
	return pdn_names_alike(a[PDN_TAG_WHITE], b[PDN_TAG_BLACK]) &&
	       pdn_names_alike(a[PDN_TAG_BLACK], b[PDN_TAG_WHITE]) &&
	       !pdn_names_alike(a[PDN_TAG_WHITE], b[PDN_TAG_WHITE]);
}

/* Where both event and site differ, only the very same names will do. */
static bool have_same_players(const struct pdn_text *a, const struct pdn_text *b,
			      enum pdn_leniency leniency)
{
	const bool elsewhere = differ(a[PDN_TAG_EVENT], b[PDN_TAG_EVENT]) &&
			       differ(a[PDN_TAG_SITE], b[PDN_TAG_SITE]);

	if (leniency == PDN_ANY_PLAYERS && !elsewhere)
		return !is_return_game(a, b);
	for (enum pdn_tag_id side = PDN_TAG_WHITE; side <= PDN_TAG_BLACK; side++) {
		if (leniency == PDN_SAME_PLAYERS && pdn_is_unknown(a[side]) &&
		    pdn_is_unknown(b[side]))
			continue;
		if (leniency != PDN_SAME_PLAYERS && !elsewhere &&
		    !(pdn_is_somebody(a[side]) && pdn_is_somebody(b[side])))
			continue;
		if (!pdn_names_alike(a[side], b[side]) ||
		    (elsewhere && !pdn_names_same(a[side], b[side])))
			return false;
	}
	return true;
}

bool pdn_header_identifies(const struct pdn_game_header *header)
{
	return header->plies > 0 && !(pdn_is_unknown(header->value[PDN_TAG_WHITE]) &&
				      pdn_is_unknown(header->value[PDN_TAG_BLACK]));
}

/* Where both the names and the moves differ, nothing else tells a copy from a well-known draw. */
static bool is_borne_out(const struct pdn_game_header *a, const struct pdn_game_header *b)
{
	return a->result == PDN_NO_RESULT || b->result == PDN_NO_RESULT ||
	       (!pdn_is_unknown(a->value[PDN_TAG_ROUND]) &&
		!pdn_is_unknown(b->value[PDN_TAG_ROUND])) ||
	       (pdn_date_precision(a->value[PDN_TAG_DATE]) >= PDN_DAY_PRECISION &&
		pdn_date_precision(b->value[PDN_TAG_DATE]) >= PDN_DAY_PRECISION);
}

bool pdn_same_header(const struct pdn_game_header *a, const struct pdn_game_header *b)
{
	enum pdn_leniency leniency = a->leniency < b->leniency ? a->leniency : b->leniency;

	if (leniency == PDN_ANY_PLAYERS_THEN && is_borne_out(a, b))
		leniency = PDN_ANY_PLAYERS;
	if ((a->result != b->result && a->result != PDN_NO_RESULT && b->result != PDN_NO_RESULT) ||
	    are_set_apart(a->value, b->value, a->date_order) ||
	    !have_same_players(a->value, b->value, leniency))
		return false;
	/* With no moves or no names to go by, the event and the result must agree too. */
	return leniency != PDN_SAME_PLAYERS || pdn_header_identifies(a) ||
	       (!differ(a->value[PDN_TAG_EVENT], b->value[PDN_TAG_EVENT]) &&
		a->result == b->result);
}

uint64_t pdn_round_key(struct pdn_text round)
{
	uint64_t key = 0;

	for (size_t i = 0; i < round.length; i++)
		if (round.at[i] >= '1' && round.at[i] <= '9')
			key = pdn_hash(key, (uint64_t)round.at[i]);
	return key;
}

static void sketch_event(struct pdn_header_sketch *sketch, struct pdn_text event)
{
	uint64_t words = 0;
	uint64_t numbers = 0;

	while (event.length > 0) {
		const bool is_number = pdn_is_digit(event.at[0]);

		words = pdn_hash(words, is_number ? '0' : (unsigned char)pdn_lower(event.at[0]));
		if (is_number)
			numbers = pdn_hash_text(numbers, take_digits(&event));
		else
			event = pdn_text_after(event, 1);
	}
	sketch->event_words = (uint32_t)words;
	sketch->event_numbers = (uint32_t)numbers;
}

struct pdn_header_sketch pdn_sketch_of(const struct pdn_game_header *header,
				       struct pdn_arena *arena)
{
	const struct pdn_text *const value = header->value;
	const unsigned precision = pdn_date_precision(value[PDN_TAG_DATE]);
	const bool has_names = header->leniency == PDN_SAME_PLAYERS &&
			       !pdn_is_unknown(value[PDN_TAG_WHITE]) &&
			       !pdn_is_unknown(value[PDN_TAG_BLACK]);
	struct pdn_name_words *const names =
		has_names ? pdn_arena_alloc(arena, 2 * sizeof *names) : NULL;
	struct pdn_date date;

	pdn_date_read(value[PDN_TAG_DATE], &date);

	/* Day and month may have changed places. */
	struct pdn_header_sketch sketch = {
		.marks = {header->result, (uint32_t)year_in(value[PDN_TAG_EVENT]),
			  !pdn_is_unknown(value[PDN_TAG_ROUND])
				  ? (uint32_t)pdn_round_key(value[PDN_TAG_ROUND])
				  : 0,
			  precision >= PDN_YEAR_PRECISION ? date.year : 0U,
			  precision >= PDN_DAY_PRECISION ? 1U << date.day | 1U << date.month : 0}};

	sketch_event(&sketch, value[PDN_TAG_EVENT]);
	for (unsigned side = 0; side < 2 && names != NULL; side++)
		names[side] = pdn_name_words_of(value[PDN_TAG_WHITE + side], arena);
	sketch.names = arena->failed ? NULL : names;
	return sketch;
}

bool pdn_sketches_differ(const struct pdn_header_sketch *a, const struct pdn_header_sketch *b)
{
	for (size_t i = 0; i < PDN_COUNT(a->marks); i++)
		if (a->marks[i] != b->marks[i] && a->marks[i] != 0 && b->marks[i] != 0)
			return true;
	return (a->event_words == b->event_words && a->event_numbers != b->event_numbers) ||
	       (a->names != NULL && b->names != NULL &&
		!(pdn_words_alike(&a->names[0], &b->names[0]) &&
		  pdn_words_alike(&a->names[1], &b->names[1])));
}

void pdn_note_copy_doubt(struct pdn_copy_doubts *doubts, const struct pdn_game_header *a,
			 const struct pdn_game_header *b)
{
	const struct pdn_text one = a->value[PDN_TAG_DATE];
	const struct pdn_text other = b->value[PDN_TAG_DATE];

	if (a->date_order != PDN_ORDER_OPEN || doubts->date.year != 0 ||
	    pdn_dates_agree_under(one, other, PDN_DAY_FIRST) ==
		    pdn_dates_agree_under(one, other, PDN_MONTH_FIRST))
		return;
	pdn_date_read(one, &doubts->date);
	if (!doubts->date.two_ways)
		pdn_date_read(other, &doubts->date);
}

/*
 * A value that can set games apart weighs most, as "Open 2007" does against "Summer Open". A merged
 * record then still stands apart from the games that its copies stood apart from.
 */
static unsigned weight_of(enum pdn_tag_id tag_id, struct pdn_text value)
{
	if (pdn_is_unknown(value))
		return 0;
	if (tag_id == PDN_TAG_DATE)
		return 2 * pdn_date_precision(value) + pdn_is_standard_date(value);
	if (tag_id == PDN_TAG_SITE)
		return 1U + is_address(value);
	if (tag_id == PDN_TAG_ROUND)
		return 1U + (pdn_is_digit(value.at[0]) && value.at[0] != '0');
	for (size_t i = 0; tag_id == PDN_TAG_EVENT && i < value.length; i++)
		if (pdn_is_digit(value.at[i]))
			return 2U + (year_in(value) != 0);
	return 1;
}

bool pdn_says_more(enum pdn_tag_id tag_id, struct pdn_text a, struct pdn_text b)
{
	const unsigned weights[] = {weight_of(tag_id, a), weight_of(tag_id, b)};

	if (weights[0] != weights[1] || weights[0] == 0)
		return weights[0] > weights[1];
	/* By their bytes, small letters win over capitals and accents over none. */
	return a.length != b.length ? a.length > b.length : pdn_text_compare(a, b) > 0;
}

bool pdn_header_merge(struct pdn_game_header *header, const struct pdn_game_header *copy,
		      struct pdn_arena *arena)
{
	bool learnt = header->result == PDN_NO_RESULT && copy->result != PDN_NO_RESULT;

	if (learnt)
		header->result = copy->result;
	for (enum pdn_tag_id tag_id = 0; tag_id <= PDN_TAG_BLACK; tag_id++) {
		if (!pdn_says_more(tag_id, copy->value[tag_id], header->value[tag_id]))
			continue;
		header->value[tag_id] = pdn_arena_copy(arena, copy->value[tag_id]);
		learnt = true;
	}
	return learnt;
}
