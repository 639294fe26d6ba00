#include "read/xml/move.h"

#include "read/pdn/due.h"
#include "read/pdn/words.h"
#include "record/result.h"

enum { MOVE_TEXT_MAX = 4 * PDN_PATH_MAX, TAKES_MAX = 1024 };

/* A move being spelled from its attributes. */
struct spelling {
	struct pdn_written written;
	char *at;
	char text[MOVE_TEXT_MAX + 8];
};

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

/* Returns the attribute that is at fault, or PDN_XML_ATTRIBUTES. */
static enum pdn_xml_attribute spell(const struct pdn_xml_start *start, struct spelling *spelling)
{
	const bool from = pdn_xml_has(start, PDN_XML_FROM);
	const bool removes = pdn_xml_has(start, PDN_XML_REMOVES);
	const bool takes =
		pdn_xml_has(start, PDN_XML_TAKES) && start->value[PDN_XML_TAKES].length > 0;
	const bool via = pdn_xml_has(start, PDN_XML_VIA);
	const char sign = (takes || via) && !removes ? 'x' : '-';

	if (from && !add_square(spelling, start->value[PDN_XML_FROM], '\0'))
		return PDN_XML_FROM;
	if (via) {
		struct pdn_text rest = start->value[PDN_XML_VIA];

		for (struct pdn_text word; (word = pdn_text_word(&rest)).length > 0;)
			if (!from || !add_square(spelling, word, sign))
				return PDN_XML_VIA;
	}
	if (pdn_xml_has(start, PDN_XML_TO)
		    ? !add_square(spelling, start->value[PDN_XML_TO], (char)(from ? sign : '\0'))
		    : from || !removes)
		return PDN_XML_TO;
	if (removes && !add_square(spelling, start->value[PDN_XML_REMOVES], 'x'))
		return PDN_XML_REMOVES;
	return PDN_XML_ATTRIBUTES;
}

