/*
 * The .pdz reader and packer. The first byte says what the rest is: an archive; a method, a size
 * and a payload, which go past the checksums straight to the decoders; or a text to pack by
 * each method, after a rule file if there is a form feed.
 */
#include "pdz/encode/encode.h"
#include "pdz/fast/decode.h"
#include "pdz/filters.h"
#include "pdz/reader.h"
#include "rules/catalogue.h"
#include "rules/rulefile/read.h"

#include <assert.h>

enum input { ARCHIVE, PAYLOAD, TEXT, INPUTS };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct pdn_catalogue *catalogue(void)
{
	static struct pdn_catalogue *made;
	struct pdn_error error = {0};

	if (made == NULL)
		made = pdn_catalogue_new(&error);
	assert(made != NULL);
	return made;
}

static void count_damage(void *context, const char *message)
{
	assert(strstr(message, "byte") != NULL);
	++*(unsigned *)context;
}

/* Returns whether the source came to its end without a fault. */
static bool drain(struct pdn_source *source, struct pdn_buffer *out)
{
	while (pdn_source_append(source, out, 1 << 16) > 0)
		continue;

	const bool sound = !pdn_failed(source->error);

	pdn_source_close(source);
	return sound;
}

/* Salvage must find damage just where unpacking fails, and give at least the same bytes. */
static void read_archive(struct pdn_text archive)
{
	struct pdn_error error = {0};
	struct pdn_error other = {0};
	struct pdn_buffer plain = {0};
	struct pdn_buffer saved = {0};
	unsigned damages = 0;
	const struct pdz_damage_handler on_damage = {count_damage, &damages};
	const bool sound = drain(pdz_source_unpack(pdn_source_of_text(archive, &error), 1), &plain);
	const bool ended = drain(
		pdz_source_salvage(pdn_source_of_text(archive, &other), 1, on_damage), &saved);

	assert(ended && sound == (damages == 0));
	assert(saved.length >= plain.length);
	saved.length = plain.length;
	assert(pdn_text_equal(pdn_buffer_text(&saved), pdn_buffer_text(&plain)));
	pdn_buffer_free(&plain);
	pdn_buffer_free(&saved);
}

static void read_payload(struct pdn_text input)
{
	struct pdz_block block = {0};
	struct pdn_buffer plain = {0};

	if (input.length < 3)
		return;
	block.header.method = (uint8_t)input.at[0];
	block.header.plain_size = (uint8_t)input.at[1] + 256U * (uint8_t)input.at[2];
	pdn_put_text(&block.payload, pdn_text_after(input, 3));
	if (block.payload.length <= block.header.plain_size) {
		pdz_block_unpack(&block, &plain);
		assert(plain.length <= block.header.plain_size);
	}
	pdn_buffer_free(&block.payload);
	pdn_buffer_free(&plain);
}

struct method {
	enum pdz_method number;
	bool (*encode)(struct pdn_buffer *, struct pdn_text, const struct pdz_candidate_variants *);
	enum pdz_unpacked (*decode)(struct pdn_buffer *, struct pdn_text, size_t);
};

static const struct method methods[] = {
	{PDZ_MODEL, pdz_records_encode, pdz_records_decode},
	{PDZ_FAST, pdz_fast_encode, pdz_fast_decode},
};

/* A code with one wrong byte leads a decoder further than random bytes do. */
static void decode_spoilt(const struct method *method, struct pdn_buffer *code, size_t size)
{
	const uint32_t choice = pdz_check(pdn_buffer_text(code));
	struct pdn_buffer plain = {0};

	if (code->length == 0)
		return;
	code->data[(choice >> 8) % code->length] = (char)(choice & 0xFF);
	method->decode(&plain, pdn_buffer_text(code), size);
	assert(plain.length <= size);
	pdn_buffer_free(&plain);
}

/* Goes round the packer's self-check, which would hide a fault by choosing another method. */
static void check_model(const struct method *method, struct pdn_text text,
			const struct pdz_candidate_variants *candidates)
{
	struct pdn_buffer code = {0};
	struct pdn_buffer plain = {0};

	if (method->encode(&code, text, candidates)) {
		const enum pdz_unpacked result =
			method->decode(&plain, pdn_buffer_text(&code), text.length);

		assert(result == PDZ_UNPACKED && pdn_text_equal(pdn_buffer_text(&plain), text));
		decode_spoilt(method, &code, text.length);
	}
	pdn_buffer_free(&code);
	pdn_buffer_free(&plain);
}

static void check_block(const struct method *method, struct pdn_text text,
			const struct pdz_candidate_variants *candidates)
{
	struct pdz_block block = {0};
	struct pdn_buffer plain = {0};
	const bool done = pdz_block_pack(&block, method->number, text, candidates) &&
			  pdz_block_unpack(&block, &plain) == PDZ_UNPACKED;

	assert(done && pdn_text_equal(pdn_buffer_text(&plain), text));
	pdn_buffer_free(&block.payload);
	pdn_buffer_free(&plain);
}

static void pack_text(struct pdn_text text)
{
	struct pdz_candidate_variants candidates = {catalogue(), NULL};
	struct pdn_variant variant;
	struct pdn_error error = {0};

	if (pdn_text_has(text, '\f') &&
	    pdn_rules_read(&variant, pdn_text_cut(&text, '\f'), catalogue(), &error))
		candidates.named = &variant;
	for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
		if (text.length == 0 || text.length > pdz_block_max(methods[i].number))
			continue;
		check_model(&methods[i], text, &candidates);
		check_block(&methods[i], text, &candidates);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static void (*const use[INPUTS])(struct pdn_text) = {
		[ARCHIVE] = read_archive, [PAYLOAD] = read_payload, [TEXT] = pack_text};

	if (size > 0)
		use[data[0] % INPUTS]((struct pdn_text){(const char *)data + 1, size - 1});
	return 0;
}
