/* The cross-table on a web page: the head, each row in turn, and the foot. */
#ifndef PDN_CLI_PAGE_STANDINGS_H
#define PDN_CLI_PAGE_STANDINGS_H

#include "analysis/crosstable.h"

void cli_put_standings_head(struct pdn_buffer *out, const struct pdn_standings *standings,
			    const struct pdn_crosstable *cross);

/* A result links to the article that has the number which its game was added with. */
void cli_put_standings_row(struct pdn_buffer *out, const struct pdn_standings *standings,
			   const struct pdn_crosstable *cross, size_t row);
void cli_put_standings_foot(struct pdn_buffer *out, const struct pdn_crosstable *cross);

#endif
