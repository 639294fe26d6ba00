#include "replay/plies.h"

void pdn_plies_start(struct pdn_plies *plies, const struct pdn_replay *replay, int64_t wanted,
		     bool tracks_draws, struct pdn_moves *moves)
{
	plies->replay = replay;
	plies->moves = moves;
	plies->wanted = wanted;
	plies->tracks_draws = tracks_draws && replay->started && pdn_needs_tracking(replay);
	plies->ended = false;
	plies->in_one_word = replay->started && pdn_has_series(replay->form);
	plies->ply = 0;
	pdn_walk_start(&plies->walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	if (plies->tracks_draws)
		pdn_tracker_start(&plies->tracker, replay->form, &replay->start);
}

/* What came before a set-up or an open capture does not count towards a draw. */
static void track(struct pdn_plies *plies)
{
	const struct pdn_walk *const walk = &plies->walk;
	const struct pdn_walk_level *const level = pdn_walk_level(walk);

	if (walk->kind == PDN_NODE_SETUP || walk->step->leaves_doubt)
		pdn_tracker_start(&plies->tracker, plies->replay->form, &level->position);
	else
		pdn_tracker_move(&plies->tracker, &level->before, &walk->step->move,
				 &level->position);
}

static bool advance(struct pdn_plies *plies)
{
	while (pdn_walk_next(&plies->walk)) {
		if (!pdn_was_played(plies->walk.step))
			continue;
		if (plies->tracks_draws)
			track(plies);
		if (plies->walk.kind == PDN_NODE_MOVE) {
			plies->ply++;
			return true;
		}
	}
	return false;
}

bool pdn_plies_next(struct pdn_plies *plies)
{
	const int64_t target = plies->wanted == PDN_LAST_PLY ? plies->replay->plies : plies->wanted;

	if (plies->wanted == PDN_EVERY_PLY)
		return advance(plies);
	if (plies->ended || target > plies->replay->plies)
		return false;
	while (plies->ply < target)
		advance(plies);
	plies->ended = true;
	return true;
}

/* Whether the node is a move that was played beyond doubt, with another straight behind it. */
static inline bool is_plain(const struct pdn_node *node, const struct pdn_step *step)
{
	return node[0].kind == PDN_NODE_MOVE && node[1].kind == PDN_NODE_MOVE &&
	       step[0].state == PDN_PLAYED && step[1].state == PDN_PLAYED && !step->leaves_doubt;
}

static inline bool is_elsewhere(const struct pdn_move *move, struct pdn_bits points)
{
	return !pdn_bits_has(points, move->from) && !pdn_bits_has(points, move->to) &&
	       !pdn_bits_any(pdn_bits_and(points, move->taken));
}

static inline bool keeps_material(const struct pdn_move *move)
{
	return !pdn_bits_any(move->taken) && !(move->flags & PDN_MOVE_CROWNS);
}

/*
 * The same as skip, for a variant with series: its moves only shift, take and crown pieces within
 * one word, so the position stays in registers.
 */
__attribute__((always_inline)) static inline void skip_in_one_word(struct pdn_plies *plies,
								   const struct pdn_bits *points)
{
	struct pdn_walk *const walk = &plies->walk;
	const struct pdn_node *node = &plies->replay->game->nodes[walk->next];
	const struct pdn_step *step = &plies->replay->steps[walk->next];
	struct pdn_position *const position = &walk->levels[walk->depth].position;
	const uint32_t coming = plies->replay->plies - plies->ply;
	uint64_t own = position->side[position->turn].low;
	uint64_t other = position->side[position->turn ^ 1].low;
	uint64_t kings = position->kings.low;
	uint32_t left = coming;

	for (; left > 1 && is_plain(node, step); node++, step++, left--) {
		const uint64_t from = UINT64_C(1) << step->move.from;
		const uint64_t to = UINT64_C(1) << step->move.to;
		const uint64_t taken = step->move.taken.low;
		const bool crowns = step->move.flags & PDN_MOVE_CROWNS;
		const uint64_t moved = own ^ from ^ to;

		if (points != NULL ? (points->low & (from | to | taken)) != 0
				   : taken != 0 || crowns)
			break;
		kings = (kings & ~(from | taken)) | ((kings & from) != 0 || crowns ? to : 0);
		own = other & ~taken;
		other = moved;
	}
	position->turn ^= (coming - left) % 2;
	position->side[position->turn].low = own;
	position->side[position->turn ^ 1].low = other;
	position->kings.low = kings;
	walk->next += coming - left;
	plies->ply += coming - left;
}

/* Without points, it is the material that must stay. Stacked pieces may change in other ways. */
__attribute__((always_inline)) static inline void skip(struct pdn_plies *plies,
						       const struct pdn_bits *points)
{
	struct pdn_walk *const walk = &plies->walk;
	const struct pdn_variant *const form = plies->replay->form;
	const struct pdn_node *node = &plies->replay->game->nodes[walk->next];
	const struct pdn_step *step = &plies->replay->steps[walk->next];
	struct pdn_position *const position = &walk->levels[walk->depth].position;
	const uint32_t coming = plies->replay->plies - plies->ply;
	uint32_t left = coming;

	if (form->piece_kinds >= 1 << PDN_LOOSE_CROWN_PIECE)
		return;
	for (; left > 1 && is_plain(node, step) && step->move.from != PDN_NO_POINT &&
	       step->move.via == PDN_NO_POINT &&
	       (points != NULL ? is_elsewhere(&step->move, *points) : keeps_material(&step->move));
	     node++, step++, left--)
		pdn_play(form, position, &step->move);
	walk->next += coming - left;
	plies->ply += coming - left;
}

void pdn_plies_skip_elsewhere(struct pdn_plies *plies, struct pdn_bits points)
{
	if (plies->in_one_word)
		skip_in_one_word(plies, &points);
	else
		skip(plies, &points);
}

void pdn_plies_skip_same_material(struct pdn_plies *plies)
{
	if (plies->in_one_word)
		skip_in_one_word(plies, NULL);
	else
		skip(plies, NULL);
}

const struct pdn_position *pdn_ply_before(const struct pdn_plies *plies)
{
	const struct pdn_walk_level *const level = pdn_walk_level(&plies->walk);
	const struct pdn_position *const position = pdn_ply_position(plies);

	return plies->ply > 0 && position != NULL && pdn_position_equal(position, &level->position)
		       ? &level->before
		       : NULL;
}

struct pdn_outcome pdn_ply_outcome(const struct pdn_plies *plies)
{
	if (pdn_ply_is_end(plies))
		return plies->replay->outcome;
	return plies->tracks_draws && !pdn_ply_in_doubt(plies)
		       ? pdn_tracker_outcome(&plies->tracker, pdn_ply_position(plies), plies->moves)
		       : pdn_going_on();
}

void pdn_put_ply_move(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_variant *const form = plies->replay->form;
	struct pdn_path path;

	if (plies->ply == 0)
		return;
	pdn_walk_path(&plies->walk, false, plies->moves, &path);
	pdn_put_path(out, form, form->notation, &path);
}

void pdn_put_ply_comment(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_game *const game = plies->replay->game;
	const uint32_t end = pdn_next_play(game, plies->walk.next);
	const size_t start = out->length;

	for (uint32_t i = plies->walk.next; i < end; i = pdn_node_after(game, i)) {
		if (game->nodes[i].kind != PDN_NODE_COMMENT)
			continue;
		if (out->length > start)
			pdn_put_char(out, ' ');
		pdn_put_text(out, pdn_text_trim(pdn_node_text(&game->nodes[i])));
	}
}

struct pdn_text pdn_clock_in(struct pdn_text comment, unsigned side)
{
	while (comment.length > 0) {
		pdn_text_cut(&comment, '[');

		struct pdn_text command = pdn_text_cut(&comment, ']');
		const struct pdn_text name = pdn_text_word(&command);

		if (pdn_text_is(name, "%clk"))
			return pdn_text_trim(command);
		for (struct pdn_text word;
		     pdn_text_is(name, "%clock") && (word = pdn_text_word(&command)).length > 0;)
			if (pdn_lower(word.at[0]) == "wb"[side])
				return pdn_text_after(word, 1);
	}
	return pdn_text_of("");
}

struct pdn_text pdn_ply_clock(const struct pdn_plies *plies, struct pdn_text comment)
{
	return plies->ply > 0 ? pdn_clock_in(comment, plies->walk.step->side) : pdn_text_of("");
}
