#include "pdz/model/setup.h"

#include <stdlib.h>

/* What is asked. The values are part of the format. */
enum item { RESUMES, SAME_GRID, GRID, BASE, EXACT, CONTENT, TURN, HAND, REMOVAL };

void pdn_rule_book_free(struct pdn_rule_book *book)
{
	for (unsigned i = 0; i < book->count; i++)
		free(book->grid[i]);
}

static struct pdn_question about(enum item item, uint32_t detail)
{
	return (struct pdn_question){PDN_ASK_SETUP, item, 2, {item, pdn_fold(item, detail)}};
}

static bool ask_bit(struct pdn_mixer *mixer, enum item item, uint32_t detail, bool bit)
{
	const struct pdn_question question = about(item, detail);

	return pdn_ask_bit(mixer, &question, bit);
}

static unsigned ask_byte(struct pdn_mixer *mixer, enum item item, uint32_t detail, unsigned byte)
{
	const struct pdn_question question = about(item, detail);

	return pdn_ask_byte(mixer, &question, byte);
}

/* Rules that cannot be read may have a later key or value, but not a later syntax. */
static bool has_form_of_rules(struct pdn_text rules)
{
	for (size_t i = 0; i < rules.length; i++)
		if (rules.at[i] != '\n' && (unsigned char)(rules.at[i] - ' ') > '~' - ' ')
			return false;
	return pdn_text_starts(rules, "family ") && rules.at[rules.length - 1] == '\n';
}

static bool add_grid(struct pdn_rule_book *book, struct pdn_lexicon *lexicon, struct pdn_text rules)
{
	const struct pdn_hints hints = {.group = PDN_ASK_RULES};
	const struct pdn_word word = pdn_spell_word(lexicon, PDN_ASK_RULES, &hints, rules);
	struct pdn_grid *const grid = malloc(sizeof *grid);

	book->failed = grid == NULL;
	if (grid == NULL || !pdn_rules_adopt(&grid->variant, pdn_word_text(lexicon, word))) {
		book->newer = !lexicon->mixer->coder.broken &&
			      has_form_of_rules(pdn_word_text(lexicon, word));
		free(grid);
		return false;
	}
	pdn_grid_init(grid);
	book->latest[book->count] = grid->variant.start[0].position;
	book->grid[book->count++] = grid;
	return true;
}

static bool code_grid(struct pdn_rule_book *book, struct pdn_lexicon *lexicon,
		      struct pdn_setup *setup)
{
	struct pdn_mixer *const mixer = lexicon->mixer;

	setup->resumes = book->count > 0 && ask_bit(mixer, RESUMES, 0, setup->resumes);
	if (book->count == 0 || setup->resumes ||
	    ask_bit(mixer, SAME_GRID, 0, setup->grid == book->current))
		setup->grid = book->current;
	else
		setup->grid = ask_byte(mixer, GRID, book->current, setup->grid);
	if (setup->grid > book->count || setup->grid == PDN_GRIDS_MAX)
		return false;
	book->current = setup->grid;
	return setup->grid < book->count || add_grid(book, lexicon, setup->rules);
}

static void set_content(struct pdn_position *position, unsigned point, unsigned content)
{
	pdn_position_clear(position, pdn_bit(point));
	if (content != 0)
		pdn_position_put(position, point, (content - 1) % 2,
				 (enum pdn_piece)((content - 1) / 2));
}

/* Takes the digits at *at, and returns the square that they name after a file, or zero. */
static unsigned take_square(struct pdn_text fen, size_t *at)
{
	const unsigned file = *at > 0 ? (unsigned char)(fen.at[*at - 1] - 'a') : PDN_MODEL_FILES;
	unsigned number = 0;

	for (; *at < fen.length && pdn_is_digit(fen.at[*at]); ++*at)
		number = pdn_least(10 * number + (unsigned)(fen.at[*at] - '0'), PDN_SQUARE_A1);
	if (file >= PDN_MODEL_FILES)
		return number % PDN_SQUARE_A1;
	return number >= 1 && number <= PDN_MODEL_FILES ? pdn_square_algebraic(file, number - 1)
							: 0;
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
static struct pdn_position guess_from_fen(const struct pdn_board *board, struct pdn_text fen)
{
	struct pdn_position position = {.turn = pdn_text_starts(fen, "B")};
	unsigned side = 0;
	unsigned content = 0;

	for (size_t at = 0; at < fen.length;) {
		const char c = fen.at[at];
		const uint8_t point = point_named(board, (uint8_t)take_square(fen, &at));

		at += !pdn_is_digit(c);
		if (point != PDN_NO_POINT && content != 0)
			set_content(&position, point, content);
		if (pdn_is_among(c, "WB:"))
			side = (c == 'W') + 2U * (c == 'B');
		if (pdn_is_among(c, "WB:,"))
			content = side;
		else if (c == 'K' && side != 0)
			content = side + 2;
	}
	return position;
}

static unsigned distance(const struct pdn_grid *grid, const struct pdn_position *a,
			 const struct pdn_position *b)
{
	unsigned count = 0;

	if (pdn_position_equal(a, b))
		return 0;
	for (unsigned place = 0; place < grid->count; place++)
		count += pdn_content_at(a, grid->point[place]) !=
			 pdn_content_at(b, grid->point[place]);
	return count + 1;
}

static struct pdn_position code_changes(struct pdn_mixer *mixer, const struct pdn_grid *grid,
					const struct pdn_position *base,
					const struct pdn_position *wanted)
{
	struct pdn_position position = {0};

	for (unsigned place = 0; place < grid->count; place++) {
		const unsigned point = grid->point[place];
		const unsigned old = pdn_content_at(base, point);
		const struct pdn_question question = {
			PDN_ASK_SETUP,
			CONTENT,
			2,
			{pdn_fold(CONTENT, old), pdn_fold2(CONTENT, old, place)}};
		const unsigned content =
			pdn_ask_nibble(mixer, &question, pdn_content_at(wanted, point));

		mixer->coder.broken |= content >= PDN_CONTENTS;
		set_content(&position, point, content % PDN_CONTENTS);
	}
	position.turn = ask_bit(mixer, TURN, base->turn, wanted->turn);
	for (unsigned side = 0; side < 2; side++)
		position.hand[side] =
			(uint8_t)ask_byte(mixer, HAND, base->hand[side], wanted->hand[side]);
	position.removal_due = ask_bit(mixer, REMOVAL, 0, wanted->removal_due);
	return position;
}

bool pdn_code_setup(struct pdn_rule_book *book, struct pdn_lexicon *lexicon,
		    const struct pdn_view *view, struct pdn_word fen, struct pdn_setup *setup)
{
	struct pdn_mixer *const mixer = lexicon->mixer;

	if (!code_grid(book, lexicon, setup))
		return false;

	const struct pdn_grid *const grid = book->grid[setup->grid];
	struct pdn_position base = setup->resumes ? view->position : book->latest[setup->grid];

	if (fen.hash != 0) {
		const struct pdn_position guess =
			guess_from_fen(&grid->variant.board, pdn_word_text(lexicon, fen));

		if (ask_bit(mixer, BASE, 0,
			    distance(grid, &guess, &setup->position) <
				    distance(grid, &base, &setup->position)))
			base = guess;
	}
	if (ask_bit(mixer, EXACT, setup->resumes, pdn_position_equal(&base, &setup->position)))
		setup->position = base;
	else
		setup->position = code_changes(mixer, grid, &base, &setup->position);
	if (!setup->resumes && fen.hash == 0)
		book->latest[setup->grid] = setup->position;
	return pdn_setup_allows(&grid->variant, &setup->position);
}
