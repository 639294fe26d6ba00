/*
 * The games that the library hands out, and their diagnostics. A game is a deep copy of a replay,
 * in one allocation. The reader's storage is shared by a whole batch of games, so a game that kept
 * that storage alive would cost a megabyte, where the copy costs a few kilobytes. Moves, FENs and
 * comments are spelled only when the first of them is asked for.
 */
#include "api/game.h"

#include "replay/players.h"
#include "replay/plies.h"
#include "replay/referee.h"
#include "rules/fen.h"

#include <stdlib.h>

/* U+FFFD, which stands for a NUL in a record, since a C string cannot hold one. */
#define NUL_STAND_IN "\xEF\xBF\xBD"

pdnkit_diagnostic pdn_api_diagnostic(const struct pdn_diagnostic *item, const char *file,
				     uint64_t line_base)
{
	return (pdnkit_diagnostic){.severity = item->severity,
				   .code = item->code,
				   .message = item->message,
				   .move = item->move,
				   .file = file,
				   .line = line_base + item->place.line,
				   .column = item->place.column};
}

int pdnkit_diagnostic_severity(const pdnkit_diagnostic *diagnostic)
{
	if (diagnostic->severity == PDN_ERROR)
		return PDNKIT_ERROR;
	return diagnostic->severity == PDN_WARNING ? PDNKIT_WARNING : PDNKIT_NOTE;
}

const char *pdnkit_diagnostic_code(const pdnkit_diagnostic *diagnostic)
{
	return pdn_code_name(diagnostic->code);
}

const char *pdnkit_diagnostic_message(const pdnkit_diagnostic *diagnostic)
{
	return diagnostic->message;
}

const char *pdnkit_diagnostic_move(const pdnkit_diagnostic *diagnostic)
{
	return diagnostic->move != NULL ? diagnostic->move : "";
}

const char *pdnkit_diagnostic_file(const pdnkit_diagnostic *diagnostic)
{
	return diagnostic->file;
}

int64_t pdnkit_diagnostic_line(const pdnkit_diagnostic *diagnostic)
{
	return (int64_t)diagnostic->line;
}

int pdnkit_diagnostic_column(const pdnkit_diagnostic *diagnostic)
{
	return (int)diagnostic->column;
}

/*
 * The same code copies a game twice: first without a block, which only counts the bytes, and then
 * into a block of that size. Without a block, every piece is null.
 */
struct block {
	char *bytes;
	size_t used;
};

static void *take(struct block *block, size_t size)
{
	char *const piece = block->bytes != NULL ? block->bytes + block->used : NULL;

	block->used += pdn_arena_round(size);
	return piece;
}

static void *copy(struct block *block, const void *bytes, size_t size)
{
	void *const piece = take(block, size);

	return piece != NULL && size > 0 ? memcpy(piece, bytes, size) : piece;
}

static const char *copy_string(struct block *block, const char *string)
{
	return string != NULL ? copy(block, string, strlen(string) + 1) : NULL;
}

/* Most of a game's text lies in its source, which is copied first and once. */
struct sources {
	struct pdn_text old;
	const char *new;
};

static inline struct pdn_text copy_text(struct block *block, const struct sources *sources,
					struct pdn_text text)
{
	const size_t offset = (uintptr_t)text.at - (uintptr_t)sources->old.at;

	if (offset >= sources->old.length || text.length > sources->old.length - offset)
		text.at = text.at != NULL ? copy(block, text.at, text.length) : NULL;
	else
		text.at = sources->new != NULL ? sources->new + offset : NULL;
	return text;
}

/* Trimmed, with a NUL behind it, and with U+FFFD for any NUL in it. */
static struct pdn_text copy_plain(struct block *block, struct pdn_text text)
{
	text = pdn_text_trim(text);

	const bool has_nul = pdn_text_has(text, '\0');
	char *const start = take(block, (has_nul ? 3 : 1) * text.length + 1);
	char *out = start;

