/* Cuts text into pieces for the encoder. Any cutting decodes, so this may change freely. */
#ifndef PDN_PDZ_ENCODE_LEXER_H
#define PDN_PDZ_ENCODE_LEXER_H

#include "pdz/model/model.h"

enum { PDZ_SHAPE_MAX = 4 * PDZ_STOPS_MAX };

struct pdz_lexer {
	struct pdn_text rest;
	bool padded; /* the last number below ten had a zero before it */
	bool no_j;   /* a file k has been seen since the last j */
};

/* A piece that looks like a move has the kind PDZ_TOKEN_MOVE, whether it is legal or not. */
struct pdz_piece_of_text {
	enum pdz_token_kind kind;
	struct pdn_text gap;
	struct pdn_text whole;
	struct pdn_text inside; /* a comment's text, or a tag's value */
	unsigned count;
	uint8_t square[PDZ_STOPS_MAX];
	bool captures;
	size_t shape_length;
	char shape[PDZ_SHAPE_MAX];
};

void pdz_next_piece(struct pdz_lexer *lexer, struct pdz_piece_of_text *piece);

/* Whether enough of a text is tags and moves for the model to be worth its time. */
bool pdz_looks_like_records(struct pdn_text text);

#endif
