/* The draughts family: its rule-file vocabulary and its FEN. */
#include "rules/families/draughts/family.h"

#include "base/bounds.h"
#include "rules/explain.h"
#include "rules/families/draughts/capture.h"
#include "rules/families/draughts/draughts.h"
#include "rules/families/draughts/layout.h"
#include "rules/families/draughts/move.h"
#include "rules/families/draughts/series.h"
#include "rules/rulefile/key.h"

#include <stdio.h>

/* The long form of the GameType tag, as in 20,W,10,10,N2,0, and layouts that play implies. */

struct layout {
	unsigned first;
	unsigned width;
	unsigned height;
	unsigned notation;
	unsigned corner[PDN_NOTATIONS]; /* as the first mover sees it */
	unsigned lower_left_unused;
	unsigned ranks_stay; /* with the colours, whoever moves first */
};

static struct layout layout_of(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return (struct layout){variant->first,
			       variant->board.width,
			       variant->board.height,
			       variant->notation,
			       {rules->numbers_from, pdn_draughts_letters_from(variant)},
			       rules->lower_left_unused,
			       rules->algebraic_first != 0};
}

/* Numbers stay with the colours, while ranks usually count from whoever moves first. */
static void set_first(struct layout *layout, unsigned first)
{
	if (first != layout->first)
		layout->corner[PDN_NUMERIC] = PDN_UPPER_RIGHT - layout->corner[PDN_NUMERIC];
	if (first != layout->first && layout->ranks_stay)
		layout->corner[PDN_ALGEBRAIC] = PDN_UPPER_RIGHT - layout->corner[PDN_ALGEBRAIC];
	layout->first = first;
}

static bool take_number(struct pdn_text *tail, unsigned limit, unsigned *value)
{
	uint64_t number;

	if (!pdn_text_number(pdn_text_trim(pdn_text_cut(tail, ',')), limit, &number))
		return false;
	*value = (unsigned)number;
	return true;
}

/* The letter that starts the tail, as its place among the two in letters. */
static bool take_letter(struct pdn_text *tail, const char *letters, unsigned *value)
{
	*tail = pdn_text_trim(*tail);
	if (tail->length == 0 || !pdn_is_among(pdn_lower(tail->at[0]), letters))
		return false;
	*value = pdn_lower(tail->at[0]) == letters[1];
	*tail = pdn_text_after(*tail, 1);
	return true;
}

static bool read_tail(struct pdn_text tail, struct layout *layout)
{
	unsigned first;

	if (!take_letter(&tail, "wb", &first) ||
	    pdn_text_trim(pdn_text_cut(&tail, ',')).length > 0 ||
	    !take_number(&tail, PDN_SIZE_MAX, &layout->width) ||
	    !take_number(&tail, PDN_SIZE_MAX, &layout->height) || layout->width < 4 ||
	    layout->height < 4)
		return false;
	set_first(layout, first);
	if (tail.length > 0 &&
	    (!take_letter(&tail, "na", &layout->notation) ||
	     !take_number(&tail, PDN_UPPER_RIGHT, &layout->corner[layout->notation])))
		return false;
	return tail.length == 0 ||
	       (take_number(&tail, 1, &layout->lower_left_unused) && tail.length == 0);
}

static void spell(const struct layout *layout, unsigned notation, char *text, size_t size)
{
	const char side = layout->first == PDN_WHITE ? 'W' : 'B';
	const char letter = notation == PDN_NUMERIC ? 'N' : 'A';

	snprintf(text, size, "%c,%u,%u,%c%u,%u", side, layout->width % 100, layout->height % 100,
		 letter, layout->corner[notation] % 4, layout->lower_left_unused % 2);
}

static bool build(const struct pdn_variant *variant, const struct layout *layout,
		  struct pdn_variant *built)
{
	struct pdn_draughts_settings *const rules = &built->rules.draughts;
	struct pdn_error error = {0};