	if (start == NULL)
		return pdn_text_of("");
	for (size_t i = 0; i < text.length; i++) {
		if (text.at[i] != '\0')
			*out++ = text.at[i];
		else
			out = pdn_spell_string(out, NUL_STAND_IN);
	}
	*out = '\0';
	return pdn_text_span(start, out);
}

static void copy_tags(struct block *block, const struct sources *sources, pdnkit_game *game)
{
	const struct pdn_tag *const old = game->record.tags;
	const size_t size = game->record.tag_count * sizeof *old;

	game->record.tags = take(block, size);
	game->plain_tags = take(block, size);
	for (uint32_t i = 0; i < game->record.tag_count; i++) {
		struct pdn_tag tag = old[i];
		struct pdn_tag plain = old[i];

		tag.name = copy_text(block, sources, tag.name);
		tag.value = copy_text(block, sources, tag.value);
		plain.name = copy_plain(block, plain.name);
		plain.value = copy_plain(block, plain.value);
		if (block->bytes != NULL) {
			game->record.tags[i] = tag;
			game->plain_tags[i] = plain;
		}
	}
}

static void copy_nodes(struct block *block, const struct sources *sources, pdnkit_game *game)
{
	const uint32_t count = game->record.node_count;
	const struct pdn_node *const old_nodes = game->record.nodes;
	const struct pdn_step *const old_steps = game->replay.steps;
	struct pdn_node *const nodes = copy(block, old_nodes, count * sizeof *nodes);
	struct pdn_step *const steps = copy(block, old_steps, count * sizeof *steps);

	for (uint32_t i = 0; i < count; i++) {
		const char *const at = copy_text(block, sources, pdn_node_text(&old_nodes[i])).at;

		if (nodes != NULL)
			nodes[i].at = at;
		if (old_nodes[i].kind != PDN_NODE_SETUP || old_steps[i].state != PDN_PLAYED)
			continue;

		const struct pdn_position *const position =
			copy(block, old_steps[i].position, sizeof *position);

		if (steps != NULL)
			steps[i].position = position;
	}
	game->record.nodes = nodes;
	game->replay.steps = steps;
}

/* Returns the number of diagnostics. */
static size_t copy_diagnostics(struct block *block, struct pdn_diagnostics *list)
{
	struct pdn_diagnostic **link = &list->first;
	size_t count = 0;

	for (const struct pdn_diagnostic *old = list->first; old != NULL; old = old->next) {
		struct pdn_diagnostic item = *old;

		item.message = copy_string(block, old->message);
		item.move = copy_string(block, old->move);
		if (old->position != NULL)
			item.position = copy(block, old->position, sizeof(struct pdn_position));

		struct pdn_diagnostic *const kept = copy(block, &item, sizeof item);

		if (kept != NULL) {
			*link = kept;
			link = &kept->next;
		}
		count++;
	}
	return count;
}

static void list_diagnostics(struct block *block, pdnkit_game *game)
{
	const struct pdn_diagnostic *item = game->replay.diagnostics.first;
	pdnkit_diagnostic *out = take(block, game->diagnostic_count * sizeof *out);

	game->diagnostics = out;
	for (; out != NULL && item != NULL; item = item->next)
		*out++ = pdn_api_diagnostic(item, game->file, game->record.line_base);
}

/* Moves all that the game points to into the block. */
static void copy_parts(struct block *block, pdnkit_game *game)
{
	struct pdn_game *const record = &game->record;
	struct pdn_replay *const replay = &game->replay;
	const struct sources sources = {record->source,
					copy(block, record->source.at, record->source.length)};

	record->body.text = copy_text(block, &sources, record->body.text);
	record->source.at = sources.new;
	record->terminator = copy_plain(block, record->terminator);
	record->variant = copy_text(block, &sources, record->variant);
	replay->tail = copy_text(block, &sources, replay->tail);
	if (replay->form != replay->variant)
		replay->form = copy(block, replay->form, sizeof *replay->form);
	copy_tags(block, &sources, game);
	copy_nodes(block, &sources, game);
	copy_diagnostics(block, &record->diagnostics);
	game->diagnostic_count = copy_diagnostics(block, &replay->diagnostics);
	game->file = copy_string(block, game->file);
	list_diagnostics(block, game);
}

