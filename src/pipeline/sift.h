/* Tells the game files of a folder or an archive from the rest. In doubt a file is read. */
#ifndef PDN_PIPELINE_SIFT_H
#define PDN_PIPELINE_SIFT_H

#include "base/text.h"

/* How much of a text is searched for a game. */
enum { PDN_SIFTED = 128 << 10 };

/* Whether the name promises games, so that the file is read whatever it holds. */
bool pdn_names_games(const char *name);

/* Whether these first bytes are of an office document or of the file that macOS adds to another. */
bool pdn_is_bystander(const char *name, struct pdn_text start);

/* Whether this UTF-8 has a tag, moves, a position or a trial, as a record would. */
bool pdn_shows_games(struct pdn_text text);

#endif