static struct pdn_node *add_spelled(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	struct spelling spelling;

	spelling.written.count = 0;
	spelling.written.captures = 0;
	spelling.written.signless = false;
	spelling.at = spelling.text;

	const enum pdn_xml_attribute wrong = spell(start, &spelling);

	if (wrong != PDN_XML_ATTRIBUTES || start->element == PDN_XML_GAP) {
		pdn_xml_refuse(game, start,
			       start->element == PDN_XML_GAP ? PDN_XML_WRITTEN : wrong);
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

static struct pdn_node *add_pass(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	for (enum pdn_xml_attribute other = PDN_XML_FROM; other <= PDN_XML_REMOVES; other++)
		if (pdn_xml_has(start, other) && other != PDN_XML_TAKES)
			pdn_xml_refuse(game, start, other);
	return pdn_build_pass(game->builder, start->place);
}

/* A copy that the PDN reader may look past; null if the word is empty, or without memory. */
static const char *pad(struct pdn_xml_game *game, struct pdn_text word)
{
	char *const padded = word.length > 0 ? pdn_arena_alloc(game->builder->arena,
							       word.length + PDN_READ_PADDING)
					     : NULL;

	if (padded != NULL) {
		memcpy(padded, word.at, word.length);
		memset(padded + word.length, 0, PDN_READ_PADDING);
	}
	return padded;
}

static bool is_gap(struct pdn_text word, const char *padded)
{
	const size_t dash = pdn_scan_dash(word);
	unsigned dots;

	if (dash > 0)
		return word.length == dash || pdn_text_is(pdn_text_after(word, dash), "-");
	return pdn_dots_length(padded, &dots) == word.length && dots > 1 && dots <= 8;
}

/* Gives the node its squares, if it has any. */
static bool is_move(struct pdn_node *node, const char *padded, bool numbered)
{
	const char *const end = padded + node->length;
	struct pdn_written written;
	uint32_t number;
	unsigned dots;

	if (pdn_result_length(padded) > 0 || pdn_number_length(padded, &number, &dots) > 0)
		return false;
	if (pdn_move_length(padded, end, &written) > 0)
		return pdn_node_scan(node);
	return pdn_may_stand_for_move(pdn_text_span(padded, end), numbered);
}

/* As in PDN, the bare word is a move only in some games. JSON may say that later. */
static bool is_pass(const struct pdn_xml_game *game, struct pdn_node *node)
{
	const struct pdn_builder *const builder = game->builder;

	return pdn_is_pass_word(pdn_node_text(node)) &&
	       (pdn_build_has_passes(builder) ||
		(game->is_json && builder->game.variant.length == 0 &&
		 builder->tags.length == 0)) &&
	       pdn_node_scan(node);
}

/* What is kept as written must read back from PDN as the same one word. */
static struct pdn_node *add_written(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	const struct pdn_text word = pdn_xml_value(game, start, PDN_XML_WRITTEN);
	const bool gap = start->element == PDN_XML_GAP;
	const char *const padded = pad(game, word);

	for (enum pdn_xml_attribute other = PDN_XML_SIDE; other <= PDN_XML_FEN; other++)
		if (pdn_xml_has(start, other) && !start->written_has_claims)
			pdn_xml_refuse(game, start, other);

	struct pdn_node *const node = pdn_build_node(
		game->builder, gap ? PDN_NODE_GAP : PDN_NODE_MOVE, word, start->place);

	if (padded == NULL ||
	    !(gap ? is_gap(word, padded)
		  : is_pass(game, node) ||
			      is_move(node, padded, pdn_xml_has(start, PDN_XML_NUMBER))))
		pdn_xml_refuse(game, start, PDN_XML_WRITTEN);
	return node;
}

static void read_turn(struct pdn_xml_game *game, const struct pdn_xml_start *start,
		      struct pdn_node *node)
{
	uint64_t number = 0;

	if (pdn_xml_has(start, PDN_XML_NUMBER) &&
	    (!pdn_text_number(start->value[PDN_XML_NUMBER], PDN_MOVE_NUMBER_MAX, &number) ||
	     number == 0))
		pdn_xml_refuse(game, start, PDN_XML_NUMBER);
	node->number = (uint32_t)number;
	if (pdn_xml_flag(game, start, PDN_XML_ELLIPSIS))
		node->flags |= PDN_ELLIPSIS;
	if (!pdn_xml_has(start, PDN_XML_SIDE))
		return;
	if (pdn_text_is(start->value[PDN_XML_SIDE], "white"))
		node->flags |= PDN_SAYS_WHITE;
	else if (pdn_text_is(start->value[PDN_XML_SIDE], "black"))
		node->flags |= PDN_SAYS_BLACK;
	else
		pdn_xml_refuse(game, start, PDN_XML_SIDE);
}

static void add_mark(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	const struct pdn_text mark = pdn_xml_value(game, start, PDN_XML_MARK);
	const char *const padded = pad(game, mark);

	if (padded == NULL || (pdn_mark_length(padded) != mark.length && !pdn_text_is(mark, "*")))
		pdn_xml_refuse(game, start, PDN_XML_MARK);
	pdn_build_node(game->builder, PDN_NODE_MARK, mark, start->place);
}

static struct pdn_node *add_node(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	if (pdn_xml_has(start, PDN_XML_WRITTEN))
		return add_written(game, start);
	if (pdn_xml_has(start, PDN_XML_PASS) && pdn_xml_flag(game, start, PDN_XML_PASS))
		return add_pass(game, start);
	return add_spelled(game, start);
}

void pdn_xml_add_move(struct pdn_xml_game *game, const struct pdn_xml_start *start)
{
	struct pdn_node *const node = add_node(game, start);

	if (node == NULL)
		return;
	game->size += node->length - 1;
	game->builder->game.has_positions |= pdn_xml_has(start, PDN_XML_FEN);
	read_turn(game, start, node);
	if (pdn_xml_has(start, PDN_XML_TAKES))
		pdn_build_node(game->builder, PDN_NODE_TAKES,
			       pdn_text_clip(pdn_xml_value(game, start, PDN_XML_TAKES), TAKES_MAX),
			       start->place);
	if (pdn_xml_has(start, PDN_XML_MARK))
		add_mark(game, start);
}
