/*
 * pdn-play: making a record. With a human it holds a dialogue. Without one, the threads play a few
 * games each, and those are written in their order before the next few begin.
 */
#include "cli/dialogue.h"
#include "cli/loop.h"
#include "cli/position.h"
#include "cli/solver.h"
#include "replay/players.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
	SELF_PLAY_NODES = 10000,
	RANDOM_PLIES = 4,
	MAX_PLIES = 500,
	PLIES_LIMIT = 100000,
	GAMES_A_THREAD = 16,
};

struct player {
	struct pdn_search *search;
	struct pdn_referee *referee;
	struct pdn_arena arena;
};

struct playing {
	struct cli_tool tool;
	struct cli_position given;
	struct pdn_match match;
	uint32_t nodes;
	bool names_players, forces, begins_anew;

	/* Without a human. The games from first on are being played, and each has a buffer. */
	uint64_t games, first;
	size_t count;
	atomic_size_t next;
	struct pdn_buffer pieces[PDN_THREADS_MAX * GAMES_A_THREAD];
	struct player players[PDN_THREADS_MAX];
};

static const struct cli_command command = {
	.name = "pdn-play",
	.operands = "[FILE]",
	.purpose = "Writes down a game as it is played, or lets the program play many.",
	.example = "pdn-play --variant chascona -o game.pdn",
	.shared = CLI_JOBS | CLI_FAST | CLI_TO,
};

static struct pdn_search *new_search(const struct playing *playing)
{
	struct pdn_search *const search = pdn_search_new(playing->nodes);

	cli_demand_memory(&playing->tool, search != NULL);
	return search;
}

static void choose_start(struct playing *playing)
{
	struct cli_position *const given = &playing->given;

	cli_read_position(&playing->tool, given);
	pdn_weights_init(&playing->match.weights, given->variant);
	playing->match.start = given->position;
	if (given->arrangement != NULL)
		playing->match.arrangement =
			pdn_variant_start(given->variant, pdn_text_of(given->arrangement))->name;
}

static void protect_output(const struct playing *playing)
{
	if (cli_output_has_content(&playing->tool) && !playing->forces)
		cli_fatal(&playing->tool, "%s exists; -f replaces it", playing->tool.output);
}

/* Without a human. */

static void play_some(void *context, unsigned thread)
{
	struct playing *const playing = context;
	struct player *const player = &playing->players[thread];

	for (size_t i; (i = playing->next++) < playing->count;) {
		if (player->search == NULL) {
			player->search = new_search(playing);
			player->referee = cli_new_referee(&playing->tool, &player->arena);
		}
		cli_put_game(&playing->tool, &playing->pieces[i],
			     pdn_play_game(&playing->match, player->search, playing->first + i,
					   player->referee),
			     player->referee);
	}
}

static void play_all(void *context)
{
	struct playing *const playing = context;
	struct cli_tool *const tool = &playing->tool;
	const size_t most = (size_t)tool->input.threads * GAMES_A_THREAD;
	struct cli_progress progress = {0};
	bool goes_on = true;

	cli_progress_start(&progress);
	for (playing->first = 1; playing->first <= playing->games && goes_on;
	     playing->first += most) {
		const uint64_t left = playing->games - playing->first + 1;

		if (!tool->terminal && isatty(STDERR_FILENO))
			cli_progress_show(tool, &progress, "%" PRIu64 " games", playing->first - 1);
		playing->count = left < most ? (size_t)left : most;
		playing->next = 0;
		pdn_run_threads(tool->input.threads, play_some, playing);
		for (size_t i = 0; i < playing->count; i++) {
			goes_on = goes_on &&
				  cli_write_game(tool, pdn_buffer_text(&playing->pieces[i]));
			pdn_buffer_free(&playing->pieces[i]);
		}
	}
	cli_progress_clear(&progress);
}

