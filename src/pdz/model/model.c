#include "pdz/model/model.h"

#include "pdz/model/effort.h"
#include "pdz/model/primer.h"
#include "pdz/model/table.h"

#include <stdlib.h>

enum { NUMBER_MAX = 99999999, COLUMN_MAX = 255 };

static const struct pdn_trace no_trace = {PDN_NO_PLACE, PDN_NO_PLACE, false};

struct pdn_model *pdn_model_new(struct pdn_coder coder, size_t size)
{
	/* On some 32-bit machines calloc would not align the vectors of the network. */
	struct pdn_model *const model = pdn_table_new(0, sizeof *model);

	if (model == NULL || !pdn_mixer_init(&model->mixer, coder, size) ||
	    !pdn_lexicon_init(&model->lexicon, &model->mixer, size) ||
	    !pdn_policy_init(&model->policy, size)) {
		pdn_model_free(model);
		return NULL;
	}
	model->effort_limit = pdn_effort_limit(size, pdn_encoding(&coder));
	pdn_prime(&model->lexicon);
	return model;
}

void pdn_model_free(struct pdn_model *model)
{
	if (model == NULL)
		return;
	pdn_mixer_free(&model->mixer);
	pdn_lexicon_free(&model->lexicon);
	pdn_rule_book_free(&model->book);
	pdn_policy_free(&model->policy);
	pdn_buffer_free(&model->text);
	free(model);
}

bool pdn_model_lacks_memory(const struct pdn_model *model)
{
	return model->lexicon.pool.failed || model->text.failed || model->book.failed;
}

static enum pdn_token_kind last_kind(const struct pdn_model *model)
{
	return (enum pdn_token_kind)(model->kinds & 0xF);
}

static enum pdn_token_kind expected_kind(const struct pdn_model *model)
{
	switch (last_kind(model)) {
	case PDN_TOKEN_END:
	case PDN_TOKEN_TAG:
	case PDN_TOKEN_RESULT:
		return PDN_TOKEN_TAG;
	case PDN_TOKEN_NUMBER:
		return PDN_TOKEN_MOVE;
	default:
		return model->line.now.count % 2 == 0 ? PDN_TOKEN_NUMBER : PDN_TOKEN_MOVE;
	}
}

/* After a move, the question is mostly whether the game ends here. */
static struct pdn_question about_ending(const struct pdn_model *model)
{
	const struct pdn_view *const view = &model->view;
	const struct pdn_moment *const now = &model->line.now;
	const unsigned turn = view->position.turn;
	const bool captures = view->count > 0 && pdn_bits_any(pdn_view_move(view, 0)->taken);
	const uint32_t tension = pdn_least(view->count, 2) | (uint32_t)captures << 2 |
				 (uint32_t)now->trace[0].captured << 3 |
				 (uint32_t)now->trace[1].captured << 4 |
				 (uint32_t)(model->depth > 0) << 5;
	const uint32_t verdict = pdn_fold(model->tags.result.hash, turn);
	const uint32_t lead = (uint32_t)pdn_view_lead(view);
	const uint32_t pieces = view->pieces[0] + view->pieces[1];

	return (struct pdn_question){
		PDN_ASK_EXPECTED,
		PDN_TOKEN_MOVE,
		4,
		{pdn_fold2(model->kinds & 0xFFFF, now->count % 2, model->depth > 0),
		 pdn_fold2(verdict, lead, tension), pdn_fold2(verdict, now->ply / 4, captures),
		 pdn_fold2(verdict, pieces << 8 | view->count, captures)}};
}

static struct pdn_question about_kind(const struct pdn_model *model)
{
	const enum pdn_token_kind last = last_kind(model);
	const uint32_t state =
		last | model->line.now.count % 2 << 4 | (uint32_t)(model->depth > 0) << 5;
	const uint32_t tag = pdn_fold(state, model->tags.opener.hash);

	if (last == PDN_TOKEN_MOVE)
		return about_ending(model);
	if (last == PDN_TOKEN_NUMBER)
		return (struct pdn_question){PDN_ASK_EXPECTED, last, 1, {model->kinds & 0xFFF}};
	return (struct pdn_question){PDN_ASK_EXPECTED,
				     last,
				     4,
				     {state, pdn_fold(state, model->kinds & 0xFFFF),
				      pdn_fold(tag, model->word),
				      pdn_fold2(tag, model->tags.event.hash, model->kinds & 0xFF)}};
}

