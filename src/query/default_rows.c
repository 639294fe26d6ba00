/*
 * The rows that pdn-check and pdn-replay print without --columns. Scripts rely on them, so no name
 * may change. In JSON a row ends in members that are not fields, since a table has no room for
 * them.
 */
#include "query/columns.h"

#include "write/json.h"

/* The fields state, winner and reason describe the game's end; this serves any ply. */
static void put_outcome(struct pdn_buffer *out, struct pdn_outcome outcome)
{
	const bool is_over = outcome.state != PDN_GOING_ON;

	pdn_put_json_string(out, "state", pdn_state_name(outcome));
	pdn_put_json_string(out, "winner",
			    outcome.state == PDN_WON ? pdn_side_word(outcome.winner) : NULL);
	pdn_put_json_string(out, "reason", is_over ? pdn_reason_name(outcome) : NULL);
	pdn_put_json_flag(out, "claim", is_over && !pdn_is_finished(outcome));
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

static void put_game_members(struct pdn_buffer *out, struct pdn_subject *subject)
{
	put_outcome(out, subject->replay->outcome);
	put_diagnostics(out, subject->replay);
	pdn_put_json_flag(out, "complete", subject->replay->complete);
}

static void put_ply_members(struct pdn_buffer *out, struct pdn_subject *subject)
{
	subject->scratch.length = 0;
	pdn_put_ply_comment(&subject->scratch, subject->plies);

	const struct pdn_text comment = pdn_buffer_text(&subject->scratch);
	const struct pdn_text clock = pdn_ply_clock(subject->plies, comment);

	if (comment.length > 0)
		pdn_put_json_member(out, "comment", comment);
	if (clock.length > 0)
		pdn_put_json_member(out, "clock", clock);
	put_outcome(out, pdn_ply_outcome(subject->plies));
}

const struct pdn_default_row pdn_check_row = {
	.fields = "file,game,line,variant,status,plies,fen,state,winner,reason,errors,warnings,"
		  "code,message",
	.json_fields = "file,game,line,variant,status,plies,fen",
	.put_members = put_game_members,
};

const struct pdn_default_row pdn_ply_row = {
	.fields = "file,game,ply,side,move,taken,fen",
	.put_members = put_ply_members,
};
