/* Feeds games to the standings, and warns of all that may make the table wrong. */
#include "cli/ranking.h"

#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>

enum { PLAYERS_COMPARED = 1000, MISSPELT_FROM = 6, WARNINGS_SHOWN = 20, VALUE_SHOWN = 60 };

static void add_tiebreak(const struct cli_tool *tool, struct pdn_standings *standings,
			 struct pdn_text name)
{
	const int kind = pdn_text_choice(name, PDN_TIEBREAK_NAMES);

	if (kind < 0)
		cli_fatal(tool, "--tiebreak: '%.*s' is not one of " PDN_TIEBREAK_NAMES,
			  PDN_SHOW(name));
	if (standings->of_teams && kind >= PDN_BY_RATING)
		cli_fatal(tool, "--tiebreak: teams have no '%.*s'", PDN_SHOW(name));
	for (size_t i = 0; i < standings->tiebreak_count; i++)
		if (standings->tiebreaks[i] == (enum pdn_tiebreak)kind)
			cli_fatal(tool, "--tiebreak: '%.*s' is given twice", PDN_SHOW(name));
	standings->tiebreaks[standings->tiebreak_count++] = (enum pdn_tiebreak)kind;
}

void cli_ranking_ready(const struct cli_tool *tool, struct cli_ranking *ranking, bool is_wanted)
{
	struct pdn_standings *const standings = &ranking->standings;
	struct pdn_text list = pdn_text_of(ranking->tiebreak != NULL ? ranking->tiebreak : "sb");

	if (!is_wanted &&
	    (ranking->tiebreak != NULL || ranking->points.given || standings->of_teams))
		cli_fatal(tool, "--teams, --tiebreak and --points need --standings");
	standings->as_written = ranking->points.index == 1;
	if (standings->of_teams)
		standings->tiebreaks[standings->tiebreak_count++] = PDN_BY_BOARD_POINTS;
	if (standings->of_teams && ranking->tiebreak == NULL)
		return;
	/* A comma may end the list. */
	do
		add_tiebreak(tool, standings, pdn_text_trim(pdn_text_cut(&list, ',')));
	while (list.length > 0);
}

static void warn_of_game(const struct cli_tool *tool, const struct pdn_entry *entry,
			 enum pdn_game_counted counted)
{
	static const char *const words[] = {
		[PDN_COUNTED_FOR_BOTH] = "has one player on both sides, and counts for both",
		[PDN_LEFT_NO_PLAYERS] = "is left out: it has no players",
		[PDN_LEFT_NO_TEAMS] = "is left out: WhiteTeam and BlackTeam do not name two teams",
		[PDN_LEFT_NO_RESULT] = "is left out: it has no result",
		[PDN_LEFT_SCORES] = "counts only with --points as-written",
		[PDN_LEFT_OTHER_RESULT] = "cannot be read as a score",
	};
	const struct pdn_replay *const replay = entry->replay;
	const struct pdn_text result = pdn_game_result_text(replay->game);
	const unsigned side = pdn_lacks_team(replay, PDN_WHITE) ? PDN_WHITE : PDN_BLACK;
	const struct pdn_text name = pdn_player(replay, side);

	if (counted == PDN_LEFT_SCORES || counted == PDN_LEFT_OTHER_RESULT)
		cli_warn_at(tool, entry,
			    "warning: game %" PRIu64 " is left out: the result '%.*s' %s",
			    replay->number, PDN_SHOW(pdn_text_clip(result, VALUE_SHOWN)),
			    words[counted]);
	else if (counted == PDN_LEFT_NO_TEAMS && pdn_lacks_team(replay, side) &&
		 !pdn_is_unknown(name))
		cli_warn_at(tool, entry,
			    "warning: game %" PRIu64 " is left out: '%.*s' has no team",
			    replay->number, PDN_SHOW(pdn_text_clip(name, VALUE_SHOWN)));
	else
		cli_warn_at(tool, entry, "warning: game %" PRIu64 " %s", replay->number,
			    words[counted]);
}

/* The findings are those of pdn-check --tournament, in which a copy is an error. */
static void warn_of_repeats(const struct cli_tool *tool, const char *file,
			    const struct pdn_replay *replay, enum pdn_seen seen,
			    const struct pdn_diagnostics *findings)
{
	const char *const outcome = seen == PDN_SEEN_COPY ? " is a copy, and counts once"
				    : seen == PDN_SEEN_TAGS
					    ? " has no moves, and counts though it may be a copy"
					    : "";

	for (const struct pdn_diagnostic *item = findings->first; item != NULL; item = item->next)
		cli_warn(tool, "%s:%" PRIu64 ": warning: game %" PRIu64 "%s: %s [%s]", file,
			 pdn_line_of(replay->game, item->place), replay->number, outcome,
			 item->message, pdn_code_name(item->code));
}

