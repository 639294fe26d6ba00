/* Tags, and what their names mean in any letter case and several languages. */
#ifndef PDN_RECORD_TAG_H
#define PDN_RECORD_TAG_H

#include "base/buffer.h"
#include "base/diagnostic.h"

/* The first seven are the usual tags, in their usual order. */
enum pdn_tag_id {
	PDN_TAG_EVENT,
	PDN_TAG_SITE,
	PDN_TAG_DATE,
	PDN_TAG_ROUND,
	PDN_TAG_WHITE,
	PDN_TAG_BLACK,
	PDN_TAG_RESULT,
	PDN_TAG_GAME_TYPE,
	PDN_TAG_VARIANT,
	PDN_TAG_ARRANGEMENT,
	PDN_TAG_FEN,
	PDN_TAG_SET_UP,
	PDN_TAG_PLY_COUNT,
	PDN_TAG_TERMINATION,
	PDN_TAG_RESULT_FORMAT,
	PDN_TAG_OPENING,
	PDN_TAG_ANNOTATOR,
	PDN_TAG_WHITE_TIME,
	PDN_TAG_BLACK_TIME,
	PDN_TAG_WHITE_TITLE,
	PDN_TAG_BLACK_TITLE,
	PDN_TAG_WHITE_RATING,
	PDN_TAG_BLACK_RATING,
	/* Our own: what a writer knew, and the rest of the record would not show. */
	PDN_TAG_GUESS,
	PDN_TAG_DOUBT,
	PDN_TAG_ERROR,
	/* Players whose side depends on the variant. */
	PDN_TAG_FIRST_PLAYER,
	PDN_TAG_SECOND_PLAYER,
	PDN_TAG_RED,
	PDN_TAG_GREEN,
	PDN_TAG_OTHER,
	PDN_TAG_IDS,
};

struct pdn_tag {
	struct pdn_text name;
	struct pdn_text value;
	struct pdn_place place;
	enum pdn_tag_id tag_id;
};

enum pdn_tag_id pdn_tag_id_of(struct pdn_text name);

/* As pdn_tag_id_of, but a word for "position" means FEN if the value starts as a FEN does. */
enum pdn_tag_id pdn_tag_id_given(struct pdn_text name, struct pdn_text value);

/* The standard's name for any meaning but PDN_TAG_OTHER. */
const char *pdn_tag_name(enum pdn_tag_id tag_id);

static inline bool pdn_names_player(enum pdn_tag_id tag_id)
{
	return tag_id == PDN_TAG_WHITE || tag_id == PDN_TAG_BLACK ||
	       (tag_id >= PDN_TAG_FIRST_PLAYER && tag_id <= PDN_TAG_GREEN);
}

static inline bool pdn_is_own_tag(enum pdn_tag_id tag_id)
{
	return tag_id >= PDN_TAG_GUESS && tag_id <= PDN_TAG_ERROR;
}

/* Whether PDN 3.0 allows the name, and whether it can stand in a PDN tag at all. */
bool pdn_is_standard_name(struct pdn_text name);
bool pdn_is_tag_name(struct pdn_text name);

/* Whether a value, already trimmed, says nothing: it is empty, or like "?" or "????.??.??". */
bool pdn_is_unknown(struct pdn_text value);

/*
 * Whether a value ends in a backslash and any number of spaces. PDN has one more space there, since
 * the standard has no way to keep a backslash from escaping the closing quote.
 */
bool pdn_ends_in_backslash(struct pdn_text value);

/* Appends a name with each character reference, such as &#xe9;, replaced by its character. */
void pdn_put_dereferenced(struct pdn_buffer *out, struct pdn_text name);

#endif
