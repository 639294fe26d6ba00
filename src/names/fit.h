/* Whether two spellings may be those of one person, by their words alone. */
#ifndef PDN_NAMES_FIT_H
#define PDN_NAMES_FIT_H

#include "record/name.h"

/* The closest first. To "Grey Heron", "G. Heron" is shortened and "Grey Herron" is slipped. */
enum pdn_fit_kind { PDN_SAME_WORDS, PDN_SHORTENED, PDN_SLIPPED, PDN_NO_FIT };

struct pdn_name_fit {
	enum pdn_fit_kind kind;
	bool says_more[2]; /* each has a word, or the rest of one, that the other lacks */
};

struct pdn_name_fit pdn_names_fit(const struct pdn_name_words *a, const struct pdn_name_words *b);

#endif
