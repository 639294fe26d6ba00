/*
 * Reads comments, and keeps text that is not PDN as one. The hard case is a missing '}', which
 * would hide the following games. So the search for the brace stops at a line that starts with a
 * tag. If the text before that line ends as a game does, the comment was never closed:
 *	1. 32-28 {a good move 19-23 2-0
 *	[Event "Next"]
 * Otherwise the comment may be quoting a tag, and a '}' before the next '{' still closes it.
 */
#include "read/pdn/scan.h"

/* How far a comment may go on past a line that looks like the next game's first tag. */
enum { LOOK_AHEAD = 64 << 10, STRAY_SHOWN = 40, LAST_WORD_MAX = 64 };

/* Adds a comment, with a line feed for every kind of line end. */
static void add_comment(struct pdn_scanner *scanner, struct pdn_text text, struct pdn_place place)
{
	char *const copy = pdn_text_has(text, '\r') && !scanner->builder->game.partial
				   ? pdn_arena_alloc(scanner->builder->arena, text.length)
				   : NULL;
	size_t length = 0;

	for (size_t i = 0; copy != NULL && i < text.length; i++)
		if (text.at[i] != '\r' || text.at[i + 1] != '\n')
			copy[length++] = (char)(text.at[i] == '\r' ? '\n' : text.at[i]);
	pdn_build_node(scanner->builder, PDN_NODE_COMMENT,
		       copy != NULL ? (struct pdn_text){copy, length} : text, place);
}

/* The next brace; or the end of the last line before a tag; or the end of the text. */
static const char *next_stop(struct pdn_scanner *scanner, const char *at)
{
	for (;; at++) {
		at += strcspn(at, "{}\n\r");
		if (at >= scanner->end) {
			scanner->needs_more = true;
			return scanner->end;
		}
		if (*at == '{' || *at == '}' ||
		    (*at != '\0' && pdn_starts_tag(pdn_skip_blanks(at + 1))))
			return at;
	}
}

/* Whether the text ends as a game does, with a terminator or a move. */
static bool ends_like_game(struct pdn_text text)
{
	text = pdn_text_trim(text);

	const char *const end = pdn_text_end(text);
	const char *word = end;

	while (word > text.at && !pdn_is_space(word[-1]) && end - word < LAST_WORD_MAX)
		word--;
	return word < end && (pdn_text_is(pdn_text_span(word, end), "*") ||
			      word + pdn_result_length(word) == end ||
			      word + pdn_sure_move_length(word, end, false) == end);
}

const char *pdn_find_game_in_comment(struct pdn_text text)
{
	for (const char *at = text.at; at < pdn_text_end(text); at++)
		if (pdn_is_newline(*at) && pdn_starts_tag(pdn_skip_blanks(at + 1)))
			return ends_like_game(pdn_text_span(text.at, at)) ? at : NULL;
	return NULL;
}

/* In a comment that lacks its brace, where a game with no tags starts after this one; or null. */
static const char *find_untagged_game(struct pdn_text text)
{
	for (const char *at = text.at; at < pdn_text_end(text); at++) {
		if (!pdn_is_newline(*at))
			continue;

		const char *const next = pdn_after_space(at);

		if (pdn_starts_first_move(next) && ends_like_game(pdn_text_span(text.at, at)))
			return at;
		at = next - 1;
	}
	return NULL;
}

/* The brace that closes a comment which quotes tags, or null if those are the next game's. */
static const char *close_past_tags(struct pdn_scanner *scanner, const char *at)
{
	const char *const limit = scanner->end - at > LOOK_AHEAD ? at + LOOK_AHEAD : scanner->end;

	while (at < limit && *at != '{' && *at != '}')
		at++;
	scanner->needs_more |= at == scanner->end;
	return at < limit && *at == '}' ? at : NULL;
}

/* From the inner opening brace of "{a {b} c}": the last brace, or null if they do not pair up. */
static const char *close_nested(struct pdn_scanner *scanner, const char *at)
{
	if (at < scanner->unpaired_until)
		return NULL;
	for (size_t depth = 1; *at == '{' || *at == '}'; at = next_stop(scanner, at + 1)) {
		depth = *at == '{' ? depth + 1 : depth - 1;
		if (depth == 0)
			return at;
	}
	scanner->unpaired_until = at;
	return NULL;
}

/* In "{good 19-23 {bad}", the closing brace is more likely that of a later comment. */
static void report_inner_brace(struct pdn_scanner *scanner, struct pdn_text before,
			       struct pdn_place place)
{
	if (pdn_may_hold_move(scanner, before))
		pdn_build_report(scanner->builder, PDN_ERROR, PDN_SYNTAX, place,
				 "this comment runs on over moves into the next: a '}' is missing");
	else
		pdn_build_report(scanner->builder, PDN_WARNING, PDN_NESTED_COMMENT, place,
				 "this comment holds a '{'; if a '}' is missing, it hides moves");
}

