/*
 * Decodes tokens until the one that ends the block, and appends their text. Section 5 of
 * formats/pdz.txt defines this.
 */
#include "pdz/model/decode.h"

#include "pdz/model/model.h"

enum pdz_unpacked pdz_records_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size)
{
	struct pdz_model *const model = pdz_model_new(pdz_decoder(packed), size);
	struct pdz_token token = {0};
	enum pdz_unpacked result = PDZ_UNPACK_DAMAGED;

	if (model == NULL)
		return PDZ_UNPACK_NO_MEMORY;
	while (pdz_code_token(model, &token) && model->gap.length + model->text.length <= size) {
		pdn_put_text(out, model->gap);
		pdn_put_text(out, pdn_buffer_text(&model->text));
		size -= model->gap.length + model->text.length;
		if (token.kind == PDZ_TOKEN_END) {
			result = PDZ_UNPACKED;
			break;
		}
	}
	if (model->book.newer)
		result = PDZ_UNPACK_NEWER;
	if (out->failed || pdz_model_lacks_memory(model))
		result = PDZ_UNPACK_NO_MEMORY;
	pdz_model_free(model);
	return result;
}
