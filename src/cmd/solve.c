/*
 * pdn-solve: who wins with best play. One position is made into a game without moves, so that it
 * takes the same way as a file's games. Games are solved as they are delivered, one at a time,
 * since the solver itself uses every thread.
 */
#include "cli/loop.h"
#include "cli/position.h"
#include "cli/solver.h"
#include "rules/fen.h"
#include "search/best_line.h"

#include <inttypes.h>
#include <unistd.h>

#define OWN_NAMES "value|distance|best|claim|memory|tag_agrees"

/* In the order of the names. With --moves, the last one hides the usual field of its name. */
enum own_field { VALUE, DISTANCE, BEST, CLAIM, MEMORY, TAG_AGREES, MOVE, OWN_FIELDS };

enum solve_output { SOLVE_ROWS, SOLVE_MOVES, SOLVE_GAMES, SOLVE_SUMMARY };

enum { UNKNOWNS_SHOWN = 10 };

struct solving {
	struct cli_tool tool;
	struct cli_position given;
	struct pdn_buffer own_game; /* made of the one position; empty if games are read */
	struct cli_ply_range range;
	enum solve_output output;
	struct pdn_columns columns;
	bool wants_claim;

	struct cli_solver shared;
	struct cli_progress progress;
	bool warned_of_guess;
	uint64_t chosen;
	uint64_t unknowns;

	/* Of the position in hand. */
	const struct pdn_entry *entry;
	struct pdn_subject *subject;
	struct pdn_tables *tables;
	struct pdn_solution solution;
	struct pdn_best_line line;
	struct pdn_value own[OWN_FIELDS];
	struct pdn_buffer text[OWN_FIELDS];

	/* For --to. */
	struct pdn_referee *referee;
	struct pdn_arena arena;

	struct pdn_buffer out;
};

static const struct cli_command command = {
	.name = "pdn-solve",
	.operands = "[FILE...]",
	.purpose = "Says who wins with best play, in one position or at the end of each game.",
	.example = "pdn-solve --variant english --fen W:WK27,K23:BK28,12",
	.shared = CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_FOR_FIELDS | CLI_TO | CLI_LINE_BUFFERED,
};

/* Messages. */

/* Says something about the position in hand. */
PDN_PRINTF(2, 3) static void tell(struct solving *solving, const char *format, ...)
{
	const struct pdn_plies *const plies = solving->subject->plies;
	const bool is_in_file = solving->own_game.length == 0;
	struct pdn_buffer words = {0};
	va_list arguments;

	if (is_in_file)
		pdn_putf(&words, "game %" PRIu64 ", ply %u: ", plies->replay->number, plies->ply);
	va_start(arguments, format);
	pdn_vputf(&words, format, arguments);
	va_end(arguments);
	cli_output_flush(&solving->tool.out);
	cli_warn_at(&solving->tool, is_in_file ? solving->entry : NULL, "%s",
		    pdn_buffer_string(&words));
	pdn_buffer_free(&words);
}

static void tell_unknown(struct solving *solving, const struct pdn_error *error)
{
	const double memory = solving->solution.memory;
	/* Few machines have a terabyte to spare, so beyond that -S is no advice. */
	const bool may_fit = memory > (double)solving->shared.solver.memory && memory < 1e12;

	cli_raise(&solving->tool, error->kind == PDN_NO_MEMORY ? CLI_TROUBLE : CLI_FINDING);
	solving->unknowns++;
	if (error->kind == PDN_NO_MEMORY)
		tell(solving, "unknown, since memory ran out; a smaller -S refuses such work");
	else if (solving->unknowns <= UNKNOWNS_SHOWN)
		tell(solving, "unknown, since %s%s", error->message,
		     may_fit ? "; -S raises the limit" : "");
}