static enum pdn_token_kind code_kind(struct pdn_model *model, enum pdn_token_kind kind)
{
	const enum pdn_token_kind expected = expected_kind(model);
	struct pdn_question question = about_kind(model);

	if (pdn_ask_bit(&model->mixer, &question, kind == expected))
		return expected;
	question.topic = PDN_ASK_KIND;
	return (enum pdn_token_kind)pdn_ask_nibble(&model->mixer, &question, kind);
}

static void put_word(struct pdn_model *model, struct pdn_word word)
{
	pdn_put_text(&model->text, pdn_word_text(&model->lexicon, word));
}

static bool show_line(struct pdn_model *model)
{
	struct pdn_view *const view = &model->view;

	if (model->book.count == 0)
		return true;

	const bool shown = pdn_view_show(view, model->book.grid[model->book.current],
					 &model->line.now.position);

	__builtin_prefetch(pdn_openings_slot(&model->policy.openings, view));
	return shown && view->effort <= model->effort_limit;
}

static bool code_nothing(struct pdn_model *model, struct pdn_token *token)
{
	if (token->kind == PDN_TOKEN_NUL)
		pdn_put_char(&model->text, '\0');
	return true;
}

static bool code_tag(struct pdn_model *model, struct pdn_token *token)
{
	pdn_code_tag(&model->tags, &model->lexicon, token->text, token->value);
	put_word(model, model->tags.opener);
	put_word(model, model->tags.value);
	pdn_put_string(&model->text,
		       pdn_text_starts(pdn_buffer_text(&model->text), "/") ? "\"/" : "\"]");
	return true;
}

static bool code_setup(struct pdn_model *model, struct pdn_token *token)
{
	if (last_kind(model) == PDN_TOKEN_SETUP ||
	    !pdn_code_setup(&model->book, &model->lexicon, &model->view, model->tags.fen,
			    &token->setup))
		return false;
	model->tags.fen = (struct pdn_word){0};
	model->line.now.position = token->setup.position;
	if (!token->setup.resumes) {
		model->line.now =
			(struct pdn_moment){token->setup.position, {no_trace, no_trace}, 0, 2};
		model->line.before = model->line.now;
		model->depth = 0;
		model->games++;
	}
	return show_line(model);
}

static bool code_number(struct pdn_model *model, struct pdn_token *token)
{
	uint32_t *const count = &model->line.now.count;
	const struct pdn_question question = {PDN_ASK_NUMBER, 0, 1, {model->kinds & 0xF}};
	const struct pdn_word word =
		pdn_code_word(&model->lexicon, *count % 2, &question, token->text);
	const struct pdn_text text = pdn_word_text(&model->lexicon, word);
	uint32_t number = 0;
	size_t digits = 0;

	for (; digits < text.length && pdn_is_digit(text.at[digits]); digits++)
		number = pdn_least(10 * number + (uint32_t)(text.at[digits] - '0'), NUMBER_MAX);
	if (digits == 0) {
		number = *count / 2;
		pdn_put_number(&model->text, number);
	}
	pdn_put_text(&model->text, text);
	*count = 2 * number + (text.length > digits + 1);
	return true;
}

static void pass_ply(struct pdn_line_of_play *line, struct pdn_trace trace)
{
	line->before = line->now;
	line->now.trace[1] = line->now.trace[0];
	line->now.trace[0] = trace;
	line->now.ply++;
	line->now.count++;
}

static bool code_move(struct pdn_model *model, struct pdn_token *token)
{
	const struct pdn_view *const view = &model->view;
	struct pdn_moment *const now = &model->line.now;
	const struct pdn_story story = {
		{now->trace[0], now->trace[1]}, now->ply, model->games, model->tags.pairing};

	if (view->count == 0)
		return false;

	const struct pdn_grid *const grid = view->grid;
	const struct pdn_move *const move = pdn_view_move(
		view, pdn_code_move(&model->policy, &model->mixer, view, &story, token->move));

	pdn_code_spelling(&model->lexicon, view, move, token->text, &token->stops, &model->text);
	pass_ply(&model->line, (struct pdn_trace){grid->place[move->from], grid->place[move->to],
						  pdn_bits_any(move->taken)});
	pdn_rules_play(&grid->variant, &now->position, move);
	return show_line(model);
}

