/* The XML reader. An input that is not XML is put inside a game, to reach further. */
#include "base/buffer.h"
#include "fuzz/round_trip.h"
#include "read/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct pdn_text input = {(const char *)data, size};
	const bool wraps = !pdn_reader_of_xml.starts(input);
	struct pdn_buffer text = {0};

	pdn_put_string(&text, wraps ? "<games><game>" : "");
	pdn_put_text(&text, input);
	pdn_put_string(&text, wraps ? "</game></games>" : "");
	test_round_trip(pdn_buffer_text(&text));
	pdn_buffer_free(&text);
	return 0;
}
