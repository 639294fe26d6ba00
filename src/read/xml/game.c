#include "read/xml/game.h"

#include "base/utf8.h"

#define BIT(attribute) (UINT32_C(1) << PDN_XML_##attribute)

enum { VALUE_SHOWN = 40, NAG_DIGITS_MAX = 9, ESCAPE_LENGTH = 6 };

const char *const pdn_xml_element_names[PDN_XML_ELEMENTS] = {
	"move", "tag", "comment", "variation", "nag", "setup", "gap", "game", "games"};

const char *const pdn_xml_attribute_names[PDN_XML_ATTRIBUTES] = {
	"number",  "side",  "from",    "to",	   "takes",    "via",
	"removes", "fen",   "mark",    "written",  "ellipsis", "escaped",
	"name",	   "value", "variant", "detected", "guessed",  "version"};

static const uint32_t allowed[PDN_XML_ELEMENTS] = {
	[PDN_XML_MOVE] = BIT(NAME) - 1,
	[PDN_XML_TAG] = BIT(NAME) | BIT(ESCAPED),
	[PDN_XML_COMMENT] = BIT(ESCAPED),
	[PDN_XML_NAG] = BIT(VALUE),
	[PDN_XML_SETUP] = BIT(ESCAPED),
	[PDN_XML_GAP] = BIT(NUMBER) | BIT(ELLIPSIS) | BIT(WRITTEN),
	[PDN_XML_GAME] = BIT(VARIANT) | BIT(DETECTED) | BIT(GUESSED),
};

void pdn_xml_refuse(struct pdn_xml_game *game, const struct pdn_xml_start *start,
		    enum pdn_xml_attribute attribute)
{
	const char *const name = pdn_xml_attribute_names[attribute];

	if (pdn_xml_has(start, attribute))
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "this <%s> cannot have %s=\"%.*s\"", start->name, name,
				 PDN_SHOW(pdn_text_clip(start->value[attribute], VALUE_SHOWN)));
	else
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "this <%s> lacks the attribute '%s'", start->name, name);
	game->builder->game.incomplete = true;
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

