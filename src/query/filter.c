#include "query/filter.h"

#include <errno.h>
#include <stdlib.h>

bool pdn_filter_add(struct pdn_filter *filter, enum pdn_condition_kind kind, const char *text,
		    const struct pdn_condition_options *options, struct pdn_error *error)
{
	/* The array doubles whenever the count reaches a power of two. */
	if ((filter->count & (filter->count - 1)) == 0) {
		struct pdn_condition *const grown =
			realloc(filter->conditions, (2 * filter->count + 1) * sizeof *grown);

		if (grown == NULL)
			return pdn_fail_errno(error, ENOMEM);
		filter->conditions = grown;
	}
	if (!pdn_condition_read(&filter->conditions[filter->count], kind, text, options, error))
		return false;
	filter->count++;
	return true;
}

void pdn_filter_free(struct pdn_filter *filter)
{
	for (size_t i = 0; i < filter->count; i++)
		pdn_condition_free(&filter->conditions[i]);
	free(filter->conditions);
	*filter = (struct pdn_filter){0};
}

bool pdn_filter_needs_replay(const struct pdn_filter *filter)
{
	for (size_t i = 0; i < filter->count; i++)
		if (pdn_condition_needs_replay(&filter->conditions[i]))
			return true;
	return false;
}

uint64_t pdn_filter_last_game(const struct pdn_filter *filter)
{
	uint64_t least = UINT64_MAX;

	for (size_t i = 0; i < filter->count; i++) {
		const uint64_t last = pdn_condition_last_game(&filter->conditions[i]);

		least = last < least ? last : least;
	}
	return least;
}

bool pdn_filter_may_hold(const struct pdn_filter *filter, struct pdn_game *game,
			 struct pdn_matcher *matcher)
{
	matcher->error_number = 0;
	for (size_t i = 0; i < filter->count; i++)
		if (!pdn_condition_may_hold(&filter->conditions[i], game, matcher))
			return matcher->error_number != 0;
	return true;
}

struct pdn_match pdn_filter_match(const struct pdn_filter *filter, const struct pdn_replay *replay,
				  struct pdn_matcher *matcher, struct pdn_moves *moves)
{
	struct pdn_match match = {.holds = true, .ply = replay->plies};
	bool has_ply = false;

	matcher->error_number = 0;
	for (size_t i = 0; i < filter->count; i++) {
		const struct pdn_condition *const condition = &filter->conditions[i];
		uint32_t unused;

		if (!pdn_condition_holds(condition, replay, matcher, moves,
					 has_ply ? &unused : &match.ply))
			return (struct pdn_match){.regex_error = matcher->error_number,
						  .ply = replay->plies};
		has_ply |= pdn_condition_has_ply(condition);
	}
	return match;
}

void pdn_filter_try_fens(struct pdn_filter *filter, const struct pdn_replay *replay)
{
	for (size_t i = 0; i < filter->count; i++)
		pdn_try_query_fen(&filter->conditions[i].trial, replay);
}
