/*
 * Finds the position that play starts from: the form of the board, then an arrangement or a FEN, at
 * the start of a game or at a set-up within it. If a FEN has '?' for the side to move, the next
 * move shows whose turn it is.
 */
#include "replay/node_path.h"
#include "replay/run.h"
#include "rules/fen.h"

enum { FORMS_SEARCHED = 64, NAME_SHOWN = 40 };

/* Making a layout takes longer than replaying a game, so games share them. */
struct pdn_cached_form {
	struct pdn_cached_form *next;
	const struct pdn_variant *variant;
	struct pdn_form_clues clues;
	struct pdn_error warning;
	struct pdn_variant form;
};

static const struct pdn_cached_form *find_form(const struct pdn_referee *referee,
					       const struct pdn_variant *variant,
					       const struct pdn_form_clues *clues)
{
	const struct pdn_cached_form *form = referee->forms;

	for (unsigned i = 0; form != NULL && i < FORMS_SEARCHED; i++, form = form->next)
		if (form->variant == variant && form->clues.first_square == clues->first_square &&
		    form->clues.from_start == clues->from_start &&
		    form->clues.may_turn_letters == clues->may_turn_letters &&
		    pdn_text_equal(form->clues.tail, clues->tail))
			return form;
	return NULL;
}

static void choose_form(struct pdn_replay_run *run, bool from_start)
{
	struct pdn_referee *const referee = run->referee;
	const struct pdn_variant *const variant = run->form;
	const struct pdn_node *const first = pdn_first_move(run->game);
	const struct pdn_form_clues clues = {
		.tail = run->replay->tail,
		.first_square = first != NULL ? first->from : 0,
		.from_start = from_start,
		.may_turn_letters =
			first != NULL && pdn_square_notation(first->from) == PDN_ALGEBRAIC &&
			run->game->nodes[pdn_next_play(run->game, 0)].kind != PDN_NODE_SETUP};
	const struct pdn_cached_form *form = find_form(referee, variant, &clues);
	struct pdn_cached_form made;

	made.warning.message[0] = '\0';
	if (form == NULL && pdn_lay_out_form(variant, &clues, &made.form, &made.warning)) {
		made.next = referee->forms;
		made.variant = variant;
		made.clues = clues;
		form = referee->forms = pdn_arena_alloc(referee->arena, sizeof made);
		if (form != NULL)
			*referee->forms = made;
	}

	const struct pdn_error *const warning = form != NULL ? &form->warning : &made.warning;
	const struct pdn_tag *const tag = pdn_game_tag(run->game, PDN_TAG_GAME_TYPE);

	if (form != NULL)
		run->form = &form->form;
	run->replay->clues = form != NULL ? &form->clues : NULL;
	if (pdn_failed(warning))
		pdn_report(run, PDN_WARNING, PDN_BAD_GAME_TYPE,
			   tag != NULL ? tag->place : run->game->place, "%s", warning->message);
}

/* Gives the turn to the side that can pass or make a move in the short form, if only one can. */
static bool infer_turn_by_trying(const struct pdn_replay_run *run, const struct pdn_node *move,
				 struct pdn_position *position)
{
	struct pdn_position turned = *position;
	struct pdn_path path;
	bool fits[2];

	if (!(pdn_node_is_short(move) || pdn_node_is_pass(move)) ||
	    !pdn_read_path(run->form, move, &path))
		return false;
	for (size_t side = 0; side < PDN_COUNT(fits); side++) {
		turned.turn = (uint8_t)side;
		fits[side] = pdn_path_fits(run, &turned, &path);
	}
	if (fits[PDN_WHITE] == fits[PDN_BLACK])
		return false;
	position->turn = fits[PDN_BLACK];
	return true;
}

/*
 * Gives the turn to whoever owns the piece that moves next, or alone has one to place; failing
 * that, to the side that XML names; failing that, to the second player if the move follows dots.
 * False if no move follows.
 */
static bool infer_turn(const struct pdn_replay_run *run, uint32_t index,
		       struct pdn_position *position)
{
	const struct pdn_game *const game = run->game;

	index = pdn_next_play(game, index);

	const bool gap = index < game->node_count && game->nodes[index].kind == PDN_NODE_GAP;
	const struct pdn_node *move = pdn_move_from(game, index + gap);

	if (move == NULL)
		return false;
	/* A move number without its dot. */
	if (move->count == 1 && move + 1 < game->nodes + game->node_count && move[1].count > 1 &&
	    pdn_is_digit(move->at[0]) && !pdn_opens_by_placing(run->form))
		move++;
	if (infer_turn_by_trying(run, move, position))
		return true;

	const uint8_t point = run->form->board.point[move->from];

