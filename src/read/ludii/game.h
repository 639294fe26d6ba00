/* Makes a game of a trial. What cannot be read as a move is an error, and is kept as comments. */
#ifndef PDN_READ_LUDII_GAME_H
#define PDN_READ_LUDII_GAME_H

#include "read/ludii/trial.h"
#include "read/stream.h"

/* Fills the game that the builder has started. The stream gives the variants. */
void pdn_ludii_read_game(const struct pdn_ludii_trial *trial, const struct pdn_stream *stream,
			 struct pdn_builder *builder);

/*
 * Warns of the options in a game's LudiiOptions tag that are not the defaults of the variant, which
 * may be null. It reads only the tag, so what was written of a trial gets the same warning.
 */
void pdn_ludii_report_options(struct pdn_game *game, const struct pdn_variant *variant,
			      struct pdn_arena *arena);

#endif
