/* What the families share in saying why a move is illegal or a list incomplete. */
#ifndef PDN_RULES_EXPLAIN_H
#define PDN_RULES_EXPLAIN_H

#include "rules/path.h"

/* A move that is being checked, and the buffer for the reason if it is illegal. */
struct pdn_move_check {
	const struct pdn_variant *variant;
	const struct pdn_position *position;
	const struct pdn_path *path;
	struct pdn_buffer *why;
};

/* Stands for "nothing wrong so far" among codes. */
#define PDN_NOT_REJECTED PDN_CODES

/* Appends the reason, and returns its code. */
enum pdn_code pdn_reject_move(const struct pdn_move_check *check, enum pdn_code code,
			      const char *format, ...) PDN_PRINTF(3, 4);

/* A point's name in the notation of the move. */
struct pdn_name pdn_check_point_name(const struct pdn_move_check *check, unsigned point);

/* The name of the side to move. */
const char *pdn_check_side_name(const struct pdn_move_check *check);

/* What a man of the side to move is called, without an article. */
const char *pdn_check_piece_word(const struct pdn_move_check *check);

/* Rejects a move between two points that no line of the board joins. */
enum pdn_code pdn_reject_no_line(const struct pdn_move_check *check, unsigned from, unsigned to);

/* Rejects a path with fewer than two points, or that starts on no piece of the side to move. */
enum pdn_code pdn_check_origin(const struct pdn_move_check *check);

/* Rejects the move if a piece stands on the point. */
enum pdn_code pdn_check_target(const struct pdn_move_check *check, unsigned point);

/* Why a path means no legal move, in any position. The list is scratch space. */
enum pdn_code pdn_explain(const struct pdn_move_check *check, struct pdn_moves *moves);

/* Fails with the limit that a list which has overflowed ran into. */
bool pdn_fail_overflow(const struct pdn_moves *moves, struct pdn_error *error);

#endif
