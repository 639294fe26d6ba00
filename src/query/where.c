/*
 * Evaluates a compiled query, a tree of terms, on a game and its plies.
 *
 * Each term records what it needs: only tags, the replay, or a ply. A game begins with a pass that
 * answers true, false or undecided for each condition from what is at hand. Before a replay that is
 * the tags, so "year > 2000 and captures > 3" rejects an older game without playing a move.
 *
 * The plies are then tried in turn. Since most moves change little, each term has a slot that
 * keeps its last answer: for the game, until the numbers of men and kings change, or until a piece
 * enters or leaves the squares that it counts. While such an answer makes the query fail, the walk
 * skips to the next ply that could change it.
 */
#include "query/sort_key.h"
#include "query/where_tree.h"
#include "replay/plies.h"

enum truth { NEVER, ALWAYS, UNDECIDED };

/* A term's cached answer. Each stamp is a counter of the state, and is stale once that moves on. */
struct slot {
	uint64_t game;		/* stamp of an answer that holds for the whole game */
	uint64_t material;	/* stamp of an answer that depends only on the numbers of pieces */
	uint64_t counted_in;	/* the game in which a count's comparison last noted its points */
	bool holds;		/* for a count: the board has all its squares */
	uint32_t run;		/* for a stage: the plies in a row at which it has held */
	struct pdn_bits points; /* of a count: its squares; of its comparison: those last counted */
	struct pdn_value value;
	struct pdn_buffer text; /* a copy, since the next field reuses the subject's scratch */
};

struct pdn_where_state {
	uint64_t game;	   /* counts the games that have been begun */
	uint64_t material; /* counts the plies that may have changed the numbers of men and kings */
	struct pdn_subject *subject;
	struct pdn_matcher *matcher;
	const struct pdn_position *position; /* after the ply, or null */
	const struct pdn_where_stage *stage; /* the first stage not yet met, or the last */
	const struct pdn_where_stage *last_stage;
	unsigned regex_flags;
	uint32_t ply; /* where a PDN_TERM_POSITION was met, or else the last of the game */
	struct pdn_buffer keys[2]; /* what two texts are compared by */
	struct pdn_target target;
	size_t slot_count;
	struct slot slots[];
};

static const struct pdn_value missing = {.kind = PDN_VALUE_MISSING};

static const struct pdn_value *value_of(struct pdn_where_state *state, const struct pdn_term *term);
static inline bool holds(struct pdn_where_state *state, const struct pdn_term *term);

static inline bool numbers_relate(double a, enum pdn_relation relation, double b)
{
	return relation & (a < b ? PDN_LESS : a > b ? PDN_GREATER : PDN_EQUAL);
}

static bool number_of(const struct pdn_value *value, double *number)
{
	*number = value->number;
	if (value->kind == PDN_VALUE_NUMBER || value->kind == PDN_VALUE_FLAG)
		return true;
	return value->kind != PDN_VALUE_MISSING && pdn_text_decimal(value->text, number);
}

static struct pdn_text keep_text(struct pdn_where_state *state, struct slot *slot,
				 const struct pdn_value *value)
{
	slot->text.length = 0;
	pdn_put_value(&slot->text, *value);
	if (slot->text.failed)
		state->matcher->error_number = PCRE2_ERROR_NOMEMORY;
	return pdn_buffer_text(&slot->text);
}

static struct pdn_text text_of(struct pdn_where_state *state, const struct pdn_term *term,
			       const struct pdn_value *value)
{
	if (value->kind == PDN_VALUE_TEXT || value->kind == PDN_VALUE_LIST)
		return value->text;
	return keep_text(state, &state->slots[term->index], value);
}

static void find_points(const struct pdn_board *board, struct pdn_text squares, struct slot *slot)
{
	slot->points = (struct pdn_bits){0, 0};
	slot->holds = true;
	for (size_t i = 0; i < squares.length && slot->holds; i++) {
		const uint8_t point = board->point[(uint8_t)squares.at[i]];

		slot->holds = point != PDN_NO_POINT;
		pdn_bits_add(&slot->points, point);
	}
}

