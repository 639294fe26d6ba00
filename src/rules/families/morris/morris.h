/* What the files of the morris family share. */
#ifndef PDN_RULES_FAMILIES_MORRIS_MORRIS_H
#define PDN_RULES_FAMILIES_MORRIS_MORRIS_H

#include "rules/family.h"

/* In the order of the words in rule files. */
enum pdn_take_from_mill { PDN_TAKE_NEVER, PDN_TAKE_WHEN_ALL, PDN_TAKE_ALWAYS };

#endif
