/* Which variant a game says that it is. */
#ifndef PDN_REPLAY_IDENTIFY_H
#define PDN_REPLAY_IDENTIFY_H

#include "record/game.h"
#include "replay/referee.h"

struct pdn_replay;

/* Starts a replay by reading which variant the game names. It is in the arena, or null. */
struct pdn_replay *pdn_identify(struct pdn_referee *referee, struct pdn_game *game);

/* The variant that the value of a GameType tag names, or null. The tail follows its comma. */
const struct pdn_variant *pdn_variant_of_type(const struct pdn_catalogue *catalogue,
					      struct pdn_text value, struct pdn_text *tail);

/*
 * Whether a tag that names general is true, if not exact, of a game of variant: the two are one, or
 * variant is made from general and has the same board, notation and first mover.
 */
bool pdn_variant_agrees(const struct pdn_variant *variant, const struct pdn_variant *general);

/* What the game's own tags name, if the user has named another variant for it; else null. */
const struct pdn_variant *pdn_overruled_variant(const struct pdn_replay *replay,
						const struct pdn_catalogue *catalogue);

/* Whether the game gives a name for its variant that the catalogue lacks. */
static inline bool pdn_names_unknown_variant(const struct pdn_game *game,
					     const struct pdn_catalogue *catalogue)
{
	if (game->tag_index[PDN_TAG_VARIANT] == 0 && game->variant.length == 0)
		return false;

	const struct pdn_text tag = pdn_game_value(game, PDN_TAG_VARIANT);
	const struct pdn_text name = pdn_is_unknown(tag) ? game->variant : tag;

	return !pdn_is_unknown(name) && pdn_catalogue_find(catalogue, name) == NULL;
}

#endif
