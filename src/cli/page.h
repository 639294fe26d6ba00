/*
 * A web page as the main output. Its title and cross-table depend on all the games, so these wait,
 * in bounded memory, until the last has come.
 */
#ifndef PDN_CLI_PAGE_H
#define PDN_CLI_PAGE_H

#include "cli/page_facts.h"
#include "cli/ranking.h"
#include "io/sorter.h"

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

#endif