static bool code_word(struct pdn_model *model, struct pdn_token *token)
{
	const bool comment = token->kind == PDN_TOKEN_COMMENT;
	const uint32_t key = pdn_fold(
		token->kind, token->kind == PDN_TOKEN_RESULT ? model->tags.result.hash : 0);
	const struct pdn_question question = {
		comment ? PDN_ASK_COMMENT : PDN_ASK_WORD,
		0,
		3,
		{key, pdn_fold(key, model->kinds & 0xFF), pdn_fold(key, model->word)}};
	const struct pdn_word word = pdn_code_word(&model->lexicon, key, &question, token->text);

	pdn_put_repeated(&model->text, '{', comment);
	put_word(model, word);
	pdn_put_repeated(&model->text, '}', comment);
	model->word = word.hash;
	if (token->kind == PDN_TOKEN_STRAY)
		pass_ply(&model->line, no_trace);
	return model->text.length > 0;
}

static bool code_bracket(struct pdn_model *model, struct pdn_token *token)
{
	const bool opens = token->kind == PDN_TOKEN_OPEN;

	if (model->depth == (opens ? PDN_LINES_DEEP : 0))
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

static void pass_text(struct pdn_page_layout *layout, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		layout->column++;
		if (text.at[i] == '\n' || text.at[i] == '\r')
			layout->column = layout->moves = 0;
	}
}

/* A gap comes after its token in the code, since a line is broken where the token does not fit. */
static void code_gap(struct pdn_model *model, const struct pdn_token *token)
{
	struct pdn_page_layout *const layout = &model->layout;
	const bool among_moves = token->kind == PDN_TOKEN_NUMBER || token->kind == PDN_TOKEN_MOVE;
	const uint32_t key = (model->kinds & 0xF) << 4 | token->kind;
	const uint32_t length = (uint32_t)model->text.length;
	const uint32_t end = pdn_least(layout->column + length, COLUMN_MAX);
	const uint32_t room = (uint32_t)pdn_clamp((int32_t)(layout->width - end), -8, 8);
	const struct pdn_question question = {
		PDN_ASK_GAP,
		0,
		5,
		{end << 8 | key, room, (layout->moves << 8 | layout->last_moves) << 8 | key,
		 pdn_fold(layout->gap, pdn_least(length, 8) << 8 | key),
		 pdn_least(layout->column, COLUMN_MAX) << 8 | key}};
	const struct pdn_word gap = pdn_code_word(&model->lexicon, key, &question, token->gap);
	const struct pdn_page_layout old = *layout;

	model->gap = pdn_word_text(&model->lexicon, gap);
	layout->gap = gap.hash;
	pass_text(layout, model->gap);
	if (among_moves && old.moves > 0 && layout->moves == 0) {
		layout->last_moves = old.moves;
		layout->width = pdn_least(layout->width, end);
	} else if (among_moves && end >= layout->width) {
		layout->width = end + 1;
	}
	pass_text(layout, pdn_buffer_text(&model->text));
	layout->moves += token->kind == PDN_TOKEN_MOVE && layout->moves < UINT8_MAX;
}

bool pdn_code_token(struct pdn_model *model, struct pdn_token *token)
{
	static bool (*const code[PDN_TOKEN_KINDS])(struct pdn_model *, struct pdn_token *) = {
		[PDN_TOKEN_END] = code_nothing,	  [PDN_TOKEN_TAG] = code_tag,
		[PDN_TOKEN_SETUP] = code_setup,	  [PDN_TOKEN_NUMBER] = code_number,
		[PDN_TOKEN_MOVE] = code_move,	  [PDN_TOKEN_STRAY] = code_word,
		[PDN_TOKEN_WORD] = code_word,	  [PDN_TOKEN_RESULT] = code_word,
		[PDN_TOKEN_COMMENT] = code_word,  [PDN_TOKEN_OPEN] = code_bracket,
		[PDN_TOKEN_CLOSE] = code_bracket, [PDN_TOKEN_NUL] = code_nothing,
	};

	model->text.length = 0;
	model->gap = pdn_text_of("");
	token->kind = code_kind(model, token->kind);
	if (token->kind >= PDN_TOKEN_KINDS || !code[token->kind](model, token))
		return false;
	if (token->kind != PDN_TOKEN_SETUP)
		code_gap(model, token);
	model->kinds = model->kinds << 4 | token->kind;
	return !model->mixer.coder.broken && !model->text.failed;
}
