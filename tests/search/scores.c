/*
 * Every score must follow from those of the position's successors, by the forward generator alone.
 * Distances fall along a won line, so scores that all do so are the true ones. Each game is solved
 * with and without symmetry, and the two must agree.
 */
#include "rules/common.h"
#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/read.h"
#include "search/solver.h"

#include <stdlib.h>

/* A larger table has a seeded sample of this many positions checked, and all of them counted. */
enum { CHECKED = 4000, RANDOM_GAMES = 60 };

/* What the checked positions have shown, so that no case can go missing unseen. */
struct seen {
	uint64_t positions, passes, placements, loose_crowns, riders, double_moves, won_by_losing;
	uint64_t folded, reversed; /* games */
};

struct pair {
	struct pdn_solver solver[2]; /* with symmetry, and without */
	struct pdn_tables *tables[2];
	struct pdn_solution solution;
	struct pdn_moves moves, scratch;
	struct seen seen;
	uint64_t seed;
};

/* From the side to move: 1 wins, 0 draws, -1 loses. It shares no arithmetic with the solver's. */
struct value {
	int sign;
	unsigned plies;
};

static struct value value_by_rules(const struct pdn_variant *variant,
				   const struct pdn_position *position, struct pdn_moves *scratch)
{
	const struct pdn_outcome outcome = pdn_position_outcome(variant, position, scratch);

	assert_true(pdn_is_finished(outcome));
	if (outcome.state == PDN_DRAWN)
		return (struct value){0, 0};
	return (struct value){outcome.winner == position->turn ? 1 : -1, 0};
}

static struct value value_in(struct pair *pair, unsigned which, struct pdn_position position)
{
	const struct pdn_tables *const tables = pair->tables[which];
	const struct pdn_score_table *const table = pdn_table_for(tables, &position);

	if (table == NULL)
		return value_by_rules(&tables->variant, &position, &pair->scratch);

	const pdn_score score = pdn_score_in(table, pdn_slot_of(table, &position));

	assert_int_not_equal(score, PDN_SCORE_UNUSED);
	if (score == PDN_SCORE_DRAWN)
		return (struct value){0, 0};
	return (struct value){pdn_score_is_win(score) ? 1 : -1, pdn_score_distance(score)};
}

static struct value value_by_moves(struct pair *pair, unsigned which,
				   const struct pdn_position *position)
{
	const struct pdn_variant *const variant = &pair->tables[which]->variant;
	struct value best = {-1, 0};

	if (pair->moves.count == 0)
		return value_by_rules(variant, position, &pair->scratch);
	for (size_t i = 0; i < pair->moves.count; i++) {
		struct pdn_position after = *position;

		pdn_play(variant, &after, &pair->moves.move[i]);

		const struct value reply = value_in(pair, which, after);
		const struct value own = {-reply.sign, reply.sign != 0 ? reply.plies + 1 : 0};

		if (own.sign != best.sign ? own.sign > best.sign
					  : (own.plies < best.plies) == (own.sign > 0))
			best = own;
	}
	return best;
}

static void note_cases(struct seen *seen, const struct pdn_position *position,
		       const struct pdn_moves *moves, struct value value)
{
	seen->positions++;
	seen->loose_crowns += !pdn_bits_within(position->special, position->kings);
	seen->riders += pdn_bits_any(pdn_bits_and(position->special, position->kings));
	seen->won_by_losing += value.sign > 0 && value.plies > 0 && value.plies % 2 == 0;
	if (moves->count == 0)
		return;

	const struct pdn_move *const last = &moves->move[moves->count - 1];

	seen->passes += pdn_move_is_pass(last);
	seen->placements += !pdn_move_is_pass(last) && last->from == PDN_NO_POINT;
	seen->double_moves += last->via != PDN_NO_POINT;
}

