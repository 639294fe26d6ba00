/* Running one function on several threads. */
#ifndef PDN_IO_THREADS_H
#define PDN_IO_THREADS_H

#include <pthread.h>
#include <stdbool.h>

enum { PDN_THREADS_MAX = 256 };

/* A piece of work. Its owner zeroes it and sets the first three members. */
struct pdn_task {
	void (*work)(void *context, unsigned index);
	void *context;
	unsigned index;
	bool started; /* on a thread of its own, which has not been waited for */
	pthread_t thread;
};

/* Starts the work on a new thread, if one can be had. The task must then stay where it is. */
void pdn_task_start(struct pdn_task *task);

/* Waits for the work if it was started, and otherwise does it. */
void pdn_task_finish(struct pdn_task *task);

/* The number of cores that this process may use. */
unsigned pdn_core_count(void);

/*
 * Calls work once with each index below count, side by side, and waits for all. Index 0 runs on
 * the caller's thread, and after it any whose thread could not be started.
 */
void pdn_run_threads(unsigned count, void (*work)(void *context, unsigned index), void *context);

#endif
