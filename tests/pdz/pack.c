#include "common/support.h"
#include "pdz/filters.h"

#include "common/player.h"
#include "pdz/encode/encode.h"
#include "pdz/model/model.h"
#include "pdz/reader.h"

#include <time.h>

enum { BLOCKS = 3 };

/* An archive of one block of each method. */
struct sample {
	struct pdn_buffer plain[BLOCKS];
	struct pdn_buffer archive;
	size_t end[BLOCKS]; /* of each block in the archive */
};

struct reading {
	struct pdn_buffer plain;
	struct pdn_error error;
	unsigned damages;
};

static struct pdz_candidate_variants candidates(void)
{
	return (struct pdz_candidate_variants){test_catalogue(), NULL};
}

static void assert_same(const struct pdn_buffer *a, const struct pdn_buffer *b)
{
	assert_true(pdn_text_equal(pdn_buffer_text(a), pdn_buffer_text(b)));
}

/* Returns the number of plies. */
static unsigned put_random_game(struct pdn_buffer *out, const struct pdn_variant *variant,
				uint64_t *seed)
{
	static struct test_game game;

	game = (struct test_game){.variant = variant,
				  .start = test_random(seed, variant->start_count),
				  .plies_max = 100,
				  .text = *out};
	pdn_putf(&game.text, "[Round \"%u\"]\n", test_random(seed, 9));
	test_play_game(&game, seed);
	*out = game.text;
	return game.plies;
}

/* The size of the model's code, which must decode; or zero if the model refuses the text. */
static size_t model_size(const struct pdn_buffer *text)
{
	const struct pdz_candidate_variants known = candidates();
	struct pdn_buffer code = {0};
	struct pdn_buffer plain = {0};
	size_t size = 0;

	if (pdz_records_encode(&code, pdn_buffer_text(text), &known)) {
		assert_int_equal(pdz_records_decode(&plain, pdn_buffer_text(&code), text->length),
				 PDZ_UNPACKED);
		assert_same(&plain, text);
		size = code.length;
	}
	pdn_buffer_free(&code);
	pdn_buffer_free(&plain);
	return size;
}

static void put_header(struct pdn_buffer *out, const struct pdz_header *header)
{
	char bytes[PDZ_HEADER_SIZE];

	pdz_header_write(header, bytes);
	pdn_put(out, bytes, sizeof bytes);
}

static int make_sample(void **state)
{
	static const uint8_t methods[BLOCKS] = {PDZ_DEFLATE, PDZ_STORED, PDZ_MODEL};
	static struct sample sample;
	const struct pdz_candidate_variants known = candidates();
	struct pdz_block block = {0};
	uint64_t seed = 1;
	uint64_t offset = 0;

	pdn_put_repeated(&sample.plain[0], 'a', 9000);
	pdn_put_string(&sample.plain[1], "\x81\xF3\x9A");
	put_random_game(&sample.plain[2], test_variant("english"), &seed);
	for (size_t i = 0; i < BLOCKS; i++) {
		assert_true(pdz_block_pack(&block, PDZ_MODEL, pdn_buffer_text(&sample.plain[i]),
					   &known));
		assert_int_equal(block.header.method, methods[i]);
		block.header.offset = offset;
		offset += block.header.plain_size;
		put_header(&sample.archive, &block.header);
		pdn_put_text(&sample.archive, pdn_buffer_text(&block.payload));
		sample.end[i] = sample.archive.length;
	}
	put_header(&sample.archive, &(struct pdz_header){.offset = offset});
	pdn_buffer_free(&block.payload);
	*state = &sample;
	return 0;
}

static void count_damage(void *context, const char *message)
{
	assert_non_null(strstr(message, "byte"));
	((struct reading *)context)->damages++;
}

