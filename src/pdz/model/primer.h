/* What a block knows before it starts: the words of the PDN standard and of rule files. */
#ifndef PDN_PDZ_MODEL_PRIMER_H
#define PDN_PDZ_MODEL_PRIMER_H

#include "pdz/model/lexicon.h"

void pdz_prime(struct pdz_lexicon *lexicon);

#endif
