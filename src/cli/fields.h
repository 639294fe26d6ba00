/* What the commands that take fields share. */
#ifndef PDN_CLI_FIELDS_H
#define PDN_CLI_FIELDS_H

#include "base/vector.h"
#include "cli/state.h"
#include "query/columns.h"
#include "query/template.h"
#include "query/where.h"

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
		       const char *own_names, struct pdn_template *template);

/* Adds a field from elsewhere, such as a query. Its name must last until cli_fields_finish. */
void cli_use_field(struct cli_tool *tool, const struct pdn_field *field);

/* Reports that a regex gave up on a game. The part that is left out is "" or "the rest of ". */
void cli_report_undecided(struct cli_tool *tool, const struct pdn_entry *entry, const char *part,
			  int error_number);

/* For cli_open, once all fields are in use. Loads the names of openings, or exits. */
void cli_fields_ready(struct cli_tool *tool);

/* The subject is at the game's last ply. The caller frees its scratch. */
static inline struct pdn_subject cli_subject(const struct cli_tool *tool,
					     const struct pdn_entry *entry, struct pdn_moves *moves)
{
	return (struct pdn_subject){.file = entry->file,
				    .replay = entry->replay,
				    .openings = tool->fields.openings,
				    .moves = moves};
}

/* Notes which tags a game has. Call it in order, from deliver, for every game, selected or not. */
void cli_fields_see(struct cli_tool *tool, const struct pdn_replay *replay);

/* Warns of each tag that no game had, if there was any game; and frees. */
void cli_fields_finish(struct cli_tool *tool);

#endif
