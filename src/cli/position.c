/* Finds the variant, the layout of its board and the position that the options name. */
#include "cli/position.h"

#include "replay/identify.h"
#include "rules/fen.h"
#include "rules/play.h"

/* Returns what follows the number in the GameType, which may be null. */
static struct pdn_text choose_variant(const struct cli_tool *tool, struct cli_position *given)
{
	const char *const game_type = given->game_type;
	struct pdn_text tail = {"", 0};

	given->variant = tool->input.variant;
	if (game_type != NULL) {
		const struct pdn_variant *const typed =
			pdn_variant_of_type(tool->catalogue, pdn_text_of(game_type), &tail);

		if (typed == NULL)
			cli_fatal(tool, "GameType %s is no game that pdnkit knows", game_type);
		if (given->variant == NULL)
			given->variant = typed;
		else if (!pdn_variant_agrees(given->variant, typed))
			cli_fatal(tool, "GameType %s is not %s", game_type, given->variant->name);
	}
	if (given->variant == NULL)
		cli_fatal(tool, "give --variant or --rules; pdn-rules lists the variants");
	return tail;
}

/* Lays the board out as for a game with that GameType and moves in that notation. */
static void choose_form(const struct cli_tool *tool, struct cli_position *given,
			struct pdn_text tail)
{
	const struct pdn_variant *const variant = given->variant;
	const bool in_letters = given->notation.index == PDN_ALGEBRAIC;
	const struct pdn_form_clues clues = {.tail = tail,
					     .first_square = in_letters ? PDN_SQUARE_A1 : 0,
					     .from_start = given->fen == NULL};
	struct pdn_error warning = {0};

	if (pdn_lay_out_form(variant, &clues, &given->form, &warning))
		given->variant = &given->form;
	if (pdn_failed(&warning))
		cli_warn(tool, "warning: %s", warning.message);
}

static void choose_position(const struct cli_tool *tool, struct cli_position *given)
{
	const char *const text = given->fen;
	const char *const arrangement = given->arrangement;
	const struct pdn_variant *const variant = given->variant;
	struct pdn_error error = {0};
	struct pdn_error warning = {0};
	struct pdn_buffer names = {0};
	struct pdn_fen fen;

	if (text != NULL && arrangement != NULL)
		cli_fatal(tool, "give --fen or --arrangement, not both");
	if (text != NULL) {
		if (!pdn_fen_read(variant, pdn_text_of(text), &fen, &error, &warning))
			cli_refuse(tool, "--fen", text, &error);
		if (pdn_failed(&warning))
			cli_warn(tool, "warning: %s", warning.message);
		given->position = fen.position;
		return;
	}

	const struct pdn_start *const start =
		arrangement != NULL ? pdn_variant_start(variant, pdn_text_of(arrangement))
				    : variant->start;

	if (start == NULL) {
		pdn_put_start_names(&names, variant);
		cli_fatal(tool, "%s has no arrangement '%s'%s%s", variant->name, arrangement,
			  names.length > 0 ? ", only " : "", pdn_buffer_string(&names));
	}
	given->position = start->position;
}

void cli_read_position(const struct cli_tool *tool, struct cli_position *given)
{
	choose_form(tool, given, choose_variant(tool, given));
	choose_position(tool, given);
}
