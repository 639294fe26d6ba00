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

bool pdn_filter_add_where(struct pdn_filter *filter, struct pdn_where *where)
{
	pdn_put(&filter->queries, &where, sizeof(struct pdn_where *));
	if (filter->queries.failed)
		pdn_where_free(where);
	return !filter->queries.failed;
}

static size_t query_count(const struct pdn_filter *filter)
{
	return filter->queries.length / sizeof(struct pdn_where *);
}

static struct pdn_where *query_at(const struct pdn_filter *filter, size_t index)
{
	return ((struct pdn_where **)(void *)filter->queries.data)[index];
}

void pdn_filter_scratch_free(struct pdn_filter_scratch *scratch)
{
	pdn_matcher_free(&scratch->matcher);
	pdn_where_scratch_free(&scratch->where);
}

void pdn_filter_free(struct pdn_filter *filter)
{
	for (size_t i = 0; i < query_count(filter); i++)
		pdn_where_free(query_at(filter, i));
	pdn_buffer_free(&filter->queries);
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
			 struct pdn_filter_scratch *scratch)
{
	struct pdn_matcher *const matcher = &scratch->matcher;

	matcher->error_number = 0;
	for (size_t i = 0; i < filter->count; i++)
		if (!pdn_condition_may_hold(&filter->conditions[i], game, matcher))
			return matcher->error_number != 0;
	for (size_t i = 0; i < query_count(filter); i++)
		if (!pdn_where_may_hold(query_at(filter, i), game, &scratch->where, matcher))
			return matcher->error_number != 0;
	return true;
}

static bool meets_conditions(const struct pdn_filter *filter, const struct pdn_subject *subject,
			     struct pdn_matcher *matcher, struct pdn_match *match)
{
	for (size_t i = 0; i < filter->count; i++) {
		const struct pdn_condition *const condition = &filter->conditions[i];
		uint32_t unused;

		if (!pdn_condition_holds(condition, subject->replay, matcher, subject->moves,
					 match->has_ply ? &unused : &match->ply))
			return false;
		match->has_ply |= pdn_condition_has_ply(condition);
	}
	return true;
}

static bool meets_queries(const struct pdn_filter *filter, struct pdn_subject *subject,
			  struct pdn_filter_scratch *scratch, struct pdn_match *match)
{
	bool placed = false;

	for (size_t i = 0; i < query_count(filter); i++) {
		const struct pdn_where *const where = query_at(filter, i);
		uint32_t ply;

		scratch->matcher.error_number = 0;
		if (!pdn_where_find(where, subject, &scratch->where, &scratch->matcher, &ply) ||
		    scratch->matcher.error_number != 0)
			return false;
		if (!placed && (pdn_where_needs(where) & PDN_NEEDS_PLY)) {
			placed = match->has_ply = true;
			match->ply = ply;
		}
	}
	return true;
}

struct pdn_match pdn_filter_match(const struct pdn_filter *filter, struct pdn_subject *subject,
				  struct pdn_filter_scratch *scratch)
{
	struct pdn_match match = {.holds = true, .ply = subject->replay->plies};

	scratch->matcher.error_number = 0;
	if (meets_conditions(filter, subject, &scratch->matcher, &match) &&
	    meets_queries(filter, subject, scratch, &match))
		return match;
	return (struct pdn_match){.regex_error = scratch->matcher.error_number,
				  .ply = subject->replay->plies};
}

void pdn_filter_try_fens(struct pdn_filter *filter, const struct pdn_replay *replay)
{
	for (size_t i = 0; i < filter->count; i++)
		pdn_try_query_fen(&filter->conditions[i].trial, replay);
}
