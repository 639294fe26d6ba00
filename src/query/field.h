/* The facts about a game and a ply, by the names that columns, queries and templates share. */
#ifndef PDN_QUERY_FIELD_H
#define PDN_QUERY_FIELD_H

#include "base/error.h"
#include "replay/eval.h"
#include "replay/players.h"

enum pdn_value_kind {
	PDN_VALUE_MISSING,
	PDN_VALUE_TEXT, /* a tag is always text, even if it reads as a number or a date */
	PDN_VALUE_NUMBER,
	PDN_VALUE_FLAG, /* the number is 0 or 1 */
	PDN_VALUE_LIST, /* the text holds squares or moves, with commas between them */
};

struct pdn_value {
	enum pdn_value_kind kind;
	bool is_notation; /* the text is squares, moves or a FEN, and needs no escaping */
	bool is_open;	  /* missing because of an ambiguous capture */
	double number;
	struct pdn_text text;
};

/* What must be at hand before a field can be computed. */
enum pdn_field_need {
	PDN_NEEDS_PLACE = 1 << 0,   /* the file's name and the game's number */
	PDN_NEEDS_VARIANT = 1 << 1, /* White needs it, since the tag may be called Red */
	PDN_NEEDS_REPLAY = 1 << 2,
	PDN_NEEDS_PLY = 1 << 3, /* its value differs from ply to ply */
	PDN_NEEDS_OPENINGS = 1 << 4,
	PDN_NEEDS_REFERENCE = 1 << 5,
};

struct pdn_computed_field;
struct pdn_known;
struct pdn_opening_names;

/* A tag, a computed field, or a command's own. It borrows its name from what the user typed. */
struct pdn_field {
	struct pdn_text name;
	const struct pdn_computed_field *computed; /* null for the other two */
	const char *words; /* all its values, as in "white|black", if they are few; or null */
	struct pdn_tag_query tag;
	unsigned own; /* for a command's own, its place among the command's names */
	bool is_tag;
	bool descending; /* as a sort key */
	unsigned needs;	 /* of enum pdn_field_need */
};

/* The game and ply that fields describe. The caller sets all but the scratch. */
struct pdn_subject {
	const char *file;
	const struct pdn_replay *replay;
	const struct pdn_plies *plies;		  /* at the ply in question; null means the last */
	const struct pdn_opening_names *openings; /* null unless a field needs them */
	const struct pdn_known *known;		  /* likewise */
	const struct pdn_value *own;		  /* the values of the command's own fields */
	struct pdn_moves *moves;		  /* scratch space */
	struct pdn_buffer scratch;		  /* holds computed text; the caller frees it */
};

/* The position after the ply; null if there is none, or if the record leaves it open. */
static inline const struct pdn_position *pdn_subject_position(const struct pdn_subject *subject)
{
	const struct pdn_replay *const replay = subject->replay;

	if (subject->plies != NULL)
		return pdn_ply_in_doubt(subject->plies) ? NULL : pdn_ply_position(subject->plies);
	return replay->started && !replay->end_in_doubt ? &replay->end : NULL;
}

/* As pdn_look_up, but Date is the game's date, for which UTCDate may stand in. */
bool pdn_tag_value(const struct pdn_replay *replay, const struct pdn_tag_query *tag,
		   struct pdn_text *value);

/* Whether the tag is Date, or another tag that holds one, such as EventDate. */
static inline bool pdn_tag_is_date(const struct pdn_tag_query *tag)
{
	return tag->tag_id == PDN_TAG_DATE || pdn_text_ends_like(tag->name, "date");
}

/* The tag of that name, in any letter case. */
struct pdn_field pdn_tag_field(struct pdn_text name);

/* A name with a capital is a tag. An unknown other name fails, and the message lists near ones. */
bool pdn_field_find(struct pdn_text name, struct pdn_field *field, struct pdn_error *error);

/* The computed field that has this name in any letter case, or null. */
const char *pdn_field_like(struct pdn_text name);

/*
 * Text lasts as long as the game, or until the scratch is next used for this subject. A lack of
 * memory shows in scratch.failed.
 */
struct pdn_value pdn_field_value(const struct pdn_field *field, struct pdn_subject *subject);

/* The fields eval, loss and proof, for evaluations from anywhere. A proof lies in the scratch. */
struct pdn_value pdn_eval_value(struct pdn_eval eval);
struct pdn_value pdn_loss_value(struct pdn_eval before, struct pdn_eval after, unsigned mover);
struct pdn_value pdn_proof_value(struct pdn_eval eval, struct pdn_buffer *scratch);

/* Each appends a computed number, which has at most three decimals: as text, or to sort by. */
void pdn_put_decimal(struct pdn_buffer *out, double number);
void pdn_put_number_key(struct pdn_buffer *out, double number);

/* Appends a value as plain text; nothing if it is missing. */
void pdn_put_value(struct pdn_buffer *out, struct pdn_value value);

/* In a list of fields to group by, the names that stand for each of a game's sides in turn. */
#define PDN_SIDE_FIELDS "player|opponent|rating|opponent_rating|team|colour"

#endif
