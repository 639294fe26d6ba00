/* A game that is the caller's: a copy of a replay that needs nothing of its reader. */
#ifndef PDN_API_GAME_H
#define PDN_API_GAME_H

#include "api/context.h"
#include "api/export.h"
#include "api/values.h"
#include "base/diagnostic.h"

/* It borrows its strings from its game or reader. */
struct pdnkit_diagnostic {
	enum pdn_severity severity;
	enum pdn_code code;
	const char *message;
	const char *move; /* or null */
	const char *file;
	uint64_t line; /* of the file */
	uint32_t column;
};

/* The result borrows the item's message and the file. The item's line counts from line_base. */
pdnkit_diagnostic pdn_api_diagnostic(const struct pdn_diagnostic *item, const char *file,
				     uint64_t line_base);

/* One allocation holds it and all that it points to, but for the context and the buffers. */
struct pdnkit_game {
	struct pdn_api_context *context;
	const char *file;
	struct pdn_game record;
	struct pdn_replay replay;
	struct pdn_tag *plain_tags; /* the record's, as C strings without blanks round them */
	pdnkit_diagnostic *diagnostics;
	size_t diagnostic_count;

	struct pdn_api_strings plies; /* empty until they are asked for */
	struct pdn_buffer written;
};

/* Copies a replay that is done, and becomes a user of the context. Null without memory. */
pdnkit_game *pdn_api_game_new(struct pdn_api_context *context, const char *file,
			      const struct pdn_replay *replay);

/* Fails for a game that was not read whole, since what is made of it would lose the rest. */
bool pdn_api_is_whole(const pdnkit_game *game, struct pdn_error *error);

/* A copy of the replay to which warnings can be added in the arena, and not reach the game. */
struct pdn_replay pdn_api_replay_in(const pdnkit_game *game, struct pdn_arena *arena);

#endif