	*built = *variant;
	built->first = (uint16_t)layout->first;
	built->board.width = (uint8_t)layout->width;
	built->board.height = (uint8_t)layout->height;
	built->notation = (uint16_t)layout->notation;
	rules->numbers_from = (uint16_t)layout->corner[PDN_NUMERIC];
	rules->letters_from = (uint16_t)layout->corner[PDN_ALGEBRAIC];
	rules->lower_left_unused = (uint16_t)layout->lower_left_unused;
	/* A layout that has been settled leaves nothing for play to imply. */
	rules->algebraic_first = rules->either_end = 0;
	spell(layout, layout->notation, built->game_type_tail, sizeof built->game_type_tail);
	for (size_t i = 0; i < built->start_count; i++)
		built->start[i].position.turn = (uint8_t)layout->first;
	/* A start that the rule file spells out holds only on the same points. */
	return pdn_draughts_prepare(built, &error) &&
	       (built->start_implied ||
		memcmp(built->board.grid, variant->board.grid, sizeof built->board.grid) == 0);
}

static bool starts_from_far_end(const struct pdn_variant *variant,
				const struct pdn_form_clues *clues)
{
	const uint8_t point = variant->board.point[clues->first_square];

	return variant->rules.draughts.either_end && clues->from_start && point != PDN_NO_POINT &&
	       pdn_square_notation(clues->first_square) == PDN_NUMERIC &&
	       pdn_bits_has(variant->start[0].position.side[pdn_opponent(variant->first)], point);
}

/* Whether the first move could start on that square of this board. */
static bool fits_first_move(const struct pdn_variant *form, const struct pdn_form_clues *clues)
{
	const uint8_t point = form->board.point[clues->first_square];

	return point != PDN_NO_POINT &&
	       (!clues->from_start ||
		pdn_bits_has(form->start[0].position.side[form->first], point));
}

/*
 * A game that is usually written in numbers has no fixed way of lettering its board. If the first
 * move does not fit the form, this tries a1 in each corner, mirrored ones first, and builds the
 * board that fits.
 */
static bool turn_letters(const struct pdn_variant *variant, struct layout layout,
			 const struct pdn_form_clues *clues, struct pdn_variant *built)
{
	const unsigned usual = layout.corner[PDN_ALGEBRAIC];

	layout.notation = PDN_ALGEBRAIC;
	for (unsigned turn = 1; turn <= PDN_UPPER_RIGHT + 1; turn++) {
		layout.corner[PDN_ALGEBRAIC] = usual ^ (turn % 4);
		if (build(variant, &layout, built) && fits_first_move(built, clues))
			return true;
	}
	return false;
}

static bool refuse_tail(struct pdn_text tail, const char *why, struct pdn_error *warning)
{
	return pdn_fail(warning, "ignoring '%.*s' in the GameType: %s",
			PDN_SHOW(pdn_text_clip(tail, 40)), why);
}

/* The form that the GameType and the variant's own settings call for. */
static bool usual_form(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
		       struct pdn_variant *built, struct pdn_error *warning)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	if (clues->tail.length == 0 && rules->algebraic_first == 0 && !rules->either_end)
		return false;

	const struct layout own = layout_of(variant);
	const bool in_letters = pdn_square_notation(clues->first_square) == PDN_ALGEBRAIC;
	struct layout layout = own;

	if (clues->tail.length > 0) {
		/* The tag says who begins, and whoever begins in letters does so from rank 1. */
		if (clues->from_start && in_letters) {
			layout.corner[PDN_ALGEBRAIC] = rules->letters_from;
			layout.ranks_stay = false;
		}
		if (pdn_text_is(clues->tail, rules->false_form))
			return refuse_tail(clues->tail, "programs that write it number as usual",
					   warning);
		if (!read_tail(clues->tail, &layout))
			return refuse_tail(clues->tail, "it is not of the form W,10,10,N2,0",
					   warning);
	} else if (rules->algebraic_first != 0 && in_letters) {
		set_first(&layout, rules->algebraic_first - 1U);
		layout.notation = PDN_ALGEBRAIC;
	}
	if (memcmp(&layout, &own, sizeof own) == 0) {
		if (!starts_from_far_end(variant, clues))
			return false;
		layout.corner[PDN_NUMERIC] = PDN_UPPER_RIGHT - layout.corner[PDN_NUMERIC];
		pdn_fail(warning,
			 "the first move shows that the squares are numbered from the other end");
	}
	return build(variant, &layout, built) ||
	       refuse_tail(clues->tail, "the game cannot be played on that board", warning);
}

