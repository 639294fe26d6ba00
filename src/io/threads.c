#include "io/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <unistd.h>

/* Enough for a few lists of moves, and small enough for a tight limit on address space. */
enum { STACK_SIZE = 2 << 20 };

struct thread {
	pthread_t id;
	void (*work)(void *context, unsigned index);
	void *context;
	unsigned index;
	bool started;
};

unsigned pdn_core_count(void)
{
	long count = sysconf(_SC_NPROCESSORS_ONLN);

#ifdef HAVE_SCHED_GETAFFINITY
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
		count = CPU_COUNT(&allowed);
#endif
	if (count > PDN_THREADS_MAX)
		return PDN_THREADS_MAX;
	return count > 1 ? (unsigned)count : 1;
}

static void *run(void *argument)
{
	const struct thread *const thread = argument;

	thread->work(thread->context, thread->index);
	return NULL;
}

static bool start(struct thread *thread)
{
	pthread_attr_t attributes;

	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);

	const bool started = pthread_create(&thread->id, &attributes, run, thread) == 0;

	pthread_attr_destroy(&attributes);
	return started;
}

void pdn_run_threads(unsigned count, void (*work)(void *context, unsigned index), void *context)
{
	struct thread threads[PDN_THREADS_MAX];

	for (unsigned i = 0; i < count; i++) {
		threads[i] = (struct thread){.work = work, .context = context, .index = i};
		threads[i].started = i > 0 && start(&threads[i]);
	}
	for (unsigned i = 0; i < count; i++) {
		if (threads[i].started)
			pthread_join(threads[i].id, NULL);
		else
			work(context, i);
	}
}
