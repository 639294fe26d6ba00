/*
 * Codes a block token by token. For each token it codes the kind, then the text, then the white
 * space before it, each in the context of the tokens so far. It follows the game on a board, with a
 * stack for variations, so that a move needs only its place among the legal moves. Encoder and
 * decoder run this same code, which keeps their predictions equal. Section 5 of formats/pdz.txt
 * defines this.
 */
#include "pdz/model/model.h"

#include "pdz/model/effort.h"
#include "pdz/model/hash_table.h"
#include "pdz/model/primer.h"

#include <stdlib.h>

struct pdz_model *pdz_model_new(struct pdz_coder coder, size_t size)
{
	/* On some 32-bit machines calloc would not align the vectors of the network. */
	struct pdz_model *const model = pdz_hash_table_new(0, sizeof *model);

	if (model == NULL || !pdz_mixer_init(&model->mixer, coder, size) ||
	    !pdz_lexicon_init(&model->lexicon, &model->mixer, size) ||
	    !pdz_policy_init(&model->policy, size)) {
		pdz_model_free(model);
		return NULL;
	}
	model->effort_limit = pdz_effort_limit(size, pdz_encoding(&coder));
	pdz_prime(&model->lexicon);
	return model;
}

void pdz_model_free(struct pdz_model *model)
{
	if (model == NULL)
		return;
	pdz_mixer_free(&model->mixer);
	pdz_lexicon_free(&model->lexicon);
	pdz_rule_book_free(&model->book);
	pdz_policy_free(&model->policy);
	pdn_buffer_free(&model->text);
	free(model);
}

bool pdz_model_lacks_memory(const struct pdz_model *model)
{
	return model->lexicon.pool.failed || model->text.failed || model->book.failed;
}

static enum pdz_token_kind last_kind(const struct pdz_model *model)
{
	return (enum pdz_token_kind)(model->kinds & 0xF);
}

/* After a move, the question is mostly whether the game ends here. */
static struct pdz_question about_ending(const struct pdz_model *model)
{
	const struct pdz_view *const view = &model->view;
	const struct pdz_moment *const now = &model->line.now;
	const unsigned turn = view->position.turn;
	const bool captures = view->count > 0 && pdn_bits_any(pdz_view_move(view, 0)->taken);
	const uint32_t tension = pdz_least(view->count, 2) | (uint32_t)captures << 2 |
				 (uint32_t)now->trace[0].captured << 3 |
				 (uint32_t)now->trace[1].captured << 4 |
				 (uint32_t)(model->depth > 0) << 5;
	const uint32_t verdict = pdz_hash(model->tags.result.hash, turn);
	const uint32_t lead = (uint32_t)pdz_view_lead(view);
	const uint32_t pieces = view->pieces[0] + view->pieces[1];

	return (struct pdz_question){
		PDZ_ASK_EXPECTED,
		PDZ_TOKEN_MOVE,
		4,
		{pdz_hash2(model->kinds & 0xFFFF, now->count % 2, model->depth > 0),
		 pdz_hash2(verdict, lead, tension), pdz_hash2(verdict, now->ply / 4, captures),
		 pdz_hash2(verdict, pieces << 8 | view->count, captures)}};
}

static struct pdz_question about_kind(const struct pdz_model *model)
{
	const enum pdz_token_kind last = last_kind(model);
	const uint32_t state =
		last | model->line.now.count % 2 << 4 | (uint32_t)(model->depth > 0) << 5;
	const uint32_t tag = pdz_hash(state, model->tags.opener.hash);

	if (last == PDZ_TOKEN_MOVE)
		return about_ending(model);
	if (last == PDZ_TOKEN_NUMBER)
		return (struct pdz_question){PDZ_ASK_EXPECTED, last, 1, {model->kinds & 0xFFF}};
	return (struct pdz_question){PDZ_ASK_EXPECTED,
				     last,
				     4,
				     {state, pdz_hash(state, model->kinds & 0xFFFF),
				      pdz_hash(tag, model->word),
				      pdz_hash2(tag, model->tags.event.hash, model->kinds & 0xFF)}};
}

