/*
 * Makes a game of the lines of one trial. The first line picks the variant, by the ludii-game of a
 * rule file. The moves of player 0 are the set-up, and turn.c joins the others into turns. The
 * closing lines give the Result and Termination tags. From the first line that cannot be read as a
 * move, all moves are kept as comments, with an error.
 */
#include "read/ludii/ludii.h"

#include "base/utf8.h"
#include "record/result.h"
#include "rules/fen.h"

enum { VALUE_SHOWN = 80, FEN_MAX = 8 * PDN_POINTS_MAX };

/* Ludii's ways to end a trial. From NO_END on, the game is unfinished. */
enum end_type { NATURAL_END, UNKNOWN_END, NO_END, MOVE_LIMIT, TURN_LIMIT };

static const char end_types[] = "NaturalEnd|Unknown|NoEnd|MoveLimit|TurnLimit";
static const char options_tag[] = "LudiiOptions";

struct reading {
	const struct pdn_ludii_line *first;
	const struct pdn_ludii_line *end; /* behind the last line */
	struct pdn_place last_place;
	const struct pdn_catalogue *catalogue;
	struct pdn_builder *builder;
	const struct pdn_variant *rules; /* under which the game will be replayed */
	struct pdn_ludii_set_up set_up;
	bool forfeited;
	const struct pdn_ludii_line *found[PDN_LUDII_FOREIGN]; /* the first of each kind, or null */
};

static void report(const struct reading *reading, const struct pdn_ludii_line *line,
		   const char *cause)
{
	pdn_build_report(reading->builder, PDN_ERROR, PDN_SYNTAX, line->place, "%s", cause);
}

static void keep_line(const struct reading *reading, const struct pdn_ludii_line *line)
{
	pdn_build_node(reading->builder, PDN_NODE_COMMENT,
		       pdn_arena_copy(reading->builder->arena, line->text), line->place);
}

static void add_tag(const struct reading *reading, const char *name, struct pdn_text value,
		    const struct pdn_ludii_line *line)
{
	const struct pdn_tag tag = {pdn_text_of(name),
				    pdn_arena_copy(reading->builder->arena, value), line->place,
				    pdn_tag_id_of(pdn_text_of(name))};

	pdn_build_tag(reading->builder, &tag);
}

/* The base name of a path of any system, without its ending. */
static struct pdn_text game_name(struct pdn_text path)
{
	size_t start = path.length;

	while (start > 0 && !pdn_is_among(path.at[start - 1], "/\\"))
		start--;
	path = pdn_text_after(path, start);
	if (pdn_text_ends_like(path, ".lud"))
		path.length -= strlen(".lud");
	return path;
}

static bool answers_to(const struct pdn_variant *variant, struct pdn_text name)
{
	return variant != NULL && name.length > 0 && pdn_text_is_like(name, variant->ludii_game);
}

static const struct pdn_variant *find_variant(const struct pdn_stream *stream, struct pdn_text name)
{
	if (answers_to(stream->variant, name))
		return stream->variant;
	for (size_t i = 0; i < stream->catalogue->count; i++)
		if (answers_to(pdn_catalogue_at(stream->catalogue, i), name))
			return pdn_catalogue_at(stream->catalogue, i);
	return NULL;
}

static void keep_unknown_game(const struct reading *reading, struct pdn_text name)
{
	const struct pdn_ludii_line *line = reading->first;

	pdn_build_report(reading->builder, PDN_ERROR, PDN_UNKNOWN_VARIANT, line->place,
			 "Ludii's game '%.*s' is not known: no rule file has it as its ludii-game",
			 PDN_SHOW(pdn_text_clip(name, VALUE_SHOWN)));
	for (; line < reading->end; line++)
		keep_line(reading, line);
}

static bool is_play(const struct pdn_ludii_line *line)
{
	return line->kind == PDN_LUDII_MOVE || line->kind == PDN_LUDII_SUSPECT;
}

/* The first line from this one on that is or may be a move; or the end. */
static const struct pdn_ludii_line *next_play(const struct reading *reading,
					      const struct pdn_ludii_line *line)
{
	while (line < reading->end && !is_play(line))
		line++;
	return line;
}

static bool read_move(const struct reading *reading, const struct pdn_ludii_line *line,
		      struct pdn_ludii_move *move, struct pdn_error *error)
{
	const struct pdn_text text = line->text;

