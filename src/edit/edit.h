/* Changes to the tags of games, as a user asks for them. */
#ifndef PDN_EDIT_EDIT_H
#define PDN_EDIT_EDIT_H

#include "names/table.h"
#include "query/regex.h"
#include "query/template.h"
#include "record/date.h"
#include "replay/referee.h"

enum pdn_edit_kind {
	PDN_EDIT_SET,
	PDN_EDIT_DEFAULT,
	PDN_EDIT_DELETE,
	PDN_EDIT_RENAME,
	PDN_EDIT_REPLACE,
	PDN_EDIT_NAMES,
	PDN_EDIT_DATES,
};

/* An edit borrows the text that it was read from. Several threads may use it at once. */
struct pdn_edit {
	enum pdn_edit_kind kind;
	struct pdn_tag_query tag; /* the tags that it changes */
	bool has_stars;		  /* the name is a pattern, such as White* */
	bool means_players;	  /* it changes every tag that names a player */
	struct pdn_tag_query new_tag;
	struct pdn_template template;
	struct pdn_regex *regex;
	struct pdn_text replacement;
	struct pdn_names_table names; /* owned */
	enum pdn_date_order date_order;
};

/* For a tag that is added or removed, before.at or after.at is null. */
struct pdn_change {
	struct pdn_change *next;
	struct pdn_text tag;
	struct pdn_text before;
	struct pdn_text after;
};

/* The outcome of the edits on one game. It lives in the referee's arena. */
struct pdn_edited {
	struct pdn_replay *replay; /* under the new tags; the original if there are no changes */
	struct pdn_change *changes;
	const char *failure; /* why the game was left as it was, or null */
};

/* What one thread edits with. A zeroed one is ready. */
struct pdn_edit_scratch {
	struct pdn_matcher matcher;
	struct pdn_buffer value;
};

/*
 * Makes the edits in turn, on a copy of a game that is not partial. The subject supplies what
 * templates need besides the game. Warnings go to the replay that is returned, and a lack of memory
 * shows in the referee's arena.
 */
struct pdn_edited pdn_edit_game(struct pdn_replay *original, const struct pdn_edit *edits,
				size_t count, struct pdn_subject *subject,
				struct pdn_referee *referee, struct pdn_edit_scratch *scratch);

void pdn_edit_scratch_free(struct pdn_edit_scratch *scratch);

/*
 * Reads the argument of an option, for any kind up to PDN_EDIT_REPLACE. On failure, error->where is
 * the offset of the mistake. The caller frees the edit in either case.
 */
bool pdn_edit_read(struct pdn_edit *edit, enum pdn_edit_kind kind, struct pdn_text text,
		   bool ignore_case, struct pdn_error *error);

/* As pdn_edit_read, for a value that is plain text; null deletes the tag. The edit borrows room. */
bool pdn_edit_of_tag(struct pdn_edit *edit, const char *name, const char *value,
		     struct pdn_buffer *room, struct pdn_error *error);

void pdn_edit_free(struct pdn_edit *edit);

#endif
