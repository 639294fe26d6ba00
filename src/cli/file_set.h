/*
 * Any number of files that appear together or not at all. Their pieces may come in any order: they
 * are gathered first, in bounded memory, and then each file is written in one go. A failure or a
 * fatal signal removes the temporary files and the folders that were made for them.
 */
#ifndef PDN_CLI_FILE_SET_H
#define PDN_CLI_FILE_SET_H

#include "base/map.h"
#include "cli/output.h"
#include "io/sorter.h"
#include "write/writers.h"

struct cli_set_file {
	const char *name;
	uint64_t number; /* from 0, in the order of the first pieces */
	uint64_t pieces;
	uint64_t bytes;
	struct pdn_document document;

	/* Private. */
	bool replaces;
	struct pdn_replacement draft;
	struct cli_cleanup cleanup;
};

/*
 * The caller zeroes it and sets the first members; it must not be moved afterwards. Nothing here
 * prints: a call that fails sets the error, and the culprit unless memory ran out.
 */
struct cli_file_set {
	struct cli_output_options options;
	bool may_replace;
	const struct pdn_writer *writer; /* if the pieces are games; else null */

	struct pdn_error error;
	const char *culprit; /* the file or folder that the error is about, or null */

	/* Private. */
	struct pdn_map files;
	struct pdn_map folders;
	struct pdn_map devices;
	struct pdn_map places; /* where files will stand, whatever links lead there */
	struct pdn_map kept;
	struct pdn_sorter *pieces;
	bool committed;
};

/* Adds a piece to the end of a file, and returns the file; null on failure. */
const struct cli_set_file *cli_file_set_add(struct cli_file_set *set, const char *name,
					    struct pdn_text piece);

/* Names an input, which is never replaced. It may be null, "-" or a member of an archive. */
void cli_file_set_keep(struct cli_file_set *set, const char *input);

/* Names another output, in a folder that exists, whose place no file may take. It may be null. */
void cli_file_set_avoid(struct cli_file_set *set, const char *output);

/* Writes all the files, and then gives all of them their names. */
bool cli_file_set_commit(struct cli_file_set *set);

/* The file of that number, or null after the last. */
const struct cli_set_file *cli_file_set_at(const struct cli_file_set *set, size_t number);

/* Removes what was not committed. */
void cli_file_set_free(struct cli_file_set *set);

#endif