	if (line->kind != PDN_LUDII_MOVE)
		return pdn_fail(error, "'%.*s' may be a move, and is not written as Ludii does",
				PDN_SHOW(pdn_text_clip(text, VALUE_SHOWN)));
	for (enum pdn_ludii_kind kind = PDN_LUDII_SET_UP_COUNT; kind <= PDN_LUDII_VERSION; kind++)
		if (reading->found[kind] != NULL && reading->found[kind] < line)
			return pdn_fail(error, "a move follows the end of the trial");
	return pdn_ludii_read_move(text, move, error);
}

static void check_set_up_count(const struct reading *reading)
{
	const struct pdn_ludii_line *const line = reading->found[PDN_LUDII_SET_UP_COUNT];
	uint64_t count;

	if (line == NULL || (pdn_text_number(pdn_ludii_value(line->text), UINT32_MAX, &count) &&
			     count == reading->set_up.lines))
		return;
	pdn_build_report(reading->builder, PDN_ERROR, PDN_SYNTAX, line->place,
			 "the set-up is said to have '%.*s' lines, but has %u",
			 PDN_SHOW(pdn_text_clip(pdn_ludii_value(line->text), VALUE_SHOWN)),
			 reading->set_up.lines);
}

/* Returns the line after the set-up, or null after reporting a fault in it. */
static const struct pdn_ludii_line *read_set_up(struct reading *reading)
{
	const struct pdn_ludii_line *line = next_play(reading, reading->first);
	struct pdn_error error = {0};
	struct pdn_ludii_move move = {0};

	while (line < reading->end && read_move(reading, line, &move, &error) && move.mover == 0 &&
	       move.deed != PDN_LUDII_FORFEITS && pdn_ludii_set_up(&reading->set_up, &move, &error))
		line = next_play(reading, line + 1);
	pdn_ludii_start_play(&reading->set_up,
			     line < reading->end && !pdn_failed(&error) ? &move : NULL);
	if (pdn_failed(&error)) {
		report(reading, line, error.message);
		return NULL;
	}
	check_set_up_count(reading);
	return line;
}

/* Returns the first line that is in no move, after reporting why; or the end. */
static const struct pdn_ludii_line *read_turns(struct reading *reading,
					       const struct pdn_ludii_line *line)
{
	const struct pdn_ludii_line *turn_start = line;
	struct pdn_ludii_turns turns = {.builder = reading->builder,
					.set_up = &reading->set_up,
					.turn = reading->set_up.start.turn !=
						reading->rules->first};
	struct pdn_error error = {0};
	struct pdn_ludii_move move = {0};

	for (; line < reading->end; line = next_play(reading, line + 1)) {
		if (reading->forfeited)
			pdn_fail(&error, "a move follows a forfeit");
		if (reading->forfeited || !read_move(reading, line, &move, &error))
			break;
		reading->forfeited = move.deed == PDN_LUDII_FORFEITS;
		if (!reading->forfeited && !pdn_ludii_take_move(&turns, &move, line->place, &error))
			break;
		if (turns.place.line == line->place.line)
			turn_start = line;
	}
	if (pdn_failed(&error))
		report(reading, line, error.message);
	/* Half a turn would only add a second error to the true one. */
	if (pdn_failed(&error) && pdn_ludii_turn_goes_on(&turns))
		return turn_start;
	pdn_ludii_end_turn(&turns);
	return line;
}

static void name_variant(const struct reading *reading)
{
	const struct pdn_variant *const variant = reading->set_up.variant;
	const bool by_title =
		pdn_catalogue_find(reading->catalogue, pdn_text_of(variant->title)) == variant;

	add_tag(reading, pdn_tag_name(PDN_TAG_VARIANT),
		pdn_text_of(by_title ? variant->title : variant->name), reading->first);
}

/* Positions are compared as text, since two variants may number one board differently. */
static void state_start(const struct reading *reading)
{
	char bytes[2][FEN_MAX];
	struct pdn_buffer fen = pdn_buffer_fixed(bytes[0], FEN_MAX);
	struct pdn_buffer usual = pdn_buffer_fixed(bytes[1], FEN_MAX);
	const struct pdn_ludii_line *const line = reading->found[PDN_LUDII_MOVE];

	pdn_put_fen(&fen, reading->set_up.variant, PDN_ALGEBRAIC, &reading->set_up.start);
	pdn_put_fen(&usual, reading->rules, PDN_ALGEBRAIC, &reading->rules->start[0].position);
	if (!pdn_text_equal(pdn_buffer_text(&fen), pdn_buffer_text(&usual)))
		add_tag(reading, pdn_tag_name(PDN_TAG_FEN), pdn_buffer_text(&fen),
			line != NULL ? line : reading->first);
}

