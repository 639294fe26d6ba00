/* The several ways to a move must agree, all through seeded random games in every variant. */
#include "rules/common.h"
#include "rules/explain.h"
#include "rules/fen.h"
#include "rules/play.h"

enum { GAMES = 24, PLIES = 200, PROBES = 4, QUICK_EVERY = 3 };

/* Settings that no built-in variant combines. */
static const char *const hybrids[] = {
	"turkish\ncaptures both\nmen-capture-backwards yes\nkings-fly no",
	"turkish\nmoves diagonal\ncaptures diagonal\nprecedence most-kings",
	"international\nboard 12x8\nlower-left unused\ncrowning at-once",
	"english\nboard 4x12\nkings-fly yes\nprecedence king-captures",
	"frisian\nboard 8x8\nmen-take-kings no\nking-move-limit none",
	"frisian\nking-move-limit 12",
	"english\nfirst white\nalgebraic-first black",
};

struct walk {
	const struct pdn_variant *variant;
	struct pdn_variant lettered; /* as it is laid out for a game whose moves are algebraic */
	struct pdn_position position;
	struct pdn_moves legal;
	struct pdn_moves found;
	uint64_t seed;
	size_t quick; /* how often the short cut has served */
};

static void demand(const struct walk *walk, bool holds, const char *what)
{
	struct pdn_buffer fen = {0};

	if (holds)
		return;
	pdn_put_fen(&fen, walk->variant, walk->variant->notation, &walk->position);
	fail_msg("%s, %s: %s", walk->variant->name, pdn_buffer_string(&fen), what);
}

static void try_quickly(struct walk *walk, unsigned from, unsigned to, bool captures)
{
	const struct pdn_variant *const variant = walk->variant;
	const struct pdn_path path = {(uint64_t)captures << 1, 0, 2, {(uint8_t)from, (uint8_t)to}};
	struct pdn_position quick = walk->position;
	struct pdn_position slow = walk->position;
	struct pdn_move move;

	if (variant->family->play_quickly(variant, &quick, from, to, captures, &move,
					  &walk->found)) {
		variant->family->match(variant, &slow, &path, &walk->found);
		demand(walk,
		       walk->found.count == 1 && pdn_move_equal(&move, &walk->found.move[0]) &&
			       move.flags == walk->found.move[0].flags &&
			       pdn_bits_any(move.taken) == captures,
		       "the short cut plays another move");
		variant->family->play(variant, &slow, &move);
		walk->quick++;
	}
	demand(walk, pdn_position_equal(&quick, &slow), "the short cut leaves another position");
}

static void check_short_cut(struct walk *walk)
{
	const struct pdn_board *const board = &walk->variant->board;
	const uint8_t *const points = board->order[PDN_NUMERIC];
	struct pdn_bits pieces = walk->position.side[walk->position.turn];

	pdn_bits_add(&pieces, points[test_random(&walk->seed, board->point_count)]);
	while (pdn_bits_any(pieces)) {
		const unsigned from = pdn_bits_pop(&pieces);

		for (size_t i = 0; i < board->point_count; i++) {
			try_quickly(walk, from, points[i], false);
			try_quickly(walk, from, points[i], true);
		}
	}
}

static void check_spelling(struct walk *walk, const struct pdn_move *move, bool full)
{
	const struct pdn_variant *const variant = walk->variant;
	char text[PDN_PATH_TEXT_MAX];
	struct pdn_path path;

	if (full)
		pdn_path_full(variant, &walk->position, move, &path);
	else
		pdn_path_standard(variant, &walk->position, move, &walk->legal, &path);

	const char *const end =
		pdn_spell_path(text, variant, test_random(&walk->seed, PDN_NOTATIONS), &path);

	path = test_path(variant, pdn_text_span(text, end));
	pdn_match_moves(variant, &walk->position, &path, &walk->found);
	demand(walk, walk->found.count == 1 && pdn_move_equal(move, &walk->found.move[0]),
	       "a move is not read as it was written");
}

