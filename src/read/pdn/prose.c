/*
 * Guesses from the context what text is, where no tag or terminator says so: a title, a remark on
 * the last game, the start of the next, or a misprinted move. Taking a move for prose could let a
 * wrong game pass as valid. So where a move is due, a word with a digit counts as a move even if it
 * cannot be read, and the replay then reports it.
 */
#include "read/pdn/scan.h"

enum { TITLE_LINES_MAX = 4, REMARK_MAX = 2048, TWO_SQUARES_MAX = 6, NODES_LOOKED_BACK = 8 };

/* Prose ends with its line, or where moves start, as in "Game 7: 1. 32-28 19-23". */
static bool ends_prose(const char *at, const char *end)
{
	if (pdn_is_newline(*at) || pdn_starts_tag(at))
		return true;
	return (pdn_is_blank(at[-1]) || at[-1] == ':') && !pdn_is_blank(*at) &&
	       pdn_starts_moves(at, end) && pdn_is_movetext(at, end);
}

const char *pdn_prose_end(const char *at, const char *end)
{
	do
		at++;
	while (at < end && !ends_prose(at, end));
	return at;
}

/* The end of a short comment or line of prose; or null if something else stands there. */
static const char *remark_end(const char *at, const char *end)
{
	const char *const limit = end - at > REMARK_MAX ? at + REMARK_MAX : end;

	if (at >= end || *at == '[' || pdn_starts_setup(at))
		return NULL;
	if (*at == '{') {
		const char *const close = memchr(at, '}', (size_t)(limit - at));

		return close != NULL ? close + 1 : NULL;
	}
	if (*at != '(' && pdn_is_movetext(at, end))
		return NULL;
	at = pdn_prose_end(at, limit);
	return at < limit || limit == end ? at : NULL;
}

/* The last move, gap or set-up of the main line so far, or null. */
static const struct pdn_node *last_play(const struct pdn_builder *builder)
{
	const struct pdn_node *const nodes = builder->nodes.at;
	uint32_t depth = 0;

	for (size_t i = builder->nodes.count; i-- > 0;) {
		depth += nodes[i].kind == PDN_NODE_END;
		if (depth == 0 && pdn_kind_is_play(nodes[i].kind))
			return &nodes[i];
		depth -= nodes[i].kind == PDN_NODE_BEGIN;
	}
	return NULL;
}

bool pdn_leads_to_first_move(const char *at, const char *end)
{
	for (unsigned lines = 0; !pdn_starts_first_move(at); lines++) {
		if (lines == TITLE_LINES_MAX || *at == '(' || (at = remark_end(at, end)) == NULL)
			return false;
		at = pdn_after_space(at);
	}
	return true;
}

bool pdn_starts_next_game(const struct pdn_scanner *scanner)
{
	const struct pdn_builder *const builder = scanner->builder;

	/* A game with tags needs an empty line; one without may end at any line. */
	if (builder->depth > 0 || (scanner->breaks < 2 && scanner->has_tags))
		return false;
	if (scanner->breaks < 2 ? !pdn_starts_first_move(scanner->at)
				: !pdn_leads_to_first_move(scanner->at, scanner->end))
		return false;
	if (builder->game.partial)
		return true;

	/* Numbers may start again after a set-up, and some writers number both first moves 1. */
	const struct pdn_node *const last = last_play(builder);

	return last != NULL && last->kind != PDN_NODE_SETUP &&
	       (scanner->breaks > 1 || last->number != 1);
}

bool pdn_is_closing_remark(const struct pdn_scanner *scanner, const char *next, uint32_t breaks)
{
	if (!scanner->terminated)
		return false;
	if (breaks == 0 && *next == '{')
		return true;
	if (breaks > 1 || (next = remark_end(next, scanner->end)) == NULL)
		return false;
	/* On a line of its own it may be the next game's title, unless an empty line follows. */
	for (unsigned lines = 0; breaks == 1 && lines < TITLE_LINES_MAX; lines++) {
		uint32_t after;

		next = pdn_skip_space(next, &after);
		if (after > 1)
			return true;
		if ((next = remark_end(next, scanner->end)) == NULL)
			break;
	}
	return breaks == 0;
}

static bool has_digit(struct pdn_text word)
{
	for (size_t i = 0; i < word.length; i++)
		if (pdn_is_digit(word.at[i]))
			return true;
	return false;
}

/* Like 19c23 or 32to28: a few characters, with a number at the end and another before it. */
static bool is_like_two_squares(struct pdn_text word)
{
	size_t characters = 0;
	size_t numbers = 0;

	while (word.length > 0 && pdn_is_among(pdn_text_end(word)[-1], "!?,;"))
		word.length--;
	for (size_t i = 0; i < word.length; i++) {
		characters += (word.at[i] & 0xC0) != 0x80;
		numbers += pdn_is_digit(word.at[i]) && (i == 0 || !pdn_is_digit(word.at[i - 1]));
	}
	return numbers == 2 && characters <= TWO_SQUARES_MAX &&
	       pdn_is_digit(pdn_text_end(word)[-1]);
}

/* Like ll-lO, a move whose digits have all been scanned as letters. */
static bool is_like_signed_move(struct pdn_text word)
{
	const char *const sign = memchr(word.at, '-', word.length);
	size_t characters = 0;

	for (size_t i = 0; i < word.length; i++)
		characters += (word.at[i] & 0xC0) != 0x80;
	return characters < TWO_SQUARES_MAX && sign != NULL && sign > word.at &&
	       sign + 1 < pdn_text_end(word);
}

