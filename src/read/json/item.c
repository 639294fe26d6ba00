#include "read/json/item.h"

#include "read/xml/game.h"

enum type { TEXT, FLAG, LIST };

/* Two more places for values, which are no attributes in XML. */
enum { CONTENT = PDN_XML_ATTRIBUTES, MOVE_TEXT };

struct key {
	const char *name;
	enum pdn_xml_element element;
	unsigned slot;
	enum type type;
};

static const struct key keys[] = {
	{"number", PDN_XML_MOVE, PDN_XML_NUMBER, TEXT},
	{"side", PDN_XML_MOVE, PDN_XML_SIDE, TEXT},
	{"move", PDN_XML_MOVE, MOVE_TEXT, TEXT},
	{"from", PDN_XML_MOVE, PDN_XML_FROM, TEXT},
	{"to", PDN_XML_MOVE, PDN_XML_TO, TEXT},
	{"takes", PDN_XML_MOVE, PDN_XML_TAKES, LIST},
	{"via", PDN_XML_MOVE, PDN_XML_VIA, LIST},
	{"removes", PDN_XML_MOVE, PDN_XML_REMOVES, TEXT},
	{"pass", PDN_XML_MOVE, PDN_XML_PASS, FLAG},
	{"fen", PDN_XML_MOVE, PDN_XML_FEN, TEXT},
	{"mark", PDN_XML_MOVE, PDN_XML_MARK, TEXT},
	{"written", PDN_XML_MOVE, PDN_XML_WRITTEN, TEXT},
	{"ellipsis", PDN_XML_MOVE, PDN_XML_ELLIPSIS, FLAG},
	{"name", PDN_XML_TAG, PDN_XML_NAME, TEXT},
	{"value", PDN_XML_TAG, CONTENT, TEXT},
	{"comment", PDN_XML_COMMENT, CONTENT, TEXT},
	{"setup", PDN_XML_SETUP, CONTENT, TEXT},
	{"nag", PDN_XML_NAG, PDN_XML_VALUE, TEXT},
	{"written", PDN_XML_NAG, PDN_XML_WRITTEN, TEXT},
	{"gap", PDN_XML_GAP, PDN_XML_WRITTEN, TEXT},
	{"number", PDN_XML_GAP, PDN_XML_NUMBER, TEXT},
	{"ellipsis", PDN_XML_GAP, PDN_XML_ELLIPSIS, FLAG},
	{"variant", PDN_XML_GAME, PDN_XML_VARIANT, TEXT},
	{"detected", PDN_XML_GAME, PDN_XML_DETECTED, FLAG},
	{"guessed", PDN_XML_GAME, PDN_XML_GUESSED, FLAG},
};

/* Its texts are borrowed from the JSON value, or from the builder's arena. */
struct item {
	struct pdn_xml_game *game;
	struct pdn_xml_start start;
	struct pdn_text content;   /* at is null if there is none */
	struct pdn_text move_text; /* likewise */
};

void pdn_json_refuse(struct pdn_xml_game *game, const char *key, const char *complaint,
		     struct pdn_place place)
{
	pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, place, "the key \"%.*s\" %s",
			 PDN_SHOW(pdn_text_clip(pdn_text_of(key), PDN_XML_VALUE_SHOWN)), complaint);
	game->builder->game.partial = true;
}

static void refuse(const struct item *item, const char *key, const char *complaint)
{
	pdn_json_refuse(item->game, key, complaint, item->start.place);
}

static struct pdn_text string_of(const json_t *value)
{
	return (struct pdn_text){json_string_value(value), json_string_length(value)};
}

/* Appends a string or a whole number. False for any other value. */
static bool put_scalar(struct pdn_buffer *out, const json_t *value)
{
	if (json_is_string(value))
		pdn_put_text(out, string_of(value));
	else if (json_is_integer(value))
		pdn_putf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
	return json_is_string(value) || json_is_integer(value);
}

/* The value as XML spells it. At is null if it has the wrong type. */
static struct pdn_text text_of(struct pdn_arena *arena, const json_t *value, enum type type)
{
	struct pdn_text text = {NULL, 0};
	struct pdn_buffer out = {0};

	if (type == FLAG)
		return json_is_boolean(value) ? pdn_text_of(json_is_true(value) ? "true" : "false")
					      : text;
	if (type == TEXT && json_is_string(value))
		return string_of(value);

	bool fits = type == LIST ? json_is_array(value) : put_scalar(&out, value);

	for (size_t i = 0; fits && i < json_array_size(value); i++) {
		pdn_put_string(&out, i > 0 ? " " : "");
		fits = put_scalar(&out, json_array_get(value, i));
	}
	if (fits)
		text = out.length > 0 ? pdn_arena_copy(arena, pdn_buffer_text(&out))
				      : pdn_text_of("");
	arena->failed |= out.failed;
	pdn_buffer_free(&out);
	return text;
}

static void read_member(struct item *item, const char *name, const json_t *value)
{
	static const char *const demands[] = {[TEXT] = "must have a string or a whole number",
					      [FLAG] = "must have true or false",
					      [LIST] = "must have a list of squares"};
	const struct key *key = keys;

	while (key < keys + PDN_COUNT(keys) &&
	       (key->element != item->start.element || strcmp(key->name, name) != 0))
		key++;
	if (key == keys + PDN_COUNT(keys)) {
		refuse(item, name, "has no meaning here, and would be lost");
		return;
	}
	if (json_is_null(value) || (key->slot == PDN_XML_PASS && json_is_false(value)) ||
	    (key->slot == PDN_XML_VIA && json_is_array(value) && json_array_size(value) == 0))
		return;

	const struct pdn_text text = text_of(item->game->builder->arena, value, key->type);

	if (text.at == NULL) {
		refuse(item, name, demands[key->type]);
	} else if (key->slot == CONTENT) {
		item->content = text;
	} else if (key->slot == MOVE_TEXT) {
		item->move_text = text;
	} else {
		item->start.present |= UINT32_C(1) << key->slot;
		item->start.value[key->slot] = text;
	}
}

