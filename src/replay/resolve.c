/*
 * The general way from a written move to a legal one, for all that the short cuts decline. A node
 * that matches no legal move is tried as a move number without its dot, as two squares without a
 * sign, as the first part of a move, and as a mill whose removal is missing. Only then is it an
 * error, with the rules' reason. A node that matches several moves goes to readings.c.
 */
#include "record/result.h"
#include "replay/node_path.h"
#include "replay/run.h"

static void report_takes(const struct pdn_replay_run *run, uint32_t index,
			 const struct pdn_move *move)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_buffer *const why = pdn_fresh_text(run);

	pdn_put_points(why, run->form, pdn_square_notation(node->from), move->taken, " ");
	pdn_report_move(run, PDN_ERROR, PDN_WRONG_TAKES, node,
			"the move takes %s, but is said to take '%.*s'",
			why->length > 0 ? pdn_buffer_string(why) : "nothing",
			PDN_SHOW(pdn_text_clip(pdn_node_text(node + 1), PDN_PATH_TEXT_MAX)));
}

/* A piece's move in the notation of chess, such as Nf3 or Qxd8+. */
static bool is_chess_move(const struct pdn_node *node)
{
	struct pdn_text word = pdn_node_text(node);

	if (node->kind != PDN_NODE_MOVE || node->count != 0 || !pdn_is_among(word.at[0], "KQRBN"))
		return false;
	while (pdn_is_among(pdn_text_end(word)[-1], "+#!?"))
		word.length--;
	return word.length >= 3 && word.length <= 6 &&
	       pdn_is_among(pdn_text_end(word)[-2], "abcdefgh") &&
	       pdn_is_among(pdn_text_end(word)[-1], "12345678");
}

/* The first moves of a game of chess may pass for morris, so the error need not show it. */
static void mention_chess(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_game *const game = run->game;

	while (index < game->node_count && !is_chess_move(&game->nodes[index]))
		index = pdn_node_after(game, index);
	if (index < game->node_count)
		pdn_report(run, PDN_NOTE, PDN_OTHER_VARIANT, game->nodes[index].place,
			   "'%.*s' looks like chess, which pdnkit does not know",
			   PDN_SHOW(pdn_text_clip(pdn_node_text(&game->nodes[index]), 20)));
}

/* Reports the error of a node that means no move in the line's position. Spoils the move list. */
static void report_illegal(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_variant *const form = run->form;
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_path path;

	if (pdn_in_main_line(run) && !is_chess_move(node))
		mention_chess(run, index);
	if (pdn_node_is_pass(node) && !form->has_passes) {
		pdn_report_move(run, PDN_ERROR, PDN_NOT_A_MOVE, node, "%s has no passes",
				form->name);
		return;
	}
	if ((node->count == 0 && !pdn_node_is_pass(node)) ||
	    (pdn_node_is_short(node) && !pdn_has_short_form(form))) {
		pdn_report_move(run, PDN_ERROR, PDN_NOT_A_MOVE, node, "this is not a move%s",
				is_chess_move(node) ? " here; it looks like chess" : "");
		return;
	}
	if (!pdn_read_path(form, node, &path)) {
		struct pdn_written written;
		char name[4] = "";

		pdn_node_squares(node, &written);
		if (written.square[path.count] != PDN_SQUARE_UNHEARD_OF)
			*pdn_spell_square(name, written.square[path.count]) = '\0';
		pdn_report_move(run, PDN_ERROR, PDN_NO_SUCH_SQUARE, node, "%s has no %s%s",
				form->name, name[0] != '\0' ? "square " : "such square", name);
		return;
	}
	pdn_match_moves(form, &run->line->position, &path, moves);
	if (moves->overflow) {
		struct pdn_error error = {0};

		pdn_fail_overflow(moves, &error);
		pdn_report_move(run, PDN_ERROR, PDN_LIMIT, node, "%s", error.message);
	} else if (moves->count > 0) {
		report_takes(run, index, &moves->move[0]);
	} else {
		struct pdn_buffer *const why = pdn_fresh_text(run);
		const enum pdn_code code =
			pdn_explain_move(form, &run->line->position, &path, why, moves);

		pdn_report_move(run, PDN_ERROR, code, node, "%s", pdn_buffer_string(why));
	}
}

/* Marks the nodes that make one move together with this one, if there are any. */
static bool match_joined(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const nodes = run->game->nodes;
	const struct pdn_moves *const moves = &run->referee->moves;
	const uint32_t last = pdn_match_joined(run, &run->line->position, index);

	if (last == index)
		return false;
	for (uint32_t i = index + 1; i <= last; i++)
		if (nodes[i].kind == PDN_NODE_MOVE)
			run->steps[i].state = PDN_JOINED;
	if (!(moves->move[0].flags & PDN_MOVE_REMOVES)) {
		pdn_report_move(run, PDN_WARNING, PDN_SPLIT_MOVE, &nodes[index],
				"each jump of this capture is written as a move of its own");
		run->line->numbers_off = true;
	}
	return true;
}

