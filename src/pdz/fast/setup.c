#include "pdz/fast/setup.h"

/* What is asked. The values are part of the format. */
enum item { RESUMES, SAME_GRID, GRID, BASE, EXACT, CONTENT, TURN, HAND, REMOVAL };

static uint32_t ask(struct pdz_words *words, enum item item, uint32_t detail, unsigned digits,
		    uint32_t number)
{
	return pdz_range_number(words->coder, &words->odds, pdz_hash2(3, item, detail), digits,
				number);
}

static bool code_grid(struct pdz_rule_book *book, struct pdz_words *words, struct pdz_setup *setup)
{
	setup->resumes = book->count > 0 && ask(words, RESUMES, 0, 1, setup->resumes);
	if (book->count == 0 || setup->resumes ||
	    ask(words, SAME_GRID, 0, 1, setup->grid == book->current))
		setup->grid = book->current;
	else
		setup->grid = ask(words, GRID, book->current, 8, setup->grid);
	if (setup->grid > book->count || setup->grid == PDZ_GRIDS_MAX)
		return false;
	book->current = setup->grid;
	if (setup->grid < book->count)
		return true;

	const uint32_t rules = pdz_words_code_rare(words, PDZ_GROUP_RULES, setup->rules);

	return pdz_rule_book_add(book, pdz_words_text(words, rules), !words->coder->broken);
}

static struct pdn_position code_changes(struct pdz_words *words, const struct pdz_grid *grid,
					const struct pdn_position *base,
					const struct pdn_position *wanted)
{
	struct pdn_position position = {0};

	for (unsigned place = 0; place < grid->count; place++) {
		const unsigned point = grid->point[place];
		const unsigned content = ask(words, CONTENT, pdz_content_at(base, point), 4,
					     pdz_content_at(wanted, point));

		words->coder->broken |= content >= PDZ_CONTENTS;
		pdz_set_content(&position, point, content % PDZ_CONTENTS);
	}
	position.turn = (uint8_t)ask(words, TURN, base->turn, 1, wanted->turn);
	for (unsigned side = 0; side < 2; side++)
		position.hand[side] =
			(uint8_t)ask(words, HAND, base->hand[side], 8, wanted->hand[side]);
	position.removal_due = (uint8_t)ask(words, REMOVAL, 0, 1, wanted->removal_due);
	return position;
}

bool pdz_fast_code_setup(struct pdz_rule_book *book, struct pdz_words *words,
			 const struct pdn_position *now, uint32_t fen, struct pdz_setup *setup)
{
	if (!code_grid(book, words, setup))
		return false;

	const struct pdz_grid *const grid = book->grid[setup->grid];
	struct pdn_position base = setup->resumes ? *now : book->latest[setup->grid];

	if (fen != 0) {
		const struct pdn_position guess =
			pdz_guess_from_fen(&grid->variant.board, pdz_words_text(words, fen));

		if (ask(words, BASE, 0, 1,
			pdz_distance(grid, &guess, &setup->position) <
				pdz_distance(grid, &base, &setup->position)))
			base = guess;
	}
	if (ask(words, EXACT, setup->resumes, 1, pdn_position_equal(&base, &setup->position)))
		setup->position = base;
	else
		setup->position = code_changes(words, grid, &base, &setup->position);
	if (!setup->resumes && fen == 0)
		book->latest[setup->grid] = setup->position;
	return pdz_setup_allows(&grid->variant, &setup->position);
}
