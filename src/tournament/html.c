/* The cross-table on a web page, with a key made from its own cells. */
#include "tournament/standings.h"

#include "write/html/html.h"
#include "write/table.h"

#include <inttypes.h>

static const char *const tiebreak_headings[PDN_TIEBREAKS] = {
	[PDN_BY_WINS] = "Wins",
	[PDN_BY_DIRECT] = "Direct",
	[PDN_BY_BERGER] = "SB",
	[PDN_BY_SOLKOFF] = "Solkoff",
	[PDN_BY_SOLKOFF_TRUNCATED] = "Truncated Solkoff",
	[PDN_BY_SOLKOFF_MEDIAN] = "Median Solkoff",
	[PDN_BY_RATING] = "Rating",
	[PDN_BY_PERFORMANCE] = "Performance",
	[PDN_BY_BOARD_POINTS] = "Board points",
};

/* Appends "14w2: against No. 14, with White, 2 points", or the like for a bye or in a grid. */
static void put_example(struct pdn_buffer *out, const struct pdn_crosstable *cross,
			const struct pdn_cross_result *result)
{
	const struct pdn_played *const played = result->played;
	const bool of_teams = cross->standings->of_teams;
	const uint64_t half_points = of_teams ? played->board_half_points : played->half_points;

	pdn_put_cross_result(out, cross, played);
	if (cross->layout == PDN_CROSS_GRID) {
		pdn_putf(out, " in row %zu, column ", result->row + 1);
		pdn_put_cross_heading(out, cross, result->column);
	}
	if (played->opponent == NULL)
		pdn_put_string(out, ": no opponent, ");
	else
		pdn_putf(out, ": against No. %zu, ", played->opponent->row + 1);
	if (played->opponent != NULL && cross->layout != PDN_CROSS_GRID) {
		pdn_put_string(out, "with ");
		pdn_put_html_text(out, cross->standings->side_name[played->side]);
		pdn_put_string(out, of_teams ? " in the first game, " : ", ");
	}
	pdn_put_hundredths(out, 50 * half_points);
	pdn_putf(out, " %spoint%s", of_teams ? "board " : "", half_points == 2 ? "" : "s");
	pdn_put_string(out, played->forfeit	       ? ", by forfeit (F). "
			    : played->won && !of_teams ? " for a win. "
						       : ". ");
}

/* Explains one result of each kind that the table has: played, forfeited, and a bye. */
static void put_examples(struct pdn_buffer *out, const struct pdn_crosstable *cross)
{
	const struct pdn_cross_result *examples[3] = {NULL};

	for (const struct pdn_cross_result *result = cross->results; result->played != NULL;
	     result++) {
		const size_t kind = result->played->forfeit	       ? 1
				    : result->played->opponent == NULL ? 2
								       : 0;

		if (examples[kind] == NULL || (result->played->won && !examples[kind]->played->won))
			examples[kind] = result;
	}
	for (size_t kind = 0; kind < PDN_COUNT(examples); kind++)
		if (examples[kind] != NULL)
			put_example(out, cross, examples[kind]);
}

static void put_key(struct pdn_buffer *out, const struct pdn_crosstable *cross)
{
	pdn_put_string(out, "<p class=\"key\">");
	put_examples(out, cross);
	if (cross->layout == PDN_CROSS_GAMES)
		pdn_put_string(out, "g1: the row's first game. ");
	if (cross->standings->of_teams)
		pdn_put_string(out, "A match is worth 2, 1 or 0 points. ");
	for (size_t i = 0; i < cross->standings->tiebreak_count; i++)
		if (cross->standings->tiebreaks[i] == PDN_BY_BERGER)
			pdn_put_string(out, "SB: Sonneborn-Berger.");
	pdn_put_string(out, "</p>\n");
}

