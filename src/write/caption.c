/* Makes captions such as "Sijbrands – Wiersma. After 12.32-28". */
#include "write/caption.h"

#include "replay/players.h"

#include <inttypes.h>
#include <stdio.h>

enum { NAME_BYTES_MAX = 60, EVENT_BYTES_MAX = 120 };

static void put_name(struct pdn_buffer *out, struct pdn_text name, size_t room)
{
	const struct pdn_text whole = pdn_text_trim(name);
	const struct pdn_text shown = pdn_text_clip(whole, room);

	pdn_put_text(out, pdn_is_unknown(whole) ? pdn_text_of("?") : shown);
	if (shown.length < whole.length)
		pdn_put_string(out, "\u2026");
}

/* Appends the players with a dash between them; and the Event, if it is wanted or none is named. */
static void put_game(struct pdn_buffer *out, const struct pdn_replay *replay, bool with_event)
{
	const struct pdn_text first = pdn_player(replay, replay->form->first);
	const struct pdn_text second = pdn_player(replay, pdn_opponent(replay->form->first));
	const struct pdn_text event = pdn_game_value(replay->game, PDN_TAG_EVENT);
	const bool has_players = !pdn_is_unknown(first) || !pdn_is_unknown(second);

	if (has_players) {
		put_name(out, first, NAME_BYTES_MAX);
		pdn_put_string(out, " \u2013 ");
		put_name(out, second, NAME_BYTES_MAX);
	}
	if (!pdn_is_unknown(event) && (with_event || !has_players)) {
		pdn_put_string(out, has_players ? ", " : "");
		put_name(out, event, EVENT_BYTES_MAX);
	}
}

void pdn_put_citation(struct pdn_buffer *out, const struct pdn_replay *replay, const char *file)
{
	const size_t start = out->length;
	const enum pdn_result result = pdn_game_result(replay->game);
	const char *const slash = strrchr(file, '/');
	char year[8];

	put_game(out, replay, true);
	if (out->length == start) {
		pdn_putf(out, "game %" PRIu64 " of ", replay->number);
		put_name(out, pdn_text_of(slash != NULL ? slash + 1 : file), NAME_BYTES_MAX);
	}
	snprintf(year, sizeof year, "%u", pdn_game_year(replay->game));
	if (year[0] != '0' && memmem(pdn_buffer_text(out).at + start, out->length - start, year,
				     strlen(year)) == NULL)
		pdn_putf(out, ", %s", year);
	if (result != PDN_NO_RESULT) {
		pdn_put_string(out, ", ");
		put_name(out, pdn_game_result_text(replay->game), NAME_BYTES_MAX);
	}
}

static void put_place(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_step *const step = pdn_ply_step(plies);

	if (step == NULL) {
		pdn_put_string(out, "At the start");
		return;
	}
	pdn_putf(out, "After %u%s", step->turn / 2 + 1, step->turn % 2 == 0 ? "." : "\u2026");
	pdn_put_ply_move(out, plies);
	if (pdn_ply_before(plies) == NULL)
		pdn_put_string(out, " and a set-up");
}

void pdn_put_caption_ply(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	const struct pdn_outcome outcome = pdn_ply_outcome(plies);

	put_place(out, plies);
	if (pdn_ply_in_doubt(plies))
		pdn_put_string(out, ", under one reading of an ambiguous capture");
	if (outcome.state != PDN_GOING_ON) {
		pdn_put_string(out, ": ");
		pdn_put_outcome(out, replay->form, outcome);
	}
	if (replay->origin == PDN_GUESSED)
		pdn_put_string(out, " (the board is a guess)");
}

void pdn_put_caption(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const size_t start = out->length;

	put_game(out, plies->replay, false);
	if (out->length > start)
		pdn_put_string(out, out->data[out->length - 1] == '.' ? " " : ". ");
	pdn_put_caption_ply(out, plies);
}
