/* Reads numbers, sizes, plies, positions, lists and names from options, or exits. */
#include "cli/tool.h"

#include "names/table.h"

#include <inttypes.h>

uint64_t cli_number(const struct cli_tool *tool, const char *option, const char *argument,
		    uint64_t least, uint64_t most)
{
	uint64_t number;

	if (!pdn_text_number(pdn_text_of(argument), most, &number) || number < least)
		cli_fatal(tool, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
			  option, least, most, argument);
	return number;
}

size_t cli_size(const struct cli_tool *tool, const char *option, const char *argument,
		char bare_unit)
{
	const struct pdn_text digits = {argument, strspn(argument, "0123456789")};
	const char *const unit = pdn_text_end(digits);
	const char *const units = "bkmg";
	const char *const power = strchr(units, *unit != '\0' ? pdn_lower(*unit) : bare_unit);
	const unsigned shift = power != NULL ? 10 * (unsigned)(power - units) : 0;
	uint64_t size;

	if (power == NULL || digits.length == 0 ||
	    (*unit != '\0' && pdn_text_choice(pdn_text_of(unit + 1), "B|iB") < 0 &&
	     unit[1] != '\0'))
		cli_fatal_at(tool, option, argument, digits.length,
			     "expected a whole number and a unit, such as 500K or 2M");
	if (!pdn_text_number(digits, SIZE_MAX / 16 >> shift, &size))
		cli_fatal_at(tool, option, argument, 0, "the size is too large");
	return (size_t)(size << shift);
}

/* Reads the digits at *offset, if there are any, and steps over them. */
static void read_bound(const struct cli_tool *tool, const char *text, size_t *offset,
		       uint32_t *bound)
{
	const struct pdn_text digits = {text + *offset, strspn(text + *offset, "0123456789")};
	uint64_t number = 0;

	if (digits.length == 0)
		return;
	if (!pdn_text_number(digits, UINT32_MAX, &number))
		cli_fatal_at(tool, "--ply", text, *offset, "the number is too large");
	*bound = (uint32_t)number;
	*offset += digits.length;
}

struct cli_ply_range cli_ply_range(const struct cli_tool *tool, const char *text)
{
	struct cli_ply_range range = {.last = UINT32_MAX, .only_end = strcmp(text, "last") == 0};
	size_t offset = 0;

	if (range.only_end)
		return range;
	read_bound(tool, text, &offset, &range.first);
	if (strncmp(text + offset, "..", 2) == 0) {
		offset += 2;
		read_bound(tool, text, &offset, &range.last);
	} else {
		range.last = range.first;
	}
	if (text[offset] != '\0' || strspn(text, ".") == offset)
		cli_fatal_at(tool, "--ply", text, offset,
			     "expected a number, a range such as 10..40, or 'last'");
	if (range.first > range.last)
		cli_fatal_at(tool, "--ply", text, 0, "the range ends before it begins");
	return range;
}

void cli_warn_of_date(struct cli_tool *tool, const struct pdn_entry *entry, struct pdn_date date)
{
	if (date.year == 0 || tool->warned_of_date)
		return;

	struct pdn_buffer text = {0};

	pdn_put_date(&text, date);
	pdn_put_string(&text, " or ");
	pdn_put_date(&text, pdn_date_turned(date));
	cli_warn_at(tool, entry,
		    "warning: a date may be %s; --date-order dmy or mdy says whether its day or "
		    "its month comes first",
		    pdn_buffer_string(&text));
	pdn_buffer_free(&text);
	tool->warned_of_date = true;
}

struct pdn_text cli_fen(const struct cli_tool *tool, const char *option, const char *argument)
{
	const struct pdn_text fen = pdn_text_of(argument);
	struct pdn_error error = {0};

	if (!pdn_check_query_fen(tool->catalogue, tool->input.variant, fen, &error))
		cli_refuse(tool, option, argument, &error);
	return fen;
}

void cli_demand_fit(const struct cli_tool *tool, const char *option, struct pdn_fen_fit *fit)
{
	struct pdn_error error = {0};

	for (const struct pdn_indexed_board *board = tool->findings.boards; board != NULL;
	     board = board->next)
		pdn_try_query_fen(fit, board->form);
	if (fit->fits || !pdn_failed(&fit->error))
		return;
	pdn_fail(&error, "on the board of these games, %s", fit->error.message);
	cli_fatal_at(tool, option, fit->fen.at, fit->error.where, error.message);
}

void cli_read_lists(const struct cli_tool *tool, const char *option, struct cli_uses *uses,
		    const char *(*take)(void *context, struct pdn_text item), void *context)
{
	for (size_t i = 0; i < uses->count; i++) {
		const char *const list = uses->at[i].argument;
		struct pdn_text rest = pdn_text_of(list);
		struct pdn_text item;

		do {
			pdn_text_item(&rest, &item);

			const char *const why = take(context, item);

			if (why != NULL)
				cli_fatal_at(tool, option, list, (size_t)(item.at - list), why);
		} while (rest.length > 0);
	}
	PDN_VECTOR_FREE(uses);
}

/* Whoever corrects a player's own row may forget the other rows of that player. */
static void warn_of_split_players(const struct cli_tool *tool, const char *file,
				  const struct pdn_names_table *table)
{
	enum { SHOWN = 5 };

	for (size_t i = 0, found = 0; i < table->rows.count && found < SHOWN; i++) {
		const struct pdn_names_row *const row = table->rows.items[i].value;
		const struct pdn_names_row *const own = pdn_map_find(&table->rows, row->name);

		if (own == NULL || pdn_text_equal(own->name, row->name))
			continue;
		found++;
		cli_warn(tool,
			 "%s:%zu: warning: this row still gives the name '%.*s', which line %zu "
			 "changes to '%.*s'",
			 file, row->line, PDN_SHOW(row->name), own->line, PDN_SHOW(own->name));
	}
}

void cli_read_names(const struct cli_tool *tool, const char *file, struct pdn_names_table *table)
{
	struct pdn_error error = {0};

	for (size_t i = 0; i < tool->input.file_count; i++)
		if (strcmp(file, "-") == 0 && strcmp(tool->input.files[i], "-") == 0)
			cli_fatal(tool, "the names and the games cannot both be on standard input");
	if (!pdn_names_table_read(table, file, &error))
		cli_fatal(tool, "%s", error.message);
	warn_of_split_players(tool, file, table);
	if (table->decoding.guesses == 0)
		return;
	cli_warn(tool, "%s: warning: the table is not UTF-8, and is read as %s", file,
		 table->decoding.encoding);
	if (tool->output != NULL)
		cli_protect_only_copy(tool, tool->replaced.is_known ? tool->output : file,
				      "the table's encoding is only a guess; save it as CSV UTF-8");
}
