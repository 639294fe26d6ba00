/*
 * Makes a game of the elements that XML and JSON have in common: tags, moves, comments and
 * variations. Each becomes the tags and nodes that its PDN would give, so that nothing after
 * reading needs to know the format. A move given by its squares is spelled as PDN text, and one
 * given as text must be a word that the PDN reader would read alike. Whatever PDN could not hold is
 * refused, and costs the game, since every game must survive conversion.
 */
#include "read/element.h"

#include "base/utf8.h"
#include "read/pdn/scan.h"
#include "record/result.h"

const char *const pdn_element_names[PDN_ELEMENTS] = {"move",  "tag", "comment", "variation", "nag",
						     "setup", "gap", "game",	"games"};

const char *const pdn_attribute_names[PDN_ATTRIBUTES] = {
	"number", "side",    "from",	 "to",	    "takes",	"via",	   "removes",
	"pass",	  "fen",     "mark",	 "written", "ellipsis", "escaped", "name",
	"value",  "variant", "detected", "guessed", "version"};

/* Reports a bad or missing attribute. That costs the game, which could not be written whole. */
static void refuse(struct pdn_element_reader *game, const struct pdn_element *start,
		   enum pdn_attribute attribute)
{
	const char *const name = pdn_attribute_names[attribute];
	const bool given = pdn_has_attribute(start, attribute);
	const struct pdn_text value =
		given ? pdn_text_clip(start->value[attribute], PDN_VALUE_SHOWN) : pdn_text_of("");

	if (!given)
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 game->is_json ? "this %s lacks its \"%s\""
					       : "this <%s> lacks the attribute '%s'",
				 start->name, name);
	else if (game->is_json)
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "this %s cannot have \"%.*s\" as its %s", start->name,
				 PDN_SHOW(value), attribute == PDN_ATTR_WRITTEN ? "text" : name);
	else
		pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "this <%s> cannot have %s=\"%.*s\"", start->name, name,
				 PDN_SHOW(value));
	game->builder->game.partial = true;
}

/* The value of a boolean attribute, or false if it is absent. Any other value is refused. */
static bool flag_of(struct pdn_element_reader *game, const struct pdn_element *start,
		    enum pdn_attribute attribute)
{
	if (!pdn_has_attribute(start, attribute))
		return false;

	const int choice =
		pdn_text_choice(pdn_text_trim(start->value[attribute]), "false|true|0|1");

	if (choice < 0)
		refuse(game, start, attribute);
	return choice % 2 == 1;
}

bool pdn_scan_escape(struct pdn_text text, uint32_t *c)
{
	if (text.length < PDN_ESCAPE_LENGTH || !pdn_text_starts(text, "\\u"))
		return false;
	*c = 0;
	for (size_t i = 2; i < PDN_ESCAPE_LENGTH; i++) {
		const char digit = pdn_lower(text.at[i]);

		if (!pdn_is_among(digit, "0123456789abcdef"))
			return false;
		*c = *c * 16 + (uint32_t)(pdn_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
	}
	return *c < 0xD800 || *c > 0xDFFF;
}

/* A copy in the builder's arena with the escapes undone; empty without memory. */
static struct pdn_text decode(struct pdn_element_reader *game, struct pdn_text text,
			      bool is_attribute)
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

		if (game->escaped && pdn_scan_escape(text, &c)) {
			pdn_put_utf8(&out, c);
			text = pdn_text_after(text, PDN_ESCAPE_LENGTH);
		} else {
			pdn_put_char(&out, text.at[0]);
			text = pdn_text_after(text, ampersand ? strlen("&#38;") : 1);
		}
	}
	return pdn_buffer_text(&out);
}

/* An attribute's value, decoded into the arena. */
static struct pdn_text value_of(struct pdn_element_reader *game, const struct pdn_element *start,
				enum pdn_attribute attribute)
{
	return pdn_has_attribute(start, attribute)
		       ? decode(game, start->value[attribute], !game->is_json)
		       : pdn_text_of("");
}

