#include "pdz/mend.h"
#include "common/support.h"

#include "common/player.h"

#include <stdlib.h>

enum { LONG_BLOCK = 500000 };

struct outcome {
	struct pdn_error error;
	unsigned corrections;
	uint64_t latest; /* the place of the last correction */
};

static void put_header(struct pdn_buffer *out, const struct pdz_header *header)
{
	char bytes[PDZ_HEADER_SIZE];

	pdz_header_write(header, bytes);
	pdn_put(out, bytes, sizeof bytes);
}

/* Appends an archive of one block, and frees the text. */
static void put_archive(struct pdn_buffer *out, struct pdn_buffer *text, enum pdz_method method)
{
	const struct pdz_candidate_variants known = {test_catalogue(), NULL};
	struct pdz_block block = {0};

	assert_true(pdz_block_pack(&block, method == PDZ_FAST ? PDZ_FAST : PDZ_MODEL,
				   pdn_buffer_text(text), &known));
	assert_int_equal(block.header.method, method);
	put_header(out, &block.header);
	pdn_put_text(out, pdn_buffer_text(&block.payload));
	put_header(out, &(struct pdz_header){.offset = text->length});
	pdn_buffer_free(&block.payload);
	pdn_buffer_free(text);
}

static void put_sample(struct pdn_buffer *out, enum pdz_method method)
{
	struct pdn_buffer text = {0};
	uint64_t seed = 1;

	if (method == PDZ_STORED)
		for (unsigned i = 0; i < 40; i++)
			pdn_put_char(&text, (char)test_random(&seed, 256));
	else if (method == PDZ_DEFLATE)
		pdn_put_repeated(&text, 'a', 9000);
	else
		pdn_put_string(&text,
			       "[Round \"1\"]\n1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 "
			       "4. 41-37 5-10 5. 46-41 14-19 6. 35-30 20-25 7. 33-29 10-14 *\n");
	put_archive(out, &text, method);
}

static struct pdn_buffer every_method(void)
{
	struct pdn_buffer archive = {0};

	for (enum pdz_method method = PDZ_STORED; method < PDZ_METHODS; method++)
		put_sample(&archive, method);
	return archive;
}

/* Whatever comes out before a failure must be the start of the sound archive. */
static struct outcome mend(struct pdn_text damaged, const struct pdn_buffer *sound, bool trusting)
{
	struct outcome outcome = {0};
	struct pdz_mender mender = {.source = pdn_source_of_text(damaged, &outcome.error),
				    .trusting = trusting};
	size_t at = 0;

	while (pdz_mend_next(&mender)) {
		const struct pdn_text payload = pdn_buffer_text(&mender.payload);

		assert_true(at + PDZ_HEADER_SIZE + payload.length <= sound->length);
		assert_int_equal(memcmp(sound->data + at, mender.header, PDZ_HEADER_SIZE), 0);
		at += PDZ_HEADER_SIZE;
		assert_int_equal(memcmp(sound->data + at, payload.at, payload.length), 0);
		at += payload.length;
		outcome.corrections += mender.correction_count;
		if (mender.correction_count > 0)
			outcome.latest = mender.corrections[mender.correction_count - 1].at;
	}
	assert_true(pdn_failed(&outcome.error) || at == sound->length);
	pdn_source_close(mender.source);
	pdz_mender_free(&mender);
	return outcome;
}

static void apply(struct pdn_buffer *bytes, struct pdz_flip flip)
{
	if (bytes->data == NULL)
		abort();
	bytes->data[flip.at] = (char)((uint8_t)bytes->data[flip.at] ^ flip.bits);
}

static struct outcome spoil_and_mend(const struct pdn_buffer *sound, const struct pdz_flip *flips,
				     unsigned count, bool trusting)
{
	struct pdn_buffer copy = {0};

	pdn_put_text(&copy, pdn_buffer_text(sound));
	for (unsigned i = 0; i < count; i++)
		apply(&copy, flips[i]);

	const struct outcome outcome = mend(pdn_buffer_text(&copy), sound, trusting);

	pdn_buffer_free(&copy);
	return outcome;
}

static void assert_mended(const struct pdn_buffer *sound, struct pdz_flip flip, bool trusting)
{
	const struct outcome outcome = spoil_and_mend(sound, &flip, 1, trusting);

	assert_string_equal(outcome.error.message, "");
	assert_int_equal(outcome.corrections, 1);
	assert_int_equal(outcome.latest, flip.at);
}

static void assert_refused(struct outcome outcome, const char *why)
{
	assert_non_null(strstr(outcome.error.message, why));
}

static struct pdz_flip random_flip(uint64_t *seed, size_t at)
{
	return (struct pdz_flip){(uint32_t)at, (uint8_t)(1 + test_random(seed, 255))};
}

static void every_offset_of_every_method_is_mended(void **state)
{
	struct pdn_buffer archive = every_method();
	uint64_t seed = 2;

	(void)state;
	for (size_t at = 0; at < archive.length; at++)
		assert_mended(&archive, random_flip(&seed, at), true);
	pdn_buffer_free(&archive);
}

