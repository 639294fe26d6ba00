/*
 * The JSON from which the script rebuilds a game's positions without knowing any rule:
 * {"start":START,"plies":[ENTRY,...]}, with an entry for each move that can be clicked.
 *
 * An entry is an array of the points of the route, then perhaps an array of the points taken, then
 * perhaps an object. The script copies the position of the entry before, lifts the piece from the
 * start of a route of two points or more, empties the points taken, puts the piece on the route's
 * end and passes the turn. The object says what is otherwise:
 *
 *   from   the entry to copy instead, or -1 for the start
 *   set    pairs of a point and its kind of piece, or -1 if it is empty
 *   turn   the side to move
 *   tail   what follows the pieces in the FEN, from here on
 *   hand   the men in hand, from here on
 *   doubt  the position is one of several
 *   anyone the record does not say who is to move, so the FEN starts with "?"
 *   say    a sentence about the position
 *
 * The start is such an object with "board": a dot, or the kind in base 36, for each point.
 */
#ifndef PDN_WRITE_HTML_PLAY_H
#define PDN_WRITE_HTML_PLAY_H

#include "replay/replay.h"
#include "rules/piece.h"

/* Stands in a draft for the number that page.c gives the board. */
#define PDN_DRAFT_BOARD_NUMBER "\004"

enum { PDN_HTML_START = -1 };

/* Points are numbered in the order of a FEN, and kinds of piece with White's first. */
struct pdn_html_play {
	const struct pdn_variant *form;
	enum pdn_notation notation;
	uint8_t number[PDN_POINTS_MAX]; /* of each point */
	struct pdn_figure kinds[PDN_FIGURES_MAX];
	size_t kind_count;
	struct pdn_buffer json;
	struct pdn_buffer scratch[2];
	int64_t count; /* of entries */
};

/* A step from the position of an earlier entry. */
struct pdn_html_entry {
	int64_t parent;
	const struct pdn_position *before;
	const struct pdn_position *after;
	const struct pdn_move *move; /* null for a set-up, and for what is illegal */
	bool in_doubt;
	const struct pdn_replay *ended; /* the game, if this is where its main line ends */
};

/* The play must be zeroed, and the replay must have a start position. */
void pdn_html_play_start(struct pdn_html_play *play, const struct pdn_replay *replay,
			 enum pdn_notation notation);

/* Returns the number of the new entry. */
int64_t pdn_html_play_add(struct pdn_html_play *play, const struct pdn_html_entry *entry);

/* Appends the JSON, for an attribute in single quotes, and frees it. */
void pdn_html_play_finish(struct pdn_buffer *out, struct pdn_html_play *play);

/* Appends the shapes of the board and the pieces, and what the script has to know of them. */
void pdn_put_html_board(struct pdn_buffer *out, const struct pdn_html_play *play);

/* Appends a picture of a position that is made of those shapes. */
void pdn_put_html_position(struct pdn_buffer *out, const struct pdn_html_play *play,
			   const struct pdn_position *position);

#endif
