/*
 * Cuts XML into pieces for the parser, and recognises XML. Left to itself, libxml2 would wait for
 * the end of an unclosed comment or quote through all later games. So the text is cut before each
 * <game> and round each section (a comment, CDATA or a processing instruction), and a section that
 * is not closed within its own game is reported as such. The same cuts show where a game ends on a
 * live pipe.
 */
#include "read/xml/shape.h"

#include "read/element.h"
#include "read/readers.h"

/* Room to see what any markup is; and the most that the parser gets at once. */
enum { MARKUP_ROOM = 16, PIECE_MAX = 1 << 20 };

/* A comment may not hold two hyphens, so it ends at the first two or is broken. */
static const struct {
	const char *open;
	const char *stop;
	const char *close;
} sections[] = {
	[PDN_PIECE_COMMENT] = {"<!--", "--", "-->"},
	[PDN_PIECE_CDATA] = {PDN_CDATA_OPEN, PDN_CDATA_CLOSE, PDN_CDATA_CLOSE},
	[PDN_PIECE_INSTRUCTION] = {"<?", "?>", "?>"},
};

static enum pdn_xml_piece_kind kind_of(struct pdn_text text)
{
	if (text.length < 2 || text.at[0] != '<' || !pdn_is_among(text.at[1], "!?g"))
		return PDN_PIECE_OTHER;
	for (enum pdn_xml_piece_kind kind = PDN_PIECE_COMMENT; kind < PDN_PIECE_GAME; kind++)
		if (pdn_text_starts(text, sections[kind].open))
			return kind;
	return pdn_text_starts(text, "<game") && text.length > strlen("<game") &&
			       pdn_is_among(text.at[strlen("<game")], " \t\r\n>/")
		       ? PDN_PIECE_GAME
		       : PDN_PIECE_OTHER;
}

/* Whether a section has run out of its game, and is closed only by the end of a later one. */
static bool borrows_its_end(enum pdn_xml_piece_kind kind, struct pdn_text content)
{
	const char *const later = pdn_find(content, sections[kind].open);

	if (later == NULL)
		return false;
	content = pdn_text_span(content.at, later);

	const char *const game = pdn_find(content, "<game");

	return game != NULL && (kind == PDN_PIECE_INSTRUCTION ||
				pdn_find(pdn_text_span(content.at, game), "</game") != NULL);
}

static struct pdn_xml_piece cut_section(struct pdn_xml_cutter *cutter, enum pdn_xml_piece_kind kind,
					struct pdn_text text, bool open_ended)
{
	const size_t opening = strlen(sections[kind].open);
	uint64_t *const searched = &cutter->searched[kind];
	const size_t from = *searched > cutter->offset + opening
				    ? (size_t)(*searched - cutter->offset)
				    : opening;
	const char *const stop = pdn_find(pdn_text_after(text, from), sections[kind].stop);
	const size_t reach = stop != NULL ? (size_t)(stop - text.at) : text.length;
	const size_t length = reach + strlen(sections[kind].close);

	if (reach > MARKUP_ROOM)
		*searched = cutter->offset + reach - MARKUP_ROOM;
	if (reach <= PDN_GAME_BYTES_MAX && length > text.length && open_ended)
		return (struct pdn_xml_piece){kind, {text.at, 0}, false};
	if (reach > PDN_GAME_BYTES_MAX ||
	    !pdn_text_starts(pdn_text_after(text, reach), sections[kind].close) ||
	    borrows_its_end(kind, (struct pdn_text){text.at + opening, reach - opening}))
		return (struct pdn_xml_piece){kind, {text.at, opening}, true};
	return (struct pdn_xml_piece){kind, {text.at, length}, false};
}

/* The length of what comes before the next section, or the next start or end of a game. */
static size_t plain_length(struct pdn_text text, size_t limit, bool by_tag)
{
	const char *end = text.at + limit;

	for (const char *at = text.at + 1; (at = memchr(at, '<', (size_t)(end - at))) != NULL;
	     at++) {
		const struct pdn_text rest = pdn_text_span(at, pdn_text_end(text));

		if (by_tag || kind_of(rest) != PDN_PIECE_OTHER || pdn_text_starts(rest, "</game")) {
			end = at;
			break;
		}
	}

	const char *const bracket = by_tag ? memchr(text.at, '>', (size_t)(end - text.at)) : NULL;

	return (size_t)((bracket != NULL ? bracket + 1 : end) - text.at);
}

