#include "analysis/merge_copies.h"

#include "analysis/merge.h"
#include "io/ordinal.h"
#include "read/pdn/read.h"
#include "replay/identify.h"
#include "replay/passing.h"
#include "replay/players.h"
#include "write/write.h"

/* The work on one game. */
struct merge_state {
	const struct pdn_merging *merging;
	struct pdn_referee *referee;
	struct pdn_builder builder;
	struct pdn_merger merger;
	struct pdn_arena arena;	  /* lasts until the next game */
	struct pdn_arena scratch; /* until the next copy */
	struct pdn_copy_record kept;
	struct pdn_text text;		/* of the record that is kept */
	struct pdn_replay *base;	/* that record, read when a copy first differs from it */
	struct pdn_buffer contributors; /* the records of the copies that add to it */
	uint64_t size;			/* of all those records */
	bool failed;
};

/* With the padding that the reader needs. Empty on failure. */
static struct pdn_text fetch(struct merge_state *state, const struct pdn_copy_record *record,
			     struct pdn_arena *arena)
{
	char *const text = pdn_arena_alloc(arena, record->length + PDN_READ_PADDING);

	if (text == NULL ||
	    !pdn_text_store_fetch(state->merging->store, record->offset, record->length, text)) {
		state->failed = true;
		return pdn_text_of("");
	}
	memset(text + record->length, 0, PDN_READ_PADDING);
	return (struct pdn_text){text, record->length};
}

/* A stored game has been written, and so names its variant. */
static struct pdn_replay *play(struct merge_state *state, struct pdn_game *game)
{
	struct pdn_replay *const replay = game != NULL && game->next == NULL && !game->partial
						  ? pdn_identify(state->referee, game)
						  : NULL;

	if (replay == NULL)
		return NULL;
	pdn_replay(state->referee, replay);
	return replay->done ? replay : NULL;
}

/* Null unless the padded text is one whole game. */
static struct pdn_replay *read_game(struct merge_state *state, struct pdn_text text,
				    struct pdn_arena *arena)
{
	struct pdn_parse parse = {.text = text};

	state->builder.arena = arena;
	state->builder.pass_judge = pdn_pass_judge_of(state->referee);
	pdn_referee_use(state->referee, arena);
	pdn_read(&parse, &state->builder);
	return play(state, parse.games);
}

static struct pdn_copy copy_of(const struct pdn_replay *replay)
{
	return (struct pdn_copy){
		replay->game,
		{pdn_player_tag(replay, PDN_WHITE), pdn_player_tag(replay, PDN_BLACK)}};
}

static bool start_merging(struct merge_state *state)
{
	if (state->base == NULL &&
	    (state->base = read_game(state, state->text, &state->arena)) != NULL) {
		const struct pdn_copy base = copy_of(state->base);

		pdn_merger_start(&state->merger, &base, state->merging->likeness, &state->arena);
	}
	return state->base != NULL;
}

static enum pdn_gain merge_text(struct merge_state *state, struct pdn_text text)
{
	if (pdn_text_equal(text, state->text))
		return PDN_GAINED_NOTHING;
	if (state->size + text.length > PDN_GAME_BYTES_MAX || !start_merging(state))
		return PDN_OTHER_LINE;

	const struct pdn_replay *const replay = read_game(state, text, &state->scratch);

	if (replay == NULL)
		return PDN_OTHER_LINE;

	const struct pdn_copy copy = copy_of(replay);

	return pdn_merger_add(&state->merger, &copy);
}

static void take_copy(struct merge_state *state, const struct pdn_copy_record *record)
{
	const struct pdn_text text = fetch(state, record, &state->scratch);
	const enum pdn_gain gain = state->failed ? PDN_OTHER_LINE : merge_text(state, text);

	if (gain == PDN_GAINED_NOTHING)
		state->merging->drop(state->merging->context, record, &state->kept);
	if (gain == PDN_GAINED) {
		pdn_put(&state->contributors, record, sizeof *record);
		state->size += text.length;
	}
	state->failed |= state->scratch.failed || state->contributors.failed;
	pdn_arena_reset(&state->scratch);
}

/* The merged game as whoever reads the output will find it, if that is still the same game. */
static struct pdn_replay *read_back(struct merge_state *state, struct pdn_buffer *text)
{
	const struct pdn_write_options write_options = {.catalogue = state->merging->catalogue,
							.format = PDN_TO_PDN};

	state->builder.arena = &state->arena;
	pdn_referee_use(state->referee, &state->arena);

	struct pdn_replay *merged = play(state, pdn_merger_finish(&state->merger, &state->builder));

	if (merged == NULL)
		return NULL;
	pdn_put_game(text, merged, &write_options, state->referee);
	pdn_put_repeated(text, '\0', PDN_READ_PADDING);
	if (text->failed)
		return NULL;
	merged = read_game(state, (struct pdn_text){text->data, text->length - PDN_READ_PADDING},
			   &state->arena);
	if (merged == NULL || pdn_status_of(merged) != state->kept.status)
		return NULL;

	const struct pdn_fingerprint fingerprints[] = {pdn_fingerprint_of(merged),
						       pdn_fingerprint_of(state->base)};

	return memcmp(&fingerprints[0], &fingerprints[1], sizeof fingerprints[0]) == 0 ? merged
										       : NULL;
}

static void finish_game(struct merge_state *state)
{
	const struct pdn_merging *const merging = state->merging;
	const struct pdn_copy_record *const contributors = (const void *)state->contributors.data;
	const size_t count = state->contributors.length / sizeof *contributors;
	struct pdn_buffer text = {0};
	struct pdn_replay *const merged =
		count > 0 && !state->failed ? read_back(state, &text) : NULL;

	if (merged != NULL) {
		merging->replace(merging->context, &state->kept, merged, state->referee);
		for (size_t i = 0; i < count; i++)
			merging->drop(merging->context, &contributors[i], &state->kept);
	}
	state->failed |= state->arena.failed || text.failed;
	pdn_buffer_free(&text);
	pdn_arena_reset(&state->arena);
	state->contributors.length = 0;
	state->base = NULL;
}

bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging)
{
	struct merge_state state = {.merging = merging,
				    .referee =
					    pdn_referee_new(merging->catalogue, merging->variant)};
	uint64_t game = UINT64_MAX;
	struct pdn_text key;
	struct pdn_text value;

	state.failed = state.referee == NULL;
	while (!state.failed && pdn_sorter_next(copies, &key, &value)) {
		const struct pdn_copy_record record = pdn_copy_record_in(value);
		const uint64_t next = pdn_take_ordinal(&key);

		if (next == game) {
			take_copy(&state, &record);
			continue;
		}
		finish_game(&state);
		game = next;
		state.kept = record;
		state.size = record.length;
		state.text = fetch(&state, &record, &state.arena);
	}
	finish_game(&state);
	pdn_referee_free(state.referee);
	pdn_builder_free(&state.builder);
	pdn_merger_free(&state.merger);
	pdn_arena_free(&state.arena);
	pdn_arena_free(&state.scratch);
	pdn_buffer_free(&state.contributors);
	return !state.failed;
}
