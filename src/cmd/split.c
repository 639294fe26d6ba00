/* pdn-split: one archive into many files. */
#include "base/utf8.h"
#include "cli/fields.h"
#include "cli/file_names.h"
#include "cli/file_set.h"
#include "cli/loop.h"
#include "replay/referee.h"

#include <inttypes.h>

static const struct cli_command command = {
	.name = "pdn-split",
	.operands = "TEMPLATE [FILE...]",
	.purpose = "Writes each game to the file that a template names for it.",
	.example = "pdn-split 'out/{year}/{Event}.pdn' all.pdz",
	.has_jobs = true,
};

struct split {
	struct cli_tool tool;
	struct cli_fields fields;
	struct pdn_template template;
	struct pdn_write_options write_options;
	uint64_t part_size;	    /* or 0 */
	struct pdn_map group_sizes; /* by the pattern without its part */
	struct pdn_buffer pattern;
	struct cli_file_names names;
	struct cli_file_set set;
};

static struct pdn_value part_to_come(void *context, unsigned index)
{
	(void)context;
	(void)index;
	return cli_number_to_come();
}

/* The output is the pattern of the name and then the game. The result is the pattern's length. */
static void work(void *context, const struct pdn_entry *entry,
		 const struct pdn_worker_context *worker)
{
	static const struct pdn_template_hooks hooks = {.own = part_to_come,
							.put = cli_put_pattern_value};
	const struct split *const split = context;
	struct pdn_subject subject =
		cli_subject(&split->fields, entry, pdn_referee_moves(worker->referee));
	size_t *const length = pdn_new_result(worker, sizeof *length);
	const size_t start = worker->out->length;

	if (length == NULL)
		return;
	pdn_put_template(worker->out, &split->template, &subject, &hooks);
	pdn_buffer_free(&subject.scratch);
	*length = worker->out->length - start;
	pdn_put_game(worker->out, entry->replay, &split->write_options, worker->referee);
}

/* The name for the next game with this pattern; null without memory. */
static const char *next_name(struct split *split, struct pdn_text pattern)
{
	if (split->part_size == 0)
		return cli_file_name(&split->names, pattern);

	uint64_t *const games = pdn_map_get_or_add(&split->group_sizes, pattern);

	if (games == NULL)
		return NULL;
	split->pattern.length = 0;
	cli_put_numbered_pattern(&split->pattern, pattern, (*games)++ / split->part_size + 1);
	return split->pattern.failed
		       ? NULL
		       : cli_file_name(&split->names, pdn_buffer_text(&split->pattern));
}

static enum pdn_flow deliver(void *context, const struct pdn_entry *entry)
{
	struct split *const split = context;
	const size_t *const length = entry->result;

	cli_fields_see(&split->fields, entry->replay);
	if (length == NULL)
		return PDN_GO_ON;

	const char *const name = next_name(split, (struct pdn_text){entry->output.at, *length});
	const struct pdn_text game = pdn_text_after(entry->output, *length);

	if (name == NULL)
		cli_fatal(&split->tool, "out of memory");
	if (cli_file_set_add(&split->set, name, game) != NULL)
		return PDN_GO_ON;
	return PDN_STOP;
}

static enum pdn_flow end_file(void *context, const char *file, const struct pdn_error *error)
{
	(void)error;
	cli_file_set_keep(&((struct split *)context)->set, file);
	return PDN_GO_ON;
}

/* Takes the first operand, and leaves the files. */
static const char *take_template(struct split *split)
{
	static const char *const standard_input[] = {"-"};
	struct cli_tool *const tool = &split->tool;

	if (tool->operand_count == 0)
		cli_fatal(tool, "give a template for the names, as in '{Event}.pdn'");

	const char *const text = tool->files[0];

	tool->operand_count--;
	tool->files = tool->operand_count > 0 ? tool->files + 1 : standard_input;
	tool->file_count = tool->operand_count > 0 ? tool->operand_count : 1;
	cli_read_template(tool, &split->fields, "template", text, "part", &split->template);

	const char *const fault = cli_template_fault(&split->template);

	if (fault != NULL)
		cli_fatal(tool, "%s: %s", text, fault);
	if (split->part_size > 0 && split->template.own_used == 0)
		cli_fatal(tool, "--games needs {part} in the template");
	if (split->part_size == 0 && split->template.own_used != 0)
		cli_fatal(tool, "{part} needs --games");
	return text;
}