struct pdn_xml_piece pdn_xml_cut(struct pdn_xml_cutter *cutter, struct pdn_text text,
				 bool open_ended, bool by_tag)
{
	const size_t held_back = open_ended ? MARKUP_ROOM : 0;
	struct pdn_xml_piece piece = {kind_of(text), {text.at, 0}, false};

	if (text.length <= held_back)
		return piece;

	const size_t limit = text.length - held_back;

	if (piece.kind < PDN_PIECE_GAME)
		piece = cut_section(cutter, piece.kind, text, open_ended);
	else
		piece.text.length = plain_length(text, limit < PIECE_MAX ? limit : PIECE_MAX,
						 by_tag || pdn_text_starts(text, "</game"));
	return piece;
}

static bool starts_declaration(struct pdn_text text)
{
	return text.length > strlen("<?xml") && pdn_text_starts(text, "<?xml") &&
	       pdn_is_space(text.at[strlen("<?xml")]);
}

bool pdn_xml_is_aside(const struct pdn_xml_piece *piece)
{
	return !piece->unclosed &&
	       (piece->kind == PDN_PIECE_COMMENT ||
		(piece->kind == PDN_PIECE_INSTRUCTION && !starts_declaration(piece->text)));
}

void pdn_xml_report_not_kept(struct pdn_diagnostics *list, struct pdn_arena *arena,
			     struct pdn_place place, struct pdn_text markup)
{
	const struct pdn_text line = pdn_text_trim(pdn_text_cut(&markup, '\n'));

	pdn_diagnose(list, arena, PDN_WARNING, PDN_NOT_KEPT, place,
		     "'%.*s' is no part of a game, and is not kept when games are written",
		     PDN_SHOW(pdn_text_clip(line, PDN_VALUE_SHOWN)));
}

/* Whether the piece is the end tag of a game or of the document, or such an empty element. */
static bool closes_game(struct pdn_text tag)
{
	const bool is_end = pdn_text_starts(tag, "</");

	if (tag.at[0] != '<' || !pdn_text_ends_like(tag, is_end ? ">" : "/>"))
		return false;

	const char *const name = tag.at + 1 + is_end;

	return pdn_text_choice((struct pdn_text){name, strcspn(name, " \t\r\n/>")}, "game|games") >=
	       0;
}

size_t pdn_xml_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text)
{
	struct pdn_xml_end_search *const search = state;
	struct pdn_xml_cutter *const cutter = &search->cutter;
	/* Up to the last '>', all markup has arrived far enough to show its kind. */
	const char *const last = pdn_text_last(pdn_text_after(text, search->seen), '>');

	(void)stream;
	search->seen = text.length;
	while (last != NULL && text.at + cutter->offset <= last) {
		const struct pdn_text rest = pdn_text_span(text.at + cutter->offset, last + 1);
		const enum pdn_xml_piece_kind kind = kind_of(rest);
		const struct pdn_xml_piece piece = kind < PDN_PIECE_GAME
							   ? cut_section(cutter, kind, rest, true)
							   : pdn_xml_cut(cutter, rest, false, true);

		if (piece.text.length == 0)
			break;
		cutter->offset += piece.text.length;
		if (closes_game(piece.text))
			return (size_t)cutter->offset;
	}
	return 0;
}

/* PDN that was copied from a web page may start with one of these. */
static bool is_html(struct pdn_text name)
{
	struct pdn_text names =
		pdn_text_of("html head body meta article section div center table tr "
			    "td blockquote pre code p br hr h1 h2 h3 span font a b i "
			    "strong em img ul ol li");

	while (names.length > 0)
		if (pdn_text_alike(pdn_text_word(&names), name))
			return true;
	return false;
}

/*
 * Whether an element starts here that is empty or holds another. A title in angle brackets does
 * neither, and is never closed.
 */
static bool starts_root(struct pdn_text text)
{
	if (text.length < 2 || text.at[0] != '<' || !pdn_is_letter(text.at[1]))
		return false;

	struct pdn_text rest = pdn_text_after(text, 1);
	struct pdn_text tag = pdn_text_cut(&rest, '>');
	const bool empty = pdn_text_ends_like(tag, "/");

	tag.length -= empty;
	if (is_html(pdn_text_word(&tag)))
		return false;
	return empty || (pdn_text_starts(pdn_text_trim(rest), "<") &&
			 (pdn_find(rest, "</") != NULL || pdn_find(rest, "/>") != NULL));
}

