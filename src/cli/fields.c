/*
 * Reads the options that name fields, and gathers what those fields need. Any word with a capital
 * is a valid tag, so a misspelt one cannot be refused. Instead, each tag is kept on a list until
 * some game has it, and the tags that are left at the end get a warning.
 */
#include "cli/tool.h"

#include "pipeline/opening_file.h"

#include <inttypes.h>

void cli_refuse(const struct cli_tool *tool, const char *option, const char *text,
		const struct pdn_error *error)
{
	cli_demand_memory(tool, error->kind != PDN_NO_MEMORY);
	cli_fatal_at(tool, option, text, error->where, error->message);
}

struct pdn_where *cli_where(struct cli_tool *tool, const char *text)
{
	struct pdn_error error = {0};
	struct pdn_where *const where =
		pdn_where_compile(pdn_text_of(text), tool->regex_flags, &error);

	if (where == NULL)
		cli_refuse(tool, "--where", text, &error);
	if (pdn_failed(&where->warning))
		cli_warn(tool, "warning: --where: %s", where->warning.message);
	for (size_t i = 0; i < where->fields.count; i++)
		cli_use_field(tool, where->fields.at[i]);
	return where;
}

void cli_report_undecided(struct cli_tool *tool, const struct pdn_entry *entry, const char *part,
			  int error_number)
{
	struct pdn_error error = {0};

	pdn_regex_explain(error_number, &error);
	tool->keeps_old_output = true;
	tool->status = CLI_TROUBLE;
	cli_warn_at(tool, entry,
		    "%sgame %" PRIu64 " is left out, since a regular expression gave up: %s", part,
		    entry->replay->number, error.message);
}

void cli_use_field(struct cli_tool *tool, const struct pdn_field *field)
{
	tool->fields.needs |= field->needs;
	if (!field->is_tag)
		return;
	for (size_t i = 0; i < tool->fields.unseen.count; i++)
		if (pdn_text_alike(tool->fields.unseen.at[i].name, field->name))
			return;
	PDN_PUSH(&tool->fields.unseen, field->tag);
}

void cli_read_columns(struct cli_tool *tool, const char *list,
		      const struct pdn_default_row *default_row, struct pdn_columns *columns)
{
	struct pdn_error error = {0};

	if (list == NULL
		    ? !pdn_columns_default(columns, default_row, &error)
		    : !pdn_columns_read(columns, pdn_text_of(list), default_row->own_names, &error))
		cli_refuse(tool, "--columns", list, &error);
	tool->fields.needs |= columns->needs;
	/* Only a tag that the user has named is worth a warning. */
	for (size_t i = 0; list != NULL && i < columns->count; i++)
		cli_use_field(tool, &columns->fields[i]);
}

void cli_read_template(struct cli_tool *tool, const char *option, const char *text,
		       const char *own_name, struct pdn_template *template)
{
	struct pdn_error error = {0};

	if (!pdn_template_read(template, pdn_text_of(text), own_name, &error))
		cli_refuse(tool, option, text, &error);
	for (size_t i = 0; i < template->count; i++)
		if (template->parts[i].kind == PDN_PART_FIELD)
			cli_use_field(tool, &template->parts[i].field);
}

static void ready_openings(struct cli_tool *tool)
{
	struct pdn_error error = {0};

	cli_protect_file(tool, tool->opening_file, "file of opening names");
	if (!(tool->fields.needs & PDN_NEEDS_OPENINGS)) {
		if (tool->opening_file != NULL)
			cli_warn(tool, "warning: --opening-names has no effect without the field "
				       "opening or ballot");
		return;
	}
	tool->fields.openings = pdn_read_opening_names(tool->opening_file, tool->catalogue,
						       tool->input.variant, &error);
	if (tool->fields.openings == NULL)
		cli_fatal(tool, "%s", error.message);
}

void cli_fields_ready(struct cli_tool *tool)
{
	const bool needs_reference = tool->fields.needs & PDN_NEEDS_REFERENCE;

	cli_demand_memory(tool, !tool->fields.unseen.failed);
	ready_openings(tool);
	if (needs_reference && tool->reference_files.count > 0)
		cli_read_reference(tool);
	else if (needs_reference)
		cli_fatal(tool, "the field known needs --reference, %s",
			  tool->command->shared & CLI_REFERENCE
				  ? "to name the archive that it counts in"
				  : "which this command lacks; pdn-grep has it");
	else if (tool->reference_files.count > 0)
		cli_warn(tool, "warning: --reference has no effect without the field known");
}

struct cli_scratch *cli_scratch_for(struct cli_tool *tool, const struct pdn_entry *entry,
				    const struct pdn_worker_context *worker)
{
	struct cli_scratch *const scratch =
		&tool->scratch[worker != NULL ? worker->thread : PDN_THREADS_MAX];

	scratch->subject.file = entry->file;
	scratch->subject.replay = entry->replay;
	scratch->subject.openings = tool->fields.openings;
	scratch->subject.known = &tool->reference.known;
	scratch->subject.moves = worker != NULL ? pdn_referee_moves(worker->referee) : &tool->moves;
	scratch->where.matcher.error_number = 0;
	return scratch;
}

void cli_fields_see(struct cli_tool *tool, const struct pdn_replay *replay)
{
	size_t kept = 0;
	struct pdn_text value;

	for (size_t i = 0; i < tool->fields.unseen.count; i++)
		if (!pdn_tag_value(replay, &tool->fields.unseen.at[i], &value))
			tool->fields.unseen.at[kept++] = tool->fields.unseen.at[i];
	tool->fields.unseen.count = kept;
	tool->fields.saw_game = true;
}

void cli_fields_finish(struct cli_tool *tool)
{
	tool->fields.saw_game &= !tool->findings.used_index;
	for (size_t i = 0; tool->fields.saw_game && i < tool->fields.unseen.count; i++) {
		const struct pdn_text name = tool->fields.unseen.at[i].name;
		const char *const like = pdn_field_like(name);

		if (like != NULL)
			cli_warn(tool,
				 "warning: no game has the tag %.*s; did you mean the field %s?",
				 PDN_SHOW(name), like);
		else
			cli_warn(tool, "warning: no game has the tag %.*s", PDN_SHOW(name));
	}
	for (size_t i = 0; i < PDN_COUNT(tool->scratch); i++) {
		pdn_buffer_free(&tool->scratch[i].subject.scratch);
		pdn_where_scratch_free(&tool->scratch[i].where);
	}
	PDN_VECTOR_FREE(&tool->fields.unseen);
	pdn_opening_names_free(tool->fields.openings);
}
