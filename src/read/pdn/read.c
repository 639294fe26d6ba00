/*
 * Reads PDN as the standard defines it, and as people write it: with titles, damaged tags, missing
 * terminators and the habits of books. One bad game must cost only that game, and nothing that may
 * be a move is dropped in silence.
 *
 * The folder, from the outside in:
 *	feed.c         cuts a file into batches of whole games; has PDN's pdn_format_reader
 *	shape.c        tells whether an unknown file holds PDN
 *	live.c         finds where a game ends on a live pipe
 *	read.c         the loop over games and tokens
 *	tags.c         [Event "Cup"], whole or damaged
 *	plain_moves.c  the hot path: 1. 32-28 19-23
 *	moves.c        any other word: move, number, mark, glyph, result
 *	comments.c     {comments}, %comments and stray text
 *	positions.c    files with a bare FEN on each line
 *	layout.c       the --layout of a book: pairs, replies, columns
 *	prose.c        guesses from the context whether text is prose or a move
 *	words.c        what a word looks like, whatever its context
 *	scan.c         the place in the text, white space, and reports
 *
 * pdn_read calls read_game for each game. There scan_game calls scan_token, which picks a file
 * above by the first character, until a terminator or the start of another game. It then takes what
 * still belongs to the game: a closing remark, and tags under the moves. There is no list of
 * tokens; each goes straight to the builder as a tag or a node. If more text is to follow and could
 * change the reading, read_game drops the game, and the caller tries again with more.
 */
#include "read/pdn/read.h"

#include "record/result.h"

/* A game that ends within so many bytes of an open end may look different with more text. */
enum { MARGIN = 4096 };

/* Bounds the search for the first move of a game or a variation, which keeps the time linear. */
enum { LEADING_COMMENTS_MAX = 8 };

static void skip_space(struct pdn_scanner *scanner)
{
	const char *at = scanner->at;
	const char *const feed = at + (*at == '\r');

	/* The commonest case, between two tags. */
	if (feed[0] == '\n' && feed[1] == '[') {
		pdn_scan_new_line(scanner, scanner->at = feed + 1);
		scanner->breaks = 1;
		return;
	}

	const char *const next = pdn_skip_space(at, &scanner->breaks);

	while (scanner->strict && at < next &&
	       (pdn_is_space(*at) || strncmp(at, "\xEF\xBB\xBF", 3) == 0))
		at += pdn_space_length(at);
	if (scanner->strict && at < next)
		pdn_scan_forbid(scanner, pdn_scan_place(scanner), "this kind of space");
	pdn_scan_to(scanner, next);
}

/* A bracket that is no tag's, as in "32-28 [diagram] 19-23". */
static void scan_bracket(struct pdn_scanner *scanner)
{
	const char *const at = scanner->at;
	const char *const next = pdn_skip_blanks(at + 1);

	if (*at == '[' && !(next >= scanner->end || pdn_is_newline(*next) || *next == '[')) {
		const char *const close = at + 1 + strcspn(at + 1, "[]{\r\n");

		/* In the body, what follows a bracket that is never closed may well be moves. */
		pdn_scan_stray(scanner, *close == ']'	    ? close + 1
					: scanner->has_play ? at + 1
							    : close);
		return;
	}
	pdn_scan_tolerate(scanner, PDN_DAMAGED_TAG, pdn_scan_place(scanner), "a stray '%c'", *at);
	scanner->at++;
}

/* Starts or ends a variation, unless it is a mark such as (!) or a time such as (0:01). */
static void scan_parenthesis(struct pdn_scanner *scanner)
{
	const bool opens = *scanner->at == '(';

	if (opens && pdn_mark_length(scanner->at) > 0) {
		pdn_scan_word(scanner);
	} else if (opens && pdn_time_length(scanner->at) > 0) {
		pdn_scan_stray(scanner, scanner->at + pdn_time_length(scanner->at));
	} else if (!opens && scanner->builder->depth == 0) {
		pdn_scan_stray(scanner, scanner->at + 1);
	} else {
		const struct pdn_node *const last = pdn_build_last(scanner->builder);

		if (!opens && last != NULL && last->kind == PDN_NODE_BEGIN)
			pdn_scan_forbid(scanner, last->place, "an empty variation");
		pdn_scan_drop_number(scanner);
		pdn_scan_node(scanner, opens ? PDN_NODE_BEGIN : PDN_NODE_END, 1);
	}
}

