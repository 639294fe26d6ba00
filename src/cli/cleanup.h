/* The temporary files to remove if the command dies, by a signal or by cli_fatal. */
#ifndef PDN_CLI_CLEANUP_H
#define PDN_CLI_CLEANUP_H

#include <stdbool.h>

/* A link in the list. Its owner keeps it, and the name, in place while it is listed. */
struct cli_cleanup {
	const char *name; /* null while it is not listed */
	bool is_folder;
	struct cli_cleanup *previous;
	struct cli_cleanup *next;
};

/*
 * A fatal signal that comes between these two takes effect at the second, so that a file and its
 * link can be made or removed as one step. Any thread may call them. They do not nest.
 */
void cli_cleanup_lock(void);
void cli_cleanup_unlock(void);

/* Both need the lock. The second accepts a link that is not listed. */
void cli_cleanup_add(struct cli_cleanup *link, const char *name);
void cli_cleanup_drop(struct cli_cleanup *link);

/* Likewise for a folder, which is removed after all that was listed later, if it is then empty. */
void cli_cleanup_add_folder(struct cli_cleanup *link, const char *name);

/* Removes every listed file and exits. */
_Noreturn void cli_cleanup_and_exit(int status);

#endif
