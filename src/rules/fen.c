/*
 * Reads and writes positions such as W:W31,K32:B1-5, which is the side to move, a list of pieces
 * for each side, and perhaps fields that the family reads. Reading is lenient about case, blanks, a
 * final dot and the order of the lists, as real files need. It notes how the text was written, so
 * that a FEN can be rewritten in another notation and still say no more than it did.
 */
#include "rules/fen.h"

#include "rules/path.h"
#include "rules/piece.h"

struct scan {
	const struct pdn_variant *variant;
	const char *start;
	struct pdn_fen *fen;
	struct pdn_error *error;
};

static bool refuse(const struct scan *scan, struct pdn_text part, const char *before,
		   const char *after)
{
	scan->error->where = (size_t)(part.at - scan->start);
	return pdn_fail(scan->error, "%s%.*s%s", before, PDN_SHOW(pdn_text_clip(part, 24)), after);
}

/* Whether an item that starts with the letter of a piece is a square, as c3 is and K3 is not. */
static bool is_square(const struct pdn_variant *variant, struct pdn_text item, enum pdn_piece piece)
{
	uint8_t square;

	if (!pdn_is_digit(item.at[1]) || item.at[0] == 'K')
		return false;
	return !pdn_has_piece(variant, piece) ||
	       (pdn_scan_square(item, &square) > 0 && variant->board.point[square] != PDN_NO_POINT);
}

static enum pdn_piece take_piece(const struct scan *scan, struct pdn_text *item)
{
	for (enum pdn_piece piece = PDN_KING; piece < PDN_PIECES && item->length > 1; piece++) {
		if (pdn_lower(item->at[0]) == pdn_lower(pdn_kind_of(piece)->letter) &&
		    !is_square(scan->variant, *item, piece)) {
			*item = pdn_text_trim(pdn_text_after(*item, 1));
			return piece;
		}
	}
	return PDN_MAN;
}

static bool take_square(const struct scan *scan, struct pdn_text item, struct pdn_text *rest,
			uint8_t *square)
{
	while (rest->length > 1 && rest->at[0] == '0' && pdn_is_digit(rest->at[1]))
		*rest = pdn_text_after(*rest, 1);

	const size_t length = pdn_scan_square(*rest, square);

	if (length == 0)
		return refuse(scan, item, "'", "' is not a square");
	if (scan->variant->board.point[*square] == PDN_NO_POINT)
		return refuse(scan, (struct pdn_text){rest->at, length}, "there is no square ", "");
	scan->fen->notations |= 1U << pdn_square_notation(*square);
	*rest = pdn_text_trim(pdn_text_after(*rest, length));
	return true;
}

static bool scan_item(const struct scan *scan, struct pdn_text item, enum pdn_side side)
{
	struct pdn_position *const position = &scan->fen->position;
	struct pdn_text rest = item;
	const enum pdn_piece piece = take_piece(scan, &rest);
	uint8_t first;

	if (!pdn_has_piece(scan->variant, piece))
		return refuse(scan, item, "this game has no such piece as ", "");
	if (!take_square(scan, item, &rest, &first))
		return false;

	uint8_t last = first;

	if (pdn_scan_dash(rest) > 0) {
		rest = pdn_text_trim(pdn_text_after(rest, pdn_scan_dash(rest)));
		if (!take_square(scan, item, &rest, &last))
			return false;
	}
	if (rest.length > 0 || last < first || (last > first && last >= PDN_SQUARE_A1))
		return refuse(scan, item, "'", "' is neither a square nor a range of numbers");
	for (unsigned square = first; square <= last; square++) {
		const uint8_t point = scan->variant->board.point[square];

		if (pdn_bits_has(pdn_occupied(position), point)) {
			scan->error->where = (size_t)(item.at - scan->start);
			return pdn_fail(
				scan->error, "square %s is used twice",
				pdn_point_name(scan->variant, pdn_square_notation(first), point)
					.text);
		}
		pdn_position_put(position, point, side, piece);
	}
	return true;
}

static int side_of(struct pdn_text field)
{
	const int letter = field.length > 0 ? pdn_lower(field.at[0]) : 0;

	if (letter == 'w')
		return PDN_WHITE;
	return letter == 'b' ? PDN_BLACK : -1;
}

