/*
 * The earlier games of the file are never rewritten: their bytes are copied. To find where they
 * end, the file's tail is compared with the last game's own text, or with what our writer makes of
 * that game. A file in which neither fits is refused.
 */
#include "cli/game_file.h"

#include "base/utf8.h"
#include "input/filters.h"
#include "replay/identify.h"

enum { READ_SIZE = 1 << 20 };

static void read_bytes(struct cli_game_file *file, const struct cli_tool *tool)
{
	struct pdn_error error = {0};
	enum pdn_packing packing = PDN_NOT_PACKED;
	struct pdn_source *source = pdn_source_open(file->name, &error);

	if (source != NULL)
		source = pdn_source_unwrap(source, 1, false, &packing);
	while (source != NULL && pdn_source_append(source, &file->bytes, READ_SIZE) > 0)
		continue;
	pdn_source_close(source);
	cli_demand_memory(tool, !file->bytes.failed);
	if (pdn_failed(&error))
		cli_fatal(tool, "%s: %s", file->name, error.message);
	file->content = pdn_buffer_text(&file->bytes);
}

/* Reads up to the game with that number, or to the end. Returns how many games it has passed. */
static uint64_t read_games(struct cli_game_file *file, const struct cli_tool *tool,
			   const struct pdn_variant *variant, uint64_t number)
{
	struct pdn_input_options input = tool->input;
	struct pdn_event event;
	uint64_t count = 0;

	input.variant = variant;
	input.files = &file->name;
	input.file_count = 1;
	input.content = &file->content;
	pdn_reader_free(file->reader);
	file->reader = pdn_reader_new(&input);
	cli_demand_memory(tool, file->reader != NULL);
	while (count < number && pdn_reader_next(file->reader, &event)) {
		if (event.error != NULL && pdn_failed(event.error))
			cli_fatal(tool, "%s: %s", file->name, event.error->message);
		if (event.notice != NULL && event.notice->severity == PDN_ERROR)
			cli_fatal(tool, "%s: %s", file->name, event.notice->message);
		file->last = event.replay;
		count += event.replay != NULL;
	}
	return count;
}

static bool names_other_variant(const struct pdn_replay *replay, const struct cli_tool *tool)
{
	const struct pdn_variant *const wanted = tool->input.variant;
	const struct pdn_text name = pdn_game_value(replay->game, PDN_TAG_VARIANT);

	if (pdn_names_unknown_variant(replay->game, tool->catalogue))
		return !pdn_names_agree(name, pdn_text_of(wanted->name)) &&
		       !pdn_names_agree(name, pdn_text_of(wanted->title));
	return (replay->origin == PDN_TAGGED || replay->origin == PDN_STATED) &&
	       !pdn_variant_same(replay->variant, wanted);
}

/* The user's variant is meant for the last game only if that names or shows no other. */
static void read_last_game(struct cli_game_file *file, const struct cli_tool *tool)
{
	const uint64_t count = read_games(file, tool, NULL, UINT64_MAX);

	read_games(file, tool, NULL, count);
	if (file->last == NULL || tool->input.variant == NULL)
		return;
	file->has_other_variant = names_other_variant(file->last, tool);
	if (file->has_other_variant)
		return;

	const bool fits_detected = file->last->origin == PDN_DETECTED && !file->last->failed;

	read_games(file, tool, tool->input.variant, count);
	file->has_other_variant = fits_detected && file->last != NULL && file->last->failed;
}

/* Cuts the end off the text, and the spaces behind it, if that is how the text ends. */
static bool cut_end(struct pdn_text *text, struct pdn_text end)
{
	const char *const last = pdn_text_end(pdn_text_trim(*text));
	const size_t length = (size_t)(last - text->at);

	end = pdn_text_trim(end);
	if (length < end.length || memcmp(last - end.length, end.at, end.length) != 0)
		return false;
	text->length = length - end.length;
	return true;
}