enum { MOVE_TEXT_MAX = 4 * PDN_PATH_MAX, TAKES_MAX = 1024 };

/* A move being spelled from its attributes. */
struct spelling {
	struct pdn_written written;
	char *at;
	char text[MOVE_TEXT_MAX + 8];
};

/* As pdn_scan_square, but faster for the usual numbers from 1 to 99. */
static inline size_t scan_square(struct pdn_text word, uint8_t *square)
{
	if (word.length - 1 >= 2 || (unsigned char)(word.at[0] - '1') >= 9 ||
	    !pdn_is_digit(word.at[word.length - 1]))
		return word.length <= 3 ? pdn_scan_square(word, square) : 0;
	*square = (uint8_t)(word.length == 1 ? word.at[0] - '0'
					     : (word.at[0] - '0') * 10 + word.at[1] - '0');
	return word.length;
}

static inline bool add_square(struct spelling *spelling, struct pdn_text word, char sign)
{
	struct pdn_written *const written = &spelling->written;

	if (word.length == 0 || written->count == PDN_PATH_MAX ||
	    scan_square(word, &written->square[written->count]) != word.length)
		return false;
	if (sign != '\0')
		*spelling->at++ = sign;
	written->captures |= (uint64_t)(sign == 'x') << written->count++;
	for (size_t i = 0; i < word.length; i++)
		*spelling->at++ = word.at[i];
	return true;
}

/* Returns the attribute that is at fault, or PDN_ATTRIBUTES. */
static enum pdn_attribute spell(const struct pdn_element *start, struct spelling *spelling)
{
	const bool from = pdn_has_attribute(start, PDN_ATTR_FROM);
	const bool removes = pdn_has_attribute(start, PDN_ATTR_REMOVES);
	const bool takes =
		pdn_has_attribute(start, PDN_ATTR_TAKES) && start->value[PDN_ATTR_TAKES].length > 0;
	const bool via = pdn_has_attribute(start, PDN_ATTR_VIA);
	const char sign = (takes || via) && !removes ? 'x' : '-';

	if (from && !add_square(spelling, start->value[PDN_ATTR_FROM], '\0'))
		return PDN_ATTR_FROM;
	if (via) {
		struct pdn_text rest = start->value[PDN_ATTR_VIA];

		for (struct pdn_text word; (word = pdn_text_word(&rest)).length > 0;)
			if (!from || !add_square(spelling, word, sign))
				return PDN_ATTR_VIA;
	}
	if (pdn_has_attribute(start, PDN_ATTR_TO)
		    ? !add_square(spelling, start->value[PDN_ATTR_TO], (char)(from ? sign : '\0'))
		    : from || !removes)
		return PDN_ATTR_TO;
	if (removes && !add_square(spelling, start->value[PDN_ATTR_REMOVES], 'x'))
		return PDN_ATTR_REMOVES;
	return PDN_ATTRIBUTES;
}

static struct pdn_node *add_spelled(struct pdn_element_reader *game,
				    const struct pdn_element *start)
{
	struct spelling spelling;

	spelling.written.count = 0;
	spelling.written.captures = 0;
	spelling.written.signless = false;
	spelling.at = spelling.text;

	const enum pdn_attribute wrong = spell(start, &spelling);

	if (wrong != PDN_ATTRIBUTES || start->element == PDN_EL_GAP) {
		refuse(game, start, start->element == PDN_EL_GAP ? PDN_ATTR_WRITTEN : wrong);
		return NULL;
	}

	/* 1-1 would be a result. */
	if (spelling.at == spelling.text + 3 &&
	    pdn_is_standard_result((struct pdn_text){spelling.text, 3}))
		spelling.text[1] = 'x';

	const struct pdn_text text =
		pdn_arena_copy(game->builder->arena, pdn_text_span(spelling.text, spelling.at));
	struct pdn_node *const node =
		pdn_build_node(game->builder, PDN_NODE_MOVE, text, start->place);

	if (text.length > 0)
		pdn_node_set_squares(node, &spelling.written);
	node->flags |= PDN_NO_SIGN;
	return node;
}