/* Whether a number has a line to itself among the tags or above move 1, as a page number may. */
static bool is_stray_number(const struct pdn_scanner *scanner)
{
	const char *const after = scanner->at + strspn(scanner->at, "0123456789");
	uint32_t breaks;

	if (scanner->numbered || pdn_space_length(after) == 0)
		return false;

	const char *const next = pdn_skip_space(after, &breaks);

	return breaks > 0 &&
	       (pdn_starts_tag(next) ? breaks == 1 : pdn_leads_to_first_move(next, scanner->end));
}

/*
 * Whether the rest of the line is a title or a signature, such as "Round 2, board 14". Within a
 * game, only a line that follows an empty line can be one.
 */
static bool is_prose(const struct pdn_scanner *scanner)
{
	const char *const at = scanner->at;

	if (scanner->has_tags && pdn_is_digit(*at) && at[1] != '.' && !scanner->has_play &&
	    is_stray_number(scanner))
		return true;
	if (scanner->has_tags || scanner->has_play) {
		if (scanner->breaks < 2 || scanner->numbered || scanner->builder->depth > 0 ||
		    pdn_is_digit(*at) || pdn_is_among(*at, "()$*.") || (*at == '-' && at[1] != '-'))
			return false;
		if (pdn_is_garbled_move(pdn_text_span(at, pdn_word_end(at, scanner->end))) &&
		    !pdn_leads_to_first_move(at, scanner->end))
			return false;
	} else if (scanner->numbered || scanner->builder->depth > 0 || *at == '$') {
		return false;
	}
	return !pdn_are_moves(scanner, at);
}

/* Reads a token that starts with no bracket, brace or sign of a comment. */
static void scan_text(struct pdn_scanner *scanner)
{
	const char *const at = scanner->at;

	if (!scanner->has_tags && !scanner->has_play && scanner->breaks > 0 && !scanner->numbered &&
	    scanner->builder->depth == 0 && pdn_scan_position(scanner))
		return;
	if (scanner->breaks > 0 && !pdn_is_digit(*at) && pdn_scan_tag(scanner))
		return;
	if (pdn_starts_setup(at)) {
		pdn_scan_setup(scanner);
	} else if (is_prose(scanner)) {
		pdn_scan_stray(scanner, pdn_prose_end(at, scanner->end));
	} else if (*at == '(' || *at == ')') {
		scan_parenthesis(scanner);
	} else {
		if (!scanner->has_tags && !scanner->has_play && !scanner->numbered)
			scanner->builder->game.place = pdn_scan_place(scanner);
		pdn_scan_plain_moves(scanner);
		if (scanner->at == at)
			pdn_scan_word(scanner);
	}
}

/* A semicolon starts a comment, except between moves, as in "32-28; 19-23;". */
static bool is_punctuation(const struct pdn_scanner *scanner)
{
	const char *const next = pdn_skip_blanks(scanner->at + 1);

	if (next >= scanner->end || pdn_is_newline(*next))
		return scanner->has_play && scanner->breaks == 0;
	return pdn_are_moves(scanner, next);
}

/*
 * Whether a semicolon inside a variation starts another one, as in (1. 33-28 18-23; 1. 31-27).
 * It does if the number behind it is that of the variation's first move.
 */
