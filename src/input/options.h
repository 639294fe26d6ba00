/* Which files are to be read, and how. */
#ifndef PDN_INPUT_OPTIONS_H
#define PDN_INPUT_OPTIONS_H

#include "base/arena.h"
#include "io/spool.h"
#include "record/date.h"
#include "replay/goal.h"

enum { PDN_NAMED_PASSED_OVER = 3 };

struct pdn_indexed_board {
	const struct pdn_indexed_board *next;
	const struct pdn_variant *form;
};

/* What reading leaves behind. The caller zeroes it, and frees the names. */
struct pdn_input_findings {
	struct pdn_arena names; /* of the files in folders and archives */
	uint64_t passed_over;	/* such files that hold no games */
	const char *first_passed_over[PDN_NAMED_PASSED_OVER]; /* null where there is none */
	bool met_output; /* an input was not read, since the output would destroy it */
	bool used_index; /* and so some games may not have been seen */
	const struct pdn_indexed_board *boards; /* that those games have, if there was a goal */
};

struct stat;

/* All that it points to is borrowed. */
struct pdn_input_options {
	const char *const *files; /* "-" is standard input */
	size_t file_count;
	const struct pdn_text *content; /* if not null, is read in place of the files' own */
	struct pdn_supplier supplier;	/* likewise, if it has a function */
	struct pdn_spool *copies;	/* null, or one for each file; if set up, it stands in */
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant; /* or null */
	const char *encoding;		   /* or null */
	unsigned layout;		   /* a set of pdn_layout_part */
	unsigned threads;		   /* from 1 to PDN_THREADS_MAX */
	enum pdn_date_order date_order;
	bool strict;
	bool recursive;
	bool is_only_copy; /* the output will replace an input */
	bool live;	   /* each game is delivered before more input is waited for */
	/* Each may be null. Without findings, a file's name lasts only as long as the reading. */
	struct pdn_input_findings *findings;
	const struct stat *output; /* as it was before anything was written */
	const struct stat *draft;  /* the temporary file that will replace it */
	/* Games that miss the goal may be left early. With an index, they may be left out. */
	const struct pdn_goal *goal;
	/* Or else: games that have none of these keys from pdx_put_keys may be left out. */
	struct pdn_text keys;
};

/*
 * The variant that a user has chosen for all games: by its name if that is not null, else by a rule
 * file, which is read into room. Null if neither is given, and after setting the error.
 */
const struct pdn_variant *pdn_chosen_variant(const struct pdn_catalogue *catalogue,
					     const char *name, const char *rule_file,
					     struct pdn_variant *room, struct pdn_error *error);

#define PDN_DATE_ORDERS "dmy|mdy"

/*
 * Sets encoding, layout, date-order, recursive or strict, or its default if the value is null. The
 * value is borrowed, and a wrong one sets the error. False if there is no option of that name.
 */
bool pdn_set_input_option(struct pdn_input_options *input, const char *name, const char *value,
			  struct pdn_error *error);

#endif
