/*
 * An output, which appears under its name whole or not at all. A command may have any number. It
 * opens, writes, finishes, commits and closes each; if it finishes all before it commits any, a
 * full disk leaves none of them behind. A fatal signal or cli_fatal removes their temporary files.
 */
#ifndef PDN_CLI_OUTPUT_H
#define PDN_CLI_OUTPUT_H

#include "io/replacement.h"
#include "io/sink.h"
#include "pdz/filters.h"

/* In cleanup.c. */

/* A link in the list of temporary files. It and its name must stay in place while it is listed. */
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

/*
 * Both need the lock. A folder is removed after all that was listed later, if it is then empty.
 * The second accepts a link that is not listed.
 */
void cli_cleanup_add(struct cli_cleanup *link, const char *name, bool is_folder);
void cli_cleanup_drop(struct cli_cleanup *link);

/* Removes every listed file and exits. */
_Noreturn void cli_cleanup_and_exit(int status);

/* In output.c. */

enum cli_compression { CLI_PLAIN, CLI_GZIP, CLI_PDZ };

struct cli_output_options {
	enum cli_compression compression;
	const char *model; /* a file whose owner and permissions a new file gets, or null */
	bool force;	   /* a read-only file is replaced too */
	struct pdz_pack_options pack; /* for CLI_PDZ */
};

/*
 * It must not be moved while it is open. Nothing here prints: a call that fails sets the error and
 * returns false, as do all later calls. The error can still be read after the close.
 */
struct cli_output {
	struct pdn_error error;
	bool is_open;

	/* Private. */
	enum cli_compression compression;
	struct pdn_replacement file; /* zeroed for standard output */
	struct cli_cleanup cleanup;
	struct pdn_sink *sink; /* null once it is finished */
};

/* What the ending of a name asks for. Null, for standard output, is plain. */
enum cli_compression cli_compression_of(const char *name);

/* Whether a name has this ending, in any case, before any .gz or .pdz. */
bool cli_name_ends(const char *name, const char *ending);

/* The first of a null-terminated list of endings that the name has in that way, or null. */
const char *cli_ending_among(const char *name, const char *const *list);

/* Where data that memory cannot hold waits to be written. */
const char *cli_spill_directory(void);

/* A sink to a descriptor, which compresses as the options say. Null after setting the error. */
struct pdn_sink *cli_sink(int descriptor, const struct cli_output_options *options,
			  struct pdn_error *error);

/* A null name is standard output. After a failure the output is closed. */
bool cli_output_open(struct cli_output *output, const char *name,
		     const struct cli_output_options *options);

bool cli_output_write(struct cli_output *output, struct pdn_text bytes);

/* Passes on at once what an output that is not compressed has buffered. */
bool cli_output_flush(struct cli_output *output);

/* Puts all of the data on the disk. Nothing may be written afterwards. */
bool cli_output_finish(struct cli_output *output);

/* Gives a finished output its name. */
bool cli_output_commit(struct cli_output *output);

/* Removes the temporary file unless it was committed. Accepts a zeroed or closed output. */
void cli_output_close(struct cli_output *output);

/* Whether the bytes go straight to a terminal. */
bool cli_output_is_terminal(const struct cli_output *output);

/* The name that it is to have, with links followed; null for standard output. */
static inline const char *cli_output_name(const struct cli_output *output)
{
	return output->file.name;
}

/* The name of its temporary file; null if it is written directly, or has been committed. */
static inline const char *cli_output_temporary(const struct cli_output *output)
{
	return output->file.temporary;
}

#endif
