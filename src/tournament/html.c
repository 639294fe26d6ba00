/* The cross-table as it stands on top of a web page. write/html/page.css has its style. */
#include "tournament/standings.h"

#include "write/html/html.h"
#include "write/table.h"

#include <inttypes.h>

static const char *const tiebreak_headings[PDN_TIEBREAKS] = {
	[PDN_BY_WINS] = "Wins",
	[PDN_BY_DIRECT] = "Direct",
	[PDN_BY_BERGER] = "<abbr title=\"Sonneborn-Berger\">SB</abbr>",
	[PDN_BY_SOLKOFF] = "Solkoff",
	[PDN_BY_SOLKOFF_TRUNCATED] = "Truncated Solkoff",
	[PDN_BY_SOLKOFF_MEDIAN] = "Median Solkoff",
	[PDN_BY_RATING] = "Rating",
	[PDN_BY_PERFORMANCE] = "Performance",
	[PDN_BY_BOARD_POINTS] = "Board points",
};

void pdn_put_html_standings_head(struct pdn_buffer *out, const struct pdn_crosstable *cross)
{
	pdn_put_string(out, "<section class=\"standings\"><h2>Standings</h2>\n"
			    "<div class=\"scroll\" tabindex=\"0\" role=\"region\" "
			    "aria-label=\"Cross-table\"><table>\n<thead><tr>"
			    "<th scope=\"col\">Rank</th><th scope=\"col\">No.</th>");
	pdn_putf(out, "<th scope=\"col\" class=\"name\">%s</th>",
		 cross->standings->of_teams ? "Team" : "Player");
	for (size_t column = 0; column < cross->columns; column++) {
		pdn_put_string(out, "<th scope=\"col\">");
		pdn_put_cross_heading(out, cross, column);
		pdn_put_string(out, "</th>");
	}
	pdn_put_string(out, "<th scope=\"col\" class=\"total\">Points</th>");
	for (size_t i = 0; i < cross->standings->tiebreak_count; i++)
		pdn_putf(out, "<th scope=\"col\">%s</th>",
			 tiebreak_headings[cross->standings->tiebreaks[i]]);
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

void pdn_put_html_standings_row(struct pdn_buffer *out, const struct pdn_crosstable *cross,
				size_t row)
{
	const struct pdn_standing *const player = pdn_standing_at(cross->standings, row);

	pdn_putf(out, "<tr><td>%zu</td><td>%zu</td><th scope=\"row\" class=\"name\">", player->rank,
		 row + 1);
	pdn_put_html_text(out, player->group.name);
	pdn_put_string(out, "</th>");
	for (size_t column = 0; column < cross->columns; column++)
		put_cell(out, cross, row, column);
	put_total(out, "<td class=\"total\">", 50 * player->half_points);
	for (size_t i = 0; i < cross->standings->tiebreak_count; i++)
		put_total(out, "<td>", player->tiebreak[i]);
	pdn_put_string(out, "</tr>\n");
}

void pdn_put_html_standings_foot(struct pdn_buffer *out, const struct pdn_crosstable *cross)
{
	pdn_put_string(out, "</tbody></table></div>\n");
	if (cross->standings->of_teams)
		pdn_put_string(out, "<p>Each result is the team's board points in a match. A match "
				    "is worth 2, 1 or 0 points.</p>\n");
	if (cross->layout != PDN_CROSS_GRID)
		pdn_put_string(out, "<p>14w2: against No. 14, with White, 2 points. "
				    "F marks a forfeit.</p>\n");
	pdn_put_string(out, "</section>\n");
}
