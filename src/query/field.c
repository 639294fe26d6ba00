/*
 * The computed fields: a table gives each its name, its needs and the function that computes it. A
 * command adds up the needs of the fields that it was asked for, and so replays or walks a game
 * only if one calls for that. A new row in the table reaches columns, queries, keys and templates.
 */
#include "query/field.h"

#include "io/sorter.h"
#include "query/known.h"
#include "query/opening_names.h"
#include "record/date.h"
#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/ending.h"

/* What a man and a king of each side add to a sum. */
struct weights {
	int men[2];
	int kings[2];
};

struct pdn_computed_field {
	const char *name;
	struct pdn_value (*compute)(struct pdn_subject *subject); /* null for a sum of weights */
	unsigned needs;
	bool needs_walk;   /* subject->plies must be set, since the game's end does not tell */
	const char *words; /* all of its values, with | between them, if they are few; or null */
	struct weights weights;
};

static const struct pdn_value missing = {.kind = PDN_VALUE_MISSING, .text = {"", 0}};

static struct pdn_value number(double amount)
{
	return (struct pdn_value){.kind = PDN_VALUE_NUMBER, .number = amount, .text = {"", 0}};
}

static struct pdn_value text_if_any(struct pdn_text text)
{
	return text.length > 0 ? (struct pdn_value){.kind = PDN_VALUE_TEXT, .text = text} : missing;
}

static struct pdn_value string(const char *words)
{
	return words != NULL ? text_if_any(pdn_text_of(words)) : missing;
}

static struct pdn_buffer *fresh_scratch(struct pdn_subject *subject)
{
	subject->scratch.length = 0;
	return &subject->scratch;
}

static struct pdn_value notation(enum pdn_value_kind kind, const struct pdn_subject *subject)
{
	return (struct pdn_value){
		.kind = kind, .is_notation = true, .text = pdn_buffer_text(&subject->scratch)};
}

static struct pdn_value game_file(struct pdn_subject *subject)
{
	return string(subject->file);
}

static struct pdn_value game_number(struct pdn_subject *subject)
{
	return number((double)subject->replay->number);
}

static struct pdn_value game_line(struct pdn_subject *subject)
{
	const struct pdn_game *const game = subject->replay->game;
	const uint64_t line = pdn_line_of(game, game->place);

	return number((double)line);
}

static struct pdn_value game_variant(struct pdn_subject *subject)
{
	return subject->replay->variant != NULL ? string(subject->replay->variant->name) : missing;
}

static struct pdn_value game_status(struct pdn_subject *subject)
{
	return string(pdn_status_name(pdn_status_of(subject->replay)));
}

static struct pdn_value game_complete(struct pdn_subject *subject)
{
	return (struct pdn_value){
		.kind = PDN_VALUE_FLAG, .number = subject->replay->complete, .text = {"", 0}};
}

static struct pdn_value game_plies(struct pdn_subject *subject)
{
	return number(subject->replay->plies);
}

static struct pdn_value game_state(struct pdn_subject *subject)
{
	return string(pdn_state_name(subject->replay->outcome));
}

static struct pdn_value game_winner(struct pdn_subject *subject)
{
	const struct pdn_outcome outcome = subject->replay->outcome;

	return outcome.state == PDN_WON ? string(pdn_side_word(outcome.winner)) : missing;
}

static struct pdn_value game_reason(struct pdn_subject *subject)
{
	const struct pdn_outcome outcome = subject->replay->outcome;

	return outcome.state != PDN_GOING_ON ? string(pdn_reason_name(outcome)) : missing;
}

static struct pdn_value game_errors(struct pdn_subject *subject)
{
	return number((double)subject->replay->diagnostics.count[PDN_ERROR]);
}

static struct pdn_value game_warnings(struct pdn_subject *subject)
{
	return number((double)subject->replay->diagnostics.count[PDN_WARNING]);
}

/* The first of the gravest diagnostics, or null. */
static const struct pdn_diagnostic *gravest_of(const struct pdn_replay *replay)
{
	const struct pdn_diagnostic *gravest = replay->diagnostics.first;

	for (const struct pdn_diagnostic *item = gravest; item != NULL; item = item->next)
		if (item->severity < gravest->severity)
			gravest = item;
	return gravest;
}

