#include "cmd/replay_request.h"

#include "cli/file_names.h"
#include "cli/format.h"
#include "cli/tool.h"
#include "cli/where.h"

static const struct cli_command command = {
	.name = "pdn-replay",
	.operands = "[FILE...]",
	.purpose = "Prints the position after each ply, as a row or a picture.",
	.example = "pdn-replay --ply last --format svg -o end.svg game.pdn",
	.has_jobs = true,
	.is_live = true,
};

/* The options that are yet to be understood. */
struct words {
	const char *format, *ply, *where, *columns;
	bool board, ignore_case, ignore_accents;
};

static enum replay_output output_of(const struct cli_tool *tool, const struct words *words)
{
	if (words->format != NULL) {
		cli_choice(tool, "--format", words->format, PDN_TABLE_FORMATS "|svg|html");
		if (strcmp(words->format, "svg") == 0)
			return REPLAY_SVG;
		if (strcmp(words->format, "html") == 0)
			return REPLAY_SHEET;
	} else if (cli_output_ends(tool, ".svg")) {
		return REPLAY_SVG;
	} else if (cli_output_ends(tool, ".html") || cli_output_ends(tool, ".htm")) {
		return REPLAY_SHEET;
	}
	return words->board ? REPLAY_BOARDS : REPLAY_ROWS;
}

static void choose_files(struct cli_tool *tool, struct replay_request *request,
			 const struct words *words)
{
	const struct cli_tool named = {.command = &command, .output = request->files_text};

	if (words->board || (words->format != NULL && strcmp(words->format, "svg") != 0))
		cli_fatal(tool, "--files writes SVG, and no other format");
	cli_read_template(tool, &request->fields, "--files", request->files_text, NULL,
			  &request->files);
	if (strchr(request->files_text, '{') == NULL)
		cli_fatal(tool, "%s: the template needs a field, as in '{game}-{ply}.svg'",
			  request->files_text);

	const char *const fault = cli_template_fault(&request->files);

	if (fault != NULL)
		cli_fatal(tool, "%s: %s", request->files_text, fault);
	cli_demand_ending(&named, CLI_WRITES_SVG);
	if (cli_table_format(tool, NULL) == PDN_JSON || cli_output_ends(tool, ".csv"))
		cli_fatal(tool, "%s: the list of files is plain text", tool->output);
	request->output = REPLAY_FILES;
}

static void choose_output(struct cli_tool *tool, struct replay_request *request,
			  const struct words *words)
{
	if (request->files_text != NULL) {
		choose_files(tool, request, words);
		return;
	}
	if (request->force)
		cli_fatal(tool, "--force is for --files");
	request->output = output_of(tool, words);
	if (request->output == REPLAY_SVG)
		tool->writes = CLI_WRITES_SVG;
	else if (request->output == REPLAY_SHEET)
		tool->writes = CLI_WRITES_HTML;
	else
		request->format = cli_table_format(tool, words->format);
	if (request->output != REPLAY_BOARDS)
		return;
	if (request->format != PDN_TEXT)
		cli_fatal(tool, "--board draws text, and cannot be a table");
	tool->wants_colour = !request->mono;
}

static void choose_content(struct cli_tool *tool, struct replay_request *request,
			   const struct words *words)
{
	const char *const for_pictures = request->flip			 ? "--flip"
					 : request->plain		 ? "--plain"
					 : request->mono		 ? "--mono"
					 : request->caption_text != NULL ? "--caption"
									 : NULL;

	if (request->output == REPLAY_ROWS && for_pictures != NULL)
		cli_fatal(tool, "%s is for pictures; add --board, --files or --format svg or html",
			  for_pictures);
	if (request->output != REPLAY_ROWS && words->columns != NULL)
		cli_fatal(tool, "--columns is for rows, and a picture has none");
	if (words->columns != NULL)
		cli_read_columns(tool, &request->fields, "--columns", words->columns,
				 &request->columns);
	if (request->caption_text != NULL)
		cli_read_template(tool, &request->fields, "--caption", request->caption_text, NULL,
				  &request->caption);
}

static void choose_plies(struct cli_tool *tool, struct replay_request *request,
			 const struct words *words)
{
	struct cli_ply_choice *const choice = &request->choice;
	const bool is_text = request->output == REPLAY_ROWS || request->output == REPLAY_BOARDS;
	const char *const usual = words->where != NULL ? "0.." : is_text ? "1.." : "last";
	const struct pdn_field *field = NULL;

	cli_read_ply_range(tool, words->ply != NULL ? words->ply : usual, choice);
	if (words->where == NULL)
		return;
	choice->where = cli_where(tool, words->where,
				  cli_regex_flags(words->ignore_case, words->ignore_accents));
	for (size_t i = 0; (field = pdn_where_field(choice->where, i)) != NULL; i++)
		cli_use_field(&request->fields, field);
}

void replay_read_request(struct cli_tool *tool, struct replay_request *request, int argc,
			 char **argv)
{
	struct words words = {0};
	const struct cli_option options[] = {
		{0, "ply", "N|A..B|last", "only these positions; 0 is the start",
		 .value = &words.ply},
		{0, "where", "QUERY", "only the plies that meet it; see pdn-fields(7)",
		 .value = &words.where},
		{'i', "ignore-case", NULL, "in the query's regular expressions",
		 .flag = &words.ignore_case},
		{0, "ignore-accents", NULL, "likewise", .flag = &words.ignore_accents},
		{0, "columns", "LIST", "these fields as the columns", .value = &words.columns},
		CLI_OPENING_NAMES_OPTION(&request->fields),
		{0, "board", NULL, "draw the board as text", .flag = &words.board},
		{0, "format", "FORMAT", "tsv, csv, json, svg (a diagram), html (a sheet)",
		 .value = &words.format},
		{0, "no-header", NULL, "leave out the header", .flag = &request->no_header},
		{0, "files", "TEMPLATE", "write each position to an SVG file of its own",
		 .value = &request->files_text},
		{'f', "force", NULL, "with --files, replace files that exist",
		 .flag = &request->force},
		{0, "flip", NULL, "draw the board from the other side", .flag = &request->flip},
		{0, "plain", NULL, "do not mark the last move", .flag = &request->plain},
		{0, "mono", NULL, "draw in black and white", .flag = &request->mono},
		{0, "caption", "TEMPLATE", "the caption, with fields such as {White}",
		 .value = &request->caption_text},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	choose_output(tool, request, &words);
	choose_content(tool, request, &words);
	choose_plies(tool, request, &words);
	request->is_usual = words.ply == NULL && words.where == NULL && words.columns == NULL;
	cli_fields_ready(tool, &request->fields);
}

void replay_request_free(struct replay_request *request)
{
	pdn_where_free(request->choice.where);
	pdn_columns_free(&request->columns);
	pdn_template_free(&request->caption);
	pdn_template_free(&request->files);
}
