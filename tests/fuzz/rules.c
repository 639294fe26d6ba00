/* The rule-file reader. What it accepts must be written, read back, drawn and played. */
#include "draw/diagram.h"
#include "draw/svg.h"
#include "rules/catalogue.h"
#include "rules/explain.h"
#include "rules/family.h"
#include "rules/rulefile/read.h"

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

static bool is_listed(const struct pdn_move *move, const struct pdn_moves *moves)
{
	for (size_t i = 0; i < moves->count; i++)
		if (pdn_move_equal(move, &moves->move[i]))
			return true;
	return false;
}

/* Ends a move on some other point. If that is illegal, there must be a reason. */
static void try_astray(const struct pdn_variant *variant, const struct pdn_position *position,
		       const struct pdn_move *move, struct pdn_moves *scratch)
{
	const struct pdn_board *const board = &variant->board;
	struct pdn_buffer why = {0};
	struct pdn_path path;

	if (pdn_move_is_pass(move))
		return;
	pdn_path_short(move, &path);
	path.notation = PDN_ALGEBRAIC;
	path.point[path.count - 1] = board->order[PDN_NUMERIC][move->to % board->point_count];
	variant->family->match(variant, position, &path, scratch);
	if (scratch->count > 0 || scratch->overflow)
		return;
	pdn_explain(&(struct pdn_move_check){variant, position, &path, &why}, scratch);
	assert(why.length > 0);
	pdn_buffer_free(&why);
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
		if (moves[0].overflow)
			return;
		assert((moves[0].count == 0) ==
		       pdn_is_finished(family->outcome(variant, &position, &moves[1])));
		family->moves(copy, &position, &moves[1]);
		assert(moves[0].count == moves[1].count);
		if (moves[0].count == 0)
			return;

		const struct pdn_move *const move = &moves[0].move[(choice + ply) % moves[0].count];

		assert(is_listed(move, &moves[1]));
		try_astray(variant, &position, move, &moves[1]);
		family->play(variant, &position, move);
		if (family->play_quickly != NULL &&
		    family->play_quickly(copy, &quick, move->from, move->to,
					 pdn_bits_any(move->taken), &found, &moves[1]) &&
		    pdn_bits_count(move->taken) < 2)
			assert(pdn_position_equal(&quick, &position));
		if (ply == choice % PLIES)
			draw(&(struct pdn_diagram){.variant = variant,
						   .position = &position,
						   .notation = ply % PDN_NOTATIONS,
						   .before = &before,
						   .move = move,
						   .caption = pdn_text_of(variant->title)});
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
