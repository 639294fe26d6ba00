#include "common/support.h"
#include "pdz/fast/decode.h"

#include "common/player.h"
#include "pdz/deflate.h"
#include "pdz/encode/encode.h"
#include "pdz/fast/model.h"

/* Returns the number of plies. */
static unsigned put_games(struct pdn_buffer *out, const struct pdn_variant *variant, unsigned least,
			  uint64_t *seed)
{
	static struct test_game game;
	unsigned plies = 0;

	for (unsigned round = 1; plies < least; round++) {
		game = (struct test_game){.variant = variant,
					  .start = test_random(seed, variant->start_count),
					  .plies_max = 100,
					  .text = *out};
		pdn_putf(&game.text, "[Round \"%u\"]\n", round);
		test_play_game(&game, seed);
		*out = game.text;
		plies += game.plies;
	}
	return plies;
}

/* The payload, which must decode. A packer would hide a fault here, by taking another method. */
static struct pdn_buffer pack(struct pdn_text text)
{
	const struct pdz_candidate_variants known = {test_catalogue(), NULL};
	struct pdn_buffer packed = {0};
	struct pdn_buffer plain = {0};

	assert_true(pdz_fast_encode(&packed, text, &known));
	assert_int_equal(pdz_fast_decode(&plain, pdn_buffer_text(&packed), text.length),
			 PDZ_UNPACKED);
	assert_true(pdn_text_equal(pdn_buffer_text(&plain), text));
	pdn_buffer_free(&plain);
	return packed;
}

static void shuffle(struct pdn_moves *moves, uint64_t *seed)
{
	for (uint32_t count = (uint32_t)moves->count; count > 1; count--) {
		const uint32_t other = test_random(seed, count);
		const struct pdn_move move = moves->move[other];

		moves->move[other] = moves->move[count - 1];
		moves->move[count - 1] = move;
	}
}

/* Decodes as if the rules listed their moves at random. */
static void assert_shuffled(struct pdn_text packed, struct pdn_text text, uint64_t *seed)
{
	const unsigned char *const head = (const unsigned char *)packed.at;
	const struct pdn_text code = {packed.at + PDZ_FAST_LENGTH_SIZE,
				      head[0] + 256U * head[1] + 65536U * head[2]};
	struct pdz_fast_model *const model =
		pdz_fast_model_new(pdz_range_decoder(code), text.length);
	struct pdn_buffer plain = {0};
	struct pdz_token token = {0};

	assert_non_null(model);
	assert_true(pdn_buffer_reserve(&plain, text.length + PDZ_WORD_SLACK));
	assert_true(pdn_buffer_reserve(&model->words.spelled, model->words.room));
	assert_int_equal(pdz_inflate(&model->words.spelled,
				     pdn_text_span(pdn_text_end(code), pdn_text_end(packed)),
				     model->words.room),
			 PDZ_UNPACKED);
	model->out = plain.data;
	do {
		shuffle(&model->view.moves, seed);
		assert_true(pdz_fast_code_token(model, &token));
	} while (token.kind != PDZ_TOKEN_END);
	assert_true(pdn_text_equal(pdn_text_span(plain.data, model->out), text));
	pdz_fast_model_free(model);
	pdn_buffer_free(&plain);
}

/* Spelled as text, a random move takes more than a byte. */
static void variants_are_modelled_in_any_order_of_moves(void **state)
{
	uint64_t seed = 3;

	(void)state;
	for (size_t i = 0; i < test_catalogue()->count; i++) {
		struct pdn_buffer text = {0};
		const unsigned plies =
			put_games(&text, pdn_catalogue_at(test_catalogue(), i), 2000, &seed);
		struct pdn_buffer packed = pack(pdn_buffer_text(&text));

		if (!test_needs_newer_rules(pdn_catalogue_at(test_catalogue(), i)))
			assert_in_range(packed.length, 1, plies);
		assert_shuffled(pdn_buffer_text(&packed), pdn_buffer_text(&text), &seed);
		pdn_buffer_free(&packed);
		pdn_buffer_free(&text);
	}
}

static void spoiled_games_come_back(void **state)
{
	static const char signs[] = "0123456789ajkKNx-:. \n\r(){}[]\"/*";
	uint64_t seed = 4;

	(void)state;
	for (size_t i = 0; i < 3 * test_catalogue()->count; i++) {
		struct pdn_buffer text = {0};

		put_games(&text, pdn_catalogue_at(test_catalogue(), i / 3), 300, &seed);
		for (unsigned left = 12; left > 0; left--)
			text.data[test_random(&seed, (uint32_t)text.length)] =
				signs[test_random(&seed, sizeof signs)];

		struct pdn_buffer packed = pack(pdn_buffer_text(&text));

		pdn_buffer_free(&packed);
		pdn_buffer_free(&text);
	}
}

static void a_forged_payload_stays_within_its_block(void **state)
{
	struct pdn_buffer text = {0};
	struct pdn_buffer plain = {0};
	uint64_t seed = 5;

	(void)state;
	pdn_put_string(&text, "[FEN \"W:W31,K32:B19\"]\n1. 32-28 {!} (1. 31-26) 19-24 *\n");
	put_games(&text, test_variant("international"), 100, &seed);

	struct pdn_buffer packed = pack(pdn_buffer_text(&text));

	for (size_t at = 0; at < packed.length; at++) {
		packed.data[at] ^= 0x55;
		plain.length = 0;
		assert_int_not_equal(pdz_fast_decode(&plain, pdn_buffer_text(&packed), text.length),
				     PDZ_UNPACK_NO_MEMORY);
		assert_true(plain.length <= text.length);
		packed.data[at] ^= 0x55;
		plain.length = 0;
		assert_int_equal(
			pdz_fast_decode(&plain, (struct pdn_text){packed.data, at}, text.length),
			PDZ_UNPACK_DAMAGED);
	}
	assert_int_equal(pdz_fast_decode(&plain, pdn_buffer_text(&packed), text.length - 1),
			 PDZ_UNPACK_DAMAGED);
	pdn_buffer_free(&packed);
	pdn_buffer_free(&plain);
	pdn_buffer_free(&text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(variants_are_modelled_in_any_order_of_moves),
		cmocka_unit_test(spoiled_games_come_back),
		cmocka_unit_test(a_forged_payload_stays_within_its_block),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
