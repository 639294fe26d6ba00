/* Random games of every variant that Ludii has, written down as Ludii would, and then spoilt. */
#include "common/support.h"

#include "record/result.h"
#include "replay/players.h"
#include "rules/play.h"

enum { GAMES = 8, PLIES = 300, SHORT_PLIES = 30, SPOILINGS = 60 };

struct trial {
	const struct pdn_variant *variant;
	unsigned beginner; /* the side that is player 1 */
	struct pdn_buffer text;
	size_t play_start;
	size_t play_end;
	uint32_t plies;
	struct pdn_position end;
	struct pdn_outcome outcome;
};

struct findings {
	unsigned games;
	bool valid;
	bool silent;
	uint32_t plies;
	unsigned winner;
	enum pdn_result result;
	struct pdn_position end;
};

static struct pdn_moves moves;

static unsigned site_of(const struct trial *trial, unsigned point)
{
	const struct pdn_variant *const variant = trial->variant;
	unsigned site = 0;

	while (variant->board.point[variant->ludii_sites.square[site]] != point)
		site++;
	return site;
}

static unsigned player_of(const struct trial *trial, unsigned side)
{
	return side == trial->beginner ? 1 : 2;
}

static unsigned hand_of(const struct trial *trial, unsigned side)
{
	return trial->variant->ludii_sites.count + player_of(trial, side) - 1;
}

static void put_head(struct trial *trial, unsigned mover, unsigned from, unsigned to)
{
	pdn_putf(&trial->text, "Move=[Move:mover=%u,from=%u,to=%u,actions=", mover, from, to);
}

/* Kinds of piece are numbered by side, so that the first kind is not always player 1's. */
static void put_set_up(struct trial *trial)
{
	for (unsigned side = 0; side < 2; side++) {
		for (struct pdn_bits rest = trial->end.side[side]; pdn_bits_any(rest);) {
			const unsigned site = site_of(trial, pdn_bits_pop(&rest));

			put_head(trial, 0, site, site);
			pdn_putf(&trial->text, "[Add:type=Vertex,to=%u,what=%u]]\n", site,
				 side + 1);
		}
		if (trial->end.hand[side] == 0)
			continue;
		put_head(trial, 0, hand_of(trial, side), hand_of(trial, side));
		pdn_putf(&trial->text, "[Add:type=Cell,to=%u,what=%u,count=%u]]\n",
			 hand_of(trial, side), side + 1, trial->end.hand[side]);
	}
}

static void put_step(struct trial *trial, unsigned from, unsigned to, unsigned victim, bool again)
{
	const unsigned mover = player_of(trial, trial->end.turn);

	put_head(trial, mover, from, to);
	if (victim != PDN_NO_POINT)
		pdn_putf(&trial->text, "[Remove:type=Vertex,to=%u],", site_of(trial, victim));
	pdn_putf(&trial->text, "[Move:typeFrom=Vertex,from=%u,typeTo=Vertex,to=%u,decision=true]",
		 from, to);
	if (again)
		pdn_putf(&trial->text, ",[SetNextPlayer:player=%u]", mover);
	pdn_put_string(&trial->text, "]\n");
}

static void put_pass(struct trial *trial, unsigned side)
{
	pdn_putf(&trial->text, "Move=[Move:mover=%u,actions=[Pass:decision=true]]\n",
		 player_of(trial, side));
}

/* A pass ends every other run of jumps, as when the player could have gone on. */
static void put_jumps(struct trial *trial, const struct pdn_move *move)
{
	const bool stops = trial->plies % 2 == 0;
	struct pdn_path path;

	pdn_path_full(trial->variant, &trial->end, move, &path);
	for (unsigned i = 1; i < path.count; i++) {
		const struct pdn_link *link = trial->variant->board.link[path.point[i - 1]];

		while (link->beyond != path.point[i])
			link++;
		put_step(trial, site_of(trial, path.point[i - 1]), site_of(trial, path.point[i]),
			 link->next, stops || i + 1 < path.count);
	}
	if (stops)
		put_pass(trial, trial->end.turn);
}

static void put_move(struct trial *trial, const struct pdn_move *move)
{
	const unsigned side = trial->end.turn;
	struct pdn_bits taken = move->taken;

	if (pdn_move_is_pass(move)) {
		put_pass(trial, side);
		return;
	}
	if (pdn_bits_any(taken) && !(move->flags & PDN_MOVE_REMOVES)) {
		put_jumps(trial, move);
		return;
	}
	put_step(trial,
		 move->from == PDN_NO_POINT ? hand_of(trial, side) : site_of(trial, move->from),
		 site_of(trial, move->to), PDN_NO_POINT, pdn_bits_any(taken));
	if (pdn_bits_any(taken)) {
		const unsigned site = site_of(trial, pdn_bits_pop(&taken));

		put_head(trial, player_of(trial, side), site, site);
		pdn_putf(&trial->text, "[Remove:type=Vertex,to=%u,decision=true]]\n", site);
	}
}

static void put_ending(struct trial *trial)
{
	if (trial->outcome.state == PDN_DRAWN) {
		put_pass(trial, trial->end.turn);
		put_pass(trial, pdn_opponent(trial->end.turn));
	}
	trial->play_end = trial->text.length;
	pdn_putf(&trial->text, "winner=%u\nendtype=%s\nrankings=0.0,1.5,1.5\n",
		 trial->outcome.state == PDN_WON ? player_of(trial, trial->outcome.winner) : 0,
		 trial->outcome.state == PDN_GOING_ON ? "TurnLimit" : "NaturalEnd");
}

