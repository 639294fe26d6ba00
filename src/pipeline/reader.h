/*
 * The pull reader: the stages of the pipeline on the caller's thread, one event at a time. It gives
 * the same games, notices and errors as pdn_run_pipeline, in the same order.
 */
#ifndef PDN_PIPELINE_READER_H
#define PDN_PIPELINE_READER_H

#include "pipeline/pipeline.h"
#include "replay/referee.h"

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
