/* Writing a game in the format that the options name. */
#ifndef PDN_WRITE_WRITE_H
#define PDN_WRITE_WRITE_H

#include "write/writers.h"

/*
 * Exports a replayed game that is not incomplete, and appends it. Warnings go to the replay. A lack
 * of memory shows in out or in the referee's arena.
 */
void pdn_put_game(struct pdn_buffer *out, struct pdn_replay *replay,
		  const struct pdn_write_options *options, struct pdn_referee *referee);

/* What stands before the first game of a file, and after the last. */
static inline const char *pdn_format_head(enum pdn_format format)
{
	return pdn_writers[format].head;
}

static inline const char *pdn_format_foot(enum pdn_format format)
{
	return pdn_writers[format].foot;
}

#endif