static struct pdn_node *add_pass(struct pdn_element_reader *game, const struct pdn_element *start)
{
	for (enum pdn_attribute other = PDN_ATTR_FROM; other <= PDN_ATTR_REMOVES; other++)
		if (pdn_has_attribute(start, other) && other != PDN_ATTR_TAKES)
			refuse(game, start, other);
	return pdn_build_pass(game->builder, start->place);
}

static bool is_gap(struct pdn_text word)
{
	const size_t dash = pdn_scan_dash(word);
	unsigned dots;

	if (dash > 0)
		return word.length == dash || pdn_text_is(pdn_text_after(word, dash), "-");
	return pdn_dots_length(word.at, &dots) == word.length && dots > 1 && dots <= 8;
}

/* Whether the padded text of the node is a move, sound or not. Gives the node any squares. */
static bool is_move(struct pdn_node *node, bool numbered)
{
	const struct pdn_text word = pdn_node_text(node);
	struct pdn_written written;
	uint32_t number;
	unsigned dots;

	if (pdn_result_length(word.at) > 0 || pdn_number_length(word.at, &number, &dots) > 0)
		return false;
	if (pdn_move_length(word.at, pdn_text_end(word), &written) > 0 || pdn_is_pass_word(word))
		return pdn_node_scan(node);
	return pdn_may_stand_for_move(word, numbered);
}

/* What is kept as written must read back from PDN as the same one word. */
static struct pdn_node *add_written(struct pdn_element_reader *game,
				    const struct pdn_element *start)
{
	const struct pdn_text word =
		pdn_padded_copy(game->builder->arena, value_of(game, start, PDN_ATTR_WRITTEN));
	const bool gap = start->element == PDN_EL_GAP;

	for (enum pdn_attribute other = PDN_ATTR_SIDE; other <= PDN_ATTR_FEN; other++)
		if (pdn_has_attribute(start, other) && !start->written_has_claims)
			refuse(game, start, other);

	struct pdn_node *const node = pdn_build_node(
		game->builder, gap ? PDN_NODE_GAP : PDN_NODE_MOVE, word, start->place);

	if (word.length == 0 ||
	    !(gap ? is_gap(word) : is_move(node, pdn_has_attribute(start, PDN_ATTR_NUMBER))))
		refuse(game, start, PDN_ATTR_WRITTEN);
	return node;
}

static void read_turn(struct pdn_element_reader *game, const struct pdn_element *start,
		      struct pdn_node *node)
{
	uint64_t number = 0;

	if (pdn_has_attribute(start, PDN_ATTR_NUMBER) &&
	    (!pdn_text_number(start->value[PDN_ATTR_NUMBER], PDN_MOVE_NUMBER_MAX, &number) ||
	     number == 0))
		refuse(game, start, PDN_ATTR_NUMBER);
	node->number = (uint32_t)number;
	if (flag_of(game, start, PDN_ATTR_ELLIPSIS))
		node->flags |= PDN_ELLIPSIS;
	if (!pdn_has_attribute(start, PDN_ATTR_SIDE))
		return;
	if (pdn_text_is(start->value[PDN_ATTR_SIDE], "white"))
		node->flags |= PDN_SAYS_WHITE;
	else if (pdn_text_is(start->value[PDN_ATTR_SIDE], "black"))
		node->flags |= PDN_SAYS_BLACK;
	else
		refuse(game, start, PDN_ATTR_SIDE);
}

static void add_mark(struct pdn_element_reader *game, const struct pdn_element *start)
{
	const struct pdn_text mark =
		pdn_padded_copy(game->builder->arena, value_of(game, start, PDN_ATTR_MARK));

	if (mark.length == 0 ||
	    (pdn_mark_length(mark.at) != mark.length && !pdn_text_is(mark, "*")))
		refuse(game, start, PDN_ATTR_MARK);
	pdn_build_node(game->builder, PDN_NODE_MARK, mark, start->place);
}

