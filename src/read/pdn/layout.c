/*
 * Reads the layouts of books, which --layout names. With pairs, a move is two squares with no sign,
 * "11 15" or "11.15", and is read as it comes. Two others are undone after a game has been read as
 * plain PDN, by moving its nodes. With replies, the second player's move stands in parentheses,
 * "11-15 (23-19)", and so was read as a variation. With columns, the moves run down the page: the
 * main line is cut into cells by line and column, and the cells are sorted by their move numbers or
 * else by their places. The layout lines, a game to a line, is in read.c.
 */
#include "read/pdn/read.h"

#include <stdlib.h>

unsigned pdn_layout_named(const char *names, struct pdn_error *error)
{
	unsigned layout = 0;

	for (struct pdn_text rest = pdn_text_of(names), name; pdn_text_item(&rest, &name);) {
		unsigned part = 1;

		while (part < PDN_LAYOUTS && !pdn_text_is(name, pdn_layout_name(part)))
			part *= 2;
		if (part == PDN_LAYOUTS) {
			pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
				    "unknown layout '%.*s'; there are replies, columns, pairs and "
				    "lines",
				    PDN_SHOW(name));
			return 0;
		}
		layout |= part;
		if (pdn_layout_name(layout) == NULL) {
			pdn_fail_as(error, PDN_UNSUPPORTED_INPUT,
				    "the layouts columns and lines do not go together");
			return 0;
		}
	}
	return layout;
}

const char *pdn_layout_name(unsigned layout)
{
	static const char *const names[PDN_LAYOUTS] = {
		"",
		"replies",
		"columns",
		"replies,columns",
		"pairs",
		"replies,pairs",
		"columns,pairs",
		"replies,columns,pairs",
		"lines",
		"replies,lines",
		NULL,
		NULL,
		"pairs,lines",
		"replies,pairs,lines",
	};

	return names[layout];
}

/* Adds a square to the move, and returns its end; or null if there is none. */
static const char *add_square(const char *at, const char *end, struct pdn_written *move)
{
	uint8_t *const square = &move->square[move->count];
	const size_t length = pdn_scan_square(pdn_text_span(at, end), square);

	if (length == 0 || *square == PDN_SQUARE_UNHEARD_OF)
		return NULL;
	move->count++;
	return at + length;
}

/* A dot or a sign behind a number makes it the start of something else. */
static bool ends_pair(const char *at, const char *end)
{
	const char *const next = pdn_skip_blanks(at);

	if (!pdn_ends_word(at, end))
		return false;
	return !pdn_is_among(*next, "-x:") || !pdn_is_digit(*pdn_skip_blanks(next + 1));
}

/* The end of the pair that starts here, or null. Dots may join the squares of a longer route. */
static const char *pair_end(const char *at, const char *end, bool may_wrap,
			    struct pdn_written *move)
{
	move->count = 0;
	if ((at = add_square(at, end, move)) == NULL)
		return NULL;
	if (*at == '.') {
		while (at != NULL && *at == '.' && move->count < PDN_PATH_MAX)
			at = add_square(at + 1, end, move);
	} else {
		uint32_t breaks;
		const char *const next = pdn_skip_space(at, &breaks);

		at = next > at && next < end && breaks <= (may_wrap ? 1 : 0)
			     ? add_square(next, end, move)
			     : NULL;
	}
	return at != NULL && ends_pair(at, end) ? at : NULL;
}

/* The node's text has a sign, so that a move which is never replayed is still written as PDN. */
static void respell(struct pdn_node *node, const struct pdn_written *move, struct pdn_arena *arena)
{
	char spelled[4 * PDN_PATH_MAX];
	char *end = pdn_spell_square(spelled, move->square[0]);

	for (unsigned i = 1; i < move->count; i++) {
		*end++ = move->count > 2 ? 'x' : '-';
		end = pdn_spell_square(end, move->square[i]);
	}

	const struct pdn_text text = pdn_padded_copy(arena, pdn_text_span(spelled, end));

	if (text.length == 0)
		return;
	node->at = text.at;
	node->length = (uint32_t)text.length;
	pdn_node_scan(node);
	if (move->count == 2)
		node->flags |= PDN_NO_SIGN;
}

bool pdn_scan_pair(struct pdn_scanner *scanner)
{
	struct pdn_written move;
	const char *const end =
		pair_end(scanner->at, scanner->end, !(scanner->layout & PDN_LAYOUT_COLUMNS), &move);

	if (end == NULL)
		return false;
	if (!scanner->has_tags && !scanner->has_play && !scanner->numbered)
		scanner->builder->game.place = pdn_scan_place(scanner);
	pdn_scan_forbid(scanner, pdn_scan_place(scanner), "this spelling of a move");
	respell(pdn_scan_node(scanner, PDN_NODE_MOVE, (size_t)(end - scanner->at)), &move,
		scanner->builder->arena);

	const size_t mark = pdn_mark_length(end);

	if (mark > 0)
		pdn_scan_node(scanner, PDN_NODE_MARK, mark);
	pdn_scan_to(scanner, end + mark + pdn_is_among(end[mark], ",;"));
	return true;
}

