/*
 * The way into the rules: what is legal in a position, and what follows from it.
 *
 * A position passed in must be a start of the variant, have passed pdn_position_check, or come
 * from one of those by legal moves. Nothing here keeps a pointer to its arguments. A list of moves
 * is the caller's; where it is called scratch, it holds nothing of use afterwards. A list that ran
 * into a limit has overflow set, and pdn_fail_overflow says which.
 */
#ifndef PDN_RULES_PLAY_H
#define PDN_RULES_PLAY_H

#include "rules/explain.h"
#include "rules/path.h"
#include "rules/variant.h"

/* Lists what the path may mean from each of the mover's pieces on its file. */
void pdn_match_short(const struct pdn_variant *variant, const struct pdn_position *position,
		     const struct pdn_path *path, struct pdn_moves *moves);

static inline const char *pdn_family_name(const struct pdn_variant *variant)
{
	return variant->family->name;
}

/* Fails for a position that cannot be played from; sets warning for one that is only odd. */
static inline bool pdn_position_check(const struct pdn_variant *variant,
				      const struct pdn_position *position, struct pdn_error *error,
				      struct pdn_error *warning)
{
	return variant->family->check(variant, position, error, warning);
}

/*
 * Every legal move, with equal captures merged. A finished game has none. A pass is legal only
 * where nothing else is.
 */
static inline void pdn_legal_moves(const struct pdn_variant *variant,
				   const struct pdn_position *position, struct pdn_moves *moves)
{
	variant->family->moves(variant, position, moves);
}

/* A quicker way to their number. It lists the moves that take, and may leave out others. */
static inline size_t pdn_count_moves(const struct pdn_variant *variant,
				     const struct pdn_position *position, struct pdn_moves *moves)
{
	if (variant->family->count_moves != NULL)
		return variant->family->count_moves(variant, position, moves);
	pdn_legal_moves(variant, position, moves);
	return moves->count;
}

/* The legal moves that a path may mean. */
static inline void pdn_match_moves(const struct pdn_variant *variant,
				   const struct pdn_position *position, const struct pdn_path *path,
				   struct pdn_moves *moves)
{
	if (path->point[0] < PDN_POINTS_MAX)
		variant->family->match(variant, position, path, moves);
	else if (pdn_path_is_pass(path))
		pdn_match_pass(variant, position, moves);
	else
		pdn_match_short(variant, position, path, moves);
}

/*
 * Matches two or three digits with no sign: "327" is 32-7 or 3-27. False unless exactly one move
 * is meant, which the list then holds.
 */
bool pdn_match_digits(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_text text, struct pdn_moves *moves);

/* The move must be legal. */
static inline void pdn_play(const struct pdn_variant *variant, struct pdn_position *position,
			    const struct pdn_move *move)
{
	variant->family->play(variant, position, move);
}

/* Whether pdn_play_quickly can ever succeed. */
static inline bool pdn_has_quick_play(const struct pdn_variant *variant)
{
	return variant->family->play_quickly != NULL;
}

/*
 * A short cut for the commonest moves. Plays the move and returns true if it surely is the only
 * legal one between the points, and captures or not as stated. Otherwise the position is unchanged,
 * and pdn_match_moves decides.
 */
static inline bool pdn_play_quickly(const struct pdn_variant *variant,
				    struct pdn_position *position, unsigned from, unsigned to,
				    bool captures, struct pdn_move *move, struct pdn_moves *scratch)
{
	return pdn_has_quick_play(variant) &&
	       variant->family->play_quickly(variant, position, from, to, captures, move, scratch);
}

/* As pdn_play_quickly, for a capture that is written with every landing point. */
static inline bool pdn_play_route_quickly(const struct pdn_variant *variant,
					  struct pdn_position *position,
					  const struct pdn_path *path, struct pdn_move *move,
					  struct pdn_moves *scratch)
{
	return variant->family->play_route_quickly != NULL &&
	       variant->family->play_route_quickly(variant, position, path, move, scratch);
}

static inline bool pdn_has_series(const struct pdn_variant *variant)
{
	return variant->has_series;
}

/*
 * Where pdn_has_series holds: pdn_play_quickly for one move after another, until one is left to
 * pdn_match_moves. Returns how many were played.
 */
static inline uint32_t pdn_play_series(const struct pdn_variant *variant,
				       struct pdn_position *position, struct pdn_series *series)
{
	return variant->family->play_series(variant, position, series);
}

/*
 * Plays the one legal move that the whole of text means, such as "32-28", "cd4" or "pass". Fails
 * with the reason, and leaves the position alone, if the text is no move, or an illegal or
 * ambiguous one, or if memory runs out. For a wrong move, error->where is its enum pdn_code.
 */
