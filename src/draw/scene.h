/* What every kind of diagram shows. Columns count from the reader's left, rows from the top. */
#ifndef PDN_DRAW_SCENE_H
#define PDN_DRAW_SCENE_H

#include "draw/diagram.h"
#include "rules/path.h"
#include "rules/piece.h"

/* It borrows the diagram, and all that the diagram points at. */
struct pdn_scene {
	const struct pdn_diagram *diagram;
	const struct pdn_board *board;
	bool on_lines;		  /* played on the crossings of lines, not on squares */
	bool turned;		  /* half a circle from the way in which the board is laid out */
	struct pdn_margin margin; /* which is not shown */
	int columns;
	int rows;
	bool shows_move;
	struct pdn_path route; /* where the last piece moved has stood; one point if placed */
	struct pdn_bits taken; /* the pieces that it attacked */
	struct pdn_reserve reserve[2];
};

/* The colour that a side is named after. White's is the lighter in any case. */
enum pdn_hue { PDN_PLAIN_HUE, PDN_RED_HUE, PDN_GREEN_HUE, PDN_HUES };

struct pdn_scene pdn_scene_of(const struct pdn_diagram *diagram);

/* The board alone, for which the diagram needs no position. */
struct pdn_scene pdn_empty_scene_of(const struct pdn_diagram *diagram);

int pdn_scene_column(const struct pdn_scene *scene, unsigned point);
int pdn_scene_row(const struct pdn_scene *scene, unsigned point);

/* The point at a place, or PDN_NO_POINT. */
unsigned pdn_scene_point(const struct pdn_scene *scene, int column, int row);

/* The algebraic coordinates. */
char pdn_scene_file(const struct pdn_scene *scene, int column);
unsigned pdn_scene_rank(const struct pdn_scene *scene, int row);

enum pdn_hue pdn_scene_hue(const struct pdn_scene *scene, unsigned side);

/* Each appends a sentence without its full stop. The second needs a last move. */
void pdn_put_turn(struct pdn_buffer *out, const struct pdn_scene *scene);
void pdn_put_last_move(struct pdn_buffer *out, const struct pdn_scene *scene);

static inline bool pdn_scene_has_hue(const struct pdn_scene *scene, enum pdn_hue hue)
{
	return pdn_scene_hue(scene, PDN_WHITE) == hue || pdn_scene_hue(scene, PDN_BLACK) == hue;
}

/* Whether a side's men in hand are worth a mention: it has some, or it may start with some. */
bool pdn_scene_shows_reserve(const struct pdn_scene *scene, unsigned side);

static inline bool pdn_scene_has_reserves(const struct pdn_scene *scene)
{
	return scene->reserve[PDN_WHITE].count > 0 || scene->reserve[PDN_BLACK].count > 0;
}

#endif
