/*
 * What --tidy does to tags. A value changes only where its meaning is certain: a date that can be
 * read in two ways stays, and so does the result of a game whose variant is in doubt.
 */
#include "write/export.h"

#include "base/utf8.h"
#include "replay/players.h"
#include "rules/fen.h"

enum { DATE_SHOWN = 40, TAGS_COMPARED = 64 };

/* "Contrôle du temps" becomes ControleDuTemps, and a letter of another script its number. */
static struct pdn_text standard_name(const struct pdn_export *exporter, struct pdn_text name)
{
	struct pdn_buffer plain = {0};
	struct pdn_buffer folded = {0};
	bool starts_word = true;

	/* A name that only starts with a small letter keeps its other capitals. */
	pdn_put_char(&plain, pdn_upper(name.at[0]));
	pdn_put_text(&plain, pdn_text_after(name, 1));
	if (pdn_is_standard_name(pdn_buffer_text(&plain)))
		return pdn_arena_keep(exporter->arena, &plain);
	plain.length = 0;
	pdn_put_dereferenced(&plain, name);
	pdn_put_folded(&folded, pdn_buffer_text(&plain), ' ');
	plain.length = 0;
	if (folded.length == 0 || pdn_is_digit(folded.data[0]))
		pdn_put_string(&plain, "Tag");
	for (name = pdn_buffer_text(&folded); name.length > 0;) {
		uint32_t c;

		name = pdn_text_after(name, pdn_utf8_next(name, &c));
		if (c >= 0x80)
			pdn_putf(&plain, "U%04X", c);
		else if (c != ' ')
			pdn_put_char(&plain, (char)(starts_word ? pdn_upper((char)c) : (char)c));
		starts_word = c == ' ';
	}
	pdn_buffer_free(&folded);
	return pdn_text_clip(pdn_arena_keep(exporter->arena, &plain), PDN_TAG_NAME_MAX);
}

static void tidy_name(const struct pdn_export *exporter, struct pdn_tag *tag)
{
	const struct pdn_replay *const replay = exporter->replay;
	const unsigned side = pdn_side_of_tag(replay->form, tag->tag_id);

	if (side != PDN_NO_SIDE && replay->form != NULL && !exporter->variant_in_doubt &&
	    pdn_player_tag(replay, side)->tag_id == tag->tag_id)
		tag->tag_id = side == PDN_WHITE ? PDN_TAG_WHITE : PDN_TAG_BLACK;
	if (tag->tag_id != PDN_TAG_OTHER)
		tag->name = pdn_text_of(pdn_tag_name(tag->tag_id));
	else if (!pdn_is_standard_name(tag->name))
		tag->name = standard_name(exporter, tag->name);
}

struct pdn_text pdn_tidy_date(const struct pdn_tag *tag, enum pdn_date_order order,
			      struct pdn_diagnostics *diagnostics, struct pdn_arena *arena)
{
	struct pdn_date date;
	char bytes[DATE_SHOWN];
	struct pdn_buffer text = pdn_buffer_fixed(bytes, sizeof bytes);
	const enum pdn_date_status status = pdn_date_read(pdn_text_trim(tag->value), &date);

	if (status == PDN_DATE_EXACT || (status == PDN_DATE_TWO_WAYS && order != PDN_ORDER_OPEN)) {
		pdn_put_date(&text, pdn_date_under(date, order));
		return pdn_arena_copy(arena, pdn_buffer_text(&text));
	}
	if (status == PDN_DATE_TWO_WAYS || !pdn_is_standard_date(tag->value) ||
	    status == PDN_DATE_IMPOSSIBLE) {
		const bool two_ways = status == PDN_DATE_TWO_WAYS;

		pdn_diagnose(diagnostics, arena, PDN_WARNING,
			     two_ways ? PDN_AMBIGUOUS_DATE : PDN_BAD_DATE, tag->place,
			     "the date '%.*s' %s, and is left as it is",
			     PDN_SHOW(pdn_text_clip(tag->value, DATE_SHOWN)),
			     two_ways			? "can be read in two ways"
			     : status == PDN_DATE_ROUGH ? "says more than YYYY.MM.DD can"
							: "is no date");
	}
	return tag->value;
}

static void tidy_result(const struct pdn_export *exporter, struct pdn_tag *tag)
{
	const struct pdn_replay *const replay = exporter->replay;

	/* On a scale of its own, 1-1 need not be a draw. */
	if (replay->form == NULL || exporter->variant_in_doubt ||
	    replay->game->tag_index[PDN_TAG_RESULT_FORMAT] != 0)
		return;

	const char *const spelling = pdn_result_spelling(pdn_result_of(pdn_text_trim(tag->value)),
							 replay->form->two_point_scale);

	if (spelling != NULL)
		tag->value = pdn_text_of(spelling);
}

/* A value that was escaped more than once still has backslashes before its apostrophes. */
static void tidy_apostrophes(const struct pdn_export *exporter, struct pdn_tag *tag)
{
	struct pdn_buffer text = {0};

	if (!pdn_text_has(tag->value, '\\'))
		return;
	for (size_t i = 0; i < tag->value.length; i++) {
		while (tag->value.at[i] == '\'' && text.length > 0 &&
		       text.data[text.length - 1] == '\\')
			text.length--;
		pdn_put_char(&text, tag->value.at[i]);
	}
	tag->value = pdn_arena_keep(exporter->arena, &text);
}

static bool is_repeated(const struct pdn_tag *tags, size_t count, const struct pdn_tag *tag)
{
	for (size_t i = 0; i < count && i < TAGS_COMPARED; i++)
		if (pdn_text_equal(tags[i].name, tag->name) &&
		    pdn_text_equal(tags[i].value, tag->value))
			return true;
	return false;
}

/* A start that only this project defines is spelled out, so that the game outlives a change. */
static void state_start(struct pdn_export *exporter)
{
	const struct pdn_replay *const replay = exporter->replay;
	struct pdn_buffer text = {0};

	if (!replay->started || !replay->form->start_is_ours || exporter->variant_in_doubt ||
	    !pdn_is_unknown(pdn_game_value(replay->game, PDN_TAG_FEN)))
		return;
	pdn_put_fen(&text, replay->form, exporter->notation, &replay->start);
	pdn_export_set(exporter, PDN_TAG_FEN, pdn_arena_keep(exporter->arena, &text));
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
			if (put_same_squares(out, pdn_catalogue_at(catalogue, i), text))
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

	return respelled ? pdn_arena_keep(exporter->arena, &text) : fen;
}

void pdn_tidy_tags(struct pdn_export *exporter)
{
	size_t count = 0;

	if (!pdn_tag_list_own(&exporter->tags))
		return;
	for (size_t i = 0; i < exporter->tags.count; i++) {
		struct pdn_tag tag = exporter->tags.items[i];

		tidy_name(exporter, &tag);
		tidy_apostrophes(exporter, &tag);
		if (tag.tag_id == PDN_TAG_FEN)
			tag.value = pdn_export_fen(exporter, tag.value);
		else if (tag.tag_id == PDN_TAG_DATE)
			tag.value = pdn_tidy_date(&tag, exporter->options->date_order,
						  exporter->diagnostics, exporter->arena);
		else if (tag.tag_id == PDN_TAG_RESULT)
			tidy_result(exporter, &tag);
		if (!is_repeated(exporter->tags.items, count, &tag))
			exporter->tags.items[count++] = tag;
	}
	exporter->tags.count = count;
	state_start(exporter);
}
