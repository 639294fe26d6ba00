#include "read/xml/element.h"

#include "base/utf8.h"

const char *const pdn_xml_element_names[PDN_XML_ELEMENTS] = {
	"move", "tag", "comment", "variation", "nag", "setup", "gap", "game", "games"};

const char *const pdn_xml_attribute_names[PDN_XML_ATTRIBUTES] = {
	"number", "side",    "from",	 "to",	    "takes",	"via",	   "removes",
	"pass",	  "fen",     "mark",	 "written", "ellipsis", "escaped", "name",
	"value",  "variant", "detected", "guessed", "version"};

static void refuse_key(struct pdn_xml_game *game, const struct pdn_xml_start *start,
		       enum pdn_xml_attribute attribute)
{
	if (pdn_xml_has(start, attribute))
		pdn_build_report(
			game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
			"this %s cannot have \"%.*s\" as its %s", start->name,
			PDN_SHOW(pdn_text_clip(start->value[attribute], PDN_XML_VALUE_SHOWN)),
			attribute == PDN_XML_WRITTEN ? "text" : pdn_xml_attribute_names[attribute]);
	else
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "this %s lacks its \"%s\"", start->name,
				 pdn_xml_attribute_names[attribute]);
}

void pdn_xml_refuse(struct pdn_xml_game *game, const struct pdn_xml_start *start,
		    enum pdn_xml_attribute attribute)
{
	const char *const name = pdn_xml_attribute_names[attribute];

	if (game->is_json)
		refuse_key(game, start, attribute);
	else if (pdn_xml_has(start, attribute))
		pdn_build_report(
			game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
			"this <%s> cannot have %s=\"%.*s\"", start->name, name,
			PDN_SHOW(pdn_text_clip(start->value[attribute], PDN_XML_VALUE_SHOWN)));
	else
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "this <%s> lacks the attribute '%s'", start->name, name);
	game->builder->game.partial = true;
}

void pdn_xml_report_not_kept(struct pdn_diagnostics *list, struct pdn_arena *arena,
			     struct pdn_place place, struct pdn_text markup)
{
	const struct pdn_text line = pdn_text_trim(pdn_text_cut(&markup, '\n'));

	pdn_diagnose(list, arena, PDN_WARNING, PDN_NOT_KEPT, place,
		     "'%.*s' is no part of a game, and is not kept when games are written",
		     PDN_SHOW(pdn_text_clip(line, PDN_XML_VALUE_SHOWN)));
}

bool pdn_xml_flag(struct pdn_xml_game *game, const struct pdn_xml_start *start,
		  enum pdn_xml_attribute attribute)
{
	if (!pdn_xml_has(start, attribute))
		return false;

	const int choice =
		pdn_text_choice(pdn_text_trim(start->value[attribute]), "false|true|0|1");

	if (choice < 0)
		pdn_xml_refuse(game, start, attribute);
	return choice % 2 == 1;
}

bool pdn_xml_scan_escape(struct pdn_text text, uint32_t *c)
{
	if (text.length < PDN_XML_ESCAPE_LENGTH || !pdn_text_starts(text, "\\u"))
		return false;
	*c = 0;
	for (size_t i = 2; i < PDN_XML_ESCAPE_LENGTH; i++) {
		const char digit = pdn_lower(text.at[i]);

		if (!pdn_is_among(digit, "0123456789abcdef"))
			return false;
		*c = *c * 16 + (uint32_t)(pdn_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
	}
	return *c < 0xD800 || *c > 0xDFFF;
}

struct pdn_text pdn_xml_decode(struct pdn_xml_game *game, struct pdn_text text, bool is_attribute)
{
	struct pdn_arena *const arena = game->builder->arena;

	if (!game->escaped && !(is_attribute && pdn_text_has(text, '&')))
		return pdn_arena_copy(arena, text);

	/* The text can only get shorter, so it fits with room to spare. */
	const size_t size = text.length + 8;
	char *const bytes = pdn_arena_alloc(arena, size);

	if (bytes == NULL)
		return pdn_text_of("");

	struct pdn_buffer out = pdn_buffer_fixed(bytes, size);

	while (text.length > 0) {
		const bool ampersand = is_attribute && pdn_text_starts(text, "&#38;");
		uint32_t c;

		if (game->escaped && pdn_xml_scan_escape(text, &c)) {
			pdn_put_utf8(&out, c);
			text = pdn_text_after(text, PDN_XML_ESCAPE_LENGTH);
		} else {
			pdn_put_char(&out, text.at[0]);
			text = pdn_text_after(text, ampersand ? strlen("&#38;") : 1);
		}
	}
	return pdn_buffer_text(&out);
}

struct pdn_text pdn_xml_value(struct pdn_xml_game *game, const struct pdn_xml_start *start,
			      enum pdn_xml_attribute attribute)
{
	return pdn_xml_has(start, attribute)
		       ? pdn_xml_decode(game, start->value[attribute], !game->is_json)
		       : pdn_text_of("");
}
