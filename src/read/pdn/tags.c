/*
 * Reads tags. Nearly all are exactly [Name "value"], which scan_plain reads eight bytes at a time.
 * Any other goes through scan_shape, which accepts a lost or doubled bracket, curly quotes and
 * quotes that are not escaped, and names the damage. A tag may also be the only sign that the next
 * game has begun, if it follows a move or repeats a tag of the game in hand.
 */
#include "read/pdn/scan.h"

#include "base/word.h"

enum { VALUE_LINES_MAX = 8, HEADER_TAGS_SEEN = 8, BLOCK_TAGS_SEEN = 32 };

/* Where the parts of a tag lie, and what is wrong with the tag. */
struct shape {
	struct pdn_text name;
	struct pdn_text value;
	const char *end;
	const char *damage;
	bool unclosed;
	bool bare;  /* only a name, as in [Empty] */
	bool plain; /* printable ASCII on one line, with nothing escaped */
};

/* The length of a straight, curly or angle quote at this point, or zero. */
static size_t quote_length(const char *at)
{
	const unsigned char *const bytes = (const unsigned char *)at;

	if (*at == '"')
		return 1;
	if (bytes[0] == 0xC2)
		return bytes[1] == 0xAB || bytes[1] == 0xBB ? 2 : 0;
	return bytes[0] == 0xE2 && bytes[1] == 0x80 && bytes[2] >= 0x9C && bytes[2] <= 0x9E ? 3 : 0;
}

/* Reads up to a quote, a bracket or the end of the line. */
static const char *scan_name(const char *at, struct pdn_text *name)
{
	const char *end = at = pdn_skip_blanks(at);

	*name = (struct pdn_text){at, 0};
	while (name->length <= PDN_TAG_NAME_MAX && (unsigned char)*end >= ' ' &&
	       !pdn_is_among(*end, "[]{}") && quote_length(end) == 0) {
		name->length = (size_t)(++end - at);
		end = pdn_skip_blanks(end);
	}
	return end;
}

static bool starts_quoted(const char *at)
{
	struct pdn_text name;

	return quote_length(scan_name(at, &name)) > 0 && pdn_is_tag_name(name);
}

static inline const char *skip_letters(const char *at)
{
	for (;; at += sizeof(uint64_t)) {
		const uint64_t stops =
			pdn_mark_outside(pdn_word_at(at) | PDN_EACH_BYTE(0x20), 'a', 'z');

		if (stops != 0)
			return at + pdn_first_mark(stops);
	}
}

/* The quote after a name of plain letters and one space, or null. */
static inline const char *plain_name(const char *name)
{
	const char *const end = skip_letters(name);

	return pdn_is_upper(*name) && end[0] == ' ' && end[1] == '"' &&
			       end - name <= PDN_TAG_NAME_MAX
		       ? end + 1
		       : NULL;
}

bool pdn_starts_tag(const char *at)
{
	return *at == '[' && (plain_name(at + 1) != NULL || starts_quoted(at + 1 + (at[1] == '[')));
}

/* Stops at a quote, a backslash, a control character below the space, or what is not ASCII. */
static inline const char *skip_plain_value(const char *at)
{
	for (;; at += sizeof(uint64_t)) {
		const uint64_t word = pdn_word_at(at);
		const uint64_t stops = pdn_mark_outside(word, ' ', 0x7F) |
				       pdn_mark_equal(word, '"') | pdn_mark_equal(word, '\\');

		if (stops != 0)
			return at + pdn_first_mark(stops);
	}
}

/* The hot path: [Name "value"], exactly. */
static inline __attribute__((always_inline)) bool scan_plain(const char *at, struct shape *shape)
{
	const char *const quote = plain_name(++at);
	const char *const first_stop = quote != NULL ? skip_plain_value(quote + 1) : NULL;
	const char *end = first_stop;

	if (quote == NULL)
		return false;
	while (!pdn_is_ascii(*end) && quote_length(end) == 0)
		end = skip_plain_value(end + 1);
	if (end[0] != '"' || end[1] != ']' || end[2] == ']')
		return false;
	shape->name = pdn_text_span(at, quote - 1);
	shape->value = pdn_text_span(quote + 1, end);
	shape->end = end + 2;
	shape->plain = end == first_stop;
	return true;
}

static bool ends_tag_line(const char *at, const char *end)
{
	at = pdn_skip_blanks(at);
	return at >= end || pdn_is_newline(*at) || pdn_starts_tag(at);
}

/*
 * Whether the quote at this point ends the value; if so, completes the shape. In [Event "The "Big"
 * Cup"] only the last does, since a bracket or the end of the line must follow.
 */
