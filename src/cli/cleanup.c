/*
 * Keeps the temporary files on a list, and removes them when a signal ends the command.
 *
 * A signal may arrive on any thread, and its handler must not wait for another, which may need a
 * lock of malloc's that the interrupted thread holds. So if the list is in use, the handler only
 * notes the signal, and the thread that has the list acts on it.
 */
#include "cli/output.h"

#include "base/text.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. */
static atomic_flag in_use = ATOMIC_FLAG_INIT;
static atomic_int pending_signal;
static struct cli_cleanup *first;
static bool handlers_set;

static void remove_files(void)
{
	for (const struct cli_cleanup *link = first; link != NULL; link = link->next)
		if (link->is_folder)
			rmdir(link->name);
		else
			unlink(link->name);
}

/* The lock is never given back, so no thread can make another file. */
static void die_if_list_is_free(int number)
{
	if (atomic_flag_test_and_set(&in_use))
		return;
	remove_files();
	signal(number, SIG_DFL);
	raise(number);
}

static void on_signal(int number)
{
	atomic_store(&pending_signal, number);
	die_if_list_is_free(number);
}

static bool ends_process(int number)
{
	static const int harmless[] = {SIGCHLD, SIGCONT, SIGTSTP,  SIGTTIN,
				       SIGTTOU, SIGURG,	 SIGWINCH,
#ifdef SIGINFO
				       SIGINFO, SIGIO
#endif
	};

	for (size_t i = 0; i < PDN_COUNT(harmless); i++)
		if (harmless[i] == number)
			return false;
	return true;
}

/* A faulty instruction is run again after its handler, and would never let go of the list. */
static bool may_be_fault(int number)
{
	return number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL;
}

/* Without SA_RESTART, so that a signal ends a wait for the other end of a named pipe. */
static void set_handlers(void)
{
	for (int number = 1; number < NSIG; number++) {
		struct sigaction action = {.sa_handler = on_signal,
					   .sa_flags =
						   may_be_fault(number) ? (int)SA_RESETHAND : 0};
		struct sigaction old;

		/* A signal that is ignored, as under nohup, or that has a handler, stays so. */
		sigemptyset(&action.sa_mask);
		if (ends_process(number) && sigaction(number, NULL, &old) == 0 &&
		    old.sa_handler == SIG_DFL)
			sigaction(number, &action, NULL);
	}
	handlers_set = true;
}

void cli_cleanup_lock(void)
{
	while (atomic_flag_test_and_set(&in_use))
		sched_yield();
	if (!handlers_set)
		set_handlers();
}

void cli_cleanup_unlock(void)
{
	atomic_flag_clear(&in_use);

	const int number = atomic_load(&pending_signal);

	if (number != 0)
		die_if_list_is_free(number);
}

void cli_cleanup_add(struct cli_cleanup *link, const char *name, bool is_folder)
{
	*link = (struct cli_cleanup){.name = name, .is_folder = is_folder, .next = first};
	if (first != NULL)
		first->previous = link;
	first = link;
}

void cli_cleanup_drop(struct cli_cleanup *link)
{
	if (link->name == NULL)
		return;
	if (link->previous != NULL)
		link->previous->next = link->next;
	else
		first = link->next;
	if (link->next != NULL)
		link->next->previous = link->previous;
	*link = (struct cli_cleanup){0};
}

void cli_cleanup_and_exit(int status)
{
	cli_cleanup_lock();
	remove_files();
	_Exit(status);
}