static bool draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
			    struct pdn_variant *built, struct pdn_error *warning)
{
	const bool reformed = usual_form(variant, clues, built, warning);
	const struct pdn_variant *const form = reformed ? built : variant;
	const bool has_tail = reformed && clues->tail.length > 0;

	if (!clues->may_turn_letters || variant->notation != PDN_NUMERIC ||
	    pdn_square_is_file(clues->first_square) ||
	    (has_tail && form->notation == PDN_ALGEBRAIC) || fits_first_move(form, clues))
		return reformed;

	struct pdn_variant turned;

	if (!turn_letters(variant, layout_of(has_tail ? form : variant), clues, &turned))
		return reformed;
	*built = turned;
	built->letters_turned = true;
	pdn_fail(warning, "the first move shows that the letters start from another corner");
	return true;
}

static bool draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
				struct pdn_buffer *out)
{
	const struct layout layout = layout_of(variant);
	char text[sizeof variant->game_type_tail];

	if (notation != variant->notation || variant->game_type_tail[0] != '\0') {
		spell(&layout, notation, text, sizeof text);
		pdn_putf(out, ",%s", text);
	}
	return true;
}

/* Why a draughts move is illegal. */

/* What a search of all captures, legal or not, found out about the written one. */
struct findings {
	const struct pdn_path *written;
	bool fitted;
	struct pdn_route route; /* the best that fits */
	struct pdn_route best;
};

static void note_route(struct pdn_route_search *search)
{
	struct findings *const findings = search->context;
	const struct pdn_variant *const variant = search->variant;
	const uint64_t rank = pdn_route_rank(variant, &search->route);

	if (findings->best.path.count == 0 || rank > pdn_route_rank(variant, &findings->best))
		findings->best = search->route;
	if (pdn_path_fit(findings->written, &search->route.path) != PDN_FITS_NOT &&
	    (!findings->fitted || rank > pdn_route_rank(variant, &findings->route))) {
		findings->route = search->route;
		findings->fitted = true;
	}
}

static struct findings search_captures(const struct pdn_move_check *check, bool unfinished_too)
{
	struct pdn_bits pieces = check->position->side[check->position->turn];
	struct findings findings = {.written = check->path};
	struct pdn_route_search search;

	pdn_route_search_init(&search, check->variant, check->position, note_route, &findings);
	search.unfinished_too = unfinished_too;
	while (pdn_bits_any(pieces))
		pdn_route_search_from(&search, pdn_bits_pop(&pieces));
	return findings;
}

static enum pdn_code object_precedence(const struct pdn_move_check *check,
				       const struct findings *findings)
{
	static const char *const duties[] = {
		[PDN_MOST_PIECES] = "take the most pieces",
		[PDN_KING_CAPTURES] = "capture with a king",
		[PDN_MOST_KINGS] = "take the most kings",
		[PDN_EARLIEST_KING] = "take a king as early as possible",
		[PDN_HIGHEST_VALUE] = "take the highest value",
	};
	const uint8_t *const rules = check->variant->rules.draughts.precedence;
	unsigned i = 0;

	while (rules[i + 1] != 0 && pdn_route_merit(&findings->route, rules[i]) ==
					    pdn_route_merit(&findings->best, rules[i]))
		i++;
	pdn_putf(check->why, "%s must %s", pdn_check_side_name(check), duties[rules[i]]);
	if (rules[i] == PDN_MOST_PIECES)
		pdn_putf(check->why, ", %u and not %u", findings->best.path.count - 1U,
			 findings->route.path.count - 1U);
	return pdn_reject_move(check, PDN_CAPTURE_PRECEDENCE,
			       " (article %u of precedence): ", i + 1);
}