static bool try_close(const char *at, const char *end, bool curly, struct shape *shape)
{
	const char *const next = pdn_skip_blanks(at + quote_length(at));
	const bool escaped = at > shape->value.at && at[-1] == '\\';
	const bool bracket = *next == ']';

	/* An escaped quote, or a curly one in straight quotes, needs both to follow it. */
	if (escaped || (*at != '"' && !curly) ? !bracket || !ends_tag_line(next + 1, end)
					      : !bracket && !ends_tag_line(next, end))
		return false;
	shape->value.length = (size_t)(at - shape->value.at);
	shape->end = next;
	while (*shape->end == ']')
		shape->end++;
	if (shape->end != next + 1)
		shape->damage = bracket ? "a doubled ']'" : "no closing ']'";
	return true;
}

/* A value that runs on over a few lines, with no quote or bracket on the way. */
static bool scan_long_value(const char *at, struct shape *shape)
{
	for (unsigned lines = 0; lines < VALUE_LINES_MAX && pdn_is_newline(*at); lines++) {
		at += 1 + strcspn(at + 1, "\"[]\r\n");
		if (at[0] == '"' && at[1] == ']') {
			shape->value.length = (size_t)(at - shape->value.at);
			shape->end = at + 2;
			return true;
		}
	}
	return false;
}

static void scan_value(struct pdn_scanner *scanner, const char *at, struct shape *shape)
{
	const bool curly = *at != '"';
	bool inner_quote = false;

	shape->value.at = at += quote_length(at);
	if (curly)
		shape->damage = "curly quotes";
	for (; at < scanner->end && !pdn_is_newline(*at); at++) {
		if (quote_length(at) == 0)
			continue;
		if (try_close(at, scanner->end, curly, shape)) {
			if (inner_quote)
				shape->damage = "a quote that is not escaped";
			return;
		}
		inner_quote |= *at == '"' && at[-1] != '\\';
	}
	scanner->needs_more |= at == scanner->end;
	if (!pdn_text_has(pdn_text_span(shape->value.at, at), ']') && scan_long_value(at, shape))
		return;
	shape->value = pdn_text_trim(pdn_text_span(shape->value.at, at));
	shape->value.length -= shape->value.length > 0 && pdn_text_end(shape->value)[-1] == ']';
	shape->end = at;
	shape->unclosed = true;
}

/* [Empty], or [Name value] with no quotes. */
static bool scan_unquoted(const char *close, struct shape *shape)
{
	struct pdn_text rest = shape->name;

	shape->name = pdn_text_word(&rest);
	shape->value = pdn_text_trim(rest);
	shape->end = close + 1;
	shape->bare = shape->value.length == 0;
	shape->damage = shape->value.length > 0 ? "no quotes" : "no value";
	return pdn_is_tag_name(shape->name) &&
	       (shape->value.length == 0 || pdn_tag_id_of(shape->name) != PDN_TAG_OTHER);
}

static bool scan_shape(struct pdn_scanner *scanner, struct shape *shape)
{
	const char *at = scanner->at;
	const bool bracket = *at == '[';

	if (bracket && scan_plain(at, shape))
		return true;
	if (!bracket || at[1] == '[')
		shape->damage = bracket ? "a doubled '['" : "no opening '['";
	at = scan_name(at + bracket + (bracket && at[1] == '['), &shape->name);
	if (*at == ']')
		return bracket && !scanner->has_play && scan_unquoted(at, shape);
	if (quote_length(at) == 0 || !pdn_is_tag_name(shape->name))
		return false;
	/* Without its bracket a tag needs all else in order, lest prose be taken for one. */
	if (!bracket && !pdn_is_standard_name(shape->name) &&
	    (pdn_tag_id_of(shape->name) == PDN_TAG_OTHER || pdn_text_has(shape->name, '/')))
		return false;
	scan_value(scanner, at, shape);
	return bracket || (!shape->unclosed && shape->end[-1] == ']');
}

static inline struct pdn_tag tag_of(const struct shape *shape, struct pdn_place place)
{
	return (struct pdn_tag){shape->name, shape->value, place,
				pdn_tag_id_given(shape->name, shape->value)};
}

/* As scan_shape, for a tag with its bracket further on in the text. */
static bool peek_shape(const char *at, const char *end, struct shape *shape)
{
	*shape = (struct shape){0};
	return *at == '[' && scan_shape(&(struct pdn_scanner){.at = at, .end = end}, shape);
}

/*
 * Drops the backslash before a quote or an apostrophe. A value that ends in a backslash is written
 * with a space behind, as in "C:\ ", and that space goes too.
 */
