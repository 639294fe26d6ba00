#include "cmd/ply_row.h"

#include "cmd/check_row.h"
#include "replay/players.h"
#include "rules/explain.h"
#include "write/json.h"

static const char *const columns[] = {"file", "game", "ply", "side", "move", "taken", "fen", NULL};

void pdn_plies_start(struct pdn_plies *plies, const struct pdn_replay *replay, int64_t wanted,
		     bool tracks_draws, struct pdn_moves *moves)
{
	plies->replay = replay;
	plies->moves = moves;
	plies->wanted = wanted;
	plies->tracks_draws = tracks_draws && replay->started && pdn_needs_tracking(replay);
	plies->ended = false;
	plies->ply = 0;
	pdn_walk_start(&plies->walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
	if (plies->tracks_draws)
		pdn_tracker_start(&plies->tracker, replay->form, &replay->start);
}

static bool advance(struct pdn_plies *plies)
{
	while (pdn_walk_next(&plies->walk)) {
		if (plies->tracks_draws)
			pdn_tracker_item(&plies->tracker, &plies->walk);
		if (plies->walk.kind == PDN_NODE_MOVE && pdn_was_played(plies->walk.step)) {
			plies->ply++;
			return true;
		}
	}
	return false;
}

bool pdn_plies_next(struct pdn_plies *plies)
{
	const int64_t target = plies->wanted == PDN_LAST_PLY ? plies->replay->plies : plies->wanted;

	if (plies->wanted == PDN_EVERY_PLY)
		return advance(plies);
	if (plies->ended || target > plies->replay->plies)
		return false;
	while (plies->ply < target)
		advance(plies);
	plies->ended = true;
	return true;
}

/* The last position may follow a set-up. */
static bool is_at_end(const struct pdn_plies *plies)
{
	return plies->ply == plies->replay->plies &&
	       (plies->wanted == PDN_LAST_PLY || !plies->replay->has_setup);
}

static bool is_in_doubt(const struct pdn_plies *plies)
{
	return is_at_end(plies) ? plies->replay->end_in_doubt
				: plies->ply > 0 && plies->walk.step->leaves_doubt;
}

static const struct pdn_position *position_of(const struct pdn_plies *plies)
{
	return is_at_end(plies) ? &plies->replay->end : &pdn_walk_level(&plies->walk)->position;
}

static struct pdn_outcome outcome_of(const struct pdn_plies *plies)
{
	if (is_at_end(plies))
		return plies->replay->outcome;
	return plies->tracks_draws && !is_in_doubt(plies)
		       ? pdn_tracker_outcome(&plies->tracker, position_of(plies), plies->moves)
		       : pdn_going_on();
}

void cli_put_ply_header(struct pdn_buffer *out, enum pdn_table_format format)
{
	pdn_table_header(&(struct pdn_table){out, format, columns, 0});
}

static void put_move(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_variant *const form = plies->replay->form;
	struct pdn_path path;

	pdn_walk_path(&plies->walk, false, plies->moves, &path);
	pdn_put_path(out, form, form->notation, &path);
}

static void put_taken(struct pdn_table *table, const struct pdn_plies *plies)
{
	const struct pdn_variant *const form = plies->replay->form;
	const enum pdn_notation notation = form != NULL ? form->notation : PDN_NUMERIC;
	const struct pdn_bits taken =
		plies->ply > 0 ? plies->walk.step->move.taken : (struct pdn_bits){0, 0};

	if (plies->ply > 0 && plies->walk.step->state == PDN_UNSETTLED && pdn_bits_any(taken)) {
		pdn_cell_string(table, table->format == PDN_JSON ? NULL : "?");
	} else if (table->format == PDN_JSON) {
		pdn_cell_start(table);
		pdn_put_string(table->out, pdn_bits_any(taken) ? "[\"" : "[");
		pdn_put_points(table->out, form, notation, taken, "\",\"");
		pdn_put_string(table->out, pdn_bits_any(taken) ? "\"]" : "]");
	} else {
		pdn_cell_open(table);
		pdn_put_points(table->out, form, notation, taken, ",");
		pdn_cell_close(table);
	}
}

/* The mover's time, from [%clk 1:05:23] or [%clock w0:00:10 B0:00:03]; or nothing. */
static struct pdn_text find_clock(struct pdn_text comment, unsigned side)
{
	while (comment.length > 0) {
		pdn_text_cut(&comment, '[');

		struct pdn_text command = pdn_text_cut(&comment, ']');
		const struct pdn_text name = pdn_text_word(&command);

		if (pdn_text_is(name, "%clk"))
			return pdn_text_trim(command);
		for (struct pdn_text word;
		     pdn_text_is(name, "%clock") && (word = pdn_text_word(&command)).length > 0;)
			if (pdn_lower(word.at[0]) == "wb"[side])
				return pdn_text_after(word, 1);
	}
	return comment;
}

static void put_remarks(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	const struct pdn_game *const game = plies->replay->game;
	const uint32_t end = pdn_next_play(game, plies->walk.next);
	struct pdn_buffer comment = {0};

	for (uint32_t i = plies->walk.next; i < end; i = pdn_node_after(game, i)) {
		if (game->nodes[i].kind != PDN_NODE_COMMENT)
			continue;
		if (comment.length > 0)
			pdn_put_char(&comment, ' ');
		pdn_put_text(&comment, pdn_text_trim(pdn_node_text(&game->nodes[i])));
	}

	const struct pdn_text text = pdn_buffer_text(&comment);
	const struct pdn_text clock =
		plies->ply > 0 ? find_clock(text, plies->walk.step->side) : pdn_text_of("");

	if (text.length > 0)
		pdn_put_json_member(out, "comment", text);
	if (clock.length > 0)
		pdn_put_json_member(out, "clock", clock);
	out->failed |= comment.failed;
	pdn_buffer_free(&comment);
}

void cli_put_ply_row(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		     const struct pdn_plies *plies)
{
	const struct pdn_replay *const replay = plies->replay;
	struct pdn_table table = {out, format, columns, 0};

	pdn_cell_string(&table, file);
	pdn_cell_number(&table, replay->number);
	pdn_cell_number(&table, plies->ply);
	pdn_cell_string(&table, plies->ply > 0 ? pdn_side_word(plies->walk.step->side) : NULL);
	if (plies->ply > 0) {
		pdn_cell_open(&table);
		put_move(out, plies);
		pdn_cell_close(&table);
	} else {
		pdn_cell_string(&table, NULL);
	}
	put_taken(&table, plies);
	cli_cell_fen(&table, replay,
		     replay->started && !is_in_doubt(plies) ? position_of(plies) : NULL,
		     replay->turn_unknown && is_at_end(plies));
	if (format == PDN_JSON) {
		put_remarks(out, plies);
		cli_put_json_outcome(out, outcome_of(plies));
	}
	pdn_row_end(&table);
}

static void put_caption(struct pdn_buffer *caption, const struct pdn_plies *plies,
			struct pdn_outcome outcome)
{
	const struct pdn_replay *const replay = plies->replay;
	const struct pdn_variant *const form = replay->form;
	const struct pdn_text first = pdn_player(replay, form->first);
	const struct pdn_text second = pdn_player(replay, pdn_opponent(form->first));

	if (!pdn_is_unknown(first) && !pdn_is_unknown(second))
		pdn_putf(caption, "%.*s - %.*s, ", PDN_SHOW(pdn_text_clip(first, 60)),
			 PDN_SHOW(pdn_text_clip(second, 60)));
	if (plies->ply > 0)
		pdn_putf(caption, "%s %u", caption->length > 0 ? "move" : "Move",
			 plies->walk.step->turn / 2 + 1);
	else
		pdn_put_string(caption, caption->length > 0 ? "at the start" : "At the start");
	if (is_in_doubt(plies))
		pdn_put_string(caption, ", under one reading of an ambiguous capture");
	if (outcome.state != PDN_GOING_ON) {
		pdn_put_string(caption, ": ");
		pdn_put_outcome(caption, form, outcome);
	}
}

bool cli_ply_diagram(const struct pdn_plies *plies, struct pdn_buffer *caption,
		     struct pdn_diagram *diagram)
{
	const struct pdn_walk_level *const level = pdn_walk_level(&plies->walk);
	const struct pdn_position *const position = position_of(plies);
	const bool moved = plies->ply > 0 && pdn_position_equal(position, &level->position);

	if (!plies->replay->started)
		return false;

	const struct pdn_outcome outcome = outcome_of(plies);

	caption->length = 0;
	put_caption(caption, plies, outcome);
	*diagram = (struct pdn_diagram){plies->replay->form,
					position,
					plies->replay->form->notation,
					moved ? &level->before : NULL,
					moved ? &plies->walk.step->move : NULL,
					pdn_buffer_text(caption),
					pdn_is_finished(outcome)};
	return true;
}
