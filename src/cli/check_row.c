#include "cli/check_row.h"

#include "query/field.h"
#include "replay/players.h"
#include "rules/explain.h"
#include "rules/fen.h"
#include "write/json.h"

static const char *const columns[] = {"file",	"game",	    "line",  "variant", "status",
				      "plies",	"fen",	    "state", "winner",	"reason",
				      "errors", "warnings", "code",  "message", NULL};

void cli_put_check_header(struct pdn_buffer *out, enum pdn_table_format format)
{
	pdn_table_header(&(struct pdn_table){.out = out, .format = format, .columns = columns});
}

void cli_cell_fen(struct pdn_table *table, const struct pdn_replay *replay,
		  const struct pdn_position *position, bool turn_unknown)
{
	if (position == NULL) {
		pdn_cell_string(table, NULL);
		return;
	}
	pdn_cell_open(table);

	const size_t start = table->out->length;

	pdn_put_fen(table->out, replay->form, replay->form->notation, position);
	if (turn_unknown && !table->out->failed)
		table->out->data[start] = '?';
	pdn_cell_close(table);
}

static const char *winner_of(struct pdn_outcome outcome)
{
	return outcome.state == PDN_WON ? pdn_side_word(outcome.winner) : NULL;
}

static const char *reason_of(struct pdn_outcome outcome)
{
	return outcome.state != PDN_GOING_ON ? pdn_reason_name(outcome) : NULL;
}

void cli_put_json_outcome(struct pdn_buffer *out, struct pdn_outcome outcome)
{
	pdn_put_json_string(out, "state", pdn_state_name(outcome));
	pdn_put_json_string(out, "winner", winner_of(outcome));
	pdn_put_json_string(out, "reason", reason_of(outcome));
	pdn_put_json_flag(out, "claim", outcome.state != PDN_GOING_ON && !pdn_is_finished(outcome));
}

static void put_diagnostics(struct pdn_buffer *out, const struct pdn_replay *replay)
{
	pdn_put_string(out, ",\"diagnostics\":[");
	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next) {
		pdn_put_json_comma(out);
		pdn_put_char(out, '{');
		pdn_put_json_string(out, "severity", pdn_severity_name(item->severity));
		pdn_put_json_string(out, "code", pdn_code_name(item->code));
		pdn_put_json_number(out, "line", pdn_line_of(replay->game, item->place));
		pdn_put_json_number(out, "column", item->place.column);
		if (item->ply != 0)
			pdn_put_json_number(out, "ply", item->ply);
		if (item->move != NULL)
			pdn_put_json_string(out, "move", item->move);
		if (item->in_variation)
			pdn_put_json_flag(out, "variation", true);
		pdn_put_json_string(out, "message", item->message);
		pdn_put_char(out, '}');
	}
	pdn_put_char(out, ']');
}

/* A flat row has room for the first of the gravest diagnostics. */
static void put_flat_part(struct pdn_table *table, const struct pdn_replay *replay)
{
	const struct pdn_diagnostic *const gravest = pdn_gravest_of(replay);

	pdn_cell_string(table, pdn_state_name(replay->outcome));
	pdn_cell_string(table, winner_of(replay->outcome));
	pdn_cell_string(table, reason_of(replay->outcome));
	pdn_cell_number(table, replay->diagnostics.count[PDN_ERROR]);
	pdn_cell_number(table, replay->diagnostics.count[PDN_WARNING]);
	pdn_cell_string(table, gravest != NULL ? pdn_code_name(gravest->code) : NULL);
	pdn_cell_string(table, gravest != NULL ? gravest->message : NULL);
}

void cli_put_check_row(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		       const struct pdn_replay *replay)
{
	struct pdn_table table = {.out = out, .format = format, .columns = columns};

	pdn_cell_string(&table, file);
	pdn_cell_number(&table, replay->number);
	pdn_cell_number(&table, pdn_line_of(replay->game, replay->game->place));
	pdn_cell_string(&table, replay->variant != NULL ? replay->variant->name : NULL);
	pdn_cell_string(&table, pdn_status_name(pdn_status_of(replay)));
	pdn_cell_number(&table, replay->plies);
	cli_cell_fen(&table, replay, replay->started && !replay->end_in_doubt ? &replay->end : NULL,
		     replay->turn_unknown);
	if (format == PDN_JSON) {
		cli_put_json_outcome(out, replay->outcome);
		put_diagnostics(out, replay);
		pdn_put_json_flag(out, "complete", replay->complete);
	} else {
		put_flat_part(&table, replay);
	}
	pdn_row_end(&table);
}
