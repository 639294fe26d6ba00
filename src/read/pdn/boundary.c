#include "read/pdn/boundary.h"

#include "read/pdn/tags.h"
#include "read/pdn/words.h"

enum { TITLE_LINES_MAX = 4, REMARK_MAX = 2048 };

static bool ends_prose(const char *at, const char *end)
{
	if (pdn_is_newline(*at) || pdn_starts_tag(at))
		return true;
	return (pdn_is_blank(at[-1]) || at[-1] == ':') && !pdn_is_blank(*at) &&
	       pdn_starts_moves(at, end) && pdn_is_movetext(at, end);
}

const char *pdn_prose_end(const char *at, const char *end)
{
	do
		at++;
	while (at < end && !ends_prose(at, end));
	return at;
}

/* The end of a short comment or line of prose; or null if something else stands there. */
static const char *remark_end(const char *at, const char *end)
{
	const char *const limit = end - at > REMARK_MAX ? at + REMARK_MAX : end;

	if (at >= end || *at == '[' || pdn_starts_setup(at))
		return NULL;
	if (*at == '{') {
		const char *const close = memchr(at, '}', (size_t)(limit - at));

		return close != NULL ? close + 1 : NULL;
	}
	if (*at != '(' && pdn_is_movetext(at, end))
		return NULL;
	at = pdn_prose_end(at, limit);
	return at < limit || limit == end ? at : NULL;
}

/* The last move, gap or set-up of the main line so far, or null. */
static const struct pdn_node *last_play(const struct pdn_builder *builder)
{
	const struct pdn_node *const nodes = builder->nodes.at;
	uint32_t depth = 0;

	for (size_t i = builder->nodes.count; i-- > 0;) {
		depth += nodes[i].kind == PDN_NODE_END;
		if (depth == 0 && pdn_kind_is_play(nodes[i].kind))
			return &nodes[i];
		depth -= nodes[i].kind == PDN_NODE_BEGIN;
	}
	return NULL;
}

bool pdn_leads_to_first_move(const char *at, const char *end)
{
	uint32_t breaks;

	for (unsigned lines = 0; !pdn_starts_first_move(at); lines++) {
		if (lines == TITLE_LINES_MAX || *at == '(' || (at = remark_end(at, end)) == NULL)
			return false;
		at = pdn_skip_space(at, &breaks);
	}
	return true;
}

bool pdn_starts_next_game(const struct pdn_scanner *scanner)
{
	const struct pdn_builder *const builder = scanner->builder;

	/* A game with tags needs an empty line; one without may end at any line. */
	if (builder->depth > 0 || (scanner->breaks < 2 && scanner->has_tags))
		return false;
	if (scanner->breaks < 2 ? !pdn_starts_first_move(scanner->at)
				: !pdn_leads_to_first_move(scanner->at, scanner->end))
		return false;
	if (builder->game.partial)
		return true;

	/* After a set-up the numbers may start again, and some writers number both first moves 1.
	 */
	const struct pdn_node *const last = last_play(builder);

	return last != NULL && last->kind != PDN_NODE_SETUP &&
	       (scanner->breaks > 1 || last->number != 1);
}

bool pdn_is_afterthought(const struct pdn_scanner *scanner, const char *next, uint32_t breaks)
{
	if (!scanner->terminated)
		return false;
	if (breaks == 0 && *next == '{')
		return true;
	if (breaks > 1 || (next = remark_end(next, scanner->end)) == NULL)
		return false;
	/* On a line of its own it may be the next game's title, unless an empty line follows. */
	for (unsigned lines = 0; breaks == 1 && lines < TITLE_LINES_MAX; lines++) {
		uint32_t after;

		next = pdn_skip_space(next, &after);
		if (after > 1)
			return true;
		if ((next = remark_end(next, scanner->end)) == NULL)
			break;
	}
	return breaks == 0;
}
