#include "read/batch.h"

enum { TEXT_KEPT = 1 << 20 };

void pdn_batch_clear(struct pdn_batch *batch)
{
	if (batch->text.capacity > TEXT_KEPT)
		pdn_buffer_free(&batch->text);
	pdn_arena_reset(&batch->arena);
	*batch = (struct pdn_batch){.text = batch->text, .arena = batch->arena};
	batch->text.length = 0;
}

void pdn_batch_free(struct pdn_batch *batch)
{
	pdn_buffer_free(&batch->text);
	pdn_arena_free(&batch->arena);
}

void pdn_batch_parse(struct pdn_batch *batch, struct pdn_builder *builder)
{
	if (batch->pending.parse != NULL)
		batch->pending.parse(batch, builder);
	batch->pending.parse = NULL;
}
