/* Puts the nodes of a game that a book has set out into the order of play. */
#ifndef PDN_READ_PDN_LAYOUT_ORDER_H
#define PDN_READ_PDN_LAYOUT_ORDER_H

#include "record/builder.h"

/* Takes the game just read. Every node keeps its place, and only a reply's parentheses go. */
void pdn_order_nodes(struct pdn_builder *builder, unsigned layout);

#endif
