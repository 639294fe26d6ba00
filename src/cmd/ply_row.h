/* The main line of a game, ply by ply, as rows or pictures. */
#ifndef PDN_CMD_PLY_ROW_H
#define PDN_CMD_PLY_ROW_H

#include "draw/diagram.h"
#include "replay/draw_tracker.h"
#include "write/table.h"

/* Besides the number of one ply, of which 0 is the start. */
enum { PDN_EVERY_PLY = -1, PDN_LAST_PLY = -2 };

struct pdn_plies {
	const struct pdn_replay *replay;
	struct pdn_moves *moves;
	int64_t wanted;
	bool tracks_draws;
	bool ended;
	uint32_t ply;
	struct pdn_walk walk;
	struct pdn_draw_tracker tracker;
};

/* The list is scratch space. Only if it watches does it know of claims before the end. */
void pdn_plies_start(struct pdn_plies *plies, const struct pdn_replay *replay, int64_t wanted,
		     bool tracks_draws, struct pdn_moves *moves);

/* Moves on to the next wanted ply; false if there is none. */
bool pdn_plies_next(struct pdn_plies *plies);

void cli_put_ply_header(struct pdn_buffer *out, enum pdn_table_format format);
void cli_put_ply_row(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		     const struct pdn_plies *plies);

/* Describes the position, with a caption in the buffer. False if the game has none. */
bool cli_ply_diagram(const struct pdn_plies *plies, struct pdn_buffer *caption,
		     struct pdn_diagram *diagram);

#endif
