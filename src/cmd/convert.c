/* pdn-convert: the same games in another form. */
#include "cli/loop.h"
#include "cli/ranking.h"

static const struct cli_command command = {
	.name = "pdn-convert",
	.operands = "[FILE...]",
	.purpose = "Checks games and writes them as PDN, XML, JSON or a web page.",
	.example = "pdn-convert --tidy -o games.xml.gz old.pdn",
	.shared = CLI_FOR_GAMES | CLI_TO | CLI_DATE_ORDER | CLI_LINE_BUFFERED,
};

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	pdn_put_game(worker->out, entry->replay, context, worker->referee);
}

static const char *take_strip(void *options, struct pdn_text word)
{
	const int choice = pdn_text_choice(word, "comments|variations|nags");

	if (choice < 0)
		return "expected comments, variations or nags";
	((struct pdn_write_options *)options)->strip |= 1U << choice;
	return NULL;
}

static void use_page_options(struct cli_loop *loop, struct cli_ranking *ranking, bool standings)
{
	const struct cli_tool *const tool = loop->tool;

	if (tool->write.format != PDN_TO_HTML && standings)
		cli_fatal(tool, "--standings needs --to html; pdn-stat prints the table alone");
	cli_demand_title(tool, tool->write.format == PDN_TO_HTML, "--to html");
	cli_ranking_ready(tool, ranking, standings);
	loop->ranking = standings ? ranking : NULL;
}

int main(int argc, char **argv)
{
	static struct cli_tool tool;
	struct pdn_write_options *const write = &tool.write;
	struct cli_loop loop = {.tool = &tool,
				.callbacks = {.context = write, .work = work},
				.report_level = CLI_REPORT_ALL,
				.writes_games = true};
	struct cli_ranking ranking = {0};
	struct cli_uses strip = {0};
	struct cli_choice notation = {0};
	struct cli_choice captures = {0};
	struct cli_choice sign = {0};
	struct cli_choice terminator = {0};
	bool standings = false;
	const struct cli_option options[] = {
		{0, "notation", "numeric|algebraic", "of the squares (default: the variant's)",
		 .choice = &notation},
		{0, "captures", "short|full", "full gives every landing square",
		 .choice = &captures},
		{0, "capture-sign", "x|:", "in a capture (default: the variant's)",
		 .choice = &sign},
		{0, "strip", "LIST", "leave out any of comments,variations,nags", .uses = &strip},
		{0, "terminator", "star|result", "what each game ends with", .choice = &terminator},
		{0, "with-fen", NULL, "give the position after every move (xml, json)",
		 .flag = &write->with_fen},
		{0, "tidy", NULL, "make the tags standard", .flag = &write->tidy},
		{0, "title", "TEXT", "name the web page (default: the Event)",
		 .value = &tool.document.title},
		{0, "standings", NULL, "put the cross-table on top of that page",
		 .flag = &standings},
		CLI_TEAMS_OPTION(&ranking),
		CLI_TIEBREAK_OPTION(&ranking),
		CLI_POINTS_OPTION(&ranking),
		{0},
	};

	cli_start(&tool, &command, options, argc, argv);
	cli_choose_writer(&tool);
	write->sets_notation = notation.given;
	write->notation = notation.index;
	write->full_captures = captures.index;
	if (sign.given)
		write->capture_sign = "x:"[sign.index];
	write->ends_with_result = terminator.index;
	write->date_order = tool.input.date_order;
	cli_read_lists(&tool, "--strip", &strip, take_strip, write);
	if (write->with_fen && !pdn_writers[write->format]->has_positions)
		cli_fatal(&tool, "--with-fen needs --to xml or --to json");
	if (write->date_order != PDN_ORDER_OPEN && !write->tidy && !standings)
		cli_warn(&tool,
			 "warning: --date-order has no effect without --tidy or --standings; "
			 "pdn-edit changes the dates alone");
	use_page_options(&loop, &ranking, standings);
	cli_open(&tool);
	cli_loop_run(&loop);
	cli_ranking_free(&ranking);
	return cli_finish(&tool);
}