static void check_position(struct pair *pair, const struct pdn_position *position)
{
	const struct pdn_variant *const variant = &pair->tables[0]->variant;
	const struct value plain = value_in(pair, 1, *position);

	pdn_legal_moves(variant, position, &pair->moves);

	const struct value others[] = {value_by_moves(pair, 1, position),
				       value_in(pair, 0, *position),
				       value_by_moves(pair, 0, position)};

	for (size_t i = 0; i < PDN_COUNT(others); i++) {
		struct pdn_buffer text = {0};

		if (others[i].sign == plain.sign && others[i].plies == plain.plies)
			continue;
		pdn_put_rules_key(&text, variant);
		pdn_put_fen(&text, variant, variant->notation, position);
		fail_msg("%s: %d in %u, but way %zu gives %d in %u", pdn_buffer_string(&text),
			 plain.sign, plain.plies, i, others[i].sign, others[i].plies);
	}
	note_cases(&pair->seen, position, &pair->moves, plain);
}

/* The placements of a balance, counted point by point. Left holds the pieces still to be put. */
static uint64_t count_placements(const struct pdn_variant *variant, struct pdn_bits points,
				 struct pdn_balance left, struct pdn_map *known)
{
	static const uint8_t nothing[sizeof left.count];

	if (!pdn_bits_any(points))
		return memcmp(left.count, nothing, sizeof nothing) == 0;

	const uint8_t point = pdn_bits_pop(&points);

	left.turn = point;

	uint64_t *const count = pdn_map_get_or_add(known, pdn_balance_key(&left));

	if (*count > 0)
		return *count - 1;
	*count = 1 + count_placements(variant, points, left, known);
	for (unsigned i = 0; i < 2 * PDN_PIECES; i++) {
		struct pdn_balance fewer = left;

		if (fewer.count[i % 2][i / 2]-- > 0 &&
		    pdn_bits_has(pdn_points_for(variant, i % 2, i / 2), point))
			*count += count_placements(variant, points, fewer, known);
	}
	return *count - 1;
}

/* Without symmetry, a placement may be left out only if the rules refuse it. */
static uint64_t count_refused(const struct pdn_variant *variant,
			      const struct pdn_score_table *table)
{
	uint64_t count = 0;

	for (size_t slot = 0; slot < table->index.slots; slot++) {
		struct pdn_position position;

		if (pdn_score_in(table, slot) != PDN_SCORE_UNUSED ||
		    !pdn_position_in_slot(&table->index, slot, &position))
			continue;
		assert_false(pdn_position_check(variant, &position, &(struct pdn_error){0},
						&(struct pdn_error){0}));
		count++;
	}
	return count;
}

static void check_table(struct pair *pair, const struct pdn_score_table *table)
{
	const struct pdn_variant *const variant = &pair->tables[0]->variant;
	const struct pdn_index *const index = &table->index;
	const struct pdn_balance balance = pdn_needs_reversal(pair->tables[0], index->balance.turn)
						   ? pdn_balance_swapped(&index->balance)
						   : index->balance;
	const struct pdn_score_table *const folded =
		pdn_map_find(&pair->tables[0]->by_balance, pdn_balance_key(&balance));
	struct pdn_map known = {.value_size = sizeof(uint64_t)};

	for (size_t i = 0; i < index->slots && i < CHECKED; i++) {
		const size_t slot = index->slots > CHECKED
					    ? test_random(&pair->seed, (uint32_t)index->slots)
					    : i;
		struct pdn_position position;

		if (pdn_score_in(table, slot) != PDN_SCORE_UNUSED &&
		    pdn_position_in_slot(index, slot, &position))
			check_position(pair, &position);
	}
	assert_int_equal(table->totals.wins + table->totals.draws + table->totals.losses +
				 count_refused(variant, table),
			 count_placements(variant, variant->board.points, index->balance, &known));
	pdn_map_free(&known);
	assert_int_equal(folded->totals.wins, table->totals.wins);
	assert_int_equal(folded->totals.draws, table->totals.draws);
	assert_int_equal(folded->totals.losses, table->totals.losses);
	assert_int_equal(folded->totals.longest_win, table->totals.longest_win);
	assert_int_equal(folded->index.slots, (size_t)folded->index.planned_slots);
}

