/* The FEN reader. The first byte picks the variant and the notation, and the rest is the FEN. */
#include "rules/fen.h"
#include "rules/catalogue.h"
#include "rules/explain.h"

#include <assert.h>

enum { PLIES = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct pdn_variant *variant_of(uint8_t choice)
{
	static struct pdn_catalogue *catalogue;
	struct pdn_error error = {0};

	if (catalogue == NULL)
		catalogue = pdn_catalogue_new(&error);
	assert(catalogue != NULL);
	return pdn_catalogue_at(catalogue, choice % catalogue->count);
}

static void check_round_trip(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_position position)
{
	struct pdn_buffer text = {0};
	struct pdn_error error = {0};
	struct pdn_error warning = {0};
	struct pdn_fen fen;

	pdn_put_fen(&text, variant, notation, &position);
	pdn_fen_read(variant, pdn_buffer_text(&text), &fen, &error, &warning);
	assert(!pdn_failed(&error) && pdn_position_equal(&fen.position, &position));
	pdn_buffer_free(&text);
}

static void check_respelling(const struct pdn_variant *variant, enum pdn_notation notation,
			     struct pdn_text text, const struct pdn_position *position)
{
	struct pdn_buffer respelled = {0};
	struct pdn_error error = {0};
	struct pdn_fen fen;

	if (pdn_put_fen_respelled(&respelled, variant, notation, text)) {
		pdn_fen_scan(variant, pdn_buffer_text(&respelled), &fen, &error);
		assert(!pdn_failed(&error) && pdn_position_equal(&fen.position, position));
	}
	pdn_buffer_free(&respelled);
}

/* The move's full path must mean it; the path cut short may mean anything, or have a reason. */
static void check_path(const struct pdn_variant *variant, const struct pdn_position *position,
		       const struct pdn_move *move, struct pdn_moves *moves)
{
	struct pdn_buffer why = {0};
	struct pdn_path path = {0};
	const struct pdn_move_check check = {variant, position, &path, &why};

	pdn_path_full(variant, position, move, &path);
	variant->family->match(variant, position, &path, moves);
	assert(moves->count == 1 && pdn_move_equal(move, &moves->move[0]));
	if (--path.count == 0)
		return;
	path.notation = PDN_ALGEBRAIC;
	variant->family->match(variant, position, &path, moves);
	if (moves->count == 0) {
		pdn_explain(&check, moves);
		assert(why.length > 0);
	}
	pdn_buffer_free(&why);
}

static void play(const struct pdn_variant *variant, enum pdn_notation notation,
		 struct pdn_position position, size_t choice)
{
	struct pdn_moves moves;

	for (unsigned ply = 0; ply < PLIES; ply++) {
		const struct pdn_outcome outcome =
			variant->family->outcome(variant, &position, &moves);

		check_round_trip(variant, notation, position);
		variant->family->moves(variant, &position, &moves);
		if (moves.overflow)
			return;
		assert(pdn_is_finished(outcome) == (moves.count == 0));
		if (moves.count == 0)
			return;

		const struct pdn_move move = moves.move[choice % moves.count];

		check_path(variant, &position, &move, &moves);
		variant->family->play(variant, &position, &move);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0)
		return 0;

	const struct pdn_variant *const variant = variant_of(data[0] & 0x7F);
	const enum pdn_notation notation = data[0] & 0x80 ? PDN_ALGEBRAIC : PDN_NUMERIC;
	const struct pdn_text text = {(const char *)data + 1, size - 1};
	struct pdn_error error = {0};
	struct pdn_error warning = {0};
	struct pdn_fen fen;

	if (!pdn_fen_read(variant, text, &fen, &error, &warning)) {
		assert(pdn_failed(&error) && error.where <= text.length);
	} else if (!fen.turn_only) {
		check_respelling(variant, notation, text, &fen.position);
		play(variant, notation, fen.position, size);
	}
	return 0;
}
