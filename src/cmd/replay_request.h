/* What the options of pdn-replay ask for. */
#ifndef PDN_CMD_REPLAY_REQUEST_H
#define PDN_CMD_REPLAY_REQUEST_H

#include "cli/fields.h"
#include "cmd/ply_choice.h"
#include "write/table.h"

enum replay_output { REPLAY_ROWS, REPLAY_BOARDS, REPLAY_SVG, REPLAY_SHEET, REPLAY_FILES };

/* It starts zeroed. */
struct replay_request {
	enum replay_output output;
	struct cli_ply_choice choice;
	struct cli_fields fields;

	/* For rows. */
	enum pdn_table_format format;
	struct pdn_columns columns; /* empty for the default ones */
	bool is_usual;		    /* every ply, in the default columns */
	bool no_header;

	/* For pictures. */
	bool flip, plain, mono;
	const char *caption_text; /* null for the default caption */
	struct pdn_template caption;
	const char *files_text; /* or null */
	struct pdn_template files;
	bool force;
};

/* Starts the tool. Exits after --help or a mistake. */
void replay_read_request(struct cli_tool *tool, struct replay_request *request, int argc,
			 char **argv);

/* Frees all but the fields. */
void replay_request_free(struct replay_request *request);

#endif
