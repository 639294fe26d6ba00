/* The ways in which books set out moves, where the same text would mean something else in PDN. */
#ifndef PDN_READ_PDN_LAYOUT_H
#define PDN_READ_PDN_LAYOUT_H

#include "base/error.h"
#include "read/pdn/scan.h"
#include "record/builder.h"

/* A layout is a set of these. The empty set is plain PDN. */
enum pdn_layout_part {
	PDN_LAYOUT_REPLIES = 1,
	PDN_LAYOUT_COLUMNS = 2,
	PDN_LAYOUT_PAIRS = 4,
	PDN_LAYOUT_LINES = 8,
	PDN_LAYOUTS = 16
};

/* Reads names with commas between them. Zero after setting the error. */
unsigned pdn_layout_named(const char *names, struct pdn_error *error);

/* The names of a layout. Null for a set that has both columns and lines, which is no layout. */
const char *pdn_layout_name(unsigned layout);

/* Reads a move such as "11 15", with its mark and punctuation. False if none stands here. */
bool pdn_scan_pair(struct pdn_scanner *scanner);

/* Makes an error of stray text that has swallowed a pair, from the node first on. */
void pdn_report_stray_pairs(struct pdn_builder *builder, size_t first);

/* Puts the builder's nodes into the order of play. Only the parentheses round a reply are lost. */
void pdn_order_nodes(struct pdn_builder *builder, unsigned layout);

#endif
