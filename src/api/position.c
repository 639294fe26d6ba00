/*
 * The positions that the library hands out. A move makes a whole new state before it replaces the
 * old one, so a move that fails leaves the position as it was.
 */
#include "api/position.h"

#include "draw/svg.h"
#include "rules/fen.h"
#include "rules/rulefile/read.h"

#include <errno.h>
#include <stdlib.h>

static void spell(struct pdn_api_state *state, const struct pdn_variant *variant,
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
static bool describe(struct pdn_api_state *state, const struct pdn_variant *variant,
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

static bool set_up(struct pdn_api_state *state, const struct pdn_variant *variant, const char *text,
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

/* Sets the state to a ply of a game, with the past that counts towards a draw. */
static bool take_ply(struct pdn_api_state *state, const struct pdn_replay *replay, int ply,
		     struct pdn_error *error)
{
	struct pdn_plies plies;

	if (!replay->started)
		return pdn_fail(error, "the game cannot be replayed, so it has no position");
	if ((size_t)ply > replay->plies)
		return pdn_fail(error, "the game has no ply %d; its last is %u", ply,
				replay->plies);
	pdn_plies_start(&plies, replay, (uint32_t)ply == replay->plies ? PDN_LAST_PLY : ply, false,
			NULL);
	pdn_plies_track_draws(&plies);
	pdn_plies_next(&plies);
	if (pdn_ply_in_doubt(&plies))
		return pdn_fail(error, "the record leaves open what a capture took");
	state->position = *pdn_ply_position(&plies);
	state->tracker = plies.tracker;
	state->has_move = pdn_ply_before(&plies) != NULL;
	if (state->has_move) {
		state->move = pdn_ply_step(&plies)->move;
		state->before = *pdn_ply_before(&plies);
	} else {
		pdn_tracker_start(&state->tracker, replay->form, &state->position);
	}
	return true;
}

pdnkit_position *pdnkit_game_position(const pdnkit_game *game, int ply)
{
	pdnkit_position *const position = calloc(1, sizeof *position);

	if (position == NULL || !take_ply(&position->state, &game->replay, ply, &position->error))
		return position;

	struct pdn_api_context *const context =
		pdn_api_context_for(game->context, game->replay.form, &position->error);

	position->state.tracker.variant = context != NULL ? context->variant : NULL;
	if (context != NULL && describe(&position->state, context->variant, &position->error))
		position->context = context;
	else
		pdn_api_context_release(context);
	return position;
}

bool pdn_api_is_made(const pdnkit_position *position, struct pdn_error *error)
{
	if (position != NULL && position->context != NULL)
		return true;
	if (position != NULL)
		pdn_fail_with(error, &position->error);
	else
		pdn_fail_errno(error, ENOMEM);
	return false;
}

pdnkit_position *pdnkit_position_copy(const pdnkit_position *position)
{
	pdnkit_position *const copy = position != NULL ? malloc(sizeof *copy) : NULL;

	if (copy == NULL)
		return NULL;
	*copy = *position;
	copy->wrong_move.message = NULL;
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

const pdnkit_diagnostic *pdnkit_position_diagnostic(const pdnkit_position *position)
{
	return position != NULL && position->wrong_move.message != NULL ? &position->wrong_move
									: NULL;
}

int pdnkit_position_play(pdnkit_position *position, const char *move)
{
	if (position == NULL || position->context == NULL)
		return pdnkit_position_status(position);

	const struct pdn_variant *const variant = position->context->variant;
	struct pdn_error *const error = &position->error;
	struct pdn_api_state next = position->state;

	*error = (struct pdn_error){0};
	position->wrong_move.message = NULL;
	if (!pdn_play_text(variant, &next.position, pdn_text_of(move), &next.move, error)) {
		if (error->kind == PDN_MALFORMED_INPUT)
			position->wrong_move =
				(pdnkit_diagnostic){.severity = PDN_ERROR,
						    .code = (enum pdn_code)error->where,
						    .message = error->message,
						    .file = ""};
		return pdn_api_status(error);
	}
	next.has_move = true;
	next.before = position->state.position;
	pdn_tracker_move(&next.tracker, &next.before, &next.move, &next.position);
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

/* A rule file may keep the name of other rules, and a game may lay its board out in its own way. */
static int are_same_rules(const struct pdn_variant *one, const struct pdn_variant *other)
{
	struct pdn_buffer rules[2] = {{0}};

	if (one == other)
		return 1;
	if (memcmp(one->board.grid, other->board.grid, sizeof one->board.grid) != 0 ||
	    memcmp(one->board.point, other->board.point, sizeof one->board.point) != 0)
		return 0;
	pdn_put_rules(&rules[0], one);
	pdn_put_rules(&rules[1], other);

	const int same =
		rules[0].failed || rules[1].failed
			? -1
			: pdn_text_equal(pdn_buffer_text(&rules[0]), pdn_buffer_text(&rules[1]));

	pdn_buffer_free(&rules[0]);
	pdn_buffer_free(&rules[1]);
	return same;
}

int pdnkit_position_equal(const pdnkit_position *one, const pdnkit_position *other)
{
	const char *const fen = pdnkit_position_fen(one);

	if (fen[0] == '\0' || strcmp(fen, pdnkit_position_fen(other)) != 0)
		return 0;
	return are_same_rules(one->context->variant, other->context->variant);
}

const char *pdnkit_position_variant(const pdnkit_position *position)
{
	return position != NULL && position->context != NULL ? position->context->variant->name
							     : "";
}

const char *pdnkit_position_turn(const pdnkit_position *position)
{
	return position != NULL && position->context != NULL
		       ? pdn_side_word(position->state.position.turn)
		       : "";
}

const char *pdnkit_position_piece(const pdnkit_position *position, const char *square,
				  const char **side)
{
	const struct pdn_text name = pdn_text_of(square);
	uint8_t number;

	*side = "";
	if (position == NULL || position->context == NULL || name.length == 0 ||
	    pdn_scan_square(name, &number) != name.length)
		return NULL;

	const struct pdn_variant *const variant = position->context->variant;
	const unsigned point = variant->board.point[number];

	if (point == PDN_NO_POINT)
		return NULL;
	if (!pdn_bits_has(pdn_occupied(&position->state.position), point))
		return "";

	const struct pdn_figure figure = pdn_figure_at(variant, &position->state.position, point);

	*side = pdn_side_word(figure.side);
	return figure.kind->name;
}

int pdnkit_position_svg(const pdnkit_position *position, int flipped, char **text)
{
	struct pdn_error error = {0};
	struct pdn_buffer out = {0};

	if (pdn_api_is_made(position, &error)) {
		const struct pdn_api_state *const state = &position->state;
		const struct pdn_variant *const variant = position->context->variant;

		pdn_put_svg(&out,
			    &(struct pdn_diagram){.variant = variant,
						  .position = &state->position,
						  .notation = variant->notation,
						  .before = &state->before,
						  .move = state->has_move ? &state->move : NULL,
						  .caption = pdn_text_of(""),
						  .over = pdn_is_finished(state->outcome),
						  .flipped = flipped != 0});
	}
	return pdn_api_answer(&out, &error, text, NULL);
}
