/*
 * Reads one word of a game's body that plain_moves.c has refused. pdn_scan_word tries each kind of
 * word in turn. A result comes first, since 1-1 and 2-0 look like moves. A word of no kind is a
 * misprinted move or stray text, as prose.c decides.
 */
#include "read/pdn/scan.h"

#include "record/result.h"

enum { LIST_NUMBER_MAX = 1000 };

/* Whether nothing of this game follows the given point. */
static bool is_last(const struct pdn_scanner *scanner, const char *at)
{
	uint32_t breaks;

	at = pdn_skip_space(at, &breaks);
	return at >= scanner->end || pdn_starts_tag(at) ||
	       (breaks > 0 && pdn_starts_first_move(at));
}

static void scan_terminator(struct pdn_scanner *scanner, size_t length)
{
	struct pdn_game *const game = &scanner->builder->game;
	const struct pdn_text text = {scanner->at, length};

	if (scanner->builder->depth > 0 && !is_last(scanner, scanner->at + length)) {
		pdn_scan_stray(scanner, scanner->at + length);
		return;
	}
	pdn_scan_drop_number(scanner);
	if (!pdn_is_standard_result(text))
		pdn_scan_forbid(scanner, pdn_scan_place(scanner), "this terminator");
	if (pdn_result_of(text) != PDN_NO_RESULT) {
		game->terminator = text;
		game->terminator_place = pdn_scan_place(scanner);
	}
	pdn_scan_to(scanner, scanner->at + length);
	scanner->ended = scanner->terminated = true;
}

/* The newest node, if it is a move with nothing but space behind it. */
static struct pdn_node *move_before(struct pdn_scanner *scanner)
{
	struct pdn_node *const last = pdn_build_last(scanner->builder);

	return last != NULL && last->kind == PDN_NODE_MOVE &&
			       (last->count > 0 || pdn_node_is_pass(last)) &&
			       pdn_after_space(last->at + last->length) == scanner->at
		       ? last
		       : NULL;
}

/* Books put a star before a forced move, but the standard makes it the end of the game. */
static void warn_if_star_splits(struct pdn_scanner *scanner)
{
	if (scanner->has_play && scanner->builder->depth == 0 &&
	    pdn_sure_move_length(scanner->at + 1, scanner->end, true) > 0)
		pdn_build_report(scanner->builder, PDN_WARNING, PDN_STRAY_TEXT,
				 pdn_scan_place(scanner),
				 "this '*' ends the game, and the move that it touches starts "
				 "another: if it marks that move, take it out");
}

/* The star of "32-28* 19-23" marks a forced move. Any other ends the game. */
static void scan_star(struct pdn_scanner *scanner)
{
	const struct pdn_node *const move = move_before(scanner);
	uint32_t breaks;

	pdn_skip_space(scanner->at + 1, &breaks);
	if (move == NULL || move->at + move->length != scanner->at || breaks > 1 ||
	    is_last(scanner, scanner->at + 1)) {
		warn_if_star_splits(scanner);
		scan_terminator(scanner, 1);
		return;
	}
	if (scanner->builder->depth > 0)
		pdn_scan_forbid(scanner, pdn_scan_place(scanner), "a star as a mark");
	pdn_scan_node(scanner, PDN_NODE_MARK, 1);
}

static void scan_punctuation(struct pdn_scanner *scanner, size_t length)
{
	if (!scanner->told_punctuation)
		pdn_scan_tolerate(scanner, PDN_STRAY_TEXT, pdn_scan_place(scanner),
				  "a stray '%c' between moves", *scanner->at);
	scanner->told_punctuation = true;
	pdn_scan_to(scanner, scanner->at + length);
}

/* As in "1.*10-14, *23-19": a star touches a move that a number or a comma has promised. */
static bool is_star_before_move(const struct pdn_scanner *scanner)
{
	const struct pdn_node *const last = pdn_build_last(scanner->builder);
	const bool promised =
		scanner->numbered || (last != NULL && last->kind == PDN_NODE_MOVE &&
				      last->at[last->length] == ',' && scanner->breaks == 0);

	return promised && pdn_sure_move_length(scanner->at + 1, scanner->end, true) > 0;
}

