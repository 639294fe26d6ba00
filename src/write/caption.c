/* Makes captions such as "Sijbrands – Wiersma. After 12.32-28", and finds a title for games. */
#include "write/caption.h"

#include "base/utf8.h"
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

static bool means_time(struct pdn_text termination)
{
	return pdn_text_is_like(termination, "time forfeit") ||
	       pdn_text_is_like(termination, "time") || pdn_text_is_like(termination, "timeout");
}

/* Whether a comment after the last move has words that may tell of another end than the usual. */
static bool has_own_story(const struct pdn_game *game)
{
	struct pdn_buffer words = {0};

	for (uint32_t i = game->node_count;
	     i > 0 && pdn_kind_is_annotation(game->nodes[i - 1].kind); i--)
		if (game->nodes[i - 1].kind == PDN_NODE_COMMENT)
			pdn_put_without_commands(&words, pdn_node_text(&game->nodes[i - 1]), NULL);

	const char *const text = pdn_buffer_string(&words);
	const bool has_story = pdn_text_trim(pdn_text_of(text)).length > 0 &&
			       strcasestr(text, "resign") == NULL &&
			       strcasestr(text, "agree") == NULL;

	pdn_buffer_free(&words);
	return has_story;
}

/* Appends in brackets what a forfeit or an unusual Termination says. False if neither does. */
static bool put_termination(struct pdn_buffer *out, const struct pdn_game *game,
			    struct pdn_text given, const char *loser)
{
	if (pdn_is_forfeit(game) || pdn_text_is_like(given, "forfeit")) {
		pdn_put_string(out, " (by forfeit)");
	} else if (means_time(given)) {
		pdn_putf(out, " (%s ran out of time)", loser);
	} else if (pdn_text_is_like(given, "abandoned")) {
		pdn_putf(out, " (%s abandoned the game)", loser);
	} else if (pdn_is_unknown(given) || pdn_text_is_like(given, "normal")) {
		return false;
	} else {
		pdn_put_string(out, " (termination: ");
		put_name(out, given, EVENT_BYTES_MAX);
		pdn_put_char(out, ')');
	}
	return true;
}

/* Appends in brackets why a game ended that could have gone on, if there is anything to say. */
static void put_cause(struct pdn_buffer *out, const struct pdn_replay *replay,
		      struct pdn_outcome stated, bool presumes)
{
	const struct pdn_text given =
		pdn_text_trim(pdn_game_value(replay->game, PDN_TAG_TERMINATION));
	const bool is_normal = pdn_text_is_like(given, "normal");
	const bool is_won = stated.state == PDN_WON;
	const char *const loser =
		is_won ? replay->form->side_name[pdn_opponent(stated.winner)] : "a player";

	if (put_termination(out, replay->game, given, loser) || replay->plies == 0 ||
	    pdn_is_finished(replay->outcome) || stated.state == PDN_GOING_ON)
		return;
	presumes = presumes && (is_normal || pdn_starts_as_usual(replay)) &&
		   !has_own_story(replay->game);
	if (is_won && (is_normal || presumes))
		pdn_putf(out, " (%s %sresigned)", loser, is_normal ? "" : "presumably ");
	else if (presumes)
		pdn_put_string(out, " (presumably agreed)");
}

static void put_stated(struct pdn_buffer *out, const struct pdn_replay *replay,
		       enum pdn_result result, struct pdn_outcome stated)
{
	const struct pdn_variant *const form = replay->form;

	if (stated.state == PDN_WON) {
		pdn_putf(out, "a win for %s", form->side_name[stated.winner]);
	} else if (result == PDN_OTHER_RESULT) {
		pdn_put_string(out, "a result of ");
		put_name(out, pdn_game_result_text(replay->game), NAME_BYTES_MAX);
	} else {
		pdn_put_string(out, result == PDN_BOTH_LOSE ? "a loss for both" : "a draw");
	}
}

void pdn_put_ending(struct pdn_buffer *out, const struct pdn_replay *replay, bool presumes)
{
	const struct pdn_variant *const form = replay->form;
	const enum pdn_result result = pdn_awarded_result(replay->game);
	const struct pdn_outcome stated =
		pdn_outcome_for(form, result == PDN_PLUS_DRAW ? PDN_DRAW : result);
	const struct pdn_outcome board = replay->outcome;
	const bool agrees = board.state != PDN_GOING_ON && stated.state == board.state &&
			    (stated.winner == board.winner || form->result_order_open);
	/* The result of a mere position is its verdict, and the side to move still matters. */
	const bool is_reached = replay->whole && (replay->plies > 0 || pdn_starts_as_usual(replay));
	const bool tells_result = result != PDN_NO_RESULT && is_reached && !agrees;

	if (tells_result ? pdn_is_finished(board) : board.state != PDN_GOING_ON) {
		pdn_put_outcome(out, form, board);
		pdn_put_string(out, tells_result ? ", but the record gives " : "");
	}
	if (!tells_result)
		return;
	put_stated(out, replay, result, stated);
	put_cause(out, replay, stated, presumes);
	if (stated.state == PDN_WON && form->result_order_open)
		pdn_putf(out, ", if the result names %s first", form->side_name[form->first]);
}

static void put_ply(struct pdn_buffer *out, const struct pdn_plies *plies, bool by_record)
{
	const struct pdn_replay *const replay = plies->replay;
	const struct pdn_outcome outcome = pdn_ply_outcome(plies);

	put_place(out, plies);
	if (pdn_ply_in_doubt(plies))
		pdn_put_string(out, ", under one reading of an ambiguous capture");

	const size_t without = out->length;

	pdn_put_string(out, ": ");
	if (by_record)
		pdn_put_ending(out, replay, false);
	else if (outcome.state != PDN_GOING_ON)
		pdn_put_outcome(out, replay->form, outcome);
	if (out->length == without + strlen(": "))
		out->length = without;
	if (replay->origin == PDN_GUESSED)
		pdn_put_string(out, " (the board is a guess)");
}

void pdn_put_caption_end(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	put_ply(out, plies, true);
}

void pdn_put_caption(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const size_t start = out->length;

	put_game(out, plies->replay, false);
	if (out->length > start)
		pdn_put_string(out, out->data[out->length - 1] == '.' ? " " : ". ");
	put_ply(out, plies, false);
}

void pdn_note_event(struct pdn_common_event *common, struct pdn_text event)
{
	struct pdn_buffer folded[2] = {{0}};

	common->games++;
	event = pdn_text_trim(event);
	if (pdn_is_unknown(event))
		return;
	if (common->named++ == 0)
		pdn_put_text(&common->name, event);
	if (common->differs || pdn_text_equal(pdn_buffer_text(&common->name), event))
		return;
	pdn_put_folded(&folded[0], pdn_buffer_text(&common->name), '\0');
	pdn_put_folded(&folded[1], event, '\0');
	common->differs = !pdn_text_equal(pdn_buffer_text(&folded[0]), pdn_buffer_text(&folded[1]));
	pdn_buffer_free_scratch(&folded[0], &common->name);
	pdn_buffer_free_scratch(&folded[1], &common->name);
}

struct pdn_text pdn_event_or(const struct pdn_common_event *common, const char *fallback)
{
	return common->named > 0 && 2 * common->named >= common->games && !common->differs &&
			       !common->name.failed
		       ? pdn_buffer_text(&common->name)
		       : pdn_text_of(fallback);
}
