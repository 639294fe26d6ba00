/*
 * The game is kept twice: as a draft, which is what gets written, and as a chain of plies, which
 * tells the position and where in the draft each move begins. A move is saved before anything is
 * shown, so whatever has been seen on the screen is in the file.
 */
#include "cli/dialogue.h"

#include "base/bounds.h"
#include "base/utf8.h"
#include "draw/diagram.h"
#include "replay/players.h"

#include <inttypes.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <editline/readline.h>

#define COMMANDS "moves|undo|hint|resign|draw|help|quit"
enum command { MOVES, UNDO, HINT, RESIGN, DRAW, HELP, QUIT, COMMAND_COUNT };

static const char help[] = "A line may hold moves as a record has them, and these words:\n"
			   "  moves    list the legal moves\n"
			   "  undo     take back the last move, or the result\n"
			   "  hint     ask the search for a move\n"
			   "  {text}   add a comment after the last move\n"
			   "  resign   the side to move gives up\n"
			   "  draw     end the game in a draw\n"
			   "  1-0      end the game with that result, or with 0-1\n"
			   "  quit     leave, as Ctrl-D does\n";

/* It starts with its moment, so that the moment before leads to the ply before. */
struct ply {
	struct pdn_moment moment;
	uint32_t number;
	uint32_t turn; /* of the next move, as a step counts it */
	uint32_t node; /* of the move that led here */
};

struct dialogue {
	struct cli_tool *tool;
	const struct pdn_match *match;
	const struct pdn_variant *form;
	struct pdn_search *search;
	struct cli_game_file *file;

	struct pdn_arena lasting; /* the draft's text, and the plies */
	struct pdn_arena passing; /* the replay that is being written */
	struct pdn_draft draft;
	const struct ply *now;
	struct pdn_moves legal;
	struct pdn_outcome outcome; /* by the rules, with what may be claimed */
	struct pdn_outcome agreed;  /* by the players */

	bool is_typed, needs_board, has_changed, is_done;
	FILE *screen;
	uint64_t line;
	struct pdn_buffer text;
};

/* libedit's completion has no argument to pass it in. */
static struct dialogue *completing;

static volatile sig_atomic_t is_interrupted;

/* Speaking. */

static void say(struct dialogue *dialogue)
{
	cli_demand_memory(dialogue->tool, !dialogue->text.failed);
	fputs(pdn_buffer_string(&dialogue->text), dialogue->screen);
	fflush(dialogue->screen);
	dialogue->text.length = 0;
}

/* A script cannot try again, so there a refusal also sets the status. Returns false. */
static bool refuse(struct dialogue *dialogue, const char *why, const char *more)
{
	if (dialogue->is_typed) {
		cli_warn(dialogue->tool, "%s%s", why, more);
		return false;
	}
	cli_warn(dialogue->tool, "-:%" PRIu64 ": %s%s", dialogue->line, why, more);
	cli_raise(dialogue->tool, CLI_FINDING);
	return false;
}

static struct pdn_outcome result_of(const struct dialogue *dialogue)
{
	return pdn_is_finished(dialogue->outcome) ? dialogue->outcome : dialogue->agreed;
}

static bool is_over(const struct dialogue *dialogue)
{
	return result_of(dialogue).state != PDN_GOING_ON;
}

static void show_board(struct dialogue *dialogue)
{
	const struct pdn_moment *const moment = &dialogue->now->moment;
	const bool has_move = moment->before != NULL;
	struct pdn_buffer *const out = &dialogue->text;

	pdn_put_char(out, '\n');
	pdn_put_board(out,
		      &(struct pdn_diagram){.variant = dialogue->form,
					    .position = &moment->position,
					    .notation = dialogue->form->notation,
					    .before = has_move ? &moment->before->position : NULL,
					    .move = has_move ? &moment->move : NULL,
					    .caption = {"", 0},
					    .over = is_over(dialogue)},
		      isatty(fileno(dialogue->screen)) && cli_colour_is_allowed());
	if (dialogue->agreed.state == PDN_WON) {
		pdn_putf(out, "The game is over: a win for %s.\n",
			 dialogue->form->side_name[dialogue->agreed.winner]);
	} else if (dialogue->agreed.state == PDN_DRAWN) {
		pdn_put_string(out, "The game is over: a draw.\n");
	} else if (dialogue->outcome.state != PDN_GOING_ON) {
		pdn_put_string(out, is_over(dialogue) ? "The game is over: " : "This is ");
		pdn_put_outcome(out, dialogue->form, dialogue->outcome);
		pdn_put_string(out, ".\n");
	}
	dialogue->needs_board = false;
	say(dialogue);
}

