/* Keeps the counts towards a draw from ply to ply, and finds repetitions along the links. */
#include "search/moment.h"

void pdn_moment_start(struct pdn_moment *moment, const struct pdn_variant *variant,
		      const struct pdn_position *position)
{
	*moment = (struct pdn_moment){.position = *position};
	pdn_counts_start(&moment->counts, variant, position);
}

/* Reversible moves change nothing else that counts, and a king's streak does not count. */
static bool have_same_pieces(const struct pdn_position *a, const struct pdn_position *b)
{
	return memcmp(a, b, offsetof(struct pdn_position, turn)) == 0;
}

static void find_repetition(struct pdn_moment *moment, uint32_t reach)
{
	const struct pdn_moment *earlier = moment;

	for (uint32_t back = 2; back <= reach; back += 2) {
		earlier = earlier->before->before;
		if (have_same_pieces(&earlier->position, &moment->position)) {
			moment->cycle = back;
			moment->counts.repetitions = earlier->counts.repetitions + 1;
			return;
		}
	}
}

void pdn_moment_after(struct pdn_moment *moment, const struct pdn_variant *variant,
		      const struct pdn_moment *before, const struct pdn_move *move, uint32_t reach)
{
	moment->position = before->position;
	moment->before = before;
	moment->move = *move;
	moment->counts = before->counts;
	moment->cycle = 0;
	pdn_play(variant, &moment->position, move);
	pdn_counts_move(&moment->counts, variant, before->position.turn, move, &moment->position);

	const uint32_t reversible = moment->counts.reversible_plies;

	find_repetition(moment, reversible < reach ? reversible : reach);
}

struct pdn_outcome pdn_moment_outcome(const struct pdn_moment *moment,
				      const struct pdn_variant *variant, struct pdn_moves *legal)
{
	const struct pdn_outcome claim = pdn_position_claim(variant, &moment->position, legal);

	pdn_legal_moves(variant, &moment->position, legal);
	if (legal->count == 0 && !legal->overflow)
		return pdn_position_outcome(variant, &moment->position, legal);
	return claim.state != PDN_GOING_ON ? claim : pdn_counts_draw(&moment->counts, variant);
}

struct pdn_eval pdn_eval_of(const struct pdn_opinion *opinion, unsigned turn)
{
	const int value = turn == PDN_WHITE ? opinion->value : -opinion->value;
	const uint32_t plies = (uint32_t)(PDN_WON_VALUE - abs(value));

	if (!pdn_value_is_proof(value))
		return (struct pdn_eval){opinion->kind, 10 * value, 0};
	return (struct pdn_eval){PDN_PROVED, value > 0 ? PDN_EVAL_WON : -PDN_EVAL_WON,
				 (plies + 1) / 2};
}