/* Team tags that have changed places would give a board to the other team. */
static void check_member(const struct cli_tool *tool, struct cli_ranking *ranking,
			 const struct pdn_entry *entry, unsigned side)
{
	struct member {
		struct pdn_group player;
		struct pdn_text team;
	};
	const struct pdn_text name = pdn_player(entry->replay, side);
	const struct pdn_text team = pdn_team_of(entry->replay, side);

	if (!pdn_is_somebody(name) || pdn_is_nobody(team))
		return;

	struct member *const member = (struct member *)pdn_groups_get_or_add(
		&ranking->members, name, PDN_GROUP_PLAYERS, sizeof *member);

	cli_demand_memory(tool, member != NULL);
	if (member->team.at == NULL)
		member->team = pdn_arena_copy(&ranking->members.map.arena, team);
	else if (!pdn_names_same(member->team, team))
		cli_warn_at(tool, entry,
			    "warning: in game %" PRIu64
			    ", '%.*s' plays for '%.*s', and earlier for '%.*s'",
			    entry->replay->number, PDN_SHOW(member->player.name),
			    PDN_SHOW(pdn_text_clip(team, VALUE_SHOWN)),
			    PDN_SHOW(pdn_text_clip(member->team, VALUE_SHOWN)));
}

void cli_ranking_add(const struct cli_tool *tool, struct cli_ranking *ranking,
		     const struct pdn_entry *entry)
{
	const struct pdn_replay *const replay = entry->replay;
	struct pdn_diagnostics findings = {0};
	/* A record that cannot count must not make a copy of a later one that can. */
	const enum pdn_seen seen =
		pdn_standings_can_count(&ranking->standings, replay)
			? pdn_add_seen_game(&ranking->seen, entry->file, replay, &findings)
			: PDN_SEEN_NEW;

	pdn_note_event(&ranking->event, pdn_game_value(replay->game, PDN_TAG_EVENT));
	ranking->copies += seen == PDN_SEEN_COPY;
	warn_of_repeats(tool, entry->file, replay, seen, &findings);
	cli_demand_memory(tool,
			  seen != PDN_SEEN_NO_MEMORY &&
				  pdn_schedule_add(&ranking->seen.schedule, &ranking->seen.roster,
						   entry->file, replay));
	if (seen == PDN_SEEN_COPY)
		return;

	const enum pdn_game_counted counted =
		pdn_standings_add(&ranking->standings, replay, ranking->event.games);

	cli_demand_memory(tool, counted != PDN_LEFT_NO_MEMORY);
	for (unsigned side = 0; side < 2 && ranking->standings.of_teams; side++)
		check_member(tool, ranking, entry, side);
	ranking->games[counted]++;
	if (counted != PDN_COUNTED &&
	    (counted != PDN_LEFT_NO_TEAMS || ranking->games[counted] <= WARNINGS_SHOWN))
		warn_of_game(tool, entry, counted);
}

void cli_warn_of_copies(struct cli_tool *tool, const struct pdn_copy_doubts *doubts)
{
	cli_warn_of_date(tool, NULL, doubts->date);
	if (doubts->gave_up)
		cli_warn(tool, "warning: so many games have the same moves that not all pairs were "
			       "compared, and a copy may have been missed; see pdn-sort(1)");
}

/* Long and one letter apart, which "Player 1" and "Player 2" are not. Each is a player's key. */
static bool are_a_letter_apart(struct pdn_text one, struct pdn_text other)
{
	const struct pdn_text a = pdn_text_cut(&one, '\0');
	const struct pdn_text b = pdn_text_cut(&other, '\0');

	return a.length >= MISSPELT_FROM && !pdn_is_digit(pdn_text_end(a)[-1]) &&
	       a.length + 1 - b.length <= 2 && pdn_text_distance(a, b) == 1;
}

/* One of a club's teams, such as "Hill B" or "Hill 2". */
static bool is_squad(const struct pdn_name_words *name)
{
	return name->count > 1 && name->word[name->count - 1].kind != PDN_WHOLE_WORD;
}

/* Returns whether any two names may be one. */
static bool warn_of_names(const struct cli_tool *tool, struct pdn_standings *standings)
{
	const struct pdn_groups *const players = &standings->players;
	struct pdn_name_words names[PLAYERS_COMPARED];
	size_t found = 0;

	for (size_t j = 0; j < pdn_group_count(players) && j < PLAYERS_COMPARED; j++) {
		names[j] = pdn_name_words_of(pdn_group_at(players, j)->name, &standings->arena);
		for (size_t i = 0; i < j; i++) {
			const bool near = pdn_words_alike(&names[i], &names[j]) ||
					  (names[i].generation == names[j].generation &&
					   are_a_letter_apart(players->map.items[i].key,
							      players->map.items[j].key));

			if (near &&
			    !(standings->of_teams &&
			      (is_squad(&names[i]) || is_squad(&names[j]))) &&
			    found++ < WARNINGS_SHOWN)
				cli_warn(tool,
					 "warning: '%.*s' and '%.*s' are counted apart, but may be "
					 "one %s",
					 PDN_SHOW(pdn_group_at(players, i)->name),
					 PDN_SHOW(pdn_group_at(players, j)->name),
					 pdn_entrant_word(standings));
		}
	}
	if (found > WARNINGS_SHOWN)
		cli_warn(tool, "warning: so are %zu more pairs", found - WARNINGS_SHOWN);
	if (pdn_group_count(players) > PLAYERS_COMPARED)
		cli_warn(tool,
			 "warning: only the first %d players were checked for names that may be "
			 "one player; pdn-stat --names checks them all",
			 PLAYERS_COMPARED);
	return found > 0;
}