static enum pdz_token_kind code_kind(struct pdz_model *model, enum pdz_token_kind kind)
{
	const enum pdz_token_kind expected = pdz_expected_kind(last_kind(model), &model->line);
	struct pdz_question question = about_kind(model);

	if (pdz_ask_bit(&model->mixer, &question, kind == expected))
		return expected;
	question.topic = PDZ_ASK_KIND;
	return (enum pdz_token_kind)pdz_ask_nibble(&model->mixer, &question, kind);
}

static void put_word(struct pdz_model *model, struct pdz_word word)
{
	pdn_put_text(&model->text, pdz_word_text(&model->lexicon, word));
}

static bool show_line(struct pdz_model *model)
{
	struct pdz_view *const view = &model->view;

	if (model->book.count == 0)
		return true;

	const bool shown = pdz_view_show(view, model->book.grid[model->book.current],
					 &model->line.now.position);

	__builtin_prefetch(pdz_openings_slot(&model->policy.openings, view));
	return shown && view->effort <= model->effort_limit;
}

static bool code_nothing(struct pdz_model *model, struct pdz_token *token)
{
	if (token->kind == PDZ_TOKEN_NUL)
		pdn_put_char(&model->text, '\0');
	return true;
}

static bool code_tag(struct pdz_model *model, struct pdz_token *token)
{
	pdz_code_tag(&model->tags, &model->lexicon, token->text, token->value);
	put_word(model, model->tags.opener);
	put_word(model, model->tags.value);
	pdn_put_string(&model->text,
		       pdn_text_starts(pdn_buffer_text(&model->text), "/") ? "\"/" : "\"]");
	return true;
}

static bool code_setup(struct pdz_model *model, struct pdz_token *token)
{
	if (last_kind(model) == PDZ_TOKEN_SETUP ||
	    !pdz_code_setup(&model->book, &model->lexicon, &model->view, model->tags.fen,
			    &token->setup))
		return false;
	model->tags.fen = (struct pdz_word){0};
	model->line.now.position = token->setup.position;
	if (!token->setup.resumes) {
		pdz_start_line(&model->line);
		model->depth = 0;
		model->games++;
	}
	return show_line(model);
}

static bool code_number(struct pdz_model *model, struct pdz_token *token)
{
	uint32_t *const count = &model->line.now.count;
	const struct pdz_question question = {PDZ_ASK_NUMBER, 0, 1, {model->kinds & 0xF}};
	const struct pdz_word word =
		pdz_code_word(&model->lexicon, *count % 2, &question, token->text);
	const struct pdn_text text = pdz_word_text(&model->lexicon, word);

	if (!pdz_states_number(text))
		pdn_put_number(&model->text, *count / 2);
	pdn_put_text(&model->text, text);
	*count = pdz_count_after(*count, text);
	return true;
}

static bool code_move(struct pdz_model *model, struct pdz_token *token)
{
	const struct pdz_view *const view = &model->view;
	struct pdz_moment *const now = &model->line.now;
	const struct pdz_move_history history = {
		{now->trace[0], now->trace[1]}, now->ply, model->games, model->tags.pairing};

	if (view->count == 0)
		return false;

	const struct pdz_grid *const grid = view->grid;
	const struct pdn_move *const move = pdz_view_move(
		view, pdz_code_move(&model->policy, &model->mixer, view, &history, token->move));

	pdz_code_spelling(&model->lexicon, view, move, token->text, &token->stops, &model->text);
	pdz_pass_ply(&model->line,
		     (struct pdz_trace){grid->place[move->from], grid->place[move->to],
					pdn_bits_any(move->taken)});
	pdz_play(&grid->variant, &now->position, move);
	return show_line(model);
}

