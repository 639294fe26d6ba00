#include "replay/likeness.h"

#include "base/hash.h"
#include "record/date.h"
#include "record/name.h"
#include "replay/score.h"
#include "replay/walk.h"

static void digest(struct pdn_fingerprint *print, uint64_t value)
{
	print->word[0] = pdn_hash(print->word[0], value);
	print->word[1] =
		pdn_hash(print->word[1] + print->word[0], value ^ UINT64_C(0xA5A5A5A5A5A5A5A5));
}

static void digest_position(struct pdn_fingerprint *print, const struct pdn_position *position)
{
	digest(print,
	       pdn_hash_text(0, (struct pdn_text){(const char *)position, sizeof *position}));
}

/* What could not be played counts by its squares, or else by its text. */
static void digest_unread(struct pdn_fingerprint *print, const struct pdn_node *node)
{
	if (node->kind == PDN_NODE_MOVE && node->count > 0)
		digest(print, (uint64_t)node->from << 8 | node->to);
	else
		digest(print, pdn_hash_text(0, pdn_node_text(node)));
}

struct pdn_fingerprint pdn_fingerprint_of(const struct pdn_replay *replay)
{
	struct pdn_fingerprint print = {{0, 0}};
	struct pdn_walk walk;

	digest(&print, pdn_hash_text(0, replay->variant != NULL
						? pdn_text_of(replay->variant->name)
						: pdn_game_value(replay->game, PDN_TAG_GAME_TYPE)));
	if (replay->started)
		digest_position(&print, &replay->start);
	else
		digest(&print, pdn_hash_text(0, pdn_game_value(replay->game, PDN_TAG_FEN)));
	pdn_walk_start(&walk, replay, PDN_WALK_MAIN_LINE);
	while (pdn_walk_next(&walk)) {
		const struct pdn_move *const move = &walk.step->move;

		if (walk.kind > PDN_NODE_GAP && walk.kind != PDN_NODE_SETUP)
			continue;
		if (!pdn_was_played(walk.step))
			digest_unread(&print, walk.node);
		else if (walk.kind == PDN_NODE_SETUP)
			digest_position(&print, walk.step->position);
		else
			digest(&print, pdn_hash(move->taken.low, move->taken.high) +
					       ((uint64_t)move->from << 16 |
						(uint64_t)move->via << 8 | move->to));
	}
	return print;
}

struct pdn_occasion pdn_occasion_of(const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;

	return (struct pdn_occasion){{pdn_player(replay, PDN_WHITE), pdn_player(replay, PDN_BLACK)},
				     pdn_game_value(game, PDN_TAG_DATE),
				     pdn_game_value(game, PDN_TAG_ROUND),
				     pdn_game_value(game, PDN_TAG_EVENT),
				     pdn_game_value(game, PDN_TAG_SITE),
				     replay->plies,
				     pdn_game_result(game)};
}

static bool differ(struct pdn_text a, struct pdn_text b)
{
	return !pdn_is_unknown(a) && !pdn_is_unknown(b) && !pdn_text_alike(a, b);
}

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

/* The same words with other numbers, as in "Match, game 9" and "Match, game 13". */
static bool are_numbered_apart(struct pdn_text a, struct pdn_text b)
{
	bool apart = false;

	while (a.length > 0 && b.length > 0) {
		if (pdn_is_digit(a.at[0]) && pdn_is_digit(b.at[0])) {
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

/* Dates that cannot be the same day. */
static bool dates_differ(struct pdn_text a, struct pdn_text b)
{
	struct pdn_date one;
	struct pdn_date other;

	if (pdn_date_read(a, &one) != PDN_DATE_EXACT ||
	    pdn_date_read(b, &other) != PDN_DATE_EXACT || one.year == 0 || other.year == 0)
		return false;
	return pdn_date_last(one) < pdn_date_first(other) ||
	       pdn_date_last(other) < pdn_date_first(one);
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

static bool is_address(struct pdn_text site)
{
	return pdn_text_starts(site, "http") && pdn_text_count(site, '/') > 2;
}

/* Two players may well repeat a stock draw, even in one match. */
static bool are_set_apart(const struct pdn_occasion *a, const struct pdn_occasion *b)
{
	const uint64_t years[] = {year_in(a->event), year_in(b->event)};

	return are_numbered_apart(a->round, b->round) || are_numbered_apart(a->event, b->event) ||
	       (a->round.length == 1 && b->round.length == 1 && differ(a->round, b->round)) ||
	       dates_differ(a->date, b->date) ||
	       (years[0] != 0 && years[1] != 0 && years[0] != years[1]) ||
	       (is_address(a->site) && is_address(b->site) && differ(a->site, b->site)) ||
	       (a->result != b->result && a->result != PDN_NO_RESULT && b->result != PDN_NO_RESULT);
}

bool pdn_same_occasion(const struct pdn_occasion *a, const struct pdn_occasion *b)
{
	unsigned named = 0;

	for (unsigned side = 0; side < 2; side++) {
		if (pdn_is_unknown(a->player[side]) && pdn_is_unknown(b->player[side]))
			continue;
		if (pdn_names_compare(a->player[side], b->player[side]) != PDN_ALIKE)
			return false;
		named++;
	}
	if (are_set_apart(a, b))
		return false;
	/* With no names or no moves to go by, all else must agree. */
	return (named > 0 && a->plies > 0) ||
	       (!differ(a->event, b->event) && !differ(a->round, b->round) &&
		a->result == b->result);
}