static bool starts_next_variation(const struct pdn_scanner *scanner)
{
	const struct pdn_builder *const builder = scanner->builder;
	uint32_t number;
	unsigned dots;

	if (builder->depth == 0 || builder->game.partial || builder->nodes.failed ||
	    pdn_number_length(pdn_after_space(scanner->at + 1), &number, &dots) == 0)
		return false;

	const struct pdn_node *const last = pdn_build_last(scanner->builder);
	const struct pdn_node *first = &builder->nodes.at[builder->open[builder->depth - 1] + 1];

	for (unsigned i = 0;
	     i < LEADING_COMMENTS_MAX && first < last && first->kind == PDN_NODE_COMMENT; i++)
		first++;
	return first <= last && pdn_kind_is_ply(first->kind) && first->number == number &&
	       number != 0 && !(first->flags & PDN_ELLIPSIS) == (dots == 1);
}

static void scan_next_variation(struct pdn_scanner *scanner)
{
	const struct pdn_text sign = {scanner->at, 1};

	pdn_scan_forbid(scanner, pdn_scan_place(scanner), "a semicolon between variations");
	pdn_scan_drop_number(scanner);
	pdn_build_node(scanner->builder, PDN_NODE_END, sign, pdn_scan_place(scanner));
	pdn_build_node(scanner->builder, PDN_NODE_BEGIN, sign, pdn_scan_place(scanner));
	scanner->at++;
}

/*
 * Whether two lines such as "W:W31:B20" start here. If one line of a list of positions has been
 * taken for moves, the rest of the list must not become part of that game.
 */
static bool resumes_list(const struct pdn_scanner *scanner)
{
	return !scanner->has_tags && scanner->builder->depth == 0 && scanner->breaks == 1 &&
	       pdn_starts_positions(scanner->at, scanner->end);
}

static void scan_token(struct pdn_scanner *scanner)
{
	const char c = *scanner->at;

	if (scanner->has_play && scanner->breaks > 0 && c != '[' &&
	    (pdn_starts_next_game(scanner) || resumes_list(scanner))) {
		pdn_scan_drop_number(scanner);
		pdn_scan_tolerate(scanner, PDN_MISSING_TERMINATOR, pdn_scan_place(scanner),
				  "a new game seems to start here, and this one has no terminator");
		scanner->ended = true;
	} else if (c == '[' || c == ']') {
		if (c == ']' || !pdn_scan_tag(scanner))
			scan_bracket(scanner);
	} else if (c == '{') {
		if (scanner->numbered)
			pdn_scan_forbid(scanner, pdn_scan_place(scanner),
					"a comment between a move and its number");
		pdn_scan_comment(scanner);
	} else if (c == ';' && starts_next_variation(scanner)) {
		scan_next_variation(scanner);
	} else if (c == '%' || (c == ';' && !is_punctuation(scanner))) {
		pdn_scan_line_comment(scanner);
	} else {
		scan_text(scanner);
	}
}

/* In [Result "4-6"] 1. 32-28 4-6, the score looks like a move until the game ends with it. */
static void take_back_score(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;
	const struct pdn_node *const last = pdn_build_last(builder);

	if (scanner->terminated || last == NULL || last->kind != PDN_NODE_MOVE || last->number != 0)
		return;

	const struct pdn_tag *const tag =
		pdn_build_find_tag(builder, &(struct pdn_tag){.tag_id = PDN_TAG_RESULT});

	if (tag == NULL || !pdn_text_equal(pdn_node_text(last), pdn_text_trim(tag->value)) ||
	    pdn_after_space(last->at + last->length) != scanner->at)
		return;
	pdn_scan_forbid(scanner, last->place, "this terminator");
	builder->game.terminator = pdn_node_text(last);
	builder->game.terminator_place = last->place;
	builder->nodes.count--;
}