static struct reading read_archive(const struct pdn_buffer *archive, bool salvage)
{
	struct reading reading = {0};
	struct pdn_source *const source = pdz_source_salvage(
		pdn_source_of_text(pdn_buffer_text(archive), &reading.error), 2,
		(struct pdz_damage_handler){salvage ? count_damage : NULL, &reading});

	while (pdn_source_append(source, &reading.plain, 4096) > 0)
		continue;
	pdn_source_close(source);
	return reading;
}

/* The mask has a bit for each block that must have been read. */
static void assert_blocks(const struct sample *sample, struct reading *reading, unsigned mask)
{
	struct pdn_buffer expected = {0};

	for (size_t i = 0; i < BLOCKS; i++)
		if (mask >> i & 1)
			pdn_put_text(&expected, pdn_buffer_text(&sample->plain[i]));
	assert_same(&reading->plain, &expected);
	pdn_buffer_free(&expected);
	pdn_buffer_free(&reading->plain);
}

/* Unpacking gives the blocks before the lost one, and salvage those in the mask. Frees archive. */
static void assert_damage(const struct sample *sample, struct pdn_buffer *archive, unsigned lost,
			  unsigned mask, const char *words)
{
	struct reading reading = read_archive(archive, false);

	assert_non_null(strstr(reading.error.message, words));
	assert_blocks(sample, &reading, (1U << lost) - 1);
	reading = read_archive(archive, true);
	assert_false(pdn_failed(&reading.error));
	assert_true(reading.damages > 0);
	assert_blocks(sample, &reading, mask);
	pdn_buffer_free(archive);
}

static unsigned block_at(const struct sample *sample, size_t at)
{
	unsigned block = 0;

	while (block < BLOCKS && at >= sample->end[block])
		block++;
	return block;
}

/* A copy of the archive without the bytes between two offsets. */
static struct pdn_buffer copy_without(const struct sample *sample, size_t from, size_t to)
{
	struct pdn_buffer copy = {0};

	pdn_put(&copy, sample->archive.data, from);
	pdn_put_text(&copy, pdn_text_after(pdn_buffer_text(&sample->archive), to));
	return copy;
}

static void a_sound_archive_is_read(void **state)
{
	const struct sample *const sample = *state;
	struct reading reading = read_archive(&sample->archive, false);

	assert_false(pdn_failed(&reading.error));
	assert_blocks(sample, &reading, 7);
}

static void a_flipped_bit_costs_one_block(void **state)
{
	const struct sample *const sample = *state;

	for (size_t at = 0; at < sample->archive.length; at++) {
		const unsigned lost = block_at(sample, at);
		struct pdn_buffer copy = copy_without(sample, 0, 0);

		copy.data[at] = (char)(copy.data[at] ^ 1 << at % 8);
		assert_damage(sample, &copy, lost, ~(1U << lost), "damaged");
	}
}

static void a_cut_costs_what_follows(void **state)
{
	const struct sample *const sample = *state;

	for (size_t at = 1; at < sample->archive.length; at++) {
		const unsigned lost = block_at(sample, at);
		struct pdn_buffer copy = copy_without(sample, at, sample->archive.length);
		struct pdn_buffer words = {0};

		pdn_putf(&words, "byte %zu: the archive is cut short", at);
		assert_damage(sample, &copy, lost, (1U << lost) - 1, pdn_buffer_string(&words));
		pdn_buffer_free(&words);
	}
}

static void lost_bytes_and_blocks_are_noticed(void **state)
{
	const struct sample *const sample = *state;
	struct pdn_buffer copy = copy_without(sample, sample->end[0] - 9, sample->end[0] - 1);

	assert_damage(sample, &copy, 0, 6, "damaged between bytes 32 and");
	copy = copy_without(sample, sample->end[0], sample->end[1]);
	assert_damage(sample, &copy, 1, 5, "a block is missing");
	copy = copy_without(sample, sample->end[1], sample->end[2]);
	assert_damage(sample, &copy, 2, 3, "a block is missing");
}

