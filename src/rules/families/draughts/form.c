#include "rules/families/draughts/form.h"

#include "rules/families/draughts/layout.h"

#include <stdio.h>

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

bool pdn_draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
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

bool pdn_draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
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
