/*
 * Cuts text into tags, comments, numbers, moves and words. The reader of PDN is not used, since the
 * pieces and the gaps between them must give back every byte of any input. How a move is spelled is
 * kept apart from its squares, as a shape: 32x23x14 has the shape NxNxN.
 */
#include "pdz/encode/lexer.h"

enum { OPENER_MAX = 64, VALUE_MAX = 4096, COMMENT_MAX = 1 << 16, SAMPLES = 16, SAMPLE_SIZE = 8192 };

static char peek(struct pdn_text text, size_t at)
{
	return (char)(at < text.length ? text.at[at] : '\0');
}

static size_t count_digits(struct pdn_text text, size_t from)
{
	size_t at = from;

	while (pdn_is_digit(peek(text, at)))
		at++;
	return at - from;
}

static size_t scan_tag(struct pdn_text text, struct pdz_piece_of_text *piece)
{
	const char closer = text.at[0] == '/' ? '/' : ']';
	size_t start = 1;

	for (; peek(text, start) != '"'; start++)
		if (start == OPENER_MAX || (unsigned char)peek(text, start) < ' ' ||
		    text.at[start] == closer)
			return 0;
	start++;
	for (size_t at = start; at < VALUE_MAX && (unsigned char)peek(text, at) >= '\t'; at++) {
		if (text.at[at] == '"' && peek(text, at + 1) == closer) {
			piece->inside = (struct pdn_text){text.at + start, at - start};
			return at + 2;
		}
		if (pdn_is_newline(text.at[at]) ||
		    (text.at[at] == text.at[0] && at - start > OPENER_MAX))
			break;
	}
	return 0;
}

static size_t scan_comment(struct pdn_text text, struct pdz_piece_of_text *piece)
{
	for (size_t at = 1; at < COMMENT_MAX && peek(text, at) != '\0' && text.at[at] != '{';
	     at++) {
		if (text.at[at] == '}') {
			piece->inside = (struct pdn_text){text.at + 1, at - 1};
			return at + 1;
		}
	}
	return 0;
}

static size_t scan_result(struct pdn_text text)
{
	const char first = text.at[0];
	const char second = peek(text, 2);

	if (first == '*')
		return 1;
	if (peek(text, 1) == '/')
		return pdn_text_starts(text, "1/2-1/2") ? strlen("1/2-1/2") : 0;
	if (peek(text, 1) != '-' || !pdn_is_digit(first) || !pdn_is_digit(second) ||
	    pdn_is_digit(peek(text, 3)))
		return 0;
	return first == '0' || second == '0' || first == second ? 3 : 0;
}

static size_t scan_number(struct pdn_text text)
{
	const size_t digits = count_digits(text, 0);
	size_t at = digits;

	while (peek(text, at) == '.')
		at++;
	return digits > 0 && digits <= 4 && at > digits ? at : 0;
}

static size_t add_square(struct pdz_piece_of_text *piece, unsigned square, enum pdz_mark mark,
			 size_t length)
{
	piece->square[piece->count++] = (uint8_t)square;
	piece->shape[piece->shape_length++] = (char)mark;
	return length;
}

/* A mark that makes no difference to this square stays as it was, so that shapes are few. */
static enum pdz_mark mark_of_file(struct pdz_lexer *lexer, char file)
{
	if (pdn_is_upper(file))
		return PDZ_MARK_UPPER;
	if (file == 'j' || file == 'k')
		lexer->no_j = file == 'k';
	return lexer->no_j ? PDZ_MARK_NO_J : PDZ_MARK_LOWER;
}

/* Adds the square at a place in text to the piece, and returns its length: zero if none. */
static size_t scan_square(struct pdz_lexer *lexer, size_t at, struct pdz_piece_of_text *piece)
{
	const struct pdn_text text = lexer->rest;
	const char first = peek(text, at);
	const unsigned file = (unsigned char)(pdn_lower(first) - 'a');
	const bool lettered = file < PDN_SIZE_MAX && first != 'K';
	const size_t digits = count_digits(text, at + lettered);
	unsigned number = 0;

	if (digits == 0 || digits > 2 || piece->count == PDZ_STOPS_MAX)
		return 0;
	for (size_t i = 0; i < digits; i++)
		number = 10 * number + (unsigned)(text.at[at + lettered + i] - '0');
	if (number == 0 || (lettered && (number > PDN_SIZE_MAX || text.at[at + 1] == '0')))
		return 0;
	if (lettered)
		return add_square(piece, pdn_square_algebraic(file, number - 1),
				  mark_of_file(lexer, first), 1 + digits);
	if (number < 10)
		lexer->padded = digits == 2;
	return add_square(piece, number, lexer->padded ? PDZ_MARK_PADDED : PDZ_MARK_NUMBER, digits);
}

