/* Whether text is prose or moves, and to which game it belongs. */
#ifndef PDN_READ_PDN_PROSE_H
#define PDN_READ_PDN_PROSE_H

#include "read/pdn/scan.h"

/* The end of the line, or the place on it where a tag or moves start. */
const char *pdn_prose_end(const char *at, const char *end);

/* Whether move 1 stands here, or after a title of a few lines. */
bool pdn_leads_to_first_move(const char *at, const char *end);

/* Whether the scanner, at the start of a line, is at the moves of another game or their title. */
bool pdn_starts_next_game(const struct pdn_scanner *scanner);

/*
 * Whether the text at next, so many line ends behind the terminator, is a remark on that game, as
 * in "2-0 White won on time".
 */
bool pdn_is_closing_remark(const struct pdn_scanner *scanner, const char *next, uint32_t breaks);

/* Whether the word at the scanner, which cannot be read, is a misprinted move such as 32-2B. */
bool pdn_stands_for_move(const struct pdn_scanner *scanner, struct pdn_text word);

/* Whether the word at the scanner is "pass", and is a move and not prose. */
bool pdn_is_pass(const struct pdn_scanner *scanner);

/* Whether the rest of a line is moves of this game, which may start with a pass. */
bool pdn_are_moves(const struct pdn_scanner *scanner, const char *at);

/* Whether a padded word that is no move, number or result would stand for a move that is due. */
bool pdn_may_stand_for_move(struct pdn_text word, bool numbered);

/* Whether text that is kept as a comment has a run of moves, as in "or 12. 32-28". */
bool pdn_holds_moves(struct pdn_text text);

/* Whether text has a run of moves, or even one word that this game might play. */
bool pdn_may_hold_move(const struct pdn_scanner *scanner, struct pdn_text text);

/* Whether a sign that starts a comment has a digit glued to it, as in %-10. */
bool pdn_is_mistyped_move(const char *at, const char *end);

#endif
