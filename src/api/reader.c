/* Turns the events of the pull reader into the library's games, diagnostics and status. */
#include "api/game.h"
#include "pipeline/pipeline.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

struct pdnkit_reader {
	struct pdn_api_context *context;
	struct pdn_reader *events; /* null once the input has ended or failed */
	struct pdn_error error;
	PDN_VECTOR(pdnkit_diagnostic *) diagnostics; /* they lie in the arena, and so never move */

	/* For the option where. */
	struct pdn_where *where; /* or null */
	struct pdn_where_scratch scratch;
	struct pdn_subject subject;
	bool told_of_date;

	/* What the events borrow. */
	const char *file;
	struct pdn_text content;
	struct pdn_arena arena; /* the file's name, the encoding and the diagnostics */
};

static const char *keep(pdnkit_reader *reader, const char *string)
{
	return string != NULL ? pdn_arena_copy(&reader->arena, pdn_text_of(string)).at : NULL;
}

static bool read_query(pdnkit_reader *reader, const char *text)
{
	if (text == NULL)
		return true;
	text = keep(reader, text);
	if (reader->arena.failed)
		return pdn_fail_errno(&reader->error, ENOMEM);
	reader->where = pdn_api_query(text, &reader->error);
	return reader->where != NULL && pdn_api_meet_needs(reader->context, reader->where->needs,
							   &reader->subject, &reader->error);
}

/* The content or the supplier, if there is one, is read in place of the file. */
static pdnkit_reader *open_reader(const char *file, const struct pdn_text *content,
				  struct pdn_supplier supplier, const pdnkit_options *options)
{
	pdnkit_reader *const reader = calloc(1, sizeof *reader);

	if (reader == NULL)
		return NULL;
	reader->context = pdn_api_context_new(NULL, options, &reader->error);
	if (reader->context == NULL ||
	    (options != NULL && !read_query(reader, options->word[PDN_API_WHERE])))
		return reader;
	reader->file = keep(reader, file != NULL ? file : "-");
	if (content != NULL)
		reader->content = *content;

	struct pdn_input_options input =
		options != NULL ? options->input : (struct pdn_input_options){0};

	input.files = &reader->file;
	input.file_count = 1;
	input.content = content != NULL ? &reader->content : NULL;
	input.catalogue = reader->context->catalogue;
	input.variant = reader->context->variant;
	input.supplier = supplier;
	input.encoding = keep(reader, input.encoding);
	if (!reader->arena.failed)
		reader->events = pdn_reader_new(&input);
	if (reader->events == NULL)
		pdn_fail_errno(&reader->error, ENOMEM);
	return reader;
}

pdnkit_reader *pdnkit_open(const char *file, const pdnkit_options *options)
{
	return open_reader(file, NULL, (struct pdn_supplier){0}, options);
}

pdnkit_reader *pdnkit_open_memory(const void *bytes, size_t size, const char *name,
				  const pdnkit_options *options)
{
	const struct pdn_text content = {size > 0 ? bytes : "", size};

	return open_reader(name, &content, (struct pdn_supplier){0}, options);
}

pdnkit_reader *pdnkit_open_stream(void (*read)(void *context, char *bytes, size_t size,
					       size_t *count),
				  void *context, const char *name, const pdnkit_options *options)
{
	return open_reader(name, NULL, (struct pdn_supplier){read, context}, options);
}

/* False without memory. An error means that games were lost, so it fails the input too. */
static bool take_notice(pdnkit_reader *reader, const struct pdn_event *event)
{
	const struct pdn_diagnostic *const notice = event->notice;
	pdnkit_diagnostic *const kept = pdn_arena_alloc(&reader->arena, sizeof *kept);
	const enum pdn_error_kind kind =
		notice->code == PDN_LIMIT ? PDN_OVER_LIMIT : PDN_MALFORMED_INPUT;

	if (kept == NULL)
		return false;
	*kept = pdn_api_diagnostic(notice, keep(reader, event->file), 0);
	kept->message = keep(reader, notice->message);
	if (reader->arena.failed)
		return false;
	PDN_PUSH(&reader->diagnostics, kept);
	if (notice->severity == PDN_ERROR && notice->place.line > 0)
		pdn_fail_as(&reader->error, kind, "%s:%u: %s", event->file,
			    (unsigned)notice->place.line, notice->message);
	else if (notice->severity == PDN_ERROR)
		pdn_fail_as(&reader->error, kind, "%s: %s", event->file, notice->message);
	return !reader->diagnostics.failed;
}

