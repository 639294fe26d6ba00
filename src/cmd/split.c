/* pdn-split: one archive into many files. */
#include "cli/file_set.h"
#include "cli/loop.h"

static const struct cli_command command = {
	.name = "pdn-split",
	.operands = "TEMPLATE [FILE...]",
	.purpose = "Writes each game to the file that a template names for it.",
	.example = "pdn-split 'out/{year}/{Event}.pdn' all.pdz",
	.shared = CLI_FOR_GAMES | CLI_FOR_FIELDS | CLI_REFERENCE | CLI_TO,
};

struct split {
	struct cli_tool tool;
	uint64_t part_size;	    /* or 0 */
	struct pdn_map group_sizes; /* by the pattern without its part */
	struct pdn_buffer pattern;
	struct cli_file_set set;
};

/* The output is the pattern of the name and then the game. The result is the pattern's length. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	struct split *const split = context;
	struct cli_scratch *const scratch = cli_scratch_for(&split->tool, entry, worker);
	size_t *const length = pdn_new_result(worker, sizeof *length);
	const size_t start = worker->out->length;

	if (length == NULL)
		return;
	pdn_put_template(worker->out, &split->set.template, &scratch->subject,
			 cli_put_pattern_value);
	*length = worker->out->length - start;
	pdn_put_game(worker->out, entry->replay, &split->tool.write, worker->referee);
}

/* The name for the next game with this pattern; null without memory. */
static const char *next_name(struct split *split, struct pdn_text pattern)
{
	if (split->part_size == 0)
		return cli_file_name(&split->set.names, pattern);

	uint64_t *const games = pdn_map_get_or_add(&split->group_sizes, pattern);

	if (games == NULL)
		return NULL;
	split->pattern.length = 0;
	cli_put_numbered_pattern(&split->pattern, pattern, (*games)++ / split->part_size + 1);
	return split->pattern.failed
		       ? NULL
		       : cli_file_name(&split->set.names, pdn_buffer_text(&split->pattern));
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct split *const split = context;
	const size_t *const length = entry->result;

	if (length != NULL)
		cli_file_set_add(&split->set,
				 next_name(split, (struct pdn_text){entry->output.at, *length}),
				 pdn_text_after(entry->output, *length));
	return PDN_GO_ON;
}

/* Takes the first operand, and leaves the files. */
static void take_template(struct split *split)
{
	static const char *const standard_input[] = {"-"};
	struct cli_tool *const tool = &split->tool;

	if (tool->operand_count == 0)
		cli_fatal(tool, "give a template for the names, as in '{Event}.pdn'");

	const char *const text = tool->input.files[0];

	tool->operand_count--;
	tool->input.files = tool->operand_count > 0 ? tool->input.files + 1 : standard_input;
	tool->input.file_count = tool->operand_count > 0 ? tool->operand_count : 1;
	cli_read_template(tool, "template", text, "part", &split->set.template);

	const char *const fault = cli_template_fault(&split->set.template);

	if (fault != NULL)
		cli_fatal(tool, "%s: %s", text, fault);
	if (split->part_size > 0 && !split->set.template.has_own_name)
		cli_fatal(tool, "--games needs {part} in the template");
	if (split->part_size == 0 && split->set.template.has_own_name)
		cli_fatal(tool, "{part} needs --games");
	tool->file_template = text;
}

static void read_options(struct split *split, int argc, char **argv)
{
	struct cli_tool *const tool = &split->tool;
	const char *games = NULL;
	const struct cli_option options[] = {
		{0, "games", "N", "put at most N games in a file, and count in {part}",
		 .value = &games},
		{'f', "force", NULL, "replace files that exist", .flag = &split->set.may_replace},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (games != NULL)
		split->part_size = cli_number(tool, "--games", games, 1, UINT32_MAX);
	take_template(split);
	/* The template's ending counts as that of -o does elsewhere; a value's never does. */
	cli_choose_writer(tool);
	cli_demand_ending(tool, tool->file_template, tool->writes);
	split->set.writer = pdn_writers[tool->write.format];
	if (cli_output_ends(tool, ".json") || cli_output_ends(tool, ".jsonl") ||
	    cli_output_ends(tool, ".csv"))
		cli_fatal(tool, "%s: the list of files is text with tabs", tool->output);
	tool->writes = CLI_WRITES_TABLE;
}

int main(int argc, char **argv)
{
	static struct split split;
	struct cli_tool *const tool = &split.tool;
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &split, .work = work, .deliver = deliver},
				.report_level = CLI_REPORT_LOSSES,
				.writes_games = true};

	split.group_sizes.value_size = sizeof(uint64_t);
	read_options(&split, argc, argv);
	cli_open(tool);
	cli_file_set_start(&split.set, tool);
	cli_loop_run(&loop);
	cli_file_set_finish(&split.set);
	pdn_map_free(&split.group_sizes);
	pdn_buffer_free(&split.pattern);
	return cli_finish(tool);
}
