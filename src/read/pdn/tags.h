/* Tags, whole or damaged. */
#ifndef PDN_READ_PDN_TAGS_H
#define PDN_READ_PDN_TAGS_H

#include "read/pdn/scan.h"

/* Enough text to see a tag's name and quote. */
enum { PDN_TAG_ROOM = 2 * PDN_TAG_NAME_MAX };

/* Whether a bracket, a name and a quote stand here. */
bool pdn_starts_tag(const char *at);

/* Reads a tag, or ends the game if the tag is the next game's. False if there is no tag. */
bool pdn_scan_tag(struct pdn_scanner *scanner);

/* Reads the tags, if any, that stand right under the game's last line and apart from the next. */
void pdn_scan_trailing_tags(struct pdn_scanner *scanner);

/* Whether the tags at this point might be trailing ones, as far as the text up to end shows. */
bool pdn_tags_may_trail(const char *at, const char *end);

#endif
