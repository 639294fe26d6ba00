/*
 * Replaces a file so that a crash or a failure leaves either the old contents or the new. The new
 * contents go to a temporary file in the same directory, are put on the disk, and are then renamed
 * over the old file. Since that makes a new file, most of the code here copies the owner,
 * permissions and attributes of the old one, without ever giving anyone more access than before.
 */
#include "io/replacement.h"

#include "base/buffer.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

enum { LINKS_MAX = 40, ATTEMPTS_MAX = 100 };

/* The length of a name up to its last slash, which is included. */
static size_t directory_length(const char *name)
{
	const char *const slash = strrchr(name, '/');

	return slash != NULL ? (size_t)(slash + 1 - name) : 0;
}

/* The open descriptor that a name stands for, or -1. */
static int named_descriptor(const char *name)
{
	const struct pdn_text directory = {name, directory_length(name)};
	uint64_t number;

	return (pdn_text_is(directory, "/dev/fd/") || pdn_text_is(directory, "/proc/self/fd/")) &&
			       pdn_text_number(pdn_text_of(name + directory.length), INT_MAX,
					       &number)
		       ? (int)number
		       : -1;
}

/* The name that links lead to, which need not exist. The caller frees it. Null sets errno. */
static char *follow_links(const char *name)
{
	struct pdn_buffer real = {0};
	char target[PATH_MAX];

	pdn_put_string(&real, name);
	for (unsigned links = 0; links <= LINKS_MAX; links++) {
		name = pdn_buffer_string(&real);
		if (real.failed)
			break;

		const ssize_t length =
			named_descriptor(name) < 0 ? readlink(name, target, sizeof target) : 0;

		if (length <= 0)
			return real.data;
		real.length = target[0] == '/' ? 0 : directory_length(name);
		pdn_put(&real, target, (size_t)length);
	}
	free(real.data);
	errno = real.failed ? ENOMEM : ELOOP;
	return NULL;
}

bool pdn_sync_name(const char *name)
{
	char *const real = follow_links(name);
	const int directory = real != NULL ? open(dirname(real), O_RDONLY | O_CLOEXEC) : -1;
	const bool synced = directory >= 0 && (fsync(directory) == 0 || errno == EINVAL);
	const int error_number = errno;

	if (directory >= 0)
		close(directory);
	free(real);
	errno = error_number;
	return synced;
}

bool pdn_sync_file_system(int descriptor)
{
#ifdef __linux__
	return syncfs(descriptor) == 0;
#else
	sync();
	return fsync(descriptor) == 0;
#endif
}

/* The suffix comes from the name, so that many files in one directory do not compete for it. */
static int create_temporary(struct pdn_replacement *file, mode_t mode)
{
	const int directory = (int)directory_length(file->name);
	const unsigned suffix = (unsigned)pdn_hash_text(0, pdn_text_of(file->name));
	const size_t size = (size_t)directory + sizeof ".pdnkit-18446744073709551615-ffffffff";
	char *const temporary = malloc(size);

	if (temporary == NULL)
		return -1;
	for (unsigned attempt = 0; attempt < ATTEMPTS_MAX; attempt++) {
		snprintf(temporary, size, "%.*s.pdnkit-%ld-%x", directory, file->name,
			 (long)getpid(), suffix + attempt);

		const int descriptor =
			open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);

		if (descriptor >= 0) {
			file->temporary = temporary;
			return descriptor;
		}
		if (errno != EEXIST)
			break;
	}

	const int error_number = errno;

	free(temporary);
	errno = error_number;
	return -1;
}

#ifdef __linux__
static const char access_list[] = "system.posix_acl_access";

static bool copy_attribute(int descriptor, const char *model, const char *name)
{
	char *const value = malloc(XATTR_SIZE_MAX);
	const ssize_t size = value != NULL ? getxattr(model, name, value, XATTR_SIZE_MAX) : -1;
	const bool copied = size >= 0 && fsetxattr(descriptor, name, value, (size_t)size, 0) == 0;

	free(value);
	return copied;
}

/*
 * Copies the extended attributes, of which an access list is one. A list cannot be kept without the
 * file's group, whose rights are in it. The system's own labels are copied where it allows that.
 */
static bool copy_attributes(int descriptor, const char *model, bool has_group)
{
	char *const names = malloc(XATTR_LIST_MAX);
	const ssize_t size = names != NULL ? listxattr(model, names, XATTR_LIST_MAX) : -1;
	bool copied = size >= 0 || errno == ENOTSUP;
	bool has_list = false;

	/* The folder may have given the new file a list that the old one lacks. */
	fremovexattr(descriptor, access_list);
	for (ssize_t at = 0; at < size; at += (ssize_t)strlen(names + at) + 1) {
		if (strcmp(names + at, access_list) == 0)
			has_list = true;
		else if (!copy_attribute(descriptor, model, names + at))
			copied &= pdn_text_starts(pdn_text_of(names + at), "security.");
	}
	free(names);
	return (!has_list || (has_group && copy_attribute(descriptor, model, access_list))) &&
	       copied;
}
#else
static bool copy_attributes(int descriptor, const char *model, bool has_group)
{
	(void)descriptor;
	(void)model;
	(void)has_group;
	return true;
}
#endif

/*
 * Gives a private file the access of the model, and nobody more than that. Only root may give a
 * file away, so the owner may change. If the attributes cannot be kept, the result is false and the
 * file stays private.
 */