/* The template's ending counts as that of -o does elsewhere; a value's never does. */
static void choose_format(struct split *split, const char *template, const char *to)
{
	struct cli_tool *const tool = &split->tool;
	const enum pdn_format format = cli_format_of(tool, to, template);

	split->write_options =
		(struct pdn_write_options){.catalogue = tool->catalogue, .format = format};
	split->set.writer = pdn_writers[format];
	split->set.options = cli_output_options_for(tool, template);
	cli_demand_ending(tool, template, CLI_WRITES_GAMES | cli_kind_of_output(split->set.writer));
	tool->file_template = template;
}

static void read_options(struct split *split, int argc, char **argv)
{
	struct cli_tool *const tool = &split->tool;
	const char *games = NULL;
	const char *to = NULL;
	const struct cli_option options[] = {
		{0, "games", "N", "put at most N games in a file, and count in {part}",
		 .value = &games},
		{'f', "force", NULL, "replace files that exist", .flag = &split->set.may_replace},
		{0, "to", "FORMAT", "pdn, xml, json or html (default: by the ending, else pdn)",
		 .value = &to},
		CLI_OPENING_NAMES_OPTION(&split->fields),
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (games != NULL)
		split->part_size = cli_number(tool, "--games", games, 1, UINT32_MAX);
	choose_format(split, take_template(split), to);
	cli_fields_ready(tool, &split->fields);
	for (size_t i = 0; i < tool->file_count; i++)
		cli_file_set_keep(&split->set, tool->files[i]);
	cli_file_set_keep(&split->set, tool->rule_file);
	cli_file_set_keep(&split->set, split->fields.opening_file);

	if (cli_output_ends(tool, ".json") || cli_output_ends(tool, ".jsonl") ||
	    cli_output_ends(tool, ".csv"))
		cli_fatal(tool, "%s: the list of files is text with tabs", tool->output);
	tool->writes = CLI_WRITES_TABLE;
}

static void list_files(struct split *split)
{
	struct pdn_buffer line = {0};
	const struct cli_set_file *file;

	for (size_t i = 0; (file = cli_file_set_at(&split->set, i)) != NULL; i++) {
		cli_warn_of_long_page(&split->tool, &file->document, file->name);
		pdn_put_printable(&line, pdn_text_of(file->name), "");
		pdn_putf(&line, "\t%" PRIu64 "\n", file->pieces);
		cli_drain(&split->tool, &line);
	}
	pdn_buffer_free(&line);
}

static void write_files(struct split *split)
{
	struct cli_tool *const tool = &split->tool;
	struct cli_file_set *const set = &split->set;
	const bool is_whole = !tool->keeps_old_output && tool->status != CLI_TROUBLE;

	if (is_whole && cli_file_set_at(set, 0) != NULL && cli_file_set_commit(set)) {
		list_files(split);
		return;
	}
	if (pdn_failed(&set->error))
		cli_error(tool, "%s%s%s", set->culprit != NULL ? set->culprit : "",
			  set->culprit != NULL ? ": " : "", set->error.message);
	else if (is_whole)
		cli_warn(tool, "no file is written, since there are no games");
	else
		cli_warn(tool,
			 "no file is written, since an input was not read whole or has no games");
	cli_raise(tool, CLI_FINDING);
	cli_output_close(&tool->out);
}

int main(int argc, char **argv)
{
	static struct split split = {.group_sizes = {.value_size = sizeof(uint64_t)}};
	struct cli_tool *const tool = &split.tool;
	struct cli_loop loop = {.tool = tool,
				.callbacks = {.context = &split,
					      .work = work,
					      .deliver = deliver,
					      .end_file = end_file},
				.report_level = CLI_REPORT_LOSSES,
				.writes_games = true,
				.games_go_elsewhere = true};

	read_options(&split, argc, argv);
	cli_open(tool);
	cli_file_set_avoid(&split.set, cli_output_name(&tool->out));
	cli_loop_run(&loop);
	split.fields.saw_game &= !pdn_failed(&split.set.error);
	cli_fields_finish(tool, &split.fields);
	write_files(&split);
	cli_file_set_free(&split.set);
	cli_file_names_free(&split.names);
	pdn_map_free(&split.group_sizes);
	pdn_buffer_free(&split.pattern);
	pdn_template_free(&split.template);
	return cli_finish(tool);
}
