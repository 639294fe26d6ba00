/* A variant: the settings of a rule file, and the tables made from them. */
#ifndef PDN_RULES_VARIANT_H
#define PDN_RULES_VARIANT_H

#include "rules/settings.h"

enum {
	PDN_NAME_MAX = 48,
	PDN_STARTS_MAX = 8,
	PDN_ENDINGS_MAX = 8,
	PDN_GAME_TYPES_MAX = 4,
	PDN_NO_LIMIT = 255,
};

struct pdn_start {
	char name[PDN_NAME_MAX];
	struct pdn_position position;
};

struct pdn_range {
	uint8_t least;
	uint8_t most;
};

/* What becomes of a side that has no move, in the order of the words in rule files. */
enum pdn_no_move { PDN_NO_MOVE_LOSES, PDN_NO_MOVE_WINS, PDN_NO_MOVE_PASSES };

enum pdn_diagonal { PDN_ANYWHERE, PDN_OWN_DIAGONAL, PDN_OTHER_DIAGONAL, PDN_OTHER_ALONE };

/* An ending that is drawn after a time. Index 0 is the side that must win, 1 the other. */
struct pdn_ending {
	struct pdn_range pieces[2];
	struct pdn_range kings[2];
	struct pdn_range total;
	uint8_t diagonal;      /* enum pdn_diagonal: who must hold the long one */
	bool restarts;	       /* a capture or a crowning starts the count again */
	bool outlasts_capture; /* the count then runs on, whatever is left, and no other does */
	bool own_moves;	       /* limit counts the moves of side 0, not plies */
	uint16_t limit;
};

/* Plain data with no owner of its own, so that it can be copied. */
struct pdn_variant {
	const struct pdn_family *family;
	const struct pdn_variant *parent; /* the one that it is like, or null */

	char name[PDN_NAME_MAX];
	char title[PDN_NAME_MAX];
	char aliases[256]; /* separated by commas */
	uint16_t game_type[PDN_GAME_TYPES_MAX];
	uint8_t game_type_count;
	uint16_t detect_rank; /* zero: never detected */

	/* Ludii's name for the game, or empty; and then every point, in the order of its sites. */
	char ludii_game[PDN_NAME_MAX];
	struct pdn_point_list ludii_sites;
	char ludii_defaults[256]; /* its default options, separated by semicolons */

	char side_name[2][PDN_NAME_MAX];
	char piece_name[2][PDN_NAME_MAX]; /* what each side's man is called, or empty */
	uint16_t first;			  /* enum pdn_side */
	uint16_t notation;		  /* enum pdn_notation */
	uint16_t capture_sign;		  /* see pdn_capture_sign */
	uint16_t two_point_scale;	  /* a win is written 2-0 */
	uint16_t result_order_open;	  /* a result may name either side first */
	uint16_t start_is_ours; /* only pdnkit defines it, so tidying writes it as a FEN */
	uint16_t no_move;	/* enum pdn_no_move */
	bool has_passes; /* some side passes when it has no move; prepare may overrule no_move */

	uint16_t draw_repetition;
	uint16_t draw_quiet_plies;
	struct pdn_ending ending[PDN_ENDINGS_MAX];
	uint8_t ending_count;

	struct pdn_start start[PDN_STARTS_MAX];
	uint8_t start_count;
	bool start_implied; /* the family made it from the other settings */

	/* What a GameType tag has to say, where it says more than the number; else empty. */
	char game_type_tail[24];
	bool letters_turned; /* a1 lies where the game's first move needs it */

	struct pdn_board board;
	uint8_t piece_kinds; /* a bit for each enum pdn_piece in use */
	bool has_series;     /* the family's play_series can play it */
	struct pdn_bits long_diagonal;

	/* How the material can change, for balance.c. */
	struct pdn_bits kings_only[2]; /* where a side's men are crowned, or may not go */
	uint8_t most_taken[2];	       /* by one move of a side, or PDN_NO_LIMIT */
	bool shifts_while_placing;     /* a side with pieces in hand may move one on the board */
	bool counts_king_moves;	       /* a side that has both men and kings can have a streak */

	/* What a side plays for besides pieces, for a search that has to estimate. */
	uint16_t king_worth;	/* in hundredths of a man */
	bool king_can_hold;	/* one king often draws against several pieces */
	struct pdn_bits aim[2]; /* where a side's men are crowned or win */
	uint8_t when_stuck[2];	/* enum pdn_no_move */

	union pdn_settings rules; /* for the family alone */
};

static inline char pdn_capture_sign(const struct pdn_variant *variant)
{
	return "x:-"[variant->capture_sign];
}

static inline bool pdn_no_move_wins(const struct pdn_variant *variant)
{
	return variant->no_move == PDN_NO_MOVE_WINS;
}

/* Whether pieces can stand on one another, so that a move may do more than shift and take. */
static inline bool pdn_has_stacks(const struct pdn_variant *variant)
{
	return variant->piece_kinds >= 1 << PDN_LOOSE_CROWN_PIECE;
}

struct pdn_folded_name {
	char bytes[PDN_NAME_MAX * 4];
};

/* The name without case, accents or punctuation. The result lies in room. */
struct pdn_text pdn_fold_name(struct pdn_folded_name *room, struct pdn_text name);

/* Whether two names are equal once they are folded. */
bool pdn_names_agree(struct pdn_text a, struct pdn_text b);

/* Whether a variant is made from another, however many steps away. */
bool pdn_variant_descends(const struct pdn_variant *variant, const struct pdn_variant *ancestor);

/* The start with a name, whatever its case and punctuation; or null. */
const struct pdn_start *pdn_variant_start(const struct pdn_variant *variant, struct pdn_text name);

/* Appends the names of the starts, with commas between them. */
void pdn_put_start_names(struct pdn_buffer *out, const struct pdn_variant *variant);

/*
 * The same position with the colours exchanged. Where the sides start at opposite ends, the board
 * is also turned half a circle. False if a piece would then stand on no point.
 */
bool pdn_reverse_colours(const struct pdn_variant *form, const struct pdn_position *position,
			 struct pdn_position *reversed);

#endif