static inline struct pdn_bits counted(const struct pdn_term *term, struct pdn_bits points,
				      const struct pdn_position *position)
{
	const enum pdn_count_kind what = term->count.what;

	if (what == PDN_COUNT_EMPTY)
		return pdn_bits_minus(points, pdn_occupied(position));
	return pdn_bits_and(points,
			    what == PDN_COUNT_KINGS ? position->kings : position->side[what]);
}

static const struct pdn_value *count(struct pdn_where_state *state, const struct pdn_term *term,
				     struct slot *slot)
{
	const struct pdn_position *const position = state->position;

	if (position == NULL)
		return &missing;
	if (slot->game != state->game) {
		slot->game = state->game;
		slot->value.kind = PDN_VALUE_NUMBER;
		find_points(&state->subject->replay->form->board, term->count.squares, slot);
	}
	if (!slot->holds)
		return &missing;
	slot->value.number = pdn_bits_count(counted(term, slot->points, position));
	return &slot->value;
}

static struct pdn_value sum(struct pdn_where_state *state, const struct pdn_term *term)
{
	struct pdn_value total = {.kind = PDN_VALUE_NUMBER};
	double number;

	for (const struct pdn_term *part = term->operands; part != NULL; part = part->next) {
		if (!number_of(value_of(state, part), &number))
			return missing;
		total.number += part->subtracted ? -number : number;
	}
	return total;
}

static void compute(struct pdn_where_state *state, const struct pdn_term *term, struct slot *slot)
{
	struct pdn_value *const value = &slot->value;

	slot->game = state->game;
	if (term->kind == PDN_TERM_SUM) {
		*value = sum(state, term);
		return;
	}
	*value = pdn_field_value(&term->field, state->subject);
	if (state->subject->scratch.failed)
		state->matcher->error_number = PCRE2_ERROR_NOMEMORY;
	if ((value->kind == PDN_VALUE_TEXT || value->kind == PDN_VALUE_LIST) &&
	    value->text.length > 0 && !term->field.is_tag)
		value->text = keep_text(state, slot, value);
}

static inline const struct pdn_value *value_of(struct pdn_where_state *state,
					       const struct pdn_term *term)
{
	struct slot *const slot = &state->slots[term->index];

	if (term->kind == PDN_TERM_CONSTANT)
		return &term->constant.value;
	if (term->kind == PDN_TERM_COUNT)
		return count(state, term, slot);
	if ((term->needs & PDN_NEEDS_PLY) || slot->game != state->game)
		compute(state, term, slot);
	return &slot->value;
}

/* Whether a list, with commas between its items, has this item or is just this text. */
static bool list_has(struct pdn_text list, struct pdn_text item)
{
	bool has = pdn_text_equal(list, item);

	while (!has && list.length > 0)
		has = pdn_text_equal(pdn_text_cut(&list, ','), item);
	return has;
}

static bool keys_relate(struct pdn_where_state *state, enum pdn_relation relation, bool is_list)
{
	const struct pdn_text a = pdn_buffer_text(&state->keys[0]);
	const struct pdn_text b = pdn_buffer_text(&state->keys[1]);

	if (state->keys[0].failed || state->keys[1].failed)
		state->matcher->error_number = PCRE2_ERROR_NOMEMORY;
	state->keys[0].length = state->keys[1].length = 0;
	if (is_list)
		return list_has(a, b) == (relation == PDN_EQUAL);
	return numbers_relate(pdn_text_compare(a, b), relation, 0);
}

/* If a is a list, the relation is == or != and asks whether b is in it. */
static bool compare_texts(struct pdn_where_state *state, struct pdn_text a,
			  enum pdn_relation relation, struct pdn_text b, bool is_list)
{
	if (state->regex_flags == 0 && !is_list)
		return numbers_relate(pdn_text_compare(a, b), relation, 0);
	pdn_put_comparable(&state->keys[0], a, state->regex_flags);
	pdn_put_comparable(&state->keys[1], b, state->regex_flags);
	return keys_relate(state, relation, is_list);
}

static bool is_round(const struct pdn_term *term)
{
	return term->kind == PDN_TERM_FIELD && term->field.is_tag &&
	       term->field.tag.tag_id == PDN_TAG_ROUND;
}

/* A round is compared as it was typed, since round 3.10 is not round 3.1. But 3.0 is 3. */
static struct pdn_text round_of(struct pdn_where_state *state, const struct pdn_term *term,
				const struct pdn_value *value)
{
	struct pdn_text text = value->text.length > 0 ? value->text : text_of(state, term, value);

	while (pdn_text_ends_like(text, ".0"))
		text.length -= strlen(".0");
	return text;
}

