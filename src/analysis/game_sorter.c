#include "analysis/game_sorter.h"

#include "analysis/find_copies.h"
#include "analysis/merge_copies.h"
#include "io/ordinal.h"
#include "query/sort_key.h"

#include <errno.h>
#include <stdlib.h>

struct pdn_game_sorter {
	struct pdn_sort_options options;
	struct pdn_error *error;
	struct pdn_sorter *output;   /* of games, or of duplicates */
	struct pdn_sorter *records;  /* of every game; null unless copies are yet to be found */
	struct pdn_sorter *copies;   /* the records of the games that have copies */
	struct pdn_text_store store; /* every game as PDN, for merging */
	uint64_t count;
	struct pdn_buffer dropped; /* a bit for each game */
	struct pdn_buffer key;
	struct pdn_buffer value;
};

struct pdn_prepared_game {
	struct pdn_text key;

	/* For finding its copies. */
	struct pdn_text pdn;
	struct pdn_text copy_key;
	struct pdn_text copy_header;
	struct pdn_copy_record record;
};

struct pdn_game_sorter *pdn_game_sorter_new(const struct pdn_sort_options *options,
					    struct pdn_error *error)
{
	struct pdn_game_sorter *const sorter = malloc(sizeof *sorter);
	const char *const directory = options->directory;
	const size_t eighth = options->budget / 8;
	size_t budget = options->budget;

	if (sorter == NULL) {
		pdn_fail_errno(error, ENOMEM);
		return NULL;
	}
	*sorter = (struct pdn_game_sorter){.options = *options, .error = error};
	if (options->mode != PDN_SORT_ALL) {
		sorter->store = (struct pdn_text_store){
			.budget = 2 * eighth, .directory = directory, .error = error};
		sorter->records = pdn_sorter_new(2 * eighth, directory, error);
		sorter->copies = pdn_sorter_new(eighth, directory, error);
		budget -= 5 * eighth;
	}
	sorter->output = pdn_sorter_new(budget, directory, error);
	if (!pdn_failed(error))
		return sorter;
	pdn_game_sorter_free(sorter);
	return NULL;
}

void pdn_game_sorter_free(struct pdn_game_sorter *sorter)
{
	if (sorter == NULL)
		return;
	pdn_sorter_free(sorter->output);
	pdn_sorter_free(sorter->records);
	pdn_sorter_free(sorter->copies);
	pdn_text_store_free(&sorter->store);
	pdn_buffer_free(&sorter->dropped);
	pdn_buffer_free(&sorter->key);
	pdn_buffer_free(&sorter->value);
	free(sorter);
}

static void put_keys(struct pdn_buffer *out, const struct pdn_sort_options *options,
		     const char *file, const struct pdn_replay *replay, struct pdn_referee *referee)
{
	struct pdn_subject game = {.file = file,
				   .replay = replay,
				   .openings = options->openings,
				   .moves = pdn_referee_moves(referee)};

	for (size_t i = 0; i < options->key_count; i++)
		pdn_put_field_key(out, &game, &options->keys[i], options->reverse);
	out->failed |= game.scratch.failed;
	pdn_buffer_free(&game.scratch);
}

/* Moves to the arena what has been appended since start. */
static struct pdn_text take_tail(struct pdn_buffer *out, size_t start, struct pdn_arena *arena)
{
	const struct pdn_text tail = pdn_text_after(pdn_buffer_text(out), start);

	out->length = start;
	return pdn_arena_copy(arena, tail);
}

/* It leaves out as it was. */
static void prepare_for_copies(struct pdn_prepared_game *game,
			       struct pdn_write_options write_options, struct pdn_replay *replay,
			       struct pdn_referee *referee, struct pdn_buffer *out)
{
	struct pdn_arena *const arena = pdn_referee_arena(referee);
	const size_t start = out->length;

