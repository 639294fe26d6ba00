/* Reads a stream of XML into batches of whole games. */
#ifndef PDN_READ_XML_FEED_H
#define PDN_READ_XML_FEED_H

#include "read/stream.h"

/* It parses as it reads. Damage that ends the reading is a notice of the last batch. */
extern const struct pdn_format_reader pdn_reader_of_xml;

/* For a comment or a processing instruction outside any document, which any format may follow. */
extern const struct pdn_format_reader pdn_reader_of_xml_aside;

#endif
