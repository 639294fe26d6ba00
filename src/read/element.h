/* The elements and attributes of a game, and reading their values. JSON is read in these terms too.
 */
#ifndef PDN_READ_ELEMENT_H
#define PDN_READ_ELEMENT_H

#include "record/builder.h"

/* How much of a value a message quotes, and the length of an escape such as \u001A. */
enum { PDN_XML_VALUE_SHOWN = 40, PDN_XML_ESCAPE_LENGTH = 6 };

enum pdn_xml_element {
	PDN_XML_MOVE,
	PDN_XML_TAG,
	PDN_XML_COMMENT,
	PDN_XML_VARIATION,
	PDN_XML_NAG,
	PDN_XML_SETUP,
	PDN_XML_GAP,
	PDN_XML_GAME,
	PDN_XML_GAMES,
	PDN_XML_ELEMENTS
};

enum pdn_xml_attribute {
	PDN_XML_NUMBER,
	PDN_XML_SIDE,
	PDN_XML_FROM,
	PDN_XML_TO,
	PDN_XML_TAKES,
	PDN_XML_VIA,
	PDN_XML_REMOVES,
	PDN_XML_PASS,
	PDN_XML_FEN,
	PDN_XML_MARK,
	PDN_XML_WRITTEN,
	PDN_XML_ELLIPSIS,
	PDN_XML_ESCAPED,
	PDN_XML_NAME,
	PDN_XML_VALUE,
	PDN_XML_VARIANT,
	PDN_XML_DETECTED,
	PDN_XML_GUESSED,
	PDN_XML_VERSION,
	PDN_XML_ATTRIBUTES
};

extern const char *const pdn_xml_element_names[PDN_XML_ELEMENTS];
extern const char *const pdn_xml_attribute_names[PDN_XML_ATTRIBUTES];

/* A start tag. An ampersand in a value is still "&#38;", as libxml2 delivers it. */
struct pdn_xml_start {
	enum pdn_xml_element element; /* PDN_XML_ELEMENTS if it is unknown */
	const char *name;
	const char *unknown_attribute; /* or null */
	uint32_t present;	       /* a bit for each attribute */
	struct pdn_text value[PDN_XML_ATTRIBUTES];
	struct pdn_place place;
	bool written_has_claims; /* a move that is only text may still name its side and takes */
};

/* Zero it and set builder, and is_json if that is so. */
struct pdn_xml_game {
	struct pdn_builder *builder;
	bool is_json; /* values are plain text, and messages speak of keys */
	size_t size;  /* no more than it would have as PDN */
	/* The element whose content is being gathered, or PDN_XML_GAME for none. */
	enum pdn_xml_element leaf;
	bool escaped;
	struct pdn_text tag_name;
	struct pdn_place place;
	struct pdn_buffer text;
};

/* Warns of markup that means nothing to a game, and that no writer will give back. */
void pdn_xml_report_not_kept(struct pdn_diagnostics *list, struct pdn_arena *arena,
			     struct pdn_place place, struct pdn_text markup);

/* Reads \u001A, but nothing that would be longer in UTF-8 or that it cannot hold. */
bool pdn_xml_scan_escape(struct pdn_text text, uint32_t *c);

static inline bool pdn_xml_has(const struct pdn_xml_start *start, enum pdn_xml_attribute attribute)
{
	return start->present >> attribute & 1;
}

/* Damage is reported on the builder's game, and a lack of memory shows in its arena. */
void pdn_xml_start_game(struct pdn_xml_game *game, const struct pdn_xml_start *start);
void pdn_xml_start_element(struct pdn_xml_game *game, const struct pdn_xml_start *start);
void pdn_xml_add_text(struct pdn_xml_game *game, struct pdn_text text, struct pdn_place place);
void pdn_xml_end_element(struct pdn_xml_game *game);

/* Adds what a game's attributes say of its variant. They may come one at a time. */
void pdn_xml_state_variant(struct pdn_xml_game *game, const struct pdn_xml_start *start);

#endif
