/* What a tournament lacks: whole rounds, and the games of a round robin. */
#ifndef PDN_TOURNAMENT_SCHEDULE_H
#define PDN_TOURNAMENT_SCHEDULE_H

#include "base/vector.h"
#include "record/name.h"
#include "replay/replay.h"

/* That a tournament has a game in a round. */
struct pdn_held_round {
	struct pdn_entrant *entrant;
	uint32_t round;
};

/* A zeroed one is empty. */
struct pdn_schedule {
	struct pdn_map entrants;  /* players, teams and events */
	struct pdn_map pairs;	  /* of entrants who have met */
	struct pdn_map opponents; /* of each team in each round */
	PDN_VECTOR(struct pdn_held_round) rounds;
	struct pdn_buffer key;
};

/* The roster and the file's name must outlive the schedule. False without memory. */
bool pdn_schedule_add(struct pdn_schedule *schedule, struct pdn_roster *roster, const char *file,
		      const struct pdn_replay *replay);

/* Gives each warning, with the file of its tournament's last game. Call it last. */
void pdn_schedule_check(struct pdn_schedule *schedule,
			void (*warn)(void *context, const char *file,
				     const struct pdn_diagnostic *warning),
			void *context);

void pdn_schedule_free(struct pdn_schedule *schedule);

#endif
