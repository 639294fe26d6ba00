/*
 * Writes one game of a web page as an article: its heading, diagrams, moves and tags, and its PDN
 * for the button that copies it. The summary is what the list of games needs to know of it.
 */
#include "write/html/html.h"

#include "replay/eval.h"
#include "replay/players.h"
#include "write/json.h"
#include "write/writers.h"

/* The tags that say where and when a game was played, with their keys in the summary. */
static const struct {
	enum pdn_tag_id tag_id;
	const char *key;
} occasion[] = {
	{PDN_TAG_EVENT, "event"},
	{PDN_TAG_SITE, "site"},
	{PDN_TAG_ROUND, "round"},
	{PDN_TAG_DATE, "date"},
};

/* A tag's value as it is to be shown; empty if it says nothing. 1987.??.?? is shown as 1987. */
static struct pdn_text tag_value(const struct pdn_export *exporter, enum pdn_tag_id tag_id)
{
	const struct pdn_tag *const tag = pdn_export_find(exporter, tag_id);
	struct pdn_text value = tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");

	if (tag_id == PDN_TAG_DATE && pdn_is_unknown(value))
		value = pdn_game_date(exporter->replay->game);
	while (tag_id == PDN_TAG_DATE &&
	       (pdn_text_ends_like(value, ".??") || pdn_text_ends_like(value, "-??")))
		value.length -= strlen(".??");
	return pdn_is_unknown(value) || pdn_text_is(value, "-") ? pdn_text_of("") : value;
}

/* Books of problems call their players White and Black, or White and Red. */
static bool has_colours_for_names(const struct pdn_replay *replay)
{
	const struct pdn_text black = pdn_text_trim(pdn_player(replay, PDN_BLACK));

	return pdn_text_is_like(pdn_text_trim(pdn_player(replay, PDN_WHITE)), "white") &&
	       (pdn_text_is_like(black, "black") || pdn_text_is_like(black, "red"));
}

/* Each of these is empty if it is not known. */
static struct pdn_text name_of(const struct pdn_replay *replay, unsigned side)
{
	const struct pdn_text name = pdn_name_without_rating(pdn_player(replay, side));

	return pdn_is_unknown(name) || has_colours_for_names(replay) ? pdn_text_of("") : name;
}

static struct pdn_text result_of(const struct pdn_replay *replay)
{
	const struct pdn_text result = pdn_game_result_text(replay->game);

	return pdn_result_of(result) == PDN_NO_RESULT ? pdn_text_of("") : result;
}

static struct pdn_text variant_of(const struct pdn_export *exporter)
{
	const struct pdn_variant *const form = exporter->replay->form;

	return pdn_text_of(form != NULL && !exporter->variant_in_doubt ? form->title : "");
}

static bool has_both_names(const struct pdn_replay *replay)
{
	return name_of(replay, PDN_WHITE).length > 0 && name_of(replay, PDN_BLACK).length > 0;
}

/* Moves from a set-up are a solution, unless two players made them. An error is never hidden. */
static bool is_puzzle(const struct pdn_replay *replay)
{
	const struct pdn_game *const game = replay->game;
	const struct pdn_tag_query source = pdn_query_of(pdn_text_of("SourcePly"));
	struct pdn_text value;

	if (replay->plies == 0 || pdn_starts_as_usual(replay) || pdn_is_invalid(replay))
		return false;
	for (uint32_t i = 0; game->nodes[i].kind == PDN_NODE_COMMENT; i++)
		if (pdn_text_starts(pdn_node_text(&game->nodes[i]), PDN_BEST_PLAY))
			return true;
	return pdn_look_up(replay, &source, &value) || !has_both_names(replay);
}

/* Beside two names, the result of a solution would pass for that of their game. */
static struct pdn_text result_in_heading(const struct pdn_replay *replay)
{
	return has_both_names(replay) && is_puzzle(replay) ? pdn_text_of("") : result_of(replay);
}

/* Appends a result after a blank, unless it is empty. */
static void put_result(struct pdn_buffer *out, struct pdn_text result)
{
	if (result.length == 0)
		return;
	pdn_put_string(out, " <span class=\"result\">");
	pdn_put_html_text(out, result);
	pdn_put_string(out, "</span>");
}

/* A player without a name is called after the side. An unusual side name is always shown. */
static void put_player(struct pdn_buffer *out, const struct pdn_replay *replay, unsigned side)
{
	const struct pdn_text name = name_of(replay, side);
	const struct pdn_text side_name = pdn_side_name(replay->form, side);
	const uint32_t rating = pdn_rating_of(replay, side);

	pdn_putf(out, "<span data-side=\"%u\">", side);
	pdn_put_html_text(out, name.length > 0 ? name : side_name);
	if (name.length > 0 && !pdn_text_equal(side_name, pdn_side_name(NULL, side))) {
		pdn_put_string(out, " <small>(");
		pdn_put_html_text(out, side_name);
		pdn_put_string(out, ")</small>");
	}
	if (rating > 0)
		pdn_putf(out, " <small class=\"rating\">%u</small>", rating);
	pdn_put_string(out, "</span>");
}

