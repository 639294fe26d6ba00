#include "cli/page.h"

#include "cli/page_standings.h"
#include "io/ordinal.h"
#include "write/html/page.h"

enum { HELD_BYTES_MAX = 16 << 20 };

static void demand_spool(const struct cli_tool *tool, const struct cli_page *page)
{
	if (pdn_failed(&page->error))
		cli_fatal(tool, "keeping the page's games in %s: %s", cli_spill_directory(),
			  page->error.message);
}

void cli_page_add(const struct cli_tool *tool, struct cli_page *page, struct pdn_text piece)
{
	if (page->pieces == NULL)
		page->pieces = pdn_sorter_new(HELD_BYTES_MAX, cli_spill_directory(), &page->error);
	page->key.length = 0;
	pdn_put_ordinal(&page->key, page->facts.games);
	cli_page_facts_add(&page->facts, &page->arena, piece);
	if (page->pieces == NULL || page->key.failed || page->arena.failed)
		cli_fatal(tool, "out of memory");
	pdn_sorter_add(page->pieces, pdn_buffer_text(&page->key), piece);
	demand_spool(tool, page);
}

static void write_standings(struct cli_tool *tool, struct cli_ranking *ranking,
			    const struct pdn_crosstable *cross, struct pdn_buffer *out)
{
	cli_put_standings_head(out, &ranking->standings, cross);
	for (size_t row = 0; row < cross->rows && cli_drain(tool, out); row++)
		cli_put_standings_row(out, &ranking->standings, cross, row);
	cli_put_standings_foot(out, cross);
}

static void write_games(struct cli_tool *tool, struct cli_page *page, struct pdn_buffer *out)
{
	struct pdn_html_page html = {0};
	struct pdn_text key;
	struct pdn_text piece;

	while (page->pieces != NULL && cli_drain(tool, out) &&
	       pdn_sorter_next(page->pieces, &key, &piece))
		pdn_html_page_add(&html, out, piece);
	demand_spool(tool, page);
	pdn_put_html_foot(out, &html);
	cli_drain(tool, out);
	pdn_html_page_free(&html);
}

void cli_page_finish(struct cli_tool *tool, struct cli_page *page)
{
	struct pdn_crosstable cross = {0};
	struct pdn_buffer out = {0};

	if (page->ranking != NULL) {
		cli_ranking_finish(tool, page->ranking);
		cross = cli_crosstable(tool, page->ranking);
	}
	cli_warn_of_long_page(tool, &page->facts, cli_output_label(tool));
	cli_put_page_head(&out, &page->facts, page->title);
	if (cross.rows > 0)
		write_standings(tool, page->ranking, &cross, &out);
	write_games(tool, page, &out);

	pdn_crosstable_free(&cross);
	pdn_buffer_free(&out);
	pdn_buffer_free(&page->key);
	pdn_arena_free(&page->arena);
	if (page->pieces != NULL)
		pdn_sorter_free(page->pieces);
}
