/*
 * Decodes tokens until the one that ends the block, and appends their text. Section 11 of
 * formats/pdz.txt defines this.
 */
#include "pdz/fast/decode.h"

#include "pdz/deflate.h"
#include "pdz/fast/model.h"

static enum pdz_unpacked decode_tokens(struct pdn_buffer *out, struct pdz_fast_model *model)
{
	struct pdz_token token = {.value = {"", 0}};
	bool sound;

	model->out = out->data + out->length;
	do
		sound = pdz_fast_code_token(model, &token);
	while (sound && token.kind != PDZ_TOKEN_END);
	out->length = (size_t)(model->out - out->data);
	if (model->words.failed || model->book.failed)
		return PDZ_UNPACK_NO_MEMORY;
	if (model->book.newer)
		return PDZ_UNPACK_NEWER;
	return sound ? PDZ_UNPACKED : PDZ_UNPACK_DAMAGED;
}

enum pdz_unpacked pdz_fast_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size)
{
	size_t length = 0;

	if (packed.length < PDZ_FAST_LENGTH_SIZE)
		return PDZ_UNPACK_DAMAGED;
	for (unsigned i = 0; i < PDZ_FAST_LENGTH_SIZE; i++)
		length |= (size_t)(unsigned char)packed.at[i] << 8 * i;
	packed = pdn_text_after(packed, PDZ_FAST_LENGTH_SIZE);
	if (length > packed.length)
		return PDZ_UNPACK_DAMAGED;

	struct pdz_fast_model *const model =
		pdz_fast_model_new(pdz_range_decoder((struct pdn_text){packed.at, length}), size);
	enum pdz_unpacked result = PDZ_UNPACK_NO_MEMORY;

	if (model != NULL && pdn_buffer_reserve(out, size + PDZ_WORD_SLACK) &&
	    pdn_buffer_reserve(&model->words.spelled, model->words.room))
		result = pdz_inflate(&model->words.spelled, pdn_text_after(packed, length),
				     model->words.room);
	if (result == PDZ_UNPACKED)
		result = decode_tokens(out, model);
	pdz_fast_model_free(model);
	return result;
}
