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
};

struct pdn_key {
	const char *name;
	size_t offset; /* in struct pdn_variant */
	const char *choices;
	enum pdn_key_type type;
	uint16_t limit;
	bool affects_moves;
};

#define PDN_AT(member) offsetof(struct pdn_variant, member)
#define PDN_CHOICE(name, member, choices)                                                          \
	{                                                                                          \
		name, PDN_AT(member), choices, PDN_KEY_CHOICE, 0, true                             \
	}
#define PDN_SWITCH(name, member) PDN_CHOICE(name, member, "no|yes")
#define PDN_NUMBER(name, member, limit)                                                            \
	{                                                                                          \
		name, PDN_AT(member), NULL, PDN_KEY_NUMBER, limit, true                            \
	}

/* The settings that every family has, but for those with a syntax of their own. */
const struct pdn_key *pdn_common_keys(void);

const struct pdn_key *pdn_key_find(const struct pdn_key *keys, struct pdn_text name);
bool pdn_key_read(const struct pdn_key *key, struct pdn_text value, struct pdn_variant *variant,
		  struct pdn_error *error);
void pdn_key_put_value(struct pdn_buffer *out, const struct pdn_key *key,
		       const struct pdn_variant *variant);

/* Copies a value that must be printable and shorter than size. */
bool pdn_read_string(struct pdn_text value, char *string, size_t size, struct pdn_error *error);

#endif
