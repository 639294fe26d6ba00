#include "cli/page.h"

#include "cli/messages.h"
#include "cli/report.h"
#include "io/ordinal.h"
#include "tournament/standings.h"
#include "write/html/text.h"
#include "write/table.h"

#include <inttypes.h>

/* What must be known of all the games on a web page before its head is written. */

enum { GAMES_ADVISED = 10000, COUNT_SIZE = 32 };

/* Counts a game as the HTML writer gave it. The event is copied to the arena, which may fail. */
static void page_facts_add(struct cli_page_facts *facts, struct pdn_arena *arena,
			   struct pdn_text piece)
{
	const struct pdn_text event = pdn_html_draft_event(piece);

	if (facts->games++ == 0)
		facts->event = pdn_arena_copy(arena, event);
	else if (!pdn_text_equal(facts->event, event))
		facts->event.length = 0;
}

/* Appends the head, under the title; or if that is null, under the event or the number of games. */
static void put_page_head(struct pdn_buffer *out, const struct cli_page_facts *facts,
			  const char *title)
{
	char bytes[COUNT_SIZE];
	struct pdn_buffer count = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_putf(&count, "%" PRIu64 " game%s", facts->games, cli_plural(facts->games));
	if (title != NULL)
		pdn_put_html_head(out, pdn_text_of(title));
	else
		pdn_put_html_head(out,
				  facts->event.length > 0 ? facts->event : pdn_buffer_text(&count));
}

/* Warns if the page of that name has so many games that a browser will be slow. */
static void warn_of_long_page(const struct cli_tool *tool, const struct cli_page_facts *facts,
			      const char *name)
{
	if (facts->games > GAMES_ADVISED)
		cli_warn(tool,
			 "%s: warning: a page of %" PRIu64
			 " games is slow to open; pdn-split makes "
			 "several, as in pdn-split --games 1000 'site/{Event}-{part}.html'",
			 name, facts->games);
}

/* The cross-table on a web page: the head, each row in turn, and the foot. */

static const char *const tiebreak_headings[PDN_TIEBREAKS] = {
	[PDN_BY_WINS] = "Wins",
	[PDN_BY_DIRECT] = "Direct",
	[PDN_BY_BERGER] = "<abbr title=\"Sonneborn-Berger\">SB</abbr>",
	[PDN_BY_SOLKOFF] = "Solkoff",
	[PDN_BY_SOLKOFF_TRUNCATED] = "Truncated Solkoff",
	[PDN_BY_SOLKOFF_MEDIAN] = "Median Solkoff",
	[PDN_BY_RATING] = "Rating",
	[PDN_BY_PERFORMANCE] = "Performance",
};

static void put_standings_head(struct pdn_buffer *out, const struct pdn_standings *standings,
			       const struct pdn_crosstable *cross)
{
	pdn_put_string(out, "<section class=\"standings\"><h2>Standings</h2>\n"
			    "<div class=\"scroll\" tabindex=\"0\" role=\"region\" "
			    "aria-label=\"Cross-table\"><table>\n<thead><tr>"
			    "<th scope=\"col\">Rank</th><th scope=\"col\">No.</th>"
			    "<th scope=\"col\" class=\"name\">Player</th>");
	for (size_t column = 0; column < cross->columns; column++) {
		pdn_put_string(out, "<th scope=\"col\">");
		pdn_put_cross_heading(out, cross, column);
		pdn_put_string(out, "</th>");
	}
	pdn_put_string(out, "<th scope=\"col\" class=\"total\">Points</th>");
	for (size_t i = 0; i < standings->tiebreak_count; i++)
		pdn_putf(out, "<th scope=\"col\">%s</th>",
			 tiebreak_headings[standings->tiebreaks[i]]);
	pdn_put_string(out, "</tr></thead>\n<tbody>\n");
}

static void put_cell(struct pdn_buffer *out, const struct pdn_crosstable *cross, size_t row,
		     size_t column)
{
	const struct pdn_cross_cell cell = pdn_crosstable_cell(cross, row, column);
	const bool is_self = cross->layout == PDN_CROSS_GRID && row == column;

	pdn_put_string(out, is_self ? "<td class=\"self\">" : "<td>");
	for (size_t i = 0; i < cell.count; i++) {
		const struct pdn_played *const played = cell.results[i].played;

		pdn_putf(out, "%s<a href=\"#g%" PRIu64 "\">", i > 0 ? " " : "", played->game);
		pdn_put_cross_result(out, cross, played);
		pdn_put_string(out, "</a>");
	}
	pdn_put_string(out, "</td>");
}

