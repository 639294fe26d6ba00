/* The quick ways of reading and playing moves must find just what the general ways do. */
#include "common/player.h"
#include "common/support.h"

#include "read/pdn/scan.h"
#include "replay/replay.h"

enum { GAMES = 24, SPOILINGS = 12, PLIES = 160 };

static void describe_nodes(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	for (uint32_t i = 0; i < replay->game->node_count; i++) {
		const struct pdn_node *const node = &replay->game->nodes[i];
		const struct pdn_step *const step = &replay->steps[i];

		if (node->kind != PDN_NODE_MOVE)
			continue;
		pdn_putf(out, "%u:%u %u. %u %u %u", node->place.line, node->place.column,
			 node->number, node->length, node->flags, step->state);
		if (node->count > 0)
			pdn_putf(out, " %u %u %u", node->count, node->from, node->to);
		if (pdn_was_played(step))
			pdn_putf(out, " %u %u %u %u %u %llx", step->turn, step->side,
				 step->move.from, step->move.to, step->move.flags,
				 (unsigned long long)step->move.taken.low);
		pdn_put_char(out, '\n');
	}
}

static void describe(void *context, struct pdn_replay *replay,
		     const struct pdn_worker_context *worker)
{
	struct pdn_buffer *const out = context;

	(void)worker;
	describe_nodes(out, replay);
	pdn_putf(out, "%u plies, %u idle, key %llx, %u errors, %u warnings\n", replay->plies,
		 replay->idle_plies, (unsigned long long)pdn_position_key(&replay->end),
		 replay->diagnostics.count[PDN_ERROR], replay->diagnostics.count[PDN_WARNING]);
}

/* A tab after each move keeps the reader from its short cuts, and changes no place. */
static void assert_same_findings(struct pdn_text text, const struct pdn_variant *variant,
				 const struct pdn_variant *general)
{
	struct pdn_buffer tabbed = {0};
	struct pdn_buffer found = {0};
	struct pdn_buffer expected = {0};

	for (size_t i = 0; i < text.length; i++)
		pdn_put(&tabbed, text.at[i] == ' ' ? "\t" : &text.at[i], 1);
	test_each_game_in(text, variant, describe, &found);
	test_each_game_in(pdn_buffer_text(&tabbed), general, describe, &expected);
	assert_true(expected.length > 0);
	if (!pdn_text_equal(pdn_buffer_text(&found), pdn_buffer_text(&expected)))
		fail_msg("%s: the short cuts misread\n%.*s", variant->name, PDN_SHOW(text));
	pdn_buffer_free(&tabbed);
	pdn_buffer_free(&found);
	pdn_buffer_free(&expected);
}

static void try_games(const struct pdn_variant *variant, uint64_t *seed)
{
	static const char typos[] = "0112345678x-. \n";
	static struct test_game game;
	static struct pdn_variant general;
	struct pdn_family family = *variant->family;

	family.play_quickly = NULL;
	general = *variant;
	general.family = &family;
	for (unsigned i = 0; i < GAMES; i++) {
		game = (struct test_game){.variant = variant, .plies_max = PLIES, .terse = i % 2};
		test_play_game(&game, seed);
		for (size_t at = 0; at < game.text.length; at++)
			if (game.text.data[at] == ' ' && test_random(seed, 12) == 0)
				game.text.data[at] = '\n';
		assert_same_findings(pdn_buffer_text(&game.text), variant, &general);
		for (unsigned j = 0; j < SPOILINGS; j++) {
			char *const place =
				&game.text.data[test_random(seed, (uint32_t)game.text.length)];
			const char right = *place;

			*place = typos[test_random(seed, sizeof typos - 1)];
			assert_same_findings(pdn_buffer_text(&game.text), variant, &general);
			*place = right;
		}
		pdn_buffer_free(&game.text);
	}
}

static void sound_and_mistyped_games_are_judged_alike(void **state)
{
	const struct pdn_catalogue *const catalogue = test_catalogue();
	uint64_t seed = 1;
	size_t tried = 0;

	(void)state;
	for (size_t i = 0; i < catalogue->count; i++) {
		if (pdn_has_series(pdn_catalogue_at(catalogue, i))) {
			try_games(pdn_catalogue_at(catalogue, i), &seed);
			tried++;
		}
	}
	assert_true(tried >= 2);
}

/* Five numbers of one or two digits, with a gap behind the first or without. */
static void each_shape_of_a_turn_has_its_own_slot(void **state)
{
	size_t count = 0;

	(void)state;
	for (size_t i = 0; i < PDN_TURN_SLOTS; i++)
		count += pdn_turn_shapes()[i].stops != 0;
	assert_int_equal(count, 64);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(sound_and_mistyped_games_are_judged_alike),
		cmocka_unit_test(each_shape_of_a_turn_has_its_own_slot),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
