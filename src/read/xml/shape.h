/* What XML looks like, and its division into pieces. Nothing here parses it. */
#ifndef PDN_READ_XML_SHAPE_H
#define PDN_READ_XML_SHAPE_H

#include "read/stream.h"

/* The first three are the sections, in which markup means nothing. */
enum pdn_xml_piece_kind {
	PDN_PIECE_COMMENT,
	PDN_PIECE_CDATA,
	PDN_PIECE_INSTRUCTION,
	PDN_PIECE_GAME, /* starts with a game's start tag */
	PDN_PIECE_OTHER,
};

#define PDN_CDATA_OPEN "<![CDATA["
#define PDN_CDATA_CLOSE "]]>"

struct pdn_xml_piece {
	enum pdn_xml_piece_kind kind;
	struct pdn_text text; /* empty if only more input can tell */
	bool unclosed;	      /* a section, of which text is only the opening */
};

/* Zero it for each document. */
struct pdn_xml_cutter {
	uint64_t offset; /* of the next piece: the caller adds each that it takes */
	uint64_t searched[PDN_PIECE_GAME]; /* no end of such a section lies before this offset */
};

/*
 * Finds the next piece in a text that starts where the last piece ended. A piece is a whole
 * section, or holds none and at most one game's start. If by_tag, it ends at its first '>'.
 */
struct pdn_xml_piece pdn_xml_cut(struct pdn_xml_cutter *cutter, struct pdn_text text,
				 bool open_ended, bool by_tag);

/* Whether it is a whole comment or processing instruction. The XML declaration is neither. */
bool pdn_xml_is_aside(const struct pdn_xml_piece *piece);

/* Warns of markup that means nothing to a game, and that no writer will give back. */
void pdn_xml_report_not_kept(struct pdn_diagnostics *list, struct pdn_arena *arena,
			     struct pdn_place place, struct pdn_text markup);

/* Members of the reader. */
bool pdn_xml_shows_games(struct pdn_text text);
bool pdn_xml_declares_encoding(struct pdn_text text, char encoding[PDN_ENCODING_MAX]);
bool pdn_xml_starts(struct pdn_text text);
bool pdn_xml_starts_line(struct pdn_text line, bool after_damage);
bool pdn_xml_starts_amid_prose(struct pdn_text text);
enum pdn_answer pdn_xml_starts_live(struct pdn_text text, bool follows_own);

struct pdn_xml_end_search {
	struct pdn_xml_cutter cutter;
	size_t seen; /* the length of the text at the last call */
};

size_t pdn_xml_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text);

#endif
