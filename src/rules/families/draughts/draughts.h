/* What the files of the draughts family share. White's home is at the bottom of the board. */
#ifndef PDN_RULES_FAMILIES_DRAUGHTS_DRAUGHTS_H
#define PDN_RULES_FAMILIES_DRAUGHTS_DRAUGHTS_H

#include "rules/path.h"

/* The values of the settings, in the order of their words in rule files. */
enum pdn_capture_lines { PDN_LINES_DIAGONAL, PDN_LINES_ORTHOGONAL, PDN_LINES_BOTH };
enum pdn_landing { PDN_LAND_ANYWHERE, PDN_LAND_DIRECTLY, PDN_LAND_BEHIND_LAST_KING };
enum pdn_crowning { PDN_CROWN_AT_END, PDN_CROWN_AND_STOP, PDN_CROWN_AT_ONCE };
enum pdn_precedence {
	PDN_MOST_PIECES = 1,
	PDN_KING_CAPTURES,
	PDN_MOST_KINGS,
	PDN_EARLIEST_KING,
	PDN_HIGHEST_VALUE,
};

/* The index of kings in the settings' steps and jumps. */
enum { PDN_FOR_KINGS = 2 };

#endif