/* Takes in the bare numbers that follow a word, as in "Round 2". */
static const char *pass_bare_numbers(const struct pdn_scanner *scanner, const char *end)
{
	for (;;) {
		const char *const next = pdn_skip_blanks(end);
		const char *at = next;

		while (pdn_is_digit(*at))
			at++;
		if (at == next || (at < scanner->end && pdn_space_length(at) == 0) ||
		    pdn_is_among(*pdn_skip_blanks(at), "-x:"))
			return end;
		end = at;
	}
}

/* Reads a word of no known kind. */
static void scan_other(struct pdn_scanner *scanner)
{
	const char *const end =
		*scanner->at == '}' ? scanner->at + 1 : pdn_word_end(scanner->at, scanner->end);
	const struct pdn_text word = pdn_text_span(scanner->at, end);

	if (pdn_stands_for_move(scanner, word)) {
		pdn_scan_forbid(scanner, pdn_scan_place(scanner), "this spelling of a move");
		/* The word alone may be a good move that what follows it has spoilt. */
		pdn_node_scan(pdn_scan_node(scanner, PDN_NODE_MOVE, word.length));
	} else if (scanner->numbered || *scanner->at == '}') {
		pdn_scan_stray(scanner, end);
	} else {
		pdn_scan_stray(scanner, pass_bare_numbers(scanner, end));
	}
}

/* A lone dash stands for an unknown move, as in "1. - 19-23", or last of all for a result. */
static void scan_dash(struct pdn_scanner *scanner, size_t length)
{
	const char *const next = scanner->at + length;
	const char *const end = pdn_word_end(next - 1, scanner->end);

	if (end > next && !(end == next + 1 && *next == '-')) {
		scan_other(scanner);
	} else if (scanner->builder->depth == 0 && is_last(scanner, end)) {
		scan_terminator(scanner, length);
		pdn_scan_to(scanner, end);
	} else {
		pdn_scan_forbid(scanner, pdn_scan_place(scanner), "a dash for a move");
		pdn_scan_node(scanner, PDN_NODE_GAP, (size_t)(end - scanner->at));
	}
}

static bool scan_number(struct pdn_scanner *scanner)
{
	uint32_t number;
	unsigned dots;
	size_t length = pdn_number_length(scanner->at, &number, &dots);

	/* "12)", as in a list. */
	if (length == 0 && number != 0 && number < LIST_NUMBER_MAX &&
	    scanner->builder->depth == 0 && !scanner->numbered &&
	    scanner->at[strspn(scanner->at, "0123456789")] == ')') {
		length = strspn(scanner->at, "0123456789") + 1;
		dots = 1;
	}
	if (length == 0)
		return false;
	pdn_scan_drop_number(scanner);
	scanner->numbered = true;
	scanner->ellipsis = dots > 1;
	scanner->number = number;
	scanner->number_place = pdn_scan_place(scanner);
	if ((dots != 1 && dots != 3) || scanner->at[length - 1] != '.')
		pdn_scan_forbid(scanner, scanner->number_place, "these dots after a move number");
	pdn_scan_to(scanner, scanner->at + length);
	return true;
}

static bool scan_move(struct pdn_scanner *scanner)
{
	struct pdn_node *const before = move_before(scanner);
	const struct pdn_place place = pdn_scan_place(scanner);
	struct pdn_written written;
	size_t length;

	/* The rest of "28x19 x 10", whose start the hot path took for a whole move. */
	if (before != NULL &&
	    (length = pdn_move_length(before->at, scanner->end, &written)) > before->length) {
		before->length = (uint32_t)length;
		pdn_node_set_squares(before, &written);
		pdn_scan_to(scanner, before->at + length);
	} else if ((length = pdn_move_length(scanner->at, scanner->end, &written)) > 0 &&
		   (!pdn_square_is_file(written.square[0]) ||
		    pdn_stands_for_move(scanner, (struct pdn_text){scanner->at, length}))) {
		pdn_node_set_squares(pdn_scan_node(scanner, PDN_NODE_MOVE, length), &written);
	} else {
		return false;
	}
	if (written.loose)
		pdn_scan_forbid(scanner, place, "this spelling of a move");
	return true;
}