static void tell_of_date(pdnkit_reader *reader, const struct pdn_event *event)
{
	const struct pdn_diagnostic notice = {
		.severity = PDN_WARNING,
		.code = PDN_AMBIGUOUS_DATE,
		.message = "the query depends on whether a date has its day or its month first; "
			   "the option date-order says which"};

	reader->told_of_date = true;
	if (!take_notice(reader, &(struct pdn_event){.file = event->file, .notice = &notice}))
		pdn_fail_errno(&reader->error, ENOMEM);
}

/* A game that the query cannot decide is left out, and fails the input. */
static bool is_wanted(pdnkit_reader *reader, const struct pdn_event *event)
{
	struct pdn_error cause = {0};
	uint32_t ply;

	if (reader->where == NULL)
		return true;
	reader->subject.file = event->file;
	reader->subject.replay = event->replay;
	reader->subject.moves = pdn_referee_moves(pdn_reader_referee(reader->events));
	reader->scratch.matcher.error_number = 0;

	const bool is_met = pdn_where_find(reader->where, &reader->subject, &reader->scratch, &ply);

	if (event->replay->game->date_doubt.year != 0 && !reader->told_of_date)
		tell_of_date(reader, event);
	if (reader->scratch.matcher.error_number == 0)
		return is_met;
	pdn_regex_explain(reader->scratch.matcher.error_number, &cause);
	return pdn_fail_as(&reader->error, cause.kind,
			   "%s: game %" PRIu64 " is left out, since the query gave up: %s",
			   event->file, event->replay->number, cause.message);
}

/* Takes events up to the next game, which is null at the end. False without memory. */
static bool find_game(pdnkit_reader *reader, pdnkit_game **game)
{
	struct pdn_event event;

	while (pdn_reader_next(reader->events, &event)) {
		if (event.kind == PDN_EVENT_GAME && is_wanted(reader, &event)) {
			*game = pdn_api_game_new(reader->context, event.file, event.replay);
			return *game != NULL;
		}
		if (event.kind == PDN_EVENT_NOTICE && !take_notice(reader, &event))
			return false;
		if (event.kind != PDN_EVENT_FILE_END || !pdn_failed(event.error))
			continue;
		/* Why reading stopped says more than what was then found missing. */
		reader->error = (struct pdn_error){0};
		pdn_fail_as(&reader->error, event.error->kind, "%s: %s", event.file,
			    event.error->message);
	}
	return true;
}

pdnkit_game *pdnkit_next(pdnkit_reader *reader)
{
	pdnkit_game *game = NULL;

	if (reader == NULL || reader->events == NULL)
		return NULL;
	if (!find_game(reader, &game)) {
		reader->error = (struct pdn_error){0};
		pdn_fail_errno(&reader->error, ENOMEM);
	}
	if (game == NULL) {
		pdn_reader_free(reader->events);
		reader->events = NULL;
	}
	return game;
}

int pdnkit_reader_status(const pdnkit_reader *reader)
{
	return pdn_api_status(reader != NULL ? &reader->error : NULL);
}

const char *pdnkit_reader_message(const pdnkit_reader *reader)
{
	return pdn_api_message(reader != NULL ? &reader->error : NULL);
}

const pdnkit_diagnostic *pdnkit_reader_diagnostic(const pdnkit_reader *reader, int index)
{
	return reader != NULL && (size_t)index < reader->diagnostics.count
		       ? reader->diagnostics.at[index]
		       : NULL;
}

void pdnkit_close(pdnkit_reader *reader)
{
	if (reader == NULL)
		return;
	pdn_reader_free(reader->events);
	pdn_where_scratch_free(&reader->scratch);
	pdn_where_free(reader->where);
	pdn_buffer_free(&reader->subject.scratch);
	pdn_api_context_release(reader->context);
	PDN_VECTOR_FREE(&reader->diagnostics);
	pdn_arena_free(&reader->arena);
	free(reader);
}
