/* A game's board on a web page: its shapes, and the numbers by which the script knows its parts. */
#ifndef PDN_WRITE_HTML_BOARD_H
#define PDN_WRITE_HTML_BOARD_H

#include "rules/piece.h"

enum { PDN_HTML_EMPTY = -1 };

/* Points are numbered in the order of a FEN, and kinds of piece with White's first. */
struct pdn_html_board {
	const struct pdn_variant *form;
	enum pdn_notation notation;
	uint8_t number[PDN_POINTS_MAX]; /* of each point */
	struct pdn_figure kinds[PDN_FIGURES_MAX];
	size_t kind_count;
};

void pdn_html_board_start(struct pdn_html_board *board, const struct pdn_variant *form,
			  enum pdn_notation notation);

/* The kind of piece on a point, or PDN_HTML_EMPTY. */
int pdn_html_kind_at(const struct pdn_html_board *board, const struct pdn_position *position,
		     unsigned point);

/* Appends, for a draft, the shapes and what the script has to know of them. */
void pdn_put_html_board(struct pdn_buffer *out, const struct pdn_html_board *board);

/* Appends, for a draft, a picture of a position that is made of those shapes. */
void pdn_put_html_position(struct pdn_buffer *out, const struct pdn_html_board *board,
			   const struct pdn_position *position);

#endif
