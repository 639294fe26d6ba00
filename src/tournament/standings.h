/* The table of a tournament. */
#ifndef PDN_TOURNAMENT_STANDINGS_H
#define PDN_TOURNAMENT_STANDINGS_H

#include "query/groups.h"
#include "record/round.h"

/* Those that a user may ask for. */
#define PDN_TIEBREAK_NAMES                                                                         \
	"wins|direct|sb|solkoff|solkoff-truncated|solkoff-median|rating|performance"

enum pdn_tiebreak {
	PDN_BY_WINS,
	PDN_BY_DIRECT,
	PDN_BY_BERGER,
	PDN_BY_SOLKOFF,
	PDN_BY_SOLKOFF_TRUNCATED,
	PDN_BY_SOLKOFF_MEDIAN,
	PDN_BY_RATING,
	PDN_BY_PERFORMANCE,
	PDN_BY_BOARD_POINTS,
	PDN_TIEBREAKS
};

/* One game, as one of its players had it; or one match, as a team had it. */
struct pdn_played {
	struct pdn_played *next;       /* that player's next game in the input */
	struct pdn_standing *opponent; /* null for a bye */
	uint64_t game;		       /* the number that it was added with */
	uint32_t round;		       /* or PDN_NO_ROUND */
	uint32_t half_points;
	uint64_t board_half_points; /* of a match */
	uint32_t opponent_rating;   /* as this game gives it, or zero */
	uint8_t side;
	bool won;
	bool lost;
	bool forfeit;
};

/* One player's row, or one team's. */
struct pdn_standing {
	struct pdn_group group; /* only its name is used */
	uint64_t won;
	uint64_t drawn;
	uint64_t lost;
	uint64_t half_points;
	uint32_t rating; /* the first that a game gives, or zero */
	struct pdn_played *first;
	struct pdn_played *last;

	/* Set by pdn_standings_finish. */
	uint64_t tiebreak[PDN_TIEBREAKS]; /* in hundredths, in the order that was asked for */
	size_t row;			  /* from 0 */
	size_t rank;			  /* from 1; players who are level share one */
	size_t met_by;			  /* scratch, for counting opponents */
};

/* A zeroed one is empty, and ranks by points alone. It owns the rows and their games. */
struct pdn_standings {
	bool as_written; /* scores count as they stand, and not on the variant's scale */
	bool of_teams;
	enum pdn_tiebreak tiebreaks[PDN_TIEBREAKS];
	size_t tiebreak_count;

	struct pdn_groups players;
	struct pdn_groups events;
	struct pdn_text side_name[2]; /* that all the games have, or else White and Black */
	struct pdn_map matches;
	struct pdn_arena arena;
};

enum pdn_game_counted {
	PDN_COUNTED,
	PDN_COUNTED_FOR_BOTH, /* one player has both sides */
	PDN_LEFT_NO_PLAYERS,
	PDN_LEFT_NO_TEAMS,
	PDN_LEFT_NO_RESULT,
	PDN_LEFT_SCORES, /* it would count with as_written */
	PDN_LEFT_OTHER_RESULT,
	PDN_LEFT_NO_MEMORY,
};

/* Whether the game has a player, or its teams, and a result that counts. */
bool pdn_standings_can_count(const struct pdn_standings *standings,
			     const struct pdn_replay *replay);

/* The number is the game's place in the input, over all files and from 1. */
enum pdn_game_counted pdn_standings_add(struct pdn_standings *standings,
					const struct pdn_replay *replay, uint64_t number);

/*
 * Ranks the players by points, and then by the tie-breaks. Nothing may be added afterwards. A lack
 * of memory shows in the arena.
 */
void pdn_standings_finish(struct pdn_standings *standings);
void pdn_standings_free(struct pdn_standings *standings);

static inline struct pdn_standing *pdn_standing_at(const struct pdn_standings *standings,
						   size_t index)
{
	return standings->players.map.items[index].value;
}

static inline const char *pdn_entrant_word(const struct pdn_standings *standings)
{
	return standings->of_teams ? "team" : "player";
}

