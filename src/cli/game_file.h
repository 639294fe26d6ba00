/* A file whose last game is being played, and which is written anew after every change. */
#ifndef PDN_CLI_GAME_FILE_H
#define PDN_CLI_GAME_FILE_H

#include "cli/tool.h"

#include <sys/stat.h>

/* A zeroed one holds no games. It is written to the tool's output, in the tool's format. */
struct cli_game_file {
	const char *name;	 /* that was read, or null */
	struct pdn_replay *last; /* of its games, or null */
	bool has_other_variant;	 /* the last game does not have the user's */
	bool is_replaced;	 /* the output is a file, and can be written again and again */

	/* Private. */
	struct pdn_buffer bytes;   /* as they were read, and unpacked */
	struct pdn_text content;   /* the same, for the reader */
	struct pdn_reader *reader; /* holds the last game */
	size_t last_start;
	size_t kept;	  /* of the bytes, which are written before the game that is being played */
	struct stat seen; /* of the output, when it was last read or written */
};

/*
 * Tries the output. Reads the games that a new one is to follow, unless the
 * name is null. Exits if that fails, or if their bytes cannot all be kept.
 */
void cli_game_file_open(struct cli_game_file *file, struct cli_tool *tool, const char *name);

/* The game that is being played is to take the place of the last one. */
static inline void cli_game_file_reopen_last(struct cli_game_file *file)
{
	file->kept = file->last_start;
}

/* Replaces the output, unless another program has changed it. False after reporting a failure. */
bool cli_game_file_write(struct cli_game_file *file, struct cli_tool *tool, struct pdn_text game);

void cli_game_file_free(struct cli_game_file *file);

#endif
