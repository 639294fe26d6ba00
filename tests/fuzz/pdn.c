/* The PDN reader, behind the sniffing of compression and encoding, and in the layouts of books. */
#include "common/memory.h"
#include "fuzz/round_trip.h"
#include "read/pdn/read.h"

static void write_game(void *context, struct pdn_replay *replay,
		       const struct pdn_worker_context *worker)
{
	const struct pdn_write_options pdn = {.catalogue = test_catalogue(), .format = PDN_TO_PDN};

	(void)context;
	pdn_put_game(worker->out, replay, &pdn, worker->referee);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const names[] = {"memory"};
	const struct pdn_text text = {(const char *)data, size};
	const struct pdn_input_options in_layout = {
		.files = names,
		.file_count = 1,
		.content = &text,
		.catalogue = test_catalogue(),
		.layout = (unsigned)(1 + size % (PDN_LAYOUTS - 1)),
		.threads = 1};

	test_round_trip(text);
	test_each_game(&in_layout, write_game, NULL);
	return 0;
}
