/*
 * Turns text into the tokens that a model codes. A legal move is cheap, since the model only has to
 * say which of the legal moves it is. So at the start of each game the rules and the position are
 * guessed and sent as a set-up token. An illegal move is sent as text, and is forced on a second
 * board, the shadow. As soon as a later move is legal on the shadow, that position is sent and
 * cheap moves resume. Any choice of tokens decodes, so this file may change freely.
 */
#include "pdz/encode/encode.h"

#include "pdz/deflate.h"
#include "pdz/encode/rules_guesser.h"
#include "pdz/fast/model.h"
#include "pdz/model/effort.h"
#include "rules/path.h"

#include <stdlib.h>

/* The model that takes the tokens, which is one of two, and the parts that both have. */
struct target {
	struct pdz_model *mixing;
	struct pdz_fast_model *fast;
	const struct pdz_rule_book *book;
	const struct pdz_view *view;
	const struct pdz_moment *now;
	const unsigned *depth;
	const struct pdn_buffer *code;
};

struct encoder {
	struct target model;
	enum pdz_token_kind last;
	struct pdz_lexer lexer;
	struct pdz_header_clues clues;
	bool between_games;
	/* After an illegal move: the board as its writer seems to have it. */
	bool uses_shadow;
	struct pdn_position shadow;
	struct pdz_token token;
	struct pdz_rules_guesser guesser;
	struct pdz_view view;
};

static bool put_token(struct encoder *encoder)
{
	encoder->last = encoder->token.kind;
	return encoder->model.fast != NULL
		       ? pdz_fast_code_token(encoder->model.fast, &encoder->token)
		       : pdz_code_token(encoder->model.mixing, &encoder->token);
}

static bool put_setup(struct encoder *encoder, struct pdz_setup setup)
{
	encoder->token.kind = PDZ_TOKEN_SETUP;
	encoder->token.setup = setup;
	encoder->uses_shadow = false;
	return put_token(encoder);
}

static bool resume(struct encoder *encoder, struct pdn_position position)
{
	return put_setup(encoder, (struct pdz_setup){.grid = encoder->model.book->current,
						     .position = position,
						     .resumes = true});
}

static bool start_game(struct encoder *encoder, struct pdz_lexer lexer)
{
	struct pdz_setup setup;
	const bool found = pdz_guess_setup(&encoder->guesser, encoder->model.book, lexer,
					   &encoder->clues, &setup);

	encoder->between_games = false;
	encoder->clues = (struct pdz_header_clues){{"", 0}, {"", 0}};
	return !found || put_setup(encoder, setup);
}

/* Whether the stops lie along the move's route, where the family can tell. */
static bool follows_route(const struct pdz_view *view, const struct pdz_stops *stops,
			  const struct pdn_move *move)
{
	struct pdn_path path;

	pdn_path_full(&view->grid->variant, &view->position, move, &path);
	return path.count == stops->count && memcmp(path.point, stops->point, path.count) == 0;
}

static bool find_move(const struct pdz_view *view, struct pdz_token *token)
{
	bool found = false;

	for (unsigned i = 0; i < view->count; i++) {
		const struct pdn_move *const move = pdz_view_move(view, i);

		if (pdz_stops_fit(&token->stops, move) &&
		    (!found || follows_route(view, &token->stops, move))) {
			token->move = i;
			found = true;
		}
	}
	return found;
}

/* Moves a piece whatever the rules say, and takes the opposing ones that it passes. */
static void force_leg(const struct pdn_board *board, struct pdn_position *position, unsigned from,
		      unsigned to)
{
	const unsigned side = pdn_bits_has(position->side[PDN_BLACK], from);
	const enum pdn_piece piece = pdn_piece_at(position, from);
	enum pdn_direction direction = PDN_NORTH;
	unsigned at = from;

	if (!pdn_bits_has(pdn_occupied(position), from))
		return;
	for (unsigned steps = pdn_board_way(board, from, to, &direction); steps > 1; steps--) {
		at = board->next[at][direction];
		pdn_position_clear(position, pdn_bits_and(pdn_bit(at), position->side[!side]));
	}
	pdn_position_clear(position, pdn_bits_or(pdn_bit(from), pdn_bit(to)));
	pdn_position_put(position, to, side, piece);
}

