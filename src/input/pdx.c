/*
 * An index only skips. For each batch of a file it has a bookmark, from which the usual reading
 * goes on, and a Bloom filter of the batch's positions. A filter may claim a position that is not
 * there, which only costs time, but never denies one that is. Detection depends on all the games
 * before, so the index has its findings too. And a batch that causes a message is always read.
 *
 * After a header, the batches come in groups. A group has a head, a table and some pages. Each
 * position belongs to one page, in which every batch of the group has a block of its filter. So a
 * query reads one page for 64 batches, which is a hundredth of the index. A group without batches
 * ends the file. Each piece is followed by a CRC that also covers its offset and the header.
 *
 * An index is bound to its file's inode, and so to one machine, whose byte order it has.
 */
#include "input/pdx.h"

#include "io/replacement.h"
#include "replay/identify.h"
#include "replay/walk.h"
#include "rules/rulefile/read.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

/* Raise the number with any change to the layout, to the keys, or to how games are read. */
#define VERSION_NAME PACKAGE_VERSION " 1"

enum {
	GROUP_BATCHES = 64,
	GROUP_KEY_BYTES = 8 << 20, /* ends a group early, if its games are huge */
	BLOCK_BYTES = 128,
	PROBES = 9, /* bits that a position sets in its block */
	/* The filters take so many thousandths of the text's size, or fewer if those are enough. */
	SHARE = 230,
	KEY_BITS_ENOUGH = 20,
	CHECK_BYTES = sizeof(uint32_t),
	USERS_VARIANT = UINT16_MAX,
};

/* Every write changes the ctime, and no program can set that back. */
struct stamp {
	int64_t inode, size, mtime, mtime_nanoseconds, ctime, ctime_nanoseconds;
};

struct header {
	char magic[sizeof PDX_MAGIC - 1];
	struct stamp stamp;
	uint64_t settings;
	char encoding[PDN_ENCODING_MAX];
};

/* A table has the boards that are new in its group, and then each entry with its detections. */
struct head {
	uint32_t batches, pages, board_bytes, table_bytes;
};

enum { HAS_MESSAGES = 1, HAS_ERRORS = 2 };

struct pdx_entry {
	struct pdx_place place;
	uint32_t flags;
	uint32_t detections;
	uint64_t keys; /* how many, counting repeats */
};

/* What detection has found for so many games in a row. Tagged games may be among them. */
struct pdx_detection {
	uint32_t games;
	uint16_t variant;    /* its number in the catalogue */
	uint8_t alternative; /* the same plus one, or zero; it is always a built-in variant */
	uint8_t origin;
};

/* How to lay out a board that some game has. The tail of its GameType follows. */
struct board {
	uint32_t tail_length;
	uint16_t variant; /* its number in the catalogue, or USERS_VARIANT */
	uint16_t first_square;
	uint16_t from_start;
	uint16_t may_turn_letters;
};

