/* Tells the game files of a folder or an archive from the rest. In doubt a file is read. */
#ifndef PDN_PIPELINE_SIFT_H
#define PDN_PIPELINE_SIFT_H

#include "base/text.h"

/* How much of a text is searched for a game. */
enum { PDN_SIFTED = 128 << 10 };

bool pdn_names_archive(const char *name);

/* Whether the name promises games, so that the file is read whatever it holds. */
bool pdn_names_games(const char *name);

/* Whether any name in the path starts with a dot. */
bool pdn_is_hidden(const char *path);

/*
 * Whether the file is passed over whatever it holds: it is hidden, a backup, a web page or an
 * office document. The path must not include the folder or the archive that the user named.
 */
bool pdn_is_bystander(const char *path);

/* Whether this UTF-8 is no web page, and has a tag, moves, a position or a trial. */
bool pdn_shows_games(struct pdn_text text);

#endif
