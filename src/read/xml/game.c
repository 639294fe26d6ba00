#include "read/xml/game.h"

#include "read/xml/move.h"

#define BIT(attribute) (UINT32_C(1) << PDN_XML_##attribute)

enum { NAG_DIGITS_MAX = 9 };

static const uint32_t allowed[PDN_XML_ELEMENTS] = {
	[PDN_XML_MOVE] = BIT(NAME) - 1,
	[PDN_XML_TAG] = BIT(NAME) | BIT(ESCAPED),
	[PDN_XML_COMMENT] = BIT(ESCAPED),
	[PDN_XML_NAG] = BIT(VALUE),
	[PDN_XML_SETUP] = BIT(ESCAPED),
	[PDN_XML_GAP] = BIT(NUMBER) | BIT(ELLIPSIS) | BIT(WRITTEN),
	[PDN_XML_GAME] = BIT(VARIANT) | BIT(DETECTED) | BIT(GUESSED),
};

static bool check_attributes(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	const uint32_t extra = start->present & ~allowed[start->element];
	const char *const name = extra != 0 ? pdn_xml_attribute_names[__builtin_ctz(extra)]
					    : start->unknown_attribute;

	if (name == NULL)
		return true;
	pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
			 "<%s> has no attribute '%.40s'", start->name, name);
	game->builder->game.partial = true;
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
	if (check_attributes(game, start))
		pdn_xml_state_variant(game, start);
}

void pdn_xml_state_variant(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	struct pdn_game *const record = &game->builder->game;

	if (pdn_xml_has(start, PDN_XML_VARIANT))
		record->variant = pdn_text_trim(pdn_xml_value(game, start, PDN_XML_VARIANT));
	record->variant_detected |= pdn_xml_flag(game, start, PDN_XML_DETECTED);
	record->variant_guessed |= pdn_xml_flag(game, start, PDN_XML_GUESSED);
}

/* PDN could not hold a carriage return in a comment, nor a line end in a set-up. */
static struct pdn_text take_text(struct pdn_xml_game *game, char for_return)
{
	const struct pdn_text text = pdn_xml_decode(game, pdn_buffer_text(&game->text), false);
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
			 PDN_SHOW(pdn_text_clip(text, PDN_XML_VALUE_SHOWN)));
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
	return !game->builder->game.partial;
}

void pdn_xml_start_element(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	struct pdn_builder *const builder = game->builder;

	if (start->element >= PDN_XML_GAME || game->leaf != PDN_XML_GAME ||
	    (start->element == PDN_XML_TAG && builder->depth > 0)) {
		pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "<%.40s> has no meaning here", start->name);
		builder->game.partial = true;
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
	if (grow(game, game->escaped
			       ? (text.length + PDN_XML_ESCAPE_LENGTH - 1) / PDN_XML_ESCAPE_LENGTH
			       : text.length))
		pdn_put_text(&game->text, text);
}

void pdn_xml_end_element(struct pdn_xml_game *game)
{
	struct pdn_builder *const builder = game->builder;

	if (builder->game.partial)
		return;
	if (game->leaf == PDN_XML_TAG) {
		const struct pdn_text value = take_text(game, '\0');
		const struct pdn_tag tag = {game->tag_name, value, game->place,
					    pdn_tag_id_given(game->tag_name, value)};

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