/* A problem is a game from a FEN. Its result says what best play gives from the start. */
static void check_problem(struct solving *solving, const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	const enum pdn_result stated = pdn_game_result(replay->game);
	const struct pdn_outcome outcome =
		pdn_outcome_of_score(solving->solution.score, pdn_ply_position(plies)->turn);
	const enum pdn_result due = pdn_result_for(replay->form, outcome);
	const bool is_won = outcome.state == PDN_WON;

	if (plies->ply > 0 || pdn_game_tag(replay->game, PDN_TAG_FEN) == NULL ||
	    (stated != PDN_FIRST_WINS && stated != PDN_SECOND_WINS && stated != PDN_DRAW))
		return;
	solving->own[TAG_AGREES] =
		(struct pdn_value){.kind = PDN_VALUE_FLAG, .number = stated == due};
	if (stated == due)
		return;
	tell(solving, "the result is %.*s, but best play gives %s%s, which is written %s",
	     PDN_SHOW(pdn_game_result_text(replay->game)), is_won ? "a win for " : "a draw",
	     is_won ? replay->form->side_name[outcome.winner] : "",
	     pdn_result_spelling(due, replay->form->two_point_scale));
	cli_raise(&solving->tool, CLI_FINDING);
}

/* Rows. */

static void set_word(struct solving *solving, enum own_field field, const char *word)
{
	solving->own[field] = (struct pdn_value){.kind = PDN_VALUE_TEXT, .text = pdn_text_of(word)};
}

/* The field becomes what its buffer holds. */
static void set_text(struct solving *solving, enum own_field field, enum pdn_value_kind kind)
{
	cli_demand_memory(&solving->tool, !solving->text[field].failed);
	solving->own[field] = (struct pdn_value){.kind = kind,
						 .is_notation = field != MEMORY,
						 .text = pdn_buffer_text(&solving->text[field])};
	solving->text[field].length = 0;
}

/* The position must have been solved, so only memory can fail. */
static void find_line(struct solving *solving, const struct pdn_move *first)
{
	struct pdn_error error = {0};
	const bool found =
		pdn_find_best_line(solving->tables, pdn_ply_position(solving->subject->plies),
				   first, &solving->line, &error);

	cli_progress_clear(&solving->progress);
	if (!found)
		cli_fatal(&solving->tool, "%s", error.message);
}

/* The score is that of the move, or of the position if the move is null. */
static void set_score(struct solving *solving, pdn_score score, const struct pdn_move *move)
{
	const struct pdn_plies *const plies = solving->subject->plies;

	solving->own[DISTANCE] = solving->own[CLAIM] = (struct pdn_value){0};
	set_word(solving, VALUE, pdn_score_name(score));
	if (score == PDN_SCORE_DRAWN)
		return;
	solving->own[DISTANCE] =
		(struct pdn_value){.kind = PDN_VALUE_NUMBER, .number = pdn_score_distance(score)};
	if (!solving->wants_claim || !pdn_has_draw_claims(plies->replay->form))
		return;
	find_line(solving, move);

	const struct pdn_outcome claim = pdn_claim_on_line(plies, &solving->line);

	if (claim.state == PDN_DRAWN)
		set_word(solving, CLAIM, pdn_reason_name(claim));
}

/* The legal moves are given in the order of pdn-moves. */
static void put_rows(struct solving *solving, const struct pdn_listed_move *legal,
		     enum pdn_notation notation, bool is_known)
{
	const struct pdn_variant *const form = solving->entry->replay->form;
	const struct pdn_solution *const solution = &solving->solution;

	if (is_known) {
		pdn_put_best_moves(&solving->text[BEST], form, notation, solution, legal);
		set_text(solving, BEST, PDN_VALUE_LIST);
	}
	if (solving->output == SOLVE_ROWS) {
		if (is_known)
			set_score(solving, solution->score, NULL);
		pdn_put_columns_row(&solving->out, &solving->columns, solving->subject);
		return;
	}
	for (size_t i = 0; i < solution->moves.count; i++) {
		pdn_put_path(&solving->text[MOVE], form, notation, &legal[i].path);
		set_text(solving, MOVE, PDN_VALUE_TEXT);
		if (is_known)
			set_score(solving, pdn_score_of_move(solution, &legal[i].move),
				  &legal[i].move);
		pdn_put_columns_row(&solving->out, &solving->columns, solving->subject);
	}
}

