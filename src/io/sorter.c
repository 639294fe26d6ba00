/*
 * An external merge sort. Records gather in memory until they fill the budget, and are then sorted
 * and written to a spool as one run. Reading merges the runs, with a small buffer for each. If
 * there are too many runs for that, groups of them are first merged into longer runs in a new
 * spool. Records that all fit in the budget never touch the disk.
 */
#include "io/sorter.h"

#include "base/arena.h"
#include "base/vector.h"
#include "io/spool.h"

#include <errno.h>

enum {
	RUNS_MERGED = 64,
	CHUNK = 64 << 10,
	/* A record's place in the index, with the room that growing and sorting the index takes. */
	INDEX_COST = 3 * sizeof(const char *),
};

/* A record is this head, the key and the value, in memory as in a run. */
struct head {
	uint32_t key_length;
	uint32_t value_length;
};

struct runs {
	struct pdn_spool spool;
	PDN_VECTOR(uint64_t) ends; /* for each run, the offset past its last record */
};

struct run_reader {
	uint64_t at; /* the offset of the first byte of the run that is not in bytes yet */
	uint64_t end;
	struct pdn_buffer bytes;
	size_t used;
	struct pdn_text record; /* empty at the end of the run */
};

struct pdn_sorter {
	size_t budget;
	struct pdn_error *error;
	bool reading;

	/* The records in memory. */
	struct pdn_arena records;
	PDN_VECTOR(const char *) index;
	size_t held; /* the bytes of the budget that are in use */
	size_t next;

	/* The records on the disk, and the merge that is under way. */
	struct runs runs;
	struct run_reader readers[RUNS_MERGED];
	size_t reader_count;
	struct run_reader *latest; /* whose record was handed out last */
};

static struct pdn_text record_at(const char *record)
{
	struct head head;

	memcpy(&head, record, sizeof head);
	return (struct pdn_text){record, sizeof head + head.key_length + head.value_length};
}

static struct pdn_text key_of(const char *record)
{
	struct head head;

	memcpy(&head, record, sizeof head);
	return (struct pdn_text){record + sizeof head, head.key_length};
}

static int compare_records(const void *a, const void *b)
{
	return pdn_text_compare(key_of(*(const char *const *)a), key_of(*(const char *const *)b));
}

static void sort_index(struct pdn_sorter *sorter)
{
	if (sorter->index.count > 1)
		qsort((void *)sorter->index.at, sorter->index.count, sizeof *sorter->index.at,
		      compare_records);
}

/* Fails if any record of the run could not be written. */
static bool end_run(struct runs *runs)
{
	PDN_PUSH(&runs->ends, runs->spool.size);
	if (runs->ends.failed)
		return pdn_fail_errno(runs->spool.error, ENOMEM);
	return !pdn_failed(runs->spool.error) && pdn_sink_flush(runs->spool.sink);
}

static void free_runs(struct runs *runs)
{
	pdn_spool_free(&runs->spool);
	PDN_VECTOR_FREE(&runs->ends);
}

/* Moves the records in memory to a new run. */
static bool spill(struct pdn_sorter *sorter)
{
	sort_index(sorter);
	for (size_t i = 0; i < sorter->index.count; i++)
		if (!pdn_spool_add(&sorter->runs.spool, record_at(sorter->index.at[i])))
			return false;
	pdn_arena_reset(&sorter->records);
	sorter->index.count = sorter->held = 0;
	return end_run(&sorter->runs);
}

/* Reads on until the reader has size bytes at hand. */
static bool fetch(struct pdn_spool *spool, struct run_reader *reader, size_t size)
{
	struct pdn_buffer *const bytes = &reader->bytes;

	if (bytes->length - reader->used >= size)
		return true;
	pdn_buffer_consume(bytes, reader->used);
	reader->used = 0;

	size_t wanted = (size > CHUNK ? size : CHUNK) - bytes->length;

	if (wanted > reader->end - reader->at)
		wanted = (size_t)(reader->end - reader->at);
	if (!pdn_buffer_reserve(bytes, wanted))
		return pdn_fail_errno(spool->error, ENOMEM);
	if (!pdn_spool_fetch(spool, reader->at, wanted, bytes->data + bytes->length))
		return false;
	bytes->length += wanted;
	reader->at += wanted;
	return bytes->length >= size || pdn_fail_errno(spool->error, EIO);
}

/* Moves to the next record of the run. */
static void advance(struct pdn_spool *spool, struct run_reader *reader)
{
	reader->used += reader->record.length;
	reader->record.length = 0;
	if ((reader->at < reader->end || reader->used < reader->bytes.length) &&
	    fetch(spool, reader, sizeof(struct head)) &&
	    fetch(spool, reader, record_at(reader->bytes.data + reader->used).length))
		reader->record = record_at(reader->bytes.data + reader->used);
}

static void end_merge(struct pdn_sorter *sorter)
{
	while (sorter->reader_count > 0)
		pdn_buffer_free(&sorter->readers[--sorter->reader_count].bytes);
	sorter->latest = NULL;
}

