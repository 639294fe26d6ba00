/* An arena is a chain of large blocks. Pieces are cut from the newest; a reset keeps the oldest. */
#include "base/arena.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 1 << 20 };

struct pdn_arena_block {
	struct pdn_arena_block *older;
	size_t size;
	uint64_t words[];
};

static void *use_block(struct pdn_arena *arena, struct pdn_arena_block *block, size_t used)
{
	if (block == NULL) {
		arena->failed = true;
		return NULL;
	}
	arena->block = block;
	arena->top = (char *)block->words + used;
	arena->room = block->size - used;
	return block->words;
}

void *pdn_arena_extend(struct pdn_arena *arena, size_t size)
{
	const size_t block_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
	struct pdn_arena_block *block = malloc(sizeof *block + block_size);

	if (block != NULL) {
		block->older = arena->block;
		block->size = block_size;
	}
	return use_block(arena, block, size);
}

struct pdn_text pdn_arena_copy(struct pdn_arena *arena, struct pdn_text text)
{
	char *const copy = pdn_arena_alloc(arena, text.length + 1);

	if (copy == NULL)
		return pdn_text_of("");
	if (text.length > 0)
		memcpy(copy, text.at, text.length);
	copy[text.length] = '\0';
	return (struct pdn_text){copy, text.length};
}

struct pdn_text pdn_arena_keep(struct pdn_arena *arena, struct pdn_buffer *buffer)
{
	const struct pdn_text kept = pdn_arena_copy(arena, pdn_buffer_text(buffer));

	arena->failed |= buffer->failed;
	pdn_buffer_free(buffer);
	return kept;
}

void pdn_arena_reset(struct pdn_arena *arena)
{
	struct pdn_arena_block *block = arena->block;

	while (block != NULL && (block->older != NULL || block->size > BLOCK_SIZE)) {
		struct pdn_arena_block *const older = block->older;

		free(block);
		block = older;
	}
	*arena = (struct pdn_arena){0};
	if (block != NULL)
		use_block(arena, block, 0);
}

void pdn_arena_free(struct pdn_arena *arena)
{
	if (arena == NULL)
		return;
	pdn_arena_reset(arena);
	free(arena->block);
	*arena = (struct pdn_arena){0};
}
