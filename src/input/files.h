/* The files that the operands stand for: themselves, what is in a folder, an archive's members. */
#ifndef PDN_INPUT_FILES_H
#define PDN_INPUT_FILES_H

#include "input/pdx.h"
#include "io/archive.h"
#include "io/folder.h"

/* A zeroed one is at the start. */
struct pdn_files {
	/* The latest file. Its name lasts as long as the findings do. */
	const char *name;
	struct pdn_source *text; /* UTF-8, for the caller to close before the next; or null */
	struct pdn_error *error; /* where its failures go */
	struct pdn_decoding decoding;
	bool has_no_games; /* it is a folder or an archive without a game file */
	bool may_be_empty; /* it is standard input, a pipe, a device or the caller's memory */
	bool can_skip;	   /* it is a regular file, which is plain or packed once as .pdz */
	struct pdx_selection index;

	const struct pdn_input_options *options;
	struct pdn_input_findings *findings;
	struct pdn_input_findings own_findings; /* if the options have none */
	size_t operands;			/* that have been started */
	bool owes_file;				/* the latest has given nothing yet */
	struct pdn_folder walk;
	struct pdn_archive *archive;
	const char *archive_name;
	struct pdn_buffer path;
	struct pdn_error file_error;
	struct pdn_error member_error;
};

/* Moves to the next file, which may be one that cannot be opened. False after the last. */
bool pdn_files_next(struct pdn_files *files, const struct pdn_input_options *options);

void pdn_files_free(struct pdn_files *files);

#endif