/* Reads what follows the terminator and is still this game's, as in "2-0 *" or "2-0 on time". */
static void scan_trailer(struct pdn_scanner *scanner)
{
	for (;;) {
		uint32_t breaks;
		const char *const next = pdn_skip_space(scanner->at, &breaks);
		const size_t result = *next == '*' ? 1 : pdn_result_length(next);

		if (result == 0 && !pdn_is_closing_remark(scanner, next, breaks))
			return;
		if (breaks > 0 && pdn_starts_positions(next, scanner->end))
			return;
		skip_space(scanner);
		if (*next == '{') {
			pdn_scan_comment(scanner);
		} else if (*next == '%') {
			pdn_scan_line_comment(scanner);
		} else if (result == 0) {
			pdn_scan_stray(scanner, pdn_prose_end(next, scanner->end));
		} else if (*next == '*' || scanner->builder->game.terminator.length == 0) {
			pdn_scan_forbid(scanner, pdn_scan_place(scanner), "a second terminator");
			pdn_scan_word(scanner);
		} else {
			pdn_scan_stray(scanner, next + result);
		}
	}
}

/*
 * With --layout lines, whether the game ends with the line just read. An ordinary game may stand
 * among the others, so one whose moves are numbered goes on, up to the next move 1.
 */
static bool ends_with_line(const struct pdn_scanner *scanner)
{
	const struct pdn_builder *const builder = scanner->builder;
	const struct pdn_node *const nodes = builder->nodes.at;
	bool numbered = scanner->numbered;

	if (!scanner->has_play || scanner->breaks == 0 || builder->depth > 0)
		return false;
	for (size_t i = 0; i < builder->nodes.count && i <= LEADING_COMMENTS_MAX; i++)
		numbered |= pdn_kind_is_ply(nodes[i].kind) && nodes[i].number != 0;
	return !numbered || scanner->live || scanner->at >= scanner->end ||
	       pdn_starts_first_move(scanner->at);
}

static void scan_game(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;
	struct pdn_game *const game = &builder->game;
	const size_t first_node = builder->nodes.count;

	scanner->has_tags = scanner->has_values = scanner->has_play = false;
	scanner->ended = scanner->told_punctuation = false;
	scanner->numbered = scanner->terminated = scanner->listed = false;
	scanner->breaks = 1;
	pdn_scan_start_body(scanner);
	while (scanner->at < scanner->end) {
		if (!(scanner->layout & PDN_LAYOUT_PAIRS) || !pdn_scan_pair(scanner))
			scan_token(scanner);
		if (scanner->ended)
			break;
		skip_space(scanner);
		if ((scanner->layout & PDN_LAYOUT_LINES) && ends_with_line(scanner)) {
			scanner->ended = true;
			break;
		}
	}
	if (scanner->listed)
		return;
	pdn_scan_drop_number(scanner);
	if (builder->depth == 0) {
		take_back_score(scanner);
		scan_trailer(scanner);
	} else if (!builder->game.partial && !builder->nodes.failed) {
		pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX,
				 builder->nodes.at[builder->open[0]].place,
				 "this variation is never closed: a ')' is missing");
	}
	game->body.text = pdn_text_span(game->body.text.at, scanner->at);
	game->body.end_node = (uint32_t)builder->nodes.count;
	game->body.terminated = scanner->terminated || game->terminator.length > 0;
	if (builder->depth == 0)
		pdn_scan_trailing_tags(scanner);
	if (scanner->layout & PDN_LAYOUT_PAIRS)
		pdn_report_stray_pairs(builder, first_node);
}

/* Prose after the last game is no game. Reads it again, from start, as a part of the last game. */
static void append_text(struct pdn_scanner *scanner, const struct pdn_scanner *start,
			struct pdn_game *game)
{
	*scanner = *start;
	pdn_build_resume(scanner->builder, game);
	scan_game(scanner);
	scanner->builder->game.place = game->place;
	scanner->builder->game.body = game->body;
	scanner->builder->game.source = pdn_text_span(game->source.at, scanner->at);

	const struct pdn_game *const longer = pdn_build_finish(scanner->builder);

	if (longer != NULL)
		*game = *longer;
}