static void put_total(struct pdn_buffer *out, const char *start_tag, uint64_t hundredths)
{
	pdn_put_string(out, start_tag);
	pdn_put_hundredths(out, hundredths);
	pdn_put_string(out, "</td>");
}

/* A result links to the article that has the number which its game was added with. */
static void put_standings_row(struct pdn_buffer *out, const struct pdn_standings *standings,
			      const struct pdn_crosstable *cross, size_t row)
{
	const struct pdn_standing *const player = pdn_standing_at(standings, row);

	pdn_putf(out, "<tr><td>%zu</td><td>%zu</td><th scope=\"row\" class=\"name\">", player->rank,
		 row + 1);
	pdn_put_html_text(out, player->group.name);
	pdn_put_string(out, "</th>");
	for (size_t column = 0; column < cross->columns; column++)
		put_cell(out, cross, row, column);
	put_total(out, "<td class=\"total\">", 50 * player->half_points);
	for (size_t i = 0; i < standings->tiebreak_count; i++)
		put_total(out, "<td>", player->tiebreak[i]);
	pdn_put_string(out, "</tr>\n");
}

static void put_standings_foot(struct pdn_buffer *out, const struct pdn_crosstable *cross)
{
	pdn_put_string(out, "</tbody></table></div>\n");
	if (cross->layout != PDN_CROSS_GRID)
		pdn_put_string(out, "<p>14w2: against No. 14, with White, 2 points. "
				    "F marks a forfeit.</p>\n");
	pdn_put_string(out, "</section>\n");
}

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
	page_facts_add(&page->facts, &page->arena, piece);
	if (page->pieces == NULL || page->key.failed || page->arena.failed)
		cli_fatal(tool, "out of memory");
	pdn_sorter_add(page->pieces, pdn_buffer_text(&page->key), piece);
	demand_spool(tool, page);
}

static void write_standings(struct cli_tool *tool, struct cli_ranking *ranking,
			    const struct pdn_crosstable *cross, struct pdn_buffer *out)
{
	put_standings_head(out, &ranking->standings, cross);
	for (size_t row = 0; row < cross->rows && cli_drain(tool, out); row++)
		put_standings_row(out, &ranking->standings, cross, row);
	put_standings_foot(out, cross);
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
	warn_of_long_page(tool, &page->facts, cli_output_label(tool));
	put_page_head(&out, &page->facts, page->title);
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

/* A set of files of which each is a web page. */

static const struct cli_page_facts *facts_of(const struct cli_page_set *pages,
					     const struct cli_set_file *file)
{
	return pdn_map_find(&pages->facts, pdn_text_of(file->name));
}

static void put_head(void *context, struct pdn_buffer *out, const struct cli_set_file *file)
{
	struct cli_page_set *const pages = context;

	pdn_html_page_free(&pages->html);
	put_page_head(out, facts_of(pages, file), NULL);
}

static void put_piece(void *context, struct pdn_buffer *out, struct pdn_text piece)
{
	pdn_html_page_add(&((struct cli_page_set *)context)->html, out, piece);
}

static void put_foot(void *context, struct pdn_buffer *out, const struct cli_set_file *file)
{
	(void)file;
	pdn_put_html_foot(out, &((struct cli_page_set *)context)->html);
}

void cli_page_set_start(struct cli_page_set *pages, struct cli_file_set *set)
{
	pages->facts.value_size = sizeof(struct cli_page_facts);
	set->put_head = put_head;
	set->put_piece = put_piece;
	set->put_foot = put_foot;
	set->context = pages;
}

bool cli_page_set_see(struct cli_page_set *pages, const char *name, struct pdn_text piece)
{
	struct cli_page_facts *const facts = pdn_map_get_or_add(&pages->facts, pdn_text_of(name));

	if (facts != NULL)
		page_facts_add(facts, &pages->facts.arena, piece);
	return facts != NULL && !pages->facts.arena.failed;
}

void cli_page_set_warn(const struct cli_tool *tool, const struct cli_page_set *pages,
		       const struct cli_file_set *set)
{
	for (size_t i = 0; i < pages->facts.count; i++) {
		const struct cli_set_file *const file = cli_file_set_at(set, i);

		warn_of_long_page(tool, facts_of(pages, file), file->name);
	}
}

void cli_page_set_free(struct cli_page_set *pages)
{
	pdn_map_free(&pages->facts);
	pdn_html_page_free(&pages->html);
}
