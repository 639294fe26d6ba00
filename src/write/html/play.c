#include "write/html/play.h"

#include "draw/scene.h"
#include "rules/fen.h"
#include "write/html/text.h"
#include "write/json.h"

static void put_item(struct pdn_buffer *out, int64_t number)
{
	pdn_put_json_comma(out);
	if (number < 0)
		pdn_put_char(out, '-');
	pdn_put_number(out, (uint64_t)(number < 0 ? -number : number));
}

/* What follows the two lists of pieces in a FEN, from its colon on. */
static struct pdn_text tail_of(struct pdn_html_play *play, struct pdn_buffer *scratch,
			       const struct pdn_position *position)
{
	scratch->length = 0;
	pdn_put_fen(scratch, play->board->form, play->board->notation, position);
	play->json.failed |= scratch->failed;

	const struct pdn_text fen = pdn_buffer_text(scratch);
	struct pdn_text rest = fen;

	pdn_text_cut(&rest, ':');
	pdn_text_cut(&rest, ':');
	return pdn_text_span(pdn_text_end(pdn_text_cut(&rest, ':')), pdn_text_end(fen));
}

static void put_state(struct pdn_html_play *play, const struct pdn_position *before,
		      const struct pdn_position *after)
{
	struct pdn_buffer *const out = &play->json;
	const struct pdn_text tail = tail_of(play, &play->scratch[0], after);

	if (!pdn_text_equal(tail, tail_of(play, &play->scratch[1], before))) {
		pdn_put_json_key(out, "tail");
		pdn_put_html_json(out, tail);
	}
	if (memcmp(before->hand, after->hand, sizeof after->hand) != 0) {
		pdn_put_json_key(out, "hand");
		pdn_putf(out, "[%u,%u]", after->hand[PDN_WHITE], after->hand[PDN_BLACK]);
	}
}

static void put_ending(struct pdn_html_play *play, const struct pdn_replay *replay)
{
	struct pdn_buffer *const words = &play->scratch[0];

	if (replay->turn_unknown)
		pdn_put_json_flag(&play->json, "anyone", true);
	if (replay->outcome.state == PDN_GOING_ON)
		return;
	words->length = 0;
	pdn_put_outcome(words, play->board->form, replay->outcome);
	if (!words->failed && pdn_is_letter(words->data[0]))
		words->data[0] &= ~0x20;
	pdn_put_json_key(&play->json, "say");
	pdn_put_html_json(&play->json, pdn_buffer_text(words));
	play->json.failed |= words->failed;
}

void pdn_html_play_start(struct pdn_html_play *play, const struct pdn_replay *replay)
{
	static const char digits[] = ".0123456789abcdefghijklmnopqrstuvwxyz";
	static const struct pdn_position empty;
	const struct pdn_html_board *const board = play->board;
	const uint8_t *const order = board->form->board.order[board->notation];
	struct pdn_buffer *const out = &play->json;

	_Static_assert(PDN_FIGURES_MAX <= 36, "a kind is one digit");
	pdn_put_string(out, "{\"start\":{\"board\":\"");
	for (unsigned i = 0; i < board->form->board.point_count; i++)
		pdn_put_char(out, digits[pdn_html_kind_at(board, &replay->start, order[i]) + 1]);
	pdn_put_char(out, '"');
	pdn_put_json_number(out, "turn", replay->start.turn);
	put_state(play, &empty, &replay->start);
	if (replay->plies == 0 && !replay->has_setup)
		put_ending(play, replay);
	pdn_put_string(out, "},\"plies\":[");
}

/* Appends the route and the points taken, and does to kinds what the script will do. */
static void put_move(struct pdn_html_play *play, const struct pdn_html_entry *entry,
		     int kinds[PDN_POINTS_MAX])
{
	const struct pdn_html_board *const board = play->board;
	const struct pdn_diagram diagram = {.variant = board->form,
					    .position = entry->after,
					    .before = entry->before,
					    .move = entry->move};
	const struct pdn_scene scene = pdn_scene_of(&diagram);
	const struct pdn_path *const route = &scene.route;
	const int lifted = route->count > 1 ? kinds[route->point[0]] : PDN_HTML_EMPTY;
	struct pdn_buffer *const out = &play->json;

	for (unsigned i = 0; i < route->count; i++)
		put_item(out, board->number[route->point[i]]);
	if (pdn_bits_any(scene.taken)) {
		pdn_put_json_comma(out);
		pdn_put_char(out, '[');
		for (struct pdn_bits rest = scene.taken; pdn_bits_any(rest);) {
			const unsigned point = pdn_bits_pop(&rest);

			put_item(out, board->number[point]);
			kinds[point] = PDN_HTML_EMPTY;
		}
		pdn_put_char(out, ']');
	}
	if (route->count > 1) {
		kinds[route->point[0]] = PDN_HTML_EMPTY;
		kinds[pdn_path_end(route)] = lifted;
	}
}

static void put_corrections(struct pdn_html_play *play, const int kinds[PDN_POINTS_MAX],
			    const struct pdn_position *after)
{
	const struct pdn_html_board *const board = play->board;
	struct pdn_buffer *const out = &play->json;
	const size_t start = out->length;

	for (struct pdn_bits rest = board->form->board.points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);
		const int kind = pdn_html_kind_at(board, after, point);

		if (kind == kinds[point])
			continue;
		if (out->length == start) {
			pdn_put_json_key(out, "set");
			pdn_put_char(out, '[');
		}
		put_item(out, board->number[point]);
		put_item(out, kind);
	}
	if (out->length > start)
		pdn_put_char(out, ']');
}

static void put_exceptions(struct pdn_html_play *play, const struct pdn_html_entry *entry,
			   const int kinds[PDN_POINTS_MAX])
{
	struct pdn_buffer *const out = &play->json;
	const size_t without = out->length;

	pdn_put_json_comma(out);
	pdn_put_char(out, '{');

	const size_t opened = out->length;

	if (entry->parent != play->count - 1)
		pdn_putf(out, "\"from\":%lld", (long long)entry->parent);
	put_corrections(play, kinds, entry->after);
	if (entry->after->turn == entry->before->turn)
		pdn_put_json_number(out, "turn", entry->after->turn);
	put_state(play, entry->before, entry->after);
	if (entry->in_doubt)
		pdn_put_json_flag(out, "doubt", true);
	if (entry->ended != NULL)
		put_ending(play, entry->ended);
	if (out->length == opened)
		out->length = without;
	else
		pdn_put_char(out, '}');
}

int64_t pdn_html_play_add(struct pdn_html_play *play, const struct pdn_html_entry *entry)
{
	int kinds[PDN_POINTS_MAX] = {0};

	for (struct pdn_bits rest = play->board->form->board.points; pdn_bits_any(rest);) {
		const unsigned point = pdn_bits_pop(&rest);

		kinds[point] = pdn_html_kind_at(play->board, entry->before, point);
	}
	pdn_put_json_comma(&play->json);
	pdn_put_char(&play->json, '[');
	if (entry->move != NULL)
		put_move(play, entry, kinds);
	put_exceptions(play, entry, kinds);
	pdn_put_char(&play->json, ']');
	return play->count++;
}

void pdn_put_html_play(struct pdn_buffer *out, const struct pdn_html_play *play)
{
	pdn_put_text(out, pdn_buffer_text(&play->json));
	pdn_put_string(out, "]}");
	out->failed |= play->json.failed;
}

void pdn_html_play_free(struct pdn_html_play *play)
{
	pdn_buffer_free(&play->json);
	pdn_buffer_free(&play->scratch[0]);
	pdn_buffer_free(&play->scratch[1]);
}