/* The move is one of the legal ones. */
static void put_move(struct dialogue *dialogue, const struct pdn_move *move)
{
	pdn_put_legal_move(&dialogue->text, dialogue->form, &dialogue->now->moment.position, move,
			   &dialogue->legal);
}

/* The record. */

static void write_game(struct dialogue *dialogue)
{
	struct cli_tool *const tool = dialogue->tool;
	struct pdn_referee *const referee = dialogue->draft.referee;
	struct pdn_buffer game = {0};

	cli_demand_memory(tool, !dialogue->lasting.failed);
	cli_put_game(tool, &game, pdn_draft_replay(&dialogue->draft), referee);
	if (game.length > PDN_GAME_BYTES_MAX)
		cli_fatal(tool, "the game would grow too large to be read again");
	if (!cli_game_file_write(dialogue->file, tool, pdn_buffer_text(&game))) {
		cli_warn(tool, "the game is not saved, so here it is:");
		pdn_put_printable(&dialogue->text, pdn_buffer_text(&game), "\t\n");
		say(dialogue);
		dialogue->is_done = true;
	}
	pdn_buffer_free(&game);
}

static void save(struct dialogue *dialogue)
{
	dialogue->has_changed = true;
	if (dialogue->file->is_replaced)
		write_game(dialogue);
}

/* The moves or the result have changed, and the tags must follow. */
static void note_change(struct dialogue *dialogue)
{
	dialogue->outcome =
		pdn_moment_outcome(&dialogue->now->moment, dialogue->form, &dialogue->legal);
	pdn_draft_set_result(&dialogue->draft, result_of(dialogue));
	pdn_tag_list_remove(&dialogue->draft.tags, pdn_tag_key_of(PDN_TAG_PLY_COUNT));
	pdn_tag_list_remove(&dialogue->draft.tags, pdn_tag_key_of(PDN_TAG_TERMINATION));
	save(dialogue);
}

/* Adds a ply after the current one. Without a move, it has the position and no past. */
static struct ply *add_ply(struct dialogue *dialogue, const struct pdn_position *position,
			   const struct pdn_move *move)
{
	struct ply *const ply = pdn_arena_alloc(&dialogue->lasting, sizeof *ply);

	if (ply == NULL)
		cli_fatal(dialogue->tool, "out of memory");
	if (move != NULL) {
		*ply = (struct ply){.number = dialogue->now->number + 1,
				    .turn = dialogue->now->turn + 1,
				    .node = (uint32_t)dialogue->draft.nodes.count};
		pdn_moment_after(&ply->moment, dialogue->form, &dialogue->now->moment, move,
				 PDN_HISTORY);
	} else {
		*ply = (struct ply){.turn = position->turn != dialogue->form->first};
		pdn_moment_start(&ply->moment, dialogue->form, position);
	}
	dialogue->now = ply;
	return ply;
}

static void play(struct dialogue *dialogue, const struct pdn_move *move, struct pdn_text mark)
{
	const struct pdn_position *const before = &dialogue->now->moment.position;

	add_ply(dialogue, NULL, move);
	pdn_draft_add_move(&dialogue->draft, before, move);
	if (mark.length > 0)
		pdn_draft_add(&dialogue->draft, PDN_NODE_MARK,
			      pdn_arena_copy(&dialogue->lasting, mark));
	dialogue->needs_board = true;
	note_change(dialogue);
}

static bool is_humans_turn(const struct dialogue *dialogue, const struct ply *ply)
{
	return dialogue->match->kind[ply->moment.position.turn] == PDN_HUMAN;
}

static void let_program_play(struct dialogue *dialogue)
{
	const struct ply *const now = dialogue->now;

	if (is_humans_turn(dialogue, now) || is_over(dialogue) || dialogue->is_done ||
	    dialogue->legal.count == 0)
		return;

	const struct pdn_move move = pdn_choose_move(
		dialogue->match, dialogue->search, &now->moment, &dialogue->legal, 1, now->number);

	pdn_put_move_number(&dialogue->text, now->turn);
	put_move(dialogue, &move);
	pdn_put_char(&dialogue->text, '\n');
	play(dialogue, &move, pdn_text_of(""));
	say(dialogue);
}

/* What a line may hold. Each returns false if it was refused. */

