/*
 * An archive may have far more positions than memory holds, and the games that are looked up in it
 * seldom do. So a first pass notes the positions of the games, and one pass over the archive counts
 * only those. The threads look each position up, and the hits are counted in the order of the file.
 */
#include "reference/reference.h"

#include "write/caption.h"

#include <errno.h>
#include <inttypes.h>

/* A position that a game of the archive shares with the games, and what it did there. */
struct hit {
	struct pdn_known_position *position;
	const struct pdn_move *move; /* or null */
	uint32_t ply;
};

static enum pdn_flow go_on_if(struct pdn_reference *reference, bool had_memory)
{
	return had_memory || pdn_fail_errno(&reference->error, ENOMEM) ? PDN_GO_ON : PDN_STOP;
}

/* The games. */

static enum pdn_flow note_game(void *context, const struct pdn_entry *entry)
{
	struct pdn_reference *const reference = context;
	const struct pdn_replay *const replay = entry->replay;
	struct pdn_walk walk;

	if (!replay->started)
		return PDN_GO_ON;

	const uint64_t seed = pdn_known_seed(replay);
	/* The end is how a copy is recognised, so it is added even if it is in doubt. */
	bool added = pdn_await_copies(&reference->copies, replay) &&
		     pdn_known_add(&reference->known, pdn_known_key(seed, replay, &replay->end));

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	do
		added &= pdn_known_add(
			&reference->known,
			pdn_known_key(seed, replay, &pdn_walk_level(&walk)->position));
	while (pdn_walk_next_position(&walk));
	if (reference->index_keys.length <= PDX_KEYS_MAX * sizeof(uint64_t))
		pdx_put_keys(&reference->index_keys, replay);
	return go_on_if(reference, added && !reference->index_keys.failed);
}

static void ignore_notice(void *context, const char *file, const struct pdn_diagnostic *notice)
{
	(void)context;
	(void)file;
	(void)notice;
}

static enum pdn_flow end_games(void *context, const char *file, const struct pdn_error *error)
{
	(void)file;
	return go_on_if(context, !pdn_failed(error) || error->kind != PDN_NO_MEMORY);
}

/* The archive. */

/* The output is the hits. */
static void find_hits(void *context, const struct pdn_entry *entry,
		      const struct pdn_worker_context *worker)
{
	const struct pdn_known *const known = &((const struct pdn_reference *)context)->known;
	const struct pdn_replay *const replay = entry->replay;
	struct pdn_walk walk;
	uint32_t ply = 0;

	if (!replay->started)
		return;

	const uint64_t seed = pdn_known_seed(replay);
	struct pdn_known_position *found =
		pdn_known_find(known, pdn_known_key(seed, replay, &replay->start));

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	while (pdn_walk_next(&walk)) {
		if (!pdn_was_played(walk.step))
			continue;
		if (found != NULL)
			pdn_put(worker->out,
				&(struct hit){found,
					      walk.kind == PDN_NODE_MOVE ? &walk.step->move : NULL,
					      ply},
				sizeof(struct hit));
		ply += walk.kind == PDN_NODE_MOVE;
		found = walk.step->leaves_doubt
				? NULL
				: pdn_known_find(known,
						 pdn_known_key(seed, replay,
							       &pdn_walk_level(&walk)->position));
	}
	if (found != NULL)
		pdn_put(worker->out, &(struct hit){found, NULL, ply}, sizeof(struct hit));
}

/* As in "Heron – Otter, Spring Open, 1987, 2-0". */
static struct pdn_text cite(struct pdn_arena *arena, const struct pdn_entry *entry)
{
	struct pdn_buffer text = {0};

	pdn_put_citation(&text, entry->replay, entry->file);
	/* In a comment, a square bracket could start a command. */
	for (size_t i = 0; i < text.length; i++)
		if (text.data[i] == '[' || text.data[i] == ']')
			text.data[i] = text.data[i] == '[' ? '(' : ')';
	return pdn_arena_keep(arena, &text);
}

/* Adds the continuation if it is new. Null without memory. */
static struct pdn_continuation *continuation_for(struct pdn_continuations **list,
						 const struct pdn_move *move)
{
	const size_t count = *list != NULL ? (*list)->count : 0;

	for (size_t i = 0; i < count; i++) {
		struct pdn_continuation *const each = &(*list)->at[i];

		if (move != NULL ? each->has_move && pdn_move_equal(&each->move, move)
				 : !each->has_move)
			return each;
	}

	struct pdn_continuations *const longer =
		realloc(*list, sizeof *longer + (count + 1) * sizeof *longer->at);

	if (longer == NULL)
		return NULL;
	*list = longer;
	longer->count = count + 1;
	longer->at[count] = (struct pdn_continuation){.has_move = move != NULL};
	if (move != NULL)
		longer->at[count].move = *move;
	return &longer->at[count];
}

