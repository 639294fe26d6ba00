/*
 * The .pdz reader and packer. The first byte says what the rest is: an archive; a method, a size
 * and a payload, which go past the checksums straight to the decoders; or a text to pack,
 * after a rule file if there is a form feed.
 */
#include "pdz/encode/encode.h"
#include "pdz/reader.h"
#include "rules/catalogue.h"
#include "rules/rulefile/rulefile.h"

#include <assert.h>

enum input { ARCHIVE, PAYLOAD, TEXT, INPUTS };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct pdn_catalogue *catalogue(void)
{
	static struct pdn_catalogue *made;
	struct pdn_fault fault = {0};

	if (made == NULL)
		made = pdn_catalogue_new(&fault);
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

	const bool sound = !pdn_failed(source->fault);

	pdn_source_close(source);
	return sound;
}

/* Salvage must find damage just where unpacking fails, and give at least the same bytes. */
static void read_archive(struct pdn_text archive)
{
	struct pdn_fault fault = {0};
	struct pdn_fault other = {0};
	struct pdn_buffer plain = {0};
	struct pdn_buffer saved = {0};
	unsigned damages = 0;
	const struct pdn_pdz_witness witness = {count_damage, &damages};
	const bool sound = drain(pdn_source_unpack(pdn_source_of_text(archive, &fault), 1), &plain);
	const bool ended =
		drain(pdn_source_salvage(pdn_source_of_text(archive, &other), 1, witness), &saved);

	assert(ended && sound == (damages == 0));
	assert(saved.length >= plain.length);
	saved.length = plain.length;
	assert(pdn_text_equal(pdn_buffer_text(&saved), pdn_buffer_text(&plain)));
	pdn_buffer_free(&plain);
	pdn_buffer_free(&saved);
}

static void read_payload(struct pdn_text input)
{
	struct pdn_block block = {0};
	struct pdn_buffer plain = {0};

	if (input.length < 3)
		return;
	block.header.method = (uint8_t)input.at[0];
	block.header.plain_size = (uint8_t)input.at[1] + 256U * (uint8_t)input.at[2];
	pdn_put_text(&block.payload, pdn_text_after(input, 3));
	if (block.payload.length <= block.header.plain_size) {
		pdn_block_unpack(&block, &plain);
		assert(plain.length <= block.header.plain_size);
	}
	pdn_buffer_free(&block.payload);
	pdn_buffer_free(&plain);
}

/* Goes round the packer's self-check, which would hide a fault by choosing another method. */
static void check_model(struct pdn_text text, const struct pdn_repertoire *repertoire)
{
	struct pdn_buffer code = {0};
	struct pdn_buffer plain = {0};

	if (pdn_records_encode(&code, text, repertoire)) {
		const enum pdn_unpacked result =
			pdn_records_decode(&plain, pdn_buffer_text(&code), text.length);

		assert(result == PDN_UNPACKED && pdn_text_equal(pdn_buffer_text(&plain), text));
	}
	pdn_buffer_free(&code);
	pdn_buffer_free(&plain);
}

static void check_block(struct pdn_text text, const struct pdn_repertoire *repertoire)
{
	struct pdn_block block = {0};
	struct pdn_buffer plain = {0};
	const bool done = pdn_block_pack(&block, text, repertoire) &&
			  pdn_block_unpack(&block, &plain) == PDN_UNPACKED;

	assert(done && pdn_text_equal(pdn_buffer_text(&plain), text));
	pdn_buffer_free(&block.payload);
	pdn_buffer_free(&plain);
}

static void pack_text(struct pdn_text text)
{
	struct pdn_repertoire repertoire = {catalogue(), NULL};
	struct pdn_variant variant;
	struct pdn_fault fault = {0};

	if (pdn_text_has(text, '\f') &&
	    pdn_rules_read(&variant, pdn_text_cut(&text, '\f'), catalogue(), &fault))
		repertoire.named = &variant;
	if (text.length == 0 || text.length > PDN_PDZ_BLOCK_MAX)
		return;
	check_model(text, &repertoire);
	check_block(text, &repertoire);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static void (*const use[INPUTS])(struct pdn_text) = {
		[ARCHIVE] = read_archive, [PAYLOAD] = read_payload, [TEXT] = pack_text};

	if (size > 0)
		use[data[0] % INPUTS]((struct pdn_text){(const char *)data + 1, size - 1});
	return 0;
}