static struct item item_of(struct pdn_xml_game *game, enum pdn_xml_element element,
			   struct pdn_place place)
{
	return (struct item){.game = game,
			     .start = {.element = element,
				       .name = pdn_xml_element_names[element],
				       .place = place}};
}

static bool is_lost(const struct item *item)
{
	return item->game->builder->game.partial;
}

/* False if the game is lost. */
static bool read_members(struct item *item, json_t *object)
{
	if (!json_is_object(object))
		refuse(item, item->start.element == PDN_XML_TAG ? "tags" : "moves",
		       "must have a list of objects");
	for (void *at = json_object_iter(object); at != NULL && !is_lost(item);
	     at = json_object_iter_next(object, at))
		read_member(item, json_object_iter_key(at), json_object_iter_value(at));
	return !is_lost(item);
}

static void add_with_content(const struct item *item, const char *key)
{
	if (item->content.at == NULL) {
		refuse(item, key, "is missing or null");
		return;
	}
	pdn_xml_start_element(item->game, &item->start);
	pdn_xml_add_text(item->game, item->content, item->start.place);
	pdn_xml_end_element(item->game);
}

void pdn_json_add_tag(struct pdn_xml_game *game, json_t *tag, struct pdn_place place)
{
	struct item item = item_of(game, PDN_XML_TAG, place);

	if (read_members(&item, tag))
		add_with_content(&item, "value");
}

/* Whether two moves differ in nothing but their signs. */
static bool have_same_squares(struct pdn_text a, struct pdn_text b)
{
	for (size_t i = 0; i < a.length && a.length == b.length; i++)
		if (a.at[i] != b.at[i] &&
		    !(pdn_is_among(a.at[i], "-x:") && pdn_is_among(b.at[i], "-x:")))
			return false;
	return a.length == b.length;
}

/* A move is given twice, as text and in parts. Neither may be changed without the other. */
static void add_move(struct item *item)
{
	struct pdn_xml_start *const start = &item->start;
	const uint32_t parts = 1U << PDN_XML_FROM | 1U << PDN_XML_VIA | 1U << PDN_XML_TO |
			       1U << PDN_XML_REMOVES | 1U << PDN_XML_PASS | 1U << PDN_XML_WRITTEN;

	if (item->move_text.at != NULL && (start->present & parts) == 0) {
		start->present |= 1U << PDN_XML_WRITTEN;
		start->value[PDN_XML_WRITTEN] = item->move_text;
		start->written_has_claims = true;
	}
	pdn_xml_start_element(item->game, start);

	const struct pdn_node *node = pdn_build_last(item->game->builder);

	if (node == NULL || item->move_text.at == NULL || item->game->builder->nodes.failed)
		return;
	while (pdn_kind_is_move_part(node->kind))
		node--;
	if (pdn_node_is_pass(node) ? !pdn_is_pass_word(item->move_text)
				   : !have_same_squares(pdn_node_text(node), item->move_text))
		refuse(item, "move", "disagrees with the squares that the other keys give");
}

/* A glyph with zeros before its number has its digits too. */
static void add_glyph(struct item *item)
{
	struct pdn_xml_start *const start = &item->start;
	uint64_t number;
	uint64_t written;

	if (pdn_xml_has(start, PDN_XML_WRITTEN)) {
		if (!pdn_text_number(start->value[PDN_XML_VALUE], UINT32_MAX, &number) ||
		    !pdn_text_number(start->value[PDN_XML_WRITTEN], UINT32_MAX, &written) ||
		    number != written)
			refuse(item, "written", "disagrees with \"nag\"");
		start->value[PDN_XML_VALUE] = start->value[PDN_XML_WRITTEN];
		start->present &= ~(1U << PDN_XML_WRITTEN);
	}
	pdn_xml_start_element(item->game, start);
}

static enum pdn_xml_element element_of(const json_t *item)
{
	static const enum pdn_xml_element named[] = {PDN_XML_COMMENT, PDN_XML_NAG, PDN_XML_SETUP,
						     PDN_XML_GAP, PDN_XML_VARIATION};

	for (size_t i = 0; i < PDN_COUNT(named); i++)
		if (json_object_get(item, pdn_xml_element_names[named[i]]) != NULL)
			return named[i];
	return PDN_XML_MOVE;
}

void pdn_json_add_item(struct pdn_xml_game *game, json_t *value, struct pdn_place place)
{
	const enum pdn_xml_element element = element_of(value);
	struct item item = item_of(game, element, place);

	if (!read_members(&item, value))
		return;
	if (element == PDN_XML_COMMENT || element == PDN_XML_SETUP) {
		add_with_content(&item, item.start.name);
		return;
	}
	if (element == PDN_XML_MOVE)
		add_move(&item);
	else if (element == PDN_XML_NAG)
		add_glyph(&item);
	else
		pdn_xml_start_element(game, &item.start);
	pdn_xml_end_element(game);
}

void pdn_json_add_member(struct pdn_xml_game *game, const char *key, json_t *value,
			 struct pdn_place place)
{
	struct item item = item_of(game, PDN_XML_GAME, place);

	if (!is_lost(&item))
		read_member(&item, key, value);
	pdn_xml_state_variant(game, &item.start);
}
