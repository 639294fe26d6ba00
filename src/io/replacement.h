/* A file that is written under a temporary name, and takes its own only when it is whole. */
#ifndef PDN_IO_REPLACEMENT_H
#define PDN_IO_REPLACEMENT_H

#include "base/error.h"

#include <sys/stat.h>

/* macOS has other names for the times of a file. */
#ifdef HAVE_STRUCT_STAT_ST_MTIMESPEC
#define st_atim st_atimespec
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

/* A zeroed one holds nothing. The calls return false after setting the error. */
struct pdn_replacement {
	bool is_open;
	int descriptor;	 /* to write to, while it is open */
	char *name;	 /* with links followed */
	char *temporary; /* null if it is written directly, or has been committed */
	dev_t device;	 /* of the temporary file */
	ino_t inode;
	struct stat old;     /* of the file that it replaces, when that was opened */
	bool replaces_input; /* set by the caller: the commit then fails if that file has changed */
};

/*
 * Opens a temporary file beside name. It gets the permissions, access list and extended
 * attributes, and if it may the owner and group, of the file that it replaces, else of the file
 * called model if that is not null. A link is followed. A device, a pipe or the name of an open
 * descriptor, such as /dev/stdout, is written directly. Only force replaces a read-only file. After
 * a failure there is nothing to free.
 */
bool pdn_replacement_open(struct pdn_replacement *file, const char *name, const char *model,
			  bool force, struct pdn_error *error);

/* Closes a temporary file that is whole, to spare a descriptor. Syncing opens the file again. */
bool pdn_replacement_pause(struct pdn_replacement *file, struct pdn_error *error);

/* Puts a temporary file's data on the disk and closes it, as must be done before the commit. */
bool pdn_replacement_sync(struct pdn_replacement *file, struct pdn_error *error);

/* Gives a temporary file its name. */
bool pdn_replacement_commit(struct pdn_replacement *file, struct pdn_error *error);

/* Removes a temporary file that was not committed. */
void pdn_replacement_free(struct pdn_replacement *file);

/* Puts on the disk all that was written to the file system of a descriptor. False sets errno. */
bool pdn_sync_file_system(int descriptor);

/* Puts on the disk the directory entry of the file that name leads to. False sets errno. */
bool pdn_sync_name(const char *name);

#endif
