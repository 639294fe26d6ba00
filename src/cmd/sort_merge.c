#include "cmd/sort_merge.h"

#include "analysis/merge.h"
#include "query/sort_key.h"
#include "read/pdn/read.h"
#include "replay/players.h"
#include "write/write.h"

/* The work on one game. */
struct bench {
	const struct pdn_merging *merging;
	struct pdn_referee *referee;
	struct pdn_builder builder;
	struct pdn_merger merger;
	struct pdn_arena arena;	  /* lasts until the next game */
	struct pdn_arena scratch; /* until the next copy */
	struct pdn_copy_record kept;
	struct pdn_text text;	  /* of the record that is kept */
	struct pdn_replay *base;  /* that record, read when a copy first differs from it */
	struct pdn_buffer givers; /* the cards of the copies that add to it */
	uint64_t size;		  /* of all those records */
	bool failed;
};

/* With the padding that the reader needs. Empty on failure. */
static struct pdn_text fetch(struct bench *bench, const struct pdn_copy_record *record,
			     struct pdn_arena *arena)
{
	char *const text = pdn_arena_alloc(arena, record->length + PDN_READ_PADDING);

	if (text == NULL ||
	    !pdn_stash_fetch(bench->merging->stash, record->place, record->length, text)) {
		bench->failed = true;
		return pdn_text_of("");
	}
	memset(text + record->length, 0, PDN_READ_PADDING);
	return (struct pdn_text){text, record->length};
}

/* Under the variant that the record which is kept had among its neighbours. */
static struct pdn_replay *play(struct bench *bench, struct pdn_game *game)
{
	struct pdn_replay *const replay = game != NULL && game->next == NULL && !game->incomplete
						  ? pdn_identify(bench->referee, game)
						  : NULL;

	if (replay == NULL)
		return NULL;
	if (replay->origin == PDN_UNTAGGED) {
		replay->variant = bench->kept.variant;
		replay->origin = bench->kept.origin;
	}
	pdn_replay(bench->referee, replay);
	return replay->done ? replay : NULL;
}

/* Null unless the padded text is one whole game. */
static struct pdn_replay *read_game(struct bench *bench, struct pdn_text text,
				    struct pdn_arena *arena)
{
	struct pdn_parse parse = {.text = text};

	bench->builder.arena = arena;
	pdn_referee_use(bench->referee, arena);
	pdn_read(&parse, &bench->builder);
	return play(bench, parse.games);
}

static struct pdn_copy copy_of(const struct pdn_replay *replay)
{
	return (struct pdn_copy){
		replay->game,
		{pdn_player_tag(replay, PDN_WHITE), pdn_player_tag(replay, PDN_BLACK)}};
}

static bool start_merging(struct bench *bench)
{
	if (bench->base == NULL &&
	    (bench->base = read_game(bench, bench->text, &bench->arena)) != NULL) {
		const struct pdn_copy base = copy_of(bench->base);

		pdn_merger_start(&bench->merger, &base, &bench->arena);
	}
	return bench->base != NULL;
}

static enum pdn_gain merge_text(struct bench *bench, struct pdn_text text)
{
	if (pdn_text_equal(text, bench->text))
		return PDN_GAINED_NOTHING;
	if (bench->size + text.length > PDN_GAME_BYTES_MAX || !start_merging(bench))
		return PDN_OTHER_LINE;

	const struct pdn_replay *const replay = read_game(bench, text, &bench->scratch);

	if (replay == NULL)
		return PDN_OTHER_LINE;

	const struct pdn_copy copy = copy_of(replay);

	return pdn_merger_add(&bench->merger, &copy);
}

static void take_copy(struct bench *bench, const struct pdn_copy_record *record)
{
	const struct pdn_text text = fetch(bench, record, &bench->scratch);
	const enum pdn_gain gain = bench->failed ? PDN_OTHER_LINE : merge_text(bench, text);

	if (gain == PDN_GAINED_NOTHING)
		bench->merging->drop(bench->merging->context, record, &bench->kept);
	if (gain == PDN_GAINED) {
		pdn_put(&bench->givers, record, sizeof *record);
		bench->size += text.length;
	}
	bench->failed |= bench->scratch.failed || bench->givers.failed;
	pdn_arena_reset(&bench->scratch);
}

/* The merged game as whoever reads the output will find it, if that is still the same game. */
static struct pdn_replay *read_back(struct bench *bench, struct pdn_buffer *text)
{
	const struct pdn_write_options write_options = {bench->merging->catalogue,
							.format = PDN_TO_PDN};

	bench->builder.arena = &bench->arena;
	pdn_referee_use(bench->referee, &bench->arena);

	struct pdn_replay *merged = play(bench, pdn_merger_finish(&bench->merger, &bench->builder));

	if (merged == NULL)
		return NULL;
	pdn_put_game(text, merged, &write_options, bench->referee);
	pdn_put_repeated(text, '\0', PDN_READ_PADDING);
	if (text->failed)
		return NULL;
	merged = read_game(bench, (struct pdn_text){text->data, text->length - PDN_READ_PADDING},
			   &bench->arena);
	if (merged == NULL || pdn_is_valid(merged) != bench->kept.valid)
		return NULL;

	const struct pdn_fingerprint prints[] = {pdn_fingerprint_of(merged),
						 pdn_fingerprint_of(bench->base)};

	return memcmp(&prints[0], &prints[1], sizeof prints[0]) == 0 ? merged : NULL;
}

static void finish_game(struct bench *bench)
{
	const struct pdn_merging *const merging = bench->merging;
	const struct pdn_copy_record *const givers = (const void *)bench->givers.data;
	const size_t count = bench->givers.length / sizeof *givers;
	struct pdn_buffer text = {0};
	struct pdn_replay *const merged =
		count > 0 && !bench->failed ? read_back(bench, &text) : NULL;

	if (merged != NULL) {
		merging->replace(
			merging->context, &bench->kept, merged,
			&(struct pdn_worker_context){0, bench->referee, &bench->arena, NULL});
		for (size_t i = 0; i < count; i++)
			merging->drop(merging->context, &givers[i], &bench->kept);
	}
	bench->failed |= bench->arena.failed || text.failed;
	pdn_buffer_free(&text);
	pdn_arena_reset(&bench->arena);
	bench->givers.length = 0;
	bench->base = NULL;
}

bool pdn_merge_copies(struct pdn_sorter *copies, const struct pdn_merging *merging)
{
	struct bench bench = {merging,
			      .referee = pdn_referee_new(merging->catalogue, merging->variant)};
	uint64_t game = UINT64_MAX;
	struct pdn_text key;
	struct pdn_text value;

	bench.failed = bench.referee == NULL;
	while (!bench.failed && pdn_sorter_next(copies, &key, &value)) {
		const struct pdn_copy_record record = pdn_copy_record_in(value);
		const uint64_t next = pdn_take_ordinal(&key);

		if (next == game) {
			take_copy(&bench, &record);
			continue;
		}
		finish_game(&bench);
		game = next;
		bench.kept = record;
		bench.size = record.length;
		bench.text = fetch(&bench, &record, &bench.arena);
	}
	finish_game(&bench);
	pdn_referee_free(bench.referee);
	pdn_builder_free(&bench.builder);
	pdn_merger_free(&bench.merger);
	pdn_arena_free(&bench.arena);
	pdn_arena_free(&bench.scratch);
	pdn_buffer_free(&bench.givers);
	return !bench.failed;
}
