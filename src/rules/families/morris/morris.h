/* What the files of the morris family share. Its 24 points fit the low word of a set. */
#ifndef PDN_RULES_FAMILIES_MORRIS_MORRIS_H
#define PDN_RULES_FAMILIES_MORRIS_MORRIS_H

#include "rules/family.h"

enum { PDN_MORRIS_POINTS = 24, PDN_MORRIS_SIZE = 7 };

/* In the order of the words in rule files. */
enum pdn_take_from_mill { PDN_TAKE_NEVER, PDN_TAKE_WHEN_ALL, PDN_TAKE_ALWAYS };

#endif