/* Rejects a man's jump that only the variant's limits on men forbid. */
static enum pdn_code check_man_jump(const struct pdn_move_check *check)
{
	const struct pdn_draughts_settings *const rules = &check->variant->rules.draughts;
	const struct pdn_position *const position = check->position;
	const struct pdn_board *const board = &check->variant->board;
	const unsigned from = check->path->point[0];
	enum pdn_direction direction;

	if (pdn_bits_has(position->kings, from) ||
	    pdn_board_way(board, from, check->path->point[1], &direction) != 2 ||
	    !(rules->jumps[PDN_FOR_KINGS] >> direction & 1))
		return PDN_NOT_REJECTED;

	const unsigned victim = board->next[from][direction];

	if (!pdn_bits_has(position->side[pdn_opponent(position->turn)], victim))
		return PDN_NOT_REJECTED;
	if (!(rules->jumps[position->turn] >> direction & 1))
		return pdn_reject_move(check, PDN_WRONG_DIRECTION,
				       "a man may not capture backwards");
	if (!rules->men_take_kings && pdn_bits_has(position->kings, victim))
		return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE,
				       "a man may not take a king, and one stands on %s",
				       pdn_check_point_name(check, victim).text);
	return PDN_NOT_REJECTED;
}

/* The side has to capture, and the move is none of the legal captures. */
static enum pdn_code object_capture(const struct pdn_move_check *check)
{
	const struct findings whole = search_captures(check, false);
	const struct pdn_name end = pdn_check_point_name(check, pdn_path_end(check->path));

	if (whole.fitted && check->variant->rules.draughts.precedence[0] != 0)
		return object_precedence(check, &whole);
	if (search_captures(check, true).fitted)
		return pdn_reject_move(
			check, PDN_CAPTURE_INCOMPLETE,
			"the capture may not stop on %s while there is more to take: ", end.text);
	if (check->path->captures == 0)
		return pdn_reject_move(check, PDN_MUST_CAPTURE,
				       "%s must capture: ", pdn_check_side_name(check));

	enum pdn_code code = pdn_path_end(check->path) == check->path->point[0]
				     ? PDN_NOT_REJECTED
				     : pdn_check_target(check, pdn_path_end(check->path));

	if (code == PDN_NOT_REJECTED)
		code = check_man_jump(check);
	if (code == PDN_NOT_REJECTED)
		code = pdn_reject_move(check, PDN_NO_SUCH_CAPTURE, "no capture goes that way to %s",
				       end.text);
	return pdn_reject_move(check, code, "; %s must capture: ", pdn_check_side_name(check));
}

static enum pdn_code object_step(const struct pdn_move_check *check)
{
	const struct pdn_variant *const variant = check->variant;
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;
	const unsigned from = check->path->point[0];
	const unsigned to = pdn_path_end(check->path);
	const bool king = pdn_bits_has(check->position->kings, from);
	enum pdn_direction direction = PDN_NORTH_EAST;
	const unsigned steps = pdn_board_way(&variant->board, from, to, &direction);

	if (steps == 0 || !(rules->steps[PDN_FOR_KINGS] >> direction & 1))
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "%s and %s are not on one %s",
				       pdn_check_point_name(check, from).text,
				       pdn_check_point_name(check, to).text,
				       rules->moves_orthogonally ? "rank or file" : "diagonal");
	if (!king && !(rules->steps[check->position->turn] >> direction & 1))
		return pdn_reject_move(check, PDN_WRONG_DIRECTION, "a man may not move backwards");
	if (steps > 1 && (!king || !rules->kings_fly))
		return pdn_reject_move(check, PDN_OUT_OF_REACH, "a %s moves one square at a time",
				       king ? "king" : "man");
	for (unsigned at = variant->board.next[from][direction]; at != to;
	     at = variant->board.next[at][direction])
		if (pdn_bits_has(pdn_occupied(check->position), at))
			return pdn_reject_move(check, PDN_PATH_BLOCKED,
					       "the piece on %s is in the way",
					       pdn_check_point_name(check, at).text);
	if (pdn_draughts_barred(variant, check->position, from))
		return pdn_reject_move(
			check, PDN_KING_MOVE_LIMIT,
			"this king has made %u plain moves in a row, so another piece "
			"must move",
			rules->king_move_limit);
	return pdn_reject_move(check, PDN_NO_SUCH_CAPTURE, "a plain move has only two squares");
}

