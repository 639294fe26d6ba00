/* What must be known of all the games on a web page before its head is written. */
#ifndef PDN_CLI_PAGE_FACTS_H
#define PDN_CLI_PAGE_FACTS_H

#include "base/arena.h"
#include "cli/state.h"

/* A zeroed one has no games. */
struct cli_page_facts {
	uint64_t games;
	struct pdn_text event; /* empty unless every game has this one */
};

/* Counts a game as the HTML writer gave it. The event is copied to the arena, which may fail. */
void cli_page_facts_add(struct cli_page_facts *facts, struct pdn_arena *arena,
			struct pdn_text piece);

/* Appends the head, under the title; or if that is null, under the event or the number of games. */
void cli_put_page_head(struct pdn_buffer *out, const struct cli_page_facts *facts,
		       const char *title);

/* Warns if the page of that name has so many games that a browser will be slow. */
void cli_warn_of_long_page(const struct cli_tool *tool, const struct cli_page_facts *facts,
			   const char *name);

#endif