static void state_options(const struct reading *reading)
{
	const struct pdn_ludii_line *const first = reading->found[PDN_LUDII_OPTION];
	struct pdn_buffer list = {0};

	if (first == NULL)
		return;
	for (const struct pdn_ludii_line *line = first; line < reading->end; line++)
		if (line->kind == PDN_LUDII_OPTION) {
			pdn_put_string(&list, line > first ? "; " : "");
			pdn_put_printable(&list, line->text, "");
		}
	add_tag(reading, options_tag, pdn_buffer_text(&list), first);
	reading->builder->arena->failed |= list.failed;
	pdn_buffer_free(&list);
}

/* Ludii writes some line after the result of every trial, finished or not. */
static bool is_whole(const struct reading *reading)
{
	return reading->found[PDN_LUDII_END_TYPE] != NULL ||
	       reading->found[PDN_LUDII_CLOSING] != NULL ||
	       reading->found[PDN_LUDII_VERSION] != NULL;
}

static void refuse_line(const struct reading *reading, const struct pdn_ludii_line *line,
			const char *cause)
{
	report(reading, line, cause);
	keep_line(reading, line);
}

static enum end_type read_end_type(const struct reading *reading)
{
	const struct pdn_ludii_line *const line = reading->found[PDN_LUDII_END_TYPE];
	const int type =
		line != NULL ? pdn_text_choice(pdn_ludii_value(line->text), end_types) : -1;

	if (line == NULL)
		return is_whole(reading) ? UNKNOWN_END : NO_END;
	if (type < 0)
		refuse_line(reading, line, "the endtype is none of Ludii's");
	else if (type < NO_END && reading->found[PDN_LUDII_WINNER] == NULL)
		refuse_line(reading, line, "the game has an endtype, but no winner");
	return type < 0 ? NO_END : (enum end_type)type;
}

static enum pdn_result read_result(const struct reading *reading, enum end_type type)
{
	const struct pdn_ludii_line *const line = reading->found[PDN_LUDII_WINNER];
	uint64_t winner;

	if (line == NULL)
		return PDN_NO_RESULT;
	if (!pdn_text_number(pdn_ludii_value(line->text), 2, &winner)) {
		refuse_line(reading, line, "the winner must be 1 or 2, or 0 for a draw");
		return PDN_NO_RESULT;
	}
	/* Without its endtype a win is still a win, but a draw may have been a limit. */
	if (type >= NO_END && (is_whole(reading) || winner == 0))
		return PDN_NO_RESULT;
	if (winner == 0)
		return PDN_DRAW;
	return pdn_ludii_side(&reading->set_up, (int32_t)winner) == reading->rules->first
		       ? PDN_FIRST_WINS
		       : PDN_SECOND_WINS;
}

/* Null if there is nothing to explain. Any value excuses a result that the board contradicts. */
static const char *termination(const struct reading *reading, enum end_type type,
			       enum pdn_result result)
{
	if (reading->forfeited)
		return "forfeit";
	if (type == MOVE_LIMIT || type == TURN_LIMIT)
		return type == MOVE_LIMIT ? "move limit" : "turn limit";
	return is_whole(reading) || result != PDN_NO_RESULT ? NULL : "unterminated";
}

static void state_ending(const struct reading *reading)
{
	const enum end_type type = read_end_type(reading);
	const enum pdn_result result = read_result(reading, type);
	const char *const reason = termination(reading, type, result);
	const struct pdn_ludii_line *const winner = reading->found[PDN_LUDII_WINNER];
	const struct pdn_ludii_line *const line = winner != NULL ? winner : reading->end - 1;

	add_tag(reading, pdn_tag_name(PDN_TAG_RESULT),
		pdn_text_of(pdn_result_spelling(result, reading->rules->two_point_scale)), line);
	if (reason != NULL)
		add_tag(reading, pdn_tag_name(PDN_TAG_TERMINATION), pdn_text_of(reason), line);
	if (!is_whole(reading))
		pdn_build_report(
			reading->builder, PDN_WARNING, PDN_MISSING_TERMINATOR, reading->last_place,
			"the trial stops before its rankings, and may have been cut short");
}

