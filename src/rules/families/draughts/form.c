/* The long form of the GameType tag, as in 20,W,10,10,N2,0, and layouts that play implies. */
#include "rules/families/draughts/draughts.h"

#include <stdio.h>

struct form {
	unsigned first;
	unsigned width;
	unsigned height;
	unsigned notation;
	unsigned corner[PDN_NOTATIONS]; /* as the first mover sees it */
	unsigned lower_left_unused;
	unsigned ranks_stay; /* with the colours, whoever moves first */
};

static struct form form_of(const struct pdn_variant *variant)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	return (struct form){variant->first,
			     variant->board.width,
			     variant->board.height,
			     variant->notation,
			     {rules->numbers_from, pdn_draughts_letters_from(variant)},
			     rules->lower_left_unused,
			     rules->algebraic_first != 0};
}

/* Numbers stay with the colours, while ranks usually count from whoever moves first. */
static void set_first(struct form *form, unsigned first)
{
	if (first != form->first)
		form->corner[PDN_NUMERIC] = PDN_UPPER_RIGHT - form->corner[PDN_NUMERIC];
	if (first != form->first && form->ranks_stay)
		form->corner[PDN_ALGEBRAIC] = PDN_UPPER_RIGHT - form->corner[PDN_ALGEBRAIC];
	form->first = first;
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

static bool read_tail(struct pdn_text tail, struct form *form)
{
	unsigned first;

	if (!take_letter(&tail, "wb", &first) ||
	    pdn_text_trim(pdn_text_cut(&tail, ',')).length > 0 ||
	    !take_number(&tail, PDN_SIZE_MAX, &form->width) ||
	    !take_number(&tail, PDN_SIZE_MAX, &form->height) || form->width < 4 || form->height < 4)
		return false;
	set_first(form, first);
	if (tail.length > 0 &&
	    (!take_letter(&tail, "na", &form->notation) ||
	     !take_number(&tail, PDN_UPPER_RIGHT, &form->corner[form->notation])))
		return false;
	return tail.length == 0 ||
	       (take_number(&tail, 1, &form->lower_left_unused) && tail.length == 0);
}

static void spell(const struct form *form, unsigned notation, char *text, size_t size)
{
	const char side = form->first == PDN_WHITE ? 'W' : 'B';
	const char letter = notation == PDN_NUMERIC ? 'N' : 'A';

	snprintf(text, size, "%c,%u,%u,%c%u,%u", side, form->width % 100, form->height % 100,
		 letter, form->corner[notation] % 4, form->lower_left_unused % 2);
}

static bool build(const struct pdn_variant *variant, const struct form *form,
		  struct pdn_variant *built)
{
	struct pdn_draughts_settings *const rules = &built->rules.draughts;
	struct pdn_fault fault = {0};

	*built = *variant;
	built->first = (uint16_t)form->first;
	built->board.width = (uint8_t)form->width;
	built->board.height = (uint8_t)form->height;
	built->notation = (uint16_t)form->notation;
	rules->numbers_from = (uint16_t)form->corner[PDN_NUMERIC];
	rules->letters_from = (uint16_t)form->corner[PDN_ALGEBRAIC];
	rules->lower_left_unused = (uint16_t)form->lower_left_unused;
	/* A layout that has been settled leaves nothing for play to imply. */
	rules->algebraic_first = rules->either_end = 0;
	spell(form, form->notation, built->form, sizeof built->form);
	for (size_t i = 0; i < built->start_count; i++)
		built->start[i].position.turn = (uint8_t)form->first;
	/* A start that the rule file spells out holds only on the same points. */
	return pdn_draughts_prepare(built, &fault) &&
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

static bool refuse_tail(struct pdn_text tail, const char *why, struct pdn_fault *doubt)
{
	return pdn_fail(doubt, "ignoring '%.*s' in the GameType: %s",
			PDN_SHOW(pdn_text_clip(tail, 40)), why);
}

bool pdn_draughts_reform(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
			 struct pdn_variant *built, struct pdn_fault *doubt)
{
	const struct pdn_draughts_settings *const rules = &variant->rules.draughts;

	if (clues->tail.length == 0 && rules->algebraic_first == 0 && !rules->either_end)
		return false;

	const struct form own = form_of(variant);
	const bool in_letters = pdn_square_notation(clues->first_square) == PDN_ALGEBRAIC;
	struct form form = own;

	if (clues->tail.length > 0) {
		/* The tag says who begins, and whoever begins in letters does so from rank 1. */
		if (clues->from_start && in_letters) {
			form.corner[PDN_ALGEBRAIC] = rules->letters_from;
			form.ranks_stay = false;
		}
		if (pdn_text_is(clues->tail, rules->false_form))
			return refuse_tail(clues->tail, "programs that write it number as usual",
					   doubt);
		if (!read_tail(clues->tail, &form))
			return refuse_tail(clues->tail, "it is not of the form W,10,10,N2,0",
					   doubt);
	} else if (rules->algebraic_first != 0 && in_letters) {
		set_first(&form, rules->algebraic_first - 1U);
		form.notation = PDN_ALGEBRAIC;
	}
	if (memcmp(&form, &own, sizeof own) == 0) {
		if (!starts_from_far_end(variant, clues))
			return false;
		form.corner[PDN_NUMERIC] = PDN_UPPER_RIGHT - form.corner[PDN_NUMERIC];
		pdn_fail(doubt,
			 "the first move shows that the squares are numbered from the other end");
	}
	return build(variant, &form, built) ||
	       refuse_tail(clues->tail, "the game cannot be played on that board", doubt);
}

bool pdn_draughts_spell_form(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_buffer *out)
{
	const struct form form = form_of(variant);
	char text[sizeof variant->form];

	spell(&form, notation, text, sizeof text);
	if (notation != variant->notation || variant->form[0] != '\0')
		pdn_putf(out, ",%s", text);
	return true;
}
