/*
 * Reads and writes [%eval 0.50] and [%eval #-3] as lichess and lidraughts do. Those have no way to
 * tell a proved draw from an even estimate, so we add [%proof draw] to the former.
 */
#include "replay/eval.h"

#include "replay/draft.h"

#include <stdlib.h>

enum { ESTIMATE_MAX = PDN_EVAL_WON - 10, DECIMAL_MAX = 32 };

/* Others write "#0" whoever has won, so the game's end decides that. */
static struct pdn_eval read_win(struct pdn_text text, struct pdn_outcome outcome)
{
	const bool has_sign = text.length > 0 && pdn_is_among(text.at[0], "+-");
	bool for_black = pdn_text_starts(text, "-");
	uint64_t moves;

	text = pdn_text_after(text, has_sign);
	if (!pdn_text_number(pdn_text_cut(&text, ','), UINT32_MAX, &moves))
		return (struct pdn_eval){0};
	if (moves == 0 && !has_sign && outcome.state == PDN_WON)
		for_black = outcome.winner == PDN_BLACK;
	return (struct pdn_eval){PDN_PROVED, for_black ? -PDN_EVAL_WON : PDN_EVAL_WON,
				 (uint32_t)moves};
}

/* After a decimal point, a comma leads to the depth of a search. Otherwise it is that point. */
static struct pdn_eval read_estimate(struct pdn_text text)
{
	char bytes[DECIMAL_MAX];
	struct pdn_buffer decimal = pdn_buffer_fixed(bytes, sizeof bytes);
	const struct pdn_text first = pdn_text_cut(&text, ',');
	double men;

	pdn_put_text(&decimal, first);
	if (!pdn_text_has(first, '.')) {
		pdn_put_char(&decimal, '.');
		pdn_put_text(&decimal, pdn_text_cut(&text, ','));
	}
	if (!pdn_text_decimal(pdn_buffer_text(&decimal), &men))
		return (struct pdn_eval){0};
	return (struct pdn_eval){PDN_ESTIMATED, pdn_round_within(1000 * men, ESTIMATE_MAX), 0};
}

struct pdn_eval pdn_eval_in(struct pdn_text comment, struct pdn_outcome outcome)
{
	struct pdn_eval eval = {0};

	while (comment.length > 0) {
		struct pdn_command command = pdn_next_command(&comment);
		const struct pdn_text word = pdn_text_word(&command.value);

		if (pdn_text_is(command.name, "%eval") && eval.kind == PDN_UNKNOWN)
			eval = pdn_text_starts(word, "#")
				       ? read_win(pdn_text_after(word, 1), outcome)
				       : read_estimate(word);
		else if (pdn_text_is(command.name, "%proof") && pdn_text_is(word, "draw"))
			return (struct pdn_eval){.kind = PDN_PROVED};
	}
	return eval;
}

struct pdn_eval pdn_eval_from(const struct pdn_replay *replay, uint32_t index)
{
	const struct pdn_game *const game = replay->game;
	struct pdn_eval eval = {0};

	for (; index < game->node_count && eval.kind == PDN_UNKNOWN;
	     index = pdn_node_after(game, index)) {
		if (game->nodes[index].kind == PDN_NODE_COMMENT)
			eval = pdn_eval_in(pdn_node_text(&game->nodes[index]), replay->outcome);
		else if (pdn_kind_is_play(game->nodes[index].kind) &&
			 replay->steps[index].state != PDN_JOINED)
			break;
	}
	return eval;
}

struct pdn_eval pdn_ply_eval(const struct pdn_plies *plies)
{
	return pdn_eval_from(plies->replay, plies->walk.next);
}

struct pdn_eval pdn_ply_eval_before(const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	const struct pdn_node *const nodes = replay->game->nodes;
	uint32_t index = (uint32_t)(plies->walk.node - nodes);

	/* Back to just behind the main line's previous move or set-up. */
	for (uint32_t depth = 0; index > 0; index--) {
		const enum pdn_node_kind kind = nodes[index - 1].kind;

		depth += (kind == PDN_NODE_END) - (uint32_t)(kind == PDN_NODE_BEGIN);
		if (depth == 0 && pdn_kind_is_play(kind) &&
		    pdn_was_played(&replay->steps[index - 1]))
			break;
	}
	return pdn_eval_from(replay, index);
}

static bool marks_blunder(const struct pdn_node *node)
{
	return (node->kind == PDN_NODE_MARK &&
		pdn_text_is(pdn_node_text(node), PDN_BLUNDER_MARK)) ||
	       (node->kind == PDN_NODE_NAG && pdn_text_is(pdn_node_text(node), PDN_BLUNDER_GLYPH));
}

bool pdn_ply_is_marked_blunder(const struct pdn_plies *plies)
{
	const struct pdn_game *const game = plies->replay->game;
	const uint32_t end = pdn_ply_end_node(plies);

	if (plies->ply == 0)
		return false;
	for (uint32_t i = (uint32_t)(plies->walk.node - game->nodes); i < end;
	     i = pdn_node_after(game, i))
		if (marks_blunder(&game->nodes[i]))
			return true;
	return false;
}

static void add_without_eval(struct pdn_draft *draft, struct pdn_node comment)
{
	struct pdn_buffer rest = {0};

	pdn_put_without_commands(&rest, pdn_node_text(&comment), "%eval|%proof");

	const struct pdn_text kept = pdn_arena_keep(draft->arena, &rest);

	if (kept.length == comment.length)
		PDN_PUSH(&draft->nodes, comment);
	else if (pdn_text_trim(kept).length > 0)
		pdn_draft_add(draft, PDN_NODE_COMMENT, pdn_text_trim(kept));
}

struct pdn_replay *pdn_without_judgements(const struct pdn_replay *replay,
					  struct pdn_referee *referee)
{
	const struct pdn_game *const game = replay->game;
	struct pdn_draft draft = pdn_draft_of(replay, referee);

	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i)) {
		if (i < replay->stop && game->nodes[i].kind == PDN_NODE_COMMENT)
			add_without_eval(&draft, game->nodes[i]);
		else if (i >= replay->stop || !marks_blunder(&game->nodes[i]))
			pdn_draft_copy(&draft, i, pdn_node_after(game, i));
	}
	return pdn_draft_finish(&draft);
}

void pdn_put_proof(struct pdn_buffer *out, struct pdn_eval eval)
{
	if (eval.thousandths == 0)
		pdn_put_string(out, "draw");
	else
		pdn_putf(out, "#%s%u", eval.thousandths < 0 ? "-" : "", eval.moves);
}

void pdn_put_eval(struct pdn_buffer *out, struct pdn_eval eval)
{
	const int32_t hundredths = abs(eval.thousandths) / 10;

	pdn_put_string(out, "[%eval ");
	if (eval.kind == PDN_PROVED && hundredths != 0)
		pdn_put_proof(out, eval);
	else
		pdn_putf(out, "%s%d.%02d", eval.thousandths <= -10 ? "-" : "", hundredths / 100,
			 hundredths % 100);
	pdn_put_string(out, eval.kind == PDN_PROVED && hundredths == 0 ? "] [%proof draw]" : "]");
}
