/* pdn-replay: a row or a picture for each ply. */
#include "base/utf8.h"
#include "cli/loop.h"
#include "cmd/ply_row.h"
#include "draw/svg.h"
#include "draw/terminal.h"

#include <inttypes.h>

/* A longer game is written as it is delivered, so that its rows never pile up in memory. */
enum { LONG_GAME = 4096, PILE_MAX = 64 << 10 };

static const struct cli_command command = {
	.name = "pdn-replay",
	.operands = "[FILE...]",
	.purpose = "Prints the position after each ply, as a row or a picture.",
	.example = "pdn-replay --ply last --format svg -o end.svg game.pdn",
	.has_jobs = true,
	.is_live = true,
};

enum picture { ROWS, BOARDS, SVG };

struct replayer {
	struct cli_tool tool;
	enum pdn_table_format format;
	enum picture picture;
	int64_t ply;
	uint64_t drawn;
	struct pdn_buffer out;
	struct pdn_buffer caption;
	struct pdn_moves moves;
};

static bool is_done_early(const struct replayer *replayer, const struct pdn_entry *entry)
{
	return replayer->picture == ROWS && entry->replay->plies < LONG_GAME;
}

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	const struct replayer *const replayer = context;
	struct pdn_plies plies;

	if (!is_done_early(replayer, entry))
		return;
	pdn_plies_start(&plies, entry->replay, replayer->ply, replayer->format == PDN_JSON,
			pdn_referee_moves(worker->referee));
	while (pdn_plies_next(&plies))
		cli_put_ply_row(worker->out, replayer->format, entry->file, &plies);
}

static void draw(struct replayer *replayer, const struct pdn_entry *entry,
		 const struct pdn_plies *plies)
{
	struct pdn_buffer *const out = &replayer->out;
	struct pdn_diagram diagram;

	if (!cli_ply_diagram(plies, &replayer->caption, &diagram))
		return;
	out->failed |= replayer->caption.failed;
	if (replayer->picture == BOARDS) {
		pdn_put_string(out, replayer->drawn > 0 ? "\n" : "");
		pdn_put_printable(out, pdn_text_of(entry->file), "");
		pdn_putf(out, ": game %" PRIu64 ", ply %u\n", entry->replay->number, plies->ply);
		pdn_put_board(out, &diagram, replayer->tool.colour);
	} else if (replayer->drawn == 0) {
		pdn_put_svg(out, &diagram);
	}
	replayer->drawn++;
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct replayer *const replayer = context;
	struct pdn_plies plies;

	if (is_done_early(replayer, entry)) {
		cli_write(&replayer->tool, entry->output);
		return PDN_GO_ON;
	}
	pdn_plies_start(&plies, entry->replay, replayer->ply, true, &replayer->moves);
	while (pdn_plies_next(&plies)) {
		if (replayer->picture == ROWS)
			cli_put_ply_row(&replayer->out, replayer->format, entry->file, &plies);
		else
			draw(replayer, entry, &plies);
		if (replayer->out.length > PILE_MAX && !cli_drain(&replayer->tool, &replayer->out))
			break;
	}
	cli_drain(&replayer->tool, &replayer->out);
	if (replayer->picture != SVG || replayer->drawn < 2)
		return PDN_GO_ON;
	cli_warn(&replayer->tool, "only the first game is drawn; pdn-grep --games picks another");
	return PDN_STOP;
}

static void choose_output(struct replayer *replayer, const char *format, const char *ply,
			  bool board)
{
	struct cli_tool *const tool = &replayer->tool;
	const bool svg =
		format != NULL ? cli_choice(tool, "--format", format, "svg|" PDN_TABLE_FORMATS) == 0
			       : cli_output_ends(tool, ".svg");
	uint64_t number = 0;

	tool->writes = svg ? CLI_WRITES_SVG : 0;
	replayer->format = svg ? PDN_TEXT : cli_table_format(tool, format);
	if (board && !svg && replayer->format != PDN_TEXT)
		cli_fatal(tool, "--board draws text, and cannot be a table");
	replayer->picture = svg ? SVG : board ? BOARDS : ROWS;
	tool->wants_colour = replayer->picture == BOARDS;
	if (ply == NULL)
		replayer->ply = svg ? PDN_LAST_PLY : PDN_EVERY_PLY;
	else if (strcmp(ply, "last") == 0)
		replayer->ply = PDN_LAST_PLY;
	else if (pdn_text_number(pdn_text_of(ply), UINT32_MAX, &number))
		replayer->ply = (int64_t)number;
	else
		cli_fatal_at(tool, "--ply", ply, strspn(ply, "0123456789"),
			     "expected a number or 'last'");
}

int main(int argc, char **argv)
{
	static struct replayer replayer;
	struct cli_tool *const tool = &replayer.tool;
	struct cli_loop loop = {
		.tool = tool,
		.callbacks = {.context = &replayer, .work = work, .deliver = deliver},
		.report_level = CLI_REPORT_ERRORS};
	const char *format = NULL;
	const char *ply = NULL;
	bool board = false;
	bool no_header = false;
	const struct cli_option options[] = {
		{0, "ply", "N|last", "only this position; 0 is the start", .value = &ply},
		{0, "board", NULL, "draw the board as text", .flag = &board},
		{0, "format", "FORMAT", "tsv, csv, json, or svg for one diagram", .value = &format},
		{0, "no-header", NULL, "leave out the header", .flag = &no_header},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_output(&replayer, format, ply, board);
	cli_open(tool);
	if (replayer.picture == ROWS && !no_header)
		cli_put_ply_header(&replayer.out, replayer.format);
	cli_drain(tool, &replayer.out);
	cli_loop_run(&loop);
	if (replayer.picture != ROWS && replayer.drawn == 0 && tool->status != CLI_TROUBLE) {
		cli_warn(tool, "no game has that position to draw");
		cli_raise(tool, CLI_FINDING);
		tool->keeps_old_output = true;
	}
	pdn_buffer_free(&replayer.out);
	pdn_buffer_free(&replayer.caption);
	return cli_finish(tool);
}