static bool holds_pair(struct pdn_text text)
{
	struct pdn_written move;

	for (const char *at = text.at; at < pdn_text_end(text); at++)
		if ((at == text.at || pdn_is_among(at[-1], " \t(")) &&
		    pair_end(at, pdn_text_end(text), false, &move) != NULL)
			return true;
	return false;
}

void pdn_report_stray_pairs(struct pdn_builder *builder, size_t first)
{
	const struct pdn_node *const nodes = builder->nodes.at;

	for (size_t i = first; i < builder->nodes.count; i++)
		if (nodes[i].kind == PDN_NODE_COMMENT && (nodes[i].flags & PDN_STRAY) &&
		    holds_pair(pdn_node_text(&nodes[i])))
			pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, nodes[i].place,
					 "this text may hold moves; put braces round what is none");
}

/* Where each column has two moves, columns are this much further apart than those two moves. */
enum { GUTTER_MIN = 3 };

/* Nodes that stay together: one row of one column, or what stands between two blocks of rows. */
struct cell {
	uint32_t start;
	uint32_t end;
	uint32_t block; /* a run of lines with moves, which any other line ends */
	uint32_t column;
	uint32_t number; /* of its first move, or zero */
	bool has_plies;
};

/* The cutting of a main line into cells. */
struct page {
	struct cell *cells;
	uint32_t count;
	uint32_t line;	/* of the latest ply */
	uint32_t room;	/* plies that the latest cell can still take */
	uint32_t width; /* of a column without numbers, in plies */
};

/* Empties the builder of nodes, and returns them. There are none without memory. */
static struct pdn_game take_nodes(struct pdn_builder *builder)
{
	const size_t size = builder->nodes.count * sizeof *builder->nodes.at;
	struct pdn_game old = {.nodes = pdn_arena_alloc(builder->arena, size)};

	if (old.nodes != NULL) {
		memcpy(old.nodes, builder->nodes.at, size);
		old.node_count = (uint32_t)builder->nodes.count;
	}
	builder->nodes.count = 0;
	return old;
}

static void put_back(struct pdn_builder *builder, const struct pdn_node *node)
{
	*pdn_build_node(builder, node->kind, pdn_node_text(node), node->place) = *node;
}

/* Whether the parentheses that open at index hold one move, which may be the second player's. */
static bool holds_reply(const struct pdn_game *game, uint32_t index)
{
	const uint32_t first = pdn_next_play(game, index + 1);
	const struct pdn_node *const node = &game->nodes[first];

	return pdn_kind_is_ply(node->kind) && (node->number == 0 || (node->flags & PDN_ELLIPSIS)) &&
	       pdn_next_play(game, first + 1) == game->nodes[index].number;
}

static void unwrap_replies(struct pdn_builder *builder)
{
	const struct pdn_game old = take_nodes(builder);
	struct level {
		bool is_reply;
		bool numbered; /* the latest ply has the first player's number */
		bool answered; /* it is the second player's */
	} levels[PDN_DEPTH_MAX + 1] = {0}, *level = levels;

	for (uint32_t i = 0; i < old.node_count; i++) {
		const struct pdn_node *const node = &old.nodes[i];
		bool dropped = false;

		if (node->kind == PDN_NODE_BEGIN) {
			dropped = !level->answered && !level->is_reply && holds_reply(&old, i);
			level->answered |= dropped;
			level->numbered &= !dropped;
			*++level = (struct level){.is_reply = dropped};
		} else if (node->kind == PDN_NODE_END) {
			dropped = level->is_reply;
			level--;
		} else if (pdn_kind_is_ply(node->kind)) {
			level->answered = node->number != 0 ? (node->flags & PDN_ELLIPSIS) != 0
							    : level->numbered;
			level->numbered = node->number != 0 && !level->answered;
		}
		if (!dropped)
			put_back(builder, node);
	}
}

/* Without numbers, only the spacing of a block's first row shows columns of two moves. */
static uint32_t column_width(const struct pdn_game *game, uint32_t index)
{
	const uint32_t line = game->nodes[index].place.line;
	int64_t gaps[3] = {0};

	for (size_t i = 0; i < PDN_COUNT(gaps); i++) {
		const struct pdn_node *const node = &game->nodes[index];

		index = pdn_next_play(game, index + 1);
		if (index == game->node_count || game->nodes[index].place.line != line)
			break;
		if (game->nodes[index - 1].kind == PDN_NODE_COMMENT)
			return 1;
		gaps[i] = (int64_t)game->nodes[index].place.column - node->place.column;
	}
	return gaps[1] >= gaps[0] + GUTTER_MIN && gaps[1] >= gaps[2] + GUTTER_MIN ? 2 : 1;
}