static bool copy_access(int descriptor, const char *model, const struct stat *status)
{
	const bool has_group = fchown(descriptor, status->st_uid, status->st_gid) == 0 ||
			       fchown(descriptor, (uid_t)-1, status->st_gid) == 0;
	const mode_t common = status->st_mode & status->st_mode >> 3 & 07;

	if (!copy_attributes(descriptor, model, has_group))
		return false;
	/* Under another group, each user may fall in either class, and gets what both had. */
	fchmod(descriptor, has_group ? status->st_mode & 0777
				     : (status->st_mode & 0700) | common << 3 | common);
	return true;
}

/* Returns a descriptor, or -1 and sets errno. */
static int open_file(struct pdn_replacement *file, const char *name, const char *model, bool force,
		     struct pdn_error *error)
{
	struct stat status;
	const bool exists = stat(name, &status) == 0;

	/* A link that the system refuses to follow is not followed by hand. */
	if ((!exists && errno != ENOENT) || (file->name = follow_links(name)) == NULL)
		return -1;

	const int named = named_descriptor(file->name);

	if (named >= 0)
		return fcntl(named, F_DUPFD_CLOEXEC, 0);
	if (exists && !S_ISREG(status.st_mode))
		return open(name, O_WRONLY | O_CLOEXEC);
	if (exists && !force && access(name, W_OK) != 0)
		return -1;
	if (!exists && (model == NULL || stat(model, &status) != 0 || !S_ISREG(status.st_mode)))
		return create_temporary(file, 0666);

	const int descriptor = create_temporary(file, 0600);

	file->old = status;
	if (descriptor < 0 || copy_access(descriptor, exists ? name : model, &status) || !exists)
		return descriptor;
	close(descriptor);
	pdn_fail_as(error, PDN_IO_FAILURE,
		    "not replaced, since its access list or attributes cannot be kept; write to "
		    "another name");
	return -1;
}

bool pdn_replacement_open(struct pdn_replacement *file, const char *name, const char *model,
			  bool force, struct pdn_error *error)
{
	*file = (struct pdn_replacement){0};
	file->descriptor = open_file(file, name, model, force, error);
	file->is_open = file->descriptor >= 0;
	if (file->is_open)
		return true;
	pdn_fail_errno(error, errno);
	pdn_replacement_free(file);
	return false;
}

static bool close_file(struct pdn_replacement *file, struct pdn_error *error)
{
	file->is_open = false;
	return close(file->descriptor) == 0 || pdn_fail_errno(error, errno);
}

bool pdn_replacement_pause(struct pdn_replacement *file, struct pdn_error *error)
{
	struct stat status;

	if (file->temporary == NULL || !file->is_open)
		return true;
	if (fstat(file->descriptor, &status) != 0)
		return pdn_fail_errno(error, errno);
	file->device = status.st_dev;
	file->inode = status.st_ino;
	return close_file(file, error);
}

/* Opens a paused file again. */
static bool resume(struct pdn_replacement *file, struct pdn_error *error)
{
	struct stat status;

	file->descriptor = open(file->temporary, O_WRONLY | O_APPEND | O_NOFOLLOW | O_CLOEXEC);
	file->is_open = file->descriptor >= 0;
	if (!file->is_open || fstat(file->descriptor, &status) != 0)
		return pdn_fail_errno(error, errno);
	return (status.st_dev == file->device && status.st_ino == file->inode) ||
	       pdn_fail_as(error, PDN_IO_FAILURE,
			   "another program has replaced the temporary file");
}

bool pdn_replacement_sync(struct pdn_replacement *file, struct pdn_error *error)
{
	if (file->temporary == NULL)
		return true;
	if (!file->is_open && !resume(file, error))
		return false;
	if (fsync(file->descriptor) != 0 && errno != EINVAL)
		return pdn_fail_errno(error, errno);
	return close_file(file, error);
}

static bool is_unchanged(const struct stat *old, const struct stat *now)
{
#ifdef HAVE_STRUCT_STAT_ST_MTIMESPEC
	const struct timespec times[] = {old->st_ctimespec, now->st_ctimespec};
#else
	const struct timespec times[] = {old->st_ctim, now->st_ctim};
#endif

	return old->st_dev == now->st_dev && old->st_ino == now->st_ino &&
	       old->st_size == now->st_size && times[0].tv_sec == times[1].tv_sec &&
	       times[0].tv_nsec == times[1].tv_nsec;
}

/*
 * Two commands that replace one input must not both find it unchanged, so each holds a lock on the
 * old file from its look to its rename. One that finds the lock taken has lost the race.
 */
static bool rename_if_unchanged(const struct pdn_replacement *file, struct pdn_error *error)
{
	const int old = open(file->name, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
	const bool is_ours =
		old < 0 || lockf(old, F_TLOCK, 0) == 0 || (errno != EACCES && errno != EAGAIN);
	struct stat now;

	if (!is_ours || stat(file->name, &now) != 0 || !is_unchanged(&file->old, &now))
		pdn_fail_as(error, PDN_IO_FAILURE,
			    "not replaced, since another program has changed or locked it "
			    "meanwhile; run the command again");
	else if (rename(file->temporary, file->name) != 0)
		pdn_fail_errno(error, errno);
	if (old >= 0)
		close(old);
	return !pdn_failed(error);
}

bool pdn_replacement_commit(struct pdn_replacement *file, struct pdn_error *error)
{
	if (file->temporary == NULL)
		return true;
	if (file->replaces_input ? !rename_if_unchanged(file, error)
				 : rename(file->temporary, file->name) != 0)
		return pdn_fail_errno(error, errno);
	free(file->temporary);
	file->temporary = NULL;
	return true;
}

void pdn_replacement_free(struct pdn_replacement *file)
{
	if (file->is_open)
		close(file->descriptor);
	if (file->temporary != NULL)
		unlink(file->temporary);
	free(file->name);
	free(file->temporary);
	*file = (struct pdn_replacement){0};
}
