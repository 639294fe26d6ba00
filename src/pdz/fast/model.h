/* The fast method's model of game records: the tokens of method 3, each told in a few bits. */
#ifndef PDN_PDZ_FAST_MODEL_H
#define PDN_PDZ_FAST_MODEL_H

#include "pdz/fast/choice.h"
#include "pdz/fast/tags.h"
#include "pdz/model/token.h"

/* A payload starts with the length of its code, in so many bytes. */
enum { PDZ_FAST_LENGTH_SIZE = 3 };

struct pdz_fast_model {
	struct pdz_range_coder coder;
	struct pdz_fast_tags tags;
	struct pdz_page_layout layout;
	struct pdz_line_of_play line;
	unsigned depth;
	uint32_t kinds; /* of the latest tokens, a nibble each */
	uint64_t effort_limit;
	char *text;  /* the room in which the latest token was spelled */
	size_t left; /* the bytes that the block still lacks */
	char *out;   /* where a decoder writes the next of them */
	struct pdz_words words;
	struct pdz_rule_book book;
	/* Has only its grid, position, effort and moves, which stay in the order of the rules. */
	struct pdz_view view;
	struct pdz_chooser chooser;
	struct pdz_line_of_play outer[PDZ_LINES_DEEP];
};

/*
 * A model for a block of size bytes, or null without memory. Free accepts null. A decoder's needs
 * its spelled words, and out set to room for size + PDZ_WORD_SLACK bytes.
 */
struct pdz_fast_model *pdz_fast_model_new(struct pdz_range_coder coder, size_t size);
void pdz_fast_model_free(struct pdz_fast_model *model);

/* Codes a token. A decoder's is scratch space, zeroed at first. Fails if the coder is broken. */
bool pdz_fast_code_token(struct pdz_fast_model *model, struct pdz_token *token);

#endif
