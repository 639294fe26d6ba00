/*
 * Writes what an analysis has found into games. A game is copied ply by ply, and gains only what
 * its record lacks: an evaluation after the move's own remarks, the mark of a blunder, and the
 * better line after the move's own variations. The record's own evaluations stay, so a blunder that
 * they do not show is left unmarked: the game must not contradict itself.
 */
#include "search/analysis.h"

#include "base/utf8.h"
#include "replay/draft.h"
#include "replay/players.h"

struct annotation {
	const struct pdn_analyst *analyst;
	struct pdn_draft draft;
	uint32_t copied;	/* of the old game's nodes */
	struct pdn_eval latest; /* that the new game has or would have */
	bool disagrees;
};

static void copy_up_to(struct annotation *annotation, uint32_t end)
{
	if (end <= annotation->copied)
		return;
	pdn_draft_copy(&annotation->draft, annotation->copied, end);
	annotation->copied = end;
}

/* Returns the position at the end of the finding's line. */
static struct pdn_position add_line(struct pdn_draft *draft, const struct pdn_variant *form,
				    struct pdn_position position, const struct pdn_finding *finding)
{
	for (size_t i = 0; i < finding->line.count; i++) {
		pdn_draft_add_move(draft, &position, &finding->line.at[i]);
		pdn_play(form, &position, &finding->line.at[i]);
	}
	return position;
}

/* A game's usual start is not worth a comment, unless the loss of a blunder is counted from it. */
static bool needs_eval(const struct pdn_analyst *analyst, const struct pdn_finding *finding)
{
	if (finding + 1 < analyst->findings + analyst->count && finding[1].is_blunder)
		return true;
	return finding->opinion.kind != PDN_UNKNOWN && finding->ply >= analyst->first &&
	       (finding > analyst->findings ||
		pdn_game_tag(analyst->replay->game, PDN_TAG_FEN) != NULL);
}

/* Makes latest the finding's evaluation, unless the remarks from the node on have their own. */
static bool keeps_eval(struct annotation *annotation, const struct pdn_finding *finding,
		       uint32_t node)
{
	const struct pdn_eval own = pdn_eval_from(annotation->analyst->replay, node);
	const struct pdn_eval found = pdn_eval_at(finding);

	annotation->latest = own.kind != PDN_UNKNOWN ? own : found;
	annotation->disagrees |=
		found.kind != PDN_UNKNOWN && annotation->latest.thousandths != found.thousandths;
	return own.kind != PDN_UNKNOWN;
}

/* The remarks on the finding's position begin at the node. */
static void add_eval(struct annotation *annotation, const struct pdn_finding *finding,
		     uint32_t node)
{
	const struct pdn_game *const game = annotation->analyst->replay->game;
	struct pdn_buffer text = {0};

	if (!needs_eval(annotation->analyst, finding))
		return;
	while (node < game->node_count && pdn_kind_is_annotation(game->nodes[node].kind))
		node++;
	copy_up_to(annotation, node);
	pdn_put_eval(&text, annotation->latest);
	pdn_draft_add(&annotation->draft, PDN_NODE_COMMENT,
		      pdn_arena_keep(annotation->draft.arena, &text));
}

/* A move has room for one mark, so one that has its own gets the glyph. */
static void add_mark(struct annotation *annotation, const struct pdn_plies *plies)
{
	if (pdn_ply_is_marked_blunder(plies))
		return;
	copy_up_to(annotation, plies->walk.next);
	if (plies->walk.mark.length == 0)
		pdn_draft_add(&annotation->draft, PDN_NODE_MARK, pdn_text_of(PDN_BLUNDER_MARK));
	else
		pdn_draft_add(&annotation->draft, PDN_NODE_NAG, pdn_text_of(PDN_BLUNDER_GLYPH));
}

/* Whether a variation of the ply begins with the move, or explains the ply's own mark. */
static bool has_variation(const struct pdn_plies *plies, const struct pdn_move *move)
{
	const struct pdn_replay *const replay = plies->replay;
	const struct pdn_game *const game = replay->game;
	const uint32_t end = pdn_ply_end_node(plies);
	const bool is_marked = pdn_ply_is_marked_blunder(plies);

	for (uint32_t i = plies->walk.next; i < end; i = pdn_node_after(game, i)) {
		if (game->nodes[i].kind != PDN_NODE_BEGIN || replay->steps[i].continues)
			continue;

		if (is_marked)
			return true;

		uint32_t first = pdn_next_play(game, i + 1);

		while (replay->steps[first].state == PDN_SKIPPED)
			first = pdn_next_play(game, first + 1);
		if (game->nodes[first].kind == PDN_NODE_MOVE &&
		    pdn_was_played(&replay->steps[first]) &&
		    pdn_move_equal(&replay->steps[first].move, move))
			return true;
	}
	return false;
}