static bool code_word(struct pdz_model *model, struct pdz_token *token)
{
	const bool comment = token->kind == PDZ_TOKEN_COMMENT;
	const uint32_t key = pdz_hash(
		token->kind, token->kind == PDZ_TOKEN_RESULT ? model->tags.result.hash : 0);
	const struct pdz_question question = {
		comment ? PDZ_ASK_COMMENT : PDZ_ASK_WORD,
		0,
		3,
		{key, pdz_hash(key, model->kinds & 0xFF), pdz_hash(key, model->word)}};
	const struct pdz_word word = pdz_code_word(&model->lexicon, key, &question, token->text);

	pdn_put_repeated(&model->text, '{', comment);
	put_word(model, word);
	pdn_put_repeated(&model->text, '}', comment);
	model->word = word.hash;
	if (token->kind == PDZ_TOKEN_STRAY)
		pdz_pass_ply(&model->line, pdz_no_trace());
	return model->text.length > 0;
}

static bool code_bracket(struct pdz_model *model, struct pdz_token *token)
{
	const bool opens = token->kind == PDZ_TOKEN_OPEN;

	if (model->depth == (opens ? PDZ_LINES_DEEP : 0))
		return false;
	if (opens) {
		model->outer[model->depth++] = model->line;
		model->line.now = model->line.before;
	} else {
		model->line = model->outer[--model->depth];
	}
	pdn_put_char(&model->text, opens ? '(' : ')');
	return show_line(model);
}

/* A gap comes after its token in the code, since a line is broken where the token does not fit. */
static void code_gap(struct pdz_model *model, const struct pdz_token *token)
{
	struct pdz_page_layout *const layout = &model->layout;
	const bool among_moves = token->kind == PDZ_TOKEN_NUMBER || token->kind == PDZ_TOKEN_MOVE;
	const uint32_t key = (model->kinds & 0xF) << 4 | token->kind;
	const uint32_t length = (uint32_t)model->text.length;
	const uint32_t end = pdz_least(layout->column + length, PDZ_COLUMN_MAX);
	const uint32_t room = (uint32_t)pdz_clamp((int32_t)(layout->width - end), -8, 8);
	const struct pdz_question question = {
		PDZ_ASK_GAP,
		0,
		5,
		{end << 8 | key, room, (layout->moves << 8 | layout->last_moves) << 8 | key,
		 pdz_hash(layout->gap, pdz_least(length, 8) << 8 | key),
		 pdz_least(layout->column, PDZ_COLUMN_MAX) << 8 | key}};
	const struct pdz_word gap = pdz_code_word(&model->lexicon, key, &question, token->gap);

	model->gap = pdz_word_text(&model->lexicon, gap);
	layout->gap = gap.hash;
	pdz_pass_gap(layout, model->gap, among_moves, end);
	pdz_pass_text(layout, pdn_buffer_text(&model->text));
	layout->moves += token->kind == PDZ_TOKEN_MOVE && layout->moves < UINT8_MAX;
}

bool pdz_code_token(struct pdz_model *model, struct pdz_token *token)
{
	static bool (*const code[PDZ_TOKEN_KINDS])(struct pdz_model *, struct pdz_token *) = {
		[PDZ_TOKEN_END] = code_nothing,	  [PDZ_TOKEN_TAG] = code_tag,
		[PDZ_TOKEN_SETUP] = code_setup,	  [PDZ_TOKEN_NUMBER] = code_number,
		[PDZ_TOKEN_MOVE] = code_move,	  [PDZ_TOKEN_STRAY] = code_word,
		[PDZ_TOKEN_WORD] = code_word,	  [PDZ_TOKEN_RESULT] = code_word,
		[PDZ_TOKEN_COMMENT] = code_word,  [PDZ_TOKEN_OPEN] = code_bracket,
		[PDZ_TOKEN_CLOSE] = code_bracket, [PDZ_TOKEN_NUL] = code_nothing,
	};

	model->text.length = 0;
	model->gap = pdn_text_of("");
	token->kind = code_kind(model, token->kind);
	if (token->kind >= PDZ_TOKEN_KINDS || !code[token->kind](model, token))
		return false;
	if (token->kind != PDZ_TOKEN_SETUP)
		code_gap(model, token);
	model->kinds = model->kinds << 4 | token->kind;
	return !model->mixer.coder.broken && !model->text.failed;
}