/* The bits of named are the sides that have a list. A list with '?' belongs to the other side. */
static bool scan_list(const struct scan *scan, struct pdn_text field, unsigned named)
{
	int side = side_of(field);

	if (field.length == 0 || pdn_text_is(field, "?"))
		return true;
	if (field.at[0] == '?') {
		if (named != 1U << PDN_WHITE && named != 1U << PDN_BLACK)
			return refuse(scan, field, "nothing shows whose pieces '",
				      "' are; write W or B for the '?'");
		side = named == 1U << PDN_WHITE ? PDN_BLACK : PDN_WHITE;
		scan->fen->unnamed = (uint8_t)(1U << side);
	}
	if (side < 0)
		return refuse(scan, field, "the list '", "' must start with W or B");
	for (field = pdn_text_after(field, 1); field.length > 0;) {
		const struct pdn_text item = pdn_text_trim(pdn_text_cut(&field, ','));

		if (item.length > 0 && !scan_item(scan, item, (enum pdn_side)side))
			return false;
	}
	return true;
}

static bool starts_list(struct pdn_text text)
{
	return side_of(text) >= 0 || pdn_text_starts(text, "?");
}

/* Takes two lists, and any more that follow them: a side's pieces may be spread over several. */
static bool take_lists(const struct scan *scan, struct pdn_text *rest)
{
	struct pdn_text lists = *rest;
	unsigned named = 0;
	size_t count = 0;

	for (; count < 2 || starts_list(pdn_text_trim(*rest)); count++) {
		const int side = side_of(pdn_text_trim(pdn_text_cut(rest, ':')));

		named |= side >= 0 ? 1U << side : 0;
	}
	scan->fen->turn_only = named == 0 && rest->length == 0;
	while (count-- > 0)
		if (!scan_list(scan, pdn_text_trim(pdn_text_cut(&lists, ':')), named))
			return false;
	return true;
}

static bool scan_fields(const struct scan *scan, struct pdn_text rest)
{
	const struct pdn_family *const family = scan->variant->family;

	while (rest.length > 0) {
		const struct pdn_text field = pdn_text_trim(pdn_text_cut(&rest, ':'));

		if (field.length > 0 &&
		    (family->read_field == NULL ||
		     !family->read_field(scan->variant, field, &scan->fen->position,
					 &scan->fen->move_number)))
			return refuse(scan, field, "the field '", "' means nothing in this game");
	}
	return true;
}

bool pdn_fen_scan(const struct pdn_variant *variant, struct pdn_text text, struct pdn_fen *fen,
		  struct pdn_error *error)
{
	const struct scan scan = {variant, text.at, fen, error};
	struct pdn_text rest = pdn_text_trim(text);

	*fen = (struct pdn_fen){.fields = {"", 0}};
	fen->foreign = variant->family->read_foreign != NULL &&
		       variant->family->read_foreign(variant, rest, &fen->position, error);
	if (fen->foreign || pdn_failed(error))
		return fen->foreign;
	rest.length -= rest.length > 0 && rest.at[rest.length - 1] == '.';

	const bool has_lists = pdn_text_has(rest, ':');
	const struct pdn_text turn = pdn_text_trim(pdn_text_cut(&rest, ':'));

	fen->turn_unknown = pdn_text_is(turn, "?");
	if (!has_lists || turn.length != 1 || (side_of(turn) < 0 && !fen->turn_unknown))
		return refuse(&scan, turn, "it starts with '",
			      "'; write the side to move and two lists, as in W:W31,K32:B1-5");
	fen->position.turn = (uint8_t)(fen->turn_unknown ? variant->first : side_of(turn));
	if (!take_lists(&scan, &rest))
		return false;
	if (rest.length > 0)
		fen->fields = pdn_text_span(rest.at - 1, pdn_text_end(rest));
	return scan_fields(&scan, rest);
}

bool pdn_fen_read(const struct pdn_variant *variant, struct pdn_text text, struct pdn_fen *fen,
		  struct pdn_error *error, struct pdn_error *warning)
{
	if (!pdn_fen_scan(variant, text, fen, error))
		return false;
	if (fen->unnamed != 0)
		pdn_fail(warning, "the list that starts with '?' is read as %c, which has no other",
			 fen->unnamed == 1U << PDN_WHITE ? 'W' : 'B');
	return fen->turn_only || variant->family->check(variant, &fen->position, error, warning);
}

