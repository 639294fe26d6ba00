/*
 * Tells whether a file of unknown kind, such as notes.txt in a folder, holds PDN. One line with a
 * tag, a position or moves is enough. The tests are stricter than the reader's own in words.c,
 * since most such files hold no games, and they need no padding behind the text.
 */
#include "read/pdn/read.h"

#include "base/utf8.h"

/* Cuts off a run of these characters, and returns its length. */
static size_t cut_run(struct pdn_text *text, const char *characters)
{
	size_t length = 0;

	while (length < text->length && pdn_is_among(text->at[length], characters))
		length++;
	*text = pdn_text_after(*text, length);
	return length;
}

/* Cuts off a move such as 32-28 or d6. Years and dates are none. */
static bool cut_move(struct pdn_text *text)
{
	size_t squares = 0;
	size_t letters = 0;
	size_t digits = 0;

	do {
		letters = cut_run(text, "abcdefghijklABCDEFGHIJKL");
		digits = cut_run(text, "0123456789");
		if (letters > 2 || digits > 3 || letters + digits == 0)
			return false;
		squares++;
	} while (cut_run(text, "-x:") == 1);
	cut_run(text, "!?*,; \t\r");
	return digits > 0 && (squares > 1 || letters > 0);
}

static bool cut_move_number(struct pdn_text *text)
{
	struct pdn_text rest = *text;

	if (cut_run(&rest, "0123456789") == 0 || cut_run(&rest, ". \t") == 0)
		return false;
	*text = rest;
	return true;
}

/* A numbered move and its reply with no signs, as in "1. 3228 1923" and "1. 11 15 23 19". */
static bool starts_bare_moves(struct pdn_text line)
{
	if (cut_run(&line, "0123456789") == 0 || cut_run(&line, ".") == 0)
		return false;
	cut_run(&line, " \t");
	for (size_t squares = 0; squares < 4; cut_run(&line, "!?* \t")) {
		const size_t digits = cut_run(&line, "0123456789");

		if (digits == 0 || digits > 4 || pdn_text_starts(line, "."))
			return false;
		squares += (digits + 1) / 2;
	}
	return true;
}

/* A numbered move, two moves, or a move that has the line to itself. */
static bool starts_moves(struct pdn_text line)
{
	if (starts_bare_moves(line))
		return true;

	const bool numbered = cut_move_number(&line);

	return cut_move(&line) && (numbered || line.length == 0 || cut_move(&line));
}

static bool starts_tag(struct pdn_text line)
{
	const struct pdn_text name = pdn_text_trim(pdn_text_cut(&line, '"'));

	return name.length > 1 && name.at[0] == '[' && pdn_text_has(line, '"') &&
	       !pdn_text_has(name, ']') && !pdn_text_has(name, '{') &&
	       pdn_utf8_prefix(name) == name.length && name.length < 40 &&
	       !pdn_text_has(name, '\0') && pdn_find(line, "\"]") != NULL;
}

static bool starts_position(struct pdn_text line)
{
	cut_move_number(&line);
	cut_run(&line, "\"");
	return cut_run(&line, "WB") == 1 && cut_run(&line, ": ") > 0 && cut_run(&line, "WB") == 1 &&
	       (pdn_find(line, ":B") != NULL || pdn_find(line, ":W") != NULL);
}

/* Move 1 and its reply after other words, as in "Game 7: 1. 32-28 19-23", but not in a table. */
static bool has_opening(struct pdn_text line)
{
	const char *const number = pdn_find(line, " 1.");

	if (number == NULL || pdn_text_has(line, '\t'))
		return false;
	line = pdn_text_span(number + 1, pdn_text_end(line));
	return starts_bare_moves(line) ||
	       (cut_move_number(&line) && cut_move(&line) && cut_move(&line));
}

bool pdn_shows_pdn(struct pdn_text text)
{
	const bool binary = pdn_text_has(text, 0);

	while (text.length > 0) {
		const struct pdn_text whole =
			pdn_text_span(text.at, pdn_line_end(text.at, pdn_text_end(text)));
		const struct pdn_text line = pdn_text_trim(whole);

		/* Among the bytes of a picture, a short line may look like anything. */
		if (!pdn_text_has(line, '\0') &&
		    (starts_tag(line) || starts_position(line) || has_opening(line) ||
		     (!binary && starts_moves(line))))
			return true;
		text = pdn_text_after(text, whole.length);
		cut_run(&text, "\r\n");
	}
	return false;
}

bool pdn_starts_pdn_line(struct pdn_text line, bool after_damage)
{
	if (line.length > 1 && line.at[0] == '[' && pdn_is_letter(line.at[1]))
		return after_damage || pdn_text_has(line, '"');
	return after_damage && pdn_text_starts(line, "1.");
}