pdnkit_game *pdn_api_game_new(struct pdn_api_context *context, const char *file,
			      const struct pdn_replay *replay)
{
	const pdnkit_game borrowed = {.file = file, .record = *replay->game, .replay = *replay};
	pdnkit_game measured = borrowed;
	struct block block = {.used = pdn_arena_round(sizeof borrowed)};

	copy_parts(&block, &measured);

	pdnkit_game *const game = malloc(block.used);

	if (game == NULL)
		return NULL;
	*game = borrowed;
	block = (struct block){.bytes = (char *)game, .used = pdn_arena_round(sizeof borrowed)};
	copy_parts(&block, game);
	game->context = pdn_api_context_share(context);
	game->record.next = NULL;
	game->replay.next = NULL;
	game->replay.clues = NULL;
	game->replay.game = &game->record;
	return game;
}

bool pdn_api_is_whole(const pdnkit_game *game, struct pdn_error *error)
{
	return !game->record.partial ||
	       pdn_fail_as(error, game->record.damaged ? PDN_MALFORMED_INPUT : PDN_OVER_LIMIT,
			   "the game could not be read whole, as its diagnostics explain");
}

struct pdn_replay pdn_api_replay_in(const pdnkit_game *game, struct pdn_arena *arena)
{
	struct pdn_replay replay = game->replay;

	replay.diagnostics = (struct pdn_diagnostics){0};
	pdn_diagnostics_copy(&replay.diagnostics, &game->replay.diagnostics, arena);
	return replay;
}

void pdnkit_game_free(pdnkit_game *game)
{
	if (game == NULL)
		return;
	pdn_api_strings_free(&game->plies);
	pdn_buffer_free(&game->written);
	pdn_api_context_release(game->context);
	free(game);
}

const char *pdnkit_game_file(const pdnkit_game *game)
{
	return game->file;
}

int64_t pdnkit_game_number(const pdnkit_game *game)
{
	return (int64_t)game->replay.number;
}

int64_t pdnkit_game_line(const pdnkit_game *game)
{
	return (int64_t)pdn_line_of(&game->record, game->record.place);
}

const char *pdnkit_game_variant(const pdnkit_game *game)
{
	return game->replay.variant != NULL ? game->replay.variant->name : "";
}

const char *pdnkit_game_tag(const pdnkit_game *game, const char *name)
{
	const struct pdn_tag_query query = pdn_query_of(pdn_text_of(name));
	struct pdn_game record = game->record;
	struct pdn_replay replay = game->replay;
	struct pdn_text value;

	/* Among the plain tags, whatever is found has a NUL behind it. */
	record.tags = game->plain_tags;
	replay.game = &record;
	return pdn_look_up(&replay, &query, &value) && value.length > 0 ? value.at : "";
}

const char *pdnkit_game_tag_name(const pdnkit_game *game, int index)
{
	return (size_t)index < game->record.tag_count ? game->plain_tags[index].name.at : NULL;
}

const char *pdnkit_game_tag_value(const pdnkit_game *game, int index)
{
	return (size_t)index < game->record.tag_count ? game->plain_tags[index].value.at : NULL;
}

const char *pdnkit_game_status(const pdnkit_game *game)
{
	return pdn_status_name(pdn_status_of(&game->replay));
}

int pdnkit_game_valid(const pdnkit_game *game)
{
	return pdn_status_of(&game->replay) == PDN_VALID;
}

int pdnkit_game_complete(const pdnkit_game *game)
{
	return game->replay.complete;
}