/* Both rounds are known, and both are numbered, as "3.1", or both named, as "final". */
static bool are_like_rounds(struct pdn_text a, struct pdn_text b)
{
	return !pdn_is_unknown(a) && !pdn_is_unknown(b) && a.at[0] != '-' && b.at[0] != '-' &&
	       pdn_is_digit(a.at[0]) == pdn_is_digit(b.at[0]);
}

/* A number is neither less nor greater than a word, and "?" stands for a missing number. */
static bool compare_mixed(struct pdn_where_state *state, const struct pdn_term *term,
			  const struct pdn_value *left, const struct pdn_value *right)
{
	const struct pdn_term *const first = term->operands;
	const struct pdn_term *const second = first->next;
	const bool asks_equality = term->relation == PDN_EQUAL || term->relation == PDN_UNEQUAL;
	double a;
	double b;

	if (left->kind == PDN_VALUE_MISSING || right->kind == PDN_VALUE_MISSING)
		return false;
	if (asks_equality && left->kind == PDN_VALUE_LIST)
		return compare_texts(state, left->text, term->relation,
				     text_of(state, second, right), true);
	if (asks_equality && right->kind == PDN_VALUE_LIST)
		return compare_texts(state, right->text, term->relation,
				     text_of(state, first, left), true);
	if (is_round(first) || is_round(second)) {
		const struct pdn_text one = round_of(state, first, left);
		const struct pdn_text other = round_of(state, second, right);

		if (are_like_rounds(one, other)) {
			pdn_put_natural_key(&state->keys[0], one);
			pdn_put_natural_key(&state->keys[1], other);
			return keys_relate(state, term->relation, false);
		}
	}

	const bool left_is_number = number_of(left, &a);
	const bool right_is_number = number_of(right, &b);

	if (left_is_number && right_is_number)
		return numbers_relate(a, term->relation, b);
	if (left->kind == PDN_VALUE_NUMBER || right->kind == PDN_VALUE_NUMBER)
		return term->relation == PDN_UNEQUAL &&
		       !pdn_is_unknown(left_is_number ? right->text : left->text);
	if (left_is_number != right_is_number && !asks_equality)
		return false;
	return compare_texts(state, text_of(state, first, left), term->relation,
			     text_of(state, second, right), false);
}

static inline bool compare(struct pdn_where_state *state, const struct pdn_term *term)
{
	const struct pdn_value *const left = value_of(state, term->operands);
	const struct pdn_value *const right = value_of(state, term->operands->next);

	if (left->kind == PDN_VALUE_NUMBER && right->kind == PDN_VALUE_NUMBER)
		return numbers_relate(left->number, term->relation, right->number);
	return compare_mixed(state, term, left, right);
}

static bool days_of(struct pdn_where_state *state, const struct pdn_term *term,
		    struct pdn_days *days)
{
	if (term->kind != PDN_TERM_CONSTANT)
		return pdn_read_days(text_of(state, term, value_of(state, term)), days);
	*days = term->constant.days;
	return true;
}

static bool compare_dates(struct pdn_where_state *state, const struct pdn_term *term)
{
	struct pdn_days date;
	struct pdn_days period;

	return days_of(state, term->operands, &date) &&
	       days_of(state, term->operands->next, &period) &&
	       pdn_days_relate(state->subject->replay->game, date, term->relation, period);
}

/* After one expression has given up, no more time goes into the game. */
static bool matches(struct pdn_where_state *state, const struct pdn_term *term)
{
	const struct pdn_value *const value = value_of(state, term->operands);

	return value->kind != PDN_VALUE_MISSING && state->matcher->error_number == 0 &&
	       pdn_regex_match(state->matcher, term->regex, text_of(state, term->operands, value));
}

static bool is_within(struct pdn_where_state *state, const struct pdn_term *term)
{
	const uint64_t number = (uint64_t)value_of(state, term->operands)->number;

	for (size_t i = 0; i < term->spans.count; i++)
		if (number >= term->spans.at[i].least && number <= term->spans.at[i].most)
			return true;
	return false;
}

