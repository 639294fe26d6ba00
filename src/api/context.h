/* What a reader shares with its games, and a position with its copies. It goes with the last. */
#ifndef PDN_API_CONTEXT_H
#define PDN_API_CONTEXT_H

#include "api/export.h"
#include "base/error.h"
#include "input/options.h"
#include "replay/referee.h"
#include "replay/replay.h"

#include <stdatomic.h>

/* It owns its strings, which are null where they are not set. */
struct pdnkit_options {
	char *variant;
	char *rules;
	char *encoding;
	struct pdn_input_options input; /* only the members that need no lookup are set */
	struct pdn_error error;		/* of the first setting that failed */
};

/* Room to work in, which is too large to make for every game. */
struct pdn_api_scratch {
	struct pdn_arena arena;
	struct pdn_referee *referee; /* uses the arena */
};

/* Its users may be on different threads. */
struct pdn_api_context {
	struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* the one that the caller named, or null */
	struct pdn_variant own_rules;
	atomic_size_t users;
	_Atomic(struct pdn_api_scratch *) spare;
};

/* A variant's name, unless it is null, overrides the options. Null after setting the error. */
struct pdn_api_context *pdn_api_context_new(const char *variant, const pdnkit_options *options,
					    struct pdn_error *error);

/* Adds a user, and returns the context. Both accept null. */
struct pdn_api_context *pdn_api_context_share(struct pdn_api_context *context);
void pdn_api_context_release(struct pdn_api_context *context);

/* Scratch that is the caller's alone until it is given back. Null without memory. */
struct pdn_api_scratch *pdn_api_scratch_take(struct pdn_api_context *context);
void pdn_api_scratch_give_back(struct pdn_api_context *context, struct pdn_api_scratch *scratch);

#endif
