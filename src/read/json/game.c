/*
 * Reads one game of JSON. Its lists are walked here, and Jansson reads each key and item: so every
 * move has its line, and no more than one is held as a tree. A table of keys turns each item into
 * the element that its XML would have, and read/element.c does the rest.
 */
#include "read/json/json.h"

enum type { TEXT, FLAG, LIST };

/* Two more places for values, which are no attributes in XML. */
enum { CONTENT = PDN_ATTRIBUTES, MOVE_TEXT };

struct key {
	const char *name;
	enum pdn_element_kind element;
	unsigned slot;
	enum type type;
};

static const struct key keys[] = {
	{"number", PDN_EL_MOVE, PDN_ATTR_NUMBER, TEXT},
	{"side", PDN_EL_MOVE, PDN_ATTR_SIDE, TEXT},
	{"move", PDN_EL_MOVE, MOVE_TEXT, TEXT},
	{"from", PDN_EL_MOVE, PDN_ATTR_FROM, TEXT},
	{"to", PDN_EL_MOVE, PDN_ATTR_TO, TEXT},
	{"takes", PDN_EL_MOVE, PDN_ATTR_TAKES, LIST},
	{"via", PDN_EL_MOVE, PDN_ATTR_VIA, LIST},
	{"removes", PDN_EL_MOVE, PDN_ATTR_REMOVES, TEXT},
	{"pass", PDN_EL_MOVE, PDN_ATTR_PASS, FLAG},
	{"fen", PDN_EL_MOVE, PDN_ATTR_FEN, TEXT},
	{"mark", PDN_EL_MOVE, PDN_ATTR_MARK, TEXT},
	{"written", PDN_EL_MOVE, PDN_ATTR_WRITTEN, TEXT},
	{"ellipsis", PDN_EL_MOVE, PDN_ATTR_ELLIPSIS, FLAG},
	{"name", PDN_EL_TAG, PDN_ATTR_NAME, TEXT},
	{"value", PDN_EL_TAG, CONTENT, TEXT},
	{"comment", PDN_EL_COMMENT, CONTENT, TEXT},
	{"setup", PDN_EL_SETUP, CONTENT, TEXT},
	{"nag", PDN_EL_NAG, PDN_ATTR_VALUE, TEXT},
	{"written", PDN_EL_NAG, PDN_ATTR_WRITTEN, TEXT},
	{"gap", PDN_EL_GAP, PDN_ATTR_WRITTEN, TEXT},
	{"number", PDN_EL_GAP, PDN_ATTR_NUMBER, TEXT},
	{"ellipsis", PDN_EL_GAP, PDN_ATTR_ELLIPSIS, FLAG},
	{"variant", PDN_EL_GAME, PDN_ATTR_VARIANT, TEXT},
	{"detected", PDN_EL_GAME, PDN_ATTR_DETECTED, FLAG},
	{"guessed", PDN_EL_GAME, PDN_ATTR_GUESSED, FLAG},
};

/* Its texts are borrowed from the JSON value, or from the builder's arena. */
struct item {
	struct pdn_element_reader *game;
	struct pdn_element start;
	struct pdn_text content;   /* of a tag, a comment or a set-up; at is null for none */
	struct pdn_text move_text; /* under the key "move"; at is null for none */
};