/* A match decides the question, even if the regex has given up on the other player. */
static bool has_player(const struct pdn_game *game, struct pdn_matcher *matcher,
		       const struct pdn_regex *regex)
{
	for (uint32_t i = 0; i < game->tag_count; i++) {
		if (pdn_names_player(game->tags[i].tag_id) &&
		    pdn_regex_match(matcher, regex, pdn_text_trim(game->tags[i].value))) {
			matcher->error_number = 0;
			return true;
		}
	}
	return false;
}

static bool has_winner_or_loser(const struct pdn_replay *replay, struct pdn_matcher *matcher,
				const struct pdn_term *term)
{
	const unsigned winner = pdn_winner(replay);

	if (winner == PDN_NO_SIDE)
		return false;

	const struct pdn_tag *const tag = pdn_player_tag(
		replay, term->kind == PDN_TERM_WINNER ? winner : pdn_opponent(winner));

	return tag != NULL && pdn_regex_match(matcher, term->regex, pdn_text_trim(tag->value));
}

static bool has_comment(const struct pdn_game *game, struct pdn_matcher *matcher,
			const struct pdn_regex *regex)
{
	for (uint32_t i = 0; i < game->node_count && matcher->error_number == 0; i++)
		if (game->nodes[i].kind == PDN_NODE_COMMENT &&
		    pdn_regex_match(matcher, regex, pdn_node_text(&game->nodes[i])))
			return true;
	return false;
}

/* Not inlined, so that the tests made at every ply do not pay for the stack that a walk takes. */
__attribute__((noinline)) static bool test_game(struct pdn_where_state *state,
						const struct pdn_term *term)
{
	const struct pdn_replay *const replay = state->subject->replay;
	struct pdn_walk walk;

	switch (term->kind) {
	case PDN_TERM_WITHIN:
		return is_within(state, term);
	case PDN_TERM_PLAYER:
		return has_player(replay->game, state->matcher, term->regex);
	case PDN_TERM_COMMENT:
		return has_comment(replay->game, state->matcher, term->regex);
	case PDN_TERM_OPENING:
		pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS | PDN_WALK_MAIN_LINE);
		return pdn_goes_on_with(&walk, &term->opening, state->subject->moves);
	case PDN_TERM_POSITION:
		return pdn_seek(&term->position, &state->target, replay, &walk, &state->ply);
	default:
		return has_winner_or_loser(replay, state->matcher, term);
	}
}

static bool test(struct pdn_where_state *state, const struct pdn_term *term)
{
	const bool decisive = term->kind == PDN_TERM_OR;

	switch (term->kind) {
	case PDN_TERM_COMPARE:
		return compare(state, term);
	case PDN_TERM_COMPARE_DATES:
		return compare_dates(state, term);
	case PDN_TERM_MATCH:
		return matches(state, term);
	case PDN_TERM_NOT:
		return !holds(state, term->operands);
	case PDN_TERM_AND:
	case PDN_TERM_OR:
		for (const struct pdn_term *part = term->operands; part != NULL; part = part->next)
			if (holds(state, part) == decisive)
				return decisive;
		return !decisive;
	default:
		return test_game(state, term);
	}
}

/* For "white(31..50) > 3": the last answer stands while the same squares are counted. */
static inline bool compare_count(struct pdn_where_state *state, const struct pdn_term *term,
				 struct slot *slot)
{
	const struct slot *const squares = &state->slots[term->operands->index];

	if (state->position != NULL && slot->counted_in == state->game &&
	    pdn_bits_equal(slot->points, counted(term->operands, squares->points, state->position)))
		return slot->holds;
	slot->holds = test(state, term);
	slot->counted_in = state->position != NULL ? state->game : 0;
	if (state->position != NULL)
		slot->points = counted(term->operands, squares->points, state->position);
	return slot->holds;
}

__attribute__((always_inline)) static inline bool holds(struct pdn_where_state *state,
							const struct pdn_term *term)
{
	struct slot *const slot = &state->slots[term->index];

	if (slot->game == state->game)
		return slot->holds;
	if (term->compares_count)
		return compare_count(state, term, slot);
	if (term->needs & PDN_NEEDS_EACH_PLY)
		return test(state, term);
	if (slot->material != state->material) {
		slot->material = state->material;
		slot->holds = test(state, term);
	}
	return slot->holds;
}

