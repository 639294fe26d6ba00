#include "read/pdn/layout_pairs.h"

#include "read/pdn/layout.h"
#include "read/pdn/words.h"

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
static void add_pair(struct pdn_scanner *scanner, struct pdn_written *move)
{
	char spelled[4 * PDN_PATH_MAX + PDN_READ_PADDING] = {0};
	char *end = pdn_spell_square(spelled, move->square[0]);

	for (unsigned i = 1; i < move->count; i++) {
		*end++ = move->count > 2 ? 'x' : '-';
		end = pdn_spell_square(end, move->square[i]);
	}

	struct pdn_text text = pdn_arena_copy(scanner->builder->arena,
					      pdn_text_span(spelled, end + PDN_READ_PADDING));

	if (text.length == 0)
		return;
	text.length -= PDN_READ_PADDING;

	struct pdn_node *const node =
		pdn_build_node(scanner->builder, PDN_NODE_MOVE, text, pdn_scan_place(scanner));

	pdn_node_scan(node);
	if (move->count == 2)
		node->flags |= PDN_NO_SIGN;
	if (scanner->numbered && scanner->number != 0) {
		node->number = scanner->number;
		node->flags |= scanner->ellipsis ? PDN_ELLIPSIS : 0;
	}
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
	add_pair(scanner, &move);
	scanner->numbered = false;
	scanner->has_play = true;
	pdn_scan_to(scanner, end);

	const size_t mark = pdn_mark_length(end);

	if (mark > 0)
		pdn_build_node(scanner->builder, PDN_NODE_MARK, (struct pdn_text){end, mark},
			       pdn_scan_place(scanner));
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
	const struct pdn_node *const nodes = (const void *)builder->nodes.data;

	for (size_t i = first; i < builder->nodes.length / sizeof *nodes; i++)
		if (nodes[i].kind == PDN_NODE_COMMENT && (nodes[i].flags & PDN_STRAY) &&
		    holds_pair(pdn_node_text(&nodes[i])))
			pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, nodes[i].place,
					 "this text may hold moves; put braces round what is none");
}
