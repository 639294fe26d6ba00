/* What a main includes: start-up, options, messages and the output. */
#ifndef PDN_CLI_TOOL_H
#define PDN_CLI_TOOL_H

#include "cli/arguments.h"
#include "cli/main_output.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/protect.h"
#include "cli/start.h"
#include "cli/state.h"

#endif