/* Reports what is wrong with a key; the complaint follows its name. That costs the game. */
static void refuse(const struct item *item, const char *key, const char *complaint)
{
	pdn_build_report(item->game->builder, PDN_ERROR, PDN_SYNTAX, item->start.place,
			 "the key \"%.*s\" %s",
			 PDN_SHOW(pdn_text_clip(pdn_text_of(key), PDN_VALUE_SHOWN)), complaint);
	item->game->builder->game.partial = true;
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

static void read_item_member(struct item *item, const char *name, const json_t *value)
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
	if (json_is_null(value) || (key->slot == PDN_ATTR_PASS && json_is_false(value)) ||
	    (key->slot == PDN_ATTR_VIA && json_is_array(value) && json_array_size(value) == 0))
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

static struct item item_of(struct pdn_element_reader *game, enum pdn_element_kind element,
			   struct pdn_place place)
{
	return (struct item){
		.game = game,
		.start = {.element = element, .name = pdn_element_names[element], .place = place}};
}

static bool is_lost(const struct item *item)
{
	return item->game->builder->game.partial;
}

/* False if the game is lost. */
static bool read_item_members(struct item *item, json_t *object)
{
	if (!json_is_object(object))
		refuse(item, item->start.element == PDN_EL_TAG ? "tags" : "moves",
		       "must have a list of objects");
	for (void *at = json_object_iter(object); at != NULL && !is_lost(item);
	     at = json_object_iter_next(object, at))
		read_item_member(item, json_object_iter_key(at), json_object_iter_value(at));
	return !is_lost(item);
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
	struct pdn_element *const start = &item->start;
	const uint32_t parts = 1U << PDN_ATTR_FROM | 1U << PDN_ATTR_VIA | 1U << PDN_ATTR_TO |
			       1U << PDN_ATTR_REMOVES | 1U << PDN_ATTR_PASS |
			       1U << PDN_ATTR_WRITTEN;

	if (item->move_text.at != NULL && (start->present & parts) == 0) {
		start->present |= 1U << PDN_ATTR_WRITTEN;
		start->value[PDN_ATTR_WRITTEN] = item->move_text;
		start->written_has_claims = true;
	}
	pdn_element_start(item->game, start);

	const struct pdn_node *node = pdn_build_last(item->game->builder);

	if (node == NULL || item->move_text.at == NULL || item->game->builder->nodes.failed)
		return;
	while (pdn_kind_is_move_part(node->kind))
		node--;
	if (pdn_node_is_pass(node) ? !pdn_is_pass_word(item->move_text)
				   : !have_same_squares(pdn_node_text(node), item->move_text))
		refuse(item, "move", "disagrees with the squares that the other keys give");
}

/* A glyph with leading zeros, such as $007, has its digits in "written" as well. */
static void add_glyph(struct item *item)
{
	struct pdn_element *const start = &item->start;
	uint64_t number;
	uint64_t written;

	if (pdn_has_attribute(start, PDN_ATTR_WRITTEN)) {
		if (!pdn_text_number(start->value[PDN_ATTR_VALUE], UINT32_MAX, &number) ||
		    !pdn_text_number(start->value[PDN_ATTR_WRITTEN], UINT32_MAX, &written) ||
		    number != written)
			refuse(item, "written", "disagrees with \"nag\"");
		start->value[PDN_ATTR_VALUE] = start->value[PDN_ATTR_WRITTEN];
		start->present &= ~(1U << PDN_ATTR_WRITTEN);
	}
	pdn_element_start(item->game, start);
}

static enum pdn_element_kind element_of(const json_t *item)
{
	static const enum pdn_element_kind named[] = {PDN_EL_COMMENT, PDN_EL_NAG, PDN_EL_SETUP,
						      PDN_EL_GAP, PDN_EL_VARIATION};

	for (size_t i = 0; i < PDN_COUNT(named); i++)
		if (json_object_get(item, pdn_element_names[named[i]]) != NULL)
			return named[i];
	return PDN_EL_MOVE;
}

/* Adds a tag, or any item of the list of moves but a variation. */
static void add_item(struct pdn_element_reader *game, enum pdn_element_kind element, json_t *value,
		     struct pdn_place place)
{
	struct item item = item_of(game, element, place);

	if (!read_item_members(&item, value))
		return;
	if (pdn_element_holds_text(element) && item.content.at == NULL) {
		refuse(&item, element == PDN_EL_TAG ? "value" : item.start.name,
		       "is missing or null");
		return;
	}
	if (element == PDN_EL_MOVE)
		add_move(&item);
	else if (element == PDN_EL_NAG)
		add_glyph(&item);
	else
		pdn_element_start(game, &item.start);
	if (item.content.at != NULL)
		pdn_element_add_text(game, item.content, place);
	pdn_element_end(game);
}

/* Positions in PDN_JSON_GAME_KEYS. */
enum { TAGS, MOVES };

/* A function that takes this returns false after it has reported damage. */
struct reading {
	struct pdn_json_cursor *cursor;
	struct pdn_element_reader *game;
	uint64_t line_base;
	unsigned keys_seen;
	bool has_list;
};

static struct pdn_place next_place(struct reading *reading)
{
	pdn_json_next(reading->cursor);
	return (struct pdn_place){(uint32_t)(reading->cursor->line - reading->line_base),
				  reading->cursor->column};
}

static bool report_damage(const struct reading *reading, struct pdn_place place, const char *cause)
{
	struct pdn_builder *const builder = reading->game->builder;

	builder->game.damaged = !builder->game.partial;
	pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, place, "the JSON is not well formed: %s",
			 cause);
	builder->game.partial = true;
	return false;
}

static bool is_cut_short(const struct reading *reading)
{
	const struct pdn_text text = pdn_json_next(reading->cursor);

	return text.length == 0 || pdn_json_opens_with(text, PDN_JSON_GAME_KEYS);
}

static bool report_missing(struct reading *reading, const char *cause)
{
	if (is_cut_short(reading))
		return report_damage(reading, reading->game->builder->game.place,
				     "the game that starts here is never closed");
	return report_damage(reading, next_place(reading), cause);
}

static bool expect(struct reading *reading, char sign, const char *cause)
{
	return pdn_json_take(reading->cursor, sign) || report_missing(reading, cause);
}

/* Null after damage. */
static json_t *read_value(struct reading *reading)
{
	struct pdn_json_cursor *const cursor = reading->cursor;
	struct pdn_place place = next_place(reading);

	if (is_cut_short(reading)) {
		report_missing(reading, "");
		return NULL;
	}

	json_t *const value = pdn_json_value(cursor);

	if (value != NULL)
		return value;
	if (cursor->error.line > 1)
		place = (struct pdn_place){place.line + (uint32_t)cursor->error.line - 1, 1};
	if (cursor->error.column > 0)
		place.column += (uint32_t)cursor->error.column - 1;
	if (cursor->too_large)
		pdn_build_too_large(reading->game->builder);
	report_damage(reading, place, cursor->error.text);
	return NULL;
}

