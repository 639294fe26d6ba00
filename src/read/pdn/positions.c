/*
 * Reads lists of positions, as books of problems have them. Each line is a game with no moves: an
 * optional label, a bare FEN and an optional remark.
 *	12. W:W31,32:B19,20 White wins
 * A FEN may hold blanks, so its end is guessed word by word. A position that has moves behind it is
 * only their title, and is left to be read as prose.
 */
#include "read/pdn/scan.h"

/* LOOK_AHEAD is more than the longest title that can stand between a position and its moves. */
enum { RING = 8, DAMAGE_SOUGHT = 512, LOOK_AHEAD = 16 << 10 };

/* Whether a piece stands here, such as 31, K31, c3 or Kc3. */
static bool starts_piece(const char *at)
{
	at += pdn_is_upper(at[0]) && pdn_is_letter(at[1]);
	return pdn_is_digit(at[pdn_is_letter(*at)]);
}

/* Sanmill's board: three rings of eight points, such as O*@*****, with slashes between. */
static bool starts_rings(const char *at)
{
	for (unsigned ring = 0; ring < 3; ring++, at += RING + 1)
		if (!pdn_is_among(*at, "*O@X") || strspn(at, "*O@X") != RING ||
		    at[RING] != (ring < 2 ? '/' : ' '))
			return false;
	return true;
}

/* Hub's position: the side to move, and a letter for each of 50 squares. */
static bool starts_hub_letters(const char *at)
{
	return pdn_is_among(*at, "WB") && strspn(at + 1, "wbWBe") == PDN_HUB_SQUARES &&
	       !pdn_is_letter(at[1 + PDN_HUB_SQUARES]);
}

/* Passes the number that a book gives a problem, as in "12." or "12)". */
static const char *skip_label(const char *at)
{
	const char *const sign = at + strspn(at, "0123456789");

	return sign > at && pdn_is_among(*sign, ".)") ? pdn_skip_blanks(sign + 1) : at;
}

bool pdn_starts_position(const char *at)
{
	at = skip_label(at);
	if (!pdn_is_among(*at, "WBwb?"))
		return starts_rings(at);
	if (starts_hub_letters(at))
		return true;
	at = pdn_skip_blanks(at + 1);
	if (*at != ':')
		return false;

	const char *const list = pdn_skip_blanks(at + 1);

	if (!pdn_is_among(*list, "WBwb"))
		return false;

	const char *const first = pdn_skip_blanks(list + 1);

	/* Not "W: Wiersma", which names a player. */
	return starts_piece(first) || *first == ':' ||
	       (list == at + 1 && (*first == '\0' || pdn_is_newline(*first)));
}

bool pdn_starts_positions(const char *at, const char *end)
{
	return pdn_starts_position(at) &&
	       pdn_starts_position(pdn_after_space(pdn_line_end(at, end)));
}

/* Whether the first word is a FEN with a bad start, as X:W31:B20 is, and the list goes on. */
static bool is_damaged_position(const char *start, const char *end)
{
	const char *const word = skip_label(start);
	bool listed = false;

	for (const char *at = word; (unsigned char)*at > ' ' && at - word < DAMAGE_SOUGHT; at++) {
		if (pdn_is_among(*at, "\"{[("))
			return false;
		/* C3:B4 is a move. */
		listed |= at[0] == ':' && pdn_is_among(at[1], "WB") && starts_piece(at + 2) &&
			  (at[1] == 'W' || !pdn_is_movetext(start, end));
	}
	if (!listed)
		return false;

	const char *const next = pdn_after_space(pdn_line_end(start, end));

	return next >= end || pdn_starts_position(next);
}

/*
 * Whether the word at next is more of the FEN, as in "B19, 20". Last is the character before the
 * blanks.
 */
static bool goes_on(char last, const char *next, const char *end)
{
	if (pdn_is_among(*next, ",:") || last == ':')
		return true;
	if (*next == '-')
		return pdn_is_digit(last) && pdn_is_digit(*pdn_skip_blanks(next + 1));
	if (!starts_piece(next))
		return false;
	if (!pdn_is_digit(last))
		return last != '.';

	/* A lost comma must not turn pieces into a remark. */
	const char *const after = next + strspn(next, "0123456789KRCabcdefghijkl");
	const char *const more = pdn_skip_blanks(after);

	return pdn_is_among(*after, ",:") || more >= end || (more > after && starts_piece(more));
}