static struct pdn_value game_code(struct pdn_subject *subject)
{
	const struct pdn_diagnostic *const gravest = gravest_of(subject->replay);

	return gravest != NULL ? string(pdn_code_name(gravest->code)) : missing;
}

static struct pdn_value game_message(struct pdn_subject *subject)
{
	const struct pdn_diagnostic *const gravest = gravest_of(subject->replay);

	return gravest != NULL ? string(gravest->message) : missing;
}

static struct pdn_value game_year(struct pdn_subject *subject)
{
	const uint16_t year = pdn_game_year(subject->replay->game);

	return year != 0 ? number(year) : missing;
}

static struct pdn_value game_white_score(struct pdn_subject *subject)
{
	const struct pdn_replay *const replay = subject->replay;
	const struct pdn_variant *const form = pdn_board_of(replay);
	const bool white_first = pdn_side_of_tag(form, PDN_TAG_FIRST_PLAYER) == PDN_WHITE;

	switch (pdn_game_result(replay->game)) {
	case PDN_FIRST_WINS:
		return number(white_first);
	case PDN_SECOND_WINS:
		return number(!white_first);
	case PDN_DRAW:
	case PDN_PLUS_DRAW:
		return number(0.5);
	case PDN_BOTH_LOSE:
		return number(0);
	default:
		return missing;
	}
}

static struct pdn_value game_opening(struct pdn_subject *subject)
{
	return text_if_any(pdn_opening_of(subject->openings, subject->replay).name);
}

static struct pdn_value game_ballot(struct pdn_subject *subject)
{
	const uint32_t ballot = pdn_opening_of(subject->openings, subject->replay).ballot;

	return ballot != 0 ? number(ballot) : missing;
}

static struct pdn_value ply_number(struct pdn_subject *subject)
{
	return number(subject->plies != NULL ? subject->plies->ply : subject->replay->plies);
}

static struct pdn_value ply_side(struct pdn_subject *subject)
{
	const struct pdn_step *const step = pdn_ply_step(subject->plies);

	return step != NULL ? string(pdn_side_word(step->side)) : missing;
}

static struct pdn_value ply_move(struct pdn_subject *subject)
{
	if (subject->plies->ply == 0)
		return missing;
	pdn_put_ply_move(fresh_scratch(subject), subject->plies);
	return notation(PDN_VALUE_TEXT, subject);
}

static bool is_open_capture(const struct pdn_step *step)
{
	return step->state == PDN_UNSETTLED && pdn_bits_any(step->move.taken);
}

static struct pdn_value ply_taken(struct pdn_subject *subject)
{
	const struct pdn_variant *const form = subject->replay->form;
	const struct pdn_step *const step = pdn_ply_step(subject->plies);
	struct pdn_buffer *const out = fresh_scratch(subject);

	if (step != NULL && is_open_capture(step))
		return (struct pdn_value){.is_open = true, .text = {"", 0}};
	if (step != NULL)
		pdn_put_points(out, form, form->notation, step->move.taken, ",");
	return notation(PDN_VALUE_LIST, subject);
}

static struct pdn_value ply_comment(struct pdn_subject *subject)
{
	pdn_put_ply_comment(fresh_scratch(subject), subject->plies);
	return text_if_any(pdn_buffer_text(&subject->scratch));
}

static struct pdn_value ply_clock(struct pdn_subject *subject)
{
	return text_if_any(pdn_ply_clock(subject->plies, ply_comment(subject).text));
}

struct pdn_value pdn_eval_value(struct pdn_eval eval)
{
	return eval.kind != PDN_UNKNOWN ? number(eval.thousandths / 1000.0) : missing;
}

struct pdn_value pdn_loss_value(struct pdn_eval before, struct pdn_eval after, unsigned mover)
{
	const int32_t fall = pdn_eval_fall(before, after, mover);

	if (before.kind == PDN_UNKNOWN || after.kind == PDN_UNKNOWN)
		return missing;
	return number(fall > 0 ? fall / 1000.0 : 0);
}

