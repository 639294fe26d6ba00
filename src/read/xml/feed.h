/* Reads a stream of XML into batches of whole games. */
#ifndef PDN_READ_XML_FEED_H
#define PDN_READ_XML_FEED_H

#include "read/stream.h"

/* It parses as it reads. Damage that ends the reading is a notice of the last batch. */
extern const struct pdn_format_reader pdn_reader_of_xml;

/* For a comment or a processing instruction outside any document, which any format may follow. */
extern const struct pdn_format_reader pdn_reader_of_xml_aside;

/* What an XML declaration at the start of the text names, if that is an 8-bit encoding; or null. */
const char *pdn_xml_declared_encoding(struct pdn_text start, char name[PDN_ENCODING_MAX]);

#endif
