/* Turns the values of a game in JSON into the elements that its XML would have. */
#ifndef PDN_READ_JSON_ITEM_H
#define PDN_READ_JSON_ITEM_H

#include "read/xml/element.h"

#include <jansson.h>

/* What is wrong with a value is reported on the builder's game, and costs that game. */
void pdn_json_add_tag(struct pdn_xml_game *game, json_t *tag, struct pdn_place place);

/* Any item of a body but a variation. */
void pdn_json_add_item(struct pdn_xml_game *game, json_t *item, struct pdn_place place);

/* A member of the game itself, other than a list of tags or moves. */
void pdn_json_add_member(struct pdn_xml_game *game, const char *key, json_t *value,
			 struct pdn_place place);

/* Reports what is wrong with a key; the complaint follows its name. */
void pdn_json_refuse(struct pdn_xml_game *game, const char *key, const char *complaint,
		     struct pdn_place place);

#endif
