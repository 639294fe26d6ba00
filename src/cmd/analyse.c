/*
 * pdn-analyse: where a game was lost. Games are analysed as they are delivered, one at a time, and
 * the threads share out the positions of each. So a single game keeps every core busy too.
 */
#include "cli/loop.h"
#include "cli/solver.h"
#include "search/analysis.h"

#include <inttypes.h>

#define USUAL_COLUMNS "file,game,ply,side,move,eval,loss,best,judgement"

/* In the order of the names. The first four hide the fields that read the record. */
#define OWN_NAMES "eval|loss|proof|judgement|best|reply"
enum own_field { EVAL, LOSS, PROOF, JUDGEMENT, BEST, REPLY, OWN_FIELDS };

enum { QUICK_TABLES = 256 << 20, DEFAULT_PATIENCE = 20, SECONDS_MAX = 86400, SKIPS_SHOWN = 10 };

struct analysing {
	struct cli_tool tool;
	struct cli_loop loop;
	struct cli_ply_range range;
	bool writes_rows, is_afresh;
	bool searches, marks_novelty;
	struct pdn_columns columns;

	struct pdn_analyst analyst;
	struct cli_solver tables;
	const char *engine_name; /* or null */
	struct pdn_hub engine;

	bool warned_of_guess, warned_of_old_values, warned_of_old_novelty, told_of_engine,
		reached_range;
	uint64_t games, skipped;
	struct pdn_map puzzles; /* that have been written, by position and variant */

	struct pdn_referee *referee;
	struct pdn_arena arena;
	struct pdn_buffer text[OWN_FIELDS];
	struct pdn_buffer out;
};

static const struct cli_command command = {
	.name = "pdn-analyse",
	.operands = "[FILE...]",
	.purpose = "Evaluates every move, marks the blunders, and makes puzzles.",
	.example = "pdn-analyse -o annotated.pdn round3.pdn",
	.shared = CLI_FOR_GAMES | CLI_FOR_TABLES | CLI_FOR_FIELDS | CLI_REFERENCE | CLI_TO |
		  CLI_LINE_BUFFERED,
};

/* Analysing. */

/* Says something about a game, after all that has been written. */
static void tell(struct analysing *analysing, const struct pdn_entry *entry, const char *words,
		 const char *more)
{
	cli_progress_clear(&analysing->loop.progress);
	cli_output_flush(&analysing->tool.out);
	cli_warn_at(&analysing->tool, entry, "game %" PRIu64 " %s%s", entry->replay->number, words,
		    more);
}

static bool may_analyse(struct analysing *analysing, const struct pdn_replay *replay,
			struct pdn_error *error)
{
	if (!cli_has_known_rules(replay, error))
		return false;
	if (replay->as_typed)
		return pdn_fail(error, "its moves may be set as in a book; --layout says how");
	return analysing->engine_name == NULL || pdn_hub_begin(&analysing->engine, replay) ||
	       pdn_fail(error, "the engine does not play %s", replay->variant->name);
}

static void tell_of_engine(struct analysing *analysing, const struct pdn_entry *entry)
{
	const struct pdn_error *const error = &analysing->engine.error;

	if (analysing->told_of_engine)
		return;
	analysing->told_of_engine = true;
	tell(analysing, entry, "and all after it are not analysed, ", "because of the engine");
	cli_error(&analysing->tool, "%s: %s%s", analysing->engine_name, error->message,
		  error->kind == PDN_OVER_LIMIT ? "; --engine-timeout allows more" : "");
}

/* The game as it is to be searched and written. */
static struct pdn_replay *prepare(struct analysing *analysing, const struct pdn_entry *entry,
				  struct cli_ply_range range)
{
	struct pdn_referee *const referee = analysing->referee;
	struct pdn_replay *game = entry->replay;
	bool disagrees = false;

	if (analysing->is_afresh && analysing->searches)
		game = pdn_without_judgements(game, referee);
	if (game != NULL && analysing->is_afresh && analysing->marks_novelty)
		game = pdn_without_novelty(game, referee);
	if (game != NULL && analysing->marks_novelty)
		game = pdn_mark_novelty(&analysing->tool.reference, game, range.first, range.last,
					referee, &disagrees);
	cli_demand_memory(&analysing->tool, game != NULL);
	if (disagrees && !analysing->warned_of_old_novelty) {
		analysing->warned_of_old_novelty = true;
		tell(analysing, entry,
		     "keeps the novelty that it had, though the reference disagrees; ",
		     "--afresh replaces it");
	}
	return game;
}

