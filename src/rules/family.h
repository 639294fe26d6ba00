/* What a family of games provides. The layers above use it through rules/play.h. */
#ifndef PDN_RULES_FAMILY_H
#define PDN_RULES_FAMILY_H

#include "base/code.h"
#include "base/error.h"
#include "rules/outcome.h"

struct pdn_key;
struct pdn_move_check;
struct pdn_symmetry;

/* What a game's tags and first move say about how its board is laid out and named. */
struct pdn_form_clues {
	struct pdn_text tail; /* of the GameType tag, after the number and its comma */
	uint8_t first_square; /* of the first move, or zero */
	bool from_start;
	bool may_turn_letters; /* first_square has a letter, and may show where a1 lies */
};

/*
 * Moves to be played one after another. The caller sets from and to, clears flags, and makes taken
 * any set that is not empty if the move is written as a capture. The moves that get played have
 * their true flags and taken filled in.
 */
struct pdn_series {
	struct pdn_move *first;
	size_t stride; /* in bytes, from one move to the next */
	uint32_t count;
	uint32_t idle_plies; /* quiet or reversible moves in a row; kept up to date */
	uint32_t most_idle_plies;
	struct pdn_moves *scratch;
};

/*
 * A position passed in has passed check. Members marked optional may be null.
 *
 * Archives are decoded by prepare, check, moves and play, as section 10 of formats/pdz.txt defines
 * them. For the settings that exist, moves and play must not change, and the other two must not
 * refuse more. A corrected rule is a new value, and a new key's default is the old behaviour.
 */
struct pdn_family {
	const char *name;
	const struct pdn_key *keys; /* ended by one without a name */
	const char *defaults;	    /* rule-file lines; frozen, as archives rely on them */

	/* A rule file may describe the board by lines, and may let a side with no move pass. */
	bool on_lines;

	/* Builds the board unless it is described, the tables, and a start if one is implied. */
	bool (*prepare)(struct pdn_variant *variant, struct pdn_error *error);

	/* Every legal move, equal captures merged. A finished game has none. */
	void (*moves)(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_moves *moves);
	void (*play)(const struct pdn_variant *variant, struct pdn_position *position,
		     const struct pdn_move *move);

	/* Optional: how many moves there are. Lists those that take, and may leave out others. */
	size_t (*count_moves)(const struct pdn_variant *variant,
			      const struct pdn_position *position, struct pdn_moves *moves);

	/*
	 * Optional short cut for the commonest moves. Plays the move and returns true if it
	 * surely is the only legal one between the points, and captures or not as stated.
	 * Otherwise it changes nothing, and match decides.
	 */
	bool (*play_quickly)(const struct pdn_variant *variant, struct pdn_position *position,
			     unsigned from, unsigned to, bool captures, struct pdn_move *move,
			     struct pdn_moves *scratch);

	/* Optional: as play_quickly, for a capture that is written with every landing point. */
	bool (*play_route_quickly)(const struct pdn_variant *variant, struct pdn_position *position,
				   const struct pdn_path *path, struct pdn_move *move,
				   struct pdn_moves *scratch);

	/*
	 * Optional, and only for variants that have has_series set: does what play_quickly would do
	 * for one move after another, and returns how many it played. Such a variant's points are
	 * below 64, and its moves do no more than shift, take and crown pieces and pass the turn.
	 */
	uint32_t (*play_series)(const struct pdn_variant *variant, struct pdn_position *position,
				struct pdn_series *series);

	/* The legal moves that a path may mean. */
	void (*match)(const struct pdn_variant *variant, const struct pdn_position *position,
		      const struct pdn_path *path, struct pdn_moves *moves);

	/* Why a path means no legal move in a game that is not over. */
	enum pdn_code (*explain)(const struct pdn_move_check *check);

	/* Optional: every landing point of a capture, for games in which one may have several. */
	void (*route)(const struct pdn_variant *variant, const struct pdn_position *position,
		      const struct pdn_move *move, struct pdn_path *path);

	/*
	 * Optional, where precedence and merging may hide millions of routes behind a few moves:
	 * how many there are, giving up soon after enough. Archives rely on the number.
	 */
	uint32_t (*count_routes)(const struct pdn_variant *variant,
				 const struct pdn_position *position, uint32_t enough);

	/* How the position alone stands. The list is scratch space. */
	struct pdn_outcome (*outcome)(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_moves *moves);

	/* Optional: a win that may be claimed in a game that is not over. */
	struct pdn_outcome (*claim)(const struct pdn_variant *variant,
				    const struct pdn_position *position, struct pdn_moves *moves);

	/*
	 * Whether a symmetry of the board leaves the moves and the outcome of every position as
	 * they are. Optional, if all do.
	 */
	bool (*respects)(const struct pdn_variant *variant, const struct pdn_symmetry *symmetry);

	/* Fails for a position that cannot be played from; sets warning for an odd one. */
	bool (*check)(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_error *error, struct pdn_error *warning);

	/* Reads a FEN field that follows the two lists; optional if there are none. */
	bool (*read_field)(const struct pdn_variant *variant, struct pdn_text field,
			   struct pdn_position *position, uint32_t *move_number);

	/* Appends the FEN field, which starts with a plus; optional if no position has a streak. */
	void (*put_streaks)(struct pdn_buffer *out, const struct pdn_variant *variant,
			    enum pdn_notation notation, const struct pdn_position *position);

	/* Optional: reads a FEN of another shape. False, with no error, if the text is not one. */
	bool (*read_foreign)(const struct pdn_variant *variant, struct pdn_text text,
			     struct pdn_position *position, struct pdn_error *error);

	/*
	 * Optional: if the clues call for another layout, makes it in *form and returns true.
	 * Sets warning where it ignores or assumes something.
	 */
	bool (*reform)(const struct pdn_variant *variant, const struct pdn_form_clues *clues,
		       struct pdn_variant *form, struct pdn_error *warning);

	/* Optional: restates the settings so that the names of squares depend on no others. */
	void (*fix_names)(struct pdn_variant *variant);

	/*
	 * Appends the GameType tail, with its comma, for games written in a notation. False if no
	 * GameType can say that. Optional, for families that have no GameType.
	 */
	bool (*spell_form)(const struct pdn_variant *variant, enum pdn_notation notation,
			   struct pdn_buffer *out);
};

extern const struct pdn_family pdn_draughts;
extern const struct pdn_family pdn_morris;
extern const struct pdn_family pdn_leap;
extern const struct pdn_family pdn_hunt;
extern const struct pdn_family pdn_vucuna;

#endif
