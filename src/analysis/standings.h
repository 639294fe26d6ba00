/* The table of a tournament. */
#ifndef PDN_ANALYSIS_STANDINGS_H
#define PDN_ANALYSIS_STANDINGS_H

#include "analysis/groups.h"

/* One player's row. */
struct pdn_standing {
	struct pdn_group group; /* only its name is used */
	uint64_t won;
	uint64_t drawn;
	uint64_t lost;
	uint64_t half_points;

	/* Set by pdn_standings_finish. */
	uint64_t quarter_berger; /* four times the Sonneborn-Berger score */
	size_t rank;		 /* from 1; players who are level share one */
};

/* A zeroed one is empty. It owns the rows. */
struct pdn_standings {
	struct pdn_groups players;
	struct pdn_map meetings;
	uint64_t left_out; /* games with no players or no standard result */
};

/* False without memory. */
bool pdn_standings_add(struct pdn_standings *standings, const struct pdn_replay *replay);

/* Ranks the players by points, and then by Sonneborn-Berger. Nothing may be added afterwards. */
void pdn_standings_finish(struct pdn_standings *standings);
void pdn_standings_free(struct pdn_standings *standings);

static inline const struct pdn_standing *pdn_standing_at(const struct pdn_standings *standings,
							 size_t index)
{
	return standings->players.map.items[index].value;
}

/* Two rows that may be of one player. */
struct pdn_near_names {
	struct pdn_text names[2];
};

/*
 * Compares the names of the first 1,000 rows. Returns how many pairs are near, and stores as many
 * as there is room for. They borrow from the standings.
 */
size_t pdn_find_near_names(const struct pdn_standings *standings, struct pdn_near_names *pairs,
			   size_t room);

#endif
