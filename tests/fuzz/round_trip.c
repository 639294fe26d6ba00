#include "fuzz/round_trip.h"

#include "analysis/repair/apply.h"
#include "analysis/repair/search.h"
#include "cmd/check_row.h"
#include "cmd/ply_row.h"
#include "cmd/repair_report.h"
#include "common/memory.h"
#include "replay/identify.h"
#include "write/variant_tags.h"

#include <stdio.h>
#include <stdlib.h>

/* A repair takes too long to try on every input. */
enum { REPAIRED_NODES_MAX = 8 };

static void demand(bool holds, const char *what, const struct pdn_buffer *one,
		   const struct pdn_buffer *other)
{
	if (holds)
		return;
	fprintf(stderr, "%s:\n%.*s\n--- against ---\n%.*s\n", what, PDN_SHOW(pdn_buffer_text(one)),
		PDN_SHOW(pdn_buffer_text(other)));
	abort();
}

static bool are_equal(const struct pdn_buffer *a, const struct pdn_buffer *b)
{
	return pdn_text_equal(pdn_buffer_text(a), pdn_buffer_text(b));
}

/* What the first pass found. */
struct summary {
	bool exempt;
	const struct pdn_variant *unnamed; /* of an invalid game that will not get a tag for it */
};

/*
 * A header that is given twice, once it is written cleanly, reads as two games; and PDN cannot say
 * which variant XML guessed.
 */
static bool is_beyond_pdn(const struct pdn_replay *replay)
{
	return pdn_diagnostics_have(&replay->diagnostics, PDN_DUPLICATE_TAG) ||
	       (replay->game->numbers_every_move && replay->origin == PDN_GUESSED);
}

static void report(void *context, struct pdn_replay *replay,
		   const struct pdn_worker_context *worker)
{
	struct pdn_moves *const moves = pdn_referee_moves(worker->referee);
	const struct pdn_write_options choices[] = {{.catalogue = test_catalogue(),
						     .format = PDN_TO_JSON,
						     .full_captures = true,
						     .with_fen = true},
						    {.catalogue = test_catalogue(),
						     .format = PDN_TO_PDN,
						     .sets_notation = true,
						     .notation = PDN_ALGEBRAIC,
						     .strip = PDN_STRIP_COMMENTS,
						     .tidy = true}};
	struct summary *const summary = context;
	struct pdn_plies plies;
	struct pdn_repair repair;

	summary->exempt |= is_beyond_pdn(replay);
	if (pdn_variant_in_doubt(replay, test_catalogue()))
		summary->unnamed = replay->variant;
	cli_put_check_row(worker->out, PDN_JSON, "-", replay);
	pdn_plies_start(&plies, replay, PDN_EVERY_PLY, true, moves);
	while (pdn_plies_next(&plies))
		cli_put_ply_row(worker->out, PDN_JSON, "-", &plies);
	for (size_t i = 0; i < PDN_COUNT(choices); i++)
		pdn_put_game(worker->out, replay, &choices[i], worker->referee);
	if (!pdn_is_invalid(replay) || replay->game->node_count > REPAIRED_NODES_MAX)
		return;
	pdn_find_repair(&repair, replay, worker->arena, moves);
	cli_put_repair(worker->out, PDN_TEXT, "-", &repair, CLI_NOT_TRIED);
	if (repair.count > 0)
		pdn_apply_repair(&repair, worker->referee, worker->arena);
}

static void note_verdict(void *context, struct pdn_replay *replay,
			 const struct pdn_worker_context *worker)
{
	(void)worker;
	pdn_put_char(context, !pdn_is_invalid(replay) ? 'v' : 'i');
}

static void demand_same_verdicts(struct pdn_text text, const struct pdn_variant *variant,
				 const struct pdn_buffer *written)
{
	struct pdn_buffer before = {0};
	struct pdn_buffer after = {0};

	test_each_game_in(text, variant, note_verdict, &before);
	test_each_game_in(pdn_buffer_text(written), variant, note_verdict, &after);
	demand(before.length == after.length, "the number of games changes", written, &before);
	/* A valid game that cannot name its variant is at the mercy of its new neighbours. */
	for (size_t i = 0; i < before.length; i++)
		demand(before.data[i] == after.data[i] ||
			       (before.data[i] == 'v' && variant == NULL && before.length > 1),
		       "a verdict changes", written, &before);
	pdn_buffer_free(&before);
	pdn_buffer_free(&after);
}

static void demand_same_bytes(struct pdn_text text, const struct pdn_variant *variant)
{
	const struct pdn_write_options pdn = {.format = PDN_TO_PDN};
	const struct pdn_write_options xml = {.format = PDN_TO_XML};
	const struct pdn_write_options json = {.format = PDN_TO_JSON};
	struct pdn_buffer direct = {0};
	struct pdn_buffer again = {0};
	struct pdn_buffer between = {0};

	test_convert(&direct, text, variant, pdn);
	test_convert(&between, text, variant, xml);
	demand(test_convert(&again, pdn_buffer_text(&between), variant, pdn), "our XML is refused",
	       &between, &direct);
	demand(are_equal(&again, &direct), "XML changes the games", &again, &direct);
	test_convert(&between, text, variant, json);
	demand(test_convert(&again, pdn_buffer_text(&between), variant, pdn) &&
		       are_equal(&again, &direct),
	       "JSON changes the games", &again, &direct);
	demand(test_convert(&again, pdn_buffer_text(&direct), variant, pdn) &&
		       are_equal(&again, &direct),
	       "converting again changes them", &again, &direct);
	pdn_buffer_free(&direct);
	pdn_buffer_free(&again);
	pdn_buffer_free(&between);
}

void test_round_trip(struct pdn_text text)
{
	struct summary summary = {0};
	struct pdn_buffer written = {0};

	if (!test_each_game_in(text, NULL, report, &summary) || summary.exempt)
		return;
	test_convert(&written, text, NULL, (struct pdn_write_options){0});
	demand_same_verdicts(text, NULL, &written);
	pdn_buffer_free(&written);
	/* What is detected may change once moves are respelled, so the variant must be pinned. */
	demand_same_bytes(text, summary.unnamed);
}
