/* What every command calls: to start and finish, for messages, arguments, fields and the output. */
#ifndef PDN_CLI_TOOL_H
#define PDN_CLI_TOOL_H

#include "cli/options.h"
#include "query/columns.h"
#include "query/template.h"

#include <time.h>

/* In tool.c. */

/*
 * Fills a zeroed tool from the command's own options and the shared ones that it asks for. Exits
 * after --help, --version or a mistake.
 */
void cli_start(struct cli_tool *tool, const struct cli_command *command,
	       const struct cli_option *options, int argc, char **argv);

/* Finishes and closes the output if it is open, frees the tool and returns the exit status. */
int cli_finish(struct cli_tool *tool);

/* In messages.c. */

/*
 * Each prints a line on standard error. The second also sets the status. The third removes the
 * temporary files and exits, without writing what is buffered.
 */
void cli_warn(const struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
void cli_error(struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);
_Noreturn void cli_fatal(const struct cli_tool *tool, const char *format, ...) PDN_PRINTF(2, 3);

/* As cli_warn, after the "FILE:LINE: " of the entry's game, unless the entry is null. */
void cli_warn_at(const struct cli_tool *tool, const struct pdn_entry *entry, const char *format,
		 ...) PDN_PRINTF(3, 4);

/* A line on standard error that is written over, at most once a second. */
struct cli_progress {
	time_t shown_at;
	bool is_shown;
};

/* Nothing is shown for the first second or two after the start. */
void cli_progress_start(struct cli_progress *progress);
void cli_progress_show(const struct cli_tool *tool, struct cli_progress *progress,
		       const char *format, ...) PDN_PRINTF(3, 4);
void cli_progress_clear(struct cli_progress *progress);

static inline void cli_demand_memory(const struct cli_tool *tool, bool had_enough)
{
	if (!had_enough)
		cli_fatal(tool, "out of memory");
}

/* Exits for an argument that is wrong at an offset, and points there. */
_Noreturn void cli_fatal_at(const struct cli_tool *tool, const char *option, const char *argument,
			    size_t offset, const char *why);

/* In arguments.c. */

/* An option's argument as a number, or an exit if it is wrong. */
uint64_t cli_number(const struct cli_tool *tool, const char *option, const char *argument,
		    uint64_t least, uint64_t most);

/* As cli_number, for an option that may not have been given. */
static inline uint64_t cli_number_or(const struct cli_tool *tool, const char *option,
				     const char *argument, uint64_t least, uint64_t most,
				     uint64_t otherwise)
{
	return argument != NULL ? cli_number(tool, option, argument, least, most) : otherwise;
}

/* As cli_number, for bytes, as in 64M. A bare number has the given unit: b, k, m or g. */
size_t cli_size(const struct cli_tool *tool, const char *option, const char *argument,
		char bare_unit);

struct cli_ply_range {
	uint32_t first, last;
	bool only_end; /* of each game, in place of the range */
};

/* The argument of --ply, or an exit that points at the mistake. */
struct cli_ply_range cli_ply_range(const struct cli_tool *tool, const char *text);

/*
 * Warns that an answer depends on the order of day and month in this date, unless its year is 0 or
 * that has been said. The entry is the game that has the date, or null.
 */
void cli_warn_of_date(struct cli_tool *tool, const struct pdn_entry *entry, struct pdn_date date);

/* Exits unless the FEN suits the variant, if one is named, or else some known variant. */
struct pdn_text cli_fen(const struct cli_tool *tool, const char *option, const char *argument);

/* Exits if the FEN of an option has suited none of the games, skipped ones included. */
void cli_demand_fit(const struct cli_tool *tool, const char *option, struct pdn_fen_fit *fit);

/*
 * Calls take for each comma-separated item of each use of an option, and frees the uses. A list may
 * end in a comma. If take returns a reason, this exits with that and a caret under the item.
 */
void cli_read_lists(const struct cli_tool *tool, const char *option, struct cli_uses *uses,
		    const char *(*take)(void *context, struct pdn_text item), void *context);

struct pdn_names_table;

/* Reads a table of names, or exits; as it does if a guess at its encoding would replace a file. */
void cli_read_names(const struct cli_tool *tool, const char *file, struct pdn_names_table *table);

/* In main_output.c. */

/* Whether NO_COLOR and TERM let a terminal have colour. */
bool cli_colour_is_allowed(void);

/* How the tool writes a file of this name, which is null for standard output. */
struct cli_output_options cli_output_options_for(const struct cli_tool *tool, const char *name);

/* Opens the output, compressed if its name ends in .gz or .pdz; or exits. */
void cli_open(struct cli_tool *tool);

/* False once writing has failed, which cli_close reports. A terminal gets no control codes. */
bool cli_write(struct cli_tool *tool, struct pdn_text bytes);

/* Writes a buffer and empties it. A buffer that has failed makes the output fail. */
bool cli_drain(struct cli_tool *tool, struct pdn_buffer *buffer);

/* Finishes, commits and closes the output if it is open, and reports a failure. */
void cli_close(struct cli_tool *tool);

/* What messages call it. */
static inline const char *cli_output_label(const struct cli_tool *tool)
{
	return tool->output != NULL ? tool->output : "standard output";
}

/* Whether the name of -o can only mean games. One that ends in .json may also mean rows. */
bool cli_output_names_games(const struct cli_tool *tool);

/* Once the format is chosen: exits if --title is given, but is empty or has no page to name. */
void cli_demand_title(const struct cli_tool *tool, bool is_page, const char *option);

/* Whether the name of the output asks for a web page. */
bool cli_output_is_html(const struct cli_tool *tool);

/* Warns if the document is a page with so many games that a browser will be slow. */
void cli_warn_of_long_page(const struct cli_tool *tool, const struct pdn_document *document,
			   const char *name);

/*
 * Sets the format in tool->write. It is that of --to; else that of an input which is replaced; else
 * the one that the file template or the name of -o implies.
 */
void cli_choose_writer(struct cli_tool *tool);

/* For a command that makes games of its own, in the arena. The caller frees it. */
struct pdn_referee *cli_new_referee(const struct cli_tool *tool, struct pdn_arena *arena);

/*
 * Appends a game as tool->write says, and then empties the referee's arena. Exits if memory has run
 * short, in which case the game may be null.
 */
void cli_put_game(const struct cli_tool *tool, struct pdn_buffer *out, struct pdn_replay *replay,
		  struct pdn_referee *referee);

/* The format of a table: that of --format, or else the one that the name of -o implies. */
enum pdn_table_format cli_table_format(struct cli_tool *tool);

/* Writes a table that is complete, aligning it if it is text; and empties it. */
void cli_write_table(struct cli_tool *tool, const struct pdn_table *table);

/* Writes the names of the columns, unless the format is JSON or --no-header is given. */
void cli_write_header(struct cli_tool *tool, const struct pdn_columns *columns);

/* In protect.c. */

/* Exits if the ending of an output's name, which may be null, promises another kind of output. */
void cli_demand_ending(const struct cli_tool *tool, const char *name, unsigned kinds);

struct stat;

/* Whether the output is a regular file that exists. */
bool cli_stat_output(const struct cli_tool *tool, struct stat *output);

/* Whether -o names a regular file that is not empty. */
bool cli_output_has_content(const struct cli_tool *tool);

/* Whether the file, which may be "-", is the output and has something to lose. */
bool cli_is_output(const struct cli_tool *tool, const char *file);

/* Exits if the output is the file, which may be null. The message calls it what. */
void cli_protect_file(const struct cli_tool *tool, const char *file, const char *what);

/*
 * The one test before an input is replaced: exits if the output is this input, of which something
 * would be lost. The loss completes "not replaced, since ", and ends with the cure.
 */
void cli_protect_only_copy(const struct cli_tool *tool, const char *file, const char *loss);

/* If games are to replace an input, finds its form; or exits if no output can have that form. */
void cli_find_replaced_form(struct cli_tool *tool);

/*
 * Whether the output, which must be open if it has a name, is to replace an input. It exits if the
 * output would be added to an input. It also exits in place of returning true if unfit is not null:
 * that names, for the message, an output which cannot stand in for the games. After true, the
 * output is not committed if the input changes meanwhile.
 */
bool cli_protect_inputs(struct cli_tool *tool, const char *unfit);

/* In fields.c. */

/* Exits with a caret under error->where in the text, which is the option's argument. */
_Noreturn void cli_refuse(const struct cli_tool *tool, const char *option, const char *text,
			  const struct pdn_error *error);

/* Compiles a query and uses its fields, or exits and points at the mistake. The caller frees it. */
struct pdn_where *cli_where(struct cli_tool *tool, const char *text);

/* Reads the argument of --columns and uses its fields, or exits. A null list means the default. */
void cli_read_columns(struct cli_tool *tool, const char *list,
		      const struct pdn_default_row *default_row, struct pdn_columns *columns);

/* Reads an option's argument and uses its fields, or exits with a caret under the mistake. */
void cli_read_template(struct cli_tool *tool, const char *option, const char *text,
		       const char *own_name, struct pdn_template *template);

/* Adds a field from elsewhere, such as a query. Its name must last until cli_fields_finish. */
void cli_use_field(struct cli_tool *tool, const struct pdn_field *field);

/* Reports that a regex gave up on a game. The part that is left out is "" or "the rest of ". */
void cli_report_undecided(struct cli_tool *tool, const struct pdn_entry *entry, const char *part,
			  int error_number);

/* For cli_open, once all fields are in use. Loads the openings and the reference, or exits. */
void cli_fields_ready(struct cli_tool *tool);

/*
 * The worker's scratch, with the game's last ply as its subject and no error in its matcher. The
 * worker is null in a callback that runs in order, such as deliver.
 */
struct cli_scratch *cli_scratch_for(struct cli_tool *tool, const struct pdn_entry *entry,
				    const struct pdn_worker_context *worker);

/* Notes which tags a game has. Call it in order, from deliver, for every game, selected or not. */
void cli_fields_see(struct cli_tool *tool, const struct pdn_replay *replay);

/* Warns of each tag that no game had, if there was any game; and frees. */
void cli_fields_finish(struct cli_tool *tool);

/* In reference.c. */

/* Fills tool->reference for the tool's inputs, or exits. */
void cli_read_reference(struct cli_tool *tool);
void cli_free_reference(struct cli_tool *tool);

#endif
