/* Archives and compression: any bytes give named files and come to an end. */
#include "fuzz/round_trip.h"
#include "input/files.h"

#include <stdlib.h>

/* A few bytes may unpack to any size. */
enum { READ_MAX = 1 << 18 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const names[] = {"input"};
	const struct pdn_text content = {size > 0 ? (const char *)data : "", size};
	const struct pdn_input_options options = {
		.files = names, .file_count = 1, .content = &content, .threads = 1};
	struct pdn_files files = {0};

	while (pdn_files_next(&files, &options)) {
		if (strncmp(files.name, names[0], strlen(names[0])) != 0 ||
		    strchr(files.name, '\n') != NULL)
			abort();
		if (files.text != NULL)
			pdn_source_peek(files.text, READ_MAX);
		else if (!files.has_no_games && !pdn_failed(files.error))
			abort();
		pdn_source_close(files.text);
	}
	pdn_files_free(&files);
	return 0;
}
