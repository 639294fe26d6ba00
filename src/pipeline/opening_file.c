/* Reads a file of openings with the pull reader, and adds each game as a named line. */
#include "pipeline/opening_file.h"

#include "pipeline/pipeline.h"
#include "replay/driver.h"

#include <errno.h>
#include <inttypes.h>

static bool fail_at(struct pdn_error *error, const struct pdn_event *event, struct pdn_place place,
		    const char *move, const char *cause)
{
	return pdn_fail(error, "%s:%" PRIu64 ": %s%s%s", event->file,
			pdn_line_of(event->replay->game, place), move != NULL ? move : "",
			move != NULL ? ": " : "", cause);
}

static bool add_line(struct pdn_opening_names *names, const struct pdn_event *event,
		     struct pdn_error *error)
{
	const struct pdn_replay *const line = event->replay;
	struct pdn_error cause = {0};

	for (const struct pdn_diagnostic *item = line->diagnostics.first; item != NULL;
	     item = item->next)
		if (item->severity == PDN_ERROR)
			return fail_at(error, event, item->place, item->move, item->message);
	if (pdn_opening_names_add(names, line, &cause))
		return true;
	return cause.kind == PDN_NO_MEMORY
		       ? pdn_fail_with(error, &cause)
		       : fail_at(error, event, line->game->place, NULL, cause.message);
}

/* Unlike a game's, a line's own tag comes before the variant that the user names. */
static bool assume_variant(struct pdn_reader *reader, struct pdn_replay *line,
			   const struct pdn_variant *variant)
{
	struct pdn_referee *const referee = pdn_reader_referee(reader);

	if (variant == NULL || (line->origin != PDN_DETECTED && line->origin != PDN_GUESSED))
		return true;
	line->variant = variant;
	line->origin = PDN_NAMED;
	pdn_replay(referee, line);
	return !pdn_referee_arena(referee)->failed;
}

static void read_lines(struct pdn_opening_names *names, struct pdn_reader *reader, bool built_in,
		       const struct pdn_variant *variant, struct pdn_error *error)
{
	struct pdn_event event;
	bool any = false;

	while (!pdn_failed(error) && pdn_reader_next(reader, &event)) {
		if (event.kind == PDN_EVENT_GAME) {
			any = true;
			if (!assume_variant(reader, event.replay, variant))
				pdn_fail_errno(error, ENOMEM);
			/* A user's rule file may have made a built-in line illegal. */
			else if (!built_in ||
				 (!pdn_is_invalid(event.replay) && event.replay->whole))
				add_line(names, &event, error);
		} else if (event.kind == PDN_EVENT_NOTICE) {
			if (event.notice->severity == PDN_ERROR)
				pdn_fail(error, "%s: %s", event.file, event.notice->message);
		} else if (pdn_failed(event.error)) {
			pdn_fail_as(error, event.error->kind, "%s: %s", event.file,
				    event.error->message);
		} else if (!any) {
			pdn_fail(error, "%s: it holds no openings", event.file);
		}
	}
}

struct pdn_opening_names *pdn_read_opening_names(const char *file,
						 const struct pdn_catalogue *catalogue,
						 const struct pdn_variant *variant,
						 struct pdn_error *error)
{
	const char *const name = file != NULL ? file : "openings.pdn";
	struct pdn_buffer built_in = {0};

	for (size_t i = 0; file == NULL && pdn_builtin_openings[i] != NULL; i++)
		pdn_put_string(&built_in, pdn_builtin_openings[i]);

	const struct pdn_text content = pdn_buffer_text(&built_in);
	const struct pdn_input_options input = {.files = &name,
						.file_count = 1,
						.content = file == NULL ? &content : NULL,
						.catalogue = catalogue,
						.threads = 1};
	struct pdn_reader *const reader = pdn_reader_new(&input);
	struct pdn_opening_names *const names = pdn_opening_names_new();

	if (built_in.failed || reader == NULL || names == NULL)
		pdn_fail_errno(error, ENOMEM);
	else
		read_lines(names, reader, file == NULL, variant, error);
	pdn_reader_free(reader);
	pdn_buffer_free(&built_in);
	if (!pdn_failed(error))
		return names;
	pdn_opening_names_free(names);
	return NULL;
}
