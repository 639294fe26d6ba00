/* Tokens, the line of play and the layout of the page, which methods 3 and 4 have in common. */
#ifndef PDN_PDZ_MODEL_TOKEN_H
#define PDN_PDZ_MODEL_TOKEN_H

#include "pdz/model/policy.h"
#include "pdz/model/setup.h"
#include "pdz/model/spelling.h"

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
enum { PDZ_LINES_DEEP = 255, PDZ_COLUMN_MAX = 255, PDZ_NUMBER_MAX = 99999999 };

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

static inline enum pdz_token_kind pdz_expected_kind(enum pdz_token_kind last,
						    const struct pdz_line_of_play *line)
{
	switch (last) {
	case PDZ_TOKEN_END:
	case PDZ_TOKEN_TAG:
	case PDZ_TOKEN_RESULT:
		return PDZ_TOKEN_TAG;
	case PDZ_TOKEN_NUMBER:
		return PDZ_TOKEN_MOVE;
	default:
		return line->now.count % 2 == 0 ? PDZ_TOKEN_NUMBER : PDZ_TOKEN_MOVE;
	}
}

static inline struct pdz_trace pdz_no_trace(void)
{
	return (struct pdz_trace){PDZ_NO_PLACE, PDZ_NO_PLACE, false};
}

/* Starts a game from the position that the line has now. */
static inline void pdz_start_line(struct pdz_line_of_play *line)
{
	line->now = (struct pdz_moment){line->now.position, {pdz_no_trace(), pdz_no_trace()}, 0, 2};
	line->before = line->now;
}

static inline void pdz_pass_ply(struct pdz_line_of_play *line, struct pdz_trace trace)
{
	line->before = line->now;
	line->now.trace[1] = line->now.trace[0];
	line->now.trace[0] = trace;
	line->now.ply++;
	line->now.count++;
}

/* Whether the word of a move number has digits of its own, and not only its dots. */
static inline bool pdz_states_number(struct pdn_text word)
{
	return word.length > 0 && pdn_is_digit(word.at[0]);
}

/* What the word of a move number makes of a moment's count. */
static inline uint32_t pdz_count_after(uint32_t count, struct pdn_text word)
{
	uint32_t number = 0;
	size_t digits = 0;

	for (; digits < word.length && pdn_is_digit(word.at[digits]); digits++)
		number = pdz_least(10 * number + (uint32_t)(word.at[digits] - '0'), PDZ_NUMBER_MAX);
	return 2 * (digits == 0 ? count / 2 : number) + (word.length > digits + 1);
}

static inline void pdz_pass_text(struct pdz_page_layout *layout, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		layout->column++;
		if (text.at[i] == '\n' || text.at[i] == '\r')
			layout->column = layout->moves = 0;
	}
}

/* Learns from a gap where lines are broken. Without it, its token would reach the column end. */
static inline void pdz_pass_gap(struct pdz_page_layout *layout, struct pdn_text gap,
				bool among_moves, uint32_t end)
{
	const uint32_t moves = layout->moves;

	pdz_pass_text(layout, gap);
	if (among_moves && moves > 0 && layout->moves == 0) {
		layout->last_moves = moves;
		layout->width = pdz_least(layout->width, end);
	} else if (among_moves && end >= layout->width) {
		layout->width = end + 1;
	}
}

#endif
