/*
 * Each line of Hub is a command and then pairs such as score=0.50. We send "hub", read the engine's
 * parameters up to "wait", set some, and send "init". After "ready", each position takes "pos",
 * "level" and "go analyze", in that order since the first and the last reset the level. Then come
 * lines of "info", and "done" with the move. Nothing is sent meanwhile, as that stops a search.
 *
 * An engine that has reported an error goes on with some other position, and one that does not know
 * a parameter says nothing. So any error is fatal, and we check the parameters ourselves.
 */
#include "search/hub.h"

#include "rules/balance.h"
#include "rules/rulefile/read.h"

#include <errno.h>
#include <inttypes.h>

enum {
	SHOWN = 80,
	/* A search by nodes has as much time as a very slow engine would take. */
	NODES_A_MILLISECOND = 100,
	/* A king's streak is shorter than this in any game that Hub knows. */
	STREAK_PLIES_MAX = 8,
};

/* Hub's names for the built-in variants. An engine without that parameter plays the first. */
static const struct {
	const char *ours, *theirs;
} variants[] = {{"international", "normal"}, {"killer", "killer"}, {"breakthrough", "bt"},
		{"frisian", "frisian"},	     {"frysk", "frisian"}, {"antidraughts", "losing"}};

/* Lines. */

/* The value of the line's pair with that name; empty if there is none. */
static struct pdn_text value_of(struct pdn_text line, const char *name)
{
	for (pdn_text_word(&line); (line = pdn_text_trim(line)).length > 0;) {
		struct pdn_text after = line;
		struct pdn_text value = pdn_text_word(&after);
		const struct pdn_text own_name = pdn_text_cut(&value, '=');

		if (pdn_text_starts(value, "\"")) {
			after = pdn_text_span(value.at + 1, pdn_text_end(line));
			value = pdn_text_cut(&after, '"');
		}
		if (pdn_text_is(own_name, name))
			return value;
		line = after;
	}
	return pdn_text_of("");
}

static bool is_command(struct pdn_text line, const char *command)
{
	return pdn_text_is(pdn_text_word(&line), command);
}

static bool refuse_line(struct pdn_hub *hub, struct pdn_text line, const char *why)
{
	return pdn_fail(&hub->error, "%s: %.*s", why, PDN_SHOW(pdn_text_clip(line, SHOWN)));
}

/* Sends what hub->line holds, and allows so long for the whole answer. */
static bool send_lines(struct pdn_hub *hub, uint64_t milliseconds)
{
	const struct pdn_text text = pdn_buffer_text(&hub->line);

	hub->line.length = 0;
	return (!hub->line.failed || pdn_fail_errno(&hub->error, ENOMEM)) &&
	       pdn_child_send(&hub->child, text, milliseconds + UINT64_C(1000) * hub->patience,
			      &hub->error);
}

static bool receive(struct pdn_hub *hub, struct pdn_text *line)
{
	return pdn_child_receive(&hub->child, line, &hub->error) &&
	       (!is_command(*line, "error") || refuse_line(hub, *line, "it reports"));
}

/* Starting. */

static bool greet(struct pdn_hub *hub)
{
	struct pdn_text line;
	bool has_id = false;

	hub->parameters.length = 0;
	pdn_put_string(&hub->line, "hub\n");
	if (!pdn_child_start(&hub->child, "hub", &hub->error) || !send_lines(hub, 0))
		return false;
	while (receive(hub, &line)) {
		has_id |= is_command(line, "id");
		if (is_command(line, "param") && hub->parameters.length < PDN_CHILD_LINE_MAX)
			pdn_putf(&hub->parameters, "%.*s\n", PDN_SHOW(line));
		if (is_command(line, "wait"))
			return has_id || pdn_fail(&hub->error, "it sent no line 'id', so it does "
							       "not speak version 2 of Hub");
	}
	return false;
}

/* The line in which the engine has listed a parameter; empty if it has not. */
static struct pdn_text parameter(const struct pdn_hub *hub, struct pdn_text name)
{
	struct pdn_text rest = pdn_buffer_text(&hub->parameters);
	struct pdn_text line = pdn_text_cut(&rest, '\n');

	while (line.length > 0 && !pdn_text_equal(value_of(line, "name"), name))
		line = pdn_text_cut(&rest, '\n');
	return line;
}

static bool plays(const struct pdn_hub *hub, size_t row)
{
	struct pdn_text values = value_of(parameter(hub, pdn_text_of("variant")), "values");

	if (values.length == 0)
		return row == 0;
	while (values.length > 0)
		if (pdn_text_is(pdn_text_word(&values), variants[row].theirs))
			return true;
	return false;
}