static void write_rows(struct solving *solving, bool is_known)
{
	const struct pdn_plies *const plies = solving->subject->plies;
	const struct pdn_variant *const form = plies->replay->form;
	const enum pdn_notation notation =
		form != NULL ? cli_notation(&solving->given, form) : PDN_NUMERIC;
	struct pdn_listed_move *const legal =
		pdn_order_moves(form, notation, pdn_ply_position(plies), &solving->solution.moves,
				solving->given.captures.index);

	cli_demand_memory(&solving->tool, legal != NULL);
	if (solving->solution.memory > 0) {
		pdn_put_memory(&solving->text[MEMORY], solving->solution.memory);
		set_text(solving, MEMORY, PDN_VALUE_TEXT);
	}
	put_rows(solving, legal, notation, is_known);
	free(legal);
	cli_drain(&solving->tool, &solving->out);
}

/* A game that is not solved is written as it is. */
static void write_game(struct solving *solving, bool is_known)
{
	struct pdn_replay *replay = solving->entry->replay;

	if (is_known) {
		find_line(solving, NULL);
		replay = pdn_play_out(solving->subject->plies, &solving->line, solving->referee);
	}
	cli_put_game(&solving->tool, &solving->out, replay, solving->referee);
	cli_write_game(&solving->tool, pdn_buffer_text(&solving->out));
	solving->out.length = 0;
}

/* Solving. */

static bool solve(struct solving *solving, const struct pdn_plies *plies, struct pdn_error *error)
{
	const struct pdn_position *const position = pdn_ply_position(plies);

	solving->solution.memory = 0;
	solving->solution.moves.count = 0;
	if (!cli_has_known_rules(plies->replay, error))
		return false;
	if (solving->range.only_end && !plies->replay->whole)
		return pdn_fail(error,
				"the game cannot be replayed to its end; --ply %u solves the last "
				"position that is known",
				plies->ply);
	if (pdn_position_is_blank(position))
		return pdn_fail(error, "the board is empty");
	if (pdn_ply_in_doubt(plies))
		return pdn_fail(error, "the record leaves open what a capture took");
	if (pdn_ply_turn_unknown(plies))
		return pdn_fail(error, "the record does not say who is to move");
	if (solving->tables == NULL)
		solving->tables = pdn_tables_for(&solving->shared.solver, plies->replay->form);
	cli_demand_memory(&solving->tool, solving->tables != NULL);
	cli_progress_start(&solving->progress);
	return solving->output == SOLVE_SUMMARY
		       ? pdn_count_totals(solving->tables, position, &solving->solution, error)
		       : pdn_solve(solving->tables, position, &solving->solution, error);
}

static void answer(struct solving *solving, const struct pdn_plies *plies)
{
	struct pdn_error error = {0};
	const bool is_known = solve(solving, plies, &error);

	cli_progress_clear(&solving->progress);
	solving->chosen++;
	memset(solving->own, 0, sizeof solving->own);
	set_word(solving, VALUE, "unknown");
	if (is_known && plies->replay->origin == PDN_GUESSED && !solving->warned_of_guess) {
		solving->warned_of_guess = true;
		tell(solving, "solved as %s, which is a guess; --variant names the rules",
		     plies->replay->variant->name);
	}
	if (!is_known)
		tell_unknown(solving, &error);
	else if (solving->output != SOLVE_SUMMARY)
		check_problem(solving, plies);
	if (solving->output == SOLVE_ROWS || solving->output == SOLVE_MOVES)
		write_rows(solving, is_known);
	else if (solving->output == SOLVE_GAMES && (is_known || solving->own_game.length == 0))
		write_game(solving, is_known);
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct solving *const solving = context;
	const struct cli_ply_range range = solving->range;
	const uint32_t end = entry->replay->plies;
	struct pdn_plies plies;

	if (solving->output == SOLVE_GAMES && entry->replay->game->partial)
		return PDN_GO_ON;
	solving->entry = entry;
	solving->tables = NULL;
	solving->subject = &cli_scratch_for(&solving->tool, entry, NULL)->subject;
	solving->subject->own = solving->own;
	solving->subject->plies = &plies;
	pdn_plies_start(&plies, entry->replay, range.only_end ? PDN_LAST_PLY : PDN_EVERY_PLY, false,
			solving->subject->moves);
	if (solving->wants_claim)
		pdn_plies_track_draws(&plies);
	if (solving->output == SOLVE_GAMES && range.first > end)
		write_game(solving, false);
	if (range.only_end)
		pdn_plies_next(&plies);
	do
		if (plies.ply >= range.first)
			answer(solving, &plies);
	while (plies.ply < end && plies.ply < range.last && pdn_plies_next(&plies));
	solving->subject->plies = NULL;
	return PDN_GO_ON;
}

