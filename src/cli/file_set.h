/*
 * The files that a template names, which appear together or not at all. Their pieces may come in
 * any order. Any failure ends the command with a message, and leaves no file or folder behind.
 */
#ifndef PDN_CLI_FILE_SET_H
#define PDN_CLI_FILE_SET_H

#include "base/map.h"
#include "cli/state.h"
#include "io/sorter.h"
#include "query/template.h"

/* In file_names.c. */

enum { CLI_VALUE_BYTES_MAX = 100, CLI_NAME_BYTES_MAX = 255 };

/* It starts zeroed. */
struct cli_file_names {
	struct pdn_map given; /* from a pattern up to a slash or its end, to the path */
	struct pdn_map taken; /* from a folded path to the number of its claimants */
	struct pdn_arena paths;
};

/* Why a template cannot name files, or null if it can. */
const char *cli_template_fault(const struct pdn_template *template);

/*
 * A pattern is a filled template whose values are still marked off from its fixed text. This is
 * what pdn_put_template needs to make one; any thread may call it.
 */
void cli_put_pattern_value(struct pdn_buffer *out, const struct pdn_value *value);

/* Appends a pattern with a number wherever its template had the caller's own name, as {part}. */
void cli_put_numbered_pattern(struct pdn_buffer *out, struct pdn_text pattern, uint64_t number);

/* The same path for the same pattern, until the names are freed. Null without memory. */
const char *cli_file_name(struct cli_file_names *names, struct pdn_text pattern);

/* A path that was not given before: if the pattern was, a number follows its last value. */
const char *cli_new_file_name(struct cli_file_names *names, struct pdn_text pattern);

void cli_file_names_free(struct cli_file_names *names);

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
