#include "copies/sorter.h"

#include "copies/find.h"
#include "copies/merge.h"
#include "io/ordinal.h"
#include "query/sort_key.h"

#include <errno.h>
#include <stdlib.h>

/*
 * Exact copies are merged first. Each kind of near copy then has a round of its own, among the
 * games that are left in the pool. An entry there is a record, then as sized texts a key and a
 * header for each kind, and last, if it was merged, its key and text for the output.
 */
struct pdn_game_sorter {
	struct pdn_sort_options options;
	struct pdn_error *error;
	struct pdn_sorter *output;  /* of games, or of duplicates */
	struct pdn_sorter *records; /* of every game; null unless copies are yet to be found */
	struct pdn_sorter *copies;  /* the records of the games that have copies */
	struct pdn_spool store;	    /* every game as PDN, for merging */
	struct pdn_sorter *pool;    /* null unless near copies are yet to be found */
	enum pdn_likeness round;
	struct pdn_copy_doubts doubts;
	uint64_t count;
	struct pdn_buffer dropped; /* a bit for each game that is not written as it was read */
	struct pdn_buffer gone;	   /* with a pool, a bit for each game that is a copy */
	struct pdn_buffer key;
	struct pdn_buffer value;
};

struct pdn_prepared_game {
	struct pdn_text key;

	/* For finding its copies. */
	struct pdn_text pdn;
	struct pdn_text copy_key;
	struct pdn_text copy_header;
	struct pdn_text near; /* the keys and headers for the pool */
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
		sorter->store = (struct pdn_spool){
			.budget = 2 * eighth, .directory = directory, .error = error};
		if (options->similar != 0)
			sorter->pool = pdn_sorter_new(eighth, directory, error);
		sorter->records = pdn_sorter_new(options->similar != 0 ? eighth : 2 * eighth,
						 directory, error);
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
	pdn_sorter_free(sorter->pool);
	pdn_buffer_free(&sorter->gone);
	pdn_spool_free(&sorter->store);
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

static void put_near(struct pdn_buffer *out, unsigned similar, const struct pdn_replay *replay,
		     struct pdn_arena *arena)
{
	for (enum pdn_likeness kind = 0; kind < PDN_EXACT; kind++) {
		const size_t start = out->length;

		if (similar >> kind & 1)
			pdn_put_near_key(out, replay, kind);

		const struct pdn_text key = take_tail(out, start, arena);

		if (key.length > 0)
			pdn_put_copy_header(out, replay, kind);

		const struct pdn_text header = take_tail(out, start, arena);

		pdn_put_sized_text(out, key);
		pdn_put_sized_text(out, header);
	}
}

/* It leaves out as it was. */
static void prepare_for_copies(struct pdn_prepared_game *game,
			       const struct pdn_sort_options *options, struct pdn_replay *replay,
			       struct pdn_referee *referee, struct pdn_buffer *out)
{
	struct pdn_arena *const arena = pdn_referee_arena(referee);
	const size_t start = out->length;
	struct pdn_write_options write_options = options->write_options;

