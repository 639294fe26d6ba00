/* Tells JSON from PDN, whose comments have braces too. */
#ifndef PDN_READ_JSON_SHAPE_H
#define PDN_READ_JSON_SHAPE_H

#include "base/text.h"

/* A text should be this long, or all that is left, for the answers to be sure. */
enum { PDN_JSON_SHOWS = 4096 };

/* Whether an object starts here whose first key is among the '|'-separated ones. */
bool pdn_json_opens_with(struct pdn_text text, const char *keys);

/* Whether an object with a list of tags or moves starts here, or a list of such objects. */
bool pdn_json_starts_games(struct pdn_text text);

/* Whether games start here, or JSON of another kind that no PDN follows. */
bool pdn_json_starts(struct pdn_text text);

#endif