/* Returns the game to write, or null if it is not analysed, which has then been reported. */
static struct pdn_replay *analyse(struct analysing *analysing, const struct pdn_entry *entry,
				  struct cli_ply_range range)
{
	const struct pdn_replay *const replay = entry->replay;
	struct pdn_replay *game = NULL;
	struct pdn_error error = {0};

	if (analysing->loop.shows_progress)
		cli_progress_show(&analysing->tool, &analysing->loop.progress,
				  "analysing game %" PRIu64, analysing->games);
	if (may_analyse(analysing, replay, &error)) {
		game = prepare(analysing, entry, range);
		cli_demand_memory(&analysing->tool,
				  !analysing->searches || pdn_analyse(&analysing->analyst, game,
								      range.first, range.last));
	}
	if (pdn_failed(&analysing->engine.error)) {
		tell_of_engine(analysing, entry);
		return NULL;
	}
	if (pdn_failed(&error)) {
		cli_raise(&analysing->tool, CLI_FINDING);
		if (++analysing->skipped <= SKIPS_SHOWN)
			tell(analysing, entry, "is not analysed, since ", error.message);
		return NULL;
	}
	if (replay->origin == PDN_GUESSED && !analysing->warned_of_guess) {
		analysing->warned_of_guess = true;
		tell(analysing, entry, "does not name its variant, and is analysed as ",
		     replay->variant->name);
	}
	return game;
}

/* Rows. */

static struct pdn_value best_at(const struct pdn_finding *finding,
				const struct pdn_subject *subject, struct pdn_buffer *text)
{
	const struct pdn_variant *const form = subject->replay->form;
	const struct pdn_position *const position = &finding->moment.position;

	if (!finding->opinion.has_best)
		return (struct pdn_value){0};
	pdn_legal_moves(form, position, subject->moves);
	text->length = 0;
	pdn_put_legal_move(text, form, position, &finding->opinion.best, subject->moves);
	return (struct pdn_value){
		.kind = PDN_VALUE_TEXT, .is_notation = true, .text = pdn_buffer_text(text)};
}

static void set_own(struct analysing *analysing, const struct pdn_finding *finding,
		    const struct pdn_subject *subject, struct pdn_value own[OWN_FIELDS])
{
	own[EVAL] = pdn_eval_value(pdn_eval_at(finding));
	own[PROOF] = pdn_proof_value(pdn_eval_at(finding), &analysing->text[PROOF]);
	own[REPLY] = best_at(finding, subject, &analysing->text[REPLY]);
	if (finding->is_blunder)
		own[JUDGEMENT] =
			(struct pdn_value){.kind = PDN_VALUE_TEXT, .text = pdn_text_of("blunder")};
	if (finding->moment.before != NULL) {
		own[LOSS] = pdn_loss_value(pdn_eval_at(finding - 1), pdn_eval_at(finding),
					   finding->moment.before->position.turn);
		own[BEST] = best_at(finding - 1, subject, &analysing->text[BEST]);
	}
	for (size_t i = 0; i < OWN_FIELDS; i++)
		analysing->out.failed |= analysing->text[i].failed;
}

/* The findings are null for a game that was not analysed. */
static void write_rows(struct analysing *analysing, const struct pdn_entry *entry,
		       struct cli_ply_range range, const struct pdn_finding *finding)
{
	struct pdn_subject *const subject =
		&cli_scratch_for(&analysing->tool, entry, NULL)->subject;
	struct pdn_plies plies;

	subject->plies = &plies;
	pdn_plies_start(&plies, entry->replay, PDN_EVERY_PLY, false, subject->moves);
	do {
		struct pdn_value own[OWN_FIELDS] = {0};

		if (plies.ply < range.first)
			continue;
		while (finding != NULL && finding->ply < plies.ply)
			finding++;
		if (finding != NULL)
			set_own(analysing, finding, subject, own);
		subject->own = own;
		pdn_put_columns_row(&analysing->out, &analysing->columns, subject);
		cli_drain(&analysing->tool, &analysing->out);
	} while (plies.ply < range.last && pdn_plies_next(&plies));
	subject->plies = NULL;
	subject->own = NULL;
}