	write_options.format = PDN_TO_PDN;
	pdn_put_game(out, replay, &write_options, referee);
	game->pdn = take_tail(out, start, arena);
	pdn_put_copy_key(out, replay, game->pdn);
	game->copy_key = take_tail(out, start, arena);
	pdn_put_copy_header(out, replay, PDN_EXACT);
	game->copy_header = take_tail(out, start, arena);
	if (options->similar == 0)
		return;
	put_near(out, options->similar, replay, arena);
	game->near = take_tail(out, start, arena);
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
		prepare_for_copies(game, options, replay, referee, out);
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

/* The entries of a game sort together, the newest first. */
static bool add_entry(struct pdn_game_sorter *sorter, struct pdn_text entry)
{
	const struct pdn_copy_record record = pdn_copy_record_in(entry);

	return add_to(sorter, sorter->pool,
		      (struct pdn_text){(const char *)&record.serial, sizeof record.serial},
		      ~record.offset, entry);
}

static bool add_to_pool(struct pdn_game_sorter *sorter, const struct pdn_copy_record *record,
			struct pdn_text near, struct pdn_text output)
{
	sorter->value.length = 0;
	pdn_put(&sorter->value, record, sizeof *record);
	pdn_put_text(&sorter->value, near);
	pdn_put_text(&sorter->value, output);
	return sorter->value.failed ? pdn_fail_errno(sorter->error, ENOMEM)
				    : add_entry(sorter, pdn_buffer_text(&sorter->value));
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
	return pdn_spool_add(&sorter->store, game->pdn) &&
	       add_to(sorter, sorter->records, game->copy_key, serial,
		      pdn_buffer_text(&sorter->value)) &&
	       (sorter->pool == NULL || add_to_pool(sorter, &record, game->near, pdn_text_of("")));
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

static void set_bit(struct pdn_buffer *bits, uint64_t serial)
{
	((unsigned char *)bits->data)[serial / 8] |= (unsigned char)(1U << serial % 8);
}

static bool has_bit(const struct pdn_buffer *bits, uint64_t serial)
{
	return bits->data[serial / 8] >> serial % 8 & 1;
}

static bool is_dropped(const struct pdn_game_sorter *sorter, struct pdn_text key)
{
	key = pdn_text_after(key, key.length - sizeof(uint64_t));

	const uint64_t ordinal = pdn_take_ordinal(&key);
	const uint64_t serial = rank_of(sorter, ordinal / 2);

	return ordinal % 2 == 0 && has_bit(&sorter->dropped, serial);
}

static void on_copy(void *context, const struct pdn_copy_record *copy,
		    const struct pdn_copy_record *kept)
{
	struct pdn_game_sorter *const sorter = context;
	const struct pdn_duplicate duplicate = {
		.copy = copy->location, .kept = kept->location, .reason = sorter->round};

	if (sorter->pool != NULL)
		set_bit(&sorter->gone, copy->serial);
	if (sorter->options.mode == PDN_SORT_UNIQUE)
		set_bit(&sorter->dropped, copy->serial);
	else
		add_to(sorter, sorter->output, pdn_text_of(""), copy->serial,
		       (struct pdn_text){(const char *)&duplicate, sizeof duplicate});
}

/* Appends the key as a sized text, and then the game. */
static void put_output(struct pdn_buffer *out, const struct pdn_sort_options *options,
		       const struct pdn_game_location *location, struct pdn_replay *merged,
		       struct pdn_referee *referee)
{
	/* It was read from the store, but takes the place of the record that stays. */
	merged->number = location->number;
	merged->game->line_base = location->line - merged->game->place.line;
	put_keys(out, options, location->file, merged, referee);
	pdn_put_sized_text(out, take_tail(out, 0, pdn_referee_arena(referee)));
	pdn_put_game(out, merged, &options->write_options, referee);
}

static void add_output(struct pdn_game_sorter *sorter, struct pdn_text output, uint64_t serial)
{
	if (output.length == 0)
		return;

	const struct pdn_text key = pdn_take_sized_text(&output);

	add_game(sorter, key, output, serial, true);
}

static void return_to_pool(struct pdn_game_sorter *sorter, const struct pdn_copy_record *kept,
			   struct pdn_replay *merged, struct pdn_referee *referee,
			   struct pdn_buffer *output)
{
	struct pdn_prepared_game game;

	prepare_for_copies(&game, &sorter->options, merged, referee, output);
	pdn_copy_record_init(&game.record, kept->location.file, merged, game.pdn.length);
	game.record.serial = kept->serial;
	game.record.location = kept->location;
	game.record.offset = sorter->store.size;
	if (pdn_spool_add(&sorter->store, game.pdn))
		add_to_pool(sorter, &game.record, game.near, pdn_buffer_text(output));
}

static void on_merged(void *context, const struct pdn_copy_record *kept, struct pdn_replay *merged,
		      struct pdn_referee *referee)
{
	struct pdn_game_sorter *const sorter = context;
	struct pdn_buffer output = {0};