static struct pdn_node *add_node(struct pdn_element_reader *game, const struct pdn_element *start)
{
	if (pdn_has_attribute(start, PDN_ATTR_WRITTEN))
		return add_written(game, start);
	if (pdn_has_attribute(start, PDN_ATTR_PASS) && flag_of(game, start, PDN_ATTR_PASS))
		return add_pass(game, start);
	return add_spelled(game, start);
}

/* Adds a move or a gap, with its number, side, takes and mark. */
static void add_move(struct pdn_element_reader *game, const struct pdn_element *start)
{
	struct pdn_node *const node = add_node(game, start);

	if (node == NULL)
		return;
	game->size += node->length - 1;
	game->builder->game.has_positions |= pdn_has_attribute(start, PDN_ATTR_FEN);
	read_turn(game, start, node);
	if (pdn_has_attribute(start, PDN_ATTR_TAKES))
		pdn_build_node(game->builder, PDN_NODE_TAKES,
			       pdn_text_clip(value_of(game, start, PDN_ATTR_TAKES), TAKES_MAX),
			       start->place);
	if (pdn_has_attribute(start, PDN_ATTR_MARK))
		add_mark(game, start);
}

#define BIT(attribute) (UINT32_C(1) << PDN_ATTR_##attribute)

enum { NAG_DIGITS_MAX = 9 };

static const uint32_t allowed[PDN_ELEMENTS] = {
	[PDN_EL_MOVE] = BIT(NAME) - 1, /* all that come before it */
	[PDN_EL_TAG] = BIT(NAME) | BIT(ESCAPED),
	[PDN_EL_COMMENT] = BIT(ESCAPED),
	[PDN_EL_NAG] = BIT(VALUE),
	[PDN_EL_SETUP] = BIT(ESCAPED),
	[PDN_EL_GAP] = BIT(NUMBER) | BIT(ELLIPSIS) | BIT(WRITTEN),
	[PDN_EL_GAME] = BIT(VARIANT) | BIT(DETECTED) | BIT(GUESSED),
};

static bool check_attributes(struct pdn_element_reader *game, const struct pdn_element *start)
{
	const uint32_t extra = start->present & ~allowed[start->element];
	const char *const name =
		extra != 0 ? pdn_attribute_names[__builtin_ctz(extra)] : start->unknown_attribute;

	if (name == NULL)
		return true;
	pdn_build_report(game->builder, PDN_ERROR, PDN_SYNTAX, start->place,
			 "<%s> has no attribute '%.40s'", start->name, name);
	game->builder->game.partial = true;
	return false;
}

void pdn_element_start_game(struct pdn_element_reader *game, const struct pdn_element *start)
{
	struct pdn_game *const record = &game->builder->game;

	pdn_build_start(game->builder, start->place);
	game->size = game->text.length = 0;
	game->leaf = PDN_EL_GAME;
	game->escaped = false;
	record->numbers_every_move = true;
	if (check_attributes(game, start))
		pdn_element_state_variant(game, start);
}

void pdn_element_state_variant(struct pdn_element_reader *game, const struct pdn_element *start)
{
	struct pdn_game *const record = &game->builder->game;

	if (pdn_has_attribute(start, PDN_ATTR_VARIANT))
		record->variant = pdn_text_trim(value_of(game, start, PDN_ATTR_VARIANT));
	record->variant_detected |= flag_of(game, start, PDN_ATTR_DETECTED);
	record->variant_guessed |= flag_of(game, start, PDN_ATTR_GUESSED);
}

/* PDN could not hold a carriage return in a comment, nor a line end in a set-up. */
static struct pdn_text take_text(struct pdn_element_reader *game, char for_return)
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

static void keep_stray_text(struct pdn_element_reader *game)
{
	const struct pdn_text text = pdn_text_trim(take_text(game, '\n'));

	pdn_build_report(game->builder, PDN_WARNING, PDN_STRAY_TEXT, game->place,
			 "'%.*s' is in no element that holds text, and is kept as a comment",
			 PDN_SHOW(pdn_text_clip(text, PDN_VALUE_SHOWN)));
	pdn_build_node(game->builder, PDN_NODE_COMMENT, text, game->place);
}