static bool scan_pass(struct pdn_scanner *scanner)
{
	const size_t length = strlen(PDN_PASS_WORD);

	if (!pdn_is_pass(scanner))
		return false;
	if (memcmp(scanner->at, PDN_PASS_WORD, length) != 0)
		pdn_scan_forbid(scanner, pdn_scan_place(scanner), "this spelling of a move");
	pdn_scan_node(scanner, PDN_NODE_MOVE, length)->flags |= PDN_IS_PASS;
	return true;
}

static bool scan_glyph(struct pdn_scanner *scanner)
{
	const size_t length = pdn_glyph_length(scanner->at);

	if (length == 0)
		return false;
	scanner->at++;
	pdn_scan_node(scanner, PDN_NODE_NAG, length - 1);
	return true;
}

/* A score such as "1+ - 1-" ends the game if it repeats the Result tag. */
static size_t score_length(const struct pdn_scanner *scanner)
{
	const struct pdn_builder *const builder = scanner->builder;
	const struct pdn_tag *const tag =
		pdn_build_find_tag(builder, &(struct pdn_tag){.tag_id = PDN_TAG_RESULT});

	if (tag == NULL || builder->depth > 0)
		return 0;

	const struct pdn_text score = pdn_text_trim(tag->value);

	return score.length > 0 && score.length <= PDN_READ_PADDING && pdn_is_digit(score.at[0]) &&
			       memcmp(score.at, scanner->at, score.length) == 0 &&
			       score.length <= (size_t)(scanner->end - scanner->at) &&
			       is_last(scanner, scanner->at + score.length)
		       ? score.length
		       : 0;
}

void pdn_scan_word(struct pdn_scanner *scanner)
{
	const char *const at = scanner->at;
	unsigned dots;
	size_t length;

	if ((length = pdn_result_length(at)) > 0 || (length = score_length(scanner)) > 0) {
		scan_terminator(scanner, length);
	} else if (*at == '*') {
		if (is_star_before_move(scanner))
			scan_punctuation(scanner, 1);
		else
			scan_star(scanner);
	} else if ((length = pdn_mark_length(at)) > 0) {
		if (move_before(scanner) != NULL)
			pdn_scan_node(scanner, PDN_NODE_MARK, length);
		else
			pdn_scan_stray(scanner, at + length);
	} else if ((length = pdn_dots_length(at, &dots)) > 0 && dots > 1 && dots <= 8) {
		if (dots != 3 || *at != '.')
			pdn_scan_forbid(scanner, pdn_scan_place(scanner), "these dots for a move");
		pdn_scan_node(scanner, PDN_NODE_GAP, length);
	} else if (length > 0 || *at == ',' || *at == ';') {
		scan_punctuation(scanner, length > 0 ? length : 1);
	} else if ((length = pdn_scan_dash(pdn_text_span(at, scanner->end))) > 0) {
		scan_dash(scanner, length);
	} else if (!scan_number(scanner) && !scan_glyph(scanner) && !scan_move(scanner) &&
		   !scan_pass(scanner)) {
		scan_other(scanner);
	}
}

void pdn_scan_setup(struct pdn_scanner *scanner)
{
	const char *const start = pdn_setup_quote(scanner->at) + 1;
	const char *const close = start + strcspn(start, "\"\r\n");
	const char *const slash = *close == '"' ? pdn_skip_blanks(close + 1) : close;
	const struct pdn_place place = pdn_scan_place(scanner);

	if (*slash != '/')
		pdn_build_report(scanner->builder, PDN_ERROR, PDN_SYNTAX, place,
				 "this set-up is never closed: it must end with \"/");
	pdn_scan_drop_number(scanner);
	pdn_build_node(scanner->builder, PDN_NODE_SETUP, pdn_text_span(start, close), place);
	scanner->has_play = true;
	pdn_scan_to(scanner, slash + (*slash == '/'));
}
