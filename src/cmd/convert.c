/* pdn-convert: the same games in another form. */
#include "cli/loop.h"
#include "cli/ranking.h"

static const struct cli_command command = {
	.name = "pdn-convert",
	.operands = "[FILE...]",
	.purpose = "Checks games and writes them as PDN, XML, JSON or a web page.",
	.example = "pdn-convert --tidy -o games.xml.gz old.pdn",
	.has_jobs = true,
	.is_live = true,
};

static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	pdn_put_game(worker->out, entry->replay, context, worker->referee);
}

static unsigned read_strip(const struct cli_tool *tool, const struct pdn_buffer *arguments)
{
	unsigned strip = 0;

	for (size_t i = 0; i < cli_argument_count(arguments); i++) {
		const char *const argument = cli_argument(arguments, i);
		struct pdn_text rest = pdn_text_of(argument);

		do {
			const struct pdn_text word = pdn_text_cut(&rest, ',');
			const int choice = pdn_text_choice(word, "comments|variations|nags");

			if (choice < 0)
				cli_fatal_at(tool, "--strip", argument,
					     (size_t)(word.at - argument),
					     "expected comments, variations or nags");
			strip |= 1U << choice;
		} while (rest.length > 0);
	}
	return strip;
}

static void use_page_options(struct cli_loop *loop, struct cli_ranking *ranking, bool standings)
{
	const struct cli_tool *const tool = loop->tool;

	if (!standings && (ranking->tiebreak != NULL || ranking->points != NULL))
		cli_fatal(tool, "--tiebreak and --points need --standings");
	if (loop->write_options->format != PDN_TO_HTML && standings)
		cli_fatal(tool, "--standings needs --to html; pdn-stat prints the table alone");
	if (loop->write_options->format != PDN_TO_HTML && tool->document.title != NULL)
		cli_fatal(tool, "--title needs --to html");
	if (tool->document.title != NULL &&
	    pdn_text_trim(pdn_text_of(tool->document.title)).length == 0)
		cli_fatal(tool, "--title is empty");
	cli_ranking_ready(tool, ranking);
	loop->ranking = standings ? ranking : NULL;
}

int main(int argc, char **argv)
{
	struct cli_tool tool;
	struct pdn_write_options write_options = {0};
	struct cli_loop loop = {.tool = &tool,
				.callbacks = {.context = &write_options, .work = work},
				.report_level = CLI_REPORT_ALL,
				.writes_games = true,
				.write_options = &write_options};
	struct cli_ranking ranking = {0};
	bool standings = false;
	bool with_fen = false;
	bool tidy = false;
	struct pdn_buffer strip = {0};
	const char *to = NULL;
	const char *title = NULL;
	const char *notation = NULL;
	const char *captures = NULL;
	const char *capture_sign = NULL;
	const char *terminator = NULL;
	const struct cli_option options[] = {
		{0, "to", "FORMAT", "pdn, xml, json or html (default: by -o, else pdn)",
		 .value = &to},
		{0, "notation", "KIND", "numeric or algebraic (default: the variant's)",
		 .value = &notation},
		{0, "captures", "KIND", "short, or full with every landing square",
		 .value = &captures},
		{0, "capture-sign", "SIGN", "x or : (default: the variant's)",
		 .value = &capture_sign},
		{0, "strip", "LIST", "leave out any of comments,variations,nags", .list = &strip},
		{0, "terminator", "KIND", "end each game with a star or its result",
		 .value = &terminator},
		{0, "with-fen", NULL, "give the position after every move (xml, json)",
		 .flag = &with_fen},
		{0, "tidy", NULL, "make the tags standard", .flag = &tidy},
		{0, "title", "TEXT", "name the web page (default: the Event)", .value = &title},
		{0, "standings", NULL, "put the cross-table on top of it", .flag = &standings},
		CLI_TIEBREAK_OPTION(&ranking),
		CLI_POINTS_OPTION(&ranking),
		{0},
	};

	cli_start(&tool, &command, options, argc, argv);
	write_options = cli_write_options(&tool, to);
	write_options.with_fen |= with_fen;
	write_options.tidy = tidy;
	write_options.sets_notation = notation != NULL;
	write_options.notation = cli_choice(&tool, "--notation", notation, "numeric|algebraic");
	write_options.full_captures = cli_choice(&tool, "--captures", captures, "short|full");
	if (capture_sign != NULL)
		write_options.capture_sign =
			"x:"[cli_choice(&tool, "--capture-sign", capture_sign, "x|:")];
	write_options.ends_with_result =
		cli_choice(&tool, "--terminator", terminator, "star|result");
	write_options.strip = read_strip(&tool, &strip);
	pdn_buffer_free(&strip);
	if (write_options.with_fen && !pdn_writers[write_options.format]->has_positions)
		cli_fatal(&tool, "--with-fen needs --to xml or --to json");
	write_options.date_order = tool.date_order;
	if (tool.date_order != PDN_ORDER_OPEN && !write_options.tidy && !standings)
		cli_warn(&tool,
			 "warning: --date-order has no effect without --tidy or --standings; "
			 "pdn-edit changes the dates alone");
	tool.document.title = title;
	use_page_options(&loop, &ranking, standings);
	cli_open(&tool);
	cli_loop_run(&loop);
	cli_ranking_free(&ranking);
	return cli_finish(&tool);
}
