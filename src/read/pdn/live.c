/*
 * Finds where games of PDN end on a live pipe. A quick search, which sees each byte once, finds
 * what looks like a terminator. The real reader then reads the text up to there and decides, since
 * only it knows whether the star in "1. 32-28* 19-23" is a mark or the end.
 */
#include "read/pdn/read.h"

/*
 * An end inside a comment or a variation counts only if that was left open by mistake. The real
 * reader is asked about such ends only until it has read the text REREADINGS times over, which
 * keeps the time linear.
 */
enum { REREADINGS = 8, REREAD_FREELY = 1 << 20, RESULT_MAX = 12 };

/* Whether a result stands before the space at end. A lone "1/2" may yet become "1/2 - 1/2". */
static bool follows_result(const char *start, const char *end)
{
	for (size_t length = 2; length <= RESULT_MAX && length <= (size_t)(end - start); length++) {
		const char *const at = end - length;

		if ((at == start || !pdn_is_digit(at[-1])) && pdn_result_length(at) == length &&
		    (pdn_is_newline(*end) || length > 3 || at[1] == '-' || at[1] == ':'))
			return true;
	}
	return false;
}

static void follow_brackets(struct pdn_end_search *search, const char *at)
{
	if (search->in_tag) {
		search->quoted ^= *at == '"' && at[-1] != '\\';
		search->in_tag = search->quoted || *at != ']';
	} else if (*at == '[' && (!search->in_comment || pdn_is_newline(at[-1]))) {
		search->in_tag = true;
	} else if (*at == '{' || *at == '}') {
		search->in_comment = *at == '{';
	} else if (!search->in_comment && (*at == '(' || (*at == ')' && search->depth > 0))) {
		search->depth = *at == '(' ? search->depth + 1 : search->depth - 1;
	}
}

static bool take_line_end(struct pdn_end_search *search, const char *start, const char *at)
{
	const char *const line = start + search->line;
	const bool ends = search->starred || follows_result(line, at) ||
			  pdn_starts_position(line + strspn(line, " \t\xEF\xBB\xBF"));

	search->line = search->at;
	search->in_tag = search->quoted = search->starred = false;
	return ends;
}

/* Takes the next byte, and tells whether a game may end with it. */
static bool take_byte(struct pdn_end_search *search, const char *start)
{
	const char *const at = start + search->at++;
	const char last = search->last;

	if (pdn_is_newline(*at))
		return take_line_end(search, start, at);
	if (pdn_is_space(*at))
		return !search->in_tag && follows_result(start + search->line, at);
	follow_brackets(search, at);
	search->last = *at;
	search->begun |= !pdn_is_among(*at, "*O@X/");
	if (*at != '*' || search->in_tag)
		return false;

	/* Books put a star on a forced move, and Sanmill on an empty point. */
	const bool alone =
		search->begun && last != '.' && (pdn_is_space(at[-1]) || pdn_is_among(last, "]})"));

	search->starred |= !alone;
	return alone;
}

/* Extends length over a remark behind the terminator, if all of that line has arrived. */
static size_t with_remark(struct pdn_text text, size_t length)
{
	const size_t rest = strcspn(text.at + length, "[\r\n");

	return !pdn_is_newline(text.at[length - 1]) && pdn_is_newline(text.at[length + rest])
		       ? length + rest
		       : length;
}

/* The length of the whole games at the start of a text, as the reader sees it. */
static size_t whole_length(struct pdn_text text, unsigned layout)
{
	struct pdn_arena arena = {0};
	struct pdn_builder builder = {.arena = &arena};
	struct pdn_parse parse = {.text = pdn_padded_copy(&arena, text),
				  .open_ended = true,
				  .live = true,
				  .layout = layout};

	if (!arena.failed)
		pdn_read(&parse, &builder);
	pdn_builder_free(&builder);
	pdn_arena_free(&arena);
	return parse.games != NULL && !parse.needs_skipping ? parse.used : 0;
}

size_t pdn_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text)
{
	struct pdn_end_search *const search = state;
	const bool may_reread = search->judged < REREAD_FREELY + REREADINGS * text.length;
	size_t end = 0;

	while (search->at < text.length)
		if ((take_byte(search, text.at) ||
		     ((stream->layout & PDN_LAYOUT_LINES) && search->line == search->at)) &&
		    (may_reread || (!search->in_comment && search->depth == 0)))
			end = search->at;
	if (end == 0)
		return 0;
	search->judged += end;
	return whole_length((struct pdn_text){text.at, with_remark(text, end)}, stream->layout);
}
