/* pdn-moves: what can be played here? */
#include "rules/fen.h"
#include "rules/perft.h"
#include "tools/loop.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct pdn_command command = {
	"pdn-moves", "", "Lists the legal moves of a position, or counts sequences of them.",
	"pdn-moves --variant russian --fen W:WKa1:Bc3,f4", false};

struct listing {
	struct pdn_tool tool;
	const struct pdn_variant *variant;
	enum pdn_notation notation;
	bool full;
	struct pdn_position position;
	struct pdn_moves moves;
};

struct line {
	struct pdn_move move;
	struct pdn_path path;
	uint8_t squares[PDN_PATH_MAX];
};

static void choose_position(struct listing *listing, const char *text, const char *arrangement)
{
	const struct pdn_variant *const variant = listing->variant;
	struct pdn_fault fault = {0};
	struct pdn_fault doubt = {0};
	struct pdn_buffer names = {0};
	struct pdn_fen fen;

	if (text != NULL && arrangement != NULL)
		pdn_tool_refuse(&listing->tool, "give --fen or --arrangement, not both");
	if (text != NULL) {
		if (!pdn_fen_read(variant, pdn_text_of(text), &fen, &fault, &doubt))
			pdn_tool_refuse_at(&listing->tool, "--fen", text, fault.where,
					   fault.message);
		if (pdn_failed(&doubt))
			pdn_tool_say(&listing->tool, "warning: %s", doubt.message);
		listing->position = fen.position;
		return;
	}

	const struct pdn_start *const start =
		arrangement != NULL ? pdn_variant_start(variant, pdn_text_of(arrangement))
				    : variant->start;

	if (start == NULL) {
		pdn_put_start_names(&names, variant);
		pdn_tool_refuse(&listing->tool, "%s has no arrangement '%s'%s%s", variant->name,
				arrangement, names.length > 0 ? ", only " : "",
				pdn_buffer_string(&names));
	}
	listing->position = start->position;
}

static uint64_t count(struct listing *listing, const struct pdn_position *position, unsigned depth)
{
	struct pdn_fault fault = {0};
	uint64_t sequences;

	if (!pdn_perft(listing->variant, position, depth, &sequences, &fault))
		pdn_tool_refuse(&listing->tool, "%s", fault.message);
	return sequences;
}

static int compare_lines(const void *a, const void *b)
{
	return memcmp(((const struct line *)a)->squares, ((const struct line *)b)->squares,
		      PDN_PATH_MAX);
}

/* The moves in the order of their squares. The caller frees them. */
static struct line *list(struct listing *listing)
{
	const struct pdn_variant *const variant = listing->variant;
	struct pdn_moves *const moves = &listing->moves;

	variant->family->moves(variant, &listing->position, moves);

	struct line *const lines = calloc(moves->count + 1, sizeof *lines);

	if (moves->overflow)
		pdn_tool_refuse(&listing->tool, "the position has more moves than the limit of %d",
				PDN_MOVES_MAX);
	if (lines == NULL)
		pdn_tool_refuse(&listing->tool, "out of memory");
	for (size_t i = 0; i < moves->count; i++) {
		struct line *const line = &lines[i];

		line->move = moves->move[i];
		if (listing->full)
			pdn_path_full(variant, &listing->position, &line->move, &line->path);
		else
			pdn_path_standard(variant, &listing->position, &line->move, moves,
					  &line->path);
		for (size_t j = 0; j < line->path.count; j++)
			line->squares[j] =
				variant->board.square[listing->notation][line->path.point[j]];
	}
	qsort(lines, moves->count, sizeof *lines, compare_lines);
	return lines;
}

/* With a depth, each move is followed by the number of sequences that start with it. */
static void put_moves(struct pdn_buffer *out, struct listing *listing, unsigned depth)
{
	struct line *const lines = list(listing);

	for (size_t i = 0; i < listing->moves.count; i++) {
		struct pdn_position after = listing->position;

		pdn_put_path(out, listing->variant, listing->notation, &lines[i].path);
		listing->variant->family->play(listing->variant, &after, &lines[i].move);
		if (depth > 0)
			pdn_putf(out, "\t%" PRIu64, count(listing, &after, depth - 1));
		pdn_put_char(out, '\n');
	}
	free(lines);
}

int main(int argc, char **argv)
{
	static struct listing listing;
	struct pdn_tool *const tool = &listing.tool;
	struct pdn_buffer out = {0};
	const char *fen = NULL;
	const char *arrangement = NULL;
	const char *perft = NULL;
	const char *notation = NULL;
	const char *captures = NULL;
	bool divide = false;
	const struct pdn_option options[] = {
		{0, "fen", "FEN", "the position (default: the start)", .value = &fen},
		{0, "arrangement", "NAME", "one of the variant's starts", .value = &arrangement},
		{0, "perft", "N", "count the sequences of N plies", .value = &perft},
		{0, "divide", NULL, "split that count by first move", .flag = &divide},
		{0, "notation", "KIND", "numeric or algebraic (default: the variant's)",
		 .value = &notation},
		{0, "captures", "KIND", "short, or full with every landing square",
		 .value = &captures},
		{0},
	};

	pdn_tool_start(tool, &command, options, argc, argv);
	if (tool->operand_count > 0)
		pdn_tool_refuse(tool, "unexpected '%s'; give the position with --fen",
				tool->files[0]);
	if (tool->variant == NULL)
		pdn_tool_refuse(tool, "give --variant or --rules; pdn-rules lists the variants");
	if (divide && perft == NULL)
		pdn_tool_refuse(tool, "--divide needs --perft");
	listing.variant = tool->variant;
	listing.notation = notation != NULL ? pdn_tool_choice(tool, "--notation", notation,
							      "numeric|algebraic")
					    : tool->variant->notation;
	listing.full = pdn_tool_choice(tool, "--captures", captures, "short|full");
	choose_position(&listing, fen, arrangement);

	const unsigned depth = perft != NULL
				       ? (unsigned)pdn_tool_number(tool, "--perft", perft, divide,
								   PDN_PERFT_DEPTH_MAX)
				       : 0;

	if (perft != NULL && !divide)
		pdn_putf(&out, "%" PRIu64 "\n", count(&listing, &listing.position, depth));
	else
		put_moves(&out, &listing, depth);
	pdn_tool_open(tool);
	pdn_tool_drain(tool, &out);
	pdn_buffer_free(&out);
	return pdn_tool_finish(tool);
}