static void note_progress(struct pdn_parse *parse, const struct pdn_scanner *scanner)
{
	parse->used = (size_t)(scanner->at - parse->text.at);
	parse->lines = scanner->line - 1;
	parse->column = pdn_scan_place(scanner).column - 1;
}

/* The standard lets the last game do without a terminator, so this is never an error. */
static void warn_if_cut(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;

	if (scanner->ended || builder->game.terminator.length > 0)
		return;

	const struct pdn_tag *const tag =
		pdn_build_find_tag(builder, &(struct pdn_tag){.tag_id = PDN_TAG_RESULT});
	const struct pdn_node *const last = pdn_build_last(builder);

	if (tag == NULL || pdn_result_of(pdn_text_trim(tag->value)) == PDN_NO_RESULT)
		return;
	builder->game.doubts |= PDN_MAY_BE_CUT;
	pdn_build_report(builder, PDN_WARNING, PDN_MISSING_TERMINATOR,
			 last != NULL ? last->place : tag->place,
			 "the game has a result, but the input ends here with no "
			 "terminator: it may have been cut short");
}

/* Whether the game just scanned may look different when more text follows. */
static bool may_go_on(const struct pdn_scanner *scanner)
{
	if (scanner->needs_more)
		return true;
	if (!scanner->live)
		return scanner->end - scanner->at < MARGIN;
	return !scanner->ended ||
	       (scanner->builder->depth > 0 && pdn_after_space(scanner->at) >= scanner->end);
}

/*
 * Reads a game. Null if it may not be whole yet, if it was only text and has been appended to the
 * last game, or without memory.
 */
static struct pdn_game *read_game(struct pdn_parse *parse, struct pdn_scanner *scanner,
				  struct pdn_game *last)
{
	struct pdn_builder *const builder = scanner->builder;
	const struct pdn_scanner start = *scanner;

	pdn_build_start(builder, pdn_scan_place(scanner));
	scan_game(scanner);

	const struct pdn_text source = pdn_text_span(start.at, scanner->at);
	const bool open = parse->open_ended && may_go_on(scanner);
	const bool only_text = !scanner->has_values && !scanner->has_play && !scanner->ended;

	if (pdn_text_trim(source).length > PDN_GAME_BYTES_MAX) {
		pdn_build_too_large(builder);
		parse->needs_skipping = open && (!scanner->ended || scanner->needs_more);
		parse->among_tags = !scanner->has_play;
	} else if (open) {
		return NULL;
	} else if (only_text && last != NULL) {
		append_text(scanner, &start, last);
		note_progress(parse, scanner);
		return NULL;
	} else {
		parse->only_text = only_text;
		warn_if_cut(scanner);
		builder->game.has_layout = scanner->layout != 0;
		if (scanner->layout != 0)
			pdn_order_nodes(builder, scanner->layout);
	}
	builder->game.source = source;
	note_progress(parse, scanner);
	return pdn_build_finish(builder);
}

void pdn_read(struct pdn_parse *parse, struct pdn_builder *builder)
{
	struct pdn_scanner scanner = {.builder = builder,
				      .at = parse->text.at,
				      .end = pdn_text_end(parse->text),
				      .line = 1,
				      .to_column =
					      (ptrdiff_t)(parse->text.length + parse->column + 1),
				      .layout = parse->layout,
				      .strict = parse->strict,
				      .live = parse->live,
				      .unpaired_until = parse->text.at};
	struct pdn_game *last = NULL;

	while (!parse->needs_skipping) {
		const char *next = pdn_after_space(scanner.at);

		/* A CR at an open end is left unread, since a line feed may belong to it. */
		next -= parse->open_ended && next == scanner.end && next > scanner.at &&
			next[-1] == '\r';
		pdn_scan_to(&scanner, next);
		note_progress(parse, &scanner);

		struct pdn_game *const game = next < scanner.end && *next != '\r'
						      ? read_game(parse, &scanner, last)
						      : NULL;

		if (game == NULL)
			return;
		*(last != NULL ? &last->next : &parse->games) = game;
		last = game;
	}
}