static void assert_forgery(const struct sample *sample, const struct pdz_header *header,
			   const char *words)
{
	struct pdn_buffer copy = copy_without(sample, 0, 0);

	pdz_header_write(header, copy.data);
	assert_damage(sample, &copy, 0, 6, words);
}

static void a_header_with_a_sound_check_is_not_trusted(void **state)
{
	const struct sample *const sample = *state;
	struct pdz_header sound;
	struct pdz_header header;

	assert_true(pdz_header_read(&sound, sample->archive.data));
	header = sound;
	header.method = PDZ_METHODS;
	assert_forgery(sample, &header, "made by a newer version");
	header.plain_size = UINT32_MAX;
	assert_forgery(sample, &header, "made by a newer version");
	header.plain_size = 1;
	assert_forgery(sample, &header, "made by a newer version");
	header.packed_size = PDZ_BLOCK_MAX + 1;
	assert_forgery(sample, &header, "damaged at byte 0");
	header = sound;
	header.method = PDZ_MODEL;
	assert_forgery(sample, &header, "does not unpack");
	header = sound;
	header.plain_check++;
	assert_forgery(sample, &header, "does not unpack");
	header = sound;
	header.plain_size--;
	assert_forgery(sample, &header, "does not unpack");
	header.plain_size = PDZ_BLOCK_MAX + 1;
	assert_forgery(sample, &header, "damaged at byte 0");
}

static void a_newer_block_without_plain_bytes_is_passed_over(void **state)
{
	const struct sample *const sample = *state;
	const struct pdn_text note = pdn_text_of("an index");
	struct pdn_buffer copy = copy_without(sample, sample->end[0], sample->archive.length);

	put_header(&copy, &(struct pdz_header){.method = UINT8_MAX,
					       .offset = sample->plain[0].length,
					       .packed_size = (uint32_t)note.length,
					       .packed_check = pdz_check(note)});
	pdn_put_text(&copy, note);
	pdn_put_text(&copy, pdn_text_after(pdn_buffer_text(&sample->archive), sample->end[0]));

	struct reading reading = read_archive(&copy, false);

	assert_false(pdn_failed(&reading.error));
	assert_blocks(sample, &reading, 7);
	copy.data[sample->end[0] + PDZ_HEADER_SIZE]++;
	assert_damage(sample, &copy, 1, 7, "damaged between");
}

/* What a decoder makes of a block that starts by stating these rules. */
static enum pdz_unpacked unpack_rules(const char *rules)
{
	struct pdn_buffer code = {0};
	struct pdn_buffer plain = {0};
	struct pdz_model *const model = pdz_model_new(pdz_encoder(&code), 100);

	pdz_code_token(model, &(struct pdz_token){.kind = PDZ_TOKEN_SETUP,
						  .setup.rules = pdn_text_of(rules)});
	pdz_coder_finish(&model->mixer.coder);
	pdz_model_free(model);

	const enum pdz_unpacked result = pdz_records_decode(&plain, pdn_buffer_text(&code), 100);

	pdn_buffer_free(&code);
	pdn_buffer_free(&plain);
	return result;
}

