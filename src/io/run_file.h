/* Sorted runs of records in a nameless file, and their merging. */
#ifndef PDN_IO_RUN_FILE_H
#define PDN_IO_RUN_FILE_H

#include "io/sink.h"

enum { PDN_RUNS_MERGED = 64 };

/* The key and then the value follow it, in memory as in the file. */
struct pdn_record_head {
	uint32_t key_length;
	uint32_t value_length;
};

/* A zeroed one is not open. */
struct pdn_run_file {
	struct pdn_sink *sink;
	int descriptor;
	uint64_t size;
	struct pdn_buffer ends; /* a uint64_t for each run */
};

struct pdn_run_reader {
	uint64_t at;
	uint64_t end;
	struct pdn_buffer bytes;
	size_t used;
	struct pdn_text record; /* empty at the end of the run */
};

/* A zeroed one is ready to be started. */
struct pdn_run_merge {
	const struct pdn_run_file *file;
	struct pdn_run_reader readers[PDN_RUNS_MERGED];
	size_t count;
	struct pdn_run_reader *latest;
};

/* The error must outlive the file, and tells why any call on it or on a merge has failed. */
bool pdn_run_file_open(struct pdn_run_file *file, const char *directory, struct pdn_error *error);
bool pdn_run_file_write(struct pdn_run_file *file, struct pdn_text record);
bool pdn_run_file_end_run(struct pdn_run_file *file);
void pdn_run_file_close(struct pdn_run_file *file);

static inline size_t pdn_run_count(const struct pdn_run_file *file)
{
	return file->ends.length / sizeof(uint64_t);
}

/* Merges as many runs as it can from first on. The next record is empty at the end or on failure.
 */
void pdn_run_merge_start(struct pdn_run_merge *merge, const struct pdn_run_file *file,
			 size_t first);
struct pdn_text pdn_run_merge_next(struct pdn_run_merge *merge);
void pdn_run_merge_free(struct pdn_run_merge *merge);

static inline struct pdn_text pdn_record_at(const char *record)
{
	struct pdn_record_head head;

	memcpy(&head, record, sizeof head);
	return (struct pdn_text){record, sizeof head + head.key_length + head.value_length};
}

static inline struct pdn_text pdn_record_key(const char *record)
{
	struct pdn_record_head head;

	memcpy(&head, record, sizeof head);
	return (struct pdn_text){record + sizeof head, head.key_length};
}

#endif
