/* Rule files, as pdn-rules(5) describes them. */
#ifndef PDN_RULES_RULEFILE_RULEFILE_H
#define PDN_RULES_RULEFILE_RULEFILE_H

#include "rules/rulefile/read.h"
#include "rules/rulefile/write.h"

#endif