/* Whether a move that is illegal in the model's position is legal on the shadow board. */
static bool recover(struct encoder *encoder)
{
	const struct pdz_grid *const grid = encoder->model.view->grid;
	const struct pdz_stops *const stops = &encoder->token.stops;
	struct pdn_position *const shadow = &encoder->shadow;

	if (!encoder->uses_shadow)
		*shadow = encoder->model.view->position;
	encoder->uses_shadow = true;
	shadow->turn = pdn_bits_has(shadow->side[PDN_BLACK], stops->point[0]);
	pdn_forget_streaks(shadow);
	if (pdz_setup_allows(&grid->variant, shadow) &&
	    pdz_guesser_moves(&encoder->guesser, &grid->variant, shadow)) {
		pdz_view_show(&encoder->view, grid, shadow);
		if (find_move(&encoder->view, &encoder->token))
			return true;
	}
	for (unsigned i = 1; i < stops->count; i++)
		force_leg(&grid->variant.board, shadow, stops->point[i - 1], stops->point[i]);
	return false;
}

static bool prepare_move(struct encoder *encoder, const struct pdz_piece_of_text *piece)
{
	const struct pdz_view *const view = encoder->model.view;
	struct pdz_token *const token = &encoder->token;

	token->kind = piece->count > 1 ? PDZ_TOKEN_STRAY : PDZ_TOKEN_WORD;
	if (view->grid == NULL ||
	    !pdz_piece_stops(&view->grid->variant.board, piece, &token->stops))
		return true;
	if ((encoder->uses_shadow && piece->count > 1) || !find_move(view, token)) {
		if (piece->count == 1 || encoder->last == PDZ_TOKEN_SETUP || !recover(encoder))
			return true;
		if (!resume(encoder, encoder->shadow) || !find_move(view, token))
			return false;
	}
	token->kind = PDZ_TOKEN_MOVE;
	token->text = (struct pdn_text){piece->shape, piece->shape_length};
	return true;
}

static void prepare_tag(struct encoder *encoder, const struct pdz_piece_of_text *piece)
{
	struct pdz_token *const token = &encoder->token;

	token->text = pdn_text_span(piece->whole.at, piece->inside.at);
	token->value = piece->inside;
	encoder->between_games |= piece->whole.at[0] == '[';

	struct pdn_text rest = pdn_text_after(token->text, 1);
	const struct pdn_text name = pdn_text_trim(pdn_text_cut(&rest, '"'));

	if (pdn_text_is_like(name, "FEN"))
		encoder->clues.fen = piece->inside;
	else if (pdn_text_is_like(name, "GameType"))
		encoder->clues.game_type = piece->inside;
}

/* A number that is the expected one is coded as its dots alone. */
static void prepare_number(struct encoder *encoder)
{
	struct pdn_text *const text = &encoder->token.text;
	char digits[24];
	const size_t length =
		(size_t)(pdn_spell_number(digits, encoder->model.now->count / 2) - digits);

	if (length < text->length && text->at[length] == '.' &&
	    memcmp(text->at, digits, length) == 0)
		*text = pdn_text_after(*text, length);
}

static bool prepare(struct encoder *encoder, const struct pdz_piece_of_text *piece)
{
	struct pdz_token *const token = &encoder->token;
	const unsigned depth = *encoder->model.depth;

	token->kind = piece->kind;
	token->gap = piece->gap;
	token->text = piece->kind == PDZ_TOKEN_COMMENT ? piece->inside : piece->whole;
	switch (piece->kind) {
	case PDZ_TOKEN_MOVE:
		return prepare_move(encoder, piece);
	case PDZ_TOKEN_TAG:
		prepare_tag(encoder, piece);
		break;
	case PDZ_TOKEN_NUMBER:
		prepare_number(encoder);
		break;
	case PDZ_TOKEN_RESULT:
		encoder->between_games |= depth == 0;
		break;
	case PDZ_TOKEN_OPEN:
	case PDZ_TOKEN_CLOSE:
		if (depth == (piece->kind == PDZ_TOKEN_OPEN ? PDZ_LINES_DEEP : 0))
			token->kind = PDZ_TOKEN_WORD;
		encoder->uses_shadow = false;
		break;
	default:
		break;
	}
	return true;
}

