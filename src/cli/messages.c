/* Prints a command's own messages, each with the command's name before it. */
#include "cli/tool.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>

enum { MESSAGE_MAX = 2048 };

/* Allocates nothing, since the message may be that memory has run out. */
PDN_PRINTF(3, 0)
static void print_message(const struct cli_tool *tool, const struct pdn_entry *entry,
			  const char *format, va_list arguments)
{
	char message[MESSAGE_MAX] = "";
	char bytes[MESSAGE_MAX * 8];
	struct pdn_buffer line = pdn_buffer_fixed(bytes, sizeof bytes);

	if (entry != NULL)
		snprintf(message, sizeof message, "%s:%" PRIu64 ": ", entry->file,
			 pdn_line_of(entry->replay->game, entry->replay->game->place));
	vsnprintf(message + strlen(message), sizeof message - strlen(message), format, arguments);
	pdn_put_printable(&line, pdn_text_of(message), "");
	fprintf(stderr, "%s: %s\n", tool->command->name, pdn_buffer_string(&line));
}

void cli_warn(const struct cli_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, NULL, format, arguments);
	va_end(arguments);
}

void cli_warn_at(const struct cli_tool *tool, const struct pdn_entry *entry, const char *format,
		 ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, entry, format, arguments);
	va_end(arguments);
}

void cli_error(struct cli_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, NULL, format, arguments);
	va_end(arguments);
	tool->status = CLI_TROUBLE;
}

void cli_fatal(const struct cli_tool *tool, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	print_message(tool, NULL, format, arguments);
	va_end(arguments);
	cli_cleanup_and_exit(CLI_TROUBLE);
}

void cli_fatal_at(const struct cli_tool *tool, const char *option, const char *argument,
		  size_t offset, const char *why)
{
	const struct pdn_text whole = pdn_text_of(argument);
	struct pdn_buffer shown = {0};

	pdn_put_printable(&shown, pdn_text_clip(whole, offset), "");

	const size_t column = pdn_utf8_width(pdn_buffer_text(&shown));

	shown.length = 0;
	pdn_put_printable(&shown, whole, "");
	cli_warn(tool, "%s: %s", option, why);
	fprintf(stderr, "    %s\n    %*s^\n", pdn_buffer_string(&shown), (int)column, "");
	cli_cleanup_and_exit(CLI_TROUBLE);
}

void cli_progress_start(struct cli_progress *progress)
{
	progress->shown_at = time(NULL) + 1;
}

void cli_progress_show(const struct cli_tool *tool, struct cli_progress *progress,
		       const char *format, ...)
{
	char message[MESSAGE_MAX];
	va_list arguments;

	if (time(NULL) <= progress->shown_at)
		return;
	va_start(arguments, format);
	vsnprintf(message, sizeof message, format, arguments);
	va_end(arguments);
	fprintf(stderr, "\r%s: %s", tool->command->name, message);
	*progress = (struct cli_progress){time(NULL), true};
}

void cli_progress_clear(struct cli_progress *progress)
{
	if (progress->is_shown)
		fputs("\r\33[K", stderr);
	progress->is_shown = false;
}