static struct pdn_text unescape(struct pdn_arena *arena, struct pdn_text value)
{
	char *const copy = pdn_text_has(value, '\\') ? pdn_arena_alloc(arena, value.length) : NULL;
	size_t length = 0;

	if (copy == NULL)
		return value;
	value.length -= pdn_text_end(value)[-1] == ' ' && pdn_ends_in_backslash(value);
	for (size_t i = 0; i < value.length; i++)
		if (value.at[i] != '\\' || i + 1 == value.length ||
		    !pdn_is_among(value.at[i + 1], "\"'"))
			copy[length++] = value.at[i];
	return (struct pdn_text){copy, length};
}

static void report(struct pdn_scanner *scanner, const struct shape *shape, struct pdn_place place)
{
	if (shape->unclosed)
		pdn_build_report(scanner->builder, PDN_ERROR, PDN_SYNTAX, place,
				 "the value of the %.*s tag is never closed: a quote is missing",
				 PDN_SHOW(shape->name));
	else if (shape->damage != NULL)
		pdn_scan_tolerate(scanner, PDN_DAMAGED_TAG, place, "the %.*s tag has %s",
				  PDN_SHOW(shape->name), shape->damage);
	if (!pdn_is_standard_name(shape->name))
		pdn_scan_forbid(scanner, place, "this name for a tag");
}

/*
 * Whether a tag that repeats the game's first one starts another game, though nothing stands
 * between them. It does in [FEN "..."] [FEN "..."], or if further tags repeat too and some value
 * differs. At is the end of the tag.
 */
static bool starts_header(const struct pdn_scanner *scanner, const struct pdn_tag *tag,
			  const char *at)
{
	const struct pdn_builder *const builder = scanner->builder;
	const struct pdn_tag *const first = builder->tags.at;
	struct shape shape;
	bool repeats = false;
	bool differs = !pdn_text_equal(first->value, unescape(builder->arena, tag->value));

	if (tag->tag_id == PDN_TAG_FEN && builder->tags.count == 1)
		return differs;
	for (unsigned i = 0;
	     i < HEADER_TAGS_SEEN && peek_shape(pdn_after_space(at), scanner->end, &shape); i++) {
		const struct pdn_tag next = tag_of(&shape, tag->place);
		const struct pdn_tag *const earlier = pdn_build_find_tag(builder, &next);

		if (earlier != NULL && earlier != first) {
			repeats = true;
			differs |= !pdn_text_has(next.value, '"') &&
				   !pdn_text_equal(earlier->value,
						   unescape(builder->arena, next.value));
		}
		at = shape.end + strspn(shape.end, "]");
	}
	return differs && repeats;
}

/* Tags with no empty line between them. */
struct block {
	const char *next; /* what follows them */
	uint32_t breaks;  /* the line ends before that */
	unsigned count;
	bool repeats; /* the game has one of them already */
	bool opens;   /* one of them is of a kind that a game starts with */
};

/* Looks ahead over the tags at this point. Without a builder, repeats stays false. */
static struct block look_at_block(const struct pdn_builder *builder, const char *at,
				  const char *end)
{
	struct block block = {.next = at};
	struct shape shape;

	while (block.count < BLOCK_TAGS_SEEN && block.breaks < 2 &&
	       peek_shape(block.next, end, &shape)) {
		const struct pdn_tag tag = tag_of(&shape, (struct pdn_place){0});

		block.count++;
		block.repeats |=
			builder != NULL && !shape.bare && pdn_build_find_tag(builder, &tag) != NULL;
		block.opens |= tag.tag_id == PDN_TAG_EVENT || tag.tag_id == PDN_TAG_FEN;
		block.next = pdn_skip_space(shape.end, &block.breaks);
		if (block.opens && builder == NULL)
			break;
	}
	return block;
}

/* Whether the block heads no game: it has no Event or FEN, and no moves follow it. */
static bool stands_apart(const struct block *block, const char *end)
{
	return block->count > 0 && !block->opens &&
	       (block->next >= end || (block->breaks > 1 && *block->next == '['));
}

bool pdn_tags_may_trail(const char *at, const char *end)
{
	const struct block block = look_at_block(NULL, at, end);

	return stands_apart(&block, end) || (!block.opens && end - block.next < PDN_TAG_ROOM);
}

/*
 * How many tags at this point are the finished game's, as a [PlyCount "80"] right under "2-0" is if
 * an empty line parts it from the next game.
 */
