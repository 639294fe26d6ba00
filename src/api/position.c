/*
 * The positions that the library hands out. A move makes a whole new state before it replaces the
 * old one, so a move that fails leaves the position as it was.
 */
#include "api/context.h"
#include "api/values.h"
#include "rules/draw_tracker.h"
#include "rules/fen.h"

#include <errno.h>
#include <stdlib.h>

/* A position with all that can be asked about it, so that asking never fails. */
struct state {
	struct pdn_position position;
	struct pdn_draw_tracker tracker;
	struct pdn_outcome outcome;
	struct pdn_api_strings strings; /* the FEN, and then the legal moves */
};

struct pdnkit_position {
	struct pdn_api_context *context; /* null if the position could not be made */
	struct pdn_error error;
	struct state state;
};

static void spell(struct state *state, const struct pdn_variant *variant,
		  const struct pdn_moves *legal)
{
	struct pdn_buffer *const out = &state->strings.text;
	char text[PDN_PATH_TEXT_MAX];

	pdn_put_fen(out, variant, variant->notation, &state->position);
	pdn_api_strings_end(&state->strings);
	for (size_t i = 0; i < legal->count; i++) {
		const char *const end = pdn_spell_move(text, variant, variant->notation,
						       &state->position, &legal->move[i], legal);

		pdn_put_text(out, pdn_text_span(text, end));
		pdn_api_strings_end(&state->strings);
	}
}

/* Works out the rest of a state from its position and tracker. On failure it has no strings. */
static bool describe(struct state *state, const struct pdn_variant *variant,
		     struct pdn_error *error)
{
	struct pdn_moves *const moves = malloc(sizeof *moves);

	state->strings = (struct pdn_api_strings){0};
	if (moves == NULL)
		return pdn_fail_errno(error, ENOMEM);
	pdn_legal_moves(variant, &state->position, moves);
	if (moves->overflow) {
		pdn_fail_overflow(moves, error);
	} else {
		spell(state, variant, moves);
		state->outcome = pdn_tracker_outcome(&state->tracker, &state->position, moves);
	}
	free(moves);
	if (pdn_api_strings_failed(&state->strings))
		pdn_fail_errno(error, ENOMEM);
	if (pdn_failed(error))
		pdn_api_strings_free(&state->strings);
	return !pdn_failed(error);
}

static bool set_up(struct state *state, const struct pdn_variant *variant, const char *text,
		   struct pdn_error *error)
{
	if (variant == NULL)
		return pdn_fail(error, "a position needs a variant");

	struct pdn_fen fen = {.position = variant->start[0].position};
	struct pdn_error warning = {0};

	if (text != NULL && !pdn_fen_read(variant, pdn_text_of(text), &fen, error, &warning))
		return false;
	state->position = fen.position;
	pdn_tracker_start(&state->tracker, variant, &state->position);
	return describe(state, variant, error);
}

pdnkit_position *pdnkit_position_new(const char *variant, const char *fen,
				     const pdnkit_options *options)
{
	pdnkit_position *const position = calloc(1, sizeof *position);

	if (position == NULL)
		return NULL;

	struct pdn_api_context *const context =
		pdn_api_context_new(variant, options, &position->error);

	if (context != NULL && set_up(&position->state, context->variant, fen, &position->error))
		position->context = context;
	else
		pdn_api_context_release(context);
	return position;
}

pdnkit_position *pdnkit_position_copy(const pdnkit_position *position)
{
	pdnkit_position *const copy = position != NULL ? malloc(sizeof *copy) : NULL;

	if (copy == NULL)
		return NULL;
	*copy = *position;
	pdn_api_context_share(copy->context);
	if (copy->context != NULL)
		copy->error = (struct pdn_error){0};

	struct pdn_api_strings *const strings = &copy->state.strings;

	*strings = (struct pdn_api_strings){0};
	pdn_put_text(&strings->text, pdn_buffer_text(&position->state.strings.text));
	for (size_t i = 0; i < position->state.strings.ends.count; i++)
		PDN_PUSH(&strings->ends, position->state.strings.ends.at[i]);
	if (!pdn_api_strings_failed(strings))
		return copy;
	pdnkit_position_free(copy);
	return NULL;
}

void pdnkit_position_free(pdnkit_position *position)
{
	if (position == NULL)
		return;
	pdn_api_strings_free(&position->state.strings);
	pdn_api_context_release(position->context);
	free(position);
}

int pdnkit_position_status(const pdnkit_position *position)
{
	return pdn_api_status(position != NULL ? &position->error : NULL);
}

const char *pdnkit_position_message(const pdnkit_position *position)
{
	return pdn_api_message(position != NULL ? &position->error : NULL);
}

int pdnkit_position_play(pdnkit_position *position, const char *move)
{
	if (position == NULL || position->context == NULL)
		return pdnkit_position_status(position);

	const struct pdn_variant *const variant = position->context->variant;
	struct pdn_error *const error = &position->error;
	struct state next = position->state;
	struct pdn_move played;

	*error = (struct pdn_error){0};
	if (!pdn_play_text(variant, &next.position, pdn_text_of(move), &played, error))
		return pdn_api_status(error);
	pdn_tracker_move(&next.tracker, &position->state.position, &played, &next.position);
	if (!describe(&next, variant, error))
		return pdn_api_status(error);
	pdn_api_strings_free(&position->state.strings);
	position->state = next;
	return PDNKIT_OK;
}

const char *pdnkit_position_fen(const pdnkit_position *position)
{
	const char *const fen =
		position != NULL ? pdn_api_string(&position->state.strings, 0) : NULL;

	return fen != NULL ? fen : "";
}

const char *pdnkit_position_move(const pdnkit_position *position, int index)
{
	if (position == NULL || index < 0)
		return NULL;
	return pdn_api_string(&position->state.strings, (size_t)index + 1);
}

int pdnkit_position_outcome(const pdnkit_position *position)
{
	return position != NULL ? pdn_api_outcome(position->state.outcome) : PDNKIT_GOING_ON;
}

const char *pdnkit_position_reason(const pdnkit_position *position)
{
	return position != NULL ? pdn_reason_name(position->state.outcome) : "";
}
