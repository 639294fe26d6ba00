/* Writes what the search for a repair has found: as sentences, as rows, or as JSON. */
#include "repair/report.h"

#include "base/utf8.h"
#include "write/json.h"

#include <inttypes.h>

static const char *const columns[] = {"file", "game",	 "verdict", "rank", "kind",
				      "ply",  "written", "moves",   NULL};
static const char *const kinds[PDN_SLIPS] = {
	[PDN_SLIP_REPLACE] = "replace", [PDN_SLIP_SWAP] = "swap",    [PDN_SLIP_INSERT] = "insert",
	[PDN_SLIP_REPEAT] = "delete",	[PDN_SLIP_STRAY] = "delete",
};
static const struct {
	const char *word;
	const char *sentence;
} verdicts[] = {
	[PDN_NO_ILLEGAL_MOVE] = {"no-illegal-move",
				 "the fault is not in a move, so there is no slip to find"},
	[PDN_NO_SINGLE_SLIP] = {"several-faults",
				"no single slip explains it, so it has several faults"},
	[PDN_UNDECIDED] = {"undecided", NULL},
	[PDN_CUT_SHORT] = {"cut-short",
			   "the search reached its limit, and may have missed the slip"},
	[PDN_CLEAR] = {"clear", "one repair clearly leads"},
	[PDN_UNPROVEN] = {"undecided", "one repair leads, but too few moves follow to bear it out"},
	[PDN_OTHER_READING] = {"other-reading",
			       "hardly a move replays, so it may be of another variant or layout"},
};

/* The suggestions after which the whole line replays. */
static size_t count_whole(const struct pdn_repair *repair)
{
	return repair->found == 0 ? 0 : repair->count;
}

static uint32_t ply_of(const struct pdn_repair *repair, uint32_t index)
{
	return repair->line.first_ply + index + 1;
}

static void put_place(struct pdn_buffer *out, const char *file, const struct pdn_replay *replay,
		      struct pdn_place place)
{
	pdn_put_printable(out, pdn_text_of(file), "");
	pdn_putf(out, ":%" PRIu64 ":%u: game %" PRIu64, pdn_line_of(replay->game, place),
		 place.column, replay->number);
}

static void put_verdict(struct pdn_buffer *out, const struct pdn_repair *repair,
			enum pdn_repair_status status)
{
	if (status == PDN_REPAIR_APPLIED)
		pdn_put_string(out, "mended");
	else if (status == PDN_REPAIR_FAILED)
		pdn_put_string(out, "one repair clearly leads, but other faults would remain");
	else if (repair->reading[0] != '\0')
		pdn_putf(out, "it replays unchanged %s", repair->reading);
	else if (repair->verdict != PDN_UNDECIDED)
		pdn_put_string(out, verdicts[repair->verdict].sentence);
	else if (repair->found == 1)
		pdn_put_string(out, "one repair works, but is too far-fetched to trust");
	else
		pdn_putf(out, "%" PRIu64 " repairs work, and none clearly leads", repair->found);
}

static void put_text(struct pdn_buffer *out, const char *file, const struct pdn_repair *repair,
		     enum pdn_repair_status status, struct pdn_buffer *words)
{
	const struct pdn_replay *const replay = repair->replay;
	const struct pdn_diagnostic *error = replay->diagnostics.first;

	while (error->severity != PDN_ERROR && error->next != NULL)
		error = error->next;
	put_place(out, file, replay, error->place);
	pdn_putf(words, "%s%s: %s; ",
		 error->move == NULL   ? ""
		 : error->in_variation ? ", variation "
				       : ", ",
		 error->move != NULL ? error->move : "", error->message);
	put_verdict(words, repair, status);
	pdn_put_printable(out, pdn_buffer_text(words), "");
	pdn_put_char(out, '\n');
	for (size_t i = 0; i < (status == PDN_REPAIR_APPLIED ? 1 : repair->count); i++) {
		const struct pdn_suggestion *const suggestion = &repair->suggestions[i];

		words->length = 0;
		pdn_put_suggestion(words, repair, suggestion);
		if (suggestion->reaches < repair->line.count)
			pdn_putf(words,
				 "; then %u more plies replay, until '%.*s' on line %" PRIu64,
				 suggestion->reaches - repair->line.failure,
				 PDN_SHOW(pdn_node_text(pdn_ply_node(repair, suggestion->reaches))),
				 pdn_line_of(replay->game,
					     pdn_ply_node(repair, suggestion->reaches)->place));
		put_place(out, file, replay, pdn_ply_node(repair, suggestion->index)->place);
		pdn_put_string(out, i >= count_whole(repair) ? ": perhaps "
				    : i == 0		     ? ": likeliest, "
							     : ": or ");
		pdn_put_printable(out, pdn_buffer_text(words), "");
		pdn_put_char(out, '\n');
	}
}