/* Adds the ply to the latest cell if that has room, or else starts a cell with it. */
static void add_ply(struct page *page, const struct pdn_game *game, uint32_t index)
{
	const struct pdn_node *const node = &game->nodes[index];
	const struct cell *const last = &page->cells[page->count - 1];
	const bool same_block = last->has_plies && node->place.line <= page->line + 1;
	const bool same_row = same_block && node->place.line == page->line;

	page->line = node->place.line;
	if (same_row && page->room > 0 && node->number == 0) {
		page->room--;
		return;
	}
	if (!same_block)
		page->width = column_width(game, index);
	page->room = node->number != 0 ? !(node->flags & PDN_ELLIPSIS) : page->width - 1;
	page->cells[page->count++] = (struct cell){.start = index,
						   .block = last->block + !same_block,
						   .column = same_row ? last->column + 1 : 0,
						   .number = node->number,
						   .has_plies = true};
}

/* The first cell holds what comes before any move, and may be empty. */
static void cut_page(struct page *page, const struct pdn_game *game)
{
	page->cells[page->count++] = (struct cell){0};
	for (uint32_t i = 0; i < game->node_count; i = pdn_node_after(game, i)) {
		const struct pdn_node *const node = &game->nodes[i];
		const struct cell *const last = &page->cells[page->count - 1];

		if (pdn_kind_is_ply(node->kind))
			add_ply(page, game, i);
		else if (last->has_plies &&
			 (node->kind == PDN_NODE_SETUP ||
			  (node->place.line > page->line && !pdn_kind_is_move_part(node->kind))))
			page->cells[page->count++] =
				(struct cell){.start = i, .block = last->block + 1};
		page->cells[page->count - 1].end = pdn_node_after(game, i);
	}
}

static int compare(uint32_t a, uint32_t b)
{
	return (a > b) - (a < b);
}

static int by_place(const void *first, const void *second)
{
	const struct cell *const a = first;
	const struct cell *const b = second;

	if (a->block != b->block)
		return compare(a->block, b->block);
	return a->column != b->column ? compare(a->column, b->column) : compare(a->start, b->start);
}

static int by_number(const void *first, const void *second)
{
	const struct cell *const a = first;
	const struct cell *const b = second;

	return a->number != b->number ? compare(a->number, b->number) : by_place(a, b);
}

/* Sorts the cells by their numbers, and returns whether those run on with none missing. */
static bool follow_numbers(struct page *page)
{
	struct cell *const cells = page->cells;

	for (uint32_t i = 1; i < page->count; i++) {
		if (!cells[i].has_plies)
			cells[i].number = cells[i - 1].number;
		else if (cells[i].number == 0)
			return false;
	}
	qsort(cells, page->count, sizeof *cells, by_number);
	for (uint32_t i = 2; i < page->count; i++)
		if (cells[i].has_plies && cells[i].number != cells[i - 1].number + 1)
			return false;
	return true;
}

static void read_downwards(struct pdn_builder *builder)
{
	const struct pdn_game old = take_nodes(builder);
	struct page page = {.cells = pdn_arena_alloc(builder->arena,
						     (old.node_count + 1) * sizeof *page.cells)};

	if (page.cells == NULL)
		return;
	cut_page(&page, &old);
	qsort(page.cells, page.count, sizeof *page.cells, by_place);
	if (!follow_numbers(&page))
		qsort(page.cells, page.count, sizeof *page.cells, by_place);
	for (const struct cell *cell = page.cells; cell < page.cells + page.count; cell++)
		for (uint32_t i = cell->start; i < cell->end; i++)
			put_back(builder, &old.nodes[i]);
}

/* A game whose numbers run on is left alone: ordinary games may stand among those of a book. */
static bool is_in_order(const struct pdn_builder *builder)
{
	return pdn_is_plainly_numbered(&(struct pdn_game){
		.nodes = builder->nodes.at, .node_count = (uint32_t)builder->nodes.count});
}

void pdn_order_nodes(struct pdn_builder *builder, unsigned layout)
{
	/* A game with a variation left open has its error already. */
	if (builder->depth > 0 || builder->game.partial || builder->nodes.failed ||
	    builder->nodes.count == 0)
		return;
	if ((layout & PDN_LAYOUT_REPLIES) && !is_in_order(builder))
		unwrap_replies(builder);
	if ((layout & PDN_LAYOUT_COLUMNS) && !builder->arena->failed && !is_in_order(builder))
		read_downwards(builder);
}