/* Games. */

static void write_game(struct analysing *analysing, const char *file, struct pdn_replay *replay)
{
	cli_put_game(&analysing->tool, &analysing->out, replay, analysing->referee);
	cli_protect_from_growth(&analysing->loop, file, pdn_buffer_text(&analysing->out));
	cli_write_game(&analysing->tool, pdn_buffer_text(&analysing->out));
	analysing->out.length = 0;
}

static void write_annotated(struct analysing *analysing, const struct pdn_entry *entry)
{
	bool disagrees;

	write_game(analysing, entry->file,
		   pdn_annotate(&analysing->analyst, analysing->referee, &disagrees));
	if (disagrees && !analysing->warned_of_old_values) {
		analysing->warned_of_old_values = true;
		tell(analysing, entry, "keeps the evaluations that it had; ",
		     "--afresh replaces them");
	}
}

static bool is_new_puzzle(struct analysing *analysing, const struct pdn_position *position)
{
	const size_t count = analysing->puzzles.count;
	char bytes[sizeof *position + PDN_NAME_MAX + 1];
	struct pdn_buffer key = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put(&key, position, sizeof *position);
	pdn_put_string(&key, analysing->analyst.replay->variant->name);
	cli_demand_memory(&analysing->tool,
			  pdn_map_get_or_add(&analysing->puzzles, pdn_buffer_text(&key)) != NULL);
	return analysing->puzzles.count > count;
}

static void write_puzzles(struct analysing *analysing, const char *file)
{
	const struct pdn_analyst *const analyst = &analysing->analyst;

	for (const struct pdn_finding *finding = analyst->findings;
	     finding < analyst->findings + analyst->count; finding++)
		if (finding->line.count > 0 && is_new_puzzle(analysing, &finding->moment.position))
			write_game(analysing, file,
				   pdn_make_puzzle(analyst, finding, file, analysing->referee));
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct analysing *const analysing = context;
	struct cli_ply_range range = analysing->range;

	if (entry->replay->game->partial)
		return PDN_GO_ON;
	if (range.only_end)
		range.first = range.last = entry->replay->plies;
	analysing->games++;
	analysing->reached_range |= range.first <= entry->replay->plies;

	struct pdn_replay *const game = analyse(analysing, entry, range);
	const bool is_analysed = game != NULL && analysing->searches;

	if (analysing->tool.terminal)
		cli_progress_clear(&analysing->loop.progress);
	if (analysing->writes_rows)
		write_rows(analysing, entry, range,
			   is_analysed ? analysing->analyst.findings : NULL);
	else if (is_analysed && analysing->analyst.seeks_puzzles)
		write_puzzles(analysing, entry->file);
	else if (is_analysed)
		write_annotated(analysing, entry);
	else if (!analysing->analyst.seeks_puzzles)
		write_game(analysing, entry->file, game != NULL ? game : entry->replay);
	return PDN_GO_ON;
}

/* The options. */

struct given {
	const char *ply, *columns, *nodes, *time, *timeout;
	struct cli_uses engine_options;
};

static void take_engine_option(struct analysing *analysing, const char *argument)
{
	const struct cli_tool *const tool = &analysing->tool;
	const size_t name_length = strcspn(argument, "= ");
	const size_t plain = strcspn(argument, "\"\t\r\n");

	if (name_length == 0 || argument[name_length] != '=')
		cli_fatal_at(tool, "--engine-option", argument, name_length, "expected NAME=VALUE");
	if (argument[plain] != '\0')
		cli_fatal_at(tool, "--engine-option", argument, plain,
			     "Hub has no way to send this character");
	if (pdn_text_starts(pdn_text_of(argument), "variant="))
		cli_fatal(tool, "the engine's variant follows each game's; --variant names that");
	PDN_PUSH(&analysing->engine.options, pdn_text_of(argument));
}

