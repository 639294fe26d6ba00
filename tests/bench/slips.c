/*
 * Measures pdn-repair: slips GAMES FILE... spoils valid games with one seeded slip each, until so
 * many of each kind are invalid, and counts how often the original comes back.
 */
#include "common/memory.h"
#include "record/result.h"
#include "repair/repair.h"
#include "replay/referee.h"
#include "replay/walk.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PLIES_MAX = 400, PLIES_AFTER = 10, PLIES_LEAST = 24, WORD_MAX = 64, ATTEMPTS = 200 };

enum kind {
	MISWRITTEN,
	OWN_MOVES_SWAPPED,
	PLIES_SWAPPED,
	PLY_LEFT_OUT,
	PAIR_LEFT_OUT,
	PAIR_LEFT_OUT_RENUMBERED,
	PLY_TWICE,
	PAIR_TWICE,
	KINDS
};

static const char *const kind_names[KINDS] = {"one move miswritten",
					      "a player's two moves swapped",
					      "a move and its reply swapped",
					      "one ply left out",
					      "a pair left out",
					      "a pair left out, renumbered",
					      "one ply written twice",
					      "a pair written twice"};

struct word {
	char text[WORD_MAX];
	uint32_t number; /* written before it, or zero */
};

struct original {
	const struct pdn_variant *variant;
	enum pdn_result result;
	uint32_t count;
	struct pdn_move *moves;
	struct pdn_position end;
};

struct sheet {
	struct word words[PLIES_MAX + 2];
	uint32_t count;
};

struct score {
	unsigned games, restored, same_end, applied, wrongly;
	clock_t time;
};

struct trial {
	const struct original *original;
	struct score *score;
};

static void collect(void *context, struct pdn_replay *replay,
		    const struct pdn_worker_context *worker)
{
	struct original original = {replay->variant, pdn_game_result(replay->game),
				    .end = replay->end};
	struct pdn_buffer *const originals = context;
	struct pdn_walk walk;

	(void)worker;
	if (pdn_is_invalid(replay) || !replay->whole || replay->has_setup || replay->end_in_doubt ||
	    replay->form != replay->variant || replay->plies < PLIES_LEAST ||
	    replay->plies > PLIES_MAX ||
	    !pdn_position_equal(&replay->start, &replay->variant->start[0].position))
		return;
	original.moves = calloc(replay->plies, sizeof *original.moves);
	if (original.moves == NULL)
		abort();
	pdn_walk_start(&walk, replay, PDN_WALK_MAIN_LINE);
	while (pdn_walk_next_ply(&walk))
		original.moves[original.count++] = walk.step->move;
	if (!pdn_buffer_reserve(originals, sizeof original))
		abort();
	*(struct original *)(void *)(originals->data + originals->length) = original;
	originals->length += sizeof original;
}

static void spell(struct word *word, const struct pdn_variant *variant, const struct pdn_path *path)
{
	char text[PDN_PATH_TEXT_MAX];

	snprintf(word->text, sizeof word->text, "%.*s",
		 (int)(pdn_spell_path(text, variant, variant->notation, path) - text), text);
}

/* In equal shares: one digit is wrong, one square is a neighbour, or it is another legal move. */
static void miswrite(struct word *word, const struct pdn_variant *variant,
		     const struct pdn_position *position, const struct pdn_moves *legal,
		     struct pdn_path *path, uint64_t *seed)
{
	const uint32_t way = test_random(seed, 3);
	char *const digit = &word->text[test_random(seed, (uint32_t)strlen(word->text))];
	uint8_t *const point = &path->point[test_random(seed, 2) == 0 ? 0 : path->count - 1];
	const int dx = (int)test_random(seed, 5) - 2;
	const int dy = (int)test_random(seed, 5) - 2;
	const uint8_t near = pdn_board_at(&variant->board, variant->board.x[*point] + dx,
					  variant->board.y[*point] + dy);

	if (way == 0) {
		if (pdn_is_digit(*digit))
			*digit = (char)('0' + test_random(seed, 10));
		return;
	}
	if (way == 2)
		pdn_path_standard(variant, position,
				  &legal->move[test_random(seed, (uint32_t)legal->count)], legal,
				  path);
	else if (near != PDN_NO_POINT && abs(dx) + abs(dy) <= 2)
		*point = near;
	spell(word, variant, path);
}

/* Writes the game down, with the ply at slip miswritten. */
static void write_sheet(struct sheet *sheet, const struct original *original, uint32_t slip,
			uint64_t *seed)
{
	static struct pdn_moves legal;
	const struct pdn_variant *const variant = original->variant;
	struct pdn_position position = variant->start[0].position;

	for (sheet->count = 0; sheet->count < original->count; sheet->count++) {
		struct word *const word = &sheet->words[sheet->count];
		struct pdn_path path;

		pdn_legal_moves(variant, &position, &legal);
		pdn_path_standard(variant, &position, &original->moves[sheet->count], &legal,
				  &path);
		spell(word, variant, &path);
		if (sheet->count == slip)
			miswrite(word, variant, &position, &legal, &path, seed);
		pdn_play(variant, &position, &original->moves[sheet->count]);
	}
}

static void number(struct sheet *sheet)
{
	for (uint32_t i = 0; i < sheet->count; i++)
		sheet->words[i].number = i % 2 == 0 ? i / 2 + 1 : 0;
}

/* Moves the words from one place on to another, which drops or repeats some. */
static void shift(struct sheet *sheet, uint32_t from, uint32_t to)
{
	memmove(&sheet->words[to], &sheet->words[from],
		(sheet->count - from) * sizeof sheet->words[0]);
	sheet->count = sheet->count + to - from;
}

