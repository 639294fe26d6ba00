/* Writes the library's games, one at a time or as a whole file. */
#include "api/game.h"

#include <errno.h>

/* Null if there is none of that name. A web page has no fixed head, and so is of no use here. */
static const struct pdn_writer *find_writer(const char *name)
{
	const enum pdn_format format = pdn_format_named(name);

	return format < PDN_FORMATS && pdn_writers[format]->head != NULL ? pdn_writers[format]
									 : NULL;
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

static void put_game(struct pdn_buffer *out, const pdnkit_game *game,
		     struct pdn_write_options options, struct pdn_error *error)
{
	struct pdn_api_scratch *const scratch =
		pdn_api_is_whole(game, error) ? pdn_api_scratch_take(game->context, error) : NULL;

	if (scratch == NULL)
		return;

	struct pdn_replay replay = pdn_api_replay_in(game, &scratch->arena);

	options.catalogue = game->context->catalogue;
	if (!scratch->arena.failed)
		pdn_put_game(out, &replay, &options, scratch->referee);
	pdn_api_scratch_give_back(game->context, scratch, error);
}

int pdnkit_game_write(pdnkit_game *game, const char *format, const char **text, size_t *size)
{
	const struct pdn_write_options options = {.format = pdn_format_named(format)};
	struct pdn_error error = {0};
	char *answer;

	pdn_buffer_free(&game->written);
	if (find_writer(format) != NULL)
		put_game(&game->written, game, options, &error);
	else
		pdn_fail_as(&error, PDN_UNSUPPORTED_INPUT,
			    options.format < PDN_FORMATS
				    ? "a web page is written whole, by pdnkit_write"
				    : "unknown format");

	const int status = pdn_api_answer(&game->written, &error, &answer, NULL);

	*text = answer != NULL ? answer : pdn_api_message(NULL);
	if (size != NULL)
		*size = status == PDNKIT_OK ? game->written.length - 1 : strlen(*text);
	return status;
}

/* The pieces are all made first, since the beginning of a document may depend on them. */
static void put_document(struct pdn_buffer *out, struct pdn_document *document,
			 const struct pdn_api_strings *pieces)
{
	for (size_t i = 0; document->writer->preview != NULL && i < pieces->ends.count; i++)
		document->writer->preview(document, pdn_api_text(pieces, i));
	pdn_document_begin(out, document);
	for (size_t i = 0; i < pieces->ends.count; i++)
		pdn_document_add(out, document, pdn_api_text(pieces, i));
	pdn_document_end(out, document);
	pdn_document_free(document);
}

int pdnkit_write(const pdnkit_game *const *games, size_t count, const char *format,
		 const pdnkit_options *options, char **text, size_t *size)
{
	const pdnkit_options given = options != NULL ? *options : (pdnkit_options){0};
	const char *const title = given.word[PDN_API_TITLE];
	struct pdn_write_options write = given.write;
	struct pdn_error error = given.error;
	struct pdn_api_strings pieces = {0};
	struct pdn_buffer out = {0};

	write.format = pdn_format_named(format);
	write.date_order = given.input.date_order;
	if (write.format == PDN_FORMATS)
		pdn_fail_as(&error, PDN_UNSUPPORTED_INPUT,
			    "unknown format '%s'; give pdn, xml, json or html", format);
	else if (pdn_check_write_options(&write, &error) && title != NULL &&
		 write.format != PDN_TO_HTML)
		pdn_fail(&error, "only html has a title");
	for (size_t i = 0; i < count && !pdn_failed(&error); i++) {
		put_game(&pieces.text, games[i], write, &error);
		pdn_api_strings_end(&pieces);
	}
	if (pdn_api_strings_failed(&pieces))
		pdn_fail_errno(&error, ENOMEM);
	if (!pdn_failed(&error))
		put_document(
			&out,
			&(struct pdn_document){.writer = pdn_writers[write.format], .title = title},
			&pieces);
	pdn_api_strings_free(&pieces);
	return pdn_api_answer(&out, &error, text, size);
}