/* The loop has no file to read, and gives the games the beginning and end of their format. */
static void play_alone(struct playing *playing)
{
	struct cli_tool *const tool = &playing->tool;

	if (tool->operand_count > 0 || playing->begins_anew)
		cli_fatal(tool, "only a human goes on with a file; -o names a new one");
	tool->input.file_count = 0;
	choose_start(playing);
	protect_output(playing);
	cli_choose_writer(tool);
	cli_open(tool);
	cli_loop_run(&(struct cli_loop){.tool = tool,
					.callbacks.context = playing,
					.writes_games = true,
					.after_pass = play_all});
	for (size_t i = 0; i < tool->input.threads; i++) {
		pdn_search_free(playing->players[i].search);
		pdn_referee_free(playing->players[i].referee);
		pdn_arena_free(&playing->players[i].arena);
	}
}

/* With a human. */

static bool may_go_on(const struct pdn_replay *last, struct pdn_error *error)
{
	const enum pdn_result result = pdn_game_result(last->game);

	if (last->origin != PDN_NAMED &&
	    pdn_diagnostics_have(&last->game->diagnostics, PDN_UNKNOWN_VARIANT))
		return pdn_fail(error, "its variant is not known; --rules names its rule file");
	if (last->origin == PDN_GUESSED)
		return pdn_fail(error, "its variant is only a guess; --variant names it");
	if (pdn_is_invalid(last) || !last->whole || last->as_typed)
		return pdn_fail(error, "it does not replay to its end as %s; pdn-check shows why",
				last->variant != NULL ? last->variant->name : "any variant");
	if (last->end_in_doubt || last->turn_unknown)
		return pdn_fail(error, "the record leaves its last position open");
	if (result > PDN_DRAW)
		return pdn_fail(error, "it has an unusual result");
	return !pdn_diagnostics_have(&last->game->diagnostics, PDN_NOT_KEPT) ||
	       pdn_fail(error, "part of it would not be kept");
}

/*
 * Null if the file's last game is meant. One that is over is meant only if the options describe no
 * game at all, since the user then wants to correct it.
 */
static const char *why_new_game(struct playing *playing, const struct cli_game_file *file)
{
	const struct cli_position *const given = &playing->given;
	const struct pdn_replay *const last = file->last;
	const bool has_start = given->fen != NULL || given->arrangement != NULL;
	const bool has_variant = playing->tool.input.variant != NULL || given->game_type != NULL;

	if (!has_variant && last->origin != PDN_GUESSED &&
	    cli_has_known_rules(last, &(struct pdn_error){0}))
		playing->tool.input.variant = last->variant;
	if (playing->begins_anew)
		return "is left as it is";
	if (file->has_other_variant)
		return "is of another variant";
	if ((has_start || has_variant) &&
	    (pdn_game_result(last->game) != PDN_NO_RESULT || pdn_is_finished(last->outcome)))
		return "is over";
	if (!has_start && given->game_type == NULL)
		return NULL;
	choose_start(playing);
	if (!pdn_variant_same(last->variant, given->variant))
		return "is of another variant";
	return !has_start || pdn_position_equal(&given->position, &last->start)
		       ? NULL
		       : "has another start";
}

/* The last game of the file if that goes on, or else null. */
static const struct pdn_replay *choose_game(struct playing *playing, struct cli_game_file *file)
{
	struct cli_tool *const tool = &playing->tool;
	const struct pdn_replay *const last = file->last;
	const char *const why = last != NULL ? why_new_game(playing, file) : NULL;
	struct pdn_error error = {0};

	if (last == NULL || why != NULL) {
		choose_start(playing);
		if (why != NULL)
			cli_warn(tool, "%s: game %" PRIu64 " %s, so a new one follows it",
				 file->name, last->number, why);
		return NULL;
	}
	if (!may_go_on(last, &error))
		cli_fatal(tool,
			  "%s: game %" PRIu64 " cannot go on (--new begins another), since %s",
			  file->name, last->number, error.message);
	if (!playing->names_players)
		pdn_recall_opponent(&playing->match, last);
	pdn_weights_init(&playing->match.weights, last->form);
	cli_game_file_reopen_last(file);
	return last;
}

