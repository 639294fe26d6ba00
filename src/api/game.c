/*
 * Making and freeing a game. The reader's storage is shared by a whole batch of games, so a game
 * that kept it alive would cost a megabyte where its copy costs a few kilobytes.
 */
#include "api/game.h"

#include <stdlib.h>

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

	const bool has_nul = text.length > 0 && memchr(text.at, '\0', text.length) != NULL;
	char *const start = take(block, (has_nul ? 3 : 1) * text.length + 1);
	char *out = start;

	if (start == NULL)
		return pdn_text_of("");
	for (size_t i = 0; i < text.length; i++) {
		if (text.at[i] != '\0')
			*out++ = text.at[i];
		else
			out = pdn_spell_string(out, PDN_API_NUL);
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

/* Returns how many there are. */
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
	game->replay.game = &game->record;
	return game;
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
