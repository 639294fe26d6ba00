#include "pdz/model/setup.h"

#include <stdlib.h>

/* What is asked. The values are part of the format. */
enum item { RESUMES, SAME_GRID, GRID, BASE, EXACT, CONTENT, TURN, HAND, REMOVAL };

void pdz_rule_book_free(struct pdz_rule_book *book)
{
	for (unsigned i = 0; i < book->count; i++)
		free(book->grid[i]);
}

static struct pdz_question about(enum item item, uint32_t detail)
{
	return (struct pdz_question){PDZ_ASK_SETUP, item, 2, {item, pdz_hash(item, detail)}};
}

static bool ask_bit(struct pdz_mixer *mixer, enum item item, uint32_t detail, bool bit)
{
	const struct pdz_question question = about(item, detail);

	return pdz_ask_bit(mixer, &question, bit);
}

static unsigned ask_byte(struct pdz_mixer *mixer, enum item item, uint32_t detail, unsigned byte)
{
	const struct pdz_question question = about(item, detail);

	return pdz_ask_byte(mixer, &question, byte);
}

/* Rules that cannot be read may have a later key or value, but not a later syntax. */
static bool has_form_of_rules(struct pdn_text rules)
{
	for (size_t i = 0; i < rules.length; i++)
		if (rules.at[i] != '\n' && (unsigned char)(rules.at[i] - ' ') > '~' - ' ')
			return false;
	return pdn_text_starts(rules, "family ") && rules.at[rules.length - 1] == '\n';
}

bool pdz_rule_book_add(struct pdz_rule_book *book, struct pdn_text rules, bool trusted)
{
	struct pdz_grid *const grid = malloc(sizeof *grid);

	book->failed = grid == NULL;
	if (grid == NULL || !pdz_read_rules(&grid->variant, rules)) {
		book->newer = trusted && has_form_of_rules(rules);
		free(grid);
		return false;
	}
	pdz_grid_init(grid);
	book->latest[book->count] = grid->variant.start[0].position;
	book->grid[book->count++] = grid;
	return true;
}

static bool add_grid(struct pdz_rule_book *book, struct pdz_lexicon *lexicon, struct pdn_text rules)
{
	const struct pdz_hints hints = {.group = PDZ_ASK_RULES};
	const struct pdz_word word = pdz_spell_word(lexicon, PDZ_ASK_RULES, &hints, rules);

	return pdz_rule_book_add(book, pdz_word_text(lexicon, word), !lexicon->mixer->coder.broken);
}

static bool code_grid(struct pdz_rule_book *book, struct pdz_lexicon *lexicon,
		      struct pdz_setup *setup)
{
	struct pdz_mixer *const mixer = lexicon->mixer;

	setup->resumes = book->count > 0 && ask_bit(mixer, RESUMES, 0, setup->resumes);
	if (book->count == 0 || setup->resumes ||
	    ask_bit(mixer, SAME_GRID, 0, setup->grid == book->current))
		setup->grid = book->current;
	else
		setup->grid = ask_byte(mixer, GRID, book->current, setup->grid);
	if (setup->grid > book->count || setup->grid == PDZ_GRIDS_MAX)
		return false;
	book->current = setup->grid;
	return setup->grid < book->count || add_grid(book, lexicon, setup->rules);
}

void pdz_set_content(struct pdn_position *position, unsigned point, unsigned content)
{
	pdn_position_clear(position, pdn_bit(point));
	if (content != 0)
		pdn_position_put(position, point, (content - 1) % 2,
				 (enum pdn_piece)((content - 1) / 2));
}

/* Takes the digits at *at, and returns the square that they name after a file, or zero. */
static unsigned take_square(struct pdn_text fen, size_t *at)
{
	const unsigned file = *at > 0 ? (unsigned char)(fen.at[*at - 1] - 'a') : PDZ_FILES;
	unsigned number = 0;

	for (; *at < fen.length && pdn_is_digit(fen.at[*at]); ++*at)
		number = pdz_least(10 * number + (unsigned)(fen.at[*at] - '0'), PDN_SQUARE_A1);
	if (file >= PDZ_FILES)
		return number % PDN_SQUARE_A1;
	return number >= 1 && number <= PDZ_FILES ? pdn_square_algebraic(file, number - 1) : 0;
}