static void choose_engine(struct analysing *analysing, struct given *given)
{
	const struct cli_tool *const tool = &analysing->tool;
	struct pdn_hub *const engine = &analysing->engine;
	double seconds = 0;

	if (analysing->engine_name == NULL) {
		if (given->time != NULL || given->timeout != NULL ||
		    given->engine_options.count > 0)
			cli_fatal(tool,
				  "--time, --engine-option and --engine-timeout need --engine; "
				  "our own search takes --nodes");
		return;
	}
	if (given->time != NULL && given->nodes != NULL)
		cli_fatal(tool, "give --time or --nodes, not both");
	if (given->time != NULL && (!pdn_text_decimal(pdn_text_of(given->time), &seconds) ||
				    seconds < 0.001 || seconds > SECONDS_MAX))
		cli_fatal(tool, "--time takes seconds from 0.001 to %d, not '%s'", SECONDS_MAX,
			  given->time);
	for (size_t i = 0; i < given->engine_options.count; i++)
		take_engine_option(analysing, given->engine_options.at[i].argument);
	cli_demand_memory(tool, !given->engine_options.failed && !engine->options.failed);
	PDN_VECTOR_FREE(&given->engine_options);
	if (!pdn_child_find(&engine->child, analysing->engine_name, &engine->error))
		cli_fatal(tool, "%s: %s", analysing->engine_name, engine->error.message);
	engine->catalogue = tool->catalogue;
	engine->milliseconds = (uint32_t)(1000 * seconds + 0.5);
	engine->nodes = analysing->analyst.nodes;
	engine->patience = (uint32_t)cli_number_or(tool, "--engine-timeout", given->timeout, 1,
						   SECONDS_MAX, DEFAULT_PATIENCE);
	analysing->analyst.engine = engine;
}

static void choose_output(struct analysing *analysing, const struct given *given)
{
	struct cli_tool *const tool = &analysing->tool;
	const bool has_reference = tool->reference_files.count > 0;
	const struct pdn_default_row row = {has_reference ? USUAL_COLUMNS ",known" : USUAL_COLUMNS,
					    .own_names = OWN_NAMES};

	analysing->writes_rows = given->columns != NULL || tool->format.given ||
				 cli_output_ends(tool, ".csv") || cli_output_ends(tool, ".tsv");
	if (analysing->writes_rows && (tool->to.given || analysing->analyst.seeks_puzzles))
		cli_fatal(tool, "%s writes games, and --columns and --format are for rows",
			  tool->to.given ? "--to" : "--puzzles");
	if (analysing->is_afresh &&
	    (analysing->writes_rows || analysing->analyst.seeks_puzzles || given->ply != NULL))
		cli_fatal(tool, "--afresh annotates whole games, without --ply, --puzzles or rows");
	analysing->range = cli_ply_range(tool, given->ply != NULL	? given->ply
					       : analysing->writes_rows ? "1.."
									: "0..");
	if (analysing->writes_rows) {
		analysing->columns.format = cli_table_format(tool);
		cli_read_columns(tool, given->columns, &row, &analysing->columns);
	} else {
		cli_choose_writer(tool);
		analysing->referee = cli_new_referee(tool, &analysing->arena);
	}
	cli_demand_title(tool, tool->write.format == PDN_TO_HTML, "--to html");
	analysing->marks_novelty =
		has_reference && !analysing->writes_rows && !analysing->analyst.seeks_puzzles;
	tool->reference.keeps_continuations = analysing->marks_novelty;
	tool->fields.needs |= analysing->marks_novelty ? PDN_NEEDS_REFERENCE : 0;
}

