/* Reading the XML of pdn-xml(5), as it arrives. */
#ifndef PDN_READ_XML_READ_H
#define PDN_READ_XML_READ_H

#include "base/error.h"
#include "base/text.h"
#include "record/builder.h"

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

struct pdn_xml_reader;

/* Where a reader delivers. It may change only while the reader is between games. */
struct pdn_xml_yield {
	struct pdn_builder *builder;
	struct pdn_game **tail;		 /* where the next game is linked in */
	struct pdn_diagnostics *notices; /* damage between games */
	struct pdn_error *error;	 /* why nothing more can be read; where is the line */
};

/* For one document, which starts after so many lines. Null without memory. */
struct pdn_xml_reader *pdn_xml_reader_new(uint64_t lines_before);
void pdn_xml_reader_free(struct pdn_xml_reader *reader);

/*
 * Reads on in UTF-8 and returns how much of it was used. Call again with the rest, unless the
 * document has ended; and if none was used, with more. An open-ended text is not the input's last.
 */
size_t pdn_xml_read(struct pdn_xml_reader *reader, struct pdn_text text, bool open_ended,
		    struct pdn_xml_yield *yield);

/* Says that no more input follows. */
void pdn_xml_finish(struct pdn_xml_reader *reader, struct pdn_xml_yield *yield);

bool pdn_xml_in_game(const struct pdn_xml_reader *reader);
bool pdn_xml_has_ended(const struct pdn_xml_reader *reader);

#endif
