#include "fuzz/round_trip.h"

#include "common/memory.h"
#include "query/columns.h"
#include "repair/report.h"
#include "replay/referee.h"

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

static void put_row(struct pdn_buffer *out, const struct pdn_default_row *row,
		    struct pdn_subject *subject)
{
	struct pdn_columns columns = {.format = PDN_JSON};
	struct pdn_error error = {0};

	if (pdn_columns_default(&columns, row, &error))
		pdn_put_columns_row(out, &columns, subject);
	pdn_columns_free(&columns);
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
	bool *const stays_as_typed = context;
	struct pdn_subject subject = {.file = "-", .replay = replay, .moves = moves};
	struct pdn_plies plies;
	struct pdn_repair repair;

	*stays_as_typed |= replay->other_layout != 0;
	put_row(worker->out, &pdn_check_row, &subject);
	pdn_plies_start(&plies, replay, PDN_EVERY_PLY, true, moves);
	subject.plies = &plies;
	while (pdn_plies_next(&plies))
		put_row(worker->out, &pdn_ply_row, &subject);
	pdn_buffer_free(&subject.scratch);
	for (size_t i = 0; i < PDN_COUNT(choices); i++)
		pdn_put_game(worker->out, replay, &choices[i], worker->referee);
	if (!pdn_is_invalid(replay) || replay->game->node_count > REPAIRED_NODES_MAX)
		return;
	pdn_find_repair(&repair, replay, worker->arena, moves);
	pdn_put_repair(worker->out, PDN_TEXT, "-", &repair, PDN_REPAIR_NOT_APPLIED);
	if (repair.count > 0)
		pdn_apply_repair(&repair, worker->referee);
}

static void demand_same_meanings(struct pdn_text text)
{
	struct pdn_buffer before = {0};
	struct pdn_buffer written = {0};

	test_put_meanings(&before, text);
	for (enum pdn_format format = 0; format < PDN_TO_HTML; format++) {
		struct pdn_buffer after = {0};

		test_convert(&written, text, NULL, (struct pdn_write_options){.format = format});
		demand(test_put_meanings(&after, pdn_buffer_text(&written)),
		       "our output is refused", &written, &before);
		if (!are_equal(&after, &before))
			pdn_put_text(&after, pdn_buffer_text(&written));
		demand(are_equal(&after, &before), "a meaning changes", &after, &before);
		pdn_buffer_free(&after);
	}
	pdn_buffer_free(&before);
	pdn_buffer_free(&written);
}

/* Makes out the PDN that the text gives by way of a format. */
static void convert_through(struct pdn_buffer *out, struct pdn_text text, enum pdn_format format)
{
	struct pdn_buffer between = {0};

	test_convert(&between, text, NULL, (struct pdn_write_options){.format = format});
	test_convert(out, pdn_buffer_text(&between), NULL, (struct pdn_write_options){0});
	pdn_buffer_free(&between);
}

/* XML and JSON have no lines and columns, so for a layout they need only agree together. */
static void demand_same_bytes(struct pdn_text text, bool stays_as_typed)
{
	struct pdn_buffer direct = {0};
	struct pdn_buffer again = {0};

	test_convert(&direct, text, NULL, (struct pdn_write_options){0});
	convert_through(&again, text, PDN_TO_PDN);
	demand(are_equal(&again, &direct), "converting again changes the games", &again, &direct);
	convert_through(stays_as_typed ? &direct : &again, text, PDN_TO_XML);
	demand(stays_as_typed || are_equal(&again, &direct), "XML changes them", &again, &direct);
	convert_through(&again, text, PDN_TO_JSON);
	demand(are_equal(&again, &direct), "JSON changes them", &again, &direct);
	pdn_buffer_free(&direct);
	pdn_buffer_free(&again);
}

void test_round_trip(struct pdn_text text)
{
	bool stays_as_typed = false;

	if (!test_each_game_in(text, NULL, report, &stays_as_typed))
		return;
	demand_same_meanings(text);
	demand_same_bytes(text, stays_as_typed);
}
