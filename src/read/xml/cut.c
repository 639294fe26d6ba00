#include "read/xml/cut.h"

#include "base/bounds.h"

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

static const char *find(struct pdn_text text, const char *string)
{
	return memmem(text.at, text.length, string, strlen(string));
}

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
	const char *const later = find(content, sections[kind].open);

	if (later == NULL)
		return false;
	content = pdn_text_span(content.at, later);

	const char *const game = find(content, "<game");

	return game != NULL && (kind == PDN_PIECE_INSTRUCTION ||
				find(pdn_text_span(content.at, game), "</game") != NULL);
}

static struct pdn_xml_piece cut_section(struct pdn_xml_cutter *cutter, enum pdn_xml_piece_kind kind,
					struct pdn_text text, bool open_ended)
{
	const size_t opening = strlen(sections[kind].open);
	uint64_t *const searched = &cutter->searched[kind];
	const size_t from = *searched > cutter->offset + opening
				    ? (size_t)(*searched - cutter->offset)
				    : opening;
	const char *const stop = find(pdn_text_after(text, from), sections[kind].stop);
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

bool pdn_xml_is_aside(const struct pdn_xml_piece *piece)
{
	const struct pdn_text text = piece->text;

	if (piece->unclosed || piece->kind != PDN_PIECE_INSTRUCTION)
		return !piece->unclosed && piece->kind == PDN_PIECE_COMMENT;
	return !pdn_text_starts(text, "<?xml") || !pdn_is_space(text.at[strlen("<?xml")]);
}
