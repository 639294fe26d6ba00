/*
 * Tells what a word of a game's body looks like, with no regard to the game. The last functions
 * judge a whole line: each word adds weight if it is like a move, more so behind a move number, and
 * takes some away if it is like prose or a date. So "1. 32-28 19-23" is moves, and "1. Round,
 * 12-10-1990" is a title.
 */
#include "read/pdn/scan.h"

enum { MARK_MAX = 64, NAG_DIGITS_MAX = 9, GARBLED_MAX = 24, GARBLED_LETTERS_MAX = 4 };

/* The most words of a line that are weighed, and the weight of move 1 with its reply. */
enum { WORDS_JUDGED = 40, MOVE_AND_REPLY = 6 };

const char *pdn_word_end(const char *at, const char *end)
{
	do
		at++;
	while (at < end && !pdn_is_among(*at, "{}()[") && pdn_space_length(at) == 0);
	return at;
}

bool pdn_ends_word(const char *at, const char *end)
{
	return at >= end || pdn_space_length(at) > 0 || pdn_is_among(*at, "{}()[!?$*,;%");
}

size_t pdn_dots_length(const char *at, unsigned *dots)
{
	size_t length = 0;

	for (*dots = 0;; (*dots)++, length++) {
		if (strncmp(at + length, "…", 3) == 0) {
			*dots += 2;
			length += 2;
		} else if (at[length] != '.') {
			return length;
		}
	}
}

size_t pdn_number_length(const char *at, uint32_t *number, unsigned *dots)
{
	size_t digits = 0;

	for (*number = 0; pdn_is_digit(at[digits]) && *number <= PDN_MOVE_NUMBER_MAX; digits++)
		*number = *number * 10 + (uint32_t)(at[digits] - '0');
	if (digits == 0 || *number > PDN_MOVE_NUMBER_MAX)
		return 0;

	const size_t length = pdn_dots_length(at + digits, dots);

	return length > 0 ? digits + length : 0;
}

size_t pdn_mark_length(const char *at)
{
	const size_t bracket = *at == '(';
	size_t length = bracket;

	while (length < MARK_MAX && (at[length] == '!' || at[length] == '?'))
		length++;
	if (length == bracket || (bracket && at[length] != ')'))
		return 0;
	return length + bracket;
}

size_t pdn_glyph_length(const char *at)
{
	const size_t digits = *at == '$' ? strspn(at + 1, "0123456789") : 0;

	return digits > 0 && digits <= NAG_DIGITS_MAX ? 1 + digits : 0;
}

size_t pdn_time_length(const char *at)
{
	if (!pdn_is_among(at[1], "012") || !pdn_is_among(at[2], ".:") ||
	    strspn(at + 3, "0123456789") != 2)
		return 0;

	const size_t length = 1 + strspn(at + 1, "0123456789.:/");

	return at[length] == ')' ? length + 1 : 0;
}

/* Whether a one-digit number ends here with a lone letter that was meant as a digit, as in 1-1O. */
static bool has_false_digit(const char *at)
{
	const size_t length = pdn_is_among(*at, "OolI")				     ? 1
			      : strncmp(at, "О", 2) == 0 || strncmp(at, "З", 2) == 0 ? 2
										     : 0;

	return length > 0 && pdn_is_digit(at[-1]) && pdn_is_among(at[-2], "-x:") &&
	       pdn_is_ascii(at[length]) && !pdn_is_letter(at[length]) && !pdn_is_digit(at[length]);
}

/* One side's score: a digit, or 'h' for a half. */
static size_t score_length(const char *at, char *score)
{
	const size_t half = strncmp(at, "1/2", 3) == 0 || strncmp(at, "0.5", 3) == 0 ? 3
			    : strncmp(at, "½", 2) == 0				     ? 2
										     : 0;

	*score = (char)(half > 0 ? 'h' : *at);
	return half > 0 ? half : pdn_is_digit(*at);
}

/* 1-0, 2-0, their reverses, 0-0, 1-1, or two halves. */
static bool make_result(char first, char second)
{
	if (first == second)
		return pdn_is_among(first, "01h");
	return (first == '0' && pdn_is_among(second, "12")) ||
	       (second == '0' && pdn_is_among(first, "12"));
}

