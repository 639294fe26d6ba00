#include "pdz/model/decode.h"

#include "pdz/model/model.h"

enum pdn_unpacked pdn_records_decode(struct pdn_buffer *out, struct pdn_text packed, size_t size)
{
	struct pdn_model *const model = pdn_model_new(pdn_decoder(packed), size);
	struct pdn_token token = {0};
	enum pdn_unpacked result = PDN_UNPACK_DAMAGED;

	if (model == NULL)
		return PDN_UNPACK_NO_MEMORY;
	while (pdn_code_token(model, &token) && model->gap.length + model->text.length <= size) {
		pdn_put_text(out, model->gap);
		pdn_put_text(out, pdn_buffer_text(&model->text));
		size -= model->gap.length + model->text.length;
		if (token.kind == PDN_TOKEN_END) {
			result = PDN_UNPACKED;
			break;
		}
	}
	if (model->book.newer)
		result = PDN_UNPACK_NEWER;
	if (out->failed || pdn_model_lacks_memory(model))
		result = PDN_UNPACK_NO_MEMORY;
	pdn_model_free(model);
	return result;
}