/*
 * Close is the brace that ends the comment, or null. Inner is the last '{' within it if the braces
 * do not pair up. Stop is where the comment ends if it is never closed.
 */
void pdn_scan_comment(struct pdn_scanner *scanner)
{
	const struct pdn_place place = pdn_scan_place(scanner);
	const char *const start = scanner->at + 1;
	const char *stop = next_stop(scanner, start);
	const char *close = *stop == '{' ? close_nested(scanner, stop) : NULL;
	const char *inner = NULL;

	if (close != NULL)
		pdn_scan_tolerate(scanner, PDN_NESTED_COMMENT, place, "a comment inside a comment");
	for (; close == NULL && *stop == '{'; stop = next_stop(scanner, stop + 1))
		inner = stop;
	if (close == NULL && *stop == '}')
		close = stop;
	else if (close == NULL && !ends_like_game(pdn_text_span(start, stop)))
		close = close_past_tags(scanner, stop);

	const char *const game =
		close == NULL || inner != NULL
			? find_untagged_game(pdn_text_span(start, close != NULL ? inner : stop))
			: NULL;

	stop = game != NULL ? game : stop;
	if (close != NULL && game == NULL) {
		if (inner != NULL)
			report_inner_brace(scanner, pdn_text_span(start, inner), place);
		add_comment(scanner, pdn_text_span(start, close), place);
		pdn_scan_to(scanner, close + 1);
		return;
	}
	pdn_build_report(scanner->builder, PDN_ERROR, PDN_SYNTAX, place,
			 "this comment is never closed: a '}' is missing");
	add_comment(scanner, pdn_text_trim(pdn_text_span(start, stop)), place);
	pdn_scan_to(scanner, stop);
	scanner->ended |= scanner->has_tags || scanner->has_play;
}

/*
 * Whether a line comment may hide moves, as in "32-28 % 19-23" or the misprint "%-10". Any other
 * line that starts with the sign was made a comment on purpose.
 */
static bool hides_moves(const struct pdn_scanner *scanner, struct pdn_text text)
{
	if (scanner->terminated)
		return false;
	if ((scanner->has_play || scanner->numbered) &&
	    pdn_word_has_digit(scanner->at, pdn_text_end(text)))
		return true;
	return scanner->breaks == 0 && pdn_may_hold_move(scanner, text);
}

void pdn_scan_line_comment(struct pdn_scanner *scanner)
{
	const struct pdn_place place = pdn_scan_place(scanner);
	const struct pdn_text text =
		pdn_text_span(scanner->at + 1, pdn_line_end(scanner->at, scanner->end));
	const bool hides = hides_moves(scanner, text);

	if (hides)
		scanner->builder->game.doubts |= PDN_HAS_UNCHECKED_MOVES;
	if (*scanner->at != '%')
		pdn_scan_tolerate(scanner, PDN_STRAY_TEXT, place,
				  "the rest of the line after ';' is taken for a comment");
	else if (hides)
		pdn_build_report(scanner->builder, PDN_WARNING, PDN_STRAY_TEXT, place,
				 "this '%%' makes a comment of moves, which are not checked");
	add_comment(scanner, pdn_text_trim(text), place);
	pdn_scan_to(scanner, pdn_text_end(text));
}

void pdn_scan_stray(struct pdn_scanner *scanner, const char *to)
{
	struct pdn_node *const last = pdn_build_last(scanner->builder);
	const struct pdn_text text = pdn_text_trim(pdn_text_span(scanner->at, to));

	if (pdn_holds_moves(text))
		scanner->builder->game.doubts |= PDN_HAS_UNCHECKED_MOVES;
	/* Stray words that follow each other on a line make one comment. */
	if (last != NULL && last->kind == PDN_NODE_COMMENT && (last->flags & PDN_STRAY) &&
	    pdn_skip_blanks(last->at + last->length) == scanner->at) {
		last->length = (uint32_t)(pdn_text_end(text) - last->at);
	} else {
		pdn_scan_tolerate(scanner, PDN_STRAY_TEXT, pdn_scan_place(scanner),
				  "'%.*s' is not PDN, and is kept as a comment",
				  PDN_SHOW(pdn_text_clip(text, STRAY_SHOWN)));
		pdn_build_node(scanner->builder, PDN_NODE_COMMENT, text, pdn_scan_place(scanner))
			->flags = PDN_STRAY;
	}
	pdn_scan_to(scanner, to);
	if (!scanner->has_play && !scanner->numbered && scanner->builder->depth == 0)
		pdn_scan_start_body(scanner);
}
