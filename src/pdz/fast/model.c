/*
 * Codes the same tokens as model/model.c, but without mixing contexts: each decision has one
 * adaptive counter. That makes an archive about two fifths larger, and unpacking many times faster.
 * Section 11.3 of formats/pdz.txt defines this.
 */
#include "pdz/fast/model.h"

#include "pdz/fast/setup.h"
#include "pdz/model/effort.h"

#include <stdlib.h>

enum {
	/* What a token may have beyond its two words: digits, brackets or the names of stops. */
	TOKEN_EXTRA = 3 * PDZ_STOPS_MAX + PDZ_WORD_SLACK,
	EASY_JUMPS = 64,
};

struct pdz_fast_model *pdz_fast_model_new(struct pdz_range_coder coder, size_t size)
{
	struct pdz_fast_model *const model = calloc(1, sizeof *model);

	if (model == NULL)
		return NULL;
	model->coder = coder;
	if (pdz_words_init(&model->words, &model->coder, size))
		model->text = calloc(model->words.room + TOKEN_EXTRA, 1);
	if (model->text == NULL) {
		pdz_fast_model_free(model);
		return NULL;
	}
	model->left = size;
	model->effort_limit = pdz_effort_limit(size, pdz_range_encoding(&coder));
	for (unsigned i = 0; i < PDZ_CHOICES_MAX; i++)
		model->view.order[i] = i;
	pdz_chooser_init(&model->chooser);
	return model;
}

void pdz_fast_model_free(struct pdz_fast_model *model)
{
	if (model == NULL)
		return;
	pdz_words_free(&model->words);
	pdz_rule_book_free(&model->book);
	free(model->text);
	free(model);
}

/* Both sides have PDZ_WORD_SLACK bytes, so that a short text is one move of the processor. */
PDZ_INLINE char *copy(char *out, struct pdn_text text)
{
	if (text.length <= PDZ_WORD_SLACK)
		memcpy(out, text.at, PDZ_WORD_SLACK);
	else
		memcpy(out, text.at, text.length);
	return out + text.length;
}

static uint32_t about_kind(const struct pdz_fast_model *model, enum pdz_token_kind last)
{
	const struct pdz_moment *const now = &model->line.now;
	uint32_t detail = 0;

	if (last == PDZ_TOKEN_TAG)
		return model->tags.opener << 4 | last;
	if (last == PDZ_TOKEN_MOVE)
		detail = pdz_least(model->view.count, 2) + 4U * now->trace[0].captured +
			 8 * pdz_least(now->ply / 16, 3);
	return detail << 14 | (uint32_t)(model->depth > 0) << 13 | now->count % 2 << 12 |
	       (model->kinds & 0xFFF);
}

static enum pdz_token_kind code_kind(struct pdz_fast_model *model, enum pdz_token_kind kind)
{
	const enum pdz_token_kind last = (enum pdz_token_kind)(model->kinds & 0xF);
	const enum pdz_token_kind expected = pdz_expected_kind(last, &model->line);
	const uint32_t context = about_kind(model, last);

	if (pdz_range_bit(&model->coder, &model->words.layout_odds, context, kind == expected))
		return expected;
	return (enum pdz_token_kind)pdz_range_number(&model->coder, &model->words.odds,
						     pdz_hash(4, context & 0x3FFF), 4, kind);
}

static uint64_t effort_of_list(const struct pdz_view *view)
{
	unsigned most = 0;

	for (unsigned i = 0; i < view->count; i++)
		if (pdn_bits_any(view->moves.move[i].taken) &&
		    pdn_bits_count(view->moves.move[i].taken) > most)
			most = pdn_bits_count(view->moves.move[i].taken);
	return pdz_effort(&view->grid->variant, &view->position, view->count, most);
}

PDZ_INLINE bool list_moves(struct pdz_fast_model *model)
{
	struct pdz_view *const view = &model->view;

	if (view->grid == NULL)
		return true;
	if (!pdz_list_moves(&view->grid->variant, &model->line.now.position, &view->moves))
		return false;
	view->position = model->line.now.position;
	view->count = (unsigned)view->moves.count;
	/* A decoder may count less than all, and spares itself the easy searches. */
	view->effort += pdz_range_encoding(&model->coder) || view->moves.jumps > EASY_JUMPS
				? effort_of_list(view)
				: view->count;
	return view->effort <= model->effort_limit;
}

