/* Reading the XML of pdn-xml(5), as it arrives. */
#ifndef PDN_READ_XML_READ_H
#define PDN_READ_XML_READ_H

#include "base/error.h"
#include "record/builder.h"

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
