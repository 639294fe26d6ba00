/* Turns the elements inside a game into a record. */
#ifndef PDN_READ_XML_GAME_H
#define PDN_READ_XML_GAME_H

#include "read/xml/element.h"

/* Damage is reported on the builder's game, and a lack of memory shows in its arena. */
void pdn_xml_start_game(struct pdn_xml_game *game, const struct pdn_xml_start *start);
void pdn_xml_start_element(struct pdn_xml_game *game, const struct pdn_xml_start *start);
void pdn_xml_add_text(struct pdn_xml_game *game, struct pdn_text text, struct pdn_place place);
void pdn_xml_end_element(struct pdn_xml_game *game);

/* Adds what a game's attributes say of its variant. They may come one at a time. */
void pdn_xml_state_variant(struct pdn_xml_game *game, const struct pdn_xml_start *start);

#endif