struct pdn_value pdn_proof_value(struct pdn_eval eval, struct pdn_buffer *scratch)
{
	if (eval.kind != PDN_PROVED)
		return missing;
	scratch->length = 0;
	pdn_put_proof(scratch, eval);
	return text_if_any(pdn_buffer_text(scratch));
}

static struct pdn_value ply_eval(struct pdn_subject *subject)
{
	return pdn_eval_value(pdn_ply_eval(subject->plies));
}

static struct pdn_value ply_loss(struct pdn_subject *subject)
{
	const struct pdn_plies *const plies = subject->plies;

	return plies->ply > 0 ? pdn_loss_value(pdn_ply_eval_before(plies), pdn_ply_eval(plies),
					       pdn_ply_step(plies)->side)
			      : missing;
}

static struct pdn_value ply_proof(struct pdn_subject *subject)
{
	return pdn_proof_value(pdn_ply_eval(subject->plies), &subject->scratch);
}

static struct pdn_value ply_judgement(struct pdn_subject *subject)
{
	return pdn_ply_is_marked_blunder(subject->plies) ? string("blunder") : missing;
}

static struct pdn_value square(struct pdn_subject *subject, unsigned point)
{
	const struct pdn_variant *const form = subject->replay->form;

	if (point == PDN_NO_POINT)
		return missing;

	const struct pdn_name name = pdn_point_name(form, form->notation, point);

	pdn_put_string(fresh_scratch(subject), name.text);
	return notation(PDN_VALUE_TEXT, subject);
}

static struct pdn_value ply_from(struct pdn_subject *subject)
{
	const struct pdn_step *const step = pdn_ply_step(subject->plies);

	return step != NULL && !pdn_stays_short(step) ? square(subject, step->move.from) : missing;
}

static struct pdn_value ply_to(struct pdn_subject *subject)
{
	const struct pdn_step *const step = pdn_ply_step(subject->plies);

	return step != NULL && !pdn_move_only_removes(&step->move) ? square(subject, step->move.to)
								   : missing;
}

static struct pdn_value ply_captures(struct pdn_subject *subject)
{
	const struct pdn_step *const step = pdn_ply_step(subject->plies);

	return step != NULL && !is_open_capture(step) ? number(pdn_bits_count(step->move.taken))
						      : missing;
}

/* Read from the boards, since in some games a man also becomes a king by taking one. */
static struct pdn_value ply_crowns(struct pdn_subject *subject)
{
	const struct pdn_step *const step = pdn_ply_step(subject->plies);
	const struct pdn_walk_level *const level = pdn_walk_level(&subject->plies->walk);

	if (step == NULL || is_open_capture(step))
		return missing;
	return number(step->move.from != PDN_NO_POINT &&
		      !pdn_bits_has(level->before.kings, step->move.from) &&
		      pdn_bits_has(level->position.kings, step->move.to) &&
		      pdn_bits_has(level->position.side[step->side], step->move.to));
}

static bool is_turn_unknown(const struct pdn_subject *subject)
{
	return subject->plies != NULL ? pdn_ply_turn_unknown(subject->plies)
				      : subject->replay->turn_unknown;
}

static struct pdn_value ply_fen(struct pdn_subject *subject)
{
	const struct pdn_variant *const form = subject->replay->form;
	const struct pdn_position *const position = pdn_subject_position(subject);
	struct pdn_buffer *const out = fresh_scratch(subject);

	if (position == NULL)
		return missing;
	pdn_put_fen(out, form, form->notation, position);
	if (is_turn_unknown(subject) && !out->failed)
		out->data[0] = '?';
	return notation(PDN_VALUE_TEXT, subject);
}

/* The turn is the same under every reading of an open capture. */
static struct pdn_value ply_turn(struct pdn_subject *subject)
{
	if (!subject->replay->started || is_turn_unknown(subject))
		return missing;
	return string(pdn_side_word(subject->plies != NULL ? pdn_ply_position(subject->plies)->turn
							   : subject->replay->end.turn));
}