static void unknown_rules_are_newer_and_not_damaged(void **state)
{
	(void)state;
	assert_int_equal(unpack_rules("family chess\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family draughts\nhuffing yes\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family draughts\ncrowning never\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family draughts\nboard 26x26\n"), PDZ_UNPACK_NEWER);
	/* A rule file may say this, but the format does not define it. */
	assert_int_equal(unpack_rules("family draughts\neither-end yes\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family leap\narrangement x = ?:Wa1:Be5\n"),
			 PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family morris\nthree wins\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family morris\nno-move passes\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family morris\nmen 3\nline a1 b1 c1\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family morris\nwhite-piece cow\n"), PDZ_UNPACK_NEWER);
	assert_int_equal(unpack_rules("family dr\x81ughts\n"), PDZ_UNPACK_DAMAGED);
	assert_int_equal(unpack_rules(""), PDZ_UNPACK_DAMAGED);
}

/* To check each of these payloads would be to read 500 GB. */
static void salvage_takes_linear_time(void **state)
{
	enum { CLAIM = 4 << 20 };
	const struct sample *const sample = *state;
	struct pdn_buffer archive = {0};

	while (archive.length < (size_t)2 * CLAIM)
		put_header(&archive, &(struct pdz_header){.method = PDZ_STORED,
							  .plain_size = CLAIM,
							  .packed_size = CLAIM});
	pdn_put_text(&archive, pdn_buffer_text(&sample->archive));

	const clock_t start = clock();

	assert_damage(sample, &archive, 0, 7, "damaged between");
	assert_true(clock() - start < 30 * CLOCKS_PER_SEC);
}

static void blocks_end_between_games(void **state)
{
	static const char game[] = "[Event \"?\"]\n\n[Round \"1\"]\n\n1. 32-28\n\n19-23 *\n";
	struct pdn_buffer text = {0};

	(void)state;
	while (text.length < PDZ_BLOCK_MAX + 2 * sizeof game)
		pdn_put_string(&text, game);
	for (size_t skip = 0; skip < sizeof game; skip++) {
		const size_t cut =
			pdz_cut(pdn_text_after(pdn_buffer_text(&text), skip), PDZ_BLOCK_MAX);

		assert_in_range(cut, PDZ_BLOCK_MAX - sizeof game, PDZ_BLOCK_MAX);
		assert_int_equal((skip + cut) % strlen(game), 0);
	}
	memset(text.data, 'a', text.length);
	assert_int_equal(pdz_cut(pdn_buffer_text(&text), PDZ_BLOCK_MAX), PDZ_BLOCK_MAX);
	pdn_buffer_free(&text);
}

static void the_coder_survives_the_least_likely_bits(void **state)
{
	static const uint32_t chances[] = {1, 2, PDZ_CERTAIN / 2, PDZ_CERTAIN - 1};
	struct pdn_buffer code = {0};
	struct pdz_coder coder = pdz_encoder(&code);

	(void)state;
	for (unsigned pass = 0; pass < 2; pass++) {
		uint64_t seed = 2;

		for (unsigned i = 0; i < 100000; i++) {
			const uint32_t chance = chances[test_random(&seed, PDN_COUNT(chances))];
			const bool bit = test_random(&seed, 2);

			assert_int_equal(pdz_code_bit(&coder, chance, pass == 0 && bit), bit);
		}
		assert_false(coder.broken);
		if (pass == 0)
			pdz_coder_finish(&coder);
		coder = pdz_decoder(pdn_buffer_text(&code));
	}
	pdn_buffer_free(&code);
}

/* Spelled as text, a random move takes more than a byte. */
static void every_variant_of_the_format_is_modelled(void **state)
{
	uint64_t seed = 3;

	(void)state;
	for (size_t i = 0; i < test_catalogue()->count; i++) {
		struct pdn_buffer text = {0};
		unsigned plies = 0;

		if (test_needs_newer_rules(pdn_catalogue_at(test_catalogue(), i)))
			continue;
		while (plies < 2000)
			plies += put_random_game(&text, pdn_catalogue_at(test_catalogue(), i),
						 &seed);
		assert_in_range(model_size(&text), 1, plies);
		pdn_buffer_free(&text);
	}
}

static void mutate(struct pdn_buffer *text, uint64_t *seed)
{
	static const char signs[] = "0123456789ajkKNx-:. \n\r(){}[]\"/*";
	const size_t at = test_random(seed, (uint32_t)text->length - 8);
	const size_t count = 1 + test_random(seed, 8);

	switch (test_random(seed, 4)) {
	case 0:
		memmove(text->data + at, text->data + at + count, text->length - at - count);
		text->length -= count;
		break;
	case 1:
		memmove(text->data + at, text->data + test_random(seed, (uint32_t)at + 1), count);
		break;
	case 2:
		text->data[at] = (char)test_random(seed, 256);
		break;
	default:
		text->data[at] = signs[test_random(seed, sizeof signs)];
	}
}

/* The packer's self-check would hide a fault here, at the price of the whole block's model. */
static void the_model_gives_back_mutated_records(void **state)
{
	uint64_t seed = 4;

	(void)state;
	for (size_t i = 0; i < 10 * test_catalogue()->count; i++) {
		struct pdn_buffer text = {0};

		while (text.length < 1000)
			put_random_game(&text, pdn_catalogue_at(test_catalogue(), i / 10), &seed);
		for (uint32_t count = 1 + test_random(&seed, 40); count > 0; count--)
			mutate(&text, &seed);
		assert_true(model_size(&text) > 0);
		pdn_buffer_free(&text);
	}
}

static void a_spoilt_code_stays_within_its_size(void **state)
{
	const struct pdz_candidate_variants known = candidates();
	const struct pdn_text text = pdn_buffer_text(&((struct sample *)*state)->plain[2]);
	struct pdn_buffer code = {0};

	assert_true(pdz_records_encode(&code, text, &known));
	for (size_t at = 0; at + 2 < code.length; at++) {
		struct pdn_buffer plain = {0};

		code.data[at] ^= 0x40;

		const enum pdz_unpacked result =
			pdz_records_decode(&plain, pdn_buffer_text(&code), text.length);

		code.data[at] ^= 0x40;
		assert_true(plain.length <= text.length);
		assert_true(result == PDZ_UNPACK_DAMAGED ||
			    !pdn_text_equal(pdn_buffer_text(&plain), text));
		pdn_buffer_free(&plain);
	}
	pdn_buffer_free(&code);
}

static void the_work_on_long_captures_is_bounded(void **state)
{
	struct pdn_buffer text = {0};

	(void)state;
	pdn_put_string(&text,
		       "[FEN \"W:WK2:B7,8,9,10,17,18,19,20,27,28,29,30,37,38,39,40\"] 2x4 ()");
	assert_true(model_size(&text) > 0);
	for (unsigned i = 0; i < 2000; i++)
		pdn_put_string(&text, "()");
	assert_int_equal(model_size(&text), 0);
	pdn_buffer_free(&text);
}

static void a_hopeless_position_costs_only_its_game(void **state)
{
	static const char hopeless[] =
		"[FEN \"W:WK46:B2,4,7-9,11,13-16,18,20,21,24,27,32,34,36-40,43\"] 1. 46x35 *\n";
	struct pdn_buffer text = {0};
	uint64_t seed = 5;

	(void)state;
	while (text.length < 5000)
		put_random_game(&text, test_variant("frisian"), &seed);

	const size_t size = model_size(&text);

	pdn_put_string(&text, hopeless);
	assert_in_range(model_size(&text), size, size + sizeof hopeless);
	for (unsigned i = 0; i < 1000; i++)
		pdn_put_string(&text, hopeless);
	assert_int_equal(model_size(&text), 0);
	pdn_buffer_free(&text);
}

/* The one legal move is the king's single jump, but each listing tries all of the man's routes. */
static void the_work_that_precedence_hides_is_bounded(void **state)
{
	static const char rules[] = "family draughts\ncaptures both\nprecedence king-captures\n";
	static struct pdz_grid grid;
	static struct pdz_view view;

	(void)state;
	assert_true(pdz_read_rules(&grid.variant, pdn_text_of(rules)));
	pdz_grid_init(&grid);

	const struct pdn_position position = test_position(
		&grid.variant, "W:W2,27,31,32,36,38,42,K46,47:B7-10,12,14,17-20,23,28-30,34,39-41");

	assert_true(pdz_view_show(&view, &grid, &position));
	assert_int_equal(pdn_bits_count(pdz_view_move(&view, 0)->taken), 1);
	assert_true(view.effort > 1000000);
}

/*
 * Each row offers lines of rules, of which one is drawn; an empty one leaves the default. The rows,
 * the dice and the digests stand for archives that users hold, so none of them may ever change.
 */
static const char *const draughts_rules[] = {
	"family draughts",
	("|board 4x4|board 6x8\nmen-rows 2|board 8x8|board 10x8|board 12x12|board 4x12\nmen-rows 6|"
	 "squares all\nboard 6x6|squares all\nboard 8x8\nempty-rows 1\nmen-rows 2|"
	 "squares all\nboard 8x12\nempty-rows 4|board 12x12\nempty-rows 5\nmen-rows 1|"
	 "arrangement x = ?:W46,K47:B1,K2|board 12x12\narrangement x = ?:W1,K72:BK9,30|"
	 "arrangement x = ?:W:B"),
	"|first white|first black",
	"|notation numeric|notation algebraic",
	"|lower-left used|lower-left unused",
	"|numbers-from upper-right|numbers-from lower-left|numbers-from lower-right",
	"|letters-from lower-right|letters-from upper-left|letters-from upper-right",
	"|moves orthogonal",
	"|captures orthogonal|captures both",
	"|men-capture-backwards no",
	"|men-take-kings no",
	"|kings-fly no",
	"|king-lands directly-behind|king-lands directly-behind-last-king",
	"|taken-leave at-once",
	"|turn-back yes",
	"|crowning ends-move|crowning at-once",
	"|||||crowning-wins yes",
	"|king-move-limit none|king-move-limit 1|king-move-limit 2|king-move-limit 99",
	("|precedence none|precedence most-pieces|precedence king-captures|precedence most-kings|"
	 "precedence earliest-king|precedence highest-value|precedence highest-value king-captures|"
	 "precedence most-pieces king-captures most-kings earliest-king|"
	 "precedence earliest-king most-kings highest-value king-captures most-pieces"),
	NULL,
};

static const char *const morris_rules[] = {
	"family morris",
	"|men 4|men 12|men 12\nlose-with 11|lose-with none|lose-with 3",
	"|first black",
	"|diagonals yes",
	"|fly-with 3|fly-with 4|fly-with 12",
	"|slide-while-placing yes",
	"|take-from-mill when-all-in-mills|take-from-mill always",
	"||arrangement x = ?:Wa1,d1:Bg7:H5,24|arrangement x = ?:W1,5,9:B24,22,4:H3,3:R",
	NULL,
};

static const char *const hunt_rules[] = {
	"family hunt",
	"|first white",
	"|chained-jumps no",
	"|must-jump yes",
	"|hunters-retreat no",
	"|hare-wins-at none|hare-wins-at 3|hare-wins-at 23",
	("arrangement x = ?:W14,15,16,17,18,19,20,21,22,23,24,25:B13|"
	 "arrangement x = ?:Wb2,c4,d3:Bc3"),
	NULL,
};

static const char *const vucuna_rules[] = {
	"family vucuna",
	"|first white",
	("|capture displace|capture displace\nriders yes|capture displace\ndouble-move yes|"
	 "capture displace\nriders yes\ndouble-move yes"),
	"|centre-double-step no",
	"|king-lands directly-behind",
	("arrangement x = ?:Wa9,c9:Be5|kings yes\nneeds-king yes\narrangement x = ?:WKa9:BKc1,b2|"
	 "kings yes\nrim yes\narrangement x = ?:WKa9,b2:BKc1,h8|"
	 "kings yes\nloose-crowns yes\narrangement x = ?:WC 1,11,C13:BC81,K41|"
	 "kings yes\nloose-crowns yes\nneeds-king yes\nrim yes\narrangement x = ?:WCc3,d4:BKe5"),
	NULL,
};

struct frozen_play {
	uint32_t dice;
	uint32_t digest;
	struct pdz_grid grid;
	struct pdz_view view;
};

static uint32_t roll(struct frozen_play *play, uint32_t limit)
{
	return (pdz_hash2(play->dice++, 0, 0) >> 8) % limit;
}

static void note(struct frozen_play *play, uint32_t value)
{
	play->digest = pdz_hash(play->digest, value);
}

static void draw_rules(struct frozen_play *play, const char *const *rows)
{
	const struct pdn_board *const board = &play->grid.variant.board;
	struct pdn_buffer rules = {0};

	for (; *rows != NULL; rows++) {
		uint32_t count = 1;

		for (const char *at = *rows; *at != '\0'; at++)
			count += *at == '|';
		pdn_put_text(&rules, pdn_choice_text(*rows, roll(play, count)));
		pdn_put_char(&rules, '\n');
	}
	if (!pdz_read_rules(&play->grid.variant, pdn_buffer_text(&rules)))
		fail_msg("these rules must stay readable: %s", pdn_buffer_string(&rules));
	pdn_buffer_free(&rules);
	pdz_grid_init(&play->grid);
	play->view.grid = NULL;
	for (unsigned place = 0; place < play->grid.count; place++) {
		const unsigned point = play->grid.point[place];
		char name[4] = "";

		note(play, 16U * board->x[point] + board->y[point]);
		note(play, board->square[PDN_NUMERIC][point]);
		pdn_spell_square(name, board->square[PDN_ALGEBRAIC][point]);
		note(play, pdz_word_hash(pdn_text_of(name)));
	}
}

/* Makes any changes that a set-up allows, however odd. */
static void scatter(struct frozen_play *play, struct pdn_position *position)
{
	const uint32_t sparseness = 2 + play->grid.count / 24 + roll(play, 5);

	for (unsigned place = 0; place < play->grid.count; place++) {
		struct pdn_position next = *position;
		const unsigned side = roll(play, 2);
		const unsigned piece = roll(play, roll(play, 2) == 0 ? 2 : 4);

		pdn_position_clear(&next, pdn_bit(play->grid.point[place]));
		if (roll(play, sparseness) == 0)
			pdn_position_put(&next, play->grid.point[place], side,
					 (enum pdn_piece)piece);
		next.turn = (uint8_t)roll(play, 2);
		next.hand[side] = (uint8_t)(roll(play, 2) == 0 ? 0 : roll(play, 25));
		next.removal_due = roll(play, 4) == 0;
		if (pdz_setup_allows(&play->grid.variant, &next))
			*position = next;
	}
}

static void note_view(struct frozen_play *play)
{
	const struct pdz_view *const view = &play->view;
	const uint8_t *const place = play->grid.place;

	note(play, view->hash);
	note(play, view->position.turn + 2U * view->position.removal_due);
	note(play, 256U * view->position.hand[PDN_WHITE] + view->position.hand[PDN_BLACK]);
	for (unsigned i = 0; i < view->count; i++) {
		const struct pdn_move *const move = pdz_view_move(view, i);
		struct pdz_stops stops;
		uint32_t taken = 0;

		pdz_stops_of(move, &stops);
		for (unsigned j = 0; j < stops.count; j++)
			note(play, place[stops.point[j]]);
		for (struct pdn_bits rest = move->taken; pdn_bits_any(rest);)
			taken ^= pdz_hash(place[pdn_bits_pop(&rest)], 0);
		note(play, taken);
	}
}

static uint32_t digest_of(const char *const *rows, unsigned games)
{
	static struct frozen_play play;
	const struct pdn_variant *const variant = &play.grid.variant;

	play.dice = play.digest = 0;
	for (unsigned game = 0; game < games; game++) {
		draw_rules(&play, rows);

		struct pdn_position position = variant->start[0].position;

		if (game % 4 != 0)
			scatter(&play, &position);
		for (unsigned ply = 0; ply < 60; ply++) {
			assert_true(pdz_view_show(&play.view, &play.grid, &position));
			note_view(&play);
			if (play.view.count == 0)
				break;
			variant->family->play(
				variant, &position,
				pdz_view_move(&play.view, roll(&play, play.view.count)));
		}
	}
	return play.digest;
}

/* If this fails, old archives no longer unpack: give the changed rule a new value instead. */
static void every_rule_value_keeps_its_meaning(void **state)
{
	(void)state;
	assert_int_equal(digest_of(draughts_rules, 4000), 0xC01B2132);
	assert_int_equal(digest_of(morris_rules, 500), 0xCBB4BFC3);
	assert_int_equal(digest_of(hunt_rules, 500), 0x5E100F3B);
	assert_int_equal(digest_of(vucuna_rules, 1000), 0x939EA47E);
}

static void list_backwards(const struct pdn_variant *variant, const struct pdn_position *position,
			   struct pdn_moves *moves)
{
	variant->parent->family->moves(variant->parent, position, moves);
	for (size_t i = 0; i < moves->count / 2; i++) {
		const struct pdn_move move = moves->move[i];

		moves->move[i] = moves->move[moves->count - 1 - i];
		moves->move[moves->count - 1 - i] = move;
	}
}

static void assert_one_order(const char *name, const char *fen)
{
	static const struct pdn_family backwards = {.moves = list_backwards};
	static struct pdz_grid grid[2];
	static struct pdz_view view[2];
	const struct pdn_variant *const variant = test_variant(name);
	const struct pdn_position position = test_position(variant, fen);

	grid[0].variant = grid[1].variant = *variant;
	grid[1].variant.parent = variant;
	grid[1].variant.family = &backwards;
	for (size_t i = 0; i < 2; i++) {
		view[i].grid = NULL;
		pdz_grid_init(&grid[i]);
		assert_true(pdz_view_show(&view[i], &grid[i], &position));
	}
	assert_true(view[0].count > 1);
	for (unsigned i = 0; i < view[0].count; i++)
		assert_true(pdn_move_equal(pdz_view_move(&view[0], i), pdz_view_move(&view[1], i)));
}

static void the_order_of_a_generator_does_not_matter(void **state)
{
	(void)state;
	assert_one_order("english", "W:W30:B26,25,18,17");
	assert_one_order("nine-mens-morris", "W:Wa1,d1:Bb2,d2,f4:H6,6");
	assert_one_order("buxuna-double", "W:WKe5,Kd3:BKa9,c7");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_sound_archive_is_read),
		cmocka_unit_test(a_flipped_bit_costs_one_block),
		cmocka_unit_test(a_cut_costs_what_follows),
		cmocka_unit_test(lost_bytes_and_blocks_are_noticed),
		cmocka_unit_test(a_header_with_a_sound_check_is_not_trusted),
		cmocka_unit_test(a_newer_block_without_plain_bytes_is_passed_over),
		cmocka_unit_test(unknown_rules_are_newer_and_not_damaged),
		cmocka_unit_test(salvage_takes_linear_time),
		cmocka_unit_test(blocks_end_between_games),
		cmocka_unit_test(the_coder_survives_the_least_likely_bits),
		cmocka_unit_test(every_variant_of_the_format_is_modelled),
		cmocka_unit_test(the_model_gives_back_mutated_records),
		cmocka_unit_test(a_spoilt_code_stays_within_its_size),
		cmocka_unit_test(the_work_on_long_captures_is_bounded),
		cmocka_unit_test(a_hopeless_position_costs_only_its_game),
		cmocka_unit_test(the_work_that_precedence_hides_is_bounded),
		cmocka_unit_test(every_rule_value_keeps_its_meaning),
		cmocka_unit_test(the_order_of_a_generator_does_not_matter),
	};

	return cmocka_run_group_tests(tests, make_sample, NULL);
}
