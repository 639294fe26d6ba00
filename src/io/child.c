/* Nothing here waits without a deadline, or keeps more than a line of what the program says. */
#include "io/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

enum { READ_SIZE = 16 << 10, FAREWELL_MILLISECONDS = 1000, POLL_MAX = 60000 };

static uint64_t milliseconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static bool take_path(struct pdn_child *child, const char *path)
{
	struct stat status;

	if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0)
		child->path = realpath(path, NULL);
	return child->path != NULL;
}

bool pdn_child_find(struct pdn_child *child, const char *program, struct pdn_error *error)
{
	const char *const folders = getenv("PATH");
	struct pdn_buffer path = {0};

	if (strchr(program, '/') != NULL)
		return take_path(child, program) ||
		       pdn_fail(error, "it %s",
				access(program, F_OK) == 0 ? "is no program that can be run"
							   : "does not exist");
	for (struct pdn_text rest = pdn_text_of(folders != NULL ? folders : "");
	     rest.length > 0 && child->path == NULL; path.length = 0) {
		const struct pdn_text folder = pdn_text_cut(&rest, ':');

		pdn_putf(&path, "%.*s/%s", PDN_SHOW(folder), program);
		take_path(child, pdn_buffer_string(&path));
	}
	pdn_buffer_free(&path);
	return child->path != NULL ||
	       pdn_fail(error, "it is not in PATH; give its path, such as ./%s", program);
}

/* Returns an error number. */
static int spawn(struct pdn_child *child, const char *argument, int output)
{
	char *const folder = strdup(child->path);
	char *const arguments[] = {child->path, strdup(argument), NULL};
	posix_spawn_file_actions_t actions;
	int failure = folder != NULL && arguments[1] != NULL
			      ? posix_spawn_file_actions_init(&actions)
			      : ENOMEM;

	if (failure == 0) {
		strrchr(folder, '/')[1] = '\0';
		failure =
			posix_spawn_file_actions_adddup2(&actions, child->input[0], STDIN_FILENO) ||
					posix_spawn_file_actions_adddup2(&actions, output,
									 STDOUT_FILENO) ||
					posix_spawn_file_actions_adddup2(&actions, output,
									 STDERR_FILENO) ||
					posix_spawn_file_actions_addchdir_np(&actions, folder)
				? ENOMEM
				: posix_spawn(&child->process, child->path, &actions, NULL,
					      arguments, environ);
		posix_spawn_file_actions_destroy(&actions);
	}
	free(folder);
	free(arguments[1]);
	return failure;
}

static bool open_pipe(int ends[2])
{
	return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
	       fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_pipes(const struct pdn_child *child)
{
	close(child->input[0]);
	close(child->input[1]);
	close(child->output);
}

bool pdn_child_start(struct pdn_child *child, const char *argument, struct pdn_error *error)
{
	int output[2] = {-1, -1};

	child->input[0] = child->input[1] = -1;
	child->heard.length = child->used = 0;
	child->last_words[0] = '\0';

	const int failure = open_pipe(child->input) && open_pipe(output) &&
					    fcntl(child->input[1], F_SETFL, O_NONBLOCK) == 0
				    ? spawn(child, argument, output[1])
				    : errno;

	close(output[1]);
	child->output = output[0];
	if (failure == 0)
		return true;
	child->process = 0;
	close_pipes(child);
	return pdn_fail_as(error, PDN_IO_FAILURE, "it cannot be started: %s", strerror(failure));
}

bool pdn_child_send(struct pdn_child *child, struct pdn_text text, uint64_t milliseconds,
		    struct pdn_error *error)
{
	child->allowed = milliseconds;
	child->deadline = milliseconds_now() + milliseconds;
	return write(child->input[1], text.at, text.length) == (ssize_t)text.length ||
	       pdn_fail_as(error, PDN_IO_FAILURE, "it does not read what it is sent");
}

/* Waits for more of its output, and appends that to what is left unused. */
static bool read_more(struct pdn_child *child, struct pdn_error *error)
{
	struct pdn_buffer *const heard = &child->heard;
	struct pollfd ready = {.fd = child->output, .events = POLLIN};
	const uint64_t now = milliseconds_now();

	pdn_buffer_consume(heard, child->used);
	child->used = 0;
	if (now >= child->deadline)
		return pdn_fail_as(error, PDN_OVER_LIMIT, "it has not answered within %.1f s",
				   (double)child->allowed / 1000);
	if (heard->length > PDN_CHILD_LINE_MAX)
		return pdn_fail(error, "it has written a line of more than %d bytes",
				PDN_CHILD_LINE_MAX);
	if (!pdn_buffer_reserve(heard, READ_SIZE))
		return pdn_fail_errno(error, ENOMEM);
	if (poll(&ready, 1,
		 child->deadline - now < POLL_MAX ? (int)(child->deadline - now) : POLL_MAX) <= 0)
		return true;

	const ssize_t count = read(child->output, heard->data + heard->length, READ_SIZE);

	heard->length += count > 0 ? (size_t)count : 0;
	return count > 0 || (count < 0 && errno == EINTR) ||
	       pdn_fail_as(error, PDN_IO_FAILURE, "it has ended%s%s",
			   child->last_words[0] != '\0' ? ", and its last line was: " : "",
			   child->last_words);
}

bool pdn_child_receive(struct pdn_child *child, struct pdn_text *line, struct pdn_error *error)
{
	struct pdn_text rest;

	while (!pdn_text_has(rest = pdn_text_after(pdn_buffer_text(&child->heard), child->used),
			     '\n'))
		if (!read_more(child, error))
			return false;
	*line = pdn_text_cut(&rest, '\n');
	child->used += line->length + 1;
	*line = pdn_text_trim(*line);
	if (line->length > 0)
		snprintf(child->last_words, sizeof child->last_words, "%.*s",
			 PDN_SHOW(pdn_text_clip(*line, sizeof child->last_words - 1)));
	return true;
}

void pdn_child_stop(struct pdn_child *child, const char *farewell)
{
	struct pdn_error error = {0};
	struct pdn_text line;

	if (child->process == 0)
		return;
	if (farewell != NULL &&
	    pdn_child_send(child, pdn_text_of(farewell), FAREWELL_MILLISECONDS, &error))
		while (pdn_child_receive(child, &line, &error))
			continue;
	close_pipes(child);
	kill(child->process, SIGKILL);
	waitpid(child->process, NULL, 0);
	child->process = 0;
}

void pdn_child_free(struct pdn_child *child)
{
	free(child->path);
	pdn_buffer_free(&child->heard);
}