static inline uint64_t pdn_pairs_among(uint64_t players)
{
	return players * (players - 1) / 2;
}

/* How many pairs have met, among the rows from first up to end. */
uint64_t pdn_pairs_met(struct pdn_standings *standings, size_t first, size_t end);

/* In teams.c. */

/* The games of two teams in one round. Each side's team is the other side's opponent. */
struct pdn_team_match {
	struct pdn_played sides[2];
	uint64_t boards; /* zero once they have gone to another match */
};

static inline bool pdn_is_bye(const struct pdn_team_match *match)
{
	return match->sides[0].opponent == NULL || match->sides[1].opponent == NULL;
}

/* Only an absent player needs no team, and only if the round tells the match. */
bool pdn_lacks_team(const struct pdn_replay *replay, unsigned side);

/* Whether the game has two teams, or a team and nobody to play against. */
bool pdn_has_teams(const struct pdn_replay *replay);

/* Adds a game, whose opponents are teams, to a map of matches. False without memory. */
bool pdn_add_board(struct pdn_map *matches, const struct pdn_played sides[2]);

/* Gives each match its match points. Nothing may be added afterwards. */
void pdn_settle_matches(struct pdn_map *matches);

/* The commonest number of games in a match, or the highest of several. */
uint64_t pdn_usual_boards(const struct pdn_map *matches);

/* In crosstable.c. */

/* What a column stands for. */
enum pdn_cross_layout {
	PDN_CROSS_GRID,	  /* the opponent in that row; then one more column if there are byes */
	PDN_CROSS_ROUNDS, /* a round */
	PDN_CROSS_GAMES,  /* each player's first game, second, and so on: none has a round */
};

enum { PDN_CROSS_COLUMNS_MAX = 1000 };

struct pdn_cross_result {
	const struct pdn_played *played;
	size_t row;
	size_t column;
};

/* It borrows from the standings. */
struct pdn_crosstable {
	const struct pdn_standings *standings;
	enum pdn_cross_layout layout;
	size_t rows;
	size_t columns;
	uint32_t *rounds;		  /* of each column, for PDN_CROSS_ROUNDS; rising */
	struct pdn_cross_result *results; /* by row, column, round and place in the input */
	size_t result_count;
};

/*
 * Takes standings that are finished. False without memory; it must be freed in any case. A caller
 * that shows every cell should refuse more than PDN_CROSS_COLUMNS_MAX columns.
 */
bool pdn_crosstable_make(struct pdn_crosstable *table, struct pdn_standings *standings);
void pdn_crosstable_free(struct pdn_crosstable *table);

/* The results in one cell, of which there may be none or several. */
struct pdn_cross_cell {
	const struct pdn_cross_result *results;
	size_t count;
};

struct pdn_cross_cell pdn_crosstable_cell(const struct pdn_crosstable *table, size_t row,
					  size_t column);

/* Appends a column's heading: 3 or bye in a grid, and otherwise r3, r? or g3. */
void pdn_put_cross_heading(struct pdn_buffer *out, const struct pdn_crosstable *table,
			   size_t column);

/*
 * Appends a result: 2 in a grid, and otherwise 14w2 or bye2. A forfeit has F behind it.
 * A team's result is its board points.
 */
void pdn_put_cross_result(struct pdn_buffer *out, const struct pdn_crosstable *table,
			  const struct pdn_played *played);

/* In html.c. */

/* A cross-table on a web page, with what it has to say of itself. */
struct pdn_html_table {
	struct pdn_crosstable cross;
	bool has_games; /* they follow on the page, so each result links to its own by its number */
	const uint64_t *left_out; /* games, by enum pdn_game_counted */
	uint64_t copies;
	bool has_near_names; /* two rows may be one player or team */
	bool has_gaps;	     /* rounds or games seem to be missing */
};

void pdn_put_html_standings_head(struct pdn_buffer *out, const struct pdn_html_table *table);
void pdn_put_html_standings_row(struct pdn_buffer *out, const struct pdn_html_table *table,
				size_t row);
void pdn_put_html_standings_foot(struct pdn_buffer *out);

#endif
