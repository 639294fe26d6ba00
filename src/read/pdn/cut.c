#include "read/pdn/cut.h"

#include "read/pdn/positions.h"
#include "read/pdn/tags.h"
#include "read/pdn/words.h"
#include "record/result.h"

/* How far back a cut is worth seeking. */
enum { CANDIDATES_MAX = 256, LINE_JUDGED = 64 << 10 };

/* Whether the text ends in a terminator on a line of moves, with nothing left open on it. */
static bool ends_game(struct pdn_text text)
{
	text = pdn_text_trim(text);

	const char *const end = pdn_text_end(text);
	const char *word = end;

	while (word > text.at && !pdn_is_space(word[-1]) && end - word < 8)
		word--;
	if (!pdn_is_standard_result(pdn_text_span(word, end)) || word == text.at ||
	    !pdn_is_space(word[-1]))
		return false;

	const char *line = word;

	while (line > text.at && !pdn_is_newline(line[-1]) && word - line < LINE_JUDGED)
		line--;

	const struct pdn_text before = pdn_text_span(line, word);
	const char *const bracket = pdn_text_last(before, ']');

	if (pdn_text_has(before, ';') || (*line != '[' && pdn_text_has(before, '"')))
		return false;
	/* A per cent sign is harmless in a command such as [%clk]. */
	for (const char *at = line; (at = memchr(at, '%', (size_t)(word - at))) != NULL; at++)
		if (at == line || at[-1] != '[')
			return false;
	if (*line == '[' && bracket == NULL)
		return false;
	return bracket != NULL || pdn_is_movetext(line, end);
}

/* The opening brace of a comment that may still be open at the end of text, or null. */
static const char *open_brace(struct pdn_text text)
{
	const char *const open = pdn_text_last(text, '{');

	return open != NULL && !pdn_text_has(pdn_text_span(open, pdn_text_end(text)), '}') ? open
											   : NULL;
}

size_t pdn_find_cut(struct pdn_text text)
{
	struct pdn_text before = {text.at,
				  text.length > PDN_TAG_ROOM ? text.length - PDN_TAG_ROOM : 0};

	for (unsigned i = 0; i < CANDIDATES_MAX && before.length > 0; i++) {
		const char *const at = pdn_text_last(before, '[');

		if (at == NULL || at == text.at)
			break;
		before = pdn_text_span(text.at, at);
		if (!pdn_is_newline(at[-1]) || !pdn_starts_tag(at) || !ends_game(before) ||
		    pdn_tags_may_trail(at, pdn_text_end(text)))
			continue;

		const char *const open = open_brace(before);

		if (open == NULL)
			return before.length;
		before = pdn_text_span(text.at, open);
	}
	return 0;
}

/* Looks at the start of a line, and returns whether the next game starts there. */
static bool starts_game(struct pdn_skip *skip, const char *line)
{
	const char *const at = pdn_skip_blanks(line);
	const bool after_blank = skip->after_blank;

	skip->after_blank = pdn_is_newline(*at);
	if (pdn_starts_tag(at))
		return skip->past_tags || after_blank;
	if (skip->past_tags && after_blank && pdn_starts_first_move(at))
		return true;
	if (!skip->past_tags && pdn_starts_position(at))
		return true;
	skip->past_tags |= !skip->after_blank;
	return false;
}

size_t pdn_skip_game(struct pdn_skip *skip, struct pdn_text text, bool open_ended)
{
	const size_t room = !open_ended			 ? 0
			    : text.length < PDN_TAG_ROOM ? text.length
							 : PDN_TAG_ROOM;
	const char *const end = pdn_text_end(text) - room;
	const char *at = text.at;

	while (at < end && !(skip->found = skip->line_start && starts_game(skip, at))) {
		const char *const feed = memchr(at, '\n', (size_t)(end - at));
		const char *const limit = feed != NULL ? feed : end;
		const char *const ret = memchr(at, '\r', (size_t)(limit - at));
		const char *const stop = ret != NULL && pdn_ends_line(ret) ? ret : feed;

		skip->line_start = stop != NULL;
		skip->lines += stop != NULL;
		at = stop != NULL ? stop + 1 : end;
	}
	return (size_t)(at - text.at);
}