static enum truth decide_for_game(struct pdn_where_state *state, const struct pdn_term *term,
				  unsigned lacking);

static enum truth decide_chain(struct pdn_where_state *state, const struct pdn_term *term,
			       unsigned lacking)
{
	const enum truth decisive = term->kind == PDN_TERM_OR ? ALWAYS : NEVER;
	enum truth truth = decisive == ALWAYS ? NEVER : ALWAYS;

	for (const struct pdn_term *part = term->operands; part != NULL; part = part->next) {
		const enum truth answer = decide_for_game(state, part, lacking);

		if (answer == decisive)
			return decisive;
		if (answer == UNDECIDED)
			truth = UNDECIDED;
	}
	return truth;
}

/* Answers and caches, for the whole game, each part of a condition that has no need in lacking. */
static enum truth decide_for_game(struct pdn_where_state *state, const struct pdn_term *term,
				  unsigned lacking)
{
	struct slot *const slot = &state->slots[term->index];
	enum truth truth = UNDECIDED;

	if (term->kind == PDN_TERM_AND || term->kind == PDN_TERM_OR) {
		truth = decide_chain(state, term, lacking);
	} else if (term->kind == PDN_TERM_NOT) {
		truth = decide_for_game(state, term->operands, lacking);
		if (truth != UNDECIDED)
			truth = truth == NEVER ? ALWAYS : NEVER;
	} else if (!(term->needs & lacking)) {
		truth = test(state, term) ? ALWAYS : NEVER;
	}
	if (truth != UNDECIDED) {
		slot->game = state->game;
		slot->holds = truth == ALWAYS;
	}
	return truth;
}

static void free_state(struct pdn_where_scratch *scratch)
{
	for (size_t i = 0; scratch->state != NULL && i < scratch->state->slot_count; i++)
		pdn_buffer_free(&scratch->state->slots[i].text);
	for (size_t i = 0; scratch->state != NULL && i < PDN_COUNT(scratch->state->keys); i++)
		pdn_buffer_free(&scratch->state->keys[i]);
	free(scratch->state);
	scratch->state = NULL;
}

void pdn_where_scratch_free(struct pdn_where_scratch *scratch)
{
	free_state(scratch);
	pdn_matcher_free(&scratch->matcher);
}

static bool make_room(struct pdn_where_scratch *scratch, size_t slots)
{
	if (scratch->state != NULL && scratch->state->slot_count >= slots)
		return true;
	free_state(scratch);
	scratch->state = calloc(1, sizeof *scratch->state + slots * sizeof(struct slot));
	if (scratch->state != NULL)
		scratch->state->slot_count = slots;
	return scratch->state != NULL;
}

static bool begin(const struct pdn_where *where, struct pdn_subject *subject,
		  struct pdn_where_scratch *scratch, unsigned lacking)
{
	const struct pdn_where_stage *const stages = where->stages.at;

	if (!make_room(scratch, where->term_count)) {
		scratch->matcher.error_number = PCRE2_ERROR_NOMEMORY;
		return false;
	}

	struct pdn_where_state *const state = scratch->state;

	state->game++;
	state->subject = subject;
	state->matcher = &scratch->matcher;
	state->regex_flags = where->regex_flags;
	state->position = NULL;
	state->ply = subject->replay->plies;
	state->stage = stages;
	state->last_stage = &stages[where->stages.count - 1];
	for (size_t i = 0; i < where->stages.count; i++) {
		state->slots[stages[i].condition->index].run = 0;
		if (decide_for_game(state, stages[i].condition, lacking) == NEVER)
			return false;
	}
	return true;
}

bool pdn_where_may_hold(const struct pdn_where *where, struct pdn_game *game,
			struct pdn_where_scratch *scratch)
{
	const bool names_sides = pdn_game_tag(game, PDN_TAG_WHITE) != NULL &&
				 pdn_game_tag(game, PDN_TAG_BLACK) != NULL;
	const struct pdn_replay replay = {.game = game};
	struct pdn_subject subject = {.replay = &replay};
	const bool may =
		begin(where, &subject, scratch, names_sides ? ~(unsigned)PDN_NEEDS_SIDES : ~0U);

	pdn_buffer_free(&subject.scratch);
	return may || scratch->matcher.error_number != 0;
}

