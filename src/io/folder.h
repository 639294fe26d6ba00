/* A walk over all that lies under a folder, in the order of the bytes of each name. */
#ifndef PDN_IO_FOLDER_H
#define PDN_IO_FOLDER_H

#include "base/buffer.h"
#include "base/error.h"

/* A zeroed walk is at its end. */
struct pdn_folder {
	struct pdn_buffer pending; /* paths, each after a NUL; the next is the last */
};

/* Puts what the folder holds before all else that is to come. */
bool pdn_folder_enter(struct pdn_folder *walk, const char *folder, struct pdn_error *error);

/* Appends the next path, or returns false at the end. */
bool pdn_folder_next(struct pdn_folder *walk, struct pdn_buffer *path);

void pdn_folder_free(struct pdn_folder *walk);

#endif