static void annotate_ply(struct annotation *annotation, const struct pdn_finding *finding,
			 const struct pdn_plies *plies)
{
	const struct pdn_eval before = annotation->latest;
	const bool has_eval = keeps_eval(annotation, finding, plies->walk.next);
	const bool is_blunder = finding->is_blunder &&
				pdn_eval_fall(before, annotation->latest,
					      pdn_ply_step(plies)->side) >= 10 * PDN_MATERIAL;

	if (is_blunder)
		add_mark(annotation, plies);
	if (!has_eval)
		add_eval(annotation, finding, plies->walk.next);
	if (!is_blunder || has_variation(plies, finding->line.at))
		return;
	copy_up_to(annotation, pdn_ply_end_node(plies));
	pdn_draft_add(&annotation->draft, PDN_NODE_BEGIN, pdn_text_of(""));
	add_line(&annotation->draft, plies->replay->form, finding->moment.before->position,
		 finding);
	pdn_draft_add(&annotation->draft, PDN_NODE_END, pdn_text_of(""));
}

/* The node after the last of the set-ups that follow the ply. */
static uint32_t after_set_ups(const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	uint32_t after = plies->walk.next;

	for (uint32_t i = pdn_ply_end_node(plies);
	     replay->game->nodes[i].kind == PDN_NODE_SETUP || replay->steps[i].state == PDN_SKIPPED;
	     i = pdn_next_play(replay->game, i + 1))
		if (replay->game->nodes[i].kind == PDN_NODE_SETUP)
			after = i + 1;
	return after;
}

struct pdn_replay *pdn_annotate(const struct pdn_analyst *analyst, struct pdn_referee *referee,
				bool *disagrees)
{
	struct annotation annotation = {.analyst = analyst,
					.draft = pdn_draft_of(analyst->replay, referee)};
	struct pdn_plies plies;

	pdn_plies_start(&plies, analyst->replay, PDN_EVERY_PLY, false, NULL);
	for (const struct pdn_finding *finding = analyst->findings;
	     finding < analyst->findings + analyst->count; finding++) {
		if (finding->ply > plies.ply)
			pdn_plies_next(&plies);
		if (!finding->is_set_up)
			annotate_ply(&annotation, finding, &plies);
		else if (!keeps_eval(&annotation, finding, after_set_ups(&plies)))
			add_eval(&annotation, finding, after_set_ups(&plies));
	}
	copy_up_to(&annotation, analyst->replay->game->node_count);
	*disagrees = annotation.disagrees;
	return pdn_draft_finish(&annotation.draft);
}

static void tell_source(struct pdn_draft *draft, const struct pdn_replay *source, const char *file,
			uint32_t ply)
{
	static const char *const kept[] = {"Event", "Site", "Date", "Round", "White", "Black"};
	struct pdn_text value;

	for (size_t i = 0; i < PDN_COUNT(kept); i++) {
		const struct pdn_tag_query query = pdn_query_of(pdn_text_of(kept[i]));

		if (pdn_look_up(source, &query, &value))
			pdn_draft_set_tag(draft, kept[i], value);
	}
	if (strcmp(file, "-") != 0) {
		struct pdn_buffer name = {0};

		pdn_put_printable(&name, pdn_text_of(file), "");
		pdn_draft_set_tag(draft, "SourceFile", pdn_arena_keep(draft->arena, &name));
	}
	pdn_draft_set_number(draft, "SourceGame", source->number);
	pdn_draft_set_number(draft, "SourcePly", ply);
}

struct pdn_replay *pdn_make_puzzle(const struct pdn_analyst *analyst,
				   const struct pdn_finding *finding, const char *file,
				   struct pdn_referee *referee)
{
	const struct pdn_variant *const form = analyst->replay->form;
	struct pdn_draft draft = pdn_draft_new(form, referee);
	const struct pdn_position end = add_line(&draft, form, finding->moment.position, finding);

	tell_source(&draft, analyst->replay, file, finding->ply);
	pdn_draft_set_result(&draft, pdn_position_outcome(form, &end, pdn_referee_moves(referee)));
	pdn_draft_set_fen(&draft, &finding->moment.position);
	return pdn_draft_finish(&draft);
}
