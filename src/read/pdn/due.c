#include "read/pdn/due.h"

#include "read/pdn/boundary.h"
#include "read/pdn/words.h"

enum { TWO_SQUARES_MAX = 6, NODES_LOOKED_BACK = 8 };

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

/* Of the word for a pass, in a game in which it is a move. */
static size_t pass_word_length(const struct pdn_scanner *scanner, const char *at)
{
	const struct pdn_text word = {at, strlen(PDN_PASS_WORD)};

	return pdn_lower(*at) == PDN_PASS_WORD[0] && pdn_is_pass_word(word) &&
			       pdn_ends_word(pdn_text_end(word), scanner->end) &&
			       (scanner->has_passes || pdn_build_has_passes(scanner->builder))
		       ? word.length
		       : 0;
}

size_t pdn_pass_length(const struct pdn_scanner *scanner)
{
	const size_t length = pass_word_length(scanner, scanner->at);

	return length > 0 && is_move_due(scanner) ? length : 0;
}

bool pdn_are_moves(const struct pdn_scanner *scanner, const char *at)
{
	uint32_t number;
	unsigned dots;

	if (pdn_is_movetext(at, scanner->end))
		return true;
	at = pdn_skip_blanks(at + pdn_number_length(at, &number, &dots));

	const size_t length = pass_word_length(scanner, at);

	if (length == 0)
		return false;
	at = pdn_skip_blanks(at + length + strspn(at + length, "!?,;"));

	/* A sentence that starts with the word goes on with another. */
	struct pdn_written written;

	return pdn_is_digit(*at) || !is_word_part(*at) || pass_word_length(scanner, at) > 0 ||
	       pdn_move_length(at, scanner->end, &written) > 0;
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
	const struct pdn_node *const nodes = (const void *)builder->nodes.data;
	size_t index = builder->nodes.length / sizeof *nodes;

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

bool pdn_is_mistyped_move(const char *at, const char *end)
{
	return has_digit(pdn_text_span(at, pdn_word_end(at, end)));
}
