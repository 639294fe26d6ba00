/* A game that a person types in, a line at a time, on a terminal or through a pipe. */
#ifndef PDN_CLI_DIALOGUE_H
#define PDN_CLI_DIALOGUE_H

#include "cli/game_file.h"
#include "search/player.h"

/*
 * Plays until the input ends, going on with the old game unless that is null. If the output
 * is a file, it is written after every change; otherwise once, at the end.
 */
void cli_hold_dialogue(struct cli_tool *tool, const struct pdn_match *match,
		       struct pdn_search *search, struct cli_game_file *file,
		       const struct pdn_replay *old);

#endif
