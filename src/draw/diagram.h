/* What a picture of a position is to show, whether on a terminal or in SVG. */
#ifndef PDN_DRAW_DIAGRAM_H
#define PDN_DRAW_DIAGRAM_H

#include "rules/path.h"
#include "rules/piece.h"

/* It borrows all that it points at. */
struct pdn_diagram {
	const struct pdn_variant *variant;
	const struct pdn_position *position; /* null for the empty board alone */
	enum pdn_notation notation;
	const struct pdn_position *before; /* with move, or null */
	const struct pdn_move *move;	   /* the last move, or null */
	struct pdn_text caption; /* a record's text: may be empty, and hold any character */
	bool over;		 /* nobody is to move */
	bool guessed;		 /* the record does not name its variant, and an SVG says so */
	bool flipped;		 /* seen from the other side */
	bool plain;		 /* the last move is left out */
	bool mono;		 /* an SVG is line art, in black and white alone */
};

/* What follows from a diagram. Columns count from the reader's left, and rows from the top. */
struct pdn_scene {
	const struct pdn_diagram *diagram;
	const struct pdn_board *board;
	bool on_lines;		  /* played on the crossings of lines, not on squares */
	bool turned;		  /* half a circle from the way in which the board is laid out */
	struct pdn_margin margin; /* empty columns and rows, which are not shown */
	int columns;
	int rows;
	bool shows_move;
	struct pdn_path route; /* of the last move, from first point to last; one if it places */
	struct pdn_bits taken; /* the points of the pieces that the last move took */
};

/* The colour that a side is named after. White's is the lighter in any case. */
enum pdn_hue { PDN_PLAIN_HUE, PDN_RED_HUE, PDN_GREEN_HUE, PDN_HUES };

struct pdn_scene pdn_scene_of(const struct pdn_diagram *diagram);

int pdn_scene_column(const struct pdn_scene *scene, unsigned point);
int pdn_scene_row(const struct pdn_scene *scene, unsigned point);

/* The point at a place, or PDN_NO_POINT. */
unsigned pdn_scene_point(const struct pdn_scene *scene, int column, int row);

/* The algebraic coordinates. */
char pdn_scene_file(const struct pdn_scene *scene, int column);
unsigned pdn_scene_rank(const struct pdn_scene *scene, int row);

enum pdn_hue pdn_scene_hue(const struct pdn_scene *scene, unsigned side);

/* Each appends a sentence without its full stop. For pdn_put_last_move there must be a move. */
void pdn_put_turn(struct pdn_buffer *out, const struct pdn_scene *scene);
void pdn_put_last_move(struct pdn_buffer *out, const struct pdn_scene *scene);

static inline bool pdn_scene_has_hue(const struct pdn_scene *scene, enum pdn_hue hue)
{
	return pdn_scene_hue(scene, PDN_WHITE) == hue || pdn_scene_hue(scene, PDN_BLACK) == hue;
}

/* Whether a side's men in hand are worth a mention: it has some, or it may start with some. */
bool pdn_scene_shows_hand(const struct pdn_scene *scene, unsigned side);

static inline bool pdn_has_men_in_hand(const struct pdn_position *position)
{
	return position->hand[PDN_WHITE] > 0 || position->hand[PDN_BLACK] > 0;
}

/* Appends whole lines. Without colour the board is plain ASCII. A failure is recorded in out. */
void pdn_put_board(struct pdn_buffer *out, const struct pdn_diagram *diagram, bool colour);

#endif
