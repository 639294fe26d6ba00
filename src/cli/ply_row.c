#include "cli/ply_row.h"

#include "cli/check_row.h"
#include "replay/players.h"
#include "write/json.h"

static const char *const columns[] = {"file", "game", "ply", "side", "move", "taken", "fen", NULL};

void cli_put_ply_header(struct pdn_buffer *out, enum pdn_table_format format)
{
	pdn_table_header(&(struct pdn_table){.out = out, .format = format, .columns = columns});
}

static void put_taken(struct pdn_table *table, const struct pdn_plies *plies)
{
	const struct pdn_variant *const form = plies->replay->form;
	const enum pdn_notation notation = form != NULL ? form->notation : PDN_NUMERIC;
	const struct pdn_step *const step = pdn_ply_step(plies);
	const struct pdn_bits taken = step != NULL ? step->move.taken : (struct pdn_bits){0, 0};

	if (step != NULL && step->state == PDN_UNSETTLED && pdn_bits_any(taken)) {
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

static void put_remarks(struct pdn_buffer *out, const struct pdn_plies *plies)
{
	struct pdn_buffer comment = {0};

	pdn_put_ply_comment(&comment, plies);

	const struct pdn_text text = pdn_buffer_text(&comment);
	const struct pdn_text clock = pdn_ply_clock(plies, text);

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
	struct pdn_table table = {.out = out, .format = format, .columns = columns};

	pdn_cell_string(&table, file);
	pdn_cell_number(&table, replay->number);
	pdn_cell_number(&table, plies->ply);
	pdn_cell_string(&table, plies->ply > 0 ? pdn_side_word(pdn_ply_step(plies)->side) : NULL);
	if (plies->ply > 0) {
		pdn_cell_open(&table);
		pdn_put_ply_move(out, plies);
		pdn_cell_close(&table);
	} else {
		pdn_cell_string(&table, NULL);
	}
	put_taken(&table, plies);
	cli_cell_fen(&table, replay, pdn_ply_in_doubt(plies) ? NULL : pdn_ply_position(plies),
		     pdn_ply_turn_unknown(plies));
	if (format == PDN_JSON) {
		put_remarks(out, plies);
		cli_put_json_outcome(out, pdn_ply_outcome(plies));
	}
	pdn_row_end(&table);
}