/* The length of what may join two squares: a sign, with a space on either side or none. */
static size_t scan_joint(struct pdn_text text, size_t from, bool *captures)
{
	const size_t at = from + (peek(text, from) == ' ');
	const char sign = peek(text, at);

	*captures = sign != '-';
	if (sign == '-' || sign == 'x' || sign == ':' || sign == 'X')
		return at + 1 + (peek(text, at + 1) == ' ') - from;
	*captures = sign == '\xC3' && peek(text, at + 1) == '\x97';
	return *captures ? at + 2 - from : 0;
}

static size_t scan_move(struct pdz_lexer *lexer, struct pdz_piece_of_text *piece)
{
	size_t at = 0;

	piece->count = 0;
	piece->shape_length = 0;
	piece->captures = false;
	for (;;) {
		bool captures;
		const size_t joint = scan_joint(lexer->rest, at, &captures);
		const size_t start = piece->shape_length;

		if (start + joint >= PDZ_SHAPE_MAX || (joint > 0 && at == 0 && !captures))
			return at;
		memcpy(piece->shape + start, lexer->rest.at + at, joint);
		piece->shape_length += joint;

		const size_t length = scan_square(lexer, at + joint, piece);

		if (length == 0) {
			piece->shape_length = start;
			return at;
		}
		piece->captures |= captures;
		at += joint + length;
	}
}

static size_t scan_word(struct pdn_text text)
{
	size_t at = 1;

	while (peek(text, at) != '\0' && !pdn_is_space(text.at[at]) &&
	       !pdn_is_among(text.at[at], "[{()"))
		at++;
	return at;
}

static size_t found(struct pdz_piece_of_text *piece, enum pdz_token_kind kind, size_t length)
{
	piece->kind = length > 0 ? kind : PDZ_TOKEN_WORD;
	return length;
}

/* Returns zero for what can only be a word. */
static size_t scan_token(struct pdz_lexer *lexer, struct pdz_piece_of_text *piece)
{
	const struct pdn_text text = lexer->rest;
	size_t length;

	switch (text.at[0]) {
	case '\0':
		return found(piece, PDZ_TOKEN_NUL, 1);
	case '[':
	case '/':
		return found(piece, PDZ_TOKEN_TAG, scan_tag(text, piece));
	case '{':
		return found(piece, PDZ_TOKEN_COMMENT, scan_comment(text, piece));
	case '(':
		return found(piece, PDZ_TOKEN_OPEN, 1);
	case ')':
		return found(piece, PDZ_TOKEN_CLOSE, 1);
	default:
		length = found(piece, PDZ_TOKEN_NUMBER, scan_number(text));
		if (length == 0)
			length = found(piece, PDZ_TOKEN_RESULT, scan_result(text));
		return length > 0 ? length : found(piece, PDZ_TOKEN_MOVE, scan_move(lexer, piece));
	}
}

void pdz_next_piece(struct pdz_lexer *lexer, struct pdz_piece_of_text *piece)
{
	size_t length = 0;

	while (pdn_is_space(peek(lexer->rest, length)))
		length++;
	piece->gap = (struct pdn_text){lexer->rest.at, length};
	lexer->rest = pdn_text_after(lexer->rest, length);
	piece->kind = PDZ_TOKEN_END;
	length = lexer->rest.length > 0 ? scan_token(lexer, piece) : 0;
	if (piece->kind == PDZ_TOKEN_WORD)
		length = scan_word(lexer->rest);
	piece->whole = (struct pdn_text){lexer->rest.at, length};
	lexer->rest = pdn_text_after(lexer->rest, length);
}

static size_t count_record_bytes(struct pdn_text text)
{
	struct pdz_lexer lexer = {.rest = text};
	struct pdz_piece_of_text piece;
	size_t count = 0;

	do {
		pdz_next_piece(&lexer, &piece);
		if (piece.kind == PDZ_TOKEN_TAG || piece.kind == PDZ_TOKEN_NUMBER ||
		    (piece.kind == PDZ_TOKEN_MOVE && piece.count > 1))
			count += piece.whole.length;
	} while (piece.kind != PDZ_TOKEN_END);
	return count;
}

bool pdz_looks_like_records(struct pdn_text text)
{
	const size_t stride = text.length / SAMPLES + 1;
	size_t sampled = 0;
	size_t count = 0;

	for (size_t at = 0; at < text.length; at += stride) {
		const size_t left = text.length - at < stride ? text.length - at : stride;
		const struct pdn_text sample = {text.at + at,
						left < SAMPLE_SIZE ? left : SAMPLE_SIZE};

		sampled += sample.length;
		count += count_record_bytes(sample);
	}
	return text.length <= SAMPLE_SIZE || count >= sampled / 64;
}
