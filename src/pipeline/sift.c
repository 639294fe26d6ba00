#include "pipeline/sift.h"

#include "base/utf8.h"
#include "read/ludii/line.h"

#include <strings.h>

static bool cut_ending(struct pdn_text *name, const char *const *endings)
{
	for (; *endings != NULL; endings++) {
		const size_t length = strlen(*endings);

		if (name->length >= length &&
		    strncasecmp(pdn_text_end(*name) - length, *endings, length) == 0) {
			name->length -= length;
			return true;
		}
	}
	return false;
}

static struct pdn_text without_compression(const char *name)
{
	static const char *const compressed[] = {".gz", ".xz", ".bz2", ".zst", NULL};
	struct pdn_text rest = pdn_text_of(name);

	cut_ending(&rest, compressed);
	return rest;
}

bool pdn_names_archive(const char *name)
{
	static const char *const archives[] = {".zip", ".tar", ".tgz", ".7z", NULL};
	struct pdn_text rest = without_compression(name);

	return cut_ending(&rest, archives);
}

bool pdn_names_games(const char *name)
{
	static const char *const games[] = {".pdn", ".pgn", ".pdz", ".fen", ".trl", NULL};
	struct pdn_text rest = without_compression(name);

	return cut_ending(&rest, games) || pdn_names_archive(name);
}

bool pdn_is_hidden(const char *path)
{
	for (struct pdn_text rest = pdn_text_of(path); rest.length > 0;) {
		const struct pdn_text name = pdn_text_cut(&rest, '/');

		if (pdn_text_starts(name, ".") && !pdn_text_is(name, ".") &&
		    !pdn_text_is(name, ".."))
			return true;
	}
	return false;
}

bool pdn_is_bystander(const char *path)
{
	static const char *const backups[] = {"~", "#", ".bak", ".old", ".orig", NULL};
	static const char *const pages[] = {".html", ".htm", ".xhtml", NULL};
	static const char *const office[] = {".docx", ".xlsx", ".pptx", ".odt",
					     ".ods",  ".odp",  ".epub", NULL};
	struct pdn_text rest = without_compression(path);

	return pdn_is_hidden(path) || cut_ending(&rest, backups) || cut_ending(&rest, pages) ||
	       cut_ending(&rest, office);
}

static bool holds(struct pdn_text text, const char *part)
{
	return memmem(text.at, text.length, part, strlen(part)) != NULL;
}

/* Cuts off a run of these characters, and returns its length. */
static size_t cut_run(struct pdn_text *text, const char *characters)
{
	size_t length = 0;

	while (length < text->length && text->at[length] != '\0' &&
	       pdn_is_among(text->at[length], characters))
		length++;
	*text = pdn_text_after(*text, length);
	return length;
}

/* Squares joined by signs, or one that has a letter. Years and dates are neither. */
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

/* Squares of one or two digits, with gaps or nothing between. Counts until it has four. */
static size_t cut_bare_squares(struct pdn_text *text)
{
	size_t squares = 0;

	while (squares < 4) {
		const size_t digits = cut_run(text, "0123456789");

		if (digits == 0 || pdn_text_starts(*text, "."))
			break;
		if (digits > 4)
			return 0;
		squares += (digits + 1) / 2;
		cut_run(text, "!?* \t");
	}
	return squares;
}

/* A numbered move and its reply with no signs, as in "1. 3228 1923" and "1. 11 15 23 19". */
static bool starts_bare_moves(struct pdn_text line)
{
	if (cut_run(&line, "0123456789") == 0 || cut_run(&line, ".") == 0)
		return false;
	cut_run(&line, " \t");
	return cut_bare_squares(&line) >= 4;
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
	       !pdn_text_has(name, '\0') && holds(line, "\"]");
}

static bool starts_position(struct pdn_text line)
{
	cut_move_number(&line);
	cut_run(&line, "\"");
	return cut_run(&line, "WB") == 1 && cut_run(&line, ": ") > 0 && cut_run(&line, "WB") == 1 &&
	       (holds(line, ":B") || holds(line, ":W"));
}

/* A first move and its reply after other words, but not in a cell of a table. */
static bool has_opening(struct pdn_text line)
{
	const char *const number = memmem(line.at, line.length, " 1.", 3);

	if (number == NULL || pdn_text_has(line, '\t'))
		return false;
	line = pdn_text_span(number + 1, pdn_text_end(line));
	if (starts_bare_moves(line))
		return true;
	if (!cut_move_number(&line) || !cut_move(&line))
		return false;
	return cut_move(&line);
}

bool pdn_shows_games(struct pdn_text text)
{
	const bool binary = pdn_text_has(text, 0);

	cut_run(&text, "\xEF\xBB\xBF \t\r\n");
	if (pdn_text_is_like(pdn_text_clip(text, 14), "<!doctype html") ||
	    pdn_text_is_like(pdn_text_clip(text, 5), "<html"))
		return false;
	if (pdn_text_starts(text, "<") && holds(text, "<game"))
		return true;
	if (holds(text, "START GAME OPTIONS") && holds(text, "Move=["))
		return true;
	if (holds(text, "\"tags\"") && holds(text, "\"moves\""))
		return true;
	while (text.length > 0) {
		size_t length = 0;

		while (length < text.length && text.at[length] != '\n' && text.at[length] != '\r')
			length++;

		const struct pdn_text line = pdn_text_trim((struct pdn_text){text.at, length});

		/* Among the bytes of a picture, a short line may look like anything. */
		if (!pdn_text_has(line, '\0') &&
		    (starts_tag(line) || pdn_ludii_starts(text) || starts_position(line) ||
		     has_opening(line) || (!binary && starts_moves(line))))
			return true;
		text = pdn_text_after(text, length);
		cut_run(&text, "\r\n");
	}
	return false;
}
