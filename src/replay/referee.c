/* Makes and frees the working memory of a thread. */
#include "replay/referee.h"

#include "replay/run.h"

#include <stdlib.h>

struct pdn_referee *pdn_referee_new(const struct pdn_catalogue *catalogue,
				    const struct pdn_variant *named)
{
	struct pdn_referee *const referee = calloc(1, sizeof *referee);

	if (referee != NULL) {
		referee->catalogue = catalogue;
		referee->named = named;
	}
	return referee;
}

void pdn_referee_free(struct pdn_referee *referee)
{
	if (referee == NULL)
		return;
	pdn_buffer_free(&referee->text);
	PDN_VECTOR_FREE(&referee->attempt_steps);
	PDN_VECTOR_FREE(&referee->choices);
	free(referee);
}

void pdn_referee_use(struct pdn_referee *referee, struct pdn_arena *arena)
{
	referee->arena = arena;
	referee->forms = NULL;
}

const struct pdn_catalogue *pdn_referee_catalogue(const struct pdn_referee *referee)
{
	return referee->catalogue;
}

struct pdn_arena *pdn_referee_arena(const struct pdn_referee *referee)
{
	return referee->arena;
}

struct pdn_moves *pdn_referee_moves(struct pdn_referee *referee)
{
	return &referee->moves;
}