/* False if the engine has no such parameter. */
static bool set(struct pdn_hub *hub, struct pdn_text name, struct pdn_text value)
{
	const bool is_bare =
		value.length > 0 && !pdn_text_has(value, ' ') && !pdn_text_has(value, '=');

	if (parameter(hub, name).length == 0)
		return false;
	pdn_putf(&hub->line, "set-param name=%.*s value=%s%.*s%s\n", PDN_SHOW(name),
		 is_bare ? "" : "\"", PDN_SHOW(value), is_bare ? "" : "\"");
	return true;
}

static bool initialise(struct pdn_hub *hub, size_t row)
{
	struct pdn_text line = pdn_text_of("");

	set(hub, pdn_text_of("variant"), pdn_text_of(variants[row].theirs));
	set(hub, pdn_text_of("book"), pdn_text_of("false"));
	for (size_t i = 0; i < hub->options.count; i++) {
		struct pdn_text value = hub->options.at[i];
		const struct pdn_text name = pdn_text_cut(&value, '=');

		if (!set(hub, name, value))
			return pdn_fail(&hub->error, "it has no parameter '%.*s'",
					PDN_SHOW(pdn_text_clip(name, SHOWN)));
	}
	pdn_put_string(&hub->line, "init\n");
	for (bool goes_on = send_lines(hub, 0); goes_on && !is_command(line, "ready");)
		goes_on = receive(hub, &line);
	return !pdn_failed(&hub->error);
}

static void stop(struct pdn_hub *hub)
{
	pdn_child_stop(&hub->child, pdn_failed(&hub->error) ? NULL : "quit\n");
	hub->variant = NULL;
}

/* The row of the variant that has the game's moves and board, whatever its name; or the count. */
static size_t row_of(struct pdn_hub *hub, const struct pdn_replay *replay,
		     const struct pdn_variant **variant)
{
	struct pdn_buffer own = {0};
	struct pdn_buffer known = {0};
	size_t row = 0;

	pdn_put_rules_key(&own, replay->variant);
	for (; row < PDN_COUNT(variants); row++) {
		*variant = pdn_catalogue_find(hub->catalogue, pdn_text_of(variants[row].ours));
		known.length = 0;
		pdn_put_rules_key(&known, *variant);
		if (pdn_text_equal(pdn_buffer_text(&own), pdn_buffer_text(&known)) &&
		    memcmp((*variant)->board.grid, replay->form->board.grid,
			   sizeof replay->form->board.grid) == 0)
			break;
	}
	if (own.failed || known.failed)
		pdn_fail_errno(&hub->error, ENOMEM);
	pdn_buffer_free(&own);
	pdn_buffer_free(&known);
	return row;
}

/* An engine loads what a variant needs at "init", so another variant takes another process. */
bool pdn_hub_begin(struct pdn_hub *hub, const struct pdn_replay *replay)
{
	const struct pdn_variant *variant = NULL;
	const size_t row = row_of(hub, replay, &variant);

	if (row == PDN_COUNT(variants) || pdn_failed(&hub->error))
		return false;
	if (variant != hub->variant) {
		stop(hub);
		if (!greet(hub) || !plays(hub, row) || !initialise(hub, row)) {
			stop(hub);
			return false;
		}
		hub->variant = variant;
	}
	pdn_put_string(&hub->line, "new-game\n");
	return send_lines(hub, 0);
}

/* Asking. */

static void put_position(struct pdn_hub *hub, const struct pdn_position *position)
{
	const struct pdn_board *const board = &hub->variant->board;

	pdn_putf(&hub->line, "pos pos=%c", "WB"[position->turn]);
	for (unsigned square = 1; square <= board->point_count; square++) {
		const unsigned point = board->point[square];
		const char *const letters = pdn_bits_has(position->kings, point) ? "WB" : "wb";

		pdn_put_char(
			&hub->line,
			(char)(pdn_bits_has(pdn_occupied(position), point)
				       ? letters[pdn_bits_has(position->side[PDN_BLACK], point)]
				       : 'e'));
	}
}

/* The moves from one moment to a later one. Recurses once for each. */
static void put_moves(struct pdn_hub *hub, const struct pdn_moment *from,
		      const struct pdn_moment *to)
{
	const uint8_t *const square = hub->variant->board.square[PDN_NUMERIC];
	const bool takes = pdn_bits_any(to->move.taken);

	if (to->before != from)
		put_moves(hub, from, to->before);
	pdn_putf(&hub->line, "%s%u%c%u%s", to->before == from ? " moves=\"" : " ",
		 square[to->move.from], takes ? 'x' : '-', square[to->move.to], takes ? "x" : "");
	pdn_put_points(&hub->line, hub->variant, PDN_NUMERIC, to->move.taken, "x");
}