	if (move->count > 1 && point != PDN_NO_POINT && pdn_bits_has(pdn_occupied(position), point))
		position->turn = pdn_bits_has(position->side[PDN_BLACK], point);
	else if (move->count == 1 && !(move->flags & PDN_CAPTURE_SIGN) &&
		 (position->hand[PDN_WHITE] > 0) != (position->hand[PDN_BLACK] > 0))
		position->turn = position->hand[PDN_BLACK] > 0;
	else if (move->flags & (PDN_SAYS_WHITE | PDN_SAYS_BLACK))
		position->turn = (move->flags & PDN_SAYS_BLACK) != 0;
	else if (gap || (move->flags & PDN_ELLIPSIS))
		position->turn = (uint8_t)pdn_opponent(run->form->first);
	return true;
}

static bool read_fen(struct pdn_replay_run *run, struct pdn_text text, struct pdn_place place,
		     struct pdn_fen *fen)
{
	struct pdn_error error;
	struct pdn_error warning;

	error.message[0] = warning.message[0] = '\0';
	if (!pdn_fen_read(run->form, text, fen, &error, &warning)) {
		pdn_report(run, PDN_ERROR, PDN_BAD_FEN, place, "in the FEN, %s", error.message);
		return false;
	}
	if (pdn_failed(&warning))
		pdn_report(run, PDN_WARNING, PDN_ODD_POSITION, place, "%s", warning.message);
	run->fen_notations |= fen->notations;
	return true;
}

/* Play goes on from fen at the node index. */
static void use_fen(const struct pdn_replay_run *run, struct pdn_fen *fen, uint32_t index)
{
	struct pdn_line *const line = run->line;
	const bool known = !fen->turn_unknown || infer_turn(run, index, &fen->position);

	if (pdn_in_main_line(run))
		run->replay->turn_unknown = !known;
	line->position = fen->position;
	if (fen->move_number != 0)
		line->turn = 2 * (fen->move_number - 1);
	line->turn += line->turn % 2 != (line->position.turn != run->form->first);
	pdn_adopt_number(run, index);
}

static const struct pdn_start *choose_start(const struct pdn_replay_run *run)
{
	const struct pdn_variant *const form = run->form;
	const struct pdn_text name = pdn_game_value(run->game, PDN_TAG_ARRANGEMENT);

	if (pdn_is_unknown(name) || form->start[0].name[0] == '\0')
		return &form->start[0];

	const struct pdn_start *const start = pdn_variant_start(form, name);

	if (start == NULL && !run->is_attempt) {
		struct pdn_buffer *const names = pdn_fresh_text(run);

		pdn_put_start_names(names, form);
		pdn_report(run, PDN_ERROR, PDN_UNKNOWN_ARRANGEMENT,
			   pdn_game_tag(run->game, PDN_TAG_ARRANGEMENT)->place,
			   "%s has no arrangement '%.*s', only %s", form->name,
			   PDN_SHOW(pdn_text_clip(name, NAME_SHOWN)), pdn_buffer_string(names));
	}
	return start;
}

bool pdn_start_game(struct pdn_replay_run *run)
{
	const struct pdn_text text = pdn_game_value(run->game, PDN_TAG_FEN);
	const bool from_start = pdn_is_unknown(text);
	struct pdn_fen fen;

	if (pdn_has_forms(run->form))
		choose_form(run, from_start);
	*run->line = (struct pdn_line){.end = run->game->node_count};
	if (from_start) {
		const struct pdn_start *const start = choose_start(run);

		if (start == NULL)
			return false;
		run->line->position = start->position;
		run->line->turn = start->position.turn != run->form->first;
		return true;
	}
	if (!read_fen(run, text, pdn_game_tag(run->game, PDN_TAG_FEN)->place, &fen))
		return false;
	use_fen(run, &fen, 0);
	return true;
}

bool pdn_play_setup(struct pdn_replay_run *run, uint32_t index)
{
	const struct pdn_node *const node = &run->game->nodes[index];
	struct pdn_line *const line = run->line;
	struct pdn_fen fen;

	if (!read_fen(run, pdn_node_text(node), node->place, &fen))
		return false;
	if (fen.turn_only) {
		const uint8_t turn = fen.position.turn;

		fen.position = line->position;
		fen.position.turn = turn;
	}
	line->in_doubt &= fen.turn_only;
	line->has_before = false;
	use_fen(run, &fen, index + 1);
	run->replay->has_setup |= pdn_in_main_line(run);
	if (run->is_attempt)
		return true;

	struct pdn_position *const kept = pdn_arena_alloc(run->referee->arena, sizeof *kept);

	if (kept == NULL)
		return false;
	*kept = line->position;
	run->steps[index] = (struct pdn_step){
		.position = kept, .state = PDN_PLAYED, .leaves_doubt = line->in_doubt};
	return true;
}