/* Checks all that can follow from a position's balance. False if that is too much. */
static bool check_game(struct pair *pair, const struct pdn_variant *variant,
		       const struct pdn_position *position, size_t memory)
{
	struct pdn_error error = {0};

	for (unsigned i = 2; i-- > 0;) {
		pair->solver[i] = (struct pdn_solver){.memory = i == 1 ? memory : SIZE_MAX,
						      .threads = 2 + i,
						      .ignores_symmetry = i == 1};
		pair->tables[i] = pdn_tables_for(&pair->solver[i], variant);
		if (!pdn_failed(&error))
			pdn_count_totals(pair->tables[i], position, &pair->solution, &error);
	}
	if (pdn_failed(&error) && error.kind != PDN_OVER_LIMIT)
		fail_msg("%s: %s", variant->name, error.message);
	for (size_t i = 0; !pdn_failed(&error) && i < pair->solver[1].planned.count; i++)
		check_table(pair, pair->solver[1].planned.at[i]);
	pair->seen.folded += !pdn_failed(&error) && pair->tables[0]->symmetries.count > 1;
	pair->seen.reversed +=
		!pdn_failed(&error) && pair->tables[0]->symmetries.reversal.swaps_colours;
	pdn_solver_free(&pair->solver[0]);
	pdn_solver_free(&pair->solver[1]);
	return !pdn_failed(&error);
}

static void test_every_family(void **state)
{
	static const char *const games[][2] = {
		{"english", "W:W21,22:B1"},
		{"russian", "W:Wa1:Bf8,Kh8"},
		{"poddavki", "W:Wa1,c1:Bh8"},
		{"italian", "W:W21:B1,K2"},
		{"breakthrough", "W:W41:B1,2"},
		{"frisian", "W:WK41,K42:B1"},
		{"turkish", "W:Wa2:Bh7"},
		{"canadian", "W:W61:B1"},
		{"chascona\nlose-with 1\n", "W:Wa1,d1,g4:Bb2:H0,1"},
		{"lasker-morris\nlose-with 1\n", "W:Wa1,d1:Bb2:H1,1"},
		{"three-mens-morris", ""},
		{"nine-holes", ""},
		{"alquerque-de-tres", ""},
		{"hare-and-hounds", ""},
		{"liebre\nhare-wins-at 0\n", "B:Wa1,b1,c1:Bc3"},
		{"el-cazador", "B:Wa1,b1,c1:Bc3"},
		{"fox-and-geese", "B:Wc1,d1:B:H0,1"},
		{"alquerque", "W:Wa1,b1:Be5"},
		{"vucuna", "W:Wa9,c9:Ba1"},
		{"kings-vucuna", "W:Wa9,Cd3:BKa1"},
		{"buxuna", "W:WKa9,Kc9:BKa1"},
		{"buxuna", "W:Wc7:BRe3"},
		{"buxuna-double", "W:Wc7:BKe3"},
		{"buxuna-double\nrim no\n", "W:Wc7,e7:BKe3"},
	};
	struct pair *const pair = *state;

	pair->seen = (struct seen){0};
	for (size_t i = 0; i < PDN_COUNT(games); i++) {
		const struct pdn_variant variant = test_rules(games[i][0]);
		const struct pdn_position position = test_start(&variant, games[i][1]);
		const uint64_t before = pair->seen.positions;

		assert_true(check_game(pair, &variant, &position, 64 << 20));
		assert_true(pair->seen.positions > before);
	}
	assert_true(pair->seen.passes > 0 && pair->seen.placements > 0);
	assert_true(pair->seen.loose_crowns > 0 && pair->seen.riders > 0);
	assert_true(pair->seen.double_moves > 0 && pair->seen.won_by_losing > 0);
}