/* Not inlined, so that pdn_field_value needs no stack of its own. */
__attribute__((noinline)) static struct pdn_value weigh(const struct pdn_subject *subject,
							const struct weights *weights)
{
	const struct pdn_position *const position = pdn_subject_position(subject);
	int sum = 0;

	if (position == NULL)
		return missing;

	const struct pdn_material material = pdn_material_of(subject->replay->form, position);

	for (unsigned side = 0; side < 2; side++)
		sum += weights->men[side] * (int)(material.pieces[side] - material.kings[side]) +
		       weights->kings[side] * (int)material.kings[side];
	return number(sum);
}

/* Fills subject->moves. False if the position is not known, or the list overflows. */
static bool list_moves(struct pdn_subject *subject)
{
	const struct pdn_position *const position = pdn_subject_position(subject);

	if (position == NULL || is_turn_unknown(subject))
		return false;
	pdn_legal_moves(subject->replay->form, position, subject->moves);
	return !subject->moves->overflow;
}

static struct pdn_value ply_choices(struct pdn_subject *subject)
{
	return list_moves(subject) ? number((double)subject->moves->count) : missing;
}

static struct pdn_value ply_legal(struct pdn_subject *subject)
{
	const struct pdn_variant *const form = subject->replay->form;

	if (!list_moves(subject))
		return missing;
	pdn_put_move_list(fresh_scratch(subject), form, pdn_subject_position(subject),
			  subject->moves);
	return notation(PDN_VALUE_LIST, subject);
}

static struct pdn_value ply_known(struct pdn_subject *subject)
{
	const struct pdn_position *const position = pdn_subject_position(subject);

	return position != NULL ? number(pdn_known_games(subject->known, subject->replay, position))
				: missing;
}

enum {
	REPLAY = PDN_NEEDS_VARIANT | PDN_NEEDS_REPLAY,
	PLY = REPLAY | PDN_NEEDS_PLY,
};

/* The last row has a null name. */
static const struct pdn_computed_field computed_fields[] = {
	{"file", game_file, .needs = PDN_NEEDS_PLACE},
	{"game", game_number, .needs = PDN_NEEDS_PLACE},
	{"line", game_line, .needs = PDN_NEEDS_PLACE},
	{"variant", game_variant, .needs = PDN_NEEDS_VARIANT},
	{"status", game_status, .needs = REPLAY, .words = "valid|incomplete|invalid"},
	{"complete", game_complete, .needs = REPLAY, .words = "0|1"},
	{"plies", game_plies, .needs = REPLAY},
	{"state", game_state, .needs = REPLAY},
	{"winner", game_winner, .needs = REPLAY, .words = "white|black"},
	{"reason", game_reason, .needs = REPLAY},
	{"errors", game_errors, .needs = REPLAY},
	{"warnings", game_warnings, .needs = REPLAY},
	{"code", game_code, .needs = REPLAY},
	{"message", game_message, .needs = REPLAY | PDN_NEEDS_PLACE},
	{"year", game_year, .needs = 0},
	{"white_score", game_white_score, .needs = PDN_NEEDS_VARIANT},
	{"opening", game_opening, .needs = REPLAY | PDN_NEEDS_OPENINGS},
	{"ballot", game_ballot, .needs = REPLAY | PDN_NEEDS_OPENINGS},
	{"ply", ply_number, .needs = PLY},
	{"side", ply_side, .needs = PLY, .needs_walk = true, .words = "white|black"},
	{"move", ply_move, .needs = PLY, .needs_walk = true},
	{"taken", ply_taken, .needs = PLY, .needs_walk = true},
	{"fen", ply_fen, .needs = PLY},
	{"comment", ply_comment, .needs = PLY, .needs_walk = true},
	{"clock", ply_clock, .needs = PLY, .needs_walk = true},
	{"eval", ply_eval, .needs = PLY, .needs_walk = true},
	{"loss", ply_loss, .needs = PLY, .needs_walk = true},
	{"proof", ply_proof, .needs = PLY, .needs_walk = true},
	{"judgement", ply_judgement, .needs = PLY, .needs_walk = true, .words = "blunder"},
	{"from", ply_from, .needs = PLY, .needs_walk = true},
	{"to", ply_to, .needs = PLY, .needs_walk = true},
	{"captures", ply_captures, .needs = PLY, .needs_walk = true},
	{"crowns", ply_crowns, .needs = PLY, .needs_walk = true, .words = "0|1"},
	{"turn", ply_turn, .needs = PLY, .words = "white|black"},
	{"white_men", .needs = PLY, .weights = {.men[PDN_WHITE] = 1}},
	{"white_kings", .needs = PLY, .weights = {.kings[PDN_WHITE] = 1}},
	{"black_men", .needs = PLY, .weights = {.men[PDN_BLACK] = 1}},
	{"black_kings", .needs = PLY, .weights = {.kings[PDN_BLACK] = 1}},
	{"pieces", .needs = PLY, .weights = {{1, 1}, {1, 1}}},
	{"balance", .needs = PLY, .weights = {{1, -1}, {1, -1}}},
	{"legal", ply_legal, .needs = PLY},
	{"choices", ply_choices, .needs = PLY},
	{"known", ply_known, .needs = PLY | PDN_NEEDS_REFERENCE},
	{0},
};

