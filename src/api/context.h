/* What a reader shares with its games, and a position with its copies. It goes with the last. */
#ifndef PDN_API_CONTEXT_H
#define PDN_API_CONTEXT_H

#include "api/export.h"
#include "base/error.h"
#include "input/options.h"
#include "query/where.h"
#include "write/writers.h"

#include <stdatomic.h>

/* The options that are kept as text. */
#define PDN_API_WORDS "variant|rules|encoding|where|opening-names|title"
enum pdn_api_word {
	PDN_API_VARIANT,
	PDN_API_RULES,
	PDN_API_ENCODING,
	PDN_API_WHERE,
	PDN_API_OPENING_NAMES,
	PDN_API_TITLE,
	PDN_API_WORD_COUNT
};

struct pdnkit_options {
	char *word[PDN_API_WORD_COUNT]; /* owned, or null where it is not set */
	struct pdn_input_options input; /* only the members that need no lookup are set */
	struct pdn_write_options write; /* likewise */
	struct pdn_error error;		/* of the first setting that failed */
};

/* Room to work in, which is too large to make for every game. */
struct pdn_api_scratch {
	struct pdn_arena arena;
	struct pdn_referee *referee; /* uses the arena */
};

/* Its users may be on different threads. */
struct pdn_api_context {
	const struct pdn_catalogue *catalogue;
	struct pdn_catalogue *own_catalogue; /* null if it is shared */
	struct pdn_api_context *parent;	     /* whose catalogue it uses, or null */
	const struct pdn_variant *variant;   /* the one that the caller named, or null */
	struct pdn_variant own_rules;
	atomic_size_t users;
	_Atomic(struct pdn_api_scratch *) spare;
	_Atomic(struct pdn_opening_names *) openings; /* null until they are needed */
};

/* A variant's name, unless it is null, overrides the options. Null after setting the error. */
struct pdn_api_context *pdn_api_context_new(const char *variant, const pdnkit_options *options,
					    struct pdn_error *error);

/* A context for the board of a game, which may outlive that game. Null after setting the error. */
struct pdn_api_context *pdn_api_context_for(struct pdn_api_context *parent,
					    const struct pdn_variant *form,
					    struct pdn_error *error);

/* Gives a subject what fields with these needs require besides the game. */
bool pdn_api_meet_needs(struct pdn_api_context *context, unsigned needs,
			struct pdn_subject *subject, struct pdn_error *error);

/* As pdn_where_compile. What would be a warning on the command line is a failure. */
struct pdn_where *pdn_api_query(const char *text, struct pdn_error *error);

/* Adds a user, and returns the context. Both accept null. */
struct pdn_api_context *pdn_api_context_share(struct pdn_api_context *context);
void pdn_api_context_release(struct pdn_api_context *context);

/* Scratch that is the caller's alone until it is given back. Null after setting the error. */
struct pdn_api_scratch *pdn_api_scratch_take(struct pdn_api_context *context,
					     struct pdn_error *error);

/* Accepts null. Sets the error if the scratch has run out of memory. */
void pdn_api_scratch_give_back(struct pdn_api_context *context, struct pdn_api_scratch *scratch,
			       struct pdn_error *error);

#endif
