/* The model of game records that formats/pdz.txt defines: a block as a series of tokens. */
#ifndef PDN_PDZ_MODEL_MODEL_H
#define PDN_PDZ_MODEL_MODEL_H

#include "pdz/model/policy.h"
#include "pdz/model/setup.h"
#include "pdz/model/spelling.h"
#include "pdz/model/tags.h"

/* The values are part of the format. */
enum pdn_token_kind {
	PDN_TOKEN_END,
	PDN_TOKEN_TAG,
	PDN_TOKEN_SETUP,
	PDN_TOKEN_NUMBER,
	PDN_TOKEN_MOVE,
	PDN_TOKEN_STRAY, /* a word that stands in the place of a move */
	PDN_TOKEN_WORD,
	PDN_TOKEN_RESULT,
	PDN_TOKEN_COMMENT,
	PDN_TOKEN_OPEN,
	PDN_TOKEN_CLOSE,
	PDN_TOKEN_NUL,
	PDN_TOKEN_KINDS
};

/* Part of the format. */
enum { PDN_LINES_DEEP = 255 };

struct pdn_token {
	enum pdn_token_kind kind;
	struct pdn_text gap; /* what stands before it */
	/* A word; a comment's inside; a tag's opener; a move's shape; a number or only its dots. */
	struct pdn_text text;
	struct pdn_text value; /* of a tag */
	unsigned move;	       /* among those of the view */
	struct pdn_stops stops;
	struct pdn_setup setup;
};

/* A point in a line of play. */
struct pdn_moment {
	struct pdn_position position;
	struct pdn_trace trace[2]; /* of the latest moves */
	uint32_t ply;
	uint32_t count; /* twice the move number, and one more for the second move */
};

struct pdn_line_of_play {
	struct pdn_moment now;
	struct pdn_moment before; /* the last move */
};

/* Where the text stands on the page. */
struct pdn_page_layout {
	uint32_t column;
	uint32_t moves;	     /* on this line */
	uint32_t last_moves; /* on the last line that was broken among moves */
	uint32_t width;	     /* an estimate of the column at which such lines are broken */
	uint32_t gap;	     /* the hash of the latest */
};

struct pdn_model {
	struct pdn_policy policy;
	struct pdn_mixer mixer;
	struct pdn_lexicon lexicon;
	struct pdn_tag_model tags;
	struct pdn_rule_book book;
	struct pdn_view view;
	struct pdn_page_layout layout;
	struct pdn_line_of_play line;
	struct pdn_line_of_play outer[PDN_LINES_DEEP];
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
struct pdn_model *pdn_model_new(struct pdn_coder coder, size_t size);
void pdn_model_free(struct pdn_model *model);

bool pdn_model_lacks_memory(const struct pdn_model *model);

/* Codes a token. A decoder's is scratch space, zeroed at first. Fails if the coder is broken. */
bool pdn_code_token(struct pdn_model *model, struct pdn_token *token);

#endif
