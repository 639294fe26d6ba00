/* The table of readers. */
#include "read/readers.h"

/* The first that recognises a text gets it. PDN may start with any prose, so it is the last. */
const struct pdn_format_reader *const pdn_readers[] = {
	&pdn_reader_of_xml_aside, &pdn_reader_of_xml, &pdn_reader_of_json,
	&pdn_reader_of_ludii,	  &pdn_reader_of_pdn, NULL,
};

const struct pdn_format_reader *pdn_reader_for(struct pdn_text text)
{
	size_t i = 0;

	while (pdn_readers[i + 1] != NULL && !pdn_readers[i]->starts(text))
		i++;
	return pdn_readers[i];
}

bool pdn_declares_encoding(struct pdn_text text, char encoding[PDN_ENCODING_MAX])
{
	for (size_t i = 0; pdn_readers[i] != NULL; i++)
		if (pdn_readers[i]->declares_encoding != NULL &&
		    pdn_readers[i]->declares_encoding(text, encoding))
			return true;
	return false;
}