/* Where the sides start alike, nothing could show that the second has begun. */
static bool sides_differ(const struct pdn_position *start)
{
	return pdn_bits_any(pdn_occupied(start));
}

static struct trial play(const struct pdn_variant *variant, uint32_t plies, uint64_t *seed)
{
	struct trial trial = {.variant = variant, .end = variant->start[0].position};

	if (sides_differ(&trial.end))
		trial.end.turn = (uint8_t)test_random(seed, 2);
	trial.beginner = trial.end.turn;
	pdn_putf(&trial.text, "game=/lud/%s.lud\nSTART GAME OPTIONS\nEND GAME OPTIONS\n",
		 variant->ludii_game);
	put_set_up(&trial);
	trial.play_start = trial.text.length;
	for (; trial.plies < plies; trial.plies++) {
		pdn_legal_moves(variant, &trial.end, &moves);
		if (moves.count == 0)
			break;

		const struct pdn_move move = moves.move[test_random(seed, (uint32_t)moves.count)];

		put_move(&trial, &move);
		pdn_play(variant, &trial.end, &move);
	}
	trial.outcome = pdn_position_outcome(variant, &trial.end, &moves);
	put_ending(&trial);
	return trial;
}

static void note(void *context, struct pdn_replay *replay, const struct pdn_worker_context *worker)
{
	struct findings *const findings = context;

	(void)worker;
	*findings = (struct findings){.games = findings->games + 1,
				      .valid = !pdn_is_invalid(replay),
				      .silent = replay->diagnostics.first == NULL,
				      .plies = replay->plies,
				      .winner = pdn_winner(replay),
				      .result = pdn_game_result(replay->game),
				      .end = replay->end};
}

static struct findings read_text(struct pdn_text text)
{
	struct findings findings = {0};

	assert_true(test_each_game_in(text, NULL, note, &findings));
	return findings;
}

static void assert_is_game(const struct findings *findings, const struct trial *trial)
{
	assert_int_equal(findings->games, 1);
	assert_true(findings->valid);
	assert_int_equal(findings->plies, trial->plies);
	assert_true(pdn_position_equal(&findings->end, &trial->end));
	if (trial->outcome.state == PDN_WON)
		assert_int_equal(findings->winner, trial->outcome.winner);
	else
		assert_int_equal(findings->result,
				 trial->outcome.state == PDN_DRAWN ? PDN_DRAW : PDN_NO_RESULT);
}

static void each_trial(unsigned games, uint32_t plies, void (*check)(struct trial *, uint64_t *))
{
	const struct pdn_catalogue *const catalogue = test_catalogue();
	uint64_t seed = 1;
	unsigned count = 0;

	for (size_t i = 0; i < catalogue->count; i++)
		for (unsigned game = 0;
		     game < games && pdn_catalogue_at(catalogue, i)->ludii_game[0] != '\0';
		     game++, count++) {
			struct trial trial = play(pdn_catalogue_at(catalogue, i), plies, &seed);

			check(&trial, &seed);
			pdn_buffer_free(&trial.text);
		}
	assert_true(count > 0);
}

static struct findings read_converted(struct pdn_text text, enum pdn_format format)
{
	struct pdn_buffer written = {0};

	assert_true(
		test_convert(&written, text, NULL, (struct pdn_write_options){.format = format}));

	const struct findings findings = read_text(pdn_buffer_text(&written));

	pdn_buffer_free(&written);
	return findings;
}

static void check_whole(struct trial *trial, uint64_t *seed)
{
	static const enum pdn_format formats[] = {PDN_TO_PDN, PDN_TO_XML, PDN_TO_JSON};
	const struct pdn_text text = pdn_buffer_text(&trial->text);
	const struct findings direct = read_text(text);
	const struct findings converted =
		read_converted(text, formats[test_random(seed, PDN_COUNT(formats))]);

	assert_is_game(&direct, trial);
	assert_is_game(&converted, trial);
}

static void check_changed(struct trial *trial, uint64_t *seed)
{
	static const char others[] = "0123456789,=[]:x \n";
	const struct pdn_text text = pdn_buffer_text(&trial->text);

	for (unsigned i = 0; i < SPOILINGS; i++) {
		char *const at = trial->text.data + trial->play_start +
				 test_random(seed, (uint32_t)(trial->play_end - trial->play_start));
		const char kept = *at;

		*at = others[test_random(seed, sizeof others - 1)];

		const struct findings findings = read_text(text);

		if (findings.valid)
			assert_is_game(&findings, trial);
		else
			assert_false(read_converted(text, PDN_TO_PDN).valid);
		*at = kept;
	}
}

static void check_cut(struct trial *trial, uint64_t *seed)
{
	for (unsigned i = 0; i < SPOILINGS; i++) {
		const size_t length =
			trial->play_start +
			test_random(seed, (uint32_t)(trial->play_end - trial->play_start));
		const struct findings findings =
			read_text((struct pdn_text){trial->text.data, length});

		assert_int_equal(findings.games, 1);
		assert_false(findings.silent);
		assert_true(!findings.valid || pdn_is_among(trial->text.data[length - 1], "]\n"));
	}
}

static void a_trial_is_the_game_that_was_played(void **state)
{
	(void)state;
	each_trial(GAMES, PLIES, check_whole);
}

static void a_changed_character_is_never_misread(void **state)
{
	(void)state;
	each_trial(1, SHORT_PLIES, check_changed);
}

static void a_cut_is_always_noticed(void **state)
{
	(void)state;
	each_trial(1, SHORT_PLIES, check_cut);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_trial_is_the_game_that_was_played),
		cmocka_unit_test(a_changed_character_is_never_misread),
		cmocka_unit_test(a_cut_is_always_noticed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
