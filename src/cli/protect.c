#include "cli/protect.h"

#include "cli/messages.h"

#include <sys/stat.h>
#include <unistd.h>

/* No command writes those whose kind is zero. */
static const struct {
	const char *ending;
	unsigned kind;
} endings[] = {
	{".pdn", CLI_WRITES_GAMES},
	{".xml", CLI_WRITES_GAMES},
	{".json", CLI_WRITES_GAMES | CLI_WRITES_TABLE},
	{".jsonl", CLI_WRITES_GAMES | CLI_WRITES_TABLE},
	{".csv", CLI_WRITES_TABLE},
	{".tsv", CLI_WRITES_TABLE},
	{".svg", CLI_WRITES_SVG},
	{".trl", 0},
	{".png", 0},
	{".jpg", 0},
	{".jpeg", 0},
	{".gif", 0},
	{".webp", 0},
	{".bmp", 0},
	{".pdf", 0},
	{".html", CLI_WRITES_HTML | CLI_WRITES_PAGE},
	{".htm", CLI_WRITES_HTML | CLI_WRITES_PAGE},
	{".doc", 0},
	{".docx", 0},
	{".odt", 0},
	{".xls", 0},
	{".xlsx", 0},
	{".ods", 0},
	{".zip", 0},
	{".tar", 0},
	{".tgz", 0},
	{".xz", 0},
	{".bz2", 0},
	{".zst", 0},
	{".7z", 0},
	{".rar", 0},
};

void cli_demand_ending(const struct cli_tool *tool, unsigned kinds)
{
	for (size_t i = 0; i < PDN_COUNT(endings); i++)
		if (!(endings[i].kind & kinds) && cli_output_ends(tool, endings[i].ending))
			cli_fatal(tool, "%s: this output cannot be written as %s", tool->output,
				  endings[i].ending);
}

static bool is_same_file(const char *input, const struct stat *output)
{
	struct stat status;

	return (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(input, &status)) ==
		       0 &&
	       status.st_dev == output->st_dev && status.st_ino == output->st_ino;
}

bool cli_stat_output(const struct cli_tool *tool, struct stat *output)
{
	return (tool->output != NULL ? stat(tool->output, output) : fstat(STDOUT_FILENO, output)) ==
		       0 &&
	       S_ISREG(output->st_mode);
}

/* Whether the output is a file with something to lose. */
static bool find_output(const struct cli_tool *tool, struct stat *output)
{
	return cli_stat_output(tool, output) && output->st_size > 0;
}

void cli_protect_file(const struct cli_tool *tool, const char *file, const char *what)
{
	struct stat output;

	if (file != NULL && find_output(tool, &output) && is_same_file(file, &output))
		cli_fatal(tool, "%s: the %s is also the output", file, what);
}

void cli_protect_trial(const struct cli_tool *tool, const char *file)
{
	struct stat output;

	if (find_output(tool, &output) && is_same_file(file, &output))
		cli_fatal(tool, "%s: a trial of Ludii cannot be written back; name another output",
			  tool->output);
}

void cli_protect_rules(const struct cli_tool *tool)
{
	cli_protect_file(tool, tool->rule_file, "rule file");
}

bool cli_protect_inputs(const struct cli_tool *tool, const char *unfit)
{
	struct stat output;
	size_t i = 0;

	if (!find_output(tool, &output))
		return false;
	while (i < tool->file_count && !is_same_file(tool->files[i], &output))
		i++;
	if (i == tool->file_count)
		return false;
	if (tool->output == NULL || cli_output_temporary(&tool->out) == NULL)
		cli_fatal(tool, "%s: this input is also the output", tool->files[i]);
	if (unfit != NULL)
		cli_fatal(tool, "%s: %s would replace these games", tool->output, unfit);
	return true;
}
