/* Reads results in their standard spellings, and in those of real files, such as ½-½ and 2:0. */
#include "record/result.h"

static const char *const spellings[][2] = {
	[PDN_NO_RESULT] = {"*", "*"},	    [PDN_FIRST_WINS] = {"1-0", "2-0"},
	[PDN_SECOND_WINS] = {"0-1", "0-2"}, [PDN_DRAW] = {"1/2-1/2", "1-1"},
	[PDN_BOTH_LOSE] = {"0-0", "0-0"},
};

static enum pdn_result standard_result(struct pdn_text text)
{
	if (text.length == 3 && text.at[1] == '-') {
		const bool first = text.at[0] == '1' || text.at[0] == '2';
		const bool second = text.at[2] == '1' || text.at[2] == '2';

		if (text.at[0] == '0' && (second || text.at[2] == '0'))
			return second ? PDN_SECOND_WINS : PDN_BOTH_LOSE;
		if (first && text.at[2] == '0')
			return PDN_FIRST_WINS;
	}
	if (pdn_text_is(text, "1/2-1/2") || pdn_text_is(text, "1-1"))
		return PDN_DRAW;
	return pdn_text_is(text, "*") ? PDN_NO_RESULT : PDN_OTHER_RESULT;
}

bool pdn_is_standard_result(struct pdn_text text)
{
	return standard_result(text) != PDN_OTHER_RESULT;
}

/* Drops blanks, and makes a hyphen of every dash and colon. */
static struct pdn_text make_plain(struct pdn_text text, char *plain, size_t size)
{
	size_t length = 0;

	while (text.length > 0 && length < size) {
		const size_t dash = pdn_scan_dash(text);

		if (!pdn_is_space(text.at[0]))
			plain[length++] = (char)(dash > 0 || text.at[0] == ':' ? '-' : text.at[0]);
		text = pdn_text_after(text, dash > 0 ? dash : 1);
	}
	return (struct pdn_text){plain, length};
}

enum pdn_result pdn_result_of(struct pdn_text text)
{
	const enum pdn_result result = standard_result(text);
	char bytes[16];

	if (result != PDN_OTHER_RESULT)
		return result;
	if (pdn_is_unknown(text))
		return PDN_NO_RESULT;
	text = make_plain(text, bytes, sizeof bytes);
	if (pdn_text_choice(text, "1/2|½|½-½|0.5-0.5|0,5-0,5|=|=-=") >= 0)
		return PDN_DRAW;
	return pdn_text_choice(text, "1+-1-|1--1+") >= 0 ? PDN_PLUS_DRAW : standard_result(text);
}

static struct pdn_text without_forfeit_mark(struct pdn_text plain)
{
	static const char *const marks[] = {"ff", "f", "r", "(ff)", "(f)", "(r)"};

	for (size_t i = 0; i < PDN_COUNT(marks); i++)
		if (pdn_text_ends_like(plain, marks[i]))
			return (struct pdn_text){plain.at, plain.length - strlen(marks[i])};
	return plain;
}

enum pdn_result pdn_forfeit_result(struct pdn_text text)
{
	char bytes[16];
	const struct pdn_text plain = make_plain(text, bytes, sizeof bytes);
	const struct pdn_text bare = without_forfeit_mark(plain);

	if (pdn_text_choice(plain, "+/-|+--") >= 0)
		return PDN_FIRST_WINS;
	if (pdn_text_choice(plain, "-/+|--+") >= 0)
		return PDN_SECOND_WINS;
	return bare.length < plain.length && !pdn_is_unknown(bare) ? standard_result(bare)
								   : PDN_OTHER_RESULT;
}

static bool read_score(struct pdn_text text, uint32_t *half_points)
{
	struct pdn_text digits = {text.at, 0};
	uint64_t whole = 0;

	while (digits.length < text.length && pdn_is_digit(text.at[digits.length]))
		digits.length++;
	if (pdn_text_choice(text, "1/2|½") >= 0) {
		*half_points = 1;
		return true;
	}
	/* Delft's "1 1/2" has lost its blank by now. */
	digits.length -= digits.length > 0 && pdn_text_ends_like(text, "1/2");

	const struct pdn_text rest = pdn_text_after(text, digits.length);
	const bool half = pdn_text_choice(rest, ".5|,5|½|1/2") >= 0;

	if (!pdn_text_number(digits, 999, &whole))
		return false;
	*half_points = 2 * (uint32_t)whole + half;
	return half || rest.length == 0 || pdn_text_choice(rest, ".0|,0") >= 0;
}

bool pdn_written_scores(struct pdn_text text, uint32_t half_points[2])
{
	char bytes[24];
	struct pdn_text rest = without_forfeit_mark(make_plain(text, bytes, sizeof bytes));
	const struct pdn_text first = pdn_text_cut(&rest, '-');

	return read_score(first, &half_points[0]) && read_score(rest, &half_points[1]);
}

struct pdn_text pdn_game_result_text(const struct pdn_game *game)
{
	const struct pdn_text value = pdn_game_value(game, PDN_TAG_RESULT);

	return pdn_result_of(value) == PDN_NO_RESULT && game->terminator.length > 0
		       ? game->terminator
		       : value;
}

enum pdn_result pdn_game_result(const struct pdn_game *game)
{
	const enum pdn_result result = pdn_result_of(pdn_game_value(game, PDN_TAG_RESULT));

	return result != PDN_NO_RESULT ? result : pdn_result_of(game->terminator);
}

bool pdn_results_differ(const struct pdn_game *game)
{
	const struct pdn_text value = pdn_game_value(game, PDN_TAG_RESULT);

	if (game->terminator.length == 0 || pdn_text_equal(value, game->terminator))
		return false;

	const enum pdn_result tag = pdn_result_of(value);
	const enum pdn_result end = pdn_result_of(game->terminator);

	return tag != PDN_NO_RESULT && end != PDN_NO_RESULT && tag != end &&
	       !(tag == PDN_PLUS_DRAW && end == PDN_DRAW);
}

const char *pdn_result_spelling(enum pdn_result result, bool two_points)
{
	return result < PDN_COUNT(spellings) ? spellings[result][two_points] : NULL;
}