/* A legal move with one point changed or added is another legal move, or has a reason. */
static void check_slip(struct walk *walk, const struct pdn_move *move)
{
	const struct pdn_variant *const variant = walk->variant;
	struct pdn_buffer why = {0};
	struct pdn_path path = {0};
	const struct pdn_move_check check = {variant, &walk->position, &path, &why};

	pdn_path_full(variant, &walk->position, move, &path);

	const unsigned at = test_random(&walk->seed, path.count + 1U);

	path.notation = (uint8_t)variant->notation;
	if (at == path.count)
		path.count++;
	path.point[at] =
		variant->board.order[0][test_random(&walk->seed, variant->board.point_count)];
	pdn_match_moves(variant, &walk->position, &path, &walk->found);
	if (walk->found.count == 0)
		demand(walk, pdn_explain(&check, &walk->found) < PDN_CODES && why.length > 0,
		       "an illegal move has no reason");
	pdn_buffer_free(&why);
}

static void check_fen(struct walk *walk)
{
	struct pdn_buffer text = {0};

	pdn_put_fen(&text, walk->variant, test_random(&walk->seed, PDN_NOTATIONS), &walk->position);

	const struct pdn_position read = test_position(walk->variant, pdn_buffer_string(&text));

	demand(walk, pdn_position_equal(&read, &walk->position),
	       "its FEN is read as another position");

	const struct pdn_position in_game =
		test_position(&walk->lettered, pdn_buffer_string(&text));

	demand(walk, pdn_position_equal(&in_game, &walk->position),
	       "its FEN means another position before moves in letters");
	pdn_buffer_free(&text);
}

static const struct pdn_move *any_move(struct walk *walk)
{
	return &walk->legal.move[test_random(&walk->seed, (uint32_t)walk->legal.count)];
}

static void play_game(struct walk *walk)
{
	const struct pdn_variant *const variant = walk->variant;
	const struct pdn_family *const family = variant->family;

	for (unsigned ply = 0; ply < PLIES; ply++) {
		const struct pdn_outcome outcome =
			family->outcome(variant, &walk->position, &walk->found);

		family->moves(variant, &walk->position, &walk->legal);
		demand(walk, pdn_is_finished(outcome) == (walk->legal.count == 0),
		       "the outcome and the moves disagree");
		check_fen(walk);
		if (family->play_quickly != NULL && test_random(&walk->seed, QUICK_EVERY) == 0)
			check_short_cut(walk);
		if (walk->legal.count == 0)
			return;
		for (unsigned i = 0; i < PROBES; i++) {
			check_spelling(walk, any_move(walk), i == 0);
			check_slip(walk, any_move(walk));
		}
		family->play(variant, &walk->position, any_move(walk));
	}
}

static size_t play_games(const struct pdn_variant *variant, uint64_t seed)
{
	struct walk walk = {.variant = variant, .seed = seed << 32};
	const struct pdn_form_clues clues = {.tail = {"", 0}, .first_square = PDN_SQUARE_A1};
	struct pdn_error warning = {0};

	if (variant->family->reform == NULL ||
	    !variant->family->reform(variant, &clues, &walk.lettered, &warning))
		walk.lettered = *variant;
	for (size_t game = 0; game < GAMES; game++) {
		walk.position = variant->start[game % variant->start_count].position;
		play_game(&walk);
	}
	return walk.quick;
}

static void built_in_variants(void **state)
{
	const struct pdn_catalogue *const catalogue = test_catalogue();

	(void)state;
	for (size_t i = 0; i < catalogue->count; i++) {
		const struct pdn_variant *const variant = pdn_catalogue_at(catalogue, i);
		const size_t quick = play_games(variant, i);

		if (variant->family->play_quickly != NULL && variant->board.points.high == 0)
			assert_true(quick > 500);
	}
}

static void hybrid_variants(void **state)
{
	(void)state;
	for (size_t i = 0; i < PDN_COUNT(hybrids); i++) {
		const struct pdn_variant variant = test_rules(hybrids[i]);

		assert_true(play_games(&variant, i) > 500);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(built_in_variants),
		cmocka_unit_test(hybrid_variants),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
