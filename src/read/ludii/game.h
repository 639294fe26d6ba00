/* Makes a game of a trial. What cannot be read as a move is an error, and is kept as comments. */
#ifndef PDN_READ_LUDII_GAME_H
#define PDN_READ_LUDII_GAME_H

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "read/ludii/line.h"
#include "read/stream.h"

struct pdn_ludii_line {
	uint32_t offset; /* in the trial's text */
	uint32_t length;
	uint32_t number; /* from 1 */
	enum pdn_ludii_kind kind;
};

/* It owns its buffers. The first line names the game, and no line is filler. */
struct pdn_ludii_trial {
	struct pdn_buffer text;
	struct pdn_buffer lines; /* of struct pdn_ludii_line */
	uint32_t last_number;	 /* of its last line, filler included */
	bool too_large;
};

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
