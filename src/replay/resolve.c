#include "replay/resolve.h"

#include "record/result.h"
#include "replay/illegal.h"
#include "replay/match.h"
#include "replay/node_path.h"
#include "replay/readings.h"
#include "replay/report.h"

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

static bool settle(const struct pdn_replay_run *run, uint32_t index)
{
	if (index >= run->line->guided_until && !pdn_choose_reading(run, index)) {
		pdn_report_move(run, PDN_ERROR, PDN_LIMIT, &run->game->nodes[index],
				"ambiguous captures leave more readings than the limit of %d",
				PDN_READINGS_MAX);
		return false;
	}
	if (!run->trial) {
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
		    (!pdn_match_digits(run, &run->line->position, node) &&
		     !match_joined(run, index) && !match_before_removal(run, index))) {
			if (!run->trial)
				pdn_report_illegal(run, index);
			return false;
		}
		plain = false;
	}
	if (moves->count == 1)
		step->move = moves->move[0];
	else if (!settle(run, index))
		return false;
	check_sign(run, node, &step->move);
	step->state = PDN_PLAYED;
	step->may_need_route = (!plain || moves->count > 1 || step->move.from == step->move.to) &&
			       pdn_bits_count(step->move.taken) > 1;
	run->replay->needs_positions |= step->may_need_route;
	return true;
}
