/* Threads are only for speed: work that cannot get one is done by the thread that waits for it. */
#include "io/threads.h"

#include <sched.h>
#include <unistd.h>

/* Enough for a few lists of moves, and small enough for a tight limit on address space. */
enum { STACK_SIZE = 2 << 20 };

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
	const struct pdn_task *const task = argument;

	task->work(task->context, task->index);
	return NULL;
}

void pdn_task_start(struct pdn_task *task)
{
	pthread_attr_t attributes;

	if (pthread_attr_init(&attributes) != 0)
		return;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	task->started = pthread_create(&task->thread, &attributes, run, task) == 0;
	pthread_attr_destroy(&attributes);
}

void pdn_task_finish(struct pdn_task *task)
{
	if (task->started)
		pthread_join(task->thread, NULL);
	else
		run(task);
	task->started = false;
}

void pdn_run_threads(unsigned count, void (*work)(void *context, unsigned index), void *context)
{
	struct pdn_task tasks[PDN_THREADS_MAX];

	for (unsigned i = 0; i < count; i++) {
		tasks[i] = (struct pdn_task){.work = work, .context = context, .index = i};
		if (i > 0)
			pdn_task_start(&tasks[i]);
	}
	for (unsigned i = 0; i < count; i++)
		pdn_task_finish(&tasks[i]);
}
