/* The reader of Ludii's trials. An input that is no trial gets a first line, to reach further. */
#include "base/buffer.h"
#include "fuzz/round_trip.h"
#include "read/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct pdn_text input = {(const char *)data, size};
	struct pdn_buffer text = {0};

	pdn_put_string(&text, pdn_reader_of_ludii.starts(input) ? "" : "game=La Chascona.lud\n");
	pdn_put_text(&text, input);
	test_round_trip(pdn_buffer_text(&text));
	pdn_buffer_free(&text);
	return 0;
}
