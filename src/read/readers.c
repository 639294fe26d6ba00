#include "read/readers.h"

#include "read/json/feed.h"
#include "read/ludii/feed.h"
#include "read/pdn/feed.h"
#include "read/xml/feed.h"

/* The first that knows the text gets it. PDN may start with any prose, so it is the last. */
static const struct pdn_format_reader *const readers[] = {
	&pdn_reader_of_xml_aside, &pdn_reader_of_xml, &pdn_reader_of_json,
	&pdn_reader_of_ludii,	  &pdn_reader_of_pdn,
};

const struct pdn_format_reader *pdn_reader_for(struct pdn_text text)
{
	size_t i = 0;

	while (i + 1 < PDN_COUNT(readers) && !readers[i]->starts(text))
		i++;
	return readers[i];
}
