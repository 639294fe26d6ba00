/*
 * Tests whether an invalid game has no slip at all, and was only read in the wrong way. A repair
 * would spoil such a game. The moves are replayed unchanged as a page of a book may mean them,
 * under every other variant, and on the board numbered from each corner.
 */
#include "repair/repair.h"

#include "read/pdn/read.h"
#include "replay/driver.h"

#include <stdio.h>

enum {
	/* A game that fails within this many plies has not shown that it is read rightly. */
	OPENING_PLIES = 4,
	COLUMNS_MAX = 16,
	/* Two first movers, four corners, and two colours for the lower left square. */
	BOARDS = 2 * 4 * 2,
};

/* Whether the game gets past its fault, and to its end, on a board that no tag changes. */
static bool replays(const struct pdn_repair *repair, struct pdn_referee *referee,
		    const struct pdn_variant *variant)
{
	struct pdn_replay other = {.game = repair->replay->game,
				   .variant = variant,
				   .origin = PDN_NAMED,
				   .tail = {"", 0}};
	const struct pdn_attempt attempt = pdn_try(referee, &other, variant, UINT32_MAX);
	struct pdn_written_line line;

	if (attempt.failed || repair->replay->failed)
		return !attempt.failed && attempt.plies > repair->replay->plies;
	/* pdn_try leaves the variations out. */
	pdn_replay(referee, &other);
	return !pdn_referee_arena(referee)->failed &&
	       !pdn_read_written_line(&line, &other, pdn_referee_arena(referee)) &&
	       other.diagnostics.count[PDN_ERROR] < repair->replay->diagnostics.count[PDN_ERROR];
}

static bool try_variants(struct pdn_repair *repair, struct pdn_referee *referee)
{
	const struct pdn_catalogue *const catalogue = pdn_referee_catalogue(referee);

	for (size_t i = 0; i < catalogue->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(catalogue, i);

		if (variant != repair->replay->form && replays(repair, referee, variant)) {
			snprintf(repair->reading, sizeof repair->reading, "as %s", variant->name);
			return true;
		}
	}
	return false;
}

static bool try_boards(struct pdn_repair *repair, struct pdn_referee *referee)
{
	const struct pdn_variant *const variant = repair->replay->variant;
	const struct pdn_board *const board = &repair->replay->form->board;
	const uint8_t square = pdn_ply_node(repair, 0)->from;

	for (unsigned i = 0; pdn_has_forms(variant) && i < BOARDS; i++) {
		struct pdn_error warning = {0};
		struct pdn_variant form;
		char tail[sizeof form.game_type_tail];

		snprintf(tail, sizeof tail, "%c,%u,%u,%c%u,%u", "WB"[(variant->first + i / 8) % 2],
			 board -> width, board -> height, "NA"[pdn_square_notation(square)], i % 4,
			 i / 4 % 2);

		const struct pdn_form_clues clues = {.tail = pdn_text_of(tail),
						     .first_square = square};

		if (pdn_lay_out_form(variant, &clues, &form, &warning) &&
		    replays(repair, referee, &form)) {
			snprintf(repair->reading, sizeof repair->reading,
				 "with a GameType that ends in %s", tail);
			return true;
		}
	}
	return false;
}

/* Appends to bare the moves whose place on their line of text is from first to before end. */
static void add_moves(struct pdn_game *bare, const struct pdn_game *game, uint32_t first,
		      uint32_t end)
{
	uint64_t line = 0;
	uint32_t nth = 0;

	for (const struct pdn_node *node = game->nodes; node < game->nodes + game->node_count;
	     node++) {
		if (node->kind != PDN_NODE_MOVE)
			continue;
		nth = pdn_line_of(game, node->place) == line ? nth + 1 : 0;
		line = pdn_line_of(game, node->place);
		if (nth < first || nth >= end)
			continue;
		bare->nodes[bare->node_count] = *node;
		bare->nodes[bare->node_count].number = 0;
		bare->nodes[bare->node_count++].flags &= PDN_SPELLING_FLAGS;
	}
}

/* The columns are each so many plies wide. With a width of zero, the moves stay in their order. */
static bool replays_in_columns(const struct pdn_repair *repair, struct pdn_referee *referee,
			       struct pdn_game *bare, uint32_t width)
{
	const struct pdn_replay *const replay = repair->replay;
	const uint32_t end = width * COLUMNS_MAX;

	bare->node_count = 0;
	for (uint32_t first = 0; first < end; first += width)
		add_moves(bare, replay->game, first, first + width);
	add_moves(bare, replay->game, end, UINT32_MAX);

	const struct pdn_replay other = {.game = bare, .tail = replay->tail};
	const struct pdn_attempt attempt = pdn_try(referee, &other, replay->variant, UINT32_MAX);

	return !attempt.failed && attempt.plies > replay->plies;
}

static bool has_node(const struct pdn_game *game, enum pdn_node_kind kind)
{
	for (uint32_t i = 0; i < game->node_count; i++)
		if (game->nodes[i].kind == kind)
			return true;
	return false;
}

static bool try_pages(struct pdn_repair *repair, struct pdn_referee *referee)
{
	const struct pdn_game *const game = repair->replay->game;
	const bool has_parentheses = has_node(game, PDN_NODE_BEGIN);
	struct pdn_game bare = *game;
	const char *how;

	if (!repair->replay->failed || has_node(game, PDN_NODE_SETUP) ||
	    has_node(game, PDN_NODE_TAKES))
		return false;
	bare.nodes =
		pdn_arena_alloc(pdn_referee_arena(referee), game->node_count * sizeof *bare.nodes);
	if (bare.nodes == NULL)
		return false;
	if (has_parentheses && replays_in_columns(repair, referee, &bare, 0))
		how = "if the moves in parentheses are the replies";
	else if (!has_parentheses && (replays_in_columns(repair, referee, &bare, 1) ||
				      replays_in_columns(repair, referee, &bare, 2)))
		how = "if its columns are read downwards";
	else
		return false;
	snprintf(repair->reading, sizeof repair->reading, "%s", how);
	return true;
}

void pdn_try_other_readings(struct pdn_repair *repair, struct pdn_referee *referee)
{
	if (repair->replay->other_layout != 0) {
		snprintf(repair->reading, sizeof repair->reading, "with --layout %s",
			 pdn_layout_name(repair->replay->other_layout));
		repair->verdict = PDN_OTHER_READING;
		return;
	}
	if (repair->verdict == PDN_NO_ILLEGAL_MOVE || repair->verdict == PDN_CUT_SHORT)
		return;
	if (try_pages(repair, referee) || try_variants(repair, referee) ||
	    try_boards(repair, referee) ||
	    (repair->count == 0 && repair->replay->failed && repair->replay->plies < OPENING_PLIES))
		repair->verdict = PDN_OTHER_READING;
}
