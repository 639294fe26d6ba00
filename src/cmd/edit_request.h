/* What the options of pdn-edit ask for. */
#ifndef PDN_CMD_EDIT_REQUEST_H
#define PDN_CMD_EDIT_REQUEST_H

#include "analysis/edit.h"
#include "cli/fields.h"
#include "query/where.h"
#include "write/options.h"
#include "write/table.h"

struct edit_request {
	struct pdn_edit *edits;
	size_t count;
	struct pdn_where **queries; /* a game must meet them all */
	size_t query_count;
	struct cli_fields fields;
	struct pdn_write_options write_options;
	bool dry_run;
	bool no_header;
	enum pdn_table_format row_format;
};

/* Starts the tool and fills a zeroed request, or exits. */
void edit_read_request(struct cli_tool *tool, struct edit_request *request, int argc, char **argv);
void edit_request_finish(const struct cli_tool *tool, struct edit_request *request);

#endif