/* Returns its place in the list. The citation is made when it is first needed. */
static uint32_t count_continuation(struct pdn_reference *reference, struct hit hit,
				   const struct pdn_entry *entry, uint16_t year,
				   struct pdn_text *citation)
{
	struct pdn_continuations **const list =
		&reference->continuations[hit.position - reference->known.slots];
	struct pdn_continuation *const continuation = continuation_for(list, hit.move);

	reference->citations.failed |= continuation == NULL;
	if (continuation == NULL)
		return 0;
	pdn_count_scores(&continuation->scores, entry->replay);
	if (continuation->latest.at == NULL || year > continuation->latest_year) {
		if (citation->at == NULL)
			*citation = cite(&reference->citations, entry);
		continuation->latest = *citation;
		continuation->latest_year = year;
	}
	return (uint32_t)(continuation - (*list)->at);
}

static enum pdn_flow count_hits(void *context, const struct pdn_entry *entry)
{
	struct pdn_reference *const reference = context;
	const struct pdn_replay *const replay = entry->replay;
	const uint16_t year = reference->keeps_continuations ? pdn_game_year(replay->game) : 0;
	struct pdn_text citation = {0};
	struct hit hit;

	if (replay->game->damaged)
		pdn_fail(&reference->error, "%s:%" PRIu64 ": the file is damaged there",
			 entry->file, pdn_line_of(replay->game, replay->game->place));
	reference->games++;
	reference->hits.count = 0;
	for (size_t at = 0; at < entry->output.length; at += sizeof hit) {
		memcpy(&hit, entry->output.at + at, sizeof hit);

		const bool is_first = hit.position->latest_game != reference->games;
		struct pdn_known_hit kept = {(uint32_t)(hit.position - reference->known.slots),
					     hit.ply, 0};

		hit.position->latest_game = reference->games;
		hit.position->games += is_first;
		reference->knows_any = true;
		if (is_first && reference->keeps_continuations)
			kept.continuation =
				count_continuation(reference, hit, entry, year, &citation);
		PDN_PUSH(&reference->hits, kept);
	}
	return go_on_if(reference,
			!reference->citations.failed && !reference->hits.failed &&
				(reference->hits.count == 0 ||
				 pdn_offer_copy(&reference->copies, &reference->known, replay,
						reference->hits.at, reference->hits.count)));
}

static void note_trouble(void *context, const char *file, const struct pdn_diagnostic *notice)
{
	struct pdn_reference *const reference = context;

	if (notice->severity == PDN_ERROR)
		pdn_fail(&reference->error, "%s: %s", file, notice->message);
	else if (notice->code == PDN_INDEX)
		pdn_fail(&reference->note, "%s: %s", file, notice->message);
}

static enum pdn_flow end_archive(void *context, const char *file, const struct pdn_error *error)
{
	struct pdn_reference *const reference = context;

	if (pdn_failed(error))
		pdn_fail_as(&reference->error, error->kind, "%s: %s", file, error->message);
	return pdn_failed(&reference->error) ? PDN_STOP : PDN_GO_ON;
}

bool pdn_reference_read(struct pdn_reference *reference, const struct pdn_input_options *games,
			const struct pdn_input_options *archive)
{
	const struct pdn_callbacks noting = {.context = reference,
					     .deliver = note_game,
					     .notice = ignore_notice,
					     .end_file = end_games};
	const struct pdn_callbacks counting = {.context = reference,
					       .work = find_hits,
					       .deliver = count_hits,
					       .notice = note_trouble,
					       .end_file = end_archive};
	struct pdn_input_options input = *archive;

	go_on_if(reference, pdn_run_pipeline(games, &noting));
	if (reference->keeps_continuations) {
		reference->continuations = (struct pdn_continuations **)calloc(
			reference->known.slot_count + 1, sizeof(void *));
		go_on_if(reference, reference->continuations != NULL);
	}
	if (reference->index_keys.length <= PDX_KEYS_MAX * sizeof(uint64_t))
		input.keys = pdn_buffer_text(&reference->index_keys);
	if (!pdn_failed(&reference->error))
		go_on_if(reference, pdn_run_pipeline(&input, &counting));
	return !pdn_failed(&reference->error);
}

void pdn_reference_free(struct pdn_reference *reference)
{
	for (size_t i = 0; reference->continuations != NULL && i < reference->known.slot_count; i++)
		free(reference->continuations[i]);
	free((void *)reference->continuations);
	pdn_known_free(&reference->known);
	pdn_buffer_free(&reference->index_keys);
	pdn_known_copies_free(&reference->copies);
	PDN_VECTOR_FREE(&reference->hits);
	pdn_arena_free(&reference->citations);
}
