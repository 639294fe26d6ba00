/*
 * Sorts games and merges their copies within a budget of memory, by passing them through sorters
 * that spill to disk. A game's serial is its number in the input, and a record (passes.h) stands
 * for the game. The game itself lies in the store, as PDN, until a merge needs it.
 *
 *   sorter       key                                 value
 *   output       the -k fields, serial, merged?      the game in the output's format
 *                or for --duplicates, serial         a struct pdn_duplicate
 *   candidates   the key of one pass (find.c)        record, header
 *   copies       the set, then the one to keep       record
 *   pool         serial, then the newest first       record, keys and headers for near copies,
 *                                                    and if merged, the key and game for output
 *
 * 1. Reading. Each game goes to output. A plain sort needs nothing more. Otherwise it also goes to
 * the store and to candidates, and with --similar to the pool.
 *
 * 2. The pass for exact copies. find.c reads candidates and fills copies, and merge.c reads copies
 * and reports each copy and each merged game. A sorter cannot delete, so a bit marks each game that
 * must not be written as it was read. A merged game goes to output, or else to store and pool.
 *
 * 3. A pass for each kind of near copy. The newest entry of each game that is left goes from the
 * pool to candidates and to a new pool, and the pass goes on as in 2. After the last pass, the
 * merged games go from the pool to output.
 *
 * 4. Writing. Output is read in order, without the marked games.
 */
#include "copies/sorter.h"

#include "copies/passes.h"
#include "query/sort_key.h"

#include <errno.h>
#include <stdlib.h>

/* Why a game is not written as it was read. */
enum mark { IS_COPY = 1, IS_REPLACED = 2 };

struct pdn_game_sorter {
	struct pdn_sort_options options;
	struct pdn_error *error;
	struct pdn_sorter *output;
	struct pdn_sorter *candidates; /* null unless copies are yet to be found */
	struct pdn_sorter *pool;       /* null unless near copies are yet to be found */
	struct pdn_spool store;
	enum pdn_likeness pass;
	bool has_dropped; /* a copy, since this was last cleared */
	struct pdn_copy_doubts doubts;
	uint64_t count;
	struct pdn_buffer marks; /* two bits for each game: a set of enum mark */
	struct pdn_buffer key;
	struct pdn_buffer value;
};

struct pdn_prepared_game {
	struct pdn_text key; /* for output */
	struct pdn_text pdn;
	struct pdn_copy_record record;

