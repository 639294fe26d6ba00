/* pdn-moves: what can be played here? */
#include "cli/position.h"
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
	struct cli_position given;
	struct pdn_moves moves;
};

static uint64_t count(struct listing *listing, const struct pdn_position *position, unsigned depth)
{
	struct pdn_error error = {0};
	uint64_t sequences;

	if (!pdn_perft(listing->given.variant, position, depth, &sequences, &error))
		cli_fatal(&listing->tool, "%s", error.message);
	return sequences;
}

/* With a depth, each move is followed by the number of sequences that start with it. */
static void put_moves(struct pdn_buffer *out, struct listing *listing, unsigned depth)
{
	const enum pdn_notation notation = cli_notation(&listing->given, listing->given.variant);
	struct pdn_error error = {0};

	pdn_legal_moves(listing->given.variant, &listing->given.position, &listing->moves);
	if (listing->moves.overflow) {
		pdn_fail_overflow(&listing->moves, &error);
		cli_fatal(&listing->tool, "%s", error.message);
	}

	struct pdn_listed_move *const lines =
		pdn_order_moves(listing->given.variant, notation, &listing->given.position,
				&listing->moves, listing->given.captures.index);

	cli_demand_memory(&listing->tool, lines != NULL);
	for (size_t i = 0; i < listing->moves.count; i++) {
		struct pdn_position after = listing->given.position;

		pdn_put_path(out, listing->given.variant, notation, &lines[i].path);
		pdn_play(listing->given.variant, &after, &lines[i].move);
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
	const char *perft = NULL;
	bool divide = false;
	const struct cli_option options[] = {
		CLI_POSITION_OPTIONS(&listing.given),
		{0, "perft", "N", "count the sequences of N plies", .value = &perft},
		{0, "divide", NULL, "split that count by first move", .flag = &divide},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	if (tool->operand_count > 0)
		cli_fatal(tool, "unexpected '%s'; give the position with --fen",
			  tool->input.files[0]);
	if (divide && perft == NULL)
		cli_fatal(tool, "--divide needs --perft");
	cli_read_position(tool, &listing.given);

	const unsigned depth = perft != NULL ? (unsigned)cli_number(tool, "--perft", perft, divide,
								    PDN_PERFT_DEPTH_MAX)
					     : 0;

	if (perft != NULL && !divide)
		pdn_putf(&out, "%" PRIu64 "\n", count(&listing, &listing.given.position, depth));
	else
		put_moves(&out, &listing, depth);
	cli_open(tool);
	cli_drain(tool, &out);
	pdn_buffer_free(&out);
	return cli_finish(tool);
}
