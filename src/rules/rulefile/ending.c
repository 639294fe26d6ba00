/*
 * Reads, writes, describes and tests the endings that are drawn after a time. A line such as
 * "draw-ending kings=3+ other-pieces=1 other-kings=1 moves=15" gives ranges for the material of the
 * side that must win and of the other side, and a limit.
 */
#include "rules/rulefile/ending.h"

enum term {
	PIECES,
	KINGS,
	OTHER_PIECES,
	OTHER_KINGS,
	TOTAL,
	PLIES,
	MOVES,
	DIAGONAL,
	RESTART,
	OUTLAST
};

static const char terms[] =
	"pieces|kings|other-pieces|other-kings|total|plies|moves|diagonal|restart|outlast-capture";
static const char diagonals[] = "any|own|other|other-alone";

static const struct pdn_range *range_of(const struct pdn_ending *ending, enum term term)
{
	if (term == TOTAL)
		return &ending->total;
	return term == KINGS || term == OTHER_KINGS ? &ending->kings[term / 2]
						    : &ending->pieces[term / 2];
}

/* 3, 1-2 or 3+. */
static bool read_range(struct pdn_text text, struct pdn_range *range)
{
	const bool open = text.length > 0 && text.at[text.length - 1] == '+';
	const bool span = pdn_text_has(text, '-');
	uint64_t least;
	uint64_t most;

	text.length -= open;
	if (!pdn_text_number(pdn_text_cut(&text, '-'), PDN_POINTS_MAX, &least))
		return false;
	most = open ? PDN_NO_LIMIT : least;
	if (span && (open || !pdn_text_number(text, PDN_POINTS_MAX, &most)))
		return false;
	*range = (struct pdn_range){(uint8_t)least, (uint8_t)most};
	return least <= most;
}

static bool read_term(enum term term, struct pdn_text value, struct pdn_ending *ending)
{
	struct pdn_range *const ranges[] = {&ending->pieces[0], &ending->kings[0],
					    &ending->pieces[1], &ending->kings[1], &ending->total};
	uint64_t limit;

	if (term <= TOTAL)
		return read_range(value, ranges[term]);
	if (term == PLIES || term == MOVES) {
		if (!pdn_text_number(value, 9999, &limit))
			return false;
		ending->own_moves = term == MOVES;
		ending->limit = (uint16_t)limit;
		return true;
	}

	const int choice = pdn_text_choice(value, term == DIAGONAL ? diagonals : "no|yes");

	if (term == DIAGONAL)
		ending->diagonal = (uint8_t)choice;
	else if (term == RESTART)
		ending->restarts = choice == 1;
	else
		ending->outlasts_capture = choice == 1;
	return choice >= 0;
}

bool pdn_ending_read(struct pdn_text value, struct pdn_ending *ending, struct pdn_error *error)
{
	const struct pdn_range any = {0, PDN_NO_LIMIT};
	bool limited = false;

	*ending = (struct pdn_ending){.pieces = {any, any}, .kings = {any, any}, .total = any};
	while (value.length > 0) {
		const struct pdn_text word = pdn_text_clip(pdn_text_word(&value), 40);
		struct pdn_text rest = word;
		const int term = pdn_text_choice(pdn_text_cut(&rest, '='), terms);

		if (term < 0)
			return pdn_fail(error, "'%.*s' is not NAME=VALUE with a name from %s",
					PDN_SHOW(word), terms);
		if (!read_term((enum term)term, rest, ending))
			return pdn_fail(error, "'%.*s' has a bad value", PDN_SHOW(word));
		limited |= term == PLIES || term == MOVES;
	}
	return limited || pdn_fail(error, "draw-ending needs plies=N or moves=N");
}

static void put_range(struct pdn_buffer *out, struct pdn_range range)
{
	pdn_put_number(out, range.least);
	if (range.most == PDN_NO_LIMIT)
		pdn_put_char(out, '+');
	else if (range.most > range.least)
		pdn_putf(out, "-%u", range.most);
}

static bool is_any(struct pdn_range range)
{
	return range.least == 0 && range.most == PDN_NO_LIMIT;
}

