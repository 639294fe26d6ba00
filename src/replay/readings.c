/*
 * A capture that is written by its ends, such as 26x10, may mean several legal moves. Each is a
 * reading. The moves that follow are played under all readings at once, breadth first, and a
 * reading is dropped when a move is illegal in it, until one is left or the line ends.
 *
 * Further ambiguous captures fork the readings, and readings that reach the same position are
 * merged, which keeps their number small. If several survive, or merged ones do, the first is
 * played, and the moves from the fork on are marked as unsettled.
 */
#include "replay/run.h"

struct search {
	const struct pdn_replay_run *run;
	struct pdn_reading_state *alive;
	struct pdn_reading_state *next;
	size_t count;
	size_t next_count;
	struct pdn_bits origins; /* of the pieces that a short move may mean */
};

/* The caller fills in the first count readings. */
static struct search start_search(const struct pdn_replay_run *run, size_t count)
{
	struct pdn_referee *const referee = run->referee;

	referee->choices.count = 0;
	return (struct search){.run = run,
			       .alive = referee->readings[0],
			       .next = referee->readings[1],
			       .count = count};
}

/* Goes on to the next move, with the first count of the readings that this one has led to. */
static void keep_next(struct search *search, size_t count)
{
	*search = (struct search){
		.run = search->run, .alive = search->next, .next = search->alive, .count = count};
}

static const struct pdn_choice *choice_at(const struct search *search, uint32_t number)
{
	return &search->run->referee->choices.at[number - 1];
}

static uint32_t least(uint32_t a, uint32_t b)
{
	return a < b ? a : b;
}

/* The first node from which the two readings, or any that they stand for, differ. */
static uint32_t parting(const struct search *search, const struct pdn_reading_state *a,
			const struct pdn_reading_state *b)
{
	uint32_t node = least(a->guessed_from, b->guessed_from);

	for (uint32_t one = a->choice, other = b->choice; one != other;) {
		uint32_t *const later = one > other ? &one : &other;

		node = least(node, choice_at(search, *later)->node);
		*later = choice_at(search, *later)->parent;
	}
	return node;
}

/* Only a capture or a short move can make two readings meet. */
static bool add_reading(struct search *search, const struct pdn_reading_state *reading,
			bool may_meet)
{
	for (size_t i = 0; may_meet && i < search->next_count; i++) {
		struct pdn_reading_state *const other = &search->next[i];

		if (other->next_node == reading->next_node &&
		    pdn_position_equal(&other->position, &reading->position)) {
			other->guessed_from = parting(search, other, reading);
			return true;
		}
	}
	if (search->next_count == PDN_READINGS_MAX)
		return false;
	search->next[search->next_count++] = *reading;
	return true;
}

/* Adds the readings to which the move at index leads from this one. False at a limit. */
static bool advance(struct search *search, const struct pdn_reading_state *reading, uint32_t index)
{
	const struct pdn_replay_run *const run = search->run;
	struct pdn_referee *const referee = run->referee;
	const struct pdn_moves *const moves = &referee->moves;
	const struct pdn_node *const node = &run->game->nodes[index];
	const bool is_short = pdn_node_is_short(node);
	uint32_t last = index;

	if (index < reading->next_node)
		return add_reading(search, reading, false);
	pdn_match_node(run, &reading->position, index);
	/* A shorter run of digits may be a move number without its dot. */
	if (moves->count == 0 &&
	    !(node->length == 3 && pdn_match_digits(run->form, &reading->position,
						    pdn_node_text(node), &run->referee->moves)))
		last = pdn_match_joined(run, &reading->position, index);
	for (size_t i = 0; i < moves->count; i++) {
		const struct pdn_choice choice = {moves->move[i], index, reading->choice};
		struct pdn_reading_state child = *reading;

		child.next_node = last + 1;
		if (moves->count > 1) {
			PDN_PUSH(&referee->choices, choice);
			child.choice = (uint32_t)referee->choices.count;
		}
		if (is_short)
			pdn_bits_add(&search->origins, choice.move.from);
		pdn_play(run->form, &child.position, &choice.move);
		referee->arena->failed |= referee->choices.failed;
		if (referee->choices.failed ||
		    !add_reading(search, &child, is_short || pdn_bits_any(choice.move.taken)))
			return false;
	}
	return true;
}

/* Puts the choices of the first surviving reading in their steps. */
static void adopt(const struct search *search, uint32_t until)
{
	const struct pdn_reading_state *const chosen = &search->alive[0];
	struct pdn_line *const line = search->run->line;

	line->guided_until = until;
	line->guess_lasts = search->count > 1;
	line->guessed_from = chosen->guessed_from;
	for (size_t i = 1; i < search->count; i++)
		line->guessed_from =
			least(line->guessed_from, parting(search, chosen, &search->alive[i]));
	for (uint32_t at = chosen->choice; at != 0; at = choice_at(search, at)->parent)
		search->run->steps[choice_at(search, at)->node].move = choice_at(search, at)->move;
}

bool pdn_choose_reading(const struct pdn_replay_run *run, uint32_t index)
{
	struct search search = start_search(run, 1);
	const struct pdn_node *const nodes = run->game->nodes;

	search.alive[0] = (struct pdn_reading_state){.position = run->line->position,
						     .guessed_from = UINT32_MAX};
	for (; index < run->line->end && pdn_kind_is_ply(nodes[index].kind);
	     index = pdn_next_play(run->game, index + 1)) {
		if (nodes[index].kind == PDN_NODE_GAP)
			continue;
		search.next_count = 0;
		for (size_t i = 0; i < search.count; i++)
			if (!advance(&search, &search.alive[i], index))
				return false;
		if (search.next_count == 0 && nodes[index].count == 1)
			continue;
		if (search.next_count == 0)
			break;
		run->steps[index].origin_open = pdn_bits_count(search.origins) > 1;
		keep_next(&search, search.next_count);
		if (search.count == 1) {
			index++;
			break;
		}
	}
	adopt(&search, index);
	return true;
}

static void keep_readings(const struct search *search)
{
	struct pdn_open_readings *const open = &search->run->line->open;

	if (search->count > open->room) {
		open->position = pdn_arena_alloc(search->run->referee->arena,
						 2 * search->count * sizeof *open->position);
		open->room = open->position != NULL ? 2 * (uint32_t)search->count : 0;
	}
	for (open->count = 0; open->count < search->count && open->room > 0; open->count++)
		open->position[open->count] = search->alive[open->count].position;
}

void pdn_open_readings(const struct pdn_replay_run *run, uint32_t index)
{
	struct pdn_reading_state only = {.position = run->line->before};

	keep_readings(&(struct search){.run = run, .alive = &only, .count = 1});
	run->line->open.node = index;
}

bool pdn_advance_readings(const struct pdn_replay_run *run)
{
	struct pdn_open_readings *const open = &run->line->open;
	struct search search = start_search(run, open->count);

	for (size_t i = 0; i < open->count; i++)
		search.alive[i] = (struct pdn_reading_state){.position = open->position[i],
							     .guessed_from = UINT32_MAX};
	for (; open->node < run->line->last_move;
	     open->node = pdn_next_play(run->game, open->node + 1)) {
		bool fits = run->game->nodes[open->node].kind != PDN_NODE_SETUP;

		if (fits && !pdn_was_played(&run->steps[open->node]))
			continue;
		for (size_t i = 0; fits && i < search.count; i++)
			fits = advance(&search, &search.alive[i], open->node);
		keep_next(&search, fits ? search.next_count : 0);
	}
	keep_readings(&search);
	return open->count > 0;
}
