/* What pdn-check found in a game, as a row. */
#ifndef PDN_CLI_CHECK_ROW_H
#define PDN_CLI_CHECK_ROW_H

#include "replay/replay.h"
#include "write/table.h"

void cli_put_check_header(struct pdn_buffer *out, enum pdn_table_format format);
void cli_put_check_row(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		       const struct pdn_replay *replay);

/* A position of the game as a cell; null, for one that the record leaves open, is an empty one. */
void cli_cell_fen(struct pdn_table *table, const struct pdn_replay *replay,
		  const struct pdn_position *position, bool turn_unknown);

/* Appends the JSON members that say how a game stands. */
void cli_put_json_outcome(struct pdn_buffer *out, struct pdn_outcome outcome);

#endif