static bool code_setup(struct pdz_fast_model *model, struct pdz_token *token)
{
	if ((model->kinds & 0xF) == PDZ_TOKEN_SETUP ||
	    !pdz_fast_code_setup(&model->book, &model->words, &model->line.now.position,
				 model->tags.fen, &token->setup))
		return false;
	model->tags.fen = 0;
	model->view.grid = model->book.grid[model->book.current];
	model->line.now.position = token->setup.position;
	if (!token->setup.resumes) {
		pdz_start_line(&model->line);
		model->depth = 0;
	}
	return list_moves(model);
}

/* This and the like of it spell a token in the model's text, and return its end or null. */
static char *code_tag(struct pdz_fast_model *model, const struct pdz_token *token)
{
	pdz_fast_code_tag(&model->tags, &model->words, token->text, token->value);

	const struct pdn_text opener = pdz_words_text(&model->words, model->tags.opener);
	const struct pdn_text value = pdz_words_text(&model->words, model->tags.value);

	if (opener.length == 0 || opener.length + value.length > model->left)
		return NULL;
	return pdn_spell_string(copy(copy(model->text, opener), value),
				opener.at[0] == '/' ? "\"/" : "\"]");
}

static char *code_number(struct pdz_fast_model *model, const struct pdz_token *token)
{
	uint32_t *const count = &model->line.now.count;
	const uint32_t word = pdz_words_code(&model->words, PDZ_GROUP_NUMBER, *count % 2,
					     model->kinds & 0xF, token->text);
	const struct pdn_text text = pdz_words_text(&model->words, word);
	char *const end =
		pdz_states_number(text) ? model->text : pdn_spell_number(model->text, *count / 2);

	*count = pdz_count_after(*count, text);
	return copy(end, text);
}

/* Codes each of count stops, against the likely route. */
static void code_stops(struct pdz_fast_model *model, const struct pdn_move *move,
		       const struct pdz_stops *wanted, unsigned count, struct pdz_stops *stops)
{
	const struct pdz_grid *const grid = model->view.grid;
	const struct pdz_stops route = pdz_likely_route(&model->view, move);
	struct pdz_odds_table *const odds = &model->words.odds;

	for (unsigned i = 0; i < count; i++) {
		const unsigned guess = i + 1 < count && i < route.count ? route.point[i] : move->to;
		const uint32_t context = (i > 0 && i + 1 < count) + 2U * (route.count == count);
		unsigned place = grid->place[guess];

		if (!pdz_range_bit(&model->coder, odds, pdz_hash(5, context),
				   wanted->point[i] == guess))
			place = pdz_range_number(&model->coder, odds, pdz_hash(6, 0), 7,
						 grid->place[wanted->point[i]]);
		model->coder.broken |= place >= grid->count;
		stops->point[i] = grid->point[place < grid->count ? place : 0];
	}
}

static char *spell_move(char *out, const struct pdn_board *board, struct pdn_text shape,
			const uint8_t *point)
{
	for (size_t i = 0; i < shape.length; i++) {
		if (shape.at[i] == PDZ_MARK_NUMBER)
			out = pdn_spell_number(out, board->square[PDN_NUMERIC][*point++]);
		else if (pdz_is_mark(shape.at[i]))
			out = pdz_spell_stop(out, board, shape.at[i], *point++);
		else
			*out++ = shape.at[i];
	}
	return out;
}

static char *code_spelling(struct pdz_fast_model *model, const struct pdn_move *move,
			   const struct pdz_token *token)
{
	const struct pdn_board *const board = &model->view.grid->variant.board;
	const unsigned taken =
		pdn_bits_any(move->taken) ? pdz_least(pdn_bits_count(move->taken), 31) : 0;
	struct pdz_stops stops;

	pdz_stops_of(move, &stops);

	const uint32_t shape = pdz_words_code(&model->words, PDZ_GROUP_SHAPE,
					      8 * taken + stops.count, 0, token->text);
	const unsigned marks = model->words.entry[shape].marks;

	if (marks == 0 || marks > PDZ_STOPS_MAX)
		return NULL;
	if (marks != stops.count)
		code_stops(model, move, &token->stops, marks, &stops);
	return spell_move(model->text, board, pdz_words_text(&model->words, shape), stops.point);
}

static char *code_move(struct pdz_fast_model *model, const struct pdz_token *token)
{
	const struct pdz_view *const view = &model->view;

	if (view->count == 0)
		return NULL;

	const struct pdz_grid *const grid = view->grid;
	const struct pdn_move *const move =
		&view->moves.move[view->count == 1 ? 0
						   : pdz_code_choice(&model->chooser, &model->coder,
								     view, token->move)];

	pdz_pass_ply(&model->line,
		     (struct pdz_trace){grid->place[move->from], grid->place[move->to],
					pdn_bits_any(move->taken)});
	pdz_play(&grid->variant, &model->line.now.position, move);

	char *const end = code_spelling(model, move, token);

	return list_moves(model) ? end : NULL;
}

