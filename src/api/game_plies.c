/* The main line of a game as text. All of it is spelled when any of it is first asked for. */
#include "api/game.h"
#include "replay/plies.h"
#include "rules/fen.h"

enum part { MOVE, FEN, COMMENT, PARTS };

static void put_fen(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_variant *const form = plies->replay->form;
	const struct pdn_position *const position = pdn_ply_position(plies);
	const size_t start = out->length;

	if (position == NULL || pdn_ply_in_doubt(plies))
		return;
	pdn_put_fen(out, form, form->notation, position);
	if (pdn_ply_turn_unknown(plies) && !out->failed)
		out->data[start] = '?';
}

static void add_ply(struct pdn_api_strings *strings, const struct pdn_plies *plies,
		    struct pdn_buffer *comment)
{
	pdn_put_ply_move(&strings->text, plies);
	pdn_api_strings_end(strings);
	put_fen(&strings->text, plies);
	pdn_api_strings_end(strings);
	comment->length = 0;
	pdn_put_ply_comment(comment, plies);
	pdn_api_put_text(&strings->text, pdn_buffer_text(comment));
	pdn_api_strings_end(strings);
}

static bool add_plies(pdnkit_game *game, struct pdn_api_scratch *scratch)
{
	struct pdn_moves *const moves = pdn_referee_moves(scratch->referee);
	struct pdn_plies *const plies = pdn_arena_alloc(&scratch->arena, sizeof *plies);
	struct pdn_buffer comment = {0};

	if (plies == NULL)
		return false;
	pdn_plies_start(plies, &game->replay, PDN_EVERY_PLY, false, moves);
	do
		add_ply(&game->plies, plies, &comment);
	while (pdn_plies_next(plies));

	const bool failed = comment.failed || pdn_api_strings_failed(&game->plies);

	pdn_buffer_free(&comment);
	return !failed;
}

/* False without memory, and the game is then as it was. */
static bool spell_plies(pdnkit_game *game)
{
	struct pdn_api_scratch *const scratch = pdn_api_scratch_take(game->context);

	if (scratch == NULL)
		return false;

	const bool spelled = add_plies(game, scratch);

	pdn_api_scratch_give_back(game->context, scratch);
	if (!spelled)
		pdn_api_strings_free(&game->plies);
	return spelled;
}

static const char *part_of_ply(pdnkit_game *game, int ply, enum part part)
{
	if ((size_t)ply > game->replay.plies)
		return NULL;
	if (game->plies.ends.length == 0 && !spell_plies(game))
		return NULL;
	return pdn_api_string(&game->plies, (size_t)ply * PARTS + part);
}

const char *pdnkit_game_move(pdnkit_game *game, int ply)
{
	return part_of_ply(game, ply, MOVE);
}

const char *pdnkit_game_fen(pdnkit_game *game, int ply)
{
	return part_of_ply(game, ply, FEN);
}

const char *pdnkit_game_comment(pdnkit_game *game, int ply)
{
	return part_of_ply(game, ply, COMMENT);
}