bool pdn_where_begin(const struct pdn_where *where, struct pdn_subject *subject,
		     struct pdn_where_scratch *scratch)
{
	return begin(where, subject, scratch, PDN_NEEDS_PLY);
}

/* Besides a move, a set-up or the end of an ambiguous capture may change the known material. */
static inline bool may_change_material(const struct pdn_plies *plies,
				       const struct pdn_position *previous,
				       const struct pdn_position *position)
{
	const struct pdn_walk_level *const level = pdn_walk_level(&plies->walk);

	if (previous != &level->position || position != previous || plies->replay->has_setup)
		return true;

	const struct pdn_move *const move = &plies->walk.step->move;

	return pdn_bits_any(move->taken) || move->from == PDN_NO_POINT ||
	       !pdn_bits_equal(level->before.special, position->special) ||
	       (!pdn_bits_equal(level->before.kings, position->kings) &&
		!(pdn_bits_has(level->before.kings, move->from) &&
		  pdn_bits_has(position->kings, move->to)));
}

static inline bool is_met(struct pdn_where_state *state, const struct pdn_where_stage *stage)
{
	struct slot *const slot = &state->slots[stage->condition->index];
	const struct pdn_term *const condition = stage->condition;
	/* The first of several conditions mostly decides, and is asked without a call. */
	const bool fails = condition->kind == PDN_TERM_AND && !holds(state, condition->operands);

	slot->run = !fails && holds(state, condition) ? slot->run + 1 : 0;
	return slot->run >= stage->plies;
}

/* A stage is met only at a later ply than the one before it, but its run may begin earlier. */
__attribute__((always_inline)) static inline bool step(const struct pdn_where *where,
						       struct pdn_where_state *state)
{
	const struct pdn_position *const position = pdn_subject_position(state->subject);

	if (where->counts_material)
		state->material +=
			may_change_material(state->subject->plies, state->position, position);
	state->position = position;

	const bool met = is_met(state, state->stage);

	if (state->stage == state->last_stage)
		return met;
	for (const struct pdn_where_stage *later = state->last_stage; later > state->stage; later--)
		if (later->plies > 1)
			is_met(state, later);
	state->stage += met;
	return false;
}

bool pdn_where_step(const struct pdn_where *where, struct pdn_where_scratch *scratch)
{
	return step(where, scratch->state);
}

/* The part of the last stage that fails at this ply, if most moves cannot change its answer. */
static const struct pdn_term *lasting_failure(struct pdn_where_state *state)
{
	const struct pdn_term *part = state->stage->condition;

	if (state->stage != state->last_stage || state->position == NULL ||
	    state->subject->replay->has_setup || state->slots[part->index].run != 0)
		return NULL;
	if (part->kind == PDN_TERM_AND)
		for (part = part->operands; part != NULL && holds(state, part);)
			part = part->next;
	else if (holds(state, part))
		return NULL;
	return part != NULL && (part->compares_count || !(part->needs & PDN_NEEDS_EACH_PLY)) ? part
											     : NULL;
}

/* Moves on to the next ply at which the query could hold; false if there is none. */
static bool next_candidate(struct pdn_where_state *state, struct pdn_plies *plies)
{
	const struct pdn_term *const part = lasting_failure(state);

	if (part != NULL && part->compares_count) {
		pdn_plies_skip_elsewhere(plies, state->slots[part->operands->index].points);
		state->material++;
	} else if (part != NULL) {
		pdn_plies_skip_same_material(plies);
	}
	return pdn_plies_next_quickly(plies);
}

bool pdn_where_find(const struct pdn_where *where, struct pdn_subject *subject,
		    struct pdn_where_scratch *scratch, uint32_t *ply)
{
	struct pdn_plies plies;
	bool met;

	subject->plies = NULL;
	if (!pdn_where_begin(where, subject, scratch))
		return false;
	if (!(where->needs & PDN_NEEDS_PLY)) {
		*ply = scratch->state->ply;
		return true;
	}
	pdn_plies_start(&plies, subject->replay, PDN_EVERY_PLY, false, subject->moves);
	subject->plies = &plies;
	do
		met = step(where, scratch->state);
	while (!met && scratch->matcher.error_number == 0 &&
	       next_candidate(scratch->state, &plies));
	subject->plies = NULL;
	if (met)
		*ply = plies.ply;
	return met;
}
