/* pdn-moves: what can be played here? */
#include "cli/loop.h"
#include "replay/identify.h"
#include "rules/fen.h"
#include "rules/play.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct cli_command command = {
	.name = "pdn-moves",
	.operands = "",
	.purpose = "Lists the legal moves of a position, or counts sequences of them.",
	.example = "pdn-moves --variant russian --fen W:WKa1:Bc3,f4",
};

struct listing {
	struct cli_tool tool;
	const struct pdn_variant *variant;
	struct pdn_variant form; /* where the variant is not laid out as usual */
	enum pdn_notation notation;
	bool full;
	struct pdn_position position;
	struct pdn_moves moves;
};

/* Returns what follows the number in the GameType, which may be null. */
static struct pdn_text choose_variant(struct listing *listing, const char *game_type)
{
	const struct cli_tool *const tool = &listing->tool;
	struct pdn_text tail = {"", 0};

	listing->variant = tool->input.variant;
	if (game_type != NULL) {
		const struct pdn_variant *const typed =
			pdn_variant_of_type(tool->catalogue, pdn_text_of(game_type), &tail);

		if (typed == NULL)
			cli_fatal(tool, "GameType %s is no game that pdnkit knows", game_type);
		if (listing->variant == NULL)
			listing->variant = typed;
		else if (!pdn_variant_agrees(listing->variant, typed))
			cli_fatal(tool, "GameType %s is not %s", game_type, listing->variant->name);
	}
	if (listing->variant == NULL)
		cli_fatal(tool, "give --variant or --rules; pdn-rules lists the variants");
	return tail;
}

/* Lays the board out as for a game with that GameType and moves in that notation. */
static void choose_form(struct listing *listing, struct pdn_text tail, struct cli_choice notation,
			bool from_start)
{
	const struct pdn_variant *const variant = listing->variant;
	const bool in_letters = notation.index == PDN_ALGEBRAIC;
	const struct pdn_form_clues clues = {.tail = tail,
					     .first_square = in_letters ? PDN_SQUARE_A1 : 0,
					     .from_start = from_start};
	struct pdn_error warning = {0};

	if (pdn_lay_out_form(variant, &clues, &listing->form, &warning))
		listing->variant = &listing->form;
	if (pdn_failed(&warning))
		cli_warn(&listing->tool, "warning: %s", warning.message);
	listing->notation = in_letters ? PDN_ALGEBRAIC : PDN_NUMERIC;
	if (!notation.given)
		listing->notation = listing->variant->notation;
}

static void choose_position(struct listing *listing, const char *text, const char *arrangement)
{
	const struct pdn_variant *const variant = listing->variant;
	struct pdn_error error = {0};
	struct pdn_error warning = {0};
	struct pdn_buffer names = {0};
	struct pdn_fen fen;

	if (text != NULL && arrangement != NULL)
		cli_fatal(&listing->tool, "give --fen or --arrangement, not both");
	if (text != NULL) {
		if (!pdn_fen_read(variant, pdn_text_of(text), &fen, &error, &warning))
			cli_refuse(&listing->tool, "--fen", text, &error);
		if (pdn_failed(&warning))
			cli_warn(&listing->tool, "warning: %s", warning.message);
		listing->position = fen.position;
		return;
	}

	const struct pdn_start *const start =
		arrangement != NULL ? pdn_variant_start(variant, pdn_text_of(arrangement))
				    : variant->start;

	if (start == NULL) {
		pdn_put_start_names(&names, variant);
		cli_fatal(&listing->tool, "%s has no arrangement '%s'%s%s", variant->name,
			  arrangement, names.length > 0 ? ", only " : "",
			  pdn_buffer_string(&names));
	}
	listing->position = start->position;
}

static uint64_t count(struct listing *listing, const struct pdn_position *position, unsigned depth)
{
	struct pdn_error error = {0};
	uint64_t sequences;

	if (!pdn_perft(listing->variant, position, depth, &sequences, &error))
		cli_fatal(&listing->tool, "%s", error.message);
	return sequences;
}

/* With a depth, each move is followed by the number of sequences that start with it. */
static void put_moves(struct pdn_buffer *out, struct listing *listing, unsigned depth)
{
	struct pdn_error error = {0};

	pdn_legal_moves(listing->variant, &listing->position, &listing->moves);
	if (listing->moves.overflow) {
		pdn_fail_overflow(&listing->moves, &error);
		cli_fatal(&listing->tool, "%s", error.message);
	}

	struct pdn_listed_move *const lines =
		pdn_order_moves(listing->variant, listing->notation, &listing->position,
				&listing->moves, listing->full);

	cli_demand_memory(&listing->tool, lines != NULL);
	for (size_t i = 0; i < listing->moves.count; i++) {
		struct pdn_position after = listing->position;

		pdn_put_path(out, listing->variant, listing->notation, &lines[i].path);
		pdn_play(listing->variant, &after, &lines[i].move);
		if (depth > 0)
			pdn_putf(out, "\t%" PRIu64, count(listing, &after, depth - 1));
		pdn_put_char(out, '\n');
	}
	free(lines);
}

int main(int argc, char **argv)
{
	static struct listing listing;
	struct cli_tool *const tool = &listing.tool;
	struct pdn_buffer out = {0};
	const char *fen = NULL;
	const char *arrangement = NULL;
	const char *game_type = NULL;
	const char *perft = NULL;
	struct cli_choice notation = {0};
	struct cli_choice captures = {0};
	bool divide = false;
	const struct cli_option options[] = {
		{0, "fen", "FEN", "the position (default: the start)", .value = &fen},
		{0, "arrangement", "NAME", "one of the variant's starts", .value = &arrangement},
		{0, "game-type", "TYPE", "the board, as a GameType tag gives it",
		 .value = &game_type},
		{0, "perft", "N", "count the sequences of N plies", .value = &perft},
		{0, "divide", NULL, "split that count by first move", .flag = &divide},
		{0, "notation", "numeric|algebraic", "of the squares (default: the variant's)",
		 .choice = &notation},
		{0, "captures", "short|full", "full gives every landing square",
		 .choice = &captures},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (tool->operand_count > 0)
		cli_fatal(tool, "unexpected '%s'; give the position with --fen",
			  tool->input.files[0]);
	if (divide && perft == NULL)
		cli_fatal(tool, "--divide needs --perft");
	choose_form(&listing, choose_variant(&listing, game_type), notation, fen == NULL);
	listing.full = captures.index;
	choose_position(&listing, fen, arrangement);

	const unsigned depth = perft != NULL ? (unsigned)cli_number(tool, "--perft", perft, divide,
								    PDN_PERFT_DEPTH_MAX)
					     : 0;

	if (perft != NULL && !divide)
		pdn_putf(&out, "%" PRIu64 "\n", count(&listing, &listing.position, depth));
	else
		put_moves(&out, &listing, depth);
	cli_open(tool);
	cli_drain(tool, &out);
	pdn_buffer_free(&out);
	return cli_finish(tool);
}