/* Starts to merge up to RUNS_MERGED runs, from the run numbered first on. */
static void start_merge(struct pdn_sorter *sorter, size_t first)
{
	struct runs *const runs = &sorter->runs;

	end_merge(sorter);
	for (size_t run = first; run < runs->ends.count && run < first + RUNS_MERGED; run++) {
		struct run_reader *const reader = &sorter->readers[sorter->reader_count++];

		*reader = (struct run_reader){.at = run > 0 ? runs->ends.at[run - 1] : 0,
					      .end = runs->ends.at[run]};
		advance(&runs->spool, reader);
	}
}

/* The least record of the merge that is left. Empty at the end, and on failure. */
static struct pdn_text next_merged(struct pdn_sorter *sorter)
{
	struct run_reader *const end = sorter->readers + sorter->reader_count;
	struct run_reader *least = NULL;

	if (sorter->latest != NULL)
		advance(&sorter->runs.spool, sorter->latest);
	for (struct run_reader *reader = sorter->readers; reader < end; reader++)
		if (reader->record.length > 0 &&
		    (least == NULL || compare_records(&reader->record.at, &least->record.at) < 0))
			least = reader;
	sorter->latest = least;
	return least != NULL && !pdn_failed(sorter->error) ? least->record : pdn_text_of("");
}

/* Merges the runs, group by group, into fewer in a new spool. */
static bool merge_pass(struct pdn_sorter *sorter)
{
	struct runs merged = {
		.spool = {.directory = sorter->runs.spool.directory, .error = sorter->error}};

	for (size_t first = 0; first < sorter->runs.ends.count; first += RUNS_MERGED) {
		start_merge(sorter, first);
		for (struct pdn_text record; (record = next_merged(sorter)).length > 0;)
			pdn_spool_add(&merged.spool, record);
		if (!end_run(&merged))
			break;
	}
	free_runs(&sorter->runs);
	sorter->runs = merged;
	return !pdn_failed(sorter->error);
}

static bool start_reading(struct pdn_sorter *sorter)
{
	sorter->reading = true;
	if (sorter->runs.ends.count == 0) {
		sort_index(sorter);
		return true;
	}
	if (!spill(sorter))
		return false;
	pdn_arena_free(&sorter->records);
	PDN_VECTOR_FREE(&sorter->index);
	while (sorter->runs.ends.count > RUNS_MERGED)
		if (!merge_pass(sorter))
			return false;
	start_merge(sorter, 0);
	return true;
}

struct pdn_sorter *pdn_sorter_new(size_t budget, const char *directory, struct pdn_error *error)
{
	struct pdn_sorter *const sorter = pdn_allocate(sizeof *sorter, error);

	if (sorter == NULL)
		return NULL;
	sorter->budget = budget;
	sorter->error = error;
	sorter->runs.spool = (struct pdn_spool){.directory = directory, .error = error};
	return sorter;
}

void pdn_sorter_free(struct pdn_sorter *sorter)
{
	if (sorter == NULL)
		return;
	pdn_arena_free(&sorter->records);
	PDN_VECTOR_FREE(&sorter->index);
	end_merge(sorter);
	free_runs(&sorter->runs);
	free(sorter);
}

bool pdn_sorter_add(struct pdn_sorter *sorter, struct pdn_text key, struct pdn_text value)
{
	const struct head head = {(uint32_t)key.length, (uint32_t)value.length};
	const size_t size = sizeof head + key.length + value.length;

	if (size > UINT32_MAX)
		return pdn_fail_as(sorter->error, PDN_OVER_LIMIT,
				   "a record to sort is larger than 4 GiB");
	if (sorter->held > 0 && sorter->held + size > sorter->budget && !spill(sorter))
		return false;

	char *const record = pdn_arena_alloc(&sorter->records, size);

	PDN_PUSH(&sorter->index, record);
	if (record == NULL || sorter->index.failed)
		return pdn_fail_errno(sorter->error, ENOMEM);
	memcpy(record, &head, sizeof head);
	memcpy(record + sizeof head, key.at, key.length);
	memcpy(record + sizeof head + key.length, value.at, value.length);
	sorter->held += pdn_arena_round(size) + INDEX_COST;
	return true;
}

bool pdn_sorter_next(struct pdn_sorter *sorter, struct pdn_text *key, struct pdn_text *value)
{
	struct pdn_text record = {"", 0};

	if (pdn_failed(sorter->error) || (!sorter->reading && !start_reading(sorter)))
		return false;
	if (sorter->runs.ends.count > 0)
		record = next_merged(sorter);
	else if (sorter->next < sorter->index.count)
		record = record_at(sorter->index.at[sorter->next++]);
	if (record.length == 0)
		return false;
	*key = key_of(record.at);
	*value = pdn_text_span(pdn_text_end(*key), pdn_text_end(record));
	return true;
}
