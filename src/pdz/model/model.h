/* The model of game records that formats/pdz.txt defines: a block as a series of tokens. */
#ifndef PDN_PDZ_MODEL_MODEL_H
#define PDN_PDZ_MODEL_MODEL_H

#include "pdz/model/policy.h"
#include "pdz/model/setup.h"
#include "pdz/model/spelling.h"
#include "pdz/model/tags.h"

/* The values are part of the format. */
enum pdz_token_kind {
	PDZ_TOKEN_END,
	PDZ_TOKEN_TAG,
	PDZ_TOKEN_SETUP,
	PDZ_TOKEN_NUMBER,
	PDZ_TOKEN_MOVE,
	PDZ_TOKEN_STRAY, /* a word that stands in the place of a move */
	PDZ_TOKEN_WORD,
	PDZ_TOKEN_RESULT,
	PDZ_TOKEN_COMMENT,
	PDZ_TOKEN_OPEN,
	PDZ_TOKEN_CLOSE,
	PDZ_TOKEN_NUL,
	PDZ_TOKEN_KINDS
};

/* Part of the format. */
enum { PDZ_LINES_DEEP = 255 };

struct pdz_token {
	enum pdz_token_kind kind;
	struct pdn_text gap; /* what stands before it */
	/* A word; a comment's inside; a tag's opener; a move's shape; a number or only its dots. */
	struct pdn_text text;
	struct pdn_text value; /* of a tag */
	unsigned move;	       /* among those of the view */
	struct pdz_stops stops;
	struct pdz_setup setup;
};

/* A point in a line of play. */
struct pdz_moment {
	struct pdn_position position;
	struct pdz_trace trace[2]; /* of the latest moves */
	uint32_t ply;
	uint32_t count; /* twice the move number, and one more for the second move */
};

struct pdz_line_of_play {
	struct pdz_moment now;
	struct pdz_moment before; /* the last move */
};

/* Where the text stands on the page. */
struct pdz_page_layout {
	uint32_t column;
	uint32_t moves;	     /* on this line */
	uint32_t last_moves; /* on the last line that was broken among moves */
	uint32_t width;	     /* an estimate of the column at which such lines are broken */
	uint32_t gap;	     /* the hash of the latest */
};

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
