/* Prints diagnostics as compilers do. After five of one kind, warnings are only counted. */
#include "cli/report.h"

#include "base/bounds.h"
#include "base/utf8.h"
#include "draw/diagram.h"

#include <inttypes.h>

enum { WARNINGS_SHOWN = 5 };

static void put_safe(struct pdn_buffer *out, const char *string)
{
	pdn_put_printable(out, pdn_text_of(string), "");
}

static void put_opening(struct cli_reporter *reporter, const char *file, uint64_t line,
			const struct pdn_diagnostic *item)
{
	static const char *const colours[] = {"\33[1;31m", "\33[1;35m", "\33[1;36m"};
	struct pdn_buffer *const out = &reporter->text;

	put_safe(out, file);
	if (line != 0)
		pdn_putf(out, ":%" PRIu64 ":%u", line, item->place.column);
	pdn_putf(out, ": %s%s:%s ", reporter->colour ? colours[item->severity] : "",
		 pdn_severity_name(item->severity), reporter->colour ? "\33[m" : "");
}

static void put_message(struct pdn_buffer *out, const struct pdn_diagnostic *item)
{
	put_safe(out, item->message);
	pdn_putf(out, " [%s]\n", pdn_code_name(item->code));
}

static void put_item(struct cli_reporter *reporter, const struct pdn_entry *entry,
		     const struct pdn_diagnostic *item)
{
	const struct pdn_replay *const replay = entry->replay;
	struct pdn_buffer *const out = &reporter->text;

	put_opening(reporter, entry->file, pdn_line_of(replay->game, item->place), item);
	pdn_putf(out, "game %" PRIu64, replay->number);
	if (item->move != NULL) {
		pdn_put_string(out, item->in_variation ? ", variation " : ", ");
		put_safe(out, item->move);
	}
	pdn_put_string(out, ": ");
	put_message(out, item);
	if (reporter->draws_boards && item->position != NULL) {
		const struct pdn_diagram diagram = {.variant = replay->form,
						    .position = item->position,
						    .notation = replay->form->notation};

		pdn_put_board(out, &diagram, reporter->colour);
	}
}

/* Each tag has its own count, so that one which is always missing hides no other. */
static bool count_missing_tag(struct pdn_map *counts, const char *message)
{
	counts->value_size = sizeof(uint64_t);

	uint64_t *const count = pdn_map_get_or_add(counts, pdn_text_of(message));

	return count == NULL || ++*count <= WARNINGS_SHOWN;
}

static bool is_shown(struct cli_reporter *reporter, const struct pdn_diagnostic *item, bool urgent)
{
	if (item->code == PDN_MISSING_TAG && reporter->counts_missing_tags)
		return count_missing_tag(&reporter->tally.missing_tags, item->message);
	if (item->severity != PDN_WARNING)
		return true;
	return (urgent || !reporter->errors_only) &&
	       ++reporter->tally.of_code[item->code] <= WARNINGS_SHOWN;
}

static void count_game(struct cli_tally *tally, const struct pdn_replay *replay)
{
	struct cli_variant_count *count = tally->variants;

	tally->games++;
	tally->invalid += pdn_is_invalid(replay);
	tally->incomplete += pdn_status_of(replay) == PDN_INCOMPLETE;
	tally->warnings += replay->diagnostics.count[PDN_WARNING];
	while (count->variant != NULL && count->variant != replay->variant &&
	       count < &tally->variants[CLI_VARIANTS_LISTED - 2])
		count++;
	if (replay->variant != NULL) {
		count->variant = replay->variant;
		count->games[replay->origin]++;
	}
}

static void point_to_repair(struct cli_reporter *reporter, const struct pdn_entry *entry)
{
	const struct pdn_replay *const replay = entry->replay;
	const struct pdn_node *const stop = &replay->game->nodes[replay->stop];
	const struct pdn_diagnostic note = {
		.severity = PDN_NOTE,
		.code = PDN_REPAIR,
		.place = stop->place,
		.message = "pdn-repair searches for the slip, which may lie in an earlier move"};

	if (stop->kind == PDN_NODE_MOVE && reporter->tally.of_code[PDN_REPAIR]++ == 0)
		put_item(reporter, entry, &note);
}

