/* A game that a program is making, afresh or out of the nodes of another. */
#ifndef PDN_REPLAY_DRAFT_H
#define PDN_REPLAY_DRAFT_H

#include "base/vector.h"
#include "record/tag_list.h"
#include "replay/referee.h"
#include "replay/replay.h"

/*
 * It borrows the old game and the referee. The caller may change the tags and the nodes, and need
 * not link the brackets of variations. Any text that is put in must last as long as the game.
 */
struct pdn_draft {
	struct pdn_referee *referee;
	struct pdn_arena *arena; /* the referee's at the start; a lack of memory shows in it */
	struct pdn_tag_list tags;
	PDN_VECTOR(struct pdn_node) nodes;

	/* Private. */
	struct pdn_game game;	  /* the old one, or empty */
	struct pdn_replay replay; /* not done: only its variant and form are set */
};

/* Has the variant and the tags of the old game, and none of its nodes. */
struct pdn_draft pdn_draft_of(const struct pdn_replay *old, struct pdn_referee *referee);

/* Has nothing but a variant, laid out as it is to be written. */
struct pdn_draft pdn_draft_new(const struct pdn_variant *form, struct pdn_referee *referee);

/* Appends the old game's nodes from first up to end. */
void pdn_draft_copy(struct pdn_draft *draft, uint32_t first, uint32_t end);

void pdn_draft_add(struct pdn_draft *draft, enum pdn_node_kind kind, struct pdn_text text);

/* Appends a move that is legal in the position before it. */
void pdn_draft_add_move(struct pdn_draft *draft, const struct pdn_position *before,
			const struct pdn_move *move);

void pdn_draft_set_tag(struct pdn_draft *draft, const char *name, struct pdn_text value);
void pdn_draft_set_number(struct pdn_draft *draft, const char *name, uint64_t number);
void pdn_draft_set_fen(struct pdn_draft *draft, const struct pdn_position *start);

/* A game that goes on gets a star. */
void pdn_draft_set_result(struct pdn_draft *draft, struct pdn_outcome outcome);

/* Replays the game, in whichever arena the referee now uses. Null if that has failed. */
struct pdn_replay *pdn_draft_replay(const struct pdn_draft *draft);

/* The same, and frees the draft. */
struct pdn_replay *pdn_draft_finish(struct pdn_draft *draft);

#endif
