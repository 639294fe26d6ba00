/* The reports of pdn-stat. Each counts games one by one, and then prints. */
#ifndef PDN_CMD_STAT_REPORT_H
#define PDN_CMD_STAT_REPORT_H

#include "base/map.h"
#include "cli/tool.h"
#include "query/position_query.h"
#include "replay/players.h"
#include "write/table.h"

/* How some games ended. */
struct pdn_scores {
	uint64_t games;
	uint64_t plies;
	uint64_t wins[2];
	uint64_t draws;
};

/* Games that share a name. Larger records may start with one. */
struct pdn_group {
	struct pdn_text name; /* as it was first spelled */
	struct pdn_scores scores;
};

struct pdn_stat {
	struct cli_tool tool;
	struct pdn_table table;
	bool no_header;
	struct pdn_tag_query tag;
	uint32_t depth;
	struct pdn_position_query position; /* with no FEN if there is none */

	struct pdn_scores all;
	uint64_t invalid;
	uint64_t passed_over;
	uint32_t dates[2]; /* the earliest and the latest, as YYYYMMDD */
	struct pdn_map groups;
	struct pdn_map more;
	struct pdn_buffer key;
	struct pdn_moves moves;
};

/* Counting fails without memory. */
struct pdn_stat_report {
	size_t group_size;
	size_t more_size;
	bool (*count)(struct pdn_stat *stat, const struct pdn_replay *replay);
	void (*print)(struct pdn_stat *stat);
};

extern const struct pdn_stat_report pdn_stat_summary;
extern const struct pdn_stat_report pdn_stat_groups;
extern const struct pdn_stat_report pdn_stat_standings;
extern const struct pdn_stat_report pdn_stat_openings;

void pdn_count_scores(struct pdn_scores *scores, const struct pdn_replay *replay);

/* Appends the games, White's wins, the draws and Black's wins. */
void pdn_cell_scores(struct pdn_table *table, const struct pdn_scores *scores);

/* The group of a name, which for a person ignores case, accents and punctuation; or null. */
struct pdn_group *pdn_find_group(struct pdn_stat *stat, struct pdn_map *map, struct pdn_text name,
				 bool is_person);

/* Orders a map's items, after which nothing can be found in it. */
void pdn_order_groups(struct pdn_map *map, int (*compare)(const void *, const void *));
int pdn_commonest_first(const void *a, const void *b);

void pdn_start_table(struct pdn_stat *stat, const char *const *columns);

static inline int pdn_highest_first(uint64_t a, uint64_t b)
{
	return (a < b) - (a > b);
}

#endif
