/* The settings and tables that belong to one family. Only that family reads them. */
#ifndef PDN_RULES_SETTINGS_H
#define PDN_RULES_SETTINGS_H

#include "rules/board.h"

enum { PDN_PRECEDENCES_MAX = 5 };

struct pdn_draughts_settings {
	uint16_t all_squares;
	uint16_t lower_left_unused;
	uint16_t numbers_from; /* enum pdn_corner, as the first mover sees it */
	uint16_t letters_from;
	uint16_t either_end;
	uint16_t algebraic_first; /* zero, or an enum pdn_side plus one */
	char false_form[48];
	uint16_t empty_rows;
	uint16_t men_rows;
	uint16_t moves_orthogonally;
	uint16_t capture_lines;
	uint16_t men_capture_backwards;
	uint16_t men_take_kings;
	uint16_t kings_fly;
	uint16_t king_landing;
	uint16_t taken_leave_at_once;
	uint16_t may_turn_back;
	uint16_t crowning;
	uint16_t crowning_wins;
	uint16_t king_move_limit;
	uint8_t precedence[PDN_PRECEDENCES_MAX + 1]; /* choices plus one, ended by zero */

	/* Sets of directions: for White's men, for Black's men, and for kings. */
	uint8_t steps[3];
	uint8_t jumps[3];
	struct pdn_bits far_row[2];

	/* For boards within 64 bits, where a step is a shift. */
	bool fits_64_bits;
	uint8_t shift[PDN_DIRECTIONS / 2];     /* of the even direction of each pair */
	uint64_t between[PDN_DIRECTIONS / 2];  /* points with a neighbour on both sides */
	uint64_t man_jumps[2][PDN_DIRECTIONS]; /* where a jump may start */
	int8_t offset[PDN_DIRECTIONS];	       /* from a point to its neighbour */
	uint64_t has_next[PDN_DIRECTIONS];     /* points with a neighbour that way */
	uint64_t man_steps[2][64];
	uint64_t victims[3][64]; /* the neighbours that a piece of each kind could jump */
	uint64_t ray[64][PDN_DIRECTIONS];
};

struct pdn_morris_settings {
	uint16_t men;
	uint16_t diagonals;
	uint16_t fly_with;
	uint16_t slide_while_placing;
	uint16_t take_from_mill;
	uint16_t lose_with;
	uint16_t three_wins;
	uint16_t men_stay; /* where they are placed */

	struct pdn_bits neighbours[PDN_LINED_POINTS_MAX];
};

enum pdn_leap_jumps { PDN_JUMPS_NEVER, PDN_JUMPS_ONCE, PDN_JUMPS_IN_CHAINS };

struct pdn_leap_goal {
	struct pdn_point_list names; /* empty if there is no goal */
	struct pdn_bits points;
	bool needs_all;
};

struct pdn_leap_no_move {
	bool given;   /* for this side; otherwise the rule is the variant's */
	uint8_t rule; /* enum pdn_no_move */
};

struct pdn_leap_side {
	uint16_t not_back;
	uint16_t jumps;	    /* enum pdn_leap_jumps */
	uint16_t least_men; /* it loses with fewer */
	struct pdn_leap_no_move no_move;
	struct pdn_leap_goal goal;
};

struct pdn_leap_settings {
	struct pdn_leap_side side[2];
	uint16_t must_jump;
	bool is_hunt;

	/* What a hunt's rule file says, from which the sides' settings are made. */
	struct {
		uint16_t chained_jumps;
		uint16_t hunters_retreat;
		uint16_t hare_wins_at;
	} hunt;
};

struct pdn_vucuna_settings {
	uint16_t displaces;
	uint16_t centre_double_step;
	uint16_t lands_directly;
	uint16_t kings;
	uint16_t loose_crowns;
	uint16_t needs_king;
	uint16_t rim;
	uint16_t riders;
	uint16_t double_move;
	uint16_t safe_move_claim;

	uint8_t centre;
	struct pdn_bits far_corners[2];
};

union pdn_settings {
	struct pdn_draughts_settings draughts;
	struct pdn_morris_settings morris;
	struct pdn_leap_settings leap;
	struct pdn_vucuna_settings vucuna;
};

#endif