enum { NEAR_MAX = 4, NAME_SHOWN = 60 };

static const struct pdn_computed_field *computed_named(struct pdn_text name)
{
	for (const struct pdn_computed_field *row = computed_fields; row->name != NULL; row++)
		if (pdn_text_is(name, row->name))
			return row;
	return NULL;
}

const char *pdn_field_like(struct pdn_text name)
{
	const struct pdn_computed_field *row = computed_fields;

	while (row->name != NULL && !pdn_text_is_like(name, row->name))
		row++;
	return row->name;
}

bool pdn_tag_value(const struct pdn_replay *replay, const struct pdn_tag_query *tag,
		   struct pdn_text *value)
{
	if (tag->tag_id != PDN_TAG_DATE)
		return pdn_look_up(replay, tag, value);
	*value = pdn_game_date(replay->game);
	return value->length > 0 || pdn_game_tag(replay->game, PDN_TAG_DATE) != NULL;
}

struct pdn_field pdn_tag_field(struct pdn_text name)
{
	const struct pdn_tag_query tag = pdn_query_of(name);
	const bool by_variant = pdn_names_player(tag.tag_id) || tag.tag_id == PDN_TAG_VARIANT;

	return (struct pdn_field){.name = name,
				  .tag = tag,
				  .is_tag = true,
				  .needs = by_variant ? PDN_NEEDS_VARIANT : 0};
}

/* A slip of the finger, or a part of the known name, as "kings" is of "white_kings". */
static bool is_near(struct pdn_text name, const char *known)
{
	const struct pdn_text whole = pdn_text_of(known);

	return pdn_text_distance(name, whole) <= (name.length > 3 ? 2U : 1U) ||
	       (name.length > 2 && name.length < whole.length &&
		(memcmp(known, name.at, name.length) == 0 ||
		 pdn_text_equal(name, pdn_text_after(whole, whole.length - name.length))));
}

static bool fail_unknown(struct pdn_text name, struct pdn_error *error)
{
	const enum pdn_tag_id tag_id = pdn_tag_id_of(name);
	const char *near[NEAR_MAX];
	size_t count = 0;
	char bytes[256];
	struct pdn_buffer hint = pdn_buffer_fixed(bytes, sizeof bytes);

	if (pdn_text_is(name, "color"))
		return pdn_fail(error, "unknown field 'color'; pdn-stat --by has colour");
	if (pdn_text_choice(name, PDN_SIDE_FIELDS) >= 0)
		return pdn_fail(
			error,
			"only pdn-stat --by has the field '%.*s'; use the tags of White and Black",
			PDN_SHOW(name));
	if (tag_id != PDN_TAG_OTHER)
		near[count++] = pdn_tag_name(tag_id);
	for (size_t i = 0; computed_fields[i].name != NULL && count < NEAR_MAX; i++)
		if (is_near(name, computed_fields[i].name))
			near[count++] = computed_fields[i].name;
	for (size_t i = 0; i < count; i++) {
		if (i > 0)
			pdn_put_string(&hint, i + 1 < count ? ", " : " or ");
		pdn_put_string(&hint, near[i]);
	}
	name = pdn_text_clip(name, NAME_SHOWN);
	if (count > 0)
		return pdn_fail(error, "unknown field '%.*s'; did you mean %s?", PDN_SHOW(name),
				pdn_buffer_string(&hint));
	return pdn_fail(error,
			"unknown field '%.*s'; a tag starts with a capital, and pdn-fields(7) "
			"lists the other fields",
			PDN_SHOW(name));
}