static bool is_word_part(char c)
{
	return pdn_is_letter(c) || pdn_is_digit(c) || !pdn_is_ascii(c);
}

/* Whether the scanner is within stray words, as at the 19 of "he offers 19 francs". */
static bool follows_prose(const struct pdn_scanner *scanner)
{
	const struct pdn_node *const last = pdn_build_last(scanner->builder);

	return last != NULL && last->kind == PDN_NODE_COMMENT && (last->flags & PDN_STRAY) &&
	       pdn_skip_blanks(last->at + last->length) == scanner->at &&
	       (is_word_part(last->at[0]) || pdn_is_letter(last->at[last->length - 1]));
}

/* A move is due anywhere in the body, except within a sentence or a title. */
static bool is_move_due(const struct pdn_scanner *scanner)
{
	if (scanner->numbered)
		return true;
	if (follows_prose(scanner))
		return false;
	return scanner->has_play || scanner->builder->depth > 0 ||
	       !pdn_leads_to_first_move(scanner->at, scanner->end);
}

bool pdn_stands_for_move(const struct pdn_scanner *scanner, struct pdn_text word)
{
	if (scanner->numbered && scanner->number != 0 && is_like_signed_move(word))
		return true;
	return has_digit(word) && (pdn_is_garbled_move(word) || is_move_due(scanner) ||
				   (scanner->has_play && is_like_two_squares(word)));
}

/* Whether the word "pass", in any case, stands at this point. */
static bool is_pass_at(const char *at, const char *end)
{
	const struct pdn_text word = {at, strlen(PDN_PASS_WORD)};

	return pdn_is_pass_word(word) && pdn_ends_word(pdn_text_end(word), end);
}

/*
 * Whether the "pass" at this point is prose: the start of a sentence, as in "Pass the time", or of
 * a title above the tags or the moves, as in "Pass (1990)".
 */
static bool is_prose_pass(const struct pdn_scanner *scanner, const char *at, bool numbered)
{
	const char *const end = scanner->end;
	const char *next = at + strlen(PDN_PASS_WORD);

	next = pdn_skip_blanks(next + strspn(next, "!?,;"));
	if (is_pass_at(next, end))
		return false;
	if (is_word_part(*next) && !pdn_word_has_digit(next, end))
		return true;
	if (numbered || scanner->has_play || scanner->builder->depth > 0)
		return false;
	next = pdn_after_space(next);
	if (pdn_starts_tag(next) || pdn_leads_to_first_move(at, end))
		return true;
	/* With neither a tag nor a number, only what follows can show that this is a game. */
	return !scanner->has_tags && *next != '{' && pdn_sure_move_length(next, end, false) == 0 &&
	       !pdn_is_movetext(next, end);
}

bool pdn_is_pass(const struct pdn_scanner *scanner)
{
	/* As in "5. a1-a2 pass forced", where a remark follows the pass. */
	const bool follows_move = scanner->has_play && scanner->breaks == 0;

	return is_pass_at(scanner->at, scanner->end) && is_move_due(scanner) &&
	       (scanner->numbered || follows_move || !is_prose_pass(scanner, scanner->at, false));
}

bool pdn_are_moves(const struct pdn_scanner *scanner, const char *at)
{
	uint32_t number;
	unsigned dots;

	if (pdn_is_movetext(at, scanner->end))
		return true;

	const size_t length = pdn_number_length(at, &number, &dots);

	at = pdn_skip_blanks(at + length);
	return is_pass_at(at, scanner->end) && !is_prose_pass(scanner, at, length > 0);
}

bool pdn_may_stand_for_move(struct pdn_text word, bool numbered)
{
	unsigned dots;

	return (has_digit(word) || (numbered && is_like_signed_move(word))) &&
	       !pdn_is_among(word.at[0], "%;,*!?[]{}()") && pdn_space_length(word.at) == 0 &&
	       pdn_dots_length(word.at, &dots) == 0 && pdn_glyph_length(word.at) == 0 &&
	       !pdn_starts_setup(word.at) &&
	       pdn_word_end(word.at, pdn_text_end(word)) == pdn_text_end(word);
}

/* Whether the game's latest move is one square, as while men are placed in morris. */
static bool is_placing(const struct pdn_builder *builder)
{
	const struct pdn_node *const nodes = builder->nodes.at;
	size_t index = builder->nodes.count;

	for (unsigned i = 0; i < NODES_LOOKED_BACK && index-- > 0; i++)
		if (nodes[index].kind == PDN_NODE_MOVE && !pdn_node_is_pass(&nodes[index]))
			return nodes[index].count == 1;
	return false;
}

static bool starts_word(struct pdn_text text, const char *at)
{
	return is_word_part(*at) && (at == text.at || !is_word_part(at[-1]));
}

bool pdn_holds_moves(struct pdn_text text)
{
	for (const char *at = text.at; at < pdn_text_end(text); at++)
		if (starts_word(text, at) && pdn_starts_moves(at, pdn_text_end(text)))
			return true;
	return false;
}

bool pdn_may_hold_move(const struct pdn_scanner *scanner, struct pdn_text text)
{
	const bool placing = is_placing(scanner->builder);

	for (const char *at = text.at; at < pdn_text_end(text); at++)
		if (starts_word(text, at) &&
		    pdn_sure_move_length(at, pdn_text_end(text), placing) > 0)
			return true;
	return pdn_holds_moves(text);
}

bool pdn_word_has_digit(const char *at, const char *end)
{
	return has_digit(pdn_text_span(at, pdn_word_end(at, end)));
}
