#include "write/html/header.h"

#include "replay/players.h"
#include "write/html/text.h"

struct pdn_text pdn_html_tag(const struct pdn_export *exporter, enum pdn_tag_id tag_id)
{
	const struct pdn_tag *const tag = pdn_export_find(exporter, tag_id);
	struct pdn_text value = tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");

	if (tag_id == PDN_TAG_DATE && pdn_is_unknown(value))
		value = pdn_game_date(exporter->replay->game);
	return pdn_is_unknown(value) ? pdn_text_of("") : value;
}

void pdn_put_html_result(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const struct pdn_text result = pdn_game_result_text(exporter->replay->game);

	if (pdn_result_of(result) == PDN_NO_RESULT)
		return;
	pdn_put_string(out, " <span class=\"result\">");
	pdn_put_html_text(out, result);
	pdn_put_string(out, "</span>");
}

/* A player without a name is called after his side. */
static void put_player(struct pdn_buffer *out, const struct pdn_replay *replay, unsigned side,
		       const char *order)
{
	const struct pdn_text name = pdn_player(replay, side);
	const char *const usual = side == PDN_WHITE ? "White" : "Black";

	pdn_putf(out, "<span class=\"%s\" data-side=\"%u\">", order, side);
	pdn_put_html_text(out, !pdn_is_unknown(name)  ? name
			       : replay->form != NULL ? pdn_text_of(replay->form->side_name[side])
						      : pdn_text_of(usual));
	pdn_put_string(out, "</span>");
}

/* 1987.??.?? is shown as 1987. */
static struct pdn_text known_part(struct pdn_text date)
{
	while (pdn_text_ends_like(date, ".??"))
		date.length -= strlen(".??");
	return date;
}

static void put_occasion(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	static const enum pdn_tag_id parts[] = {PDN_TAG_EVENT, PDN_TAG_SITE, PDN_TAG_ROUND,
						PDN_TAG_DATE};
	const struct pdn_replay *const replay = exporter->replay;
	const size_t start = out->length;

	/* Many games share each board of lines, so a reader must be told which this is. */
	if (replay->form != NULL && replay->form->board.line_count > 0 &&
	    !exporter->variant_in_doubt) {
		pdn_put_string(out, "<p class=\"about\">");
		pdn_put_html_text(out, pdn_text_of(replay->form->title));
	}
	for (size_t i = 0; i < PDN_COUNT(parts); i++) {
		const struct pdn_text value = pdn_html_tag(exporter, parts[i]);

		if (value.length == 0 || pdn_text_is(value, "-"))
			continue;
		pdn_put_string(out, out->length == start ? "<p class=\"about\">" : ", ");
		if (parts[i] == PDN_TAG_ROUND && pdn_is_digit(value.at[0]))
			pdn_put_string(out, "Round ");
		pdn_put_html_text(out, parts[i] == PDN_TAG_DATE ? known_part(value) : value);
	}
	if (out->length > start)
		pdn_put_string(out, "</p>");
}

static void put_note(struct pdn_buffer *out, const char *before, const char *name,
		     const char *after)
{
	pdn_putf(out, "<p class=\"note\">%s", before);
	pdn_put_html_text(out, pdn_text_of(name));
	pdn_putf(out, "%s</p>", after);
}

static void put_notes(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	const struct pdn_variant *const form = replay->form;
	const enum pdn_result forfeit = pdn_forfeit_result(pdn_game_result_text(replay->game));
	const bool has_fen = !pdn_is_unknown(pdn_game_value(replay->game, PDN_TAG_FEN));

	if (forfeit == PDN_FIRST_WINS || forfeit == PDN_SECOND_WINS)
		put_note(out, "The game was won by forfeit.", "", "");
	else if (forfeit != PDN_OTHER_RESULT)
		put_note(out, "The game was forfeited.", "", "");
	else if (!has_fen && pdn_next_play(replay->game, 0) == replay->game->node_count)
		put_note(out, "No moves were recorded.", "", "");
	if (form == NULL)
		put_note(out, "The rules of this game are not known, so it has no board.", "", "");
	else if (replay->origin == PDN_GUESSED)
		put_note(out, "The record names no variant: ", form->title, " is a guess.");
	if (pdn_status_of(replay) == PDN_INCOMPLETE)
		put_note(out, "Not every move could be checked.", "", "");
	if (form != NULL && replay->started && has_fen &&
	    !pdn_position_equal(&replay->start, &form->start[0].position))
		put_note(out, "From a set-up position.", "", "");
}

void pdn_put_html_header(struct pdn_buffer *out, const struct pdn_export *exporter,
			 struct pdn_text errors)
{
	const struct pdn_replay *const replay = exporter->replay;
	const unsigned first = replay->form != NULL ? replay->form->first : PDN_WHITE;

	pdn_put_string(out, "<header><h2>");
	put_player(out, replay, first, "first");
	pdn_put_string(out, " \u2013 ");
	put_player(out, replay, pdn_opponent(first), "second");
	pdn_put_html_result(out, exporter);
	pdn_put_string(out, "</h2>");
	put_occasion(out, exporter);
	put_notes(out, replay);
	pdn_put_text(out, errors);
	pdn_put_string(out, "</header>\n");
}
