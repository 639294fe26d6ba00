/*
 * Reads a move as people type it. Besides the standard 32-28, 28x19x10 and c3-d4, that may be
 * c3:e5, 32 - 28, 32->28, a3b4, 3228, or the short cd4 and d:f6 of Russian books. A word processor
 * or a Cyrillic keyboard also puts look-alikes in place of dashes and letters, so characters are
 * read through next_plain. Each scan function returns the length that it has read, or zero.
 */
#include "base/written.h"

#include "base/utf8.h"

enum { CYRILLIC_SMALL_A = 0x430 };

/* The ASCII character that the first one of text stands for in a move, and its length. */
static size_t next_plain(struct pdn_text text, char *plain)
{
	static const struct {
		uint16_t first;
		uint16_t last;
		char plain;
	} look_alikes[] = {
		{0xA0, 0xA0, ' '},   {0xD7, 0xD7, 'x'},	    {0x410, 0x410, 'a'},
		{0x430, 0x430, 'a'}, {0x421, 0x421, 'c'},   {0x441, 0x441, 'c'},
		{0x415, 0x415, 'e'}, {0x435, 0x435, 'e'},   {0x425, 0x425, 'x'},
		{0x445, 0x445, 'x'}, {0x2010, 0x2015, '-'}, {0x2212, 0x2212, '-'},
	};
	uint32_t c;

	*plain = '\0';
	if (text.length == 0)
		return 0;
	if (pdn_is_ascii(text.at[0])) {
		*plain = pdn_lower(text.at[0]);
		return 1;
	}

	const size_t length = pdn_utf8_next(text, &c);

	for (size_t i = 0; i < PDN_COUNT(look_alikes); i++)
		if (c >= look_alikes[i].first && c <= look_alikes[i].last)
			*plain = look_alikes[i].plain;
	return length;
}

static size_t count_digits(struct pdn_text text)
{
	size_t count = 0;

	while (count < text.length && pdn_is_digit(text.at[count]))
		count++;
	return count;
}

static unsigned two_digits(const char *at, size_t count)
{
	return count == 1 ? (unsigned)(at[0] - '0') : (unsigned)((at[0] - '0') * 10 + at[1] - '0');
}

size_t pdn_scan_square(struct pdn_text text, uint8_t *square)
{
	char letter;
	size_t start = next_plain(text, &letter);

	if (!pdn_is_letter(letter) || letter == 'x')
		start = 0;

	const size_t digits = count_digits(pdn_text_after(text, start));

	if (digits == 0 || digits > (start > 0 ? 2U : 4U))
		return 0;

	const unsigned number = digits <= 2 ? two_digits(text.at + start, digits) : 0;
	const unsigned file = (unsigned)(letter - 'a');

	if (number == 0 || (start > 0 && (number > PDN_SIZE_MAX || file >= PDN_SIZE_MAX)))
		*square = PDN_SQUARE_UNHEARD_OF;
	else
		*square = start > 0 ? pdn_square_algebraic(file, number - 1) : (uint8_t)number;
	return start + digits;
}

size_t pdn_scan_dash(struct pdn_text text)
{
	char plain;
	const size_t length = next_plain(text, &plain);

	return plain == '-' ? length : 0;
}

/* Passes blanks, and at most one line end. */
static size_t scan_gap(struct pdn_text text)
{
	size_t at = 0;
	unsigned lines = 0;

	for (;;) {
		char plain;
		const size_t length = next_plain(pdn_text_after(text, at), &plain);

		lines += plain == '\n';
		if (!pdn_is_space(plain) || lines > 1)
			return at;
		at += length;
	}
}

/* A number with a dot behind it starts the next move. */
static bool is_move_number(struct pdn_text text)
{
	const size_t digits = count_digits(text);

	return digits > 0 && digits < text.length && text.at[digits] == '.';
}

/* Reads the square that follows a sign or an arrow, into the next place of move. */
static size_t scan_target(struct pdn_text text, struct pdn_written *move)
{
	const size_t gap = scan_gap(text);
	const struct pdn_text rest = pdn_text_after(text, gap);
	const size_t length = pdn_scan_square(rest, &move->square[move->count]);

	return length == 0 || (gap > 0 && is_move_number(rest)) ? 0 : gap + length;
}

/* Reads a sign and the square behind it. */
static size_t scan_leg(struct pdn_text text, struct pdn_written *move)
{
	const size_t before = scan_gap(text);
	char sign;
	const size_t at = before + next_plain(pdn_text_after(text, before), &sign);

	/* After a whole move, a dash that stands apart is an unknown move or a terminator. */
	if (!pdn_is_among(sign, "-x:") || (sign == '-' && before > 0 && move->count != 1))
		return 0;

	const size_t length = scan_target(pdn_text_after(text, at), move);

	if (length == 0)
		return 0;
	move->captures |= (uint64_t)(sign != '-') << move->count++;
	return at + length;
}

