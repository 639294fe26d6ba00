#include "io/sorter.h"

#include "base/arena.h"
#include "io/run_file.h"

#include <errno.h>
#include <stdlib.h>

/* A record's place in the index, with the room that growing and sorting the index takes. */
enum { INDEX_COST = 3 * sizeof(const char *) };

struct pdn_sorter {
	size_t budget;
	const char *directory;
	struct pdn_error *error;
	struct pdn_arena records;
	struct pdn_buffer index; /* a const char * for each record in memory */
	size_t held;
	size_t next;
	bool reading;
	struct pdn_run_file file;
	struct pdn_run_merge merge;
};

struct pdn_sorter *pdn_sorter_new(size_t budget, const char *directory, struct pdn_error *error)
{
	struct pdn_sorter *const sorter = calloc(1, sizeof *sorter);

	if (sorter == NULL) {
		pdn_fail_errno(error, ENOMEM);
		return NULL;
	}
	sorter->budget = budget;
	sorter->directory = directory;
	sorter->error = error;
	return sorter;
}

void pdn_sorter_free(struct pdn_sorter *sorter)
{
	if (sorter == NULL)
		return;
	pdn_arena_free(&sorter->records);
	pdn_buffer_free(&sorter->index);
	pdn_run_merge_free(&sorter->merge);
	pdn_run_file_close(&sorter->file);
	free(sorter);
}

static size_t count_of(const struct pdn_sorter *sorter)
{
	return sorter->index.length / sizeof(const char *);
}

static struct pdn_text record_of(const struct pdn_sorter *sorter, size_t i)
{
	return pdn_record_at(((const char *const *)(const void *)sorter->index.data)[i]);
}

static int compare_records(const void *a, const void *b)
{
	return pdn_text_compare(pdn_record_key(*(const char *const *)a),
				pdn_record_key(*(const char *const *)b));
}

static void sort_held(struct pdn_sorter *sorter)
{
	if (count_of(sorter) > 1)
		qsort(sorter->index.data, count_of(sorter), sizeof(const char *), compare_records);
}

static bool spill(struct pdn_sorter *sorter)
{
	if (sorter->file.sink == NULL &&
	    !pdn_run_file_open(&sorter->file, sorter->directory, sorter->error))
		return false;
	sort_held(sorter);
	for (size_t i = 0; i < count_of(sorter); i++)
		pdn_run_file_write(&sorter->file, record_of(sorter, i));
	pdn_arena_reset(&sorter->records);
	sorter->index.length = sorter->held = 0;
	return pdn_run_file_end_run(&sorter->file);
}

bool pdn_sorter_add(struct pdn_sorter *sorter, struct pdn_text key, struct pdn_text value)
{
	const struct pdn_record_head head = {(uint32_t)key.length, (uint32_t)value.length};
	const size_t size = sizeof head + key.length + value.length;

	if (size > UINT32_MAX)
		return pdn_fail_as(sorter->error, PDN_OVER_LIMIT,
				   "a record to sort is larger than 4 GiB");
	if (sorter->held > 0 && sorter->held + size > sorter->budget && !spill(sorter))
		return false;

	char *const record = pdn_arena_alloc(&sorter->records, size);

	pdn_put(&sorter->index, &record, sizeof record);
	if (record == NULL || sorter->index.failed)
		return pdn_fail_errno(sorter->error, ENOMEM);
	memcpy(record, &head, sizeof head);
	memcpy(record + sizeof head, key.at, key.length);
	memcpy(record + sizeof head + key.length, value.at, value.length);
	sorter->held += pdn_arena_round(size) + INDEX_COST;
	return true;
}

/* Merges the runs, group by group, into fewer in a new file. */
static bool merge_pass(struct pdn_sorter *sorter)
{
	struct pdn_run_file merged;
	bool sound = pdn_run_file_open(&merged, sorter->directory, sorter->error);

	for (size_t first = 0; sound && first < pdn_run_count(&sorter->file);
	     first += PDN_RUNS_MERGED) {
		pdn_run_merge_start(&sorter->merge, &sorter->file, first);
		for (struct pdn_text record;
		     (record = pdn_run_merge_next(&sorter->merge)).length > 0;)
			pdn_run_file_write(&merged, record);
		sound = pdn_run_file_end_run(&merged);
	}
	pdn_run_file_close(&sorter->file);
	sorter->file = merged;
	return sound;
}

static bool start_reading(struct pdn_sorter *sorter)
{
	sorter->reading = true;
	if (sorter->file.sink == NULL) {
		sort_held(sorter);
		return true;
	}
	if (!spill(sorter))
		return false;
	pdn_arena_free(&sorter->records);
	pdn_buffer_free(&sorter->index);
	while (pdn_run_count(&sorter->file) > PDN_RUNS_MERGED)
		if (!merge_pass(sorter))
			return false;
	pdn_run_merge_start(&sorter->merge, &sorter->file, 0);
	return true;
}

bool pdn_sorter_next(struct pdn_sorter *sorter, struct pdn_text *key, struct pdn_text *value)
{
	struct pdn_text record = {"", 0};

	if (pdn_failed(sorter->error) || (!sorter->reading && !start_reading(sorter)))
		return false;
	if (sorter->file.sink != NULL)
		record = pdn_run_merge_next(&sorter->merge);
	else if (sorter->next < count_of(sorter))
		record = record_of(sorter, sorter->next++);
	if (record.length == 0)
		return false;
	*key = pdn_record_key(record.at);
	*value = pdn_text_span(pdn_text_end(*key), pdn_text_end(record));
	return true;
}
