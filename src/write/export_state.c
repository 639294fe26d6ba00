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

char *pdn_export_spell_path(char *out, const struct pdn_export *exporter,
			    const struct pdn_path *path)
{
	char *const end = pdn_spell_path(out, exporter->replay->form, exporter->notation, path);

	if (exporter->options->capture_sign == '\0')
		return end;
	/* A sign stands before each square, but before the first only if that is taken. */
	for (unsigned square = path->captures & 1 ? 0 : 1; out < end; out++)
		if (pdn_is_among(*out, "-x:") && (path->captures >> square++ & 1))
			*out = exporter->capture_sign;
	return end;
}

void pdn_export_put_path(struct pdn_buffer *out, const struct pdn_export *exporter,
			 const struct pdn_path *path)
{
	char text[PDN_PATH_TEXT_MAX];

	pdn_put_text(out, pdn_text_span(text, pdn_export_spell_path(text, exporter, path)));
}

/* Appends a FEN with its squares named as they were, which holds whatever the variant really is. */
static bool put_same_squares(struct pdn_buffer *out, const struct pdn_variant *variant,
			     struct pdn_text text)
{
	struct pdn_error error = {0};
	struct pdn_fen fen;

	if (!pdn_fen_scan(variant, text, &fen, &error) || fen.foreign ||
	    fen.notations == (1U << PDN_NUMERIC | 1U << PDN_ALGEBRAIC))
		return false;
	pdn_put_scanned_fen(out, variant,
			    fen.notations == 1U << PDN_ALGEBRAIC ? PDN_ALGEBRAIC : PDN_NUMERIC,
			    &fen);
	return true;
}

static bool put_tidy_fen(struct pdn_buffer *out, const struct pdn_export *exporter,
			 struct pdn_text text)
{
	const struct pdn_catalogue *const catalogue = exporter->options->catalogue;
	const struct pdn_variant *const form = exporter->replay->form;
	struct pdn_error error = {0};
	struct pdn_fen fen;

	if (form == NULL) {
		for (size_t i = 0; i < catalogue->count; i++)
			if (put_same_squares(out, &catalogue->variant[i], text))
				return true;
		return false;
	}
	if (exporter->variant_in_doubt)
		return put_same_squares(out, form, text);
	if (!pdn_fen_scan(form, text, &fen, &error))
		return false;
	pdn_put_scanned_fen(out, form, exporter->notation, &fen);
	return true;
}

struct pdn_text pdn_export_fen(const struct pdn_export *exporter, struct pdn_text fen)
{
	const struct pdn_variant *const form = exporter->replay->form;
	struct pdn_buffer text = {0};
	const bool respelled =
		exporter->options->tidy
			? put_tidy_fen(&text, exporter, fen)
			: exporter->options->sets_notation && form != NULL &&
				  !exporter->variant_in_doubt &&
				  pdn_put_fen_respelled(&text, form, exporter->notation, fen);

	return respelled ? pdn_export_keep(exporter, &text) : fen;
}