/* Where the FEN ends, on a line that ends at end. */
static const char *fen_end(const char *at, const char *end)
{
	const bool rings = starts_rings(at);
	unsigned colons = rings ? 2 : 0;

	if (starts_hub_letters(at))
		return at + 1 + PDN_HUB_SQUARES;
	for (; at < end; at++) {
		const char *const next = pdn_skip_blanks(at);

		colons += *at == ':';
		if (next >= end || *next == '{' ||
		    (pdn_is_among(*next, ";%#") &&
		     (next > at || (colons >= 2 && !starts_piece(next + 1)))))
			break;
		if (next == at)
			continue;
		if (colons >= 2 && (*at == '\t' || !(rings || goes_on(at[-1], next, end))))
			break;
		at = next - 1;
	}
	return at;
}

static bool is_result(struct pdn_text remark)
{
	return remark.length > 0 &&
	       (pdn_text_is(remark, "*") || pdn_result_length(remark.at) == remark.length);
}

/* Whether the moves of a game stand in the remark, or on the lines below. */
static bool heads_moves(struct pdn_text remark, const char *next, const char *end)
{
	const char *at = remark.at;

	if (is_result(remark))
		return false;
	if (*at == '{') {
		const char *const close = memchr(at, '}', remark.length);

		if (close == NULL)
			return pdn_leads_to_first_move(at, end);
		at = pdn_skip_blanks(close + 1);
	}
	if (at < pdn_text_end(remark) && !pdn_is_among(*at, ";%#") &&
	    (pdn_starts_moves(at, end) || pdn_prose_end(at, end) < pdn_text_end(remark)))
		return true;
	return next < end && *next != '[' && !pdn_starts_position(next) &&
	       !is_damaged_position(next, end) &&
	       (pdn_starts_moves(next, end) || pdn_starts_setup(next) ||
		pdn_leads_to_first_move(next, end));
}

static void scan_remark(struct pdn_scanner *scanner, struct pdn_text remark)
{
	struct pdn_builder *const builder = scanner->builder;
	const struct pdn_place place = pdn_scan_place(scanner);
	const bool marked = pdn_is_among(*remark.at, "{;%#");
	struct pdn_text text = pdn_text_after(remark, marked);

	if (*remark.at == '{' && !pdn_text_has(text, '}'))
		pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, place,
				 "this comment is not closed on its line: a '}' is missing");
	else if (*remark.at == '{')
		text.length -= pdn_text_end(text)[-1] == '}';
	if (is_result(remark)) {
		builder->game.terminator = *remark.at == '*' ? builder->game.terminator : remark;
		builder->game.terminator_place = place;
	} else if (!marked && (starts_piece(text.at) || pdn_holds_moves(text))) {
		pdn_scan_stray(scanner, pdn_text_end(text));
	} else if (text.length > 0) {
		pdn_build_node(builder, PDN_NODE_COMMENT, pdn_text_trim(text), place);
	}
}

bool pdn_scan_position(struct pdn_scanner *scanner)
{
	const char *const at = scanner->at;

	if (!pdn_starts_position(at) && !is_damaged_position(at, scanner->end))
		return false;

	const char *const end = pdn_line_end(at, scanner->end);
	const char *const next = pdn_after_space(end);
	const char *const start = skip_label(at);
	const struct pdn_text fen = pdn_text_span(start, fen_end(start, end));
	const struct pdn_text remark =
		pdn_text_trim(pdn_text_span(pdn_skip_blanks(pdn_text_end(fen)), end));
	const struct pdn_tag tag = {{"FEN", 3}, fen, pdn_scan_place(scanner), PDN_TAG_FEN};

	scanner->needs_more |= !scanner->live && scanner->end - next < LOOK_AHEAD;
	if (heads_moves(remark, next, scanner->end))
		return false;
	pdn_scan_forbid(scanner, tag.place, "a position outside a FEN tag");
	scanner->builder->game.place = tag.place;
	pdn_build_tag(scanner->builder, &tag);
	if (start > at)
		pdn_build_node(scanner->builder, PDN_NODE_COMMENT,
			       pdn_text_trim(pdn_text_span(at, start)), tag.place);
	if (remark.length > 0) {
		pdn_scan_to(scanner, remark.at);
		scan_remark(scanner, remark);
	}
	pdn_scan_to(scanner, end);
	scanner->has_tags = scanner->has_values = scanner->ended = scanner->listed = true;
	return true;
}
