/* Running one function on several threads. */
#ifndef PDN_IO_THREADS_H
#define PDN_IO_THREADS_H

enum { PDN_THREADS_MAX = 256 };

/* The number of cores that this process may use. */
unsigned pdn_core_count(void);

/*
 * Calls work once with each index below count, side by side, and waits for all. Index 0 runs on
 * the caller's thread, and after it any whose thread could not be started.
 */
void pdn_run_threads(unsigned count, void (*work)(void *context, unsigned index), void *context);

#endif
