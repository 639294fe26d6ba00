/*
 * A web page as the main output. Its title and cross-table depend on all the games, so these wait,
 * in bounded memory, until the last has come.
 */
#ifndef PDN_CLI_PAGE_H
#define PDN_CLI_PAGE_H

#include "base/arena.h"
#include "cli/file_set.h"
#include "cli/ranking.h"
#include "cli/state.h"
#include "io/sorter.h"
#include "write/html/page.h"

/* A zeroed one has no games. */
struct cli_page_facts {
	uint64_t games;
	struct pdn_text event; /* empty unless every game has this one */
};

/* The caller zeroes it and sets the first members; it must not be moved afterwards. */
struct cli_page {
	const char *title; /* or null */
	/* Or null. It must be offered exactly the games that are added, in their order. */
	struct cli_ranking *ranking;

	/* Private. */
	struct cli_page_facts facts;
	struct pdn_arena arena;
	struct pdn_sorter *pieces;
	struct pdn_buffer key;
	struct pdn_error error;
};

/* Takes a game as the HTML writer gave it. Exits if it cannot be kept. */
void cli_page_add(const struct cli_tool *tool, struct cli_page *page, struct pdn_text piece);

/* Writes the whole page, and frees what it holds. */
void cli_page_finish(struct cli_tool *tool, struct cli_page *page);

/* A zeroed one may be freed. */
struct cli_page_set {
	struct pdn_map facts;	   /* by the name of the file */
	struct pdn_html_page html; /* of the file that is being written */
};

/* Sets the hooks by which the files are written. Neither may be moved afterwards. */
void cli_page_set_start(struct cli_page_set *pages, struct cli_file_set *set);

/* Must be told of each piece that is added to a file. False without memory. */
bool cli_page_set_see(struct cli_page_set *pages, const char *name, struct pdn_text piece);

/* Warns of each page that is too long. */
void cli_page_set_warn(const struct cli_tool *tool, const struct cli_page_set *pages,
		       const struct cli_file_set *set);
void cli_page_set_free(struct cli_page_set *pages);

#endif
