/* Where a game of XML ends, in a text that is still growing. */
#ifndef PDN_READ_XML_END_H
#define PDN_READ_XML_END_H

#include "base/text.h"

/* Zero it for a text that starts between two games. */
struct pdn_xml_end_search {
	size_t at;
	size_t markup;	   /* where the latest began */
	const char *close; /* what ends the section in hand, or null */
	bool in_tag;
	char quote; /* of the value in hand, or NUL */
};

/*
 * The length up to the end of the first game or document; or zero, and then call again with a
 * longer text.
 */
size_t pdn_xml_find_end(struct pdn_xml_end_search *search, struct pdn_text text);

#endif