	/* For each pass. They are empty if the game takes no part in it. */
	struct pdn_text copy_key[PDN_EXACT + 1];
	struct pdn_text header[PDN_EXACT + 1];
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
	*sorter = (struct pdn_game_sorter){.options = *options, .error = error, .pass = PDN_EXACT};
	if (options->mode != PDN_SORT_ALL) {
		/* Two eighths for the store, two for candidates and pool, and one for copies. */
		sorter->store = (struct pdn_spool){
			.budget = 2 * eighth, .directory = directory, .error = error};
		if (options->similar != 0)
			sorter->pool = pdn_sorter_new(eighth, directory, error);
		sorter->candidates = pdn_sorter_new(options->similar != 0 ? eighth : 2 * eighth,
						    directory, error);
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
	pdn_sorter_free(sorter->candidates);
	pdn_sorter_free(sorter->pool);
	pdn_spool_free(&sorter->store);
	pdn_buffer_free(&sorter->marks);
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
				   .known = options->known,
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

/* Any kind of near copy brings the pass for names, if only for players that are unknown. */
static bool has_pass(const struct pdn_sort_options *options, enum pdn_likeness pass)
{
	return pass == PDN_EXACT ||
	       (pass == PDN_OTHER_NAMES ? options->similar : options->similar >> pass & 1) != 0;
}

/* The end of out serves as scratch space. */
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
	for (enum pdn_likeness pass = 0; pass <= PDN_EXACT; pass++) {
		if (!has_pass(options, pass))
			continue;

		const size_t key_length =
			pdn_put_copy_key(out, replay, pass, options->similar, game->pdn);

		game->header[pass] = take_tail(out, start + key_length, arena);
		game->copy_key[pass] = take_tail(out, start, arena);
	}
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
	*game = (struct pdn_prepared_game){0};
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

/* Adds the value under the key and the ordinal, which orders values whose keys are equal. */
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

static void start_value(struct pdn_game_sorter *sorter, const struct pdn_copy_record *record)
{
	sorter->value.length = 0;
	pdn_put(&sorter->value, record, sizeof *record);
}

static bool add_candidate(struct pdn_game_sorter *sorter, const struct pdn_prepared_game *game,
			  enum pdn_likeness pass)
{
	start_value(sorter, &game->record);
	pdn_put_text(&sorter->value, game->header[pass]);
	return add_to(sorter, sorter->candidates, game->copy_key[pass], game->record.serial,
		      pdn_buffer_text(&sorter->value));
}

/* The text is empty unless the game was merged. A newer entry has a higher offset in the store. */
static bool add_to_pool(struct pdn_game_sorter *sorter, const struct pdn_prepared_game *game,
			struct pdn_text text)
{
	const struct pdn_text serial = pdn_bytes_of(&game->record.serial, sizeof(uint64_t));

	start_value(sorter, &game->record);
	for (enum pdn_likeness pass = 0; pass < PDN_EXACT; pass++) {
		pdn_put_sized_text(&sorter->value, game->copy_key[pass]);
		pdn_put_sized_text(&sorter->value, game->header[pass]);
	}
	pdn_put_sized_text(&sorter->value, game->key);
	pdn_put_text(&sorter->value, text);
	return add_to(sorter, sorter->pool, serial, ~game->record.offset,
		      pdn_buffer_text(&sorter->value));
}

/* Reads what add_to_pool wrote, and leaves the text in *entry. */
static struct pdn_prepared_game take_pooled(struct pdn_text *entry)
{
	struct pdn_prepared_game game = {.record = pdn_copy_record_in(*entry)};

	*entry = pdn_text_after(*entry, sizeof game.record);
	for (enum pdn_likeness pass = 0; pass < PDN_EXACT; pass++) {
		game.copy_key[pass] = pdn_take_sized_text(entry);
		game.header[pass] = pdn_take_sized_text(entry);
	}
	game.key = pdn_take_sized_text(entry);
	return game;
}

static bool store(struct pdn_game_sorter *sorter, struct pdn_prepared_game *game, uint64_t serial)
{
	game->record.serial = serial;
	game->record.offset = sorter->store.size;
	return pdn_spool_add(&sorter->store, game->pdn);
}

bool pdn_game_sorter_add(struct pdn_game_sorter *sorter, const struct pdn_prepared_game *game,
			 struct pdn_text text)
{
	const enum pdn_sort_mode mode = sorter->options.mode;
	const uint64_t serial = sorter->count++;

	if (mode != PDN_SORT_ALL) {
		struct pdn_prepared_game stored = *game;

		if (!store(sorter, &stored, serial) || !add_candidate(sorter, &stored, PDN_EXACT) ||
		    (sorter->pool != NULL && !add_to_pool(sorter, &stored, pdn_text_of(""))))
			return false;
	}
	return mode == PDN_SORT_DUPLICATES || add_game(sorter, game->key, text, serial, false);
}

static void set_mark(struct pdn_game_sorter *sorter, uint64_t serial, enum mark mark)
{
	((unsigned char *)sorter->marks.data)[serial / 4] |=
		(unsigned char)(mark << (serial % 4 * 2));
}

static unsigned marks_of(const struct pdn_game_sorter *sorter, uint64_t serial)
{
	return ((unsigned char)sorter->marks.data[serial / 4] >> (serial % 4 * 2)) & 3U;
}

/* Whether the key of output is that of a marked game as it was read. */
static bool is_dropped(const struct pdn_game_sorter *sorter, struct pdn_text key)
{
	key = pdn_text_after(key, key.length - sizeof(uint64_t));

	const uint64_t ordinal = pdn_take_ordinal(&key);

	return ordinal % 2 == 0 && marks_of(sorter, rank_of(sorter, ordinal / 2)) != 0;
}

static void on_copy(void *context, const struct pdn_copy_record *copy,
		    const struct pdn_copy_record *kept)
{
	struct pdn_game_sorter *const sorter = context;
	const struct pdn_duplicate duplicate = {
		.copy = copy->location, .kept = kept->location, .reason = sorter->pass};

	set_mark(sorter, copy->serial, IS_COPY);
	sorter->has_dropped = true;
	if (sorter->options.mode == PDN_SORT_DUPLICATES)
		add_to(sorter, sorter->output, pdn_text_of(""), copy->serial,
		       pdn_bytes_of(&duplicate, sizeof duplicate));
}

/* The merged game was read from the store, but takes the place of the record that is kept. */
static void on_merged(void *context, const struct pdn_copy_record *kept, struct pdn_replay *merged,
		      struct pdn_referee *referee)
{
	struct pdn_game_sorter *const sorter = context;
	struct pdn_buffer text = {0};

	if (sorter->options.mode == PDN_SORT_DUPLICATES && sorter->pool == NULL)
		return;
	set_mark(sorter, kept->serial, IS_REPLACED);
	merged->number = kept->location.number;
	merged->game->line_base = kept->location.line - merged->game->place.line;
	merged->game->date_order = sorter->options.date_order;
	if (sorter->options.known != NULL)
		pdn_find_known_copies(sorter->options.known_copies, merged,
				      pdn_referee_arena(referee));

	struct pdn_prepared_game *const game =
		pdn_game_sorter_prepare(sorter, kept->location.file, merged, referee, &text);

	if (game == NULL || text.failed || pdn_referee_arena(referee)->failed)
		pdn_fail_errno(sorter->error, ENOMEM);
	else if (sorter->pool == NULL)
		add_game(sorter, game->key, pdn_buffer_text(&text), kept->serial, true);
	else if (store(sorter, game, kept->serial))
		add_to_pool(sorter, game, pdn_buffer_text(&text));
	pdn_buffer_free(&text);
}

static struct pdn_sorter *new_small_sorter(const struct pdn_game_sorter *sorter)
{
	return pdn_sorter_new(sorter->options.budget / 8, sorter->options.directory, sorter->error);
}

/* Each sorter is freed as soon as it has been read, to keep within the budget. */
static void find_and_merge(struct pdn_game_sorter *sorter)
{
	const struct pdn_merging merging = {.catalogue = sorter->options.write_options.catalogue,
					    .variant = sorter->options.variant,
					    .store = &sorter->store,
					    .likeness = sorter->pass,
					    .context = sorter,
					    .drop = on_copy,
					    .replace = on_merged};
	struct pdn_sorter *const copies = new_small_sorter(sorter);
	const bool found =
		!pdn_failed(sorter->error) &&
		pdn_find_copies(sorter->candidates, sorter->pass, copies, &sorter->doubts);

	pdn_sorter_free(sorter->candidates);
	sorter->candidates = NULL;
	/* A failure of the disk has set the error already, and the first one stays. */
	if (!found || !pdn_merge_copies(copies, &merging))
		pdn_fail_errno(sorter->error, ENOMEM);
	pdn_sorter_free(copies);
}

/*
 * Moves the newest entry of each game that is no copy to the new pool and to candidates, and frees
 * the old pool. With no new pool there is no further pass, and the merged games go to the output.
 */
static void drain_pool(struct pdn_game_sorter *sorter, struct pdn_sorter *new_pool)
{
	struct pdn_sorter *const old_pool = sorter->pool;
	uint64_t last = UINT64_MAX;
	struct pdn_text key;
	struct pdn_text text;

	sorter->pool = new_pool;
	while (!pdn_failed(sorter->error) && pdn_sorter_next(old_pool, &key, &text)) {
		const struct pdn_prepared_game game = take_pooled(&text);
		const uint64_t serial = game.record.serial;

		if (serial == last || (marks_of(sorter, serial) & IS_COPY))
			continue;
		last = serial;
		if (new_pool == NULL && text.length > 0)
			add_game(sorter, game.key, text, serial, true);
		if (new_pool != NULL && add_to_pool(sorter, &game, text) &&
		    game.copy_key[sorter->pass].length > 0)
			add_candidate(sorter, &game, sorter->pass);
	}
	pdn_sorter_free(old_pool);
}

static void merge_near(struct pdn_game_sorter *sorter, enum pdn_likeness pass)
{
	if (!has_pass(&sorter->options, pass))
		return;
	sorter->pass = pass;
	sorter->candidates = new_small_sorter(sorter);
	drain_pool(sorter, new_small_sorter(sorter));
	find_and_merge(sorter);
}

static void resolve_copies(struct pdn_game_sorter *sorter)
{
	pdn_put_repeated(&sorter->marks, '\0', (size_t)(sorter->count / 4 + 1));
	if (sorter->marks.failed)
		pdn_fail_errno(sorter->error, ENOMEM);
	find_and_merge(sorter);
	if (sorter->options.similar == 0)
		return;
	merge_near(sorter, PDN_TRUNCATED);
	sorter->has_dropped = false;
	merge_near(sorter, PDN_OTHER_NAMES);
	merge_near(sorter, PDN_TRANSPOSED);
	/* A cut copy may have fitted two records that have now become one. */
	if (sorter->has_dropped)
		merge_near(sorter, PDN_TRUNCATED);
	drain_pool(sorter, NULL);
}

static bool next_output(struct pdn_game_sorter *sorter, struct pdn_text *key,
			struct pdn_text *value)
{
	if (sorter->candidates != NULL)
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