/* Appends all that may make the table wrong. */
static void put_doubts(struct pdn_buffer *out, const struct pdn_html_table *table)
{
	static const char *const lacks[PDN_LEFT_NO_MEMORY] = {
		[PDN_LEFT_NO_PLAYERS] = "players",
		[PDN_LEFT_NO_TEAMS] = "teams",
		[PDN_LEFT_NO_RESULT] = "a result",
		[PDN_LEFT_SCORES] = "a result on the usual scale",
		[PDN_LEFT_OTHER_RESULT] = "a result that can be read",
	};

	for (size_t i = PDN_LEFT_NO_PLAYERS; i < PDN_COUNT(lacks); i++)
		if (table->left_out[i] > 0)
			pdn_putf(out,
				 "<p class=\"note\">%" PRIu64 " %s left out for lack of %s.</p>\n",
				 table->left_out[i],
				 table->left_out[i] == 1 ? "game is" : "games are", lacks[i]);
	if (table->copies > 0)
		pdn_putf(out,
			 "<p class=\"note\">%" PRIu64 " %s left out for repeating another.</p>\n",
			 table->copies, table->copies == 1 ? "record is" : "records are");
	if (pdn_group_count(&table->cross.standings->events) > 1)
		pdn_putf(out, "<p class=\"note\">The games name %zu different events.</p>\n",
			 pdn_group_count(&table->cross.standings->events));
	if (table->has_near_names)
		pdn_putf(out,
			 "<p class=\"note\">Some rows may be one %s under several names.</p>\n",
			 pdn_entrant_word(table->cross.standings));
	if (table->has_gaps)
		pdn_put_string(
			out,
			"<p class=\"note\">Some games seem to be missing from the records.</p>\n");
}

void pdn_put_html_standings_head(struct pdn_buffer *out, const struct pdn_html_table *table)
{
	const struct pdn_crosstable *const cross = &table->cross;

	pdn_put_string(out, "<section class=\"standings\"><header><h2>Standings</h2>");
	if (table->has_games)
		pdn_put_string(out, "<a class=\"skip\" href=\"#games\">Skip to the games</a>");
	pdn_put_string(out, "</header>\n");
	put_doubts(out, table);
	put_key(out, cross);
	pdn_put_string(out, "<div class=\"scroll\" tabindex=\"0\" role=\"region\" "
			    "aria-label=\"Cross-table\"><table>\n<thead><tr>"
			    "<th scope=\"col\"><b>Rank</b></th><th scope=\"col\"><b>No.</b></th>");
	pdn_putf(out, "<th scope=\"col\" class=\"name\">%s</th>",
		 cross->standings->of_teams ? "Team" : "Player");
	for (size_t column = 0; column < cross->columns; column++) {
		pdn_put_string(out, "<th scope=\"col\">");
		pdn_put_cross_heading(out, cross, column);
		pdn_put_string(out, "</th>");
	}
	pdn_put_string(out, "<th scope=\"col\" class=\"total\"><b>Points</b></th>");
	for (size_t i = 0; i < cross->standings->tiebreak_count; i++)
		pdn_putf(out, "<th scope=\"col\"><b>%s</b></th>",
			 tiebreak_headings[cross->standings->tiebreaks[i]]);
	pdn_put_string(out, "</tr></thead>\n<tbody>\n");
}

static void put_cell(struct pdn_buffer *out, const struct pdn_html_table *table, size_t row,
		     size_t column)
{
	const struct pdn_crosstable *const cross = &table->cross;
	const struct pdn_cross_cell cell = pdn_crosstable_cell(cross, row, column);
	const bool is_self = cross->layout == PDN_CROSS_GRID && row == column;

	pdn_put_string(out, is_self ? "<td class=\"self\">" : "<td>");
	for (size_t i = 0; i < cell.count; i++) {
		const struct pdn_played *const played = cell.results[i].played;

		pdn_put_string(out, i > 0 ? " " : "");
		if (table->has_games)
			pdn_putf(out, "<a href=\"#g%" PRIu64 "\">", played->game);
		pdn_put_cross_result(out, cross, played);
		pdn_put_string(out, table->has_games ? "</a>" : "");
	}
	pdn_put_string(out, "</td>");
}

static void put_total(struct pdn_buffer *out, const char *start_tag, uint64_t hundredths)
{
	pdn_put_string(out, start_tag);
	pdn_put_hundredths(out, hundredths);
	pdn_put_string(out, "</td>");
}

void pdn_put_html_standings_row(struct pdn_buffer *out, const struct pdn_html_table *table,
				size_t row)
{
	const struct pdn_crosstable *const cross = &table->cross;
	const struct pdn_standing *const player = pdn_standing_at(cross->standings, row);

	pdn_putf(out, "<tr><td>%zu</td><td>%zu</td><th scope=\"row\" class=\"name\">", player->rank,
		 row + 1);
	pdn_put_html_text(out, player->group.name);
	pdn_put_string(out, "</th>");
	for (size_t column = 0; column < cross->columns; column++)
		put_cell(out, table, row, column);
	put_total(out, "<td class=\"total\">", 50 * player->half_points);
	for (size_t i = 0; i < cross->standings->tiebreak_count; i++)
		put_total(out, "<td>", player->tiebreak[i]);
	pdn_put_string(out, "</tr>\n");
}

void pdn_put_html_standings_foot(struct pdn_buffer *out)
{
	pdn_put_string(out, "</tbody></table></div>\n</section>\n");
}