static unsigned count_trailing(struct pdn_scanner *scanner, const char *at, uint32_t breaks)
{
	if (*at != '[' || breaks > 1 || !pdn_tags_may_trail(at, scanner->end))
		return 0;

	const struct block block = look_at_block(scanner->builder, at, scanner->end);

	scanner->needs_more |= !scanner->live && scanner->end - block.next < PDN_TAG_ROOM;
	return stands_apart(&block, scanner->end) && !block.repeats ? block.count : 0;
}

/*
 * Whether the tag at the scanner belongs to the next game. It does after a move. Without moves, the
 * game must have a tag of that name, or of a name in the same block if an empty line comes first.
 */
static bool starts_game(const struct pdn_scanner *scanner, const struct pdn_tag *tag,
			const struct shape *shape)
{
	const struct pdn_builder *const builder = scanner->builder;

	if (scanner->has_play || builder->depth > 0)
		return true;
	if (scanner->has_values && scanner->breaks > 1)
		return look_at_block(builder, scanner->at, scanner->end).repeats ||
		       (!shape->bare && pdn_build_find_tag(builder, tag) != NULL);
	if (builder->game.tag_index[tag->tag_id] == 0 || shape->bare)
		return false;

	const struct pdn_tag *const earlier = pdn_build_find_tag(builder, tag);

	return earlier != NULL &&
	       (builder->nodes.count > 0 ||
		(earlier == builder->tags.at &&
		 starts_header(scanner, tag, shape->end + strspn(shape->end, "]"))));
}

static inline void add_tag(struct pdn_scanner *scanner, struct pdn_tag *tag,
			   const struct shape *shape)
{
	if (shape->plain) {
		scanner->at = shape->end;
	} else {
		tag->value = unescape(scanner->builder->arena, tag->value);
		report(scanner, shape, tag->place);
		pdn_scan_to(scanner, shape->end);
	}
	pdn_build_tag(scanner->builder, tag);
}

/* The hot path: plain tags, a line each, that the game does not have yet. */
static void scan_more_tags(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;

	for (;;) {
		const char *const end = pdn_is_newline(*scanner->at) || scanner->strict
						? scanner->at
						: pdn_skip_blanks(scanner->at);
		const char *const feed = end + (*end == '\r');
		struct shape shape;

		if (feed[0] != '\n' || feed[1] != '[' || !scan_plain(feed + 1, &shape) ||
		    !shape.plain)
			return;

		const struct pdn_tag tag = {shape.name,
					    shape.value,
					    {scanner->line + 1, 1},
					    pdn_tag_id_given(shape.name, shape.value)};

		if (!pdn_build_new_tag(builder, &tag))
			return;
		pdn_scan_new_line(scanner, feed + 1);
		scanner->at = shape.end;
		scanner->has_values = true;
	}
}

bool pdn_scan_tag(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;
	struct shape shape = {0};

	if (!scan_shape(scanner, &shape))
		return false;

	struct pdn_tag tag = tag_of(&shape, pdn_scan_place(scanner));

	if (starts_game(scanner, &tag, &shape)) {
		scanner->ended = true;
		pdn_scan_drop_number(scanner);
		if (builder->depth == 0)
			pdn_scan_tolerate(scanner, PDN_MISSING_TERMINATOR, tag.place,
					  "the game before this tag has no terminator");
		return true;
	}
	if (!scanner->has_tags)
		builder->game.place = tag.place;
	scanner->has_tags = true;
	scanner->has_values |= !shape.bare;
	add_tag(scanner, &tag, &shape);
	scan_more_tags(scanner);
	pdn_scan_start_body(scanner);
	return true;
}

void pdn_scan_trailing_tags(struct pdn_scanner *scanner)
{
	/* A game with no terminator has ended at the tag itself. */
	uint32_t breaks = scanner->breaks;
	const char *next = scanner->terminated || *scanner->at != '['
				   ? pdn_skip_space(scanner->at, &breaks)
				   : scanner->at;
	const unsigned count =
		scanner->has_play && !scanner->strict ? count_trailing(scanner, next, breaks) : 0;

	for (unsigned i = 0; i < count; i++) {
		struct shape shape;

		peek_shape(next, scanner->end, &shape);
		pdn_scan_to(scanner, next);

		struct pdn_tag tag = tag_of(&shape, pdn_scan_place(scanner));

		if (!shape.bare)
			pdn_scan_tolerate(scanner, PDN_DAMAGED_TAG, tag.place,
					  "the %.*s tag stands after the moves of its game",
					  PDN_SHOW(tag.name));
		add_tag(scanner, &tag, &shape);
		next = pdn_skip_space(scanner->at, &breaks);
	}
}