/* Sets the board up if play starts with this piece, or goes on after a FEN among the moves. */
static bool set_up(struct encoder *encoder, const struct pdz_piece_of_text *piece,
		   struct pdz_lexer before)
{
	const struct target *const model = &encoder->model;
	const struct pdn_text fen = encoder->clues.fen;
	struct pdn_position position;

	if (piece->kind != PDZ_TOKEN_NUMBER && piece->kind != PDZ_TOKEN_MOVE)
		return true;
	if (encoder->between_games || (pdn_text_is(piece->whole, "1.") && *model->depth == 0 &&
				       model->now->ply > 1 && fen.length == 0))
		return start_game(encoder, before);
	if (fen.length == 0)
		return true;
	if (model->view->grid == NULL || !pdz_guess_position(&model->view->grid->variant, fen,
							     &model->view->position, &position))
		return start_game(encoder, before);
	encoder->clues.fen.length = 0;
	return resume(encoder, position);
}

/* Gives up when the code grows longer than the text, or the search for rules takes too long. */
static bool put_tokens(struct encoder *encoder)
{
	const size_t size = encoder->lexer.rest.length;
	const uint64_t effort_limit = pdz_effort_limit(size, true);
	struct pdz_piece_of_text piece;

	do {
		const struct pdz_lexer before = encoder->lexer;

		pdz_next_piece(&encoder->lexer, &piece);
		if (!set_up(encoder, &piece, before) || !prepare(encoder, &piece) ||
		    !put_token(encoder) || encoder->model.code->length > size ||
		    encoder->guesser.effort > effort_limit)
			return false;
	} while (piece.kind != PDZ_TOKEN_END);
	return true;
}

static bool encode(struct target model, struct pdn_text plain,
		   const struct pdz_candidate_variants *candidates)
{
	struct encoder *const encoder = calloc(1, sizeof *encoder);

	if (encoder == NULL)
		return false;
	encoder->model = model;
	encoder->lexer.rest = plain;
	encoder->clues = (struct pdz_header_clues){{"", 0}, {"", 0}};
	encoder->between_games = true;
	encoder->guesser.candidates = candidates;

	const bool done = put_tokens(encoder);

	pdz_guesser_free(&encoder->guesser);
	free(encoder);
	return done;
}

bool pdz_records_encode(struct pdn_buffer *out, struct pdn_text plain,
			const struct pdz_candidate_variants *candidates)
{
	struct pdz_model *const model = pdz_model_new(pdz_encoder(out), plain.length);

	if (model == NULL)
		return false;

	const struct target target = {
		model, NULL, &model->book, &model->view, &model->line.now, &model->depth, out};
	const bool done = encode(target, plain, candidates);

	if (done)
		pdz_coder_finish(&model->mixer.coder);
	pdz_model_free(model);
	return done && !out->failed;
}

/* Ends the code, states its length in the room before it, and appends the spelled words. */
static bool finish_fast(struct pdn_buffer *out, struct pdz_fast_model *model, size_t size)
{
	const struct pdn_buffer *const spelled = &model->words.spelled;
	struct pdn_buffer packed = {0};

	pdz_range_finish(&model->coder);
	if (out->failed || spelled->failed)
		return false;
	for (unsigned i = 0; i < PDZ_FAST_LENGTH_SIZE; i++)
		out->data[i] = (char)((out->length - PDZ_FAST_LENGTH_SIZE) >> 8 * i);

	const bool done =
		pdz_deflate(&packed, pdn_buffer_text(spelled), (uint32_t)size, PDZ_USUAL) &&
		packed.length > 0;

	pdn_put_text(out, pdn_buffer_text(&packed));
	pdn_buffer_free(&packed);
	return done && !out->failed;
}

bool pdz_fast_encode(struct pdn_buffer *out, struct pdn_text plain,
		     const struct pdz_candidate_variants *candidates)
{
	struct pdz_fast_model *const model =
		pdz_fast_model_new(pdz_range_encoder(out), plain.length);

	if (model == NULL)
		return false;
	pdn_put_repeated(out, '\0', PDZ_FAST_LENGTH_SIZE);

	const struct target target = {
		NULL, model, &model->book, &model->view, &model->line.now, &model->depth, out};
	const bool done =
		encode(target, plain, candidates) && finish_fast(out, model, plain.length);

	pdz_fast_model_free(model);
	return done;
}
