/* Who played which side, and who won. */
#ifndef PDN_REPLAY_PLAYERS_H
#define PDN_REPLAY_PLAYERS_H

#include "record/result.h"
#include "replay/replay.h"

enum { PDN_NO_SIDE = 2 };

/* The side that begins. Form may be null. */
static inline unsigned pdn_first_side(const struct pdn_variant *form)
{
	return form != NULL ? form->first : PDN_WHITE;
}

/* What a variant calls a side; without a form, White or Black. */
static inline struct pdn_text pdn_side_name(const struct pdn_variant *form, unsigned side)
{
	if (form != NULL)
		return pdn_text_of(form->side_name[side]);
	return pdn_text_of(side == PDN_WHITE ? "White" : "Black");
}

/* The side that a tag with this id names the player of, or PDN_NO_SIDE. Form may be null. */
unsigned pdn_side_of_tag(const struct pdn_variant *form, enum pdn_tag_id tag_id);

/* The tag that names a side's player, or null; and the player's name, or an empty one. */
const struct pdn_tag *pdn_player_tag(const struct pdn_replay *replay, unsigned side);
struct pdn_text pdn_player(const struct pdn_replay *replay, unsigned side);

/* From a tag, or else from the player's name; or zero. */
uint32_t pdn_rating_of(const struct pdn_replay *replay, unsigned side);

/* Empty if the game does not say. */
struct pdn_text pdn_team_of(const struct pdn_replay *replay, unsigned side);

/* A tag as a user names it. */
struct pdn_tag_query {
	struct pdn_text name;
	enum pdn_tag_id tag_id;
};

static inline struct pdn_tag_query pdn_query_of(struct pdn_text name)
{
	return (struct pdn_tag_query){name, pdn_tag_id_of(name)};
}

static inline struct pdn_tag_query pdn_team_tag(unsigned side)
{
	return (struct pdn_tag_query){pdn_text_of(side == PDN_WHITE ? "WhiteTeam" : "BlackTeam"),
				      PDN_TAG_OTHER};
}

/* Finds a tag's value by id, or else by name in any letter case. False if the game has none. */
bool pdn_look_up(const struct pdn_replay *replay, const struct pdn_tag_query *query,
		 struct pdn_text *value);

/* The win or plain draw that a result states, with no reason; else "going on". Form may be null. */
struct pdn_outcome pdn_outcome_for(const struct pdn_variant *form, enum pdn_result result);

/* The side that the result gives the win to, or PDN_NO_SIDE. */
unsigned pdn_winner(const struct pdn_replay *replay);

/* The result that an outcome calls for. */
enum pdn_result pdn_result_for(const struct pdn_variant *form, struct pdn_outcome outcome);

static inline const char *pdn_side_word(unsigned side)
{
	return side == PDN_WHITE ? "white" : "black";
}

/* Whether a player has a tag, such as Red, whose side only the variant tells. */
bool pdn_sides_need_variant(const struct pdn_game *game);

#endif
