/* Reads one game of JSON. */
#ifndef PDN_READ_JSON_GAME_H
#define PDN_READ_JSON_GAME_H

#include "read/element.h"
#include "read/json/cursor.h"

/* The keys of a game. No object inside one has any of them. */
#define PDN_JSON_GAME_KEYS "tags|moves|variant|detected|guessed"

enum pdn_json_outcome {
	PDN_JSON_GAME,
	PDN_JSON_NO_GAME, /* an object with no list of tags or moves */
	PDN_JSON_DAMAGED, /* the cursor is left inside it, or at the game that cut it short */
};

/* Reads the object at the cursor into the builder, whose game the caller may then finish. */
enum pdn_json_outcome pdn_json_read_game(struct pdn_json_cursor *cursor,
					 struct pdn_element_reader *game);

#endif