static char *code_word(struct pdz_fast_model *model, const struct pdz_token *token)
{
	const bool comment = token->kind == PDZ_TOKEN_COMMENT;
	const unsigned key = token->kind == PDZ_TOKEN_RESULT
				     ? 16 + model->words.entry[model->tags.result].rank % 64
				     : token->kind;
	const uint32_t word =
		pdz_words_code(&model->words, comment ? PDZ_GROUP_COMMENT : PDZ_GROUP_WORD, key,
			       model->kinds & 0xF, token->text);
	char *end = model->text;

	if (token->kind == PDZ_TOKEN_STRAY)
		pdz_pass_ply(&model->line, pdz_no_trace());
	if (comment)
		*end++ = '{';
	end = copy(end, pdz_words_text(&model->words, word));
	if (comment)
		*end++ = '}';
	return end > model->text ? end : NULL;
}

static char *code_bracket(struct pdz_fast_model *model, bool opens)
{
	if (model->depth == (opens ? PDZ_LINES_DEEP : 0))
		return NULL;
	if (opens) {
		model->outer[model->depth++] = model->line;
		model->line.now = model->line.before;
	} else {
		model->line = model->outer[--model->depth];
	}
	return list_moves(model) ? pdn_spell_string(model->text, opens ? "(" : ")") : NULL;
}

static char *code_text(struct pdz_fast_model *model, const struct pdz_token *token)
{
	if (token->kind == PDZ_TOKEN_MOVE)
		return code_move(model, token);
	if (token->kind == PDZ_TOKEN_NUMBER)
		return code_number(model, token);
	switch (token->kind) {
	case PDZ_TOKEN_END:
		return model->text;
	case PDZ_TOKEN_TAG:
		return code_tag(model, token);
	case PDZ_TOKEN_STRAY:
	case PDZ_TOKEN_WORD:
	case PDZ_TOKEN_RESULT:
	case PDZ_TOKEN_COMMENT:
		return code_word(model, token);
	case PDZ_TOKEN_OPEN:
	case PDZ_TOKEN_CLOSE:
		return code_bracket(model, token->kind == PDZ_TOKEN_OPEN);
	case PDZ_TOKEN_NUL:
		model->text[0] = '\0';
		return model->text + 1;
	default:
		return NULL;
	}
}

/* A gap comes after its token in the code, since a line is broken where the token does not fit. */
static struct pdn_text code_gap(struct pdz_fast_model *model, const struct pdz_token *token,
				struct pdn_text text)
{
	struct pdz_page_layout *const layout = &model->layout;
	const bool among_moves = token->kind == PDZ_TOKEN_NUMBER || token->kind == PDZ_TOKEN_MOVE;
	const uint32_t end = pdz_least(layout->column + (uint32_t)text.length, PDZ_COLUMN_MAX);
	const uint32_t room = (uint32_t)pdz_clamp((int32_t)(layout->width - end) + 1, 0, 15);
	const uint32_t context = 2 * room + (layout->moves == layout->last_moves);
	const struct pdn_text gap = pdz_words_text(
		&model->words,
		pdz_words_code(&model->words, PDZ_GROUP_GAP,
			       (model->kinds & 0xF) << 4 | token->kind, context, token->gap));

	pdz_pass_gap(layout, gap, among_moves, end);
	if (token->kind == PDZ_TOKEN_COMMENT)
		pdz_pass_text(layout, text);
	else
		layout->column += (uint32_t)text.length;
	layout->moves += token->kind == PDZ_TOKEN_MOVE && layout->moves < UINT8_MAX;
	return gap;
}

static bool code_written(struct pdz_fast_model *model, const struct pdz_token *token)
{
	const char *const end = code_text(model, token);

	if (end == NULL)
		return false;

	const struct pdn_text text = pdn_text_span(model->text, end);
	const struct pdn_text gap = code_gap(model, token, text);

	if (gap.length + text.length > model->left)
		return false;
	model->left -= gap.length + text.length;
	if (model->out != NULL)
		model->out = copy(copy(model->out, gap), text);
	return true;
}

bool pdz_fast_code_token(struct pdz_fast_model *model, struct pdz_token *token)
{
	token->kind = code_kind(model, token->kind);

	const bool coded = token->kind == PDZ_TOKEN_SETUP ? code_setup(model, token)
							  : code_written(model, token);

	model->kinds = model->kinds << 4 | token->kind;
	return coded && !model->coder.broken;
}
