/*
 * The formats in which games are read. A new one needs a declaration here and a row in the table.
 */
#ifndef PDN_READ_READERS_H
#define PDN_READ_READERS_H

#include "read/stream.h"

extern const struct pdn_format_reader pdn_reader_of_json;
extern const struct pdn_format_reader pdn_reader_of_ludii;
extern const struct pdn_format_reader pdn_reader_of_pdn;
extern const struct pdn_format_reader pdn_reader_of_xml;
extern const struct pdn_format_reader pdn_reader_of_xml_aside;

/* All of them, and then null. */
extern const struct pdn_format_reader *const pdn_readers[];

/* A text must be this long, or all that is left, for its format to show. */
enum { PDN_FORMAT_SHOWS = 16 };

/* The reader for a document that starts so, without leading space. Never null. */
const struct pdn_format_reader *pdn_reader_for(struct pdn_text text);

/* Like a reader's declares_encoding, for any format. */
bool pdn_declares_encoding(struct pdn_text text, char encoding[PDN_ENCODING_MAX]);

#endif