static struct stamp stamp_of(const struct stat *status)
{
	return (struct stamp){(int64_t)status->st_ino, status->st_size,
			      status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
			      status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
}

bool pdx_is_unchanged(const struct stat *before, const struct stat *after)
{
	const struct stamp stamps[] = {stamp_of(before), stamp_of(after)};

	return memcmp(&stamps[0], &stamps[1], sizeof *stamps) == 0;
}

/* A digest of all that decides how a text is read and replayed, besides the version. */
static uint64_t settings_of(const struct pdn_input_options *options)
{
	struct pdn_buffer text = {0};

	for (size_t i = 0; i < options->catalogue->count; i++)
		if (i < pdn_builtin_count)
			pdn_put_string(&text, pdn_builtin_rules[i].text);
		else
			pdn_put_rules(&text, pdn_catalogue_at(options->catalogue, i));
	pdn_putf(&text, "%u %s\n", options->layout,
		 options->encoding != NULL ? options->encoding : "");
	if (options->variant != NULL)
		pdn_put_rules(&text, options->variant);

	const uint64_t digest = pdn_hash_text(text.failed, pdn_buffer_text(&text));

	pdn_buffer_free(&text);
	return digest;
}

static uint32_t check_of(uint32_t seed, uint64_t offset, struct pdn_text piece)
{
	return (uint32_t)crc32_z(seed + (uint32_t)offset, (const Bytef *)piece.at, piece.length);
}

static uint32_t first_seed(void)
{
	return check_of(0, 0, pdn_text_of(VERSION_NAME));
}

/* Leaves out the turn, and all else that the FEN of a query may leave open. */
static uint64_t key_of(const struct pdn_position *position)
{
	const uint64_t odd = UINT64_C(0xD6E8FEB86659FD93);
	const struct pdn_bits sets[] = {position->side[PDN_WHITE], position->side[PDN_BLACK],
					position->kings};
	uint64_t key = (uint64_t)position->hand[0] << 8 | position->hand[1];

	for (size_t i = 0; i < PDN_COUNT(sets); i++)
		key = pdn_hash(key, sets[i].low ^ sets[i].high * odd);
	return key;
}

static size_t page_of(uint64_t key, uint32_t pages)
{
	return (size_t)((key & UINT32_MAX) * pages >> 32);
}

/* Steps a key on to the next of its bits in a block. */
static unsigned next_probe(uint64_t *key)
{
	*key *= UINT64_C(0x9E3779B97F4A7C15);
	return (unsigned)(*key / (UINT64_MAX / 8 / BLOCK_BYTES + 1));
}

/* Making. */

static void put_piece(struct pdx_maker *maker, struct pdn_text piece)
{
	const uint32_t check = check_of(maker->seed, maker->written, piece);

	pdn_put_text(&maker->out, piece);
	pdn_put(&maker->out, &check, sizeof check);
	if (maker->written == 0)
		maker->seed = check;
	maker->written += piece.length + sizeof check;
}

void pdx_begin(struct pdx_maker *maker, const char *encoding)
{
	struct header header = {.stamp = stamp_of(&maker->file),
				.settings = settings_of(maker->options)};

	memcpy(header.magic, PDX_MAGIC, sizeof header.magic);
	memcpy(header.encoding, encoding, strnlen(encoding, sizeof header.encoding - 1));
	maker->seed = first_seed();
	maker->known_boards.value_size = sizeof(bool);
	put_piece(maker, pdn_bytes_of(&header, sizeof header));
}

static void put_pages(struct pdx_maker *maker, struct head head)
{
	const size_t page_bytes = (size_t)head.batches * BLOCK_BYTES;
	unsigned char *const pages = calloc(head.pages, page_bytes);
	const char *at = maker->keys.data;

	maker->out.failed |= pages == NULL;
	for (size_t batch = 0; pages != NULL && batch < head.batches; batch++) {
		for (uint64_t left = maker->entries.at[batch].keys, key; left > 0;
		     left--, at += sizeof key) {
			memcpy(&key, at, sizeof key);

			unsigned char *const block =
				pages + page_of(key, head.pages) * page_bytes + batch * BLOCK_BYTES;

			for (unsigned i = 0; i < PROBES; i++) {
				const unsigned bit = next_probe(&key);

				block[bit / 8] |= (unsigned char)(1U << bit % 8);
			}
		}
	}
	for (size_t i = 0; pages != NULL && i < head.pages; i++)
		put_piece(maker, pdn_bytes_of(pages + i * page_bytes, page_bytes));
	free(pages);
}

static void put_group(struct pdx_maker *maker)
{
	struct pdn_buffer *const table = &maker->boards;
	struct head head = {.batches = (uint32_t)maker->entries.count,
			    .board_bytes = (uint32_t)table->length};
	const uint64_t enough = maker->keys.length / sizeof(uint64_t) * KEY_BITS_ENOUGH / 8;
	uint64_t room = 0;

	maker->out.failed |=
		maker->entries.failed || maker->detections.failed || maker->keys.failed;
	if (maker->out.failed || head.batches == 0)
		return;
	for (size_t i = 0, first = 0; i < head.batches; i++) {
		const struct pdx_entry *const entry = &maker->entries.at[i];

		pdn_put(table, entry, sizeof *entry);
		for (const size_t end = first + entry->detections; first < end; first++)
			pdn_put(table, &maker->detections.at[first], sizeof *maker->detections.at);
		room += entry->place.length * SHARE / 1000;
	}
	head.table_bytes = (uint32_t)table->length;
	head.pages = (uint32_t)((room < enough ? room : enough) / head.batches / BLOCK_BYTES);
	head.pages += head.pages == 0;
	put_piece(maker, pdn_bytes_of(&head, sizeof head));
	put_piece(maker, pdn_buffer_text(table));
	put_pages(maker, head);
	maker->out.failed |= table->failed;
	maker->entries.count = maker->detections.count = maker->keys.length = table->length = 0;
}

void pdx_add_batch(struct pdx_maker *maker, const struct pdx_place *place, bool has_notices)
{
	struct pdx_entry entry = {.place = *place, .flags = has_notices ? HAS_MESSAGES : 0};

	if (maker->entries.count == GROUP_BATCHES || maker->keys.length > GROUP_KEY_BYTES)
		put_group(maker);
	/* The decoder is ahead of the batch, so the restart that serves it is an earlier one. */
	if (maker->next_restart.text <= place->bookmark.offset) {
		maker->restart = maker->next_restart;
		maker->next_restart = place->bookmark.restart;
	}
	if (place->bookmark.restart.text > place->bookmark.offset)
		entry.place.bookmark.restart = maker->restart;
	PDN_PUSH(&maker->entries, entry);
}

void pdx_put_keys(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	struct pdn_walk walk;

	pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	for (bool more = replay->started; more; more = pdn_walk_next_position(&walk)) {
		const uint64_t key = key_of(&pdn_walk_level(&walk)->position);

		pdn_put(out, &key, sizeof key);
	}
}

/* Boards count as one if they give their points the same names. */
static void add_board(struct pdx_maker *maker, const struct pdn_replay *replay)
{
	const bool is_users = replay->variant == maker->options->variant;
	const struct pdn_board *const names = &replay->form->board;
	const struct pdn_form_clues clues =
		replay->form != replay->variant ? *replay->clues : (struct pdn_form_clues){0};
	const struct board board = {(uint32_t)clues.tail.length,
				    is_users ? USERS_VARIANT
					     : (uint16_t)pdn_catalogue_number(
						       maker->options->catalogue, replay->variant),
				    clues.first_square, clues.from_start, clues.may_turn_letters};
	const uint64_t key =
		replay->form == replay->variant
			? board.variant
			: pdn_hash_text(board.variant,
					pdn_bytes_of(names->point, sizeof names->point));
	bool *const is_known =
		pdn_map_get_or_add(&maker->known_boards, pdn_bytes_of(&key, sizeof key));

	maker->out.failed |= is_known == NULL;
	if (is_known == NULL || *is_known)
		return;
	*is_known = true;
	pdn_put(&maker->boards, &board, sizeof board);
	pdn_put_text(&maker->boards, clues.tail);
}

static void add_detection(struct pdx_maker *maker, struct pdx_entry *entry,
			  const struct pdn_replay *replay)
{
	const struct pdn_catalogue *const catalogue = maker->options->catalogue;
	struct pdx_detection found = {.games = 1, .origin = (uint8_t)replay->origin};

	if (replay->origin >= PDN_DETECTED)
		found.variant = (uint16_t)pdn_catalogue_number(catalogue, replay->variant);
	if (replay->alternative != NULL)
		found.alternative =
			(uint8_t)(1 + pdn_catalogue_number(catalogue, replay->alternative));
	if (entry->detections > 0) {
		struct pdx_detection *const last =
			&maker->detections.at[maker->detections.count - 1];

		if (replay->origin < PDN_DETECTED ||
		    (last->variant == found.variant && last->alternative == found.alternative &&
		     last->origin == found.origin)) {
			last->games++;
			return;
		}
	}
	PDN_PUSH(&maker->detections, found);
	entry->detections += !maker->detections.failed;
}

/* What a command says even of a game that it does not select: see cli/loop.c. */
static uint32_t flags_of(struct pdx_maker *maker, const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const bool is_first_overruled =
		maker->options->variant != NULL && !maker->met_overruled &&
		pdn_overruled_variant(replay, maker->options->catalogue) != NULL;

	maker->met_overruled |= is_first_overruled;
	if (is_first_overruled || game->partial || game->damaged ||
	    pdn_diagnostics_have(&game->diagnostics, PDN_UNKNOWN_VARIANT) ||
	    pdn_diagnostics_have(&game->diagnostics, PDN_NOT_KEPT))
		return HAS_MESSAGES;
	return pdn_is_invalid(replay) || replay->diagnostics.count[PDN_NOTE] > 0 ? HAS_ERRORS : 0;
}

void pdx_add_game(struct pdx_maker *maker, const struct pdn_replay *replay, struct pdn_text keys)
{
	if (maker->entries.failed)
		return;

	struct pdx_entry *const entry = &maker->entries.at[maker->entries.count - 1];

	if (replay->form != NULL)
		add_board(maker, replay);
	add_detection(maker, entry, replay);
	entry->flags |= flags_of(maker, replay);
	entry->keys += keys.length / sizeof(uint64_t);
	pdn_put_text(&maker->keys, keys);
}

void pdx_end(struct pdx_maker *maker)
{
	put_group(maker);
	put_piece(maker, pdn_bytes_of(&(struct head){0}, sizeof(struct head)));
}

void pdx_maker_free(struct pdx_maker *maker)
{
	pdn_buffer_free(&maker->out);
	pdn_map_free(&maker->known_boards);
	PDN_VECTOR_FREE(&maker->entries);
	PDN_VECTOR_FREE(&maker->detections);
	pdn_buffer_free(&maker->boards);
	pdn_buffer_free(&maker->keys);
}

/* Using. Each function that returns a truth value is false if the index is damaged. */

struct query {
	const struct pdn_input_options *options;
	struct pdn_input_findings *findings;
	int descriptor;
	uint64_t size;
	uint32_t seed;
	bool checks_all; /* the pages that it has no need of too */
	PDN_VECTOR(uint64_t) keys;
	struct pdn_buffer table;
	struct pdn_buffer page;
};

static bool read_piece(const struct query *query, uint64_t offset, size_t size,
		       struct pdn_buffer *piece)
{
	uint32_t check;