size_t pdn_result_length(const char *at)
{
	/* Results in the Delft scoring, which have spaces within. */
	static const char delft[][12] = {"1 1/2 - 1/2", "1/2 - 1 1/2"};
	char scores[2];

	if (!pdn_is_digit(*at) && pdn_is_ascii(*at))
		return 0;
	for (size_t i = 0; (at[1] == ' ' || at[3] == ' ') && i < PDN_COUNT(delft); i++)
		if (strncmp(at, delft[i], sizeof *delft - 1) == 0)
			return sizeof *delft - 1;

	const size_t first = score_length(at, &scores[0]);
	size_t length = first + (at[first] == ' ');
	const size_t dash =
		at[length] == ':' ? 1 : pdn_scan_dash((struct pdn_text){at + length, 3});

	if (first == 0 || dash == 0)
		return scores[0] == 'h' && *at != '0' && !pdn_is_digit(at[first]) ? first : 0;
	/* A king may well play 1:1. */
	if (at[length] == ':' && scores[0] == '1' && at[length + 1] != '0')
		return 0;
	length += dash + (at[length + dash] == ' ');
	length += score_length(at + length, &scores[1]);
	if (!make_result(scores[0], scores[1]) || pdn_is_digit(at[length]) ||
	    has_false_digit(at + length) ||
	    (pdn_is_among(at[length], "-x:") && pdn_is_digit(at[length + 1])))
		return 0;
	return length;
}

size_t pdn_move_length(const char *at, const char *end, struct pdn_written *written)
{
	const size_t length = pdn_scan_move(pdn_text_span(at, end), written);
	const char *const next = at + length;

	if (length == 0 || pdn_is_digit(*next) || (length > 2 && has_false_digit(next)))
		return 0;
	/* Prose may be glued to a whole move, but "2nd" and "d6-" are not moves. */
	if ((written->count == 1 || pdn_square_is_file(written->square[0])) &&
	    !pdn_ends_word(next, end))
		return 0;
	return pdn_is_among(*next, "-:") && pdn_is_digit(next[1]) ? 0 : length;
}

bool pdn_starts_first_move(const char *at)
{
	uint32_t number;
	unsigned dots;
	const size_t length = pdn_number_length(at, &number, &dots);

	return length > 0 && number == 1 && dots == 1 &&
	       pdn_dots_length(pdn_skip_blanks(at + length), &dots) == 0;
}

size_t pdn_sure_move_length(const char *at, const char *end, bool placing)
{
	struct pdn_written written;
	const size_t length =
		at < end && pdn_result_length(at) == 0 ? pdn_move_length(at, end, &written) : 0;

	if (length == 0 || memchr(written.square, PDN_SQUARE_UNHEARD_OF, written.count) != NULL ||
	    (written.signless && pdn_is_digit(*at)))
		return 0;
	return written.count > 1 || placing ? length : 0;
}

bool pdn_starts_moves(const char *at, const char *end)
{
	uint32_t number;
	unsigned dots;
	size_t length = pdn_number_length(at, &number, &dots);
	const bool numbered = length > 0;

	at = pdn_skip_blanks(at + length);
	at += numbered && *at == '*';
	if ((length = pdn_sure_move_length(at, end, numbered)) == 0)
		return false;
	/* A bare number after a number is more often a date or a heading. */
	if (numbered && strspn(at, "0123456789") < length)
		return true;
	at = pdn_skip_blanks(at + length + pdn_mark_length(at + length));
	if (at < end && *at == '*')
		return true;
	at = pdn_skip_blanks(at + pdn_number_length(at, &number, &dots));
	return pdn_sure_move_length(at, end, numbered) > 0;
}

/* Moves even in the midst of prose: the short cd4 and b:d6, and 32/28 or 32>28. */
static bool is_foreign_move(struct pdn_text word)
{
	while (word.length > 0 && pdn_is_among(pdn_text_end(word)[-1], "!?"))
		word.length--;
	if (word.length < 3 || !pdn_is_digit(pdn_text_end(word)[-1]))
		return false;
	if (pdn_is_among(word.at[0], "abcdefgh"))
		return word.length == 3 ? pdn_is_among(word.at[1], "abcdefgh")
					: pdn_is_among(word.at[1], ":x") &&
						  pdn_is_among(word.at[2], "abcdefgh");

	const size_t first = pdn_is_digit(word.at[0]) ? 1 + (size_t)pdn_is_digit(word.at[1]) : 0;
	const size_t last = 1 + (size_t)pdn_is_digit(pdn_text_end(word)[-2]);

	return first > 0 && first + last < word.length &&
	       pdn_text_choice((struct pdn_text){word.at + first, word.length - first - last},
			       "/|+|>|~|→") >= 0;
}

