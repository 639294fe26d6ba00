/*
 * The files that a template names, which appear together or not at all. Their pieces may come in
 * any order. Any failure ends the command with a message, and leaves no file or folder behind.
 */
#ifndef PDN_CLI_FILE_SET_H
#define PDN_CLI_FILE_SET_H

#include "cli/file_names.h"
#include "cli/state.h"
#include "io/sorter.h"

/* The caller zeroes it and sets the first members; it must not be moved afterwards. */
struct cli_file_set {
	bool may_replace;
	const struct pdn_writer *writer; /* if the pieces are games; else null */
	struct pdn_template template;
	struct cli_file_names names;

	/* Private. */
	struct cli_tool *tool;
	struct pdn_error error;
	struct pdn_map files;
	struct pdn_map folders;
	struct pdn_map devices;
	struct pdn_map places; /* where files will stand, whatever links lead there */
	struct pdn_map kept;
	struct pdn_sorter *pieces;
};

/* Ties the set to a tool whose output is open, and protects that and the tool's inputs. */
void cli_file_set_start(struct cli_file_set *set, struct cli_tool *tool);

/* Names an input, which is never replaced. It may be null, "-" or a member of an archive. */
void cli_file_set_keep(struct cli_file_set *set, const char *input);

/* Adds a piece to the end of the named file. A null name stands for a lack of memory. */
void cli_file_set_add(struct cli_file_set *set, const char *name, struct pdn_text piece);

/* Writes the files and lists them on the output, unless an input was not read whole. Then frees. */
void cli_file_set_finish(struct cli_file_set *set);

#endif
