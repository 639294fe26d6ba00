/* Codes a tag against the same tag in earlier games. */
#ifndef PDN_PDZ_MODEL_TAGS_H
#define PDN_PDZ_MODEL_TAGS_H

#include "pdz/model/lexicon.h"

/* Zeroed, it is ready. */
struct pdz_tag_model {
	struct pdz_word opener; /* of the latest tag: all up to the value, as in [White " */
	struct pdz_word value;
	struct pdz_word displaced; /* what that tag held the time before */
	struct pdz_word event;
	struct pdz_word result;
	struct pdz_word fen;
	uint32_t player[2]; /* the hashes of the names */
	uint32_t group;	    /* of the latest tag */
	uint32_t sources;   /* where the latest values came from, a nibble each */
	uint32_t pairing;   /* the same for the players alone */
};

/* Leaves the two words in the model. */
void pdz_code_tag(struct pdz_tag_model *tags, struct pdz_lexicon *lexicon, struct pdn_text opener,
		  struct pdn_text value);

#endif
