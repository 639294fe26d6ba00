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

/* What was typed for one of the writers' options. */
struct typed {
	bool flag;
	struct cli_choice choice;
	struct cli_uses lists;
};

static struct cli_option option_for(const struct pdn_write_setting *setting, struct typed *typed)
{
	struct cli_option option = {
		.name = setting->name, .argument = setting->argument, .help = setting->help};

	if (setting->argument == NULL)
		option.flag = &typed->flag;
	else if (strcmp(setting->argument, PDN_WRITE_LIST) == 0)
		option.uses = &typed->lists;
	else
		option.choice = &typed->choice;
	return option;
}

static void use_write_options(struct cli_tool *tool, struct typed typed[PDN_WRITE_SETTINGS])
{
	struct pdn_error error = {0};

	for (size_t i = 0; i < PDN_WRITE_SETTINGS; i++) {
		const struct pdn_write_setting *const setting = &pdn_write_settings[i];

		if (typed[i].flag)
			pdn_set_write_option(&tool->write, setting->name, pdn_text_of("yes"),
					     &error);
		if (typed[i].choice.given)
			pdn_set_write_option(
				&tool->write, setting->name,
				pdn_choice_text(setting->argument, typed[i].choice.index), &error);
		for (size_t k = 0; k < typed[i].lists.count; k++)
			pdn_set_write_option(&tool->write, setting->name,
					     pdn_text_of(typed[i].lists.at[k].argument), &error);
		PDN_VECTOR_FREE(&typed[i].lists);
	}
	tool->write.date_order = tool->input.date_order;
	if (pdn_failed(&error) || !pdn_check_write_options(&tool->write, &error))
		cli_fatal(tool, "%s", error.message);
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
	struct typed typed[PDN_WRITE_SETTINGS] = {0};
	bool standings = false;
	struct cli_option options[] = {
		[PDN_WRITE_SETTINGS] = {0, "title", "TEXT",
					"name the web page (default: the Event)",
					.value = &tool.document.title},
		{0, "standings", NULL, "put the cross-table on top of that page",
		 .flag = &standings},
		CLI_TEAMS_OPTION(&ranking),
		CLI_TIEBREAK_OPTION(&ranking),
		CLI_POINTS_OPTION(&ranking),
		{0},
	};

	for (size_t i = 0; i < PDN_WRITE_SETTINGS; i++)
		options[i] = option_for(&pdn_write_settings[i], &typed[i]);
	cli_start(&tool, &command, options, argc, argv);
	cli_choose_writer(&tool);
	use_write_options(&tool, typed);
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