/* A line that has no result may stop on a mill, before the man to be removed has been chosen. */
static bool match_before_removal(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_game *const game = run->game;
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_path path;

	if (pdn_next_play(game, index + 1) < run->line->end ||
	    (pdn_in_main_line(run) && pdn_game_result(game) != PDN_NO_RESULT) ||
	    pdn_move_part(game, index, PDN_NODE_TAKES) != NULL ||
	    !pdn_read_path(run->form, &game->nodes[index], &path) || path.captures != 0 ||
	    path.count > 2)
		return false;

	const struct pdn_move half = pdn_plain_move(path.count == 2 ? path.point[0] : PDN_NO_POINT,
						    pdn_path_end(&path), PDN_MOVE_OWES_REMOVAL);

	pdn_legal_moves(run->form, &run->line->position, moves);
	for (const struct pdn_move *move = moves->move; move < moves->move + moves->count; move++) {
		if ((move->flags & PDN_MOVE_REMOVES) && !pdn_move_only_removes(move) &&
		    move->from == half.from && move->to == half.to) {
			pdn_moves_clear(moves);
			pdn_moves_add(moves, half);
			return true;
		}
	}
	return false;
}

/* Whether the node is the move number that is due, written without its dot. */
static bool is_bare_number(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_node *const next = pdn_move_from(run->game, index + 1);
	uint64_t number;

	return node->number == 0 && next == node + 1 && next->number == 0 &&
	       pdn_text_number(pdn_node_text(node), PDN_MOVE_NUMBER_MAX, &number) &&
	       number == run->line->turn / 2 + 1 && (run->line->turn % 2 == 0 || next->count > 1);
}

static void report_ambiguous(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_line *const line = run->line;
	const enum pdn_notation notation = pdn_square_notation(node->from);
	struct pdn_buffer *const why = pdn_fresh_text(run);
	struct pdn_path path;

	pdn_put_alternatives(why, run->form, &line->position, notation, &run->referee->moves);
	if (index > line->guessed_from) {
		pdn_put_string(why, ", and follows a capture that is itself left open");
	} else if (index == line->guessed_from) {
		pdn_put_string(why, ", and no later move shows which");
	} else {
		pdn_put_string(why, "; the moves that follow show that it was ");
		pdn_path_full(run->form, &line->position, &run->steps[index].move, &path);
		pdn_put_path(why, run->form, notation, &path);
	}
	pdn_report_move(run, PDN_WARNING, PDN_AMBIGUOUS_CAPTURE, node, "this may be %s",
			pdn_buffer_string(why));
}

static bool choose_among_captures(const struct pdn_replay_run *run, uint32_t index)
{
	if (index >= run->line->guided_until && !pdn_choose_reading(run, index)) {
		pdn_report_move(run, PDN_ERROR, PDN_LIMIT, &run->game->nodes[index],
				"ambiguous captures leave more readings than the limit of %d",
				PDN_READINGS_MAX);
		return false;
	}
	if (!run->is_attempt) {
		pdn_match_node(run, &run->line->position, index);
		report_ambiguous(run, index);
	}
	return true;
}

static void check_sign(const struct pdn_replay_run *run, const struct pdn_node *node,
		       const struct pdn_move *move)
{
	const bool takes = pdn_bits_any(move->taken);

	if (takes == ((node->flags & PDN_CAPTURE_SIGN) != 0) || (node->flags & PDN_NO_SIGN) ||
	    node->count < 2 || (takes && pdn_capture_sign(run->form) == '-'))
		return;
	pdn_report_move(run, PDN_WARNING, PDN_WRONG_SIGN, node, "%s",
			takes ? "a capture is written as a plain move"
			      : "a plain move is written as a capture");
}

bool pdn_resolve(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_step *const step = &run->steps[index];
	bool plain = node->count == 2 && !pdn_node_is_short(node) && !run->game->numbers_every_move;

	pdn_match_node(run, &run->line->position, index);
	if (moves->count == 0 || moves->overflow) {
		if (is_bare_number(run, index)) {
			step->state = PDN_SKIPPED;
			return true;
		}
		if (moves->overflow ||
		    (!pdn_match_digits(run->form, &run->line->position, pdn_node_text(node),
				       &run->referee->moves) &&
		     !match_joined(run, index) && !match_before_removal(run, index))) {
			if (!run->is_attempt)
				report_illegal(run, index);
			return false;
		}
		plain = false;
	}
	if (moves->count == 1)
		step->move = moves->move[0];
	else if (!choose_among_captures(run, index))
		return false;
	check_sign(run, node, &step->move);
	step->state = PDN_PLAYED;
	step->may_need_route = (!plain || moves->count > 1 || step->move.from == step->move.to) &&
			       pdn_bits_count(step->move.taken) > 1;
	run->replay->needs_positions |= step->may_need_route;
	return true;
}