	piece->length = 0;
	if (offset + size > query->size || !pdn_buffer_reserve(piece, size + CHECK_BYTES) ||
	    pread(query->descriptor, piece->data, size + CHECK_BYTES, (off_t)offset) !=
		    (ssize_t)(size + CHECK_BYTES))
		return false;
	piece->length = size;
	memcpy(&check, piece->data + size, sizeof check);
	return check == check_of(query->seed, offset, pdn_buffer_text(piece));
}

static bool take(struct pdn_text *rest, void *out, size_t size)
{
	if (size > rest->length)
		return false;
	memcpy(out, rest->at, size);
	*rest = pdn_text_after(*rest, size);
	return true;
}

/* Tells the findings of the board, and adds the keys that the goal has on it. */
static void use_board(struct query *query, const struct pdn_variant *variant,
		      const struct pdn_form_clues *clues)
{
	struct pdn_arena *const arena = &query->findings->names;
	struct pdn_indexed_board *const board = pdn_arena_alloc(arena, sizeof *board);
	struct pdn_variant *const form = clues->first_square != 0 || clues->tail.length > 0
						 ? pdn_arena_alloc(arena, sizeof *form)
						 : NULL;
	struct pdn_error warning = {0};
	struct pdn_target target = {0};

	query->keys.failed |= arena->failed;
	if (arena->failed)
		return;
	*board = (struct pdn_indexed_board){query->findings->boards, variant};
	if (form != NULL && pdn_lay_out_form(variant, clues, form, &warning))
		board->form = form;
	query->findings->boards = board;
	pdn_aim(&target, query->options->goal, variant, board->form);
	for (size_t i = 0; i < target.count; i++)
		PDN_PUSH(&query->keys, key_of(&target.position[i]));
}

static bool read_boards(struct query *query, struct pdn_text rest)
{
	const struct pdn_input_options *const options = query->options;

	for (struct board board; options->goal != NULL && take(&rest, &board, sizeof board);
	     rest = pdn_text_after(rest, board.tail_length)) {
		const struct pdn_variant *const variant =
			board.variant < options->catalogue->count
				? pdn_catalogue_at(options->catalogue, board.variant)
				: options->variant;

		if (variant == NULL || board.tail_length > rest.length)
			return false;
		use_board(query, variant,
			  &(struct pdn_form_clues){{rest.at, board.tail_length},
						   (uint8_t)board.first_square,
						   board.from_start != 0,
						   board.may_turn_letters != 0});
	}
	return !query->keys.failed;
}

static bool block_has(const char *block, uint64_t key)
{
	for (unsigned i = 0; i < PROBES; i++) {
		const unsigned bit = next_probe(&key);

		if (!((unsigned char)block[bit / 8] >> bit % 8 & 1))
			return false;
	}
	return true;
}

/* Sets a bit in *hits for each batch of a group whose filter has any of the keys. */
static bool read_pages(struct query *query, struct head head, uint64_t offset, uint64_t *hits)
{
	const size_t size = (size_t)head.batches * BLOCK_BYTES;
	const uint64_t all = UINT64_MAX >> (GROUP_BATCHES - head.batches);

	for (size_t i = 0; query->checks_all && i < head.pages; i++)
		if (!read_piece(query, offset + i * (size + CHECK_BYTES), size, &query->page))
			return false;
	for (size_t i = 0; i < query->keys.count && *hits != all; i++) {
		const uint64_t key = query->keys.at[i];

		if (!read_piece(query, offset + page_of(key, head.pages) * (size + CHECK_BYTES),
				size, &query->page))
			return false;
		for (size_t batch = 0; batch < head.batches; batch++)
			*hits |= (uint64_t)block_has(query->page.data + batch * BLOCK_BYTES, key)
				 << batch;
	}
	return true;
}

static bool read_entries(const struct query *query, struct pdn_text rest, uint64_t hits,
			 struct pdn_buffer *selected)
{
	const struct pdn_goal *const goal = query->options->goal;
	const uint32_t wanted =
		HAS_MESSAGES | (goal != NULL && goal->needs_every_error ? HAS_ERRORS : 0);