bool pdn_fen_read_hands(struct pdn_text field, unsigned most, struct pdn_position *position)
{
	struct pdn_text rest = pdn_text_after(field, 1);
	uint64_t white;
	uint64_t black;

	if (pdn_lower(field.at[0]) != 'h' ||
	    !pdn_text_number(pdn_text_trim(pdn_text_cut(&rest, ',')), most, &white) ||
	    !pdn_text_number(pdn_text_trim(rest), most, &black))
		return false;
	position->hand[PDN_WHITE] = (uint8_t)white;
	position->hand[PDN_BLACK] = (uint8_t)black;
	return true;
}

static char *spell_piece(char *out, enum pdn_piece piece, uint8_t square)
{
	*out = pdn_kind_of(piece)->letter;
	out += piece != PDN_MAN;
	/* Without the blank, a loose crown on 6 would be read as a man on c6. */
	if (piece == PDN_LOOSE_CROWN_PIECE && square < 10)
		*out++ = ' ';
	return pdn_spell_square(out, square);
}

static void put_lists(struct pdn_buffer *out, const struct pdn_variant *variant,
		      enum pdn_notation notation, const struct pdn_position *position,
		      unsigned unnamed)
{
	const struct pdn_board *const board = &variant->board;

	if (!pdn_buffer_reserve(out, (size_t)PDN_POINTS_MAX * 5 + 4))
		return;

	char *at = out->data + out->length;

	for (unsigned side = 0; side < 2; side++) {
		*at++ = ':';
		*at++ = "WB?"[unnamed >> side & 1 ? 2 : side];
		for (unsigned i = 0; i < board->point_count; i++) {
			const uint8_t point = board->order[notation][i];

			if (!pdn_bits_has(position->side[side], point))
				continue;
			at = spell_piece(at, pdn_piece_at(position, point),
					 board->square[notation][point]);
			*at++ = ',';
		}
		at -= at[-1] == ',';
	}
	out->length = (size_t)(at - out->data);
}

void pdn_put_fen(struct pdn_buffer *out, const struct pdn_variant *variant,
		 enum pdn_notation notation, const struct pdn_position *position)
{
	pdn_put_char(out, "WB"[position->turn]);
	put_lists(out, variant, notation, position, 0);
	if (position->hand[PDN_WHITE] > 0 || position->hand[PDN_BLACK] > 0)
		pdn_putf(out, ":H%u,%u", position->hand[PDN_WHITE], position->hand[PDN_BLACK]);
	if (position->removal_due)
		pdn_put_string(out, ":R");
	if (pdn_has_streak(position)) {
		pdn_put_char(out, ':');
		variant->family->put_streaks(out, variant, notation, position);
	}
}

/* The fields as they were written, but for spaces and the one that names squares. */
static void put_fields(struct pdn_buffer *out, const struct pdn_variant *variant,
		       enum pdn_notation notation, const struct pdn_fen *fen)
{
	struct pdn_text rest = fen->fields;

	for (pdn_text_cut(&rest, ':'); rest.length > 0;) {
		const struct pdn_text field = pdn_text_cut(&rest, ':');

		pdn_put_char(out, ':');
		if (pdn_has_streak(&fen->position) && pdn_text_starts(pdn_text_trim(field), "+")) {
			variant->family->put_streaks(out, variant, notation, &fen->position);
			continue;
		}
		for (size_t i = 0; i < field.length; i++)
			if (!pdn_is_space(field.at[i]))
				pdn_put_char(out, field.at[i]);
	}
}

void pdn_put_scanned_fen(struct pdn_buffer *out, const struct pdn_variant *variant,
			 enum pdn_notation notation, const struct pdn_fen *fen)
{
	if (fen->foreign) {
		pdn_put_fen(out, variant, notation, &fen->position);
		return;
	}
	pdn_put_char(out, "WB?"[fen->turn_unknown ? 2 : fen->position.turn]);
	if (fen->turn_only)
		pdn_put_string(out, "::");
	else
		put_lists(out, variant, notation, &fen->position, fen->unnamed);
	put_fields(out, variant, notation, fen);
}

bool pdn_put_fen_respelled(struct pdn_buffer *out, const struct pdn_variant *variant,
			   enum pdn_notation notation, struct pdn_text text)
{
	struct pdn_error error = {0};
	struct pdn_fen fen;

	if (!pdn_fen_scan(variant, text, &fen, &error) || (fen.notations & ~(1U << notation)) == 0)
		return false;
	pdn_put_scanned_fen(out, variant, notation, &fen);
	return true;
}