/* The summary. */

static unsigned pieces_in(const struct pdn_balance *balance)
{
	unsigned pieces = 0;

	for (unsigned side = 0; side < 2; side++) {
		pieces += balance->hand[side];
		for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
			pieces += balance->count[side][piece];
	}
	return pieces;
}

static int fewest_pieces_first(const void *a, const void *b)
{
	const struct pdn_balance *const first =
		&(*(const struct pdn_score_table *const *)a)->index.balance;
	const struct pdn_balance *const second =
		&(*(const struct pdn_score_table *const *)b)->index.balance;

	return pieces_in(first) != pieces_in(second)
		       ? (int)pieces_in(first) - (int)pieces_in(second)
		       : memcmp(first, second, sizeof *first);
}

static void put_totals(struct pdn_table *rows, const struct pdn_tables *tables,
		       const struct pdn_score_table *table)
{
	const struct pdn_balance *const balance = &table->index.balance;
	const struct pdn_totals *const totals = &table->totals;
	const unsigned sides[] = {balance->turn, pdn_opponent(balance->turn)};

	pdn_cell_string(rows, tables->variant.name);
	for (unsigned i = 0; i < 4; i++)
		pdn_cell_number(rows, balance->count[sides[i / 2]][PDN_MAN + i % 2]);
	pdn_cell_number(rows, totals->wins + totals->draws + totals->losses);
	pdn_cell_number(rows, totals->wins);
	pdn_cell_number(rows, totals->draws);
	pdn_cell_number(rows, totals->losses);
	if (totals->wins > 0)
		pdn_cell_number(rows, pdn_score_distance(totals->longest_win));
	else
		pdn_cell_string(rows, NULL);
	pdn_cell_string(rows, tables->symmetries.reversal.swaps_colours ? "either"
									: pdn_side_word(sides[0]));
	for (unsigned i = 0; i < 2; i++)
		pdn_cell_number(rows, balance->hand[sides[i]]);
	for (unsigned i = 0; i < 4; i++)
		pdn_cell_number(rows, balance->count[sides[i / 2]][PDN_LOOSE_CROWN_PIECE + i % 2]);
	pdn_row_end(rows);
}

static void write_summary(struct solving *solving)
{
	static const char *const names[] = {
		"variant",	"mover_men",	"mover_kings", "other_men",    "other_kings",
		"positions",	"win",		"draw",	       "loss",	       "longest_win",
		"turn",		"mover_hand",	"other_hand",  "mover_crowns", "mover_ridden",
		"other_crowns", "other_ridden", NULL};
	struct pdn_table rows = {&solving->out, solving->columns.format, names, 0};
	PDN_VECTOR(const struct pdn_score_table *) counted = {0};

	if (!solving->tool.no_header)
		pdn_table_header(&rows);
	for (size_t i = 0; i < solving->shared.solver.by_rules.count; i++) {
		const struct pdn_tables *const tables =
			solving->shared.solver.by_rules.items[i].value;

		counted.count = 0;
		for (size_t j = 0; j < tables->by_balance.count; j++) {
			const struct pdn_score_table *const table =
				tables->by_balance.items[j].value;

			if (table->is_counted)
				PDN_PUSH(&counted, table);
		}
		if (counted.count > 0)
			qsort((void *)counted.at, counted.count,
			      sizeof(const struct pdn_score_table *), fewest_pieces_first);
		for (size_t j = 0; j < counted.count; j++)
			put_totals(&rows, tables, counted.at[j]);
	}
	cli_demand_memory(&solving->tool, !counted.failed);
	free((void *)counted.at);
	cli_write_table(&solving->tool, &rows);
}

