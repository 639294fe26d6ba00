/*
 * Looks for a position, some of its pieces or an amount of material along a game's main line. A
 * file may mix variants, and a square's number means another point on each board, so the FEN is
 * read anew for each game. A position after an ambiguous capture never matches.
 */
#include "query/position_query.h"

#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/ending.h"

/* The wanted position on one game's board, as it is and with the colours changed. */
struct target {
	const struct pdn_position_query *query;
	const struct pdn_variant *form;
	struct pdn_position position[2];
	size_t count;
	bool any_turn;
};

bool pdn_check_query_fen(const struct pdn_catalogue *catalogue, const struct pdn_variant *variant,
			 struct pdn_text fen, struct pdn_error *error)
{
	struct pdn_fen scanned;

	if (variant != NULL)
		return pdn_fen_scan(variant, fen, &scanned, error);

	/* The variant that reads furthest is the one that was meant. */
	struct pdn_error furthest = {0};

	for (size_t i = 0; i < catalogue->count; i++) {
		struct pdn_error attempt = {0};

		if (pdn_fen_scan(pdn_catalogue_at(catalogue, i), fen, &scanned, &attempt))
			return true;
		if (i == 0 || attempt.where > furthest.where)
			furthest = attempt;
	}
	return pdn_fail_with(error, &furthest);
}

void pdn_try_query_fen(struct pdn_fen_fit *fit, const struct pdn_replay *replay)
{
	if (fit->fits || fit->fen.length == 0 || !replay->done || replay->form == NULL)
		return;

	struct pdn_error error = {0};

	fit->fits = pdn_check_query_fen(NULL, replay->form, fit->fen, &error);
	if (!pdn_failed(&fit->error))
		fit->error = error;
}

static bool prepare_target(struct target *target)
{
	const struct pdn_position_query *const query = target->query;
	struct pdn_error error;
	struct pdn_fen fen;

	target->count = 1 + (size_t)query->either_colour;
	if (query->kind == PDN_SEEK_MATERIAL)
		return true;
	error.message[0] = '\0'; /* cheaper than zeroing it all for each game */
	if (!pdn_fen_scan(target->form, query->fen, &fen, &error))
		return false;
	target->position[0] = fen.position;
	target->any_turn = fen.turn_unknown;
	if (query->either_colour &&
	    !pdn_reverse_colours(target->form, &fen.position, &target->position[1]))
		target->count = 1;
	return true;
}

static bool shows_pieces(const struct pdn_position *position, const struct pdn_position *part)
{
	const struct pdn_bits points = pdn_occupied(part);

	return pdn_bits_within(part->side[0], position->side[0]) &&
	       pdn_bits_within(part->side[1], position->side[1]) &&
	       pdn_bits_equal(pdn_bits_and(position->kings, points), part->kings) &&
	       pdn_bits_equal(pdn_bits_and(position->special, points), part->special);
}

static bool has_material(const struct target *target, const struct pdn_position *position,
			 size_t swap)
{
	const struct pdn_material material = pdn_material_of(target->form, position);

	for (size_t side = 0; side < 2; side++)
		if (material.kings[side] != target->query->kings[side ^ swap] ||
		    material.pieces[side] - material.kings[side] != target->query->men[side ^ swap])
			return false;
	return true;
}

/* This is not equality: a king's streak and a due removal count only if the FEN gives them. */
static bool has_fields(const struct pdn_position *position, const struct pdn_position *wanted)
{
	return memcmp(position->hand, wanted->hand, sizeof wanted->hand) == 0 &&
	       position->removal_due >= wanted->removal_due &&
	       (!pdn_has_streak(wanted) ||
		(memcmp(position->streak, wanted->streak, sizeof wanted->streak) == 0 &&
		 memcmp(position->streak_point, wanted->streak_point,
			sizeof wanted->streak_point) == 0));
}

static bool matches(const struct target *target, const struct pdn_position *position,
		    bool turn_unknown)
{
	const enum pdn_position_query_kind kind = target->query->kind;

	for (size_t i = 0; i < target->count; i++) {
		const struct pdn_position *const wanted = &target->position[i];

		if (kind == PDN_SEEK_MATERIAL ? !has_material(target, position, i)
					      : !shows_pieces(position, wanted))
			continue;
		if (kind != PDN_SEEK_POSITION ||
		    (pdn_bits_equal(pdn_occupied(position), pdn_occupied(wanted)) &&
		     has_fields(position, wanted) &&
		     (target->any_turn || turn_unknown || position->turn == wanted->turn)))
			return true;
	}
	return false;
}

bool pdn_seek(const struct pdn_position_query *query, const struct pdn_replay *replay,
	      struct pdn_walk *walk, uint32_t *ply)
{
	struct target target = {.query = query, .form = replay->form};

	if (!replay->started || !prepare_target(&target))
		return false;
	pdn_walk_start(walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);

	uint32_t played = 0;
	bool found = matches(&target, &replay->start, replay->turn_unknown && !replay->has_setup);

	while (!found && pdn_walk_next(walk)) {
		if (!pdn_was_played(walk->step))
			continue;
		played += walk->kind == PDN_NODE_MOVE;
		found = !walk->step->leaves_doubt &&
			matches(&target, &pdn_walk_level(walk)->position, false);
	}
	if (found)
		*ply = played;
	return found;
}

bool pdn_opens_with(const struct pdn_replay *replay, const struct pdn_written *opening,
		    size_t count, struct pdn_moves *moves)
{
	struct pdn_walk walk;
	struct pdn_path path;

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	for (size_t i = 0; i < count; i++) {
		size_t found = 0;

		if (opening[i].count == 0)
			path = pdn_pass_path();
		else if (!pdn_path_read(replay->form, &opening[i], &path))
			return false;
		if (!pdn_walk_next_ply(&walk))
			return false;
		pdn_match_moves(replay->form, &pdn_walk_level(&walk)->before, &path, moves);
		while (found < moves->count &&
		       !pdn_move_equal(&moves->move[found], &walk.step->move))
			found++;
		if (found == moves->count)
			return false;
	}
	return true;
}
