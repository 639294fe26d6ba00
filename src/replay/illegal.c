#include "replay/illegal.h"

#include "replay/node_path.h"
#include "replay/passing.h"
#include "replay/report.h"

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

/*
 * For a pass in a variant that has none. One from XML or JSON may be prose once it is written as
 * PDN, and then the error must be one that is marked.
 */
static enum pdn_code code_for_pass(const struct pdn_replay_run *run)
{
	return pdn_keeps_passes(run->replay, run->referee->catalogue) ? PDN_NOT_A_MOVE : PDN_SYNTAX;
}

void pdn_report_illegal(const struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	const struct pdn_variant *const form = run->form;
	struct pdn_moves *const moves = &run->referee->moves;
	struct pdn_path path;

	if (pdn_in_main_line(run) && !is_chess_move(node))
		mention_chess(run, index);
	if (pdn_node_is_pass(node) && !form->has_passes) {
		pdn_report_move(run, PDN_ERROR, code_for_pass(run), node, "%s has no passes",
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
