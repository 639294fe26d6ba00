/*
 * Looks for a position, some of its pieces or an amount of material along a game's main line. A
 * file may mix variants, and a square's number means another point on each board, so the FEN is
 * read anew for each board. A position after an ambiguous capture never matches.
 */
#include "query/position_query.h"

#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/ending.h"

#include <errno.h>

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

void pdn_try_query_fen(struct pdn_fen_fit *fit, const struct pdn_variant *form)
{
	if (fit->fits || fit->fen.length == 0 || form == NULL)
		return;

	struct pdn_error error = {0};

	fit->fits = pdn_check_query_fen(NULL, form, fit->fen, &error);
	if (!pdn_failed(&fit->error))
		fit->error = error;
}

static bool shows_pieces(const struct pdn_position *position, const struct pdn_position *part)
{
	const struct pdn_bits points = pdn_occupied(part);

	return pdn_bits_within(part->side[0], position->side[0]) &&
	       pdn_bits_within(part->side[1], position->side[1]) &&
	       pdn_bits_equal(pdn_bits_and(position->kings, points), part->kings) &&
	       pdn_bits_equal(pdn_bits_and(position->special, points), part->special);
}

static bool has_material(const struct pdn_position_query *query, struct pdn_material material,
			 size_t swap)
{
	for (size_t side = 0; side < 2; side++)
		if (material.kings[side] != query->kings[side ^ swap] ||
		    material.pieces[side] - material.kings[side] != query->men[side ^ swap])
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

static bool matches(const struct pdn_position_query *query, const struct pdn_target *target,
		    const struct pdn_walk *walk, bool turn_unknown)
{
	const struct pdn_position *const position = &pdn_walk_level(walk)->position;

	if (query->kind == PDN_SEEK_MATERIAL) {
		const struct pdn_material material = pdn_material_of(walk->replay->form, position);

		return has_material(query, material, 0) ||
		       (query->goal.either_colour && has_material(query, material, 1));
	}
	for (size_t i = 0; i < target->count; i++) {
		const struct pdn_position *const wanted = &target->position[i];

		if (!shows_pieces(position, wanted))
			continue;
		if (query->kind == PDN_SEEK_PATTERN ||
		    (pdn_bits_equal(pdn_occupied(position), pdn_occupied(wanted)) &&
		     has_fields(position, wanted) &&
		     (target->any_turn || turn_unknown || position->turn == wanted->turn)))
			return true;
	}
	return false;
}

bool pdn_seek(const struct pdn_position_query *query, struct pdn_target *target,
	      const struct pdn_replay *replay, struct pdn_walk *walk, uint32_t *ply)
{
	if (!replay->started)
		return false;
	if (query->kind != PDN_SEEK_MATERIAL)
		pdn_aim(target, &query->goal, replay->variant, replay->form);
	pdn_walk_start(walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);

	uint32_t played = 0;
	bool found = matches(query, target, walk, replay->turn_unknown && !replay->has_setup);

	while (!found && pdn_walk_next(walk)) {
		if (!pdn_was_played(walk->step))
			continue;
		played += walk->kind == PDN_NODE_MOVE;
		found = !walk->step->leaves_doubt && matches(query, target, walk, false);
	}
	if (found)
		*ply = played;
	return found;
}

bool pdn_read_opening(struct pdn_opening_moves *opening, const char *text, struct pdn_arena *arena,
		      struct pdn_error *error)
{
	struct pdn_text rest = pdn_text_of(text);
	const size_t most_words = rest.length / 2 + 1;

	*opening = (struct pdn_opening_moves){
		pdn_arena_alloc(arena, most_words * sizeof *opening->at), 0};
	if (opening->at == NULL)
		return pdn_fail_errno(error, ENOMEM);
	for (struct pdn_text word; (word = pdn_text_word(&rest)).length > 0;) {
		const size_t digits = strspn(word.at, "0123456789");
		struct pdn_written written;

		if (word.at[digits] == '.')
			word = pdn_text_after(word, digits + strspn(word.at + digits, "."));
		if (word.length == 0)
			continue;

		const size_t length = pdn_scan_move(word, &written);

		if (length != word.length && !pdn_is_pass_word(word))
			return pdn_fail_at(error, text, word.at + length,
					   "expected a move such as 32-28");
		if (memchr(written.square, PDN_SQUARE_UNHEARD_OF, written.count) != NULL)
			return pdn_fail_at(error, text, word.at, "no board has such a square");
		opening->at[opening->count++] = written;
	}
	return opening->count > 0 ||
	       pdn_fail_at(error, text, text, "expected a move such as 32-28");
}

bool pdn_goes_on_with(struct pdn_walk *walk, const struct pdn_opening_moves *opening,
		      struct pdn_moves *moves)
{
	const struct pdn_variant *const form = walk->replay->form;
	struct pdn_path path;

	for (size_t i = 0; i < opening->count; i++) {
		size_t found = 0;

		if (!pdn_walk_next_ply(walk))
			return false;
		if (opening->at[i].count == 0)
			path = pdn_pass_path();
		else if (!pdn_path_read(form, &opening->at[i], &path))
			return false;
		pdn_match_moves(form, &pdn_walk_level(walk)->before, &path, moves);
		while (found < moves->count &&
		       !pdn_move_equal(&moves->move[found], &walk->step->move))
			found++;
		if (found == moves->count)
			return false;
	}
	return true;
}