void pdn_ending_put(struct pdn_buffer *out, const struct pdn_ending *ending)
{
	for (enum term term = PIECES; term <= TOTAL; term++) {
		if (is_any(*range_of(ending, term)))
			continue;
		pdn_putf(out, "%.*s=", PDN_SHOW(pdn_choice_text(terms, term)));
		put_range(out, *range_of(ending, term));
		pdn_put_char(out, ' ');
	}
	if (ending->diagonal != PDN_ANYWHERE)
		pdn_putf(out, "diagonal=%.*s ",
			 PDN_SHOW(pdn_choice_text(diagonals, ending->diagonal)));
	pdn_putf(out, "%s%s%s=%u", ending->restarts ? "restart=yes " : "",
		 ending->outlasts_capture ? "outlast-capture=yes " : "",
		 ending->own_moves ? "moves" : "plies", ending->limit);
}

static bool needs_diagonal(const struct pdn_ending *ending, unsigned side)
{
	return side == 0 ? ending->diagonal == PDN_OWN_DIAGONAL
			 : ending->diagonal >= PDN_OTHER_DIAGONAL;
}

static void describe_side(struct pdn_buffer *out, const struct pdn_ending *ending, unsigned side)
{
	const struct pdn_range pieces = ending->pieces[side];
	const struct pdn_range kings = ending->kings[side];
	const bool only_kings = is_any(pieces) || kings.least == pieces.most;
	const struct pdn_range shown = only_kings ? kings : pieces;

	put_range(out, shown);
	pdn_putf(out, " %s%s%s", only_kings ? "king" : "piece", shown.most == 1 ? "" : "s",
		 !only_kings && kings.least > 0 ? " with a king" : "");
	if (needs_diagonal(ending, side))
		pdn_putf(out, "%s on the long diagonal",
			 ending->diagonal == PDN_OTHER_ALONE ? " alone" : "");
}

static bool limits_side(const struct pdn_ending *ending, unsigned side)
{
	return !is_any(ending->pieces[side]) || !is_any(ending->kings[side]) ||
	       needs_diagonal(ending, side);
}

void pdn_ending_describe(struct pdn_buffer *out, const struct pdn_ending *ending)
{
	if (ending->limit > 0)
		pdn_putf(out, "%u %s with ", ending->limit, ending->own_moves ? "moves" : "plies");
	if (!is_any(ending->total)) {
		put_range(out, ending->total);
		pdn_put_string(out, " pieces in all");
		if (!limits_side(ending, 0) && !limits_side(ending, 1))
			return;
		pdn_put_string(out, " and ");
	}
	describe_side(out, ending, 0);
	pdn_put_string(out, " against ");
	describe_side(out, ending, 1);
}

struct pdn_material pdn_material_of(const struct pdn_variant *variant,
				    const struct pdn_position *position)
{
	const struct pdn_bits crowns = pdn_bits_minus(position->special, position->kings);
	struct pdn_material material;

	for (unsigned side = 0; side < 2; side++) {
		const struct pdn_bits own = pdn_bits_minus(position->side[side], crowns);

		material.pieces[side] = pdn_bits_count(own) + position->hand[side];
		material.kings[side] = pdn_bits_count(pdn_bits_and(own, position->kings));
		material.diagonal[side] = pdn_bits_any(pdn_bits_and(own, variant->long_diagonal));
	}
	return material;
}

static bool within(unsigned count, struct pdn_range range)
{
	return count >= range.least && count <= range.most;
}

bool pdn_ending_holds(const struct pdn_ending *ending, const struct pdn_material *material,
		      unsigned side)
{
	const unsigned other = pdn_opponent(side);

	return within(material->pieces[other], ending->pieces[1]) &&
	       within(material->pieces[side], ending->pieces[0]) &&
	       within(material->kings[side], ending->kings[0]) &&
	       within(material->kings[other], ending->kings[1]) &&
	       within(material->pieces[side] + material->pieces[other], ending->total) &&
	       (!needs_diagonal(ending, 0) || material->diagonal[side]) &&
	       (!needs_diagonal(ending, 1) || material->diagonal[other]) &&
	       (ending->diagonal != PDN_OTHER_ALONE || !material->diagonal[side]);
}