static enum pdn_code draughts_explain(const struct pdn_variant *variant,
				      const struct pdn_position *position,
				      const struct pdn_path *path, struct pdn_buffer *why)
{
	const struct pdn_move_check check = {variant, position, path, why};
	enum pdn_code code = pdn_check_origin(&check);
	struct pdn_moves legal;

	if (code != PDN_NOT_REJECTED)
		return code;
	pdn_draughts_moves(variant, position, &legal);
	if (legal.count > 0 && pdn_bits_any(legal.move[0].taken)) {
		code = object_capture(&check);
		pdn_put_alternatives(why, variant, position, path->notation, &legal);
		return code;
	}
	code = pdn_check_target(&check, pdn_path_end(path));
	if (code == PDN_NOT_REJECTED)
		code = check_man_jump(&check);
	if (code != PDN_NOT_REJECTED)
		return code;
	if (path->captures != 0)
		return pdn_reject_move(&check, PDN_NO_SUCH_CAPTURE, "there is nothing to capture");
	return object_step(&check);
}

#define CORNERS "lower-left|lower-right|upper-left|upper-right"

static const struct pdn_key keys[] = {
	PDN_CHOICE("squares", rules.draughts.all_squares, "dark|all"),
	PDN_CHOICE("lower-left", rules.draughts.lower_left_unused, "used|unused"),
	PDN_CHOICE("numbers-from", rules.draughts.numbers_from, CORNERS),
	PDN_CHOICE("letters-from", rules.draughts.letters_from, CORNERS),
	{PDN_KEY_OF_CHOICE("either-end", rules.draughts.either_end, "no|yes")},
	{PDN_KEY_OF_CHOICE("algebraic-first", rules.draughts.algebraic_first, "same|white|black")},
	{PDN_KEY_OF_STRING("false-form", rules.draughts.false_form)},
	PDN_NUMBER("empty-rows", rules.draughts.empty_rows, 5),
	PDN_NUMBER("men-rows", rules.draughts.men_rows, 6),
	PDN_CHOICE("moves", rules.draughts.moves_orthogonally, "diagonal|orthogonal"),
	PDN_CHOICE("captures", rules.draughts.capture_lines, "diagonal|orthogonal|both"),
	PDN_SWITCH("men-capture-backwards", rules.draughts.men_capture_backwards),
	PDN_SWITCH("men-take-kings", rules.draughts.men_take_kings),
	PDN_SWITCH("kings-fly", rules.draughts.kings_fly),
	PDN_CHOICE("king-lands", rules.draughts.king_landing,
		   "anywhere|directly-behind|directly-behind-last-king"),
	PDN_CHOICE("taken-leave", rules.draughts.taken_leave_at_once, "at-end|at-once"),
	PDN_SWITCH("turn-back", rules.draughts.may_turn_back),
	PDN_CHOICE("crowning", rules.draughts.crowning, "at-end|ends-move|at-once"),
	PDN_SWITCH("crowning-wins", rules.draughts.crowning_wins),
	PDN_NUMBER("king-move-limit", rules.draughts.king_move_limit, 99),
	{PDN_KEY("precedence", rules.draughts.precedence, PDN_KEY_CHOICES),
	 .choices = "most-pieces|king-captures|most-kings|earliest-king|highest-value",
	 .affects_moves = true},
	{0},
};

static bool check(const struct pdn_variant *variant, const struct pdn_position *position,
		  struct pdn_error *error, struct pdn_error *warning)
{
	(void)error;
	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_bits men = pdn_bits_minus(position->side[side], position->kings);
		const struct pdn_bits arrived =
			pdn_bits_and(men, variant->rules.draughts.far_row[side]);