static void put_teams(struct pdn_buffer *out, const struct pdn_replay *replay, const char *before)
{
	const struct pdn_text first = pdn_team_of(replay, pdn_first_side(replay->form));
	const struct pdn_text second =
		pdn_team_of(replay, pdn_opponent(pdn_first_side(replay->form)));

	if (pdn_is_unknown(first) || pdn_is_unknown(second))
		return;
	pdn_put_string(out, before);
	pdn_put_html_text(out, first);
	pdn_put_string(out, " \u2013 ");
	pdn_put_html_text(out, second);
}

static void put_occasion(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const size_t start = out->length;

	pdn_put_string(out, "<p class=\"about\">");

	const size_t opened = out->length;

	pdn_put_html_text(out, variant_of(exporter));
	for (size_t i = 0; i < PDN_COUNT(occasion); i++) {
		const struct pdn_text value = tag_value(exporter, occasion[i].tag_id);

		if (value.length == 0)
			continue;
		pdn_put_string(out, out->length > opened ? ", " : "");
		if (occasion[i].tag_id == PDN_TAG_ROUND && pdn_is_digit(value.at[0]))
			pdn_put_string(out, "Round ");
		pdn_put_html_text(out, value);
	}
	put_teams(out, exporter->replay, out->length > opened ? ", " : "");
	if (out->length > opened)
		pdn_put_string(out, "</p>");
	else
		out->length = start;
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

/* Appends the players, the occasion, what is unusual about the game, and errors, which is HTML. */
static void put_header(struct pdn_buffer *out, const struct pdn_export *exporter,
		       struct pdn_text errors)
{
	const struct pdn_replay *const replay = exporter->replay;
	const unsigned first = pdn_first_side(replay->form);

	pdn_put_string(out, "<header><h2>");
	put_player(out, replay, first);
	pdn_put_string(out, " \u2013 ");
	put_player(out, replay, pdn_opponent(first));
	put_result(out, result_in_heading(replay));
	pdn_put_string(out, "</h2>");
	put_occasion(out, exporter);
	put_notes(out, replay);
	pdn_put_text(out, errors);
	pdn_put_string(out, "</header>\n");
}

static void put_start_tag(struct pdn_buffer *out, const struct pdn_export *exporter,
			  struct pdn_html_play *play)
{
	pdn_putf(out, "<article id=\"g" PDN_DRAFT_GAME_NUMBER "\" class=\"game%s\"",
		 exporter->diagnostics->count[PDN_ERROR] > 0 ? " invalid" : "");
	if (exporter->replay->started) {
		pdn_put_string(out, " data-board=\"" PDN_DRAFT_BOARD_NUMBER "\" data-play='");
		pdn_html_play_finish(out, play);
		pdn_put_char(out, '\'');
	}
	pdn_put_string(out, ">\n");
}

/* Appends all of a figure but its start tag, and frees the caption. */
static void put_figure(struct pdn_buffer *out, const struct pdn_html_play *play,
		       const struct pdn_position *position, struct pdn_buffer *caption)
{
	if (pdn_has_men_in_hand(position))
		pdn_putf(caption, ". In hand: %s %u, %s %u", play->form->side_name[PDN_WHITE],
			 position->hand[PDN_WHITE], play->form->side_name[PDN_BLACK],
			 position->hand[PDN_BLACK]);
	pdn_put_html_position(out, play, position);
	pdn_put_string(out, "<figcaption>");
	pdn_put_html_prose(out, pdn_buffer_text(caption));
	pdn_put_string(out, "</figcaption></figure>\n");
	pdn_buffer_free_scratch(caption, out);
}

/* Someone who reads the page on paper needs the set-up to follow the moves. */
static void put_first_figure(struct pdn_buffer *out, const struct pdn_replay *replay,
			     const struct pdn_html_play *play)
{
	struct pdn_buffer caption = {0};

	pdn_put_string(&caption, "At the start");
	if (!replay->turn_unknown)
		pdn_putf(&caption, ": %s to move", play->form->side_name[replay->start.turn]);
	pdn_put_string(out, "<figure class=\"start\">");
	put_figure(out, play, &replay->start, &caption);
}

static void put_last_figure(struct pdn_buffer *out, const struct pdn_export *exporter,
			    const struct pdn_html_play *play)
{
	struct pdn_buffer caption = {0};
	struct pdn_plies plies;

	pdn_plies_start(&plies, exporter->replay, PDN_LAST_PLY, false, exporter->moves);
	pdn_plies_next(&plies);
	pdn_put_caption_end(&caption, &plies);
	pdn_put_string(out, "<figure>");
	put_figure(out, play, &exporter->replay->end, &caption);
}

static void put_body(struct pdn_buffer *out, const struct pdn_export *exporter,
		     const struct pdn_html_play *play, struct pdn_text moves)
{
	const struct pdn_replay *const replay = exporter->replay;
	const bool set_up = replay->started &&
			    !pdn_position_equal(&replay->start, &replay->form->start[0].position);
	const bool moved = replay->plies > 0 || replay->has_setup;

	if (set_up)
		put_first_figure(out, replay, play);
	pdn_put_string(out, "<div class=\"moves\">");
	pdn_put_text(out, moves);
	pdn_put_string(out, "</div>\n");
	if (moved || (replay->started && replay->failed && !set_up))
		put_last_figure(out, exporter, play);
}

static void put_tags(struct pdn_buffer *out, const struct pdn_tag_list *tags)
{
	if (tags->count == 0)
		return;
	pdn_put_string(out, "<details class=\"tags\"><summary>Tags</summary><dl>");
	for (size_t i = 0; i < tags->count; i++) {
		pdn_put_string(out, "<dt>");
		pdn_put_html_text(out, tags->items[i].name);
		pdn_put_string(out, "<dd>");
		pdn_put_html_text(out, tags->items[i].value);
	}
	pdn_put_string(out, "</dl></details>\n");
}

/* For content that is copied and never shown: a browser gets back every character but NUL. */
static void put_source(struct pdn_buffer *out, struct pdn_text text)
{
	while (text.length > 0) {
		uint32_t c;

		text = pdn_text_after(text, pdn_utf8_next(text, &c));
		/* A reference to a control above U+007F would be read as Windows-1252. */
		if ((c < 0x80 && pdn_is_control(c) && c != '\n') || pdn_sets_direction(c))
			pdn_putf(out, "&#%u;", c);
		else
			pdn_put_markup_character(out, c, false);
	}
}

void pdn_put_html_article(struct pdn_buffer *out, struct pdn_export *exporter,
			  struct pdn_html_play *play)
{
	struct pdn_export for_pdn = *exporter;
	struct pdn_buffer moves = {0};
	struct pdn_buffer errors = {0};
	struct pdn_buffer pdn = {0};

	pdn_writer_of_pdn.put(&pdn, &for_pdn);
	/* The moves yield the play and the errors, which stand before them. */
	pdn_put_html_moves(&moves, exporter, play, &errors);
	if (moves.length > 0)
		put_result(&moves, result_of(exporter->replay));
	put_start_tag(out, exporter, play);
	put_header(out, exporter, pdn_buffer_text(&errors));
	put_body(out, exporter, play, pdn_buffer_text(&moves));
	put_tags(out, &exporter->tags);
	pdn_put_string(out, "<template class=\"pdn\">");
	put_source(out, pdn_buffer_text(&pdn));
	pdn_put_string(out, "</template>\n</article>\n");
	pdn_buffer_free_scratch(&moves, out);
	pdn_buffer_free_scratch(&errors, out);
	pdn_buffer_free_scratch(&pdn, out);
}

/* Leaves out a member that is empty. */
static void put_member(struct pdn_buffer *out, const char *key, struct pdn_text value)
{
	if (value.length == 0)
		return;
	pdn_put_json_key(out, key);
	pdn_put_html_json(out, value);
}

void pdn_put_html_summary(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const struct pdn_replay *const replay = exporter->replay;
	const unsigned first = pdn_first_side(replay->form);

	pdn_putf(out, "\"opener\":%u", first);
	put_member(out, "first", name_of(replay, first));
	put_member(out, "second", name_of(replay, pdn_opponent(first)));
	put_member(out, "result", result_in_heading(replay));
	put_member(out, "variant", variant_of(exporter));
	for (size_t i = 0; i < PDN_COUNT(occasion); i++)
		put_member(out, occasion[i].key, tag_value(exporter, occasion[i].tag_id));
	put_member(out, "whiteTeam", pdn_team_of(replay, PDN_WHITE));
	put_member(out, "blackTeam", pdn_team_of(replay, PDN_BLACK));
	if (exporter->diagnostics->count[PDN_ERROR] > 0)
		pdn_put_json_flag(out, "invalid", true);
	if (is_puzzle(replay))
		pdn_put_json_flag(out, "puzzle", true);
}
