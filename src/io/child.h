/* Another program, which is sent lines and answers with lines, and may fail in any way. */
#ifndef PDN_IO_CHILD_H
#define PDN_IO_CHILD_H

#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

enum { PDN_CHILD_LINE_MAX = 64 << 10 };

/* A zeroed one is ready. A call that fails sets the error, in words that begin with "it". */
struct pdn_child {
	char *path;
	pid_t process; /* or zero */
	int input[2];  /* both ends of the pipe, so that a write never raises SIGPIPE */
	int output;
	uint64_t allowed; /* milliseconds, for the answer that is due */
	uint64_t deadline;
	struct pdn_buffer heard;
	size_t used;	     /* of that, by the lines that have been received */
	char last_words[80]; /* the start of its latest line */
};

/* Finds the program as a shell would: a name without a slash is looked for in PATH. */
bool pdn_child_find(struct pdn_child *child, const char *program, struct pdn_error *error);

/* Runs it in its own folder, with one argument. Its standard error joins its output. */
bool pdn_child_start(struct pdn_child *child, const char *argument, struct pdn_error *error);

/* Whatever is received from now on must come within so many milliseconds. */
bool pdn_child_send(struct pdn_child *child, struct pdn_text text, uint64_t milliseconds,
		    struct pdn_error *error);

/* The line is trimmed, and lasts until the next call. */
bool pdn_child_receive(struct pdn_child *child, struct pdn_text *line, struct pdn_error *error);

/* Kills it if it runs. With a farewell, it is first sent that and has a second to leave. */
void pdn_child_stop(struct pdn_child *child, const char *farewell);

/* Once it is stopped. */
void pdn_child_free(struct pdn_child *child);

#endif