		if (pdn_bits_any(arrived))
			pdn_fail(warning, "the man on %s stands on its crowning row",
				 pdn_point_name(variant, variant->notation, pdn_bits_first(arrived))
					 .text);
	}
	return true;
}

/* Nothing parts a count from its square, so it has as many digits as the limit. */
static size_t streak_digits(const struct pdn_variant *variant)
{
	return variant->rules.draughts.king_move_limit > 9 ? 2 : 1;
}

/* A count and perhaps a square. It counts for nothing unless the side has a king there. */
static bool read_streak(const struct pdn_variant *variant, struct pdn_text item, size_t digits,
			unsigned side, struct pdn_position *position)
{
	uint64_t count;
	uint8_t square = 0;

	if (item.length < digits ||
	    !pdn_text_number((struct pdn_text){item.at, digits}, 99, &count) ||
	    pdn_scan_square(pdn_text_after(item, digits), &square) != item.length - digits)
		return false;

	const uint8_t point = variant->board.point[square];

	if (point != PDN_NO_POINT && count != 0 && variant->rules.draughts.king_move_limit != 0 &&
	    pdn_bits_has(pdn_bits_and(position->kings, position->side[side]), point)) {
		position->streak_point[side] = point;
		position->streak[side] = (uint8_t)count;
	}
	return true;
}

/* "+2" and a square, for Black and then White: how often running that king has moved. */
static bool read_streaks(const struct pdn_variant *variant, struct pdn_text field,
			 struct pdn_position *position)
{
	for (unsigned side = 2; side-- > 0;) {
		const struct pdn_text item = pdn_text_cut(&field, '+');
		bool read = false;

		for (size_t digits = streak_digits(variant);
		     digits > 0 && position->streak[side] == 0; digits--)
			read |= read_streak(variant, item, digits, side, position);
		if (!read)
			return false;
	}
	return field.length == 0;
}

static void put_streaks(struct pdn_buffer *out, const struct pdn_variant *variant,
			enum pdn_notation notation, const struct pdn_position *position)
{
	for (unsigned side = 2; side-- > 0;) {
		if (position->streak[side] == 0)
			pdn_put_string(out, "+0");
		else
			pdn_putf(out, "+%0*u%s", (int)streak_digits(variant),
				 position->streak[side],
				 pdn_point_name(variant, notation, position->streak_point[side])
					 .text);
	}
}

/* The fields that lidraughts adds. */
static bool read_field(const struct pdn_variant *variant, struct pdn_text field,
		       struct pdn_position *position, uint32_t *move_number)
{
	uint64_t number;

	if (field.at[0] == '+')
		return read_streaks(variant, pdn_text_after(field, 1), position);
	if (!pdn_is_among(field.at[0], "HF") ||
	    !pdn_text_number(pdn_text_after(field, 1), PDN_MOVE_NUMBER_MAX, &number))
		return false;
	if (field.at[0] == 'F')
		*move_number = (uint32_t)number;
	return true;
}

const struct pdn_family pdn_draughts = {
	.name = "draughts",
	.keys = keys,
	.defaults = "board 10x10\nnumbers-from upper-left\nmen-capture-backwards yes\n"
		    "men-take-kings yes\nkings-fly yes\n",
	.prepare = pdn_draughts_prepare,
	.moves = pdn_draughts_moves,
	.count_moves = pdn_draughts_count_moves,
	.play = pdn_draughts_play,
	.play_quickly = pdn_draughts_play_quickly,
	.play_route_quickly = pdn_draughts_play_route_quickly,
	.play_series = pdn_draughts_play_series,
	.has_series = pdn_draughts_has_series,
	.match = pdn_draughts_match,
	.explain = draughts_explain,
	.route = pdn_draughts_route,
	.count_routes = pdn_draughts_count_routes,
	.outcome = pdn_draughts_outcome,
	.check = check,
	.read_field = read_field,
	.put_streaks = put_streaks,
	.reform = draughts_reform,
	.settle = pdn_draughts_settle,
	.spell_form = draughts_spell_form,
};
