/* The program as a player: it chooses moves, and plays whole games against itself. */
#ifndef PDN_SEARCH_PLAYER_H
#define PDN_SEARCH_PLAYER_H

#include "replay/draft.h"
#include "search/alpha_beta.h"

#define PDN_PLAYER_KINDS "human|random|search"
enum pdn_player_kind { PDN_HUMAN, PDN_AT_RANDOM, PDN_BY_SEARCH };

/* Who plays what. Threads may share it. */
struct pdn_match {
	enum pdn_player_kind kind[2];
	struct pdn_weights weights; /* and with them the variant */
	struct pdn_position start;
	const char *arrangement; /* the name of the start, or null */
	uint64_t seed;
	uint32_t random_plies;
	uint32_t max_plies;
};

static inline bool pdn_match_has_human(const struct pdn_match *match)
{
	return match->kind[PDN_WHITE] == PDN_HUMAN || match->kind[PDN_BLACK] == PDN_HUMAN;
}

/* One of the legal moves, for a program that has to play after so many plies of a game. */
struct pdn_move pdn_choose_move(const struct pdn_match *match, struct pdn_search *search,
				const struct pdn_moment *moment, const struct pdn_moves *legal,
				uint64_t game, uint32_t plies);

/* In a match of humans: if the program has played just one side of the game, it keeps that side. */
void pdn_recall_opponent(struct pdn_match *match, const struct pdn_replay *game);

/* Tags the sides that a program plays. */
void pdn_name_programs(struct pdn_draft *draft, const struct pdn_match *match);

/* A game of the match with its tags, and no move yet. It borrows the date, which may be null. */
struct pdn_draft pdn_begin_game(const struct pdn_match *match, uint64_t game, const char *date,
				struct pdn_referee *referee);

/*
 * A whole game between programs, which depends only on the match, the game's number and the nodes
 * of the search. It lives in the referee's arena, and is null if that has failed.
 */
struct pdn_replay *pdn_play_game(const struct pdn_match *match, struct pdn_search *search,
				 uint64_t game, struct pdn_referee *referee);

#endif
