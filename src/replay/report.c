/* Adds findings to a replay, with the move and the position that they are about. */
#include "replay/run.h"

enum { MOVE_SHOWN = 60 };

struct pdn_buffer *pdn_fresh_text(const struct pdn_replay_run *run)
{
	run->referee->text.length = 0;
	return &run->referee->text;
}

PDN_PRINTF(5, 0)
static struct pdn_diagnostic *report(const struct pdn_replay_run *run, enum pdn_severity severity,
				     enum pdn_code code, struct pdn_place place, const char *format,
				     va_list arguments)
{
	if (run->is_attempt)
		return NULL;

	struct pdn_diagnostic *const item =
		pdn_vdiagnose(&run->replay->diagnostics, run->referee->arena, severity, code, place,
			      format, arguments);

	/* The message may have been put together in the referee's buffer. */
	run->referee->arena->failed |= run->referee->text.failed;
	if (item != NULL)
		item->in_variation = run->line != NULL && !pdn_in_main_line(run);
	return item;
}

struct pdn_diagnostic *pdn_report(const struct pdn_replay_run *run, enum pdn_severity severity,
				  enum pdn_code code, struct pdn_place place, const char *format,
				  ...)
{
	va_list arguments;

	va_start(arguments, format);
	struct pdn_diagnostic *const item = report(run, severity, code, place, format, arguments);
	va_end(arguments);
	return item;
}

void pdn_blame(const struct pdn_replay_run *run, struct pdn_diagnostic *diagnostic,
	       const struct pdn_node *node, uint32_t turn, const struct pdn_position *position)
{
	struct pdn_arena *const arena = run->referee->arena;

	if (diagnostic == NULL)
		return;
	if (node != NULL) {
		struct pdn_buffer *const text = pdn_fresh_text(run);

		pdn_put_move_number(text, turn);
		pdn_put_written(text, node);
		diagnostic->move =
			pdn_arena_copy(arena, pdn_text_clip(pdn_buffer_text(text), MOVE_SHOWN)).at;
		arena->failed |= text->failed;
	}
	if (diagnostic->severity == PDN_ERROR) {
		struct pdn_position *const kept = pdn_arena_alloc(arena, sizeof *kept);

		if (kept != NULL)
			*kept = *position;
		diagnostic->position = kept;
	}
}

void pdn_report_move(const struct pdn_replay_run *run, enum pdn_severity severity,
		     enum pdn_code code, const struct pdn_node *node, const char *format, ...)
{
	const struct pdn_line *const line = run->line;
	va_list arguments;

	va_start(arguments, format);
	struct pdn_diagnostic *const item =
		report(run, severity, code, node->place, format, arguments);
	va_end(arguments);
	if (item == NULL)
		return;
	item->ply = line->ply + 1;
	pdn_blame(run, item, node, line->turn, &line->position);
}
