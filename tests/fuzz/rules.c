/* The rule-file reader. What it accepts must be written, read back, drawn and played. */
#include "draw/svg.h"
#include "draw/terminal.h"
#include "rules/catalogue.h"
#include "rules/family.h"
#include "rules/rulefile/read.h"
#include "rules/rulefile/write.h"

#include <assert.h>

enum { PLIES = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct pdn_catalogue *built_in(void)
{
	static struct pdn_catalogue *catalogue;
	struct pdn_error error = {0};

	if (catalogue == NULL)
		catalogue = pdn_catalogue_new(&error);
	assert(catalogue != NULL);
	return catalogue;
}

static void copy_through(void (*put)(struct pdn_buffer *, const struct pdn_variant *),
			 const struct pdn_variant *variant, struct pdn_variant *copy)
{
	struct pdn_buffer first = {0};
	struct pdn_buffer second = {0};
	struct pdn_error error = {0};

	put(&first, variant);
	pdn_rules_read(copy, pdn_buffer_text(&first), NULL, &error);
	assert(!pdn_failed(&error));
	put(&second, copy);
	assert(pdn_text_equal(pdn_buffer_text(&first), pdn_buffer_text(&second)));
	pdn_buffer_free(&first);
	pdn_buffer_free(&second);
}

static void draw(const struct pdn_diagram *diagram)
{
	struct pdn_buffer out = {0};

	pdn_put_board(&out, diagram, diagram->notation == PDN_NUMERIC);
	pdn_put_svg(&out, diagram);
	pdn_buffer_free(&out);
}

/* The copy lists the same moves; and where it takes its short cut, that ends in the same place. */
static void play(const struct pdn_variant *variant, const struct pdn_variant *copy, size_t choice)
{
	const struct pdn_family *const family = variant->family;
	struct pdn_position position = variant->start[choice % variant->start_count].position;
	struct pdn_moves moves[2];

	assert(pdn_position_equal(&position, &copy->start[choice % copy->start_count].position));
	for (unsigned ply = 0; ply < PLIES; ply++) {
		const struct pdn_position before = position;
		struct pdn_position quick = position;
		struct pdn_move found;

		family->moves(variant, &position, &moves[0]);
		family->moves(copy, &position, &moves[1]);
		assert(moves[0].count == moves[1].count);
		if (moves[0].count == 0 || moves[0].overflow)
			return;

		const struct pdn_move *const move = &moves[0].move[(choice + ply) % moves[0].count];

		family->play(variant, &position, move);
		if (family->play_quickly != NULL &&
		    family->play_quickly(copy, &quick, move->from, move->to,
					 pdn_bits_any(move->taken), &found) &&
		    pdn_bits_count(move->taken) < 2)
			assert(pdn_position_equal(&quick, &position));
		if (ply == choice % PLIES)
			draw(&(struct pdn_diagram){variant, &position, ply % PDN_NOTATIONS, &before,
						   move, pdn_text_of(variant->title), false});
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct pdn_error error = {0};
	struct pdn_variant variant;
	struct pdn_variant copy;

	if (!pdn_rules_read(&variant, (struct pdn_text){(const char *)data, size}, built_in(),
			    &error)) {
		assert(pdn_failed(&error) && error.where >= 1 && error.where <= size + 1);
		return 0;
	}
	copy_through(pdn_put_rules, &variant, &copy);
	copy_through(pdn_put_move_rules, &variant, &copy);
	play(&variant, &copy, size);
	return 0;
}