static void spoil(struct sheet *sheet, const struct original *original, enum kind kind,
		  uint64_t *seed)
{
	const uint32_t at = test_random(seed, original->count - PLIES_AFTER - 2);
	const uint32_t pair = at - at % 2;

	write_sheet(sheet, original, kind == MISWRITTEN ? at : PLIES_MAX, seed);
	number(sheet);
	if (kind == OWN_MOVES_SWAPPED || kind == PLIES_SWAPPED) {
		struct word *const other = &sheet->words[at + (kind == PLIES_SWAPPED ? 1 : 2)];
		const struct word word = *other;

		*other = sheet->words[at];
		sheet->words[at] = word;
	} else if (kind == PLY_LEFT_OUT || kind == PLY_TWICE) {
		shift(sheet, at + (kind == PLY_LEFT_OUT), at + (kind == PLY_TWICE));
	} else if (kind != MISWRITTEN) {
		shift(sheet, kind == PAIR_TWICE ? pair : pair + 2,
		      kind == PAIR_TWICE ? pair + 2 : pair);
	}
	/* Only in this one kind do the numbers give a hint. */
	if (kind != PAIR_LEFT_OUT)
		number(sheet);
}

static bool is_original(const struct original *original, const struct pdn_replay *mended)
{
	struct pdn_walk walk;

	if (mended == NULL || mended->plies != original->count)
		return false;
	pdn_walk_start(&walk, mended, PDN_WALK_MAIN_LINE);
	for (uint32_t i = 0; pdn_walk_next_ply(&walk); i++)
		if (walk.step->move.from != original->moves[i].from ||
		    walk.step->move.to != original->moves[i].to)
			return false;
	return true;
}

static void judge(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	const struct trial *const trial = context;
	struct score *const score = trial->score;
	const clock_t start = clock();
	struct pdn_repair repair;

	if (!replay->failed)
		return;
	pdn_find_repair(&repair, replay, worker->arena, pdn_referee_moves(worker->referee));
	pdn_try_other_readings(&repair, worker->referee);

	const struct pdn_replay *const mended =
		repair.count > 0 ? pdn_apply_repair(&repair, worker->referee) : NULL;
	const bool restored = is_original(trial->original, mended);
	const bool applied = mended != NULL && repair.verdict == PDN_CLEAR;

	score->time += clock() - start;
	score->games++;
	score->restored += restored;
	score->same_end += mended != NULL && mended->plies == trial->original->count &&
			   pdn_position_equal(&mended->end, &trial->original->end);
	score->applied += applied;
	score->wrongly += applied && !restored;
}

static struct score measure(const struct pdn_buffer *originals, enum kind kind, unsigned games)
{
	static struct sheet sheet;
	const uint32_t count = (uint32_t)(originals->length / sizeof(struct original));
	struct score score = {0};
	struct pdn_buffer text = {0};
	uint64_t seed = (uint64_t)(kind + 1) << 32;

	for (unsigned attempt = 0; score.games < games && attempt < ATTEMPTS * games; attempt++) {
		const struct original *const original =
			(const struct original *)(const void *)originals->data +
			test_random(&seed, count);
		const char *const result = pdn_result_spelling(original->result, false);

		spoil(&sheet, original, kind, &seed);
		text.length = 0;
		for (uint32_t i = 0; i < sheet.count; i++) {
			if (sheet.words[i].number != 0)
				pdn_putf(&text, "%u. ", sheet.words[i].number);
			pdn_putf(&text, "%s ", sheet.words[i].text);
		}
		pdn_put_string(&text, result != NULL ? result : "*");
		test_each_game_in(pdn_buffer_text(&text), original->variant, judge,
				  &(struct trial){original, &score});
	}
	pdn_buffer_free(&text);
	return score;
}

static double percent(unsigned part, unsigned whole)
{
	return whole > 0 ? 100.0 * part / whole : 0;
}

static void print(const char *name, const struct score *score)
{
	printf("%-29s %6u %8.1f%% %8.1f%% %7.1f%% %7.2f%% %6.2f\n", name, score->games,
	       percent(score->restored, score->games), percent(score->same_end, score->games),
	       percent(score->applied, score->games), percent(score->wrongly, score->applied),
	       1000.0 * (double)score->time / CLOCKS_PER_SEC /
		       (score->games > 0 ? score->games : 1));
}

int main(int argc, char **argv)
{
	static struct pdn_buffer originals;
	struct score all = {0};
	uint64_t games;

	if (argc < 3 || !pdn_text_number(pdn_text_of(argv[1]), 100000, &games)) {
		fputs("usage: slips GAMES FILE...\n", stderr);
		return 2;
	}

	const struct pdn_input_options input_options = {.files = (const char *const *)argv + 2,
							.file_count = (size_t)argc - 2,
							.catalogue = test_catalogue(),
							.threads = 1};

	if (!test_each_game(&input_options, collect, &originals) || originals.length == 0 ||
	    originals.failed) {
		fputs("slips: the files cannot be read, or hold no whole game\n", stderr);
		return 2;
	}
	printf("%-29s %6s %9s %9s %8s %8s %6s\n", "slip", "games", "restored", "same end",
	       "applied", "wrongly", "ms");
	for (enum kind kind = 0; kind < KINDS; kind++) {
		const struct score score = measure(&originals, kind, (unsigned)games);

		print(kind_names[kind], &score);
		all = (struct score){all.games + score.games,	    all.restored + score.restored,
				     all.same_end + score.same_end, all.applied + score.applied,
				     all.wrongly + score.wrongly,   all.time + score.time};
	}
	print("all", &all);
	return 0;
}