int pdnkit_game_outcome(const pdnkit_game *game)
{
	return pdn_api_outcome(game->replay.outcome);
}

const pdnkit_diagnostic *pdnkit_game_diagnostic(const pdnkit_game *game, int index)
{
	return (size_t)index < game->diagnostic_count ? &game->diagnostics[index] : NULL;
}

int pdnkit_game_plies(const pdnkit_game *game)
{
	return (int)game->replay.plies;
}

/* The strings that a game keeps for each ply. */
enum part { MOVE, FEN, COMMENT, PARTS };

static void put_fen(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_variant *const form = plies->replay->form;
	const struct pdn_position *const position = pdn_ply_position(plies);
	const size_t start = out->length;

	if (position == NULL || pdn_ply_in_doubt(plies))
		return;
	pdn_put_fen(out, form, form->notation, position);
	if (pdn_ply_turn_unknown(plies) && !out->failed)
		out->data[start] = '?';
}

/* Appends text with NUL_STAND_IN for each NUL. */
static void put_without_nuls(struct pdn_buffer *out, struct pdn_text text)
{
	const char *nul;

	while (text.length > 0 && (nul = memchr(text.at, '\0', text.length)) != NULL) {
		pdn_put_text(out, pdn_text_span(text.at, nul));
		pdn_put_string(out, NUL_STAND_IN);
		text = pdn_text_span(nul + 1, pdn_text_end(text));
	}
	pdn_put_text(out, text);
}

static void add_ply(struct pdn_api_strings *strings, const struct pdn_plies *plies,
		    struct pdn_buffer *comment)
{
	pdn_put_ply_move(&strings->text, plies);
	pdn_api_strings_end(strings);
	put_fen(&strings->text, plies);
	pdn_api_strings_end(strings);
	comment->length = 0;
	pdn_put_ply_comment(comment, plies);
	put_without_nuls(&strings->text, pdn_buffer_text(comment));
	pdn_api_strings_end(strings);
}

static bool add_plies(pdnkit_game *game, struct pdn_api_scratch *scratch)
{
	struct pdn_moves *const moves = pdn_referee_moves(scratch->referee);
	struct pdn_plies *const plies = pdn_arena_alloc(&scratch->arena, sizeof *plies);
	struct pdn_buffer comment = {0};

	if (plies == NULL)
		return false;
	pdn_plies_start(plies, &game->replay, PDN_EVERY_PLY, false, moves);
	do
		add_ply(&game->plies, plies, &comment);
	while (pdn_plies_next(plies));

	const bool failed = comment.failed || pdn_api_strings_failed(&game->plies);

	pdn_buffer_free(&comment);
	return !failed;
}

/* False without memory, and the game is then as it was. */
static bool spell_plies(pdnkit_game *game)
{
	struct pdn_error error = {0};
	struct pdn_api_scratch *const scratch = pdn_api_scratch_take(game->context, &error);

	if (scratch == NULL)
		return false;

	const bool spelled = add_plies(game, scratch);

	pdn_api_scratch_give_back(game->context, scratch, &error);
	if (!spelled)
		pdn_api_strings_free(&game->plies);
	return spelled;
}

static const char *part_of_ply(pdnkit_game *game, int ply, enum part part)
{
	if ((size_t)ply > game->replay.plies)
		return NULL;
	if (game->plies.ends.count == 0 && !spell_plies(game))
		return NULL;
	return pdn_api_string(&game->plies, (size_t)ply * PARTS + part);
}

const char *pdnkit_game_move(pdnkit_game *game, int ply)
{
	return part_of_ply(game, ply, MOVE);
}

const char *pdnkit_game_fen(pdnkit_game *game, int ply)
{
	return part_of_ply(game, ply, FEN);
}

const char *pdnkit_game_comment(pdnkit_game *game, int ply)
{
	return part_of_ply(game, ply, COMMENT);
}
