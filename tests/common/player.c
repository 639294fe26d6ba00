#include "common/player.h"

#include "common/memory.h"
#include "record/result.h"
#include "replay/players.h"

enum { DEPTH_MAX = 3, LINE_WIDTH = 70 };

static const char *const marks[] = {"!", "?", "!?", "??", "(!)"};
static const char *const comments[] = {"plain",
				       " padded ",
				       "",
				       "<b>&amp;\"quoted\"</b> ]]>",
				       "two\nlines",
				       "[%clk 0:01:02]",
				       "Привет, señor ½",
				       "bell\a \\u0041",
				       "(1. 32-28) 1-0 *",
				       "\n[Event \"quoted\"]\n"};

static void separate(struct pdn_buffer *text)
{
	const char *const line = pdn_text_last(pdn_buffer_text(text), '\n');

	pdn_put_char(text,
		     line != NULL && text->data + text->length - line > LINE_WIDTH ? '\n' : ' ');
}

static void play_line(struct test_game *game, uint64_t *seed, struct pdn_position *position,
		      uint32_t turn, unsigned depth);

static void annotate(struct test_game *game, uint64_t *seed, const struct pdn_position *before,
		     uint32_t turn, unsigned depth)
{
	if (test_random(seed, 10) == 0)
		pdn_put_string(&game->text, marks[test_random(seed, PDN_COUNT(marks))]);
	if (test_random(seed, 15) == 0)
		pdn_putf(&game->text, " $%u", test_random(seed, 256));
	while (test_random(seed, 8) == 0) {
		pdn_putf(&game->text, " {%s}", comments[test_random(seed, PDN_COUNT(comments))]);
		game->nodes[1]++;
	}
	while (depth < DEPTH_MAX && test_random(seed, 12) == 0) {
		struct pdn_position position = *before;

		pdn_put_string(&game->text, " (");
		play_line(game, seed, &position, turn, depth + 1);
		pdn_put_char(&game->text, ')');
		game->nodes[2]++;
	}
}

/* The ends will do unless they are the whole path of another capture. */
static void shorten(struct test_game *game, const struct pdn_move *move, struct pdn_path *path)
{
	for (size_t i = 0; i < game->moves.count; i++) {
		const struct pdn_move *const other = &game->moves.move[i];

		if (other->from == move->from && other->to == move->to &&
		    pdn_bits_count(other->taken) < 2)
			return;
	}
	pdn_path_short(move, path);
}

static void play_line(struct test_game *game, uint64_t *seed, struct pdn_position *position,
		      uint32_t turn, unsigned depth)
{
	const struct pdn_variant *const variant = game->variant;
	const uint32_t length = depth == 0 ? game->plies_max : 1 + test_random(seed, 6);
	struct pdn_buffer *const text = &game->text;

	for (uint32_t i = 0; i < length; i++, turn++) {
		struct test_ply ply = {.before = *position};
		struct pdn_path path;

		pdn_legal_moves(variant, position, &game->moves);
		if (game->moves.count == 0)
			break;

		const struct pdn_move move =
			game->moves.move[test_random(seed, (uint32_t)game->moves.count)];

		if (i > 0)
			separate(text);
		if (turn % 2 == 0 || i == 0)
			pdn_putf(text, "%u%s ", turn / 2 + 1, turn % 2 == 0 ? "." : "...");
		pdn_path_standard(variant, position, &move, &game->moves, &path);
		if (game->terse)
			shorten(game, &move, &path);
		if (move.from == move.to)
			pdn_path_full(variant, position, &move, &path);
		ply.offset = text->length;
		pdn_put_path(text, variant, variant->notation, &path);
		ply.length = text->length - ply.offset;
		pdn_play(variant, position, &move);
		game->nodes[0]++;
		if (depth == 0)
			game->ply[game->plies++] = ply;
		if (game->annotated)
			annotate(game, seed, &ply.before, turn, depth);
	}
}

void test_play_game(struct test_game *game, uint64_t *seed)
{
	const struct pdn_variant *const variant = game->variant;

	game->plies = 0;
	memset(game->nodes, 0, sizeof game->nodes);
	game->end = variant->start[game->start].position;
	play_line(game, seed, &game->end, 0, 0);
	game->outcome = pdn_position_outcome(variant, &game->end, &game->moves);
	pdn_putf(&game->text, " %s\n\n",
		 pdn_result_spelling(pdn_result_for(variant, game->outcome),
				     variant->two_point_scale));
}
