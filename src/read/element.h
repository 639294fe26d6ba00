/* The elements and attributes of a game, in which terms both XML and JSON are read. */
#ifndef PDN_READ_ELEMENT_H
#define PDN_READ_ELEMENT_H

#include "record/builder.h"

/* How much of a value a message quotes, and the length of an escape such as \u001A. */
enum { PDN_VALUE_SHOWN = 40, PDN_ESCAPE_LENGTH = 6 };

enum pdn_element_kind {
	PDN_EL_MOVE,
	PDN_EL_TAG,
	PDN_EL_COMMENT,
	PDN_EL_VARIATION,
	PDN_EL_NAG,
	PDN_EL_SETUP,
	PDN_EL_GAP,
	PDN_EL_GAME,
	PDN_EL_GAMES,
	PDN_ELEMENTS
};

enum pdn_attribute {
	PDN_ATTR_NUMBER,
	PDN_ATTR_SIDE,
	PDN_ATTR_FROM,
	PDN_ATTR_TO,
	PDN_ATTR_TAKES,
	PDN_ATTR_VIA,
	PDN_ATTR_REMOVES,
	PDN_ATTR_PASS,
	PDN_ATTR_FEN,
	PDN_ATTR_MARK,
	PDN_ATTR_WRITTEN,
	PDN_ATTR_ELLIPSIS,
	PDN_ATTR_ESCAPED,
	PDN_ATTR_NAME,
	PDN_ATTR_VALUE,
	PDN_ATTR_VARIANT,
	PDN_ATTR_DETECTED,
	PDN_ATTR_GUESSED,
	PDN_ATTR_VERSION,
	PDN_ATTRIBUTES
};

extern const char *const pdn_element_names[PDN_ELEMENTS];
extern const char *const pdn_attribute_names[PDN_ATTRIBUTES];

/* The start of an element. In XML an ampersand in a value is still "&#38;", as libxml2 has it. */
struct pdn_element {
	enum pdn_element_kind element; /* PDN_ELEMENTS if it is unknown */
	const char *name;
	const char *unknown_attribute; /* or null */
	uint32_t present;	       /* a bit for each attribute */
	struct pdn_text value[PDN_ATTRIBUTES];
	struct pdn_place place;
	bool written_has_claims; /* JSON: a move given only as text may also name side and takes */
};

/* Zero it and set builder, and is_json if that is so. */
struct pdn_element_reader {
	struct pdn_builder *builder;
	bool is_json; /* values are plain text, and messages speak of keys */
	size_t size;  /* of the game so far; at most what it would take as PDN */
	/* The element whose content is being gathered, or PDN_EL_GAME for none. */
	enum pdn_element_kind leaf;
	bool escaped;
	struct pdn_text tag_name;
	struct pdn_place place;
	struct pdn_buffer text;
};

/* Reads an escape such as \u001A into c. False for anything else, and for a surrogate. */
bool pdn_scan_escape(struct pdn_text text, uint32_t *c);

static inline bool pdn_has_attribute(const struct pdn_element *start, enum pdn_attribute attribute)
{
	return start->present >> attribute & 1;
}

static inline bool pdn_element_holds_text(enum pdn_element_kind element)
{
	return element == PDN_EL_TAG || element == PDN_EL_COMMENT || element == PDN_EL_SETUP;
}

/* Damage is reported on the builder's game, and a lack of memory shows in its arena. */
void pdn_element_start_game(struct pdn_element_reader *game, const struct pdn_element *start);
void pdn_element_start(struct pdn_element_reader *game, const struct pdn_element *start);
void pdn_element_add_text(struct pdn_element_reader *game, struct pdn_text text,
			  struct pdn_place place);
void pdn_element_end(struct pdn_element_reader *game);

/* Adds what a game's attributes say of its variant. They may come one at a time. */
void pdn_element_state_variant(struct pdn_element_reader *game, const struct pdn_element *start);

#endif
