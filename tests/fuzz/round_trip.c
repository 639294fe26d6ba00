#include "fuzz/round_trip.h"

#include "common/memory.h"
#include "format/check_row.h"
#include "format/ply_row.h"
#include "format/repair_report.h"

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

/*
 * PDN cannot say a wrong side or capture, which so turns legal or sways a guess; and a header
 * that is given twice, once it is written cleanly, reads as two games.
 */
static bool is_beyond_pdn(const struct pdn_replay *replay)
{
	const struct pdn_diagnostics *const found = &replay->diagnostics;
	const bool xml = replay->game->numbers_every_move;

	if (pdn_diagnostics_have(found, PDN_DUPLICATE_TAG))
		return true;
	return xml &&
	       (pdn_diagnostics_have(found, PDN_WRONG_SIDE) ||
		pdn_diagnostics_have(found, PDN_WRONG_TAKES) || replay->origin == PDN_GUESSED);
}

static void report(void *context, struct pdn_replay *replay, const struct pdn_desk *desk)
{
	struct pdn_moves *const moves = pdn_referee_moves(desk->referee);
	const struct pdn_style styles[] = {
		{test_catalogue(), PDN_TO_JSON, .full_captures = true, .with_fen = true},
		{test_catalogue(), PDN_TO_PDN, true, PDN_ALGEBRAIC, PDN_STRIP_COMMENTS,
		 .tidy = true}};
	struct pdn_plies plies;
	struct pdn_repair repair;

	*(bool *)context |= is_beyond_pdn(replay);
	pdn_put_check_row(desk->out, PDN_JSON, "-", replay);
	pdn_plies_start(&plies, replay, PDN_EVERY_PLY, true, moves);
	while (pdn_plies_next(&plies))
		pdn_put_ply_row(desk->out, PDN_JSON, "-", &plies);
	for (size_t i = 0; i < PDN_COUNT(styles); i++)
		pdn_put_game(desk->out, replay, &styles[i], desk->arena, moves);
	if (pdn_is_valid(replay) || replay->game->node_count > REPAIRED_NODES_MAX)
		return;
	pdn_find_repair(&repair, replay, desk->arena, moves);
	pdn_put_repair(desk->out, PDN_TEXT, "-", &repair, PDN_NOT_TRIED);
	if (repair.count > 0)
		pdn_apply_repair(&repair, desk->referee, desk->arena);
}

void test_round_trip(struct pdn_text text)
{
	/* A tag pins the variant, since what is detected may change once moves are respelled. */
	const struct pdn_style pdn = {.format = PDN_TO_PDN, .names_variant = true};
	const struct pdn_style xml = {.format = PDN_TO_XML, .names_variant = true};
	struct pdn_buffer direct = {0};
	struct pdn_buffer again = {0};
	struct pdn_buffer between = {0};

	bool exempt = false;

	test_each_game_in(text, NULL, report, &exempt);
	if (test_convert(&direct, text, NULL, pdn) && !exempt) {
		test_convert(&between, text, NULL, xml);
		demand(test_convert(&again, pdn_buffer_text(&between), NULL, pdn),
		       "our XML is refused", &between, &direct);
		demand(are_equal(&again, &direct), "XML changes the games", &again, &direct);
		demand(test_convert(&again, pdn_buffer_text(&direct), NULL, pdn) &&
			       are_equal(&again, &direct),
		       "converting again changes them", &again, &direct);
	}
	pdn_buffer_free(&direct);
	pdn_buffer_free(&again);
	pdn_buffer_free(&between);
}
