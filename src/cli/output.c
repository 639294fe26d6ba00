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

void pdn_hold_signals(bool hold)
{
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < PDN_COUNT(fatal_signals); i++)
		sigaddset(&set, fatal_signals[i]);
	pthread_sigmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}

struct pdn_sink *pdn_guarded_replace(const char *name, const char *model, struct pdn_fault *fault)
{
	for (size_t i = 0; i < PDN_COUNT(fatal_signals); i++) {
		struct sigaction action;

		/* One that the caller ignores, as nohup does, stays ignored. */
		if (sigaction(fatal_signals[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
			continue;
		action.sa_handler = remove_and_die;
		sigaction(fatal_signals[i], &action, NULL);
	}
	pdn_hold_signals(true);

	struct pdn_sink *const sink = pdn_sink_replace(name, model, fault);

	atomic_store(&doomed_file, sink != NULL ? pdn_sink_temporary(sink) : NULL);
	pdn_hold_signals(false);
	return sink;
}

void pdn_guarded_close(struct pdn_sink *sink)
{
	pdn_hold_signals(true);
	atomic_store(&doomed_file, NULL);
	pdn_sink_close(sink);
	pdn_hold_signals(false);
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

static struct pdn_text output_name(const struct pdn_tool *tool)
{
	return pdn_text_of(tool->output != NULL ? tool->output : "standard output");
}

bool pdn_tool_output_ends(const struct pdn_tool *tool, const char *ending)
{
	struct pdn_text name = output_name(tool);

	if (!take_ending(&name, ".gz"))
		take_ending(&name, ".pdz");
	return take_ending(&name, ending);
}

void pdn_tool_open(struct pdn_tool *tool)
{
	pdn_tool_demand_ending(tool, tool->writes);

	struct pdn_text name = output_name(tool);
	const char *const plain = getenv("NO_COLOR");
	const char *const kind = getenv("TERM");
	struct pdn_sink *sink = tool->output != NULL
					? pdn_guarded_replace(tool->output, NULL, &tool->sink_fault)
					: pdn_sink_descriptor(STDOUT_FILENO, &tool->sink_fault);

	if (sink != NULL && take_ending(&name, ".gz"))
		sink = pdn_sink_gzip(sink);
	else if (sink != NULL && take_ending(&name, ".pdz"))
		sink = pdn_sink_pack(sink, tool->catalogue, tool->variant, tool->threads);
	if (sink == NULL)
		pdn_tool_refuse(tool, "%s: %s", name.at, tool->sink_fault.message);
	tool->sink = sink;
	tool->terminal = pdn_sink_is_terminal(sink);
	tool->colour = tool->wants_colour && tool->terminal &&
		       (plain == NULL || plain[0] == '\0') &&
		       (kind == NULL || strcmp(kind, "dumb") != 0);
}

bool pdn_tool_write(struct pdn_tool *tool, struct pdn_text bytes)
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

bool pdn_tool_drain(struct pdn_tool *tool, struct pdn_buffer *buffer)
{
	if (buffer->failed)
		return pdn_fail_errno(&tool->sink_fault, ENOMEM);

	const bool written = pdn_tool_write(tool, pdn_buffer_text(buffer));

	buffer->length = 0;
	return written;
}

void pdn_tool_close(struct pdn_tool *tool)
{
	if (tool->sink == NULL)
		return;
	if (tool->keeps_old_output && pdn_sink_temporary(tool->sink) != NULL &&
	    !pdn_failed(&tool->sink_fault))
		pdn_tool_say(tool, "%s: not written, since it would not hold every game",
			     tool->output);
	else if (!pdn_sink_finish(tool->sink) && tool->sink_fault.where != EPIPE)
		pdn_tool_complain(tool, "%s: %s", output_name(tool).at, tool->sink_fault.message);
	pdn_guarded_close(tool->sink);
	tool->sink = NULL;
}
