/* The cross-table on a web page: the head, then each row in turn, then the foot. */
#ifndef PDN_TOURNAMENT_HTML_H
#define PDN_TOURNAMENT_HTML_H

#include "tournament/standings.h"

void pdn_put_html_standings_head(struct pdn_buffer *out, const struct pdn_standings *standings,
				 const struct pdn_crosstable *cross);

/* Each result links to its game, by the number with which that was added to the standings. */
void pdn_put_html_standings_row(struct pdn_buffer *out, const struct pdn_standings *standings,
				const struct pdn_crosstable *cross, size_t row);
void pdn_put_html_standings_foot(struct pdn_buffer *out, const struct pdn_crosstable *cross);

#endif
