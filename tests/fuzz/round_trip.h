/* What the entries for PDN and XML assert of any input. */
#ifndef PDN_TESTS_ROUND_TRIP_H
#define PDN_TESTS_ROUND_TRIP_H

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/*
 * Aborts unless the text, if it can be read whole, keeps its meaning in every format, and gives PDN
 * that never changes again and comes back from XML and JSON. On the way it goes through every other
 * writer and the repair.
 */
void test_round_trip(struct pdn_text text);

#endif