/* Reads an arrow: ->, --> or →. */
static size_t scan_arrow(struct pdn_text text)
{
	size_t length = pdn_scan_dash(text);

	if (length == 0)
		return pdn_text_starts(text, "→") || pdn_text_starts(text, "⟶") ? strlen("→") : 0;
	length += pdn_scan_dash(pdn_text_after(text, length));
	return pdn_text_starts(pdn_text_after(text, length), ">") ? length + 1 : 0;
}

/* Reads the arrows and squares behind a move's first square. After a sign an arrow is prose. */
static size_t scan_arrows(struct pdn_text text, struct pdn_written *move)
{
	size_t length = 0;

	while (move->count < PDN_PATH_MAX) {
		const size_t at = length + scan_gap(pdn_text_after(text, length));
		const size_t arrow = scan_arrow(pdn_text_after(text, at));
		const size_t square =
			arrow > 0 ? scan_target(pdn_text_after(text, at + arrow), move) : 0;

		if (square == 0)
			break;
		move->count++;
		move->loose = true;
		length = at + arrow + square;
	}
	return length;
}

/* Reads the second half of a3b4 or 3228, whose first length bytes were taken for a square. */
static size_t scan_signless(struct pdn_text text, size_t length, struct pdn_written *move)
{
	if (!pdn_is_digit(text.at[0]) && move->square[0] != PDN_SQUARE_UNHEARD_OF) {
		const size_t second =
			pdn_scan_square(pdn_text_after(text, length), &move->square[1]);

		move->signless = second > 0;
		length += second;
	} else if (count_digits(text) == 4) {
		pdn_scan_square((struct pdn_text){text.at, 2}, &move->square[0]);
		pdn_scan_square((struct pdn_text){text.at + 2, 2}, &move->square[1]);
		move->signless = move->loose = true;
	}
	move->count = move->signless ? 2 : 1;
	return length;
}

/* Reads a small letter that names a file. A capital is a piece of chess, as in Bc4. */
static size_t scan_file(struct pdn_text text, unsigned *file)
{
	char letter;
	uint32_t c = 0;
	const size_t length = next_plain(text, &letter);

	if (letter < 'a' || letter >= 'a' + PDN_SHORT_FILES)
		return 0;
	pdn_utf8_next(text, &c);
	*file = (unsigned)(letter - 'a');
	return c == (uint32_t)letter || c >= CYRILLIC_SMALL_A ? length : 0;
}

/* Reads cd4 or d:f6, which give only the file that the piece leaves. */
static size_t scan_short(struct pdn_text text, struct pdn_written *move)
{
	unsigned file;
	unsigned next_file;
	char sign;
	size_t at = scan_file(text, &file);

	if (at == 0)
		return 0;

	const size_t sign_length = next_plain(pdn_text_after(text, at), &sign);
	const bool captures = sign == ':' || sign == 'x';

	at += captures ? sign_length : 0;

	const struct pdn_text rest = pdn_text_after(text, at);
	const size_t length = pdn_scan_square(rest, &move->square[1]);

	if (length == 0 || scan_file(rest, &next_file) == 0 ||
	    move->square[1] == PDN_SQUARE_UNHEARD_OF)
		return 0;
	move->square[0] = (uint8_t)(PDN_SQUARE_FILE_A + file);
	move->count = 2;
	move->captures = captures ? 2 : 0;
	move->signless = !captures;
	move->loose = true;
	return at + length;
}

size_t pdn_scan_move(struct pdn_text text, struct pdn_written *move)
{
	size_t at = pdn_scan_square(text, &move->square[0]);

	move->count = 0;
	move->captures = 0;
	move->signless = move->loose = false;
	if (at > 0)
		at = scan_signless(text, at, move);
	else if (pdn_scan_dash(text) > 0 || pdn_text_starts(text, ":"))
		return 0;
	else
		at = scan_short(text, move);
	while (move->count < PDN_PATH_MAX) {
		size_t length = scan_leg(pdn_text_after(text, at), move);

		if (length == 0 && move->count == 1 && move->captures == 0)
			length = scan_arrows(pdn_text_after(text, at), move);
		if (length == 0)
			break;
		at += length;
	}
	for (size_t i = 0; i < at; i++)
		move->loose |= !pdn_is_ascii(text.at[i]) || pdn_is_upper(text.at[i]);
	return at;
}
