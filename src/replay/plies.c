/*
 * A walk along the main line that stops at the wanted plies, and feeds a draw tracker on the way.
 */
#include "replay/plies.h"

void pdn_plies_start(struct pdn_plies *plies, const struct pdn_replay *replay, int64_t wanted,
		     bool tracks_draws, struct pdn_moves *moves)
{
	plies->replay = replay;
	plies->moves = moves;
	plies->wanted = wanted;
	plies->tracks_draws = false;
	plies->ended = false;
	plies->ply = 0;
	pdn_walk_start(&plies->walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	if (tracks_draws && replay->started && pdn_needs_tracking(replay))
		pdn_plies_track_draws(plies);
}

void pdn_plies_track_draws(struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;

	plies->tracks_draws = replay->started;
	if (replay->started)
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

uint32_t pdn_ply_end_node(const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	uint32_t end = pdn_next_play(replay->game, plies->walk.next);

	while (end < replay->stop && replay->steps[end].state == PDN_JOINED)
		end = pdn_next_play(replay->game, end + 1);
	return end;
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

struct pdn_command pdn_next_command(struct pdn_text *rest)
{
	struct pdn_command command = {.start = pdn_text_end(pdn_text_cut(rest, '['))};
	struct pdn_text inside = pdn_text_cut(rest, ']');

	/* A bracket of the prose may still be open. */
	while (pdn_text_has(inside, '['))
		command.start = pdn_text_end(pdn_text_cut(&inside, '['));
	command.name = pdn_text_word(&inside);
	command.value = pdn_text_trim(inside);
	return command;
}

/* Prose such as "[% of wins]" is none, and nor is what follows a bracket that is never closed. */
static bool is_whole_command(struct pdn_command command, struct pdn_text rest)
{
	return command.name.length > 1 && command.name.at[0] == '%' &&
	       pdn_is_letter(command.name.at[1]) && rest.at[-1] == ']';
}

void pdn_put_without_commands(struct pdn_buffer *out, struct pdn_text comment, const char *names)
{
	const char *kept = comment.at;

	for (struct pdn_text rest = comment; rest.length > 0;) {
		const struct pdn_command command = pdn_next_command(&rest);

		if (names != NULL ? pdn_text_choice(command.name, names) >= 0
				  : is_whole_command(command, rest)) {
			pdn_put_text(out, pdn_text_span(kept, command.start));
			kept = rest.at;
		}
	}
	pdn_put_text(out, pdn_text_span(kept, pdn_text_end(comment)));
}

struct pdn_text pdn_clock_in(struct pdn_text comment, unsigned side)
{
	while (comment.length > 0) {
		struct pdn_command command = pdn_next_command(&comment);

		if (pdn_text_is(command.name, "%clk"))
			return command.value;
		for (struct pdn_text word; pdn_text_is(command.name, "%clock") &&
					   (word = pdn_text_word(&command.value)).length > 0;)
			if (pdn_lower(word.at[0]) == "wb"[side])
				return pdn_text_after(word, 1);
	}
	return pdn_text_of("");
}

struct pdn_text pdn_ply_clock(const struct pdn_plies *plies, struct pdn_text comment)
{
	return plies->ply > 0 ? pdn_clock_in(comment, plies->walk.step->side) : pdn_text_of("");
}
