/* The model of game records that formats/pdz.txt defines: a block as a series of tokens. */
#ifndef PDN_PDZ_MODEL_MODEL_H
#define PDN_PDZ_MODEL_MODEL_H

#include "pdz/model/policy.h"
#include "pdz/model/setup.h"
#include "pdz/model/spelling.h"
#include "pdz/model/tags.h"
#include "pdz/model/token.h"

struct pdz_model {
	struct pdz_policy policy;
	struct pdz_mixer mixer;
	struct pdz_lexicon lexicon;
	struct pdz_tag_model tags;
	struct pdz_rule_book book;
	struct pdz_view view;
	struct pdz_page_layout layout;
	struct pdz_line_of_play line;
	struct pdz_line_of_play outer[PDZ_LINES_DEEP];
	unsigned depth;
	uint64_t effort_limit;
	uint32_t games;
	uint32_t kinds; /* of the latest tokens, a nibble each */
	uint32_t word;	/* the hash of the latest word or comment */
	/* What the latest token stands for, valid until the next. */
	struct pdn_text gap;
	struct pdn_buffer text;
};

/* A model for a block of size bytes, or null without memory. Free accepts null. */
struct pdz_model *pdz_model_new(struct pdz_coder coder, size_t size);
void pdz_model_free(struct pdz_model *model);

bool pdz_model_lacks_memory(const struct pdz_model *model);

/* Codes a token. A decoder's is scratch space, zeroed at first. Fails if the coder is broken. */
bool pdz_code_token(struct pdz_model *model, struct pdz_token *token);

#endif