static bool starts_instruction(struct pdn_text text)
{
	return pdn_text_starts(text, "<?") && text.length > 2 &&
	       (pdn_is_letter(text.at[2]) || text.at[2] == '_');
}

bool pdn_xml_starts(struct pdn_text text)
{
	return pdn_text_starts(text, "<game") || pdn_text_starts(text, "<!") ||
	       starts_instruction(text) || starts_root(text);
}

enum { MARKUP_MAX = 1024 };

/* What follows the markup that starts the text, and any white space. Empty if it has no end. */
static struct pdn_text after_markup(struct pdn_text text)
{
	const char *const end =
		memchr(text.at, '>', text.length < MARKUP_MAX ? text.length : MARKUP_MAX);

	return pdn_text_trim_start(
		pdn_text_after(text, end != NULL ? (size_t)(end + 1 - text.at) : text.length));
}

/* One piece of markup may be a mention. A document goes on with another. */
bool pdn_xml_starts_amid_prose(struct pdn_text text)
{
	static const char *const contents[] = {"<tag ", "<move ",     "<comment", "<setup", "<gap",
					       "<nag ", "<variation", "</game",	  "<!--",   "<?"};

	if (pdn_text_starts(text, "<?xml"))
		return pdn_text_starts(after_markup(text), "<");
	if (pdn_text_starts(text, "<games"))
		text = after_markup(text);
	if (!pdn_text_starts(text, "<game"))
		return false;
	text = after_markup(text);
	for (size_t i = 0; i < PDN_COUNT(contents); i++)
		if (pdn_text_starts(text, contents[i]))
			return true;
	return false;
}

bool pdn_xml_starts_line(struct pdn_text line, bool after_damage)
{
	return after_damage ? line.at[0] == '<'
			    : pdn_text_starts(line, "<game") || pdn_text_starts(line, "<?");
}

enum pdn_answer pdn_xml_starts_live(struct pdn_text text, bool follows_own)
{
	(void)follows_own;
	if (text.at[0] != '<')
		return PDN_NO;
	if (text.length < 2)
		return PDN_NEEDS_MORE_TEXT;
	return pdn_is_among(text.at[1], "g!?/") ? PDN_YES : PDN_NO;
}

bool pdn_xml_shows_games(struct pdn_text text)
{
	return pdn_text_starts(text, "<") && pdn_find(text, "<game") != NULL;
}

/* As in <?xml version="1.0" encoding="ISO-8859-1"?>. */
bool pdn_xml_declares_encoding(struct pdn_text text, char encoding[PDN_ENCODING_MAX])
{
	if (!starts_declaration(text))
		return false;

	const struct pdn_text declaration = pdn_text_cut(&text, '>');
	const char *const key = pdn_find(declaration, "encoding");

	encoding[0] = '\0';
	if (key == NULL)
		return true;
	text = pdn_text_span(key, pdn_text_end(declaration));
	pdn_text_cut(&text, '=');
	text = pdn_text_trim(text);
	if (text.length == 0)
		return true;

	struct pdn_text rest = pdn_text_after(text, 1);
	const struct pdn_text name = pdn_text_cut(&rest, text.at[0]);

	if (name.length < PDN_ENCODING_MAX && !pdn_text_has(name, '/') &&
	    !pdn_text_is_like(pdn_text_clip(name, 3), "UTF")) {
		memcpy(encoding, name.at, name.length);
		encoding[name.length] = '\0';
	}
	return true;
}

static struct pdn_xml_piece first_piece(struct pdn_text text)
{
	return pdn_xml_cut(&(struct pdn_xml_cutter){0}, text, false, true);
}

static bool starts_aside(struct pdn_text text)
{
	if (!pdn_text_starts(text, "<!--") && !starts_instruction(text))
		return false;

	const struct pdn_xml_piece piece = first_piece(text);

	return pdn_xml_is_aside(&piece);
}

static bool feed_aside(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		       struct pdn_builder *builder)
{
	const struct pdn_text aside = first_piece(pdn_buffer_text(&stream->carry)).text;

	(void)state;
	(void)builder;
	pdn_xml_report_not_kept(&batch->notices, &batch->arena,
				(struct pdn_place){(uint32_t)stream->lines + 1, 1}, aside);
	pdn_stream_consume(stream, batch, aside.length);
	return true;
}

/* A comment or a processing instruction outside any document, which any format may follow. */
const struct pdn_format_reader pdn_reader_of_xml_aside = {
	.name = "xml",
	.starts = starts_aside,
	.feed = feed_aside,
};
