/*
 * Passing quickly over plies that cannot matter to a search, which must want PDN_EVERY_PLY. None
 * of these passes the last ply or a doubt. There is no current ply until the next is asked for.
 */
#ifndef PDN_REPLAY_SKIP_H
#define PDN_REPLAY_SKIP_H

#include "replay/plies.h"

/* Without tracks_draws: plies that leave alone the points, or the numbers of men and kings. */
void pdn_plies_skip_elsewhere(struct pdn_plies *plies, struct pdn_bits points);
void pdn_plies_skip_same_material(struct pdn_plies *plies);

/* With tracks_draws, at the start of the game: plies that count towards no claim. */
void pdn_plies_skip_to_claims(struct pdn_plies *plies);

#endif
