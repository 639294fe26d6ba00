/* Between moves and the way that they are written. */
#ifndef PDN_RULES_PATH_H
#define PDN_RULES_PATH_H

#include "rules/family.h"

/* Room for the spelling of any path. */
enum { PDN_PATH_TEXT_MAX = PDN_PATH_MAX * 4 + 1 };

enum pdn_fit { PDN_FITS_NOT, PDN_FITS_PARTLY, PDN_FITS_EXACTLY };

struct pdn_name {
	char text[4];
};

static inline struct pdn_path pdn_pass_path(void)
{
	return (struct pdn_path){.count = 1, .point = {PDN_NO_POINT}};
}

static inline bool pdn_path_is_pass(const struct pdn_path *path)
{
	return path->point[0] == PDN_NO_POINT;
}

/* A path in the short form, such as cd4, starts with PDN_POINTS_MAX plus the number of a file. */
static inline bool pdn_path_is_short(const struct pdn_path *path)
{
	return path->point[0] >= PDN_POINTS_MAX && !pdn_path_is_pass(path);
}

static inline unsigned pdn_path_file(const struct pdn_path *path)
{
	return path->point[0] - (unsigned)PDN_POINTS_MAX;
}

/* The file in a point's algebraic name, from zero. */
static inline unsigned pdn_point_file(const struct pdn_variant *variant, unsigned point)
{
	return (unsigned)(variant->board.square[PDN_ALGEBRAIC][point] - PDN_SQUARE_A1) %
	       PDN_SIZE_MAX;
}

/* The short form belongs to games of jumps on squares. Elsewhere it is a slip, or chess. */
static inline bool pdn_has_short_form(const struct pdn_variant *variant)
{
	return variant->family->route != NULL && variant->board.line_count == 0;
}

/* Turns squares into points. If the board lacks a square, fails with its index in path->count. */
bool pdn_path_read(const struct pdn_variant *variant, const struct pdn_written *written,
		   struct pdn_path *path);

/* The points that a move names by itself: for a run of jumps, the first and the last. */
void pdn_path_short(const struct pdn_move *move, struct pdn_path *path);

/* The points of a move with every landing point, as in 26x17x10. */
void pdn_path_full(const struct pdn_variant *variant, const struct pdn_position *position,
		   const struct pdn_move *move, struct pdn_path *path);

/* The short path if that tells the move from every other in legal, or else the full one. */
void pdn_path_standard(const struct pdn_variant *variant, const struct pdn_position *position,
		       const struct pdn_move *move, const struct pdn_moves *legal,
		       struct pdn_path *path);

/* Whether written has the ends of route, and all or some of its other points in order. */
enum pdn_fit pdn_path_fit(const struct pdn_path *written, const struct pdn_path *route);

/*
 * A match for games with runs of jumps. It keeps the moves with the path's ends and, where that
 * is not enough, those that fit says are best.
 */
void pdn_moves_select(const struct pdn_variant *variant, const struct pdn_position *position,
		      const struct pdn_path *path, struct pdn_moves *moves,
		      enum pdn_fit (*fit)(const struct pdn_variant *, const struct pdn_position *,
					  const struct pdn_move *, const struct pdn_path *));

/* A match for games in which every move is written in full. */
void pdn_match_by_listing(const struct pdn_variant *variant, const struct pdn_position *position,
			  const struct pdn_path *path, struct pdn_moves *moves);

/* The match for a pass, in any game. */
void pdn_match_pass(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_moves *moves);

/* A path in the short form is in letters, whatever the notation. */
char *pdn_spell_path(char *out, const struct pdn_variant *variant, enum pdn_notation notation,
		     const struct pdn_path *path);
void pdn_put_path(struct pdn_buffer *out, const struct pdn_variant *variant,
		  enum pdn_notation notation, const struct pdn_path *path);

/* Appends the names of the points in ascending order. */
void pdn_put_points(struct pdn_buffer *out, const struct pdn_variant *variant,
		    enum pdn_notation notation, struct pdn_bits points, const char *separator);

/* Appends the first few moves as "a, b or c". */
void pdn_put_alternatives(struct pdn_buffer *out, const struct pdn_variant *variant,
			  const struct pdn_position *position, enum pdn_notation notation,
			  const struct pdn_moves *moves);

struct pdn_name pdn_point_name(const struct pdn_variant *variant, unsigned notation,
			       unsigned point);

#endif
