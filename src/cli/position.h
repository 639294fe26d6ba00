/* The options by which a command is given one position, in place of games. */
#ifndef PDN_CLI_POSITION_H
#define PDN_CLI_POSITION_H

#include "cli/tool.h"

struct cli_position {
	/* The options as they were typed. */
	const char *fen, *arrangement, *game_type;
	struct cli_choice notation; /* an enum pdn_notation */
	struct cli_choice captures; /* short or full */

	/* Set by cli_read_position. */
	const struct pdn_variant *variant;
	struct pdn_variant form; /* where the variant is not laid out as usual */
	struct pdn_position position;
};

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_POSITION_OPTIONS(given) \
	{0, "fen", "FEN", "the position, as a FEN tag gives it", .value = &(given)->fen}, \
	{0, "arrangement", "NAME", "one of the variant's starts", .value = &(given)->arrangement}, \
	{0, "game-type", "TYPE", "the board, as a GameType tag gives it", \
	 .value = &(given)->game_type}, \
	{0, "notation", "numeric|algebraic", "of the squares (default: the variant's)", \
	 .choice = &(given)->notation}, \
	{0, "captures", "short|full", "full gives every landing square", .choice = &(given)->captures}
/* clang-format on */

/* Without --fen or --arrangement it is the variant's start. Exits after a mistake. */
void cli_read_position(const struct cli_tool *tool, struct cli_position *given);

/* The notation in which moves of a variant are to be written. */
static inline enum pdn_notation cli_notation(const struct cli_position *given,
					     const struct pdn_variant *variant)
{
	return given->notation.given ? given->notation.index : variant->notation;
}

/* Has games written as --notation and --captures say. */
static inline void cli_use_spelling(struct cli_tool *tool, const struct cli_position *given)
{
	tool->write.sets_notation = given->notation.given;
	tool->write.notation = given->notation.index;
	tool->write.full_captures = given->captures.index;
}

#endif