	write_options.format = PDN_TO_PDN;
	pdn_put_game(out, replay, &write_options, referee);
	game->pdn = take_tail(out, start, arena);
	pdn_put_copy_key(out, replay, game->pdn);
	game->copy_key = take_tail(out, start, arena);
	pdn_put_copy_header(out, replay);
	game->copy_header = take_tail(out, start, arena);
}

struct pdn_prepared_game *pdn_game_sorter_prepare(const struct pdn_game_sorter *sorter,
						  const char *file, struct pdn_replay *replay,
						  struct pdn_referee *referee,
						  struct pdn_buffer *out)
{
	const struct pdn_sort_options *const options = &sorter->options;
	struct pdn_arena *const arena = pdn_referee_arena(referee);
	struct pdn_prepared_game *const game = pdn_arena_alloc(arena, sizeof *game);
	const size_t start = out->length;

	if (game == NULL)
		return NULL;
	if (options->mode != PDN_SORT_ALL) {
		prepare_for_copies(game, options->write_options, replay, referee, out);
		pdn_copy_record_init(&game->record, file, replay, game->pdn.length);
	}
	if (options->mode == PDN_SORT_DUPLICATES)
		return game;
	put_keys(out, options, file, replay, referee);
	game->key = take_tail(out, start, arena);
	if (options->mode == PDN_SORT_UNIQUE && options->write_options.format == PDN_TO_PDN)
		pdn_put_text(out, game->pdn);
	else
		pdn_put_game(out, replay, &options->write_options, referee);
	return game;
}

/* The ordinal orders records whose keys are equal. */
static bool add_to(struct pdn_game_sorter *sorter, struct pdn_sorter *target, struct pdn_text key,
		   uint64_t ordinal, struct pdn_text value)
{
	sorter->key.length = 0;
	pdn_put_text(&sorter->key, key);
	pdn_put_ordinal(&sorter->key, ordinal);
	if (sorter->key.failed || sorter->value.failed)
		return pdn_fail_errno(sorter->error, ENOMEM);
	return pdn_sorter_add(target, pdn_buffer_text(&sorter->key), value);
}

/* Turns a serial number into a rank among equal keys, or a rank back into a serial number. */
static uint64_t rank_of(const struct pdn_game_sorter *sorter, uint64_t serial)
{
	return sorter->options.reverse && sorter->options.key_count == 0 ? UINT64_MAX / 2 - serial
									 : serial;
}

/* The last bit of the key tells a merged game from the record whose place it takes. */
static bool add_game(struct pdn_game_sorter *sorter, struct pdn_text key, struct pdn_text text,
		     uint64_t serial, bool merged)
{
	return add_to(sorter, sorter->output, key, 2 * rank_of(sorter, serial) + merged, text);
}

static bool add_record(struct pdn_game_sorter *sorter, const struct pdn_prepared_game *game,
		       uint64_t serial)
{
	struct pdn_copy_record record = game->record;

	record.serial = serial;
	record.offset = sorter->store.size;
	sorter->value.length = 0;
	pdn_put(&sorter->value, &record, sizeof record);
	pdn_put_text(&sorter->value, game->copy_header);
	return pdn_text_store_add(&sorter->store, game->pdn) &&
	       add_to(sorter, sorter->records, game->copy_key, serial,
		      pdn_buffer_text(&sorter->value));
}

bool pdn_game_sorter_add(struct pdn_game_sorter *sorter, const struct pdn_prepared_game *game,
			 struct pdn_text text)
{
	const enum pdn_sort_mode mode = sorter->options.mode;
	const uint64_t serial = sorter->count++;

	if (mode != PDN_SORT_ALL && !add_record(sorter, game, serial))
		return false;
	return mode == PDN_SORT_DUPLICATES || add_game(sorter, game->key, text, serial, false);
}

static void drop(struct pdn_game_sorter *sorter, uint64_t serial)
{
	((unsigned char *)sorter->dropped.data)[serial / 8] |= (unsigned char)(1U << serial % 8);
}