/* The options. */

struct given {
	const char *ply, *columns;
	bool start, moves, summary;
};

static void choose_input(struct solving *solving, const struct given *given)
{
	struct cli_tool *const tool = &solving->tool;
	struct cli_position *const one = &solving->given;
	struct pdn_buffer *const game = &solving->own_game;
	const int ways = (one->fen != NULL) + (one->arrangement != NULL) + given->start;

	solving->range = cli_ply_range(tool, given->ply != NULL ? given->ply : "last");
	if (ways == 0 && one->game_type != NULL)
		cli_fatal(tool, "--game-type goes with --fen, --arrangement or --start");
	if (ways == 0 && tool->operand_count == 0 && isatty(STDIN_FILENO))
		cli_fatal(
			tool,
			"give files of games, or a position with --fen, --arrangement or --start");
	if (ways == 0)
		return;
	if (ways > 1 || tool->operand_count > 0)
		cli_fatal(tool, "give only one of --fen, --arrangement, --start and files");
	if (given->ply != NULL)
		cli_fatal(tool, "--ply is for games, and one position has no plies");
	cli_read_position(tool, one);
	tool->input.variant = one->variant;
	tool->input.encoding = NULL;
	tool->input.layout = 0;
	pdn_put_string(game, "[Event \"Best play\"]\n");
	if (!given->start) {
		pdn_put_string(game, "[FEN \"");
		pdn_put_fen(game, one->variant, one->variant->notation, &one->position);
		pdn_put_string(game, "\"]\n");
	}
	pdn_put_string(game, "*\n");
	cli_demand_memory(tool, !game->failed);
}

static void choose_columns(struct solving *solving, const char *list)
{
#define PLACE "file,game,ply,variant,turn,"
	static const struct pdn_default_row rows[2][2] = {
		{{PLACE "value,distance,best,claim", .own_names = OWN_NAMES},
		 {PLACE "move,value,distance,claim", .own_names = OWN_NAMES "|move"}},
		{{"value,distance,best,claim", .own_names = OWN_NAMES},
		 {"move,value,distance,claim", .own_names = OWN_NAMES "|move"}},
	};

	cli_read_columns(&solving->tool, list,
			 &rows[solving->own_game.length > 0][solving->output == SOLVE_MOVES],
			 &solving->columns);
	for (size_t i = 0; i < solving->columns.count; i++)
		solving->wants_claim |= pdn_text_is(solving->columns.fields[i].name, "claim");
}

static void choose_games(struct solving *solving)
{
	struct cli_tool *const tool = &solving->tool;

	if (!solving->range.only_end && solving->range.first != solving->range.last)
		cli_fatal(tool, "a game is played out from one ply, and --ply gives a range");
	solving->output = SOLVE_GAMES;
	solving->wants_claim = true;
	cli_choose_writer(tool);
	cli_use_spelling(tool, &solving->given);
	solving->referee = cli_new_referee(tool, &solving->arena);
}