/* Reads \u001A, but nothing that would be longer in UTF-8 or that it cannot hold. */
static bool scan_escape(struct pdn_text text, uint32_t *c)
{
	if (text.length < ESCAPE_LENGTH || !pdn_text_starts(text, "\\u"))
		return false;
	*c = 0;
	for (size_t i = 2; i < ESCAPE_LENGTH; i++) {
		const char digit = pdn_lower(text.at[i]);

		if (!pdn_is_among(digit, "0123456789abcdef"))
			return false;
		*c = *c * 16 + (uint32_t)(pdn_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
	}
	return *c < 0xD800 || *c > 0xDFFF;
}

static struct pdn_text decode(struct pdn_xml_game *game, struct pdn_text text, bool is_attribute)
{
	struct pdn_arena *const arena = game->builder->arena;

	if (!game->escaped && !(is_attribute && pdn_text_has(text, '&')))
		return pdn_arena_copy(arena, text);

	/* The text can only get shorter, so the buffer never has to grow. */
	struct pdn_buffer out = {.data = pdn_arena_alloc(arena, text.length + 8),
				 .capacity = text.length + 8};

	while (out.data != NULL && text.length > 0) {
		const bool ampersand = is_attribute && pdn_text_starts(text, "&#38;");
		uint32_t c;

		if (game->escaped && scan_escape(text, &c)) {
			pdn_put_utf8(&out, c);
			text = pdn_text_after(text, ESCAPE_LENGTH);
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
	return pdn_xml_has(start, attribute) ? decode(game, start->value[attribute], true)
					     : pdn_text_of("");
}

static bool check_attributes(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	const uint32_t extra = start->present & ~allowed[start->element];
	const char *const name = extra != 0 ? pdn_xml_attribute_names[__builtin_ctz(extra)]
					    : start->unknown_attribute;

	if (name == NULL)
		return true;
	pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
			 "<%s> has no attribute '%.40s'", start->name, name);
	game->builder->game.incomplete = true;
	return false;
}

void pdn_xml_start_game(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	struct pdn_game *const record = &game->builder->game;

	pdn_build_start(game->builder, start->place);
	game->size = game->text.length = 0;
	game->leaf = PDN_XML_GAME;
	game->escaped = false;
	record->numbers_every_move = true;
	if (!check_attributes(game, start))
		return;
	record->variant = pdn_text_trim(pdn_xml_value(game, start, PDN_XML_VARIANT));
	record->variant_detected = pdn_xml_flag(game, start, PDN_XML_DETECTED);
	record->variant_guessed = pdn_xml_flag(game, start, PDN_XML_GUESSED);
}

/* PDN could not hold a carriage return in a comment, nor a line end in a set-up. */
static struct pdn_text take_text(struct pdn_xml_game *game, char for_return)
{
	const struct pdn_text text = decode(game, pdn_buffer_text(&game->text), false);
	char *const copy = for_return != '\0' && pdn_text_has(text, '\r')
				   ? pdn_arena_alloc(game->builder->arena, text.length)
				   : NULL;

	game->builder->arena->failed |= game->text.failed;
	game->text.length = 0;
	for (size_t i = 0; copy != NULL && i < text.length; i++)
		copy[i] = (char)(text.at[i] == '\r' ? for_return : text.at[i]);
	return copy != NULL ? (struct pdn_text){copy, text.length} : text;
}

static void keep_stray_text(struct pdn_xml_game *game)
{
	const struct pdn_text text = pdn_text_trim(take_text(game, '\n'));

	pdn_build_report(game->builder, PDN_WARNING, PDN_STRAY_TEXT, game->place,
			 "'%.*s' is in no element that holds text, and is kept as a comment",
			 PDN_SHOW(pdn_text_clip(text, VALUE_SHOWN)));
	pdn_build_node(game->builder, PDN_NODE_COMMENT, text, game->place);
}

static void add_glyph(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	const struct pdn_text value = pdn_text_trim(pdn_xml_value(game, start, PDN_XML_VALUE));
	uint64_t number;

	if (value.length > NAG_DIGITS_MAX || !pdn_text_number(value, UINT32_MAX, &number))
		pdn_xml_refuse(game, start, PDN_XML_VALUE);
	pdn_build_node(game->builder, PDN_NODE_NAG, value, start->place);
}

static bool grow(struct pdn_xml_game *game, size_t size)
{
	game->size += size;
	if (game->size > PDN_GAME_BYTES_MAX)
		pdn_build_too_large(game->builder);
	return !game->builder->game.incomplete;
}

void pdn_xml_start_element(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	struct pdn_builder *const builder = game->builder;

	if (start->element >= PDN_XML_GAME || game->leaf != PDN_XML_GAME ||
	    (start->element == PDN_XML_TAG && builder->depth > 0)) {
		pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "<%.40s> has no meaning here", start->name);
		builder->game.incomplete = true;
	}
	if (!grow(game, 2) || !check_attributes(game, start))
		return;
	if (game->text.length > 0)
		keep_stray_text(game);
	game->escaped = pdn_xml_flag(game, start, PDN_XML_ESCAPED);
	game->place = start->place;
	game->leaf = start->element;
	if (start->element == PDN_XML_MOVE || start->element == PDN_XML_GAP) {
		pdn_xml_add_move(game, start);
	} else if (start->element == PDN_XML_NAG) {
		add_glyph(game, start);
	} else if (start->element == PDN_XML_VARIATION) {
		pdn_build_node(builder, PDN_NODE_BEGIN, pdn_text_of("("), start->place);
		game->leaf = PDN_XML_GAME;
	} else if (start->element == PDN_XML_TAG) {
		game->tag_name = pdn_xml_value(game, start, PDN_XML_NAME);
		grow(game, game->tag_name.length + 2);
		if (!pdn_is_tag_name(game->tag_name))
			pdn_xml_refuse(game, start, PDN_XML_NAME);
	}
}

static bool holds_text(enum pdn_xml_element element)
{
	return element == PDN_XML_TAG || element == PDN_XML_COMMENT || element == PDN_XML_SETUP;
}

void pdn_xml_add_text(struct pdn_xml_game *game, struct pdn_text text, struct pdn_place place)
{
	if (!holds_text(game->leaf) && game->text.length == 0) {
		if (pdn_text_trim(text).length == 0)
			return;
		game->place = place;
	}
	if (grow(game,
		 game->escaped ? (text.length + ESCAPE_LENGTH - 1) / ESCAPE_LENGTH : text.length))
		pdn_put_text(&game->text, text);
}

void pdn_xml_end_element(struct pdn_xml_game *game)
{
	struct pdn_builder *const builder = game->builder;

	if (builder->game.incomplete)
		return;
	if (game->leaf == PDN_XML_TAG) {
		const struct pdn_tag tag = {game->tag_name, take_text(game, '\0'), game->place,
					    pdn_tag_id_of(game->tag_name)};

		pdn_build_tag(builder, &tag);
	} else if (game->leaf == PDN_XML_COMMENT) {
		pdn_build_node(builder, PDN_NODE_COMMENT, take_text(game, '\n'), game->place);
	} else if (game->leaf == PDN_XML_SETUP) {
		pdn_build_node(builder, PDN_NODE_SETUP, take_text(game, ' '), game->place);
	} else if (game->text.length > 0) {
		keep_stray_text(game);
	}
	if (game->leaf == PDN_XML_GAME && builder->depth > 0)
		pdn_build_node(builder, PDN_NODE_END, pdn_text_of(")"), game->place);
	game->leaf = PDN_XML_GAME;
	game->escaped = false;
}