static bool is_dropped(const struct pdn_game_sorter *sorter, struct pdn_text key)
{
	key = pdn_text_after(key, key.length - sizeof(uint64_t));

	const uint64_t ordinal = pdn_take_ordinal(&key);
	const uint64_t serial = rank_of(sorter, ordinal / 2);

	return ordinal % 2 == 0 && (sorter->dropped.data[serial / 8] >> serial % 8 & 1);
}

static void on_copy(void *context, const struct pdn_copy_record *copy,
		    const struct pdn_copy_record *kept)
{
	struct pdn_game_sorter *const sorter = context;
	const struct pdn_duplicate duplicate = {.copy = copy->location, .kept = kept->location};

	if (sorter->options.mode == PDN_SORT_UNIQUE)
		drop(sorter, copy->serial);
	else
		add_to(sorter, sorter->output, pdn_text_of(""), copy->serial,
		       (struct pdn_text){(const char *)&duplicate, sizeof duplicate});
}

static void on_merged(void *context, const struct pdn_copy_record *kept, struct pdn_replay *merged,
		      struct pdn_referee *referee)
{
	struct pdn_game_sorter *const sorter = context;

	if (sorter->options.mode != PDN_SORT_UNIQUE)
		return;
	drop(sorter, kept->serial);
	sorter->value.length = 0;
	/* It was read from the store, but takes the place of the record that stays. */
	merged->number = kept->location.number;
	merged->game->line_base = kept->location.line - merged->game->place.line;
	put_keys(&sorter->value, &sorter->options, kept->location.file, merged, referee);

	const size_t key_length = sorter->value.length;

	pdn_put_game(&sorter->value, merged, &sorter->options.write_options, referee);

	const struct pdn_text both = pdn_buffer_text(&sorter->value);

	add_game(sorter, (struct pdn_text){both.at, key_length}, pdn_text_after(both, key_length),
		 kept->serial, true);
}

/* Each sorter is freed as soon as it has been read, to keep within the budget. */
static void resolve_copies(struct pdn_game_sorter *sorter)
{
	const struct pdn_merging merging = {.catalogue = sorter->options.write_options.catalogue,
					    .variant = sorter->options.variant,
					    .store = &sorter->store,
					    .context = sorter,
					    .drop = on_copy,
					    .replace = on_merged};

	pdn_put_repeated(&sorter->dropped, '\0', (size_t)(sorter->count / 8 + 1));

	const bool found =
		!sorter->dropped.failed && pdn_find_copies(sorter->records, sorter->copies);

	pdn_sorter_free(sorter->records);
	sorter->records = NULL;
	/* A failure of the disk has set the error already, and the first one stays. */
	if (!found || !pdn_merge_copies(sorter->copies, &merging))
		pdn_fail_errno(sorter->error, ENOMEM);
	pdn_sorter_free(sorter->copies);
	sorter->copies = NULL;
}

static bool next_output(struct pdn_game_sorter *sorter, struct pdn_text *key,
			struct pdn_text *value)
{
	if (sorter->records != NULL)
		resolve_copies(sorter);
	return pdn_sorter_next(sorter->output, key, value);
}

bool pdn_game_sorter_next(struct pdn_game_sorter *sorter, struct pdn_text *text)
{
	const enum pdn_sort_mode mode = sorter->options.mode;
	struct pdn_text key;

	while (mode != PDN_SORT_DUPLICATES && next_output(sorter, &key, text))
		if (mode == PDN_SORT_ALL || !is_dropped(sorter, key))
			return true;
	return false;
}

bool pdn_game_sorter_next_duplicate(struct pdn_game_sorter *sorter, struct pdn_duplicate *duplicate)
{
	struct pdn_text key;
	struct pdn_text value;

	if (sorter->options.mode != PDN_SORT_DUPLICATES || !next_output(sorter, &key, &value))
		return false;
	memcpy(duplicate, value.at, sizeof *duplicate);
	return true;
}