static void choose_output(struct solving *solving, const struct given *given)
{
	struct cli_tool *const tool = &solving->tool;
	const bool wants_rows =
		given->moves || given->summary || given->columns != NULL || tool->format.given;

	if (tool->to.given && wants_rows)
		cli_fatal(tool, "--to writes games, and --columns, --format, --moves and --summary "
				"are for rows");
	if (given->summary && (given->moves || given->columns != NULL))
		cli_fatal(tool, "--summary has its own rows, and takes no --moves or --columns");
	if (tool->to.given || (cli_output_names_games(tool) && !wants_rows)) {
		choose_games(solving);
		return;
	}
	solving->output = given->summary ? SOLVE_SUMMARY : given->moves ? SOLVE_MOVES : SOLVE_ROWS;
	solving->columns.format = cli_table_format(tool);
	if (!given->summary)
		choose_columns(solving, given->columns);
}

static void read_options(struct solving *solving, int argc, char **argv)
{
	struct cli_tool *const tool = &solving->tool;
	struct given given = {0};
	const struct cli_option options[] = {
		{0, "start", NULL, "solve the variant's start", .flag = &given.start},
		CLI_POSITION_OPTIONS(&solving->given),
		{0, "ply", "N|A..B|last", "these positions of each game; 0 is the start",
		 .value = &given.ply},
		CLI_SOLVER_OPTION(&solving->shared),
		{0, "columns", "LIST", "these fields as the columns", CLI_OUTPUT,
		 .value = &given.columns},
		{0, "title", "TEXT", "the title of a web page", CLI_OUTPUT,
		 .value = &tool->document.title},
		{0, "moves", NULL, "a row for each legal move", CLI_OUTPUT, .flag = &given.moves},
		{0, "summary", NULL, "count the wins, draws and losses of each balance", CLI_OUTPUT,
		 .flag = &given.summary},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_input(solving, &given);
	choose_output(solving, &given);
	cli_demand_title(tool, tool->write.format == PDN_TO_HTML, "--to html");
	cli_solver_start(&solving->shared, tool, &solving->progress);
}

static int finish(struct solving *solving)
{
	struct cli_tool *const tool = &solving->tool;

	cli_output_flush(&tool->out);
	if (solving->unknowns > UNKNOWNS_SHOWN)
		cli_warn(tool, "%" PRIu64 " of %" PRIu64 " positions are unknown",
			 solving->unknowns, solving->chosen);
	if (solving->chosen == 0 && tool->status == CLI_SUCCESS && solving->range.first > 0) {
		cli_warn(tool, "no game reaches ply %u; the start is --ply 0",
			 solving->range.first);
		cli_raise(tool, CLI_FINDING);
	}
	cli_solver_finish(&solving->shared);
	PDN_VECTOR_FREE(&solving->line.plies);
	for (size_t i = 0; i < OWN_FIELDS; i++)
		pdn_buffer_free(&solving->text[i]);
	pdn_referee_free(solving->referee);
	pdn_arena_free(&solving->arena);
	pdn_columns_free(&solving->columns);
	pdn_buffer_free(&solving->own_game);
	pdn_buffer_free(&solving->out);
	return cli_finish(tool);
}

int main(int argc, char **argv)
{
	static struct solving solving;
	struct cli_tool *const tool = &solving.tool;

	read_options(&solving, argc, argv);

	const struct pdn_text own_game = pdn_buffer_text(&solving.own_game);
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &solving, .deliver = deliver},
				.report_level = CLI_REPORT_ERRORS,
				.writes_games = solving.output == SOLVE_GAMES};

	if (own_game.length > 0)
		tool->input.content = &own_game;
	cli_open(tool);
	if (solving.output == SOLVE_GAMES)
		cli_protect_inputs(tool, "a game with other moves");
	else if (solving.output != SOLVE_SUMMARY)
		cli_write_header(tool, &solving.columns);
	cli_loop_run(&loop);
	if (solving.output == SOLVE_SUMMARY)
		write_summary(&solving);
	/* One position without its line is not worth the place of an existing file. */
	if (solving.output == SOLVE_GAMES && own_game.length > 0 && solving.unknowns > 0 &&
	    cli_output_temporary(&tool->out) != NULL)
		cli_output_close(&tool->out);
	return finish(&solving);
}
