/*
 * The one loop over games. It reads and replays batches on several threads, and delivers them in
 * order, so that the outcome is the same for any number of threads.
 */
#ifndef PDN_PIPELINE_PIPELINE_H
#define PDN_PIPELINE_PIPELINE_H

#include "base/error.h"
#include "input/pdx.h"
#include "replay/referee.h"
#include "replay/replay.h"

/* The message of a no-games notice by which no text was lost. */
#define PDN_EMPTY_FILE "it is empty, so there is no game in it"

enum pdn_flow { PDN_GO_ON, PDN_NEXT_FILE, PDN_STOP };

/* A game on its way through. All that it points to lasts until it has been delivered. */
struct pdn_entry {
	const char *file;
	struct pdn_replay *replay; /* not done if wants refused it */
	struct pdn_text output;	   /* what work appended for it */
	void *result;		   /* what work stored for it, or null */
};

/*
 * What a thread lends to work. If the arena or out runs short of memory, no game of the batch is
 * delivered, and the file ends with that error.
 */
struct pdn_worker_context {
	unsigned thread;
	struct pdn_referee *referee;
	struct pdn_arena *arena; /* lasts until the game has been delivered */
	struct pdn_buffer *out;
	void **result; /* where to store a pointer into the arena, for deliver */
};

/* Allocates a zeroed result for the game in hand. Null without memory: work can just return. */
static inline void *pdn_new_result(const struct pdn_worker_context *worker, size_t size)
{
	void *const result = pdn_arena_alloc(worker->arena, size);

	*worker->result = result;
	return result != NULL ? memset(result, 0, size) : NULL;
}

/* What an index must know of a batch. */
struct pdn_batch_start {
	struct pdx_place place;
	bool can_be_indexed; /* it is PDN, in a file that can be skipped through */
	bool has_notices;
	char encoding[PDN_ENCODING_MAX]; /* empty if it is guessed */
};

struct pdn_callbacks {
	void *context;

	/* On any thread, in any order. Optional: whether a game is worth replaying. */
	bool (*wants)(void *context, unsigned thread, struct pdn_game *game);

	/* On any thread, and optional: the share of the work that needs no other game. */
	void (*work)(void *context, const struct pdn_entry *entry,
		     const struct pdn_worker_context *worker);

	/* These are called in order, and one at a time. The first is optional. */
	enum pdn_flow (*begin_batch)(void *context, const struct pdn_batch_start *start);
	enum pdn_flow (*deliver)(void *context, const struct pdn_entry *entry);
	void (*notice)(void *context, const char *file, const struct pdn_diagnostic *notice);
	/* The error, if it is set, says why the file could not be read to its end. */
	enum pdn_flow (*end_file)(void *context, const char *file, const struct pdn_error *error);

	bool needs_no_variant; /* wants is never true, and nothing is detected */
	bool needs_sides;      /* except where the variant says which player is which */
};

/* False if there was no memory to start with. Any other failure goes to end_file. */
bool pdn_run_pipeline(const struct pdn_input_options *input_options,
		      const struct pdn_callbacks *callbacks);

/* In reader.c. */

enum pdn_event_kind {
	PDN_EVENT_GAME,
	PDN_EVENT_NOTICE,   /* about the file, and no one game */
	PDN_EVENT_FILE_END, /* once for each file, even one that could not be opened */
};

/* It borrows from the reader until the next call. Members of the other kinds are null. */
struct pdn_event {
	enum pdn_event_kind kind;
	const char *file;
	struct pdn_replay *replay;
	const struct pdn_entry *entry; /* of that game */
	const struct pdn_diagnostic *notice;
	const struct pdn_error *error; /* pdn_failed if the file could not be read to its end */
};

struct pdn_reader;

/*
 * The options are copied, but what they point to must outlive the reader. Their threads are
 * ignored. Null without memory; every later failure is the error of a file's end.
 */
struct pdn_reader *pdn_reader_new(const struct pdn_input_options *input_options);

/* False after the end of the last file, however often it is called. */
bool pdn_reader_next(struct pdn_reader *reader, struct pdn_event *event);

/* For more work on the latest game, such as writing it. It allocates in that game's arena. */
struct pdn_referee *pdn_reader_referee(const struct pdn_reader *reader);

/* Accepts null. */
void pdn_reader_free(struct pdn_reader *reader);

#endif