bool pdn_is_garbled_move(struct pdn_text word)
{
	unsigned letters = 0;
	bool signed_digit = false;

	if (word.length > GARBLED_MAX || pdn_text_has(word, '\\'))
		return false;
	if (is_foreign_move(word))
		return true;
	for (size_t i = 0; i < word.length; i++) {
		const bool beside_digit = (i > 0 && pdn_is_digit(word.at[i - 1])) ||
					  (i + 1 < word.length && pdn_is_digit(word.at[i + 1]));

		letters += pdn_is_letter(word.at[i]);
		signed_digit |= i > 0 && beside_digit && pdn_is_among(word.at[i], "-xX_=");
	}
	return signed_digit && letters <= GARBLED_LETTERS_MAX &&
	       (pdn_is_letter(word.at[0]) || pdn_is_digit(word.at[0]));
}

/* Short, and with a digit at its end, as Nf3 and 32to28 are and 4th is not. */
static bool ends_like_move(struct pdn_text word)
{
	while (word.length > 1 && pdn_is_among(pdn_text_end(word)[-1], "!?+#,;"))
		word.length--;
	return word.length <= 8 && pdn_is_digit(pdn_text_end(word)[-1]) &&
	       !pdn_text_has(word, '.') && !pdn_text_has(word, '/');
}

/* How much the word at this point speaks for moves, or against. Sets its length. */
static int weigh_move(const char *at, const char *end, bool numbered, size_t *length)
{
	struct pdn_written written;

	*length = pdn_move_length(at, end, &written);
	if (*length == 0) {
		const struct pdn_text word = pdn_text_span(at, pdn_word_end(at, end));

		*length = word.length;
		return pdn_is_garbled_move(word) || ends_like_move(word) ? 2 * numbered : -2;
	}
	/* A date, or a year. */
	if (!numbered && (memchr(written.square, PDN_SQUARE_UNHEARD_OF, written.count) != NULL ||
			  (written.signless && written.count > 2)))
		return -1;
	if (numbered)
		return 4;
	/* One word such as cd1 may as well be a title. */
	if (pdn_square_is_file(written.square[0]))
		return 1;
	if (!pdn_is_digit(*at) || (written.count > 1 && !written.signless))
		return 2;
	return written.signless;
}

bool pdn_is_movetext(const char *at, const char *end)
{
	const bool from_start = pdn_starts_first_move(at);
	bool numbered = false;
	int weight = 0;

	for (unsigned i = 0; i < WORDS_JUDGED && !(from_start && weight >= MOVE_AND_REPLY); i++) {
		uint32_t number;
		unsigned dots;
		size_t length;

		at = pdn_skip_blanks(at);
		if (at >= end || pdn_is_newline(*at) || pdn_is_among(*at, "{%") ||
		    pdn_starts_setup(at))
			return weight >= 2 || (weight >= 0 && numbered);
		if ((length = pdn_result_length(at)) > 0 || *at == '*') {
			if (weight >= 2)
				return true;
			weight += 2 * (i == 0);
		} else if ((length = pdn_number_length(at, &number, &dots)) > 0) {
			/* Two numbers running, with no space between, are a date. */
			weight -= numbered && at[-1] == '.' ? 8 : 0;
			numbered = true;
		} else if (pdn_is_among(*at, "()!?$,;.-")) {
			length = 1;
		} else {
			weight += weigh_move(at, end, numbered, &length);
			numbered = false;
		}
		at += length > 0 ? length : 1;
	}
	return weight >= 2;
}

const char *pdn_setup_quote(const char *at)
{
	at = pdn_skip_blanks(at + 1);
	if (!pdn_text_is_like((struct pdn_text){at, 3}, "FEN"))
		return NULL;
	at = pdn_after_space(at + 3);
	return *at == '"' ? at : NULL;
}