static void play_with_human(struct playing *playing)
{
	struct cli_tool *const tool = &playing->tool;
	const char *name = tool->operand_count > 0 ? tool->input.files[0] : NULL;
	struct cli_game_file file = {0};

	if (tool->operand_count > 1 || (name != NULL && strcmp(name, "-") == 0))
		cli_fatal(tool, "give at most one file; standard input has the moves");
	if (name != NULL && tool->output == NULL && !tool->output_is_dash)
		tool->output = name;
	else if (name == NULL && cli_output_has_content(tool) && !playing->forces)
		name = tool->output;
	else if (name != NULL && !cli_is_output(tool, name))
		protect_output(playing);
	tool->input.file_count = 0;
	cli_choose_writer(tool);
	cli_game_file_open(&file, tool, name);

	const struct pdn_replay *const old = choose_game(playing, &file);
	struct pdn_search *const search = new_search(playing);

	cli_hold_dialogue(tool, &playing->match, search, &file, old);
	pdn_search_free(search);
	cli_game_file_free(&file);
}

/* The options. */

static void read_options(struct playing *playing, int argc, char **argv)
{
	struct cli_tool *const tool = &playing->tool;
	struct pdn_match *const match = &playing->match;
	struct cli_choice kind[2] = {0};
	struct {
		const char *nodes, *games, *seed, *random_plies, *max_plies;
	} given = {0};
	const struct cli_option options[] = {
		CLI_POSITION_OPTIONS(&playing->given),
		{0, "white", PDN_PLAYER_KINDS, "who plays White (default: human)",
		 .choice = &kind[PDN_WHITE]},
		{0, "black", PDN_PLAYER_KINDS, "who plays Black", .choice = &kind[PDN_BLACK]},
		{0, "nodes", "N", "search so many for a move", .value = &given.nodes},
		{0, "seed", "N", "another one gives other random moves", .value = &given.seed},
		{0, "random-plies", "N", "the program opens at random for so long",
		 .value = &given.random_plies},
		{0, "games", "N", "without a human: play so many (default: 1)",
		 .value = &given.games},
		{0, "max-plies", "N", "without a human: stop there (default: 500)",
		 .value = &given.max_plies},
		{0, "new", NULL, "begin a game after the file's last one", CLI_OUTPUT,
		 .flag = &playing->begins_anew},
		{'f', "force", NULL, "replace the games that the file of -o has", CLI_OUTPUT,
		 .flag = &playing->forces},
		{0},
	};

	cli_start(tool, &command, options, argc, argv);
	for (unsigned side = 0; side < 2; side++)
		match->kind[side] = kind[side].index;
	playing->names_players = kind[PDN_WHITE].given || kind[PDN_BLACK].given;

	const bool has_human = pdn_match_has_human(match);
	const bool both_search = match->kind[0] == PDN_BY_SEARCH && match->kind[1] == PDN_BY_SEARCH;

	if (has_human && (given.games != NULL || given.max_plies != NULL))
		cli_fatal(tool,
			  "--games and --max-plies are for programs; set --white and --black");
	playing->nodes = (uint32_t)cli_number_or(tool, "--nodes", given.nodes, 1, PDN_NODES_MAX,
						 has_human ? PDN_USUAL_NODES : SELF_PLAY_NODES);
	playing->games = cli_number_or(tool, "--games", given.games, 1, UINT32_MAX, 1);
	match->seed = cli_number_or(tool, "--seed", given.seed, 0, INT64_MAX, 0);
	match->random_plies = (uint32_t)cli_number_or(tool, "--random-plies", given.random_plies, 0,
						      PLIES_LIMIT, both_search ? RANDOM_PLIES : 0);
	match->max_plies = (uint32_t)cli_number_or(tool, "--max-plies", given.max_plies, 1,
						   PLIES_LIMIT, MAX_PLIES);
	cli_use_spelling(tool, &playing->given);
}

int main(int argc, char **argv)
{
	static struct playing playing;

	read_options(&playing, argc, argv);
	if (pdn_match_has_human(&playing.match))
		play_with_human(&playing);
	else
		play_alone(&playing);
	return cli_finish(&playing.tool);
}