void cli_report_game(struct cli_reporter *reporter, const struct pdn_entry *entry)
{
	const struct pdn_replay *const replay = entry->replay;
	const uint32_t errors = replay->diagnostics.count[PDN_ERROR];

	count_game(&reporter->tally, replay);
	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next)
		if (is_shown(reporter, item, false))
			put_item(reporter, entry, item);
	if (errors > PDN_DIAGNOSTICS_MAX) {
		put_safe(&reporter->text, entry->file);
		pdn_putf(&reporter->text, ": note: game %" PRIu64 " has %u more errors\n",
			 replay->number, errors - PDN_DIAGNOSTICS_MAX);
	}
	if (reporter->points_to_repair && pdn_status_of(replay) == PDN_INCOMPLETE)
		put_item(reporter, entry,
			 &(struct pdn_diagnostic){.severity = PDN_NOTE,
						  .code = PDN_UNCHECKED_MOVES,
						  .place = replay->game->place,
						  .message = "not every move was checked under the "
							     "game's rules, so it is incomplete"});
	if (reporter->points_to_repair && replay->failed && replay->started)
		point_to_repair(reporter, entry);
}

void cli_report_notice(struct cli_reporter *reporter, const char *file,
		       const struct pdn_diagnostic *notice, bool urgent)
{
	reporter->tally.warnings += notice->severity == PDN_WARNING;
	if (!is_shown(reporter, notice, urgent))
		return;
	put_opening(reporter, file, notice->place.line, notice);
	put_message(&reporter->text, notice);
}

static void put_variants(struct pdn_buffer *out, const struct cli_variant_count *counts)
{
	for (const struct cli_variant_count *count = counts; count->variant != NULL; count++) {
		uint64_t games = 0;

		for (size_t origin = 0; origin < PDN_ORIGINS; origin++)
			games += count->games[origin];
		pdn_put_string(out, count == counts ? " (" : "; ");
		if (counts[1].variant != NULL)
			pdn_putf(out, "%" PRIu64 " ", games);
		put_safe(out, count->variant->name);
		if (count->games[PDN_DETECTED] > 0)
			pdn_put_string(out, ", detected");
		else if (count->games[PDN_GUESSED] > 0)
			pdn_put_string(out, ", a guess");
	}
	if (counts->variant != NULL)
		pdn_put_char(out, ')');
}

static void put_missing_tags(struct pdn_buffer *out, const char *file, const struct pdn_map *counts)
{
	for (size_t i = 0; i < counts->count; i++) {
		const uint64_t count = *(const uint64_t *)counts->items[i].value;

		if (count <= WARNINGS_SHOWN)
			continue;
		put_safe(out, file);
		pdn_put_string(out, ": note: ");
		pdn_put_printable(out, counts->items[i].key, "");
		pdn_putf(out, " in %" PRIu64 " more game%s [%s]\n", count - WARNINGS_SHOWN,
			 cli_plural(count - WARNINGS_SHOWN), pdn_code_name(PDN_MISSING_TAG));
	}
}

void cli_report_end(struct cli_reporter *reporter, const char *file, bool summary)
{
	const struct cli_tally *const tally = &reporter->tally;
	struct pdn_buffer *const out = &reporter->text;

	put_missing_tags(out, file, &tally->missing_tags);
	pdn_map_free(&reporter->tally.missing_tags);
	for (enum pdn_code code = 0; code < PDN_REPAIR; code++) {
		if (tally->of_code[code] <= WARNINGS_SHOWN)
			continue;

		const uint64_t more = tally->of_code[code] - WARNINGS_SHOWN;

		put_safe(out, file);
		pdn_putf(out, ": note: %" PRIu64 " more warning%s of this kind [%s]\n", more,
			 cli_plural(more), pdn_code_name(code));
	}
	if (summary) {
		put_safe(out, file);
		pdn_putf(out, ": %" PRIu64 " game%s", tally->games, cli_plural(tally->games));
		put_variants(out, tally->variants);
		pdn_putf(out, ", %" PRIu64 " invalid, %" PRIu64 " warning%s", tally->invalid,
			 tally->warnings, cli_plural(tally->warnings));
		if (tally->incomplete > 0)
			pdn_putf(out, ", %" PRIu64 " incomplete", tally->incomplete);
		pdn_put_char(out, '\n');
	}
	reporter->tally = (struct cli_tally){0};
}