/* Knows no second name for a point, as the rules may. */
static uint8_t point_named(const struct pdn_board *board, uint8_t square)
{
	const uint8_t point = board->point[square];

	return point != PDN_NO_POINT && board->square[pdn_square_notation(square)][point] == square
		       ? point
		       : PDN_NO_POINT;
}

/* A rough reading that can never change. Where it errs, the position costs a few bytes more. */
struct pdn_position pdz_guess_from_fen(const struct pdn_board *board, struct pdn_text fen)
{
	struct pdn_position position = {.turn = pdn_text_starts(fen, "B")};
	unsigned side = 0;
	unsigned content = 0;

	for (size_t at = 0; at < fen.length;) {
		const char c = fen.at[at];
		const uint8_t point = point_named(board, (uint8_t)take_square(fen, &at));

		at += !pdn_is_digit(c);
		if (point != PDN_NO_POINT && content != 0)
			pdz_set_content(&position, point, content);
		if (pdn_is_among(c, "WB:"))
			side = (c == 'W') + 2U * (c == 'B');
		if (pdn_is_among(c, "WB:,"))
			content = side;
		else if (c == 'K' && side != 0)
			content = side + 2;
	}
	return position;
}

unsigned pdz_distance(const struct pdz_grid *grid, const struct pdn_position *a,
		      const struct pdn_position *b)
{
	unsigned count = 0;

	if (pdn_position_equal(a, b))
		return 0;
	for (unsigned place = 0; place < grid->count; place++)
		count += pdz_content_at(a, grid->point[place]) !=
			 pdz_content_at(b, grid->point[place]);
	return count + 1;
}

static struct pdn_position code_changes(struct pdz_mixer *mixer, const struct pdz_grid *grid,
					const struct pdn_position *base,
					const struct pdn_position *wanted)
{
	struct pdn_position position = {0};

	for (unsigned place = 0; place < grid->count; place++) {
		const unsigned point = grid->point[place];
		const unsigned old = pdz_content_at(base, point);
		const struct pdz_question question = {
			PDZ_ASK_SETUP,
			CONTENT,
			2,
			{pdz_hash(CONTENT, old), pdz_hash2(CONTENT, old, place)}};
		const unsigned content =
			pdz_ask_nibble(mixer, &question, pdz_content_at(wanted, point));

		mixer->coder.broken |= content >= PDZ_CONTENTS;
		pdz_set_content(&position, point, content % PDZ_CONTENTS);
	}
	position.turn = ask_bit(mixer, TURN, base->turn, wanted->turn);
	for (unsigned side = 0; side < 2; side++)
		position.hand[side] =
			(uint8_t)ask_byte(mixer, HAND, base->hand[side], wanted->hand[side]);
	position.removal_due = ask_bit(mixer, REMOVAL, 0, wanted->removal_due);
	return position;
}

bool pdz_code_setup(struct pdz_rule_book *book, struct pdz_lexicon *lexicon,
		    const struct pdz_view *view, struct pdz_word fen, struct pdz_setup *setup)
{
	struct pdz_mixer *const mixer = lexicon->mixer;

	if (!code_grid(book, lexicon, setup))
		return false;

	const struct pdz_grid *const grid = book->grid[setup->grid];
	struct pdn_position base = setup->resumes ? view->position : book->latest[setup->grid];

	if (fen.hash != 0) {
		const struct pdn_position guess =
			pdz_guess_from_fen(&grid->variant.board, pdz_word_text(lexicon, fen));

		if (ask_bit(mixer, BASE, 0,
			    pdz_distance(grid, &guess, &setup->position) <
				    pdz_distance(grid, &base, &setup->position)))
			base = guess;
	}
	if (ask_bit(mixer, EXACT, setup->resumes, pdn_position_equal(&base, &setup->position)))
		setup->position = base;
	else
		setup->position = code_changes(mixer, grid, &base, &setup->position);
	if (!setup->resumes && fen.hash == 0)
		book->latest[setup->grid] = setup->position;
	return pdz_setup_allows(&grid->variant, &setup->position);
}