static void read_options(struct analysing *analysing, int argc, char **argv)
{
	struct cli_tool *const tool = &analysing->tool;
	struct pdn_analyst *const analyst = &analysing->analyst;
	struct given given = {0};
	const struct cli_option options[] = {
		{0, "nodes", "N", "search so many for a position (default: 150000)",
		 .value = &given.nodes},
		{0, "ply", "N|A..B|last", "only these plies; 0 is the start", .value = &given.ply},
		{0, "exact", NULL, "use the tables of pdn-solve wherever they fit",
		 .flag = &analyst->is_exact},
		CLI_SOLVER_OPTION(&analysing->tables),
		{0, "engine", "PROGRAM", "ask an engine that speaks Hub, such as Scan",
		 .value = &analysing->engine_name},
		{0, "engine-option", "NAME=VALUE", "set one of its parameters",
		 .uses = &given.engine_options},
		{0, "time", "SECONDS", "its time for a position", .value = &given.time},
		{0, "engine-timeout", "SECONDS", "how late it may answer (default: 20)",
		 .value = &given.timeout},
		{0, "reference", "FILE", "mark where each game leaves this archive's play",
		 .uses = &tool->reference_files},
		{0, "afresh", NULL, "replace the evaluations and marks that games have", CLI_OUTPUT,
		 .flag = &analysing->is_afresh},
		{0, "puzzles", NULL, "write the positions in which one move wins", CLI_OUTPUT,
		 .flag = &analyst->seeks_puzzles},
		{0, "columns", "LIST", "a row for each ply, with these fields", CLI_OUTPUT,
		 .value = &given.columns},
		{0, "title", "TEXT", "the title of a web page", CLI_OUTPUT,
		 .value = &tool->document.title},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (analysing->tables.size != NULL && !pdn_uses_tables(analyst))
		cli_fatal(tool, "-S is for the tables of --exact and --puzzles");
	cli_solver_start(&analysing->tables, tool, &analysing->loop.progress);
	/* Larger tables take minutes each, which nobody has asked for. */
	if (analysing->tables.size == NULL && !analyst->is_exact) {
		analyst->unchecked_memory = (double)analysing->tables.solver.memory;
		analysing->tables.solver.memory = QUICK_TABLES;
	}
	analyst->solver = &analysing->tables.solver;
	analyst->threads = tool->input.threads;
	analyst->nodes = (uint32_t)cli_number_or(tool, "--nodes", given.nodes, 0, PDN_NODES_MAX,
						 PDN_USUAL_NODES);
	analysing->searches = analyst->nodes > 0;
	if (!analysing->searches && (tool->reference_files.count == 0 || pdn_uses_tables(analyst) ||
				     analysing->engine_name != NULL))
		cli_fatal(tool, "--nodes 0 only marks the move that leaves known play: it needs "
				"--reference, and no --exact, --puzzles or --engine");
	choose_engine(analysing, &given);
	choose_output(analysing, &given);
}

static int finish(struct analysing *analysing)
{
	struct cli_tool *const tool = &analysing->tool;

	cli_output_flush(&tool->out);
	if (analysing->skipped > SKIPS_SHOWN)
		cli_warn(tool, "%" PRIu64 " of %" PRIu64 " games are not analysed",
			 analysing->skipped, analysing->games);
	if (analysing->games > 0 && !analysing->reached_range)
		cli_warn(tool, "no game reaches ply %u; the start is --ply 0",
			 analysing->range.first);
	else if (analysing->analyst.seeks_puzzles && analysing->puzzles.count == 0 &&
		 tool->status == CLI_SUCCESS)
		cli_warn(tool, "no position makes a puzzle");
	/* Half an analysis is not worth the place of what may be a whole one. */
	if (analysing->told_of_engine && !analysing->loop.replaces_input &&
	    cli_output_has_content(tool)) {
		cli_warn(tool, "%s: left as it was", tool->output);
		cli_output_close(&tool->out);
	}
	pdn_map_free(&analysing->puzzles);
	pdn_analyst_free(&analysing->analyst);
	pdn_hub_free(&analysing->engine);
	cli_solver_finish(&analysing->tables);
	for (size_t i = 0; i < OWN_FIELDS; i++)
		pdn_buffer_free(&analysing->text[i]);
	pdn_referee_free(analysing->referee);
	pdn_arena_free(&analysing->arena);
	pdn_columns_free(&analysing->columns);
	pdn_buffer_free(&analysing->out);
	return cli_finish(tool);
}

int main(int argc, char **argv)
{
	static struct analysing analysing = {.analyst.lock = PTHREAD_MUTEX_INITIALIZER,
					     .puzzles.value_size = 1};
	struct cli_tool *const tool = &analysing.tool;

	read_options(&analysing, argc, argv);
	analysing.loop = (struct cli_loop){.tool = tool,
					   .callbacks = {.context = &analysing, .deliver = deliver},
					   .report_level = CLI_REPORT_ERRORS,
					   .writes_games = !analysing.writes_rows};

	cli_open(tool);
	if (analysing.analyst.seeks_puzzles)
		cli_protect_inputs(tool, "the puzzles");
	if (analysing.writes_rows)
		cli_write_header(tool, &analysing.columns);
	cli_loop_run(&analysing.loop);
	return finish(&analysing);
}
