#include "read/json/game.h"

#include "read/json/item.h"
#include "read/json/shape.h"
#include "read/xml/game.h"

/* Positions in PDN_JSON_GAME_KEYS. */
enum { TAGS, MOVES };

/* A function that takes this returns false after it has reported damage. */
struct reading {
	struct pdn_json_cursor *cursor;
	struct pdn_xml_game *game;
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
	if (is_tag)
		pdn_json_add_tag(reading->game, value, place);
	else
		pdn_json_add_item(reading->game, value, place);
	json_decref(value);
	return true;
}

static bool open_variation(struct reading *reading)
{
	const struct pdn_xml_start start = {
		.element = PDN_XML_VARIATION, .name = "variation", .place = next_place(reading)};

	pdn_json_take(reading->cursor, '{');

	json_t *const key = read_key(reading);
	const bool opens = key != NULL && expect(reading, '[', "a variation must be a list");

	json_decref(key);
	if (opens)
		pdn_xml_start_element(reading->game, &start);
	return opens;
}

/* Reads what follows its list. */
static bool close_variation(struct reading *reading)
{
	while (pdn_json_take(reading->cursor, ',')) {
		const struct pdn_place place = next_place(reading);
		json_t *const key = read_key(reading);
		json_t *const value = key != NULL ? read_value(reading) : NULL;
		const bool whole = value != NULL;

		if (whole)
			pdn_json_refuse(reading->game, json_string_value(key),
					"has no meaning beside a variation", place);
		json_decref(key);
		json_decref(value);
		if (!whole)
			return false;
	}
	pdn_xml_end_element(reading->game);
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

	if (known >= 0 && (reading->keys_seen >> known & 1))
		pdn_json_refuse(reading->game, key, "is given twice", place);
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
		pdn_json_refuse(reading->game, key, "must have a list of objects", place);
	else
		pdn_json_add_member(reading->game, key, value, place);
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

enum pdn_json_outcome pdn_json_read_game(struct pdn_json_cursor *cursor, struct pdn_xml_game *game)
{
	struct reading reading = {.cursor = cursor, .game = game, .line_base = cursor->line - 1};
	const struct pdn_xml_start start = {
		.element = PDN_XML_GAME, .name = "game", .place = next_place(&reading)};

	pdn_xml_start_game(game, &start);
	game->builder->game.line_base = reading.line_base;
	pdn_json_take(cursor, '{');
	if (!read_members(&reading))
		return PDN_JSON_DAMAGED;
	return reading.has_list ? PDN_JSON_GAME : PDN_JSON_NO_GAME;
}