/* Appends a line with the key, and one of the values between the bars. */
static void put_any(struct pdn_buffer *out, uint64_t *seed, const char *key, const char *values)
{
	struct pdn_text rest = pdn_text_of(values);
	struct pdn_text value = pdn_text_cut(&rest, '|');

	for (uint32_t skip =
		     test_random(seed, (uint32_t)pdn_text_count(pdn_text_of(values), '|') + 1);
	     skip > 0; skip--)
		value = pdn_text_cut(&rest, '|');
	pdn_putf(out, "%s %.*s\n", key, PDN_SHOW(value));
}

/* Many lines come in mirrored pairs, so that most boards have some symmetry. */
static void put_board(struct pdn_buffer *out, uint64_t *seed)
{
	static const char *const optional[] = {
		"line a2 b2 c2\n",	    "line b1 b2 b3\n",
		"line a3 b3 c3\n",	    "line a1 b2 c3\nline a3 b2 c1\n",
		"line a2 b1\nline b1 c2\n", "line a2 b3\nline b3 c2\n",
		"line a3 b4\nline c3 b4\n", "line c2 d2\n",
		"line a1 c2\nline c1 a2\n"};

	pdn_put_string(out, "line a1 b1 c1\nline a1 a2 a3\nline c1 c2 c3\n");
	for (size_t i = 0; i < PDN_COUNT(optional); i++)
		if (test_random(seed, 4) < (i < 4 ? 3U : 1U))
			pdn_put_string(out, optional[i]);
}

static void put_morris(struct pdn_buffer *out, uint64_t *seed)
{
	pdn_put_string(out, "family morris\n");
	put_board(out, seed);
	put_any(out, seed, "men", "3|4");
	put_any(out, seed, "three", "removes|removes|wins");
	put_any(out, seed, "fly-with", "none|3");
	put_any(out, seed, "lose-with", "none|1|2");
	put_any(out, seed, "slide", "yes|yes|yes|no");
	put_any(out, seed, "slide-while-placing", "yes|no|no");
	put_any(out, seed, "take-from-mill", "never|when-all-in-mills|always");
	put_any(out, seed, "no-move", "loses|wins|passes");
}

/* Half of the games give Black the choices that White has. */
static void put_leap(struct pdn_buffer *out, uint64_t *seed)
{
	pdn_put_string(out, "family leap\n");
	put_board(out, seed);
	put_any(out, seed, "must-jump", "yes|no");
	put_any(out, seed, "no-move", "loses|wins|passes");
	put_any(out, seed, "start", "W:Wa1,b1,c1:Ba3,c3|W:Wa1:B:H1,3|B:W:B:H3,3|W:W:Ba3:H4,0");

	const bool alike = test_random(seed, 2);
	uint64_t same = *seed;
	uint64_t *const for_black = alike ? &same : seed;

	put_any(out, seed, "white-steps", "any|not-back");
	put_any(out, seed, "white-jumps", "no|once|chain|chain");
	put_any(out, seed, "white-loses-with", "none|0|1");
	put_any(out, seed, "white-goal", "none|none|any a3|any a3 c3|all a3 c3");
	put_any(out, for_black, "black-steps", "any|not-back");
	put_any(out, for_black, "black-jumps", "no|once|chain|chain");
	put_any(out, for_black, "black-loses-with", "none|0|1");
	put_any(out, for_black, "black-goal", "none|none|any a1|any a1 c1|all a1 c1");
}

