/* A game played through under its rules: what each written move means, and what is wrong. */
#ifndef PDN_REPLAY_REPLAY_H
#define PDN_REPLAY_REPLAY_H

#include "record/game.h"
#include "rules/catalogue.h"
#include "rules/play.h"

enum pdn_step_state {
	PDN_UNREAD, /* illegal or unknown, or after one that is */
	PDN_PLAYED,
	PDN_UNSETTLED, /* legal, but the record leaves open what it takes */
	PDN_JOINED,    /* the rest of the move before it */
	PDN_SKIPPED,   /* only stands in for the other player's move, or for a number */
};

/* What became of one node. */
struct pdn_step {
	union {
		struct pdn_move move;
		const struct pdn_position *position; /* after a set-up */
		bool continues; /* a variation goes on from the move before it */
	};
	uint32_t turn; /* twice the move number less one, plus one for the second player */
	uint8_t state;
	uint8_t side;
	bool may_need_route : 1; /* its first and last square might fit another capture too */
	bool origin_open : 1;	 /* a short move whose piece differs between readings */
	bool leaves_doubt;	 /* the position after it is one of several */
};

/* How the variant came to be known. */
enum pdn_origin {
	PDN_UNTAGGED, /* it is yet to be detected */
	PDN_TAGGED,
	PDN_NAMED,  /* by the user */
	PDN_STATED, /* by XML, and not by the tags */
	PDN_DETECTED,
	PDN_GUESSED, /* no move confirms it, or the game says that it is a guess */
	PDN_ORIGINS
};

/* A replay lives in the game's arena, with all that it points to but the variant. */
struct pdn_replay {
	struct pdn_replay *next;
	struct pdn_game *game;
	uint64_t number; /* in its file, from 1 */
	bool wanted;	 /* by whoever reads the file */

	const struct pdn_variant *variant; /* null if the game is of none that is known */
	enum pdn_origin origin;
	struct pdn_text tail;		       /* of a GameType that applies */
	const struct pdn_variant *alternative; /* under which a failing game would replay */
	unsigned other_layout; /* a set of pdn_layout_part under which it would replay */
	bool as_typed;	       /* its moves may have a layout, and so are written as they stand */
	uint64_t deleted_tags; /* a bit for each pdn_tag_id that the user wants no writer to add */

	const struct pdn_known_copy *copies; /* of it, in the archive of --reference */

	bool forgives_claims; /* a wrong side or takes in XML is ignored, as PDN must ignore it */

	/* The rest is set by pdn_replay. */
	bool done;
	const struct pdn_variant *form;	    /* the variant, laid out as this game has it */
	const struct pdn_form_clues *clues; /* that led to the form, unless it is the variant */
	struct pdn_step *steps;		    /* one for each node */
	struct pdn_diagnostics diagnostics;
	bool needs_positions; /* some step may need its route */
	bool complete; /* every written move was replayed, under the rules that the game names */
	bool has_gap;  /* some line is not replayed to its end, though it has no error */

	bool misses_goal; /* as pdn_replay_towards has found */

	/* Of the main line. */
	bool started; /* there is a start and an end */
	bool turn_unknown;
	bool end_in_doubt;
	bool whole;  /* every move has been played */
	bool failed; /* a move or a position is wrong */
	bool has_setup;
	uint32_t plies;
	uint32_t idle_plies; /* at least the most quiet or reversible moves in a row */
	uint32_t stop;	     /* the node that could not be played, or node_count */
	struct pdn_position start;
	struct pdn_position end;
	struct pdn_outcome outcome;
};

/* An incomplete game has no error, but some move was not checked under the rules that it names. */
enum pdn_status { PDN_VALID, PDN_INCOMPLETE, PDN_INVALID };

static inline bool pdn_is_invalid(const struct pdn_replay *replay)
{
	return replay->diagnostics.count[PDN_ERROR] > 0;
}

static inline enum pdn_status pdn_status_of(const struct pdn_replay *replay)
{
	return pdn_is_invalid(replay) ? PDN_INVALID : replay->complete ? PDN_VALID : PDN_INCOMPLETE;
}

static inline const char *pdn_status_name(enum pdn_status status)
{
	return status == PDN_VALID ? "valid" : status == PDN_INVALID ? "invalid" : "incomplete";
}

/* The form if the game has been replayed, else its variant; or null. */
static inline const struct pdn_variant *pdn_board_of(const struct pdn_replay *replay)
{
	return replay->done ? replay->form : replay->variant;
}

/* Whether a game that has started does so from one of its variant's own positions. */
static inline bool pdn_starts_as_usual(const struct pdn_replay *replay)
{
	for (size_t i = 0; i < replay->form->start_count; i++)
		if (pdn_position_equal(&replay->start, &replay->form->start[i].position))
			return true;
	return false;
}

static inline bool pdn_was_played(const struct pdn_step *step)
{
	return step->state == PDN_PLAYED || step->state == PDN_UNSETTLED;
}

/* A short move whose piece the record never shows cannot be written in full. */
static inline bool pdn_stays_short(const struct pdn_step *step)
{
	return step->state == PDN_UNSETTLED && step->origin_open;
}

/* Compares names, since a user's rule file may replace a built-in one. The first may be null. */
static inline bool pdn_variant_same(const struct pdn_variant *a, const struct pdn_variant *b)
{
	return a != NULL && strcmp(a->name, b->name) == 0;
}

/* Spells "12. " or "12... ", in at most 16 bytes. */
static inline char *pdn_spell_turn(char *out, uint32_t turn)
{
	out = pdn_spell_number(out, turn / 2 + 1);
	return turn % 2 == 0 ? pdn_spell_string(out, ". ") : pdn_spell_string(out, "... ");
}

static inline void pdn_put_move_number(struct pdn_buffer *out, uint32_t turn)
{
	char number[16];

	pdn_put_text(out, pdn_text_span(number, pdn_spell_turn(number, turn)));
}

#endif
