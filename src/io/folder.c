/*
 * The paths still to be visited are a stack, so a deep tree needs neither recursion nor open files.
 */
#include "io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

static int is_child(const struct dirent *entry)
{
	return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int last_first(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*b)->d_name, (*a)->d_name);
}

bool pdn_folder_enter(struct pdn_folder *walk, const char *folder, struct pdn_error *error)
{
	struct dirent **entries = NULL;
	const int count = scandir(folder, &entries, is_child, last_first);

	if (count < 0)
		return pdn_fail_errno(error, errno);
	for (int i = 0; i < count; i++) {
		pdn_put_char(&walk->pending, '\0');
		pdn_put_string(&walk->pending, folder);
		if (folder[strlen(folder) - 1] != '/')
			pdn_put_char(&walk->pending, '/');
		pdn_put_string(&walk->pending, entries[i]->d_name);
		free(entries[i]);
	}
	free((void *)entries);
	if (!walk->pending.failed)
		return true;
	pdn_folder_free(walk);
	return pdn_fail_errno(error, ENOMEM);
}

bool pdn_folder_next(struct pdn_folder *walk, struct pdn_buffer *path)
{
	struct pdn_buffer *const pending = &walk->pending;
	size_t start = pending->length;

	if (start == 0)
		return false;
	while (pending->data[start - 1] != '\0')
		start--;
	pdn_put(path, pending->data + start, pending->length - start);
	pending->length = start - 1;
	return true;
}

void pdn_folder_free(struct pdn_folder *walk)
{
	pdn_buffer_free(&walk->pending);
}