/*
 * Hub's position cannot hold how long a king has been moving, so the engine must see those moves.
 * Returns the moment before the first of them, or null if the record begins later.
 */
static const struct pdn_moment *before_streaks(const struct pdn_moment *moment)
{
	unsigned unseen[2] = {moment->position.streak[0], moment->position.streak[1]};

	for (unsigned plies = 0; moment != NULL && unseen[0] + unseen[1] > 0; plies++) {
		moment = plies < STREAK_PLIES_MAX ? moment->before : NULL;
		if (moment != NULL && unseen[moment->position.turn] > 0)
			unseen[moment->position.turn]--;
	}
	return moment;
}

/* Reads up to "done". A depth may be reported several times, and a line may lack its score. */
static bool read_score(struct pdn_hub *hub, struct pdn_text *line, struct pdn_opinion *opinion)
{
	while (receive(hub, line) && !is_command(*line, "done")) {
		const struct pdn_text score = value_of(*line, "score");
		double men;

		if (!is_command(*line, "info") || score.length == 0)
			continue;
		if (!pdn_text_decimal(score, &men))
			return refuse_line(hub, *line, "its score is not a number");
		opinion->kind = PDN_ESTIMATED;
		opinion->value = pdn_round_within(PDN_MAN_VALUE * men, PDN_ESTIMATE_MAX);
	}
	return !pdn_failed(&hub->error);
}

/* Asks about a moment, giving the engine the position at an earlier one and the moves since. */
static struct pdn_opinion ask_from(struct pdn_hub *hub, const struct pdn_moment *from,
				   const struct pdn_moment *moment, uint64_t effort)
{
	const uint64_t milliseconds = effort * hub->milliseconds;
	const uint64_t nodes = effort * hub->nodes;
	struct pdn_position position = moment->position;
	struct pdn_opinion opinion = {0};
	struct pdn_error why = {0};
	struct pdn_text line;

	put_position(hub, &from->position);
	if (from != moment) {
		put_moves(hub, from, moment);
		pdn_put_char(&hub->line, '"');
	} else {
		pdn_forget_streaks(&position);
	}
	if (milliseconds > 0)
		pdn_putf(&hub->line, "\nlevel move-time=%" PRIu64 ".%03" PRIu64,
			 milliseconds / 1000, milliseconds % 1000);
	else
		pdn_putf(&hub->line, "\nlevel nodes=%" PRIu64, nodes);
	pdn_put_string(&hub->line, "\ngo analyze\n");
	if (send_lines(hub, milliseconds > 0 ? milliseconds : nodes / NODES_A_MILLISECOND) &&
	    read_score(hub, &line, &opinion) &&
	    !pdn_play_text(hub->variant, &position, value_of(line, "move"), &opinion.best, &why))
		refuse_line(hub, line, "its answer is no legal move");
	opinion.has_best = opinion.kind != PDN_UNKNOWN;
	return opinion;
}

static bool would_be_refused(const struct pdn_hub *hub, const struct pdn_position *position)
{
	return pdn_has_uncrowned_man(hub->variant, position) ||
	       !pdn_bits_any(position->side[pdn_opponent(position->turn)]);
}

/*
 * An engine scores the first repetition as a draw, though the winner could still turn aside. So it
 * is given no more of the past than it needs, and is asked again without any if it sees a draw.
 */
struct pdn_opinion pdn_hub_ask(struct pdn_hub *hub, const struct pdn_moment *moment,
			       unsigned effort, const struct pdn_moves *legal)
{
	const struct pdn_moment *const from = before_streaks(moment);

	if (pdn_failed(&hub->error) || from == NULL || would_be_refused(hub, &from->position) ||
	    would_be_refused(hub, &moment->position))
		return (struct pdn_opinion){0};

	struct pdn_opinion opinion = ask_from(hub, from, moment, effort);

	if (from != moment && opinion.has_best && opinion.value == 0 && !pdn_failed(&hub->error))
		opinion.value = ask_from(hub, moment, moment, effort).value;
	/* Some engines do not think about a forced move. */
	if (opinion.kind == PDN_UNKNOWN && legal->count > 1)
		pdn_fail(&hub->error, "it gave a move, but no score");
	if (!pdn_failed(&hub->error))
		return opinion;
	stop(hub);
	return (struct pdn_opinion){0};
}

void pdn_hub_free(struct pdn_hub *hub)
{
	stop(hub);
	pdn_child_free(&hub->child);
	PDN_VECTOR_FREE(&hub->options);
	pdn_buffer_free(&hub->line);
	pdn_buffer_free(&hub->parameters);
}
