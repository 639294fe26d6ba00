/* Turns a move or gap element into the nodes that its PDN would give. */
#ifndef PDN_READ_XML_MOVE_H
#define PDN_READ_XML_MOVE_H

#include "read/xml/element.h"

/* One that PDN could not hold is refused, as by pdn_xml_refuse. */
void pdn_xml_add_move(struct pdn_xml_game *game, const struct pdn_xml_start *start);

#endif
