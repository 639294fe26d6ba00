/* Reasons, for an illegal move or for the end of a game, that several families give. */
#ifndef PDN_RULES_EXPLAIN_H
#define PDN_RULES_EXPLAIN_H

#include "rules/path.h"

/* A move under question, and where the answer goes. */
struct pdn_move_check {
	const struct pdn_variant *variant;
	const struct pdn_position *position;
	const struct pdn_path *path;
	struct pdn_buffer *why;
};

/* Stands for "nothing wrong so far" among codes. */
#define PDN_NOT_REJECTED PDN_CODES

/* Words an objection and returns its code. */
enum pdn_code pdn_reject_move(const struct pdn_move_check *check, enum pdn_code code,
			      const char *format, ...) PDN_PRINTF(3, 4);

/* A point's name in the notation of the move. */
struct pdn_name pdn_check_point_name(const struct pdn_move_check *check, unsigned point);

/* The name of the side to move. */
const char *pdn_check_side_name(const struct pdn_move_check *check);

/* Objects unless the path has two points or more and starts on a piece of the side to move. */
enum pdn_code pdn_check_origin(const struct pdn_move_check *check);

/* Objects if a piece stands on the point. */
enum pdn_code pdn_check_target(const struct pdn_move_check *check, unsigned point);

/* Why a path means no legal move, in any position. The list is scratch space. */
enum pdn_code pdn_explain(const struct pdn_move_check *check, struct pdn_moves *moves);

/* The outcome when the side to move has no move. */
struct pdn_outcome pdn_outcome_stuck(const struct pdn_variant *variant,
				     const struct pdn_position *position);

/* Going on if the side to move has a move, else stuck. The list is scratch space. */
struct pdn_outcome pdn_outcome_by_listing(const struct pdn_variant *variant,
					  const struct pdn_position *position,
					  struct pdn_moves *moves);

/* The names that scripts see. */
const char *pdn_state_name(struct pdn_outcome outcome);
const char *pdn_reason_name(struct pdn_outcome outcome);

/* Appends the reason in words, for a game that is not going on. */
void pdn_put_reason(struct pdn_buffer *out, const struct pdn_variant *variant,
		    struct pdn_outcome outcome);

/* Appends who has won, or that it is drawn, and why. */
void pdn_put_outcome(struct pdn_buffer *out, const struct pdn_variant *variant,
		     struct pdn_outcome outcome);

/* Fails with the limit that a list which has overflowed ran into. */
bool pdn_fail_overflow(const struct pdn_moves *moves, struct pdn_error *error);

#endif
