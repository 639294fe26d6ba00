/* The vocabulary of rule files: a row for each setting. */
#ifndef PDN_RULES_RULEFILE_KEY_H
#define PDN_RULES_RULEFILE_KEY_H

#include "base/error.h"
#include "rules/variant.h"

enum pdn_key_type {
	PDN_KEY_CHOICE,	 /* a uint16_t: the place of the word among the choices */
	PDN_KEY_NUMBER,	 /* a uint16_t, up to limit */
	PDN_KEY_STRING,	 /* an array of limit characters */
	PDN_KEY_CHOICES, /* bytes: the places of different words plus one, then zero */
	PDN_KEY_OWN,	 /* whatever its read and put make of it */
};

struct pdn_key {
	const char *name;
	size_t offset; /* in struct pdn_variant */
	const char *choices;
	enum pdn_key_type type;
	uint16_t limit;
	bool affects_moves;

	/*
	 * For a choice that came after the archive format: the first that changes the moves.
	 * Those before it go without saying in archives, whose text must stay as it was.
	 */
	uint8_t stated_from;
	bool usual_board_only; /* it means nothing on a board that is described by lines */

	/* The value is not empty. If put appends nothing, the setting is not written. */
	bool (*read)(const struct pdn_key *key, struct pdn_text value, void *field,
		     struct pdn_error *error);
	void (*put)(struct pdn_buffer *out, const void *field);
};

/* These make the members of a row, to which others may be added within its braces. */
#define PDN_KEY(key, member, kind)                                                                 \
	.name = (key), .offset = offsetof(struct pdn_variant, member), .type = (kind)
#define PDN_KEY_OF_CHOICE(key, member, words)                                                      \
	PDN_KEY(key, member, PDN_KEY_CHOICE), .choices = (words)
#define PDN_KEY_OF_NUMBER(key, member, most) PDN_KEY(key, member, PDN_KEY_NUMBER), .limit = (most)
#define PDN_KEY_OF_STRING(key, member)                                                             \
	PDN_KEY(key, member, PDN_KEY_STRING), .limit = sizeof((struct pdn_variant *)0)->member

/* Whole rows, for settings that affect the moves. */
#define PDN_CHOICE(key, member, words)                                                             \
	{                                                                                          \
		PDN_KEY_OF_CHOICE(key, member, words), .affects_moves = true                       \
	}
#define PDN_SWITCH(key, member) PDN_CHOICE(key, member, "no|yes")
#define PDN_NUMBER(key, member, most)                                                              \
	{                                                                                          \
		PDN_KEY_OF_NUMBER(key, member, most), .affects_moves = true                        \
	}
#define PDN_OWN_SYNTAX(key, member, reader, writer)                                                \
	{                                                                                          \
		PDN_KEY(key, member, PDN_KEY_OWN), .affects_moves = true, .read = (reader),        \
						   .put = (writer)                                 \
	}

/* The settings that every family has, but for those with a syntax of their own. */
extern const struct pdn_key pdn_common_keys[];

const struct pdn_key *pdn_key_find(const struct pdn_key *keys, struct pdn_text name);
bool pdn_key_read(const struct pdn_key *key, struct pdn_text value, struct pdn_variant *variant,
		  struct pdn_error *error);
void pdn_key_put_value(struct pdn_buffer *out, const struct pdn_key *key,
		       const struct pdn_variant *variant);

/* Whether the setting has to be stated for a variant's moves to be known. */
bool pdn_key_decides_moves(const struct pdn_key *key, const struct pdn_variant *variant);

/* Copies a value that must be printable and shorter than size. */
bool pdn_read_string(struct pdn_text value, char *string, size_t size, struct pdn_error *error);

#endif
