/* The round in which a game was played. */
#ifndef PDN_RECORD_ROUND_H
#define PDN_RECORD_ROUND_H

#include "record/game.h"

#define PDN_NO_ROUND UINT32_MAX

/* The first number in the Round tag, so 2 for "ronde2", "02" and "2.5"; or PDN_NO_ROUND. */
uint32_t pdn_round_number(const struct pdn_game *game);

#endif