/* Reads a key and its colon. Null after damage. */
static json_t *read_key(struct reading *reading)
{
	if (!pdn_text_starts(pdn_json_next(reading->cursor), "\"")) {
		report_missing(reading, "a key in double quotes is expected");
		return NULL;
	}

	json_t *const key = read_value(reading);

	if (key == NULL)
		return NULL;
	if (strlen(json_string_value(key)) < json_string_length(key))
		report_missing(reading, "a key holds a NUL");
	else if (expect(reading, ':', "':' is expected"))
		return key;
	json_decref(key);
	return NULL;
}

static bool read_item(struct reading *reading, bool is_tag)
{
	const struct pdn_place place = next_place(reading);
	json_t *const value = read_value(reading);

	if (value == NULL)
		return false;
	add_item(reading->game, is_tag ? PDN_EL_TAG : element_of(value), value, place);
	json_decref(value);
	return true;
}

static bool open_variation(struct reading *reading)
{
	const struct pdn_element start = {
		.element = PDN_EL_VARIATION, .name = "variation", .place = next_place(reading)};

	pdn_json_take(reading->cursor, '{');

	json_t *const key = read_key(reading);
	const bool opens = key != NULL && expect(reading, '[', "a variation must be a list");

	json_decref(key);
	if (opens)
		pdn_element_start(reading->game, &start);
	return opens;
}

/* Reads what follows its list. */
static bool close_variation(struct reading *reading)
{
	while (pdn_json_take(reading->cursor, ',')) {
		const struct item item =
			item_of(reading->game, PDN_EL_VARIATION, next_place(reading));
		json_t *const key = read_key(reading);
		json_t *const value = key != NULL ? read_value(reading) : NULL;
		const bool whole = value != NULL;

		if (whole)
			refuse(&item, json_string_value(key), "has no meaning beside a variation");
		json_decref(key);
		json_decref(value);
		if (!whole)
			return false;
	}
	pdn_element_end(reading->game);
	return expect(reading, '}', "'}' is expected");
}

/* Reads what follows a list's opening bracket, with the variations in it. */
static bool read_list(struct reading *reading, bool of_tags)
{
	struct pdn_json_cursor *const cursor = reading->cursor;
	size_t depth = 0;

	for (bool first = true;;) {
		if (pdn_json_take(cursor, ']')) {
			if (depth-- == 0)
				return true;
			if (!close_variation(reading))
				return false;
			first = false;
			continue;
		}
		if (!first && !expect(reading, ',', "',' or ']' is expected"))
			return false;
		first = !of_tags && pdn_json_opens_with(pdn_json_next(cursor), "variation");
		depth += first;
		if (!(first ? open_variation(reading) : read_item(reading, of_tags)))
			return false;
	}
}

static bool read_member(struct reading *reading, const char *key, struct pdn_place place)
{
	const int known = pdn_text_choice(pdn_text_of(key), PDN_JSON_GAME_KEYS);
	const bool is_list = known == TAGS || known == MOVES;
	struct item item = item_of(reading->game, PDN_EL_GAME, place);

	if (known >= 0 && (reading->keys_seen >> known & 1))
		refuse(&item, key, "is given twice");
	if (known >= 0)
		reading->keys_seen |= 1U << known;
	if (is_list && pdn_json_take(reading->cursor, '[')) {
		reading->has_list = true;
		return read_list(reading, known == TAGS);
	}

	json_t *const value = read_value(reading);

	if (value == NULL)
		return false;
	if (is_list)
		refuse(&item, key, "must have a list of objects");
	else if (!is_lost(&item))
		read_item_member(&item, key, value);
	pdn_element_state_variant(reading->game, &item.start);
	json_decref(value);
	return true;
}

static bool read_members(struct reading *reading)
{
	if (pdn_json_take(reading->cursor, '}'))
		return true;
	do {
		const struct pdn_place place = next_place(reading);
		json_t *const key = read_key(reading);
		const bool whole =
			key != NULL && read_member(reading, json_string_value(key), place);

		json_decref(key);
		if (!whole)
			return false;
	} while (pdn_json_take(reading->cursor, ','));
	return expect(reading, '}', "',' or '}' is expected");
}

enum pdn_json_outcome pdn_json_read_game(struct pdn_json_cursor *cursor,
					 struct pdn_element_reader *game)
{
	struct reading reading = {.cursor = cursor, .game = game, .line_base = cursor->line - 1};
	const struct pdn_element start = {
		.element = PDN_EL_GAME, .name = "game", .place = next_place(&reading)};

	pdn_element_start_game(game, &start);
	game->builder->game.line_base = reading.line_base;
	pdn_json_take(cursor, '{');
	if (!read_members(&reading))
		return PDN_JSON_DAMAGED;
	return reading.has_list ? PDN_JSON_GAME : PDN_JSON_NO_GAME;
}