static bool demand_going_on(struct dialogue *dialogue)
{
	return !is_over(dialogue) ||
	       refuse(dialogue, "the game is over; ",
		      "undo takes back its end, and the option --new begins another");
}

static bool agree(struct dialogue *dialogue, struct pdn_outcome result)
{
	dialogue->agreed = result;
	dialogue->needs_board = true;
	note_change(dialogue);
	return true;
}

/* Against a program, its reply is taken back too. */
static bool undo(struct dialogue *dialogue)
{
	const struct ply *ply = dialogue->now;

	if (dialogue->agreed.state != PDN_GOING_ON)
		return agree(dialogue, pdn_going_on());
	while (ply->moment.before != NULL &&
	       !is_humans_turn(dialogue, (const struct ply *)ply->moment.before))
		ply = (const struct ply *)ply->moment.before;
	if (ply->moment.before == NULL)
		return refuse(dialogue, "there is no move to take back", "");
	dialogue->draft.nodes.count = ply->node;
	dialogue->now = (const struct ply *)ply->moment.before;
	return agree(dialogue, pdn_going_on());
}

static void put_hint(struct dialogue *dialogue)
{
	const struct pdn_moment *const moment = &dialogue->now->moment;
	const struct pdn_opinion opinion =
		pdn_search(dialogue->search, &dialogue->match->weights, moment, 1, 0);

	put_move(dialogue, &opinion.best);
	pdn_put_char(&dialogue->text, ' ');
	pdn_put_eval(&dialogue->text, pdn_eval_of(&opinion, moment->position.turn));
}

static bool obey(struct dialogue *dialogue, enum command command)
{
	const struct pdn_position *const position = &dialogue->now->moment.position;

	if (command == UNDO)
		return undo(dialogue);
	if (command == QUIT) {
		dialogue->is_done = true;
		return true;
	}
	if (command != HELP && !demand_going_on(dialogue))
		return false;
	if (command == RESIGN)
		return agree(dialogue, pdn_won(pdn_opponent(position->turn), PDN_NO_REASON));
	if (command == DRAW)
		return agree(dialogue, pdn_drawn(PDN_NO_REASON));
	if (command == MOVES)
		pdn_put_move_list(&dialogue->text, dialogue->form, position, &dialogue->legal);
	else if (command == HINT && dialogue->legal.count > 0)
		put_hint(dialogue);
	pdn_put_string(&dialogue->text, command == HELP ? help : "\n");
	say(dialogue);
	return true;
}

/* The end of the line closes a comment too. */
static bool take_comment(struct dialogue *dialogue, struct pdn_text *rest)
{
	*rest = pdn_text_after(*rest, 1);

	const struct pdn_text comment = pdn_text_cut(rest, '}');

	if (pdn_utf8_prefix(comment) < comment.length || pdn_text_has(comment, '\0'))
		return refuse(dialogue, "the comment is not text in UTF-8", "");
	pdn_draft_add(&dialogue->draft, PDN_NODE_COMMENT,
		      pdn_arena_copy(&dialogue->lasting, comment));
	save(dialogue);
	return true;
}

/* A result that the game has already is welcome, as at the end of a record. */
static bool take_result(struct dialogue *dialogue, enum pdn_result result)
{
	if (is_over(dialogue) && result == pdn_result_for(dialogue->form, result_of(dialogue)))
		return true;
	return demand_going_on(dialogue) &&
	       agree(dialogue, pdn_outcome_for(dialogue->form, result));
}

/* Takes the longest start of the text that has none of the characters. */
static struct pdn_text take_until(struct pdn_text *rest, const char *characters)
{
	struct pdn_text taken = {rest->at, 0};

	while (taken.length < rest->length && !pdn_is_among(rest->at[taken.length], characters))
		taken.length++;
	*rest = pdn_text_after(*rest, taken.length);
	return taken;
}

