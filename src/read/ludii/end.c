#include "read/ludii/end.h"

size_t pdn_ludii_find_end(struct pdn_ludii_end_search *search, struct pdn_text text)
{
	while (search->at < text.length) {
		if (text.at[search->at++] != '\n')
			continue;

		const struct pdn_text line =
			pdn_text_span(text.at + search->line, text.at + search->at - 1);
		const size_t own = pdn_ludii_own_length(line);
		const enum pdn_ludii_kind kind = pdn_ludii_kind_of(
			&search->section, pdn_ludii_trim((struct pdn_text){line.at, own}));

		if (search->begun && (kind == PDN_LUDII_GAME || kind == PDN_LUDII_FOREIGN))
			return search->line;
		if (own < line.length)
			return search->line + own;
		if (kind == PDN_LUDII_VERSION)
			return search->at;
		search->begun |= kind == PDN_LUDII_GAME;
		search->line = search->at;
	}
	return 0;
}
