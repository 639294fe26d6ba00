/* Finds the variant of games that name none, from how they and their neighbours replay. */
#ifndef PDN_REPLAY_DETECT_H
#define PDN_REPLAY_DETECT_H

#include "replay/referee.h"
#include "replay/replay.h"

/* What one stream has shown so far. A zeroed one is ready. */
struct pdn_detector {
	const struct pdn_variant *current;
	bool any_notation;			 /* the games are not in the notation of current */
	bool guessed;				 /* no move has confirmed current */
	const struct pdn_variant *tagged_before; /* of the game before, if that named it */
};

/*
 * Takes each game in turn, and chooses the variant of one that is untagged, looking ahead along
 * replay->next. A replay that was done under another variant is marked as not done. If briefly is
 * set, the first few plies are enough to keep the current variant.
 */
void pdn_detect(struct pdn_detector *detector, struct pdn_referee *referee,
		struct pdn_replay *replay, bool briefly);

/* Adds the note that an untagged game which has failed would replay as another variant. */
void pdn_note_alternative(struct pdn_referee *referee, struct pdn_replay *replay);

#endif
