/* Storage that is handed out in pieces and taken back all at once. A zeroed arena is ready. */
#ifndef PDN_BASE_ARENA_H
#define PDN_BASE_ARENA_H

#include "base/buffer.h"

struct pdn_arena_block;

/* A request that cannot be met returns null, and failed stays set until the next reset. */
struct pdn_arena {
	struct pdn_arena_block *block;
	char *top;
	size_t room;
	bool failed;
};

void *pdn_arena_extend(struct pdn_arena *arena, size_t size);

/* A copy with a NUL behind it; empty on failure. */
struct pdn_text pdn_arena_copy(struct pdn_arena *arena, struct pdn_text text);

/* Copies a buffer's contents, takes over its lack of memory, and frees it. */
struct pdn_text pdn_arena_keep(struct pdn_arena *arena, struct pdn_buffer *buffer);

/* Takes every piece back, and keeps a modest amount of memory for the next use. */
void pdn_arena_reset(struct pdn_arena *arena);
void pdn_arena_free(struct pdn_arena *arena);

static inline size_t pdn_arena_round(size_t size)
{
	return (size + 7) & ~(size_t)7;
}

/* Uninitialised, and aligned to eight bytes. */
static inline void *pdn_arena_alloc(struct pdn_arena *arena, size_t size)
{
	char *const piece = arena->top;

	size = pdn_arena_round(size);
	if (size >= arena->room)
		return pdn_arena_extend(arena, size);
	arena->top += size;
	arena->room -= size;
	return piece;
}

#endif
