/*
 * Keeps the three counts from which a draw may be claimed: plies without progress, repetitions, and
 * the plies spent in each of the variant's small endings. Repetitions are found in a ring of hashes
 * that goes back only to the last irreversible move. Endings are not looked at until few enough
 * pieces are left, and pdn_may_have_claim lets most games do without a tracker at all.
 */
#include "rules/draw_tracker.h"

#include "rules/rulefile/ending.h"

/* A position is repeated even if a king has been moving for longer than the last time. */
static uint64_t repetition_key(struct pdn_position position)
{
	pdn_forget_streaks(&position);
	return pdn_position_key(&position);
}

/* Pieces only get fewer, so an ending that was ever on the board leaves few enough. */
static bool may_have_ended(const struct pdn_variant *variant, const struct pdn_position *end)
{
	const struct pdn_material material = pdn_material_of(variant, end);

	for (size_t i = 0; i < variant->ending_count; i++) {
		const struct pdn_ending *const ending = &variant->ending[i];

		for (unsigned side = 0; side < 2; side++)
			if (material.pieces[side] <= ending->pieces[0].most &&
			    material.pieces[!side] <= ending->pieces[1].most &&
			    material.pieces[0] + material.pieces[1] <= ending->total.most)
				return true;
	}
	return false;
}

static bool has_lasting_count(const struct pdn_draw_counts *counts,
			      const struct pdn_variant *variant)
{
	for (size_t i = 0; i < variant->ending_count; i++)
		if (variant->ending[i].outlasts_capture &&
		    (counts->ending_count[i][0] != 0 || counts->ending_count[i][1] != 0))
			return true;
	return false;
}

static void count_endings(struct pdn_draw_counts *counts, const struct pdn_variant *variant,
			  const struct pdn_position *position, unsigned mover, bool changed)
{
	const struct pdn_material material = pdn_material_of(variant, position);

	for (size_t i = 0; i < variant->ending_count; i++) {
		const struct pdn_ending *const ending = &variant->ending[i];

		for (unsigned side = 0; side < 2; side++) {
			uint32_t *const count = &counts->ending_count[i][side];
			const bool runs = counts->past_ending
						  ? ending->outlasts_capture && *count != 0
						  : pdn_ending_holds(ending, &material, side);

			if (!runs)
				*count = 0;
			else if (*count == 0 || (changed && ending->restarts))
				*count = 1;
			else
				*count += !ending->own_moves || mover == side;
		}
	}
}

void pdn_counts_start(struct pdn_draw_counts *counts, const struct pdn_variant *variant,
		      const struct pdn_position *position)
{
	*counts = (struct pdn_draw_counts){.repetitions = 1,
					   .near_ending = may_have_ended(variant, position)};
	if (counts->near_ending)
		count_endings(counts, variant, position, 0, true);
}

void pdn_counts_move(struct pdn_draw_counts *counts, const struct pdn_variant *variant,
		     unsigned mover, const struct pdn_move *move, const struct pdn_position *after)
{
	const bool takes = pdn_bits_any(move->taken);

	counts->quiet_plies = move->flags & PDN_MOVE_QUIET ? counts->quiet_plies + 1 : 0;
	counts->reversible_plies =
		move->flags & PDN_MOVE_REVERSIBLE ? counts->reversible_plies + 1 : 0;
	counts->repetitions = 1;
	if (takes && counts->near_ending)
		counts->past_ending = has_lasting_count(counts, variant);
	else if (takes && variant->ending_count > 0)
		counts->near_ending = may_have_ended(variant, after);
	if (counts->near_ending)
		count_endings(counts, variant, after, mover,
			      takes || (move->flags & PDN_MOVE_CROWNS));
}

struct pdn_outcome pdn_counts_draw(const struct pdn_draw_counts *counts,
				   const struct pdn_variant *variant)
{
	if (variant->draw_repetition != 0 && counts->repetitions >= variant->draw_repetition)
		return pdn_drawn(PDN_REPETITION);
	for (uint8_t i = 0; counts->near_ending && i < variant->ending_count; i++) {
		if (counts->ending_count[i][0] > variant->ending[i].limit ||
		    counts->ending_count[i][1] > variant->ending[i].limit) {
			struct pdn_outcome outcome = pdn_drawn(PDN_ENDING_LIMIT);

			outcome.ending = i;
			return outcome;
		}
	}
	if (variant->draw_quiet_plies != 0 && counts->quiet_plies >= variant->draw_quiet_plies)
		return pdn_drawn(PDN_NO_PROGRESS);
	return pdn_going_on();
}

static void count_repetitions(struct pdn_draw_tracker *tracker, const struct pdn_position *before,
			      const struct pdn_position *after)
{
	const uint64_t hash = repetition_key(*after);
	const uint32_t now = tracker->counts.reversible_plies;

	if (now == 1)
		tracker->history[0] = repetition_key(*before);
	tracker->history[now % PDN_HISTORY] = hash;
	for (uint32_t back = 2; back <= now && back < PDN_HISTORY; back += 2)
		tracker->counts.repetitions += tracker->history[(now - back) % PDN_HISTORY] == hash;
}

void pdn_tracker_start(struct pdn_draw_tracker *tracker, const struct pdn_variant *variant,
		       const struct pdn_position *position)
{
	/* The history is large, and is written before it is read. */
	tracker->variant = variant;
	pdn_counts_start(&tracker->counts, variant, position);
}

void pdn_tracker_move(struct pdn_draw_tracker *tracker, const struct pdn_position *before,
		      const struct pdn_move *move, const struct pdn_position *after)
{
	pdn_counts_move(&tracker->counts, tracker->variant, before->turn, move, after);
	if (move->flags & PDN_MOVE_REVERSIBLE)
		count_repetitions(tracker, before, after);
}

struct pdn_outcome pdn_tracker_claim(const struct pdn_draw_tracker *tracker,
				     const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_variant *const variant = tracker->variant;
	const struct pdn_outcome outcome = pdn_position_claim(variant, position, moves);

	return outcome.state != PDN_GOING_ON ? outcome : pdn_counts_draw(&tracker->counts, variant);
}

struct pdn_outcome pdn_tracker_outcome(const struct pdn_draw_tracker *tracker,
				       const struct pdn_position *position, struct pdn_moves *moves)
{
	const struct pdn_outcome outcome = pdn_position_outcome(tracker->variant, position, moves);

	return pdn_is_finished(outcome) ? outcome : pdn_tracker_claim(tracker, position, moves);
}

unsigned pdn_ending_pieces(const struct pdn_variant *variant)
{
	unsigned most = 0;

	for (size_t i = 0; i < variant->ending_count; i++) {
		const struct pdn_ending *const ending = &variant->ending[i];
		const unsigned both = (unsigned)ending->pieces[0].most + ending->pieces[1].most;
		const unsigned pieces = both < ending->total.most ? both : ending->total.most;

		most = pieces > most ? pieces : most;
	}
	return most;
}

bool pdn_may_have_claim(const struct pdn_variant *variant, uint32_t idle_plies,
			const struct pdn_position *end)
{
	uint32_t needed = variant->draw_quiet_plies != 0 ? variant->draw_quiet_plies : UINT32_MAX;

	/* A position comes back after four plies at the soonest. */
	if (variant->draw_repetition != 0 && 4U * (variant->draw_repetition - 1U) < needed)
		needed = 4U * (variant->draw_repetition - 1U);
	return pdn_has_claims(variant) || idle_plies >= needed ||
	       (variant->ending_count > 0 && may_have_ended(variant, end));
}