static void put_moves(struct pdn_buffer *out, const struct pdn_repair *repair,
		      const struct pdn_suggestion *suggestion, const char *separator)
{
	for (size_t i = 0; i < suggestion->added; i++) {
		pdn_put_string(out, i > 0 ? separator : "");
		pdn_put_path(out, repair->replay->form, pdn_repair_notation(repair),
			     &suggestion->path[i]);
	}
}

static void put_json_suggestion(struct pdn_buffer *out, const struct pdn_repair *repair,
				const struct pdn_suggestion *suggestion, struct pdn_buffer *words)
{
	const char *const quote = suggestion->added > 0 ? "\"" : "";

	words->length = 0;
	pdn_put_slip(words, repair, suggestion);
	pdn_put_char(out, '{');
	pdn_put_json_string(out, "kind", kinds[suggestion->kind]);
	pdn_put_json_number(out, "ply", ply_of(repair, suggestion->index));
	pdn_put_json_member(out, "written", pdn_buffer_text(words));
	pdn_putf(out, ",\"moves\":[%s", quote);
	put_moves(out, repair, suggestion, "\",\"");
	pdn_putf(out, "%s]", quote);
	if (suggestion->reaches < repair->line.count)
		pdn_put_json_number(out, "fails_at", ply_of(repair, suggestion->reaches));
	pdn_put_char(out, '}');
}

static void put_json(struct pdn_buffer *out, const char *file, const struct pdn_repair *repair,
		     enum pdn_repair_status status, struct pdn_buffer *words)
{
	pdn_put_char(out, '{');
	pdn_put_json_string(out, "file", file);
	pdn_put_json_number(out, "game", repair->replay->number);
	pdn_put_string(out, ",\"suggestions\":[");
	for (size_t i = 0; i < count_whole(repair); i++) {
		pdn_put_json_comma(out);
		put_json_suggestion(out, repair, &repair->suggestions[i], words);
	}
	pdn_put_char(out, ']');
	pdn_put_json_string(out, "verdict", verdicts[repair->verdict].word);
	if (repair->reading[0] != '\0')
		pdn_put_json_string(out, "reading", repair->reading);
	pdn_put_json_flag(out, "applied", status == PDN_REPAIR_APPLIED);
	if (repair->verdict != PDN_NO_ILLEGAL_MOVE && repair->line.in_variation)
		pdn_put_json_flag(out, "variation", true);
	if (repair->count > count_whole(repair)) {
		pdn_put_json_key(out, "partial");
		put_json_suggestion(out, repair, repair->suggestions, words);
	}
	pdn_put_string(out, "}\n");
}

/* A game with no suggestion still gets a row. */
static void put_rows(struct pdn_table *table, const char *file, const struct pdn_repair *repair,
		     struct pdn_buffer *words)
{
	for (size_t i = 0; i == 0 || i < count_whole(repair); i++) {
		const struct pdn_suggestion *const suggestion = &repair->suggestions[i];

		pdn_cell_string(table, file);
		pdn_cell_number(table, repair->replay->number);
		pdn_cell_string(table, verdicts[repair->verdict].word);
		if (i < count_whole(repair)) {
			pdn_cell_number(table, i + 1);
			pdn_cell_string(table, kinds[suggestion->kind]);
			pdn_cell_number(table, ply_of(repair, suggestion->index));
			words->length = 0;
			pdn_put_slip(words, repair, suggestion);
			pdn_cell_text(table, pdn_buffer_text(words));
			pdn_cell_open(table);
			put_moves(table->out, repair, suggestion, " ");
			pdn_cell_close(table);
		}
		while (columns[table->column] != NULL)
			pdn_cell_string(table, NULL);
		pdn_row_end(table);
	}
}

void pdn_put_repair_header(struct pdn_buffer *out, enum pdn_table_format format)
{
	if (format != PDN_TEXT)
		pdn_table_header(
			&(struct pdn_table){.out = out, .format = format, .columns = columns});
}

void pdn_put_repair(struct pdn_buffer *out, enum pdn_table_format format, const char *file,
		    const struct pdn_repair *repair, enum pdn_repair_status status)
{
	struct pdn_buffer words = {0};

	if (format == PDN_TEXT)
		put_text(out, file, repair, status, &words);
	else if (format == PDN_JSON)
		put_json(out, file, repair, status, &words);
	else
		put_rows(&(struct pdn_table){.out = out, .format = format, .columns = columns},
			 file, repair, &words);
	pdn_buffer_free_scratch(&words, out);
}
