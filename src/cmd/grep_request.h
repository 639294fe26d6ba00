/* What the command line asks of pdn-grep. */
#ifndef PDN_CMD_GREP_REQUEST_H
#define PDN_CMD_GREP_REQUEST_H

#include "cli/fields.h"
#include "query/filter.h"
#include "write/options.h"

enum grep_output { GREP_GAMES, GREP_ROWS, GREP_COUNTS, GREP_FILES, GREP_NOTHING };

struct grep_request {
	struct pdn_filter filter;
	struct cli_fields fields;
	bool valid, invalid, invert;
	bool replays;
	uint64_t most;	    /* games to select from a file */
	uint64_t last_game; /* the highest number that can be selected */

	enum grep_output output;
	struct pdn_write_options write_options;
	struct pdn_columns columns;
	enum pdn_table_format row_format;
	bool no_header;
};

/* Starts the tool and fills a zeroed request, or exits. */
void grep_read_request(struct cli_tool *tool, struct grep_request *request, int argc, char **argv);

/* Exits if the FEN of a condition has suited no game's board. */
void grep_demand_fits(const struct cli_tool *tool, const struct grep_request *request);

#endif