	for (struct pdx_entry entry; take(&rest, &entry, sizeof entry); hits >>= 1) {
		const size_t size = entry.detections * sizeof(struct pdx_detection);

		if (size > rest.length)
			return false;
		if ((hits & 1) || (entry.flags & wanted))
			pdn_put(selected, rest.at - sizeof entry, sizeof entry + size);
		rest = pdn_text_after(rest, size);
	}
	return !selected->failed;
}

static bool read_groups(struct query *query, struct pdn_buffer *selected)
{
	struct head head;

	for (uint64_t offset = sizeof(struct header) + CHECK_BYTES;
	     read_piece(query, offset, sizeof head, &query->table);) {
		uint64_t hits = 0;

		memcpy(&head, query->table.data, sizeof head);
		offset += sizeof head + CHECK_BYTES;
		if (head.batches == 0)
			return offset == query->size;
		if (head.batches > GROUP_BATCHES || head.board_bytes > head.table_bytes ||
		    !read_piece(query, offset, head.table_bytes, &query->table))
			return false;
		offset += head.table_bytes + CHECK_BYTES;
		if (!read_boards(query, pdn_bytes_of(query->table.data, head.board_bytes)) ||
		    !read_pages(query, head, offset, &hits) ||
		    !read_entries(query,
				  pdn_text_after(pdn_buffer_text(&query->table), head.board_bytes),
				  hits, selected))
			return false;
		offset += head.pages * ((uint64_t)head.batches * BLOCK_BYTES + CHECK_BYTES);
	}
	return false;
}

/* Null if the index can be believed, and otherwise why not. */
static const char *ask(struct query *query, const char *name, struct pdx_selection *selection)
{
	struct stat file;
	struct stat index;
	struct header header;

	if (stat(name, &file) != 0 || fstat(query->descriptor, &index) != 0)
		return "it cannot be read";
	query->size = (uint64_t)index.st_size;
	query->seed = first_seed();
	if (!read_piece(query, 0, sizeof header, &query->table))
		return "it is damaged, or from another version of pdnkit";
	memcpy(&header, query->table.data, sizeof header);
	memcpy(&query->seed, query->table.data + sizeof header, sizeof query->seed);

	const struct stamp stamp = stamp_of(&file);

	if (memcmp(&stamp, &header.stamp, sizeof stamp) != 0 || index.st_mtime < file.st_mtime)
		return "the file has been changed, moved or copied since";
	if (header.settings != settings_of(query->options))
		return "it was made under other rules, or with another --variant, --encoding or "
		       "--layout";
	/* An index is given its file's date, so one with another may have been written to. */
	query->checks_all =
		index.st_mtime != file.st_mtime || index.st_mtim.tv_nsec != file.st_mtim.tv_nsec;
	memcpy(selection->encoding, header.encoding, sizeof header.encoding - 1);
	return read_groups(query, &selection->batches) ? NULL : "it is damaged";
}

void pdx_select(struct pdx_selection *selection, const char *file,
		const struct pdn_input_options *options, struct pdn_input_findings *findings)
{
	struct query query = {.options = options, .findings = findings};
	struct pdn_buffer name = {0};

	pdn_putf(&name, "%s" PDX_ENDING, file);
	query.descriptor =
		name.failed ? -1
			    : open(pdn_buffer_string(&name), O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	const char *why = query.descriptor < 0 && errno == EACCES ? "it may not be read" : NULL;

	if (query.descriptor >= 0) {
		struct pdn_text rest = options->keys;

		for (uint64_t key; take(&rest, &key, sizeof key);)
			PDN_PUSH(&query.keys, key);
		why = ask(&query, file, selection);
		close(query.descriptor);
	}
	if (why != NULL)
		pdn_fail(&selection->refusal,
			 "its index is not used, as %s; pdn-index makes a new one", why);
	selection->is_used = query.descriptor >= 0 && why == NULL;
	findings->used_index |= selection->is_used;
	PDN_VECTOR_FREE(&query.keys);
	pdn_buffer_free(&query.table);
	pdn_buffer_free(&query.page);
	pdn_buffer_free(&name);
}

bool pdx_next(struct pdx_selection *selection, struct pdx_place *place, struct pdn_text *detections)
{
	struct pdn_text rest =
		pdn_text_after(pdn_buffer_text(&selection->batches), selection->taken);
	struct pdx_entry entry;

	if (!take(&rest, &entry, sizeof entry))
		return false;
	*place = entry.place;
	*detections = pdn_bytes_of(rest.at, entry.detections * sizeof(struct pdx_detection));
	selection->taken += sizeof entry + detections->length;
	return true;
}

void pdx_recall(struct pdx_detections *detections, const struct pdn_catalogue *catalogue,
		struct pdn_replay *replay)
{
	struct pdn_text after = detections->rest;
	struct pdx_detection found;

	if (!take(&after, &found, sizeof found))
		return;
	if (++detections->recalled == found.games)
		*detections = (struct pdx_detections){after, 0};
	if (replay->origin != PDN_UNTAGGED || found.variant >= catalogue->count ||
	    found.alternative > catalogue->count)
		return;
	replay->variant = pdn_catalogue_at(catalogue, found.variant);
	replay->origin = found.origin == PDN_GUESSED ? PDN_GUESSED : PDN_DETECTED;
	if (found.alternative != 0)
		replay->alternative = pdn_catalogue_at(catalogue, found.alternative - 1U);
}
