/* A game as pdn-convert writes it. */
#include "api/game.h"
#include "write/write.h"

/* Null if there is none of that name. A web page is not a fixed head, its games and a foot. */
static const struct pdn_writer *find_writer(const char *name)
{
	for (size_t i = 0; i < PDN_FORMATS; i++)
		if (i != PDN_TO_HTML && strcmp(pdn_writers[i].name, name) == 0)
			return &pdn_writers[i];
	return NULL;
}

const char *pdnkit_format_head(const char *format)
{
	const struct pdn_writer *const writer = find_writer(format);

	return writer != NULL ? writer->head : NULL;
}

const char *pdnkit_format_foot(const char *format)
{
	const struct pdn_writer *const writer = find_writer(format);

	return writer != NULL ? writer->foot : NULL;
}

/* False without memory. */
static bool put_game(pdnkit_game *game, enum pdn_format format)
{
	const struct pdn_write_options options = {.catalogue = game->context->catalogue,
						  .format = format};
	struct pdn_api_scratch *const scratch = pdn_api_scratch_take(game->context);
	struct pdn_replay replay = game->replay;

	if (scratch == NULL)
		return false;
	/* What a writer adds to the list lives in the scratch, and must not reach the game. */
	replay.diagnostics = (struct pdn_diagnostics){0};
	pdn_diagnostics_copy(&replay.diagnostics, &game->replay.diagnostics, &scratch->arena);
	if (!scratch->arena.failed)
		pdn_put_game(&game->written, &replay, &options, scratch->referee);

	const bool failed = scratch->arena.failed;

	pdn_api_scratch_give_back(game->context, scratch);
	return !failed;
}

int pdnkit_game_write(pdnkit_game *game, const char *format, const char **text, size_t *size)
{
	const struct pdn_writer *const writer = find_writer(format);
	int status = PDNKIT_NO_MEMORY;

	pdn_buffer_free(&game->written);
	game->written = (struct pdn_buffer){0};
	*text = pdn_api_message(NULL);
	if (writer == NULL) {
		status = PDNKIT_UNSUPPORTED;
		*text = strcmp(format, pdn_writers[PDN_TO_HTML].name) == 0
				? "a web page is written whole, by pdn-convert"
				: "unknown format";
	} else if (game->record.partial) {
		status = game->record.damaged ? PDNKIT_MALFORMED : PDNKIT_OVER_LIMIT;
		*text = "the game could not be read whole, as its diagnostics explain";
	} else if (put_game(game, (enum pdn_format)(writer - pdn_writers))) {
		pdn_put_char(&game->written, '\0');
		status = game->written.failed ? PDNKIT_NO_MEMORY : PDNKIT_OK;
	}
	if (status == PDNKIT_OK)
		*text = game->written.data;
	if (size != NULL)
		*size = status == PDNKIT_OK ? game->written.length - 1 : strlen(*text);
	return status;
}
