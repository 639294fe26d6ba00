#include "pipeline/ludii.h"

#include "replay/driver.h"
#include "replay/node_path.h"
#include "rules/lines.h"
#include "rules/play.h"

void pdn_drop_late_passes(struct pdn_referee *referee, const struct pdn_replay *replay)
{
	struct pdn_game *const game = replay->game;
	uint32_t tail = game->node_count;
	bool passes = false;

	for (; tail > 0 && (game->nodes[tail - 1].kind == PDN_NODE_COMMENT ||
			    pdn_node_is_pass(&game->nodes[tail - 1]));
	     tail--)
		passes |= pdn_node_is_pass(&game->nodes[tail - 1]);
	if (!passes || replay->variant == NULL)
		return;

	struct pdn_replay probe = *replay;

	pdn_replay(referee, &probe);
	if (!probe.failed || probe.stop < tail || !pdn_is_finished(probe.outcome))
		return;

	uint32_t count = probe.stop;

	for (uint32_t i = count; i < game->node_count; i++)
		if (!pdn_node_is_pass(&game->nodes[i]))
			game->nodes[count++] = game->nodes[i];
	game->node_count = count;
}

/* The move would be legal without its removal, so no man can be removed. */
static bool takes_from_mill(struct pdn_referee *referee, const struct pdn_replay *replay,
			    struct pdn_path path)
{
	struct pdn_moves *const moves = pdn_referee_moves(referee);

	if (!pdn_diagnostics_have(&replay->diagnostics, PDN_PROTECTED_BY_MILL))
		return false;
	path.count--;
	path.captures = 0;
	pdn_match_moves(replay->form, &replay->end, &path, moves);
	return moves->count > 0;
}

static bool flies_into_mill(const struct pdn_replay *replay, const struct pdn_path *path)
{
	return pdn_diagnostics_have(&replay->diagnostics, PDN_MUST_REMOVE) && path->count == 2 &&
	       pdn_board_link_to(&replay->form->board, path->point[0], path->point[1]) == NULL;
}

/* Null if no difference is known to explain it. */
static const char *other_rule(struct pdn_referee *referee, const struct pdn_replay *replay,
			      const struct pdn_node *node)
{
	struct pdn_path path;

	if (pdn_is_finished(replay->outcome))
		return "the game may go on from here";
	if (!pdn_read_path(replay->form, node, &path))
		return NULL;
	if (takes_from_mill(referee, replay, path))
		return "a man is taken from a mill when all are in mills";
	return flies_into_mill(replay, &path) ? "a mill that is closed by flying takes nothing"
					      : NULL;
}

void pdn_note_ludii_rule(struct pdn_referee *referee, struct pdn_replay *replay)
{
	if (!replay->started || !replay->failed ||
	    pdn_diagnostics_have(&replay->diagnostics, PDN_SYNTAX))
		return;

	const struct pdn_node *const node = &replay->game->nodes[replay->stop];
	const char *const rule = other_rule(referee, replay, node);

	if (rule != NULL)
		pdn_diagnose(&replay->diagnostics, pdn_referee_arena(referee), PDN_NOTE,
			     PDN_OTHER_VARIANT, node->place,
			     "Ludii's rules differ from those of %s: in Ludii %s",
			     replay->form->name, rule);
}