	merged->game->date_order = sorter->options.date_order;
	set_bit(&sorter->dropped, kept->serial);
	if (sorter->options.mode == PDN_SORT_UNIQUE)
		put_output(&output, &sorter->options, &kept->location, merged, referee);
	if (sorter->pool != NULL)
		return_to_pool(sorter, kept, merged, referee, &output);
	else if (!output.failed)
		add_output(sorter, pdn_buffer_text(&output), kept->serial);
	if (output.failed || pdn_referee_arena(referee)->failed)
		pdn_fail_errno(sorter->error, ENOMEM);
	pdn_buffer_free(&output);
}

/* Each sorter is freed as soon as it has been read, to keep within the budget. */
static void merge_round(struct pdn_game_sorter *sorter, enum pdn_likeness round)
{
	const struct pdn_merging merging = {.catalogue = sorter->options.write_options.catalogue,
					    .variant = sorter->options.variant,
					    .store = &sorter->store,
					    .likeness = round,
					    .context = sorter,
					    .drop = on_copy,
					    .replace = on_merged};
	const bool found = !pdn_failed(sorter->error) &&
			   (round == PDN_TRUNCATED ? pdn_find_cut_copies : pdn_find_copies)(
				   sorter->records, sorter->copies, &sorter->doubts);

	sorter->round = round;
	pdn_sorter_free(sorter->records);
	sorter->records = NULL;
	/* A failure of the disk has set the error already, and the first one stays. */
	if (!found || !pdn_merge_copies(sorter->copies, &merging))
		pdn_fail_errno(sorter->error, ENOMEM);
	pdn_sorter_free(sorter->copies);
	sorter->copies = NULL;
}

/* Enters a game for a round of near copies; or for none, if that is PDN_EXACT, and writes it. */
static void pass_on(struct pdn_game_sorter *sorter, struct pdn_text entry, enum pdn_likeness round)
{
	const struct pdn_copy_record record = pdn_copy_record_in(entry);
	struct pdn_text rest = pdn_text_after(entry, sizeof record);

	for (enum pdn_likeness kind = 0; kind < PDN_EXACT; kind++) {
		const struct pdn_text key = pdn_take_sized_text(&rest);
		const struct pdn_text header = pdn_take_sized_text(&rest);

		if (kind != round || key.length == 0)
			continue;
		sorter->value.length = 0;
		pdn_put(&sorter->value, &record, sizeof record);
		pdn_put_text(&sorter->value, header);
		add_to(sorter, sorter->records, key, record.serial,
		       pdn_buffer_text(&sorter->value));
	}
	if (round == PDN_EXACT)
		add_output(sorter, rest, record.serial);
	else
		add_entry(sorter, entry);
}

/* Passes on the newest entry of each game that is left, and frees the pool. */
static void drain(struct pdn_game_sorter *sorter, struct pdn_sorter *pool, enum pdn_likeness round)
{
	struct pdn_text key;
	struct pdn_text entry;

	for (uint64_t last = UINT64_MAX;
	     !pdn_failed(sorter->error) && pdn_sorter_next(pool, &key, &entry);) {
		const uint64_t serial = pdn_copy_record_in(entry).serial;

		if (serial != last && !has_bit(&sorter->gone, serial))
			pass_on(sorter, entry, round);
		last = serial;
	}
	pdn_sorter_free(pool);
}

static void merge_near(struct pdn_game_sorter *sorter, enum pdn_likeness round)
{
	const struct pdn_sort_options *const options = &sorter->options;
	struct pdn_sorter *const pool = sorter->pool;

	if (!(options->similar >> round & 1))
		return;
	sorter->pool = pdn_sorter_new(options->budget / 8, options->directory, sorter->error);
	sorter->records = pdn_sorter_new(options->budget / 8, options->directory, sorter->error);
	drain(sorter, pool, round);
	sorter->copies = pdn_sorter_new(options->budget / 8, options->directory, sorter->error);
	merge_round(sorter, round);
}

static void resolve_copies(struct pdn_game_sorter *sorter)
{
	const unsigned similar = sorter->options.similar;

	pdn_put_repeated(&sorter->dropped, '\0', (size_t)(sorter->count / 8 + 1));
	if (similar != 0)
		pdn_put_repeated(&sorter->gone, '\0', (size_t)(sorter->count / 8 + 1));
	if (sorter->dropped.failed || sorter->gone.failed)
		pdn_fail_errno(sorter->error, ENOMEM);
	merge_round(sorter, PDN_EXACT);
	if (similar == 0)
		return;
	merge_near(sorter, PDN_TRUNCATED);
	merge_near(sorter, PDN_TRANSPOSED);
	merge_near(sorter, PDN_OTHER_NAMES);
	/* A cut copy may have fitted two records that have now become one. */
	if (similar != 1U << PDN_TRUNCATED)
		merge_near(sorter, PDN_TRUNCATED);
	drain(sorter, sorter->pool, PDN_EXACT);
	sorter->pool = NULL;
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

const struct pdn_copy_doubts *pdn_game_sorter_doubts(const struct pdn_game_sorter *sorter)
{
	return &sorter->doubts;
}
