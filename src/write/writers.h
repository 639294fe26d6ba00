/* The formats in which games are written: one row each. */
#ifndef PDN_WRITE_WRITERS_H
#define PDN_WRITE_WRITERS_H

#include "replay/referee.h"
#include "write/export.h"

enum { PDN_WRITER_ENDINGS_MAX = 2 };

struct pdn_writer {
	const char *name; /* as --to gives it */
	/* Of the names of its files, with the dot. A null follows the last. */
	const char *endings[PDN_WRITER_ENDINGS_MAX + 1];
	const char *head; /* what stands before the first game of a file */
	const char *foot; /* and after the last */
	/* Appends one game, and uses up the export. A lack of memory shows in out. */
	void (*put)(struct pdn_buffer *out, struct pdn_export *exporter);
};

/* Indexed by enum pdn_format. */
extern const struct pdn_writer pdn_writers[PDN_FORMATS];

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