bool pdn_play_text(const struct pdn_variant *variant, struct pdn_position *position,
		   struct pdn_text text, struct pdn_move *move, struct pdn_error *error);

/*
 * Writes a move as briefly as tells it from the others in legal, and returns the end. Needs room
 * for PDN_PATH_TEXT_MAX bytes, and adds no NUL.
 */
char *pdn_spell_move(char *out, const struct pdn_variant *variant, enum pdn_notation notation,
		     const struct pdn_position *position, const struct pdn_move *move,
		     const struct pdn_moves *legal);

/* The same, appended in the variant's own notation. */
void pdn_put_legal_move(struct pdn_buffer *out, const struct pdn_variant *variant,
			const struct pdn_position *position, const struct pdn_move *move,
			const struct pdn_moves *legal);

/* Appends why a path means no legal move, and returns the code of that reason. */
enum pdn_code pdn_explain_move(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_buffer *why, struct pdn_moves *scratch);

/* Whether a capture may land on points between its ends, which pdn_path_full then lists. */
static inline bool pdn_has_routes(const struct pdn_variant *variant)
{
	return variant->family->route != NULL;
}

/* The routes of all captures, giving up soon after enough; zero where they are never many. */
static inline uint32_t pdn_count_routes(const struct pdn_variant *variant,
					const struct pdn_position *position, uint32_t enough)
{
	return variant->family->count_routes != NULL
		       ? variant->family->count_routes(variant, position, enough)
		       : 0;
}

/* How the position alone stands, whatever led to it. */
static inline struct pdn_outcome pdn_position_outcome(const struct pdn_variant *variant,
						      const struct pdn_position *position,
						      struct pdn_moves *scratch)
{
	return variant->family->outcome(variant, position, scratch);
}

/* Whether some position lets a player claim a win in a game that is not over. */
static inline bool pdn_has_claims(const struct pdn_variant *variant)
{
	return variant->family->claim != NULL;
}

/* Such a win, or else "going on". */
static inline struct pdn_outcome pdn_position_claim(const struct pdn_variant *variant,
						    const struct pdn_position *position,
						    struct pdn_moves *scratch)
{
	return pdn_has_claims(variant) ? variant->family->claim(variant, position, scratch)
				       : pdn_going_on();
}

/* Whether either side starts with pieces in hand, so that one square alone can be a move. */
static inline bool pdn_opens_by_placing(const struct pdn_variant *variant)
{
	for (size_t i = 0; i < variant->start_count; i++)
		if (variant->start[i].position.hand[PDN_WHITE] > 0 ||
		    variant->start[i].position.hand[PDN_BLACK] > 0)
			return true;
	return false;
}

/* Whether the board can be laid out and named in other ways, which are the variant's forms. */
static inline bool pdn_has_forms(const struct pdn_variant *variant)
{
	return variant->family->reform != NULL;
}

/*
 * If the clues call for another layout, makes it in *form and returns true. Either way, sets
 * warning where it ignores or assumes something.
 */
static inline bool pdn_lay_out_form(const struct pdn_variant *variant,
				    const struct pdn_form_clues *clues, struct pdn_variant *form,
				    struct pdn_error *warning)
{
	return pdn_has_forms(variant) && variant->family->reform(variant, clues, form, warning);
}

/*
 * Appends what follows the number in the GameType tag, with its comma, for games written in a
 * notation. False if no GameType can say that.
 */
static inline bool pdn_put_game_type_tail(struct pdn_buffer *out, const struct pdn_variant *variant,
					  enum pdn_notation notation)
{
	return variant->family->spell_form != NULL &&
	       variant->family->spell_form(variant, notation, out);
}

/* In move_list.c. */

struct pdn_listed_move {
	struct pdn_move move;
	struct pdn_path path;
	uint8_t squares[PDN_PATH_MAX];
};

/*
 * Returns a sorted array with an item for each legal move, with every landing point if full is set.
 * The caller frees it. Null without memory.
 */
struct pdn_listed_move *pdn_order_moves(const struct pdn_variant *variant,
					enum pdn_notation notation,
					const struct pdn_position *position,
					const struct pdn_moves *legal, bool full);

/* Appends the moves in that order and in the variant's notation, with commas between them. */
void pdn_put_move_list(struct pdn_buffer *out, const struct pdn_variant *variant,
		       const struct pdn_position *position, const struct pdn_moves *legal);

/* In perft.c. */

enum { PDN_PERFT_DEPTH_MAX = 64 };

/* Counts the sequences of exactly depth plies. Fails without memory, or with too many moves. */
bool pdn_perft(const struct pdn_variant *variant, const struct pdn_position *position,
	       unsigned depth, uint64_t *count, struct pdn_error *error);

#endif