static void add_glyph(struct pdn_element_reader *game, const struct pdn_element *start)
{
	const struct pdn_text value = pdn_text_trim(value_of(game, start, PDN_ATTR_VALUE));
	uint64_t number;

	if (value.length > NAG_DIGITS_MAX || !pdn_text_number(value, UINT32_MAX, &number))
		refuse(game, start, PDN_ATTR_VALUE);
	pdn_build_node(game->builder, PDN_NODE_NAG, value, start->place);
}

/* Counts size bytes towards the limit of a game. False if the game is lost. */
static bool grow(struct pdn_element_reader *game, size_t size)
{
	game->size += size;
	if (game->size > PDN_GAME_BYTES_MAX)
		pdn_build_too_large(game->builder);
	return !game->builder->game.partial;
}

void pdn_element_start(struct pdn_element_reader *game, const struct pdn_element *start)
{
	struct pdn_builder *const builder = game->builder;

	if (start->element >= PDN_EL_GAME || game->leaf != PDN_EL_GAME ||
	    (start->element == PDN_EL_TAG && builder->depth > 0)) {
		pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, start->place,
				 "<%.40s> has no meaning here", start->name);
		builder->game.partial = true;
	}
	if (!grow(game, 2) || !check_attributes(game, start))
		return;
	if (game->text.length > 0)
		keep_stray_text(game);
	game->escaped = flag_of(game, start, PDN_ATTR_ESCAPED);
	game->place = start->place;
	game->leaf = start->element;
	if (start->element == PDN_EL_MOVE || start->element == PDN_EL_GAP) {
		add_move(game, start);
	} else if (start->element == PDN_EL_NAG) {
		add_glyph(game, start);
	} else if (start->element == PDN_EL_VARIATION) {
		pdn_build_node(builder, PDN_NODE_BEGIN, pdn_text_of("("), start->place);
		game->leaf = PDN_EL_GAME;
	} else if (start->element == PDN_EL_TAG) {
		game->tag_name = value_of(game, start, PDN_ATTR_NAME);
		grow(game, game->tag_name.length + 2);
		if (!pdn_is_tag_name(game->tag_name))
			refuse(game, start, PDN_ATTR_NAME);
	}
}

void pdn_element_add_text(struct pdn_element_reader *game, struct pdn_text text,
			  struct pdn_place place)
{
	if (!pdn_element_holds_text(game->leaf) && game->text.length == 0) {
		if (pdn_text_trim(text).length == 0)
			return;
		game->place = place;
	}
	if (grow(game, game->escaped ? (text.length + PDN_ESCAPE_LENGTH - 1) / PDN_ESCAPE_LENGTH
				     : text.length))
		pdn_put_text(&game->text, text);
}

void pdn_element_end(struct pdn_element_reader *game)
{
	struct pdn_builder *const builder = game->builder;

	if (builder->game.partial)
		return;
	if (game->leaf == PDN_EL_TAG) {
		const struct pdn_text value = take_text(game, '\0');
		const struct pdn_tag tag = {game->tag_name, value, game->place,
					    pdn_tag_id_given(game->tag_name, value)};

		pdn_build_tag(builder, &tag);
	} else if (game->leaf == PDN_EL_COMMENT) {
		pdn_build_node(builder, PDN_NODE_COMMENT, take_text(game, '\n'), game->place);
	} else if (game->leaf == PDN_EL_SETUP) {
		pdn_build_node(builder, PDN_NODE_SETUP, take_text(game, ' '), game->place);
	} else if (game->text.length > 0) {
		keep_stray_text(game);
	}
	if (game->leaf == PDN_EL_GAME && builder->depth > 0)
		pdn_build_node(builder, PDN_NODE_END, pdn_text_of(")"), game->place);
	game->leaf = PDN_EL_GAME;
	game->escaped = false;
}
