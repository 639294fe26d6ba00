#include "write/export_state.h"

#include "rules/fen.h"

void pdn_export_set(struct pdn_export *exporter, enum pdn_tag_id tag_id, struct pdn_text value)
{
	pdn_tag_list_set(&exporter->tags, pdn_tag_key_of(tag_id), value,
			 exporter->replay->game->place);
}

void pdn_export_add_trailing_comment(struct pdn_export *exporter, struct pdn_text text)
{
	if (exporter->trailing_count < PDN_TRAILING_COMMENTS_MAX)
		exporter->trailing_comment[exporter->trailing_count++] = text;
}

struct pdn_text pdn_export_keep(const struct pdn_export *exporter, struct pdn_buffer *buffer)
{
	const struct pdn_text kept = pdn_arena_copy(exporter->arena, pdn_buffer_text(buffer));

	exporter->arena->failed |= buffer->failed;
	pdn_buffer_free(buffer);
	return kept;
}

struct pdn_text pdn_export_fen(const struct pdn_export *exporter, struct pdn_text fen)
{
	const struct pdn_replay *const replay = exporter->replay;
	struct pdn_buffer text = {0};

	return (exporter->options->sets_notation || exporter->options->tidy) &&
			       replay->form != NULL && !exporter->variant_in_doubt &&
			       pdn_put_fen_respelled(&text, replay->form, exporter->notation, fen)
		       ? pdn_export_keep(exporter, &text)
		       : fen;
}
