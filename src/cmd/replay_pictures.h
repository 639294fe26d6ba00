/* The pictures of pdn-replay: boards as text, one diagram, a sheet of them, or a file for each. */
#ifndef PDN_CMD_REPLAY_PICTURES_H
#define PDN_CMD_REPLAY_PICTURES_H

#include "cmd/replay_files.h"

/* It starts zeroed, must not be moved, and borrows the tool and the request. */
struct replay_pictures {
	struct cli_tool *tool;
	const struct replay_request *request;
	uint64_t drawn;
	bool is_done; /* no later game is wanted */
	bool warned_of_guess, warned_of_doubt;
	struct pdn_buffer caption;
	struct replay_files files;
};

/* The tool's output must be open. */
void replay_pictures_start(struct replay_pictures *pictures, struct cli_tool *tool,
			   const struct replay_request *request);

/* Draws the subject's ply, if it has a position. False if no more of this game is wanted. */
bool replay_draw(struct replay_pictures *pictures, struct pdn_buffer *out,
		 struct pdn_subject *subject);

/* Ends the output, reports what went wrong, and frees. */
void replay_pictures_finish(struct replay_pictures *pictures);

#endif