bool pdn_field_find(struct pdn_text name, struct pdn_field *field, struct pdn_error *error)
{
	const struct pdn_computed_field *const computed = computed_named(name);

	if (computed != NULL) {
		*field = (struct pdn_field){.name = name,
					    .computed = computed,
					    .needs = computed->needs,
					    .words = computed->words};
		return true;
	}
	if (name.length == 0)
		return pdn_fail(error, "expected the name of a field");
	if (pdn_is_ascii(name.at[0]) && !pdn_is_upper(name.at[0]))
		return fail_unknown(name, error);
	if (!pdn_is_tag_name(name))
		return pdn_fail(error, "no tag can have that name");
	*field = pdn_tag_field(name);
	return true;
}

/* Not inlined, so that other fields do not pay for the stack that a walk takes. */
__attribute__((noinline)) static struct pdn_value
at_last_ply(const struct pdn_computed_field *computed, struct pdn_subject *subject)
{
	struct pdn_plies plies;

	pdn_plies_start(&plies, subject->replay, PDN_LAST_PLY, false, subject->moves);
	pdn_plies_next(&plies);
	subject->plies = &plies;

	const struct pdn_value value = computed->compute(subject);

	subject->plies = NULL;
	return value;
}

/* Not inlined, so that pdn_field_value needs no stack of its own. */
__attribute__((noinline)) static struct pdn_value tag_value(const struct pdn_field *field,
							    const struct pdn_subject *subject)
{
	struct pdn_value value = {.kind = PDN_VALUE_TEXT};

	return pdn_tag_value(subject->replay, &field->tag, &value.text) ? value : missing;
}

struct pdn_value pdn_field_value(const struct pdn_field *field, struct pdn_subject *subject)
{
	const struct pdn_computed_field *const computed = field->computed;

	if (computed == NULL)
		return field->is_tag ? tag_value(field, subject) : subject->own[field->own];
	if (computed->needs & PDN_NEEDS_REPLAY && !subject->replay->done)
		return missing;
	if (computed->needs_walk && subject->plies == NULL)
		return at_last_ply(computed, subject);
	return computed->compute != NULL ? computed->compute(subject)
					 : weigh(subject, &computed->weights);
}

static int64_t thousandths_of(double number)
{
	return (int64_t)(1000 * number + (number < 0 ? -0.5 : 0.5));
}

void pdn_put_decimal(struct pdn_buffer *out, double number)
{
	const uint64_t size = (uint64_t)thousandths_of(number < 0 ? -number : number);

	if (number < 0)
		pdn_put_char(out, '-');
	pdn_put_number(out, size / 1000);
	if (size % 1000 != 0)
		pdn_put_char(out, '.');
	for (uint64_t rest = size % 1000; rest != 0; rest = rest % 100 * 10)
		pdn_put_char(out, (char)('0' + rest / 100));
}

void pdn_put_number_key(struct pdn_buffer *out, double number)
{
	/* Flipping the sign bit puts negative numbers first. */
	pdn_put_ordinal(out, (uint64_t)thousandths_of(number) ^ UINT64_C(1) << 63);
}

void pdn_put_value(struct pdn_buffer *out, struct pdn_value value)
{
	if (value.kind == PDN_VALUE_NUMBER || value.kind == PDN_VALUE_FLAG)
		pdn_put_decimal(out, value.number);
	else if (value.kind != PDN_VALUE_MISSING)
		pdn_put_text(out, value.text);
}
