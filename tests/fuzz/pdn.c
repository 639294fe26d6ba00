/* The PDN reader, behind the sniffing of compression and encoding. */
#include "fuzz/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	test_round_trip((struct pdn_text){(const char *)data, size});
	return 0;
}