/* Keeps the moves from unread on, and every other line that has not been used. */
static void keep_rest(const struct reading *reading, const struct pdn_ludii_line *unread)
{
	for (const struct pdn_ludii_line *line = reading->first; line < reading->end; line++) {
		const struct pdn_text text = line->text;

		if (is_play(line) && line >= unread) {
			keep_line(reading, line);
		} else if (line->kind == PDN_LUDII_STRAY) {
			pdn_build_report(reading->builder, PDN_WARNING, PDN_STRAY_TEXT, line->place,
					 "'%.*s' is no line of a trial, and is kept as a comment",
					 PDN_SHOW(pdn_text_clip(text, VALUE_SHOWN)));
			keep_line(reading, line);
		} else if ((line->kind == PDN_LUDII_WINNER || line->kind == PDN_LUDII_END_TYPE) &&
			   !pdn_text_equal(text, reading->found[line->kind]->text)) {
			refuse_line(reading, line, "the trial has a second, different result");
		}
	}
}

void pdn_ludii_read_game(const struct pdn_ludii_trial *trial, const struct pdn_stream *stream,
			 struct pdn_builder *builder)
{
	struct reading reading = {.first = trial->at,
				  .end = trial->at + trial->count,
				  .last_place = trial->end,
				  .catalogue = stream->catalogue,
				  .builder = builder};
	const struct pdn_ludii_line *const first = reading.first;
	const struct pdn_text name = game_name(pdn_ludii_value(first->text));

	reading.set_up.variant = find_variant(stream, name);
	if (reading.set_up.variant == NULL) {
		keep_unknown_game(&reading, name);
		return;
	}
	reading.rules = stream->variant != NULL ? stream->variant : reading.set_up.variant;
	for (const struct pdn_ludii_line *line = first; line < reading.end; line++)
		if (reading.found[line->kind] == NULL)
			reading.found[line->kind] = line;

	const struct pdn_ludii_line *const play = read_set_up(&reading);

	keep_rest(&reading, play != NULL ? read_turns(&reading, play) : first);
	/* Without its set-up, nobody knows which side has won. */
	if (play != NULL)
		state_ending(&reading);
	else if (reading.found[PDN_LUDII_WINNER] != NULL)
		keep_line(&reading, reading.found[PDN_LUDII_WINNER]);
	name_variant(&reading);
	if (play != NULL)
		state_start(&reading);
	state_options(&reading);
}

static bool is_default(const struct pdn_variant *variant, struct pdn_text option)
{
	for (struct pdn_text rest = pdn_text_of(variant->ludii_defaults); rest.length > 0;)
		if (pdn_text_alike(pdn_text_trim(pdn_text_cut(&rest, ';')), option))
			return true;
	return false;
}

static void report_options(struct pdn_game *game, const struct pdn_tag *tag,
			   const struct pdn_variant *variant, struct pdn_arena *arena)
{
	struct pdn_buffer list = {0};

	for (struct pdn_text rest = tag->value; rest.length > 0;) {
		const struct pdn_text option = pdn_text_trim(pdn_text_cut(&rest, ';'));

		if (option.length > 0 && (variant == NULL || !is_default(variant, option)))
			pdn_putf(&list, "%s%.*s", list.length > 0 ? "; " : "", PDN_SHOW(option));
	}
	if (list.length > 0)
		pdn_diagnose(
			&game->diagnostics, arena, PDN_WARNING, PDN_LUDII_OPTIONS, tag->place,
			"Ludii's options may change the rules, and the game is checked without "
			"them: %.*s",
			PDN_SHOW(pdn_text_clip(pdn_buffer_text(&list), VALUE_SHOWN)));
	arena->failed |= list.failed;
	pdn_buffer_free(&list);
}

void pdn_ludii_report_options(struct pdn_game *game, const struct pdn_variant *variant,
			      struct pdn_arena *arena)
{
	for (uint32_t i = 0; i < game->tag_count; i++)
		if (pdn_text_is(game->tags[i].name, options_tag))
			report_options(game, &game->tags[i], variant, arena);
}