/* A move may have spaces round its signs, and a mark behind it. */
static bool take_move(struct dialogue *dialogue, struct pdn_text *rest)
{
	struct pdn_position position = dialogue->now->moment.position;
	struct pdn_written written;
	struct pdn_error error = {0};
	struct pdn_move move;
	const char *const start = rest->at;

	*rest = pdn_text_after(*rest, pdn_scan_move(*rest, &written));

	const struct pdn_text text = pdn_text_span(start, pdn_text_end(take_until(rest, " \t{!?")));
	const enum pdn_result result =
		pdn_is_standard_result(text) ? pdn_result_of(text) : PDN_NO_RESULT;
	struct pdn_text mark = {rest->at, 0};

	for (; rest->length > 0 && pdn_is_among(*rest->at, "!?"); mark.length++)
		*rest = pdn_text_after(*rest, 1);
	if (!is_over(dialogue) && pdn_play_text(dialogue->form, &position, text, &move, &error)) {
		play(dialogue, &move, mark);
		return true;
	}
	if (pdn_outcome_for(dialogue->form, result).state != PDN_GOING_ON)
		return take_result(dialogue, result);
	return demand_going_on(dialogue) &&
	       refuse(dialogue, error.message, written.count == 0 ? "; try help" : "");
}

/* The length of a move number with its dots, or of dots alone, at the start of the text. */
static size_t scan_number(struct pdn_text text)
{
	size_t digits = 0;

	while (digits < text.length && pdn_is_digit(text.at[digits]))
		digits++;

	size_t length = digits;

	while (length < text.length && text.at[length] == '.')
		length++;
	return length > digits ? length : 0;
}

static bool take_item(struct dialogue *dialogue, struct pdn_text *rest)
{
	struct pdn_text after = *rest;
	const struct pdn_text word = take_until(&after, " \t{");
	const size_t idle = pdn_text_is(word, "*") ? 1 : scan_number(word);

	if (*rest->at == '{')
		return take_comment(dialogue, rest);
	if (idle > 0) {
		*rest = pdn_text_after(*rest, idle);
		return true;
	}
	for (enum command command = 0; command < COMMAND_COUNT; command++) {
		if (pdn_text_alike(word, pdn_choice_text(COMMANDS, command))) {
			*rest = after;
			return obey(dialogue, command);
		}
	}
	return take_move(dialogue, rest);
}

/* What follows a refusal was meant for another position, and is dropped. */
static void take_line(struct dialogue *dialogue, struct pdn_text line)
{
	if (++dialogue->line == 1 && pdn_text_starts(line, "\xEF\xBB\xBF"))
		line = pdn_text_after(line, 3);
	while ((line = pdn_text_trim(line)).length > 0 && !dialogue->is_done &&
	       take_item(dialogue, &line))
		let_program_play(dialogue);
}

/* Listening. */

/* Gives libedit, call by call, the moves and words that start as the text does. */
static char *complete(const char *text, int earlier)
{
	static size_t next;
	struct dialogue *const dialogue = completing;
	const size_t moves = is_over(dialogue) ? 0 : dialogue->legal.count;
	char *found = NULL;

	for (next = earlier > 0 ? next : 0; found == NULL && next < moves + COMMAND_COUNT; next++) {
		if (next < moves)
			put_move(dialogue, &dialogue->legal.move[next]);
		else
			pdn_put_text(&dialogue->text,
				     pdn_choice_text(COMMANDS, (unsigned)(next - moves)));
		if (pdn_text_starts(pdn_buffer_text(&dialogue->text), text))
			found = strdup(pdn_buffer_string(&dialogue->text));
		dialogue->text.length = 0;
	}
	return found;
}

static char **complete_all(const char *text, int start, int end)
{
	(void)start;
	(void)end;
	rl_attempted_completion_over = 1; /* or it would go on to the names of files */
	return rl_completion_matches(text, complete);
}

/* Returns a line for the caller to free, or null at the end of the input. */
static char *read_line(struct dialogue *dialogue, size_t *length)
{
	char prompt[32] = "> ";
	char *line = NULL;

	if (!dialogue->is_typed) {
		const ssize_t count = getline(&line, &(size_t){0}, stdin);

		*length = (size_t)count;
		if (count >= 0)
			return line;
		free(line);
		return NULL;
	}
	if (!is_over(dialogue))
		*pdn_spell_turn(prompt, dialogue->now->turn) = '\0';
	line = readline(prompt);
	*length = line != NULL ? strlen(line) : 0;
	if (*length > 0)
		add_history(line);
	return line;
}

static void greet(struct dialogue *dialogue)
{
	/* In a locale without UTF-8, libedit would drop the accents of a comment. */
	setlocale(LC_CTYPE, "C.UTF-8");
	completing = dialogue;
	rl_outstream = dialogue->screen;
	rl_attempted_completion_function = complete_all;
	pdn_putf(&dialogue->text, "Type a move, or help. Tab completes, and Ctrl-D leaves.\n%s",
		 dialogue->file->is_replaced
			 ? ""
			 : "Without -o, the game is only printed when you leave.\n");
}