static bool find_last_game(struct cli_game_file *file, const struct cli_tool *tool)
{
	const bool is_pdn = tool->write.format == PDN_TO_PDN;
	struct pdn_text text = file->content;
	struct pdn_buffer own = {0};

	if (file->last->game->partial ||
	    !cut_end(&text, pdn_text_of(pdn_writers[tool->write.format]->foot)))
		return false;
	file->kept = is_pdn ? file->content.length : text.length;
	if (is_pdn)
		pdn_put_text(&own, file->last->game->source);
	else
		pdn_put_game(&own, file->last, &tool->write, pdn_reader_referee(file->reader));

	const struct pdn_text game = pdn_buffer_text(&own);
	const size_t indent = game.length - pdn_text_trim_start(game).length;
	const bool is_found = game.length > indent && cut_end(&text, game) && text.length >= indent;

	file->last_start = text.length - (is_pdn ? 0 : indent);
	pdn_buffer_free(&own);
	return is_found;
}

void cli_game_file_open(struct cli_game_file *file, struct cli_tool *tool, const char *name)
{
	file->name = name;
	if (pdn_writers[tool->write.format]->preview != NULL)
		cli_fatal(tool, "a web page cannot be played on; pdn-convert makes one afterwards");
	cli_open(tool);
	file->is_replaced = cli_output_temporary(&tool->out) != NULL;
	if (file->is_replaced)
		cli_output_close(&tool->out);
	cli_stat_output(tool, &file->seen);
	if (name == NULL)
		return;
	if (!file->is_replaced)
		cli_protect_file(tool, name, "input");
	read_bytes(file, tool);
	if (pdn_text_trim(file->content).length == 0)
		return;
	read_last_game(file, tool);
	if (file->last == NULL || !find_last_game(file, tool))
		cli_fatal(tool,
			  "%s: %s, so its games could not be kept as they are; pdn-convert makes a "
			  "copy that can be played on",
			  name,
			  pdn_utf8_prefix(file->content) < file->content.length
				  ? "it is not text in UTF-8"
				  : "it is not in the format that would be written");
}

/* Appends what comes before the game. In PDN, an empty line parts it from the one before. */
static void put_earlier(struct pdn_buffer *out, const struct cli_game_file *file,
			const struct cli_tool *tool)
{
	const struct pdn_text kept = {file->content.at, file->kept};

	if (file->last == NULL) {
		pdn_put_string(out, pdn_writers[tool->write.format]->head);
		return;
	}
	pdn_put_text(out, kept);
	if (file->kept == file->last_start)
		return;

	const size_t ends = pdn_text_count(
		pdn_text_span(pdn_text_end(pdn_text_trim(kept)), pdn_text_end(kept)), '\n');

	for (size_t i = ends; i < (tool->write.format == PDN_TO_PDN ? 2U : 1U); i++)
		pdn_put_char(out, '\n');
}

bool cli_game_file_write(struct cli_game_file *file, struct cli_tool *tool, struct pdn_text game)
{
	const struct cli_output_options options = cli_output_options_for(tool, tool->output);
	struct cli_output *const out = &tool->out;
	struct pdn_buffer whole = {0};
	struct stat now;
	const bool exists = file->is_replaced && cli_stat_output(tool, &now);

	put_earlier(&whole, file, tool);
	pdn_put_text(&whole, game);
	pdn_put_string(&whole, pdn_writers[tool->write.format]->foot);
	if (out->is_open || cli_output_open(out, tool->output, &options)) {
		out->file.replaces_input = exists;
		out->file.old = file->seen;
		if (cli_drain(tool, &whole) && cli_output_finish(out) && cli_output_commit(out))
			cli_stat_output(tool, &file->seen);
	}
	cli_output_close(out);
	pdn_buffer_free(&whole);
	if (pdn_failed(&out->error))
		cli_error(tool, "%s: %s", cli_output_label(tool), out->error.message);
	return !pdn_failed(&out->error);
}

void cli_game_file_free(struct cli_game_file *file)
{
	pdn_reader_free(file->reader);
	pdn_buffer_free(&file->bytes);
}