static void warn_of_odd_matches(const struct cli_tool *tool, const struct pdn_map *matches)
{
	const uint64_t usual = pdn_usual_boards(matches);
	size_t found = 0;

	for (size_t i = 0; i < matches->count; i++) {
		const struct pdn_team_match *const match = matches->items[i].value;
		const struct pdn_played *const sides = match->sides;
		char round[sizeof " in round 4294967295"] = "";

		if (pdn_is_bye(match) || match->boards == usual || found++ >= WARNINGS_SHOWN)
			continue;
		if (sides[0].round != PDN_NO_ROUND)
			snprintf(round, sizeof round, " in round %" PRIu32, sides[0].round);
		cli_warn(tool,
			 "warning: '%.*s' against '%.*s'%s counts %" PRIu64
			 " game%s, and not the usual %" PRIu64,
			 PDN_SHOW(sides[1].opponent->group.name),
			 PDN_SHOW(sides[0].opponent->group.name), round, match->boards,
			 cli_plural(match->boards), usual);
	}
	if (found > WARNINGS_SHOWN)
		cli_warn(tool, "warning: %zu more matches have an unusual number of games",
			 found - WARNINGS_SHOWN);
}

struct gaps {
	const struct cli_tool *tool;
	uint64_t count;
};

static void warn_of_gap(void *context, const char *file, const struct pdn_diagnostic *warning)
{
	struct gaps *const gaps = context;

	if (gaps->count++ < WARNINGS_SHOWN)
		cli_warn(gaps->tool, "%s: warning: %s [%s]", file, warning->message,
			 pdn_code_name(warning->code));
}

void cli_ranking_finish(struct cli_tool *tool, struct cli_ranking *ranking)
{
	const struct pdn_groups *const events = &ranking->standings.events;
	struct gaps gaps = {tool, 0};
	const uint64_t left_out = ranking->event.games - ranking->copies -
				  ranking->games[PDN_COUNTED] -
				  ranking->games[PDN_COUNTED_FOR_BOTH];

	pdn_standings_finish(&ranking->standings);
	cli_demand_memory(tool, !ranking->standings.arena.failed);
	pdn_schedule_check(&ranking->seen.schedule, warn_of_gap, &gaps);
	ranking->gaps = gaps.count;
	if (gaps.count > WARNINGS_SHOWN)
		cli_warn(tool, "warning: %" PRIu64 " more rounds or games are missing",
			 gaps.count - WARNINGS_SHOWN);
	warn_of_odd_matches(tool, &ranking->standings.matches);
	cli_warn_of_copies(tool, &ranking->seen.doubts);
	ranking->has_near_names = warn_of_names(tool, &ranking->standings);
	if (pdn_group_count(events) > 1)
		cli_warn(tool, "warning: the table is over %zu events, such as '%.*s' and '%.*s'",
			 pdn_group_count(events), PDN_SHOW(pdn_group_at(events, 0)->name),
			 PDN_SHOW(pdn_group_at(events, 1)->name));
	if (left_out > 0)
		cli_warn(tool,
			 "warning: not counting %" PRIu64
			 " game%s with no %ss or no standard result",
			 left_out, cli_plural(left_out), pdn_entrant_word(&ranking->standings));
	if (ranking->games[PDN_LEFT_NO_TEAMS] > 0)
		cli_warn(tool, "pdn-edit --names sets the teams from a table with the columns name "
			       "and team");
}

struct pdn_crosstable cli_crosstable(const struct cli_tool *tool, struct cli_ranking *ranking)
{
	struct pdn_crosstable table;

	cli_demand_memory(tool, pdn_crosstable_make(&table, &ranking->standings));
	if (table.columns > PDN_CROSS_COLUMNS_MAX)
		cli_fatal(tool,
			  "the cross-table would have %zu columns of results, and the limit is %d; "
			  "pdn-grep selects one event",
			  table.columns, PDN_CROSS_COLUMNS_MAX);
	return table;
}

void cli_ranking_free(struct cli_ranking *ranking)
{
	pdn_standings_free(&ranking->standings);
	pdn_seen_games_free(&ranking->seen);
	pdn_groups_free(&ranking->members);
	pdn_buffer_free(&ranking->event.name);
}