static void note_interruption(int number)
{
	(void)number;
	is_interrupted = true;
}

/* A game that is written only at the end must outlive Ctrl-C. A signal cuts the read short. */
static void catch_interruptions(void)
{
	static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
	struct sigaction action = {.sa_handler = note_interruption};

	sigemptyset(&action.sa_mask);
	for (size_t i = 0; i < PDN_COUNT(numbers); i++)
		sigaction(numbers[i], &action, NULL);
}

/* Beginning. */

static void begin_afresh(struct dialogue *dialogue, struct pdn_referee *referee)
{
	char date[16] = "????.??.??";
	const time_t now = time(NULL);
	struct tm today;

	if (localtime_r(&now, &today) != NULL)
		strftime(date, sizeof date, "%Y.%m.%d", &today);
	dialogue->draft =
		pdn_begin_game(dialogue->match, 1,
			       pdn_arena_copy(&dialogue->lasting, pdn_text_of(date)).at, referee);
	add_ply(dialogue, &dialogue->match->start, NULL);
}

/* No move can be taken back past a set-up, or past a capture that the record leaves open. */
static void go_on_with(struct dialogue *dialogue, const struct pdn_replay *old,
		       struct pdn_referee *referee)
{
	struct ply *ply = add_ply(dialogue, &old->start, NULL);
	struct pdn_plies plies;

	dialogue->draft = pdn_draft_of(old, referee);
	pdn_draft_copy(&dialogue->draft, 0, old->game->node_count);
	if (!pdn_is_finished(old->outcome))
		dialogue->agreed = pdn_outcome_for(dialogue->form, pdn_game_result(old->game));
	pdn_name_programs(&dialogue->draft, dialogue->match);
	pdn_plies_start(&plies, old, PDN_EVERY_PLY, false, NULL);
	for (uint32_t node = pdn_ply_end_node(&plies); pdn_plies_next(&plies);
	     node = pdn_ply_end_node(&plies)) {
		const struct pdn_walk_level *const level = pdn_walk_level(&plies.walk);
		const struct pdn_step *const step = pdn_ply_step(&plies);
		const bool follows = step->state == PDN_PLAYED &&
				     old->game->nodes[node].kind != PDN_NODE_SETUP &&
				     pdn_position_equal(&ply->moment.position, &level->before);

		ply = add_ply(dialogue, &level->position, follows ? &step->move : NULL);
		ply->number = plies.ply;
		ply->turn = step->turn + 1;
		ply->node = node;
	}
	if (!pdn_position_equal(&ply->moment.position, &old->end))
		add_ply(dialogue, &old->end, NULL);
}

void cli_hold_dialogue(struct cli_tool *tool, const struct pdn_match *match,
		       struct pdn_search *search, struct cli_game_file *file,
		       const struct pdn_replay *old)
{
	static struct dialogue dialogue;
	struct pdn_referee *const referee = cli_new_referee(tool, &dialogue.lasting);
	size_t length;

	dialogue.tool = tool;
	dialogue.match = match;
	dialogue.form = match->weights.variant;
	dialogue.search = search;
	dialogue.file = file;
	dialogue.screen = file->is_replaced ? stdout : stderr;
	dialogue.is_typed = isatty(STDIN_FILENO);
	if (old != NULL)
		go_on_with(&dialogue, old, referee);
	else
		begin_afresh(&dialogue, referee);
	pdn_referee_use(referee, &dialogue.passing);
	dialogue.outcome =
		pdn_moment_outcome(&dialogue.now->moment, dialogue.form, &dialogue.legal);
	if (!file->is_replaced)
		catch_interruptions();
	if (dialogue.is_typed)
		greet(&dialogue);
	let_program_play(&dialogue);
	show_board(&dialogue);
	for (char *line;
	     !dialogue.is_done && !is_interrupted && (line = read_line(&dialogue, &length)) != NULL;
	     free(line)) {
		take_line(&dialogue, (struct pdn_text){line, length});
		if (dialogue.needs_board)
			show_board(&dialogue);
	}
	if (!file->is_replaced && (dialogue.has_changed || old != NULL))
		write_game(&dialogue);
	PDN_VECTOR_FREE(&dialogue.draft.nodes);
	pdn_referee_free(referee);
	pdn_arena_free(&dialogue.lasting);
	pdn_arena_free(&dialogue.passing);
	pdn_buffer_free(&dialogue.text);
}
