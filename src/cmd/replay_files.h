/* The files of pdn-replay --files, which appear together or not at all. */
#ifndef PDN_CMD_REPLAY_FILES_H
#define PDN_CMD_REPLAY_FILES_H

#include "cli/file_names.h"
#include "cli/file_set.h"
#include "cmd/replay_request.h"
#include "draw/diagram.h"

/* It starts zeroed, and must not be moved. */
struct replay_files {
	struct cli_tool *tool;
	const struct pdn_template *template;
	struct cli_file_names names;
	struct cli_file_set set;
	struct pdn_buffer pattern;
	struct pdn_buffer picture;
};

/* The tool's output must be open. */
void replay_files_start(struct replay_files *files, struct cli_tool *tool,
			const struct replay_request *request);

/* The subject names the file. False after a failure, which replay_files_finish reports. */
bool replay_files_add(struct replay_files *files, struct pdn_subject *subject,
		      const struct pdn_diagram *diagram);

/* Writes the files and lists them, or says why not; and frees. */
void replay_files_finish(struct replay_files *files);

#endif
