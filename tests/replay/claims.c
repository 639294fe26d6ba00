/* Each count after which a draw may be claimed, one ply before its limit and at it. */
#include "common/support.h"

#include "replay/replay.h"
#include "rules/path.h"

enum { PLIES_MAX = 128, ATTEMPTS = 2000, NOBODY = 2 };

struct rule {
	const char *variant;
	const char *fen;
	unsigned plies;
	enum pdn_reason reason;
	unsigned holder;    /* who must stay on the long diagonal */
	unsigned man_every; /* plies between moves by a man; zero for none */
};

/* The limits are those of pdn-rules(5), in plies. */
static const struct rule rules[] = {
	{"international", "W:WK46,K47,36:BK4,K5,15", 50, PDN_NO_PROGRESS, NOBODY, 0},
	{"international", "W:WK47,K48,45:BK1", 32, PDN_ENDING_LIMIT, NOBODY, 0},
	{"international", "W:WK47,45:BK4", 10, PDN_ENDING_LIMIT, NOBODY, 7},
	{"english", "B:WK29,K32:BK1,K4", 80, PDN_NO_PROGRESS, NOBODY, 0},
	{"italian", "W:WK29,K32:BK1,K4", 80, PDN_NO_PROGRESS, NOBODY, 0},
	{"pool", "W:WK30,K31,K32:BK4", 25, PDN_ENDING_LIMIT, NOBODY, 0},
	{"russian", "W:WKc1,Kg1:BKb8,Kd8", 30, PDN_NO_PROGRESS, NOBODY, 0},
	{"russian", "W:WKc1,Kg1:BKd8", 10, PDN_ENDING_LIMIT, NOBODY, 0},
	{"russian", "W:WKc1,Kg1,h2:BKh8", 10, PDN_ENDING_LIMIT, PDN_BLACK, 0},
	{"russian", "W:WKc1,Ke1,Kg1,Kh2:BKh8", 29, PDN_ENDING_LIMIT, NOBODY, 0},
	{"russian", "W:WKc1,g1:BKd8,b8", 60, PDN_ENDING_LIMIT, NOBODY, 21},
	{"brazilian", "W:WKc1,g1,h2:BKd8,b8,a7", 120, PDN_ENDING_LIMIT, NOBODY, 21},
	{"portuguese", "W:WK1,K2,K3:BK29", 24, PDN_ENDING_LIMIT, PDN_WHITE, 0},
	{"frisian", "W:WK46,K47:BK4", 14, PDN_ENDING_LIMIT, NOBODY, 0},
	{"frysk", "W:WK47:BK4", 4, PDN_ENDING_LIMIT, NOBODY, 0},
	{"nine-mens-morris", "W:Wa1,d2,g4,c5:Bg7,d6,b4,e3", 100, PDN_NO_PROGRESS, NOBODY, 0},
};

static struct pdn_moves moves;

static bool leaves_capture(const struct pdn_variant *variant, const struct pdn_position *position)
{
	static struct pdn_moves replies;

	pdn_legal_moves(variant, position, &replies);
	for (size_t i = 0; i < replies.count; i++)
		if (pdn_bits_any(replies.move[i].taken) &&
		    !(replies.move[i].flags & PDN_MOVE_REMOVES))
			return true;
	return replies.count == 0;
}

/* Whether the move takes nothing, offers nothing, and leads to a new position. */
static bool suits(const struct rule *rule, const struct pdn_variant *variant,
		  const struct pdn_move *move, struct pdn_position *line, unsigned ply)
{
	const bool by_man = rule->man_every != 0 && (ply + 1) % rule->man_every == 0;

	line[ply + 1] = line[ply];
	pdn_play(variant, &line[ply + 1], move);
	for (unsigned i = 0; i <= ply; i++)
		if (pdn_position_equal(&line[i], &line[ply + 1]))
			return false;
	return !pdn_bits_any(move->taken) && !(move->flags & PDN_MOVE_CROWNS) &&
	       by_man == !(move->flags & PDN_MOVE_QUIET) &&
	       !leaves_capture(variant, &line[ply + 1]) &&
	       (rule->holder == NOBODY ||
		pdn_bits_any(
			pdn_bits_and(line[ply + 1].side[rule->holder], variant->long_diagonal)));
}

/* Writes the moves of one random attempt, and where the last of them starts. */
static bool shuffle(const struct rule *rule, struct pdn_buffer *text, size_t *last, uint64_t *seed)
{
	const struct pdn_variant *const variant = test_variant(rule->variant);
	struct pdn_position line[PLIES_MAX] = {test_position(variant, rule->fen)};

	text->length = 0;
	pdn_putf(text, "[FEN \"%s\"]\n", rule->fen);
	for (unsigned ply = 0; ply < rule->plies; ply++) {
		struct pdn_path path;
		size_t tried = 0;

		pdn_legal_moves(variant, &line[ply], &moves);

		const size_t first = test_random(seed, (uint32_t)moves.count);
		const size_t count = moves.count;

		while (tried < count &&
		       !suits(rule, variant, &moves.move[(first + tried) % count], line, ply))
			tried++;
		if (tried == count)
			return false;
		*last = text->length;
		pdn_path_short(&moves.move[(first + tried) % count], &path);
		pdn_put_path(text, variant, variant->notation, &path);
		pdn_put_char(text, ' ');
	}
	return true;
}

struct verdict {
	struct pdn_outcome outcome;
	uint32_t claim_ply;
	bool valid;
};

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct verdict *const verdict = context;

	(void)worker;
	*verdict = (struct verdict){replay->outcome, 0, !pdn_is_invalid(replay)};
	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next)
		if (item->code == PDN_DRAW_CLAIM)
			verdict->claim_ply = item->ply;
}

static struct verdict judge_as_won(const struct rule *rule, struct pdn_buffer *text, size_t length)
{
	struct verdict verdict = {0};

	text->length = length;
	pdn_put_string(text, "1-0");
	assert_true(test_each_game_in(pdn_buffer_text(text), test_variant(rule->variant), note,
				      &verdict));
	assert_true(verdict.valid);
	return verdict;
}

static void each_count_holds_at_its_limit_and_not_before(void **state)
{
	struct pdn_buffer text = {0};
	uint64_t seed = 0;

	(void)state;
	for (const struct rule *rule = rules; rule < rules + PDN_COUNT(rules); rule++) {
		size_t last = 0;

		for (unsigned attempt = 0; !shuffle(rule, &text, &last, &seed); attempt++)
			if (attempt == ATTEMPTS)
				fail_msg("no quiet line from %s in %s", rule->fen, rule->variant);

		const struct verdict at = judge_as_won(rule, &text, text.length);
		const struct verdict before = judge_as_won(rule, &text, last);

		if (at.outcome.state != PDN_DRAWN || at.outcome.reason != rule->reason ||
		    at.claim_ply != rule->plies || before.outcome.state != PDN_GOING_ON ||
		    before.claim_ply != 0)
			fail_msg("%s from %s: claimed at ply %u, not %u", rule->variant, rule->fen,
				 at.claim_ply, rule->plies);
	}
	pdn_buffer_free(&text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_count_holds_at_its_limit_and_not_before)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
