/* What a game can tell without more work: its place, tags and verdict. */
#include "api/game.h"
#include "replay/players.h"

const char *pdnkit_game_file(const pdnkit_game *game)
{
	return game->file;
}

int64_t pdnkit_game_number(const pdnkit_game *game)
{
	return (int64_t)game->replay.number;
}

int64_t pdnkit_game_line(const pdnkit_game *game)
{
	return (int64_t)pdn_line_of(&game->record, game->record.place);
}

const char *pdnkit_game_variant(const pdnkit_game *game)
{
	return game->replay.variant != NULL ? game->replay.variant->name : "";
}

const char *pdnkit_game_tag(const pdnkit_game *game, const char *name)
{
	const struct pdn_tag_query query = pdn_query_of(pdn_text_of(name));
	struct pdn_game record = game->record;
	struct pdn_replay replay = game->replay;
	struct pdn_text value;

	/* Among the plain tags, whatever is found has a NUL behind it. */
	record.tags = game->plain_tags;
	replay.game = &record;
	return pdn_look_up(&replay, &query, &value) && value.length > 0 ? value.at : "";
}

const char *pdnkit_game_tag_name(const pdnkit_game *game, int index)
{
	return (size_t)index < game->record.tag_count ? game->plain_tags[index].name.at : NULL;
}

const char *pdnkit_game_tag_value(const pdnkit_game *game, int index)
{
	return (size_t)index < game->record.tag_count ? game->plain_tags[index].value.at : NULL;
}

const char *pdnkit_game_status(const pdnkit_game *game)
{
	return pdn_status_name(pdn_status_of(&game->replay));
}

int pdnkit_game_valid(const pdnkit_game *game)
{
	return pdn_status_of(&game->replay) == PDN_VALID;
}

int pdnkit_game_complete(const pdnkit_game *game)
{
	return game->replay.complete;
}

int pdnkit_game_outcome(const pdnkit_game *game)
{
	return pdn_api_outcome(game->replay.outcome);
}

const pdnkit_diagnostic *pdnkit_game_diagnostic(const pdnkit_game *game, int index)
{
	return (size_t)index < game->diagnostic_count ? &game->diagnostics[index] : NULL;
}

int pdnkit_game_plies(const pdnkit_game *game)
{
	return (int)game->replay.plies;
}