static void every_value_of_every_byte_is_mended(void **state)
{
	struct pdn_buffer archive = {0};

	(void)state;
	put_sample(&archive, PDZ_STORED);
	for (uint32_t at = 0; at < archive.length; at++)
		for (unsigned bits = 1; bits < 256; bits++)
			assert_mended(&archive, (struct pdz_flip){at, (uint8_t)bits}, true);
	pdn_buffer_free(&archive);
}

/* The parts of an archive of one block are its header, its payload and its end marker. */
static unsigned part_of(const struct pdn_buffer *archive, size_t at)
{
	return at < PDZ_HEADER_SIZE ? 0 : at < archive->length - PDZ_HEADER_SIZE ? 1 : 2;
}

static void two_bytes_are_mended_only_in_different_parts(void **state)
{
	uint64_t seed = 3;

	(void)state;
	for (enum pdz_method method = PDZ_STORED; method < PDZ_METHODS; method++) {
		struct pdn_buffer archive = {0};

		put_sample(&archive, method);
		for (unsigned i = 0; i < 200; i++) {
			const uint32_t length = (uint32_t)archive.length;
			const uint32_t a = test_random(&seed, length);
			const uint32_t b = (a + 1 + test_random(&seed, length - 1)) % length;
			const struct pdz_flip flips[] = {random_flip(&seed, a),
							 random_flip(&seed, b)};
			const struct outcome outcome =
				spoil_and_mend(&archive, flips, 2, method == PDZ_STORED);

			assert_int_equal(pdn_failed(&outcome.error),
					 part_of(&archive, a) == part_of(&archive, b));
		}
		pdn_buffer_free(&archive);
	}
}

static void every_truncation_is_refused(void **state)
{
	struct pdn_buffer archive = {0};

	(void)state;
	put_sample(&archive, PDZ_DEFLATE);
	for (size_t length = 1; length < archive.length; length++)
		assert_refused(mend((struct pdn_text){archive.data, length}, &archive, false),
			       "the archive is cut short");
	pdn_buffer_free(&archive);
}

static void a_newer_block_passes_only_if_it_is_sound(void **state)
{
	const struct pdn_text payload = pdn_text_of("unknown");
	struct pdn_buffer archive = {0};

	(void)state;
	put_header(&archive, &(struct pdz_header){.method = 200,
						  .plain_size = 9,
						  .packed_size = (uint32_t)payload.length,
						  .packed_check = pdz_check(payload)});
	pdn_put_text(&archive, payload);
	put_header(&archive, &(struct pdz_header){.offset = 9});
	assert_mended(&archive, (struct pdz_flip){(uint32_t)archive.length - 1, 1}, false);
	assert_refused(spoil_and_mend(&archive, &(struct pdz_flip){12, 1}, 1, false), "newer");
	assert_refused(spoil_and_mend(&archive, &(struct pdz_flip){34, 1}, 1, false), "newer");
	pdn_buffer_free(&archive);
}

/* Either changes the CRC of a payload just as the other does. */
static const struct pdz_flip twins[] = {{PDZ_HEADER_SIZE, 28}, {PDZ_HEADER_SIZE + 491576, 246}};

/* A long stored block, which has this byte where the twins are. */
static struct pdn_buffer long_archive(uint8_t stored)
{
	struct pdn_buffer text = {0};
	struct pdn_buffer archive = {0};
	uint64_t seed = 4;

	for (unsigned i = 0; i < LONG_BLOCK; i++)
		pdn_put_char(&text, (char)test_random(&seed, 256));
	text.data[twins[0].at - PDZ_HEADER_SIZE] = (char)(stored - 1);
	text.data[twins[1].at - PDZ_HEADER_SIZE] = (char)(stored - 1);
	put_archive(&archive, &text, PDZ_STORED);
	return archive;
}

static void the_plain_bytes_decide_between_corrections(void **state)
{
	/* Subtracting one from a zero borrows, so other bits change in the plain byte. */
	struct pdn_buffer archive = long_archive(0);

	(void)state;
	assert_mended(&archive, twins[0], true);
	assert_mended(&archive, twins[1], true);
	/* Both together leave the payload's CRC right. */
	assert_refused(spoil_and_mend(&archive, twins, 2, true), "does not unpack");
	pdn_buffer_free(&archive);
}

static void what_two_checks_cannot_prove_is_refused(void **state)
{
	const struct pdz_flip single = {PDZ_HEADER_SIZE, 2};
	struct pdn_buffer archive = long_archive(1);

	(void)state;
	assert_refused(spoil_and_mend(&archive, twins, 1, true), "cannot tell which");
	assert_refused(spoil_and_mend(&archive, &single, 1, false), "-f accepts it");
	assert_mended(&archive, single, true);
	pdn_buffer_free(&archive);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_offset_of_every_method_is_mended),
		cmocka_unit_test(every_value_of_every_byte_is_mended),
		cmocka_unit_test(two_bytes_are_mended_only_in_different_parts),
		cmocka_unit_test(every_truncation_is_refused),
		cmocka_unit_test(a_newer_block_passes_only_if_it_is_sound),
		cmocka_unit_test(the_plain_bytes_decide_between_corrections),
		cmocka_unit_test(what_two_checks_cannot_prove_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
