/* A command's output, which appears under its name whole or not at all. */
#include "base/utf8.h"
#include "cli/tool.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

/* A signal handler can reach nothing but a global. */
static const char *_Atomic doomed_file;

static void remove_and_die(int number)
{
	const char *const name = atomic_load(&doomed_file);

	if (name != NULL)
		unlink(name);
	signal(number, SIG_DFL);
	raise(number);
}

void cli_hold_signals(bool hold)
{
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < PDN_COUNT(fatal_signals); i++)
		sigaddset(&set, fatal_signals[i]);
	pthread_sigmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}

struct pdn_sink *cli_guarded_replace(const char *name, const char *model, struct pdn_error *error)
{
	for (size_t i = 0; i < PDN_COUNT(fatal_signals); i++) {
		struct sigaction action;

		/* One that the caller ignores, as nohup does, stays ignored. */
		if (sigaction(fatal_signals[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
			continue;
		action.sa_handler = remove_and_die;
		sigaction(fatal_signals[i], &action, NULL);
	}
	cli_hold_signals(true);

	struct pdn_sink *const sink = pdn_sink_replace(name, model, error);

	atomic_store(&doomed_file, sink != NULL ? pdn_sink_temporary(sink) : NULL);
	cli_hold_signals(false);
	return sink;
}

void cli_guarded_close(struct pdn_sink *sink)
{
	cli_hold_signals(true);
	atomic_store(&doomed_file, NULL);
	pdn_sink_close(sink);
	cli_hold_signals(false);
}

static bool take_ending(struct pdn_text *name, const char *ending)
{
	const size_t length = strlen(ending);

	if (name->length < length ||
	    !pdn_text_is_like(pdn_text_after(*name, name->length - length), ending))
		return false;
	name->length -= length;
	return true;
}

static struct pdn_text output_name(const struct cli_tool *tool)
{
	return pdn_text_of(tool->output != NULL ? tool->output : "standard output");
}

bool cli_output_ends(const struct cli_tool *tool, const char *ending)
{
	struct pdn_text name = output_name(tool);

	if (!take_ending(&name, ".gz"))
		take_ending(&name, ".pdz");
	return take_ending(&name, ending);
}

void cli_open(struct cli_tool *tool)
{
	cli_demand_ending(tool, tool->writes);

	struct pdn_text name = output_name(tool);
	const char *const plain = getenv("NO_COLOR");
	const char *const kind = getenv("TERM");
	struct pdn_sink *sink = tool->output != NULL
					? cli_guarded_replace(tool->output, NULL, &tool->sink_error)
					: pdn_sink_descriptor(STDOUT_FILENO, &tool->sink_error);

	if (sink != NULL && take_ending(&name, ".gz"))
		sink = pdn_sink_gzip(sink);
	else if (sink != NULL && take_ending(&name, ".pdz"))
		sink = pdn_sink_pack(sink, tool->catalogue, tool->variant, tool->threads);
	if (sink == NULL)
		cli_fatal(tool, "%s: %s", name.at, tool->sink_error.message);
	tool->sink = sink;
	tool->terminal = pdn_sink_is_terminal(sink);
	tool->colour = tool->wants_colour && tool->terminal &&
		       (plain == NULL || plain[0] == '\0') &&
		       (kind == NULL || strcmp(kind, "dumb") != 0);
}

bool cli_write(struct cli_tool *tool, struct pdn_text bytes)
{
	if (!tool->terminal || tool->colour)
		return pdn_sink_write(tool->sink, bytes) &&
		       (!tool->terminal || pdn_sink_flush(tool->sink));

	struct pdn_buffer shown = {0};

	pdn_put_printable(&shown, bytes, "\t\n");

	const bool written =
		pdn_sink_write(tool->sink, pdn_buffer_text(&shown)) && pdn_sink_flush(tool->sink);

	pdn_buffer_free(&shown);
	return written;
}

bool cli_drain(struct cli_tool *tool, struct pdn_buffer *buffer)
{
	if (buffer->failed)
		return pdn_fail_errno(&tool->sink_error, ENOMEM);

	const bool written = cli_write(tool, pdn_buffer_text(buffer));

	buffer->length = 0;
	return written;
}

void cli_close(struct cli_tool *tool)
{
	if (tool->sink == NULL)
		return;
	if (tool->keeps_old_output && pdn_sink_temporary(tool->sink) != NULL &&
	    !pdn_failed(&tool->sink_error))
		cli_warn(tool, "%s: not written, since it would not hold every game", tool->output);
	else if (!pdn_sink_finish(tool->sink) && tool->sink_error.error_number != EPIPE)
		cli_error(tool, "%s: %s", output_name(tool).at, tool->sink_error.message);
	cli_guarded_close(tool->sink);
	tool->sink = NULL;
}
