/* Writing a game as the XML of pdn-xml(5). */
#ifndef PDN_WRITE_XML_H
#define PDN_WRITE_XML_H

#include "write/export.h"

/* Appends one game element, and uses up the export. A lack of memory shows in out. */
void pdn_put_xml(struct pdn_buffer *out, struct pdn_export *exporter);

#endif
