#include "cmd/replay_files.h"

#include "base/utf8.h"
#include "cli/tool.h"
#include "draw/svg.h"

void replay_files_start(struct replay_files *files, struct cli_tool *tool,
			const struct replay_request *request)
{
	struct cli_file_set *const set = &files->set;

	files->tool = tool;
	files->template = &request->files;
	set->may_replace = request->force;
	set->options = cli_output_options_for(tool, request->files_text);
	for (size_t i = 0; i < tool->file_count; i++)
		cli_file_set_keep(set, tool->files[i]);
	cli_file_set_keep(set, tool->rule_file);
	cli_file_set_keep(set, request->fields.opening_file);
	cli_file_set_avoid(set, cli_output_name(&tool->out));
}

bool replay_files_add(struct replay_files *files, struct pdn_subject *subject,
		      const struct pdn_diagram *diagram)
{
	static const struct pdn_template_hooks hooks = {.put = cli_put_pattern_value};
	const char *name = NULL;

	files->pattern.length = files->picture.length = 0;
	pdn_put_svg(&files->picture, diagram);
	pdn_put_template(&files->pattern, files->template, subject, &hooks);
	if (!files->pattern.failed && !files->picture.failed)
		name = cli_new_file_name(&files->names, pdn_buffer_text(&files->pattern));
	if (name == NULL)
		cli_fatal(files->tool, "out of memory");
	return cli_file_set_add(&files->set, name, pdn_buffer_text(&files->picture)) != NULL;
}

static void list_files(struct replay_files *files)
{
	struct pdn_buffer line = {0};
	const struct cli_set_file *file;

	for (size_t i = 0; (file = cli_file_set_at(&files->set, i)) != NULL; i++) {
		pdn_put_printable(&line, pdn_text_of(file->name), "");
		pdn_put_char(&line, '\n');
		cli_drain(files->tool, &line);
	}
	pdn_buffer_free(&line);
}

static void write_files(struct replay_files *files)
{
	struct cli_tool *const tool = files->tool;
	struct cli_file_set *const set = &files->set;
	const bool is_whole = !tool->keeps_old_output && tool->status != CLI_TROUBLE;
	const bool has_files = cli_file_set_at(set, 0) != NULL;

	if (is_whole && has_files && cli_file_set_commit(set)) {
		list_files(files);
		return;
	}
	if (pdn_failed(&set->error))
		cli_error(tool, "%s%s%s", set->culprit != NULL ? set->culprit : "",
			  set->culprit != NULL ? ": " : "", set->error.message);
	else if (has_files)
		cli_warn(tool,
			 "no file is written, since an input was not read whole or has no games");
	cli_raise(tool, CLI_FINDING);
	cli_output_close(&tool->out);
}

void replay_files_finish(struct replay_files *files)
{
	write_files(files);
	cli_file_set_free(&files->set);
	cli_file_names_free(&files->names);
	pdn_buffer_free(&files->pattern);
	pdn_buffer_free(&files->picture);
}