static void put_hunt(struct pdn_buffer *out, uint64_t *seed)
{
	pdn_put_string(out, "family hunt\nstart B:Wa1,b1,c1,a2,c2:Ba3\n");
	put_board(out, seed);
	put_any(out, seed, "chained-jumps", "yes|no");
	put_any(out, seed, "must-jump", "yes|no");
	put_any(out, seed, "hunters-retreat", "yes|no");
	put_any(out, seed, "hare-wins-at", "0|1|3");
	put_any(out, seed, "no-move", "loses|wins|passes");
}

static void put_draughts(struct pdn_buffer *out, uint64_t *seed)
{
	pdn_put_string(out, "family draughts\n");
	put_any(out, seed, "board",
		"4x4|6x4|4x6\nmen-rows 1|4x4\nsquares all\nmoves orthogonal\nstart W:W13,14:B1,2");
	put_any(out, seed, "captures", "diagonal|orthogonal|both");
	put_any(out, seed, "men-capture-backwards", "yes|no");
	put_any(out, seed, "men-take-kings", "yes|no");
	put_any(out, seed, "kings-fly", "yes|no");
	put_any(out, seed, "crowning", "at-end|ends-move|at-once");
	put_any(out, seed, "crowning-wins", "yes|no|no|no");
	put_any(out, seed, "precedence", "none|most-pieces|most-kings");
	put_any(out, seed, "no-move", "loses|wins");
}

static void test_random_boards(void **state)
{
	static void (*const makers[])(struct pdn_buffer *, uint64_t *) = {
		put_morris, put_leap, put_hunt, put_leap, put_draughts};
	const char *const wanted = getenv("PDN_RANDOM_GAMES");
	const uint64_t games = wanted != NULL ? test_number(wanted) : RANDOM_GAMES;
	struct pair *const pair = *state;
	uint64_t solved = 0;

	pair->seen = (struct seen){0};
	for (uint64_t i = 0; i < games; i++) {
		struct pdn_buffer text = {0};

		makers[i % PDN_COUNT(makers)](&text, &pair->seed);

		const struct pdn_variant variant = test_rules(pdn_buffer_string(&text));

		solved += check_game(pair, &variant, &variant.start[0].position, 2 << 20);
		pdn_buffer_free(&text);
	}
	assert_true(solved > games * 3 / 4);
	assert_true(pair->seen.folded > games / 4 && pair->seen.folded < solved);
	assert_true(pair->seen.reversed > games / 4 && pair->seen.reversed < solved);
	assert_true(pair->seen.passes > 0 && pair->seen.won_by_losing > 0);
}

/* The counts are those of the square's eight turns and mirrors, less what the rules tell apart. */
static void test_symmetries_found(void **state)
{
	static const struct {
		const char *rules;
		unsigned count;
		bool reverses;
	} cases[] = {
		{"chascona", 16, true}, /* the inner and the outer square can change places too */
		{"six-mens-morris", 16, true},
		{"three-mens-morris", 8, true},
		{"liebre", 8, false},
		{"el-cazador", 2, false},
		{"hare-and-hounds", 2, false},
		{"english", 1, true}, /* a mirror leads to the unused squares */
		{"turkish", 2, true},
		{"vucuna", 8, true},
		{"buxuna", 2, true},
		/* Four separate lines have 384, which are too many. */
		{"family morris\nmen 3\nline a1 b1 c1\nline a2 b2 c2\nline a3 b3 c3\nline a4 b4 "
		 "c4\n",
		 1, false},
	};
	static struct pdn_symmetries symmetries;

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(cases); i++) {
		const struct pdn_variant variant = test_rules(cases[i].rules);

		pdn_find_symmetries(&variant, &symmetries);
		if (symmetries.count != cases[i].count ||
		    symmetries.reversal.swaps_colours != cases[i].reverses)
			fail_msg("%s has %u symmetries", cases[i].rules, symmetries.count);
	}
}

int main(void)
{
	static struct pair pair = {.seed = 1283};
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_symmetries_found),
		cmocka_unit_test_prestate(test_every_family, &pair),
		cmocka_unit_test_prestate(test_random_boards, &pair),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
